"""Which server and model the settings name."""

from dataclasses import dataclass, field
from urllib.parse import urlsplit

from briefroom.models import InputError
from briefroom.settings.schema import ModelSettings, Provider


@dataclass(frozen=True)
class Preset:
    base_url: str | None
    model: str | None
    key_variable: str | None = None


PRESETS: dict[Provider, Preset] = {
    "openai": Preset("https://api.openai.com/v1", "gpt-4o", "OPENAI_API_KEY"),
    "azure": Preset(None, None, "OPENAI_API_KEY"),
    "ollama": Preset("http://localhost:11434/v1", "llama3.2"),
    "llamacpp": Preset("http://localhost:8080/v1", "default"),
    "vllm": Preset("http://localhost:8000/v1", None),
    "lmstudio": Preset("http://localhost:1234/v1", None),
    "huggingface": Preset("https://router.huggingface.co/v1", "openai/gpt-oss-120b", "HUGGINGFACE_API_TOKEN"),
}


@dataclass(frozen=True)
class Endpoint:
    provider: Provider
    base_url: str
    model: str
    key: str = field(repr=False)

    @property
    def host(self) -> str:
        return urlsplit(self.base_url).netloc.rpartition("@")[2]

    @property
    def identity(self) -> str:
        return f"{self.host}{urlsplit(self.base_url).path} {self.model}"

    @property
    def key_variable(self) -> str:
        return PRESETS[self.provider].key_variable or "OPENAI_API_KEY"


def find_endpoint(settings: ModelSettings) -> Endpoint | None:
    """None when no model is configured."""
    if not settings.configured:
        return None
    on_azure = (urlsplit(settings.base_url or "").hostname or "").endswith(".openai.azure.com")
    provider: Provider = settings.provider or ("azure" if on_azure else "openai")
    preset = PRESETS[provider]
    base_url, model = settings.base_url or preset.base_url, settings.model or preset.model
    if not base_url:
        raise InputError("Azure needs openai.base_url, such as https://RESOURCE.openai.azure.com.")
    if not model:
        raise InputError(f"The provider {provider} needs openai.model: the name of the model or deployment.")
    if preset.key_variable and not settings.api_key and not settings.base_url:
        raise InputError(f"The provider {provider} needs a key: set {preset.key_variable}.")
    if not urlsplit(base_url).path and provider != "openai":
        base_url += "/openai/v1" if provider == "azure" else "/v1"
    # The SDK refuses an empty key, although local servers want none.
    return Endpoint(provider, base_url, model, settings.api_key.get_secret_value() if settings.api_key else "none")

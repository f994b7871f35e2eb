"""Which server and model the settings name."""

from dataclasses import dataclass, field
from urllib.parse import urlsplit

from briefroom.models import InputError
from briefroom.settings.providers import OPENAI_KEY, PRESETS, Provider, provider_at
from briefroom.settings.schema import ModelSettings

# The SDK refuses an empty key, although local servers want none.
_NO_KEY = "none"


@dataclass(frozen=True)
class Endpoint:
    provider: Provider
    base_url: str
    model: str
    key: str = field(repr=False)
    is_vendor: bool = False
    """It is a vendor's own service, and not some other server that speaks the same protocol."""

    @property
    def host(self) -> str:
        return urlsplit(self.base_url).netloc.rpartition("@")[2]

    @property
    def identity(self) -> str:
        return f"{self.host}{urlsplit(self.base_url).path} {self.model}"

    @property
    def key_variable(self) -> str:
        return " or ".join(PRESETS[self.provider].key_variables) or OPENAI_KEY


def find_endpoint(settings: ModelSettings) -> Endpoint | None:
    """None when no model is configured."""
    if not settings.configured:
        return None
    provider = settings.known_provider or "openai"
    preset = PRESETS[provider]
    base_url, model = settings.base_url or preset.base_url, settings.model or preset.model
    if not base_url:
        raise InputError("Azure needs openai.base_url, such as https://RESOURCE.openai.azure.com.")
    if not model:
        raise InputError(f"The provider {provider} needs openai.model: the name of the model or deployment.")
    is_vendor = bool(preset.key_variables) and (provider_at(base_url) == provider)
    if is_vendor and provider != "azure" and not settings.api_key:
        raise InputError(f"The provider {provider} needs its own key: set {' or '.join(preset.key_variables)}.")
    if not urlsplit(base_url).path and (provider != "openai" or is_vendor):
        base_url += urlsplit(preset.base_url).path if preset.base_url else "/openai/v1"
    key = settings.api_key.get_secret_value() if settings.api_key else _NO_KEY
    return Endpoint(provider, base_url, model, key, is_vendor)

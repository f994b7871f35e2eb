"""The model providers that have a preset, and whose key a key is."""

from dataclasses import dataclass
from typing import Literal
from urllib.parse import urlsplit

Provider = Literal[
    "openai", "azure", "anthropic", "gemini", "openrouter", "huggingface", "ollama", "llamacpp", "vllm", "lmstudio"
]
OPENAI_KEY = "OPENAI_API_KEY"


@dataclass(frozen=True)
class Preset:
    title: str
    base_url: str | None
    model: str | None
    family: str = ""
    """How the names of the default model's successors start."""
    key_variables: tuple[str, ...] = ()
    key_prefixes: tuple[str, ...] = ()


PRESETS: dict[Provider, Preset] = {
    "openai": Preset("OpenAI", "https://api.openai.com/v1", "gpt-4o", "gpt-", (OPENAI_KEY,)),
    "azure": Preset("Azure OpenAI", None, None, key_variables=(OPENAI_KEY,)),
    "anthropic": Preset(
        "Anthropic",
        "https://api.anthropic.com/v1",
        "claude-sonnet-5-5",
        "claude-sonnet",
        ("ANTHROPIC_API_KEY",),
        ("sk-ant-",),
    ),
    "gemini": Preset(
        "Google Gemini",
        "https://generativelanguage.googleapis.com/v1beta/openai",
        "gemini-flash-latest",
        "gemini-",
        ("GEMINI_API_KEY", "GOOGLE_API_KEY"),
        ("AIza",),
    ),
    "openrouter": Preset(
        "OpenRouter",
        "https://openrouter.ai/api/v1",
        "openai/gpt-4o",
        "openai/gpt-",
        ("OPENROUTER_API_KEY",),
        ("sk-or-",),
    ),
    "huggingface": Preset(
        "Hugging Face",
        "https://router.huggingface.co/v1",
        "openai/gpt-oss-120b",
        "openai/gpt-oss",
        ("HUGGINGFACE_API_TOKEN", "HF_TOKEN"),
        ("hf_",),
    ),
    "ollama": Preset("Ollama", "http://localhost:11434/v1", "llama3.2", "llama"),
    "llamacpp": Preset("llama.cpp", "http://localhost:8080/v1", "default"),
    "vllm": Preset("vLLM", "http://localhost:8000/v1", None),
    "lmstudio": Preset("LM Studio", "http://localhost:1234/v1", None),
}
KEY_VARIABLES = tuple(dict.fromkeys(name for preset in PRESETS.values() for name in preset.key_variables))
_OLLAMA_PORT = 11434


def provider_at(base_url: str) -> Provider | None:
    """The provider that an address plainly belongs to."""
    parts = urlsplit(base_url)
    if (parts.hostname or "").endswith(".openai.azure.com"):
        return "azure"
    if parts.port == _OLLAMA_PORT:
        return "ollama"
    hosts = {urlsplit(preset.base_url or "").hostname: name for name, preset in PRESETS.items() if preset.key_variables}
    return hosts.get(parts.hostname or "")


def issuer_of(key: str) -> Provider | None:
    """OpenAI's keys start with sk-, and so do two other vendors', which are tried first."""
    issuer = next((name for name, preset in PRESETS.items() if key.startswith(preset.key_prefixes)), None)
    return issuer or ("openai" if key.startswith("sk-") else None)

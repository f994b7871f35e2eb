"""Which server and model the settings name, and what that pair can do, as learnt from its replies."""

import re
from dataclasses import dataclass, field
from typing import Literal
from urllib.parse import urlsplit

from briefroom.gateway.checkpoint import host_of
from briefroom.models import InputError, Record
from briefroom.settings.providers import OPENAI_KEY, PRESETS, Provider, provider_at
from briefroom.settings.saved import PLACE
from briefroom.settings.schema import ModelSettings
from briefroom.store.preferences import Preferences

# A local server wants no key, but a bearer token cannot be empty.
_NO_KEY = "none"

Forcing = Literal["named", "required", "json_schema", "instruction"]
Acting = Literal["tools", "json_schema", "instruction"]

FORCING_ORDER: tuple[Forcing, ...] = ("named", "required", "json_schema", "instruction")
ACTING_ORDER: tuple[Acting, ...] = ("tools", "json_schema", "instruction")

# What a server may refuse by name and we can do without. Longer names come before the ones inside them.
_DISPENSABLE = ("temperature", "stream_options", "max_completion_tokens", "max_output_tokens", "max_tokens", "strict")
_ECHOED = ("reasoning_content", "extra_content")
# A complaint, and the ability that it sets.
_SWITCHES = (
    (r"system (role|message|prompt)s? (is |are )?not (support|allow)", "system_role", False),
    (r"developer instruction is not", "system_role", False),
    (r"proto field is not repeating|cannot start list", "type_lists", False),
    (r"missing a thought.signature", "wants_signatures", True),
)


@dataclass(frozen=True)
class Endpoint:
    provider: Provider
    base_url: str
    model: str
    key: str = field(repr=False)
    is_vendor: bool = False
    """It is a vendor's own service, and not some other server that speaks the same protocol."""
    places: dict[str, str] = field(default_factory=dict, compare=False)
    """Where each of the model's settings is set."""

    @property
    def host(self) -> str:
        return host_of(self.base_url)

    @property
    def identity(self) -> str:
        return f"{self.host}{urlsplit(self.base_url).path} {self.model}"

    @property
    def key_advice(self) -> str:
        variables = " or ".join(PRESETS[self.provider].key_variables) or OPENAI_KEY
        return self._advice("api_key", "the key", variables)

    @property
    def model_advice(self) -> str:
        return self._advice("model", "the model's name", "OPENAI_MODEL")

    @property
    def address_advice(self) -> str:
        return self._advice("base_url", "the address", "openai.base_url")

    def _advice(self, key: str, what: str, variable: str) -> str:
        if place := self.places.get(key):
            return f"Check {what}, which is set by {place}"
        return f"Set {what} in {PLACE} or as {variable}"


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
        variables = " or ".join(preset.key_variables)
        raise InputError(f"The provider {provider} needs its own key: enter it in {PLACE}, or set {variables}.")
    if (address := urlsplit(base_url)).path in ("", "/") and (provider != "openai" or is_vendor):
        base_url = address._replace(path=urlsplit(preset.base_url).path if preset.base_url else "/openai/v1").geturl()
    key = settings.api_key.get_secret_value() if settings.api_key else _NO_KEY
    return Endpoint(provider, base_url, model, key, is_vendor, settings.places)


class Abilities(Record):
    api: Literal["chat", "responses"] = "chat"
    forcing: Forcing = "named"
    acting: Acting = "tools"
    calls_tools: bool = False
    """The server has returned a real tool call at least once."""
    reasoning_off: bool = False
    system_role: bool = True
    type_lists: bool = True
    """It takes a schema in which an optional argument has the types ["string", "null"]."""
    wants_signatures: bool = False
    is_ollama: bool = False
    refused: list[str] = []

    def note_ollama(self) -> None:
        """Ollama ignores tool_choice, and each try would cost a slow machine a minute."""
        self.is_ollama = True
        self.forcing = max(self.forcing, "json_schema", key=FORCING_ORDER.index)

    def adapt(self, complaint: str, sent: str, *, may_switch_api: bool) -> bool:
        """Change one thing that the server complained of in the request `sent`. False if nothing can be changed."""
        if self.api == "chat" and re.search(r"reasoning[_ ]effort|v1/responses|responses api", complaint):
            if not self.reasoning_off and "none" in complaint:
                self.reasoning_off = True
            elif may_switch_api:
                self.api = "responses"
            else:
                return False
            return True
        for complaint_pattern, ability, value in _SWITCHES:
            if getattr(self, ability) != value and re.search(complaint_pattern, complaint):
                setattr(self, ability, value)
                return True
        named = [name for name in (*_DISPENSABLE, "stream") if re.search(rf"\b{name}(ing)?\b", complaint)]
        if "encrypted" in complaint:
            named.append("include")
        if re.search("unknown|unsupported|not permitted|unrecognized|not allowed", complaint):
            named += [name for name in _ECHOED if name in complaint]
        for name in named:
            if f'"{name}":' in sent and name not in self.refused:
                self.refused = [*self.refused, name]
                return True
        return False


def load_abilities(preferences: Preferences, endpoint: Endpoint) -> Abilities:
    return with_preset(Abilities.model_validate(preferences.get(_key(endpoint), {})), endpoint)


def with_preset(abilities: Abilities, endpoint: Endpoint) -> Abilities:
    """Adds what is known of the provider without asking."""
    if endpoint.provider == "ollama":
        abilities.note_ollama()
    return abilities


def save_abilities(preferences: Preferences, endpoint: Endpoint, abilities: Abilities) -> None:
    preferences.set(_key(endpoint), abilities.model_dump())


def _key(endpoint: Endpoint) -> str:
    return f"abilities {endpoint.identity}"

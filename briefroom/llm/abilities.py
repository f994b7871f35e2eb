"""What one endpoint and model can do, learnt from its replies and remembered."""

import re
from typing import Literal

from briefroom.llm.endpoint import Endpoint
from briefroom.models import Record
from briefroom.store.preferences import Preferences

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

"""Choosing a model from a server's list, when the default one is no longer there."""

import re
from typing import Any

from briefroom.llm.messages import Json

# Models that do not chat, that cost many times more, or that Ollama would pass on to its cloud.
_UNSUITABLE = frozenset(
    "embed embedding embeddings minilm bge rerank reranker moderation guard safeguard tts whisper transcribe audio "
    "realtime live image imagen dall sora veo search research codex computer davinci babbage pro cloud".split()
)
_SMALL = frozenset("mini nano lite tiny".split())
_PASSING = frozenset("preview exp experimental beta free chat".split())


def choose_model(listing: Any, family: str, *, other_than: str) -> str | None:
    """The newest full-size, stable chat model, of `family` if there is one. `listing` is the reply to GET /models."""
    entries = listing.get("data") if isinstance(listing, dict) else None
    models = [entry for entry in entries or [] if isinstance(entry, dict) and isinstance(entry.get("id"), str)]
    usable = [model for model in models if _name(model) != other_than and _is_suitable(model)]
    return _name(max(usable, key=lambda model: _rank(model, family))) if usable else None


def _is_suitable(model: Json) -> bool:
    return _UNSUITABLE.isdisjoint(_words(model)) and "tools" in (model.get("supported_parameters") or ["tools"])


def _rank(model: Json, family: str) -> tuple[object, ...]:
    name, words = _name(model), _words(model)
    version = re.search(r"\d+(?:[.-]\d(?!\d))?", name)
    created = model.get("created")
    return (
        name.startswith(family),
        _SMALL.isdisjoint(words),
        _PASSING.isdisjoint(words),
        float(version[0].replace("-", ".")) if version and name.startswith(family) else 0,
        # An alias such as gpt-5.5 outlives the dated snapshot behind it.
        not re.search(r"\d{4}", name),
        created if isinstance(created, int) else 0,
    )


def _name(model: Json) -> str:
    return str(model["id"]).removeprefix("models/")


def _words(model: Json) -> list[str]:
    return re.findall(r"[a-z]+", _name(model).lower())

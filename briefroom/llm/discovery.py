"""What a server is asked besides chat: which model can replace a retired default, and Ollama's context size."""

import re
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from briefroom.llm.endpoint import Endpoint
from briefroom.llm.messages import Json

if TYPE_CHECKING:
    from briefroom.llm.transport import ModelClient

# Models that do not chat, that cost many times more, or that Ollama would pass on to its cloud.
_UNSUITABLE = frozenset(
    "embed embedding embeddings minilm bge rerank reranker moderation guard safeguard tts whisper transcribe audio "
    "realtime live image imagen dall sora veo search research codex computer davinci babbage pro cloud".split()
)
_SMALL = frozenset("mini nano lite tiny".split())
_UNSTABLE = frozenset("preview exp experimental beta free chat".split())

OLLAMA_FINGERPRINT = "fp_ollama"
OLLAMA_CONTEXT_TOKENS = 4096


def chat_models(listing: Any, family: str) -> list[str]:
    """Those that suit the work, from the newest full-size, stable one of `family` down; then all others."""
    models = sorted(_listed(listing), key=lambda model: (_is_suitable(model), _rank(model, family)), reverse=True)
    return list(map(_name, models))


def choose_model(listing: Any, family: str, *, other_than: str) -> str | None:
    """The newest full-size, stable chat model, of `family` if there is one."""
    usable = [model for model in _listed(listing) if _name(model) != other_than and _is_suitable(model)]
    return _name(max(usable, key=lambda model: _rank(model, family))) if usable else None


def _listed(listing: Any) -> list[Json]:
    """`listing` is the reply to GET /models."""
    entries = listing.get("data") if isinstance(listing, dict) else None
    return [entry for entry in entries or [] if isinstance(entry, dict) and isinstance(entry.get("id"), str)]


def _is_suitable(model: Json) -> bool:
    return _UNSUITABLE.isdisjoint(_words(model)) and "tools" in (model.get("supported_parameters") or ["tools"])


def _rank(model: Json, family: str) -> tuple[object, ...]:
    name, words = _name(model), _words(model)
    version = re.search(r"\d+(?:[.-]\d(?!\d))?", name)
    created = model.get("created")
    return (
        name.startswith(family),
        _SMALL.isdisjoint(words),
        _UNSTABLE.isdisjoint(words),
        float(version[0].replace("-", ".")) if version and name.startswith(family) else 0,
        # An alias such as gpt-5.5 outlives the dated snapshot behind it.
        not re.search(r"\d{4}", name),
        created if isinstance(created, int) else 0,
    )


def _name(model: Json) -> str:
    return str(model["id"]).removeprefix("models/")


def _words(model: Json) -> list[str]:
    return re.findall(r"[a-z]+", _name(model).lower())


async def ollama_context_size(transport: "ModelClient", endpoint: Endpoint) -> int | None:
    """Ollama's OpenAI-compatible API does not report it, and silently drops what is over. None if it does not say.

    Only a loaded model has a size, so this loads it, as the first call would.
    """
    api, named = f"{endpoint.base_url.removesuffix('/v1')}/api", {"model": endpoint.model}

    async def of_loaded_model() -> int | None:
        with suppress(LookupError, TypeError, ValueError):
            for loaded in (await transport.ask(f"{api}/ps"))["models"]:
                if loaded["name"] in (endpoint.model, f"{endpoint.model}:latest"):
                    return int(loaded["context_length"])
        return None

    if size := await of_loaded_model():
        return size
    if await transport.ask(f"{api}/generate", named) and (size := await of_loaded_model()):
        return size
    # Older releases tell only what a Modelfile sets.
    stated = re.search(r"num_ctx\s+(\d+)", str(await transport.ask(f"{api}/show", named)))
    return int(stated[1]) if stated else None

"""Ollama's context size. Its OpenAI-compatible API can neither set nor report it, and silently drops what is over."""

import re
from contextlib import suppress
from typing import TYPE_CHECKING

from briefroom.llm.endpoint import Endpoint

if TYPE_CHECKING:
    from briefroom.llm.transport import Transport

FINGERPRINT = "fp_ollama"
USUAL_CONTEXT_TOKENS = 4096


async def context_size(transport: "Transport", endpoint: Endpoint) -> int | None:
    """None if the server does not say. Only a loaded model has a size, so this loads it, as the first call would."""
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

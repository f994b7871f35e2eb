"""Replies recorded from real providers, replayed through the real client."""

import json

import pytest

from briefroom.llm.errors import MalformedCallError, ModelError, RejectedError
from briefroom.llm.messages import ModelMessage, ModelRequest
from briefroom.llm.model import open_model
from briefroom.prompts import Prompts
from tests.support.server import Response

CALLS = {
    "deepseek_tool_call.json": ["load_capability"],
    "gemini_tool_call_without_id.json": ["get_current_time"],
    "gpustack_tool_call.json": ["weather"],
    "groq_tool_call.sse": ["get_something_by_name"],
    "mistral_tool_call.json": ["get_image"],
    "ollama_parallel_tool_calls.json": ["weather", "best_language_to_learn"],
    "ollama_tool_call.json": ["weather"],
    "ollama_tool_call.sse": ["weather"],
    "openai_parallel_tool_calls.json": ["delete_file", "create_file"],
    "openai_parallel_tool_calls.sse": ["get_country", "get_product_name"],
    "openai_tool_call.json": ["get_user_country"],
    "openai_tool_call.sse": ["get_weather"],
}
TEXTS = {
    "ollama_answer_after_tool.json": "Berlin",
    "ollama_answer_after_tool.sse": "Berlin",
    "ollama_local_json_schema.json": "Paris",
}
ERRORS = {
    "groq_error_400_tool_use_failed.json": (400, MalformedCallError, "validation failed"),
    "groq_error_mid_stream.sse": (200, MalformedCallError, "validation failed"),
    "openai_error_400.json": (400, RejectedError, "Unsupported value"),
    "openai_error_404.json": (404, ModelError, "BRIEFROOM_OPENAI__MODEL"),
    "openrouter_error_429.json": (429, ModelError, "HTTP 429"),
}


@pytest.fixture
def replay(shared, model, new_gateway):
    async def send(name, status=200):
        kind = "text/event-stream" if name.endswith(".sse") else "application/json"
        model.intercept = lambda _: Response((shared / "data/replies/chat" / name).read_bytes(), status, kind)
        gateway = new_gateway()
        connection = open_model(gateway, Prompts(gateway.task.settings)).connection
        try:
            return await connection.send(
                ModelRequest((ModelMessage("system", "Be brief."), ModelMessage("user", "Go.")))
            )
        finally:
            await connection.close()

    return send


def test_every_recording_is_replayed(shared):
    assert {path.name for path in (shared / "data/replies/chat").iterdir()} == {*CALLS, *TEXTS, *ERRORS}


@pytest.mark.parametrize("name", CALLS)
async def test_tool_calls(replay, name):
    reply = await replay(name)
    assert [call.name for call in reply.calls] == CALLS[name]
    assert all(isinstance(json.loads(call.arguments), dict) for call in reply.calls)
    assert reply.prompt_tokens > 0


@pytest.mark.parametrize("name", TEXTS)
async def test_text_comes_without_the_reasoning(replay, name):
    reply = await replay(name)
    assert TEXTS[name] in reply.text
    assert "Okay" not in reply.text


@pytest.mark.parametrize("name", ERRORS)
async def test_errors(replay, name):
    status, kind, words = ERRORS[name]
    with pytest.raises(kind, match=words):
        await replay(name, status)

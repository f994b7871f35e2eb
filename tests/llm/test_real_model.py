"""A real, weak model behind llama-server. What is asserted is the protocol and honesty, not its wisdom."""

import os
import shutil
import socket
import subprocess
import time

import httpx
import pytest

from briefroom import ResearchAssistantAgent
from briefroom.tool_schemas import TOOLS, GenerateReasoning

ROUNDS = 2


@pytest.fixture
def llama(configure):
    program, weights = shutil.which("llama-server"), os.environ.get("BRIEFROOM_TEST_GGUF")
    if not program or not weights:
        pytest.skip("needs llama-server on PATH, and a small GGUF model named by BRIEFROOM_TEST_GGUF")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    options = f"--host 127.0.0.1 --port {port} --ctx-size 2048 --parallel 1 --threads 1 --jinja --seed 1".split()
    with subprocess.Popen(
        [program, "--model", weights, *options], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
    ) as server:
        try:
            wait_until_healthy(server, f"http://127.0.0.1:{port}/health")
            configure(
                openai__provider="llamacpp",
                openai__base_url=f"http://127.0.0.1:{port}",
                openai__context_tokens=2048,
                openai__max_tokens=200,
                openai__temperature=0,
                openai__timeout_seconds=300,
                execution__max_rounds=ROUNDS,
                execution__task_timeout_seconds=780,
            )
            yield
        finally:
            server.kill()


def wait_until_healthy(server, url):
    while server.poll() is None:
        try:
            if httpx.get(url).is_success:
                return
        except httpx.TransportError:
            pass
        time.sleep(0.2)
    pytest.fail("llama-server stopped before it was ready")


@pytest.mark.timeout(900)
@pytest.mark.usefixtures("llama")
async def test_a_short_task_keeps_the_protocol():
    events = [event async for event in ResearchAssistantAgent().stream_task("What is 17 * 23?", offline=True)]
    result = events[-1].result
    steps = [event for event in events if event.type in ("reasoned", "actions_chosen")]
    finished = [event for event in events if event.type == "tool_finished"]

    assert [step.type for step in steps] in [["reasoned", "actions_chosen"] * count for count in range(1, ROUNDS + 1)]
    for step in steps[::2]:
        GenerateReasoning.model_validate_json(step.turn.calls[0].arguments)
    assert finished
    assert all(event.call.name in TOOLS for event in finished)
    assert result.status == ("completed" if any(event.result.answer for event in finished) else "partial")
    assert 0 < result.usage.prompt_tokens / result.usage.model_calls < 700

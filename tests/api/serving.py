"""The API on a real loopback socket, in a thread of the test's process."""

import json
import threading
from contextlib import ExitStack, contextmanager

import httpx
import openai
import pytest
import uvicorn

from briefroom.api_server import create_app
from briefroom.serving import listen


class Api(httpx.Client):
    def __init__(self, url, token="any key"):
        super().__init__(base_url=url, headers={"authorization": f"Bearer {token}"}, timeout=90, trust_env=False)
        self.url = url
        self.openai = openai.OpenAI(base_url=f"{url}/v1", api_key=token)

    def chat(self, *messages, model="any-model", **options):
        """Texts are the user's and the assistant's by turns."""
        turns = iter(["user", "assistant"] * len(messages))
        listed = [one if isinstance(one, dict) else {"role": next(turns), "content": one} for one in messages]
        return self.openai.chat.completions.create(model=model, messages=listed, **options)

    def start(self, topic, **fields):
        response = self.post("/v1/runs", json={"topic": topic, **fields})
        assert response.status_code == 202, response.text
        return response.json()["run_id"]

    def result(self, run_id):
        return self.get(f"/v1/runs/{run_id}/result").raise_for_status().json()

    def status(self, run_id):
        return self.get(f"/v1/runs/{run_id}").json()["status"]

    def events(self, run_id, **options):
        lines = self.get(f"/v1/runs/{run_id}/events", **options).raise_for_status().text.split("\n")
        return [json.loads(line.removeprefix("data: ")) for line in lines if line.startswith("data: ")]


@contextmanager
def serving(**options):
    app = create_app(**options)
    server = uvicorn.Server(uvicorn.Config(app, log_config=None, ws="none", timeout_graceful_shutdown=1))
    with listen("127.0.0.1", 0) as listener:
        thread = threading.Thread(target=server.run, args=([listener],))
        with Api(f"http://127.0.0.1:{listener.getsockname()[1]}") as client:
            thread.start()
            try:
                yield client
            finally:
                server.should_exit = True
                thread.join()


@pytest.fixture
def serve():
    """Starts a server with the settings as they stand at the call, and gives a client of it."""
    with ExitStack() as stack:
        yield lambda **options: stack.enter_context(serving(**options))

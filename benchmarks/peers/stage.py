"""Everything that a contender can reach: a scripted model, the web, and a proxy that refuses the rest."""

import json
import os
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import replace
from datetime import timedelta

from benchmarks.peers.pages import Page
from briefroom.task import today
from tests.support.company_sources import CompanySources
from tests.support.scripted_model import USAGE, reply
from tests.support.server import LoopbackServer, Response

MODEL_SECONDS = 1.0
WEB_SECONDS = 0.5
SNIPPET_CHARACTERS = 300
RESULTS_BY_DEFAULT = 5
_INHERITED = ("PATH", "SYSTEMROOT", "LANG")

Script = Callable[[dict, "Stage"], str | list[dict]]


class _SlowServer(LoopbackServer):
    def __init__(self, seconds: float) -> None:
        super().__init__()
        self._seconds = seconds

    def answer(self, request):
        return replace(super().answer(request), delay=self._seconds)


def scripted_model(script: Callable[[dict], str | list[dict]], slowness: float) -> LoopbackServer:
    def complete(request) -> Response | dict:
        content = script(request.json)
        if request.json.get("stream"):
            return _as_openai_streams(reply(content))
        choice = {"index": 0, "message": {"role": "assistant", "content": content}, "finish_reason": "stop"}
        return {"id": "reply", "model": "scripted", "choices": [choice], "usage": USAGE | {"total_tokens": 110}}

    server = _SlowServer(MODEL_SECONDS * slowness)
    server.routes["/v1/chat/completions"] = complete
    return server


def base_environment(folder: str, model: LoopbackServer) -> dict[str, str]:
    inherited = {name: os.environ[name] for name in _INHERITED if name in os.environ}
    return inherited | {"HOME": folder, "OPENAI_API_KEY": "sk-benchmark", "OPENAI_BASE_URL": f"{model.url}/v1"}


class Stage(ExitStack):
    def __init__(self, script: Script, pages: list[Page], *, slowness: float = 1) -> None:
        super().__init__()
        self.model = self.enter_context(scripted_model(lambda body: script(body, self), slowness))
        self.web = self.enter_context(_SlowServer(WEB_SECONDS * slowness))
        self.proxy = self.enter_context(LoopbackServer())
        self.company_sources = CompanySources(self.web)
        self.pages = {f"{self.web.url}/pages/{n}": page for n, page in enumerate(pages)}
        self._published = str(today() - timedelta(days=30))
        self._starts: dict[str, int] = {}
        self._served = 0
        self.web.routes |= {
            "/tavily/search": self._search,
            "/tavily/extract": self._extract,
            "/pages/*": lambda request: self.pages[self.web.url + request.path].as_html(self._published),
        }

    def environment(self, folder: str) -> dict[str, str]:
        proxies = dict.fromkeys(("http_proxy", "https_proxy", "all_proxy"), self.proxy.url) | {"no_proxy": "127.0.0.1"}
        return {
            **base_environment(folder, self.model),
            **proxies,
            **{name.upper(): value for name, value in proxies.items()},
            "TAVILY_API_KEY": "tvly-benchmark",
            "TAVILY_BASE_URL": f"{self.web.url}/tavily",
        }

    def _search(self, request) -> dict:
        """A new query starts where the last one ended, so that whoever asks for five at a time still finds all."""
        asked, urls = request.json, list(self.pages)
        count = min(asked.get("max_results") or RESULTS_BY_DEFAULT, len(urls))
        if asked["query"] not in self._starts:
            self._starts[asked["query"]], self._served = self._served, self._served + count
        results = []
        for rank in range(count):
            url = urls[(self._starts[asked["query"]] + rank) % len(urls)]
            page = self.pages[url]
            result = {"title": page.title, "url": url, "content": page.text[:SNIPPET_CHARACTERS], "score": 0.9}
            result["raw_content"] = page.text if asked.get("include_raw_content") else None
            results.append(result | ({"published_date": self._published} if asked.get("topic") == "news" else {}))
        return {"query": asked["query"], "results": results}

    def _extract(self, request) -> dict:
        return {"results": [{"url": url, "raw_content": self.pages[url].text} for url in request.json["urls"]]}


def _as_openai_streams(response: Response) -> Response:
    """Adds the fields that OpenAI always sends, and that the SDK's stream helper cannot do without."""
    lines = []
    for number, line in enumerate(response.body.decode().split("\n\n")[:-2]):
        chunk = json.loads(line.removeprefix("data: "))
        for delta in (choice["delta"] for choice in chunk["choices"]):
            delta |= {} if number else {"role": "assistant"}
            for call in delta.get("tool_calls", []):
                call |= {"type": "function"} if "id" in call else {}
        chunk |= {"id": "reply", "object": "chat.completion.chunk", "created": 0, "model": "scripted"}
        lines.append(f"data: {json.dumps(chunk)}\n\n")
    return replace(response, body="".join([*lines, "data: [DONE]\n\n"]).encode())

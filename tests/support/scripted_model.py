"""A server on loopback that plays a script, and otherwise behaves as OpenAI's does."""

import json
import re

from tests.support.server import LoopbackServer, Response

USAGE = {"prompt_tokens": 100, "completion_tokens": 10}


def call(tool, /, **arguments):
    return {"name": tool, "arguments": json.dumps(arguments)}


def reasoning(*, done=False, plan=("Do the next step",)):
    return call("generate_reasoning", situation="Working on it.", plan=list(plan), task_completed=done)


def stream(deltas, *, finish="stop", usage=USAGE, delay=0):
    chunks = [{"choices": [{"index": 0, "delta": delta}]} for delta in deltas]
    if finish:
        chunks += [{"choices": [{"index": 0, "delta": {}, "finish_reason": finish}]}, {"choices": [], "usage": usage}]
    body = "".join(f"data: {json.dumps(chunk)}\n\n" for chunk in chunks) + ("data: [DONE]\n\n" if finish else "")
    return Response(body.encode(), content_type="text/event-stream", delay=delay)


def reply(content, **options):
    """Streams text, or a list of calls, in small pieces as real servers do."""
    if isinstance(content, str):
        return stream([{"content": piece} for piece in _pieces(content)], **options)
    deltas = []
    for index, function in enumerate(content):
        deltas.append({"tool_calls": [{"index": index, "id": f"call_{index}", "function": {"name": function["name"]}}]})
        deltas += [
            {"tool_calls": [{"index": index, "function": {"arguments": p}}]} for p in _pieces(function["arguments"])
        ]
    return stream(deltas, **{"finish": "tool_calls"} | options)


def refusal(message, status=400, **options):
    return Response({"error": {"message": message}}, status, **options)


def text_of(body):
    """Everything that a request says to the model."""
    return "\n".join(message.get("content") or "" for message in body["messages"])


def is_second_look(body):
    return body["messages"][-1]["content"].startswith("Claim 1: ")


def source_number(body, title):
    """The [n] under which a tool result showed the source whose line holds `title`."""
    return int(re.search(rf"^\[(\d+)\] [^\n]*{re.escape(title)}", text_of(body), re.MULTILINE)[1])


class ScriptedModel(LoopbackServer):
    """`rounds` has one entry a round: a list of calls, prose, a Response, or a function from the body to one.

    The round is read from the request, so one script serves many runs at once and a resumed run too. The last entry
    repeats. A request with no tools goes to `plain`. `intercept` may answer any request first. With a list
    in `models`, any other model is missing. `counted` has the prompt tokens of each reply.
    """

    def __init__(self):
        super().__init__()
        self.rounds = []
        self.delay = 0
        self.models = None
        self.counted = []
        self.plain = lambda body: "[]" if is_second_look(body) else refusal("no plain reply is scripted", 500)
        self.intercept = lambda body: None
        self.routes["/v1/chat/completions"] = lambda request: self.complete(request.json)
        self.routes["/v1/models"] = lambda request: {"data": [{"id": name} for name in self.models or []]}

    @property
    def base_url(self):
        return f"{self.url}/v1"

    @property
    def bodies(self):
        return [request.json for request in self.requests_to("/v1/chat")]

    def complete(self, body):
        content = self.objection(body) or self.intercept(body)
        if content is None:
            content = self._scripted(body) if body.get("tools") else self.plain(body)
        if isinstance(content, Response):
            return content
        self.counted.append(tokens := self.count_tokens(body))
        return reply(content, delay=self.delay, usage=USAGE | {"prompt_tokens": tokens})

    def count_tokens(self, body):
        """OpenAI rewrites tool schemas in a form that takes about one token for eight characters."""
        return int(len(text_of(body)) / 4.7 + len(json.dumps(body.get("tools"), separators=(",", ":"))) / 8.5)

    def objection(self, body):
        if self.models is not None and body["model"] not in self.models:
            message = f"The model `{body['model']}` does not exist or you do not have access to it."
            return Response({"error": {"message": message, "code": "model_not_found"}}, 404)
        waiting = set()
        for message in [*body["messages"], {"role": "user"}]:
            if message["role"] == "tool" and message["tool_call_id"] in waiting:
                waiting.remove(message["tool_call_id"])
            elif waiting or message["role"] == "tool":
                return refusal("An assistant message with 'tool_calls' must be followed by a tool message for each.")
            waiting |= {call["id"] for call in message.get("tool_calls", [])}
        return None

    def _scripted(self, body):
        names = [c["function"]["name"] for message in body["messages"] for c in message.get("tool_calls", [])]
        reasoned = names.count("generate_reasoning")
        if body["tool_choice"] != "auto":
            left = len(self.rounds) - reasoned
            return [reasoning(done=left <= 1, plan=[f"Step {reasoned + n}" for n in range(1, max(left, 1) + 1)])]
        entry = self.rounds[min(reasoned, len(self.rounds)) - 1]
        return entry(body) if callable(entry) else entry


def _pieces(text, size=24):
    return [text[start : start + size] for start in range(0, len(text), size)]

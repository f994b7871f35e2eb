"""Ollama with llama3.2 on loopback: its template, its silent truncation, and its own routes."""

import json

from tests.support.scripted_model import ScriptedModel, call, reasoning, text_of
from tests.support.server import Response


class Ollama(ScriptedModel):
    """The script sees only what would reach the model. `seen` has those prompts, and `dropped` what did not fit."""

    def __init__(self, context=4096):
        super().__init__()
        self.context, self.models = context, ["llama3.2:latest"]
        self.loaded, self.seen, self.dropped, self.actions = [], [], [], 0
        self.routes["/api/generate"] = lambda request: self._load(request.json["model"]) or {"done": True}
        self.routes["/api/ps"] = lambda request: {
            "models": [{"name": name, "context_length": self.context} for name in self.loaded]
        }
        self.intercept = self._model

    def complete(self, body):
        if missing := self._load(body["model"]):
            return missing
        system, *others = body["messages"]
        # The template prints the tools inside the last message, and only if that is the user's.
        tools = body.get("tools") if others[-1]["role"] == "user" else None
        prompt = body | {"tools": tools, "messages": [system, *others]}
        while len(prompt["messages"]) > 2 and self.count_tokens(prompt) > self.context:
            self.dropped.append(prompt["messages"].pop(1))
        self.seen.append(prompt)
        response = super().complete(prompt)
        response.body = response.body.replace(b'{"choices"', b'{"system_fingerprint": "fp_ollama", "choices"')
        return response

    def count_tokens(self, body):
        calls = [message.get("tool_calls") for message in body["messages"]]
        return int((len(text_of(body)) + len(json.dumps([body.get("tools"), calls]))) / 3.8)

    def objection(self, body):
        return None

    def _load(self, name):
        full_name = name if ":" in name else f"{name}:latest"
        if full_name not in self.models:
            return Response({"error": {"message": f'model "{name}" not found, try pulling it first'}}, 404)
        self.loaded = [full_name]
        return None

    def _model(self, prompt):
        """It takes no notice of tool_choice, and with no tools in sight it chats."""
        if "situation" in json.dumps(prompt.get("response_format")):
            return reasoning(done=self.actions >= len(self.rounds) - 1)["arguments"]
        if not prompt["tools"]:
            return "Happy to help."
        if prompt["tool_choice"] != "auto":
            return [call("simple_answer", answer="Happy to help.")]
        self.actions += 1
        entry = self.rounds[min(self.actions, len(self.rounds)) - 1]
        return entry(prompt) if callable(entry) else entry

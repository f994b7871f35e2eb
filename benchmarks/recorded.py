"""Recordings of real filings and pages as the web, and a scripted model that briefs on any company there."""

import re
import sys
from contextlib import ExitStack
from pathlib import Path

from benchmarks.peers.scripts import FACTS_REPORTED, said_to_model, two_rounds
from benchmarks.peers.stage import WEB_SECONDS, base_environment, scripted_model

REQUEST = "Generate a company briefing for {}"
_SOURCE = re.compile(r"^\[(\d+)\] .*\n((?:(?!\[\d+\] |</material>).*\n)*)", re.M)
_WITH_AMOUNT = re.compile(r"(?:^|(?<=\. ))[A-Z][^.|\[\n]{20,150}(?:\$\d|\d%)(?:[^.|\[\n]|\.\d){0,120}\.(?= |$)", re.M)
_FROM_ONE_SOURCE = 6


class RecordedStage(ExitStack):
    def __init__(self, shared: Path, *, slowness: float = 1) -> None:
        super().__init__()
        sys.path.insert(0, str(shared / "tools"))
        from wide_web import WideWeb

        self.web = self.enter_context(WideWeb(latency=WEB_SECONDS * slowness))
        self.model = self.enter_context(scripted_model(_script, slowness))

    def environment(self, folder: str, *, with_model: bool = True) -> dict[str, str]:
        # A model on this machine is not masked for by default, but most users' models are hosted.
        own = {"HOME": f"{folder}/home", "WORKSPACE": f"{folder}/workspace", "PRIVACY__MASK_FOR_MODEL": "always"}
        base = base_environment(folder, self.model)
        base = {name: value for name, value in base.items() if with_model or not name.startswith("OPENAI")}
        return base | self.web.settings() | {f"BRIEFROOM_{name}": value for name, value in own.items()}


def _script(body: dict) -> str | list[dict]:
    if not body.get("tools"):
        return "[]"  # The second look settles nothing.
    company = re.findall(f"Request: {REQUEST.format('(.+)')}", said_to_model(body))[-1]
    return two_rounds(body, company, _quotations)


def _quotations(body: dict) -> str:
    """Sentences with an amount that the model was shown, cited."""
    lines = [
        f"- {sentence[:-1]} [{number}]."
        for number, text in _SOURCE.findall(said_to_model(body))
        for sentence in _WITH_AMOUNT.findall(text)[:_FROM_ONE_SOURCE]
    ]
    lines = list(dict.fromkeys(lines))[:FACTS_REPORTED]
    return "\n".join(["## Summary", *lines[:4], "", "## Recent Developments", *lines[4:]])

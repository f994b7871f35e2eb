"""A stage whose web is the recordings of real filings and pages, and a script that briefs on any company there."""

import re
import sys
from contextlib import ExitStack
from pathlib import Path

from benchmarks.peers.scripts import FACTS_REPORTED, said_to_model, two_rounds
from benchmarks.peers.stage import WEB_SECONDS, base_environment, scripted_model

_SOURCE = re.compile(r"^\[(\d+)\] .*\n((?:(?!\[\d+\] |</material>).*\n)*)", re.MULTILINE)
_SENTENCE_WITH_AMOUNT = re.compile(
    r"(?:^|(?<=\. ))[A-Z][^.|\[\n]{20,150}(?:\$\d|\d%)(?:[^.|\[\n]|\.\d){0,120}\.(?= |$)", re.M
)


class RecordedStage(ExitStack):
    def __init__(self, shared: Path, company: str, *, slowness: float = 1) -> None:
        super().__init__()
        sys.path.insert(0, str(shared / "tools"))
        from wide_web import WideWeb

        self.request = f"Generate a company briefing for {company}"
        self.web = self.enter_context(WideWeb(latency=WEB_SECONDS * slowness))
        self.model = self.enter_context(scripted_model(lambda body: two_rounds(body, company, _quotations), slowness))

    def environment(self, folder: str) -> dict[str, str]:
        settings = {"BRIEFROOM_HOME": f"{folder}/home", "BRIEFROOM_PRIVACY__MASK_FOR_MODEL": "always"}
        return base_environment(folder, self.model) | self.web.settings() | settings


def _quotations(body: dict) -> str:
    """Sentences with an amount that the model was shown, cited: at most three from a source."""
    lines = [
        f"- {sentence[:-1]} [{number}]."
        for number, text in _SOURCE.findall(said_to_model(body))
        for sentence in _SENTENCE_WITH_AMOUNT.findall(text)[:3]
    ]
    lines = list(dict.fromkeys(lines))[:FACTS_REPORTED]
    return "\n".join(["## Summary", *lines[:4], "", "## Recent Developments", *lines[4:]])

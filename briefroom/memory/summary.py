"""What is remembered of one task."""

import re
from datetime import datetime

from briefroom.models import Record, SourceRef, Status, TaskResult, ToolCall
from briefroom.reports.labels import in_every_language
from briefroom.text.citations import UNVERIFIED, strip_citations, write_citations
from briefroom.text.words import clip

MAX_FINDINGS = 24
MAX_TEXT = 2000

_APPENDED_SECTIONS = ("could_not_verify", "cross_checks", "sources")


class Summary(Record):
    run_id: str
    session_id: str
    at: float
    status: Status
    request: str
    answer: str
    actions: list[str] = []
    findings: list[str] = []
    """Supported claims only, citing the numbers in `sources`."""
    sources: list[SourceRef] = []
    files: list[str] = []
    unsaved: bool = False
    """Its document could not be saved."""
    figures: ToolCall | None = None
    """Its last call for figures, from which a follow-up goes on."""
    subjects: list[str] = []
    """The companies that were looked up."""
    private: bool = False

    @property
    def short_id(self) -> str:
        return self.run_id[:8]

    @property
    def when(self) -> str:
        return datetime.fromtimestamp(self.at).astimezone().strftime("%Y-%m-%d %H:%M")


def findings_of(result: TaskResult) -> list[str]:
    supported = [claim for claim in result.claims if claim.verdict == "supported" and claim.sources]
    lines = [f"{clip(strip_citations(claim.text), 300)} {write_citations(claim.sources)}" for claim in supported]
    return list(dict.fromkeys(lines))[:MAX_FINDINGS]


def answer_of(result: TaskResult) -> str:
    """The answer's opening, less everything that failed the check."""
    endings = "|".join(re.escape(text) for key in _APPENDED_SECTIONS for text in in_every_language(key))
    body = re.split(rf"^## (?:{endings})$", result.answer, maxsplit=1, flags=re.MULTILINE)[0]
    return clip(strip_citations("\n".join(line for line in body.splitlines() if UNVERIFIED not in line)), MAX_TEXT)

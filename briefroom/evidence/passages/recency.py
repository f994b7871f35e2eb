"""How recent what a stretch tells is, by the years that it names."""

import re
from collections.abc import Sequence
from datetime import UTC, datetime

from briefroom.evidence.passages.scoring import Candidate
from briefroom.models import Document

RECENT_YEARS = 2
YEARS_TO_HALVE = 4
UNDATED = 0.4

_YEAR = re.compile(r"\b(?:19|20)\d\d\b")


def freshness(text: str) -> float:
    """1 for the last few years or no year at all, and ever less before them."""
    this_year = datetime.now(UTC).year
    age = this_year - max(map(int, _YEAR.findall(text)), default=this_year)
    return 1 / (1 + max(0, age - RECENT_YEARS) / YEARS_TO_HALVE)


def favour_the_recent(documents: Sequence[Document], candidates: list[Candidate]) -> None:
    """Where news is asked for, the history in an undated page gives way. An article is as new as its date."""
    section, weight = None, UNDATED
    for candidate in candidates:
        if documents[candidate.document].published:
            continue
        if section != (candidate.document, candidate.piece.heading):
            section, weight = (candidate.document, candidate.piece.heading), UNDATED
        # A stretch without a year goes on with the story of the one before it.
        if _YEAR.search(candidate.text):
            weight = freshness(candidate.text) ** 2
        candidate.timeliness = weight

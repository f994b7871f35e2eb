"""Confirms what code took from a source's words, by finding those words in the source that the line cites.

A name from a table of signatures, or a sentence without its asides, is not worded as the source words it. Reading
such a line back as a model's claim would mark what is right.
"""

import re
from collections.abc import Sequence

from briefroom.evidence.ledger import Ledger
from briefroom.models import Claim, QuotedLine
from briefroom.text.citations import strip_citations
from briefroom.text.words import words

_LONGEST_QUOTE = 700
_LONGEST_RUN = 40


def confirmed(claims: Sequence[Claim], lines: Sequence[QuotedLine], ledger: Ledger) -> list[Claim]:
    """The same claims in the same order. Only one that is a line of code's, or whole clauses of it, can change."""
    by_wording: dict[str, list[QuotedLine]] = {}
    for line in lines:
        for wording in _runs_of_clauses(line.text):
            by_wording.setdefault(wording, []).append(line)
    return [_looked_up(claim, by_wording, ledger) for claim in claims]


def _looked_up(claim: Claim, by_wording: dict[str, list[QuotedLine]], ledger: Ledger) -> Claim:
    is_a_question = claim.verdict == "unchecked" and "?" in claim.text
    if claim.verdict == "supported" or is_a_question:
        return claim
    # A table's cell is judged together with its row's label.
    wordings = dict.fromkeys(map(_wording, [claim.text, claim.text.partition(": ")[2], claim.text.rpartition(": ")[2]]))
    for line in (line for wording in wordings for line in by_wording.get(wording, []) if line.n in claim.sources):
        if (source := ledger.get(line.n)) and _is_borne_out(line, source.text):
            quote = line.evidence[0][:_LONGEST_QUOTE]
            return claim.model_copy(
                update={"verdict": "supported", "checked_by": "look-up", "quote": quote, "reason": ""}
            )
    return claim


def _is_borne_out(line: QuotedLine, text: str) -> bool:
    stretches = [stretch for evidence in line.evidence for stretch in evidence.split("\n")]
    is_there = bool(stretches) and all(stretch in text for stretch in stretches)
    return is_there and set(words(line.taken)) <= set(words(" ".join(stretches)))


def _runs_of_clauses(text: str) -> set[str]:
    clauses = list(filter(None, map(_wording, re.split(r"(?<=[.;:…])[*”]* ", text))))
    return {" ".join(clauses)} | {
        " ".join(clauses[first:last])
        for first in range(len(clauses))
        for last in range(first + 1, first + _LONGEST_RUN)
    }


def _wording(text: str) -> str:
    return " ".join(words(strip_citations(text).replace("\\", "")))

"""Confirms what code wrote, by finding its facts or its words in the sources that it cites."""

import re
from bisect import bisect_left
from collections.abc import Mapping, Sequence

from briefroom.evidence.ledger import Ledger, WrittenFigure
from briefroom.finance.listing import exact_value, formula_in_words, metric_name, row_with
from briefroom.models import Claim, Fact, QuotedLine, Source
from briefroom.text.citations import strip_citations
from briefroom.text.words import words

_LONGEST_QUOTE = 700
_LONGEST_RUN = 40


class WrittenFigures:
    """The figures of one document. A passage that has been changed since code wrote it has none."""

    def __init__(self, text: str, written: Mapping[str, Sequence[WrittenFigure]], ledger: Ledger) -> None:
        self._ledger = ledger
        self._facts = {(source.n, fact.key): fact for source in ledger for fact in source.facts}
        self._figures = sorted(
            (
                figure._replace(start=at + figure.start, end=at + figure.end)
                for passage, figures in written.items()
                if (at := text.find(passage)) >= 0
                for figure in figures
            ),
            key=lambda figure: figure.start,
        )

    def claim(self, text: str, start: int, end: int, cited: list[int]) -> Claim | None:
        """The verdict on the statement between `start` and `end`; None if code wrote no fact into it."""
        first, last = (bisect_left(self._figures, at, key=lambda figure: figure.start) for at in (start, end))
        facts = [pair for figure in self._figures[first:last] for pair in figure.facts]
        if not facts:
            return None
        claim = Claim(text=text, sources=cited, verdict="supported", checked_by="look-up")
        for n, fact in facts:
            known = self._facts.get((n, fact.key))
            if n not in cited or not known or (known.value, known.unit) != (fact.value, fact.unit):
                claim.verdict = "unsupported"
                claim.reason = f"No cited source gives {exact_value(fact)} as {metric_name(fact.metric).lower()}."
                return claim
        (n, fact), source = facts[0], self._ledger.get(facts[0][0])
        assert source
        claim.kind = "derived" if any(one.inputs for _, one in facts) else "fact"
        claim.sources = sorted(cited, key=lambda number: number != n)
        claim.facts = list(dict.fromkeys(f"{number}|{one.key}" for number, one in facts))
        claim.quote, claim.place = line_with(fact, source), fact.origin.place if not fact.inputs else ""
        claim.figures = [value for _, one in facts if (value := exact_value(one)) in claim.quote]
        claim.notes = [f"{metric_name(one.metric)} = {formula_in_words(one)}" for _, one in facts[:3] if one.inputs]
        return claim


class QuotedLines:
    """The lines that code took from a source's words.

    A name from a table of signatures, or a sentence without its asides, is not worded as the source words it. Reading
    such a line back as a model's claim would mark what is right.
    """

    def __init__(self, lines: Sequence[QuotedLine], ledger: Ledger) -> None:
        self._ledger = ledger
        self._by_wording: dict[str, list[QuotedLine]] = {}
        for line in lines:
            for wording in _runs_of_clauses(line.text):
                self._by_wording.setdefault(wording, []).append(line)

    def claim(self, text: str, cited: list[int]) -> Claim | None:
        """A supported claim, if the text is one of the lines, or whole clauses of one, and its source bears it out."""
        # A table's cell is judged together with its row's label.
        parts = [text, text.partition(": ")[2], text.rpartition(": ")[2]] if self._by_wording else []
        for line in (line for part in parts for line in self._by_wording.get(_wording(part), []) if line.n in cited):
            if (source := self._ledger.get(line.n)) and _is_borne_out(line, source.text):
                claim = Claim(text=text, sources=cited, verdict="supported", checked_by="look-up")
                claim.quote = line.evidence[0][:_LONGEST_QUOTE]
                claim.place = source.place_at(source.text.find(claim.quote.partition("\n")[0]))
                return claim
        return None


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


def line_with(fact: Fact, source: Source) -> str:
    """The line of the source's text that gives the fact, if there is one."""
    if row := row_with(fact, source.text):
        return row[:_LONGEST_QUOTE]
    for spelling in (exact_value(fact), f"{fact.value.normalize():,f}"):
        if (at := source.text.rfind(f" {spelling} ")) >= 0:
            return source.text[source.text.rfind("\n", 0, at) + 1 :].partition("\n")[0][:_LONGEST_QUOTE]
    return ""

"""Confirms what code wrote from facts, by finding those facts in the sources that it cites."""

from bisect import bisect_left
from collections.abc import Mapping, Sequence

from briefroom.evidence.ledger import Ledger, WrittenFigure
from briefroom.finance.listing import exact_value, formula_in_words, metric_name
from briefroom.models import Claim, Fact, Source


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


def line_with(fact: Fact, source: Source) -> str:
    """The line of the source's text that gives the fact, if there is one."""
    for spelling in (exact_value(fact), f"{fact.value.normalize():,f}"):
        if (at := source.text.rfind(f" {spelling} ")) >= 0:
            return source.text[source.text.rfind("\n", 0, at) + 1 :].partition("\n")[0][:700]
    return ""

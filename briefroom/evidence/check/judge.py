"""Gives each statement its verdict."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from briefroom.evidence.check.amounts.corroboration import notes_on
from briefroom.evidence.check.amounts.matching import RANK, AmountVerdict
from briefroom.evidence.check.amounts.together import misordered, weigh_figures
from briefroom.evidence.check.assertions import Assertion, read_assertion
from briefroom.evidence.check.lookup.index import SourceIndex, Spot
from briefroom.evidence.check.lookup.reuse import index_of
from briefroom.evidence.check.notes import Note, Working
from briefroom.evidence.check.statements import Statement
from briefroom.evidence.check.wording.coverage import MISQUOTED, judge_wording
from briefroom.evidence.check.wording.quotations import find_copy
from briefroom.models import Claim, Source, Verdict
from briefroom.text.citations import write_citations

_LONGEST_QUOTE = 700
_MOST_FIGURES = 40


@dataclass(slots=True)
class _Outcome:
    verdict: Verdict
    reason: str = ""
    spots: list[Spot] = field(default_factory=list)
    findings: list[AmountVerdict] = field(default_factory=list)
    by_figures: bool = False
    """The sources' figures contradict it, whether or not it has any itself."""

    @property
    def numbers(self) -> list[int]:
        """The sources that it rests on."""
        by_figure = [found.n for finding in self.findings for found in finding.found]
        return list(dict.fromkeys(by_figure or [spot.index.source.n for spot in self.spots]))


class Judge:
    def __init__(self, sources: Iterable[Source], language: str) -> None:
        self._indexes = {source.n: index_of(source) for source in sources}
        self._language = language
        self._companies = frozenset[str]().union(*(index.subject for index in self._indexes.values()))

    def claim(self, statement: Statement) -> tuple[Claim, list[Note]] | None:
        """None for what asserts nothing, as a question without figures does."""
        cited = [n for n in statement.cited if n in self._indexes]
        cited_companies = frozenset[str]().union(*(self._indexes[n].subject for n in cited))
        assertion = read_assertion(statement, self._language, self._companies, cited_companies)
        if not assertion.has_digits and (statement.only_figures or not (assertion.terms or statement.cited)):
            return None
        must_prove = statement.flagged or len(cited) < len(statement.cited)
        outcome = self._weigh(assertion, [self._indexes[n] for n in cited]) if cited else None
        if outcome is None or (must_prove and outcome.verdict != "supported" and len(cited) < len(statement.cited)):
            anywhere = self._weigh_on_all(assertion)
            if anywhere.verdict == "supported" or (
                anywhere.verdict == "unchecked" and assertion.has_digits and not must_prove
            ):
                cited = list(dict.fromkeys(cited + anywhere.numbers))
            outcome = anywhere if outcome is None or anywhere.verdict == "supported" else outcome
        elif outcome.verdict == "unsupported" and assertion.figures and len(cited) < len(self._indexes):
            elsewhere = self._weigh_on_all(assertion)
            if elsewhere.verdict == "supported" and set(elsewhere.numbers) - set(cited):
                outcome.reason += f" Cite {write_citations(elsewhere.numbers)}, which has it."
        _settle(outcome, assertion, cited=bool(cited), must_prove=must_prove)
        if statement.is_caption and outcome.verdict != "unsupported" and not assertion.has_digits:
            return None
        notes = self._notes(assertion, outcome.findings) if outcome.verdict == "supported" else []
        return self._written(assertion, outcome, cited).model_copy(update={"notes": list(map(str, notes))}), notes

    def _weigh_on_all(self, assertion: Assertion) -> _Outcome:
        """Long sources about other companies are tried last, and only for a figure or a quotation."""
        indexes = list(self._indexes.values())
        near = [index for index in indexes if not index.is_far_from(assertion.subject | assertion.terms)]
        if assertion.subject and 0 < len(near) < len(indexes):
            outcome = self._weigh(assertion, near)
            if outcome.verdict == "supported" or not (assertion.has_digits or outcome.reason.startswith(MISQUOTED)):
                return outcome
        return self._weigh(assertion, indexes)

    def _weigh(self, assertion: Assertion, indexes: Sequence[SourceIndex]) -> _Outcome:
        if not indexes:
            return _Outcome("unsupported", "No source was read.")
        indexes = sorted(indexes, key=lambda index: index.subject.isdisjoint(assertion.subject))
        outcome, statement = self._compare(assertion, indexes), assertion.statement
        # However the words are read, a source supports its own. A cell says more than its words: its row and column.
        may_be_copied = outcome.verdict != "supported" and not statement.in_table and not assertion.is_too_long
        if may_be_copied and (spot := find_copy(statement.asserted, indexes)):
            return _Outcome("supported", "", [spot])
        return outcome

    def _compare(self, assertion: Assertion, indexes: Sequence[SourceIndex]) -> _Outcome:
        if assertion.is_too_long or len(assertion.figures) > _MOST_FIGURES:
            return _Outcome("unsupported", "This is too long to check as one claim; split it into sentences.")
        assertion, findings = weigh_figures(assertion, indexes)
        worst = min(findings, key=lambda finding: RANK[finding.verdict], default=AmountVerdict("supported"))
        stated = [found for finding in [worst, *findings] for found in finding.found]
        anchors = [found.spot for found in stated]
        if worst.verdict == "unsupported":
            reasons = dict.fromkeys(finding.reason for finding in findings if finding.verdict == "unsupported")
            spots, is_loose = [found.spot for found in worst.found], bool(worst.claimed and worst.claimed.span)
            return _Outcome("unsupported", " ".join(reasons), spots, [worst], by_figures=is_loose)
        if reason := misordered(assertion, findings):
            return _Outcome("unsupported", reason, anchors, findings)
        if assertion.statement.only_figures:
            return _Outcome(worst.verdict, worst.reason, anchors, findings)
        wording = judge_wording(assertion, indexes, stated)
        if RANK[wording.verdict] < RANK[worst.verdict]:
            return _Outcome(wording.verdict, wording.reason, wording.spots, findings, wording.by_figures)
        return _Outcome(worst.verdict, worst.reason, wording.spots, findings)

    def _written(self, assertion: Assertion, outcome: _Outcome, cited: list[int]) -> Claim:
        claim = Claim(text=assertion.statement.full_text, sources=cited, verdict=outcome.verdict, reason=outcome.reason)
        if outcome.spots:
            source, (start, end) = outcome.spots[0].index.source, _quoted_span(outcome.spots)
            claim.quote, claim.place = (
                source.text[start:end].strip(),
                source.place_at(start) or outcome.spots[0].unit.heading,
            )
            spelled = (found.mention.figure.text for finding in outcome.findings for found in finding.found)
            claim.figures = [*dict.fromkeys(filter(None, (_as_quoted(text, claim.quote) for text in spelled)))]
            # The source of the quote comes first, so that a reader can be taken to it.
            claim.sources = sorted(cited, key=lambda n: n != source.n)
        return claim

    def _notes(self, assertion: Assertion, findings: list[AmountVerdict]) -> list[Note]:
        notes: list[Note] = []
        for finding in findings:
            if finding.working:
                notes.append(Working(finding.working, tuple(found.n for found in finding.found)))
            elif finding.claimed:
                notes += notes_on(finding.claimed, assertion, finding.found[0], list(self._indexes.values()))
        return list(dict.fromkeys(notes))


def _settle(outcome: _Outcome, assertion: Assertion, *, cited: bool, must_prove: bool) -> None:
    """A claim that cited what was never read fails unless proved. An uncited remark fails only against figures."""
    if outcome.verdict == "supported":
        return
    if must_prove:
        invented = "" if assertion.statement.flagged else "It cites a source that was not read. "
        outcome.verdict, outcome.reason = "unsupported", invented + outcome.reason
    elif not (cited or assertion.has_digits or outcome.by_figures or outcome.reason.startswith(MISQUOTED)):
        outcome.verdict, outcome.spots = "unchecked", []
        outcome.reason = "It cites no source, and none plainly says this."


def _quoted_span(spots: list[Spot]) -> tuple[int, int]:
    """The first passage, stretched over the others of its source while the quote stays short."""
    start, end = spots[0].unit.start, spots[0].unit.end
    for spot in spots[1:]:
        wider = min(start, spot.unit.start), max(end, spot.unit.end)
        if spot.index is spots[0].index and wider[1] - wider[0] <= _LONGEST_QUOTE:
            start, end = wider
    return start, end


def _as_quoted(figure: str, quote: str) -> str:
    """A table may keep the sign in a cell of its own, so the digits alone are tried too."""
    return next((text for text in (figure, figure.strip("$€£¥%() ")) if text in quote), "")

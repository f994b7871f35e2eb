"""Tries a statement on the sources that it cites, or on all, and writes the outcome as a claim."""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from briefroom.evidence.check.assertions import Assertion, read_assertion
from briefroom.evidence.check.claim_rules import CLAIM_RULES, Hearing
from briefroom.evidence.check.findings import Finding, first_finding
from briefroom.evidence.check.index import Excerpt, SourceIndex
from briefroom.evidence.check.kept_indexes import index_of
from briefroom.evidence.check.notes import notes_on
from briefroom.evidence.check.quantities import quantities_in
from briefroom.evidence.check.statements import Statement
from briefroom.evidence.check.terms import NO_TERMS, Terms, spelled, terms_of
from briefroom.models import Claim, ClaimKind, Source
from briefroom.text.citations import write_citations

_ESTIMATE = {"en": "estimate", "de": "Schätzung", "fr": "estimation", "es": "estimación", "ru": "оценка"}
_LONGEST_QUOTE = 700
_MOST_CARRIED = 12
_LONG_SOURCE = 30_000


class Judge:
    def __init__(self, sources: Iterable[Source], language: str) -> None:
        self._indexes = {source.n: index_of(source) for source in sources}
        self._language = language
        self._carried: deque[float] = deque(maxlen=_MOST_CARRIED)
        self._companies = NO_TERMS.union(*(index.subject for index in self._indexes.values()))

    def claim(self, statement: Statement) -> Claim | None:
        """None for what asserts nothing, as a question or a caption without figures does."""
        cited = [self._indexes[n] for n in statement.cited if n in self._indexes]
        numbers = frozenset[str]().union(*(index.number_names for index in cited))
        assertion = read_assertion(statement, self._language, self._companies, numbers)
        has_figures = any(not one.is_worded and one not in assertion.supposed for one in assertion.quantities)
        if not has_figures and (statement.only_figures or not (assertion.terms or statement.cited)):
            return None
        trial, finding = self._decide(assertion, cited)
        if finding.verdict != "unsupported":
            self._carried += [one.amount for one in trial.sums]
        if statement.is_caption and finding.verdict != "unsupported" and not has_figures:
            return None
        if finding.is_assumed and assertion.kind != "estimate" and not assertion.is_opinion:
            statement.added_label = _ESTIMATE.get(assertion.language, _ESTIMATE["en"])
        return _written(trial, finding, [index.source.n for index in cited])

    def _decide(self, assertion: Assertion, cited: list[SourceIndex]) -> tuple[Hearing, Finding]:
        statement = assertion.statement
        is_invented = len(cited) < len(statement.cited)
        trial, finding = self._try(assertion, cited or self._about(assertion))
        if finding.verdict == "unsupported":
            finding = self._as_its_subjects(trial) or self._apart_from_headline(trial) or finding
        may_be_elsewhere = is_invented or (finding.verdict == "unsupported" and assertion.quantities)
        if may_be_elsewhere and finding.verdict != "supported" and 0 < len(cited) < len(self._indexes):
            wider, elsewhere = self._try(assertion, self._about(assertion))
            if elsewhere.verdict == "supported" and is_invented:
                return wider, elsewhere
            if elsewhere.verdict == "supported":
                numbers = write_citations(passage.n for passage in elsewhere.passages)
                finding = replace(finding, reason=f"{finding.reason} Cite {numbers}, which has it.")
        if finding.verdict != "supported" and is_invented and not assertion.is_opinion:
            reason = f"It cites a source that was not read. {finding.reason}"
            return trial, replace(finding, verdict="unsupported", reason=reason)
        # A mark stays until the claim is shown to hold.
        return trial, replace(
            finding, verdict="unsupported"
        ) if statement.flagged and finding.verdict == "unchecked" else finding

    def _as_its_subjects(self, trial: Hearing) -> Finding | None:
        """After a sentence on pumps, "sales fell" may be about pumps. If it holds for them, it is left open."""
        assertion, before = trial.assertion, terms_of(trial.assertion.statement.preceding)
        if assertion.terms & self._companies or trial.words & {"group", "total", "consolidated"}:
            return None
        named = [
            part for index in trial.indexes for part in index.segments.named_in(before) if not part <= assertion.terms
        ]
        for part in sorted(named, key=sorted)[:3]:
            if finding := self._holds_in(trial, part):
                name = spelled(part, assertion.statement.preceding, " ")
                reason = f'It does not hold for the whole company, but may for "{name}".'
                return Finding("unchecked", reason, finding.passages)
        return None

    def _apart_from_headline(self, trial: Hearing) -> Finding | None:
        """Under the title "Pumps grew 9%", unlike under "Pumps", a line may well be about something else."""
        assertion, title = trial.assertion, "".join(trial.assertion.statement.headings[-1:])
        named = NO_TERMS.union(*(part for index in trial.indexes for part in index.segments.named_in(terms_of(title))))
        is_a_claim = named and quantities_in(title, assertion.language)
        if is_a_claim and (finding := self._holds_in(trial, assertion.context - named)):
            reason = f'It holds, unless it is meant to be about "{spelled(named, title, " ")}", as its heading is.'
            return Finding("unchecked", reason, finding.passages)
        return None

    def _holds_in(self, trial: Hearing, context: Terms) -> Finding | None:
        again, finding = self._try(replace(trial.assertion, context=context), trial.indexes)
        held = [one.verdict == "supported" for one in (*again.figures.values(), *again.trends.values())]
        return finding if finding.verdict != "unsupported" and held and all(held) else None

    def _about(self, assertion: Assertion) -> list[SourceIndex]:
        """Every source but the long ones on other companies."""
        return [
            index
            for index in self._indexes.values()
            if not (assertion.owner and index.subject and len(index.source.text) > _LONG_SOURCE)
            or index.subject & (assertion.owner | assertion.terms)
        ]

    def _try(self, assertion: Assertion, indexes: Sequence[SourceIndex]) -> tuple[Hearing, Finding]:
        trial = Hearing(assertion, indexes, list(self._indexes.values()), carried=self._carried)
        return trial, first_finding(CLAIM_RULES, trial)


def _notes(trial: Hearing, finding: Finding) -> Iterator[str]:
    if finding.is_assumed and finding.working:
        yield finding.working
    for claimed, found in trial.figures.items() if finding.verdict == "supported" and finding.given else ():
        if found.working:
            yield found.working
        elif found.verdict == "supported" and found.given:
            yield from notes_on(trial, claimed, found.given[0])


def _written(trial: Hearing, finding: Finding, cited: list[int]) -> Claim:
    statement = trial.assertion.statement
    claim = Claim(text=statement.full_text, sources=cited, verdict=finding.verdict, reason=finding.reason)
    claim.kind, claim.notes = _kind(trial.assertion, finding), list(dict.fromkeys(_notes(trial, finding)))
    claim.correction = finding.correction
    if finding.verdict == "supported":
        claim.sources = list(dict.fromkeys([*cited, *(passage.n for passage in finding.passages)]))
    if finding.given and all(one.passage.fact or one.passage.table for one in finding.given):
        claim.checked_by = "look-up"
        claim.facts = list(dict.fromkeys(f"{one.n}|{one.fact.key}" for one in finding.passages if one.fact))
    if finding.passages:
        first = finding.passages[0]
        claim.quote, claim.place = _quote(finding.passages), first.place
        claim.figures = [*dict.fromkeys(filter(None, (_as_quoted(one.text, claim.quote) for one in finding.given)))]
        # The source of the quote comes first, so that a reader can be taken to it.
        claim.sources.sort(key=lambda n: n != first.n)
    return claim


def _kind(assertion: Assertion, finding: Finding) -> ClaimKind:
    if finding.verdict == "supported":
        return "derived" if finding.working else "fact"
    if finding.is_assumed or assertion.is_opinion:
        return "estimate" if finding.is_assumed else assertion.kind
    return "derived" if finding.working or finding.rule == "by_working" else "fact"


def _quote(passages: Sequence[Excerpt]) -> str:
    """The first passage, stretched over the others of its source while the quote stays short."""
    first = passages[0]
    start, end = first.start, first.end
    for passage in passages[1:]:
        wider = min(start, passage.start), max(end, passage.end)
        if passage.index is first.index and wider[1] - wider[0] <= _LONGEST_QUOTE:
            start, end = wider
    return first.index.source.text[start:end].strip()


def _as_quoted(figure: str, quote: str) -> str:
    """A table gives its scale, and maybe its sign, apart from the digits."""
    digits = figure.rpartition(" ")[0] if figure[-1:].isalpha() else figure
    return next((text for text in (figure, digits, digits.strip("$€£¥%() ")) if text and text in quote), "")

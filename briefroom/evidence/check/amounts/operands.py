"""The figures of the sources from which a claimed figure may have been worked out."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal

from briefroom.evidence.check.amounts.companies import other_company
from briefroom.evidence.check.amounts.line_items import is_under_unnamed_section
from briefroom.evidence.check.amounts.quantities import has_size, same_currency
from briefroom.evidence.check.assertions import Assertion
from briefroom.evidence.check.language import cues
from briefroom.evidence.check.language.terms import MEASURES, REVENUE, Terms, measure, terms_of
from briefroom.evidence.check.lookup.index import Found, SourceIndex, best_spots, named_rows
from briefroom.evidence.check.reading.mentions import Mention
from briefroom.evidence.check.tables.cells import OTHER_SIGN
from briefroom.text.dates import read_dates
from briefroom.text.figures import NUMBER_WORDS

MARGINS = {
    measure("net margin"): measure("net income"),
    measure("margin"): measure("net income"),
    measure("operating margin"): measure("operating income"),
    measure("gross profit"): measure("gross profit"),
}
ARITHMETIC = terms_of(
    "change share combined together sum difference compound cagr rate times points percentage average"
)
PLAIN_WORDS = terms_of("net attributable effective gaap percentage segment common stockholders shareholders")
FREE_CASH, CASH_FLOW, CAPEX = map(measure, ("free cash flow", "operating cash flow", "capital expenditure"))
EMPLOYEES = measure("employees")
_MOST_ROWS = 8
_MOST_OPERANDS = 14


@dataclass(frozen=True, slots=True)
class Sum:
    result: Decimal
    working: str
    operands: tuple[Found, ...]
    signed: bool = True


def _wanted(claimed: Mention, assertion: Assertion) -> Terms:
    """The terms by which the operands may be named."""
    margins = frozenset(MARGINS[term] for term in claimed.label & MARGINS.keys())
    named = claimed.label - assertion.subject - claimed.owners - ARITHMETIC
    needs_revenue = margins or not named or (claimed.figure.kind == "percent" and claimed.role != "change")
    needs_revenue = needs_revenue or not assertion.terms & MEASURES
    parts = {CASH_FLOW, CAPEX} if claimed.measure == FREE_CASH else set()
    parts |= {EMPLOYEES} if cues.PER_HEAD.search(claimed.clause) else set()
    return assertion.terms | claimed.label | margins | parts | ({REVENUE} if needs_revenue else set())


def years_spanned(assertion: Assertion) -> int:
    """Two for "a two-year CAGR" or "in two years", and else one."""
    span = cues.YEARS_SPANNED.search(assertion.statement.full_text)
    return int(span[1]) if span and span[1].isdigit() else NUMBER_WORDS.get(span[1].lower(), 1) if span else 1


def implied_starts(claimed: Mention, assertion: Assertion, stated: list[Found]) -> list[int]:
    """A change with no date may run from the claim's earlier figure, or from a year that its paragraph named."""
    if claimed.role != "change" or assertion.sentence.periods or cues.YEAR_BEFORE.search(assertion.statement.text):
        return []
    earlier = [one for one in assertion.figures if one.earlier]
    years = [found.mention.when.year for found in stated if any(has_size(one, found.mention) for one in earlier)]
    years = years or [period.year for period in read_dates(assertion.statement.preceding)][-2:]
    return [year for year in years if year]


def name_of(found: Found) -> Terms:
    mention = found.mention
    if mention.row is not None:
        return mention.row if mention.row & MEASURES else (mention.row or mention.label) | mention.label & MEASURES
    return mention.qualifier | {mention.measure} if mention.measure else mention.label - {mention.noun} or mention.label


def find_operands(
    claimed: Mention, assertion: Assertion, indexes: Sequence[SourceIndex], stated: list[Found]
) -> list[Found]:
    """The figures that the claim names in full."""
    wanted = _wanted(claimed, assertion)
    label, years = claimed.label or wanted & MEASURES, {str(year) for year in claimed.when.years}
    queries = [claimed.label | years, *(assertion.subject | years | {term} for term in sorted(wanted & MEASURES)[:3])]
    if (claimed.when.year or claimed.baseline) and claimed.role == "change":
        queries.append((claimed.label or wanted) | {str(claimed.baseline or claimed.when.year - 1)})
    if not years:  # The latest year is meant, and a long table has many rows that fit as well.
        late = {found.mention.when.year for found in stated[:2]} - {0}
        late = late or {index.source.published.year - 1 for index in indexes[:3] if index.source.published}
        late = {year + step for year in late for step in (-years_spanned(assertion), 0, 1)}
        queries += [label | {str(year)} for year in sorted(late.union(implied_starts(claimed, assertion, stated)))]
    if EMPLOYEES in wanted:
        queries.append(terms_of("employees people full-time"))
    if cues.SUM.search(assertion.statement.text):
        queries += [wanted & MEASURES | years | {name} for name in sorted(assertion.names - assertion.subject)[:3]]
    spots = [found.spot for found in stated]
    names = [(frozenset({term}), 2) for term in sorted(wanted & MEASURES)] + [
        (wanted - MEASURES - assertion.subject, _MOST_ROWS)
    ]
    names.append((wanted - assertion.subject, _MOST_ROWS))
    spots += [spot for terms, limit in names for spot in named_rows(indexes, terms, limit)]
    # Each of a few cited sources is searched by itself, since each may hold one operand.
    groups = [[index] for index in indexes] if len(indexes) <= 3 else [indexes]
    spots += [spot for query in queries for group in groups for spot in best_spots(group, query, 5, numbered=True)]
    said = wanted | assertion.subject | assertion.context | PLAIN_WORDS
    may_end_at_zero = claimed.role == "change" and claimed.figure.kind == "percent" and claimed.size == 100
    return [
        found
        for spot in dict.fromkeys(spots)
        for found in spot.found
        if (found.mention.size or may_end_at_zero) and found.mention.role != "change" and not found.mention.forecast
        if found in stated or (name_of(found) and name_of(found) - spot.index.subject - _small_print(found) <= said)
        if found in stated or not (found.mention.qualifier - said or is_under_unnamed_section(assertion, found))
        if same_currency(claimed, found.mention) and not _is_anothers(claimed, assertion, found)
    ]


def _small_print(found: Found) -> Terms:
    """The part of a row's name that a claim may leave out: "net of reserves", "(benefit from)"."""
    name = found.mention.name
    return terms_of(name) - terms_of(OTHER_SIGN.sub(" ", name.partition(", net of ")[0]))


def _is_anothers(claimed: Mention, assertion: Assertion, found: Found) -> bool:
    """Another company's figure is an operand only if the figure's own clause names that company too."""
    named = claimed.label if claimed.owners else assertion.terms
    return bool(other_company(claimed, assertion, found)) and found.spot.index.subject.isdisjoint(named)


def at_the_time(claimed: Mention, operands: list[Found]) -> list[Found]:
    """The operands for the claim's period, or else for the latest one."""
    current = [found for found in operands if not claimed.when.clashes(found.mention.when)]
    current = [found for found in current if found.mention.when.years or not found.mention.earlier]
    latest = {_series(found): found.mention.when.year for found in sorted(current, key=lambda f: f.mention.when.year)}
    current = [
        found
        for found in current
        if claimed.when.years or found.mention.when.year in (0, latest[_series(found)] - claimed.earlier)
    ]
    return sorted(current, key=lambda found: -len(name_of(found) & claimed.label))[:_MOST_OPERANDS]


def _series(found: Found) -> tuple[Terms, bool]:
    """Each company has a latest year of its own, and a latest quarter."""
    return found.spot.index.subject, found.mention.when.length == 3


def are_comparable(one: Found, other: Found) -> bool:
    ours, theirs = one.mention, other.mention
    same_length = len({ours.when.length, theirs.when.length} - {0}) <= 1
    same_unit = ours.figure.kind == theirs.figure.kind and ours.currency == theirs.currency
    return same_length and same_unit and bool(ours.scales) == bool(theirs.scales)


def whose_and_when(found: Found) -> tuple[Terms, frozenset[int]]:
    return found.mention.owners or found.spot.index.subject, found.mention.when.years

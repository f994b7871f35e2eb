"""A profile as the model reads it: compact, with a citation on every line."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from briefroom.companies.profile import (
    OVERVIEW,
    SECTION_SIZES,
    SHOWN_IF_KNOWN,
    SHOWN_YEARS,
    Attribute,
    CompanyProfile,
    When,
)
from briefroom.companies.sources.edgar import event_of
from briefroom.finance.listing import exact_value, metric_name, period_name
from briefroom.models import Document, Fact
from briefroom.text.figures import write_amount, write_number

_SHOWN_FILINGS = 4
_SHORT_NAMES = {"revenue_growth": "growth", "revenue_share": "share", "net_debt_to_ebitda": "net debt/EBITDA"}


def describe(profile: CompanyProfile, *, characters: int, gaps: Sequence[str] = ()) -> str:
    """When it is too long, the longest list loses its last line first. The profile's sources must be numbered."""
    groups: defaultdict[str, list[str]] = defaultdict(list)
    for title, lines in _groups(profile):
        groups[title] += lines
    missing = [name for name in OVERVIEW if not profile.attributes(name)]
    missing += [name for name in ("key_products", "risk_factors", "partnerships") if not profile.quotes(name)]
    missing = [name for name in missing if name not in profile.findings.withheld]
    ending = " ".join([*([f"Not found: {', '.join(missing).replace('_', ' ')}."] if missing else []), *gaps])

    def text() -> str:
        parts = ["\n".join([f"{title}:", *(f"- {line}" for line in lines)]) for title, lines in groups.items() if lines]
        return "\n".join([f"Company: {profile.name}", *parts, ending]).strip()

    while len(text()) > characters and any(groups.values()):
        others = [lines for title, lines in groups.items() if title != "Overview" and lines]
        max(others or groups.values(), key=lambda lines: sum(map(len, lines))).pop()
    return text()[:characters]


def _groups(profile: CompanyProfile) -> Iterator[tuple[str, list[str]]]:
    def cite(source: Document) -> str:
        mark = {"sample": f" (sample data of {source.published})", "synthetic": " (synthetic)"}.get(source.kind, "")
        return f"{mark} [{profile.numbers[source.url]}]"

    known = {name: facts for name in OVERVIEW + SHOWN_IF_KNOWN if (facts := profile.attributes(name))}
    sides = {name: "; but ".join(_fact(fact) + cite(fact.source) for fact in facts) for name, facts in known.items()}
    yield "Overview", [f"{name.replace('_', ' ')}: {text}" for name, text in sides.items()]
    years, quarters = profile.results()[-SHOWN_YEARS:], profile.recent_quarters()
    for title, periods in (("Fiscal years", years), ("Recent quarters", quarters)):
        yield (
            title,
            [f"{period_name(one.period)}: {_listed(one.key_facts())}{cite(one.source)}" for one in periods[::-1]],
        )
    for year in profile.segment_results()[-1:]:
        for (axis, name), lines in groupby(year.segment_facts(), key=lambda fact: (fact.axis, fact.segment)):
            title = f"By {'reportable segment' if axis == 'business' else axis}, {period_name(year.period)}"
            yield title, [f"{name}: {_listed(lines)}{cite(year.source)}"]
    for section in SECTION_SIZES:
        title = "Lines of business" if section == "public_products" else section.replace("_", " ").capitalize()
        yield title, [statement.text + cite(statement.source) for statement in profile.quotes(section)]
    events = [(filing, source, event_of(filing)) for filing, source in profile.findings.filings[:_SHOWN_FILINGS]]
    yield "Recent SEC filings", [f"{f.filed} {f.form}: {event[1]}{cite(s)}" for f, s, event in events if event]


def _day(when: When) -> str:
    return when.day.isoformat()[: {"year": 4, "month": 7, "day": 10}[when.precision]]


def _fact(fact: Attribute) -> str:
    text = fact.text
    if fact.amount is not None:
        amount = write_number(fact.amount) if fact.field == "employees" else write_amount(fact.amount, fact.currency)
        text = f"more than {amount}" if fact.at_least else amount
    if fact.when and (fact.amount is not None or fact.old):
        text += f" ({_day(fact.when)}{', old' if fact.old else ''})"
    return text


def _listed(facts: Iterable[Fact]) -> str:
    return ", ".join(
        f"{_SHORT_NAMES.get(fact.metric) or metric_name(fact.metric).lower()} "
        + (write_amount(fact.value, fact.currency) if fact.currency else exact_value(fact))
        for fact in facts
    )

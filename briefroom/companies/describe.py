"""A profile as the model reads it: compact, with a citation on every line."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from briefroom.companies.meeting import Meeting
from briefroom.companies.profile import (
    OVERVIEW,
    PEER_METRICS,
    SECTION_SIZES,
    SHOWN_IF_KNOWN,
    SHOWN_YEARS,
    Attribute,
    CompanyProfile,
    Person,
    Quote,
)
from briefroom.companies.sources.edgar import event_of
from briefroom.finance.listing import exact_value, metric_name, period_name
from briefroom.models import Document, Fact
from briefroom.text.figures import write_amount, write_number

_MEETING = "For this meeting"
_TITLES = {
    "public_products": "Lines of business",
    "revenue_drivers": "Management's reasons",
    "holders": "Holders over 5%",
    "reach": "Where it sells",
}
_SHOWN_FILINGS = 4
_SHORT_NAMES = {"revenue_growth": "growth", "revenue_share": "share", "net_debt_to_ebitda": "net debt/EBITDA"}


def describe(
    profile: CompanyProfile, *, characters: int, gaps: Sequence[str] = (), meeting: Meeting | None = None
) -> str:
    """When it is too long, the longest list loses its last line first. The profile's sources must be numbered."""
    groups: defaultdict[str, list[str]] = defaultdict(list)
    groups[_MEETING] = _for_the_meeting(profile, meeting) if meeting else []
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
        others = [lines for title, lines in groups.items() if title not in ("Overview", _MEETING) and lines]
        max(others or groups.values(), key=lambda lines: sum(map(len, lines))).pop()
    return text()[:characters]


def _groups(profile: CompanyProfile) -> Iterator[tuple[str, list[str]]]:
    def cite(source: Document) -> str:
        mark = {"sample": f" (sample data of {source.published})", "synthetic": " (synthetic)"}.get(source.kind, "")
        return f"{mark} [{profile.numbers[source.url]}]"

    for name in OVERVIEW + SHOWN_IF_KNOWN:
        if stated := [_attribute(one) + cite(one.source) for one in profile.attributes(name)]:
            yield "Overview", [f"{name.replace('_', ' ')}: {'; but '.join(stated)}"]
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
    findings = profile.findings
    yield "Executive officers", [_person(one) + cite(one.source) for one in findings.officers]
    yield "Board", ["; ".join([one.name for one in findings.board]) + cite(one.source) for one in findings.board[:1]]
    for section in SECTION_SIZES:
        title, quotes = _TITLES.get(section) or section.replace("_", " ").capitalize(), profile.quotes(section)
        if section in ("competitors", "subsidiaries"):
            yield title, ["; ".join([one.text for one in quotes[:12]]) + cite(first.source) for first in quotes[:1]]
        else:
            yield title, [_quote(one) + cite(one.source) for one in quotes]
    for peer in findings.peers:
        for year in peer.results()[-1:]:
            figures = _listed(filter(None, map(year.get, PEER_METRICS)))
            yield "Peers", [f"{peer.name}, {period_name(year.period)}: {figures}{cite(year.source)}"]
    for release in findings.releases:
        said = [*filter(None, [release.headline]), *release.results, *release.outlook]
        stated = [*(_guided(fact) for fact in release.facts), *(one.text for one in said)]
        yield f"Earnings release of {release.when.day}", [line + cite(release.source) for line in stated]
    told = {filing.accession for filing, _ in findings.events}
    yield "Current reports", [f"{filing.filed}: {line.text}{cite(line.source)}" for filing, line in findings.events]
    listed = [(f, source, event_of(f)) for f, source in findings.filings[:_SHOWN_FILINGS] if f.accession not in told]
    yield "Recent SEC filings", [f"{f.filed} {f.form}: {event[1]}{cite(s)}" for f, s, event in listed if event]


def _for_the_meeting(profile: CompanyProfile, meeting: Meeting) -> list[str]:
    lines = [] if meeting.role_is_listed else [f"No {meeting.role} is among the officers that were found."]
    lines += [f"{_person(one)} [{profile.numbers[one.source.url]}]" for one in meeting.people]
    lines += [f"{bearing.quote.text} [{profile.numbers[bearing.quote.source.url]}]" for bearing in meeting.passages]
    for year in profile.results()[:-3:-1]:
        if facts := list(filter(None, map(year.get, meeting.metrics))):
            lines.append(f"{period_name(year.period)}: {_listed(facts)} [{profile.numbers[year.source.url]}]")
    return lines


def _person(person: Person) -> str:
    state = " (appointed, not yet in office)" if person.is_incoming else " (leaving)" if person.leaves else ""
    return f"{person.name}, {person.title}{state}"


def _quote(quote: Quote) -> str:
    return "".join(["(new this year) " * quote.is_new, quote.heading and f"{quote.heading}: ", quote.text])


def _guided(fact: Fact) -> str:
    kind = "guidance for" if fact.basis == "guidance" else "adjusted"
    if fact.is_adjusted_target:
        kind = "guidance for adjusted"
    top = f" to {write_amount(fact.upper, fact.currency)}" if fact.upper and fact.currency else ""
    return f"{fact.period.label} {kind} {_listed([fact])}{top or (f' to {fact.upper}%' if fact.upper else '')}"


def _attribute(attribute: Attribute) -> str:
    text = attribute.text
    if (amount := attribute.amount) is not None:
        text = write_number(amount) if attribute.field == "employees" else write_amount(amount, attribute.currency)
        text = f"more than {text}" if attribute.at_least else text
    if attribute.when and (attribute.amount is not None or attribute.old):
        text += f" ({attribute.when.isoformat()}{', old' if attribute.old else ''})"
    return text


def _listed(facts: Iterable[Fact]) -> str:
    return ", ".join(
        f"{_SHORT_NAMES.get(fact.metric) or metric_name(fact.metric).lower()} "
        + (write_amount(fact.value, fact.currency) if fact.currency else exact_value(fact))
        for fact in facts
    )

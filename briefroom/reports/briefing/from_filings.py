"""The sections that rest on a company's filings beyond its figures: its people, its market and its latest release."""

from collections.abc import Iterable, Sequence
from itertools import groupby

from briefroom.companies.profile import PEER_METRICS, Person, Quote, Release, Results
from briefroom.document.writing import bullets, escape, paragraphs, table
from briefroom.models import Fact
from briefroom.reports.financials import segment_table
from briefroom.reports.wording import Wording
from briefroom.text.names import short_name

_CURRENT_GUIDANCE_DAYS = 180
_FEWEST_REGIONS = 2


def leadership(wording: Wording) -> str:
    """Who runs it, who oversees it, who owns it and what it owns."""
    if wording.is_thorough:
        return paragraphs(officer_table(wording), bullets([*board(wording), *holders(wording), *subsidiaries(wording)]))
    return bullets([*officers(wording), *board(wording), *holders(wording), *subsidiaries(wording)])


def officers(wording: Wording) -> list[str]:
    """One line for each filing that names some of them."""
    people = wording.profile.findings.officers
    return _people_by_source(
        wording, "officers", people, 4 if wording.is_terse else wording.size(7, 0), with_titles=True
    )


def officer_table(wording: Wording) -> str:
    rows = [[escape(one.name), wording.person(one, with_name=False)] for one in wording.profile.findings.officers]
    return table([wording.label("officers"), wording.label("role")], rows) if rows else ""


def board(wording: Wording) -> list[str]:
    return _people_by_source(wording, "board", wording.profile.findings.board, 0, with_titles=False)


def _people_by_source(wording: Wording, key: str, people: list[Person], most: int, *, with_titles: bool) -> list[str]:
    changing = [one for one in people if one.leaves or one.is_incoming]
    steady = [one for one in people if one not in changing]
    shown = steady[: most or None]
    urls = list(dict.fromkeys(one.source.url for one in shown))
    lines = []
    for _, group in groupby(sorted(shown, key=lambda one: urls.index(one.source.url)), lambda one: one.source.url):
        listed = list(group)
        taken = "; ".join(f"{one.name}, {one.title}" if with_titles else one.name for one in listed)
        evidence = [text for one in listed for text in one.evidence]
        lines.append(wording.listing(wording.label(key), taken, listed[0].source, listed[0].when, evidence))
    if left := len(steady) - len(shown):
        lines[0] = wording.with_more(lines[0], left)
    return [*lines, *map(wording.person, changing)]


def holders(wording: Wording) -> list[str]:
    by_source = groupby(wording.profile.quotes("holders"), key=lambda one: one.source.url)
    groups = (list(group) for _, group in by_source)
    return [
        _listed(wording, wording.label("holders"), group, [f"{q.heading} {q.text}" for q in group]) for group in groups
    ]


def subsidiaries(wording: Wording, most: int = 0) -> list[str]:
    profile = wording.profile
    named = [wording.statement(quote, quoted=True, dated=True) for quote in profile.quotes("main_subsidiaries")]
    listed = profile.findings.quotes["subsidiaries"]
    if not listed or (named and not wording.is_thorough):
        return named[: wording.size(1, 2)]
    shown = listed[: most or wording.size(5, 40)]
    line = _listed(wording, wording.label("subsidiaries"), shown, [one.text for one in shown])
    return [*named, wording.with_more(line, len(listed) - len(shown))]


def market(wording: Wording) -> str:
    lines = bullets([*regions(wording), *customers(wording), *competitors(wording)])
    year = next(iter(wording.profile.segment_results()[-1:]), None)
    by_region = segment_table(wording, year, year.segments("geography")) if year and wording.is_thorough else ""
    return paragraphs(lines, by_region, peer_table(wording))


def regions(wording: Wording) -> list[str]:
    """By the report's own figures, or else in its words."""
    for year in wording.profile.segment_results()[-1:]:
        shares = [(name, year.get("revenue_share", (axis, name))) for axis, name in year.segments("geography")]
        if len(shares) >= _FEWEST_REGIONS and all(share for _, share in shares):
            listed = "; ".join(f"{escape(name)} {wording.figure(share, year.source)}" for name, share in shares[:6])
            return [f"**{wording.label('by_region')}:** {wording.cited(listed, year.source, [year.period.label])}"]
    return [wording.statement(quote, dated=True) for quote in wording.profile.quotes("reach")]


def customers(wording: Wording) -> list[str]:
    return [wording.statement(quote, quoted=True, dated=True) for quote in wording.profile.quotes("customers")]


def competitors(wording: Wording) -> list[str]:
    """A group of several businesses has a line for each."""
    named = wording.profile.quotes("competitors", wording.size(14, 40))
    groups = [(heading, list(group)) for heading, group in groupby(named, key=lambda one: one.heading)]
    titled = ((wording.label("competitors") + (f" ({escape(part)})" if part else ""), group) for part, group in groups)
    return [_listed(wording, title, group, [one.text for one in group]) for title, group in titled]


def peer_table(wording: Wording) -> str:
    """The company beside the competitors that it names, each for its own latest year."""
    if not (peers := wording.profile.findings.peers):
        return ""
    years = [(one, one.profile.results()[-1]) for one in [wording, *map(wording.of, peers)] if one.profile.results()]
    keys = [key for key in PEER_METRICS if sum(bool(year.get(key)) for _, year in years) > 1]

    def row(of: Wording, year: Results) -> list[str]:
        figures = (of.figure(year.get(key), year.source) for key in keys)
        name = f"{escape(short_name(of.profile.name))}, {of.date(year.end)}"
        return [name, *figures, of.cite(year.source)]

    header = [wording.label("peers"), *(wording.metric(key) for key in keys), wording.label("source")]
    return table(header, [row(*pair) for pair in years], figures=range(1, len(keys) + 1)) if keys else ""


def leading_reason(wording: Wording) -> list[Quote]:
    """The one for the summary: on the whole company, and on the year whose figures stand there."""
    first = wording.profile.quotes("revenue_drivers")[:1]
    return [one for one in first if not one.heading and is_of_latest_year(one, wording)]


def is_of_latest_year(quote: Quote, wording: Wording) -> bool:
    """The report that could be read may be older than the SEC's figures."""
    filed = quote.source.published if quote.source.kind == "filing" else None
    return filed is not None and all(year.period.end < filed for year in wording.profile.results()[-1:])


def reasons(wording: Wording, *, but_the_first: bool = False) -> str:
    stated = wording.profile.quotes("revenue_drivers", wording.size(4, 8))
    stated = stated[len(leading_reason(wording)) :] if but_the_first else stated
    return bullets(wording.statement(reason, quoted=True, dated=True) for reason in stated)


def earnings(wording: Wording) -> str:
    if not (release := next(iter(wording.profile.findings.releases), None)):
        return ""
    opening = [*filter(None, [release.headline]), *release.results[: wording.size(1, 2)]]
    lines = [wording.statement(quote, quoted=True, dated=True) for quote in opening]
    lines += _by_period(wording, release, (fact for fact in release.facts if fact.basis == "adjusted"))
    return bullets([*lines, *guidance(wording)])


def guidance(wording: Wording, *, only_current: bool = False) -> list[str]:
    """As facts where they could be typed, and in the release's words where not."""
    lines = []
    for release in wording.profile.findings.releases[:1]:
        if not (only_current and release.when.older_than(_CURRENT_GUIDANCE_DAYS)):
            lines = _by_period(wording, release, (fact for fact in release.facts if fact.basis == "guidance"))
            said = release.outlook[: wording.size(0 if lines else 2, 3)]
            lines += [wording.statement(one, quoted=True, dated=True, title=wording.label("guidance")) for one in said]
    return lines


def _by_period(wording: Wording, release: Release, facts: Iterable[Fact]) -> list[str]:
    def written(fact: Fact) -> str:
        name = wording.metric(fact.metric)
        name += f" ({wording.label('adjusted')})" if fact.is_adjusted_target else ""
        ends = [fact, *([fact.model_copy(update={"value": fact.upper})] if fact.upper else [])]
        return f"{name} {wording.from_fact('–'.join(wording.written(end) for end in ends), fact, release.source)}"

    lines = []
    for (basis, period), group in groupby(facts, key=lambda fact: (fact.basis, fact.period.label)):
        title = wording.label(f"{basis}_for", period=period)
        marks, is_old = [wording.date(release.when)], release.when.older_than()
        lines.append(f"**{title}:** {wording.cited('; '.join(map(written, group)), release.source, marks, old=is_old)}")
    return lines


def _listed(wording: Wording, title: str, quotes: Sequence[Quote], items: Sequence[str]) -> str:
    evidence = list(dict.fromkeys(quote.evidence for quote in quotes))
    return wording.listing(title, "; ".join(items), quotes[0].source, quotes[0].when, evidence)

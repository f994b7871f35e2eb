"""The sections of a briefing, as code writes them from a profile. One with nothing to say is empty."""

from collections.abc import Callable

from briefroom.companies.findings.from_edgar import event_of
from briefroom.companies.moves import largest_gain, largest_loss, margin_move
from briefroom.companies.profile import OVERVIEW, SHOWN_IF_KNOWN, SHOWN_YEARS, Breakdown, Results, When, change
from briefroom.document.writing import bullets, escape, paragraphs, table
from briefroom.models import Document
from briefroom.reports.wording import Wording
from briefroom.sources.edgar.filers import Filing

_SHOWN_FILINGS = 3
_SHOWN_PARTS = 8


def summary(wording: Wording) -> str:
    """What the company is, how it is doing, and what moved."""
    sentences = [definition(wording), latest_results(wording), _margin_move(wording), _parts(wording)]
    return " ".join(filter(None, sentences))


def definition(wording: Wording) -> str:
    return " ".join(f"{wording.statement(statement)}." for statement in wording.profile.statements("summary"))


def latest_results(wording: Wording) -> str:
    """The last year, and the last quarter if there has been one since."""
    sentences = [
        wording.results(periods[-1], periods[-2] if len(periods) > 1 else None, quarter=quarter)
        for periods, quarter in ((wording.profile.years(), False), (wording.profile.quarters(), True))
        if periods and periods[-1].revenue is not None
    ]
    return " ".join(f"{sentence}." for sentence in sentences)


def _margin_move(wording: Wording) -> str:
    if not (move := margin_move(wording.profile)):
        return ""
    return f"{wording.cited(wording.label('margin_moved', **wording.margins(*move)), move[1].source, [])}."


def _parts(wording: Wording) -> str:
    """The largest line of business, and those that added and lost the most revenue."""
    products = wording.profile.findings.breakdowns.get("products")
    if not products or not (total := products.year.revenue):
        return ""
    year, largest = products.year, products.parts[0]
    share, period = wording.percent(largest.revenue / total * 100), wording.period(year.end)
    sentences = [wording.label("largest_part", part=escape(largest.name), share=share, period=period)]
    for key, move in (("part_rose", largest_gain(wording.profile)), ("part_fell", largest_loss(wording.profile))):
        if move:
            sentences.append(wording.label(key, part=escape(move.name), change=wording.percent(abs(move.growth))))
    return f"{wording.cited('; '.join(sentences), year.source, [])}."


def overview(wording: Wording) -> str:
    """Where sources disagree, each has a column. The firm's own have a row apart, which a client-safe copy drops."""
    known = [(name, facts) for name in OVERVIEW + SHOWN_IF_KNOWN for facts in wording.profile.facts_by_side(name)]
    others = max((len(facts) for _, facts in known), default=1) - 1
    rows = [
        [wording.label(name), *map(wording.fact, facts), *[""] * (others + 1 - len(facts))] for name, facts in known
    ]
    return (
        table([wording.label("item"), wording.label("value"), *[wording.label("differs")] * others], rows)
        if rows
        else ""
    )


def financials(wording: Wording, years: list[Results] | None = None) -> str:
    """One row a year, oldest first, in the same columns every time: charts and spreadsheets are made from it."""
    years = years or wording.profile.years()
    rows = [
        [
            wording.date(year.end),
            wording.amount(year.revenue, year.currency, year.source),
            wording.percent(year.growth_from(before), signed=True),
            wording.amount(year.net_income, year.currency, year.source),
            wording.percent(year.margin),
            wording.cite(year.source),
        ]
        for before, year in zip([None, *years], years, strict=False)
    ]
    first = "year_ended" if any(year.end.precision != "year" for year in years) else "year"
    header = [wording.label(key) for key in (first, "revenue", "growth", "net_income", "net_margin", "source")]
    if kind := next((year.source.kind for year in years if year.source.kind in ("sample", "synthetic")), ""):
        header[-1] += f" ({wording.label(f'{kind}_mark')})"
    return table(header, rows[-SHOWN_YEARS:], figures=range(1, 5)) if rows else ""


def _listed(section: str, *, dated: bool = False, quoted: bool = False) -> Callable[[Wording], str]:
    def write(wording: Wording) -> str:
        statements = wording.profile.statements(section)
        return bullets(wording.statement(statement, dated=dated, quoted=quoted) for statement in statements)

    return write


def recent_developments(wording: Wording) -> str:
    events = [
        (statement.when.day if statement.when else None, wording.statement(statement, dated=True))
        for statement in wording.profile.statements("recent_developments")
    ]
    filed = [(filing.filed, wording.filing(filing, source)) for filing, source in notable_filings(wording)]
    dated = sorted(((day, line) for day, line in filed + events if day), reverse=True)
    return bullets([*(line for _, line in dated), *(line for day, line in events if not day)])


def notable_filings(wording: Wording) -> list[tuple[Filing, Document]]:
    """The latest periodic report, and the latest current report of each kind, newest first."""
    filings = wording.profile.findings.filings
    latest = {filing.form == "8-K" and event_of(filing): (filing, source) for filing, source in reversed(filings)}
    chosen = sorted(latest.values(), key=lambda entry: entry[0].filed, reverse=True)[:_SHOWN_FILINGS]
    return chosen[:1] + [entry for entry in chosen[1:] if not When(entry[0].filed).older_than()]


def public_products(wording: Wording) -> str:
    breakdowns = wording.profile.findings.breakdowns
    if not breakdowns:
        return _listed("public_products")(wording)
    own = [s for s in wording.profile.statements("public_products") if s.source.kind == "record"]
    breakdown = breakdowns.get("products") or breakdowns["segments"]
    reasons = [wording.statement(reason, quoted=True) for reason in wording.profile.statements("revenue_drivers")]
    return paragraphs(_breakdown(wording, breakdown), bullets([*reasons, *map(wording.statement, own)]))


def _breakdown(wording: Wording, breakdown: Breakdown) -> str:
    year = breakdown.year
    header = [
        wording.label("line_of_business"),
        wording.label("revenue_in", date=wording.date(year.end)),
        *map(wording.label, ("share", "growth", "source")),
    ]
    rows = [
        [
            escape(part.name),
            wording.amount(part.revenue, year.currency),
            wording.percent(part.revenue / (year.revenue or 1) * 100),
            wording.percent(change(part.year_before, part.revenue), signed=True),
            wording.cite(year.source),
        ]
        for part in breakdown.parts[:_SHOWN_PARTS]
    ]
    return table(header, rows, figures=range(1, 4))


def recent_news(wording: Wording) -> str:
    return bullets(map(wording.story, wording.profile.statements("recent_news")))


key_products = _listed("key_products")
risk_factors = _listed("risk_factors", quoted=True)
partnerships = _listed("partnerships", dated=True)

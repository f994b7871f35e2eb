"""What a company's facts show, each as a headline with the table that shows it and a few points beside it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal

from briefroom.companies.findings.risks import topic_of
from briefroom.companies.moves import largest_gain, largest_loss, signals
from briefroom.companies.profile import SHOWN_YEARS, Results
from briefroom.document.inline import plain_text
from briefroom.document.writing import bullets, escape
from briefroom.finance.catalogue import find_metrics
from briefroom.finance.statements import Segment, derived
from briefroom.reports.briefing import sections
from briefroom.reports.fact_marks import unmarked
from briefroom.reports.financials import metric_table, parts_table, remainder, series_notes
from briefroom.reports.forms import bridges
from briefroom.reports.forms.sentences import (
    change_sentence,
    growth_sentence,
    part_growth_sentence,
)
from briefroom.reports.labels import labels_of
from briefroom.reports.wording import Wording
from briefroom.text.names import short_name
from briefroom.text.patterns import lazy

SHOWN_QUARTERS = 8
_MOST_PARTS, _MOST_TOPICS, _LONGEST_HEADLINE = 10, 3, 140
# For each insight on a few lines over the years: the lines of its table, and those that its points tell of.
_TRENDS = {
    "margins": (
        "operating_margin gross_margin net_margin",
        "operating_income efficiency_ratio return_on_equity net_income",
    ),
    "lending": ("net_interest_income credit_loss_provision", "efficiency_ratio noninterest_expense"),
    "premiums": ("premiums_earned", "net_income net_margin"),
    "rents": ("rental_income", "ebitda ebitda_margin"),
    "profit": ("net_income net_margin", "eps_diluted pretax_income income_tax"),
    "returns": ("return_on_equity return_on_assets", "equity total_assets"),
    "cash": ("free_cash_flow operating_cash_flow", "capital_expenditure cash"),
    "working_capital": ("inventory_days receivable_days payable_days", "cash_conversion_cycle inventory"),
    "investment": ("capital_expenditure research_and_development", "acquisitions depreciation_amortization"),
    "payout": ("share_repurchases dividends_paid", "payout_ratio free_cash_flow"),
    "debt": ("total_debt cash net_debt_to_ebitda", "net_debt interest_cover"),
    "funding": ("loans deposits", "total_assets equity"),
}
_SIGNALS = {
    "profit": "non_operating",
    "cash": "cash_behind cash_burn",
    "lending": "provisions",
    "working_capital": "inventory_ahead receivables_ahead",
    "investment": "capex acquisitions",
    "debt": "total_debt_ahead",
}
_BY_WEIGHT = (
    "revenue mix lending margins funding cash risks revenue_bridge quarters debt income_bridge profit part_margins"
    " regions investment returns payout working_capital premiums rents segments mix_trend overview"
).split()
_THE_REST = lazy(r"(?:all )?others?\b|rest of", re.I)
_ASKED_BY = {
    "revenue_bridge": r"(?:revenue|sales) (?:bridge|waterfall)",
    "income_bridge": r"(?:profit|income|earnings) (?:bridge|waterfall)",
    "mix": r"segment|\bmix\b|сегмент",
    "regions": r"region|geograph|регион",
    "quarters": r"quart[ae]|квартал|trimestr",
    "risks": r"\bris[kq]|\brisik|риск|riesgo",
    "margins": r"margin|\bmargen?\b|profitab|марж",
    "cash": r"cash ?flow",
}
_DRAWN_BY_TOPIC = ("revenue_bridge", "income_bridge", "mix", "regions")
_OF_TOPICS = {"revenue", "net_income"}


@dataclass(frozen=True)
class Insight:
    key: str
    headline: str
    """A cited sentence, without its full stop."""
    exhibit: str
    """A table, or a list whose items each open with a name or a number."""
    points: list[str] = field(default_factory=list)
    metrics: Sequence[str] = ()
    is_on_figures: bool = True


def insights(wording: Wording, request: str = "") -> list[Insight]:
    """In the order in which they would be told."""
    years = wording.profile.results()[-SHOWN_YEARS:]
    trends = {key: _trend(wording, key, years, *map(str.split, lines)) for key, lines in _TRENDS.items()}
    # A bank's operating cash flow follows its trading book, and its debt is its raw material.
    if years and years[-1].sector == "bank":
        trends |= dict.fromkeys(("cash", "debt"))
    tabled = {"revenue", "revenue_growth", *(metric for lines, _ in _TRENDS.values() for metric in lines.split())}
    named = [key for key in _metrics_in(request) if key not in tabled]
    found = [
        _overview(wording),
        _revenue(wording, years),
        *_on_parts(wording),
        _quarters(wording),
        *(_trend(wording, key, years, [key], ["revenue", "net_income"]) for key in named),
        trends.pop("margins"),
        _bridge("income_bridge", bridges.income_bridge(wording)),
        *trends.values(),
        _risks(wording),
    ]
    return [one for one in found if one]


def by_weight(found: Sequence[Insight], request: str) -> list[Insight]:
    """Those that the request names come first."""
    return sorted(
        found, key=lambda one: (_distance(one, request), _BY_WEIGHT.index(one.key) if one.key in _BY_WEIGHT else 0)
    )


def is_a_topic(word: str) -> bool:
    return any(re.search(pattern, word, re.I) for pattern in _ASKED_BY.values())


def is_asked_for(insight: Insight, request: str) -> bool:
    return _distance(insight, request) < 2


def exhibit_for(wording: Wording, headline: str) -> str:
    """The table of facts that goes with a headline of a model's; empty if it names no topic, metric or part."""
    years, text, named = wording.profile.results()[-SHOWN_YEARS:], plain_text(headline), _metrics_in(headline)
    topics = [key for key in _DRAWN_BY_TOPIC if re.search(_ASKED_BY[key], text, re.I) and set(named) <= _OF_TOPICS]
    if found := next((one for key in topics for one in insights(wording) if one.key == key), None):
        return found.exhibit
    for year in wording.profile.segment_results()[-1:]:
        if part := next((part for part in year.segments() if part[1].casefold() in text.casefold()), None):
            keys = [key for key in named if key != "revenue_share" and year.get(key, part)][:1]
            keys = keys or ["revenue", "revenue_share"]
            return parts_table(wording, year, year.segments(part[0]), keys, year.period.label)
    is_on_quarters = re.search(rf"{_ASKED_BY['quarters']}|\bQ[1-4]\b", text, re.I)
    periods = wording.profile.results("quarter")[-SHOWN_QUARTERS:] if is_on_quarters else years
    return metric_table(wording, periods, named[:3]) if named and periods[1:] else ""


def _metrics_in(text: str) -> list[str]:
    return list(dict.fromkeys(found.metric.key for found in find_metrics(text)))


def _distance(insight: Insight, request: str) -> int:
    """0 if the request names its topic, 1 if it names one of its metrics, and else 2."""
    if insight.key in _ASKED_BY and re.search(_ASKED_BY[insight.key], request, re.I):
        return 0
    return 2 if set(insight.metrics).isdisjoint(_metrics_in(request)) else 1


def _revenue(wording: Wording, years: list[Results]) -> Insight | None:
    known = _comparable(years, "revenue")
    if not known[1:]:
        return None
    points = [_compound_growth(wording, known), change_sentence(wording, "net_income", years[-2], years[-1])]
    points += [growth_sentence(wording, quarter) for quarter in [wording.profile.quarter_since_year_end()] if quarter]
    headline = growth_sentence(wording, known[-1]) or change_sentence(wording, "revenue", known[-2], known[-1])
    shown = metric_table(wording, years, ["revenue", "revenue_growth"])
    points = [series_notes(wording, years).removesuffix("."), *points, _peak(wording, known, "revenue")]
    return Insight("revenue", headline, shown, points, ["revenue", "revenue_growth"])


def _compound_growth(wording: Wording, years: list[Results]) -> str:
    first, last = years[0].get("revenue"), years[-1].get("revenue")
    count = round((years[-1].period.end - years[0].period.end).days / 365.25)
    is_one_series = count >= 2 and years[0].source is years[-1].source
    if not (first and last and is_one_series) or min(first.value, last.value) <= 0:
        return ""
    rate = 100 * ((last.value / first.value) ** (Decimal(1) / count) - 1)
    formula = f"({last.period.label} / {first.period.label}) ^ (1 / {count}) - 1"
    fact = derived(last, rate, [last, first], metric="compound_annual_revenue_growth", unit="%", formula=formula)
    change = wording.figure(fact, years[-1].source)
    return wording.cited_label("compounded", years[-1], first=first.period.label, last=last.period.label, change=change)


def _quarters(wording: Wording) -> Insight | None:
    quarters = wording.profile.results("quarter")[-SHOWN_QUARTERS:]
    if len(wording.profile.recent_quarters()) < 3 or not (headline := growth_sentence(wording, quarters[-1])):
        return None
    last = quarters[-1]
    year_ago = [one for one in quarters if one.period == last.accounts.statements.year_before(last.period)]
    points = [change_sentence(wording, key, one, last) for one in year_ago for key in last.key_metrics[2:]]
    return Insight("quarters", headline, metric_table(wording, quarters, ["revenue", "revenue_growth"]), points)


def _trend(wording: Wording, key: str, years: list[Results], lines: list[str], related: list[str]) -> Insight | None:
    lines = [line for line in lines if years and years[-1].get(line) and _comparable(years, line)[1:]]
    if not lines or not any(fact.value for year in years if (fact := year.get(lines[0]))):
        return None
    known = _comparable(years, lines[0])
    first, before, last = (fact.value for one in (known[0], *known[-2:]) if (fact := one.get(lines[0])))
    whole, latest = (
        change_sentence(wording, lines[0], known[0], known[-1]),
        change_sentence(wording, lines[0], known[-2], known[-1]),
    )
    # The last year is the news if it turned, or made most of the change.
    is_news = (last - before) * (last - first) < 0 or 2 * abs(last - before) > abs(last - first)
    told = [signal for signal in signals(years[-1]) if signal.key in _SIGNALS.get(key, "").split()]
    points = [wording.cited_signal(signal, years[-1]) for signal in told]
    points += [
        whole if is_news else latest,
        *(change_sentence(wording, line, years[-2], years[-1]) for line in [*lines[1:], *related]),
    ]
    shown = metric_table(wording, years, lines)
    return Insight(key, latest if is_news else whole, shown, [*points, _peak(wording, known, lines[0])], lines)


def _comparable(years: list[Results], metric: str) -> list[Results]:
    """Those that have it, since its last restatement broke the series."""
    known: list[Results] = []
    for year in years:
        if fact := year.get(metric):
            known = [year] if fact.breaks_series else [*known, year]
    return known


def _peak(wording: Wording, years: list[Results], metric: str) -> str:
    fact, year = max(((f, one) for one in years if (f := one.get(metric))), key=lambda pair: pair[0].value)
    if year in (years[0], *years[-2:]):
        return ""
    return wording.cited_label("peaked", year, value=wording.figure(fact, year.source), period=year.period.label)


def _on_parts(wording: Wording) -> Iterator[Insight | None]:
    for year in wording.profile.segment_results()[-1:]:
        lines, segments = year.lines_of_business(), year.segments("business")
        yield _mix(wording, "mix", year, lines or year.segments("geography"))
        yield _mix_trend(wording, lines)
        yield _bridge("revenue_bridge", bridges.revenue_bridge(wording, year))
        yield _mix(wording, "segments", year, segments) if segments != lines else None
        yield _mix(wording, "regions", year, year.segments("geography")) if lines else None
        yield _part_margins(wording, year, segments)


def _bridge(key: str, bridge: bridges.Bridge | None) -> Insight | None:
    return bridge and Insight(key, *bridge)


def _mix(wording: Wording, key: str, year: Results, parts: list[Segment]) -> Insight | None:
    # "Other countries" may be the largest part, and is still no finding.
    largest = next((part for part in parts if not _THE_REST.match(part[1])), None)
    if not parts[1:] or not largest or not (share := year.get("revenue_share", largest)):
        return None
    values = {"part": escape(largest[1]), "share": wording.figure(share, year.source), "period": year.period.label}
    growths = [largest_gain(year), largest_loss(year), *(year.get("revenue_growth", part) for part in parts[:3])]
    points = [part_growth_sentence(wording, year, growth) for growth in growths if growth and growth.part in parts]
    points.insert(2, remainder(wording, year, parts[0][0]).removesuffix("."))
    shown = parts_table(wording, year, parts, ["revenue", "revenue_share"], year.period.label)
    return Insight(key, wording.cited_label("largest_part", year, **values), shown, points)


def _mix_trend(wording: Wording, parts: list[Segment]) -> Insight | None:
    years = [year for year in wording.profile.segment_results() if all(year.get("revenue_share", p) for p in parts)]
    if len(years) < 3 or not 1 < len(parts) <= _MOST_PARTS:
        return None

    def shift(part: Segment) -> Decimal:
        first, last = (share.value for year in (years[0], years[-1]) if (share := year.get("revenue_share", part)))
        return abs(last - first)

    shifts = [
        change_sentence(
            wording, "revenue_share", years[0], years[-1], part, wording.label("share_of", part=escape(part[1]))
        )
        for part in sorted(parts, key=shift, reverse=True)
    ]
    return Insight("mix_trend", shifts[0], metric_table(wording, years, ["revenue"], parts), shifts[1:])


def _part_margins(wording: Wording, year: Results, parts: list[Segment]) -> Insight | None:
    margins = [fact for part in parts if (fact := year.get("operating_margin", part))]
    if not margins[1:]:
        return None
    top, *others = sorted(margins, key=lambda fact: -fact.value)
    values = {"name": escape(top.segment or ""), "peer": escape(others[-1].segment or "")}
    values |= {"value": wording.figure(top, year.source), "other": wording.figure(others[-1], year.source)}
    headline = wording.cited_label(
        "peer_highest", year, item=wording.metric_within("peer_highest", top.metric), **values
    )
    before = [one for one in wording.profile.segment_results() if one.period.end < year.period.end][-1:]
    points = [
        change_sentence(wording, top.metric, one, year, part, escape(part[1])) for one in before for part in parts
    ]
    return Insight("part_margins", headline, parts_table(wording, year, parts, [top.metric], year.period.label), points)


def _risks(wording: Wording) -> Insight | None:
    risks, known = wording.profile.quotes("risk_factors"), labels_of(wording.language)
    if not risks[1:]:
        return None
    topics = [known.get(f"topic_{topic_of(risk.text)}", "") for risk in risks]
    # A column that says "Other" again and again names nothing, and numbers do better.
    if sum(not (topic or risk.heading) for topic, risk in zip(topics, risks, strict=True)) > 1:
        shown = "\n".join(f"{n}. {wording.statement(risk, quoted=True)}" for n, risk in enumerate(risks, 1))
    else:
        pairs = zip(topics, risks, strict=True)
        headed = (replace(risk, heading=risk.heading or topic or known["other"]) for topic, risk in pairs)
        shown = bullets(wording.statement(risk, quoted=True) for risk in headed)
    named = [topic if wording.language == "de" else topic.lower() for topic in dict.fromkeys(topics) if topic]
    if named[1:]:
        *first, last = named[:_MOST_TOPICS]
        headline = wording.label("names_risks", topics=wording.label("list_of", items=", ".join(first), last=last))
    else:
        headline = wording.label("states_risks", name=escape(short_name(wording.profile.name)))
    return Insight("risks", headline, shown, is_on_figures=False)


def _overview(wording: Wording) -> Insight | None:
    shown, definition = sections.overview(wording), sections.definition(wording).removesuffix(".")
    if shown.count("\n") < 4:
        return None
    if 0 < len(plain_text(unmarked(definition))) <= _LONGEST_HEADLINE:
        return Insight("overview", definition, shown, is_on_figures=False)
    headline = wording.label("at_a_glance", name=escape(short_name(wording.profile.name)))
    return Insight("overview", headline, shown, [definition], is_on_figures=False)

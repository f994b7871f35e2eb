"""A SWOT: sorting a company's facts into its four parts by rule, and finding those parts in a model's text."""

from collections.abc import Iterator
from decimal import Decimal

from briefroom.companies.moves import (
    NOTABLE_PERCENT,
    change_of_pace,
    largest_loss,
    margin_move,
    signals,
)
from briefroom.companies.profile import Results
from briefroom.document.inline import plain_text
from briefroom.document.parsing import parse
from briefroom.document.writing import escape
from briefroom.reports.forms.sentences import (
    change_sentence,
    growth_sentence,
    part_growth_sentence,
    value_sentence,
)
from briefroom.reports.labels import SWOT, in_every_language, label
from briefroom.reports.wording import Wording

# A ratio is a strength from the first value on, and a weakness from the second. For debt, less is better.
_LEVELS = {
    "net_margin": (10, 2),
    "return_on_equity": (15, 5),
    "net_debt_to_ebitda": (1, 3),
    "efficiency_ratio": (55, 70),
}
_BRISK_PERCENT, _SHARP_PERCENT, _DOMINANT_SHARE = 5, 10, 50
_MOST_RISKS = 3
_OUTLAYS = ("capex", "acquisitions")


def sorted_points(wording: Wording) -> dict[str, list[str]]:
    """The weightiest of each part first."""
    points: dict[str, list[str]] = {key: [] for key in SWOT}
    years = wording.profile.results()
    for key, sentence in (*(_on_results(wording, years) if years else ()), *_on_parts(wording), *_on_outlook(wording)):
        points[key] += [sentence] if sentence else []
    return points


def with_swot_headings(markdown: str, language: str) -> tuple[str, list[str]]:
    """The text with each part under a heading of ours, however it was headed, and the parts that it lacks."""
    keys = {name.casefold(): key for key in SWOT for name in in_every_language(key)}
    document, lines, found = parse(markdown), [], set()
    for line in document.lines:
        key = keys.get(plain_text(document.words(line)).strip(" :#").casefold()) if line.role != "row" else None
        lines.append(f"\n## {label(key, language)}\n" if key else document.written(line))
        found.add(key)
    return "\n".join(lines).replace("\n\n\n", "\n\n").strip(), [key for key in SWOT if key not in found]


def _side(is_good: bool) -> str:
    return "strengths" if is_good else "weaknesses"


def _on_results(wording: Wording, years: list[Results]) -> Iterator[tuple[str, str]]:
    year = years[-1]
    if (growth := year.get("revenue_growth")) and not NOTABLE_PERCENT <= growth.value < _BRISK_PERCENT:
        yield _side(growth.value >= _BRISK_PERCENT), growth_sentence(wording, year)
    if move := margin_move(wording.profile):
        first = next(one for one in years if one.period == move[0].period)
        yield _side(move[1].value > move[0].value), change_sentence(wording, move[1].metric, first, year)
    for metric in ("net_income", "free_cash_flow"):
        now, then = year.get(metric), years[-2].get(metric) if years[1:] else None
        if now and then and abs(now.value - then.value) >= abs(then.value) * _SHARP_PERCENT / 100:
            yield _side(now.value > max(then.value, Decimal(0))), change_sentence(wording, metric, years[-2], years[-1])
        elif now and metric == "net_income" and now.value <= 0:
            yield "weaknesses", value_sentence(wording, metric, year)
        elif now and metric == "free_cash_flow" and now.value > 0:
            yield "strengths", value_sentence(wording, metric, year)
    for metric, (strong, weak) in _LEVELS.items():
        if (fact := year.get(metric)) and not min(strong, weak) < fact.value < max(strong, weak):
            yield _side(abs(fact.value - strong) < abs(fact.value - weak)), value_sentence(wording, metric, year)
    for signal in signals(year):
        sentence = wording.cited_signal(signal, year)
        yield "opportunities" if signal.key in _OUTLAYS else "weaknesses", sentence


def _on_parts(wording: Wording) -> Iterator[tuple[str, str]]:
    for year in wording.profile.segment_results()[-1:]:
        if loss := largest_loss(year):
            yield "weaknesses", part_growth_sentence(wording, year, loss)
        for part in year.lines_of_business()[:1]:
            if (share := year.get("revenue_share", part)) and _DOMINANT_SHARE <= share.value < 100:
                values = {"part": escape(part[1]), "share": wording.figure(share, year.source)}
                yield "weaknesses", wording.cited_label("largest_part", year, period=year.period.label, **values)
        whole = year.get("revenue_growth")
        growths = {part[1]: growth for part in year.segments() if (growth := year.get("revenue_growth", part))}
        least = max(whole.value if whole else Decimal(0), Decimal(NOTABLE_PERCENT))
        rising = sorted(
            (one for one in growths.values() if one.value > least),
            key=lambda one: one.inputs[1].value - one.inputs[0].value,
        )
        yield from (("opportunities", part_growth_sentence(wording, year, growth)) for growth in rising[:3])


def _on_outlook(wording: Wording) -> Iterator[tuple[str, str]]:
    if pace := change_of_pace(wording.profile):
        yearly, quarterly, quarter = pace
        is_gaining = quarterly.value > max(yearly.value, Decimal(0))
        yield "opportunities" if is_gaining else "threats", growth_sentence(wording, quarter)
    for partnership in wording.profile.quotes("partnerships"):
        if partnership.when and not partnership.when.older_than():
            yield "opportunities", wording.statement(partnership, dated=True)
    # A quarter of a page has room for a few of them.
    risks = wording.profile.quotes("risk_factors")
    shortest = sorted(risks, key=lambda one: len(one.text))[:_MOST_RISKS]
    yield from (("threats", wording.statement(one, quoted=True)) for one in risks if one in shortest)

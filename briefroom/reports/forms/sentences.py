"""One cited sentence on a fact, or on how it moved. Each is empty if a fact is missing, and has no full stop."""

from decimal import Decimal

from briefroom.companies.profile import Results
from briefroom.document.writing import escape
from briefroom.finance.statements import Segment
from briefroom.models import Fact
from briefroom.reports.wording import Wording

# A smaller change, as a part of the earlier value, is no rise or fall.
_STEADY = Decimal("0.005")


def value_sentence(wording: Wording, metric: str, results: Results) -> str:
    if not (fact := results.get(metric)):
        return ""
    value, item = wording.figure(fact, results.source), wording.metric(metric)
    return wording.cited_label("stood", results, item=item, value=value, period=results.period.label)


def change_sentence(
    wording: Wording, metric: str, first: Results, last: Results, part: Segment | None = None, item: str = ""
) -> str:
    before, after = first.get(metric, part), last.get(metric, part)
    if not before or not after or first is last or after.breaks_series or not (before.value or after.value):
        return ""
    is_steady = abs(after.value - before.value) <= abs(before.value) * _STEADY
    is_steady = is_steady or wording.written(before) == wording.written(after)
    sentence = wording.label(
        "held" if is_steady else "rose" if after.value > before.value else "fell",
        item=item or wording.metric(metric),
        before=wording.figure(before, first.source),
        after=wording.figure(after, last.source),
        first=first.period.label,
        last=last.period.label,
    )
    return wording.cited(sentence, last.source) + wording.cite(first.source) * (first.source is not last.source)


def growth_sentence(wording: Wording, results: Results) -> str:
    growth, revenue, source = results.get("revenue_growth"), results.get("revenue"), results.source
    if not growth or not revenue:
        return ""
    values = {"change": wording.figure(growth, source, absolute=True), "value": wording.figure(revenue, source)}
    key = "revenue_grew" if growth.value >= 0 else "revenue_shrank"
    sentence = wording.label(key, period=results.period.label, **values)
    # A quarter's growth could be taken for that on the quarter before.
    return wording.cited(sentence + wording.label("year_on_year") * (results.period.kind == "quarter"), source)


def part_growth_sentence(wording: Wording, year: Results, growth: Fact) -> str:
    key, change = "part_rose" if growth.value >= 0 else "part_fell", wording.figure(growth, year.source, absolute=True)
    sentence = wording.label(key, part=escape(growth.segment or ""), change=change)
    # The label is also used after a semicolon, but a name such as iPhone keeps its spelling.
    if not wording.label(key).startswith("{"):
        sentence = sentence[0].upper() + sentence[1:]
    return wording.cited(sentence, year.source, [year.period.label])

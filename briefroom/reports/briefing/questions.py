"""Questions for the meeting, each tied to a cited change or risk."""

from collections.abc import Iterator

from briefroom.companies.findings.from_edgar import event_of
from briefroom.companies.findings.risks import topic_of
from briefroom.companies.profile import change
from briefroom.reports.briefing.sections import notable_filings
from briefroom.reports.labels import labels_of
from briefroom.reports.markdown import bullets, escape
from briefroom.reports.wording import Wording

MOST_QUESTIONS = 5
_MOST_ON_FIGURES = 3
_NOTABLE_MARGIN_POINTS = 1.5
_NOTABLE_PERCENT = 3
_LARGE_SHARE_PERCENT = 50
_LONG_AGO_DAYS = 3 * 365


def questions(wording: Wording) -> str:
    on_figures = [*_on_results(wording), *_on_parts(wording), *_on_filings(wording)][:_MOST_ON_FIGURES]
    return bullets([*on_figures, *_on_risks(wording)][:MOST_QUESTIONS])


def _on_results(wording: Wording) -> Iterator[str]:
    years = wording.profile.years()
    if not years or years[-1].end.older_than(_LONG_AGO_DAYS):
        return
    year, before = years[-1], years[-2] if len(years) > 1 else None
    if growth := year.growth_from(before):
        key = "ask_decline" if growth < 0 else "ask_growth" if growth >= _NOTABLE_PERCENT else "ask_slow"
        yield wording.question(key, year.source, change=wording.percent(abs(growth)), period=wording.period(year.end))
    if year.net_income is not None and year.net_income < 0:
        yield wording.question("ask_loss", year.source, amount=wording.amount(-year.net_income, year.currency))
    elif before and before.margin and year.margin and abs(year.margin - before.margin) >= _NOTABLE_MARGIN_POINTS:
        margins = {"before": wording.percent(before.margin), "after": wording.percent(year.margin)}
        yield wording.question("ask_margin", year.source, **margins)


def _on_parts(wording: Wording) -> Iterator[str]:
    breakdowns = wording.profile.findings.breakdowns
    moves = [
        (part.revenue - part.year_before, growth, part, breakdown.year)
        for breakdown in breakdowns.values()
        for part in breakdown.parts
        if part.year_before and (growth := change(part.year_before, part.revenue))
    ]
    if moves:
        loss, growth, part, year = min(moves, key=lambda move: move[0])
        if -growth >= _NOTABLE_PERCENT and -loss >= (year.revenue or 0) / 200:
            values = {"part": escape(part.name), "change": wording.percent(-growth), "period": wording.period(year.end)}
            yield wording.question("ask_part_fell", year.source, **values)
    if (products := breakdowns.get("products")) and products.year.revenue:
        largest, share = products.parts[0].name, products.parts[0].revenue / products.year.revenue * 100
        if share >= _LARGE_SHARE_PERCENT:
            values = {"part": escape(largest), "share": wording.percent(share)}
            yield wording.question("ask_part_large", products.year.source, **values)


def _on_filings(wording: Wording) -> Iterator[str]:
    for filing, source in notable_filings(wording):
        # Most reports under item 5.02 are about pay.
        if filing.form == "8-K" and (event_of(filing) or ("",))[0] != "filed_leadership":
            yield wording.question("ask_filing", source, date=wording.date(filing.filed))
            return


def _on_risks(wording: Wording) -> Iterator[str]:
    """One question a topic. A risk whose topic has no question of its own is quoted, and comes last."""
    keys = [(f"ask_{topic_of(risk.text)}", risk) for risk in wording.profile.statements("risk_factors")]
    by_topic = {key: risk for key, risk in keys if key in labels_of(wording.language)}
    yield from (wording.question(key, risk.source) for key, risk in by_topic.items())
    for risk in [risk for key, risk in keys if key not in by_topic][:1]:
        yield wording.question("ask_risk", risk.source, risk=f"“{escape(risk.text.rstrip('.'))}”")

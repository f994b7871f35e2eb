"""Questions for the meeting, each tied to a cited change or risk."""

from collections.abc import Iterator
from itertools import pairwise

from briefroom.companies.findings.from_edgar import event_of
from briefroom.companies.findings.risks import topic_of
from briefroom.companies.moves import NOTABLE_PACE_POINTS, NOTABLE_PERCENT, change_of_pace, largest_loss, margin_move
from briefroom.companies.profile import Results
from briefroom.document.writing import bullets, escape
from briefroom.reports.briefing.sections import notable_filings
from briefroom.reports.labels import labels_of
from briefroom.reports.wording import Wording

MOST_QUESTIONS = 5
_MOST_ON_FIGURES = 3
_MOST_QUOTED_RISKS = 2
_LARGE_SHARE_PERCENT = 50
_LONG_AGO_DAYS = 3 * 365


def questions(wording: Wording) -> str:
    """Those on figures come first, since only they are this company's alone; the risks keep two places."""
    on_figures = [*_on_results(wording), *_on_parts(wording), *_on_filings(wording)]
    on_risks = list(_on_risks(wording))
    room = max(_MOST_ON_FIGURES, MOST_QUESTIONS - len(on_risks))
    return bullets([*on_figures[:room], *on_risks][:MOST_QUESTIONS])


def _on_results(wording: Wording) -> Iterator[str]:
    years = wording.profile.years()
    if not years or years[-1].end.older_than(_LONG_AGO_DAYS):
        return
    year = years[-1]
    yield from filter(None, [_on_growth(wording, years)])
    if year.net_income is not None and year.net_income < 0:
        yield wording.question("ask_loss", year.source, amount=wording.amount(-year.net_income, year.currency))
    elif move := margin_move(wording.profile):
        rose = (move[1].margin or 0) > (move[0].margin or 0)
        yield wording.question("ask_margin_up" if rose else "ask_margin_down", year.source, **wording.margins(*move))


def _on_growth(wording: Wording, years: list[Results]) -> str:
    """A change of pace says more than the pace."""
    if pace := change_of_pace(wording.profile):
        yearly, quarterly, quarter = pace
        key = "ask_quarter_fell" if quarterly < 0 else "ask_quarter_up" if quarterly > yearly else "ask_quarter_down"
        change = wording.percent(abs(quarterly))
        return wording.question(key, quarter.source, change=change, date=wording.date(quarter.end))
    rates_by_year = [None, None, *(year.growth_from(before) for before, year in pairwise(years))]
    (earlier, growth), year = rates_by_year[-2:], years[-1]
    if not growth:
        return ""
    if earlier and 0 < growth <= min(earlier - NOTABLE_PACE_POINTS, earlier / 2):
        key = "ask_slowed"
    else:
        key = "ask_decline" if growth < 0 else "ask_growth" if growth >= NOTABLE_PERCENT else "ask_slow"
    return wording.question(key, year.source, change=wording.percent(abs(growth)), period=wording.period(year.end))


def _on_parts(wording: Wording) -> Iterator[str]:
    if loss := largest_loss(wording.profile):
        values = {"change": wording.percent(-loss.growth), "period": wording.period(loss.year.end)}
        yield wording.question("ask_part_fell", loss.year.source, part=escape(loss.name), **values)
    if (products := wording.profile.findings.breakdowns.get("products")) and products.year.revenue:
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
    """One question for each topic on which the company itself states a risk. Any other risk is quoted."""
    by_topic, others = {}, []
    for risk in wording.profile.statements("risk_factors"):
        key = f"ask_{topic_of(risk.text)}"
        if risk.source.kind in ("filing", "file") and key in labels_of(wording.language):
            by_topic[key] = risk
        else:
            others.append(risk)
    yield from (wording.question(key, risk.source) for key, risk in by_topic.items())
    for risk in others[: 1 if by_topic else _MOST_QUOTED_RISKS]:
        yield wording.question("ask_risk", risk.source, risk=f"“{escape(risk.text.rstrip('.'))}”")

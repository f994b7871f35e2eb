"""Questions for the meeting, each tied to a cited change or risk."""

from collections.abc import Iterator

from briefroom.companies.findings.risks import topic_of
from briefroom.companies.moves import (
    NOTABLE_PACE_POINTS,
    NOTABLE_PERCENT,
    change_of_pace,
    largest_loss,
    margin_move,
    signals,
)
from briefroom.companies.profile import Results
from briefroom.companies.sources.edgar import event_of
from briefroom.document.writing import bullets, escape
from briefroom.reports.briefing.sections import notable_filings
from briefroom.reports.labels import labels_of
from briefroom.reports.wording import Wording

MOST_QUESTIONS = 6
_MOST_ON_FIGURES = 4
_MOST_SIGNALS = 2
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
    years = wording.profile.results()
    if not years or years[-1].end.older_than(_LONG_AGO_DAYS):
        return
    year, source = years[-1], years[-1].source
    yield from filter(None, [_on_growth(wording, years)])
    for signal in signals(year)[:_MOST_SIGNALS]:
        yield wording.question(f"ask_{signal.key}", source, signal=wording.signal(signal, year))
    if (income := year.get("net_income")) and income.value < 0:
        yield wording.question("ask_loss", source, amount=wording.figure(income, source, absolute=True))
    elif move := margin_move(wording.profile):
        key = "ask_margin_up" if move[1].value > move[0].value else "ask_margin_down"
        yield wording.question(key, source, **wording.margins(*move, source))


def _on_growth(wording: Wording, years: list[Results]) -> str:
    """A change of pace says more than the pace."""
    if pace := change_of_pace(wording.profile):
        yearly, quarterly, quarter = pace
        direction = "fell" if quarterly.value < 0 else "up" if quarterly.value > yearly.value else "down"
        change = wording.figure(quarterly, quarter.source, absolute=True)
        return wording.question(
            f"ask_quarter_{direction}", quarter.source, change=change, date=wording.date(quarter.end)
        )
    *_, earlier, growth = [None, *(year.get("revenue_growth") for year in years)]
    if not growth or not growth.value:
        return ""
    if earlier and 0 < growth.value <= min(earlier.value - NOTABLE_PACE_POINTS, earlier.value / 2):
        key = "ask_slowed"
    else:
        key = "ask_decline" if growth.value < 0 else "ask_growth" if growth.value >= NOTABLE_PERCENT else "ask_slow"
    change = wording.figure(growth, years[-1].source, absolute=True)
    return wording.question(key, years[-1].source, change=change, period=wording.period(years[-1]))


def _on_parts(wording: Wording) -> Iterator[str]:
    for year in wording.profile.segment_results()[-1:]:
        if loss := largest_loss(year):
            values = {"change": wording.figure(loss, year.source, absolute=True), "period": wording.period(year)}
            yield wording.question("ask_part_fell", year.source, part=escape(loss.segment or ""), **values)
        for part in year.lines_of_business()[:1]:
            if (share := year.get("revenue_share", part)) and share.value >= _LARGE_SHARE_PERCENT:
                values = {"part": escape(part[1]), "share": wording.figure(share, year.source)}
                yield wording.question("ask_part_large", year.source, **values)


def _on_filings(wording: Wording) -> Iterator[str]:
    for filing, source in notable_filings(wording):
        # Most reports under item 5.02 are about pay.
        if filing.form == "8-K" and (event_of(filing) or ("",))[0] != "filed_leadership":
            yield wording.question("ask_filing", source, date=wording.date(filing.filed))
            return


def _on_risks(wording: Wording) -> Iterator[str]:
    """One question for each topic on which the company itself states a risk. Any other risk is quoted."""
    by_topic, others = {}, []
    for risk in wording.profile.quotes("risk_factors"):
        key = f"ask_{topic_of(risk.text)}"
        if risk.source.kind in ("filing", "file") and key in labels_of(wording.language):
            by_topic[key] = risk
        else:
            others.append(risk)
    yield from (wording.question(key, risk.source) for key, risk in by_topic.items())
    for risk in others[: 1 if by_topic else _MOST_QUOTED_RISKS]:
        yield wording.question("ask_risk", risk.source, risk=f"“{escape(risk.text.rstrip('.'))}”")

"""Questions for the meeting, each tied to a cited change or risk."""

from collections.abc import Iterator

from briefroom.companies.findings.risks import topic_of
from briefroom.companies.profile import change
from briefroom.reports.briefing.sections import notable_filings
from briefroom.reports.labels import labels_of
from briefroom.reports.markdown import bullets, escape
from briefroom.reports.wording import Wording

MOST_QUESTIONS = 5
_MOST_ON_FIGURES = 3
_NOTABLE_MARGIN_POINTS = 2
_NOTABLE_FALL_PERCENT = -3
_LARGE_SHARE_PERCENT = 50
_MINOR_SHARE_PERCENT = 5


def questions(wording: Wording) -> str:
    on_figures = [*_on_results(wording), *_on_parts(wording), *_on_filings(wording)][:_MOST_ON_FIGURES]
    return bullets([*on_figures, *_on_risks(wording)][:MOST_QUESTIONS])


def _on_results(wording: Wording) -> Iterator[str]:
    years = wording.profile.years()
    if not years or years[-1].end.older_than(3 * 365):
        return
    year, before = years[-1], years[-2] if len(years) > 1 else None
    asked = []
    if growth := year.growth_from(before):
        key = "ask_growth" if growth > 0 else "ask_decline"
        asked.append(wording.label(key, change=wording.percent(abs(growth)), period=wording.period(year.end)))
    if year.net_income is not None and year.net_income < 0:
        asked.append(wording.label("ask_loss", amount=wording.amount(-year.net_income, year.currency)))
    elif before and before.margin and year.margin and abs(year.margin - before.margin) >= _NOTABLE_MARGIN_POINTS:
        margins = {"before": wording.percent(before.margin), "after": wording.percent(year.margin)}
        asked.append(wording.label("ask_margin", **margins))
    yield from (wording.cited(question, year.source, []) for question in asked)


def _on_parts(wording: Wording) -> Iterator[str]:
    parts = [(part, b.year) for b in wording.profile.findings.breakdowns.values() for part in b.parts]
    shares = [(part, year, part.revenue / (year.revenue or 1) * 100) for part, year in parts]
    falls = [
        (growth, part, year)
        for part, year, share in shares
        if share >= _MINOR_SHARE_PERCENT and (growth := change(part.year_before, part.revenue) or 0) < _NOTABLE_FALL_PERCENT
    ]
    if falls:
        growth, part, year = min(falls, key=lambda fall: fall[1].revenue - (fall[1].year_before or 0))
        values = {"part": escape(part.name), "change": wording.percent(-growth), "period": wording.period(year.end)}
        yield wording.cited(wording.label("ask_part_fell", **values), year.source, [])
    products = wording.profile.findings.breakdowns.get("products")
    for part, year, share in shares:
        if products and part is products.parts[0] and share >= _LARGE_SHARE_PERCENT:
            question = wording.label("ask_part_large", part=escape(part.name), share=wording.percent(share))
            yield wording.cited(question, year.source, [])


def _on_filings(wording: Wording) -> Iterator[str]:
    for filing, source in notable_filings(wording):
        if filing.form == "8-K":
            yield wording.cited(wording.label("ask_filing", date=wording.date(filing.filed)), source, [])
            return


def _on_risks(wording: Wording) -> Iterator[str]:
    asked = set()
    for risk in wording.profile.statements("risk_factors"):
        key = f"ask_{topic_of(risk.text)}"
        key = key if key in labels_of(wording.language) else "ask_risk"
        if key not in asked:
            asked.add(key)
            yield wording.cited(wording.label(key, risk=f"“{escape(risk.text.rstrip('.'))}”"), risk.source, [])

"""Questions for the meeting, each on a figure, an event or a sentence that is this company's alone."""

import re
from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal

from briefroom.companies.meeting import Meeting, MeetingPassage, passages_on
from briefroom.companies.moves import (
    NOTABLE_PACE_POINTS,
    NOTABLE_PERCENT,
    change_of_pace,
    largest_loss,
    margin_move,
    signals,
)
from briefroom.companies.profile import Quote, Results
from briefroom.document.writing import bullets, escape
from briefroom.models import Fact
from briefroom.reports.briefing.for_meeting import asked_passages, meeting_metrics
from briefroom.reports.briefing.sections import recent_events
from briefroom.reports.wording import Wording
from briefroom.text.sentences import sentences_of

MOST_QUESTIONS = 6
_NO_MEETING = Meeting()
_QUICK_QUESTIONS = 3
_WEIGHTY_ITEMS = frozenset({"1.01", "1.03", "1.05", "2.01", "2.05", "2.06", "4.02"})
_AMOUNT = re.compile(r"\d%|[$€£]\d")
_USUAL_ANGLES = ("deals", "sourcing", "savings", "security", "trade", "online", "investment")
_MOST_SIGNALS = 2
_MOST_QUOTED_RISKS = 2
_LARGE_SHARE_PERCENT = 50
_LONG_AGO_DAYS = 3 * 365


def questions(wording: Wording, meeting: Meeting = _NO_MEETING) -> str:
    """Those for the meeting come first, then those on events and figures. The company's own words keep two places."""
    most = _QUICK_QUESTIONS if wording.is_quick else wording.size(MOST_QUESTIONS, 2 * MOST_QUESTIONS)
    first = [*_on_meeting(wording, meeting), *_on_events(wording), *_on_results(wording), *_on_parts(wording)]
    last = list(_on_its_own_words(wording, meeting))
    room = most if meeting or wording.is_quick else max(most - 2, most - len(last))
    return bullets([*first[:room], *last][:most])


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
        yield wording.question(key, source, **wording.change(key, *move, source))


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


def _on_meeting(wording: Wording, meeting: Meeting) -> Iterator[str]:
    """On the passages that bear on it, and on the two of its figures that moved most."""
    yield from (_on_passage(wording, passage) for passage in asked_passages(meeting))
    years = wording.profile.results()[-2:]
    if len(years) == 2 and years[0].source is (source := years[1].source):
        pairs = [(years[0].get(key), years[1].get(key)) for key in meeting_metrics(wording, meeting)]
        moves = [(old, new) for old, new in pairs if old and new and old.value and not new.metric.endswith("growth")]
        moves.sort(key=_percent_moved, reverse=True)
        for move in [move for move in moves if _percent_moved(move) >= NOTABLE_PERCENT][:2]:
            yield wording.question("ask_metric", source, **wording.change("ask_metric", *move, source))


def _percent_moved(move: tuple[Fact, Fact]) -> Decimal:
    before, after = move
    return abs(after.value / before.value - 1) * 100


def _on_passage(wording: Wording, passage: MeetingPassage) -> str:
    return wording.question_on(f"ask_on_{passage.angle or 'purpose'}", "passage", passage.quote)


def _on_events(wording: Wording) -> Iterator[str]:
    """On the latest appointment, and on the latest deal or setback. Most other reports on people are about pay."""
    current = [(filing, told) for filing, told in recent_events(wording) if told.when and not told.when.older_than()]
    sources = [told.source.url for _, told in current]
    appointed = [one for one in wording.profile.findings.officers if one.source.url in sources and not one.is_incoming]
    for one in appointed[:1]:
        asked = wording.question("ask_appointed", one.source, name=escape(one.name), role=escape(one.title))
        yield wording.note_quoted(asked, f"{one.name} {one.title}", one.source, one.evidence)
    for filing, told in [event for event in current if _WEIGHTY_ITEMS.intersection(event[0].items)][:1]:
        first = replace(told, text=sentences_of(told.text)[0])
        yield wording.question_on("ask_event", "event", first, date=wording.date(filing.filed))


def _is_askable(quote: Quote, wording: Wording) -> bool:
    return quote.source.url in wording.profile.numbers and bool(_AMOUNT.search(quote.text))


def _on_its_own_words(wording: Wording, meeting: Meeting) -> Iterator[str]:
    """On a risk that is new, a large customer, and what the report says with a figure. Failing those, on a risk."""
    profile = wording.profile
    risks = profile.quotes("risk_factors")
    asked = [wording.question_on("ask_new_risk", "risk", risk) for risk in risks if risk.is_new][:1]
    large = [one for one in profile.quotes("customers")[:1] if not re.search(r"\b(?:[Nn]o|not|[Nn]one)\b", one.text)]
    passages = [MeetingPassage("customers", quote) for quote in large]
    passages += [one for one in passages_on(_USUAL_ANGLES, profile, _AMOUNT) if _is_askable(one.quote, wording)]
    asked += [_on_passage(wording, passage) for passage in passages if passage not in meeting.passages]
    # A report's second risk is often one that any company has.
    quoted = risks[:1] + [risk for risk in risks[1:_MOST_QUOTED_RISKS] if risk.source.kind not in ("filing", "file")]
    yield from asked or (wording.question_on("ask_risk", "risk", risk) for risk in quoted)

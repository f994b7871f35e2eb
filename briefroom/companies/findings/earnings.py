"""An earnings release: its headline, its guidance and its adjusted figures.

They become facts with a basis of their own, and never join a company's statements.
"""

import re
from collections.abc import Iterator, Sequence
from datetime import date, timedelta
from decimal import Decimal

from briefroom.companies.findings.events import read_headline
from briefroom.companies.findings.report_parts import sentences_matching, shortened
from briefroom.companies.profile import AsOf, Quote, Release
from briefroom.filings.outline import Piece
from briefroom.models import Fact, Origin, Period
from briefroom.text.dates import read_dates
from briefroom.text.figures import Figure, read_figures
from briefroom.text.patterns import lazy
from briefroom.text.sentences import sentences_of

_LINES = {
    "eps_diluted": r"(?:diluted )?(?:EPS|(?:net )?(?:earnings|income) per (?:diluted |common )*share)",
    "free_cash_flow": r"free cash flows?",
    "operating_margin": r"operating (?:income |profit )?margin",
    "gross_margin": r"gross margins?",
    "operating_income": r"operating (?:income|profit|earnings)",
    "net_income": r"net (?:income|earnings)",
    "ebitda": r"EBITDA",
    "capital_expenditure": r"capital expenditures?",
    "revenue": r"(?:net )?(?:revenues?|sales)",
}
_LINE = lazy("|".join(rf"(?P<{key}>\b{names}\b)" for key, names in _LINES.items()), re.I)
_ADJUSTED = lazy(r"\b(?:non-GAAP|non-IFRS|adjusted|core|underlying)\b", re.I)
_MARK_BEFORE, _MARK_AFTER = lazy(rf"{_ADJUSTED.pattern}\W*$", re.I), lazy(rf" on an? {_ADJUSTED.pattern}", re.I)
# Any other word before a line's name makes it a part's, as in "subscription revenue".
_OF_THE_WHOLE = lazy(
    rf"(?:^|[,;:•]|\b(?:and|of|with|for|its|our|expects?|achieved|reported|delivered|anticipates|\d{{4}}|year|quarter))"
    rf"\W*(?P<kind>(?:(?:total|consolidated|company|GAAP|diluted|{_ADJUSTED.pattern}) )*)$",
    re.I,
)
_LEADS_TO_ITS_VALUE = lazy(
    r"[\s:|]*(?:(?:in|for) the [\w -]{0,24}(?:quarter|year) )?"
    r"(?:(?:is|are|was|were|of|expected|guidance|outlook|to|be|in|the|a"
    r"|range|between|approximately|about|GAAP|totaled|now)\b[\s:]*|~)*",
    re.I,
)
_LOOKS_AHEAD = lazy(r"\b(?:outlook|guidance|targets|expects?|expected|anticipates|forecasts?)\b", re.I)
_DISCLAIMS = lazy(r"forward-looking|reconcil|conference call|webcast|unreasonable effort|following table", re.I)
_FISCAL_YEAR = lazy(r"\b(?:fiscal(?: year)?|FY|full[ -]year|quarter(?: of)?|for|Q\d) ?(20\d\d)\b|^(20\d\d)\b", re.I)
_WHOLE_YEAR = lazy(r"full[ -]year|\bannual\b|(?:for|in) (?:the )?(?:fiscal )?(?:year|20\d\d)|twelve months", re.I)
_STATES_RESULTS = lazy(r"\b(?:revenues?|sales|net (?:income|earnings|loss))\b.*[$€£]\d", re.I)
_QUARTER_DAYS = 91
_OPENING_PIECES = 40
_MOST_QUOTED = 3


def read_release(pieces: Sequence[Piece], filed: date) -> Release | None:
    if not pieces:
        return None
    opening = list(pieces[:_OPENING_PIECES])
    ahead = [at for at, piece in enumerate(pieces) if _is_on_the_future(piece)]
    results = [pair for pair in sentences_matching(opening, _STATES_RESULTS) if not _LOOKS_AHEAD.search(pair[0])]
    outlook = [
        (text, piece)
        for text, piece in sentences_matching([pieces[at] for at in ahead], re.compile(r"\d ?(?:%|percent)|[$€£]\d"))
        if not _DISCLAIMS.search(text) and (_LOOKS_AHEAD.search(text) or _LOOKS_AHEAD.search(piece.heading))
    ]
    reported = _reported_period(opening, filed)
    facts = [*_adjusted(opening, reported), *_guidance(pieces, ahead, reported)] if reported else []

    def quoted(pairs: list[tuple[str, Piece]]) -> list[Quote]:
        return [shortened(_without_dateline(text), piece, AsOf(filed)) for text, piece in pairs[:_MOST_QUOTED]]

    facts = list({fact.key: fact for fact in reversed(facts)}.values())[::-1]
    source = pieces[0].source
    source.facts = facts
    return Release(source, AsOf(filed), read_headline(pieces, filed), quoted(results[:2]), quoted(outlook), facts)


def _is_on_the_future(piece: Piece) -> bool:
    is_under_it = _LOOKS_AHEAD.search(piece.heading) and not _DISCLAIMS.match(piece.heading)
    return bool(is_under_it or (piece.block.kind == "text" and _LOOKS_AHEAD.search(piece.block.text)))


def _without_dateline(sentence: str) -> str:
    return re.sub(r"^[A-Z]{3}.{0,90}(?: -- | [–—] )", "", sentence)


def _reported_period(opening: list[Piece], filed: date) -> Period | None:
    """The quarter that the release is about. Its end is known only if the release states it."""
    text = " ".join(piece.block.text for piece in opening if piece.block.kind != "row")
    quarter, year = _quarter_in(text), _year_in(text)
    stated = (one for found in re.finditer(r"end(?:ed|ing) (.{8,20})", text) for one in read_dates(found[1]))
    day = next((one for one in stated if one.year and one.month and 0 < one.day <= 31), None)
    if not quarter or not (year or day):
        return None
    label = f"Q{quarter} FY{year}" if year else f"Q{quarter}"
    end = date(day.year, day.month, 1) + timedelta(days=day.day - 1) if day else filed
    return Period(end=end, label=label, kind="quarter", precision="day" if day else "year")


def _quarter_in(text: str) -> int:
    return next((one.quarter for one in read_dates(text) if one.quarter), 0)


def _year_in(text: str) -> int:
    found = _FISCAL_YEAR.search(text)
    return int(found[1] or found[2]) if found else 0


def _adjusted(opening: list[Piece], period: Period) -> Iterator[Fact]:
    """From the opening sentences, which give the quarter before the year and this year before the last."""
    for text, piece in sentences_matching(opening, _ADJUSTED):
        about = f"{piece.heading} {piece.block.text.partition(text)[0]} {text}"
        stands_under_a_year = _year_in(piece.heading) and not _quarter_in(piece.heading)
        is_for_the_year = (stands_under_a_year or _WHOLE_YEAR.search(about)) and not _quarter_in(text)
        if not is_for_the_year and not _is_on_the_future(piece):
            yield from (fact for fact in _stated(text, piece, period) if fact.basis == "adjusted" and not fact.upper)


def _guidance(pieces: Sequence[Piece], ahead: list[int], reported: Period) -> Iterator[Fact]:
    """A row or an item is for the period that was last named above it."""
    period: Period | None = None
    for at in ahead:
        piece = pieces[at]
        period = period if at - 1 in ahead else None
        for text in [" | ".join(piece.block.cells)] if piece.block.kind == "row" else sentences_of(piece.block.text):
            period = _guided_period(text, reported) or period
            if period and (_LOOKS_AHEAD.search(piece.heading) or _LOOKS_AHEAD.search(text)):
                for fact in _stated(text, piece, period):
                    yield fact.model_copy(update={"basis": "guidance", "is_adjusted_target": fact.basis == "adjusted"})


def _guided_period(text: str, reported: Period) -> Period | None:
    """Only its label is known, so its end, which serves to order it, is not shown."""
    quarter, year = _quarter_in(text), _year_in(text)
    label = " ".join(f"{mark}{number}" for mark, number in (("Q", quarter), ("FY", year)) if number)
    if not label or label == reported.label or label == reported.label[:2]:
        return None
    ahead = ((quarter or 4) - int(reported.label[1]) - 1) % 4 + 1
    end = reported.end + timedelta(days=ahead * _QUARTER_DAYS)
    return Period(end=end, label=label, kind="quarter" if quarter else "year", precision="year")


def _stated(text: str, piece: Piece, period: Period) -> Iterator[Fact]:
    """Each line of the whole company whose value follows its name, and any adjusted value that is given beside that."""
    figures = read_figures(text, "en")
    lines = list(_LINE.finditer(text))
    for line, following in zip(lines, [*lines[1:], None], strict=False):
        whole, lead = _OF_THE_WHOLE.search(text[: line.start()]), _LEADS_TO_ITS_VALUE.match(text, line.end())
        own = [one for one in figures if line.end() <= one.start < (following.start() if following else len(text))]
        if not (whole and lead and own and own[0].start <= lead.end()):
            continue
        metric, ranges = line.lastgroup or "", list(_ranges(text, own))
        # Columns for the old and the new guidance, or for two periods, cannot be told apart safely.
        bases = 1 + len(_ADJUSTED.findall(text, line.end()))
        has_columns = piece.block.kind == "row" and len(ranges) > bases
        if has_columns or re.search(r"\b(?:previous\w*|prior|last year)\b", text[: line.start()], re.I):
            continue
        for at, (low, high) in enumerate(ranges):
            before, after = text[max(line.end(), low.start - 14) : low.start], text[(high or low).end :][:26]
            is_marked = _MARK_BEFORE.search(before) or _MARK_AFTER.match(after)
            if (unit := _unit(metric, low)) and (is_marked or not at):
                yield Fact(
                    metric=metric,
                    value=low.value,
                    upper=high and high.value,
                    unit=unit,
                    period=period,
                    basis="adjusted" if is_marked or _ADJUSTED.search(whole["kind"]) else "reported",
                    origin=Origin(title=piece.source.title, url=piece.source.url, place=piece.heading),
                )


def _ranges(text: str, figures: list[Figure]) -> Iterator[tuple[Figure, Figure | None]]:
    waiting = list(figures)
    while waiting:
        low = waiting.pop(0)
        joint = text[low.end : waiting[0].start].strip() if waiting else ""
        is_range = joint in ("to", "-", "–", "—") or (joint == "and" and text[: low.start].endswith("between "))
        yield low, waiting.pop(0) if is_range else None


def _unit(metric: str, figure: Figure) -> str:
    """Empty if the figure is not of that line's kind, as a growth rate is not, or lacks its scale."""
    if metric.endswith("_margin"):
        return "%" if figure.kind == "percent" else ""
    if metric == "eps_diluted":
        return f"{figure.currency}/share" if figure.currency and figure.value < Decimal(10_000) else ""
    return figure.currency if figure.currency and figure.scale else ""

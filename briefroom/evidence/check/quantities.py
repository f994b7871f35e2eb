"""A quantity: a figure with what it measures, when, on which basis and how exactly. Claims and sources give alike."""

import math
import re
from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from briefroom.evidence.check.periods import DURATION, UNDATED, When
from briefroom.evidence.check.terms import (
    MARGIN,
    NET,
    NO_TERMS,
    PER_SHARE,
    PROFIT,
    REVENUE,
    Terms,
    terms_of,
    words_of,
)
from briefroom.text.dates import DateMention
from briefroom.text.figures import NUMBER_WORDS, Figure, read_figures
from briefroom.text.patterns import any_of, lazy
from briefroom.text.units import SCALE_WORDS

Unit = Literal["money", "number", "percent", "points", "multiple", "trend"]

_UNIT_AFTER = lazy(
    r"(?i)(?:[- ]?(?:(?P<money>cents?|cps|¢|pence|p)|(?P<multiple>x|×(?! ?[\d$€£])|times)"
    r"|(?P<points>points?))|(?P<number>m))\b"
)
_OF_A_DOLLAR = lazy(r" (?:of|in|on|from) (?:each|every|the) (?:\w+ ){0,3}(?:dollar|euro|pound)\b")
_NAMES_A_THING = lazy(
    r"(?:(?i:\b(?:notes?|items?|page|section|tier|phase|scope|level|no\.|rule|form|top|table|figure|step|slide)) |#"
    r"|\w [A-Z][\w&]* |\b[Tt]he )$"
)
_MODEL_NUMBER = lazy(r"\b\d{3}-\d{1,2}\b(?![.,]\d|%)")
_NEGATIVE = lazy(r"(?i)\b(?:loss(?:es)?(?! carry)|lost|negative|deficit|verlust|убыток|perte|pérdida)\b")
_POSITIVE = lazy(r"(?i)\b(?:income|profit|earnings|gain)s?\b(?! tax)")
_FRACTIONS = {"half": 2, "third": 3, "quarter": 4, "fifth": 5, "sixth": 6, "eighth": 8, "tenth": 10}
_MULTIPLES = {"doubl": 2, "tripl": 3, "trebl": 3, "quadrupl": 4, "halv": 0.5}
_SPANS = {"": (0, 2), "single": (1, 9.9), "double": (10, 99.9), "triple": (100, 999)}
_WORDED = lazy(
    r"(?i)\b(?:(?<!last )(?<!past )(?<!next )(?<!the )(?<!all )"
    rf"(?P<count>an?|one|two|three|four)[- ](?P<part>{any_of(_FRACTIONS)})s?(?= of\b|[.,;]| between| in )"
    r"|(?<!first )(?<!second )(?<!back )(?<!the )(?<!-)(?P<half>half)(?= (?:of|its|the|all|in)\b|[.,;])"
    rf"|(?P<times>{any_of(_MULTIPLES)})(?:ed|ing)|(?P<fold>\d{{1,4}}|{any_of(NUMBER_WORDS)})-?fold|(?P<twice>twice)"
    r"|(?P<flat>flat|unchanged|steady|stagnierte)|(?P<digits>single|double|triple)[- ]digits?)\b"
)
_DIGITS = lazy(r"(?<!\d)(?!20[0-3]\d\b(?! ?[mb%]|[.,]\d))\d")
_LARGE_COUNTS = {word for word, count in NUMBER_WORDS.items() if count > 12} | {*SCALE_WORDS, "percent", "cent"}
_DAYS = {
    "#inventory_days": {"#inventory", "stock"},
    "#payable_days": {"#payables", "suppli"},
    "#receivable_days": {"#receivables", "custom", "collect"},
}
_WIDEST_HEDGE = 0.1


@dataclass(slots=True, eq=False)
class Quantity:
    text: str
    value: float
    step: float
    """What its last digit is worth."""
    unit: Unit
    currency: str | None = None
    start: int = 0
    end: int = 0
    label: str = ""
    """The words that name it, as they are written."""
    name: Terms = NO_TERMS
    context: Terms = NO_TERMS
    """What else it may be about: its captions, its headings, or the rest of its sentence."""
    topic: Terms = NO_TERMS
    """The part of its context that surely is about it: its section, its subject and short titles."""
    base: Terms = NO_TERMS
    """What it is a share or a multiple of."""
    part: Terms = NO_TERMS
    """The segment under whose heading it stands, however far."""
    when: When = UNDATED
    since: When = UNDATED
    """Where a change starts."""
    times: tuple[When, ...] = ()
    """All that its clause names, as a total over years does."""
    direction: int = 0
    hedge: str = ""
    """One of about, under, over and limit, which stands for "up to"."""
    span: tuple[float, float] | None = None
    """The sizes that words such as "flat" or "between" allow."""
    other_values: tuple[float, ...] = ()
    """What it is worth if a note on units is, or is not, meant for it."""
    has_scale: bool = True
    is_change: bool = False
    is_yearly_rate: bool = False
    is_comparison: bool = False
    """It is what another figure is set against: "from $4m"."""
    is_guidance: bool = False
    is_assumed: bool = False
    is_range_end: bool = False
    is_worded: bool = False
    is_loss: bool = False
    """It is given as a loss, so that a rise is a worse result."""
    is_named_by_caption: bool = False

    @property
    def size(self) -> float:
        return abs(self.value)

    @property
    def digits(self) -> int:
        """How many of its digits tell: three for 4.25, one for 500."""
        return len(str(round(self.size / self.step)).strip("0")) if self.step else 9

    @property
    def bounds(self) -> tuple[float, float]:
        """The sizes of which it is a fair rounding."""
        if self.span:
            return self.span
        size, half = self.size, self.step / 2 * (1 + 1e-9)
        whole = str(round(size / self.step)) if self.step and size else ""
        zeros = len(whole) - len(whole.rstrip("0"))
        loose = max(half, min(half * 10**zeros, size * _WIDEST_HEDGE), size * (0.08 if self.is_worded else 0.02))
        slack = 0 if self.is_worded else min(half, size / 100)  # $0.9 billion is not "over $1 billion".
        if self.hedge == "over":
            return size - slack, size + max(2 * loose, size * (0.5 if self.is_worded else 0.1))
        if self.hedge == "under":
            return size - max(2 * loose, size * _WIDEST_HEDGE), size + slack
        if self.hedge == "about" or self.is_worded:
            return size - loose, size + loose
        # 213,000 and $600 billion are round numbers, and $1,350 thousand is not.
        half = min(half * 10**zeros, size / 50) if zeros >= 3 or (zeros and self.step >= 1e9) else half
        return size - half, size + half

    @property
    def is_long_change(self) -> bool:
        """It is over several years, and so not the one that a report states."""
        years = abs(self.when.year - self.since.year) if self.when.year and self.since.year else self.since.years_back
        return self.is_change and (years > 1 or self.is_yearly_rate or "since" in self.label)

    def allows(self, size: float, slack: float = 0) -> bool:
        low, high = self.bounds
        return low - slack <= abs(size) <= high + slack

    def scale_by(self, factor: float) -> None:
        self.value, self.step = self.value * factor, self.step * factor

    def make_change(self, direction: int) -> None:
        self.is_change, self.direction = True, -1 if self.value < 0 else direction

    def settle_name(self) -> None:
        """One name for one thing: a margin in dollars is a profit, and a profit as a share of revenue is a margin."""
        name, is_amount = self.name, self.unit in ("money", "number")
        is_of_revenue = REVENUE in self.base or (REVENUE in name and not self.is_change)
        if is_amount and MARGIN in name:
            name = name - {MARGIN} | {PROFIT}
        elif is_amount and MARGIN in self.context:
            self.context |= {PROFIT}
        elif self.unit in ("percent", "points") and is_of_revenue and name & {PROFIT, MARGIN}:
            name, self.base = name - {PROFIT, REVENUE} | {MARGIN}, NO_TERMS
        elif self.unit == "multiple" and "#net_debt" in name and "#ebitda" in self.base | name:
            name, self.base = name - {"#net_debt", "#ebitda"} | {"#net_debt_to_ebitda"}, NO_TERMS
        if "day" in name and self.unit != "number":
            name -= {"day"}
        elif "day" in name and (key := next((key for key in _DAYS if _DAYS[key] & (name | self.context)), "")):
            name = name - _DAYS[key] - {"day"} | {key}
        if self.unit == "percent" and ("intensit" in name or {MARGIN, "#free_cash_flow"} <= name):
            name, self.base = name - {"intensit", MARGIN}, frozenset({REVENUE})
        if self.unit == "percent" and "#income_tax" in name and self.base & {PROFIT, "#pretax_income"}:
            name, self.base = frozenset({"#tax_rate"}), NO_TERMS
        if "#operating_cash_flow" in name or {"#cash", "oper"} <= name:
            name = name - terms_of("cash ; provided ; operations ; burn") | {"#operating_cash_flow"}
        if self.unit == "money" and self.step <= 0.01 and self.size < 1000 and name & {PROFIT, "#dividends_paid"}:
            name |= {PER_SHARE}
        self.name = name - {NET} if PER_SHARE in name else name
        # A "gross profit margin" is a gross margin, and all earnings per share are the shareholders'.
        is_owners = self.name & {PER_SHARE, PROFIT, "#dividends_paid"}
        self.name -= {PROFIT} if MARGIN in self.name else terms_of("shareholders") if is_owners else NO_TERMS


def trend(like: Quantity, direction: int) -> Quantity:
    """A rise or a fall of any size."""
    return replace(like, text="", value=0, unit="trend", is_change=True, direction=direction, span=(0, math.inf))


def is_loss(words: str) -> bool:
    """ "Net loss" is, and "net income (loss)" is not."""
    return bool(_NEGATIVE.search(words)) and not _POSITIVE.search(words)


def quantity_of(figure: Figure, text: str) -> Quantity:
    """With the rest of its unit from its text, as in "49 cents", "3.0x" and "132m buyers"."""
    unit: Unit = "money" if figure.currency else figure.kind
    one = Quantity(
        figure.text, float(figure.value), float(figure.step), unit, figure.currency, *(figure.start, figure.end)
    )
    if unit == "number" and not figure.scale and (suffix := _UNIT_AFTER.match(text, figure.end)):
        one.text, one.end, one.unit = figure.text + suffix[0], suffix.end(), suffix.lastgroup  # type: ignore[assignment]
        one.scale_by({"money": 0.01, "number": 1e6}.get(one.unit, 1))
        if one.unit == "money" and _OF_A_DOLLAR.match(text, one.end):
            one.unit = "percent"
            one.scale_by(100)
    return one


def quantities_in(text: str, language: str | None) -> list[Quantity]:
    return [quantity_of(figure, text) for figure in read_figures(text, language)]


def may_state_a_quantity(text: str) -> bool:
    """A quick test, since most sentences state none."""
    return bool(_DIGITS.search(text) or not _LARGE_COUNTS.isdisjoint(words_of(text)) or _WORDED.search(text))


def stated_quantities(
    text: str, language: str | None, dates: Sequence[DateMention], names: Container[str]
) -> Iterator[Quantity]:
    """Those of a sentence, in digits or in words. `names` are numbers that name something, as 737 does.

    A small count in words, as in "three plants", is left to be compared as a word.
    """
    skipped = {
        at for pattern in (DURATION, _MODEL_NUMBER) for found in pattern.finditer(text) for at in range(*found.span())
    }
    for figure in read_figures(text, language, words=True, dates=list(dates)):
        one, before = quantity_of(figure, text), text[max(figure.start - 30, 0) : figure.start]
        is_name = figure.text.replace(".", "").isdigit() and (figure.text in names or _NAMES_A_THING.search(before))
        is_small = one.size <= 12 and (figure.text[0].isalpha() or figure.bracketed)
        is_bare = one.unit == "number" and one.step <= 1
        if not (is_bare and (is_name or is_small or figure.start in skipped)):
            yield one
    yield from map(_in_words, _WORDED.finditer(text))


def _in_words(match: re.Match[str]) -> Quantity:
    said = {key: (words or "").lower() for key, words in match.groupdict().items()}
    one = Quantity(match[0], 0, 1, "percent", None, match.start(), match.end(), is_worded=True)
    if said["part"] or said["half"]:
        one.value = 100 * NUMBER_WORDS.get(said["count"], 1) / _FRACTIONS.get(said["part"], 2)
    elif said["twice"]:
        one.value, one.unit = 2, "multiple"
    elif said["flat"] or said["digits"]:
        one.span, one.is_change = _SPANS.get(said["digits"]), True
    else:
        times = (
            _MULTIPLES.get(said["times"])
            or NUMBER_WORDS.get(said["fold"])
            or float(said["fold"] * said["fold"].isdigit() or 1)
        )
        one.value = (times - 1) * 100
        one.make_change(1)
    return one

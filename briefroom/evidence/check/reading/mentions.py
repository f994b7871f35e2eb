"""A figure together with what it measures, whose it is and when it holds. Claims and sources are read alike."""

from collections import Counter
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Literal

from briefroom.evidence.check.language import vocabulary
from briefroom.evidence.check.language.cues import Hedge
from briefroom.evidence.check.language.terms import MEASURES, Terms, direction_of, measure, words_of
from briefroom.evidence.check.language.timing import TimeScope
from briefroom.text.figures import Figure

Role = Literal["", "level", "change"]

_PROFITS = frozenset(map(measure, vocabulary.PROFITS))
_COSTS = frozenset(map(measure, vocabulary.COSTS))
_FIRM_FROM = 10_000
NO_TERMS: Terms = frozenset()


@dataclass(slots=True, eq=False)
class Mention:
    figure: Figure
    label: Terms = NO_TERMS
    """The terms beside the figure: its clause, or its row and column."""
    context: Terms = NO_TERMS
    """The terms around it: the rest of the sentence, the heading, the table's caption."""
    measure: str = ""
    qualifier: Terms = NO_TERMS
    """What narrows the measure: "services" in "services revenue"."""
    owners: Terms = NO_TERMS
    when: TimeScope = field(default_factory=TimeScope)
    baseline: int = 0
    """The year with which a change is compared."""
    role: Role = ""
    earlier: bool = False
    """It is the starting point of a comparison: "up from 5"."""
    direction: int = 0
    sign: int = 1
    """-1 for a loss or a negative number; 0 where either sign means the same, as for a cost."""
    hedge: Hedge = ""
    span: tuple[Decimal, Decimal] | None = None
    """The sizes for which it may stand, if it is a range or a word such as "doubled"."""
    bounds: tuple[Decimal, Decimal] | None = None
    """The range of which it is one end."""
    is_name: bool = False
    """It tells which thing is meant, and not how things stand: "its $5 million loan"."""
    is_share: bool = False
    """It is a percentage of something: "13% of revenue"."""
    forecast: bool = False
    scales: tuple[int, ...] = (0,)
    """The powers of ten that a table's unit may add. Empty if the table names no unit."""
    currency: str | None = None
    may_be_percent: bool = False
    row: Terms | None = None
    """The terms of the row's name; None in running text."""
    name: str = ""
    """The row's name as written."""
    section: str = ""
    clause: str = ""
    """In running text, the words around it as written."""
    counted: Terms = NO_TERMS
    """The few words right after a count."""
    noun: str = ""
    """What a count counts: "plants" in "41 plants"."""

    @property
    def topic(self) -> Terms:
        return self.label - self.owners

    @property
    def is_loose_count(self) -> bool:
        """A smallish count in words, such as "three" or "a thousand"."""
        figure = self.figure
        is_count = figure.kind == "number" and not figure.currency and figure.value < _FIRM_FROM
        return is_count and figure.text[0].isalpha()

    @property
    def line(self) -> str:
        return ": ".join(filter(None, [self.section.rstrip(":"), self.name]))[:100]

    @property
    def size(self) -> Decimal:
        return abs(self.figure.value).scaleb(self.scales[0] if self.scales else 0)

    @property
    def value(self) -> Decimal:
        return -self.size if self.sign < 0 else self.size

    @property
    def step(self) -> Decimal:
        return self.figure.step.scaleb(self.scales[0] if self.scales else 0)

    @property
    def written(self) -> str:
        """The figure with the unit of its table."""
        unit = {-2: " cents", 3: " thousand", 6: " million", 9: " billion"}.get(
            self.scales[0] if self.scales else 0, ""
        )
        text = " ".join(self.figure.text.split())
        return (f"({text})" if self.figure.bracketed and self.row is not None else text) + unit


def sign_of(figure: Figure, words: list[str], measured: str, *, in_table: bool = False) -> int:
    loss, gain = not vocabulary.LOSSES.isdisjoint(words), not vocabulary.GAINS.isdisjoint(words)
    outflow = measured not in _PROFITS and not vocabulary.OUTFLOWS.isdisjoint(words)
    if figure.number < 0 or (in_table and figure.bracketed):
        return -1
    if measured in _COSTS and not in_table:
        return 0
    if loss and not gain and "carryforwards" not in words:
        lost_money = "lost" in words and bool(figure.currency)
        return -1 if measured in _PROFITS or lost_money or "negative" in words else 0
    if in_table:
        return 1
    return 0 if loss or outflow or figure.bracketed else 1


def only_measure(terms: Terms) -> str:
    measures = terms & MEASURES
    return next(iter(measures)) if len(measures) == 1 else ""


def set_directions(series: list[Mention]) -> None:
    """A value rose or fell if its row or sentence has the same thing for a year before, or for one earlier date."""
    lines: dict[tuple[Terms, int, str, int], list[Mention]] = {}
    for mention in series:
        is_open = mention.role != "change" and not mention.direction and not direction_of(words_of(mention.section))
        if is_open and mention.when.year and not mention.when.inferred and _has_one_sense(mention):
            lines.setdefault((mention.label, mention.when.length, mention.figure.kind, mention.sign), []).append(
                mention
            )
    for line in lines.values():
        years = Counter(mention.when.year for mention in line)
        by_year = {mention.when.year: mention for mention in line if years[mention.when.year] == 1}
        pairs = [(now, by_year[year - 1]) for year, now in by_year.items() if year - 1 in by_year]
        if len(line) == 2 and not by_year and line[0].when.months and line[1].when.months:
            pairs = [(now, then) for now, then in (line, line[::-1]) if now.when.follows(then.when)]
        for now, then in pairs:
            now.direction = (now.size > then.size) - (now.size < then.size)


def _has_one_sense(mention: Mention) -> bool:
    """A larger loss or cost is a rise. Of a negative "income (loss)", either could be said."""
    words = words_of(mention.name) if mention.row is not None else ["loss"]
    is_burden = not vocabulary.LOSSES.isdisjoint(words) or "expense" in words or "expenses" in words
    return mention.sign > 0 or (is_burden and vocabulary.GAINS.isdisjoint(words))

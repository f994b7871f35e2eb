"""The catalogue of metrics, read from catalogue.toml."""

import re
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cache, cached_property
from pathlib import Path
from typing import Literal, NamedTuple, get_args

from briefroom.finance.formulas import operands
from briefroom.models import InputError
from briefroom.text.languages import LANGUAGES

Group = Literal["income", "cash_flow", "balance", "ratio", "cover"]
Sector = Literal["bank", "insurer", "reit", "other"]


class Term(NamedTuple):
    """One part of a sum of tags."""

    sign: int
    tags: tuple[str, ...]
    optional: bool


@dataclass(frozen=True, eq=False)
class Metric:
    key: str
    group: Group
    names: dict[str, list[str]]
    unit: Literal["currency", "per share", "shares", "%", "x", "days"] = "currency"
    tags: tuple[str, ...] = ()
    printed: tuple[str, ...] = ()
    """Phrases for its label in a statement that is not tagged."""
    formulas: tuple[str, ...] = ()
    at_most: str = ""
    range: tuple[int, int] | None = None
    positive: bool = False
    """A negative value is a filer's slip of sign."""
    largest: bool = False
    """Filers use any of its tags for a part of it too, so the largest is the whole."""
    signed: bool = False
    """It is printed with a plus."""
    yearly: bool = False
    """It sets a flow against a balance, so a quarter's would mislead."""
    not_for: tuple[Sector, ...] = ()
    only_for: tuple[Sector, ...] = ()

    @property
    def is_flow(self) -> bool:
        return self.group in ("income", "cash_flow")

    @property
    def adds_up(self) -> bool:
        """Whether quarters sum to a year. Earnings per share do not, since the number of shares changes."""
        return self.is_flow and self.unit == "currency"

    @cached_property
    def sums(self) -> list[list[Term]]:
        """`tags`, taken apart."""

        def term(sign: str, names: str) -> Term:
            tags = (self.label_tag,) if names == "label" else tuple(names.rstrip("?").split("|"))
            return Term(-1 if sign == "-" else 1, tags, optional=names.endswith("?"))

        sums = (["+", *written.split()] for written in self.tags)
        return [list(map(term, words[::2], words[1::2])) for words in sums]

    @property
    def label_tag(self) -> str:
        """Stands for a filer's own concept, on a line of a statement that bears one of the metric's names."""
        return f"label:{self.key}"

    def name(self, language: str = "en") -> str:
        return self.names.get(language, self.names["en"])[0]

    def suits(self, sector: Sector) -> bool:
        return sector in self._sectors

    @cached_property
    def _sectors(self) -> set[Sector]:
        """A bank has no gross profit, and so no gross margin either."""
        own = set(self.only_for or get_args(Sector)) - {*self.not_for}
        if self.tags:
            return own
        inputs = [[metrics()[operand.metric] for operand in operands(formula)] for formula in self.formulas]
        return {sector for sector in own if any(all(one.suits(sector) for one in used) for used in inputs)}


class Mention(NamedTuple):
    start: int
    end: int
    metric: Metric


@cache
def metrics() -> dict[str, Metric]:
    """In the order in which statements list them."""
    entries = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
    return {
        key: Metric(
            key,
            names={language: entry.pop(language) for language in LANGUAGES},
            **{name: tuple(value) if isinstance(value, list) else value for name, value in entry.items()},  # type: ignore[arg-type]
        )
        for key, entry in entries.items()
    }


def metric_named(name: str) -> Metric | None:
    """For a whole key or name, such as "free_cash_flow", "FCF" or a row's label "Umsatzerlöse"."""
    return _by_name().get(tuple(word for *_, word in _words(name)))


def known_metric(name: str) -> Metric:
    """As `metric_named`, but an unknown name is an error that gives the nearest ones."""
    if metric := metric_named(name):
        return metric
    names = {" ".join(words): metric.key for words, metric in _by_name().items()}
    near = get_close_matches(" ".join(word for *_, word in _words(name[:100])), names, n=8, cutoff=0.3)
    nearest = list(dict.fromkeys(names[found] for found in near))[:3] or list(metrics())[:3]
    raise InputError(f"There is no metric named {name[:60]}. The nearest are {', '.join(nearest)}.")


def find_metrics(text: str) -> Iterator[Mention]:
    """The metrics that a text names, in any language. The longest name wins: "net debt" is not also "debt"."""
    words, names, at = list(_words(text)), _by_name(), 0
    plain, longest = tuple(word for *_, word in words), _most_words_of_a_name()
    while at < len(words):
        for length in range(min(longest, len(words) - at), 0, -1):
            if metric := names.get(plain[at : at + length]):
                yield Mention(words[at][0], words[at + length - 1][1], metric)
                break
        at += length


@cache
def _by_name() -> dict[tuple[str, ...], Metric]:
    return {
        tuple(word for *_, word in _words(name)): metric
        for metric in metrics().values()
        for name in (metric.key, *(name for names in metric.names.values() for name in names))
    }


@cache
def _most_words_of_a_name() -> int:
    return max(map(len, _by_name()))


def _words(text: str) -> Iterator[tuple[int, int, str]]:
    """Without the endings of English plurals and Russian cases."""
    for word in re.finditer(r"[^\W_]+(?:[&+][^\W_]+)?", text):
        plain = word[0].casefold()
        yield *word.span(), plain if len(plain) < 4 else plain.removesuffix("s").rstrip("аяоеуюыиьй")

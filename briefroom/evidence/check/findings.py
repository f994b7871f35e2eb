"""What a rule finds, and the phrases in which its reason tells a reader what a source says, and where."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace

from briefroom.evidence.check.index import Excerpt, SourceFigure
from briefroom.evidence.check.quantities import Quantity
from briefroom.evidence.check.terms import spelled, terms_of
from briefroom.models import Correction, Verdict
from briefroom.text.figures import read_figures, write_amount, write_number
from briefroom.text.words import clip

_SUFFIXES = {"percent": "%", "points": " points", "multiple": "x"}


@dataclass(frozen=True)
class Finding:
    verdict: Verdict
    reason: str = ""
    passages: tuple[Excerpt, ...] = ()
    given: tuple[SourceFigure, ...] = ()
    """The figures of the sources on which it rests."""
    working: str = ""
    is_assumed: bool = False
    rule: str = ""
    correction: Correction | None = None


def first_finding(rules: Iterable[Callable[..., Finding | None]], *arguments: object) -> Finding:
    for rule in rules:
        if finding := rule(*arguments):
            return replace(finding, rule=finding.rule or rule.__name__)
    return Finding("unchecked", "Code cannot tell whether a source says this.")


def supported(*given: SourceFigure, working: str = "") -> Finding:
    return Finding("supported", "", tuple(one.passage for one in given), given, working)


def unsupported(reason: str, *given: SourceFigure) -> Finding:
    return replace(supported(*given), verdict="unsupported", reason=reason)


def where(passage: Excerpt) -> str:
    """Such as "[1] (page 7)"."""
    place = "" if passage.fact else passage.index.source.place_at(passage.start)
    return f"[{passage.n}] ({place})" if place else f"[{passage.n}]"


def what(given: SourceFigure) -> str:
    """Such as '"Net sales" under "Pumps" in 2024'."""
    passage = given.passage
    label = given.label if passage.table or passage.fact else spelled(given.name, passage.labelled, " ") or given.label
    heading = next((one for one in passage.headings if given.part and given.part <= terms_of(one)), "")
    dated = f" in {given.when}" if given.when.year and not given.when.is_inferred else ""
    return f'"{clip(label, 70)}"' + f' under "{heading}"' * bool(heading) + dated


def as_said(quantity: Quantity) -> str:
    if quantity.is_worded:
        return f'"{quantity.text}"'
    if quantity.is_change and quantity.direction:
        return f"a {move(quantity.direction)} of {quantity.text.lstrip('-+').replace('(', '').replace(')', '')}"
    return quantity.text


def move(direction: float) -> str:
    return "rise" if direction > 0 else "fall"


def gives(given: SourceFigure) -> str:
    return f"{where(given.passage)} gives {as_said(given)} for {what(given)}"


def written_like(amount: float, like: Quantity) -> str:
    if suffix := _SUFFIXES.get(like.unit):
        return f"{amount:,.{2 if like.step < 0.1 else 1}f}{suffix}"
    return write_amount(round(amount, 4), like.currency)


def correction(claimed: Quantity, amount: float, language: str) -> Correction | None:
    """The amount in the claim's own notation: $4.2bn for $4.9bn. None where a word would have to change too."""
    figures, digits = read_figures(claimed.text, language), re.search(r"\d(?:[\d.,\s]*\d)?", claimed.text)
    is_other_way = amount * (claimed.direction if claimed.is_change and claimed.direction else claimed.value) <= 0
    if not (figures and digits and claimed.size) or is_other_way or claimed.is_range_end:
        return None
    number = abs(amount) / claimed.size * float(abs(figures[0].number))
    if not 0.01 < abs(amount) / claimed.size < 100:
        return (
            Correction(stated=claimed.text, right=write_amount(amount, claimed.currency, language))
            if figures[0].scale
            else None
        )
    decimals = max(-int(figures[0].number.as_tuple().exponent), number < 10 and number % 1 > 0)
    right = claimed.text.replace(digits[0], write_number(number, language, decimals=decimals))
    return Correction(stated=claimed.text, right=right) if right != claimed.text else None

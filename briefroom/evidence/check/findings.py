"""What a rule finds, and the phrases in which its reason tells a reader what a source says, and where."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace

from briefroom.evidence.check.index import Given, Passage
from briefroom.evidence.check.quantities import Quantity
from briefroom.evidence.check.terms import spelled, terms_of
from briefroom.models import Verdict
from briefroom.text.figures import write_amount
from briefroom.text.words import clip

_SUFFIXES = {"percent": "%", "points": " points", "multiple": "x"}


@dataclass(frozen=True)
class Finding:
    verdict: Verdict
    reason: str = ""
    passages: tuple[Passage, ...] = ()
    given: tuple[Given, ...] = ()
    """The figures of the sources on which it rests."""
    working: str = ""
    is_assumed: bool = False
    rule: str = ""


def first_finding(rules: Iterable[Callable[..., Finding | None]], *arguments: object) -> Finding:
    for rule in rules:
        if finding := rule(*arguments):
            return replace(finding, rule=finding.rule or rule.__name__)
    return Finding("unchecked", "Code cannot tell whether a source says this.")


def supported(*given: Given, working: str = "") -> Finding:
    return Finding("supported", "", tuple(one.passage for one in given), given, working)


def unsupported(reason: str, *given: Given) -> Finding:
    return replace(supported(*given), verdict="unsupported", reason=reason)


def where(passage: Passage) -> str:
    """Such as "[1] (page 7)"."""
    place = "" if passage.fact else passage.index.source.place_at(passage.start)
    return f"[{passage.n}] ({place})" if place else f"[{passage.n}]"


def what(given: Given) -> str:
    """Such as '"Net sales" under "Pumps" in 2024'."""
    passage = given.passage
    label = given.label if passage.table or passage.fact else spelled(given.name, passage.text, " ") or given.label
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


def gives(given: Given) -> str:
    return f"{where(given.passage)} gives {as_said(given)} for {what(given)}"


def written_like(amount: float, like: Quantity) -> str:
    if suffix := _SUFFIXES.get(like.unit):
        return f"{amount:,.{2 if like.step < 0.1 else 1}f}{suffix}"
    return write_amount(round(amount, 4), like.currency)

"""Working that a writer supplies: a sum written out in a sentence, or one that the calculator did."""

import re
from dataclasses import dataclass
from itertools import pairwise

from briefroom.evidence.check.quantities import Quantity, quantities_in
from briefroom.text.patterns import lazy

_OPERATORS = {"×": "*", "x": "*", "times": "*", "multiplied by": "*", "÷": "/", "divided by": "/", "plus": "+"}
_OPERATORS |= {"*": "*", "/": "/", "+": "+", "−": "-", "-": "-", "minus": "-", "less": "-"}
_OPERATOR = lazy(r"[×*÷+]|(?<= )[x/−-](?= )|^/$|\b(?:times|multiplied by|divided by|plus|minus|less)\b")
_EQUALS = lazy(r"[=≈→]|\b(?:gives|equals|makes|yields|implies|comes to|is)\b")
_LEADS_IN = lazy(r"[(=:] ?\(?$")
_LONGEST_GAP = 45


@dataclass(frozen=True, slots=True)
class Sum:
    text: str
    amount: float
    inputs: tuple[Quantity, ...]
    result: Quantity | None
    """None for a step whose result follows on another line."""

    def gives(self, claimed: Quantity) -> bool:
        """Inputs that are copied from a table in millions give a result in millions."""
        rounding = min(sum(one.step / one.size / 2 for one in self.inputs if one.digits > 2 and one.size), 0.02)
        is_bare = claimed.step >= 1000 and all(one.step < 1000 for one in self.inputs)
        factors = (100, 1) if claimed.unit in ("percent", "points") else (1, 1e3, 1e6, 1e9) if is_bare else (1,)
        return any(claimed.allows(self.amount * by, abs(self.amount) * by * rounding) for by in factors)


def calculated_sum(expression: str, amount: float, result: Quantity) -> Sum:
    spaced = re.sub(r"[*/+^()-]|,(?!\d{3}\b)", " ; ", expression)
    # Here 2000 is no year, and 50m no length.
    spaced = re.sub(r"\b((?:19|20)\d\d)\b(?![.,]\d)", r"\1.0", re.sub(r"(?<=\d)m\b", " million", spaced))
    return Sum(expression, amount, tuple(quantities_in(spaced, "en")), result)


def written_sums(text: str, language: str) -> list[Sum]:
    """Such as "2m homes × 30% × $50 = $30m", or "$326bn (4 × $81.6bn)"."""
    figures = quantities_in(text, language) if _OPERATOR.search(text) else []
    gaps = ["", *(text[left.end : right.start] for left, right in pairwise(figures)), ""]
    found, first = [], 0
    for last, gap in enumerate(gaps[1:] if figures else ()):
        if len(gap) <= _LONGEST_GAP and _OPERATOR.search(gap) and not _EQUALS.search(gap):
            continue
        inputs, is_after = figures[first : last + 1], len(gap) <= _LONGEST_GAP and _EQUALS.search(gap)
        is_before = first and _LEADS_IN.search(gaps[first])
        if inputs[1:] and (is_after or is_before or "=" in text[: inputs[0].start]):
            written = _balanced(text[inputs[0].start : inputs[-1].end])
            if (amount := _arithmetic(inputs, gaps[first + 1 : last + 1])) is not None:
                result = figures[last + 1] if is_after else figures[first - 1] if is_before else None
                found.append(Sum(written, amount, tuple(inputs), result))
        first = last + 1
    return found


def _balanced(expression: str) -> str:
    """With the brackets that stand before its first number and after its last."""
    depth = lowest = 0
    for bracket in re.findall("[()]", expression):
        depth += 1 if bracket == "(" else -1
        lowest = min(lowest, depth)
    return "(" * -lowest + expression + ")" * (depth - lowest)


def _arithmetic(inputs: list[Quantity], gaps: list[str]) -> float | None:
    from simpleeval import InvalidExpression, simple_eval

    expression = ""
    for one, gap in zip(inputs, [*gaps, ""], strict=True):
        expression += repr(one.value / 100 if one.unit == "percent" else one.value)
        if sign := _OPERATOR.search(words := re.sub(r"\([^()]*\)", "", gap)):
            expression += ")" * words.count(")") + _OPERATORS[sign[0]] + "(" * words.count("(")
    try:
        return float(simple_eval(_balanced(expression)))
    except (InvalidExpression, SyntaxError, TypeError, ArithmeticError):
        return None

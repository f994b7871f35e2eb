"""The catalogue's formulas: arithmetic over metrics, with average(x), prior(x), whole(x) and days."""

import ast
import operator
from collections.abc import Callable
from decimal import Decimal
from functools import cache
from typing import Any, Literal, NamedTuple

from briefroom.models import Period

Offset = Literal["now", "opening", "prior", "whole"]

_OPERATORS: dict[type[ast.operator], tuple[str, Callable[[Any, Any], Any]]] = {
    ast.Add: ("+", operator.add),
    ast.Sub: ("-", operator.sub),
    ast.Mult: ("*", operator.mul),
    ast.Div: ("/", operator.truediv),
}


class Operand(NamedTuple):
    """A metric in the period itself, on the day before it starts, or a year earlier; or the whole company's."""

    metric: str
    when: Offset = "now"


@cache
def operands(formula: str) -> list[Operand]:
    found: list[Operand] = []
    _fold(formula, lambda operand: found.append(operand), lambda number: None, lambda *_: None, days=0)
    return list(dict.fromkeys(found))


def evaluate(formula: str, values: dict[Operand, Decimal], days: int) -> Decimal | None:
    """None if it divides by zero or less: a margin on negative revenue would turn a loss into a profit."""

    def apply(operation: ast.operator, left: Decimal | None, right: Decimal | None) -> Decimal | None:
        if left is None or right is None or (isinstance(operation, ast.Div) and right <= 0):
            return None
        return Decimal(_OPERATORS[type(operation)][1](left, right))

    result: Decimal | None = _fold(formula, values.__getitem__, Decimal, apply, days)
    return result


def days_of(period: Period) -> int:
    """A year counts as 365, as analysts count it."""
    return (period.end - period.start).days + 1 if period.kind == "quarter" and period.start else 365


def spell(formula: str, name_of: Callable[[Operand], str], days: int) -> str:
    """The formula over other names, such as a spreadsheet's cells, with every step in brackets."""
    text: str = _fold(formula, name_of, str, lambda op, a, b: f"({a}{_OPERATORS[type(op)][0]}{b})", days)
    return text[1:-1] if text.startswith("(") else text


def _fold(
    formula: str,
    operand: Callable[[Operand], Any],
    number: Callable[[int], Any],
    apply: Callable[[ast.operator, Any, Any], Any],
    days: int,
) -> Any:
    def visit(node: ast.expr) -> Any:
        match node:
            case ast.BinOp(left, operation, right):
                return apply(operation, visit(left), visit(right))
            case ast.Constant(int(value)):
                return number(value)
            case ast.Name(name):
                return number(days) if name == "days" else operand(Operand(name))
            case ast.Call(ast.Name("prior" | "whole" as when), [ast.Name(name)]):
                return operand(Operand(name, "prior" if when == "prior" else "whole"))
            case ast.Call(ast.Name("average"), [ast.Name(name)]):
                both = apply(ast.Add(), operand(Operand(name)), operand(Operand(name, "opening")))
                return apply(ast.Div(), both, number(2))
        raise ValueError(f"The formula {formula} holds something that is not known: {ast.unparse(node)}")

    return visit(_parsed(formula))


@cache
def _parsed(formula: str) -> ast.expr:
    return ast.parse(formula, mode="eval").body

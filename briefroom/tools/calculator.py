"""Exact decimal arithmetic, with no eval."""

import ast
import decimal
import operator
import re
from collections.abc import Callable
from decimal import Decimal
from typing import Any

from simpleeval import InvalidExpression, SimpleEval

from briefroom.models import InputError
from briefroom.text.patterns import any_of, lazy
from briefroom.text.units import SCALE_LETTERS, SCALE_WORDS, SURE_SCALE_WORDS

MAX_CHARACTERS = 500
SHOWN_DECIMALS = 12

_CONTEXT = decimal.Context(prec=120, Emax=100, Emin=-100, rounding=decimal.ROUND_HALF_UP)
_SCALES = {word: SCALE_WORDS[word] for word in SURE_SCALE_WORDS} | SCALE_LETTERS
_NUMBER = r"(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?"
_SCALED = lazy(rf"({_NUMBER}) ?({any_of(_SCALES)})(?!\w)")
_GROUPED = lazy(r"(?<![\d.,])\d{1,3}(?:,\d{3})+(?!\d|,\d)")
_ADDED_PERCENT = lazy(rf"(.*\S)\s*([+-])\s*({_NUMBER}) ?%")
_PERCENT = lazy(rf"({_NUMBER}|\)) ?%(?! *[\d(])( *of\b)?")
_SYMBOLS = str.maketrans({"×": "*", "·": "*", "÷": "/", "−": "-", "–": "-", "^": "**", "$": "", "€": "", "£": ""})


def _growth(old: Decimal, new: Decimal) -> Decimal:
    return (new - old) / abs(old) * 100


def _cagr(old: Decimal, new: Decimal, years: Decimal) -> Decimal:
    return ((new / old) ** (1 / years) - 1) * 100


_FUNCTIONS: dict[str, Callable[..., Any]] = {
    "growth": _growth,
    "cagr": _cagr,
    "abs": abs,
    "min": min,
    "max": max,
    "sum": lambda *values: sum(values, Decimal()),
    "avg": lambda *values: sum(values, Decimal()) / len(values),
    "sqrt": Decimal.sqrt,
    "ln": Decimal.ln,
    "round": lambda value, places=0: value.quantize(Decimal(1).scaleb(-places)),
}
_OPERATORS = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.Mod: operator.mod,
    ast.Pow: operator.pow,
    ast.USub: operator.neg,
    ast.UAdd: operator.pos,
}


def calculate(expression: str) -> str:
    """The result as text. One that had to be rounded starts with "about"; a rate of growth ends in %."""
    if len(expression) > MAX_CHARACTERS:
        raise InputError(f"The expression is longer than {MAX_CHARACTERS} characters.")
    source = _as_python(expression)
    try:
        with decimal.localcontext(_CONTEXT):
            value = _evaluate(source)
            shown = value if abs(value) < Decimal("1e-6") else round(value, SHOWN_DECIMALS)
            text = f"{shown.normalize() + 0:,f}" if len(shown.normalize().as_tuple().digits) < 115 else f"{shown:.12g}"
    except ZeroDivisionError:
        raise InputError("Division by zero.") from None
    except decimal.Overflow:
        raise InputError("The result is too large: the limit is 10 to the power of 100.") from None
    except decimal.InvalidOperation:
        raise InputError("The result is undefined, as that of division by zero or a negative root is.") from None
    except (InvalidExpression, SyntaxError, TypeError, ValueError, RecursionError, MemoryError):
        known = ", ".join(_FUNCTIONS)
        raise InputError(
            f"That is not arithmetic. Use numbers with a decimal point, + - * / ** %, and {known}."
        ) from None
    is_rate = re.fullmatch(r"(growth|cagr)\((?:[^()]|\([^()]*\))*\)", source)
    return f"{'' if shown == value else 'about '}{text}{'%' if is_rate else ''}"


def _as_python(expression: str) -> str:
    text = " ".join(expression.lower().translate(_SYMBOLS).split()).rstrip("=? ")
    # Inside a call, 100,120 is two arguments unless the arguments are set apart by ", ".
    if not re.search(r"[a-z]\(", text) or ", " in text:
        text = _GROUPED.sub(lambda match: match[0].replace(",", ""), text)
    text = _SCALED.sub(lambda match: f"({match[1]}*1e{_SCALES[match[2]]})", text)
    text = re.sub(r"(?<=[\d)]) ?x ?(?=[\d(])", "*", text)
    if added := _with_added_percentages(text):
        return added
    return _PERCENT.sub(lambda m: (f"({m[1]}/100)" if m[1] != ")" else ")/100") + ("*" if m[2] else ""), text)


def _with_added_percentages(text: str) -> str:
    """As on a desk calculator, 80 + 15% is 92, and 100 - 10% - 5% is 85.5. Empty for any other expression."""
    factors = ""
    while added := _ADDED_PERCENT.fullmatch(text):
        text, factors = added[1], f"*(1{added[2]}{added[3]}/100){factors}"
    return f"({text}){factors}" if factors and "%" not in text else ""


def _evaluate(source: str) -> Decimal:
    def number(node: ast.Constant) -> Decimal:
        if type(node.value) not in (int, float):
            raise ValueError("not a number")
        # The digits as typed: a float would already have rounded them.
        return Decimal(ast.get_source_segment(source, node) or "")

    evaluator: Any = SimpleEval(operators=_OPERATORS, functions=_FUNCTIONS, names={})
    allowed = {kind: evaluator.nodes[kind] for kind in (ast.Expr, ast.BinOp, ast.UnaryOp, ast.Call)}
    evaluator.nodes = allowed | {ast.Constant: number}
    value = evaluator.eval(source, previously_parsed=ast.parse(source, mode="eval").body)
    if not value.is_finite():
        raise ZeroDivisionError
    return _CONTEXT.plus(value)

"""Arithmetic as people put it in words, made into the calculator's expression."""

import re

from briefroom.text.dates import YEAR
from briefroom.text.patterns import lazy

_SUM_OPENER = lazy(r"(?:what(?:'s| is)|calculate|compute|how much is|сколько будет|посчитай|berechne):?\s+", re.I)
_SUM_WORDS = {
    "plus": "+",
    "minus": "-",
    "times": "*",
    "multiplied by": "*",
    "divided by": "/",
    "percent": "%",
    "to the power of": "**",
}
_ARITHMETIC = lazy(
    r"(?:[\d\s.,()+\-*/×÷^%$€£=x−]|of|thousand|million|billion|trillion|bn|growth|cagr|sqrt|round|sum|avg"
    # A letter is a scale only after a number, so 10-K is no subtraction.
    r"|(?:(?<=\d)|(?<=\d ))[kmbe]\b)+",
    re.I,
)
_MORE_THAN = lazy(r"([\d.]+) ?(?:%|percent) (more|less) than ([$€£]?[\d.,]+(?: \w+illion)?)", re.I)
_FROM_TO = lazy(
    r"(?:growth|change|increase|cagr)\b.*? from (\S+(?: \w+illion)?) to (\S+(?: \w+illion)?)"
    r"(?: (?:over|in) (\d+) years)?$",
    re.I,
)


def expression_in(text: str) -> str:
    """Empty if the text is not a sum."""
    text = text[:600].rstrip("?. ")
    if (match := _FROM_TO.search(text)) and _are_amounts(match[1], match[2]):
        return f"cagr({match[1]}, {match[2]}, {match[3]})" if match[3] else f"growth({match[1]}, {match[2]})"
    opener = _SUM_OPENER.match(text)
    if match := _MORE_THAN.fullmatch(text, opener.end() if opener else 0):
        return f"{match[3]} * (1 {'+' if match[2].lower() == 'more' else '-'} {match[1]}%)"
    expression = re.sub(
        rf"\b({'|'.join(_SUM_WORDS)})\b",
        lambda word: _SUM_WORDS[word[0]],
        text[opener.end() if opener else 0 :].lower(),
    )
    has_operation = re.search(r"\d", expression) and re.search(r"[+\-*/×÷^%x(]", expression)
    return expression if has_operation and _ARITHMETIC.fullmatch(expression) else ""


def _are_amounts(first: str, second: str) -> bool:
    """The growth "from 2020 to 2023" is that of something else, between those years."""
    return bool(_ARITHMETIC.fullmatch(first + second)) and not re.fullmatch(f"{YEAR} {YEAR}", f"{first} {second}")

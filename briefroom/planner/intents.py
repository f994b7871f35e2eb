"""What a request asks for, read by rule. The built-in planner acts on it; with a model it only narrows the tools."""

import re
import tomllib
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Literal

from briefroom.languages import named_language

Kind = Literal[
    "briefing", "company_fact", "compare", "report", "research", "read_page", "calculate", "time", "past_requests",
    "past_files", "recall", "list", "read", "search_files", "create", "update", "undo", "make_folder", "translate",
    "redact", "export", "greeting", "write", "erase",
]  # fmt: skip

MAX_PLAIN_WORDS = 7
_READ_CHARACTERS = 600


@dataclass(frozen=True)
class Intent:
    kind: Kind
    subject: str = ""
    """The company, topic, expression, place or path that the request is about."""
    details: dict[str, str] = field(default_factory=dict)

    @property
    def is_plain(self) -> bool:
        """The subject looks like a name and nothing more."""
        return 0 < len(self.subject.split()) <= MAX_PLAIN_WORDS


_POLITE = re.compile(
    r"^(?:(?:please|can you|could you|would you|i(?:'d| would) like(?: you to)?|i(?= need| want)|bitte)[, ]+)*", re.I
)
_AFTER_A_NAME = re.compile(
    r"\s+(?:please|bitte|ahead of|before (?:my|our|the)|for (?:my|our|tomorrow|a meeting|the meeting|project)|"
    r"focus\w* on|with a focus|using|based on|from (?:my|the|its)|and (?:then|save|export|translate|make))\b|"
    r"[;?!\n]| [–—-] |"
    r",(?! ?(?:inc|ltd|llc|l\.?p|corp|co|plc|s\.?a|n\.?v)\b)|(?<=\w{4})\. ",
    re.IGNORECASE,
)
_SUM_OPENER = re.compile(r"(?:what(?:'s| is)|calculate|compute|how much is|сколько будет|посчитай|berechne):?\s+", re.I)
_SUM_WORDS = {
    "plus": "+",
    "minus": "-",
    "times": "*",
    "multiplied by": "*",
    "divided by": "/",
    "percent": "%",
    "to the power of": "**",
}
_ARITHMETIC = re.compile(
    r"(?:[\d\s.,()+\-*/×÷^%$€£=x−]|of|thousand|million|billion|trillion|bn|[kmbe]\b|growth|cagr|sqrt|round|sum|avg)+",
    re.I,
)
_FROM_TO = re.compile(
    r"(?:growth|change|increase|cagr)\b.*? from (\S+(?: \w+illion)?) to (\S+(?: \w+illion)?)"
    r"(?: (?:over|in) (\d+) years)?$",
    re.I,
)


def read_intent(request: str) -> Intent:
    text = _POLITE.sub("", request.strip(), count=1)
    if expression := _arithmetic(text):
        return Intent("calculate", expression)
    opening = text[:_READ_CHARACTERS].replace("’", "'")
    topic = _without_language(opening)
    for kind, pattern, reads_to_the_end in _rules():
        is_research = kind in ("briefing", "compare", "report")
        if match := re.match(pattern, text if reads_to_the_end else topic if is_research else opening, re.IGNORECASE):
            return _intent(kind, match)
    return Intent("research", topic)


@cache
def _rules() -> list[tuple[Kind, str, bool]]:
    phrasings = tomllib.loads(Path(__file__).with_name("phrasings.toml").read_text(encoding="utf-8"))
    pieces = phrasings["pieces"]
    piece = re.compile("|".join(sorted(pieces, key=len, reverse=True)))
    return [
        (rule["kind"], piece.sub(lambda name: pieces[name[0]], pattern), rule.get("reads_to_the_end", False))
        for rule in phrasings["rules"]
        for pattern in rule["patterns"]
    ]


def _intent(kind: Kind, match: re.Match[str]) -> Intent:
    groups = {name: value for name, value in match.groupdict().items() if value is not None}
    subject = groups.pop("subject", "") or groups.pop("bare", "")
    if kind == "briefing":
        subject = _AFTER_A_NAME.split(subject, maxsplit=1)[0]
    details = {name: _unquoted(value) for name, value in groups.items()}
    return Intent(kind, _unquoted(subject.strip().rstrip("?!.,")), details)


def _without_language(text: str) -> str:
    if not (named := named_language(text)):
        return text
    start, end = named[1]
    return (text[:start].rstrip(" ,(") + text[end:].removeprefix(" языке").removeprefix(")")).strip(" ,")


def _unquoted(text: str) -> str:
    match = re.fullmatch(r"[\"'“«`](.*)[\"'”»`]\.?", text.strip(), re.DOTALL)
    return match[1] if match else text.strip()


def _arithmetic(text: str) -> str:
    text = text[:600].rstrip("?. ")
    if (
        (match := _FROM_TO.search(text))
        and _ARITHMETIC.fullmatch(match[1] + match[2])
        and not re.search(r"from (19|20)\d\d to (19|20)\d\d$", text)
    ):
        return f"cagr({match[1]}, {match[2]}, {match[3]})" if match[3] else f"growth({match[1]}, {match[2]})"
    opener = _SUM_OPENER.match(text)
    expression = re.sub(
        rf"\b({'|'.join(_SUM_WORDS)})\b",
        lambda word: _SUM_WORDS[word[0]],
        text[opener.end() if opener else 0 :].lower(),
    )
    is_sum = (
        re.search(r"\d", expression) and re.search(r"[+\-*/×÷^%x(]", expression) and _ARITHMETIC.fullmatch(expression)
    )
    return expression if is_sum else ""

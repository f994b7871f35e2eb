"""What a request asks for, read by rule. The built-in planner acts on it; with a model it only narrows the tools."""

import re
import tomllib
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from briefroom.planner.sums import expression_in
from briefroom.text.languages import named_language
from briefroom.text.names import LEGAL_FORM
from briefroom.text.patterns import lazy

if TYPE_CHECKING:
    from briefroom.companies.queries import Query

Kind = Literal[
    "briefing", "company_fact", "figures", "compare", "report", "research", "read_page", "calculate", "time",
    "count_days", "past_requests", "past_files", "recall", "list", "read", "search_files", "create", "update", "undo",
    "make_folder", "translate", "redact", "export", "save_as", "greeting", "thanks", "write", "opinion", "erase",
    "note", "form", "move", "delete", "unclear_change", "annual_report", "check",
]  # fmt: skip

MAX_PLAIN_WORDS = 7
_READ_CHARACTERS = 600
_MAKES_A_DOCUMENT = ("briefing", "compare", "report")
_OFTEN_MISTYPED = ("briefing", "brief", "compare", "generate", "revenue")


@dataclass(frozen=True)
class Intent:
    kind: Kind
    subject: str = ""
    """The company, topic, expression, place or path that the request is about."""
    details: dict[str, str] = field(default_factory=dict)
    names: tuple[str, ...] = ()
    """The companies that the subject is known to name, where it is more than one name."""
    query: "Query | None" = None
    """The figures that are asked for."""
    then: "Intent | None" = None
    """What is to be done with the document afterwards."""

    @property
    def is_plain(self) -> bool:
        """The subject looks like a name and nothing more."""
        return 0 < len(self.subject.split()) <= MAX_PLAIN_WORDS


class _Rule(NamedTuple):
    kind: Kind
    pattern: re.Pattern[str]
    reads_to_the_end: bool
    fact: str


_POLITE = lazy(
    r"^(?:(?:please|pls|(?:can|could|would) (?:you|u)|i(?:'d| would) like(?: you to)?|i(?= need| want)|bitte"
    r"|(?:hi|hey|hello|thanks|ok|great)[,!.](?= \w+ )|hey(?= \w+ ))[, ]+)*",
    re.I,
)
_AFTER_A_NAME = lazy(
    r"\s+(?:please|pls|plz|thanks|thx|asap|bitte|ahead of|before (?:my|our|the)|"
    r"for (?:my|our|tomorrow|a meeting|the meeting|project)|"
    r"focus\w* on|with a focus|using|based on|from (?:my|the|its)|and (?:then|save|export|translate|make))\b|"
    r"[;?!\n]| [–—-] |"
    rf",(?! ?(?!as\b){LEGAL_FORM}|(?-i: [A-Z][^,]{{0,40}}(?:, [^,]{{1,40}}){{0,6}},? and [A-Z]))"
    r"|(?<=\w{4})\. ",
    re.IGNORECASE,
)
_NAMES_NO_COMPANY = lazy(
    r"(?:\w+ (?:me )?(?=an?\b))?(?:(?:an?|my|our|new|quick|short|company|client)\b\W*)+", re.IGNORECASE
)
_BRIEFING_ALONE = lazy(
    r"(?:please )?(?:brief me|(?:generate|create|write|make|prepare|give me) a (?:company |client )?briefing)"
    r" (?:for|on|about) (?!.*(?:'s? | of ))(?P<subject>[\w &'-]+)[.!]?",
    re.I,
)
_THEN = lazy(r"(?:[,.]? and(?: then)?|[,.]? then|[,.]) (?=(?:save|export|convert) )", re.I)


def read_intent(request: str) -> Intent:
    if match := briefing_alone(request):
        return _intent("briefing", match)
    text = _POLITE.sub("", request.strip(), count=1)
    if expression := expression_in(text):
        return Intent("calculate", expression)
    first, *rest = _THEN.split(text[:_READ_CHARACTERS], maxsplit=1)
    if rest and (then := _by_rule(rest[0])).kind in ("save_as", "export"):
        intent = _by_rule(first)
        if intent.kind in (*_MAKES_A_DOCUMENT, "research"):
            return replace(intent, kind="report" if intent.kind == "research" else intent.kind, then=then)
    return _by_rule(text)


def briefing_alone(request: str) -> re.Match[str] | None:
    """Matches "Brief me on Home Depot", but not if it goes on with "and save it". Such a request is in English.

    It needs none of the rules, whose compiling would hold up a run's first request.
    """
    found = _BRIEFING_ALONE.fullmatch(request.strip().replace("’", "'"))
    name = found["subject"].split() if found else []
    is_a_name = 0 < len(name) <= MAX_PLAIN_WORDS and not any(map(str.islower, name))
    return found if is_a_name and not named_language(request) else None


def guess_intent(topic: str) -> Intent | None:
    """What a request for research means instead, if the subject that is found here is a company's name."""
    text = respelled(topic)
    matches = ((rule, rule.pattern.match(text)) for rule in _rules(guesses=True))
    return next((_intent(rule.kind, match, rule.fact) for rule, match in matches if match), None)


def _by_rule(text: str) -> Intent:
    opening = text[:_READ_CHARACTERS].replace("’", "'")
    topic = without_language(opening)
    corrected = respelled(topic)
    for rule in _rules(guesses=False):
        is_research = rule.kind in (*_MAKES_A_DOCUMENT, "company_fact")
        read = text if rule.reads_to_the_end else corrected if is_research else opening
        if match := rule.pattern.match(read):
            return _intent(rule.kind, match, rule.fact)
    return Intent("research", topic)


@cache
def phrasings() -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_name("phrasings.toml").read_text(encoding="utf-8"))


@cache
def _rules(*, guesses: bool) -> list[_Rule]:
    pieces = phrasings()["pieces"] | {"FACT": f"(?P<fact>{'|'.join(phrasings()['facts'].values())})"}
    piece = re.compile("|".join(sorted(pieces, key=len, reverse=True)))
    return [
        _Rule(
            rule["kind"],
            lazy(piece.sub(lambda name: pieces[name[0]], pattern), re.IGNORECASE),
            rule.get("reads_to_the_end", False),
            rule.get("fact", ""),
        )
        for rule in phrasings()["rules"]
        for pattern in rule["patterns"]
        if rule.get("guess", False) == guesses
    ]


def _intent(kind: Kind, match: re.Match[str], fact: str = "") -> Intent:
    groups = {name: value for name, value in match.groupdict().items() if value is not None}
    subject = groups.pop("subject", "") or groups.pop("bare", "")
    if kind == "briefing":
        subject = _AFTER_A_NAME.split(subject, maxsplit=1)[0]
        subject = "" if _NAMES_NO_COMPANY.fullmatch(subject) else subject
    details = {name: value if name == "whole" else unquoted(value) for name, value in groups.items()}
    if kind == "company_fact":
        facts = phrasings()["facts"]
        details["fact"] = fact or next(key for key in facts if re.fullmatch(facts[key], groups["fact"], re.I))
    return Intent(kind, unquoted(subject.strip().rstrip("?!.,")), details)


def respelled(text: str) -> str:
    """With slips put right in the words that rules turn on. A capital inside the text marks a name, which stays."""

    def meant(match: re.Match[str]) -> str:
        word = match[0].lower()
        # Letters are swapped, dropped or doubled; one that is foreign to the word makes another word.
        near = [known for known in _OFTEN_MISTYPED if known[0] == word[0] and set(word) <= set(known)]
        if not near or word in near:
            return match[0]
        from rapidfuzz.distance import OSA

        return next((known for known in near if OSA.distance(word, known) == 1), match[0])

    return re.sub(r"(?:^[A-Z]|\b[a-z])[a-z]{4,9}\b", meant, text)


def without_language(text: str) -> str:
    if not (named := named_language(text)):
        return text
    start, end = named[1]
    before = re.sub(r"\b(?:and )?(?:answer|reply|respond)(?: it| me)? $", "", text[:start], flags=re.I)
    return (before.rstrip(" ,(") + text[end:].removeprefix(" языке").removeprefix(")")).strip(" ,")


def unquoted(text: str) -> str:
    match = re.fullmatch(r"[\"'“«`](.*)[\"'”»`]\.?", text.strip(), re.DOTALL)
    return match[1] if match else text.strip()

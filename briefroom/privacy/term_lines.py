"""Reading a line of the never-send list as its writer meant it."""

import re

from briefroom.privacy.code_names import bare_name
from briefroom.privacy.given_names import GIVEN_NAMES, WORDY_SURNAMES
from briefroom.privacy.words import key_of
from briefroom.text.names import spoken_name, without_legal_form

CIK = re.compile(r"(?:CIK\W*)?0*(\d{4,10})", re.I)

_SHORTEST_DERIVED_TERM = 2
_MOST_WORDS_SHORTENED = 3
_BULLET = re.compile(r"\s*(?:[-*•]|\d{1,3}[.)])\s+")
_BRACKETED = re.compile(r"[(\[]([^()\[\]]*)[)\]]")
_EXCHANGE = re.compile(r"\b(?:[A-Z]{3,8}|Nasdaq|(?i:ticker)): ?(?=[A-Z0-9.]{1,6}(?:[^\w.]|$))")
# Not the comma of 410,500, nor the slash of A/S.
_SEPARATOR = re.compile(
    r"[;|，、]|(?<!\d),|,(?!\d)|: | (?:[-–—=/]|->|→) |(?<=[^\W\d]{3})/(?=[^\W\d]{3})|\b(?:aka|a\.k\.a\.|formerly) "
)
_AND = re.compile(r" (?:and|or|und|oder|et|y|и) ")
_QUOTES = " \"'“”„«»‘’"


def names_on(line: str) -> list[str]:
    """The names that a line lists: "NVIDIA Corporation (NVDA), Project Kestrel" has three."""
    line = line[bullet.end() :] if (bullet := _BULLET.match(line)) else line
    if "://" in line or CIK.fullmatch(line.strip()):
        return [line.strip()]
    # Brackets before a legal form, as in "Acme (UK) Ltd", only tell one Acme from another.
    unwrapped = _BRACKETED.sub(lambda aside: "" if _precedes_form(aside) else f";{aside[1]};", _EXCHANGE.sub("", line))
    parts = [part.strip(_QUOTES) for part in _SEPARATOR.split(unwrapped)]
    names = [" ".join(part.split()) for part in parts if without_legal_form(part)]
    # "Marks and Spencer" is one name, but the "and" that ends a list or follows a code name parts two.
    if names and (names[1:] or bare_name(names[-1]) != names[-1]):
        names[-1:] = filter(without_legal_form, _AND.split(names[-1]))
    return [name for name in names if len(key_of(name)) >= _SHORTEST_DERIVED_TERM] or [line.strip()]


def other_spellings(term: str) -> list[str]:
    """The term, with what gives it away as well: Apple for Apple Inc., Bluefin for Project Bluefin."""
    cik = CIK.fullmatch(term.strip())
    is_code_name = bare_name(term) != term
    derived = [bare_name(term) if is_code_name else without_legal_form(term), cik[1] if cik else ""]
    return [term, *(other for other in derived if other != term and len(key_of(other)) >= _SHORTEST_DERIVED_TERM)]


def protected_by(line: str, public: frozenset[str] = frozenset()) -> list[str]:
    """All that a line keeps inside. A short name is a guess, which a term with its key in `public` takes back."""
    found: list[str] = []
    for name in names_on(line):
        short = _short_name(name)
        found += [*other_spellings(name), *([short] if len(key_of(short)) > 2 and key_of(short) not in public else [])]
    return list(dict.fromkeys(found))


def _short_name(name: str) -> str:
    """JPMorgan for JPMorgan Chase, and Okafor for Jonathan Okafor."""
    words = without_legal_form(name).split()
    if not 1 < len(words) <= _MOST_WORDS_SHORTENED or bare_name(name) != name:
        return ""
    if words[0].lower() in GIVEN_NAMES:
        return "" if words[-1].lower() in WORDY_SURNAMES else words[-1]
    return spoken_name(name)


def _precedes_form(aside: re.Match[str]) -> bool:
    rest = _SEPARATOR.split(aside.string[aside.end() :])[0]
    return bool(key_of(rest)) and not without_legal_form(rest)

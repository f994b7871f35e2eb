"""Which line of a statement a printed label names. docs/architecture.md explains how the phrases are written."""

import re
import tomllib
import unicodedata
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from briefroom.finance.catalogue import metrics
from briefroom.text.patterns import lazy

_LONGEST_LABEL = 220
# A report may repeat each label in another script.
_WORD = lazy(r"[a-zøæœłđа-я]+")
_BRACKETED = lazy(r"\([^()]*\)|\[[^\[\]]*\]")
_RAISED = lazy("[⁰¹²³⁴-⁹˒]")


def rank(key: str, label: str) -> int | None:
    """The place of the first of the key's phrases that the label fits; None if it fits none.

    `key` is a metric, or an entry of labels.toml.
    """
    return _rank(key, label) if len(label) <= _LONGEST_LABEL else None


def fits(key: str, label: str) -> bool:
    return rank(key, label) is not None


def says(key: str, text: str) -> bool:
    """Whether one of the key's phrases stands anywhere in a text, such as a title."""
    return bool(_patterns(key).search(_readings(text[-_LONGEST_LABEL * 3 :])[-1]))


def is_joining(word: str) -> bool:
    """As "of" and "der" are, with which no label starts or ends."""
    return len(word) > 1 and _replacements().get("".join(_folded(word))) == "" and word.isalpha()


def is_a_loss(label: str) -> bool:
    """As "Net loss" is, and "Net profit/(loss)" is not."""
    said = set(_folded(label))
    losses, profits = (set(_folded(_vocabulary()[name])) for name in ("losses", "profits"))
    return not said.isdisjoint(losses) and said.isdisjoint(profits)


@lru_cache(maxsize=50_000)
def _rank(key: str, label: str) -> int | None:
    found = (_patterns(key).fullmatch(reading) for reading in _readings(label))
    return min((int(str(match.lastgroup)[1:]) for match in found if match), default=None)


@lru_cache(maxsize=5000)
def _readings(label: str) -> tuple[str, ...]:
    """Without what stands in brackets, and with it. "Profit/(loss) for the year" is "profit year "."""
    return tuple(dict.fromkeys(map(_plain, (_BRACKETED.sub(" ", label), label))))


def _plain(text: str) -> str:
    said: list[str] = []
    for word in filter(None, map(_plain_word, _folded(text))):
        if said[-1:] != [word]:
            said.append(word)
    return "".join(f" {word}" for word in said) + " "


def _plain_word(word: str) -> str:
    if word in (replaced := _replacements()):
        return replaced[word]
    return "" if len(word) == 1 else word.removesuffix("s") if len(word) > 3 else word


def _folded(text: str) -> list[str]:
    """Without accents, which capitals and recognised text often lack."""
    letters = unicodedata.normalize("NFKD", _RAISED.sub("", text).casefold())
    return _WORD.findall("".join(letter for letter in letters if not unicodedata.combining(letter)))


@cache
def _vocabulary() -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))


@cache
def _replacements() -> dict[str, str]:
    known = _vocabulary()
    results = dict.fromkeys(_folded(f"{known['profits']} {known['losses']}"), "profit")
    return dict.fromkeys(_folded(known["ignored"]), "") | results


@cache
def _patterns(key: str) -> re.Pattern[str]:
    phrases = metrics()[key].printed if key in metrics() else _vocabulary()["phrases"][key]
    # A phrase that holds nothing but exclusions lends them to all.
    barred = [token for phrase in phrases if phrase.startswith("!") for token in phrase.split()]
    wanted = (phrase for phrase in phrases if not phrase.startswith("!"))
    listed = "|".join(f"(?P<p{at}>{''.join(map(_token, phrase.split()))} )" for at, phrase in enumerate(wanted))
    return re.compile(f"{''.join(map(_token, barred))}(?:{listed or '(?!)'})")


def _token(token: str) -> str:
    if token == "...":
        return r"(?: \w+)*?"
    words = "|".join(map(_word_pattern, token.strip("!?").split("|")))
    return f"(?!.* (?:{words}) )" if token.startswith("!") else f"(?: (?:{words})){'?' * token.endswith('?')}"


def _word_pattern(word: str) -> str:
    """A hyphen joins words within one alternative."""
    if "*" not in word:
        plain = _plain(word).strip()
        assert plain, f"{word} is ignored in every label"
        return plain
    stems = (re.sub("s$", "", one).split("*") for one in word.split("-"))
    return " ".join(r"\w*".join("".join(_folded(part)) for part in stem) for stem in stems)

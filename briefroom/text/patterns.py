"""Helpers for building and applying regular expressions."""

import re
from collections.abc import Iterable
from itertools import groupby
from operator import itemgetter
from typing import cast

Span = tuple[int, int]


class _Lazy:
    def __init__(self, pattern: str, flags: int) -> None:
        self.pattern, self._flags = pattern, flags
        self._compiled: re.Pattern[str] | None = None

    def __getattr__(self, name: str) -> object:
        """Keeps what it fetched, so that a second use costs nothing."""
        self._compiled = self._compiled or re.compile(self.pattern, self._flags)
        value = vars(self)[name] = getattr(self._compiled, name)
        return value


def lazy(pattern: str, flags: int = 0) -> re.Pattern[str]:
    """A pattern that is compiled on first use: there are hundreds, and a run needs few.

    It has a pattern's methods, but cannot be passed to the functions of `re`.
    """
    return cast(re.Pattern[str], _Lazy(pattern, flags))


def any_of(spellings: Iterable[str]) -> str:
    """A pattern for the longest of these spellings, in which a space stands for any kind of space.

    Spellings that start alike share a branch, as in `m(?:io|rd)`, which is several times quicker to search for.
    """
    return f"(?:{_branches(sorted(spellings))})"


def _branches(ordered: list[str]) -> str:
    branches = [
        (r"\s" if first == " " else re.escape(first)) + _branches([spelling[1:] for spelling in group])
        for first, group in groupby(filter(None, ordered), key=itemgetter(0))
    ]
    may_end_here = bool(branches) and "" in ordered
    return f"(?:{'|'.join(branches)}){'?' * may_end_here}" if branches[1:] or may_end_here else "".join(branches)


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


def blank(text: str, spans: list[Span], filler: str = "\0") -> str:
    """The text with these ordered spans struck out, and every offset kept."""
    pieces, position = [], 0
    for start, end in spans:
        pieces += [text[position:start], filler * (end - start)]
        position = end
    return "".join(pieces) + text[position:]


def trimmed(text: str, start: int, end: int) -> Span:
    """The stretch without the white space at its ends."""
    stretch = text[start:end]
    start += len(stretch) - len(stretch.lstrip())
    return start, start + len(stretch.strip())

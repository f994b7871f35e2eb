"""Citation marks: [1], [1][4], [1, 4] and [2-4], and the other ways in which models and editors write them."""

import re
from collections.abc import Iterable, Mapping

from briefroom.text.patterns import lazy

UNVERIFIED = "[unverified]"

# Four digits in brackets are a year, and a range is a citation only while it is short.
_ITEM = r"[0-9]{1,3}(?: ?[-–] ?[0-9]{1,3})?"
_LONGEST_RANGE = 50
_SOURCE = r"(?i:sources?|quellen?|fuentes?|источники?)[ :#_]{0,3}"
_PREFIX = rf"(?:{_SOURCE}|(?i:cite|citation|doc(?:ument)?|refs?\.?|web)[ :_]{{0,2}}|[#^])"
_NUMBERS = rf"{_ITEM}(?:(?: ?[,;&] ?|,? and ){_PREFIX}?{_ITEM}){{0,50}}"
# The place within the source, as in [1, p. 4], [1: Item 7] and 【3:0†source】.
_PLACE_WORD = r"(?i:pp?\.|s\.|с\.|стр\.|§|(?:pages?|seite|página|section|item|table|note|slide|sheet|para)\b)"
_PLACE = rf"(?:(?:(?::[0-9]{{1,3}})?†|[,;:]? ?{_PLACE_WORD})[^\[\]()【】;\n]{{0,80}}?)?"
_INSIDE = rf"{_PREFIX}?{_NUMBERS}{_PLACE}(?:; ?{_PREFIX}?{_ITEM}{_PLACE}){{0,10}}\^?"
_NO_LINK = r"(?!\((?:https?:|www\.))"
CITATION = lazy(
    rf"(?<!\\)(?:\[\[{_INSIDE}\]\]{_NO_LINK}|[\[【［]{_INSIDE}[\]】］]{_NO_LINK}|\\\[{_INSIDE}\\\]"
    rf"|\((?={_SOURCE}){_INSIDE}\)|<sup>\[?{_NUMBERS}\]?</sup>)"
)
_RUN = lazy(rf"(?P<space>[ \t]?)(?:{CITATION.pattern})+")
_PLACE_TO_END = lazy(rf"(?:(?::[0-9]{{1,3}})?†|(?<![^\W\d]){_PLACE_WORD})[^;]*")
_PLAIN_RUN = lazy(r"[ \t]?(?:\[[0-9][0-9, –-]*\])+")
# Gemini opens the stretch that it is about to cite with this.
_CITE_START = "[cite_start]"


def cited_numbers(text: str) -> list[int]:
    """The numbers that a text cites, each once, in order of appearance."""
    numbers: list[int] = []
    for mark in CITATION.finditer(text):
        for item in re.findall(_ITEM, _PLACE_TO_END.sub("", mark[0])):
            ends = [int(end) for end in re.split("[-–]", item)]
            numbers += range(ends[0], ends[-1] + 1) if 0 < ends[-1] - ends[0] <= _LONGEST_RANGE else ends
    return list(dict.fromkeys(numbers))


def write_citations(numbers: Iterable[int]) -> str:
    return "".join(f"[{n}]" for n in dict.fromkeys(numbers))


def in_square_brackets(text: str) -> str:
    """The text with every other form of citation, such as (Source 1) or 【1†L3】, written as [1]."""

    def rewrite(run: re.Match[str]) -> str:
        defines_footnote = run[0].startswith("[^") and run.string.startswith(":", run.end())
        if _PLAIN_RUN.fullmatch(run[0]) or defines_footnote:
            return run[0]
        follows_word = bool(run.string[run.start() - 1 : run.start()].strip())
        return (" " if follows_word else run["space"]) + write_citations(cited_numbers(run[0]))

    return _RUN.sub(rewrite, text.replace(_CITE_START, ""))


def escape_citations(markdown: str) -> str:
    """For a source's own words, already escaped as Markdown: its footnote marks must not pass for our citations."""

    def disarm(mark: re.Match[str]) -> str:
        return mark[0].removesuffix("\\]") + "]" if mark[0].startswith("\\") else f"\\{mark[0]}"

    return CITATION.sub(disarm, markdown)


def strip_citations(text: str) -> str:
    """The text without its citation marks, or the space before them."""
    return _RUN.sub("", text)


def without_unverified(text: str) -> str:
    """The text without the marks of failed claims, or the space before them."""
    return text.replace(f" {UNVERIFIED}", "").replace(UNVERIFIED, "")


def renumber(text: str, mapping: Mapping[int, int | None]) -> str:
    """Give citations new numbers. One that maps to None is removed; one that is not in the mapping stays."""

    def rewrite(run: re.Match[str]) -> str:
        old = cited_numbers(run[0])
        new = [n for n in (mapping.get(n, n) for n in old) if n is not None]
        if new == old:
            return run[0]
        return run["space"] + write_citations(new) if new else ""

    return _RUN.sub(rewrite, text)

"""Citation marks: [1], [1][4], [1, 4] and [2-4], and the 【1】 and 【1†L3】 of some models."""

import re
from collections.abc import Iterable, Mapping

UNVERIFIED = "[unverified]"

# Four digits in brackets are a year, and a range is a citation only while it is short.
_ITEM = r"[0-9]{1,3}(?: ?[-–] ?[0-9]{1,3})?"
_LONGEST_RANGE = 50
_PLACE = r"(?:†[^\[\]【】\n]{0,80})?"
CITATION = re.compile(rf"(?<!\\)[\[【]\^?({_ITEM}(?: ?[,;] ?{_ITEM}){{0,50}}){_PLACE}[\]】](?!\((?:https?:|www\.))")
_RUN = re.compile(rf"(?P<space>[ \t]?)(?:{CITATION.pattern})+")


def cited_numbers(text: str) -> list[int]:
    """The numbers that a text cites, each once, in order of appearance."""
    numbers: list[int] = []
    for mark in CITATION.finditer(text):
        for item in re.split("[,;]", mark[1]):
            ends = [int(end) for end in re.split("[-–]", item)]
            numbers += range(ends[0], ends[-1] + 1) if 0 < ends[-1] - ends[0] <= _LONGEST_RANGE else ends
    return list(dict.fromkeys(numbers))


def write_citations(numbers: Iterable[int]) -> str:
    return "".join(f"[{n}]" for n in dict.fromkeys(numbers))


def in_square_brackets(text: str) -> str:
    """The text with 【1】 and 【1†L3】 written as [1]."""

    def rewrite(run: re.Match[str]) -> str:
        if not re.search("[【†】]", run[0]):
            return run[0]
        follows_word = bool(text[run.start() - 1 : run.start()].strip())
        return (" " if follows_word else run["space"]) + write_citations(cited_numbers(run[0]))

    return _RUN.sub(rewrite, text)


def strip_citations(text: str) -> str:
    """The text without its citation marks, or the space before them."""
    return _RUN.sub("", text)


def renumber(text: str, mapping: Mapping[int, int | None]) -> str:
    """Give citations new numbers. One that maps to None is removed; one that is not in the mapping stays."""

    def rewrite(run: re.Match[str]) -> str:
        old = cited_numbers(run[0])
        new = [n for n in (mapping.get(n, n) for n in old) if n is not None]
        if new == old:
            return run[0]
        return run["space"] + write_citations(new) if new else ""

    return _RUN.sub(rewrite, text)

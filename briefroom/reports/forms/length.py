"""How long a text is, in words or in lines of a page, and which of its parts fit a length."""

import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from briefroom.document.inline import plain_text
from briefroom.document.parsing import parse
from briefroom.document.writing import paragraphs
from briefroom.reports.fact_marks import unmarked
from briefroom.reports.forms.request import Form
from briefroom.text.citations import cited_numbers

# As an export sets a page of a stated length, in 10-point type.
_LINES_A_PAGE, _CHARACTERS_A_LINE = 60, 104
_TITLE_AND_FOOTER, _HEADING, _ROW, _CHART, _SOURCE = 7, 1.7, 1.3, 10.5, 0.9


class RankedBlock(NamedTuple):
    rank: float
    """The lower, the sooner it is taken."""
    heading: str
    markdown: str


def word_count(markdown: str) -> int:
    return sum(any(map(str.isalnum, word)) for word in plain_text(unmarked(markdown)).split())


def fullness(markdown: str, form: Form, *, has_charts: bool = True) -> float:
    """The part of the form's length that a text takes. It is 0 where no length is set."""
    if form.words or not form.pages:
        return word_count(markdown) / form.words if form.words else 0
    text = unmarked(markdown)
    lines = _TITLE_AND_FOOTER + _SOURCE * len(cited_numbers(text))
    for block in parse(text).blocks:
        if block.kind == "table":
            lines += _ROW * (len(block.rows) + 1) + _CHART * (has_charts and "right" in block.alignments)
        else:
            length = len(plain_text(block.markdown)) + 4 * len(cited_numbers(block.markdown))
            lines += _HEADING if block.kind == "heading" else math.ceil(length / _CHARACTERS_A_LINE) + 0.15
    return lines / (_LINES_A_PAGE * form.pages)


def fitted(blocks: Sequence[RankedBlock], form: Form, *, beside: str = "") -> str:
    """The best-ranked blocks that fit together with the text `beside`, in their own order. The first always does."""
    taken: set[int] = set()
    for index in sorted(range(len(blocks)), key=lambda index: blocks[index].rank):
        text = _joined(block for at, block in enumerate(blocks) if at in taken or at == index)
        if blocks[index].markdown and (not taken or fullness(paragraphs(beside, text), form) <= 1):
            taken.add(index)
    return _joined(blocks[index] for index in sorted(taken))


def _joined(blocks: Iterable[RankedBlock]) -> str:
    text, heading, in_list = "", "", False
    for block in blocks:
        if block.heading != heading:
            text, heading, in_list = paragraphs(text, f"## {block.heading}"), block.heading, False
        is_item = block.markdown.startswith("- ")
        text = f"{text}\n{block.markdown}" if is_item and in_list else paragraphs(text, block.markdown)
        in_list = is_item
    return text

"""From what the user selected in a preview back to its place in the file."""

import re

from briefroom.models import InputError
from briefroom.text.patterns import Span

# What Markdown holds but does not show: a link's address, a list item's number, an entity's name, a fence's language.
_UNSHOWN = re.compile(r"(?<=\])\([^()\s]{0,2000}\)|^[ >]{0,8}\d{1,9}[.)](?= )|&#?\w{2,8};|(?<=^```)\w+", re.MULTILINE)
_MARKUP = "*_`~\\"
_EMPHASIS = re.compile(r"(?<!\\)(?:\*++(?=\S)|(?<=\S)\*+|`+|~~|(?<![^\W_])_++(?=\S)|(?<=\S)_++(?![^\W_]))")
_LINK = re.compile(r"\[[^\[\]\n]{0,1000}\]\([^()\s]{0,2000}\)")
_BLANK_LINE = re.compile(r"\n[ \t\r]*\n")


def place_in_markdown(markdown: str, before: str, selected: str, after: str) -> Span:
    """The three texts are what the preview shows. A passage that occurs twice is told by how many like it precede."""
    shown = _UNSHOWN.sub(lambda hidden: " " * len(hidden[0]), markdown)
    places = [place for place, character in enumerate(shown) if character.isalnum()]
    wanted, skipped = _letters(selected), len(_letters(before))
    if not wanted:
        raise InputError("Select at least one word or figure.")
    in_file, on_screen = _starts(wanted, _letters(shown)), _starts(wanted, _letters(before + selected + after))
    if len(in_file) != len(on_screen):
        raise InputError("The place of this selection in the file cannot be told. Select a little more, or less.")
    first = in_file[on_screen.index(skipped)]
    start, end = places[first], places[first + len(wanted) - 1] + 1
    signs = re.split(r"[^\W_]+", selected)
    start -= _length_of(signs[0][::-1], markdown[:start][::-1])
    end += _length_of(signs[-1], markdown[end:])
    return _with_whole_markup(markdown, start, end)


def replaced(markdown: str, span: Span, replacement: str) -> str:
    """In "is **very much** so", replacing "is very" must leave the opening stars, before the "much" that stays."""
    start, end = span
    before, after = markdown[:start], markdown[end:]
    opening = max((blank.end() for blank in _BLANK_LINE.finditer(before)), default=0)
    for mark in _unpaired(markdown, start, end):
        if mark in _unpaired(markdown, opening, start):
            before = before.rstrip() + mark + before[len(before.rstrip()) :]
        else:
            after = after[: -len(after.lstrip()) or None] + mark + after.lstrip()
    return before + replacement + after


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, text))


def _starts(wanted: str, letters: str) -> list[int]:
    starts = [letters.find(wanted)]
    while starts[-1] >= 0:
        starts.append(letters.find(wanted, starts[-1] + 1))
    return starts[:-1]


def _length_of(signs: str, written: str) -> int:
    """How much of the start of `written` shows as `signs`, such as the "%" after a selection's last digit."""
    length = 0
    for sign in "".join(signs.split()):
        at = length
        while at < len(written) and written[at] != sign and (written[at] in _MARKUP or written[at].isspace()):
            at += 1
        if written[at : at + 1] != sign:
            break
        length = at + 1
    return length


def _with_whole_markup(markdown: str, start: int, end: int) -> Span:
    """A link that the selection cuts is taken whole, and so is emphasis whose other mark stands right beside it."""
    for link in _LINK.finditer(markdown, max(0, start - 3000), end + 3000):
        is_inside, overlaps = link.start() < start and end < link.end(), link.start() < end and start < link.end()
        if overlaps and not is_inside:
            start, end = min(start, link.start()), max(end, link.end())
    for mark in _unpaired(markdown, start, end):
        if markdown.startswith(mark, end):
            end += len(mark)
        elif markdown.endswith(mark, 0, start):
            start -= len(mark)
    return start - markdown.endswith("\\", 0, start), end


def _unpaired(markdown: str, start: int, end: int) -> list[str]:
    # What follows a mark shows whether it is one.
    marks = [mark[0] for mark in _EMPHASIS.finditer(markdown, start, end + 2) if mark.end() <= end]
    return [mark for mark in dict.fromkeys(marks) if marks.count(mark) % 2]

"""Taking lines out of a document, with the table heads, headings and blank lines that this leaves empty."""

from collections.abc import Callable, Iterator

from briefroom.document.model import LABEL_LEVEL, Line, MarkdownDocument
from briefroom.document.parsing import parse


def without_lines(text: str, is_removed: Callable[[str], bool]) -> str:
    document = parse(text)
    return _without(document, {line for line in document.lines if is_removed(document.written(line))})


def without_span(text: str, span: tuple[int, int]) -> str:
    """Without a sentence, and without its line if it was all that the line said."""
    document, (start, end) = parse(text), span
    gone = {line for line in document.lines if line.start < end and start < line.stop}
    first, last = min(line.content for line in gone), max(line.end for line in gone)
    if any(map(str.isalnum, text[first:start] + text[end:last])):
        return text[:start].rstrip(" ") + text[end:] if start > first else text[:start] + text[end:].lstrip(" ")
    return _without(document, gone)


def _without(document: MarkdownDocument, gone: set[Line]) -> str:
    gone = gone | left_empty(document, gone)
    return "".join(document.text[line.start : line.stop] for line in document.lines if line not in gone)


def left_empty(document: MarkdownDocument, gone: set[Line]) -> set[Line]:
    """The other lines that go when these do."""
    going = set(gone)
    for find in (_heads_of_empty_tables, _headings_of_empty_sections, _doubled_blank_lines):
        # Each line is added as it is found, since the next may depend on it.
        for line in find(document, going):
            going.add(line)
    return going - gone


def _heads_of_empty_tables(document: MarkdownDocument, gone: set[Line]) -> Iterator[Line]:
    for block in document.blocks:
        if block.kind == "table" and block.lines[2:] and gone.issuperset(block.lines[2:]):
            yield from block.lines[:2]


def _headings_of_empty_sections(document: MarkdownDocument, gone: set[Line]) -> Iterator[Line]:
    # From the bottom up: the levels of heading under which something was lost, and something was kept.
    every_level = frozenset(range(LABEL_LEVEL))
    lost = kept = frozenset[int]()
    for line in reversed(document.lines):
        if line.role == "heading":
            if line.level > 1 and line.level in lost - kept:
                yield line
            outer = frozenset(range(line.level))
            lost, kept = lost & outer, kept & outer
        elif document.written(line).strip() == "---":
            lost = kept = frozenset()
        elif line in gone:
            lost = every_level
        elif line.role != "blank":
            kept = every_level


def _doubled_blank_lines(document: MarkdownDocument, gone: set[Line]) -> Iterator[Line]:
    follows_blank = False
    for index, line in enumerate(document.lines):
        if line.role == "blank" and follows_blank and document.lines[index - 1] in gone:
            yield line
        elif line not in gone:
            follows_blank = line.role == "blank"

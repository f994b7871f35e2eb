"""Finds the statements of a Markdown document: sentences, bullets and table cells, each with its context."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise

from briefroom.evidence.check.layout import unwrap
from briefroom.evidence.check.links import code_blocks, without_links
from briefroom.evidence.check.tables import CELL_BORDER
from briefroom.evidence.check.vocabulary import CAVEATS, UNCLAIMED_HEADINGS
from briefroom.evidence.citations import UNVERIFIED, cited_numbers, strip_citations
from briefroom.evidence.figures.dates import blank
from briefroom.evidence.sentences import split_sentences

_HEADING = re.compile(r" {0,3}(?P<level>#{1,6})\s(?P<text>.*)|\*\*(?P<bold>[^*\d]{1,80})\*\*:?\s*$")
_BULLET = re.compile(r"[\s>]*(?:(?:[-*+•]|\d{1,3}[.)])\s+)?")
_TABLE_RULE = re.compile(r"[\s|:]*-[\s|:-]*")
_FOOTER = re.compile(r"\*\*[^*]+\*\*.*·.*(?:INTERNAL USE|PUBLIC SOURCES)")
_SOURCE_ENTRY = re.compile(r"\[\^?\d{1,3}\]:?\s")
_EMPHASIS = re.compile(r"(?<!\\)(?:\*+|`+|(?<!\w)_+|_(?!\w))|<br\s?/?>")
_CAVEAT = re.compile(rf" \((?:{CAVEATS})(?:, (?:{CAVEATS}))?\)|(?:, (?:{CAVEATS})){{1,3}}(?=\))")
_TICKER = re.compile(r"(?<=[a-z.]) \((?:(?:NYSE|NASDAQ|Nasdaq|LSE): ?)?[A-Z]{2,5}\)(?= [a-z])")
_ESCAPE = re.compile(r"\\([^\w\s])")
_NOTHING = re.compile(
    r"\W*(?:n/?a|n\.a\.|k\. ?a\.|н/д|n\.?/?d\.?|not (?:available|found|disclosed))?\W*", re.IGNORECASE
)


@dataclass(slots=True)
class Statement:
    start: int
    end: int
    text: str
    """The words alone, without marks, links or emphasis."""
    cited: list[int]
    """Its own citations, or else those of its row, its column or the line that leads into its list."""
    flagged: bool = False
    """It already carries the mark of a failed claim."""
    headings: list[str] = field(default_factory=list)
    row: str = ""
    column: str = ""
    corner: str = ""
    in_table: bool = False

    @property
    def is_question(self) -> bool:
        return self.text.rstrip("\"'”») ").endswith(("?", "？"))

    @property
    def has_caveat(self) -> bool:
        return bool(_CAVEAT.search(self.text))

    @property
    def asserted(self) -> str:
        return _TICKER.sub("", _CAVEAT.sub("", self.text))

    @property
    def full_text(self) -> str:
        names = ", ".join(filter(None, [self.row, self.column]))
        return f"{names}: {self.text}" if names else self.text


def plain_text(markdown: str) -> str:
    text = strip_citations(without_links(markdown)).replace(f" {UNVERIFIED}", "").replace(UNVERIFIED, "")
    return " ".join(_ESCAPE.sub(r"\1", _EMPHASIS.sub("", text)).split(" ")).strip()


def find_statements(markdown: str) -> list[Statement]:
    text = unwrap(blank(markdown, code_blocks(markdown)))
    lines = [line for line in re.finditer(r"[^\n\0]+", text) if not line[0].isspace()]
    statements: list[Statement] = []
    headings: dict[int, str] = {}
    header: list[str] = []
    for index, line in enumerate(lines):
        if heading := _HEADING.match(line[0]):
            level = len(heading["level"] or "#######")
            headings = {above: title for above, title in headings.items() if above < level}
            headings[level] = plain_text(heading["text"] or heading["bold"] or "").strip(" #:")
            continue
        if _FOOTER.match(line[0]) or _TABLE_RULE.fullmatch(line[0]) or _is_unclaimed(headings):
            continue
        following = lines[index + 1][0] if index + 1 < len(lines) else ""
        if "|" in line[0] and "|" in following and _TABLE_RULE.fullmatch(following):
            header = [text[start:end] for start, end in _cells(line)]
            continue
        if "|" not in line[0]:
            header = []
        if line[0].strip(" :\r").lower() in UNCLAIMED_HEADINGS:
            headings[7] = line[0].strip(" :\r")
            continue
        for statement in _row(line, header) if header else _sentences(line):
            statement.headings = list(headings.values())
            statements.append(statement)
    return statements


def _is_unclaimed(headings: dict[int, str]) -> bool:
    return any(title.lower() in UNCLAIMED_HEADINGS for title in headings.values())


def _statement(text: str, start: int, end: int) -> Statement:
    written = text[start:end]
    return Statement(start, end, plain_text(written), cited_numbers(written), UNVERIFIED in written)


def _sentences(line: re.Match[str]) -> Iterator[Statement]:
    bullet = _BULLET.match(line[0])
    offset = line.start() + (bullet.end() if bullet else 0)
    content = line.string[offset : line.end()]
    if _SOURCE_ENTRY.match(content):
        return
    for start, end in _outside_quotations(content, split_sentences(content)):
        statement = _statement(line.string, offset + start, offset + end)
        leads_in = statement.text.endswith(":") and not statement.cited and not re.search(r"\d", statement.text)
        if not leads_in and not _NOTHING.fullmatch(statement.text):
            yield statement


def _outside_quotations(text: str, spans: list[tuple[int, int]]) -> list[tuple[int, int]]:
    """A quotation of several sentences stays one statement."""
    joined: list[tuple[int, int]] = []
    opened = 0
    for start, end in spans:
        if opened % 2 and end - joined[-1][0] < 1000:
            joined[-1] = (joined[-1][0], end)
        else:
            joined.append((start, end))
            opened = 0
        opened += len(re.findall(r"[\"“”„«»]", text[start:end]))
    return joined


def _cells(line: re.Match[str]) -> list[tuple[int, int]]:
    text = line.string
    borders = [line.start() - 1, *(border.start() for border in CELL_BORDER.finditer(text, *line.span())), line.end()]
    cells = []
    for left, right in pairwise(borders):
        cell = text[left + 1 : right]
        start = left + 1 + len(cell) - len(cell.lstrip())
        cells.append((start, start + len(cell.strip())))
    return cells[line[0].lstrip().startswith("|") : -1 if line[0].rstrip().endswith("|") else None]


def _row(line: re.Match[str], header: list[str]) -> Iterator[Statement]:
    cells = [_statement(line.string, start, end) for start, end in _cells(line)]
    if not cells:
        return
    shared = [n for index, cell in enumerate(cells) if not index or not cell.text for n in cell.cited]
    for index, (cell, column) in enumerate(zip(cells, header + [""] * len(cells), strict=False)):
        names_the_row = index == 0 and len(cells) > 1 and not re.search(r"[$€£%]", cell.text)
        if names_the_row or _NOTHING.fullmatch(cell.text):
            continue
        cell.cited = cell.cited or shared or cited_numbers(column)
        cell.in_table, cell.corner = True, plain_text(header[0])
        cell.row, cell.column = cells[0].text if index else "", plain_text(column)
        if len(header) == 2 and _is_generic(cell.column):
            cell.column = ""
        yield cell


def _is_generic(column: str) -> bool:
    return bool(re.fullmatch(r"(?i)value|details?|figure|information|wert|angabe|valeur|valor|значение|", column))

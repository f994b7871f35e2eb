"""Finds the statements of a Markdown document: sentences, bullets and table cells, each with its context."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from briefroom.evidence.check.language.terms import words_of
from briefroom.evidence.check.language.vocabulary import CAVEATS, NEGATIONS, SOURCE_HEADINGS, UNCLAIMED_HEADINGS
from briefroom.evidence.check.links import code_blocks, without_links
from briefroom.evidence.check.lookup.layout import unwrap
from briefroom.models import Source
from briefroom.text.citations import CITATION, UNVERIFIED, cited_numbers, strip_citations
from briefroom.text.figures import read_figures
from briefroom.text.patterns import blank, lazy
from briefroom.text.sentences import split_sentences
from briefroom.text.tables import CELL_BORDER, TABLE_RULE

_PRECEDING = 400
_HEADING = lazy(r" {0,3}(?P<level>#{1,6})\s(?P<text>.*)|\*\*(?P<bold>[^*\d]{1,80})\*\*:?\s*$")
_BULLET = lazy(r"[\s>]*(?:(?:[-*+•]|\d{1,3}[.)])\s+)?")
_FOOTER = lazy(r"\*\*[^*]+\*\*[^·]*·.*(?:INTERNAL USE|PUBLIC SOURCES)")
_VERDICT_COUNTS = lazy(r"\*\*[^*]+:\*\* [^\d,]{0,30}\d+[^\d,]{0,30}(?:, [^\d,]{0,30}\d+[^\d,]{0,30}){0,2}")
# As code writes a source, a failed claim and a cross-check.
_APPENDIX_ENTRY = lazy(r"- (?:\[\d+\] |“.{0,500}?” (?:\[\d+\])* ?— |\*\*[^*\d]+:\*\* .*\[\d+\])")
_FENCE_OF_PROSE = lazy(r"[ `~]*(?:text|txt|plain\w*|markdown|md)?\s*")
_SOURCE_ENTRY = lazy(r"\[\^?\d{1,3}\]:?\s")
_EMPHASIS = lazy(r"(?<!\\)(?:\*+|`+|(?<!\w)_+|_(?!\w))|<br\s?/?>")
_CAVEAT = lazy(rf" \((?:{CAVEATS})(?:, (?:{CAVEATS}))?\)|(?:, (?:{CAVEATS})){{1,3}}(?=\))")
_TICKER = lazy(r"(?<=[a-z.]) \((?:(?:NYSE|NASDAQ|Nasdaq|LSE): ?)?[A-Z]{2,5}\)(?= [a-z])")
_REFERS_BACK = lazy(r"(?:Its?|Th(?:e|is) (?:segment|division|unit))\b")
_SUBJECT = lazy(r"[A-Z][\w&-]*(?: (?:and |& |of )?[A-Z][\w&-]*){0,5}")
_LABEL = lazy(r"[^\s:]{1,30}(?: [^\s:–—]{1,30}){0,4}(?=(?::| [–—]) \S)")
_CAPTION = lazy(r"\*\*[^\s*\[]+(?: [^\s*\[]+){0,6}\*\*[.:]?\s*")
_ESCAPE = lazy(r"\\([^\w\s])")
_NOTHING = lazy(r"\W*(?:n/?a|n\.a\.|k\. ?a\.|н/д|n\.?/?d\.?|not (?:available|found|disclosed))?\W*", re.IGNORECASE)


@dataclass(slots=True)
class Statement:
    start: int
    end: int
    text: str
    """The words alone, without marks, links or emphasis."""
    cited: list[int]
    """Its own citations, or else those of its row or column."""
    flagged: bool = False
    """It already carries the mark of a failed claim."""
    headings: list[str] = field(default_factory=list)
    antecedent: str = ""
    """What an opening "its" stands for, or the line that leads into its list."""
    preceding: str = ""
    """The last words before it in its paragraph."""
    row: str = ""
    column: str = ""
    corner: str = ""
    in_table: bool = False
    is_aside: bool = False
    """It stands where claims are not expected: in a heading, or in a section such as Gaps."""
    is_caption: bool = False
    """Uncited words that lead into a list, or a few in bold: a claim only if they hold a figure or go against one."""

    @property
    def label(self) -> str:
        """The writer's own name for what follows: "Supply chain" in "Supply chain: it buys from ..."."""
        label = None if self.in_table else _LABEL.match(self.text)
        return label[0] if label else ""

    @property
    def only_figures(self) -> bool:
        """Its words assert nothing, as those of a question do not."""
        return self.is_aside or self.text.rstrip("\"'”») ").endswith(("?", "？"))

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


def find_statements(markdown: str, sources: Sequence[Source] = ()) -> list[Statement]:
    """The sources tell what is only shown, and not claimed: a title in a heading, or a file in a code block."""
    blocks = code_blocks(markdown)
    text = unwrap(blank(markdown, blocks))
    lines = [line for line in re.finditer(r"[^\n\0]+", text) if not line[0].isspace()]
    is_finished = any(_FOOTER.match(line[0]) for line in lines) or any(
        _VERDICT_COUNTS.fullmatch(line[0]) for line in lines[-1:]
    )
    statements = [statement for block in blocks for statement in _in_code(markdown, *block, sources)]
    headings: dict[int, str] = {}
    header: list[str] = []
    lead_in = ""
    for index, line in enumerate(lines):
        if heading := _HEADING.match(line[0]):
            level = len(heading["level"] or "#######")
            headings = {above: title for above, title in headings.items() if above < level}
            statements += _in_heading(line, heading, list(headings.values()), sources)
            headings[level], lead_in = plain_text(heading["text"] or heading["bold"] or "").strip(" #:"), ""
            continue
        section = next((title.lower() for title in headings.values() if title.lower() in UNCLAIMED_HEADINGS), "")
        if TABLE_RULE.fullmatch(line[0]) or (section and is_finished and _APPENDIX_ENTRY.match(line[0])):
            continue
        is_reference = bool(_FOOTER.match(line[0]) or _SOURCE_ENTRY.match(text, _content_start(line), line.end()))
        following = lines[index + 1][0] if index + 1 < len(lines) else ""
        if "|" in line[0] and "|" in following and TABLE_RULE.fullmatch(following):
            header = [text[start:end] for start, end in _cells(line)]
            continue
        if "|" not in line[0]:
            header = []
        if line[0].strip(" :\r").lower() in UNCLAIMED_HEADINGS:
            headings[7] = line[0].strip(" :\r")
            continue
        is_item = _content_start(line) > line.start()
        lead_in = lead_in if is_item else _lead_in(line[0])
        for statement in _row(line, header) if header else _sentences(line):
            statement.antecedent = statement.antecedent or (lead_in if is_item else "")
            statement.headings, statement.is_aside = list(headings.values()), is_reference or bool(section)
            # A plain number there may be a page, a count of verdicts, or a count of what was not found.
            counts_matter = section not in SOURCE_HEADINGS and not is_reference and not is_finished
            if (
                not statement.is_aside
                or _has_amount(statement.text, sources)
                or (counts_matter and (statement.cited or statement.flagged or not _is_denial(statement.text)))
            ):
                statements.append(statement)
    return sorted(statements, key=lambda statement: statement.start)


def _lead_in(line: str) -> str:
    return plain_text(line).removesuffix(":") if len(line) < 80 and line.rstrip("* \r").endswith(":") else ""


def _is_denial(text: str) -> bool:
    return not NEGATIONS.isdisjoint(words_of(text))


def _has_amount(text: str, sources: Sequence[Source]) -> bool:
    """A sum of money, a percentage or so many millions, other than in the title of a source. 3M is none."""
    if not re.search(r"\d", text):
        return False
    for title in (source.title for source in sources if source.title):
        text = text.replace(title, " ")
    return any(
        figure.number and (figure.currency or figure.kind != "number" or (figure.scale and figure.text[-2:].isalpha()))
        for figure in read_figures(text)
    )


def _in_heading(
    line: re.Match[str], heading: re.Match[str], above: list[str], sources: Sequence[Source]
) -> Iterator[Statement]:
    if words := (heading["text"] or "").rstrip(" #\r"):
        start = line.start() + heading.start("text")
        statement = _statement(line.string, start, start + len(words))
        if _has_amount(statement.text, sources):
            statement.headings, statement.is_aside = above, True
            yield statement


def _in_code(markdown: str, start: int, end: int, sources: Sequence[Source]) -> Iterator[Statement]:
    """The lines of a code block that cite a source for an amount. In a program, rates[1] cites nothing."""
    fence, *lines = re.compile(r"[^\r\n]+").finditer(markdown, start, end)
    is_prose = bool(_FENCE_OF_PROSE.fullmatch(fence[0]))
    for line in lines:
        words = line[0].rstrip()
        cites = any(is_prose or words.endswith(" ", 0, mark.start()) for mark in CITATION.finditer(words))
        if cites or UNVERIFIED in words:
            statement = _statement(markdown, _content_start(line), line.start() + len(words))
            if _has_amount(statement.text, ()) and not any(words.strip() in source.text for source in sources):
                yield statement


def _content_start(line: re.Match[str]) -> int:
    bullet = _BULLET.match(line[0])
    return line.start() + (bullet.end() if bullet else 0)


def _statement(text: str, start: int, end: int) -> Statement:
    written = text[start:end]
    return Statement(start, end, plain_text(written), cited_numbers(written), UNVERIFIED in written)


def _sentences(line: re.Match[str]) -> Iterator[Statement]:
    offset = _content_start(line)
    content = line.string[offset : line.end()]
    subject = ""
    for start, end in _outside_quotations(content, split_sentences(content)):
        statement = _statement(line.string, offset + start, offset + end)
        statement.preceding = content[max(start - _PRECEDING, 0) : start]
        leads_in = statement.text.endswith(":") and not statement.cited
        statement.is_caption = leads_in or bool(_CAPTION.fullmatch(content, start, end))
        if _REFERS_BACK.match(statement.text):
            statement.antecedent = subject
        else:
            subject = opening[0] if (opening := _SUBJECT.match(statement.text)) else ""
        if (not leads_in or re.search(r"\d", statement.text)) and not _NOTHING.fullmatch(statement.text):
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

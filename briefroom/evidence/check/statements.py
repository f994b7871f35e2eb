"""Finds the statements of a Markdown document: sentences, bullets and table cells, each with its context."""

import re
from collections import defaultdict, deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from briefroom.document.appendix import APPENDIX_HEADINGS, CLAIM_COUNTS, CROSS_CHECK, FAILED_CLAIM, SOURCE_HEADINGS
from briefroom.document.inline import plain_text, statement_spans
from briefroom.document.model import Block, Line, MarkdownDocument
from briefroom.document.parsing import parse
from briefroom.evidence.check.tables import tile_label
from briefroom.evidence.check.terms import NEGATIONS, words_of
from briefroom.models import Claim, Source
from briefroom.text.citations import CITATION, UNVERIFIED, cited_numbers
from briefroom.text.figures import read_figures
from briefroom.text.patterns import Span, lazy
from briefroom.text.sentences import unwrap

_PRECEDING = 400
# What code writes beside a figure that is old or made up.
CAVEATS = (
    "old|undated|sample|synthetic|veraltet|undatiert|Beispiel|synthetisch|устарело|без даты|образец"
    "|синтетические данные|ancien|non daté|exemple|synthétique|antiguo|sin fecha|muestra|sintético"
)
_FENCE_OF_PROSE = lazy(r"[ `~]*(?:text|txt|plain\w*|markdown|md)?\s*")
_CAVEAT = lazy(rf" \((?:{CAVEATS})(?:, (?:{CAVEATS}))?\)|(?:, (?:{CAVEATS})){{1,3}}(?=\))")
_ENDING = lazy(r"(?: ?\[\d{1,3}\]){0,20}[.!…]?(?: ?\[\d{1,3}\]){0,20}$")
_TICKER = lazy(r"(?<=[a-z.]) \((?:(?:NYSE|NASDAQ|Nasdaq|LSE): ?)?[A-Z]{2,5}\)(?= [a-z])")
_REFERS_BACK = lazy(r"(?:Its?|Th(?:e|is) (?:segment|division|unit))\b")
# Such a column is about the one before it.
_RELATIVE = lazy(r"(?i)(?:as )?(?:%|share) of \w+|growth|change|yoy")
_SUBJECT = lazy(r"[A-Z][\w&-]*(?: (?:and |& |of )?[A-Z][\w&-]*){0,5}")
_LABEL = lazy(r"[^\s:]{1,30}(?: [^\s:–—]{1,30}){0,4}(?=(?::| [–—]) \S)")
_CAPTION = lazy(r"\*\*[^\s*\[]+(?: [^\s*\[]+){0,6}\*\*[.:]?\s*")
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
    written: str = ""
    added_label: str = ""
    """What the check adds to it in brackets: that it is an estimate."""

    @property
    def label(self) -> str:
        """The writer's own name for what follows: "Supply chain" in "Supply chain: it buys from ..."."""
        label = None if self.in_table else _LABEL.match(self.text)
        return label[0] if label else ""

    @property
    def is_labelled(self) -> bool:
        """Its name stands apart from it, as a cell's or a tile's does."""
        return self.in_table or bool(self.row)

    @property
    def only_figures(self) -> bool:
        """Its words assert nothing, as those of a question do not."""
        return self.is_aside or self.text.rstrip("\"'”») ").endswith(("?", "？"))

    @property
    def asserted(self) -> str:
        return _TICKER.sub("", _CAVEAT.sub("", self.text))

    @property
    def full_text(self) -> str:
        names, text = ", ".join(filter(None, [self.row, self.column])), self.labelled(self.text)
        return f"{names}: {text}" if names else text

    @property
    def location(self) -> str:
        """Its nearest heading and, in a table, its row and column."""
        cell = " / ".join(filter(None, [self.row, self.column]))
        return ", ".join(filter(None, [*self.headings[-1:], cell]))

    def labelled(self, written: str) -> str:
        """With the added label before the citations and the stop that end it."""
        if not self.added_label or not (ending := _ENDING.search(written)):
            return written
        return f"{written[: ending.start()]} ({self.added_label}){ending[0]}"


def find_statements(markdown: str, sources: Sequence[Source] = ()) -> list[Statement]:
    """The sources tell what is only shown, and not claimed: a title in a heading, or a file in a code block."""
    document = parse(markdown)
    last_line = markdown.rstrip().rpartition("\n")[2]
    is_finished = bool(document.footers or (last_line.startswith("**") and CLAIM_COUNTS.match(last_line)))
    statements = [one for block in document.blocks for one in _in_code(document, block, sources)]
    statements += [one for line in document.lines for one in _in_heading(document, line, sources)]
    for line, statement in _in_text_and_tables(document):
        section = next((title.lower() for title in line.headings if title.lower() in APPENDIX_HEADINGS), "")
        is_reference = line in document.sources or line in document.footers
        if section and is_finished and _is_appendix_entry(document, line):
            continue
        statement.headings, statement.is_aside = list(line.headings), is_reference or bool(section)
        # In a source list or a finished appendix, a plain number may be a page, or a count of what was not found.
        is_draft_gap = section not in SOURCE_HEADINGS and not is_reference and not is_finished
        asserts_in_gaps = is_draft_gap and (statement.cited or statement.flagged or not _is_denial(statement.text))
        if not statement.is_aside or asserts_in_gaps or _has_amount(statement.text, sources):
            statements.append(statement)
    return sorted(statements, key=lambda statement: statement.start)


def locate_claims(markdown: str, claims: Sequence[Claim]) -> dict[int, Statement]:
    """Where each claim stands, by its place in `claims` and in the order of the text. Some may be missing."""
    waiting: defaultdict[str, deque[int]] = defaultdict(deque)
    for number, claim in enumerate(claims):
        waiting[claim.text].append(number)
    return {waiting[one.full_text].popleft(): one for one in find_statements(markdown) if waiting[one.full_text]}


def _in_text_and_tables(document: MarkdownDocument) -> Iterator[tuple[Line, Statement]]:
    text, header, lead_in = unwrap(document.text.replace("\r\n", " \n")), list[str](), ""
    for line, end in _joined_lines(document.lines, text):
        is_item = line.content > line.start
        if line.role == "header":
            header = [text[start:end] for start, end in document.cells(line)]
        elif line.role in ("heading", "label"):
            lead_in = ""
        elif line.role in ("text", "row"):
            lead_in = lead_in if is_item else _lead_in(text[line.start : end])
            found = _row(text, document.cells(line), header) if line.role == "row" else _sentences(text, line, end)
            for statement in found:
                statement.row = statement.row or ("" if line.role == "row" else tile_label(text, line.start, end))
                statement.antecedent = statement.antecedent or (lead_in if is_item else "")
                yield line, statement


def _joined_lines(lines: list[Line], unwrapped: str) -> list[tuple[Line, int]]:
    """Each line with its end. That of a wrapped sentence is the end of its last line, and those are left out."""
    joined: list[tuple[Line, int]] = []
    for line in lines:
        if joined and line.role == joined[-1][0].role == "text" and unwrapped[line.start - 1] == " ":
            joined[-1] = (joined[-1][0], line.end)
        else:
            joined.append((line, line.end))
    return joined


def _is_appendix_entry(document: MarkdownDocument, line: Line) -> bool:
    words = document.words(line)
    is_entry = line in document.sources or FAILED_CLAIM.match(words) or CROSS_CHECK.match(words)
    return bool(is_entry) and document.text.startswith("- ", line.start)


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


def _in_heading(document: MarkdownDocument, line: Line, sources: Sequence[Source]) -> Iterator[Statement]:
    if line.role == "heading":
        statement = _statement(document.text, line.content, line.content + len(document.words(line).rstrip(" #")))
        if _has_amount(statement.text, sources):
            yield replace(statement, headings=list(line.headings), is_aside=True)


def _in_code(document: MarkdownDocument, block: Block, sources: Sequence[Source]) -> Iterator[Statement]:
    """The lines of fenced code that cite a source for an amount. In a program, rates[1] cites nothing."""
    fence, *lines = block.lines
    if fence.role != "code":
        return
    is_prose = bool(_FENCE_OF_PROSE.fullmatch(document.words(fence)))
    for line in lines:
        words = document.written(line).rstrip()
        cites = any(is_prose or words.endswith(" ", 0, mark.start()) for mark in CITATION.finditer(words))
        if cites or UNVERIFIED in words:
            statement = _statement(document.text, line.content, line.start + len(words))
            if _has_amount(statement.text, ()) and not any(words.strip() in source.text for source in sources):
                yield statement


def _statement(text: str, start: int, end: int) -> Statement:
    written = text[start:end]
    return Statement(start, end, plain_text(written), cited_numbers(written), UNVERIFIED in written, written=written)


def _sentences(text: str, line: Line, line_end: int) -> Iterator[Statement]:
    subject = ""
    for start, end in statement_spans(text, line.content, line_end):
        statement = _statement(text, start, end)
        statement.preceding = text[max(start - _PRECEDING, line.content) : start]
        leads_in = statement.text.endswith(":") and not statement.cited
        statement.is_caption = leads_in or bool(_CAPTION.fullmatch(text, start, end))
        if _REFERS_BACK.match(statement.text):
            statement.antecedent = subject
        else:
            subject = opening[0] if (opening := _SUBJECT.match(statement.text)) else ""
        if (not leads_in or re.search(r"\d", statement.text)) and not _NOTHING.fullmatch(statement.text):
            yield statement


def _row(text: str, spans: list[Span], header: list[str]) -> Iterator[Statement]:
    cells = [_statement(text, start, end) for start, end in spans]
    shared = [n for index, cell in enumerate(cells) if not index or not cell.text for n in cell.cited]
    for index, (cell, column) in enumerate(zip(cells, header + [""] * len(cells), strict=False)):
        names_the_row = index == 0 and len(cells) > 1 and not re.search(r"[$€£%]", cell.text)
        if names_the_row or _NOTHING.fullmatch(cell.text):
            continue
        cell.cited = cell.cited or shared or cited_numbers(column)
        cell.in_table, cell.corner = True, plain_text("".join(header[:1]))
        cell.row, cell.column = cells[0].text if index else "", plain_text(column)
        cell.antecedent = (
            plain_text(header[index - 1]) if 1 < index < len(header) and _RELATIVE.fullmatch(cell.column) else ""
        )
        if len(header) == 2 and _is_generic(cell.column):
            cell.column = ""
        yield cell


def _is_generic(column: str) -> bool:
    return bool(re.fullmatch(r"(?i)value|details?|figure|information|wert|angabe|valeur|valor|значение|", column))

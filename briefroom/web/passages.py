"""The stretch of a source on which a claim rests, as HTML with the quote and its figures marked."""

import re
from html import escape
from itertools import groupby, pairwise, takewhile

from briefroom.evidence.passages import best_passages
from briefroom.models import Claim, Document, Source
from briefroom.text.dates import read_dates
from briefroom.text.patterns import Span
from briefroom.text.tables import cell_spans, is_rule
from briefroom.text.units import scales_in

CONTEXT_CHARACTERS = 300
OPENING_CHARACTERS = 2000
_LONGEST_TABLE_ROWS = 500
_CAPTION_CHARACTERS = 600
_COLUMNS_IN_SIGHT = 4
_ASIDE = ' class="br-aside"'


def quoted_passage(source: Document, claim: Claim) -> str | None:
    """None if the claim's quote is not from this source."""
    start = source.text.find(claim.quote) if claim.quote else -1
    if start < 0:
        return None
    quote = (start, start + len(claim.quote))
    figures = [(start + begin, start + end) for begin, end in _places(claim.figures, claim.quote)]
    return _PassageWriter(source.text, quote, figures).html(_around(source.text, quote))


def nearest_passage(source: Source, words: str) -> str:
    """The passage that best matches `words`; with none, the source's opening."""
    found = best_passages(words, [source], characters=OPENING_CHARACTERS) if words else []
    span = (found[0].start, found[0].start + len(found[0].text)) if found else (0, OPENING_CHARACTERS)
    return _PassageWriter(source.text, (0, 0), []).html(_around(source.text, span))


def _places(figures: list[str], quote: str) -> list[Span]:
    """Where each figure stands whole, and not as part of a longer number."""
    wanted = "|".join(map(re.escape, sorted(filter(None, figures), key=len, reverse=True)))
    whole = re.finditer(rf"(?<!\d)(?<!\d[.,])(?:{wanted})(?![.,]?\d)", quote) if wanted else ()
    return [match.span() for match in whole]


def _around(text: str, span: Span) -> Span:
    """The span with some context, cut at the ends of lines where they are near, and else between words."""
    start, end = max(0, span[0] - CONTEXT_CHARACTERS), min(len(text), span[1] + CONTEXT_CHARACTERS)
    line_start, line_end = text.rfind("\n", 0, start) + 1, (text + "\n").find("\n", end)
    start = line_start if start - line_start < CONTEXT_CHARACTERS else text.find(" ", start, span[0]) + 1 or start
    end = line_end if line_end - end < CONTEXT_CHARACTERS else max(text.rfind(" ", span[1], end), span[1])
    return start, end


class _PassageWriter:
    def __init__(self, text: str, quote: Span, figures: list[Span]) -> None:
        self._text, self._quote, self._figures = text, quote, figures
        self._shown_from = 0

    def html(self, span: Span) -> str:
        self._shown_from = span[0]
        lines = [line.span() for line in re.compile(r"[^\n]+|(?<=\n)(?=\n)").finditer(self._text, *span)]
        blocks = []
        for in_table, group in groupby(lines, key=lambda line: self._is_row(line[0])):
            rows = list(group)
            blocks += [self._table(rows)] if in_table else [self._paragraph(row) for row in rows if row[0] < row[1]]
        return "".join(blocks)

    def _is_row(self, start: int) -> bool:
        return self._text.startswith("|", start)

    def _paragraph(self, line: Span) -> str:
        if heading := re.compile(r"#{1,6} ").match(self._text, *line):
            return f"<h4>{self._marked(heading.end(), line[1])}</h4>"
        return f"<p>{self._marked(*line)}</p>"

    def _table(self, rows: list[Span]) -> str:
        """A figure means nothing without its unit and its headings, so they are shown however far above they stand."""
        above = self._rows_above(rows[0])
        whole = [row for row in (*above, *rows) if not is_rule(self._text[slice(*row)])]
        if not whole:
            return ""
        first_quoted = next((at for at, row in enumerate(whole) if self._is_quoted(row)), len(whole) - 1)
        headings = self._headings(whole[: max(first_quoted, 1)])
        label = [row for row in whole[:first_quoted] if row > headings[-1] and not any(self._cells(row)[1:])][-1:]
        body = [row for row in whole if row > headings[-1] and (row in rows or row in label)]
        aside = self._columns_aside([*headings, *body])
        head = "".join(self._row(row, "th", aside) for row in headings)
        html = f"<thead>{head}</thead><tbody>{''.join(self._row(row, 'td', aside) for row in body)}</tbody>"
        return f'{self._unit_note(whole[0][0])}<div class="br-table"><table>{html}</table></div>'

    def _rows_above(self, row: Span) -> list[Span]:
        rows = [row]
        while len(rows) <= _LONGEST_TABLE_ROWS and rows[-1][0]:
            start = self._text.rfind("\n", 0, rows[-1][0] - 1) + 1
            if not self._is_row(start):
                break
            rows.append((start, rows[-1][0] - 1))
        return rows[:0:-1]

    def _headings(self, rows: list[Span]) -> list[Span]:
        """The last run of rows that head columns: a table may have two such rows, or start again half-way down."""

        def heads_columns(row: Span) -> bool:
            cells = list(filter(None, self._cells(row)[1:]))
            return row == rows[0] or (bool(cells) and all(map(read_dates, cells)))

        return [list(run) for is_heading, run in groupby(rows, heads_columns) if is_heading][-1]

    def _unit_note(self, table_start: int) -> str:
        """Such as "(in millions)", from the lines just above the table, unless the passage shows them anyway."""
        lines = self._text[max(0, table_start - _CAPTION_CHARACTERS) : table_start].split("\n")
        captions = takewhile(lambda line: not line.startswith("|"), reversed(lines))
        note = next((line for line in captions if scales_in(line)), "")
        is_shown = self._shown_from <= self._text.rfind(note, 0, table_start)
        return f'<p class="br-unit">{escape(note.lstrip("# "))}</p>' if note and not is_shown else ""

    def _columns_aside(self, rows: list[Span]) -> set[int]:
        """In a wide table, those that would push the claim's figures out of sight."""
        cells = [cell_spans(self._text, *row) for row in rows]
        width = max(map(len, cells))
        marked = {
            at
            for row in cells
            for at, cell in enumerate(row)
            if any(cell[0] <= left < cell[1] for left, _ in self._figures)
        }
        if not marked or width <= _COLUMNS_IN_SIGHT:
            return set()
        nearest = sorted(range(1, width), key=lambda column: min(abs(column - at) for at in marked))
        return set(nearest[max(_COLUMNS_IN_SIGHT - 1, len(marked)) :])

    def _cells(self, row: Span) -> list[str]:
        return [self._text[slice(*cell)].strip() for cell in cell_spans(self._text, *row)]

    def _is_quoted(self, row: Span) -> bool:
        return row[0] < self._quote[1] and self._quote[0] < row[1]

    def _row(self, row: Span, tag: str, aside: set[int]) -> str:
        cells = "".join(
            f"<{tag}{_ASIDE * (at in aside)}>{self._marked(*cell)}</{tag}>"
            for at, cell in enumerate(cell_spans(self._text, *row))
        )
        return f'<tr class="br-quoted">{cells}</tr>' if self._is_quoted(row) else f"<tr>{cells}</tr>"

    def _marked(self, start: int, end: int) -> str:
        edges = {edge for span in (self._quote, *self._figures) for edge in span if start < edge < end}
        cuts = [start, *sorted(edges), end]
        return "".join(self._piece(left, right) for left, right in pairwise(cuts))

    def _piece(self, start: int, end: int) -> str:
        text = escape(self._text[start:end])
        if any(left <= start < right for left, right in self._figures):
            return f"<mark>{text}</mark>"
        return f'<span class="br-quoted">{text}</span>' if self._quote[0] <= start < self._quote[1] else text

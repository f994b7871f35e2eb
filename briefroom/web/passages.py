"""The stretch of a source on which a claim rests, as HTML with the quote and its figures marked."""

import re
from html import escape
from itertools import groupby, pairwise

from briefroom.evidence.passages import best_passages
from briefroom.models import Claim, Document, Source
from briefroom.text.patterns import Span
from briefroom.text.tables import cell_spans, is_rule

CONTEXT_CHARACTERS = 300
OPENING_CHARACTERS = 2000
_LONGEST_TABLE_ROWS = 500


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

    def html(self, span: Span) -> str:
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
        """A figure means nothing without its column, so the header is shown however far above it stands."""
        header = rows[0]
        for _ in range(_LONGEST_TABLE_ROWS):
            above = self._text.rfind("\n", 0, max(0, header[0] - 1)) + 1
            if above == header[0] or not self._is_row(above):
                break
            header = (above, header[0] - 1)
        body = [row for row in rows if row != header and not is_rule(self._text[slice(*row)])]
        html = self._row(header, "th") + "".join(self._row(row, "td") for row in body)
        return f'<div class="br-table"><table>{html}</table></div>'

    def _row(self, row: Span, tag: str) -> str:
        cells = "".join(f"<{tag}>{self._marked(*cell)}</{tag}>" for cell in cell_spans(self._text, *row))
        is_quoted = row[0] < self._quote[1] and self._quote[0] < row[1]
        return f'<tr class="br-quoted">{cells}</tr>' if is_quoted else f"<tr>{cells}</tr>"

    def _marked(self, start: int, end: int) -> str:
        edges = {edge for span in (self._quote, *self._figures) for edge in span if start < edge < end}
        cuts = [start, *sorted(edges), end]
        return "".join(self._piece(left, right) for left, right in pairwise(cuts))

    def _piece(self, start: int, end: int) -> str:
        text = escape(self._text[start:end])
        if any(left <= start < right for left, right in self._figures):
            return f"<mark>{text}</mark>"
        return f'<span class="br-quoted">{text}</span>' if self._quote[0] <= start < self._quote[1] else text

"""A page's paragraphs and tables, rebuilt from where its words stand. They come from a PDF or from recognition."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import groupby, pairwise
from statistics import median

from briefroom.readers.aligned_tables import PlacedCell, aligned_table, with_signs_attached
from briefroom.readers.content import is_label
from briefroom.text.dates import YEAR
from briefroom.text.patterns import lazy

# Distances are in heights of the line.
CELL_GAP = 0.75
SAME_LINE = 0.6
PARAGRAPH_GAP = 1.5
TABLE_GAP = 4.0
HEADER_HEIGHT = 7.0
RUN_GAP = 10.0
HEADING_SIZE = 1.2
MOST_HEADER_LINES = 40
LEAST_LINES_IN_A_COLUMN = 3
MOST_LINES_OF_A_LABEL = 4
MOST_LINES_OF_A_STRAY = 4
MOST_GUTTERS_TRIED = 8
LONGEST_HEADING = 120
# PDFium puts one of these where it joined a word that was broken across lines.
BREAK_MARKS = "\x02\ufffe"
_LIST_MARK = lazy(r"[•●▪◦·*–\uf000-\uf8ff-]|\(?\w{1,2}[.)]")
_LETTERS = lazy(r"[^\W\d_]{3}")
# No sentence ends in a comma, or in a word such as "to" or "of".
_BREAKS_OFF = lazy(r"(?:,| [a-zà-ÿа-я]{1,3})$")
_CONTINUATION = lazy(r"[a-zà-ÿа-я](?![.)])|\([^()]{3,}\)$")
_YEAR = lazy(rf"\b{YEAR}\b")


@dataclass(slots=True)
class Word:
    """`middle` is measured upwards. Recognition gives several words as one."""

    text: str
    left: float
    right: float
    middle: float
    height: float
    is_bold: bool = False


class _Line:
    def __init__(self, words: list[Word]) -> None:
        first = words[0]
        self.words, self.middle, self.height = words, first.middle, first.height
        self.cells = [PlacedCell(first.text, first.left, first.right)]
        gap = max(CELL_GAP * self.height, _justified_space(words))
        for word in words[1:]:
            _add_word(self, PlacedCell(word.text, word.left, word.right), gap)
        self.cells = with_signs_attached(self.cells)
        self.text = " ".join(cell.text for cell in self.cells)
        self.is_bold = all(word.is_bold for word in words)


def page_text(words: list[Word], *, in_order: bool = True) -> str:
    """A PDF mostly draws its words in the order of reading. Recognised ones are not `in_order`."""
    if not words:
        return ""
    lines = _as_drawn(words) if in_order else []
    lines = _with_strays_in_place(lines) if in_order and not _has_stray_figures(lines) else _by_position(words)
    # Recognition measures heights too roughly to tell a heading by.
    body_height = median(word.height for word in words) if in_order else None
    return "\n\n".join(block for column in _columns(lines) for block in _blocks(column, body_height))


def _as_drawn(words: list[Word]) -> list[_Line]:
    runs: list[list[Word]] = []
    for word in words:
        if runs and _is_level(word, runs[-1][0]):
            runs[-1].append(word)
        else:
            runs.append([word])
    runs = _with_wrapped_labels(runs)
    return [_Line(sorted(run, key=lambda word: word.left) if _jumps_back(run) else run) for run in runs]


def _with_wrapped_labels(runs: list[list[Word]]) -> list[list[Word]]:
    """A cell of several lines is drawn whole, and then the figures beside its first or middle line."""
    joined: list[list[Word]] = []
    for run in runs:
        first, count = run[0], 0
        are_figures = not is_label(run[-1].text) and not any(_LETTERS.search(word.text) for word in run)
        for above in reversed(joined[-MOST_LINES_OF_A_LABEL:] if are_figures else []):
            is_near = -3 * first.height < above[0].middle - first.middle < first.height
            is_beside = is_near and above[-1].right < first.left
            if not is_beside or len(_Line(above).cells) > 1:
                break
            count += 1
        if count > 1 or (count and joined[-1][0].middle < first.middle):
            lines, joined[-count:] = joined[-count:], []
            text = " ".join(word.text for line in lines for word in line)
            left, right = min(line[0].left for line in lines), max(line[-1].right for line in lines)
            run = [Word(text, left, right, first.middle, first.height), *run]
        joined.append(run)
    return joined


def _jumps_back(run: list[Word]) -> bool:
    return any(word.right < before.left - word.height for before, word in pairwise(run))


def _is_level(word: Word, other: Word) -> bool:
    return abs(word.middle - other.middle) <= SAME_LINE * max(word.height, other.height)


def _has_stray_figures(lines: list[_Line]) -> bool:
    """Whether a table was drawn column by column: many figures, each apart from the label on its left."""
    worded = sorted((line for line in lines if _LETTERS.search(line.text)), key=lambda line: line.middle)
    level: dict[int, float] = {}
    for line in worded:
        level.setdefault(round(line.middle / 2), line.cells[0].left)
    strays = [
        line
        for line in lines
        if not is_label(line.cells[-1].text)
        and not _LETTERS.search(line.text)
        and any(level.get(round(line.middle / 2) + step, 1e9) < line.cells[0].left for step in (-1, 0, 1))
    ]
    # The numbers of a chart are strays too, but they do not end at one edge.
    edges = Counter(round(line.cells[-1].right / 8) for line in strays)
    at_one_edge = max((count + edges[edge + 1] for edge, count in edges.items()), default=0)
    return at_one_edge >= 5 and len(strays) > sum(map(_has_figures, worded))


def _with_strays_in_place(lines: list[_Line]) -> list[_Line]:
    """A table's title, its unit or one of its headings is often a text box of its own, which is drawn last."""
    runs: list[list[_Line]] = []
    for line in lines:
        if runs and 0 < runs[-1][-1].middle - line.middle < RUN_GAP * line.height:
            runs[-1].append(line)
        else:
            runs.append([line])
    tables = [run for run in runs if sum(map(_has_figures, run)) > MOST_LINES_OF_A_STRAY]
    for run in runs if tables else ():
        is_stray = len(run) <= MOST_LINES_OF_A_STRAY and all(len(line.text) <= LONGEST_HEADING for line in run)
        if is_stray and (table := next((table for table in tables if _belongs_to(run, table)), None)):
            table[:] = _merged(table, run)
            run.clear()
    return [line for run in runs for line in run]


def _belongs_to(run: list[_Line], table: list[_Line]) -> bool:
    """It stands within the table's width, and in it or just above it."""
    left, right = min(line.cells[0].left for line in table), max(line.cells[-1].right for line in table)
    slack, top = 2 * table[0].height, table[0].middle + RUN_GAP * table[0].height
    is_within = all(left - slack < line.cells[0].left and line.cells[-1].right < right + slack for line in run)
    return is_within and table[-1].middle < run[-1].middle < top


def _merged(table: list[_Line], run: list[_Line]) -> list[_Line]:
    lines: list[_Line] = []
    for line in sorted([*table, *run], key=lambda line: -line.middle):
        if lines and (line in run or lines[-1] in run) and _is_level(line.words[0], lines[-1].words[0]):
            line = _Line(sorted([*lines.pop().words, *line.words], key=lambda word: word.left))
        lines.append(line)
    return lines


def _by_position(words: list[Word]) -> list[_Line]:
    runs: list[list[Word]] = []
    for word in sorted(words, key=lambda word: -word.middle):
        if runs and runs[-1][0].middle - word.middle < SAME_LINE * min(word.height, runs[-1][0].height):
            runs[-1].append(word)
        else:
            runs.append([word])
    return [_Line(sorted(run, key=lambda word: word.left)) for run in runs]


def _columns(lines: list[_Line], depth: int = 0) -> Iterator[list[_Line]]:
    """Parts lines that run across columns of prose, or across two tables that stand side by side."""
    starts = Counter(round(cell.left / 4) for line in lines for cell in line.cells[1:] if _LETTERS.search(cell.text))
    common = [start for start, _ in starts.most_common(MOST_GUTTERS_TRIED if depth < MOST_GUTTERS_TRIED else 0)]
    for gutter in (4 * start - 3 for start in sorted(common)):
        at = 0
        for is_clear, group in groupby(lines, key=lambda line: not any(c.left < gutter < c.right for c in line.cells)):
            stretch = list(group)
            if is_clear and len(stretch) >= LEAST_LINES_IN_A_COLUMN and (found := _parted(stretch, gutter)):
                first, last, left, right = found
                for part in (lines[: at + first], left, right, lines[at + last :]):
                    yield from _columns(part, depth + 1)
                return
            at += len(stretch)
    if lines:
        yield lines


def _parted(lines: list[_Line], gutter: float) -> tuple[int, int, list[_Line], list[_Line]] | None:
    """The range of lines that stand on both sides of the gutter, and the two sides, if they are not one table."""
    across = [at for at, line in enumerate(lines) if line.cells[0].left < gutter < line.cells[-1].right]
    if len(across) < LEAST_LINES_IN_A_COLUMN:
        return None
    first, last = across[0], across[-1] + 1
    # One column is mostly longer than the other.
    while last < len(lines) and 0 < lines[last - 1].middle - lines[last].middle < TABLE_GAP * lines[last].height:
        last += 1
    left = _lines_of([word for word in line.words if word.left < gutter] for line in lines[first:last])
    right = _lines_of([word for word in line.words if word.left >= gutter] for line in lines[first:last])
    sides = [line.cells[-1] for line in left], [line.cells[0] for line in right]
    widths = sorted(max(cell.right - cell.left for cell in side) for side in sides)
    is_prose = all(map(_is_prose, sides)) and widths[1] < 2.2 * widths[0]
    is_beside_a_table = _is_whole_table(right) and (_is_whole_table(left) or _is_prose(sides[0]))
    is_beside_prose = _is_whole_table(left) and _is_prose(sides[1])
    return (first, last, left, right) if is_prose or is_beside_a_table or is_beside_prose else None


def _lines_of(runs: Iterable[list[Word]]) -> list[_Line]:
    return [_Line(run) for run in runs if run]


def _is_prose(cells: list[PlacedCell]) -> bool:
    """Long lines, of which many go on with the sentence of the line before."""
    if len(cells) < LEAST_LINES_IN_A_COLUMN:
        return False
    going_on = sum(cell.text[0].islower() and not above.text.endswith(".") for above, cell in pairwise(cells))
    return median(len(cell.text.split()) for cell in cells) >= 4 and going_on >= len(cells) / 4


def _is_whole_table(lines: list[_Line]) -> bool:
    """It has its own labels, figures and years."""
    rows = [line for line in lines if _LETTERS.search(line.cells[0].text) and _has_figures(line)]
    return len(rows) >= LEAST_LINES_IN_A_COLUMN and any(len(_YEAR.findall(line.text)) > 1 for line in lines)


def _justified_space(words: list[Word]) -> float:
    """In a narrow justified column, words may stand as far apart as cells. But they are all equally far apart."""
    gaps = [word.left - before.right for before, word in pairwise(words)]
    if len(gaps) < 2 or (usual := median(gaps)) < CELL_GAP * words[0].height / 2 or usual > TABLE_GAP * words[0].height:
        return 0
    is_even = sum(abs(gap - usual) < 0.1 * usual for gap in gaps) > 0.75 * len(gaps)
    is_prose = sum(word.text[0].islower() for word in words) > len(words) / 3
    has_few_figures = sum(not is_label(word.text) for word in words) < len(words) / 3
    return 1.15 * usual if is_even and is_prose and has_few_figures else 0


def _add_word(line: _Line, word: PlacedCell, gap: float) -> None:
    cell = line.cells[-1]
    after_list_mark = len(line.cells) == 1 and _LIST_MARK.fullmatch(cell.text) and is_label(word.text)
    apart = word.left - cell.right > gap or (word.text == "$" and not is_label(cell.text))
    if apart and not after_list_mark:
        line.cells.append(word)
    else:
        cell.text += word.text if cell.text == "$" and word.text[0] in "(0123456789" else f" {word.text}"
        cell.right = max(cell.right, word.right)


def _blocks(lines: list[_Line], body_height: float | None) -> Iterator[str]:
    width = max((line.cells[-1].right - line.cells[0].left for line in lines), default=0)
    start = index = 0
    while index < len(lines):
        end = _end_of_table(lines, index, width)
        if sum(len(line.cells) > 1 for line in lines[index:end]) < 2:
            index += 1
            continue
        header = _header_above(lines[max(start, index - MOST_HEADER_LINES) : index], lines[index:end])
        yield from _paragraphs([line for line in lines[start:index] if line not in header], body_height)
        yield aligned_table(_rows(_with_level_header(lines[index:end])), [line.cells for line in header])
        start = index = end
    yield from _paragraphs(lines[start:], body_height)


def _with_level_header(table: list[_Line]) -> list[_Line]:
    """Headings of several lines are drawn one cell after the other."""
    count = next((at for at, line in enumerate(table) if _has_figures(line)), 0)
    if all(above.middle > line.middle for above, line in pairwise(table[:count])):
        return table
    return [*_by_position([word for line in table[:count] for word in line.words]), *table[count:]]


def _header_above(before: list[_Line], table: list[_Line]) -> list[_Line]:
    """Column titles that span columns or wrap come as stray lines, which stand just above the figures."""
    first = table[0]
    figures_start = min((line.cells[1].left for line in table if _has_figures(line)), default=None)
    if figures_start is None:
        return []
    near = []
    for line in reversed(before):
        rise = (line.middle - first.middle) / first.height
        if not -0.5 < rise < HEADER_HEIGHT or _has_figures(line) or any(len(cell.text) > 45 for cell in line.cells):
            break
        near.append(line)
    over_figures = [line.middle for line in near if line.cells[0].left > figures_start - 3 * first.height]
    header = [line for line in near if over_figures and line.middle < max(over_figures) + first.height / 2]
    return sorted(header, key=lambda line: -line.middle)


def _end_of_table(lines: list[_Line], start: int, width: float) -> int:
    """A table runs on through short lines, such as "Operating expenses:", as long as rows with cells follow."""
    if len(lines[start].cells) < 2:
        return start
    end = start + 1
    has_figures = False
    for index in range(start + 1, len(lines)):
        line, above = lines[index], lines[index - 1]
        has_figures = has_figures or _has_figures(above)
        if not -line.height * TABLE_GAP < above.middle - line.middle < line.height * TABLE_GAP or index - end > 3:
            break
        if len(line.cells) > 1:
            if has_figures and _is_header(line):
                break
            end = index + 1
        elif line.cells[0].right - line.cells[0].left > 0.7 * width:
            break
    return end


def _has_figures(line: _Line) -> bool:
    return not all(is_label(cell.text) for cell in line.cells[1:])


def _is_header(line: _Line) -> bool:
    years = [cell for cell in line.cells if re.search(rf"\b{YEAR}$", cell.text)]
    return len(years) >= 2 and not _has_figures(line)


def _rows(lines: list[_Line]) -> list[list[PlacedCell]]:
    """A label that wraps onto the line of its figures, or on from it, is joined again."""
    rows: list[list[PlacedCell]] = []
    for upper, line, below in zip([lines[0], *lines], lines, [*lines[1:], None], strict=False):
        label, *others = line.cells
        if rows and _ends_a_label(upper, line, below):
            first = rows[-1][0]
            rows[-1][0] = PlacedCell(f"{first.text} {label.text}", first.left, first.right)
            continue
        if rows and len(rows[-1]) == 1 and is_label(label.text) and _wraps(rows[-1][0].text, label.text):
            label = PlacedCell(f"{rows.pop()[0].text} {label.text}", label.left, label.right)
        rows.append([label, *others])
    return [[PlacedCell(_unbroken(cell.text), cell.left, cell.right) for cell in row] for row in rows]


def _wraps(above: str, label: str) -> bool:
    """Whether a line without figures is the start of the label below it, rather than a heading."""
    is_unfinished = above[0].islower() or _BREAKS_OFF.search(above[-6:])
    return not above.endswith(":") and bool(is_unfinished or _CONTINUATION.match(label))


def _ends_a_label(above: _Line, line: _Line, below: _Line | None) -> bool:
    """Whether a line without figures is the rest of the label above it, rather than the start of the one below."""
    if len(line.cells) > 1 or len(above.cells) < 2 or not line.text[0].islower():
        return False
    is_nearer_below = below and line.middle - below.middle < 0.95 * (above.middle - line.middle)
    is_under_a_label = _LETTERS.search(above.cells[0].text) and line.cells[0].left < above.cells[0].right
    return bool(is_under_a_label) and not is_nearer_below and not (below and below.text[0].islower())


def _paragraphs(lines: list[_Line], body_height: float | None) -> Iterator[str]:
    paragraph: list[_Line] = []
    for line in lines:
        if paragraph and not _continues_paragraph(paragraph[-1], line, body_height):
            yield _marked(paragraph, body_height)
            paragraph = []
        paragraph.append(line)
    if paragraph:
        yield _marked(paragraph, body_height)


def _marked(paragraph: list[_Line], body_height: float | None) -> str:
    """Short text in large or bold type is a heading."""
    text = _flowed(paragraph)
    is_large = body_height and all(line.height > HEADING_SIZE * body_height for line in paragraph)
    is_title = len(text) <= LONGEST_HEADING and _LETTERS.search(text[:12]) and not text.endswith((".", ",", ";"))
    if not is_title or not (is_large or all(line.is_bold for line in paragraph)):
        return text
    return f"## {text}" if is_large else f"### {text}"


def _continues_paragraph(above: _Line, line: _Line, body_height: float | None) -> bool:
    # A sentence goes on in the next column, but not from a page's footer.
    is_as_large = abs(above.height - line.height) < 0.1 * line.height
    is_right_below = 0 < above.middle - line.middle < 2 * line.height
    if line.text[0].islower() and not above.text.endswith(".") and (is_as_large or is_right_below):
        return True
    if body_height and max(above.height, line.height) > HEADING_SIZE * min(above.height, line.height):
        return False
    is_large = body_height and line.height > HEADING_SIZE * body_height and abs(line.height - above.height) < 0.1
    if is_large and 0 < above.middle - line.middle < 1.1 * line.height and not above.text.endswith("."):
        return True
    if (above.is_bold and not line.words[0].is_bold) or (line.is_bold and not above.words[-1].is_bold):
        return False
    if not 0 < above.middle - line.middle < PARAGRAPH_GAP * line.height or line.text[0] in "•●▪◦":
        return False
    if _BREAKS_OFF.search(above.text[-6:]):
        return True
    if above.text.endswith((".", ":")) and len(line.text) < 30 and not line.text.endswith("."):
        return False
    # A line that wrapped is long, and is not much shorter than the next.
    return len(above.text) > 40 and above.cells[-1].right > line.cells[-1].right - 8 * line.height


def _flowed(paragraph: list[_Line]) -> str:
    return _unbroken(" ".join(line.text for line in paragraph))


def _unbroken(text: str) -> str:
    return re.sub(f"[{BREAK_MARKS}] ?(.?)", lambda mark: mark[1] if mark[1].islower() else f"-{mark[1]}", text)

"""Our dialect of Markdown: CommonMark with tables and struck-out text, and with no HTML."""

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock, paragraph

from briefroom.document.model import Alignment
from briefroom.text.patterns import lazy
from briefroom.text.tables import is_rule, split_row

_DEEPEST_NESTING = 40
_NUMBER_AFTER_BULLET = lazy(r"[>\s]*[-*+] +[0-9]+\.")
_NOTE = lazy(r"\[(?:\^|[0-9]{1,3}\]:)")


def new_parser() -> MarkdownIt:
    """A table is one token of the type "table", whose `meta` has its rows and alignments."""
    parser = MarkdownIt("commonmark", {"maxNesting": _DEEPEST_NESTING}).enable(["table", "strikethrough"])
    parser.block.ruler.at("table", _table, {"alt": ["paragraph", "reference", "blockquote"]})
    parser.block.ruler.after("code", "plain", _plain_paragraph)
    return parser.disable("html_block")


def _plain_paragraph(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Text that CommonMark would hide or misread.

    "[1]: https://…" lists a source and defines no link. "- 30. Januar" is a date and no list within a list. Past its
    limit of nesting, the parser would skip the rest of the document.
    """
    line, line_start = _line(state, start), state.eMarks[start - 1] + 1 if start else 0
    is_date = line[:1].isdigit() and _NUMBER_AFTER_BULLET.match(state.src, line_start)
    is_too_deep = state.level >= _DEEPEST_NESTING - 3
    return bool(is_date or is_too_deep or _NOTE.match(line)) and paragraph(state, start, end, silent)


def _table(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """More forgiving than GitHub's, as models need.

    A table may start right under a bullet, a row keeps the cells beyond its header, and a line with no pipe ends it.
    """

    def is_row(number: int) -> bool:
        return number < end and "|" in _line(state, number) and (silent or state.sCount[number] >= state.blkIndent)

    def is_header(number: int) -> bool:
        return is_row(number + 1) and is_rule(_line(state, number + 1)) and is_row(number)

    if not is_header(start) or state.is_code_block(start):
        return False
    if not silent:
        stop = next(number for number in range(start + 2, end + 1) if not is_row(number) or is_header(number))
        header, rule, *rows = (split_row(_line(state, number)) for number in range(start, stop))
        token = state.push("table", "table", 0)
        token.map, state.line = [start, stop], stop
        token.meta["rows"] = [[cell.replace("\\|", "|") for cell in row] for row in (header, *rows)]
        token.meta["alignments"] = list(map(_alignment, rule))
    return True


def _alignment(rule: str) -> Alignment:
    return "left" if not rule.endswith(":") else "center" if rule.startswith(":") else "right"


def _line(state: StateBlock, number: int) -> str:
    return state.src[state.bMarks[number] + state.tShift[number] : state.eMarks[number]]

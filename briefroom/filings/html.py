"""A filing's HTML as blocks. Filers mark no headings, so those are told by their font and by the table of contents."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from typing import Any, NamedTuple

from briefroom.filings.blocks import FilingBlock
from briefroom.filings.outline import in_section, pieces_of
from briefroom.finance.catalogue import Sector
from briefroom.finance.inline_xbrl import parse_report
from briefroom.finance.segments import report_facts
from briefroom.finance.tagged import ANNUAL_FORMS, Report
from briefroom.models import Document, Fact, Record, SourceError
from briefroom.text.encoding import decode
from briefroom.text.patterns import lazy
from briefroom.text.tables import write_row

_BLOCK_TAGS = {"div", "p", "li", "h1", "h2", "h3", "h4", "h5", "h6", "table", "body", "ul", "ol", "hr", "center", "td"}
_BOLD_TAGS = {"b", "strong", "h1", "h2", "h3", "h4", "h5", "h6"}
_BOLD_STYLE = lazy(r"font(?:-weight)?: ?(?:bold|[6-9]00)")
_FONT_SIZE = lazy(r"font(?:-size)?: ?(?:[a-z]+ )*(\d+(?:\.\d+)?)(p[tx])")
_HEADER_OR_FOOTER = lazy(
    r"\W*(?:[A-Z]-)?\d{0,3}\W*|\W*table of contents.{0,40}"
    r"|(?:\W*\d{1,3}\W+.{0,60}(?:form 10-[kq]|annual report|proxy statement)\W*)"
    r"|.{0,60}(?:form 10-[kq]|\d{4} annual report|proxy statement)\W+\d{1,3}(?:\W*| \|.{0,40})",
    re.I,
)
_DOCUMENT_END = re.compile(rb"</(?:html|document)>", re.I)
_FORM_WORDS = lazy(r"^\W*item\s+\d|form\s+(?:10-[KQ]|[24]0-F|[68]-K)|proxy statement", re.I)
_REFUSAL = lazy(r"undeclared automated tool|request rate threshold|temporarily unavailable", re.I)
_LIST_MARK = lazy(r"\W|\(?\w{1,2}[.)]|\d{1,2}\.\d{1,2}\W?|item \d\S{0,5}", re.I)
_HIDDEN_CELLS = "/descendant::td[contains(@style, 'display:none')]"
_FOOTNOTE_MARK = lazy(r"[\s(),*†]*(?:(?:\d{1,2}|[a-z]|SM|TM)\b[\s(),*]*){0,4}")
_UNWANTED_SIGN = lazy("[®™℠\u200b]")
_COVER_TAGS = ("AuditorName", "EntityIncorporationStateCountryCode", "TradingSymbol")
_EXHIBIT_13 = re.compile(r"annual report|exhibit 13", re.I)
_LONGEST_REFERENCE = 2000
_LONGEST_TITLE = 130
_LONGEST_CELL = 600
_MOST_REPEATS = 20


class ParsedFiling(Record):
    blocks: list[FilingBlock]
    facts: list[Fact] = []
    sector: Sector = "other"
    cover: dict[str, str] = {}
    """What its cover tags as text, such as the AuditorName."""
    refers_to_exhibit: bool = False
    """It leaves its discussion or its risks to the annual report to shareholders, which is exhibit 13."""


class _Font(NamedTuple):
    size: float = 0
    bold: bool = False
    slanted: bool = False
    """In italics or underlined."""


class _Run(NamedTuple):
    text: str
    font: _Font


class _Target:
    """A place to which the table of contents links."""


def parse_filing(body: bytes, report: Report) -> str:
    """`ParsedFiling` as JSON. It takes a while, so it runs in a worker process. An exhibit has no `report.form`."""
    what = "the annual report" if report.form in ANNUAL_FORMS else "a filing"
    if not _DOCUMENT_END.search(body[-2000:]):
        raise SourceError(f"SEC EDGAR sent only a part of {what}.")
    # EDGAR accepts only ASCII, so there is no encoding to guess.
    root = parse_report(_without_envelope(decode(body, "utf-8")).encode())
    facts, sector, _ = report_facts(root, report)
    tagged = ((tag.get("name", "").removeprefix("dei:"), tag) for tag in root.iter("ix:nonnumeric"))
    cover = {name: _tidy(tag.text_content()) for name, tag in reversed(list(tagged)) if name in _COVER_TAGS}
    blocks = read_blocks(root)
    is_form = facts or any(_FORM_WORDS.search(block.text) for block in blocks)
    if (report.form and not is_form) or any(_REFUSAL.search(block.text) for block in blocks[:5]):
        raise SourceError(f"SEC EDGAR sent another page in place of {what}.")
    refers = report.form == "10-K" and _refers_to_exhibit(blocks)
    parsed = ParsedFiling(blocks=blocks, facts=facts, sector=sector, cover=cover, refers_to_exhibit=refers)
    return parsed.model_dump_json(exclude_defaults=True)


def _refers_to_exhibit(blocks: list[FilingBlock]) -> bool:
    pieces = pieces_of(blocks, Document(title="", url="", text=""))
    sections = ("risk_factors", "management_discussion", "financial_statements")
    texts = (" ".join(piece.block.text for piece in in_section(pieces, section)) for section in sections)
    return any(len(text) < _LONGEST_REFERENCE and _EXHIBIT_13.search(text) for text in texts)


def read_blocks(root: Any) -> list[FilingBlock]:
    for hidden in [*root.iter("ix:header", "script", "style", "head"), *root.xpath(_HIDDEN_CELLS)]:
        hidden.drop_tree()
    raised = (one for one in root.iter("sup", "span", "font") if one.tag == "sup" or ";top:-" in one.get("style", ""))
    for mark in list(raised):
        if _FOOTNOTE_MARK.fullmatch(mark.text_content()):
            mark.drop_tree()
    for mark in list(root.iter("br")):
        mark.tail = f" {mark.tail or ''}"
    targets = {link[1:] for link in root.xpath("/descendant::a[ancestor::tr]/@href") if link.startswith("#")}
    pieces = list(_walk(root, _Font(), targets))
    sizes: Counter[float] = Counter()
    for run in pieces:
        if isinstance(run, _Run):
            sizes[run.font.size] += len(run.text)
    blocks = _blocks(pieces, max(sizes, key=sizes.__getitem__, default=0))
    return _joined_across_pages(list(blocks))


def _without_envelope(markup: str) -> str:
    """An exhibit may come wrapped in the lines that name its type and file."""
    start = markup.find("<TEXT>", 0, 2000)
    return markup[start + len("<TEXT>") :] if start >= 0 else markup


def _blocks(pieces: list[_Run | FilingBlock | _Target | None], body_size: float) -> Iterator[FilingBlock]:
    runs: list[_Run] = []
    is_target = False
    for piece in [*pieces, None]:
        if isinstance(piece, _Run):
            runs.append(piece)
        elif isinstance(piece, _Target):
            is_target = True
        else:
            for block in filter(None, (_paragraph(runs, body_size), piece)):
                is_rule = block.kind == "row" and not block.cells
                if is_rule or len(block.text) > _LONGEST_TITLE or not _HEADER_OR_FOOTER.fullmatch(block.text):
                    yield block._replace(in_contents=True) if is_target else block
                    is_target = False
            runs = []


def _walk(element: Any, around: _Font, targets: set[str]) -> Iterator[_Run | FilingBlock | _Target | None]:
    """Runs of text, table rows, and None wherever a paragraph ends."""
    if (element.get("id") or element.get("name")) in targets:
        yield _Target()
    style = element.get("style", "").lower()
    if element.tag == "table" and (rows := _table(element)):
        yield from rows
        return
    edge = [None] if element.tag in _BLOCK_TAGS else []
    own = _font_of(element.tag, style, around)
    if element.tag == "tr":
        cells = _cells(element)
        if len(cells) > 1 and _LIST_MARK.fullmatch(cells[0]):
            # A bullet or a numbered heading that is laid out as a row.
            inside = (piece for cell in element for piece in _walk(cell, own, targets))
            yield from (None, *(piece or _Run(" ", own) for piece in inside), None)
            return
        if len(cells) > 1 and max(map(len, cells)) <= _LONGEST_CELL:
            yield FilingBlock("row", write_row(cells))
            return
    yield from edge
    if element.text:
        yield _Run(element.text, own)
    for child in element:
        if isinstance(child.tag, str):
            yield from _walk(child, own, targets)
        if child.tail:
            yield _Run(child.tail, own)
    yield from edge


@lru_cache(maxsize=2000)
def _font_of(tag: str, style: str, around: _Font) -> _Font:
    size = _FONT_SIZE.search(style)
    is_plain = "font-weight:400" in style or "font-weight:normal" in style
    return _Font(
        float(size[1]) * (0.75 if size[2] == "px" else 1) if size else around.size,
        tag in _BOLD_TAGS or bool(_BOLD_STYLE.search(style)) or (around.bold and not is_plain),
        around.slanted or tag in ("i", "em", "u") or "italic" in style or "underline" in style,
    )


def _table(element: Any) -> list[FilingBlock]:
    """With each figure under its heading. Empty for a table that only lays out a list or a page."""
    from briefroom.readers.html import data_table

    def rows() -> Iterator[list[str]]:
        return filter(None, map(_cells, element.iter("tr")))

    is_list = all(len(cells) == 1 or (len(cells) == 2 and _LIST_MARK.fullmatch(cells[0])) for cells in rows())
    lines = [] if is_list else [_tidy(line) for line in data_table(element).splitlines() if line]
    header = next((line for line in lines if line.startswith("|")), "")
    if re.search(r"[$€£][1-9]", header) or (lines and not header):
        # Rows of ranges or of words were taken for a header of several lines.
        lines = [write_row(cells) for cells in rows()]
    first = next((at for at, line in enumerate(lines) if line.startswith("|")), 0)
    return [
        FilingBlock("row" if at >= first else "text", line, opens_table=at == first) for at, line in enumerate(lines)
    ]


def _cells(row: Any) -> list[str]:
    """Filings give a currency sign, a closing bracket and a per cent sign a cell each."""
    cells: list[str] = []
    for cell in row.iterchildren("td", "th"):
        text = _tidy(" ".join(part.text_content() for part in cell.findall("div") or cell.findall("p") or [cell]))
        if cells and (cells[-1] in ("$", "€", "£") or text in ("%", ")", ")%")):
            cells[-1] += text
        elif text:
            cells.append(text.replace("|", "/"))
    return cells


def _paragraph(runs: list[_Run], body_size: float) -> FilingBlock | None:
    text = _tidy("".join(run.text for run in runs))
    worded = [at for at, run in enumerate(runs) if any(map(str.isalnum, run.text))]
    if not worded:
        return None
    fonts = [runs[at].font for at in worded]
    plain = next((at for at, t in zip(worded, fonts, strict=True) if not (t.bold or t.slanted)), None)
    stressed = _tidy("".join(run.text for run in runs[:plain]))
    stressed = stressed if any(map(str.isalpha, stressed)) else ""
    is_large = all(one.size > body_size + 0.9 for one in fonts)
    is_sentence = text.endswith((".", ",", ";")) and not (text.isupper() or re.match(r"item \d", text, re.I))
    if (stressed == text or is_large or text.isupper()) and len(text) <= _LONGEST_TITLE and not is_sentence:
        prominence = max(one.size for one in fonts) + 0.4 * fonts[0].bold + 0.3 * text.isupper() + 0.1
        return FilingBlock("heading", text, prominence=round(prominence - 0.05 * fonts[0].slanted, 2))
    return FilingBlock("text", text, stressed)


def _tidy(text: str) -> str:
    return " ".join(_UNWANTED_SIGN.sub("", text).split())


def _joined_across_pages(blocks: list[FilingBlock]) -> list[FilingBlock]:
    """Drops running heads, and mends a paragraph that a page break cut."""
    repeats = Counter(block.text for block in blocks if block.kind != "row" and not block.text.startswith("("))
    joined: list[FilingBlock] = []
    seen: set[str] = set()
    for block in blocks:
        if repeats[block.text] > _MOST_REPEATS and block.text in seen:
            continue
        seen.add(block.text)
        last = joined[-1] if joined else None
        if last and last.kind == block.kind == "text" and _is_one_paragraph(last.text, block.text):
            stressed = f"{last.text} {block.stressed}".strip() if last.stressed == last.text else last.stressed
            joined[-1] = last._replace(text=f"{last.text} {block.text}", stressed=stressed)
        else:
            joined.append(block)
    return joined


def _is_one_paragraph(before: str, after: str) -> bool:
    breaks_off = len(before) > _LONGEST_TITLE and re.search(r"\b(?:the|of|and|in|to|by|for|with|our|a)$", before[-6:])
    return bool(breaks_off) or (after.split(" ", 1)[0].islower() and after[0].isalpha() and before[-1] not in ".:;")

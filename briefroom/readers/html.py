"""HTML: the main text of a web page, or all the text of a file or filing."""

import copy
import re
from datetime import date
from functools import lru_cache
from typing import Any

import lxml.html
from lxml.etree import ParserError
from lxml.html import HtmlElement

from briefroom.readers.aligned_tables import PlacedCell, aligned_table, with_signs_attached
from briefroom.readers.blocked_pages import SHORT_PAGE, why_blocked
from briefroom.readers.content import Content, clean, raised
from briefroom.readers.limits import UnreadableError

MAX_SPAN = 100
LONGEST_DATA_CELL = 600
_NEVER_TEXT = "//script|//style|//template|//svg|//head|//nav|//select|//button|//*[name()='ix:header']"
_HIDDEN = re.compile(r"display: ?none|visibility: ?hidden", re.I)
_BLOCKS = {
    *("address", "article", "aside", "blockquote", "caption", "dd", "details", "div", "dl", "dt", "figcaption"),
    *("figure", "footer", "form", "h1", "h2", "h3", "h4", "h5", "h6", "header", "hr", "li", "main", "ol", "p", "pre"),
    *("section", "table", "td", "th", "tr", "ul"),
}
_HEADINGS = {f"h{level}": "#" * level + " " for level in range(1, 7)}
_CLUTTER = "//table//style|//sup[contains(@class, 'reference')]|//span[contains(@class, 'mw-editsection')]"
_WIKI = "//meta[@name='generator'][starts-with(@content, 'MediaWiki')]"
_FORWARDING = "//meta[translate(@http-equiv, 'REFSH', 'refsh') = 'refresh'][not(ancestor::noscript)]/@content"
_PROSE = "//p[not(@class or @id or @itemprop or .//time or .//*[@class])]|//cite|//img"
_XML_DECLARATION = re.compile(r"\s*<\?xml[^>]{0,200}>")
_TABLE_MARK = re.compile(r"Table (\d+) of this page, \ue000 set aside while its main text is found\.")


def read_html(markup: str, *, whole: bool) -> Content:
    declaration = _XML_DECLARATION.match(markup)
    try:
        parser = lxml.html.HTMLParser(remove_comments=True, remove_pis=True, huge_tree=True)
        tree = lxml.html.document_fromstring(markup[declaration.end() if declaration else 0 :], parser)
    except ParserError:
        raise UnreadableError("holds no text.") from None
    title = " ".join((tree.findtext(".//title") or "").split())
    _keep_figures_apart(tree)
    # A filing in inline XBRL is all main text.
    if whole or "xmlns:ix=" in markup[:5000]:
        return Content.of_markdown(_all_text(tree), title)
    content = _main_content(tree)
    if blocked := why_blocked(title, content.text):
        raise UnreadableError(f"shows {blocked} instead of its content.")
    if len(content.text) < SHORT_PAGE and "url" in str(tree.xpath(_FORWARDING)).lower():
        raise UnreadableError("only forwards to another address.")
    content.title = content.title or title
    return content


def _keep_figures_apart(tree: HtmlElement) -> None:
    """A footnote's mark or a struck-out price must not run into the figure beside it."""
    for element in tree.xpath("//body//s|//body//strike|//body//del"):
        element.drop_tree()
    for element in tree.xpath("//sup|//*[contains(@style, 'super')][contains(@style, 'vertical-align')]"):
        if (mark := raised(element.text_content())) != element.text_content():
            element[:], element.text = [], mark


def _main_content(tree: HtmlElement) -> Content:
    import trafilatura

    # The extensive search takes any date, such as a copyright year. A wiki's text is as old as its last edit.
    dating = {"extensive_search": False, "original_date": not tree.xpath(_WIKI)}
    about = trafilatura.extract_metadata(_without_prose(tree), date_config=dating)
    page = copy.deepcopy(tree)
    for mark in page.xpath(_CLUTTER):
        mark.drop_tree()
    tables = _set_tables_aside(page)
    found: Any = trafilatura.bare_extraction(page, include_comments=False)
    text = "\n\n".join(_extracted_blocks(found.body)) if found else _all_text(tree)
    text = _TABLE_MARK.sub(lambda mark: "".join(f"\n\n{table}\n\n" for table in tables[int(mark[1]) :][:1]), text)
    content = Content.of_markdown(re.sub(r"\n{3,}", "\n\n", clean(text)).strip(), about.title or "")
    content.published = date.fromisoformat(about.date) if about.date else None
    return content


def _without_prose(tree: HtmlElement) -> HtmlElement:
    """A date in a paragraph, a reference or a picture's address is the date of something else."""
    frame = copy.deepcopy(tree)
    for element in frame.xpath(_PROSE):
        element.drop_tree()
    return frame


def _set_tables_aside(page: HtmlElement) -> list[str]:
    """Trafilatura loses spanning cells, so it gets a paragraph in each data table's place, to keep or to drop."""
    tables: list[str] = []
    for table in list(page.iter("table")):
        linked = sum(len(link.text_content()) for link in table.iter("a"))
        is_infobox = "infobox" in table.get("class", "")
        for inner in table.findall(".//table") if is_infobox else []:
            inner.tag = "div"
            for row in inner.iter("tr"):
                row.tag = "div"
        if (is_infobox or linked < 0.6 * len(table.text_content())) and (text := data_table(table)):
            tail = table.tail
            table.clear()
            table.tag, table.tail = "p", tail
            table.text = f"Table {len(tables)} of this page, \ue000 set aside while its main text is found."
            tables.append(text)
    return tables


def _extracted_blocks(body: Any) -> list[str]:
    """Trafilatura's own tags, renamed so that they read as HTML."""
    names = {
        "head": "h2",
        "item": "li",
        "list": "ul",
        "lb": "br",
        "row": "p",
        "cell": "p",
        "quote": "p",
        "table": "div",
    }
    for element in body.iter():
        element.tag = names.get(element.tag, element.tag)
    return _Flow(body).blocks


def _all_text(tree: HtmlElement) -> str:
    hidden = [element for element in tree.xpath("//body//*[@style]") if _HIDDEN.search(element.get("style"))]
    for element in [*tree.xpath(_NEVER_TEXT), *tree.xpath("//body//*[@hidden]"), *hidden]:
        if element.getparent() is not None:
            # Dropping it would copy all the text before it, once for each such element in a paragraph.
            element.clear(keep_tail=True)
            element.tag = "span"
    return clean("\n\n".join(_Flow(tree).blocks))


class _Flow:
    """The paragraphs of an element. It keeps its own stack, since real pages nest thousands deep."""

    def __init__(self, root: Any, tables: bool = True) -> None:
        self.blocks: list[str] = []
        self._words: list[str] = []
        self._prefix = ""
        stack = [(root, True)]
        while stack:
            element, opening = stack.pop()
            if element.tag in _BLOCKS:
                self._end_block()
            if not opening:
                self._prefix = "" if element.tag in _BLOCKS else self._prefix
                self._words.append("" if element is root else (element.tail or "").replace("\n", " "))
                continue
            stack.append((element, False))
            if tables and element.tag == "table" and (table := data_table(element)):
                self.blocks.append(table)
                continue
            self._prefix = "- " if element.tag == "li" else _HEADINGS.get(element.tag, self._prefix)
            text = element.text or ""
            self._words.append(
                "\n" * (element.tag == "br") + (text if element.tag == "pre" else text.replace("\n", " "))
            )
            stack += [(child, True) for child in reversed(element)]
        self._end_block()

    def _end_block(self) -> None:
        lines = (" ".join(line.split()) for line in "".join(self._words).split("\n"))
        if text := "\n".join(filter(None, lines)):
            self.blocks.append(self._prefix + text)
            self._prefix = ""
        self._words.clear()


def data_table(table: Any) -> str:
    """Empty for a table that only lays the page out."""
    if table.find(".//table") is not None:
        return ""
    rows = list(filter(None, map(with_signs_attached, _placed_cells(table))))
    if sum(len(row) > 1 for row in rows) < 2 or any(len(cell.text) > LONGEST_DATA_CELL for row in rows for cell in row):
        return ""
    # A cell that is alone above the header, and starts at the left, is the table's title.
    titles = [" ".join(_Flow(caption).blocks) for caption in table.iterfind("caption")]
    while len(rows[0]) == 1 and rows[0][0].left == 0:
        titles.append(rows.pop(0)[0].text)
    return "\n\n".join([*filter(None, titles), aligned_table(rows)])


def _placed_cells(table: Any) -> list[list[PlacedCell]]:
    rows: list[list[PlacedCell]] = []
    hanging: dict[int, tuple[PlacedCell, int]] = {}
    for number, row in enumerate(table.iter("tr")):
        hanging = {left: (cell, last) for left, (cell, last) in hanging.items() if last >= number}
        # A label that spans rows of data belongs to each; one in a stacked header is said once.
        cells = [cell for cell, _ in hanging.values() if row.find("td") is not None]
        column = 0
        for element in row.iterchildren("td", "th"):
            while column in hanging:
                column = int(hanging[column][0].right)
            text, right = _cell_text(element), column + _span(element.get("colspan"))
            # Most cells of a filing are empty, and only space its columns.
            if (height := _span(element.get("rowspan"))) > 1 or text:
                cells.append(PlacedCell(text, column, right))
            if height > 1:
                hanging[column] = (cells[-1], number + height - 1)
            column = right
        rows.append(sorted((cell for cell in cells if cell.text), key=lambda cell: cell.left))
    return rows


def _cell_text(cell: Any) -> str:
    if not len(cell):
        return " ".join(cell.text.split()) if cell.text else ""
    is_one_line = not any(part.tag in _BLOCKS or part.tag == "br" for part in cell.iterdescendants())
    return " ".join(("".join(cell.itertext()) if is_one_line else " ".join(_Flow(cell, tables=False).blocks)).split())


@lru_cache(maxsize=200)
def _span(written: str | None) -> int:
    value = (written or "").strip()
    return min(MAX_SPAN, max(1, int(value))) if value.isdecimal() and len(value) < 6 else 1

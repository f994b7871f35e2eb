"""An annual report's HTML as headings, paragraphs and table rows."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import Any, Literal, NamedTuple

from briefroom.finance.catalogue import Sector
from briefroom.finance.segments import report_facts
from briefroom.finance.tagged import Report
from briefroom.models import Fact, Record, SourceError
from briefroom.text.encoding import decode

_BLOCK_TAGS = {"div", "p", "li", "h1", "h2", "h3", "h4", "h5", "h6", "table", "body", "ul", "ol", "hr", "center"}
_BOLD_TAGS = {"b", "strong", "h1", "h2", "h3", "h4", "h5", "h6"}
_BOLD_STYLE = re.compile(r"font(?:-weight)?: ?(?:bold|[6-9]00)")
_PAGE_FURNITURE = re.compile(r"\W*\d{0,3}\W*|table of contents.{0,40}|.{0,60}form 10-k\W+\d{1,3}", re.I)
_DOCUMENT_END = re.compile(rb"</(?:html|document)>", re.I)
_FORM_WORDS = re.compile(r"^\W*item\s+\d|form\s+(?:10-K|[24]0-F)", re.I)
_LONGEST_TITLE = 90


class Block(NamedTuple):
    kind: Literal["heading", "text", "row"]
    text: str
    stressed: str = ""
    """The opening words that are set in bold or italics, as the heading of a risk factor is."""


class AnnualReport(Record):
    blocks: list[Block]
    facts: list[Fact]
    sector: Sector


class _Run(NamedTuple):
    text: str
    stressed: bool


def parse_annual_report(body: bytes, report: Report) -> str:
    """`AnnualReport` as JSON. It takes a while, so it runs in a worker process."""
    from lxml import html

    if not _DOCUMENT_END.search(body[-2000:]):
        raise SourceError("SEC EDGAR sent only a part of the annual report.")
    parser = html.HTMLParser(encoding="utf-8", remove_comments=True, huge_tree=True)
    root: Any = html.document_fromstring(decode(body).encode(), parser=parser)
    facts, sector, _ = report_facts(root, report)
    for hidden in list(root.iter("ix:header", "script", "style", "head")):
        hidden.drop_tree()
    for mark in list(root.iter("br")):
        mark.tail = f" {mark.tail or ''}"
    blocks = [block for block in _blocks(root) if not _PAGE_FURNITURE.fullmatch(block.text[:120])]
    if not facts and not any(_FORM_WORDS.search(block.text) for block in blocks):
        raise SourceError("SEC EDGAR sent another page in place of the annual report.")
    return AnnualReport(blocks=_joined_across_pages(blocks), facts=facts, sector=sector).model_dump_json(
        exclude_defaults=True
    )


def _blocks(root: Any) -> Iterator[Block]:
    runs: list[_Run] = []
    for piece in _walk(root, stressed=False):
        if isinstance(piece, _Run):
            runs.append(piece)
            continue
        if block := _paragraph(runs):
            yield block
        runs = []
        if piece:
            yield piece
    if block := _paragraph(runs):
        yield block


def _walk(element: Any, *, stressed: bool) -> Iterator[_Run | Block | None]:
    """Runs of text, whole table rows, and None wherever a paragraph ends."""
    if element.tag == "tr":
        cells = _cells(element)
        # Some filers lay out headings and bullets as tables.
        if len(cells) > 1 and len(cells[0]) > 1 and not re.match(r"item \d", cells[0], re.I):
            yield Block("row", f"| {' | '.join(cells)} |")
        else:
            yield from (None, _Run(" ".join(cells), stressed=any(map(_is_stressed, element.iter("*")))), None)
        return
    style = element.get("style", "")
    if element.tag == "sup" or ("top:-" in style and (element.text or "").strip() in ("SM", "TM")):
        return
    stressed = stressed or _is_stressed(element)
    edge = [None] if element.tag in _BLOCK_TAGS else []
    yield from edge
    yield _Run(element.text or "", stressed)
    for child in element:
        if isinstance(child.tag, str):
            yield from _walk(child, stressed=stressed)
        yield _Run(child.tail or "", stressed)
    yield from edge


def _is_stressed(element: Any) -> bool:
    style = element.get("style", "").lower()
    return element.tag in (*_BOLD_TAGS, "i", "em") or "italic" in style or bool(_BOLD_STYLE.search(style))


def _cells(row: Any) -> list[str]:
    """Filings give a currency sign, a closing bracket and a per cent sign a cell each."""
    cells: list[str] = []
    for cell in row.iter("td", "th"):
        text = " ".join(" ".join(part.text_content() for part in cell.findall("div") or [cell]).split())
        if cells and (cells[-1] in ("$", "€", "£") or text in ("%", ")", ")%")):
            cells[-1] += text
        elif text:
            cells.append(text.replace("|", "/"))
    return cells


def _paragraph(runs: list[_Run]) -> Block | None:
    text = _tidy("".join(run.text for run in runs))
    if not text:
        return None
    plain = next(
        (index for index, run in enumerate(runs) if not run.stressed and any(map(str.isalnum, run.text))), None
    )
    stressed = _tidy("".join(run.text for run in runs[:plain]))
    stressed = stressed if any(map(str.isalpha, stressed)) else ""
    is_title = stressed == text and len(text) <= _LONGEST_TITLE and text[-1] != "."
    return Block("heading", text) if is_title else Block("text", text, stressed)


def _tidy(text: str) -> str:
    return " ".join(re.sub("[®™℠\u200b]", "", text).split())


def _joined_across_pages(blocks: list[Block]) -> list[Block]:
    """Drops running heads, and mends a paragraph that a page break cut."""
    repeats = Counter(block.text for block in blocks if block.kind != "row")
    joined: list[Block] = []
    for block in blocks:
        if repeats[block.text] > 20 or block.text.lower().startswith("| table of contents"):
            continue
        last = joined[-1] if joined else None
        if last and last.kind == block.kind == "text" and block.text[0].islower() and last.text[-1] not in ".:;":
            stressed = f"{last.text} {block.stressed}".strip() if last.stressed == last.text else last.stressed
            joined[-1] = Block("text", f"{last.text} {block.text}", stressed)
        else:
            joined.append(block)
    return joined

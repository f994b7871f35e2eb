"""Word documents."""

import io
import re
from collections.abc import Iterator
from typing import Any

from briefroom.readers.content import Content, clean, pipe_table, raised
from briefroom.readers.drawings import graphic_text, picture_note
from briefroom.readers.limits import check_archive
from briefroom.readers.transcripts import read_transcript
from briefroom.text.patterns import lazy

_W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
_FALLBACK = "{http://schemas.openxmlformats.org/markup-compatibility/2006}Fallback"
_WORD_SIGNS = {f"{_W}tab": " ", f"{_W}br": "\n", f"{_W}cr": "\n", f"{_W}noBreakHyphen": "-"}
_WRAPPERS = tuple(f"{_W}{name}" for name in ("sdt", "sdtContent", "customXml"))
# Four square inches, in the units of a drawing. A smaller picture is a logo or a signature.
_LARGE_PICTURE = 4 * 914_400**2
_NOTE_STYLE = lazy("noteReference|notenzeichen", re.I)
_HEADING_STYLE = lazy(r"(?:heading (\d)|title)", re.I)


def read_word(data: bytes) -> Content:
    """Tracked insertions count and deletions do not, as when all changes are accepted. Nor does struck-out text."""
    import docx
    from docx.oxml import parse_xml

    check_archive(data)
    document = docx.Document(io.BytesIO(data))
    styles = {style.style_id: style.name or "" for style in document.styles}
    blocks = list(_blocks(document.element.body, styles, document.part))
    for relation in document.part.rels.values():
        name = relation.reltype.rpartition("/")[2]
        if name in ("footnotes", "endnotes", "comments") and not relation.is_external:
            notes = list(_blocks(parse_xml(relation.target_part.blob), styles, relation.target_part))
            blocks += [f"## {name.capitalize()}", *notes] if notes else []
    text = clean("\n\n".join(blocks))
    return read_transcript(text) or Content.of_markdown(text, document.core_properties.title)


def _blocks(parent: Any, styles: dict[str, str], part: Any) -> Iterator[str]:
    for element in parent:
        if element.tag == f"{_W}tbl" and _is_for_layout(element, styles):
            yield from _blocks(element, styles, part)
            continue
        if element.tag == f"{_W}tbl":
            yield pipe_table(_rows(element))
        elif element.tag != f"{_W}p":
            yield from _blocks(element, styles, part)
        elif text := _text(element).strip():
            style = styles.get(_value(element, "pPr", "pStyle"), "")
            heading = _HEADING_STYLE.fullmatch(style)
            listed = _is_listed(element, style)
            yield f"{'#' * min(6, int(heading[1] or 1))} {text}" if heading else f"- {text}" if listed else text
        if element.tag in (f"{_W}tbl", f"{_W}p"):
            yield from _drawings(element, part)


def _is_listed(paragraph: Any, style: str) -> bool:
    return paragraph.find(f"{_W}pPr/{_W}numPr") is not None or style.startswith(("List Bullet", "List Number"))


def _is_for_layout(table: Any, styles: dict[str, str]) -> bool:
    """True if every cell is a section of its own, with a heading or a list, as the four of a SWOT are."""
    has_several = False
    for cell in (cell for row in _children(table, "tr") for cell in _children(row, "tc")):
        styled = [(one, styles.get(_value(one, "pPr", "pStyle"), "")) for one in _children(cell, "p")]
        if not any(_HEADING_STYLE.fullmatch(style) or _is_listed(one, style) for one, style in styled):
            return False
        has_several = has_several or len(styled) > 1
    return has_several


def _drawings(block: Any, part: Any) -> Iterator[str]:
    for element in block.iter("{*}graphicData", f"{_W}object"):
        if next(element.iterancestors(_FALLBACK, f"{_W}del"), None) is not None:
            continue
        kind, frame = element.get("uri", "").rpartition("/")[2], element.getparent().getparent()
        if kind in ("chart", "chartex", "diagram", ""):
            yield graphic_text(element, part)
        elif kind == "picture" and (size := frame.find("{*}extent")) is not None:
            about = frame.find("{*}docPr")
            if int(size.get("cx", 0)) * int(size.get("cy", 0)) > _LARGE_PICTURE:
                yield picture_note("" if about is None else about.get("descr", ""))


def _text(element: Any) -> str:
    if element.tag in (_FALLBACK, f"{_W}del", f"{_W}moveFrom", f"{_W}pPr"):
        return ""
    if element.tag == f"{_W}t":
        return element.text or ""
    inner = "".join(map(_text, element))
    if element.tag == f"{_W}r":
        return "" if _is_struck_out(element) else raised(inner) if _is_raised(element) else inner
    return _WORD_SIGNS.get(element.tag, f"{inner} " if element.tag == f"{_W}p" else inner)


def _is_struck_out(run: Any) -> bool:
    marks = (run.find(f"{_W}rPr/{_W}{name}") for name in ("strike", "dstrike"))
    return any(mark is not None and mark.get(f"{_W}val") not in ("0", "false", "off") for mark in marks)


def _is_raised(run: Any) -> bool:
    return _value(run, "rPr", "vertAlign") == "superscript" or bool(_NOTE_STYLE.search(_value(run, "rPr", "rStyle")))


def _rows(table: Any) -> list[list[str]]:
    """A cell merged downwards is repeated, and so is one merged across in the header."""
    rows: list[list[str]] = []
    for row in _children(table, "tr"):
        cells = [""] * min(63, int(_value(row, "trPr", "gridBefore") or 0))
        for cell in _children(row, "tc"):
            text = _text(cell)
            merged = cell.find(f"{_W}tcPr/{_W}vMerge")
            if merged is not None and merged.get(f"{_W}val") != "restart" and rows and len(cells) < len(rows[-1]):
                text = rows[-1][len(cells)]
            cells += [text] + ["" if rows else text] * (min(63, int(_value(cell, "tcPr", "gridSpan") or 1)) - 1)
        rows.append(cells)
    return rows


def _children(parent: Any, name: str) -> Iterator[Any]:
    """In their order, also from within the content controls that stand around a row or a cell."""
    for child in parent:
        if child.tag == f"{_W}{name}":
            yield child
        elif child.tag in _WRAPPERS:
            yield from _children(child, name)


def _value(element: Any, properties: str, name: str) -> str:
    found = element.find(f"{_W}{properties}/{_W}{name}")
    return "" if found is None else found.get(f"{_W}val", "")

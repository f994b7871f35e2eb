"""The styles of a DOCX. A firm's template keeps each style that it defines."""

import re
from dataclasses import dataclass, replace
from typing import Any

from docx.enum.style import WD_STYLE_TYPE
from docx.oxml.ns import qn
from docx.shared import Pt, RGBColor

from briefroom.export.pages import Density
from briefroom.export.theme import CODE_FONT, COLOURS, FONT, lightness
from briefroom.export.word.elements import border, element, shading

TABLE_STYLE = "Briefroom Table"
_GREY, _LIGHTEST_BEHIND_WHITE = "8A94A0", 140


@dataclass(frozen=True)
class _Look:
    size: float | None = None
    colour: str = ""
    bold: bool | None = None
    before: float = 0
    after: float = 6
    outline: int | None = None
    rule: tuple[str, str, int] | None = None
    """The side, colour and eighths of a point."""
    hanging: float = 0
    font: str = ""


_PARAGRAPHS = {
    "Normal": _Look(10, "ink"),
    "Title": _Look(21, "navy", True, after=12, rule=("bottom", "teal", 12)),
    "Heading 1": _Look(13, "navy", True, before=14, outline=0),
    **{f"Heading {level}": _Look(10.5, "navy", True, before=10, after=4, outline=level - 1) for level in range(2, 7)},
    "List Bullet": _Look(after=3),
    "List Number": _Look(after=3),
    "Quote": _Look(rule=("left", "line", 18)),
    "Code": _Look(8.5, font=CODE_FONT),
    "Table Text": _Look(9, before=2, after=2),
    "Table Heading": _Look(9, "white", True, before=2, after=2),
    "Figure": _Look(before=6, after=0),
    "Source": _Look(8.5, after=3, hanging=24),
    "Document Status": _Look(8, "muted", before=14, rule=("top", "line", 4)),
    "Header": _Look(7.5, "muted", after=0),
    "Footer": _Look(7.5, "muted", after=0),
}
_CHARACTERS = {
    "Hyperlink": _Look(colour="link"),
    "Citation": _Look(8.5, "link"),
    "Verdict": _Look(colour="alert", bold=True),
    "Aside": _Look(8, "muted"),
    "Inline Code": _Look(font=CODE_FONT),
}
_COMPACT_SIZES = {"Title": 16, "Heading 1": 11.5, "Source": 7.5}
_AFTER_BORDERS = ("w:shd", "w:tabs", "w:spacing", "w:ind", "w:jc", "w:outlineLvl")


def template_colours(file: Any) -> dict[str, str]:
    """The colour of a template's headings takes the place of ours, with grey beside it, which suits any."""
    found = file.styles.element.xpath("w:style[w:name/@w:val='heading 1']/w:rPr/w:color/@w:val")
    main = found[0] if found and re.fullmatch("[0-9A-Fa-f]{6}", found[0]) else COLOURS["ink"]
    if lightness(main) > _LIGHTEST_BEHIND_WHITE:
        main = COLOURS["ink"]
    return COLOURS | {"navy": main, "link": main, "teal": _GREY}


def prepare_styles(file: Any, colours: dict[str, str], density: Density, *, own_look: bool) -> dict[str, str]:
    """The id of each style, by its name. A translated Word has other ids for the same names."""
    present = {(style.name or "").casefold(): style for style in file.styles}
    ids = {}
    for kind, looks in ((WD_STYLE_TYPE.PARAGRAPH, _PARAGRAPHS), (WD_STYLE_TYPE.CHARACTER, _CHARACTERS)):
        for name, usual in looks.items():
            look = _at_density(name, usual, density)
            style = present.get(name.casefold())
            if style is None or style.type != kind:
                free_name = name if style is None else f"Briefroom {name}"
                style = file.styles.add_style(free_name, kind, builtin=name.startswith(("Heading", "Title", "List")))
                if kind == WD_STYLE_TYPE.PARAGRAPH and name != "Normal":
                    style.base_style = present.get("normal")
                _apply(style, look, colours)
            elif own_look:
                for old in (*style.element.findall(qn("w:pPr")), *style.element.findall(qn("w:rPr"))):
                    style.element.remove(old)
                _apply(style, look, colours)
            ids[name] = style.style_id
    if own_look:
        present["normal"].font.name = FONT
        present["normal"].paragraph_format.line_spacing = 1.04 if density.is_compact else 1.12
    ids[TABLE_STYLE] = (present.get(TABLE_STYLE.casefold()) or _add_table_style(file, colours["navy"])).style_id
    return ids


def _at_density(name: str, look: _Look, density: Density) -> _Look:
    if not density.is_compact:
        return look
    size = _COMPACT_SIZES.get(name, look.size)
    return replace(
        look, size=size and round(2 * size * density.font) / 2, before=0.6 * look.before, after=0.6 * look.after
    )


def _apply(style: Any, look: _Look, colours: dict[str, str]) -> None:
    style.font.size, style.font.bold = Pt(look.size) if look.size else None, look.bold
    if look.font:
        style.font.name = look.font
    if look.colour:
        style.font.color.rgb = RGBColor.from_string(colours.get(look.colour, "FFFFFF"))
    if style.type != WD_STYLE_TYPE.PARAGRAPH:
        return
    layout, properties = style.paragraph_format, style.element.get_or_add_pPr()
    layout.space_before, layout.space_after = Pt(look.before), Pt(look.after)
    if look.hanging:
        layout.left_indent, layout.first_line_indent = Pt(look.hanging), Pt(-look.hanging)
    if look.rule:
        side, colour, eighths = look.rule
        rule = element("pBdr", border(side, colours[colour], eighths=eighths, space=6))
        layout.left_indent = Pt(9) if side == "left" else None
        properties.insert_element_before(rule, *_AFTER_BORDERS)
    if look.outline is not None:
        layout.keep_with_next = True
        properties.append(element("outlineLvl", val=look.outline))


def _add_table_style(file: Any, header_fill: str) -> Any:
    style = file.styles.add_style(TABLE_STYLE, WD_STYLE_TYPE.TABLE)
    lines = element("tblBorders", border("bottom", COLOURS["line"]), border("insideH", COLOURS["line"]))
    margins = element("tblCellMar", *(element(side, w=110, type="dxa") for side in ("left", "right")))
    style.element.append(element("tblPr", lines, margins))
    style.element.append(
        element("tblStylePr", element("tcPr", shading(header_fill), element("vAlign", val="bottom")), type="firstRow")
    )
    return style

"""The empty deck: Briefroom's own master and theme, or a firm's template without its slides."""

import re
from dataclasses import dataclass
from typing import Any, NamedTuple

import pptx
from pptx.enum.dml import MSO_THEME_COLOR
from pptx.enum.shapes import PP_PLACEHOLDER
from pptx.enum.text import MSO_ANCHOR
from pptx.opc.constants import RELATIONSHIP_TYPE
from pptx.util import Emu, Pt

from briefroom.export.templates import drop_links, open_template
from briefroom.export.theme import COLOURS, FONT
from briefroom.models import InputError

TITLES = (PP_PLACEHOLDER.TITLE, PP_PLACEHOLDER.CENTER_TITLE)
BODIES = (PP_PLACEHOLDER.OBJECT, PP_PLACEHOLDER.BODY, PP_PLACEHOLDER.SUBTITLE)
_EDGE, _USUAL_MARGIN = 6, Pt(7.2)
_THEME = {
    "dk1": "ink",
    "dk2": "navy",
    "lt2": "tint",
    "accent1": "navy",
    "accent2": "teal",
    "accent3": "muted",
    "accent4": "link",
    "accent5": "alert",
    "accent6": "line",
    "hlink": "link",
    "folHlink": "link",
}


class Box(NamedTuple):
    """In points."""

    left: float
    top: float
    width: float
    height: float

    @property
    def lengths(self) -> tuple[Emu, ...]:
        return tuple(Emu(Pt(value)) for value in self)

    def overlap(self, other: "Box") -> float:
        across = min(self.left + self.width, other.left + other.width) - max(self.left, other.left)
        down = min(self.top + self.height, other.top + other.height) - max(self.top, other.top)
        return max(0, across) * max(0, down)


_OWN_BOXES = {
    PP_PLACEHOLDER.TITLE: Box(48, 24, 864, 58),
    PP_PLACEHOLDER.BODY: Box(48, 96, 864, 400),
    PP_PLACEHOLDER.DATE: Box(660, 508, 160, 20),
    PP_PLACEHOLDER.FOOTER: Box(48, 508, 600, 20),
    PP_PLACEHOLDER.SLIDE_NUMBER: Box(832, 508, 80, 20),
    PP_PLACEHOLDER.CENTER_TITLE: Box(72, 130, 816, 150),
    PP_PLACEHOLDER.SUBTITLE: Box(72, 312, 816, 170),
}


@dataclass(frozen=True)
class Deck:
    file: Any
    cover: Any
    content: Any
    """The layout of a title above one body."""
    area: Box


def open_deck(template: bytes | None) -> Deck:
    file: Any = _own_deck() if template is None else open_template(template, pptx.Presentation, ".pptx or .potx")
    _remove_slides(file)
    drop_links(file.part.package._rels, "thumbnail")
    layouts = [
        layout for master in file.slide_masters for layout in master.slide_layouts if placeholders(layout, TITLES)
    ]
    if not layouts:
        raise InputError("The template has no slide layout with a title.")
    cover = next((layout for layout in layouts if placeholders(layout, TITLES[1:])), layouts[0])
    content = max(layouts, key=_room_for_content)
    width, height = file.slide_width.pt, file.slide_height.pt
    area = Box(0.05 * width, 0.22 * height, 0.9 * width, 0.68 * height)
    if _room_for_content(content)[0] > width * height / 3:
        area = _text_area(content)
    return Deck(file, cover, content, area._replace(height=min(area.height, height - 40 - area.top)))


def placeholders(owner: Any, kinds: tuple[PP_PLACEHOLDER, ...]) -> list[Any]:
    return [shape for shape in owner.placeholders if shape.placeholder_format.type in kinds]


def box_of(shape: Any) -> Box:
    return Box(*(Emu(length or 0).pt for length in (shape.left, shape.top, shape.width, shape.height)))


def move(shape: Any, box: Box) -> None:
    shape.left, shape.top, shape.width, shape.height = box.lengths


def free_spot(deck: Deck, layout: Any, width: float, height: float) -> Box:
    """A place at the top or bottom edge that the layout's logo, title and footer leave free."""
    area, page = deck.area, Box(0, 0, deck.file.slide_width.pt, deck.file.slide_height.pt)
    shapes = [*layout.shapes, *(shape for shape in layout.slide_master.shapes if not shape.is_placeholder)]
    taken = [box for box in map(box_of, shapes) if box.overlap(page) < page.overlap(page) / 2]
    lefts = (area.left + area.width - width, area.left, (page.width - width) / 2)
    spots = [Box(left, top, width, height) for top in (_EDGE, page.height - height - _EDGE) for left in lefts]
    return min(spots, key=lambda spot: sum(map(spot.overlap, taken)))


def _text_area(layout: Any) -> Box:
    """The body within its own margin, so that text, tables and charts line up with the title."""
    body = placeholders(layout, BODIES)[0]
    inherited = layout.slide_master.element.xpath(".//p:sp[.//p:ph[@type='body']]//a:bodyPr/@lIns")
    margin = Emu(int([*body.element.xpath(".//a:bodyPr/@lIns"), *inherited, _USUAL_MARGIN][0])).pt
    box = box_of(body)
    return box._replace(left=box.left + margin, width=box.width - 2 * margin)


def _room_for_content(layout: Any) -> tuple[float, int]:
    bodies = placeholders(layout, BODIES)
    upright = len(bodies) == 1 and not layout.element.xpath(".//a:bodyPr[@vert='eaVert']")
    box = box_of(bodies[0]) if upright else Box(0, 0, 0, 0)
    return box.width * box.height, -len(layout.placeholders)


def _remove_slides(file: Any) -> None:
    for entry in file.element.xpath("p:sldIdLst/p:sldId"):
        file.part.drop_rel(entry.rId)
        entry.getparent().remove(entry)
    # Sections and custom shows name the slides that are gone, and PowerPoint would offer a repair.
    for stale in file.element.xpath("p:custShowLst | p:extLst/p:ext[*[local-name()='sectionLst']]"):
        stale.getparent().remove(stale)


def _own_deck() -> Any:
    file: Any = pptx.Presentation()
    file.slide_width, file.slide_height = Pt(960), Pt(540)
    file.element.sldSz.attrib.pop("type", None)
    for layout in list(file.slide_layouts):
        if layout.name not in ("Title Slide", "Title and Content", "Title Only", "Blank"):
            file.slide_layouts.remove(layout)
    master, cover = file.slide_master, file.slide_layouts[0]
    _set_theme(master.part.part_related_by(RELATIONSHIP_TYPE.THEME))
    for shape in (*master.placeholders, *placeholders(cover, (TITLES[1], PP_PLACEHOLDER.SUBTITLE))):
        move(shape, _OWN_BOXES[shape.placeholder_format.type])
        shape.text_frame.margin_left = shape.text_frame.margin_right = 0
    for style in master.element.xpath("p:txStyles/p:titleStyle/a:lvl1pPr | .//p:sp[.//p:ph[@type='ftr']]//a:lvl1pPr"):
        style.set("algn", "l")
    for font in master.element.xpath(".//p:sp[.//p:ph[@type='ftr' or @type='sldNum']]//a:lvl1pPr/a:defRPr"):
        font.set("sz", "1000")
    for font in master.element.xpath("p:txStyles/p:titleStyle/a:lvl1pPr/a:defRPr"):
        font.attrib.update({"sz": "2600", "b": "1"})
    for colour in master.element.xpath("p:txStyles/p:titleStyle//a:schemeClr"):
        colour.set("val", "tx2")
    _style_cover(cover)
    return file


def _style_cover(cover: Any) -> None:
    cover.background.fill.solid()
    cover.background.fill.fore_color.theme_color = MSO_THEME_COLOR.TEXT_2
    placeholders(cover, TITLES)[0].text_frame.vertical_anchor = MSO_ANCHOR.BOTTOM
    for style in cover.element.xpath(".//p:sp[.//p:ph[@type='subTitle']]//a:lvl1pPr"):
        style.set("algn", "l")


def _set_theme(theme: Any) -> None:
    """python-pptx keeps the theme as bytes. This is its bundled one, whose form is known."""
    text = theme.blob.decode("utf-8")
    for slot, name in _THEME.items():
        text = re.sub(rf"<a:{slot}>.*?</a:{slot}>", f'<a:{slot}><a:srgbClr val="{COLOURS[name]}"/></a:{slot}>', text)
    theme._blob = text.replace('<a:latin typeface="Calibri"/>', f'<a:latin typeface="{FONT}"/>').encode("utf-8")

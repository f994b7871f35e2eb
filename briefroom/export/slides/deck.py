"""The empty deck: Briefroom's own master and theme, or a firm's template without its slides."""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import product
from typing import Any, NamedTuple

import pptx
from pptx.enum.dml import MSO_THEME_COLOR
from pptx.enum.shapes import PP_PLACEHOLDER
from pptx.enum.text import MSO_ANCHOR
from pptx.opc.constants import RELATIONSHIP_TYPE
from pptx.oxml import parse_xml
from pptx.oxml.ns import qn
from pptx.util import Emu, Pt

from briefroom.export.templates import drop_links, open_template
from briefroom.export.theme import COLOURS, FONT, lightness
from briefroom.models import InputError

TITLES = (PP_PLACEHOLDER.TITLE, PP_PLACEHOLDER.CENTER_TITLE)
BODIES = (PP_PLACEHOLDER.OBJECT, PP_PLACEHOLDER.BODY, PP_PLACEHOLDER.SUBTITLE)
_EDGE, _USUAL_MARGIN = 5, Pt(7.2)
_ACCENTS = {f"accent{n}": getattr(MSO_THEME_COLOR, f"ACCENT_{n}") for n in range(1, 7)} | {
    "tx2": MSO_THEME_COLOR.TEXT_2
}
_STRONG = 110
_LENGTHS = {
    ".//a:off | .//a:ext": "x y cx cy",
    ".//a:gridCol | .//a:tr": "w h",
    ".//a:rPr | .//a:defRPr": "sz",
    ".//a:pPr | .//a:tcPr | .//a:bodyPr": "marL marR marT marB indent lIns rIns tIns bIns",
    ".//a:spcPts": "val",
}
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
    PP_PLACEHOLDER.TITLE: Box(48, 26, 864, 58),
    PP_PLACEHOLDER.BODY: Box(48, 100, 864, 400),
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
    accents: list[MSO_THEME_COLOR]
    """Two of the theme's colours that stand out from the background, the stronger first."""

    @property
    def scale(self) -> float:
        """Slides are planned at PowerPoint's usual height. The same slide may be measured smaller or larger."""
        return float(min(self.file.slide_height.pt / 540, self.file.slide_width.pt / 720))

    @property
    def planned_area(self) -> Box:
        return Box(*(length / self.scale for length in self.area))


def open_deck(template: bytes | None, warnings: list[str]) -> Deck:
    file: Any = _own_deck() if template is None else open_template(template, pptx.Presentation, ".pptx or .potx")
    if _has_decorations_on_slides(file):
        warnings.append("What the template draws on each slide is left out. To keep it, move it to the slide master.")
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
        area = _above_decorations(_text_area(content), content)
    return Deck(
        file,
        cover,
        content,
        area._replace(height=min(area.height, 0.925 * height - area.top)),
        _accents(content.slide_master),
    )


def placeholders(owner: Any, kinds: tuple[PP_PLACEHOLDER, ...]) -> list[Any]:
    return [shape for shape in owner.placeholders if shape.placeholder_format.type in kinds]


def box_of(shape: Any) -> Box:
    return Box(*(Emu(length or 0).pt for length in (shape.left, shape.top, shape.width, shape.height)))


def move(shape: Any, box: Box) -> None:
    shape.left, shape.top, shape.width, shape.height = box.lengths


def title_style(layout: Any) -> tuple[float, bool]:
    """The size of a layout's title, and whether it is in capitals. Either may be inherited from the master."""
    master, own = layout.slide_master, "p:txBody/a:lstStyle/a:lvl1pPr/a:defRPr"
    shapes = [*placeholders(layout, TITLES), *placeholders(master, TITLES)]
    fonts = [font for shape in shapes for font in shape.element.xpath(own)]
    fonts += master.element.xpath("p:txStyles/p:titleStyle/a:lvl1pPr/a:defRPr")
    size, capitals = (next((font.get(name) for font in fonts if font.get(name)), None) for name in ("sz", "cap"))
    return int(size or 1800) / 100, capitals == "all"


def rescale(shape: Any, factor: float) -> None:
    """Its place, its text and its spacing, and those of its chart."""
    for root in [shape.element, *([shape.chart._chartSpace] if shape.has_chart else [])]:
        for path, names in _LENGTHS.items():
            for element, name in product(root.xpath(path), names.split()):
                if (length := element.get(name)) is not None:
                    element.set(name, str(round(int(length) * factor)))


def free_edge_area(deck: Deck, layout: Any, width: float, height: float) -> Box:
    """A place at the top or bottom edge that the layout's logo, title and footer leave free."""
    area, page = deck.area, Box(0, 0, deck.file.slide_width.pt, deck.file.slide_height.pt)
    shapes = [*layout.shapes, *(shape for shape in layout.slide_master.shapes if not shape.is_placeholder)]
    taken = [box for box in map(box_of, shapes) if box.overlap(page) < page.overlap(page) / 2]
    lefts = (area.left + area.width - width, area.left, (page.width - width) / 2)
    spots = [Box(left, top, width, height) for top in (_EDGE, page.height - height - _EDGE) for left in lefts]
    return min(spots, key=lambda spot: sum(map(spot.overlap, taken)))


def _accents(master: Any) -> list[MSO_THEME_COLOR]:
    """A firm's first accent may be a pale fill, which would vanish as a heading or behind white letters."""
    theme, slots = (
        parse_xml(master.part.part_related_by(RELATIONSHIP_TYPE.THEME).blob),
        master.element.find(qn("p:clrMap")),
    )

    def lightness_of(name: str) -> float:
        colour = theme.find(f".//{qn('a:clrScheme')}/{qn(f'a:{slots.get(name)}')}/*")
        digits = "" if colour is None else colour.get("lastClr", colour.get("val", ""))
        return lightness(digits if re.fullmatch("[0-9A-Fa-f]{6}", digits) else "808080")

    contrasts = {colour: abs(lightness_of(name) - lightness_of("bg1")) for name, colour in _ACCENTS.items()}
    main = next((colour for colour in contrasts if contrasts[colour] > _STRONG), MSO_THEME_COLOR.TEXT_1)
    others = (colour for colour in contrasts if colour != main and contrasts[colour] > _STRONG / 2)
    return [main, next(others, MSO_THEME_COLOR.TEXT_1)]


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


def _has_decorations_on_slides(file: Any) -> bool:
    """Most of its slides have a shape of their own in the same place, such as a band behind the title."""
    places = Counter(box for slide in file.slides for box in {box_of(s) for s in slide.shapes if not s.is_placeholder})
    return max(places.values(), default=0) > max(2, len(file.slides) / 2)


def _above_decorations(area: Box, layout: Any) -> Box:
    """A body's last lines are seldom used, so a master's logo or wedge may reach into them."""
    shapes = [shape for shape in (*layout.shapes, *layout.slide_master.shapes) if not shape.is_placeholder]
    tops = [box.top for box in map(box_of, shapes) if box.overlap(area) and box.top > area.top + 0.85 * area.height]
    return area._replace(height=min([area.top + area.height, *tops]) - area.top)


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
        font.attrib.update({"sz": "2200", "b": "1"})
    for colour in master.element.xpath("p:txStyles/p:titleStyle//a:schemeClr"):
        colour.set("val", "tx2")
    placeholders(master, TITLES)[0].text_frame.vertical_anchor = MSO_ANCHOR.MIDDLE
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

"""Paragraphs and runs on a slide, with their bullets, links and marks."""

import re
from dataclasses import dataclass
from typing import Any

from pptx.dml.color import RGBColor
from pptx.enum.dml import MSO_THEME_COLOR
from pptx.enum.text import MSO_AUTO_SIZE, PP_ALIGN
from pptx.oxml.xmlchemy import OxmlElement
from pptx.util import Pt

from briefroom.document.inline import Spans, TextSpan
from briefroom.export.layout import Layout, Paragraph
from briefroom.export.slides import sizes
from briefroom.export.theme import CODE_FONT, COLOURS

# A line may break after a hyphen, which would part a loss from its sign.
_MINUS = re.compile(r"(?<= )-(?=[$€£¥]?[0-9])")


@dataclass(frozen=True)
class TextWriter:
    document: Layout
    own_look: bool

    def write_text(
        self, shape: Any, paragraphs: list[Paragraph], size: float, *, gap: float | None = None, is_quiet: bool = False
    ) -> None:
        frame, counting = shape.text_frame, dict[int, range]()
        frame.word_wrap, frame.auto_size = True, MSO_AUTO_SIZE.NONE
        frame.margin_left = frame.margin_right = frame.margin_top = frame.margin_bottom = 0
        for index, paragraph in enumerate(paragraphs):
            line = frame.add_paragraph() if index else frame.paragraphs[0]
            line.line_spacing, line.space_before, line.space_after = (
                1.0,
                Pt(0),
                Pt(size * sizes.PARAGRAPH_GAP if gap is None else gap),
            )
            line.alignment = PP_ALIGN.LEFT
            counting = {depth: numbers for depth, numbers in counting.items() if depth <= paragraph.depth}
            _set_marker(line, paragraph, counting)
            opening = [TextSpan(f"[{paragraph.number}]\t")] if paragraph.role == "source" else []
            self.write_spans(line, opening + paragraph.spans, size, is_quiet=is_quiet)

    def write_spans(self, line: Any, spans: Spans, size: float, *, is_quiet: bool = False) -> None:
        for span in spans:
            for index, text in enumerate(span.text.split("\n")):
                if index:
                    line.add_line_break()
                run = line.add_run()
                run.text, font = text if span.code or span.link else _MINUS.sub("−", text), run.font
                font.size = Pt(round(size * sizes.SMALL) if sizes.is_small(span) else size)
                font.bold, font.italic = span.bold or bool(span.mark), span.italic or None
                font._element.set("lang", self.document.language)
                if span.strike:
                    font._element.set("strike", "sngStrike")
                if span.code:
                    font.name = CODE_FONT
                if span.mark:
                    font.color.rgb = rgb(COLOURS["alert"])
                elif (span.aside or is_quiet or span.cites is not None) and self.own_look:
                    font.color.theme_color = MSO_THEME_COLOR.ACCENT_3
                if span.link:
                    run.hyperlink.address = span.link


def _set_marker(line: Any, paragraph: Paragraph, counting: dict[int, range]) -> None:
    """`counting` has the numbers shown so far in the list at each depth."""
    properties, indent = line._p.get_or_add_pPr(), sizes.indent_of(paragraph)
    hanging = indent if paragraph.role == "source" else indent - sizes.INDENT * (min(paragraph.depth, 8) - 1)
    properties.set("marL", str(Pt(indent)))
    properties.set("indent", str(-Pt(hanging) if paragraph.role in ("item", "source") else 0))
    line.level = max(0, min(paragraph.depth, 8) - 1)
    if paragraph.role != "item":
        marker = OxmlElement("a:buNone")
    elif paragraph.number is None:
        # A template's bullet font may be one of symbols.
        properties.append(OxmlElement("a:buFontTx"))
        marker = OxmlElement("a:buChar")
        marker.set("char", "•" if paragraph.depth == 1 else "–")
    else:
        # PowerPoint counts on through the paragraphs that share a start.
        shown = counting.get(paragraph.depth)
        start = shown.start if shown and shown.stop == paragraph.number else paragraph.number
        counting[paragraph.depth] = range(start, paragraph.number + 1)
        marker = OxmlElement("a:buAutoNum")
        marker.attrib.update({"type": "arabicPeriod", "startAt": str(max(1, min(start, 32767)))})
    properties.append(marker)


def rgb(digits: str) -> Any:
    return RGBColor.from_string(digits)  # type: ignore[no-untyped-call]

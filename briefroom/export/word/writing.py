"""Writes the document's blocks into a Word file."""

import io
import re
from itertools import groupby
from operator import itemgetter
from typing import Any

import docx
from docx.enum.text import WD_ALIGN_PARAGRAPH, WD_TAB_ALIGNMENT
from docx.opc.constants import RELATIONSHIP_TYPE
from docx.oxml.ns import qn
from docx.shared import Mm, Pt, RGBColor
from docx.text.paragraph import Paragraph as WordParagraph

from briefroom.document.inline import Spans, TextSpan, plain
from briefroom.export.charts import Chart
from briefroom.export.layout import Element, Heading, Layout, Paragraph, Table, clipped
from briefroom.export.measures import column_shares, table_font
from briefroom.export.pages import Density, Quadrants, page_blocks
from briefroom.export.templates import drop_links, open_template, saved
from briefroom.export.theme import COLOURS, classification_colour
from briefroom.export.typesetting import draw_chart, fitting_density, warn_of_missing_letters
from briefroom.export.word.elements import border, element, shading
from briefroom.export.word.lists import INDENT_TWIPS, LIST_LEVELS, Lists
from briefroom.export.word.styles import TABLE_STYLE, prepare_styles, template_colours

CONTENT_MARK, TITLE_MARK = "{{content}}", "{{title}}"
_ROLES = {"body": "Normal", "quote": "Quote", "code": "Code", "source": "Source", "footer": "Document Status"}
_TWIP, _TWIPS_A_POINT, _TABLE_FONT_POINTS = 635, 20, 9
_WIDER_FONT = 1.1
"""Room for a template's font, whose widths are not known."""
_SPARE_MM = 22
_FIRST_BOOKMARK = 100_000


def write_word(document: Layout, template: bytes | None) -> bytes:
    file = docx.Document() if template is None else open_template(template, docx.Document, ".docx or .dotx")
    # Word's pages cannot be counted without Word, so the PDF's are, with room for its looser lines.
    density = fitting_density(document, spare_mm=_SPARE_MM)
    if template is None:
        _set_page(file, density)
    elif document.most_pages:
        document.warnings.append("The template's margins and styles decide the number of pages, so look at it in Word.")
    writer = _WordWriter(document, file, density, own_look=template is None)
    writer.write_body()
    writer.write_margins()
    drop_links(file.part.package.rels, "thumbnail")
    return saved(file, document)


def _set_page(file: Any, density: Density) -> None:
    page = file.sections[0]
    page.page_width, page.page_height = Mm(210), Mm(297)
    page.left_margin = page.right_margin = page.bottom_margin = Mm(density.margin_mm)
    page.top_margin = Mm(density.margin_mm + 2)
    page.header_distance = page.footer_distance = Mm(density.margin_mm / 2)
    # Without this, Word opens the file in its compatibility mode.
    for setting in file.settings.element.xpath("w:compat/w:compatSetting[@w:name='compatibilityMode']"):
        setting.set(qn("w:val"), "15")


def _replace_across_runs(paragraph: Any, mark: str, text: str) -> None:
    """Word splits typed text into runs anywhere. The others, such as a page number's, stay as they are."""
    pieces = paragraph.xpath("w:r/w:t")
    owners = [index for index, piece in enumerate(pieces) for _ in piece.text or ""]
    letters = list(whole := "".join(piece.text or "" for piece in pieces))
    for found in re.finditer(re.escape(mark), whole):
        letters[found.start() : found.end()] = [text, *[""] * (len(mark) - 1)]
    for index, kept in groupby(zip(owners, letters, strict=True), key=itemgetter(0)):
        pieces[index].text = "".join(letter for _, letter in kept)
        pieces[index].set(qn("xml:space"), "preserve")


class _WordWriter:
    def __init__(self, document: Layout, file: Any, density: Density, *, own_look: bool) -> None:
        self._document, self._file, self._density, self._own_look = document, file, density, own_look
        self._colours = COLOURS if own_look else template_colours(file)
        self._styles = prepare_styles(file, self._colours, density, own_look=own_look)
        self._lists = Lists(file)
        self._links: dict[str, str] = {}
        page = file.sections[-1]
        self._width = (page.page_width or Mm(210)) - (page.left_margin or 0) - (page.right_margin or 0)

    def write_body(self) -> None:
        document, end = self._document, self._place_for_content()
        if not self._fill_in_title(self._file.element.body) and document.title:
            end.addprevious(self._paragraph("Title", document.title))
        blocks = list(page_blocks(document, self._width / Pt(1) / _WIDER_FONT, self._density))
        for block, following in zip(blocks, [*blocks[1:], None], strict=False):
            end.addprevious(self._block(block))
            if isinstance(block, Table | Quadrants) and not isinstance(following, Heading | Chart):
                # Word joins tables that touch, and leaves no room below one.
                end.addprevious(element("p", element("pPr", element("spacing", after=0, line=160, lineRule="exact"))))
        end.getparent().remove(end)
        for language in self._file.styles.element.xpath("w:docDefaults//w:lang"):
            if not language.get(qn("w:val"), "").startswith(document.language):
                language.set(qn("w:val"), document.language)

    def write_margins(self) -> None:
        """The classification goes on every page, below whatever a template has there."""
        if self._own_look:
            self._write_page_footer()
        for link in self._file.part.rels.values():
            if link.reltype in (RELATIONSHIP_TYPE.HEADER, RELATIONSHIP_TYPE.FOOTER):
                self._fill_in_title(link.target_part.element)
        if not (classification := self._document.classification):
            return
        for index, page in enumerate(self._file.sections):
            first = [page.first_page_header] if page.different_first_page_header_footer else []
            even = [page.even_page_header] if self._file.settings.odd_and_even_pages_header_footer else []
            for header in (page.header, *first, *even):
                if index and header.is_linked_to_previous:
                    continue
                line = header.paragraphs[0] if self._own_look else header.add_paragraph()
                line._p.style, line.alignment = self._styles["Header"], WD_ALIGN_PARAGRAPH.RIGHT
                line.paragraph_format.space_after = Pt(8)
                font = line.add_run(classification).font
                font.bold, font.size = True, Pt(7.5)
                font.color.rgb = RGBColor.from_string(classification_colour(classification))

    def _write_page_footer(self) -> None:
        line = self._file.sections[0].footer.paragraphs[0]
        line.paragraph_format.tab_stops.add_tab_stop(self._width, WD_TAB_ALIGNMENT.RIGHT)
        line.add_run(clipped(plain(self._document.title), 80) + "\t")
        line._p.append(element("fldSimple", self._run(TextSpan("1")), instr="PAGE"))
        line.add_run(" / ")
        line._p.append(element("fldSimple", self._run(TextSpan("1")), instr="NUMPAGES"))

    def _place_for_content(self) -> Any:
        """A template's text stays only if it marks where the content goes."""
        body = self._file.element.body
        for paragraph in body.iter(qn("w:p")):
            if paragraph.text.strip() == CONTENT_MARK:
                paragraph.addprevious(end := element("p"))
                if paragraph.pPr is not None and paragraph.pPr.sectPr is not None:
                    paragraph.clear_content()
                else:
                    paragraph.getparent().remove(paragraph)
                return end
        if body.xpath(".//w:t[normalize-space()] | .//w:drawing"):
            self._document.warnings.append(
                f"The template's own text was left out. To keep it, put {CONTENT_MARK} where the document should go."
            )
        body.clear_content()
        drop_links(self._file.part.rels, "image", "hyperlink", "comments", "chart", "oleObject", "package")
        return body.add_p()

    def _fill_in_title(self, part: Any) -> bool:
        marked = [p for p in part.iter(qn("w:p")) if TITLE_MARK in p.text and p.r_lst]
        for paragraph in marked:
            _replace_across_runs(paragraph, TITLE_MARK, plain(self._document.title))
        return bool(marked)

    def _block(self, block: Element | Chart | Quadrants) -> Any:
        if isinstance(block, Chart):
            return self._picture(block)
        if isinstance(block, Quadrants):
            return self._quadrants(block)
        if isinstance(block, Heading):
            return self._paragraph(f"Heading {block.level}", block.spans)
        if isinstance(block, Table):
            return self._table(block)
        if not isinstance(block, Paragraph):
            return element("p", element("pPr", element("pBdr", border("bottom", COLOURS["line"]))))
        keep = block.keeps_with_next and element("keepNext")
        if block.role == "item":
            style = "List Bullet" if block.number is None else "List Number"
            return self._paragraph(style, block.spans, keep, self._lists.properties(block.depth, block.number))
        if block.role == "source":
            return self._source(block, keep)
        indent = element("ind", left=INDENT_TWIPS * min(block.depth, LIST_LEVELS)) if block.depth else None
        return self._paragraph(_ROLES[block.role], block.spans, keep, indent)

    def _source(self, block: Paragraph, keep: Any) -> Any:
        paragraph = self._paragraph("Source", [TextSpan(f"[{block.number}]\t"), *block.spans], keep)
        bookmark = _FIRST_BOOKMARK + (block.number or 0)
        paragraph.insert(1, element("bookmarkStart", id=bookmark, name=f"source_{block.number}"))
        paragraph.append(element("bookmarkEnd", id=bookmark))
        return paragraph

    def _table(self, table: Table) -> Any:
        total = self._width // _TWIP
        points = total / _TWIPS_A_POINT / _WIDER_FONT
        size = table_font(table, points, _TABLE_FONT_POINTS * self._density.font)
        widths = [int(share * total) for share in column_shares(table, points / size)]
        properties = element(
            "tblPr",
            element("tblStyle", val=self._styles[TABLE_STYLE]),
            element("tblW", w=sum(widths), type="dxa"),
            element("tblLayout", type="fixed"),
            element("tblLook", val="0620", firstRow=1, noHBand=1, noVBand=1),
        )
        made = element("tbl", properties, element("tblGrid", *(element("gridCol", w=width) for width in widths)))
        keep_whole = table.is_short
        for index, row in enumerate([[[TextSpan(plain(cell))] for cell in table.header], *table.rows]):
            short = all(len(plain(cell)) < 500 for cell in row)
            made.append(
                element("tr", element("trPr", short and element("cantSplit"), not index and element("tblHeader")))
            )
            line, keep = made[-1], not index or (keep_whole and index < len(table.rows))
            for cell, width, alignment in zip(row, widths, table.alignments, strict=True):
                style = "Table Text" if index else "Table Heading"
                text = self._paragraph(style, cell, keep and element("keepNext"), element("jc", val=alignment))
                line.append(element("tc", element("tcPr", element("tcW", w=width, type="dxa")), text))
        for run in made.iter(qn("w:r")) if size < _TABLE_FONT_POINTS else ():
            run.rPr.sz_val = Pt(size)
        return made

    def _quadrants(self, quadrants: Quadrants) -> Any:
        width = self._width // _TWIP // 2
        gaps = (border(side, "FFFFFF", eighths=48) for side in ("insideH", "insideV"))
        margins = (element(side, w=130, type="dxa") for side in ("left", "bottom", "right"))
        properties = element(
            "tblPr",
            element("tblW", w=2 * width, type="dxa"),
            element("tblBorders", *gaps),
            element("tblLayout", type="fixed"),
            element("tblCellMar", *margins),
        )
        made = element("tbl", properties, element("tblGrid", element("gridCol", w=width), element("gridCol", w=width)))
        for pair in (quadrants.sections[:2], quadrants.sections[2:]):
            made.append(row := element("tr"))
            for section in pair:
                look = element("tcPr", element("tcW", w=width, type="dxa"), shading(COLOURS["tint"]))
                row.append(
                    element("tc", look, self._paragraph("Heading 1", section.spans), *map(self._block, section.blocks))
                )
        return made

    def _picture(self, chart: Chart) -> Any:
        warn_of_missing_letters(self._document, chart.title + chart.caption + "".join(chart.categories), "the chart")
        paragraph = self._paragraph("Figure", [])
        run = WordParagraph(paragraph, self._file).add_run()
        picture = run.add_picture(io.BytesIO(draw_chart(chart, self._colours, self._density)), width=self._width)
        picture._inline.docPr.set("descr", chart.description)
        picture._inline.attrib.update(dict.fromkeys(("distT", "distB", "distL", "distR"), "0"))
        return paragraph

    def _paragraph(self, style: str, spans: Spans, *properties: Any) -> Any:
        paragraph = element("p", element("pPr", element("pStyle", val=self._styles[style]), *properties))
        for span in spans:
            if span.cites in self._document.sources:
                paragraph.append(element("hyperlink", self._run(span, "Citation"), anchor=f"source_{span.cites}"))
            elif span.link:
                paragraph.append(link := element("hyperlink", self._run(span, "Hyperlink")))
                link.set(qn("r:id"), self._link_id(span.link))
            else:
                look = "Verdict" if span.mark else "Inline Code" if span.code else "Aside" if span.aside else ""
                paragraph.append(self._run(span, look))
        return paragraph

    def _run(self, span: TextSpan, style: str = "") -> Any:
        properties = element(
            "rPr",
            element("rStyle", val=self._styles[style]) if style else None,
            span.bold and element("b"),
            span.italic and element("i"),
            span.strike and element("strike"),
            shading(COLOURS["alert_tint"]) if span.mark else None,
        )
        run = element("r", properties)
        run.text = span.text
        return run

    def _link_id(self, address: str) -> str:
        if address not in self._links:
            self._links[address] = f"rIdLink{len(self._file.part.rels)}"
            self._file.part.rels.add_relationship(RELATIONSHIP_TYPE.HYPERLINK, address, self._links[address], True)
        return self._links[address]

"""Numbers as a workbook shows them, content controls, SmartArt and charts."""

import io

import docx
import pptx
import pytest
from hypothesis import given
from hypothesis import strategies as st
from lxml import etree
from PIL import Image
from pptx.chart.data import CategoryChartData, XyChartData
from pptx.enum.chart import XL_CHART_TYPE
from pptx.opc.package import Part
from pptx.opc.packuri import PackURI
from pptx.oxml import parse_xml

from briefroom.readers.number_formats import shown
from briefroom.readers.reading import parse
from tests.readers.samples import saved, workbook

OFFICE = "http://schemas.openxmlformats.org"
W = f"{{{OFFICE}/wordprocessingml/2006/main}}"
DIAGRAM, NEW_CHART = f"{OFFICE}/drawingml/2006/diagram", "http://schemas.microsoft.com/office/drawing/2014/chartex"
SMART_ART = """<dataModel><ptLst><pt modelId="0" type="doc"/>
<pt modelId="3"><t><p><r><t>Hire 40 fitters</t></r></p></t></pt>
<pt modelId="2"><t><p><r><t>Cut lead </t></r><r><t>time</t></r></p></t></pt>
<pt modelId="1"><t><p><r><t>Open a plant</t></r></p></t></pt></ptLst>
<cxnLst><cxn srcId="0" destId="2" srcOrd="1"/><cxn srcId="0" destId="1" srcOrd="0"/><cxn srcId="1" destId="3"/>
<cxn type="presOf" srcId="2" destId="1"/></cxnLst></dataModel>"""
OUTLINE = "- Open a plant\n  - Hire 40 fitters\n- Cut lead time"
WATERFALL = """<chartSpace><chartData><data id="0">
<strDim><lvl><pt idx="0">2024</pt><pt idx="1">Price</pt><pt idx="2">Mix</pt></lvl></strDim>
<numDim><lvl formatCode="0.0,,"><pt idx="0">61240000</pt><pt idx="2">-3000000</pt></lvl></numDim></data></chartData>
<chart><title><tx><txData><v>EBITDA, € million</v></txData></tx></title><plotArea><plotAreaRegion>
<series layoutId="waterfall"><dataId val="0"/></series></plotAreaRegion></plotArea></chart></chartSpace>"""
BRIDGE = "Chart: EBITDA, € million\n\n|  | Value |\n| --- | --- |\n| 2024 | 61.2 |\n| Mix | -3 |"
FORMATS = {
    "millions": (465_312_000, "#,##0.0,,", "465.3"),
    "thousands, commas first": (465_312, "#,##0,.0", "465.3"),
    "a scale with its letter": (465_312_000, '"€"0.0,,"m"', "€465.3m"),
    "a negative in brackets": (-1_234_567, "#,##0,_);[Red](#,##0,)", "-1235"),
    "a scale by size": (52_000, '[>=1000000]0.0,,"M";[>=1000]0,"K";0', "52K"),
    "a multiple": (3.04, "0.0\\x", "3x"),
    "a rounded share": (0.12345, "0.0%", "12.3%"),
    "a sign that is only text": (12.5, '0.0"%"', "12.5%"),
    "an estimated year": (2026, '0"E"', "2026E"),
    "leading zeros": (42, "00000", "00042"),
    "accounting": (1200.5, '_("$"* #,##0.00_);_("$"* \\(#,##0.00\\);_("$"* "-"??_);_(@_)', "$1200.5"),
    "a fraction stays a number": (1.5, "# ?/?", "1.5"),
}


@pytest.mark.parametrize("case", FORMATS)
def test_a_cell_is_read_as_the_sheet_shows_it(case):
    number, number_format, text = FORMATS[case]
    book = workbook(Notes=[["Draft"]], Plan=[["Line", "Value"], [], ["Sales", number]])
    book["Plan"]["B3"].number_format = number_format
    assert parse(saved(book), "x.xlsx").text.endswith(f"| Sales | {text} |")


@given(st.floats(), st.text('#0?,.;%"\\[]<>=$_*Ex 1', max_size=12))
def test_any_number_under_any_format_gives_a_text(number, number_format):
    assert shown(number, number_format)


@pytest.mark.parametrize("around", ["tc", "tr"])
def test_a_content_control_leaves_its_cell_or_row_in_place(around):
    document = docx.Document()
    table = document.add_table(3, 3)
    for index, text in enumerate(["Item", "2024", "2025", "Revenue", "410", "465", "Profit", "31", "44"]):
        table.cell(*divmod(index, 3)).text = text
    cell = table.cell(1, 1)._tc
    wrapped = cell if around == "tc" else cell.getparent()
    wrapped.addprevious(control := etree.Element(f"{W}sdt"))
    etree.SubElement(control, f"{W}sdtContent").append(wrapped)
    assert parse(saved(document), "x.docx").text.endswith("| Revenue | 410 | 465 |\n| Profit | 31 | 44 |")


def graphic(owner, kind, xml):
    part = Part(PackURI("/graphic.xml"), "application/xml", owner.package, xml.encode())
    part.before_marshal = lambda: None
    link = owner.relate_to(part, f"{OFFICE}/officeDocument/2006/relationships/diagramData")
    return (
        f'<a:graphic xmlns:a="{OFFICE}/drawingml/2006/main" xmlns:r="{OFFICE}/officeDocument/2006/relationships">'
        f'<a:graphicData uri="{kind}"><a:link r:id="{link}" r:dm="{link}"/></a:graphicData></a:graphic>'
    )


def blank_slide():
    deck = pptx.Presentation()
    return deck, deck.slides.add_slide(deck.slide_layouts[6])


GRAPHICS = {
    "SmartArt": (DIAGRAM, SMART_ART, OUTLINE),
    "a waterfall": (NEW_CHART, WATERFALL, BRIDGE),
    "a damaged chart": (NEW_CHART, "<chartSpace>", "(A chart stands here, and could not be read.)"),
}


@pytest.mark.parametrize("case", GRAPHICS)
def test_a_slide_s_graphic_is_read_or_named(case):
    (kind, xml, text), (deck, slide) = GRAPHICS[case], blank_slide()
    offer = (
        f'<AlternateContent xmlns="{OFFICE}/markup-compatibility/2006"><Choice>'
        f'<p:graphicFrame xmlns:p="{OFFICE}/presentationml/2006/main"><p:nvGraphicFramePr><p:cNvPr id="9" name="G"/>'
        f"<p:nvPr/></p:nvGraphicFramePr><p:xfrm/>{graphic(slide.part, kind, xml)}</p:graphicFrame>"
        "</Choice><Fallback/></AlternateContent>"
    )
    slide.shapes._spTree.append(parse_xml(offer))
    assert parse(saved(deck), "x.pptx").text == text


def test_smart_art_in_a_word_file_is_read_where_it_stands():
    document = docx.Document()
    run = document.add_paragraph("Our plan:").add_run()._r
    etree.SubElement(run, f"{W}drawing").append(etree.fromstring(graphic(document.part, DIAGRAM, SMART_ART)))
    document.add_paragraph("After.")
    assert parse(saved(document), "x.docx").text == f"Our plan:\n\n{OUTLINE}\n\nAfter."


def test_a_chart_gives_its_values_as_its_labels_show_them():
    (deck, slide), margins, points = blank_slide(), CategoryChartData(number_format="0.0%"), XyChartData()
    margins.categories = ["North", "South"]
    margins.add_series("Margin", [0.12345, None])
    points.add_series("Cost").add_data_point(3, 4_500_000)
    slide.shapes.add_chart(XL_CHART_TYPE.BAR_CLUSTERED, 0, 0, 9, 9, margins)
    chart = slide.shapes.add_chart(XL_CHART_TYPE.XY_SCATTER, 0, 20, 9, 9, points).chart
    labels = f'<dLbls xmlns="{OFFICE}/drawingml/2006/chart"><numFmt formatCode="$0.0,,\\m" sourceLinked="0"/></dLbls>'
    chart.plots[0].series[0]._element.append(parse_xml(labels))
    text = parse(saved(deck), "x.pptx").text
    assert [line for line in text.split("\n") if line.startswith(("| N", "| S", "| 3"))] == [
        "| North | 12.3% |",
        "| 3 | $4.5m |",
    ]


def test_a_large_picture_is_named_and_a_logo_is_not():
    deck, slide = blank_slide()
    Image.new("L", (2, 2)).save(picture := io.BytesIO(), "PNG")
    for width in (deck.slide_width // 2, deck.slide_width // 20):
        slide.shapes.add_picture(picture, 0, 0, width)
    assert parse(saved(deck), "x.pptx").text == "(A picture stands here, and was not read.)"

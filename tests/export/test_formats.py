import io
import zipfile
from itertools import combinations

import docx
import pptx
import pytest
from docx.shared import Pt, RGBColor
from hypothesis import given, settings
from hypothesis import strategies as st
from lxml import etree
from PIL import Image

from briefroom.document.writing import escape, table
from briefroom.export import FORMATS, MAX_CHARACTERS, chart_pictures, export_markdown, write
from briefroom.export.slides.deck import box_of
from briefroom.models import InputError
from briefroom.settings import load_settings
from tests.export.samples import BRIEFING, pages, parts, slides, word, workbook
from tests.support.command import briefroom

CODE = ['=HYPERLINK("x")', "#panic(1)", "$4.2B to $5.1B", "<w:br/>&amp;", "@ref <label> */", '"] \\ `x`']


def saved(file):
    file.save(data := io.BytesIO())
    return data.getvalue()


@pytest.mark.parametrize("file_format", FORMATS)
def test_every_format_carries_the_text_the_verdicts_and_the_classification(file_format):
    exported = write(BRIEFING, file_format)
    texts = pages(exported.data, file_format)
    assert exported.warnings == []
    assert all("INTERNAL USE" in text for text in texts)
    for expected in (
        "Århus and Тверь [1]",
        "900 ships [2] [unverified]",
        "notes.pdf, page 3 · INTERNAL",
        "Needs review",
    ):
        assert expected in " ".join(texts)


@pytest.mark.parametrize("file_format", FORMATS)
def test_text_stays_text(file_format):
    rows = [[escape(text), f"${n} million", "$1 million"] for n, text in enumerate(CODE, 1)]
    lines = "\n\n".join(map(escape, CODE))
    data = write(f"# {escape(CODE[0])}\n\n{lines}\n\n{table(['=A1', 'Revenue', 'Profit'], rows)}", file_format).data
    assert all(text in " ".join(pages(data, file_format)) for text in CODE)
    if file_format in ("xlsx", "pptx"):
        (book,) = (
            [data] if file_format == "xlsx" else [one for name, one in parts(data).items() if name.endswith(".xlsx")]
        )
        assert not any(b"<f>" in content for content in parts(book).values())


@pytest.mark.parametrize("file_format", FORMATS)
def test_an_image_is_never_fetched(file_format, server):
    exported = write(f"![Our logo]({server.url}/logo.png)", file_format)
    assert "Our logo" in " ".join(pages(exported.data, file_format))
    assert "Images are not exported" in exported.warnings[0]
    assert server.requests == []


_PIECES = [
    "# ",
    "\n## ",
    "\n- ",
    "\n  1. ",
    "\n> ",
    "\n\n",
    "\n```\n",
    "\n---\n",
    "|",
    "\n|a|Revenue|\n|-|-|\n",
    "\n|2024|0|",
]
_PIECES += [
    "\n|2023|$0|",
    "[1]",
    "[unverified]",
    "**",
    "*",
    "[x](https://example.org)",
    "\n## Sources\n",
    "&#1;",
    "\0",
    "<br>",
]


@settings(max_examples=20)
@given(st.lists(st.sampled_from(_PIECES) | st.text(max_size=6), max_size=25).map("".join))
def test_any_markdown_gives_files_that_open(markdown):
    for file_format in FORMATS:
        data = write(markdown, file_format).data
        assert pages(data, file_format)
        for name, content in ({} if file_format == "pdf" else parts(data)).items():
            assert not name.endswith((".xml", ".rels")) or etree.fromstring(content) is not None


def test_word_has_real_headings_lists_tables_links_and_the_chart():
    file = word(write(BRIEFING, "docx").data)
    styles = {paragraph.text: paragraph.style.name for paragraph in file.paragraphs}
    assert (styles["Summary"], styles["Steel prices\xa0[1]"], styles["Plate"]) == (
        "Heading 1",
        "List Bullet",
        "List Number",
    )
    assert file.tables[0].cell(2, 1).text == "€1.20 billion"
    anchors, bookmarks = (
        set(file.element.xpath(path)) for path in ("//w:hyperlink/@w:anchor", "//w:bookmarkStart/@w:name")
    )
    assert anchors == bookmarks == {"source_1", "source_2"}
    assert "https://example.org/report?a=1&b=2" in [
        link.address for line in file.paragraphs for link in line.hyperlinks
    ]
    assert len(file.inline_shapes) == 1


def test_a_word_template_keeps_its_styles_header_and_marked_text():
    template = docx.Document()
    template.styles["Heading 1"].font.size = Pt(30)
    template.styles["List Bullet"].delete()
    template.sections[0].header.paragraphs[0].text = "Letterhead"
    cover = template.add_paragraph("Prepared: {{ti")
    cover.add_run("tle}}")
    template.add_paragraph("{{content}}")
    template.add_paragraph("Disclaimer")
    file = word(write(BRIEFING, "docx", saved(template)).data)
    texts = [paragraph.text for paragraph in file.paragraphs]
    assert (texts[0], texts[1], texts[-1]) == ("Prepared: Company Briefing: Vestmark Søn", "Summary", "Disclaimer")
    assert file.paragraphs[1].style.font.size == Pt(30)
    assert [paragraph.text for paragraph in file.sections[0].header.paragraphs] == ["Letterhead", "INTERNAL USE"]


def test_a_word_template_gives_its_colour_and_takes_the_title_in_its_footer():
    template = docx.Document()
    template.styles["Heading 1"].font.color.rgb = RGBColor(0x7A, 0x1F, 0x3D)
    template.core_properties.subject = "An earlier client"
    footer = template.sections[0].footer.paragraphs[0]
    footer.add_run("{{title}}")
    footer.add_run(" · Our firm").bold = True
    data = write(BRIEFING, "docx", saved(template)).data
    runs = word(data).sections[0].footer.paragraphs[0].runs
    assert [(run.text, run.bold) for run in runs] == [("Company Briefing: Vestmark Søn", None), (" · Our firm", True)]
    assert word(data).styles["Briefroom Table"].element.xpath(".//w:shd/@w:fill") == ["7A1F3D"]
    chart = Image.open(io.BytesIO(parts(data)["word/media/image1.png"])).convert("RGB")
    assert (0x7A, 0x1F, 0x3D) in {colour for _, colour in chart.getcolors(10**6)}
    assert b"earlier client" not in parts(data)["docProps/core.xml"]


def test_a_dotx_without_numbering_works_and_its_unmarked_text_is_left_out():
    template = docx.Document()
    template.add_paragraph("An earlier client's text")
    template.part.drop_rel(next(key for key, link in template.part.rels.items() if link.reltype.endswith("/numbering")))
    with zipfile.ZipFile(dotx := io.BytesIO(), "w") as archive:
        for name, content in parts(saved(template)).items():
            archive.writestr(name, content.replace(b"document.main+xml", b"template.main+xml"))
    exported = write(BRIEFING, "docx", dotx.getvalue())
    assert "earlier client" not in pages(exported.data, "docx")[0]
    assert "{{content}}" in exported.warnings[0]
    assert "word/numbering.xml" in parts(exported.data)
    assert not any("thumbnail" in name for name in parts(exported.data))


def test_the_pdf_has_the_chart_and_live_links():
    data = write(BRIEFING, "pdf").data
    assert "Revenue · Net income (EUR billion)" in pages(data, "pdf")[0]
    assert b"https://example.org/report?a=1&b=2" in data
    assert "Annual report, 2025-03-01 · example.org" in pages(data, "pdf")[0]


def test_the_pdf_warns_of_letters_that_no_font_has(monkeypatch):
    import typst

    from briefroom.export import typesetting

    monkeypatch.setattr(typesetting, "_fonts", lambda: typst.Fonts(include_system_fonts=False))
    exported = write("Тверь, Ελλάδα, Łódź and Việt Nam", "pdf")
    assert (exported.warnings, "Тверь, Ελλάδα, Łódź and Việt Nam" in pages(exported.data, "pdf")[0]) == ([], True)
    (warning,) = write("Тверь 株式会社 ไทย", "pdf").warnings
    assert "Chinese or Japanese (株), Thai" in warning
    assert "Cyrillic" not in warning


def test_the_deck_is_short_and_its_chart_is_native():
    made = slides(write(BRIEFING, "pptx").data)
    assert [slide.shapes.title.text for slide in made[1:]] == [
        "Summary · Risk Factors · Sources",
        "Revenue rose from €950.0 million in 2023 to €1.20 billion in 2024",
    ]
    (chart,) = [shape.chart for shape in made[2].shapes if shape.has_chart]
    assert [series.values for series in chart.series] == [(0.95, 1.2), (-0.0125, 0.084)]
    assert chart._chartSpace.xpath(".//c:val//c:formatCode/text()")[0] == "#,##0.00"
    assert list(chart.plots[0].categories) == ["2023", "2024"]


def test_long_sections_go_on_over_slides_and_stay_inside_them():
    rows = [[f"Row{n}x", "some words " * 5] for n in range(40)]
    points = "\n".join(f"- Point{n}x " + "word " * 30 for n in range(30))
    prose = " ".join(f"Sentence{n}x goes on for a little while." for n in range(200))
    exported = write(f"# T\n\n## Long\n\n{table(['a', 'b'], rows)}\n\n{points}\n\n{prose}", "pptx")
    text = " ".join(pages(exported.data, "pptx"))
    assert (text.count("Row"), text.count("Point"), text.count("Sentence"), exported.warnings) == (40, 30, 200, [])
    assert all(shape.top + shape.height <= Pt(540) for slide in slides(exported.data) for shape in slide.shapes)


def test_a_slide_template_gives_its_size_and_theme_but_none_of_its_slides():
    template = pptx.Presentation()
    template.slides.add_slide(template.slide_layouts[1]).shapes.title.text = "An earlier client's deck"
    data = write(BRIEFING, "pptx", saved(template)).data
    assert not any(b"earlier client" in content for content in parts(data).values())
    assert parts(data)["ppt/theme/theme1.xml"] == parts(saved(template))["ppt/theme/theme1.xml"]
    assert all(shape.left + shape.width <= template.slide_width for slide in slides(data) for shape in slide.shapes)


def test_a_slide_template_keeps_its_footer_and_nothing_covers_its_logo():
    template = pptx.Presentation()
    layout = template.slide_layouts[1]
    next(shape for shape in layout.placeholders if "Footer" in shape.name).text = "Our firm"
    logo = template.slides.add_slide(layout).shapes.add_textbox(Pt(560), 0, Pt(160), Pt(40))
    template.slide_master.shapes.element.append(logo.element)
    for slide in slides(write(BRIEFING, "pptx", saved(template)).data)[1:]:
        texts = {shape.text: shape for shape in slide.shapes if shape.has_text_frame}
        assert "Our firm" in texts
        assert texts["INTERNAL USE"].left + texts["INTERNAL USE"].width <= logo.left


@pytest.mark.parametrize("file_format", FORMATS)
def test_a_date_that_opens_a_bullet_is_not_a_number_to_count_on_from(file_format):
    text = " ".join(pages(write("- 30. Januar: Bericht\n- 2. Januar: Wechsel", file_format).data, file_format))
    assert "30. Januar: Bericht" in text
    assert "2. Januar: Wechsel" in text


def test_a_new_numbered_list_on_a_slide_starts_at_its_own_number():
    (_, slide) = slides(write("## Steps\n\n1. a\n2. b\n\n7) c\n8) d", "pptx").data)
    assert slide.element.xpath(".//a:buAutoNum/@startAt") == ["1", "1", "7", "7"]


def test_thin_sections_share_a_slide_without_overlapping():
    thin = "".join(f"## {name}\n\n- One point\n\n" for name in "ABC")
    (_, slide) = slides(write(f"# T\n\n{thin}## D\n\n{table(list('abcd'), [list('1234')])}", "pptx").data)
    boxes = [box_of(shape) for shape in slide.shapes if shape.height]
    assert slide.shapes.title.text == "A · B · C · D"
    assert max(one.overlap(other) for one, other in combinations(boxes, 2)) < 1


def test_the_workbook_holds_numbers_with_unit_source_and_verdict():
    book = workbook(write(BRIEFING, "xlsx").data)
    sheet = book["Financials"]
    assert "rounded" in sheet["A3"].value
    assert [sheet[place].value for place in ("B7", "C7", "D6")] == [1.2e9, 0.263, -12.5e6]
    assert sheet["B7"].number_format == '"EUR "#,##0.00,,," billion"'
    (row,) = [row for row in book["Figures"].values if row[1:3] == ("31 Dec 2024", "Net income")]
    assert row[3:] == (84e6, "EUR", "€84.0 million", "[2] notes.pdf, page 3 · INTERNAL", "[unverified]")


def test_a_comparison_gives_each_company_its_own_note_and_source():
    rows = [["Revenue", "$5.0 billion (2024) [1]", "over €7.0 billion (2023) [2]"], ["CEO", "A. Example [1]", "–"]]
    sheet = workbook(write(f"# Comparison: A · B\n\n{table(['Item', 'A', 'B'], rows)}", "xlsx").data)["Comparison"]
    assert list(sheet.values)[4:6] == [
        ("Item", "A", "B", "Note: A", "Source: A", "Note: B", "Source: B"),
        ("Revenue", 5e9, 7e9, "2024", "[1]", "over, 2023", "[2]"),
    ]
    assert sheet["C6"].number_format.startswith('"over "')


def test_in_a_comparison_a_value_has_its_line_and_its_period_the_next():
    rows = [["Result", "$5.0 billion (2024) [1]", "$ (35.2)"]]
    cells = word(write(table(["Item", "A", "B"], rows), "docx").data).tables[0].rows[1].cells
    assert [cell.text for cell in cells[1:]] == ["$5.0 billion\n(2024)\xa0[1]", "$ (35.2)"]


async def test_the_chart_is_a_picture_only_where_there_are_financials():
    (picture,) = await chart_pictures(f"{table(['a', 'b'], [['1', '2'], ['3', '4']])}\n\n{BRIEFING}", load_settings())
    assert (picture.table, Image.open(io.BytesIO(picture.png)).width > 1000) == (1, True)


@pytest.mark.parametrize(
    ("markdown", "file_format", "cause"),
    [
        ("x", "odt", "formats are"),
        (" \n", "pdf", "empty"),
        ("x" * (MAX_CHARACTERS + 1), "pdf", "up to"),
        ("x", "docx", "not a .docx"),
    ],
    ids=["format", "empty", "long", "template"],
)
async def test_bad_input_names_its_cause(markdown, file_format, cause, configure, tmp_path):
    (tmp_path / "firm.docx").write_bytes(saved(pptx.Presentation()))
    configure(export__docx_template=tmp_path / "firm.docx")
    with pytest.raises(InputError, match=cause):
        await export_markdown(markdown, file_format, load_settings())


def test_the_command_writes_where_it_is_told_and_keeps_the_original(tmp_path):
    (tmp_path / "b.md").write_text(BRIEFING, encoding="utf-16")
    assert briefroom("export", "b.md", "--to", "pdf", "--output", "out/b.pdf").returncode == 0
    assert "Тверь" in pages((tmp_path / "out" / "b.pdf").read_bytes(), "pdf")[0]
    missing = briefroom("export", "b.md", "--to", "docx", "--template", "none.docx")
    assert (missing.returncode, "Cannot read the template" in missing.stderr) == (2, True)


def test_a_recorded_briefing_exports_by_asking(recorded_web, ask, folder):
    first = ask("Generate a company briefing for Apple")
    result = ask("Export it to Excel", session_id=first.session_id)
    rows = workbook((folder / result.files[0]).read_bytes())["Financials"].values
    assert 391_035_000_000 in next(row for row in rows if str(row[0]).startswith("Revenue"))

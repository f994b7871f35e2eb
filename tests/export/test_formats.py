import io
import zipfile

import docx
import pptx
import pytest
from docx.shared import Pt
from hypothesis import given, settings
from hypothesis import strategies as st
from lxml import etree
from PIL import Image

from briefroom.export import FORMATS, MAX_CHARACTERS, chart_png, export_markdown, write
from briefroom.models import InputError
from briefroom.reports.markdown import escape, table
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
    assert (styles["Summary"], styles["Steel prices [1]"], styles["Plate"]) == (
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
    assert [slide.shapes.title.text for slide in made[1:]] == ["Summary", "Financials", "Risk Factors · Sources"]
    (chart,) = [shape.chart for shape in made[2].shapes if shape.has_chart]
    assert [series.values for series in chart.series] == [(0.95, 1.2), (-0.0125, 0.084)]
    assert chart._chartSpace.xpath(".//c:val//c:formatCode/text()")[0] == "#,##0.00#"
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


def test_the_workbook_holds_numbers_with_unit_source_and_verdict():
    book = workbook(write(BRIEFING, "xlsx").data)
    sheet = book["Financials"]
    assert "rounded" in sheet["A3"].value
    assert [sheet[place].value for place in ("B7", "C7", "D6")] == [1.2e9, 0.263, -12.5e6]
    assert sheet["B7"].number_format == '"EUR "#,##0.00,,," billion"'
    (row,) = [row for row in book["Figures"].values if row[1:3] == ("31 Dec 2024", "Net income")]
    assert row[3:] == (84e6, "EUR", "€84.0 million", "[2] notes.pdf, page 3 · INTERNAL", "[unverified]")


def test_a_comparison_gives_each_company_its_own_note_and_source():
    rows = [["Revenue", "$5.0 billion (2024) [1]", "€7.0 billion (2023) [2]"], ["CEO", "A. Example [1]", "–"]]
    sheet = workbook(write(f"# Comparison: A · B\n\n{table(['Item', 'A', 'B'], rows)}", "xlsx").data)["Comparison"]
    assert list(sheet.values)[5] == ("Revenue", 5e9, "2024", "[1]", 7e9, "2023", "[2]")


async def test_the_chart_is_a_picture_only_where_there_are_financials():
    assert Image.open(io.BytesIO(await chart_png(BRIEFING, load_settings()))).width > 1000
    assert await chart_png(table(["a", "b"], [["1", "2"]]), load_settings()) is None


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
    revenues = [row[1] for row in workbook((folder / result.files[0]).read_bytes())["Financials"].values]
    assert 391.0e9 in revenues

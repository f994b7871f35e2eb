"""What an export makes of source numbers, wide tables, stated lengths, decks and the review."""

import gzip
from itertools import combinations
from pathlib import Path

import pptx
import pypdfium2
import pytest
from hypothesis import given
from hypothesis import strategies as st

from briefroom.document.inline import cited, plain
from briefroom.document.writing import bullets, table
from briefroom.export import FORMATS, write
from briefroom.export.evidence import Evidence
from briefroom.export.layout import lay_out
from briefroom.export.measures import least_widths
from briefroom.export.slides.deck import box_of
from briefroom.export.wide_tables import narrowed
from briefroom.models import Claim, SourceRef
from tests.export.samples import pages, slides, word, workbook

FOOTER = "**Generated:** 1 Apr 2025 · **Classification:** PUBLIC SOURCES · **Status:** Complete"
ENDING = "\n\n## Sources\n\n- [4] [Filing](https://example.org/f)\n- [9] Article\n\n---\n\n"
YEARS = table(
    ["Item", "2024", "2025", "Source"], [["Revenue", "$4 million", "$5 million", "[4]"], ["Stores", "7", "9", "[4]"]]
)
DECK = (
    f"# Acme\n\n## Revenue rose by a quarter [4]\n\n{YEARS}\n\n- It opened two stores [9]\n\n> Pause here.\n\n"
    "## Two risks stand out this year\n\n- **Supply:** One maker [9]\n- **Price:** Rivals cut by 9% [unverified]\n\n"
    f"## Gaps\n\n- Not found: CEO.{ENDING}**Slides:** 2 · {FOOTER}"
)


def overlaps(slide):
    boxes = [box_of(shape) for shape in slide.shapes if shape.height]
    return [(one, other) for one, other in combinations(boxes, 2) if one.overlap(other) > 1]


@pytest.mark.parametrize("file_format", FORMATS)
def test_sources_are_numbered_from_one_as_they_are_first_cited(file_format):
    text = " ".join(
        pages(write(f"One [9]. Two [4][9]. Lost [1]. `x[9]`{ENDING}{FOOTER}", file_format).data, file_format)
    )
    assert "One [1]" in text
    assert all(part in text for part in ("Two [2][1]", "Lost [3]", "x[9]"))
    assert text.rindex("[1] Article") < text.rindex("[2] Filing")


@given(st.lists(st.integers(1, 40), min_size=1, max_size=8))
def test_each_citation_still_leads_to_its_own_source(numbers):
    listing = bullets(f"[{n}] [Page](https://example.org/{n})" for n in sorted(set(numbers)))
    document = lay_out(f"{bullets(f'Fact [{n}]' for n in numbers)}\n\n## Sources\n\n{listing}")
    shown = [cited(block.spans)[0] for block in document.blocks[: len(numbers)]]
    assert [document.address_of(n) for n in shown] == [f"https://example.org/{n}" for n in numbers]
    assert list(document.sources) == list(range(1, len(set(numbers)) + 1))


def wide(rows, columns):
    cells = [[f"Row{r}", *(f"€{r + 1},{c:03}.5 million" for c in range(columns)), "[1]"] for r in range(rows)]
    return table(["Item", *(f"Unit {c}" for c in range(columns)), "Source"], cells, figures=range(1, columns + 1))


@given(st.integers(1, 14), st.integers(1, 30))
def test_a_wide_table_is_turned_or_split_and_loses_no_cell(rows, columns):
    (whole,) = lay_out(wide(rows, columns)).blocks
    parts = narrowed(whole, 60)
    figures = [text for part in parts for row in part.rows for cell in row if (text := plain(cell)).startswith("€")]
    assert sorted(figures) == sorted(plain(cell) for row in whole.rows for cell in row[1:-1])
    assert all(sum(least_widths(part)) <= 60 for part in parts)
    assert len(parts) == 1 or all(
        (plain(part.rows[0][0]), plain(part.rows[0][-1])) == ("Row0", "[1]") for part in parts
    )


@pytest.mark.parametrize(
    "markdown",
    [wide(3, 24), wide(14, 24), table(list("abcde"), [["Donaudampfschifffahrtsgesellschaftskapitän"] * 5])],
    ids=["transposed", "split", "long words"],
)
def test_nothing_in_a_wide_table_is_printed_over_anything_else(markdown):
    for page in pypdfium2.PdfDocument(write(markdown, "pdf").data):
        boxes = [one.get_bounds() for one in page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_TEXT])]
        assert max(box[2] for box in boxes) < page.get_width() - 55
        for a, b in combinations(boxes, 2):
            assert min(a[2], b[2]) - max(a[0], b[0]) < 1 or min(a[3], b[3]) - max(a[1], b[1]) < 1


def test_a_stated_page_is_kept_by_setting_it_tighter_or_the_user_is_told():
    def note(points, length="**Pages:** 1 · "):
        return write(f"# T\n\n{bullets(['A point'] * points)}{ENDING}{length}{FOOTER}", "pdf")

    assert len(pages(note(48, "").data, "pdf")) == 2
    assert (len(pages(note(48).data, "pdf")), note(48).warnings) == (1, [])
    assert "too long for 1 page" in note(120).warnings[0]


def test_a_swot_is_set_two_by_two():
    text = "# T\n\n" + "".join(
        f"## {name}\n\n- A point\n\n" for name in ("Strengths", "Weaknesses", "Opportunities", "Threats")
    )
    (grid,) = word(write(text, "docx").data).tables
    assert [cell.text for cell in grid.rows[1].cells] == ["Opportunities\nA point", "Threats\nA point"]
    _, slide = slides(write(text, "pptx").data)
    assert (
        len({(shape.left, shape.top) for shape in slide.shapes if shape.has_text_frame and shape.text == "A point"})
        == 4
    )


def test_a_numbered_list_alone_on_a_slide_is_set_as_a_table():
    (slide,) = slides(
        write(f"# T\n\n## We propose three steps\n\n1. a\n2. b\n3. c\n\n**Slides:** 1 · {FOOTER}", "pptx").data
    )
    (rows,) = [shape.table.rows for shape in slide.shapes if shape.has_table]
    assert [[cell.text for cell in row.cells] for row in rows] == [["1", "a"], ["2", "b"], ["3", "c"]]


def test_a_deck_has_a_slide_for_each_section_and_the_rest_in_its_notes():
    claim = Claim(text="It opened two stores", sources=[9], verdict="supported", quote="Two stores were opened.")
    dropped = claim.model_copy(update={"sources": [5, 9], "quote": "From a source that was taken out."})
    first, second = slides(write(DECK, "pptx", None, Evidence([claim, dropped])).data)
    assert first.shapes.title.text == "Revenue rose by a quarter"
    assert [shape.text for shape in first.shapes if shape.name == "Source line"] == ["Sources: [1] Filing; [2] Article"]
    said = first.notes_slide.notes_text_frame.text
    assert said.startswith("Pause here.\n\nEvidence:\nRevenue, 2024: $4 million [1]")
    assert "“Two stores were opened.” [2]" in said
    assert ("https://example.org/f" in said, "taken out" in said) == (True, False)
    (rows,) = [shape.table.rows for shape in second.shapes if shape.has_table]
    assert [cell.text for cell in rows[1].cells] == ["Price", "Rivals cut by 9% [unverified]"]
    assert "Not found: CEO." in second.notes_slide.notes_text_frame.text
    assert not overlaps(first) + overlaps(second)


@pytest.mark.parametrize(
    "body",
    [
        bullets(f"Point{n}x " + "word " * 20 for n in range(30)),
        table(["a", "b"], [[f"Point{n}x", "y"] for n in range(30)]),
    ],
    ids=["points", "rows"],
)
def test_an_overfull_slide_stays_one_and_keeps_the_rest_in_its_notes(body):
    exported = write(f"# T\n\n## Too much is said here\n\n{body}\n\n---\n\n**Slides:** 1 · {FOOTER}", "pptx")
    (slide,), (shown,) = slides(exported.data), pages(exported.data, "pptx")
    assert shown.count("Point") + slide.notes_slide.notes_text_frame.text.count("Point") == 30
    assert (shown.count("Point") > 5, "overfills" in exported.warnings[0], overlaps(slide)) == (True, True, [])


@pytest.mark.parametrize("name", ["idb-project-finance-2006", "kpmg-training-template", "policy-deck-8-charts"])
def test_a_real_deck_serves_as_a_template(shared, name, tmp_path):
    template = gzip.decompress((shared / "data" / "wide" / "pptx" / f"{name}.pptx.gz").read_bytes())
    exported = write(DECK, "pptx", template)
    assert any("slide master" in warning for warning in exported.warnings) == name.startswith("kpmg")
    (path := tmp_path / "made.pptx").write_bytes(exported.data)
    made = pptx.Presentation(path)
    assert [(bool(slide.has_notes_slide), overlaps(slide)) for slide in made.slides] == [(True, [])] * 2
    for shape in (shape for slide in made.slides for shape in slide.shapes):
        assert (shape.left + shape.width <= made.slide_width, shape.top + shape.height <= made.slide_height) == (
            True,
            True,
        )


def test_the_review_is_appended_only_on_request_and_is_internal_if_it_quotes_a_private_file():
    claims = [
        Claim(text="It is old", sources=[9], verdict="supported", quote="Founded in 1890."),
        Claim(
            text="Debt is $9 million", sources=[4], verdict="unsupported", reason="[4] lacks it; [6] gives $7 million."
        ),
    ]
    evidence = Evidence(claims, sources={6: SourceRef(n=6, title="plan.md", url="plan.md", kind="file")})
    markdown = f"It is old [9]. Debt is $9 million [4] [unverified].{ENDING}{FOOTER}"
    assert "$7 million" not in pages(write(markdown, "docx", None, evidence).data, "docx")[0]
    (text,) = pages(write(markdown, "docx", None, evidence, True).data, "docx")
    assert text.startswith("INTERNAL USE")
    assert "Debt is $9 million Unverified [2] lacks it; [plan.md] gives $7 million." in text
    rows = list(workbook(write(markdown, "xlsx", None, evidence, True).data)["Review"].values)
    assert rows[-1][:5] == ("It is old", "Supported", None, "[1]", "Founded in 1890.")


@pytest.mark.parametrize("file_format", FORMATS)
def test_a_document_of_the_first_release_exports_with_its_checkers_output(file_format):
    saved = (Path(__file__).parents[1] / "document" / "releases" / "0.1.0" / "en.md").read_text(encoding="utf-8")
    text = " ".join(pages(write(saved, file_format).data, file_format))
    assert all(part in text for part in ("Could not verify", "Cross-checks", "13 supported", "[unverified]"))

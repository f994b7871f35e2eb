import pytest
from hypothesis import given
from hypothesis import strategies as st

from briefroom.document.appendix import APPENDIX_HEADINGS, SOURCE_HEADINGS, classification, reclassified
from briefroom.document.editing import without_lines
from briefroom.document.inline import plain_text, statement_spans
from briefroom.document.parsing import outside_code, parse
from briefroom.document.writing import escape, table
from briefroom.export.layout import lay_out
from briefroom.privacy.redaction import new_detector, redact_for_client
from briefroom.reports.labels import in_every_language
from briefroom.web.rendering import render

PIECES = [
    *("\n", "\n\n", "\r\n", "\r", "# ", "- ", "1. ", "> ", "    ", "\t", "```", "---", "|", "|---|", "**", "\0", "\f"),
    *("Sales rose. ", "[1]", "[1]: ", "[a]: /b", "Sources", " · INTERNAL", '"', "\u2028"),
]
TEXTS = st.lists(st.sampled_from(PIECES), max_size=20).map("".join)
SOURCES = "\n\n## Sources\n\n- [1] The web\n- [2] Our notes · INTERNAL\n"


def copy_of(markdown):
    return redact_for_client(new_detector(), markdown + SOURCES).text


@given(TEXTS)
def test_any_text_is_parsed_and_its_lines_are_all_of_it(text):
    document = parse(text)
    assert "".join(text[line.start : line.stop] for line in document.lines) == text
    assert all(line.start <= line.content <= line.end <= line.stop for line in document.lines)
    starts = [line.start for block in document.blocks for line in block.lines]
    assert starts == sorted(set(starts))
    assert "".join(piece for piece, _ in outside_code(text)) == text
    assert without_lines(text, lambda line: False) == text


@given(TEXTS)
def test_words_are_shown_by_the_page_and_by_an_export_or_by_neither(text):
    text = text.replace("[a]", "a").replace("```", "")
    exported = "".join(span.text for span in lay_out(text).spans())
    assert exported.count("Sales rose") == render(text).count("Sales rose") == text.count("Sales rose")


@given(TEXTS, TEXTS)
def test_no_layout_keeps_a_private_figure_in_a_copy(before, after):
    assert "4711" not in copy_of(f"{before} The fee is 4711 [2]. {after}".replace("[1]", ""))


@given(st.lists(st.lists(st.text("a |\\*[1]", max_size=6), min_size=2, max_size=2), min_size=1, max_size=3))
def test_a_written_table_reads_back(rows):
    (shown,) = lay_out(table(["A", "B"], [[f"x {escape(cell)}" for cell in row] for row in rows])).blocks
    read = [["".join(span.text for span in cell) for cell in row] for row in shown.rows]
    assert read == [[" ".join(["x", *cell.split()]) for cell in row] for row in rows]


@pytest.mark.parametrize("line_end", ["\n", "\r\n"], ids=["unix", "windows"])
def test_each_line_has_its_role_its_words_and_its_headings(line_end):
    lines = ["# Acme", "## Plan [1]", "**Risks**", "- 30. Januar", "| A | B |", "|-|-:|", "| 1 | 2 | 3 |", "After", ""]
    document = parse(line_end.join([*lines, "```", "# no heading", "```"]))
    assert " ".join(line.role for line in document.lines) == (
        "heading heading label text header rule row text blank code code code"
    )
    bullet, row = document.lines[3], document.lines[6]
    assert (document.words(bullet), bullet.headings) == ("30. Januar", ("Acme", "Plan", "Risks"))
    assert [document.text[start:end] for start, end in document.cells(row)] == ["1", "2", "3"]
    assert " ".join(block.kind for block in document.blocks) == "heading heading paragraph item table paragraph code"


def test_a_bullet_that_opens_with_a_citation_is_no_entry_of_the_source_list():
    markdown = "# Acme\n\n- [2] Our margin is 4%.\n- [1] Sales rose."
    assert [entry.numbers for entry in parse(markdown + SOURCES).sources.values()] == [[1], [2]]
    assert "4%" not in copy_of(markdown)
    assert "Sales rose" in copy_of(markdown)


STATEMENTS = {
    "a closed quotation": ("It said “We grew. We hired” [1]. Next.", 2),
    "a quotation that ends in a figure": ('It said "We grew. By 5" [1]. Next.', 2),
    "a quotation that is never closed": ("It said “We grew. Secret. Sales rose [1].", 3),
    "inches": ('It sells 12" pipes. Secret. It sells 14" pipes [1].', 3),
}


@pytest.mark.parametrize(("text", "count"), STATEMENTS.values(), ids=STATEMENTS)
def test_only_a_closed_quotation_joins_sentences(text, count):
    assert len(statement_spans(text, 0, len(text))) == count


CLASSIFIED = {
    "footer": ("**Generated:** today · **Classification:** INTERNAL USE · **Status:** Complete", "INTERNAL USE"),
    "footer of an export": ("Einstufung:\xa0INTERNAL USE · Status: Vollständig", "INTERNAL USE"),
    "banner": ("**INTERNAL USE**\n\nText", "INTERNAL USE"),
    "mention": ("The report is for INTERNAL USE at Acme.", ""),
}


@pytest.mark.parametrize(("text", "expected"), CLASSIFIED.values(), ids=CLASSIFIED)
def test_a_classification_is_read_and_changed_only_where_it_is_stated(text, expected):
    assert classification(text) == expected
    assert reclassified(text, "PUBLIC SOURCES") == (text.replace(expected, "PUBLIC SOURCES") if expected else text)


def test_the_appendix_is_known_by_the_headings_that_are_written_in_each_language():
    for key in ("gaps", "could_not_verify", "cross_checks", "sources"):
        known = SOURCE_HEADINGS if key == "sources" else APPENDIX_HEADINGS
        assert {plain_text(heading).lower() for heading in in_every_language(key)} <= known

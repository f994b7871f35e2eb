from contextlib import suppress
from datetime import date

import lxml.html
import pytest
from hypothesis import given
from hypothesis import strategies as st

from briefroom.evidence.check import check_document
from briefroom.models import Claim, InputError, Source
from briefroom.web.passages import nearest_passage, quoted_passage
from briefroom.web.rendering import render
from briefroom.web.selections import place_in_markdown, replaced

PIECES = [
    *("[1]", "[2, 3]", "[unverified]", "![", "[", "](", ")", "]", "http://a.example/x.png", "javascript:alert(1)"),
    *("<img src=x onerror=y>", "<script>", '"', "**", "`", "\n", "\n\n", "|", "| a | b |\n|---|---|\n| ", " 42 ", "."),
    *("\ue000", "\ue0000\ue001", "# ", "- ", "<", ">", "&", "\\", "Sales rose"),
]
TEXTS = st.lists(st.sampled_from(PIECES), max_size=25).map("".join)
SAFE_TAGS = set("a blockquote br button code div em h1 h2 h3 h4 hr i li mark ol p pre s span strong ul".split())
SAFE_TAGS |= {"small", "table", "tbody", "td", "th", "thead", "tr"}


def source(text):
    return Source(n=1, title="Notes", url="notes.md", text=text, retrieved=date(2026, 1, 1))


def parsed(html):
    return lxml.html.fragment_fromstring(html, create_parent="div")


def assert_harmless(html):
    for node in parsed(html).iter():
        assert node.tag in SAFE_TAGS
        assert not [name for name in node.attrib if name.startswith("on") or name == "src"]
        assert node.get("href", "http://").startswith("http://")


@given(TEXTS)
def test_no_text_becomes_an_image_a_script_or_a_strange_link(text):
    html = render(text, check_document(text, [source("Sales rose 42.")]).claims, cited=True)
    assert_harmless(html)
    assert "\ue000" not in html


@given(TEXTS, TEXTS, TEXTS)
def test_a_passage_is_only_text(before, quote, after):
    claim = Claim(text="x", verdict="supported", quote=quote, figures=["42", "<"])
    assert_harmless(quoted_passage(source(before + quote + after), claim) or "")
    assert_harmless(nearest_passage(source(before + quote + after), "Sales"))


def test_each_mark_and_table_cell_names_its_own_claim():
    facts = source("| Year | Revenue |\n|---|---|\n| 2024 | $5 million |\n\nThe firm has 80 staff.")
    table = "| Year | Revenue | Source |\n|---|---|---|\n| 2024 | **$5 million** | [1] |"
    checked = check_document(f"The firm has 80 staff [1]. The firm has 95 staff [1].\n\n{table}", [facts])

    page = parsed(render(checked.markdown, checked.claims, cited=True))

    marks = [
        (node.get("class"), checked.claims[int(node.get("data-claim"))].text) for node in page.xpath("//*[@data-claim]")
    ]
    assert marks == [
        ("br-cite supported", "The firm has 80 staff."),
        ("br-cite unsupported", "The firm has 95 staff."),
        ("br-flag", "The firm has 95 staff."),
        ("br-figure supported", "2024, Revenue: $5 million"),
    ]


def test_brackets_in_code_and_links_are_not_citations():
    page = parsed(render("`a[1]` and [Report [2]](https://a.example) from $4.2B to $5.1B", cited=True))
    assert page.xpath("//button") == []
    assert page.text_content().strip() == "a[1] and Report [2] from $4.2B to $5.1B"


def with_new(markdown, selected, occurrence=0):
    """The text once that occurrence of `selected`, as the preview shows it, has become NEW."""
    pieces = parsed(render(markdown)).text_content().split(selected)
    before, after = selected.join(pieces[: occurrence + 1]), selected.join(pieces[occurrence + 1 :])
    return replaced(markdown, place_in_markdown(markdown, before, selected, after), "NEW")


@pytest.mark.parametrize(
    ("markdown", "selected", "occurrence", "result"),
    [
        pytest.param(
            "margin was 1.5%\n\nmargin was 15%.", "margin was 15%", 0, "margin was 1.5%\n\nNEW.", id="a like line"
        ),
        pytest.param("Call us. Call us.", "Call us", 1, "Call us. NEW.", id="twice"),
        pytest.param("It is **quite** busy", "is quite", 0, "It NEW busy", id="whole emphasis"),
        pytest.param("It is **quite** busy", "quite", 0, "It is **NEW** busy", id="inside emphasis"),
        pytest.param("It is **very much** so", "is very", 0, "It NEW **much** so", id="into emphasis"),
        pytest.param("It is **very much** so", "much so", 0, "It is **very** NEW", id="out of emphasis"),
        pytest.param(
            "See [the plan](https://a.example/plan), plan",
            "plan",
            1,
            "See [the plan](https://a.example/plan), NEW",
            id="after a link",
        ),
        pytest.param("See [the plan](https://a.example).", "See the", 0, "NEW.", id="into a link"),
        pytest.param("1. R&amp;D ($5m)\n2. Costs", "($5m)", 0, "1. R&amp;D NEW\n2. Costs", id="signs at its ends"),
    ],
)
def test_a_selection_is_held_by_its_position(markdown, selected, occurrence, result):
    assert with_new(markdown, selected, occurrence) == result


@given(TEXTS, TEXTS, TEXTS, TEXTS)
def test_a_selection_is_a_passage_of_the_file_or_is_refused(markdown, before, selected, after):
    with suppress(InputError):
        start, end = place_in_markdown(markdown, before, selected, after)
        assert 0 <= start < end <= len(markdown)


def test_a_wide_table_keeps_its_unit_its_nearest_headings_and_the_claims_columns_in_sight():
    filler = "".join(f"| Line {n} | 1 | 2 | 3 | 4 | 5 |\n" for n in range(40))
    row = "| Services | 10 | 20 | 30 | 40 | 50 |"
    headings = "| | Old | Old | Old | Old | Old |\n", "| | 2021 | 2022 | 2023 | 2024 | 2025 |\n"
    text = f"Revenues (in millions):\n\n{filler.join(headings)}{filler}{row}\n"
    claim = Claim(text="", verdict="supported", quote=row, figures=["10", "50"])
    page = parsed(quoted_passage(source(text), claim))
    assert [cell.text_content() for cell in page.xpath("//th[not(@class)]")] == ["", "2021", "2022", "2025"]
    assert page.xpath("//td[not(@class)]/mark/text()") == ["10", "50"]
    assert "(in millions)" in page.text_content()


def test_a_heading_of_days_and_years_in_two_rows_is_kept_whole():
    row = "| Services | 96,169 | 85,200 |"
    text = f"| | Years ended | |\n| | September 28, | September 30, |\n| | 2024 | 2023 |\n{row}\n"
    page = parsed(quoted_passage(source(text), Claim(text="", verdict="supported", quote=row)))
    assert page.xpath("//thead/tr/th[2]/text()") == ["Years ended", "September 28,", "2024"]


def test_a_row_far_down_a_table_keeps_its_header_and_only_the_whole_figure_is_marked():
    rows = "\n".join(f"| Item {number} | 1{number} | {number} |" for number in range(200))
    claim = Claim(text="x", verdict="supported", quote="| Item 150 | 1150 | 150 |", figures=["1150", "15"])

    page = parsed(quoted_passage(source(f"Intro\n| Name | 2025 | 2024 |\n|---|---|---|\n{rows}"), claim))

    assert [cell.text.strip() for cell in page.xpath("//th")] == ["Name", "2025", "2024"]
    assert page.xpath("//mark/text()") == ["1150"]
    assert len(page.xpath("//tr")) < 60


def test_the_period_of_a_figure_in_a_table_is_set_apart_as_text():
    html = render("| a | b |\n|---|---|\n| Sales (group) | $4 billion (<b> ended 2025) [1] |", cited=True)
    assert "<td>Sales (group)</td>" in html
    assert "$4 billion <small>(&lt;b&gt; ended 2025)</small> <button" in html

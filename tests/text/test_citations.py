import pytest
from hypothesis import given
from hypothesis import strategies as st

from briefroom import check_claims
from briefroom.document.writing import escape, link
from briefroom.text.citations import cited_numbers, in_square_brackets, renumber, strip_citations, write_citations
from briefroom.web.rendering import render

FORMS = {
    "(Source 1)": "[1]",
    "(Sources 1 and 2)": "[1][2]",
    "(Source: 1, p. 12)": "[1]",
    "(Quelle 2)": "[2]",
    "[Source 1, Source 2]": "[1][2]",
    "[1, p. 4]": "[1]",
    "[1, pp. 4-5; 2, Item 1A]": "[1][2]",
    "[cite: 1]": "[1]",
    "[cite: 1, 2]": "[1][2]",
    "[citation:1]": "[1]",
    "\\[1\\]": "[1]",
    "[doc3]": "[3]",
    "[web:2]": "[2]",
    "[^2]": "[2]",
    "[^1^]": "[1]",
    "[[1]]": "[1]",
    "[2; 3]": "[2][3]",
    "<sup>[1]</sup>": "[1]",
    "【1†L3-L5】": "[1]",
    "【3:0†source】": "[3]",
}


@pytest.mark.parametrize(("written", "plain"), FORMS.items())
def test_every_common_form_becomes_a_number_in_square_brackets(written, plain):
    assert in_square_brackets(f"Sales rose 4% {written}.") == f"Sales rose 4% {plain}."
    [claim] = check_claims(f"Sales rose 4% {written}.", ["Sales rose 4%."] * 3)
    assert (claim.verdict, claim.sources) == ("supported", cited_numbers(plain))


@pytest.mark.parametrize(
    "text",
    ["in [2024]", "[8](https://example.com)", "(source: 10-K)", "(Source: 3 analysts)", "a loss of (12)", "[0, 1)"],
)
def test_what_only_looks_like_a_citation_stays(text):
    assert (cited_numbers(text), in_square_brackets(text)) == ([], text)


@pytest.mark.parametrize("written", ["[1]", "[1, p. 4]", "(Source 1)", "[doc3]"])
def test_a_sources_own_footnote_mark_is_quoted_as_text(written):
    title = f"Sales rose {written} in May"
    for markdown in (escape(title), link(title, "https://example.com")):
        assert cited_numbers(markdown) == []
        assert f">{title}<" in render(markdown, cited=True)


def test_lists_and_ranges_are_spelled_out():
    assert cited_numbers("a [7][1], b [1, 9] c [2-4] in [2024] or [8](https://example.com)") == [7, 1, 9, 2, 3, 4]


def test_renumbering_swaps_and_removes():
    assert renumber("a [1, 2]. b [3]. c [4-5].", {1: 2, 2: 1, 3: None}) == "a [2][1]. b. c [4-5]."


@given(st.lists(st.integers(1, 999), unique=True, min_size=1))
def test_written_citations_read_back_and_strip_cleanly(numbers):
    text = f"Sales rose {write_citations(numbers)}."
    assert (cited_numbers(text), strip_citations(text)) == (numbers, "Sales rose.")

import pytest
from hypothesis import given
from hypothesis import strategies as st

from briefroom.evidence.citations import cited_numbers, renumber, strip_citations, write_citations
from briefroom.evidence.sentences import split_sentences


@pytest.mark.parametrize(
    "sentences",
    [
        ["Acme Inc. sold $4.2B in the U.S. market.", "It grew."],
        ["Sales rose. [1][2]", "Costs fell [3].", "Why?"],
        ["Dr. J. A. Smith joined Acme Corp.", "The board agreed."],
        ["Am 28. September waren es 391 Mrd. USD.", "Das ist viel."],
        ["Выручка составила 391 млрд. долл. США.", "Это рекорд."],
        ["It filed a 10-K.", "Sales were $4.2B.", "Costs rose."],
    ],
)
def test_sentences_are_split_where_a_reader_would(sentences):
    text = " ".join(sentences)
    assert [text[start:end] for start, end in split_sentences(text)] == sentences


@given(st.text("aB1 .!?\n[]", max_size=60))
def test_splitting_loses_only_white_space(text):
    assert "".join("".join(text[start:end] for start, end in split_sentences(text)).split()) == "".join(text.split())


def test_every_form_of_citation_is_found():
    assert cited_numbers("a [7][1], b [1, 9] c [2-4] in [2024] or [8](https://example.com)") == [7, 1, 9, 2, 3, 4]


def test_renumbering_swaps_and_removes():
    assert renumber("a [1, 2]. b [3]. c [4-5].", {1: 2, 2: 1, 3: None}) == "a [2][1]. b. c [4-5]."


@given(st.lists(st.integers(1, 999), unique=True, min_size=1))
def test_written_citations_read_back_and_strip_cleanly(numbers):
    text = f"Sales rose {write_citations(numbers)}."
    assert (cited_numbers(text), strip_citations(text)) == (numbers, "Sales rose.")

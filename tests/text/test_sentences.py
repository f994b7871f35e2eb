import pytest
from hypothesis import given
from hypothesis import strategies as st

from briefroom.text.sentences import split_sentences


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

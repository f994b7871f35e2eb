import pytest
from hypothesis import given
from hypothesis import strategies as st

from briefroom.reports.forms.deck import SlideText, at_most, problems, read_slides

TABLE = "| Year | Sales |\n|---|---|\n| 2024 | $1 million [1] |\n| 2025 | $2 million [1] |"
HEADLINE = "Sales doubled in a year"


@pytest.mark.parametrize(
    "text",
    [
        pytest.param("## One\n\n- a\n\n> said\n\n## Two\n\n- b", id="as asked"),
        pytest.param("### Slide 1: One\n- a\n\n**Speaker notes:** said\n\n---\n\n### Slide 2: Two\n- b", id="numbered"),
        pytest.param("**Slide 1 – One**\n- a\nNotes:\n- said\n\n**Slide 2 – Two**\n- b", id="bold"),
        pytest.param("# 1. One\n- a\n### Notes\nsaid\n# 2. Two\n- b", id="top level"),
    ],
)
def test_a_models_slides_are_read_however_it_heads_them(text):
    assert read_slides(text) == ("", [SlideText("One", "- a\n\n> said"), SlideText("Two", "- b")])


@pytest.mark.parametrize(
    ("slide", "expected"),
    [
        pytest.param(SlideText(HEADLINE, TABLE), "", id="a table"),
        pytest.param(SlideText(HEADLINE, "- **Price:** up\n- **Volume:** flat"), "", id="named points"),
        pytest.param(SlideText("Financial overview", TABLE), "states the slide's finding", id="a topic"),
        pytest.param(SlideText(HEADLINE, "- One point"), "add a table", id="nearly empty"),
        pytest.param(SlideText(HEADLINE, f"{TABLE}\n\n- {'word ' * 90}"), "too full", id="overfull"),
    ],
)
def test_what_a_model_is_told_of_a_slide(slide, expected):
    told = list(problems([slide], 1))
    assert (len(told), expected in "".join(told)) == (bool(expected), True)


@given(st.integers(1, 5), st.integers(1, 5))
def test_no_word_is_lost_with_a_slide_too_many(written, asked):
    slides = [SlideText(f"Head{n}", f"{TABLE.replace('Sales', f'Line{n}')}\n\n- Point{n}") for n in range(written)]
    kept = at_most(slides, asked)
    text = "\n\n".join(slide.markdown for slide in kept)
    assert len(read_slides(text)[1]) == min(written, asked)
    assert all(f"{word}{n}" in text for word in ("Head", "Line", "Point") for n in range(written))

"""The cells of a Markdown row."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from briefroom.text.tables import cell_spans, split_row


@pytest.mark.parametrize(
    ("row", "cells"),
    [(" | a | b | ", ["a", "b"]), ("a | b", ["a", "b"]), (r"| a \| b | |", [r"a \| b", ""]), ("|", []), ("", [""])],
)
def test_the_outer_borders_are_optional_and_an_escaped_one_is_text(row, cells):
    assert split_row(row) == cells


@given(st.text("|\\ \ta", max_size=12))
def test_the_cells_are_those_that_stand_at_the_spans(row):
    assert split_row(row) == [row[start:end] for start, end in cell_spans(row)]

import pytest

from briefroom.models import InputError
from briefroom.readers.pdf_picture import draw_page
from tests.readers.samples import pdf

ROWS = [
    (72, 594, "Net sales"),
    (396, 594, "114,694"),
    (72, 396, "Net sales"),
    (198, 396, "14,544"),
    (396, 396, "14,694"),
]


@pytest.mark.parametrize(("rotate", "corner"), [(0, (0.5, 0.5)), (180, (0.46, 0.5))], ids=["upright", "turned"])
def test_a_figure_is_marked_in_its_own_row_whatever_scale_it_might_be_printed_in(rotate, corner):
    spellings = ["14694000000", "14694000", "14694"]
    drawn = draw_page(pdf("Cover", ROWS, rotate=rotate), 2, " | ".join(["Net sales", *spellings]), spellings)
    [figure] = drawn.figures
    assert (figure.left, figure.top) == pytest.approx(corner, abs=0.015)
    assert [box.top for box in drawn.quote] == pytest.approx([0.5, 0.5], abs=0.015)


def test_a_page_that_is_not_there_is_named():
    with pytest.raises(InputError, match="no page 3; its last is 1"):
        draw_page(pdf("Cover"), 3, "", [])

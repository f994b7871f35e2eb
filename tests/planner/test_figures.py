import pytest

from briefroom.planner.figures import query_in


@pytest.mark.parametrize(
    ("question", "asks_for_figures"),
    [
        ("Who makes its footwear, and where?", False),
        ("Where does it make its engines?", False),
        ("Where does it make its money?", True),
        ("How much does it make?", True),
    ],
)
def test_making_goods_is_not_making_money(question, asks_for_figures):
    assert (query_in(question) is not None) == asks_for_figures

import pytest
from hypothesis import given
from hypothesis import strategies as st

from briefroom.document.parsing import parse
from briefroom.review.totals import wrong_totals


def wrong_in(rows, header="Item; 2025"):
    lines = [f"| {line.replace(';', ' |')} |" for line in (header, *rows.split(" / "))]
    lines.insert(1, "|" + "---|" * (header.count(";") + 1))
    return [wrong.stated.text for wrong in wrong_totals(parse("\n".join(lines)), "en")]


@pytest.mark.parametrize(
    ("rows", "wrong"),
    [
        pytest.param("North; 120 / South; 95 / Total; 251", ["251"], id="swapped digits"),
        pytest.param("North; $1.2bn / South; $950m / Total revenue; $2.4bn", ["$2.4bn"], id="two scales"),
        pytest.param("North; 60% / South; 30% / Total; 100%", ["100%"], id="shares"),
        pytest.param("North; 1.4 / South; 1.4 / Total; 2.9", [], id="rounding"),
        pytest.param("North; 120 / South; 95 / Eliminations; (15) / Total; 200", [], id="a bracketed negative"),
        pytest.param("North; 120 / of which Oslo; 40 / South; 95 / Total; 215", [], id="a part of a part"),
        pytest.param("A; 10 / B; 20 / Subtotal; 30 / C; 50 / Total; 80", [], id="a subtotal"),
        pytest.param("Revenue; 400 / Profit; 30 / Total assets; 900", [], id="a name that is no sum"),
        pytest.param("North; 12% / South; 20% / Total; 15%", [], id="margins"),
        pytest.param("North; $12 / South; $20 / Total; $15", [], id="an average price"),
        pytest.param("North; 120 / West; n/a / South; 95 / Total; 300", [], id="an unknown part"),
    ],
)
def test_a_total_is_its_rows(rows, wrong):
    assert wrong_in(rows) == wrong


def test_a_column_of_totals_is_its_row():
    assert wrong_in("Oslo; 10; 20; 30 / Bergen; 40; 50; 99", "Site; H1; H2; Total") == ["99"]


@given(st.lists(st.integers(-(10**7), 10**7), min_size=2, max_size=9))
def test_rounded_parts_always_add_up_to_their_rounded_total(parts):
    rows = [f"Part; {part / 1000:,.1f}" for part in parts]
    assert wrong_in(" / ".join([*rows, f"Total; {sum(parts) / 1000:,.1f}"])) == []

import contextlib
from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from briefroom.models import InputError
from briefroom.tools.calculator import calculate
from briefroom.tools.clock import current_time

amounts = st.decimals(-(10**15), 10**15, places=4)


@pytest.mark.parametrize(
    ("expression", "result"),
    [
        ("0.1 + 0.2", "0.3"),
        ("15% of 80", "12"),
        ("80 + 15%", "92"),
        ("100 - 10% - 5%", "85.5"),
        ("10% + 5%", "0.15"),
        ("200 * 7.5%", "15"),
        ("10 % 3", "1"),
        ("$1,250,000 × 2", "2,500,000"),
        ("1.5 billion / 3 million", "500"),
        ("2^64", "18,446,744,073,709,551,616"),
        ("growth(100,120)", "20%"),
        ("growth(383,285, 391,035)", "about 2.021994077514%"),
        ("cagr(100, 121, 2)", "10%"),
        ("round(2.675, 2)", "2.68"),
        ("1/3", "about 0.333333333333"),
    ],
)
def test_sums(expression, result):
    assert calculate(expression) == result


@pytest.mark.parametrize(
    ("expression", "cause"),
    [
        ("1/0", "zero"),
        ("0/0", "zero"),
        ("9**9**9", "too large"),
        ("1e999", "too large"),
        ("__import__('os').getcwd()", "not arithmetic"),
        ("(1).real", "not arithmetic"),
        ("1; 2", "not arithmetic"),
        ("1,5 + 2", "decimal point"),
        ("1+" * 300, "longer than"),
    ],
    ids=range(9),
)
def test_what_cannot_be_summed_is_an_error_in_words(expression, cause):
    with pytest.raises(InputError, match=cause):
        calculate(expression)


@given(amounts, amounts)
def test_addition_is_exact(first, second):
    assert Decimal(calculate(f"({first}) + ({second})").replace(",", "")) == first + second


@given(st.text("0123456789+-*/%^()., ex", max_size=14))
def test_no_expression_crashes(expression):
    with contextlib.suppress(InputError):
        assert any(map(str.isdigit, calculate(expression)))


@pytest.mark.parametrize(
    ("place", "offset"),
    [
        ("Asia/Tokyo", "+09:00"),
        ("Bogotá", "-05:00"),
        ("mumbai", "+05:30"),
        ("Singapore", "+08:00"),
        ("UTC-3", "-03:00"),
    ],
)
def test_time_zones(place, offset):
    assert current_time(place).endswith(f"UTC{offset})")


def test_an_unknown_zone_is_not_taken_for_the_local_one():
    with pytest.raises(InputError, match="Atlantis"):
        current_time("Atlantis")

from decimal import Decimal

import pytest
from babel.dates import get_month_names
from hypothesis import given
from hypothesis import strategies as st

from briefroom.text.dates import read_dates
from briefroom.text.figures import read_figures, write_amount, write_number, write_percent

languages = st.sampled_from(["en", "de", "ru", "fr", "es"])


@pytest.mark.parametrize(
    ("text", "language", "value", "currency"),
    [
        ("$391.0B", None, "391e9", "USD"),
        ("391 Mrd. USD", None, "391e9", "USD"),
        ("391 млрд долларов", None, "391e9", "USD"),
        ("391.035 Mio. €", None, "391035e6", "EUR"),
        ("391 035 millions d'euros", "fr", "391035e6", "EUR"),
        ("391.035 millones de dólares", "es", "391035e6", "USD"),
        ("3,5 Billionen US-Dollar", "de", "3.5e12", "USD"),
        ("$391,035 million", "de", "391035e6", "USD"),
        ("CHF 1'250.50", None, "1250.5", "CHF"),
        ("£4.2m", None, "4.2e6", "GBP"),
        ("$(1,234)", None, "-1234", "USD"),
        ("$ 10.2 M", None, "10.2e6", "USD"),
        ("-$4 million", None, "-4e6", "USD"),
        ("(5)%", None, "-5", None),
        ("120 basis points", None, "1.2", None),
        ("500 miles", None, "500", None),
        ("$2024", None, "2024", "USD"),
    ],
)
def test_a_figure_is_read_as_a_quantity(text, language, value, currency):
    [figure] = read_figures(f"Wert: {text}; ok", language)
    assert (figure.value, figure.currency) == (Decimal(value), currency)


@pytest.mark.parametrize(
    "text",
    ["the 10-K", "H100 and 5G", "COVID-19", "3M", "in 2024", "FY24", "Q3 2024", "2025-09-27", "28. September 2024"],
)
def test_names_and_dates_are_not_figures(text):
    assert read_figures(text) == []


def test_both_ends_of_a_range_have_its_unit():
    assert [(f.value, f.currency) for f in read_figures("$4-5 billion")] == [(4 * 10**9, "USD"), (5 * 10**9, "USD")]
    assert [(f.value, f.kind) for f in read_figures("between 4 and 6%")] == [(4, "percent"), (6, "percent")]


def test_a_sign_between_two_numbers_belongs_to_the_second():
    assert [f.text for f in read_figures("Sales 12 $ 1,200 $ (900)")] == ["12", "$ 1,200", "$ (900)"]


@pytest.mark.parametrize(
    "text",
    ["September 28, 2024", "28 de septiembre de 2024", "28 сентября 2024", "28.09.2024", "9/28/24", "Sept. 28,2024"],
)
def test_a_date_is_read_in_any_notation(text):
    assert [(p.year, p.month, p.day) for p in read_dates(text)] == [(2024, 9, 28)]


def test_amounts_are_written_as_each_language_expects():
    assert [write_amount(391_035_000_000, "USD", language) for language in ("en", "de", "ru", "fr", "es")] == [
        "$391.0 billion",
        "391,0 Mrd. $",
        "391,0 млрд $",
        "391,0 Md$",
        "391,0 mil millones de USD",
    ]
    assert write_amount(999_960_000, "CHF") == "CHF 1.00 billion"


@given(st.integers(-(10**15), 10**15), st.sampled_from(["USD", "EUR", "GBP", "JPY", "CHF", None]), languages)
def test_a_written_amount_reads_back(value, currency, language):
    [figure] = read_figures(write_amount(value, currency, language), language)
    assert figure.currency == currency
    assert abs(figure.value - value) <= min(figure.step / 2, abs(value) * Decimal("0.0051"))


@given(st.decimals(-(10**9), 10**9, places=3), languages)
def test_a_written_number_reads_back(value, language):
    assert [figure.value for figure in read_figures(write_number(value, language), language)] == [value]


@given(st.decimals(-5000, 5000, places=1), languages, st.booleans())
def test_a_written_percentage_reads_back(value, language, signed):
    [figure] = read_figures(write_percent(value, language, signed=signed), language)
    assert (figure.value, figure.kind) == (value, "percent")


@given(st.text("0123456789.,$€%()- mMBkto\u00a0", max_size=40), languages)
def test_a_figure_is_an_exact_stretch_of_any_text(text, language):
    assert all(text[figure.start : figure.end] == figure.text for figure in read_figures(text, language))


@pytest.mark.parametrize("language", ["en", "de", "ru", "fr", "es"])
def test_every_month_of_each_locale_is_read(language):
    for context in ("format", "stand-alone"):
        for number, name in get_month_names("wide", context, language).items():
            assert [(period.month, period.year) for period in read_dates(f"{name} 2024")] == [(number, 2024)]


@pytest.mark.parametrize(
    ("text", "language", "value"),
    [
        ("forty-two plants", "en", 42),
        ("two hundred and fifty thousand staff", "en", 250_000),
        ("one and a half billion dollars", "en", 1_500_000_000),
        ("half a million users", "en", 500_000),
        ("a billion euros", "en", 10**9),
        ("drei Milliarden Euro", "de", 3 * 10**9),
        ("сорок пять миллионов рублей", "ru", 45_000_000),
    ],
)
def test_a_number_in_words_is_read(text, language, value):
    assert [figure.value for figure in read_figures(text, language, words=True)] == [value]


@pytest.mark.parametrize("text", ["2023-24", "FY2023/24", "FY 2023-24", "FY2023–24", "FY23/24"])
def test_a_split_year_goes_by_the_year_in_which_it_ends(text):
    assert [(date.start, date.end, date.year) for date in read_dates(text)] == [(0, len(text), 2024)]

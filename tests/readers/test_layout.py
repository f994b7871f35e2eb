"""Pages are read as a person sees them, in whatever order and direction their words were drawn."""

import io
import random

import pypdfium2
import pytest
from hypothesis import given
from hypothesis import strategies as st

from briefroom.readers import ocr
from briefroom.readers.content import RECOGNISED
from briefroom.readers.limits import UnreadableError
from briefroom.readers.page_layout import Word, page_text
from briefroom.readers.reading import parse
from tests.readers.samples import pdf

ROWS = [
    ["Item", "2024", "2025"],
    ["Revenue", "410", "465"],
    ["Materials", "205", "220"],
    ["Wages", "120", "131"],
    ["Rent", "40", "52"],
    ["Taxes", "14", "18"],
    ["Net income", "31", "44"],
]
TABLE = "\n".join(f"| {' | '.join(row)} |" for row in [ROWS[0], ["---"] * 3, *ROWS[1:]])
PUMPS = ["The pump division had a strong year and", "its revenue rose to", "$310 million, helped by new orders from"]
VALVES = ["The valve division lost two customers", "and its revenue fell to", "$155 million, as the mining firms of"]


def cells(left=50):
    return [(left + 90 * x, 600 - 16 * y, text) for y, row in enumerate(ROWS) for x, text in enumerate(row)]


@pytest.mark.parametrize("rotate", [0, 90, 180, 270])
@pytest.mark.parametrize(
    "matrix",
    ["1 0 0 1 0 0", "0 1 -1 0 792 0", "-1 0 0 -1 792 792", "0 -1 1 0 0 792"],
    ids=["upright", "upwards", "upside down", "downwards"],
)
def test_a_table_is_read_however_the_page_and_its_text_are_turned(rotate, matrix):
    assert parse(pdf(cells(), rotate=rotate, matrix=matrix), "x.pdf").text == TABLE


def test_a_table_that_is_drawn_column_by_column_keeps_its_rows():
    assert parse(pdf(sorted(cells(), key=lambda cell: cell[0])), "x.pdf").text == TABLE


def test_two_tables_side_by_side_stay_two():
    by_row = sorted(cells() + cells(400), key=lambda cell: (-cell[1], cell[0]))
    assert parse(pdf(by_row), "x.pdf").text == f"{TABLE}\n\n{TABLE}"


def test_columns_of_prose_that_are_drawn_row_by_row_are_read_one_after_the_other():
    columns = [[*PUMPS, "water utilities in Spain."], [*VALVES, "the north put off their projects."]]
    page = [(50 + 270 * x, 700 - 12 * y, columns[x][y]) for y in range(4) for x in range(2)]
    assert parse(pdf(page), "x.pdf").text.split("\n\n") == [" ".join(column) for column in columns]


def test_a_table_of_words_is_not_taken_for_columns_of_prose():
    rows = [
        ["Risk to the plan", "What we do about it"],
        ["Steel may cost much more", "We buy a year ahead"],
        ["Two customers may leave us", "We look for new ones"],
        ["The plant may open late", "We keep the old one"],
    ]
    page = [(50 + 270 * x, 700 - 12 * y, text) for y, row in enumerate(rows) for x, text in enumerate(row)]
    assert "| Two customers may leave us | We look for new ones |" in parse(pdf(page), "x.pdf").text


@given(
    st.lists(st.tuples(st.sampled_from(["Sales", "of", "12", "2024", "$", "4.5", "•"]), *[st.integers(0, 40)] * 2)),
    st.booleans(),
)
def test_no_word_of_a_page_is_lost(placed, in_order):
    words = [Word(text, 12 * x, 12 * x + 5 * len(text), 6 * y, 10) for text, x, y in placed]
    text = page_text(words, in_order=in_order)
    assert all(text.count(word) >= sum(one.text == word for one in words) for word in ("Sales", "2024", "4.5"))


def scanned(turn, slant):
    picture = pypdfium2.PdfDocument(pdf(cells()))[0].render(scale=2.2, crop=(20, 470, 480, 160)).to_pil()
    picture = picture.rotate(turn + slant, expand=True, fillcolor="white").convert("L")
    noise = random.Random(0)
    for _ in range(200):
        picture.putpixel((noise.randrange(picture.width), noise.randrange(picture.height)), 128)
    picture.save(saved := io.BytesIO(), "PNG")
    return saved.getvalue()


def test_a_scan_that_lies_sideways_and_askew_is_recognised_and_says_so():
    assert parse(scanned(turn=90, slant=1.5), "scan.png").text == f"{RECOGNISED}\n\n{TABLE}"


@pytest.mark.parametrize("name", ["scan.pdf", "scan.png"])
def test_without_the_extra_a_scan_says_how_to_get_it(monkeypatch, name):
    monkeypatch.setattr(ocr, "is_installed", lambda: False)
    with pytest.raises(UnreadableError, match=r"pip install .*\[ocr\]"):
        parse(pdf(None) if name.endswith("pdf") else scanned(0, 0), name)

"""What stands beside a figure, or hides it, and is no part of it."""

import docx
import openpyxl
import pptx
import pytest
import typst

from briefroom import check_claims
from briefroom.readers.limits import UnreadableError
from briefroom.readers.reading import parse
from briefroom.readers.workbooks import HIDDEN_SHEET, NOT_CALCULATED
from tests.readers.samples import article, saved

RUNS = [("The fleet has 120", ""), ("3", "raised"), (" vans, and sales were $4.2", ""), ("1", "raised")]
RUNS += [(" billion. The fare is $", ""), ("99", "struck"), ("49.", "")]
READ = "The fleet has 120³ vans, and sales were $4.2 billion ¹. The fare is $49."


def word_file():
    document = docx.Document()
    paragraph = document.add_paragraph()
    for text, look in RUNS:
        font = paragraph.add_run(text).font
        font.superscript, font.strike = look == "raised", look == "struck"
    return saved(document)


def deck():
    slides = pptx.Presentation()
    paragraph = slides.slides.add_slide(slides.slide_layouts[6]).shapes.add_textbox(0, 0, 9, 9).text_frame.paragraphs[0]
    for text, look in RUNS:
        run = paragraph.add_run()
        run.text = text
        looks = {"raised": {"baseline": "30000"}, "struck": {"strike": "sngStrike"}}
        run.font._element.attrib.update(looks.get(look, {"baseline": "0"}))
    return saved(slides)


def markup():
    tags = {"raised": "<sup><a>{}</a></sup>", "struck": "<s>{}</s>", "": "{}"}
    opening = "The firm delivers parcels along the whole of the northern coast, in every weather. " * 5
    return article("Fleet", opening, "".join(tags[look].format(text) for text, look in RUNS)).encode()


def typeset():
    tags = {"raised": '#super(typographic: false, "{}")', "struck": "", "": '#text("{}")'}
    return typst.compile("".join(tags[look].format(text) for text, look in RUNS).encode())


@pytest.mark.parametrize(
    ("name", "make", "whole"),
    [
        ("a.docx", word_file, True),
        ("a.pptx", deck, True),
        ("a.html", markup, True),
        ("a.html", markup, False),
        ("a.pdf", typeset, True),
    ],
)
def test_a_footnotes_mark_and_struck_out_text_stay_out_of_a_figure(name, make, whole):
    assert READ in parse(make(), name, "", whole=whole).text


def test_a_figure_with_a_mark_is_checked_without_it():
    claims = check_claims("The fleet has 120 vans. The fleet has 1203 vans. Sales were $4.2 billion.", [READ])
    assert [claim.verdict for claim in claims] == ["supported", "unsupported", "supported"]


def test_a_page_that_only_forwards_is_no_source():
    head = '<meta http-equiv="Refresh" content="0; URL=/elsewhere">'
    with pytest.raises(UnreadableError, match="only forwards"):
        parse(article("Moved", "Redirecting you now.", head=head).encode(), "page", "text/html", whole=False)


def test_a_workbook_says_what_is_hidden_and_what_was_never_calculated():
    book = openpyxl.Workbook()
    book.active.append(["Cost", 4])
    assert parse(saved(book), "a.xlsx", "", whole=True).text == "Cost 4"
    book.active.append(["Twice", "=B1*2"])
    book.create_sheet("Old").append(["Draft"])
    book["Old"].sheet_state = "hidden"
    text = parse(saved(book), "a.xlsx", "", whole=True).text
    assert text.startswith(NOT_CALCULATED)
    assert text.endswith(f"{HIDDEN_SHEET}\n\nDraft")

"""A user's own deck, memo and workbook against a company's filings. Halden's revenue is $4.2 billion."""

import io
import json
import zipfile

import docx
import openpyxl
import pptx
import pytest
from lxml import etree
from pptx.chart.data import CategoryChartData
from pptx.enum.chart import XL_CHART_TYPE
from pptx.util import Inches

from briefroom.models import InputError
from briefroom.review.tie_out import annotated, filings_of, tie_out
from tests.readers.samples import pdf, saved
from tests.support.command import briefroom
from tests.support.company_sources import CompanySources, year_end
from tests.support.scripted_model import call, source_number

YEAR = year_end().year


@pytest.fixture(autouse=True)
def web(search, configure):
    configure(**CompanySources(search).settings)


@pytest.fixture
def check(new_task):
    async def run(data, name):
        task = new_task()
        return await tie_out(task, data, name, [], await filings_of(task, ["Halden Robotics"]))

    return run


def deck():
    made = pptx.Presentation()

    def slide(title, *boxes):
        shapes = made.slides.add_slide(made.slide_layouts[5]).shapes
        shapes.title.text = title
        for left, top, text in boxes:
            shapes.add_textbox(Inches(left), Inches(top), Inches(3), Inches(0.6)).text = text
        return shapes

    slide(f"FY{YEAR} key figures", (1, 2, "$4.2bn"), (5, 2, "$350m"), (1, 2.6, "Revenue"), (5, 2.6, "Net income"))
    figures = CategoryChartData()
    figures.categories = [f"FY{YEAR - 1}", f"FY{YEAR}"]
    figures.add_series("Revenue ($ million)", [3500, 4020])
    slide("Revenue").add_chart(XL_CHART_TYPE.COLUMN_CLUSTERED, Inches(1), Inches(2), Inches(6), Inches(4), figures)
    table = slide("Our fees").add_table(4, 2, Inches(1), Inches(2), Inches(6), Inches(2)).table
    for cell, text in zip(table.iter_cells(), "Phase Days Design 40 Build 75 Total 125".split(), strict=True):
        cell.text = text
    return saved(made)


def failures(claims):
    return [(claim.location, claim.text.rpartition(" ")[2]) for claim in claims if claim.is_open]


def parts(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def test_a_deck_is_tied_out_by_slide_and_comes_back_with_comments(tmp_path):
    (path := tmp_path / "deck.pptx").write_bytes(original := deck())
    done = briefroom("check", path, "--company", "HLDR", "--annotate", "copy.pptx", "--json")
    claims = {(claim["location"], claim["text"].rpartition(" ")[2]): claim for claim in json.loads(done.stdout)}
    assert (done.returncode, path.read_bytes()) == (3, original)
    assert [claims[key]["verdict"] for key in [("slide 1", "$4.2bn"), ("slide 2", "3500")]] == ["supported"] * 2
    assert [claims[key]["verdict"] for key in [("slide 1", "$350m"), ("slide 2", "4020")]] == ["unsupported"] * 2
    total = claims["slide 3", "125"]
    assert "add up to 115, not 125" in " ".join([total["reason"], *total["notes"]])
    assert any("slide 2" in note for note in claims["slide 1", "$4.2bn"]["notes"])
    before, after = parts(original), parts((tmp_path / "copy.pptx").read_bytes())
    assert all("comment" in name for name in after.keys() - before.keys())
    changed = {name for name in before if before[name] != after[name]}
    assert all(name.endswith((".rels", "[Content_Types].xml")) for name in changed)
    assert "$350m" in "".join(etree.fromstring(after["ppt/comments/comment1.xml"]).itertext())


async def test_a_word_comment_stands_at_the_occurrence_that_is_wrong(check, new_task):
    memo = docx.Document()
    for year in (YEAR - 1, YEAR):
        memo.add_heading(f"FY{year} results")
        memo.add_paragraph("Net income was ").add_run("$350 million.").bold = True
    data = saved(memo)
    found = await check(data, "memo.docx")
    assert failures(found.claims) == [(f"section “FY{YEAR} results”", "million.")]
    copy = docx.Document(io.BytesIO(await annotated(new_task(), data, "memo.docx", found.comments)))
    assert [paragraph.text for paragraph in copy.paragraphs] == [paragraph.text for paragraph in memo.paragraphs]
    assert [bool(one._p.xpath("w:commentRangeStart")) for one in copy.paragraphs] == [False, False, False, True]
    assert any("630" in comment.text for comment in copy.comments)


async def test_a_workbook_is_tied_out_by_cell_and_a_pdf_by_page(check):
    book = openpyxl.Workbook()
    for row in ([], [None, "$ million", f"FY{YEAR - 1}", f"FY{YEAR}"], [None, "Net income", 350, 350]):
        book.active.append(row)
    assert failures((await check(saved(book), "model.xlsx")).claims) == [("sheet Sheet, cell D3", "350")]
    report = pdf("Agenda", f"In fiscal {YEAR}, revenue was $4.9 billion.[1]")
    assert failures((await check(report, "paper.pdf")).claims) == [("page 2", "billion.")]


async def test_what_cannot_be_checked_or_commented_is_named(check, new_task):
    with pytest.raises(InputError, match=r"deck\.pptx is damaged"):
        await check(deck()[:900], "deck.pptx")
    with pytest.raises(InputError, match="Word and PowerPoint files only"):
        await annotated(new_task(), pdf("Words"), "paper.pdf", [])
    with pytest.raises(InputError, match="No filing of Nordlicht"):
        await filings_of(new_task(), ["Nordlicht Werke"])


def test_the_chat_checks_a_deck_with_no_model(ask, folder):
    (folder / "deck.pptx").write_bytes(deck())
    result = ask("Check my deck against Halden Robotics's filings")
    assert ("Could not verify, slide 1" in result.answer, result.files) == (True, ["deck.checked.pptx"])


def test_a_question_on_a_figure_that_failed_in_a_memo_gets_the_filed_figure(ask, folder):
    (folder / "memo.md").write_text(f"Halden Robotics's revenue was $4.9 billion in FY{YEAR}.")
    checked = ask("Check memo.md against Halden Robotics's filings")
    answer = ask(f"What was Halden Robotics's revenue in {YEAR}?", session_id=checked.session_id).answer
    assert ("Could not verify" in checked.answer, "$4.2" in answer, "4.9" in answer) == (True, True, False)


def test_a_model_that_quotes_the_memo_beside_the_filing_is_shown_in_conflict(model, ask, folder):
    (folder / "memo.md").write_text(f"Halden Robotics's revenue was $4.9 billion in FY{YEAR}.")

    def quote_the_memo(body):
        text = f"Halden Robotics's revenue was $4.9 billion in FY{YEAR} [{source_number(body, 'memo.md')}]."
        return [call("simple_answer", answer=text)]

    reading = [call("read_local_file", path="memo.md"), call("get_financials", company_names=["Halden Robotics"])]
    model.rounds = [reading, quote_the_memo]
    [claim] = ask("Is the revenue in memo.md right?").claims
    assert "4,200,000,000" in "".join(claim.conflicts)


def test_a_deck_of_our_own_is_not_failed_for_the_workings_in_its_notes(ask):
    deck = next(path for path in ask("Make two slides on Halden Robotics").files if path.endswith(".pptx"))
    result = ask(f"Check {deck} against Halden Robotics")
    assert ("prior(" in result.answer, any("notes were not checked" in one for one in result.notices)) == (False, True)

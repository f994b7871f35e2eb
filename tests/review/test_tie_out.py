"""A user's own deck, memo and workbook against a company's filings. Halden's revenue is $4.2 billion."""

import asyncio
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

from briefroom.evidence.check.statements import find_statements
from briefroom.export import export_markdown
from briefroom.export.evidence import evidence_of_file
from briefroom.models import InputError
from briefroom.readers.reading import parse
from briefroom.review.own_documents import ConfirmedClaims, is_ours
from briefroom.review.tie_out import annotated, filings_of, tie_out
from tests.finance.printing import as_pdf, sample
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


def marked(found):
    return [claim.text for claim in found.claims if claim.is_open or claim.conflicts]


@pytest.mark.parametrize("request_", ["Eight slides on {}", "Generate a company briefing for {}", "SWOT for {}"])
async def test_every_export_of_our_own_ties_out(ask, check, folder, new_task, request_):
    path = (await asyncio.to_thread(ask, request_.format("Halden Robotics"))).files[0]
    markdown, task = (folder / path).read_text(), new_task()
    files = {"own.md": markdown.encode()}
    for kind in ("pptx", "docx", "xlsx"):
        files[f"own.{kind}"] = (await export_markdown(markdown, kind, task.settings, evidence_of_file(task, path))).data
    with_review = await export_markdown(markdown, "docx", task.settings, evidence_of_file(task, path), review=True)
    for name, data in (files | {"own.review.docx": with_review.data}).items():
        found = await check(data, name)
        assert (name, marked(found)) == (name, [])
        assert any("$4.20 billion" in claim.text and claim.verdict == "supported" for claim in found.claims)


async def test_an_email_as_a_word_file_is_known_for_ours(ask, check, folder, new_task):
    path = (await asyncio.to_thread(ask, "An e-mail to Anna about Halden Robotics")).files[0]
    exported = await export_markdown((folder / path).read_text(), "docx", new_task().settings)
    assert is_ours(parse(exported.data, "mail.docx"), exported.data)
    assert not is_ours(parse(deck(), "deck.pptx"), deck())


async def test_an_edit_to_a_deck_of_our_own_is_marked_and_nothing_else_is(ask, check, folder):
    path = (await asyncio.to_thread(ask, "Five slides on Halden Robotics")).files[1]
    made = pptx.Presentation(folder / path)
    shapes = made.slides[0].shapes
    growth = list(next(shape for shape in shapes if shape.has_table).table.rows[0].cells)[-1]
    assert growth.text == "+20.0%"
    growth.text, shapes.title.text = "+26.0%", shapes.title.text.replace("$4.20", "$4.70")
    assert marked(await check(saved(made), "edited.pptx")) == [shapes.title.text, f"Revenue growth, FY{YEAR}: +26.0%"]


async def test_a_figure_that_was_restated_since_is_not_confirmed_from_memory(ask, folder, new_task):
    path = (await asyncio.to_thread(ask, "Two slides on Halden Robotics")).files[0]
    text, task = (folder / path).read_text(), new_task()
    filings = await filings_of(task, ["Halden Robotics"])
    headline = next(one for one in find_statements(text) if "$4.20 billion" in one.text)
    assert ConfirmedClaims.of(task, text, filings).claim(headline).verdict == "supported"
    for filing in filings:
        filing.facts = [fact.model_copy(update={"value": fact.value * 2}) for fact in filing.facts]
    assert ConfirmedClaims.of(task, text, filings).claim(headline) is None


async def test_a_users_chart_takes_the_unit_above_it_and_heads_the_figures_below_it(check):
    made, figures = pptx.Presentation(), CategoryChartData()
    shapes = made.slides.add_slide(made.slide_layouts[6]).shapes
    shapes.add_textbox(Inches(1), Inches(1), Inches(6), Inches(0.5)).text = "Revenue (USD billion)"
    figures.categories = [f"FY{YEAR - 1}", f"FY{YEAR}"]
    figures.add_series("Revenue", [3.5, 4.2])
    shapes.add_chart(XL_CHART_TYPE.COLUMN_CLUSTERED, Inches(1), Inches(1.5), Inches(6), Inches(4), figures)
    table = shapes.add_table(1, 3, Inches(1), Inches(5.5), Inches(6), Inches(0.4)).table
    for cell, text in zip(table.iter_cells(), ["Revenue growth", "–", "+20.0%"], strict=True):
        cell.text = text
    assert "| (USD billion) | Revenue |" in parse(saved(made), "deck.pptx").text
    verdicts = {claim.text: claim.verdict for claim in (await check(saved(made), "deck.pptx")).claims}
    assert [verdicts[f"FY{YEAR}, Revenue: 4.2"], verdicts[f"Revenue growth, FY{YEAR}: +20.0%"]] == ["supported"] * 2


async def test_a_later_section_of_a_sheet_keeps_the_years_of_the_first(check):
    book = openpyxl.Workbook()
    rows = [["USD million", f"FY{YEAR - 1}", f"FY{YEAR}"], ["Staff", 1, 2], [], ["Results"], ["Revenue", 3500, 4200]]
    for row in rows:
        book.active.append(row)
    verdicts = {claim.text: claim.verdict for claim in (await check(saved(book), "model.xlsx")).claims}
    assert verdicts[f"Revenue, FY{YEAR - 1}: 3500"] == "supported"


async def test_a_bridge_is_read_by_its_labels_and_not_by_its_unseen_columns(new_task):
    table = "| Part | Sales |\n|---|---|\n| 2023 | $10.0 million |\n| Arms | +$3.0 million |\n| Belts | -$1.0 million |"
    deck = await export_markdown(f"# T\n\n## Walk\n\n{table}\n| 2024 | $12.0 million |\n", "pptx", new_task().settings)
    assert "| 2023 | 10.0 |\n| Arms | +3.0 |\n| Belts | -1.0 |\n| 2024 | 12.0 |" in parse(deck.data, "deck.pptx").text


def test_a_deck_of_our_own_is_not_failed_for_the_workings_in_its_notes(ask):
    deck = next(path for path in ask("Make two slides on Halden Robotics").files if path.endswith(".pptx"))
    result = ask(f"Check {deck} against Halden Robotics")
    assert ("prior(" in result.answer, any("notes were not checked" in one for one in result.notices)) == (False, True)


@pytest.fixture
def financials(tmp_path):
    briefroom("financials", "Halden Robotics", "--segments", "--output", tmp_path / "halden.xlsx")
    return (tmp_path / "halden.xlsx").read_bytes()


async def test_every_value_in_the_workbook_of_financials_is_supported(check, financials):
    claims = (await check(financials, "halden.xlsx")).claims
    assert {claim.verdict for claim in claims} == {"supported"}
    assert f"Revenue growth, FY{YEAR}: 20.0%" in [claim.text for claim in claims]


async def test_each_edit_to_the_workbook_of_financials_is_marked_and_nothing_else_is(check, financials):
    book = openpyxl.load_workbook(io.BytesIO(financials), data_only=True)
    latest = {row[0].value: row[-1] for row in book["Financials"].rows}
    latest["Revenue growth"].value, latest["Revenue"].value = 20.4, 4_200_000_100
    latest["Net margin"].value = round(latest["Net margin"].value, 1)
    book["Sources"]["F2"] = 17
    book.create_sheet("Mine").append([f"Revenue was $4.9 billion in FY{YEAR}."])
    found = await check(saved(book), "halden.xlsx")
    edited = [f"sheet Financials, cell {latest[name].coordinate}" for name in ("Revenue", "Revenue growth")]
    assert [place for place, _ in failures(found.claims)] == [*edited, "sheet Sources, cell F2", "sheet Mine, cell A1"]
    assert any(claim.reason.endswith("gives 20.0%, not 20.4%.") for claim in found.claims)


async def test_a_figure_that_the_workbook_of_financials_holds_in_another_way_is_not_passed_over(check, financials):
    book = openpyxl.load_workbook(io.BytesIO(financials), data_only=True)
    sheet = book["Financials"]
    typed = next(row[-1] for row in sheet.rows if row[0].value == "Revenue")
    typed.value, sheet["A3"], sheet["Z9"] = "$30 billion", "Line", 7
    claims = (await check(saved(book), "halden.xlsx")).claims
    unchecked = {claim.location.split()[-1] for claim in claims if claim.verdict != "supported"}
    assert unchecked == {typed.coordinate, "Z9"}

    sheet.insert_cols(1)
    claims = (await check(saved(book), "halden.xlsx")).claims
    assert {claim.verdict for claim in claims if "Financials" in claim.location} == {"unchecked"}


def test_the_workbook_of_a_printed_report_ties_out_against_that_report(tmp_path):
    printed, path = tmp_path / "report.pdf", tmp_path / "own.xlsx"
    printed.write_bytes(as_pdf(sample("british")[0]))
    briefroom("financials", "Acme", "--file", printed, "--output", path)
    claims = json.loads(briefroom("check", path, "--source", printed, "--json").stdout)
    assert ({claim["verdict"] for claim in claims}, len(claims) > 20) == ({"supported"}, True)


async def test_a_balance_in_mid_year_is_not_taken_for_that_at_the_years_end(recorded_web, new_task, tmp_path):
    path, task = tmp_path / "ttm.xlsx", new_task()
    briefroom("financials", "Microsoft", "--period", "ttm", "--metric", "return on assets", "--output", path)
    found = await tie_out(task, path.read_bytes(), path.name, [], await filings_of(task, ["Microsoft"]))
    assert (marked(found), any(claim.verdict == "supported" for claim in found.claims)) == ([], True)

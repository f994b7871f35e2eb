import gzip

import pytest

from briefroom.models import InputError
from briefroom.readers import reading
from briefroom.research.files import documents_about, read_file, search_files
from briefroom.workspace import Workspace
from tests.readers.samples import pdf, saved, workbook
from tests.research.prose import filler

NOTES = pdf("Agenda for the day.", "Lunch is at noon.", "The pilot costs 42,000 euros.", "Any other business.")


@pytest.fixture
def workspace(new_task):
    return Workspace(new_task())


def put(workspace, **files):
    for name, content in files.items():
        workspace.create(".".join(name.replace("__", "/").rsplit("_", 1)), content, operation="", overwrite=True)


async def test_a_question_cites_the_file_and_its_page(workspace, ledger):
    put(workspace, notes_pdf=NOTES)
    found = await read_file(workspace, ledger, "./notes.pdf", question="What does the pilot cost?", characters=50)
    assert [passage.text for passage in found.passages] == ["The pilot costs 42,000 euros."]
    assert [(s.title, s.url, s.internal) for s in ledger] == [("notes.pdf, page 3", "notes.pdf#page=3", True)]
    assert "has 4 pages" in found.note


@pytest.mark.parametrize(
    ("part", "pages"),
    [("2", "2"), ("pages 2-3", "23"), ("p. 1, 4", "14"), ("3-", "34"), ("3-99", "34"), (None, "1234")],
)
async def test_a_range_of_pages(workspace, ledger, part, pages):
    put(workspace, notes_pdf=NOTES)
    assert (await read_file(workspace, ledger, "notes.pdf", part=part, characters=999)).note == ""
    assert "".join(source.url[-1] for source in ledger) == pages


@pytest.mark.parametrize("part", ["9", "0", "3-2", "lines 1-2", "the end"])
async def test_a_wrong_range_says_what_there_is(workspace, ledger, part):
    put(workspace, notes_pdf=NOTES)
    with pytest.raises(InputError, match="has pages 1-4"):
        await read_file(workspace, ledger, "notes.pdf", part=part, characters=999)


async def test_a_sheet_by_name_or_by_its_citation(workspace, ledger):
    put(workspace, plan_xlsx=saved(workbook(**{"Costs": [["a"]], "Q1 2025": [["b"]]})))
    by_name = await read_file(workspace, ledger, "plan.xlsx", part="sheet q1 2025", characters=99)
    assert ledger.get(1).title == "plan.xlsx, sheet Q1 2025"
    assert await read_file(workspace, ledger, ledger.get(1).url, characters=99) == by_name
    with pytest.raises(InputError, match="Costs, Q1 2025"):
        await read_file(workspace, ledger, "plan.xlsx", part="Sales", characters=99)


async def test_a_range_of_lines_says_where_it_stops(workspace, ledger):
    put(workspace, log_txt="".join(f"line {n}\r\n" for n in range(1, 101)))
    found = await read_file(workspace, ledger, "log.txt", part="lines 50-90", characters=20)
    assert found.passages[0].text == "line 50\nline 51"
    assert "has 100 lines. The range is shown up to line 51" in found.note


async def test_a_long_file_is_not_cut_at_the_top(workspace, ledger):
    put(workspace, long_md=f"# Plan\n\n{filler(50_000)}\n\nThe budget for 2027 is $4.2 million, up 8% on this year.")
    found = await read_file(workspace, ledger, "long.md", question="zeppelin", characters=2000)
    assert found.passages[0].text.startswith("# Plan")
    assert "$4.2 million" in found.passages[-1].text
    assert "Nothing in it matches" in found.note


async def test_uploads_and_changes_are_searchable_at_once(workspace, ledger):
    assert await search_files(workspace, ledger, "pilot", characters=99) == []
    workspace.add_upload("notes.pdf", NOTES)
    workspace.add_upload("scan.pdf", pdf(None))
    assert "42,000" in (await search_files(workspace, ledger, "pilot", characters=99))[0].text
    put(workspace, uploads__notes_pdf=NOTES.replace(b"42,000", b"57,000"))
    [passage] = await search_files(workspace, ledger, "pilot", characters=99)
    assert "57,000" in ledger.get(passage.n).text[passage.start :][: len(passage.text)]
    assert ["scan.pdf is a scan" in notice for notice in workspace.task.notices] == [True]


async def test_a_file_is_parsed_once(workspace, ledger, monkeypatch):
    put(workspace, notes_pdf=NOTES)
    first = await search_files(workspace, ledger, "pilot", characters=99)
    monkeypatch.delattr("briefroom.readers.reading.read")
    assert await search_files(workspace, ledger, "pilot", characters=99) == first != []


async def test_only_what_is_about_the_company_is_offered(workspace):
    put(
        workspace,
        apple_report_pdf=pdf("Annual report", "We employ 90 people."),
        visits_md="# Visits\n\n## Apple\n\nThey want a pilot.\n\n## Zeta\n\nZeta cut 5 jobs.",
        accounts_csv="Name,Fee\nZeta,1\nApple,2\n",
        rivals_md="Zeta competes with Acme, Apple, and others.\n\nAn apple a day. Pineapple too.",
        briefings__apple_md="# Apple\n\nOld claim [1].",
        copy_md="# Apple\n\nOld.\n\n---\n**Classification:** PUBLIC SOURCES · **Status:** Done",
    )
    found = {document.url: document.text for document in await documents_about(workspace, ["Apple", "AAPL"])}
    assert found == {
        "apple_report.pdf#page=1": "Annual report",
        "apple_report.pdf#page=2": "We employ 90 people.",
        "visits.md": "## Apple\n\nThey want a pilot.",
        "accounts.csv": "| Name | Fee |\n| --- | --- |\n| Apple | 2 |",
    }


async def test_questions_about_a_real_annual_report_find_their_pages(workspace, ledger, shared):
    workspace.task.settings.execution.parse_timeout_seconds = 120
    filing = (shared / "data/office/filings/MICROSOFT_2023_10K.pdf.gz").read_bytes()
    path = workspace.add_upload("annual.pdf", gzip.decompress(filing))
    questions = {
        "How many people does Microsoft employ?": ("221,000", 9),
        "What was spent on research and development in 2023?": ("27,195", 47),
        "total assets on the balance sheet": ("411,976", 60),
    }
    for question, (figure, page) in questions.items():
        found = await read_file(workspace, ledger, path, question=question, characters=4000)
        assert f"{path}#page={page}" in [ledger.get(each.n).url for each in found.passages if figure in each.text]
    assert len(await documents_about(workspace, ["Microsoft"])) > 100
    assert await documents_about(workspace, ["Apple"]) == []


async def test_a_file_forty_folders_deep_is_listed_and_searched(workspace, ledger):
    deep = workspace.root.joinpath(*["a"] * 40)
    deep.mkdir(parents=True)
    (deep / "note.md").write_text("The pilot costs 42,000 euros.")
    assert workspace.namesakes("note.md") == ["a/" * 40 + "note.md"]
    assert len(await search_files(workspace, ledger, "pilot", characters=999)) == 1


async def test_a_long_reading_reports_its_page(workspace, ledger, monkeypatch):
    monkeypatch.setattr(reading, "SECONDS_BETWEEN_REPORTS", 0)
    heard = []
    workspace.task.progress = heard.append
    put(workspace, notes_pdf=NOTES)
    for _ in range(2):
        await read_file(workspace, ledger, "notes.pdf", part="2", characters=99)
    assert heard == [f"Reading notes.pdf: page {number} of 4" for number in range(1, 5)]

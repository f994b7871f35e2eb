"""An annual report that the user drops in gives figures, answers and a briefing."""

import json
import re

import pytest

from briefroom import get_financials
from briefroom.models import InputError
from briefroom.research import loading
from briefroom.workspace import Workspace
from tests.finance.printing import as_pdf, sample
from tests.readers.samples import pdf
from tests.support.company_sources import annual_report

PROSE = [
    "Annual Report 2024",
    "Dunmore Pumps is a leading manufacturer of pumps for water utilities.\nAnn Birk\nChief Executive Officer",
    "Executive Committee\nHuman Rights\nGroup Policy\nDr Bo Lindqvist\nAge 52\nChief Financial Officer\n"
    "We respect human rights.",
    "Number of employees\nPersons | 2023 | 2024\nPumps | 1 200 | 1 310\nValves | 700 | 690\nTotal | 1 900 | 2 000",
    "Principal risks\nSteel price risk\nSteel is half of our costs, and its price is set abroad.\n"
    "Customer risk\nTwo utilities take a third of all our pumps.",
    "Outlook\nFor 2025 the Group expects revenue to grow by 4% to 6%.",
    "We have audited the consolidated financial statements of Dunmore Pumps AB for the year.",
    "Revenue by segment\nSEK m | 2023 | 2024\n"
    "Pumps | 30 020 | 34 000\nValves | 11 000 | 12 530\nTotal | 41 020 | 46 530",
    "Unearned revenue by segment\nSEK m | 2023 | 2024\n"
    "Pumps | 1 500 | 1 700\nValves | 300 | 350\nTotal | 1 800 | 2 050",
]


@pytest.fixture(scope="module")
def report():
    return as_pdf("\n---\n".join([*PROSE, sample("swedish_in_english")[0]]))


@pytest.fixture
def workspace(new_task, report):
    workspace = Workspace(new_task())
    workspace.create("ar-2024.pdf", report, operation="")
    return workspace


def test_a_briefing_is_written_from_a_report_whose_cover_and_name_do_not_say_whose_it_is(workspace, ask):
    result = ask("Generate a company briefing for Dunmore Pumps", offline=True)
    for said in (
        "| CEO | Ann Birk",
        "| CFO | Bo Lindqvist",
        "| Employees | 2,000",
        "| Revenue | SEK 41.0 billion | SEK 46.5 billion |",
        "| Valves | SEK 12.5 billion",
        "Two utilities take a third of all our pumps",
        "expects revenue to grow by 4% to 6%",
        "is a leading manufacturer of pumps",
    ):
        assert said in result.answer
    assert "Human Rights" not in result.answer
    assert [claim.text for claim in result.claims if claim.verdict == "unsupported"] == []
    assert "page 10: Net sales" in {claim.place for claim in result.claims}


@pytest.mark.parametrize(
    ("question", "row", "page"),
    [
        pytest.param("According to my files, what was operating income?", "| 4 640 | 6 120 |", 10, id="the group's"),
        pytest.param("According to my files, what was Valves revenue?", "| 11 000 | 12 530 |", 8, id="a segment's"),
    ],
)
def test_a_question_on_a_figure_gets_the_statement_s_row_and_its_page(workspace, ask, question, row, page):
    result = ask(question, offline=True)
    assert row in result.answer
    assert [source.title for source in result.sources] == [f"ar-2024.pdf, page {page}"]


def test_another_company_s_figure_is_not_answered_with_the_report_s_own(workspace, ask):
    own = ask("What was Dunmore's revenue in ar-2024.pdf?", offline=True)
    assert "SEK 46.5 billion" in own.answer
    assert [source.title for source in own.sources] == ["ar-2024.pdf, page 10"]
    assert {claim.verdict for claim in own.claims} == {"supported"}
    assert not re.search(r"46[ .]5", ask("What was Aquatek's revenue in ar-2024.pdf?", offline=True).answer)


def test_the_figures_of_a_file_say_what_was_not_read(tmp_path):
    text = sample("swedish_in_english")[0].replace("7 750", "7 950").partition("Consolidated cash flow")[0]
    (path := tmp_path / "report.pdf").write_bytes(as_pdf(text.removesuffix("\n---\n")))
    found = get_financials("Dunmore", ["revenue", "inventory"], last=1, file=path)
    assert [(fact.value, fact.source.url) for fact in found.facts] == [(46_530_000_000, "report.pdf#page=1")]
    assert found.notices[0] == "Inventory of Dunmore is not given: it was not read from the file."
    assert "No cash flow statement was found in report.pdf." in found.notices
    assert "bear them out: Cash and equivalents, Receivables, Inventory." in json.dumps(found.notices)


def test_an_uploaded_report_with_tags_is_read_by_them(new_task, ask):
    Workspace(new_task()).create("dunmore.htm", annual_report(), operation="")
    result = ask("Generate a company briefing for Dunmore", offline=True)
    assert "| Robot arms | $3.00 billion" in result.answer


async def test_a_failure_is_remembered_until_the_file_changes(new_task, monkeypatch):
    workspace, readings, read = Workspace(new_task()), [], loading.reading.read
    monkeypatch.setattr(loading.reading, "read", lambda data, **how: readings.append(data) or read(data, **how))
    workspace.create("cut.pdf", b"%PDF-1.4 oops", operation="")
    for _ in range(2):
        with pytest.raises(InputError, match=r"cut\.pdf is a damaged PDF"):
            await loading.load_file(workspace, "cut.pdf")
    workspace.create("cut.pdf", pdf("Mended."), operation="", overwrite=True)
    assert [(await loading.load_file(workspace, "cut.pdf")).text for _ in range(2)] == ["Mended."] * 2
    assert len(readings) == 2

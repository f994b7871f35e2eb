import re
from datetime import timedelta

import pytest

from briefroom.evidence.ledger import Ledger
from briefroom.evidence.look_up import QuotedLines
from briefroom.models import Document, QuotedLine
from briefroom.text.sentences import sentences_of
from tests.support.company_sources import CIK, FILED, RISKS, CompanySources, company_facts, fact, year_end
from tests.support.filings import YEAR, add_exhibits, add_filing, current_report, full_report, later, page, table, title
from tests.support.scripted_model import call, source_number, text_of

BRIEF = "Generate a company briefing for Halden Robotics"
STAKE = """<edgarSubmission xmlns="urn:x"><issuerCik>{}</issuerCik><reportingPersonName>{}</reportingPersonName>
<classPercent>{}</classPercent><items><classPercent>See above.</classPercent></items>
<signature><reportingPersonName>A. Signer</reportingPersonName></signature></edgarSubmission>"""
NEW_RISK = "Export licences could be refused for our Heron robots, which would reduce sales."


@pytest.fixture
def sources(search, configure):
    fictional = CompanySources(search)
    fictional.filings, fictional.reports = fictional.filings[:1], {"report.htm": full_report([*RISKS, NEW_RISK])}
    configure(**fictional.settings)
    return fictional


def section(result, name):
    return result.answer.partition(f"\n## {name}\n")[2].partition("\n## ")[0]


def test_a_briefing_reads_the_other_filings_and_marks_nothing(sources, ask):
    add_filing(sources, "10-K", FILED - timedelta(days=365), full_report())
    add_exhibits(
        sources, FILED, [("EX-21.1", page(table(("Name", "Country"), ("Halden Polska Sp. z o.o.", "Poland"))))]
    )
    directors = table(("Name", "Director Since"), ("Ada Stone", 2019), ("Bo Reed", 2020), ("Cy Marsh", 2021))
    owners = table(("Name", "Percent of Class"), ("Tern Capital", "12.4%"), ("Gull Fund", "6.0%"))
    add_filing(sources, "DEF 14A", later(3), page("Proxy Statement", directors, title("Stock Ownership"), owners))
    for days, stake in enumerate([(CIK, "Gull Fund", 4.1), (CIK, "Auk LP", 7.5), (1, "Halden Robotics", 30)], 4):
        add_filing(sources, "SCHEDULE 13G", later(days), STAKE.format(*stake), suffix="xml")
    change = "The Board appointed Kim Fresh as Chief Financial Officer, effective immediately."
    add_filing(sources, "8-K", later(10), current_report("5.02", change), items="5.02")
    release = page(
        title("Halden Reports First Quarter Fiscal 2031 Results"),
        "Revenue was $1.1 billion. Adjusted EPS was $2.60.",
        "For fiscal 2031, the company expects revenue of $4.5 billion to $4.7 billion.",
    )
    add_filing(sources, "8-K", later(20), current_report("2.02"), items="2.02", exhibits=[("EX-99.1", release)])
    peer = company_facts(Revenues=[fact(year_end(1), 800 * 10**6), fact(year_end(), 880 * 10**6)])
    sources.server.routes["/sec/api/xbrl/companyfacts/CIK0007000004.json"] = peer

    result = ask(BRIEF)

    assert "| CFO | Kim Fresh (" in section(result, "Overview")
    assert "Lee Ledger" not in result.answer
    assert change.removesuffix(".") in section(result, "Recent Developments")
    people = section(result, "Leadership and Ownership")
    assert all(text in people for text in ("Ada Stone; Bo Reed", "Tern Capital 12.4%", "Auk LP 7.5%", "Halden Polska"))
    assert not re.search("Gull Fund|30%", people)
    assert "**Guidance for FY2031:** Revenue $4.50 billion–$4.70 billion" in section(result, "Latest Earnings Release")
    assert "$4.50" not in section(result, "Financials")
    assert section(result, "Risk Factors").count("**New since last year:**") == 1
    assert "**New since last year:** “Export licences" in section(result, "Risk Factors")
    assert "driven by orders from parcel carriers" in section(result, "Summary")
    market = section(result, "Markets and Competitors")
    assert "Fjord Freight" in market
    assert re.search(r"\| Tidewater Bancorp, .* \| \$880.0 million \| \+10.0% \|", market)
    assert [claim.text for claim in result.claims if claim.verdict == "unsupported"] == []


def test_the_meeting_decides_the_person_the_passages_and_the_questions(sources, ask):
    operations = ask("Prepare me to pitch supply-chain work to Halden Robotics's COO", depth="quick")
    finance = ask("I am meeting the CFO of Halden Robotics next week. Prepare a briefing for that meeting")
    assert "**Robin Works:** Chief Operating Officer" in section(operations, "For This Meeting")
    assert "Poland and Vietnam" in section(operations, "Questions to Ask")
    assert "**Lee Ledger:**" in section(finance, "For This Meeting")
    assert "repurchased 3 million shares" in section(finance, "Questions to Ask").splitlines()[1]
    shown = re.findall(r"(?m)^## (.*)", operations.answer)
    assert shown == ["Summary", "For This Meeting", "Questions to Ask", "Overview", "Sources"]


def test_a_role_or_a_purpose_that_the_report_lacks_is_said(sources, ask):
    said = section(ask("Prepare me to pitch beekeeping to Halden Robotics's CMO"), "For This Meeting")
    assert "list no CMO" in said
    assert "No passage on “beekeeping”" in said


RISK_SECTION = title("Risk Factors") + f"<p><b>{NEW_RISK}</b></p>"
WRAPPER = page(title("Item 1A. Risk Factors"), "See “Risk Factors” in the Annual Report to Shareholders.")


@pytest.mark.parametrize(
    ("form", "body", "exhibit"),
    [("10-K", WRAPPER, "EX-13"), ("40-F", page("FORM 40-F"), "EX-99.1")],
    ids=["10-K", "40-F"],
)
def test_the_exhibit_that_holds_the_report_is_read(sources, ask, form, body, exhibit):
    add_filing(sources, form, later(1), body, exhibits=[("EX-23", page("Consent.")), (exhibit, page(RISK_SECTION))])
    result = ask(BRIEF)
    assert "Export licences" in section(result, "Risk Factors")
    assert exhibit in section(result, "Sources")


def test_an_exhibit_or_a_filing_that_cannot_be_fetched_is_a_gap(sources, ask):
    add_filing(sources, "10-K", later(1), WRAPPER)
    sources.filings.insert(0, ("8-K", later(2), "missing.htm", "2.01"))
    gaps = section(ask(BRIEF), "Gaps")
    assert "in an exhibit, which could not be fetched" in gaps
    assert "could not be fetched: 8-K." in gaps


QUESTIONS = {
    "an officer": ("Who is the chief operating officer of Halden Robotics?", "Robin Works", "Dana"),
    "a topic of the profile": ("Halden Robotics's competitors", "Kessel Automation GmbH", "Asia"),
    "a count": ("How many distribution centers does Halden Robotics have?", "We operate 14", "We opened 2"),
    "a row with its years and unit": ("What is Halden Robotics's backlog?", f"(in millions) | {YEAR} |", "990"),
}


@pytest.mark.parametrize(("question", "has", "lacks"), QUESTIONS.values(), ids=QUESTIONS)
def test_a_plain_question_is_answered_from_the_report_with_no_search(sources, ask, question, has, lacks):
    result = ask(question)
    assert (result.status, has in result.answer, lacks in result.answer) == ("completed", True, False)
    assert "[unverified]" not in result.answer
    assert not [request for request in sources.server.requests if request.path.endswith("/search")]


def test_a_sentence_that_only_shares_words_is_shown_as_no_answer(sources, ask):
    result = ask("How many distribution centers does Halden Robotics have in Peru?")
    assert result.status == "partial"
    assert "We operate 14" in result.answer.partition("which do not answer it")[2]


LINE = QuotedLine(text="Dana Example (2025) [1]", n=1, taken="Dana Example", evidence=["/s/ DANA EXAMPLE"])
LOOK_UPS = {
    "code's own cell": ("CEO: Dana Example (2025)", "By /s/ DANA EXAMPLE", LINE, "supported"),
    "more than code wrote": ("Dana Example (2025) was dismissed", "By /s/ DANA EXAMPLE", LINE, "unsupported"),
    "words that the source lacks": ("CEO: Dana Example (2025)", "By /s/ LEE LEDGER", LINE, "unsupported"),
    "another name than the evidence": (
        "CEO: Dana Example (2025)",
        "By /s/ LEE LEDGER",
        LINE.model_copy(update={"evidence": ["/s/ LEE LEDGER"]}),
        "unsupported",
    ),
}


@pytest.mark.parametrize(("claimed", "text", "line", "verdict"), LOOK_UPS.values(), ids=LOOK_UPS)
def test_a_line_of_codes_is_confirmed_only_by_its_sources_words(claimed, text, line, verdict):
    ledger = Ledger()
    ledger.add(Document(title="Report", url="report.htm", text=text))
    assert bool(QuotedLines([line], ledger).claim(claimed, [1])) == (verdict == "supported")


@pytest.mark.usefixtures("recorded_web")
def test_each_topic_of_a_listing_question_is_answered_and_no_sentence_twice(model, ask):
    shown = []
    question = "supply of components, tariffs, the State Aid Decision and share repurchases"
    model.rounds = [
        [call("read_filing", company_name="Apple", question=question)],
        lambda body: shown.append(text_of(body)) or [call("simple_answer", answer="I have read it.")],
    ]
    ask("What does Apple's annual report say?")
    material = shown[0].rpartition("<material>")[2]
    assert all(words in material for words in ("components", "tariffs", "State Aid", "repurchase"))
    long = [sentence for sentence in sentences_of(material) if len(sentence) > 100 and sentence[0].isalpha()]
    assert len(long) == len(set(long)) > 10


def test_a_model_reads_a_section_with_its_tables_whole(sources, model, ask):
    calls = [
        call("read_filing", company_name="HLDR", question="backlog", section="Item 7"),
        call("read_filing", company_name="HLDR", question="backlog", section="Item 99"),
        call("read_filing", company_name="HLDR", question="pay", form="proxy"),
    ]
    shown = []

    def answer(body):
        shown.append(text_of(body))
        return [call("simple_answer", answer=f"Total backlog was $1,870 million [{source_number(body, '10-K')}].")]

    model.rounds = [calls, answer]
    result = ask("What is Halden Robotics's backlog?")
    assert f"(in millions):\n| | {YEAR} | {YEAR - 1} |\n| --- | --- | --- |\n| Total backlog | $1,870 |" in shown[0]
    assert "§ Item 7 management discussion" in shown[0]
    assert re.search("There is no section Item 99. These filings have: .*business", shown[0])
    assert "No proxy of Halden Robotics, Inc. could be read" in shown[0]
    assert [claim.verdict for claim in result.claims] == ["supported"]


def test_a_file_is_summarised_by_its_figures_and_its_main_sentences(ask, folder):
    (folder / "port.md").write_text(
        "# Port review\n\nThe port handled 4.1 million containers, and container volume rose 9%.\n\n"
        "| Year | Containers |\n|---|---|\n| 2024 | 3,760,000 |\n| 2025 | 4,100,000 |\n\n"
        "This review contains forward-looking statements about the port.\n"
    )
    answer = ask("Summarise port.md").answer
    assert "| 2025 | 4,100,000 |" in answer
    assert ("container volume rose 9%" in answer, "forward-looking" in answer) == (True, False)


def test_a_note_confirms_what_code_took_from_the_report_as_a_briefing_does(sources, ask):
    birds = "Heron Egret Crane Stork Ibis Plover Tern Gull Swift Wren Finch Lark".split()
    products = "".join(
        title(f"Halden {bird} Robot Arm", 11) + "<p>" + "It lifts and sorts parcels. " * 40 + "</p>" for bird in birds
    )
    listed = title("Our Products", 14) + title("Warehouse Robots", 12) + products
    sources.reports["report.htm"] = full_report().replace(title("Competition"), listed + title("Competition", 14))
    note = ask("Write a three-page note on Halden Robotics")
    assert [claim.verdict for claim in note.claims if "Halden Egret Robot Arm" in claim.text] == ["supported"]

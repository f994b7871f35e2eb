"""A client-safe copy of a document that private material fed keeps only what a public source supports."""

import json

import docx
import pytest
from hypothesis import given
from hypothesis import strategies as st

from briefroom import check_claims
from briefroom.privacy.private_parts import CopyRules
from briefroom.privacy.redaction import client_safe_text
from briefroom.reports.labels import label
from briefroom.text.languages import LANGUAGES
from briefroom.tools.safe_files import client_safe_file
from tests.support.command import briefroom
from tests.support.company_sources import CompanySources
from tests.support.scripted_model import call, source_number, text_of

ENDING = """
## Sources

- [1] [A page](https://example.com/one)
- [2] memo.md · INTERNAL
- [3] plan.md · INTERNAL
- [4] [Another page](https://example.com/four)

---

**Generated:** 25 Dec 2026 · **Classification:** INTERNAL USE · **Status:** Complete
"""
NOTES = "Halden Robotics plans to close its Leeds plant. The works council has not been told. Its CFO wants a buyer.\n"
QUESTIONS = ("When will the works council hear of Leeds?", "Has a buyer been found?")


@pytest.mark.parametrize(
    "citation",
    [
        "[2-3]",
        "[2–3]",
        "[2; 3]",
        "[^2]",
        "[2, p. 4]",
        "(Source 2)",
        "【2†memo】",
        "\\[2\\]",
        "[1-2]",
        "[3; 4]",
        "[2][4]",
    ],
)
@pytest.mark.parametrize(
    "pattern",
    [
        "Sales rose [1]. The offer is $410m {}.",
        "The offer is $410m.{} Sales rose [1].",
        "| Sales rose [1] | $410m {} |",
    ],
    ids=["before the stop", "after the stop", "in a cell"],
)
def test_an_internal_figure_goes_however_it_is_cited(new_task, citation, pattern):
    safe = client_safe_text(new_task(), f"# Acme\n\n{pattern.format(citation)}\n{ENDING}").text
    assert ("410" in safe, "Sales rose [1]" in safe, "PUBLIC SOURCES" in safe) == (False, True, True)


@given(
    st.sampled_from(["[{}]", "[^{}]", "\\[{}\\]", "({})", "【{}】", "[{}", "{}"]),
    st.sampled_from(["", "Source ", "cite: ", "doc", "see "]),
    st.lists(st.integers(1, 4).map(str), min_size=1, max_size=3),
    st.sampled_from([", ", "; ", "-", "–", "][", " and "]),
    st.sampled_from(["", ", p. 4", "†memo"]),
)
def test_the_check_and_the_copy_accept_the_same_citations(brackets, lead, numbers, joint, ending):
    sentence = f"The offer is $410m {brackets.format(lead + joint.join(numbers) + ending)}."
    cited = {n for claim in check_claims(sentence, ["Nothing."] * 4) for n in claim.sources}
    rules = CopyRules(frozenset({1, 4}), is_strict=True)
    assert rules.reason_to_drop(sentence) == ("internal" if cited & {2, 3} else None if cited else "unsupported")


def test_a_range_keeps_its_public_numbers(new_task):
    assert "Staff grew [1][4]." in client_safe_text(new_task(), f"Staff grew [1-4].\n{ENDING}").text


@pytest.mark.parametrize(
    "text",
    [
        "- When does Leeds close?",
        "Leeds closes. Sales rose [1].",
        "Sales rose [1]. Leeds closes.",
        "Leeds closes [1] [unverified].",
        "| Site | Plan |\n|---|---|\n| Leeds | Closure |",
        "**Leeds**\n\nSales rose [1].",
    ],
    ids=["question", "before a public claim", "after one", "failed", "row", "caption"],
)
@pytest.mark.parametrize("ending", [ENDING, ENDING.replace("· INTERNAL\n", "\n")], ids=["cited", "only read"])
def test_what_cites_no_public_source_goes(new_task, text, ending):
    safe = client_safe_text(new_task(), f"# Acme\n\n{text}\n\n“It grew. It hired.” [4]\n{ending}").text
    assert ("Leeds" in safe, "“It grew. It hired.” [4]" in safe, "PUBLIC SOURCES" in safe) == (False, True, True)
    assert ("Sales rose [1]." in safe) == ("Sales" in text)


@pytest.fixture
def briefing(model, search, configure, ask, folder):
    """A model's briefing. One question from the notes is uncited, and one is pinned on a public source."""
    configure(**CompanySources(search).settings)
    (folder / "notes.md").write_text(NOTES)

    def write(body):
        n = source_number(body, "XBRL")
        content = (
            f"## Summary\nRevenue reached $4.2 billion [{n}].\n## Questions to Ask\n- {QUESTIONS[0]}\n"
            f"- {QUESTIONS[1]} [{n}]\n## The Leeds plant\nNet income was $630 million [{n}]."
        )
        done = call("report_completion", summary="Done")
        return [call("generate_document", company_name="Halden Robotics", content=content), done]

    model.rounds = [[call("get_company_info", company_name="HLDR"), call("read_local_file", path="notes.md")], write]
    result = ask("Generate a company briefing for Halden Robotics")
    assert all(words in result.answer for words in (*QUESTIONS, "The Leeds plant", "INTERNAL USE"))
    return result.files[0]


def assert_safe(copy):
    assert [word for word in ("Leeds", "works council", "buyer", "INTERNAL") if word in copy] == []
    kept = ("Revenue reached", "Net income was", "12,400", "gearboxes", "From the annual report", "PUBLIC SOURCES")
    assert [words for words in kept if words not in copy.replace("\xa0", " ")] == []


def test_a_models_questions_from_a_private_file_go_and_are_listed(briefing):
    done = briefroom("redact", briefing)
    assert all(question in done.stdout for question in QUESTIONS)
    result = json.loads(briefroom("redact", briefing, "--json").stdout)
    assert_safe(result["text"])
    assert QUESTIONS[0] in result["unsupported"]


def test_they_go_from_a_word_export_too(briefing):
    assert briefroom("export", briefing, "--to", "docx", "--output", "briefing.docx").returncode == 0
    output = json.loads(briefroom("redact", "briefing.docx", "--json").stdout)["output"]
    copy = docx.Document(output)
    cells = [cell.text for table in copy.tables for row in table.rows for cell in row.cells]
    assert_safe("\n".join([*(paragraph.text for paragraph in copy.paragraphs), *cells]))
    assert "$4.20 billion" in [cell.replace("\xa0", " ") for cell in cells]


def test_the_chat_lists_them_for_the_user_and_not_for_a_hosted_model(briefing, model, ask, configure):
    configure(openai__hosted=True)
    model.requests.clear()
    model.rounds = [[call("security_filter", document=briefing)], [call("report_completion", summary="Done")]]
    assert QUESTIONS[0] in ask("Make a client-safe copy", session_id="s").answer
    model.rounds = [[call("simple_answer", answer="Noted.")]]
    ask("Thank you", session_id="s")
    assert not any("Leeds" in text_of(body) for body in model.bodies)


@pytest.mark.parametrize("language", LANGUAGES)
def test_what_code_says_of_the_document_stays(new_task, language):
    lines = [
        f"*{label('sample_note', language, date='1 Nov 2025')} {label('synthetic_note', language)}*",
        f"- {label('gap_no_contact', language)}",
        f"- Acme Inc.: {label('gap_unreachable', language, items='SEC EDGAR')}",
    ]
    private_link = f"- {label('gap_unreachable', language, items='https://rooms.example/offer')}"
    text = "\n\n".join(["# Acme", "Sales rose [1].", *lines, private_link, ENDING])
    copy = client_safe_file(new_task(), text.encode(), "a.md").data.decode()
    assert ([line for line in lines if line not in copy], "rooms.example" in copy) == ([], False)

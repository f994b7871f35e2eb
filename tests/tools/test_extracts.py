import pytest

from briefroom.evidence.ledger import Ledger
from briefroom.models import Document, Passage
from briefroom.tools.extracts import extracts, unmentioned

PAGE = """Vestmark is a port on the northern coast of the island.

The harbour authority said in its report that the port handled
4.2 million containers in the year, more than ever before.
Containers are big steel boxes.

| Quay | Cranes |
| --- | --- |
| North | 12 |
| South | 7 |
"""


def found(query, work=extracts):
    ledger = Ledger()
    source = ledger.add(Document(title="Vestmark", url="https://port.example/", text=PAGE))
    return work(query, [Passage(n=source.n, text="")], ledger)


def test_a_wrapped_sentence_comes_whole_and_alone():
    [only] = found("How many containers did Vestmark handle?")
    assert only.startswith("- The harbour authority said")
    assert only.endswith("handled 4.2 million containers in the year, more than ever before. [1]")


def test_a_row_comes_with_its_header():
    assert found("How many cranes has the south quay?") == [
        "| Quay | Cranes |  |\n| --- | --- | --- |\n| South | 7 | [1] |"
    ]


def test_a_bare_topic_gets_its_definition_first():
    assert found("Vestmark")[0].startswith("- Vestmark is a port")


def test_a_name_that_no_source_has_is_reported():
    assert found("about Vestmark X9", unmentioned) == ["X9"]


def test_a_row_keeps_the_unit_that_stands_above_its_table():
    ledger = Ledger()
    text = "Revenue by line:\n\n(In millions)\n\n| Year | 2025 |\n| --- | --- |\n| Ferries | 120 |\n| Tugs | 30 |\n"
    ledger.add(Document(title="report.pdf", url="report.pdf", kind="file", text=text))
    [row] = extracts("What was Ferries revenue in 2025?", [Passage(n=1, text="")], ledger, answers_only=True)
    assert row.splitlines()[::2] == ["| Year (In millions) | 2025 |  |", "| Ferries | 120 | [1] |"]


ARTICLE = """Vestmark Lines is a ferry company that serves 31 ports along the northern coast.

The crew found a stowaway on one of the Vestmark Lines ferries last spring.
Vestmark Lines was founded in 1921 by Ingrid Solheim, a harbour pilot.
A union of Vestmark Lines deckhands was founded much later than that.

In 2019, Vestmark Lines acquired its rival Skagen Ferries for $40 million. Skagen Ferries sails two ships at night.

In 2021, Vestmark Lines closed its route to Bremnes. This was because a bridge had opened there.

The market capitalization of Vestmark Lines passed $1 billion in 2022.
Vestmark Lines recalled 900 life jackets from its ferries in 2023.
"""


def answers(question):
    ledger = Ledger()
    ledger.add(Document(title="Vestmark Lines", url="https://ferries.example/", text=ARTICLE * 2))
    ledger.add(Document(title="Tugs", url="https://tugs.example/", text="The firm was profitable in its first year."))
    return extracts(question, [Passage(n=n, text="") for n in (1, 2)], ledger, answers_only=True)


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("Who founded Vestmark Lines?", "Ingrid Solheim"),
        ("who founded vestmark lines", "Ingrid Solheim"),
        ("When did Vestmark Lines buy Skagen Ferries?", "In 2019"),
        ("What did Vestmark Lines pay for Skagen Ferries?", "$40 million"),
        ("How many ports does Vestmark Lines serve?", "31 ports"),
        ("Why did Vestmark Lines close the Bremnes route?", "a bridge had opened"),
        ("What is Vestmark Lines?", "is a ferry company"),
    ],
)
def test_the_first_extract_has_the_kind_of_thing_that_was_asked_for(question, answer):
    assert answer in answers(question)[0]


@pytest.mark.parametrize(
    "question",
    [
        "What is the capital of Vestmark?",
        "Is Vestmark Lines profitable?",
        "is vestmark lines profitable",
        "How many ferries did Vestmark Lines order in 2023?",
        "How many deckhands does Vestmark Lines have?",
        "Why did Vestmark Lines recall life jackets?",
    ],
)
def test_a_sentence_on_the_topic_is_not_an_answer(question):
    assert answers(question) == []


def test_a_row_whose_header_is_not_known_is_not_quoted():
    ledger = Ledger()
    text = "Gross margin:\n\n| Ferries | $109 | $108 |\n| Tugs | 71 | 60 |\n"
    ledger.add(Document(title="Annual report", url="https://filings.example/", text=text))
    assert extracts("Tugs", [Passage(n=1, text="")], ledger) == []


def test_a_hyphenated_word_alone_does_not_make_a_sentence_an_answer():
    def answers(*arguments):
        return extracts(*arguments, answers_only=True)

    assert found("big-steel batteries", answers) == []
    assert found("big-steel boxes", answers) == ["- Containers are big steel boxes. [1]"]

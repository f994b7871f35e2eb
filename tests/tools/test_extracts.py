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
    [row] = extracts("What was Ferries revenue in 2025?", [Passage(n=1, text="")], ledger)
    assert row.splitlines()[::2] == ["| Year (In millions) | 2025 |  |", "| Ferries | 120 | [1] |"]

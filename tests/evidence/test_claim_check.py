"""What the check decides about single claims."""

from datetime import date
from pathlib import Path

import pytest
import yaml

from briefroom.evidence.check import check_claims
from briefroom.models import Document, InputError, Place

CASES = yaml.safe_load((Path(__file__).parents[2] / "evals/data/claims_tuning.yaml").read_text(encoding="utf-8"))
TABLE = """Acme's results were as follows (in millions):

| | 2024 | 2023 |
|---|---|---|
| Services revenue | 96,169 | 85,200 |
| Total net sales | $ 391,035 | $ 383,285 |
| Net income | 93,736 | 96,995 |
"""


def wordings(kind):
    return [pytest.param(text, case["sources"], id=text[:60]) for case in CASES for text in case.get(kind, ())]


def judged(text, sources):
    [claim] = check_claims(text, [Document(url=f"source-{n}", **fields) for n, fields in enumerate(sources)])
    return claim


def one(text, *sources):
    [claim] = check_claims(text, list(sources))
    return claim


def page(site, text, **fields):
    return Document(title="Acme", url=f"https://{site}/acme", text=text, **fields)


@pytest.mark.parametrize(("text", "sources"), wordings("right"))
def test_a_true_claim_is_supported_with_an_exact_quote(text, sources):
    claim = judged(text, sources)
    assert (claim.verdict, claim.reason) == ("supported", "")
    assert claim.quote
    assert claim.quote in sources[claim.sources[0] - 1]["text"]


@pytest.mark.parametrize(("text", "sources"), wordings("reworded"))
def test_a_true_claim_in_other_words_is_not_marked(text, sources):
    assert judged(text, sources).verdict != "unsupported"


@pytest.mark.parametrize(("text", "sources"), wordings("wrong"))
def test_a_false_claim_is_not_supported_and_has_a_reason(text, sources):
    claim = judged(text, sources)
    assert claim.verdict != "supported"
    assert claim.reason


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("Revenue was $391.0 million in 2024 [1].", "the scale differs"),
        ("Revenue was €391.0 billion in 2024 [1].", "in USD, not in EUR"),
        ("Revenue was $391.0 billion in 2023 [1].", 'That figure is for "Total net sales" in 2024'),
        ("Revenue was $393.0 billion in 2024 [1].", '$ 391,035 million for "Total net sales" in 2024'),
        ("Revenue was $96.2 billion in 2024 [1].", 'is for "Services revenue"'),
        ("Globex's revenue was $391.0 billion in 2024 [1].", "company"),
        ("Net income rose 3.4% in 2024 [1].", "= -3.4%"),
    ],
)
def test_a_failure_says_what_the_source_has_instead(text, said):
    claim = one(text, TABLE)
    assert claim.verdict == "unsupported"
    assert said in claim.reason


def test_a_claim_carries_its_place_and_the_figure_as_the_source_spells_it():
    source = Document(title="Acme", url="acme.pdf", text=TABLE, places=[Place(offset=0, label="page 7")])
    claim = one("Sales were $391.0B in FY24.", source)
    assert (claim.sources, claim.place, claim.figures) == ([1], "page 7", ["$ 391,035"])
    assert claim.quote == "| Total net sales | $ 391,035 | $ 383,285 |"


@pytest.mark.parametrize(
    ("text", "working"),
    [
        ("Revenue grew 2.0% in 2024 [1].", "$ 391,035 million ÷ $ 383,285 million − 1 = 2.0%"),
        ("The net margin was 24% in 2024 [1].", "93,736 million ÷ $ 391,035 million = 24.0%"),
        ("The decrease in net income from 2023 to 2024 was $3.26 billion [1].", "93,736 million − 96,995 million"),
    ],
)
def test_a_derived_figure_shows_its_sum(text, working):
    claim = one(text, TABLE)
    assert claim.verdict == "supported"
    assert claim.notes[0].startswith(working)


def test_growth_may_follow_from_two_sources():
    old, new = page("a.example", "Revenue was $50 million in 2023."), page("b.example", "2024 sales were $60 million.")
    assert one("Revenue grew 20% in 2024 [1][2].", old, new).verdict == "supported"


def test_a_table_with_no_unit_cannot_confirm_a_scale():
    assert (
        one("Revenue was $52 billion in 2024 [1].", "| | 2024 |\n|---|---|\n| Revenue | $52 |").verdict == "unchecked"
    )


def test_a_table_with_signs_in_cells_of_their_own_is_read_by_column():
    source = "(in thousands)\n\n| 2024 | 2023 |\n| Revenue | $ | 900 | $ | 800 |\n| Net loss | (40 | ) | (70 | ) |"
    assert one("The net loss was $70,000 in 2023 [1].", source).verdict == "supported"
    assert one("The net loss was $70,000 in 2024 [1].", source).verdict == "unsupported"


def test_words_in_another_language_are_unchecked():
    claim = one("Das Unternehmen baut Pumpen für die Industrie [1].", "The company builds pumps for industry.")
    assert claim.verdict == "unchecked"


def test_a_figure_cited_to_the_wrong_source_fails_and_names_the_right_one():
    claim = one("Revenue was $391 billion in 2024 [2].", TABLE, "The weather was fine.")
    assert claim.verdict == "unsupported"
    assert "Cite [1]" in claim.reason


def test_agreement_needs_another_publisher_and_other_words():
    first, claim = page("a.example", "Acme's revenue was $4.2 billion in 2024."), "Revenue was $4.2B in 2024 [1]."
    own_words = "In 2024 the company had sales of $4,213 million."
    assert one(claim, first, page("b.example", own_words)).notes == ["Agreement: the same figure is in [2]."]
    assert one(claim, first, page("news.a.example", own_words)).notes == []
    assert one(claim, first, page("b.example", first.text)).notes == []


def test_a_conflict_gives_both_values_with_their_dates():
    first = page("a.example", "Acme's revenue was $4.2 billion in 2024.", published=date(2025, 2, 1))
    second = page("b.example", "Sales were $4.6 billion in 2024.", published=date(2025, 3, 1))
    assert one("Revenue was $4.2B in 2024 [1].", first, second).notes == [
        "Conflict: [1] (published 2025-02-01) gives $4.2 billion for 2024,"
        " but [2] (published 2025-03-01) gives $4.6 billion for 2024."
    ]


@pytest.mark.parametrize(
    "other",
    [
        "Sales were $4.6 billion in 2023.",
        "Cloud sales were $3.6 billion in 2024.",
        "Globex reported sales of $4.6 billion in 2024.",
        "Acme expects sales of $4.6 billion in 2024.",
        "Sales were €3.9 billion in 2024.",
    ],
)
def test_a_figure_for_something_else_is_no_conflict(other):
    first = page("a.example", "Acme's revenue was $4.2 billion in 2024.")
    assert one("Revenue was $4.2B in 2024 [1].", first, page("b.example", other)).notes == []


def test_an_undated_claim_of_an_old_figure_is_noted_as_stale():
    [note] = one("Revenue is $383.3 billion [1].", TABLE).notes
    assert note == "Stale: this figure is from 2023; [1] gives $ 391,035 million for 2024."


@pytest.mark.parametrize("sources", ["one text", [None]])
def test_sources_of_the_wrong_type_are_refused(sources):
    with pytest.raises(InputError):
        check_claims("Sales rose 4%.", sources)


REPORT = """| (in millions) | 2024 |
|---|---|
| Total net sales | $900 |
| Net income | $80 |

Sales of the largest region:

| (in millions) | 2024 |
|---|---|
| Net sales | $400 |

| Product | Revenue ($m) | Revenue growth |
|---|---|---|
| Pumps | 600 | 12% |

| Quarter ended | Revenue |
|---|---|
| 2024-12-28 | $250 million |

Changes in equity:

| (in millions) | Reserves | Total |
|---|---|---|
| Net income | 80 | 80 |
"""


@pytest.mark.parametrize(
    "text",
    [
        "Revenue was $400 million in 2024 [1].",
        "Revenue was $600 million [1].",
        "Revenue was $250 million in 2024 [1].",
        "Net income was $80 million in 2023 [1].",
    ],
)
def test_a_part_or_an_undated_copy_does_not_pass_for_the_whole(text):
    assert one(text, REPORT).verdict == "unsupported"


def test_a_parts_growth_does_not_confirm_that_of_the_whole():
    assert one("Revenue grew 12% [1].", REPORT).verdict == "unchecked"


def test_a_share_is_not_a_rise():
    assert one("Services made up 25% of revenue in 2024 [1].", TABLE).verdict == "supported"

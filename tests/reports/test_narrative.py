import pytest
from hypothesis import given
from hypothesis import strategies as st

from briefroom.reports.briefing.narrative import read_narrative
from briefroom.text.citations import cited_numbers


@pytest.mark.parametrize(
    ("heading", "key"),
    [
        ("## Key risks and challenges", "risk_factors"),
        ("**Strategic Partnerships:**", "partnerships"),
        ("# 3. Produkte und Dienste", "key_products"),
        ("### Последние новости", "recent_news"),
        ("## Questions à poser", "questions"),
        ("Resumen ejecutivo:", "summary"),
        ("## Lines of business", "public_products"),
    ],
)
def test_a_models_heading_finds_its_section(heading, key):
    assert read_narrative(f"{heading}\nA fact [1].", foreign=[]).sections == {key: "A fact [1]."}


def test_text_with_no_heading_is_the_summary():
    assert read_narrative("A fact [1].", foreign=[]).sections == {"summary": "A fact [1]."}


def test_a_subheading_stays_in_its_section():
    draft = read_narrative("## Risks\n### Product risks\nA fact [1].\n## Sources\n- [1] x", foreign=[])
    assert draft.sections == {"risk_factors": "**Product risks**\n\nA fact [1]."}


def test_a_section_that_says_nothing_is_left_to_extraction():
    assert read_narrative("## Partnerships\nNo partnerships were found.", foreign=[]).sections == {}


@given(
    st.lists(st.sampled_from(["## News\n", "## Odd [2]\n", "- ", "| a ", "Text", ". ", "[1]", "[2]", "[1-3]", "\n"]))
)
def test_a_foreign_source_is_never_cited(pieces):
    draft = read_narrative("".join(pieces), foreign=[2])
    assert 2 not in cited_numbers("\n".join([*draft.sections.values(), *draft.others, *draft.others.values()]))

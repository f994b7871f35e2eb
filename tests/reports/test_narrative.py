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


@pytest.mark.parametrize(
    "heading",
    ["What the CFO is likely to care about", "Sources of growth", "Financial priorities", "How risks may play out"],
)
def test_a_heading_that_only_shares_a_word_with_one_of_ours_opens_its_own_section(heading):
    assert read_narrative(f"## {heading}\nA fact [1].", foreign=[]).others == {heading: "A fact [1]."}


@pytest.mark.parametrize(
    ("draft", "words"),
    [
        ("## Developments\nStatus: the deal is pending [1].", "deal is pending"),
        ("## Risks\nNo customer is large. Ask about suppliers.", "Ask about suppliers"),
        ("## Risks\nA fact [1].\n## Threats\nAnother [1].", "Threats"),
        ("# What to expect\nA fact [1].\n# Risks\nAnother [1].", "What to expect"),
    ],
    ids=["a line like a footer", "a denial and more", "a second heading", "no title"],
)
def test_a_models_words_are_kept(draft, words):
    narrative = read_narrative(draft, foreign=[])
    assert words in " ".join([*narrative.sections.values(), *narrative.others])


def test_a_section_that_says_nothing_is_left_to_extraction():
    draft = read_narrative("## Partnerships\nNo partnerships were found.", foreign=[])
    assert (draft.sections, draft.left_out) == ({}, ["No partnerships were found."])


@given(
    st.lists(st.sampled_from(["## News\n", "## Odd [2]\n", "- ", "| a ", "Text", ". ", "[1]", "[2]", "[1-3]", "\n"]))
)
def test_a_foreign_source_is_never_cited(pieces):
    draft = read_narrative("".join(pieces), foreign=[2])
    assert 2 not in cited_numbers("\n".join([*draft.sections.values(), *draft.others, *draft.others.values()]))

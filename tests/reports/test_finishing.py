from datetime import date
from string import Formatter

import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from briefroom.document.writing import escape
from briefroom.evidence.check import check_document
from briefroom.evidence.ledger import Ledger
from briefroom.models import Document
from briefroom.reports.finishing import finish
from briefroom.reports.labels import label, labels_of
from briefroom.text.languages import LANGUAGES


@pytest.fixture
def ledger():
    sources = Ledger()
    sources.add(Document(title="A [page]", url="https://example.com/a (1)", text="Acme sold 4.2 million anvils."))
    sources.add(Document(title="notes.pdf, page 3", url="notes.pdf#page=3", text="Acme has 90 shops.", kind="file"))
    return sources


async def test_only_cited_sources_are_listed_but_all_that_were_read_classify_the_document(new_task, ledger):
    uncited = (await finish(new_task(), "Acme sold 4.2 million anvils [1].", ledger)).markdown
    assert "notes.pdf" not in uncited
    assert "INTERNAL USE" in uncited
    public = (await finish(new_task(), "Acme sold 4.2 million anvils [1].", Ledger([ledger.get(1)]))).markdown
    assert r"- [1] [A \[page\]](https://example.com/a%20%281%29)" in public
    assert public.endswith("PUBLIC SOURCES · **Status:** Complete\n")
    internal = (await finish(new_task(), "Acme has 90 shops [2].", ledger, partial=True)).markdown
    assert "- [2] notes.pdf, page 3 · INTERNAL\n" in internal
    assert "INTERNAL USE · **Status:** Partial" in internal


async def test_a_partial_document_with_an_open_claim_says_both(new_task, ledger):
    delivered = await finish(new_task(), "Acme sold 4.2 billion anvils [1].", ledger, partial=True)
    assert delivered.markdown.endswith("**Status:** Partial, Needs review\n")


async def test_a_failed_claim_is_marked_and_its_reason_stays_with_the_claim(new_task, ledger):
    delivered = await finish(new_task(), "Acme sold 4.2 billion anvils [1].", ledger, footer=False)
    text, heading, _ = delivered.markdown.split("\n\n")
    assert (text, heading) == ("Acme sold 4.2 billion anvils [1] [unverified].", "## Sources")
    assert "4.2 million" in delivered.claims[0].reason
    assert check_document(delivered.markdown, ledger).claims == delivered.claims


@pytest.mark.parametrize("language", LANGUAGES[1:])
def test_every_language_has_every_label_with_the_same_placeholders(language):
    def placeholders(labels):
        return {key: {part[1] for part in Formatter().parse(text)} - {None} for key, text in labels.items()}

    assert placeholders(labels_of(language)) == placeholders(labels_of("en"))


def test_a_language_without_labels_gets_english():
    assert label("sources", "vi") == "Sources"


@given(st.text(alphabet="a1 .)#-+=*_`[]()!<>|~&;\\:/", min_size=1, max_size=30).filter(str.strip))
@example("__1__")
def test_escaped_text_renders_as_itself(text):
    opening, inline, _ = MarkdownIt("commonmark").enable("strikethrough").parse(escape(text))
    assert opening.type == "paragraph_open"
    assert [(token.type, token.content) for token in inline.children] == [("text", " ".join(text.split()))]


def ledger_of(*documents):
    sources = Ledger()
    for document in documents:
        sources.add(document)
    return sources


def page(site, text, **fields):
    return Document(title="Acme", url=f"https://{site}/acme", text=text, **fields)


def section(markdown, key, language="en"):
    return markdown.partition(f"## {label(key, language)}\n\n")[2].partition("\n\n")[0].splitlines()


REPORT = page(
    "a.example",
    "Acme's revenue was $50 million in 2023. Acme's revenue was $60 million in 2024. Acme had 900 employees in 2024.",
    published=date(2025, 2, 1),
)
RIVAL = "Sales were $66 million in 2024. The workforce in 2024 was 900."
DRAFT = """# Acme

Revenue was $60 million in 2024 [1]. Revenue grew 20% in 2024 [1].

Revenue is $50 million [1]. Acme had 900 employees in 2024 [1].
"""


async def test_conflicts_stale_figures_sums_and_agreement_are_in_the_claims_alone(new_task):
    sources = ledger_of(REPORT, page("b.example", RIVAL, published=date(2025, 3, 1)))
    delivered = await finish(new_task(), DRAFT, sources)
    conflict, working, stale, agreement = (" ".join(claim.notes) for claim in delivered.claims)
    assert "[2] (published 2025-03-01) gives $66 million for 2024" in conflict
    assert "$60 million ÷ $50 million − 1 = 20.0%" in working
    assert "Stale: this figure is from 2023" in stale
    assert "Agreement" in agreement
    assert delivered.markdown.startswith(f"{DRAFT}\n## Sources\n")
    assert len(section(delivered.markdown, "sources")) == 1
    assert check_document(delivered.markdown, sources).claims == delivered.claims


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_models_own_cross_checks_are_claims(language):
    [claim] = check_document(
        f"## {label('cross_checks', language)}\n\n- Sales were $5 million [1]", ledger_of(REPORT)
    ).claims
    assert claim.verdict == "unsupported"


@pytest.mark.parametrize(
    ("text", "secret"),
    [
        pytest.param("Acme's revenue was $60 million in 2024 [1].", "$66 million", id="conflict"),
        pytest.param("Acme's debt was $9 million in 2024.", "$7 million", id="reason"),
        pytest.param("Acme opened the Leeds plant [9].", "quietly", id="quotation"),
    ],
)
async def test_what_the_check_quotes_of_an_internal_source_stays_out_of_the_document(new_task, text, secret):
    notes = f"Acme's debt was $7 million in 2024. Acme quietly closed the Leeds plant. {RIVAL}"
    others = [page(f"{n}.example", "It rained.") for n in range(3)]
    sources = ledger_of(REPORT, Document(title="Acme", url="n.md", text=notes, kind="file"), *others)
    delivered = await finish(new_task(), f"# Acme\n\n{text}", sources)
    assert secret in delivered.claims[0].model_dump_json()
    assert secret not in delivered.markdown


@pytest.mark.parametrize("citation", ["", " [1]"], ids=["uncited", "cited"])
async def test_a_recalled_sample_neither_backs_nor_confirms_a_live_figure(new_task, citation):
    text = "Acme's revenue was $60 million in 2024."
    ledger = Ledger()
    ledger.adopt(ledger_of(Document(title="Acme sample", url="sample:Acme", text=text, kind="sample")).get(1))
    ledger.add(page("one.example", "In 2024 Acme had revenue of $60 million."))
    delivered = await finish(new_task(), f"{text[:-1]}{citation}.", ledger)
    assert ("Acme sample" in delivered.markdown, delivered.claims[0].notes) == (bool(citation), [])

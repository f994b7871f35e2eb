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
from briefroom.privacy.redaction import client_safe_text
from briefroom.reports.finishing import finish
from briefroom.reports.labels import LANGUAGES, label, labels_of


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
    assert public.endswith("PUBLIC SOURCES · **Status:** Complete · **Claims:** 1 supported\n")
    internal = (await finish(new_task(), "Acme has 90 shops [2].", ledger, partial=True)).markdown
    assert "- [2] notes.pdf, page 3 · INTERNAL\n" in internal
    assert "INTERNAL USE · **Status:** Partial" in internal


async def test_a_failed_claim_is_marked_and_listed(new_task, ledger):
    markdown = (await finish(new_task(), "Acme sold 4.2 billion anvils [1].", ledger, footer=False)).markdown
    assert "[unverified]" in markdown
    assert "## Could not verify\n\n- “Acme sold 4.2 billion anvils" in markdown
    assert markdown.endswith("\n\n**Claims:** 1 unsupported\n")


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


async def test_conflicts_stale_figures_sums_and_agreement_are_shown(new_task):
    sources = ledger_of(REPORT, page("b.example", RIVAL, published=date(2025, 3, 1)))
    delivered = await finish(new_task(), DRAFT, sources)
    conflict, stale, working, agreement = section(delivered.markdown, "cross_checks")
    assert conflict.endswith(
        "$60 million (2024; published 1 Feb 2025) [1], but $66 million (2024; published 1 Mar 2025) [2]"
    )
    assert "$50 million is from 2023; newer is $66 million (2024" in stale
    assert working.endswith("$60 million ÷ $50 million − 1 = 20.0% [1]")
    assert agreement == "- **Independent sources agree:** Employees 900 (2024) [1], [2]"
    assert len(section(delivered.markdown, "sources")) == 2
    assert check_document(delivered.markdown, sources).claims == delivered.claims


@pytest.mark.parametrize("language", LANGUAGES)
async def test_our_cross_checks_are_not_claims_but_a_models_are(new_task, language):
    heading = f"## {label('cross_checks', language)}"
    sources = ledger_of(page("one.example", "Acme's revenue was $100 million in 2023 and $120 million in 2024."))
    finished = await finish(new_task(language=language), "Acme's revenue grew 20% in 2024 [1].", sources)
    assert heading in finished.markdown
    assert len(check_document(finished.markdown, sources).claims) == 1
    [claim] = check_document(f"{heading}\n\n- Sales were $5 million [1]", sources).claims
    assert claim.verdict == "unsupported"


@pytest.mark.parametrize(
    "text",
    [
        "Revenue is $50 million (old) [1].",
        "Revenue was $60 million in 2024 [1]. Another source says sales were $66 million in 2024 [2].",
        "| Year | Revenue growth |\n|---|---|\n| 2024 | 20% [1] |",
    ],
)
async def test_what_the_text_already_shows_is_not_repeated(new_task, text):
    delivered = await finish(new_task(), f"# Acme\n\n{text}", ledger_of(REPORT, page("b.example", RIVAL)))
    assert any(claim.notes for claim in delivered.claims)
    assert section(delivered.markdown, "cross_checks") == []


async def test_a_client_safe_copy_drops_the_cross_checks_that_rest_on_an_internal_source(new_task):
    task, sources = new_task(), ledger_of(REPORT, Document(title="Acme", url="notes.md", text=RIVAL, kind="file"))
    markdown = (await finish(task, DRAFT, sources)).markdown
    safe = client_safe_text(task, markdown).text
    assert "$66 million" in markdown
    assert "66" not in safe
    assert [line[:8] for line in section(safe, "cross_checks")] == ["- **Sum:"]


@pytest.mark.parametrize(
    ("text", "secret"),
    [
        ("Acme's debt was $9 million in 2024.", "$7 million"),
        ("Acme's debt was $7 million in 2024 [1].", "$7 million in 2024.”"),
        ("Acme opened the Leeds plant [9].", "quietly"),
    ],
)
async def test_a_client_safe_copy_drops_a_reason_that_quotes_an_internal_source(new_task, text, secret):
    notes = "Acme's debt was $7 million in 2024. Acme quietly closed the Leeds plant."
    others = [page(f"{n}.example", "It rained.") for n in range(3)]
    task, sources = new_task(), ledger_of(REPORT, Document(title="Acme", url="n.md", text=notes, kind="file"), *others)
    markdown = (await finish(task, f"# Acme\n\n{text}", sources)).markdown
    assert secret in markdown
    assert secret not in client_safe_text(task, markdown).text


@pytest.mark.parametrize("citation", ["", " [1]"], ids=["uncited", "cited"])
async def test_a_recalled_sample_neither_backs_nor_confirms_a_live_figure(new_task, citation):
    text = "Acme's revenue was $60 million in 2024."
    ledger = Ledger()
    ledger.adopt(ledger_of(Document(title="Acme sample", url="sample:Acme", text=text, kind="sample")).get(1))
    ledger.add(page("one.example", "In 2024 Acme had revenue of $60 million."))
    markdown = (await finish(new_task(), f"{text[:-1]}{citation}.", ledger)).markdown
    assert ("Acme sample" in markdown, "Independent" in markdown) == (bool(citation), False)

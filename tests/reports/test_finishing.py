from string import Formatter

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from briefroom.evidence.ledger import Ledger
from briefroom.models import Document
from briefroom.reports.finishing import finish
from briefroom.reports.labels import LANGUAGES, label, labels_of
from briefroom.reports.markdown import escape


@pytest.fixture
def ledger():
    sources = Ledger()
    sources.add(Document(title="A [page]", url="https://example.com/a (1)", text="Acme sold 4.2 million anvils."))
    sources.add(Document(title="notes.pdf, page 3", url="notes.pdf#page=3", text="Acme has 90 shops.", kind="file"))
    return sources


async def test_only_cited_sources_are_listed_and_classify_the_document(new_task, ledger):
    public = (await finish(new_task(), "Acme sold 4.2 million anvils [1].", ledger)).markdown
    assert r"- [1] [A \[page\]](https://example.com/a%20%281%29)" in public
    assert "notes.pdf" not in public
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
def test_escaped_text_renders_as_itself(text):
    opening, inline, _ = MarkdownIt("commonmark").enable("strikethrough").parse(escape(text))
    assert opening.type == "paragraph_open"
    assert [(token.type, token.content) for token in inline.children] == [("text", " ".join(text.split()))]

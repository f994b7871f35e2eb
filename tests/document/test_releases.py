"""Briefings as release 0.1.0 saved them. Each has a failed claim, and facts from an internal record as source 3."""

import io
from pathlib import Path

import docx
import pytest

from briefroom.document.parsing import parse
from briefroom.evidence.check import check_claims
from briefroom.export import FORMATS, write
from briefroom.export.layout import lay_out
from briefroom.privacy.redaction import client_safe_text
from briefroom.readers import reading
from briefroom.text.languages import LANGUAGES
from briefroom.tools.safe_files import client_safe_file
from briefroom.web.rendering import render

SAVED = Path(__file__).parent / "releases" / "0.1.0"
PRIVATE = ("Lee Later", "750", "Quiet turbines", "77", "INTERNAL", "[3]")


def saved(language):
    return (SAVED / f"{language}.md").read_text(encoding="utf-8")


@pytest.mark.parametrize("language", LANGUAGES)
def test_it_opens_and_is_checked(language):
    document = parse(markdown := saved(language))
    assert (document.public_numbers, document.internal_numbers) == ({1, 2}, {3})
    assert document.footers == {document.lines[-1]}
    claims = check_claims(markdown, ["Its headquarters are in Kiel.", "Nothing.", "Its CEO is Lee Later."])
    assert [claim.verdict for claim in claims if "€77 million" in claim.text] == ["unsupported"]
    assert not any("INTERNAL" in claim.text or "Wikidata" in claim.text for claim in claims)
    page = render(markdown, claims, cited=True)
    assert (page.count("<table>"), page.count('class="br-flag"')) == (2, markdown.count("[unverified]"))


@pytest.mark.parametrize("language", LANGUAGES)
def test_its_copy_keeps_what_is_public_and_no_count_of_claims(new_task, language):
    copy = client_safe_text(new_task(), saved(language)).text
    assert not [words for words in PRIVATE if words in copy]
    assert "| Kiel [1] |" in copy
    assert "PUBLIC SOURCES" in (footer := copy.splitlines()[-1])
    assert footer.count(" · ") == 2


@pytest.mark.parametrize("language", LANGUAGES)
def test_it_is_laid_out_in_its_language(language):
    layout = lay_out(saved(language))
    assert (layout.language, layout.classification, list(layout.sources)) == (language, "INTERNAL USE", [1, 2, 3])
    assert layout.footer


@pytest.mark.parametrize(("file_format", "language"), zip(FORMATS, ("ru", "fr", "es", "de"), strict=True))
def test_it_is_exported(file_format, language):
    text = reading.parse(write(saved(language), file_format).data, f"briefing.{file_format}").text
    assert all(words in text for words in ("Kiel", "Lee Later", "[unverified]"))


def test_its_word_export_is_redacted(new_task):
    copy = client_safe_file(new_task(), (SAVED / "de.docx").read_bytes(), "de.docx").data
    text = reading.parse(copy, "de.docx").text + docx.Document(io.BytesIO(copy)).sections[0].header.paragraphs[0].text
    assert not [words for words in PRIVATE if words in text]
    assert "Kiel" in text

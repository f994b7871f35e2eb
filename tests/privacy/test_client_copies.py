import io
import zipfile

import docx
import pytest
from docx.opc.constants import RELATIONSHIP_TYPE
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls

from briefroom.export import export_markdown
from briefroom.models import InputError
from briefroom.privacy.redaction import client_safe_text
from briefroom.tools.safe_files import client_safe_file
from tests.support.command import briefroom

BRIEFING = """\
# Acme

## Overview

Sales rose 4% [1]. They want out. The board met twice [2]. Staff grew [1][2]. Costs fell [2, 1].

| Fact | Value |
|---|---|
| Founded | 1990 [1] |
| Fee | $2M [2] |

## Our work

| Project | Fee |
|---|---|
| Audit | $1M [2] |

- We advise on pricing [2].
- They pay late. [2]

## Could not verify

- “Margin is 9%.” [1][2] — the source says 7%. It may be old.
- “They plan a sale.” — no source is cited

## Sources

- [1] [Acme report](https://example.com/acme), 2024-11-01
- [2] notes.pdf, page 3 · INTERNAL

---
**Generated:** 2025-01-02 · **Classification:** INTERNAL USE · **Status:** Complete · **Claims:** 7 supported
"""
SAFE = """\
# Acme

## Overview

Sales rose 4% [1]. Staff grew [1]. Costs fell [1].

| Fact | Value |
|---|---|
| Founded | 1990 [1] |

## Sources

- [1] [Acme report](https://example.com/acme), 2024-11-01

---
**Generated:** 2025-01-02 · **Classification:** PUBLIC SOURCES · **Status:** Complete
"""


@pytest.fixture
def task(configure, new_task):
    configure(privacy__terms="Globex, Сокол, Müller")
    return new_task()


def test_what_rests_only_on_internal_sources_is_dropped(task):
    assert client_safe_text(task, BRIEFING).text == SAFE
    assert client_safe_text(task, SAFE).findings == []


async def test_a_public_briefing_keeps_the_code_names_that_its_sources_printed(new_gateway, new_task):
    gateway = new_gateway()
    gateway.note_public("Acme announced Project Heron.")
    public = SAFE.replace("Sales rose", "Project Heron rose")
    assert client_safe_text(gateway.task, public, gateway.guard).text == public
    assert client_safe_text(new_task(), public).text == public
    later = new_gateway()
    assert client_safe_text(later.task, public, later.guard).text == public
    assert await later.query("Project Heron costs") == "costs"
    assert client_safe_text(new_task(), "Notes on Project Heron").text == "Notes on [REDACTED]"


@pytest.mark.parametrize(
    ("text", "term", "encoding"),
    [
        pytest.param("Grüße für Müller\r\nÜber alles schön\r\n", "Müller", "cp1252", id="windows german"),
        pytest.param(
            "Это отчёт о работе, где Сокол упомянут только один раз.\n", "Сокол", "cp1251", id="windows russian"
        ),
        pytest.param("Über Globex\r\n", "Globex", "utf-16", id="utf-16"),
        pytest.param("About Globex\n", "Globex", "utf-16-le", id="utf-16 with no mark"),
        pytest.param("Über Globex", "Globex", "utf-8-sig", id="utf-8 with a mark"),
    ],
)
def test_a_text_file_keeps_its_encoding_and_line_ends(task, text, term, encoding):
    data, removed, *_ = client_safe_file(task, text.encode(encoding), "notes.txt")
    assert data == text.replace(term, "[REDACTED]").encode(encoding)
    assert [removal.text for removal in removed] == [term]


@pytest.mark.parametrize(
    ("data", "name"),
    [
        pytest.param(b"%PDF-1.7 Globex", "a.txt", id="pdf named txt"),
        pytest.param(b"PK\x03\x04broken", "a.docx", id="broken docx"),
        pytest.param(b"\0\0\0\0\x01\x02", "a.bin", id="binary"),
    ],
)
def test_a_file_that_cannot_be_cleaned_is_refused(task, data, name):
    with pytest.raises(InputError, match=name):
        client_safe_file(task, data, name)


def saved(document):
    document.save(output := io.BytesIO())
    return output.getvalue()


def word_xml(xml):
    return parse_xml(xml.replace(">", f' {nsdecls("w", "r")} xmlns:v="urn:schemas-microsoft-com:vml">', 1))


def add_footnotes(document, notes):
    body = "".join(f'<w:footnote w:id="{n}"><w:p><w:r><w:t>{text}</w:t></w:r></w:p></w:footnote>' for n, text in notes)
    kind = "application/vnd.openxmlformats-officedocument.wordprocessingml.footnotes+xml"
    xml = f"<w:footnotes {nsdecls('w')}>{body}</w:footnotes>".encode()
    part = docx.opc.part.Part(docx.opc.packuri.PackURI("/word/footnotes.xml"), kind, xml, document.part.package)
    document.part.relate_to(part, RELATIONSHIP_TYPE.FOOTNOTES)


def test_nothing_confidential_is_left_in_any_part_of_a_docx(task):
    document = docx.Document()
    paragraph = document.add_paragraph("About Glo")
    paragraph.add_run("bex and").italic = True
    paragraph.add_run(" growth").bold = True
    document.add_comment(paragraph.runs[0], text="lowball them", author="Reviewer One")
    document.add_table(1, 1).cell(0, 0).text = "jo@example.com"
    document.sections[0].header.paragraphs[0].text = "Project Bluefin"
    document.sections[0].footer.paragraphs[0].text = "Globex draft"
    document.core_properties.author, document.core_properties.title = "Author Two", "Bluefin plan"
    link = document.part.relate_to("https://example.com/globex", RELATIONSHIP_TYPE.HYPERLINK, is_external=True)
    add_footnotes(document, [(1, "See Globex"), (2, "walkaway price")])
    other = document.add_paragraph()._p
    for xml in (
        '<w:del><w:r><w:delText>old fee</w:delText></w:r><w:r><w:footnoteReference w:id="2"/></w:r></w:del>',
        '<w:r><w:footnoteReference w:id="1"/></w:r>',
        "<w:r><w:rPr><w:vanish/></w:rPr><w:t>unseen remark</w:t></w:r>",
        '<w:r><w:pict><v:shape alt="Globex logo"><v:textbox><w:txbxContent><w:p><w:r><w:t>Globex box</w:t></w:r></w:p>'
        "</w:txbxContent></v:textbox></v:shape></w:pict></w:r>",
        '<w:r><w:instrText>HYPERLINK "mailto:jo@example.com"</w:instrText></w:r>',
    ):
        other.append(word_xml(xml))
    other.append(parse_xml(f'<w:ins {nsdecls("w")} w:author="Editor Three"><w:r><w:t>kept</w:t></w:r></w:ins>'))
    other.append(parse_xml(f'<w:hyperlink {nsdecls("w", "r")} r:id="{link}"><w:r><w:t> link</w:t></w:r></w:hyperlink>'))

    data, removed, *_ = client_safe_file(task, saved(document), "plan.docx")

    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        everything = b"".join(map(archive.read, archive.namelist())).decode().lower()
    secrets = "globex bluefin jo@example lowball reviewer walkaway unseen"
    for secret in (*secrets.split(), "author two", "editor three", "old fee"):
        assert secret not in everything
    copy = docx.Document(io.BytesIO(data))
    assert [paragraph.text for paragraph in copy.paragraphs] == ["About [REDACTED] and growth", "kept link"]
    assert [run.text for run in copy.paragraphs[0].runs if run.bold] == [" growth"]
    assert {"Globex", "lowball them", "old fee", "Author Two"} <= {removal.text for removal in removed}
    assert client_safe_file(task, data, "plan.docx").removals == []


def test_a_briefing_in_docx_loses_its_internal_claims(task):
    document = docx.Document()
    document.add_paragraph("Sales rose [1]. They pay late [2].")
    document.add_heading("Our work", 1)
    document.add_paragraph("We advise on pricing [2].")
    document.add_heading("Sources", 1)
    for line in ("[1] Report", "[2] notes.pdf · INTERNAL", "Classification: INTERNAL USE · Status: Complete"):
        document.add_paragraph(line)
    copy = docx.Document(io.BytesIO(client_safe_file(task, saved(document), "a.docx").data))
    assert [paragraph.text.strip() for paragraph in copy.paragraphs] == [
        *("Sales rose [1].", "Sources", "[1] Report"),
        "Classification: PUBLIC SOURCES · Status: Complete",
    ]


def test_real_word_files_still_open_and_lose_a_word(configure, new_task, shared):
    configure(privacy__terms="and")
    paths = sorted((shared / "data" / "office").rglob("*.docx"))
    assert paths
    for path in paths:
        copy = docx.Document(io.BytesIO(client_safe_file(new_task(), path.read_bytes(), path.name).data))
        assert not any(" and " in paragraph.text for paragraph in copy.paragraphs), path.name


@pytest.mark.parametrize(
    ("name", "text", "stem"),
    [
        ("Globex - offer (Globex).md", "An offer.", "offer"),
        ("2026_project_zorblat_teaser.md", "Zorblat is ready.", "2026_teaser"),
        ("zorblat-okafor-notes.md", "Ms. Okafor runs Project Zorblat.", "notes"),
        ("ProjectGlobex.md", "An offer.", "document"),
        ("apple-2026-12-25.md", "Sales rose.", "apple-2026-12-25"),
    ],
)
def test_the_name_of_a_copy_is_as_safe_as_its_text(task, name, text, stem):
    copy = client_safe_file(task, text.encode(), name)
    assert copy.stem == stem
    assert b"Zorblat" not in copy.data


def test_the_command_and_the_tool_save_under_the_safe_name(task, folder, ask):
    original = folder / "globex_offer.md"
    original.write_text("An offer.", encoding="utf-8")
    assert briefroom("redact", original.name).returncode == 0
    assert ask("Make a client-safe copy of globex_offer.md").files == ["offer-2.client-safe.md"]
    assert (folder / "offer.client-safe.md").exists()


def test_a_docx_table_loses_its_internal_rows_whole(task):
    document = docx.Document()
    for rows in ([("Year", "Sales", "Source"), ("2024", "$5M", "[1]"), ("2025", "$7M", "[2]")], [("Our fee", "$1M")]):
        table = document.add_table(len(rows), len(rows[0]))
        for cell, text in zip(table._cells, [text for row in rows for text in row], strict=True):
            cell.text = text
    for line in ("[1] Report", "[2] notes.pdf · INTERNAL"):
        document.add_paragraph(line)
    [table] = docx.Document(io.BytesIO(client_safe_file(task, saved(document), "a.docx").data)).tables
    assert [cell.text for cell in table.column_cells(1)] == ["Sales", "$5M"]


def test_a_code_name_goes_from_an_address_too(task):
    safe = client_safe_text(task, "Project Zorblat is at https://rooms.example.com/zorblat/index")
    assert safe.text == "[REDACTED] is at https://rooms.example.com/[REDACTED]/index"


WITH_FINANCIALS = """\
# Company Briefing: Acme

## Summary

Acme makes anvils [1]. It pays late [2]. Sales rose. [1] It may be sold. [2]

## Overview

| Item | Value | Another source says |
| --- | --- | --- |
| Revenue | $111.1 billion (2025) [2] | $97.7 billion (2024) [1] |
| Employees | 123,456 [2] |  |

## Financials

| Year | Revenue | Net income | Source |
| --- | ---: | ---: | --- |
| 2025 | $111.1 billion | $22.2 billion | [2] |
| 2024 | $88.8 billion | $11.3 billion | [2] |

## Sources

- [1] [Report](https://example.com/report)
- [2] Company record: Acme · INTERNAL

---

**Generated:** 25 Dec 2026 · **Classification:** INTERNAL USE · **Status:** Complete · **Claims:** 9 supported
"""


async def test_an_exported_briefing_loses_what_its_markdown_loses_and_the_chart_of_it(task):
    def parts(data):
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            return {name: archive.read(name).decode(errors="ignore") for name in archive.namelist()}

    exported = (await export_markdown(WITH_FINANCIALS, "docx", task.settings)).data
    copy = client_safe_file(task, exported, "acme.docx").data
    before, after = repr(parts(exported)), repr(parts(copy))
    for secret in ("pays late", "be sold", "111.1", "123,456", "88.8", "Financials", "INTERNAL", "media/", "record:"):
        assert secret in before
        assert secret not in after
    assert all(kept in after for kept in ("makes anvils", "Sales rose", "97.7", "PUBLIC SOURCES"))
    assert len(docx.Document(io.BytesIO(copy)).tables) == 1


def test_a_document_whose_internal_sources_cannot_be_told_keeps_its_classification(task):
    without_list = WITH_FINANCIALS.replace("- [2] Company record: Acme · INTERNAL\n", "")
    assert "INTERNAL USE" in client_safe_text(task, without_list).text

"""The last steps of every delivered text: checking its claims, then adding its sources and its footer.

The text gains only a mark on each claim that failed. Reasons, workings and conflicts stay with the claims.
"""

import asyncio
from collections.abc import Mapping

from briefroom.document.appendix import INTERNAL_USE, PUBLIC_SOURCES, write_footer, write_source_entry
from briefroom.document.writing import bullets, link_if_web, paragraphs
from briefroom.evidence.check import check_document
from briefroom.evidence.ledger import Ledger
from briefroom.models import Deliverable, Source
from briefroom.reports.labels import label, write_date
from briefroom.task import Task, today
from briefroom.text.citations import cited_numbers, strip_citations, without_unverified


async def finish(
    task: Task,
    body_markdown: str,
    ledger: Ledger,
    *,
    footer: bool = True,
    partial: bool = False,
    remarks: Mapping[str, str] | None = None,
    pages: int | None = None,
) -> Deliverable:
    """`remarks` maps a heading line to text that goes under it unchecked.

    They are what code says about the document itself, such as what was not found, which no source could support.
    `pages` opens the footer, where an export reads it.
    """
    # A sample that was only recalled, or has given way to live sources, must not come to back a live figure.
    named = cited_numbers(body_markdown)
    sources = [source for source in ledger if source.kind != "sample" or source.n in named]
    checked = await asyncio.to_thread(check_document, body_markdown, sources, ledger.written, task.quoted)
    if task.review:
        checked = checked.revised(await task.review(checked.claims))
    body, language = _with_remarks(checked.markdown.strip(), remarks or {}), task.language
    # A client-safe copy knows an internal source by its entry, so every source that is cited has one.
    cited = [source for n in sorted(cited_numbers(body)) if (source := ledger.get(n))]
    is_open = any(claim.verdict == "unsupported" for claim in checked.claims)
    ending = ""
    if footer:
        fields = {
            "generated": write_date(today(), language),
            "classification": _classification(task, cited, ledger),
            "status": status_text(language, partial=partial, is_open=is_open),
        }
        ending = paragraphs("---", _fields(({"pages": str(pages)} if pages else {}) | fields, language))
    markdown = paragraphs(body, source_list(cited, language), ending)
    return Deliverable(markdown=markdown + "\n", claims=checked.claims)


def status_text(language: str, *, partial: bool, is_open: bool) -> str:
    keys = ["status_partial"] * partial + ["status_review"] * is_open
    return ", ".join(label(key, language) for key in keys or ["status_complete"])


def source_line(source: Source, language: str) -> str:
    line = link_if_web(source.title, source.url)
    if source.kind == "sample" and source.published:
        line += f" · {label('sample', language, date=source.published.isoformat())}"
    elif source.kind == "synthetic":
        line += f" · {label('synthetic_mark', language)}"
    elif source.published:
        line += f", {source.published.isoformat()}"
    return write_source_entry(source.n, line, is_internal=source.internal)


def _classification(task: Task, cited: list[Source], ledger: Ledger) -> str:
    """What was read may have shaped the text without being cited. No source list shows that, so a notice does."""
    if task.options.draft or not cited or any(source.internal for source in cited):
        return INTERNAL_USE
    read = [source.title for source in ledger if source.internal and not ledger.is_adopted(source.n)]
    if not read:
        return PUBLIC_SOURCES
    task.notice(
        f"The document cites only public sources, but is marked {INTERNAL_USE}: "
        f"{read[0]}{' and other private material' * (len(read) > 1)} may have shaped it."
    )
    return INTERNAL_USE


def _plain_heading(line: str) -> str:
    """The check may have cited or marked an amount in a heading."""
    return without_unverified(strip_citations(line)).rstrip() if line.startswith("#") else line


def _with_remarks(markdown: str, remarks: Mapping[str, str]) -> str:
    waiting = dict(remarks)
    return "\n".join(
        paragraphs(line, waiting.pop(line, "") or waiting.pop(_plain_heading(line), ""))
        for line in markdown.split("\n")
    )


def _fields(fields: Mapping[str, str], language: str) -> str:
    return write_footer({label(key, language): value for key, value in fields.items()})


def source_list(cited: list[Source], language: str) -> str:
    lines = [source_line(source, language) for source in cited]
    return paragraphs(f"## {label('sources', language)}", bullets(lines)) if lines else ""

"""The last steps of every delivered text: checking its claims, then adding its sources and its footer."""

import asyncio
from collections import Counter
from collections.abc import Mapping
from typing import get_args

from briefroom.document.appendix import INTERNAL_USE, PUBLIC_SOURCES, write_footer, write_source_entry
from briefroom.document.writing import bullets, escape, link, paragraphs
from briefroom.evidence.check import check_document
from briefroom.evidence.ledger import Ledger
from briefroom.models import Claim, Deliverable, Source, Verdict
from briefroom.reports.cross_checks import cross_checks
from briefroom.reports.labels import label, write_date
from briefroom.task import Task, today
from briefroom.text.citations import UNVERIFIED, cited_numbers, strip_citations, write_citations

_LONGEST_CLAIM = 200


async def finish(
    task: Task,
    body_markdown: str,
    ledger: Ledger,
    *,
    footer: bool = True,
    partial: bool = False,
    remarks: Mapping[str, str] | None = None,
) -> Deliverable:
    """`remarks` maps a heading line to text that goes under it unchecked.

    They are what code says about the document itself, such as what was not found, which no source could support.
    """
    # A sample that was only recalled, or has given way to live sources, must not come to back a live figure.
    named = cited_numbers(body_markdown)
    sources = [source for source in ledger if source.kind != "sample" or source.n in named]
    checked = await asyncio.to_thread(check_document, body_markdown, sources, ledger.written)
    if task.review:
        checked = checked.revised(await task.review(checked.claims))
    body, language = _with_remarks(checked.markdown.strip(), remarks or {}), task.language
    failed = [_failure(claim, ledger) for claim in checked.claims if claim.verdict == "unsupported"]
    crossed = cross_checks(checked, ledger, language)
    # A client-safe copy knows an internal source by its entry, so every source that is named anywhere has one.
    cited = [source for n in sorted(cited_numbers("\n".join([body, *failed, *crossed]))) if (source := ledger.get(n))]
    verdicts = _verdicts(checked.claims, language)
    if footer:
        status = "status_partial" if partial else "status_review" if failed else "status_complete"
        fields = {
            "generated": write_date(today(), language),
            "classification": _classification(task, cited, ledger),
            "status": label(status, language),
        }
        ending = paragraphs("---", _fields(fields | verdicts, language))
    else:
        ending = _fields(verdicts, language)
    markdown = paragraphs(
        body,
        _section("could_not_verify", failed, language),
        _section("cross_checks", crossed, language),
        _section("sources", [source_line(source, language) for source in cited], language),
        ending,
    )
    return Deliverable(markdown=markdown + "\n", claims=checked.claims)


def source_line(source: Source, language: str) -> str:
    is_web = source.url.startswith(("http://", "https://"))
    line = link(source.title, source.url) if is_web else escape(source.title)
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


def _unmarked(line: str) -> str:
    """The check may have cited or marked an amount in a heading."""
    return strip_citations(line).replace(UNVERIFIED, "").rstrip() if line.startswith("#") else line


def _with_remarks(markdown: str, remarks: Mapping[str, str]) -> str:
    waiting = dict(remarks)
    return "\n".join(
        paragraphs(line, waiting.pop(line, "") or waiting.pop(_unmarked(line), "")) for line in markdown.split("\n")
    )


def _failure(claim: Claim, ledger: Ledger) -> str:
    text = strip_citations(claim.text).replace(UNVERIFIED, "").strip()
    shown = text if len(text) <= _LONGEST_CLAIM else text[:_LONGEST_CLAIM].rsplit(" ", 1)[0] + " …"
    # The citations stay, so that a client-safe copy can tell which entries rest on internal sources.
    reason = escape(claim.reason)
    for n in filter(ledger.get, cited_numbers(claim.reason)):
        reason = reason.replace(escape(f"[{n}]"), f"[{n}]")
    return " ".join(filter(None, [f"“{escape(shown)}”", write_citations(claim.sources), "—", reason]))


def _verdicts(claims: list[Claim], language: str) -> dict[str, str]:
    counts = Counter(claim.verdict for claim in claims)
    parts = [label(verdict, language, count=counts[verdict]) for verdict in get_args(Verdict) if counts[verdict]]
    return {"claims": ", ".join(parts)} if parts else {}


def _fields(fields: Mapping[str, str], language: str) -> str:
    return write_footer({label(key, language): value for key, value in fields.items()})


def _section(key: str, lines: list[str], language: str) -> str:
    return paragraphs(f"## {label(key, language)}", bullets(lines)) if lines else ""

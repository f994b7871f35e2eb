"""The statements in a report that the user has: by its inline XBRL if it has any, or else as they are printed."""

import asyncio
import hashlib
import re
from dataclasses import dataclass, replace
from pathlib import Path

from pydantic import TypeAdapter

from briefroom import __version__
from briefroom.companies.profile import Accounts, CompanyProfile, Findings, Gap
from briefroom.document.writing import escape
from briefroom.filings.blocks import FilingBlock, as_text
from briefroom.filings.html import read_blocks
from briefroom.finance.catalogue import Sector, metrics
from briefroom.finance.inline_xbrl import parse_report
from briefroom.finance.listing import fact_tables
from briefroom.finance.printed.report import PrintedReport, read_printed_report
from briefroom.finance.segments import report_facts
from briefroom.finance.statements import Statements
from briefroom.finance.tagged import Report
from briefroom.models import Document, Fact, InputError, Place, SourceError
from briefroom.readers.content import RECOGNISED, UNREAD_PAGES
from briefroom.readers.limits import UnreadableError, check_size, time_limit
from briefroom.readers.packages import unpacked
from briefroom.readers.workers import in_worker
from briefroom.research.loading import load_bytes
from briefroom.research.parts import RECOGNISED_MARK, parts_of
from briefroom.task import Task, today
from briefroom.text.encoding import decode

TAGGED_SUFFIXES = (".htm", ".html", ".xhtml", ".xml", ".zip", ".xbri", ".gz")
GAP_PREFIX = "gap_file_"
_MOST_PAGES_NAMED = 8


@dataclass
class TaggedReport:
    facts: list[Fact]
    sector: Sector
    blocks: list[FilingBlock]

    def as_document(self, path: str) -> Document:
        return Document(title=path, url=path, text=as_text(self.blocks), kind="file")


async def profile_of_report(task: Task, name: str, path: Path) -> CompanyProfile:
    """From that file alone."""
    try:
        check_size(path.name, (await asyncio.to_thread(path.stat)).st_size, task.settings.files.max_megabytes)
        data = await asyncio.to_thread(path.read_bytes)
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from None
    if tagged := await load_tagged(task, data, path.name):
        findings = tagged_accounts(tagged, tagged.as_document(path.name), name)
    else:
        pages = parts_of(await load_bytes(task, data, path.name))
        findings = await asyncio.to_thread(printed_accounts, pages, name, "en", is_expected=True)
    return CompanyProfile(name, [name], [], {}, findings)


async def load_tagged(task: Task, data: bytes, path: str) -> TaggedReport | None:
    """None for a file that tags no statements."""
    if not data.startswith((b"PK", b"\x1f\x8b")) and not _is_tagged(data):
        return None
    stored_as = TypeAdapter[TaggedReport | None](TaggedReport | None)
    key = f"tagged {__version__} {path} {hashlib.sha256(data).hexdigest()}"
    if stored := await asyncio.to_thread(lambda: task.cache.get(key)):
        return stored_as.validate_json(stored)
    # Packed markup is ten times its size.
    size = len(data) * (1 if _is_tagged(data) else 10)
    try:
        report = await in_worker(
            _read_tagged, data, path, timeout=time_limit(size, task.settings.execution.parse_timeout_seconds)
        )
    except SourceError as error:
        task.notice(f"The tags of {path} could not be read, so its tables were read as printed. {error}")
        return None
    await asyncio.to_thread(task.cache.put, key, stored_as.dump_json(report))
    return report


def _is_tagged(data: bytes) -> bool:
    return bool(re.search(rb"<ix:non[fF]raction", data))


def _read_tagged(data: bytes, path: str) -> TaggedReport | None:
    """For a worker process."""
    try:
        markup = unpacked(data)
    except UnreadableError:  # The reader of its text will say why, if it is no Office file.
        return None
    if not _is_tagged(markup):
        return None
    root = parse_report(decode(markup).encode())
    facts, sector, _ = report_facts(root, Report(today(), "", path, path))
    return TaggedReport(facts, sector, read_blocks(root)) if Statements(facts, sector) else None


def tagged_accounts(report: TaggedReport, source: Document, company: str) -> Findings:
    listed = source.model_copy(update={"text": f"{source.text}\n\n{_listing(company, report.facts)}"})
    return Findings(accounts=[Accounts(listed, Statements(report.facts, report.sector))])


def printed_accounts(pages: list[Document], company: str, language: str, *, is_expected: bool) -> Findings:
    """Blocks. If statements are expected in the file, their absence is a gap."""
    report, path = read_printed_report(pages, today()), pages[0].whole_url
    gaps = _gaps(report, pages, language) if is_expected or report.facts else []
    findings = Findings(gaps=[Gap(GAP_PREFIX + key, {"file": escape(path), "items": items}) for key, items in gaps])
    if report.facts:
        findings.accounts.append(Accounts(_statement_pages(report, company), Statements(report.facts, report.sector)))
    return findings


def citing_only(profile: CompanyProfile, facts: list[Fact], pages: list[Document]) -> CompanyProfile:
    """For an answer on a few lines of one file: its source is then the page that they stand on."""
    printed = [leaf for fact in facts for leaf in _printed_in(fact)]
    own = [page for page in pages if page.url != page.whole_url and any(f.origin.url == page.url for f in printed)]
    if not own:
        return profile
    source = _statement_pages(PrintedReport(printed, pages=own), profile.name)
    accounts = [Accounts(source, one.statements) for one in profile.findings.accounts]
    return replace(profile, findings=replace(profile.findings, accounts=accounts))


def _printed_in(fact: Fact) -> list[Fact]:
    return [leaf for part in fact.inputs for leaf in _printed_in(part)] or [fact]


def _statement_pages(report: PrintedReport, company: str) -> Document:
    """The pages that the facts stand on, as one source. Each fact names its own."""
    path, first = report.pages[0].whole_url, report.pages[0]
    text, places = "", []
    for page in report.pages:
        places.append(Place(offset=len(text), label=page.title.removeprefix(path).lstrip(", ")))
        text += f"{page.text}\n\n"
    places.append(Place(offset=len(text), label="the figures as they were read"))
    own = {"text": text + _listing(company, report.facts), "places": places if first.url != path else first.places}
    if len(report.pages) > 1 and "#page=" in first.url:
        numbers = _page_numbers(report.pages)
        title = f"{path}, pages {', '.join(numbers)}{RECOGNISED_MARK * (RECOGNISED in text)}"
        own |= {"title": title, "url": f"{path}#page={','.join(numbers)}"}
    elif len(report.pages) > 1:
        own |= {"title": path, "url": path}
    return first.model_copy(update=own)


def _listing(company: str, facts: list[Fact]) -> str:
    """In whole units, so that the evidence for a figure shows its value beside its name and year."""
    return fact_tables(company, [fact for fact in facts if fact.metric in metrics()])


def _page_numbers(pages: list[Document]) -> list[str]:
    return [page.url.rpartition("=")[2] for page in pages]


def _gaps(report: PrintedReport, pages: list[Document], language: str) -> list[tuple[str, str]]:
    """Each as the key of a label and what it lists."""
    if report.facts or report.without_unit or report.unconfirmed:
        found = [(f"no_{kind}", "") for kind in report.missing if not report.is_summary]
    else:
        found = [("no_statements", "")]
    found += [("no_unit", "")] if report.without_unit else []
    if report.unconfirmed:
        found.append(("unconfirmed", ", ".join(metrics()[key].name(language) for key in report.unconfirmed)))
    found += [("summary", "")] if report.is_summary and report.facts else []
    found += [("recognised", "")] if any(RECOGNISED in page.text for page in report.pages) else []
    if report.missing and (unread := _page_numbers([page for page in pages if page.text in UNREAD_PAGES])):
        found.append(("unread_pages", ", ".join(unread[:_MOST_PAGES_NAMED]) + " …" * (len(unread) > _MOST_PAGES_NAMED)))
    return found

"""What the user's own files say about a company. Each finding cites its file and page."""

import asyncio
import re
from itertools import groupby
from pathlib import Path

from briefroom import readers
from briefroom.companies.candidates import Candidate
from briefroom.companies.fetching import Fetcher
from briefroom.companies.findings.articles import from_article
from briefroom.companies.findings.prose import date_in, paragraphs_of
from briefroom.companies.findings.report_text import from_report_text
from briefroom.companies.findings.statements_of_income import read_income_statement
from briefroom.companies.mentions import Mentions
from briefroom.companies.profile import Accounts, CompanyProfile, Findings
from briefroom.companies.sources.base import CompanySource, Subject
from briefroom.filings.blocks import Block
from briefroom.filings.outline import Piece
from briefroom.finance.segments import read_tagged_report
from briefroom.finance.statements import Statements
from briefroom.finance.tagged import Report
from briefroom.models import Document, InputError
from briefroom.readers.limits import check_size
from briefroom.readers.workers import in_worker
from briefroom.research.files import documents_about
from briefroom.research.parts import parts_of
from briefroom.task import Task, today
from briefroom.text.names import short_name
from briefroom.workspace import Workspace

MAX_FILES = 5
_IS_REPORT = re.compile(
    r"annual report|form (?:10-K|20-F)|geschäftsbericht|(?:full|fiscal)[- ]year|year ended|results", re.I
)
_PERIOD_ENDS = re.compile(r"(?:year|months) ended:? (.{8,24})", re.I)
_COVER_CHARACTERS = 6000
_LONGEST_HEADING = 70
_SHORT_FILE_PAGES = 30


class FileSource(CompanySource[list[list[Document]]]):
    is_public = False

    async def fetch(self, company: Candidate, fetcher: Fetcher) -> list[list[Document]]:
        return await files_about(fetcher.gateway.task, company.names, company.namesakes)

    def read(self, material: list[list[Document]], subject: Subject) -> Findings:
        paths = [as_one(pages[:1]).url for pages in material]
        return sum((from_file(pages, subject.mentions) for pages in material), Findings(file_paths=paths))


async def files_about(task: Task, names: list[str], namesakes: list[str]) -> list[list[Document]]:
    """The pages of each workspace file that is about the company, newest file first."""
    mentions = Mentions(names, namesakes)
    pages = await documents_about(Workspace(task), list(dict.fromkeys(map(short_name, names[:4]))))
    files = [list(group) for _, group in groupby(pages, key=lambda page: as_one([page]).url)]
    return await asyncio.to_thread(lambda: [f for f in files if mentions.is_subject_of(as_one(f))][:MAX_FILES])


async def profile_of_report(task: Task, name: str, path: Path) -> CompanyProfile:
    """The statements in one report: by its inline XBRL if it has any, or else from its tables."""
    try:
        check_size(path.name, (await asyncio.to_thread(path.stat)).st_size, task.settings.files.max_megabytes)
        data = await asyncio.to_thread(path.read_bytes)
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from None
    if re.search(rb"<ix:nonfraction", data, re.I):
        seconds = task.settings.execution.parse_timeout_seconds
        facts, sector, _ = await in_worker(
            read_tagged_report, data, Report(today(), "", path.name, path.name), timeout=seconds
        )
        accounts = Accounts(Document(title=path.name, url=path.name, text="", kind="file"), Statements(facts, sector))
    else:
        document = await readers.read(data, name=path.name, url=path.name, kind="file", settings=task.settings)
        found = await asyncio.to_thread(lambda: list(map(read_income_statement, parts_of(document))))
        accounts = max(found, key=lambda one: len(one.statements.facts))
    return CompanyProfile(name, [name], [], {}, Findings(accounts=[accounts]))


def as_one(pages: list[Document]) -> Document:
    """A file's pages, sheets or slides put together again."""
    path = pages[0].url.rpartition("#")[0] if re.search(r"#\w+=", pages[0].url) else pages[0].url
    return Document(title=path.rpartition("/")[2], url=path, text="\n".join(p.text for p in pages), kind="file")


def from_file(pages: list[Document], mentions: Mentions) -> Findings:
    document = as_one(pages)
    cover = document.text[:_COVER_CHARACTERS]
    findings = Findings()
    if _IS_REPORT.search(f"{document.title} {cover}"):
        accounts = max(map(read_income_statement, pages), key=lambda found: len(found.statements.facts))
        ended = next(filter(None, map(date_in, _PERIOD_ENDS.findall(" ".join(cover.split())))), None)
        written = next((year.end for year in accounts.results()[-1:]), ended)
        pieces = [Piece(_block(paragraph), page) for page in pages for paragraph in paragraphs_of(page.text)]
        findings = from_report_text(pieces, mentions, written)
        findings.accounts.append(accounts)
    if len(pages) <= _SHORT_FILE_PAGES:
        for page in pages:
            findings += from_article(page, mentions)
    return findings


def _block(paragraph: str) -> Block:
    if paragraph.startswith("|"):
        return Block("row", paragraph)
    looks_like_title = len(paragraph) <= _LONGEST_HEADING and paragraph[0].isupper() and paragraph[-1].isalpha()
    is_heading = paragraph.startswith("#") or looks_like_title
    return Block("heading", paragraph.lstrip("# ") or "#") if is_heading else Block("text", paragraph)

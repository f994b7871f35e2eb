"""What the user's own files say about a company. Each finding cites its file and page."""

import asyncio
import re
from collections.abc import Iterator
from datetime import date
from itertools import groupby
from typing import NamedTuple

from briefroom.companies.candidates import Candidate
from briefroom.companies.fetching import Fetcher
from briefroom.companies.findings.articles import from_article
from briefroom.companies.findings.designed_reports import with_designed_parts
from briefroom.companies.findings.prose import date_in, paragraphs_of
from briefroom.companies.findings.report_text import from_report_text
from briefroom.companies.mentions import Mentions
from briefroom.companies.profile import Findings
from briefroom.companies.sources.base import CompanySource, ProfiledCompany
from briefroom.companies.sources.own_reports import (
    TAGGED_SUFFIXES,
    TaggedReport,
    load_tagged,
    printed_accounts,
    tagged_accounts,
)
from briefroom.filings.blocks import FilingBlock
from briefroom.filings.outline import Piece, outlined
from briefroom.models import Document
from briefroom.readers.content import RECOGNISED
from briefroom.research.files import documents_about
from briefroom.research.subject import audited_company
from briefroom.task import Task
from briefroom.text.names import short_name
from briefroom.text.patterns import lazy
from briefroom.workspace import Workspace

MAX_FILES = 5
_IS_ANNUAL_REPORT = lazy(
    r"annual[ _-](?:report|accounts)|form (?:10-K|20-F)|financial (?:statements|documents)|registration document"
    r"|geschäftsbericht|jahresabschluss|konzernabschluss|rapport (?:financier )?annuel|document d.enregistrement"
    r"|informe anual|cuentas anuales|годовой отч[её]т|финансовая отч[её]тность",
    re.I,
)
_IS_ON_RESULTS = lazy(rf"{_IS_ANNUAL_REPORT.pattern}|(?:full|fiscal)[- ]year|year ended|results", re.I)
_PERIOD_ENDS = lazy(r"(?:year|months) ended:? (.{8,24})", re.I)
_COVER_CHARACTERS = 6000
_LONGEST_HEADING = 70
_SHORT_FILE_PAGES = 30
_FEWEST_PAGES_OF_A_REPORT = 8


class OwnFile(NamedTuple):
    pages: list[Document]
    tagged: TaggedReport | None = None


class FileSource(CompanySource[list[OwnFile]]):
    is_public = False

    async def fetch(self, company: Candidate, fetcher: Fetcher) -> list[OwnFile]:
        task = fetcher.gateway.task
        files = await files_about(task, company.names, company.namesakes)
        return [OwnFile(pages, await tags_of(task, pages[0].whole_url)) for pages in files]

    def read(self, material: list[OwnFile], subject: ProfiledCompany) -> Findings:
        each = [
            from_file(file.pages, subject.mentions, subject.name, subject.language, file.tagged) for file in material
        ]
        # The report on the latest year comes first, whichever file was saved last.
        each.sort(key=_latest_year, reverse=True)
        return sum(each, Findings(file_paths=[file.pages[0].whole_url for file in material]))


async def files_about(task: Task, names: list[str], namesakes: list[str]) -> list[list[Document]]:
    """The pages of each workspace file that is about the company: its reports first, and then the newest."""
    mentions = Mentions(names, namesakes)
    pages = await documents_about(Workspace(task), list(dict.fromkeys(map(short_name, names[:4]))))

    def choose() -> list[list[Document]]:
        files = [list(group) for _, group in groupby(pages, key=lambda page: page.whole_url)]
        own = [file for file in files if _is_about(_as_one(file), mentions)]
        reports = [file for file in own if _is_annual_report(file)][: MAX_FILES - 2]
        return [*reports, *(file for file in own if file not in reports)][:MAX_FILES]

    return await asyncio.to_thread(choose)


def _is_about(file: Document, mentions: Mentions) -> bool:
    audited = audited_company(file.text)
    return mentions.is_subject_of(file) or any(start == 0 for start, _ in mentions.spans(audited))


async def tags_of(task: Task, path: str) -> TaggedReport | None:
    if not path.lower().endswith(TAGGED_SUFFIXES):
        return None
    return await load_tagged(task, await asyncio.to_thread(Workspace(task).read_bytes, path), path)


def from_file(
    pages: list[Document], mentions: Mentions, name: str = "", language: str = "en", tagged: TaggedReport | None = None
) -> Findings:
    document, is_report = _as_one(pages), _is_annual_report(pages)
    cover = document.text[:_COVER_CHARACTERS]
    if tagged:
        source = tagged.as_document(document.url)
        accounts, pieces = tagged_accounts(tagged, source, name), [Piece(block, source) for block in tagged.blocks]
    else:
        accounts, pieces = printed_accounts(pages, name, language, is_expected=is_report), list(file_pieces(pages))
    years = [year for one in accounts.accounts for year in one.results()[-1:]]
    findings = Findings()
    if years or is_report or _IS_ON_RESULTS.search(f"{document.title} {cover}"):
        ended = next(filter(None, map(date_in, _PERIOD_ENDS.findall(" ".join(cover.split())))), None)
        segments = [part for year in years for _, part in year.segments("business")]
        pieces, written = outlined(pieces), years[0].end if years else ended
        findings = from_report_text(pieces, mentions, written, segments)
        if is_report and not any(piece.item for piece in pieces):
            with_designed_parts(findings, pieces, mentions, written)
    if len(pages) <= _SHORT_FILE_PAGES and not tagged:
        for page in pages:
            findings += from_article(page, mentions)
    return findings + accounts


def _as_one(pages: list[Document]) -> Document:
    """A file's pages, sheets or slides put together again."""
    path, text = pages[0].whole_url, "\n".join(page.text.removeprefix(RECOGNISED) for page in pages)
    return Document(title=path.rpartition("/")[2], url=path, text=text, kind="file")


def _is_annual_report(pages: list[Document]) -> bool:
    """A note that speaks of one is not."""
    opening = " ".join([pages[0].title, *(page.text[:_COVER_CHARACTERS] for page in pages[:3])])
    is_long = len(pages) >= _FEWEST_PAGES_OF_A_REPORT or len(pages[0].text) > 10 * _COVER_CHARACTERS
    return is_long and bool(_IS_ANNUAL_REPORT.search(" ".join(opening.split())))


def _latest_year(findings: Findings) -> date:
    return max((year.period.end for one in findings.accounts for year in one.results()), default=date.min)


def file_pieces(pages: list[Document]) -> Iterator[Piece]:
    for page in pages:
        yield from (Piece(_block(paragraph), page) for paragraph in paragraphs_of(page.text.removeprefix(RECOGNISED)))


def _block(paragraph: str) -> FilingBlock:
    if paragraph.startswith("|"):
        return FilingBlock("row", paragraph)
    looks_like_title = len(paragraph) <= _LONGEST_HEADING and paragraph[0].isupper() and paragraph[-1].isalpha()
    is_heading = paragraph.startswith("#") or looks_like_title
    return FilingBlock("heading", paragraph.lstrip("# ") or "#") if is_heading else FilingBlock("text", paragraph)

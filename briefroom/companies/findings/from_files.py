"""What the user's own files say about a company. Each finding cites its file and page."""

import re

from briefroom.companies.findings.articles import from_article
from briefroom.companies.findings.prose import date_in, paragraphs_of
from briefroom.companies.findings.report_parts import Piece
from briefroom.companies.findings.report_text import from_report_text
from briefroom.companies.findings.statements_of_income import read_income_statement
from briefroom.companies.mentions import Mentions
from briefroom.companies.profile import Findings, Results
from briefroom.models import Document
from briefroom.sources.edgar.annual_report import Block

_IS_REPORT = re.compile(
    r"annual report|form (?:10-K|20-F)|geschäftsbericht|(?:full|fiscal)[- ]year|year ended|results", re.I
)
_PERIOD_ENDS = re.compile(r"(?:year|months) ended:? (.{8,24})", re.I)
_COVER_CHARACTERS = 6000
_LONGEST_HEADING = 70
_SHORT_FILE_PAGES = 30


def as_one(pages: list[Document]) -> Document:
    """A file's pages, sheets or slides put together again."""
    path = pages[0].url.rpartition("#")[0] if re.search(r"#\w+=", pages[0].url) else pages[0].url
    return Document(title=path.rpartition("/")[2], url=path, text="\n".join(p.text for p in pages), kind="file")


def from_file(pages: list[Document], mentions: Mentions) -> Findings:
    document = as_one(pages)
    cover = document.text[:_COVER_CHARACTERS]
    findings = Findings()
    if _IS_REPORT.search(f"{document.title} {cover}"):
        years = max((read_income_statement(page) for page in pages), key=_completeness, default=[])
        ended = next(filter(None, map(date_in, _PERIOD_ENDS.findall(" ".join(cover.split())))), None)
        written = years[-1].end if years else ended
        pieces = [Piece(_block(paragraph), page) for page in pages for paragraph in paragraphs_of(page.text)]
        findings = from_report_text(pieces, mentions, written)
        findings.series.append(years)
    if len(pages) <= _SHORT_FILE_PAGES:
        for page in pages:
            findings += from_article(page, mentions)
    return findings


def _completeness(years: list[Results]) -> int:
    return sum((year.revenue is not None) + (year.net_income is not None) for year in years)


def _block(paragraph: str) -> Block:
    if paragraph.startswith("|"):
        return Block("row", paragraph)
    looks_like_title = len(paragraph) <= _LONGEST_HEADING and paragraph[0].isupper() and paragraph[-1].isalpha()
    is_heading = paragraph.startswith("#") or looks_like_title
    return Block("heading", paragraph.lstrip("# ") or "#") if is_heading else Block("text", paragraph)

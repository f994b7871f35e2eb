"""What the user's own files say about a company. Each finding cites its file and page."""

import re

from briefroom.companies.findings.articles import from_article
from briefroom.companies.findings.prose import date_in, paragraphs_of
from briefroom.companies.findings.report_text import Piece, from_report_text
from briefroom.companies.findings.statements_of_income import read_income_statement
from briefroom.companies.mentions import Mentions
from briefroom.companies.profile import Fact, Findings, Results, When
from briefroom.models import Document
from briefroom.sources.edgar.annual_report import Block

_IS_REPORT = re.compile(r"annual report|form (?:10-K|20-F)|geschäftsbericht|(?:full|fiscal)[- ]year|year ended|results", re.I)
_PERIOD_ENDS = re.compile(r"(?:year|months) ended:? (.{8,24})", re.I)
_COVER_CHARACTERS = 6000
_LONGEST_HEADING = 70


def from_file(document: Document, mentions: Mentions, name: str) -> Findings:
    pages = pages_of(document)
    cover = document.text[:_COVER_CHARACTERS]
    findings = Findings()
    if _IS_REPORT.search(f"{document.title} {cover}"):
        years = max((read_income_statement(page) for page in pages), key=_completeness, default=[])
        ended = next(filter(None, map(date_in, _PERIOD_ENDS.findall(" ".join(cover.split())))), None)
        written = ended or (years[-1].end if years else When(document.published) if document.published else None)
        pieces = [Piece(_block(paragraph), page) for page in pages for paragraph in paragraphs_of(page.text)]
        findings = from_report_text(pieces, mentions, written)
        findings.series.append(years)
    else:
        for page in pages:
            findings += from_article(page, mentions)
    findings.facts += [Fact("name", page, name) for page in pages[:3] if name.casefold() in page.text.casefold()][:1]
    return findings


def pages_of(document: Document) -> list[Document]:
    """One document for each page, with the address that a search of the workspace gives it."""
    if not document.places:
        return [document]
    ends = [place.offset for place in document.places[1:]] + [len(document.text)]
    return [
        Document(
            title=f"{document.title}, {place.label}",
            url=f"{document.url}#{place.label.replace(' ', '=', 1)}",
            text=document.text[place.offset : end],
            kind=document.kind,
            published=document.published,
        )
        for place, end in zip(document.places, ends, strict=True)
    ]


def _completeness(years: list[Results]) -> int:
    return sum((year.revenue is not None) + (year.net_income is not None) for year in years)


def _block(paragraph: str) -> Block:
    if paragraph.startswith("|"):
        return Block("row", paragraph)
    looks_like_title = len(paragraph) <= _LONGEST_HEADING and paragraph[0].isupper() and paragraph[-1].isalpha()
    is_heading = paragraph.startswith("#") or looks_like_title
    return Block("heading", paragraph.lstrip("# ") or "#") if is_heading else Block("text", paragraph)

"""Finding a company's newest annual report as a PDF on its own site."""

import asyncio
from collections.abc import Iterable
from contextlib import suppress
from typing import NamedTuple
from urllib.parse import unquote, urljoin, urlsplit

from briefroom.gateway import Gateway, Reply
from briefroom.gateway.pages import PageFetcher
from briefroom.gateway.service import gather_outcomes
from briefroom.models import SourceError
from briefroom.research.providers import ask_sources, unavailable
from briefroom.sources.searching import SearchRequest
from briefroom.task import today
from briefroom.text.names import parse_name, short_name
from briefroom.text.patterns import lazy
from briefroom.text.words import words

PAGES_READ = 3
FILES_TRIED = 3
# Both are matched against `words`, run together, since file names drop their spaces.
_ANNUAL_REPORT = lazy(
    "annualreport|integratedreport|gesch(?:a|ae)ftsbericht|konzernabschluss|rapportannuel|registrationdocument"
    "|enregistrementuniversel|informeanual|cuentasanuales|годовоиотчет"
)
_NOT_THE_WHOLE = lazy("interim|halfyear|quarter|halbjahr|quartal|zwischen|summary|sustainab|nachhaltig|remunerat")
_YEAR = lazy(r"(?<!\d)20\d\d(?!\d)")


class Link(NamedTuple):
    url: str
    text: str

    @property
    def wording(self) -> str:
        return f"{self.text} {unquote(urlsplit(self.url).path).rpartition('/')[2]}"

    @property
    def year(self) -> int:
        """0 if it names none."""
        return max((year for year in map(int, _YEAR.findall(self.wording)) if year <= today().year), default=0)

    @property
    def is_pdf(self) -> bool:
        return ".pdf" in urlsplit(self.url).path.lower()

    @property
    def is_annual_report(self) -> bool:
        said = "".join(words(self.wording))
        return self.is_pdf and bool(_ANNUAL_REPORT.search(said)) and not _NOT_THE_WHOLE.search(said)


async def download_annual_report(gateway: Gateway, name: str, website: str) -> tuple[Link, bytes]:
    """Without a known `website`, only a domain that bears the company's name counts as its own."""
    query = await gateway.query(f"{short_name(name)} annual report pdf")
    request = SearchRequest(query=query, source="web", domains=[website] if website else [])
    hits, failure = await ask_sources(gateway, request)
    if failure and not hits:
        raise unavailable([failure])
    own = [Link(hit.url, hit.title) for hit in hits if request.admits_address(hit.url)]
    own = own if website else [link for link in own if _bears_name(link.url, name)]
    pages = (PageFetcher(gateway).fetch(link.url, _links) for link in [o for o in own if not o.is_pdf][:PAGES_READ])
    outcomes = await gather_outcomes(pages)
    linked = [link for links in outcomes if isinstance(links, list) for link in links]
    failures = [str(outcome) for outcome in outcomes if not isinstance(outcome, list)]
    fetcher = PageFetcher(gateway, max_megabytes=gateway.task.settings.files.max_megabytes)
    for link in _newest_first(own + linked)[:FILES_TRIED]:
        try:
            data = await fetcher.fetch(link.url, _pdf)
        except SourceError as error:
            failures.append(str(error))
            continue
        for failure in failures:
            gateway.task.notice(failure)
        return link, data
    missing = f"No annual report of {name} could be fetched from {website or 'a site of its name'}."
    raise SourceError(" ".join([missing, *failures, "Download it yourself, and add it to the workspace."]))


def _newest_first(links: Iterable[Link]) -> list[Link]:
    reports = {link.url: link for link in links if link.is_annual_report}
    return sorted(reports.values(), key=lambda link: -link.year)


def _bears_name(url: str, name: str) -> bool:
    """True of investors.brevik-marin.no and brevikmarin.co.uk, but not of brevikmarin.example.com."""
    labels = (urlsplit(url).hostname or "").split(".")[:-1]
    owner = labels[-2:-1] if labels[-1:] in (["co"], ["com"]) else labels[-1:]
    return bool(owner) and parse_name(owner[0]).core in (parse_name(name).core, parse_name(name).key)


async def _links(reply: Reply) -> list[Link]:
    def read() -> list[Link]:
        from lxml import etree

        root = etree.HTML(reply.body)
        links = []
        for anchor in [] if root is None else root.iterfind(".//a[@href]"):
            with suppress(ValueError):  # Its address is not valid.
                url = urljoin(reply.url, anchor.get("href", ""))
                links.append(Link(url, " ".join(map(str, anchor.itertext()))[:200]))
        return links

    return await asyncio.to_thread(read)


async def _pdf(reply: Reply) -> bytes:
    if b"%PDF-" not in reply.body[:1024]:
        raise SourceError(f"{reply.url[:200]} is not a PDF.")
    return reply.body

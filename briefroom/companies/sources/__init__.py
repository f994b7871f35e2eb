"""Where a company's profile comes from."""

from typing import Any

from briefroom.companies.sources.base import CompanySource
from briefroom.companies.sources.edgar import AnnualReportSource, EdgarSource
from briefroom.companies.sources.esef import EsefSource
from briefroom.companies.sources.files import FileSource
from briefroom.companies.sources.gleif import GleifSource
from briefroom.companies.sources.records import RecordSource
from briefroom.companies.sources.wikidata import WikidataSource
from briefroom.companies.sources.wikipedia import WikipediaSource

# In the order of trust: where two say the same thing, the earlier is cited.
SOURCES: list[CompanySource[Any]] = [
    RecordSource(),
    EdgarSource(),
    AnnualReportSource(),
    EsefSource(),
    FileSource(),
    WikidataSource(),
    GleifSource(),
    WikipediaSource(),
]

"""The SEC's list of listed companies, and one filer's profile and filings."""

import json
import re
from datetime import date
from typing import NamedTuple

from briefroom.models import Record

PROXY = "DEF 14A"
STAKE_FORMS = ("SCHEDULE 13G", "SCHEDULE 13G/A", "SCHEDULE 13D", "SCHEDULE 13D/A")
KEPT_FORMS = dict.fromkeys(("10-K", "10-Q", "20-F", "40-F", "6-K", PROXY, *STAKE_FORMS), 12) | {"8-K": 60}
"""With how many of each."""


class Listing(NamedTuple):
    cik: int
    name: str
    tickers: list[str]
    rank: int
    """The place in the SEC's list, which runs roughly from the largest company down."""


class Filing(Record):
    form: str
    filed: date
    period: date | None
    accession: str
    document: str
    items: list[str]


class Filer(Record):
    name: str
    industry: str
    city: str
    region: str
    symbols: list[tuple[str, str]]
    """Exchange and ticker."""
    filings: list[Filing]
    """Newest first."""


def parse_listings(body: bytes) -> list[Listing]:
    by_cik: dict[int, Listing] = {}
    for rank, row in enumerate(json.loads(body).values()):
        cik = int(row["cik_str"])
        by_cik.setdefault(cik, Listing(cik, str(row["title"]), [], rank)).tickers.append(str(row["ticker"]))
    return list(by_cik.values())


def parse_submissions(body: bytes) -> Filer:
    raw = json.loads(body)
    address = (raw.get("addresses") or {}).get("business") or {}
    recent = (raw.get("filings") or {}).get("recent") or {}

    def cell(column: str, row: int) -> str:
        return (recent[column][row] or "") if column in recent else ""

    rows = sorted(range(len(recent.get("form", []))), key=lambda row: cell("filingDate", row), reverse=True)
    filings = [
        Filing(
            form=form,
            filed=date.fromisoformat(cell("filingDate", row)),
            period=date.fromisoformat(cell("reportDate", row)) if cell("reportDate", row) else None,
            accession=cell("accessionNumber", row),
            # A folder before an XML file's name only chooses a style sheet.
            document=cell("primaryDocument", row).rpartition("/")[2],
            items=re.findall(r"\d\.\d\d", cell("items", row)),
        )
        for form, kept in KEPT_FORMS.items()
        for row in [row for row in rows if recent["form"][row] == form][:kept]
    ]
    pairs = zip(raw.get("exchanges") or [], raw.get("tickers") or [], strict=False)
    return Filer(
        name=raw["name"],
        industry=raw.get("sicDescription") or "",
        city=address.get("city") or "",
        region=address.get("stateOrCountryDescription") or address.get("country") or "",
        symbols=[(exchange or "", ticker) for exchange, ticker in pairs],
        filings=sorted(filings, key=lambda filing: filing.filed, reverse=True),
    )

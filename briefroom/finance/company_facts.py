"""The SEC's "company facts": every value that a filer has tagged, as JSON."""

import json
from collections.abc import Callable
from datetime import date
from decimal import Decimal
from functools import cache
from urllib.parse import quote

from briefroom.finance.catalogue import Sector
from briefroom.finance.tagged import ANNUAL_FORMS, Report, TaggedValue, reported_facts, wanted_tags
from briefroom.models import Fact, Record, SourceError

# A proxy statement may be off by a thousand, and an 8-K may be pro forma. A Canadian filer may tag its year in a 6-K.
_FORMS = (*ANNUAL_FORMS, "10-Q", "6-K")


class ParsedFacts(Record):
    """`Reported`, in a form that can be stored."""

    facts: list[Fact]
    sector: Sector
    filed: date | None


def parse_facts(body: bytes, folder: str) -> str:
    """`ParsedFacts` as JSON. `folder` is the address under which the filer's documents lie."""

    def index_page(accession: str) -> str:
        return f"{folder}/{quote(accession.replace('-', ''), safe='')}/{quote(accession, safe='')}-index.html"

    try:
        values = read_company_facts(body, index_page)
    except (ArithmeticError, AttributeError, LookupError, TypeError, ValueError):
        raise SourceError("SEC EDGAR sent a reply in a form that is not known.") from None
    return ParsedFacts(**reported_facts(values)._asdict()).model_dump_json(exclude_defaults=True)


def read_company_facts(body: bytes, address_of: Callable[[str], str]) -> list[TaggedValue]:
    """`address_of` gives a filing's address from its accession number."""
    day = cache(date.fromisoformat)

    @cache
    def report(accession: str, form: str, filed: str, year: int | None) -> Report:
        return Report(day(filed), form, f"{form} filed {filed}", address_of(accession), year)

    taxonomies = json.loads(body, parse_float=Decimal)["facts"]
    return [
        TaggedValue(
            tag,
            day(row["start"]) if "start" in row else None,
            day(row["end"]),
            unit.removesuffix("s") if "/" in unit else unit,
            Decimal(row["val"]),
            report(row.get("accn", ""), row["form"], row["filed"], row.get("fy")),
        )
        for taxonomy in ("us-gaap", "ifrs-full", "dei")
        for tag, concept in taxonomies.get(taxonomy, {}).items()
        if tag in wanted_tags()
        for unit, rows in concept["units"].items()
        for row in rows
        if (row.get("form") or "").removesuffix("/A") in _FORMS
    ]

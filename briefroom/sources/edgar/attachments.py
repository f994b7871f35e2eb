"""A filing's exhibits, from its index page, and the XML in which a large holder reports its stake."""

from decimal import Decimal, InvalidOperation
from typing import Any, NamedTuple

from briefroom.models import SourceError
from briefroom.text.encoding import decode


class Exhibit(NamedTuple):
    kind: str
    """Such as EX-99.1."""
    document: str


class Stake(NamedTuple):
    issuer: int
    """A company's list of filings also has the stakes that it holds in others."""
    holder: str
    percent: Decimal


def parse_index(body: bytes) -> list[Exhibit]:
    """Those that are text. The page's columns are the number, a description, the file and its type."""
    from lxml import html

    root: Any = html.document_fromstring("<html>" + decode(body, "utf-8"))
    if not (rows := root.xpath("//table[contains(@class, 'tableFile')]//tr")):
        raise SourceError("SEC EDGAR sent another page in place of a filing's index.")
    listed = (
        Exhibit(cells[3].text_content().strip(), link.rpartition("/")[2])
        for row in rows
        if len(cells := row.findall("td")) > 3
        for link in cells[2].xpath("a/@href")
    )
    return [one for one in listed if one.kind.startswith("EX-") and one.document.endswith((".htm", ".html"))]


def parse_stake(body: bytes) -> Stake:
    """From a Schedule 13D or 13G. Of several who report together, the first with the largest share stands for all."""
    from lxml import etree

    try:
        root: Any = etree.fromstring(body.lstrip(), etree.XMLParser(resolve_entities=False))
        # Each person's cover page has a number. The answers further down repeat it in any words.
        shares = root.iter("{*}classPercent", "{*}percentOfClass")
        named = ((share.getparent().findtext("{*}reportingPersonName"), share.text or "") for share in shares)
        stated = [(name.strip(), share) for name, share in named if name]
        holder, percent = max(((name, Decimal(share)) for name, share in stated), key=lambda pair: pair[1])
        issuers = [int(cik.text or "") for cik in root.iter("{*}issuerCik", "{*}issuerCIK")]
        return Stake(issuers[0], holder, percent)
    except (etree.XMLSyntaxError, InvalidOperation, ValueError, IndexError):
        raise SourceError("SEC EDGAR sent a holder's report that could not be read.") from None

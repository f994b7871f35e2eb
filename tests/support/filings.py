"""Fictional filings in the shape of real ones, to add to `CompanySources`."""

from datetime import date, timedelta

from briefroom.filings.html import ParsedFiling, parse_filing
from briefroom.filings.outline import pieces_of
from briefroom.finance.tagged import Report
from briefroom.models import Document
from tests.support.company_sources import FILED, RISKS, YEAR_END, annual_report

YEAR = YEAR_END.year


def page(*parts):
    return f"<html><body>{''.join(part if part.startswith('<') else f'<p>{part}</p>' for part in parts)}</body></html>"


def title(text, points=10):
    return f'<div><span style="font-size:{points}pt;font-weight:700">{text}</span></div>'


def table(*rows):
    return f"<table>{''.join('<tr>' + ''.join(f'<td>{cell}</td>' for cell in row) + '</tr>' for row in rows)}</table>"


def pieces(*parts, filed=FILED):
    extract = parse_filing(page(*parts).encode(), Report(date.max, "", "", ""))
    source = Document(title="Halden report", url="report.htm", text="", kind="filing", published=filed)
    return pieces_of(ParsedFiling.model_validate_json(extract).blocks, source)


def current_report(item, *paragraphs):
    return page("FORM 8-K", title(f"Item {item} Matters Reported."), *paragraphs, title("SIGNATURES"))


def add_filing(sources, form, filed, body, *, items="", exhibits=(), suffix="htm"):
    """`exhibits` are pairs of a type and a body."""
    name = f"filing-{filed}.{suffix}"
    sources.filings.insert(0, (form, filed, name, items))
    sources.reports[name] = body
    add_exhibits(sources, filed, exhibits)


def add_exhibits(sources, filed, exhibits):
    named = [(kind, f"{kind}-{filed}.htm", body) for kind, body in exhibits]
    rows = [
        (n, kind, f'<a href="/ix?doc=/Archives/x/{name}">{name}</a>', kind, 1)
        for n, (kind, name, _) in enumerate(named)
    ]
    index = table(("Seq",), *rows).replace("<table>", '<table class="tableFile">')
    sources.reports |= {name: body for _, name, body in named} | {f"0007-{filed:%y-%j}-index.html": page(index)}


def full_report(risks=RISKS):
    """The fixture's 10-K, with officers, competitors, a customer, plants and a discussion."""
    business = "".join(
        [
            title("Competition"),
            "<p>Our competitors include Tidewater Bancorp, Kessel Automation GmbH and entrants from Asia.</p>",
            title("Customers"),
            f"<p>Sales to Fjord Freight Inc. and its affiliates represented 18% of our total sales in {YEAR}.</p>",
            title("Suppliers"),
            f"<p>In {YEAR}, factories in Poland and Vietnam manufactured 64% and 21% of our robot arms.</p>",
            "<p>We operate 14 distribution centers in North America. We opened 2 distribution centers this year.</p>",
            title("Information About Our Executive Officers"),
            table(
                ("Name", "Age", "Position"),
                ("Dana Example", 55, "President and Chief Executive Officer since 2015"),
                ("Lee Ledger", 49, "Executive Vice President and Chief Financial Officer"),
                ("Robin Works", 52, "Chief Operating Officer"),
                ("Ira Labs", 41, "Vice President, R&amp;D"),
                ("Sam Parts", 44, "Chief Executive Officer, Halden Software"),
            ),
        ]
    )
    discussion = "".join(
        [
            title("Item 7. Management’s Discussion and Analysis"),
            "<p>Revenue increased 20% to $4.2 billion. The increase was driven by orders from parcel carriers.</p>",
            f"<p>During {YEAR}, we repurchased 3 million shares for $150 million.</p>",
            "<p>The following table shows our backlog (in millions):</p>",
            table(("", YEAR, YEAR - 1), ("Total backlog", "$1,870", "$1,410"), ("Due within a year", "990", "720")),
        ]
    )
    report = annual_report(risks).replace("<p><b>Item 1A.", f"{business}<p><b>Item 1A.")
    return report.replace("<p><b>Item 8.", f"{discussion}<p><b>Item 8.")


def later(days):
    return FILED + timedelta(days=days)

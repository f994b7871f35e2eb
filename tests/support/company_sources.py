"""A small fictional EDGAR, Wikidata and Wikipedia on a LoopbackServer.

    sources = CompanySources(server)
    configure(**sources.settings)

Halden Robotics (HLDR) is in every source, with a 10-K. Nordlicht Werke AG is only in Wikidata and Wikipedia, in euros.
The SEC's list also has namesakes. Dates follow today's, so the data never goes stale.
"""

from datetime import date, timedelta

from briefroom.task import today
from tests.support.registers import Registers
from tests.support.server import Response

CIK = 7000001
CONTACT = "Test Desk desk@example.com"
YEAR_END = (today() - timedelta(days=100)).replace(day=28)
FILED = YEAR_END + timedelta(days=45)
REVENUES = [2_000_000_000, 2_400_000_000, 2_900_000_000, 3_300_000_000, 3_500_000_000, 4_200_000_000]
INCOMES = [-50_000_000, 120_000_000, 200_000_000, 310_000_000, 350_000_000, 630_000_000]
RISKS = [
    "We depend on a single supplier for the gearboxes in our robot arms, and a shortage could halt production.",
    "We face intense competition from larger automation companies.",
    "Our stock price may be volatile, and you could lose your investment.",
]
LISTED = [
    (CIK, "HLDR", "HALDEN ROBOTICS INC /DE/"),
    (7000002, "HLDE", "Halden Robotics Energy Corp"),
    (7000003, "TDA", "Tidewater Air Lines, Inc."),
    (7000004, "TDB", "Tidewater Bancorp"),
]


def year_end(years_ago=0):
    return YEAR_END.replace(year=YEAR_END.year - years_ago)


def fact(end, value, *, form="10-K", filed=None, days=364):
    start, filed = end - timedelta(days=days), filed or end + timedelta(days=45)
    return {"start": str(start), "end": str(end), "val": value, "form": form, "filed": str(filed), "fp": "FY"}


def company_facts(taxonomy="us-gaap", currency="USD", **rows_by_tag):
    return {"facts": {taxonomy: {tag: {"units": {currency: rows}} for tag, rows in rows_by_tag.items()}}}


def statement(value, *, rank="normal", **qualifiers):
    def snak(content):
        return {"snaktype": "value", "datavalue": {"value": content}}

    return {"rank": rank, "mainsnak": snak(value), "qualifiers": {code: [snak(v)] for code, v in qualifiers.items()}}


def item(number):
    return {"entity-type": "item", "numeric-id": number}


def time(day, precision=11):
    return {"time": f"+{day}T00:00:00Z", "precision": precision}


def amount(value, unit="1"):
    return {"amount": f"+{value}", "unit": unit if unit == "1" else f"http://www.wikidata.org/entity/{unit}"}


def entity(number, label, description="", articles=None, **claims):
    return {
        "id": f"Q{number}",
        "labels": {"en": {"value": label}},
        "descriptions": {"en": {"value": description}},
        "sitelinks": {f"{language}wiki": {"title": title} for language, title in (articles or {}).items()},
        "claims": claims,
    }


def annual_report(risks=RISKS):
    def context(name, end, member=""):
        part = f'<xbrldi:explicitMember dimension="srt:ProductOrServiceAxis">x:{member}</xbrldi:explicitMember>'
        days = f"<xbrli:startDate>{end - timedelta(days=364)}</xbrli:startDate><xbrli:endDate>{end}</xbrli:endDate>"
        return f'<xbrli:context id="{name}">{part if member else ""}{days}</xbrli:context>'

    def cell(name, millions):
        tag = f'name="us-gaap:Revenues" contextRef="{name}" unitRef="usd" scale="6"'
        return f"<td>$</td><td><ix:nonFraction {tag}>{millions:,}</ix:nonFraction></td>"

    lines = [("Robot arms", "Arms", 3000, 2200), ("Software", "Software", 1200, 1300), ("Total", "", 4200, 3500)]
    contexts = "".join(context(f"{member}{ago}", year_end(ago), member) for _, member, *_ in lines for ago in (0, 1))
    rows = "".join(f"<tr><td>{n}</td>{cell(f'{m}0', now)}{cell(f'{m}1', then)}</tr>" for n, m, now, then in lines)
    headings = "".join(f"<p><b><i>{risk}</i></b></p><p>The details follow in this paragraph.</p>" for risk in risks)
    return f"""<html><body><ix:header>{contexts}
    <xbrli:unit id="usd"><xbrli:measure>iso4217:USD</xbrli:measure></xbrli:unit></ix:header>
    <table><tr><td>Item 1.</td><td>Business</td><td>3</td></tr><tr><td>Item 1A.</td><td>Risk Factors</td></tr></table>
    <p><b>Item 1. Business</b></p>
    <p>We design, build and service robots for warehouses. We were founded in 1998.</p>
    <p><b>Products</b></p><p><i>Robot arms</i></p><p>Our arm line includes Heron One&#174; and Heron Max.</p>
    <p><b>Manufacturing</b></p><p>We purchase gearboxes from Ostrava Gear Ltd. under a long-term contract.</p>
    <p><b>Human Capital</b></p><p>As of {YEAR_END:%B %d, %Y}, we had approximately 12,400 employees.</p>
    <p><b>Item 1A. Risk Factors</b></p>{headings}
    <p><b>Item 8. Financial Statements</b></p><p>(in millions)</p><table>{rows}</table>
    <table><tr><td>/s/ Dana Example</td><td>Chief Executive Officer</td><td>{FILED:%B %d, %Y}</td></tr></table>
    </body></html>"""


class CompanySources:
    """Change `facts`, `filings`, `reports`, `entities` or `articles` to change what is served."""

    def __init__(self, server):
        self.server = server
        self.settings = {
            "sources__contact": CONTACT,
            "sources__edgar_url": f"{server.url}/sec",
            "sources__edgar_data_url": f"{server.url}/sec",
            "sources__wikidata_url": f"{server.url}/wikidata",
            "sources__gleif_url": f"{server.url}/gleif",
            "sources__esef_url": f"{server.url}/esef",
            "sources__wikipedia_url": f"{server.url}/wikipedia/{{lang}}",
        }
        ends = [year_end(ago) for ago in reversed(range(len(REVENUES)))]
        self.facts = company_facts(
            Revenues=list(map(fact, ends, REVENUES)), NetIncomeLoss=list(map(fact, ends, INCOMES))
        )
        self.filings = [("10-K", FILED, "report.htm", ""), ("8-K", FILED - timedelta(days=20), "deal.htm", "2.01,9.01")]
        self.reports = {"report.htm": annual_report()}
        self.entities = _entities()
        self.articles = _articles()
        self.registers = Registers(server)
        listings = {n: {"cik_str": cik, "ticker": t, "title": name} for n, (cik, t, name) in enumerate(LISTED)}
        server.routes |= {
            "/sec/files/company_tickers.json": listings,
            f"/sec/submissions/CIK{CIK:010}.json": self._submissions,
            f"/sec/api/xbrl/companyfacts/CIK{CIK:010}.json": lambda request: self.facts,
            "/sec/Archives/*": lambda request: self.reports.get(request.path.rpartition("/")[2], Response("", 404)),
            "/wikidata/w/api.php": self._wikidata,
            "/wikipedia/*": self._wikipedia,
        }

    def _submissions(self, request):
        forms, days, documents, items = zip(*self.filings, strict=True)
        recent = {
            "form": forms,
            "filingDate": list(map(str, days)),
            "reportDate": [str(day - timedelta(days=45)) for day in days],
            "accessionNumber": [f"0007-{day:%y-%j}" for day in days],
            "primaryDocument": documents,
            "items": items,
        }
        return {
            "name": LISTED[0][2],
            "sicDescription": "Industrial Machinery",
            "tickers": ["HLDR"],
            "exchanges": ["NYSE"],
            "addresses": {"business": {"city": "DULUTH", "stateOrCountryDescription": "MN"}},
            "filings": {"recent": recent},
        }

    def _wikidata(self, request):
        params = request.params
        if params["action"] == "wbgetentities":
            return {"entities": {q: self.entities.get(q, {"id": q, "missing": ""}) for q in params["ids"].split("|")}}
        hits = [
            {"id": q, "label": known["labels"]["en"]["value"], "description": known["descriptions"]["en"]["value"]}
            for q, known in self.entities.items()
        ]
        return {"search": [hit for hit in hits if hit["label"].lower().startswith(params["search"].lower())]}

    def _wikipedia(self, request):
        language, params = request.path.split("/")[2], request.params
        articles = self.articles.get(language, {})
        word = params.get("gsrsearch", "").lower().partition(" ")[0]
        titles = [title for title in articles if title == params.get("titles") or (word and word in title.lower())]
        pages = [
            {"title": title, "extract": articles[title].partition("\n")[0] if word else articles[title]}
            for title in titles
        ]
        return {"query": {"pages": pages}}


def _entities():
    last_year = today().year - 1
    known = [
        entity(
            901,
            "Halden Robotics",
            "American robot manufacturer",
            {"en": "Halden Robotics", "de": "Halden Robotics"},
            P5531=[statement(f"{CIK:010}")],
            P571=[statement(time("1998-00-00", 9))],
            P169=[statement(item(911), P582=time("2015-06-30")), statement(item(912))],
            P2226=[statement(amount(18_500_000_000, "Q4917"), P585=time(YEAR_END))],
        ),
        entity(
            902,
            "Nordlicht Werke",
            "German turbine manufacturer",
            {"en": "Nordlicht Werke"},
            P452=[statement(item(913))],
            P159=[statement(item(914))],
            P2139=[
                statement(amount(800_000_000, "Q4916"), P585=time(date(last_year - 1, 1, 1), 9)),
                statement(amount(880_000_000, "Q4916"), P585=time(date(last_year, 1, 1), 9)),
            ],
        ),
        entity(903, "Halden", "town in Norway"),
        entity(911, "Former Placeholder"),
        entity(912, "Dana Example"),
        entity(913, "wind power"),
        entity(914, "Kiel"),
    ]
    return {known_entity["id"]: known_entity for known_entity in known}


def _articles():
    month = f"{YEAR_END:%B %Y}"
    return {
        "en": {
            "Halden Robotics": "Halden Robotics, Inc. is an American manufacturer of warehouse robots.[1]\n"
            "== History ==\n"
            f"In {month}, Halden Robotics acquired the vision start-up Lumen Sight.[2]\n"
            f"In {month}, Halden Robotics announced a partnership with Fjord Freight to automate its depots.",
            "Halden": "Halden is a town in Norway.",
            "Nordlicht Werke": "Nordlicht Werke AG is a German manufacturer of wind turbines.",
        },
        "de": {"Halden Robotics": "Halden Robotics, Inc. ist ein amerikanischer Hersteller von Lagerrobotern."},
    }

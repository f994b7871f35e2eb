"""Against recordings of the real services."""

import gzip
import json
from datetime import date

import pytest

from briefroom.companies.directory import CompanyDirectory, CompanyNotFoundError
from briefroom.companies.queries import Query
from briefroom.evidence.ledger import Ledger
from briefroom.finance.company_facts import read_company_facts
from briefroom.finance.statements import Statements
from briefroom.finance.tagged import reported_facts
from briefroom.reports.briefing import search_queries, write_briefing
from briefroom.reports.comparison import Comparison
from briefroom.research.web import SearchRequest, search
from briefroom.task import WaitForUser

# In millions of dollars, by CIK: the revenue and net income of the latest year in each filer's recorded facts.
LATEST = {
    2488: (34_639, 4_335),
    19617: (182_447, 57_048),
    21344: (47_941, 13_107),
    40545: (45_855, 8_704),
    63908: (26_885, 8_563),
    104169: (713_163, 21_893),
    320187: (46_398, 3_108),
    320193: (416_161, 112_010),
    789019: (331_839, 133_749),
    909832: (275_235, 8_099),
    1045810: (215_938, 120_067),
    1318605: (53_823, 5_519),
    1341439: (67_357, 17_087),
    1543151: (52_017, 10_053),
    1640147: (3_626, -1_286),
    1652044: (402_836, 132_170),
    1835632: (8_195, 2_670),
    1997711: (44, -29),
}


def test_every_filer_gives_its_latest_revenue_and_net_income(shared):
    found = {}
    for path in (shared / "data" / "edgar" / "companyfacts").iterdir():
        body = gzip.decompress(path.read_bytes())
        statements = Statements(reported_facts(read_company_facts(body, str)).facts)
        latest = (statements.get(metric, statements.periods("year")[-1]) for metric in ("revenue", "net_income"))
        found[int(json.loads(body)["cik"])] = tuple(round(fact.value / 10**6) for fact in latest)
    assert found == LATEST


async def test_names_against_the_whole_list_of_tickers(recorded_web, new_gateway):
    directory = CompanyDirectory(new_gateway(), Ledger())
    meant = {"Coca Cola": "21344", "JP Morgan": "19617", "McDonalds": "63908", "Costco": "909832", "Siemens": ""}
    assert {name: (await directory.look_up(name)).identifiers["cik"] for name in meant} == meant
    for name in ("American", "Merck KGaA"):
        with pytest.raises(WaitForUser):
            await directory.look_up(name)
    for name in ("Stripe", "Lego", "Zorblax Industries"):
        with pytest.raises(CompanyNotFoundError):
            await directory.look_up(name)


@pytest.mark.parametrize(
    ("name", "year_end", "expected"),
    [
        (
            "Apple",
            date(2025, 9, 27),
            ["$416.2 billion", "164,000", "iPhone 16", "outsourcing partners", "Greater China"],
        ),
        ("NVIDIA", date(2026, 1, 25), ["$215.9 billion", "GeForce", "TSMC", "| Data Center | $115.2 billion"]),
        ("Tesla", date(2024, 12, 31), ["$53.8 billion", "$97.7 billion", "a later year has ended since"]),
        ("Microsoft", date(2026, 6, 30), ["$331.8 billion", "No annual report could be fetched"]),
        ("Siemens", date(2017, 1, 1), ["€83 billion (2017, old)", "not on the SEC’s list"]),
    ],
)
async def test_a_real_briefing_passes_its_own_check(recorded_web, new_gateway, name, year_end, expected):
    gateway, ledger = new_gateway(), Ledger()
    profile = await CompanyDirectory(gateway, ledger).look_up(name)
    await search(gateway, ledger, SearchRequest(query=search_queries(name, "en")[0]), characters=2000)
    briefing = await write_briefing(gateway.task, profile, ledger)
    assert profile.results()[-1].end.day == year_end
    assert [text for text in expected if text not in briefing.markdown] == []
    assert [claim.text for claim in briefing.claims if claim.verdict == "unsupported"] == []
    listed = briefing.markdown.partition("## Sources")[2].lower().splitlines()
    assert all(name.lower() in line for line in listed if line.startswith("- "))


async def test_a_comparison_shows_where_sources_disagree(recorded_web, new_gateway):
    gateway, ledger = new_gateway(), Ledger()
    profiles = [await CompanyDirectory(gateway, ledger).look_up(name) for name in ("Microsoft", "Siemens")]
    table = Comparison(gateway.task, profiles, ledger, Query()).body()
    assert "| Founded | 1976" in table
    assert "| Founded (Another source says) | 1975" in table

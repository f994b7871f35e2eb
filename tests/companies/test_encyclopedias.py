from decimal import Decimal

from briefroom.sources import wikidata, wikipedia
from tests.support.company_sources import amount, entity, item, statement, time


async def test_only_current_statements_are_read_and_a_rare_currency_is_looked_up(sources, new_gateway):
    unknown = {"rank": "normal", "mainsnak": {"snaktype": "somevalue"}}
    company = entity(
        950,
        "unused",
        P169=[unknown, statement(item(911), rank="deprecated"), statement(item(912))],
        P571=[statement(time("1871-00-00", 9))],
        P2139=[statement(amount(n, "Q951"), P585=time(f"{year}-00-00", 9)) for n, year in ((5, 2020), (7, 2023))],
    )
    company["labels"] = {"mul": {"value": "Fjell AS"}}
    sources.entities |= {"Q950": company, "Q951": entity(951, "Norwegian krone", P498=[statement("NOK")])}
    gateway = new_gateway()
    (found,) = await wikidata.read_entities(gateway, ["Q950", "Q999"], "en")
    values = (await wikidata.with_labels(gateway, found, "en")).values
    assert found.names == ["Fjell AS"]
    assert [value.text for value in values["ceo"]] == ["Dana Example"]
    assert (values["founded"][0].when.year, values["founded"][0].precision) == (1871, "year")
    assert (values["revenue"][0].amount, values["revenue"][0].currency) == (Decimal(7), "NOK")


async def test_a_search_gives_the_best_article_whole(sources, new_gateway):
    best, other = await wikipedia.search_articles(new_gateway(), "Halden", "en", 5)
    assert "Lumen Sight" in best.text
    assert other.title == "Halden (Wikipedia)"


async def test_a_language_cannot_change_the_address(sources, server, new_gateway):
    await wikipedia.search_articles(new_gateway(), "Halden", "x.example/", 5)
    assert {request.path for request in server.requests} == {"/wikipedia/en/w/api.php"}

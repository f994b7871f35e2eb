import re

from briefroom import ROOT
from briefroom.companies.sources import SOURCES
from tests.support.company_sources import CompanySources


def test_the_register_in_the_manual_is_enough_for_a_briefing(search, configure, ask):
    configure(**CompanySources(search).settings)
    search.routes["/companies"] = lambda request: [{"id": "7", "name": "Brevik Marin AS", "city": "Porsgrunn"}]
    manual = (ROOT / "docs" / "architecture.md").read_text("utf-8").partition("## Adding a source")[2]
    module = {}
    exec(re.search(r"```python\n(.*?)```", manual, re.S)[1].replace("https://register.example", search.url), module)
    SOURCES.append(module["RegisterSource"]())
    try:
        result = ask("Briefing for Brevik Marin")
    finally:
        SOURCES.pop()
    assert "| Headquarters | Porsgrunn [1] |" in result.answer
    assert {claim.verdict for claim in result.claims} == {"supported"}

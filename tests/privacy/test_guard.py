import base64
from urllib.parse import quote

import pytest

from briefroom.gateway import Service
from briefroom.models import InputError, Scope, SourceError, TaskOptions
from briefroom.privacy.term_lists import Edit, TermLists
from briefroom.store.audit import AuditLog
from briefroom.store.terms import FIRM, add_terms
from briefroom.task import WaitForUser
from tests.support.server import whole

SERVICE = Service("Test service")
ACME = Scope(client="Acme Inc")


@pytest.fixture(autouse=True)
def listed(configure, isolated):
    configure(privacy__terms="Globex Corp, Сокол")


def audited(gateway):
    return AuditLog(gateway.task.database, gateway.task.scope).latest()


async def test_a_query_is_stripped_and_the_user_is_told_without_the_secret(new_gateway):
    gateway = new_gateway(options=TaskOptions(yes=True))
    assert await gateway.query('"Globex" battery market (jo@example.com)') == "battery market"
    assert gateway.task.notices == ["Withheld from a query: an e-mail address and a term on the never-send list."]
    assert audited(gateway)[0].withheld == ["a term on the never-send list", "an e-mail address"]
    assert "globex" not in repr(audited(gateway)).lower()


@pytest.mark.parametrize("query", ["Globex", "about the Globex Corp", "Project Bluefin", "[TERM_1]", "R2xvYmV4"])
async def test_a_query_with_nothing_else_in_it_is_refused(new_gateway, query):
    with pytest.raises(SourceError, match="nothing useful"):
        await new_gateway().query(query)


async def test_taking_a_term_out_does_not_assemble_another(new_gateway):
    assert await new_gateway().query("Glo Project Bluefin bex prices") == "prices"


async def test_a_secret_is_not_cut_in_half_by_the_length_limit(new_gateway):
    assert "4111" not in await new_gateway().query("word " * 78 + "4111 1111 1111 1111")


@pytest.mark.parametrize(
    "query",
    ["Apple 10-K 0000320193-24-000123", "AT&T C++ jobs 2023-2024", "Dr Pepper", "S&P 500 - outlook", "On"],
)
async def test_an_ordinary_query_is_unchanged(new_gateway, query):
    gateway = new_gateway()
    assert await gateway.query(query) == query
    assert gateway.task.notices == []


async def test_a_code_name_is_secret_until_a_public_source_prints_it(new_gateway):
    gateway = new_gateway(request="Prepare me for Project Bluefin")
    assert await gateway.query("bluefin batteries") == "batteries"
    gateway.note_public("The company announced Project Bluefin with Globex.")
    assert await gateway.query("Project Bluefin Globex batteries") == "Project Bluefin batteries"


@pytest.mark.parametrize(
    ("query", "sent"),
    [
        ("Acme revenue 2024", "Acme revenue 2024"),
        ("our client Acme revenue", "Acme revenue"),
        ("Acme acquisition of Umbrella", "acquisition of Umbrella"),
        ("acme initech synergies", "initech synergies"),
        ("Initech acquisition history", "Initech acquisition history"),
        ("Acme client computing revenue", "Acme client computing revenue"),
    ],
)
async def test_the_client_may_be_looked_up_but_not_the_relationship(new_gateway, query, sent):
    assert await new_gateway(scope=ACME, request="They want to buy Initech. Revenue matters.").query(query) == sent


async def test_a_query_that_loses_its_subject_is_not_sent_and_the_user_learns_what_to_do(new_gateway):
    gateway = new_gateway(scope=ACME)
    with pytest.raises(SourceError, match=r"nothing useful.*may be searched for"):
        await gateway.query("Acme acquisition history")
    await gateway.query("Project Digits workstation")
    assert "If “Project Digits” is public" in gateway.task.notices[0]


async def test_a_client_named_only_in_the_request_is_protected_too(new_gateway):
    gateway = new_gateway(request="Our client Target is weighing a bid for Initech")
    assert await gateway.query("Target stores") == "Target stores"
    assert await gateway.query("Target Initech overlap") == "Initech overlap"


async def test_words_copied_from_a_private_file_wait_for_consent(new_gateway):
    gateway = new_gateway()
    gateway.note_private("Board minutes. We will close the Leeds plant before the spring audit.")
    assert await gateway.query("Leeds plant output") == "Leeds plant output"
    copied = "close the Leeds plant before the spring"
    with pytest.raises(WaitForUser) as waiting:
        await gateway.query(copied)
    gateway.task.replies[waiting.value.question.key] = "no"
    with pytest.raises(SourceError, match="private file"):
        await gateway.query(copied)
    gateway.task.replies[waiting.value.question.key] = "yes"
    assert await gateway.query(copied) == copied
    await gateway.ensure_may_send(SERVICE, "https://example.com/", quote(copied))


@pytest.mark.parametrize(
    "path",
    [
        "/globex",
        "/a?q=%47%4c%4f%42%45%58",
        "/a?q=%2547lobex",
        "/a?q=Glo+bex",
        "/a?q=" + quote("Соколу"),
        "/a?q=" + quote("Сокол", encoding="cp1251"),
        "/a/" + base64.urlsafe_b64encode(b"about Globex").decode(),
        "/a/" + base64.b32encode(b"Globex").decode(),
        "/a?d=" + b"Globex".hex(),
        "/a?d=xebolg",
        "/a?q=Project+Bluefin",
        "/a?q=%5BPERSON_1%5D",
        "/a?to=jo%40example.com",
        "/a?n=4111111111111111",
        "/a?n=%2B44+20+7946+0958",
        "/acme-acquisition-of-initech",
    ],
)
async def test_an_address_with_confidential_text_is_never_requested(new_gateway, server, path):
    gateway = new_gateway(scope=ACME, options=TaskOptions(yes=True))
    with pytest.raises(SourceError, match="was not sent"):
        await gateway.get(SERVICE, server.url + path, whole)
    assert server.requests == []
    assert [entry.sent for entry in audited(gateway)] == [""]


@pytest.mark.parametrize(
    "path",
    [
        "/api/xbrl/companyfacts/CIK0000320193.json",
        "/Archives/edgar/data/320193/000032019324000123/aapl-20240928.htm",
        "/w/api.php?action=wbgetentities&ids=Q312%7CQ2283&search=Acme",
        "/news/phone-maker-calls-off-sale-11644297283",
        "/story/chip-prices-4111111111111111",
        "/item?id=4155550132",
        "/search?q=Acme+client+computing",
        "/web/20080503233009/project-management",
    ],
)
async def test_public_identifiers_raise_no_alarm(new_gateway, server, path):
    server.routes["/*"] = "ok"
    gateway = new_gateway(scope=ACME, request="Ask Mr. Edgar about Project Archive")
    assert (await gateway.get(SERVICE, server.url + path, whole)).body == b"ok"


async def test_a_link_that_a_source_gave_may_be_followed_unless_it_holds_a_listed_term(new_gateway, server):
    story, about_globex = f"{server.url}/acme-buys-initech", f"{server.url}/globex"
    server.routes.update({"/search": {"results": [story, about_globex]}, "/*": "ok"})
    gateway = new_gateway(scope=ACME)
    await gateway.get(SERVICE, f"{server.url}/search", whole)
    assert (await gateway.get(SERVICE, story, whole)).body == b"ok"
    with pytest.raises(SourceError, match="never-send"):
        await gateway.get(SERVICE, about_globex, whole)


@pytest.mark.parametrize("term", ["Apple Inc.", "apple", "AAPL", "320193", "CIK 0000320193"])
async def test_a_listed_company_is_blocked_by_name_ticker_and_cik_alike(configure, new_gateway, term):
    configure(privacy__terms=term)
    gateway = new_gateway(options=TaskOptions(yes=True))
    await gateway.ensure_may_look_up(["Applied Materials", "AMAT", "0000006951"])
    with pytest.raises(SourceError, match="never-send list"):
        await gateway.ensure_may_look_up(["Apple", "AAPL", "0000320193"])
    assert await gateway.query("Apple aapl 320193 phones") == "phones"
    with pytest.raises(SourceError, match="never-send list"):
        await gateway.ensure_may_send(SERVICE, "https://example.com/CIK0000320193.json")


async def test_which_lists_apply_under_which_client(new_task, new_gateway):
    task = new_task()
    with task.database.write() as connection:
        add_terms(connection, FIRM, ["Heron", "Heron"], "project")
        add_terms(connection, ACME, ["Ada Okafor"], "contact")
    TermLists(task).edit(listed=Edit(after=["Umbrella"]))
    TermLists(new_task(scope=ACME)).edit(listed=Edit(after=["Initech"]))
    query = "heron umbrella initech Ada Okafor news"
    assert await new_gateway(scope=ACME).query(query) == "news"
    assert await new_gateway(scope=Scope(client="Other")).query(query) == "initech Ada Okafor news"
    assert await new_gateway(scope=Scope(owner="else")).query(query) == "initech Ada Okafor news"
    TermLists(new_task(scope=Scope(owner="else"))).edit(listed=Edit(after=["News"]))
    assert await new_gateway(scope=Scope(owner="third")).query(query) == "initech Ada Okafor news"


async def test_an_edited_list_holds_from_the_next_task(new_task, new_gateway):
    lists = TermLists(new_task(scope=ACME))
    lists.edit(listed=Edit(after=["Initech"]))
    assert await new_gateway(scope=ACME).query("Initech Umbrella Project Heron") == "Umbrella"
    lists.edit(listed=Edit(["Initech"], [" Umbrella ", ""]))
    lists.edit(public=Edit(after=["Heron"]))
    assert await new_gateway(scope=ACME).query("Initech Umbrella Project Heron") == "Initech Project Heron"
    with pytest.raises(InputError, match="unchanged"):
        lists.edit(listed=Edit(after=["***"]))
    assert (lists.never_send(), lists.public()) == (["Umbrella"], ["Heron"])


@pytest.mark.parametrize(
    ("query", "sent"),
    [
        ("Acme good partner pitching next week 2m fee", "Acme good partner next week"),
        ("Acme proposal cloud costs 2025", "Acme cloud costs 2025"),
        ("Acme logistics engagement", "Acme logistics"),
        ("Acme retail fee of EUR 1.5 million we agreed", "Acme retail of we agreed"),
        ("Acme consulting fees $400,000 logistics", "Acme consulting logistics"),
        ("Acme hired us logistics", "Acme logistics"),
        ("Acme Honorar 80k Logistik", "Acme Logistik"),
    ],
)
async def test_the_firms_work_for_the_client_stays_out_of_a_query(new_gateway, query, sent):
    gateway = new_gateway(scope=ACME)
    assert await gateway.query(query) == sent
    assert "the client relationship" in gateway.task.notices[0]


@pytest.mark.parametrize(
    "query",
    ["Acme App Store fees", "Acme 30% fee", "Acme shareholder proposals 2024", "Acme user engagement", "Initech pitch"],
)
async def test_research_on_fees_and_proposals_is_not_the_relationship(new_gateway, query):
    assert await new_gateway(scope=ACME).query(query) == query


async def test_an_amount_from_a_private_file_waits_for_consent_among_any_keywords(new_gateway):
    gateway = new_gateway()
    gateway.note_private("We will offer 410 million for Initech in March.")
    assert await gateway.query("Initech revenue 300 million") == "Initech revenue 300 million"
    with pytest.raises(WaitForUser):
        await gateway.query("Initech 410 million offer")

import asyncio

import pytest
from sqlalchemy import select

from briefroom.companies import gathering
from briefroom.companies.describe import describe
from briefroom.companies.directory import NO_CONTACT_NOTICE, WITHOUT_FILINGS, CompanyNotFoundError
from briefroom.companies.sources import edgar
from briefroom.models import TaskOptions
from briefroom.records import CompanyRecord, open_records
from briefroom.store.cache import cache
from briefroom.task import WaitForUser
from tests.support.company_sources import CIK, CONTACT, REVENUES
from tests.support.server import Response


async def question_of(look_up):
    with pytest.raises(WaitForUser) as waiting:
        await look_up
    return waiting.value.question


@pytest.mark.parametrize("name", ["halden robotics", "HLDR", "Halden Robotics Corp.", "Halden Robtics", str(CIK)])
async def test_every_way_to_name_it_reaches_every_source(sources, new_directory, name):
    directory, _, ledger = new_directory()
    profile = await directory.look_up(name)
    assert profile.name == "Halden Robotics, Inc."
    assert profile.results()[-1].get("revenue").value == REVENUES[-1]
    assert [source.kind for source in ledger] == ["filing"] * 3 + ["reference"] * 2
    assert not profile.private


async def test_an_ambiguous_name_is_asked_about_and_the_answer_kept(sources, new_directory):
    directory, task, _ = new_directory()
    given = {"Compass Inc": "Property", "Compass Group": "Catering", "Encompass": "Health"}
    open_records(task).add([CompanyRecord(name=name, industry=industry) for name, industry in given.items()])
    question = await question_of(directory.look_up("Compass"))
    assert sorted(question.options[:-1]) == ["Compass Group (Catering)", "Compass Inc (Property)"]
    task.replies[question.key] = "Compass Inc"
    assert (await directory.look_up("Compass")).attributes("industry")[0].text == "Property"
    assert (await directory.look_up("Compass Group")).attributes("industry")[0].text == "Catering"


async def test_a_near_miss_is_offered_and_never_passed_off(sources, new_directory):
    directory, task, _ = new_directory()
    question = await question_of(directory.look_up("Tidewater"))
    assert question.options[:2] == ["Tidewater Air Lines, Inc. (TDA)", "Tidewater Bancorp (TDB)"]
    task.replies[question.key] = question.options[-1]
    with pytest.raises(CompanyNotFoundError):
        await directory.look_up("Tidewater")


@pytest.mark.parametrize("fields", [{"name": "Nordlicht Werke Inc."}, {"name": "Nordlicht Werke", "synthetic": True}])
async def test_a_record_is_not_merged_with_a_public_namesake(sources, new_directory, fields):
    directory, task, ledger = new_directory()
    open_records(task).add([CompanyRecord(industry="Bakeries", **fields)])
    sources.entities["Q902"]["aliases"] = {"en": [{"value": "Nordlicht Werke AG"}]}
    await directory.look_up("Nordlicht Werke")
    assert [source.kind for source in ledger] == ["synthetic" if fields.get("synthetic") else "record"]


async def test_unknown_is_told_from_unreachable(sources, new_directory, configure, dead_url):
    with pytest.raises(CompanyNotFoundError, match="Nothing was found for “Zorblax” in SEC EDGAR"):
        await new_directory()[0].look_up("Zorblax")
    configure(sources__wikidata_url=dead_url)
    with pytest.raises(CompanyNotFoundError, match="but Wikidata could not be read"):
        await new_directory()[0].look_up("Zorblax")


@pytest.mark.parametrize("reply", [Response("", 403), Response("<html>"), Response([1]), Response({"facts": 3})])
@pytest.mark.parametrize("path", ["/wikidata/w/api.php", f"/sec/api/xbrl/companyfacts/CIK{CIK:010}.json"])
async def test_a_broken_source_is_a_notice(sources, server, new_directory, path, reply):
    server.routes[path] = reply
    directory, task, _ = new_directory()
    profile = await directory.look_up("Halden Robotics")
    assert profile.results()[-1].get("revenue").value == REVENUES[-1]
    assert len(task.notices) == 1
    assert [gap.key for gap in profile.findings.gaps] == ["gap_unreachable"]


async def test_the_contact_is_asked_for_once(sources, server, new_directory, monkeypatch):
    monkeypatch.delenv("BRIEFROOM_SOURCES__CONTACT")
    directory, task, _ = new_directory(options=TaskOptions(interactive=True))
    question = await question_of(directory.look_up("Halden Robotics"))
    assert (question.kind, server.requests) == ("contact", [])
    task.replies[question.key] = CONTACT
    await directory.look_up("Halden Robotics")
    assert all(CONTACT in request.headers["user-agent"] for request in server.requests_to("/sec"))
    assert (await new_directory(options=TaskOptions(interactive=True))[0].look_up("HLDR")).results()


async def test_declining_goes_on_without_filings(sources, server, new_directory, monkeypatch):
    monkeypatch.delenv("BRIEFROOM_SOURCES__CONTACT")
    for replies in ({"sec-contact": WITHOUT_FILINGS}, {}):
        directory, task, _ = new_directory(options=TaskOptions(interactive=True), replies=replies)
        profile = await directory.look_up("Halden Robotics")
        assert task.notices == [NO_CONTACT_NOTICE]
        assert profile.attributes("ceo")[0].text == "Dana Example"
    assert server.requests_to("/sec") == []


@pytest.mark.parametrize("term", ["Halden Robotics", "HLDR", str(CIK)])
@pytest.mark.parametrize("name", ["Halden Robotics", "HLDR"])
async def test_a_never_send_term_blocks_by_name_ticker_and_cik(sources, server, new_directory, configure, term, name):
    configure(privacy__terms=f'["{term}"]')
    directory, _, _ = new_directory()
    await directory.prefetch(name)
    with pytest.raises(CompanyNotFoundError, match="never-send list"):
        await directory.look_up(name)
    assert {request.path for request in server.requests} <= {"/sec/files/company_tickers.json"}


async def test_a_prefetch_is_silent_and_nothing_is_fetched_twice(sources, server, new_directory):
    server.routes["/wikidata/w/api.php"] = Response("", 404)
    directory, task, ledger = new_directory()
    await asyncio.gather(directory.prefetch("Halden Robotics"), directory.prefetch("Tidewater"))
    assert (len(ledger), task.notices) == (0, [])
    fetched = len(server.requests)
    first, second = await asyncio.gather(directory.look_up("Halden Robotics"), directory.look_up("Halden Robotics"))
    assert first is second
    assert len(server.requests) == fetched


async def test_a_filing_that_was_read_ahead_is_not_read_again(sources, new_directory, monkeypatch):
    readings, read = [], edgar.from_report_text
    monkeypatch.setattr(edgar, "from_report_text", lambda *parts: readings.append(parts) or read(*parts))
    gathering._readings_of.cache_clear()
    directory, _, _ = new_directory()
    await directory.prefetch("Halden Robotics")
    assert len(readings) == 1
    assert (await directory.look_up("Halden Robotics")).quotes("risk_factors")
    assert len(readings) == 1


async def test_a_later_process_takes_the_reading_of_a_filing_from_the_cache(sources, new_directory, monkeypatch):
    gathering._readings_of.cache_clear()
    first = await new_directory(run_id="first")[0].look_up("Halden Robotics")
    gathering._readings_of.cache_clear()
    monkeypatch.setattr(edgar, "from_report_text", lambda *_: pytest.fail("It was read again."))
    again = await new_directory(run_id="second")[0].look_up("Halden Robotics")
    assert again.quotes("risk_factors") == first.quotes("risk_factors") != []
    assert again.findings.texts == first.findings.texts


async def test_a_look_up_outside_a_run_stores_no_reading_that_forgetting_would_miss(sources, new_directory):
    await new_directory(run_id="first")[0].look_up("Halden Robotics")
    gathering._readings_of.cache_clear()
    directory, task, _ = new_directory(language="de", options=TaskOptions(offline=True))
    before = set(task.database.scalars(select(cache.c.key)))
    assert (await directory.look_up("Halden Robotics")).quotes("risk_factors")
    assert set(task.database.scalars(select(cache.c.key))) == before


async def test_runs_share_one_request_for_the_figures_which_then_serve_offline(sources, server, new_directory):
    await asyncio.gather(*(new_directory()[0].look_up("Halden Robotics") for _ in range(3)))
    offline = await new_directory(options=TaskOptions(offline=True))[0].look_up("Halden Robotics")
    assert "XBRL" in offline.results()[-1].source.title
    assert len(server.requests_to("/sec/api/xbrl/companyfacts")) == 1


async def test_sources_are_numbered_in_the_order_of_the_calls(sources, new_directory):
    directory, _, _ = new_directory()
    slow, quick = await asyncio.gather(directory.look_up("HLDR"), directory.look_up("Quillmere Logistics"))
    assert max(slow.source_numbers) < min(quick.source_numbers)


async def test_offline_uses_what_was_fetched_before(sources, server, new_directory):
    await new_directory()[0].look_up("Halden Robotics")
    server.requests.clear()
    directory, task, _ = new_directory(options=TaskOptions(offline=True))
    assert (await directory.look_up("Halden Robotics")).quotes("risk_factors")
    assert (server.requests, task.notices) == ([], [])


async def test_the_model_never_sees_internal_fields(sources, new_directory):
    directory, task, ledger = new_directory()
    internal = {"internal_projects": ["Project Tern"], "contacts": ["Kim Sample"], "fee": "90 thousand"}
    events = ["Project Tern was paused.", "It opened a depot."]
    open_records(task).add([CompanyRecord(name="Halden Robotics", recent_developments=events, **internal)])
    profile = await directory.look_up("Halden Robotics")
    seen = describe(profile, characters=6000) + "".join(source.text for source in ledger)
    assert profile.private
    assert "It opened a depot." in seen
    assert not any(secret in seen for secret in ("Tern", "Kim Sample", "90 thousand"))
    short = describe(profile, characters=700)
    assert len(short) <= 700
    assert "revenue: $4.20 billion" in short


async def test_a_changed_article_is_read_anew_and_an_unchanged_one_is_not(sources, new_directory, configure, tmp_path):
    async def summary():
        return (await new_directory()[0].look_up("Halden Robotics")).quotes("summary")[0]

    first = await summary()
    assert (await summary()).source is first.source
    configure(home=tmp_path / "empty")
    sources.articles["en"]["Halden Robotics"] = "Halden Robotics, Inc. is an American company that makes ferries."
    assert "ferries" in (await summary()).text

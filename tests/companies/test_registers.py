from datetime import date

import pytest

import briefroom
from briefroom.task import today
from briefroom.text.names import is_same_legal_name
from tests.support.company_sources import CompanySources, annual_report, statement, year_end
from tests.support.registers import tagged
from tests.support.server import Response

END, BEFORE = date(today().year - 1, 12, 31), date(today().year - 2, 12, 31)
BUSINESS = "DescriptionOfNatureOfEntitysOperationsAndPrincipalActivities"


@pytest.fixture
def web(search, configure):
    sources = CompanySources(search)
    configure(**sources.settings)
    return sources


def accounts(revenue=465_000_000):
    return [
        tagged("Revenue", revenue, END),
        tagged("Revenue", 410_000_000, BEFORE),
        tagged("Revenue", 90_000_000, END, **{"ifrs-full:SegmentsAxis": "own:Ferries"}),
        tagged(BUSINESS, "The group builds ferries.It has yards in two countries.", END, unit=None),
        tagged("NumberOfEmployees", 1240, END, unit="xbrli:pure"),
    ]


def revenues(name):
    facts = briefroom.get_financials(name, metrics=["revenue"]).facts
    return {fact.end: fact.value for fact in facts}


def asked(web, prefix):
    return [request.path for request in web.server.requests if request.path.startswith(prefix)]


def test_a_company_that_only_the_registers_know_is_briefed(web, ask):
    group = web.registers.entity("BREVIK MARIN GROUP ASA")
    web.registers.entity("Brevik Marin AS", parent=group)
    web.registers.entity("Brevik Marin", category="FUND")
    web.registers.entity("Brevik Marin Ltd", status="INACTIVE")
    web.registers.report(group, END, accounts(999), language="no")
    web.registers.report(group, END, accounts())
    result = ask("Briefing for Brevik Marin")
    for shown in ("465", "+13.4%", "The group builds ferries [1]", "1,240", f"LEI {group}", "1 (Brevik Marin AS)"):
        assert shown in result.answer
    assert "“Brevik Marin” was read as Brevik Marin Group ASA (Bergen, Norway)." in result.notices
    assert [claim.text for claim in result.claims if claim.verdict != "supported" and claim.kind != "judgement"] == []


def test_a_register_is_read_for_a_language_that_has_no_names_of_countries(web, ask):
    web.registers.entity("Brevik Marin ASA")
    assert "Bergen, Norway" in ask("Briefing for Brevik Marin ASA", language="tl").answer


def test_a_subsidiary_of_like_name_is_only_offered_unless_it_is_named_in_full(web, ask):
    web.registers.entity("Brevik AS", parent=web.registers.entity("Anders Brevik Industrier ASA"))
    assert ask("Briefing for Brevik").status == "needs_input"
    assert "| Parent company | Anders Brevik Industrier ASA [1] |" in ask("Briefing for Brevik AS").answer


def test_a_registered_namesake_does_not_displace_known_companies(web, ask):
    web.registers.entity("Tidewater S.r.l.")
    result = ask("Briefing for Tidewater")
    assert result.status == "needs_input"
    assert "Tidewater Air Lines" in " ".join(result.question.options)


def test_the_users_files_come_before_a_registered_namesake(web, ask, folder):
    web.registers.entity("Brevik Marin SL", city="Vigo", country="ES")
    (folder / "brevik-marin.md").write_text("# Brevik Marin\n\nBrevik Marin is headquartered in Porsgrunn.")
    answer = ask("Briefing for Brevik Marin").answer
    assert "Porsgrunn" in answer
    assert "Vigo" not in answer


def test_wikidatas_identifier_settles_which_entity_it_is(web):
    web.registers.report(web.registers.entity("Nordlicht Werke AG"), END, accounts(999))
    web.registers.report(lei := web.registers.entity("NLW Holding SE"), END, accounts())
    web.entities["Q902"]["claims"]["P1278"] = [statement(lei)]
    assert revenues("Nordlicht Werke") == {BEFORE: 410_000_000, END: 465_000_000}


@pytest.mark.parametrize(
    "registered",
    [
        pytest.param(["Nordlicht Werke GmbH"], id="another legal form"),
        pytest.param(["Nordlicht Werke AG", "Nordlicht Werke Aktiengesellschaft"], id="two of one name"),
    ],
)
def test_an_entity_that_may_be_another_company_is_not_used(web, ask, registered):
    for name in registered:
        web.registers.entity(name)
    assert "LEI" not in ask("Briefing for Nordlicht Werke").answer


def test_a_report_with_no_json_is_read_by_its_own_tags(web):
    web.registers.report(web.registers.entity("Brevik Marin ASA"), today(), [], page=annual_report())
    assert revenues("Brevik Marin")[year_end()] == 4_200_000_000


def test_a_damaged_report_costs_only_itself(web, ask):
    lei = web.registers.entity("Brevik Marin ASA")
    web.registers.report(lei, BEFORE, accounts()[1:2])
    web.registers.report(lei, END, [])
    web.registers.files[f"/{lei}/{END}/report-en.json"] = Response("<html>Maintenance</html>")
    answer = ask("Briefing for Brevik Marin").answer
    assert "410" in answer
    assert "Could not be read: filings.xbrl.org" in answer


def test_the_registers_hear_nothing_of_a_filer_of_10_ks_or_of_a_protected_name(web, ask, configure):
    web.registers.entity("Brevik Marin ASA")
    configure(privacy__terms='["Brevik Marin"]')
    assert ask("Briefing for Halden Robotics").status == "completed"
    ask("Briefing for Brevik Marin")
    assert asked(web, "/gleif") + asked(web, "/esef") == []


@pytest.mark.parametrize(
    ("first", "second", "same"),
    [
        pytest.param("Nordlicht AG", "NORDLICHT Aktiengesellschaft", True, id="a form spelled out"),
        pytest.param("Brevik S.p.A.", "BREVIK SPA", True, id="dots and capitals"),
        pytest.param("Brevik SA", "Brevik SAS", False, id="a longer abbreviation"),
        pytest.param("Brevik plc", "Brevik Limited", False, id="another form"),
        pytest.param("Brevik", "Brevik", False, id="no form"),
    ],
)
def test_legal_names_are_the_same_only_with_their_form(first, second, same):
    assert is_same_legal_name(first, second) is same

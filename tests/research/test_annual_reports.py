import pytest

from briefroom.research.annual_reports import _bears_name
from briefroom.task import today
from tests.readers.samples import pdf
from tests.support.company_sources import CompanySources, statement
from tests.support.server import Response

YEAR = today().year - 1
REPORT = pdf(f"Nordlicht Werke AG Annual Report {YEAR}", "Nordlicht Werke employs 4,310 people.")
INVESTORS = f"""<a href="/old.pdf">Annual report {YEAR - 1}</a> <a href="/short.pdf">Annual report {YEAR}, summary</a>
<a href="files/Geschaeftsbericht_{YEAR}.pdf">Download</a>"""


@pytest.fixture
def site(search, configure):
    sources = CompanySources(search)
    configure(**sources.settings)
    sources.entities["Q902"]["claims"]["P856"] = [statement("http://127.0.0.1/")]
    search.routes |= {
        "/pages/0": INVESTORS,
        f"/pages/files/Geschaeftsbericht_{YEAR}.pdf": Response(REPORT),
        "/old.pdf": Response(pdf("An earlier year")),
    }
    return search


def test_the_offer_in_a_briefing_fetches_the_newest_whole_report(site, ask, folder):
    offer = "Find the annual report of Nordlicht Werke"
    assert f"“{offer}”" in ask("Briefing for Nordlicht Werke").answer
    [path] = ask(offer).files
    assert (path, (folder / path).read_bytes()) == (f"annual-reports/nordlicht-werke-annual-report-{YEAR}.pdf", REPORT)
    assert "4,310" in ask("Briefing for Nordlicht Werke").answer


def test_a_page_in_place_of_the_file_is_named_and_the_year_before_is_taken(site, ask):
    site.routes[f"/pages/files/Geschaeftsbericht_{YEAR}.pdf"] = "<p>Please accept our cookies.</p>"
    result = ask("Download Nordlicht Werke's annual report")
    assert result.files == [f"annual-reports/nordlicht-werke-annual-report-{YEAR - 1}.pdf"]
    assert any(notice.endswith("is not a PDF.") for notice in result.notices)


def test_a_broken_link_does_not_hide_the_others_on_its_page(site, ask):
    site.routes["/pages/0"] = f'<a href="https://[your-domain]/imprint">Imprint</a> {INVESTORS}'
    result = ask("Find the annual report of Nordlicht Werke")
    assert result.files == [f"annual-reports/nordlicht-werke-annual-report-{YEAR}.pdf"]


def test_nothing_is_saved_when_the_site_has_no_report(site, ask):
    site.routes["/pages/0"] = '<a href="/menu.pdf">Canteen menu</a>'
    result = ask("Find the annual report of Nordlicht Werke")
    assert (result.files, "add it to the workspace" in result.answer) == ([], True)


@pytest.mark.parametrize(
    ("host", "is_own"),
    [
        pytest.param("investors.brevik-marin.no", True, id="a subdomain"),
        pytest.param("www.brevikmaringroup.co.uk", True, id="a country's second level"),
        pytest.param("brevikmarin.example.com", False, id="another's subdomain"),
        pytest.param("brevik-marin-fans.no", False, id="a longer name"),
    ],
)
def test_without_a_known_site_the_domain_must_bear_the_name(host, is_own):
    assert _bears_name(f"https://{host}/report.pdf", "Brevik Marin Group ASA") is is_own

import pytest

from tests.api.serving import serve  # noqa: F401
from tests.support.company_sources import CompanySources


@pytest.fixture
def sources(search, configure):
    """A fictional company in EDGAR, Wikidata and Wikipedia."""
    companies = CompanySources(search)
    configure(**companies.settings)
    return companies

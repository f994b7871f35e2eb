import pytest

from briefroom.companies.directory import CompanyDirectory
from briefroom.evidence.ledger import Ledger
from tests.support.company_sources import CompanySources


@pytest.fixture
def sources(server, configure):
    fictional = CompanySources(server)
    configure(**fictional.settings)
    return fictional


@pytest.fixture
def new_directory(new_gateway):
    """Makes a directory, and gives it with its task and ledger."""

    def make(**task_fields):
        gateway, ledger = new_gateway(**task_fields), Ledger()
        return CompanyDirectory(gateway, ledger), gateway.task, ledger

    return make

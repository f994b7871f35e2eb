import pytest

from tests.api.serving import serve  # noqa: F401
from tests.support.postgres import on_postgres, postgres  # noqa: F401
from tests.team.processes import Processes


@pytest.fixture
def processes():
    with Processes() as started:
        yield started

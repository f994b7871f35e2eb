import pytest

from briefroom.settings import load_settings
from briefroom.store.database import open_database
from tests.support.postgres import on_postgres, postgres  # noqa: F401


@pytest.fixture(params=["sqlite", "postgresql"])
def database(request):
    """An empty database of each kind, with the settings pointing at it."""
    if request.param == "postgresql":
        request.getfixturevalue("on_postgres")
    opened = open_database(load_settings())
    assert opened.engine.dialect.name == request.param
    return opened

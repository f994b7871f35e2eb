import pytest

from briefroom.workspace import Workspace


@pytest.fixture
def workspace(new_task):
    made = Workspace(new_task())
    made.root.mkdir()
    return made

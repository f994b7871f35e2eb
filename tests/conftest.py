"""Every test gets its own home, workspace and current folder, and can reach no host but loopback."""

import gc
import importlib.util
import os
import socket
import sys
from pathlib import Path

import hypothesis
import pytest
from hypothesis.internal.conjecture import providers

import briefroom
from briefroom.cli import OBJECTS_BETWEEN_COLLECTIONS
from briefroom.gateway import Gateway
from briefroom.settings import load_settings
from briefroom.settings.loading import CERTIFICATE_VARIABLES, SHORT_NAMES
from briefroom.settings.providers import KEY_VARIABLES
from briefroom.store.database import close_databases
from briefroom.task import Task
from tests.support.scripted_model import ScriptedModel
from tests.support.search import serve_search
from tests.support.server import LoopbackServer

hypothesis.settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(hypothesis.HealthCheck)
)
hypothesis.settings.register_profile(
    "wide", hypothesis.settings.get_profile("seeded"), derandomize=False, max_examples=2000
)
hypothesis.settings.load_profile("seeded")
# Hypothesis would also draw on the constants of whichever modules earlier tests had imported, which no seed fixes.
providers._get_local_constants = providers.Constants

# The files that take longest go first, so that no worker is left alone with one at the end.
SLOWEST = ("tests/web/", "tests/test_docs.py", "tests/team/", "tests/loop/")


def pytest_configure():
    # As the command does: nearly all that imports make lives until the end.
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)


def pytest_collection_modifyitems(items):
    items.sort(key=lambda item: not item.nodeid.startswith(SLOWEST))
    gc.freeze()


@pytest.fixture(scope="session")
def dead_url():
    """A loopback address that refuses connections: its port is held, but nothing listens."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield f"http://127.0.0.1:{held.getsockname()[1]}"


@pytest.fixture(autouse=True)
def isolated(tmp_path, monkeypatch, dead_url):
    for name in list(os.environ):
        ours = name.startswith("BRIEFROOM_") and not name.startswith("BRIEFROOM_TEST_")
        if ours or name in (*SHORT_NAMES, *KEY_VARIABLES, *CERTIFICATE_VARIABLES) or name.lower().endswith("_proxy"):
            monkeypatch.delenv(name)
    proxies = {"http_proxy": dead_url, "https_proxy": dead_url, "no_proxy": "127.0.0.1,localhost"}
    for name, value in proxies.items():
        monkeypatch.setenv(name, value)
        monkeypatch.setenv(name.upper(), value)
    monkeypatch.setenv("BRIEFROOM_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("BRIEFROOM_WORKSPACE", str(tmp_path / "workspace"))
    monkeypatch.chdir(tmp_path)
    yield
    close_databases()


@pytest.fixture
def configure(monkeypatch):
    """Sets settings through the environment, so that child processes get them too: configure(openai__model="x")."""

    def set_values(**values):
        for name, value in values.items():
            monkeypatch.setenv(f"BRIEFROOM_{name.upper()}", str(value))

    return set_values


@pytest.fixture
def server():
    with LoopbackServer() as running:
        yield running


@pytest.fixture
def new_task():
    """Makes a Task from the settings as they stand at the call."""
    return lambda **fields: Task(load_settings(), **fields)


@pytest.fixture
async def new_gateway(new_task):
    """Makes a Gateway, whose `task` has the given fields, and closes it afterwards."""
    made = []

    def make(**fields):
        made.append(Gateway(new_task(**fields)))
        return made[-1]

    yield make
    for gateway in made:
        await gateway.close()


@pytest.fixture(scope="session")
def shared():
    """The folder of recordings and public data sets."""
    if not os.environ.get("BRIEFROOM_TEST_SHARED"):
        pytest.skip("needs the recorded data: set BRIEFROOM_TEST_SHARED to its folder")
    return Path(os.environ["BRIEFROOM_TEST_SHARED"])


@pytest.fixture(scope="session")
def _recordings(shared):
    spec = importlib.util.spec_from_file_location("recorded_web", shared / "tools" / "recorded_web.py")
    module = sys.modules["recorded_web"] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    with module.RecordedWeb() as web:
        yield web


@pytest.fixture
def recorded_web(_recordings, isolated, monkeypatch):
    """Real recordings of EDGAR, Wikidata, Wikipedia and the web, with the settings pointing at them."""
    _recordings.log.clear()
    _recordings.overrides.clear()
    _recordings.latency = 0
    for name, value in _recordings.settings().items():
        monkeypatch.setenv(name, value)
    return _recordings


@pytest.fixture
def model(configure):
    """A scripted model, with the settings pointing at it."""
    with ScriptedModel() as scripted:
        configure(openai__base_url=scripted.base_url, openai__model="scripted")
        yield scripted


@pytest.fixture
def search(server, configure):
    """A search engine that finds one page, on the port of Vestmark."""
    serve_search(server, configure)
    return server


@pytest.fixture
def ask():
    """Does one task in a new conversation, with the settings as they stand at the call."""

    def do_task(request, *, session_id=None, client=None, **options):
        return briefroom.ResearchAssistantAgent(session_id=session_id, client=client).execute_task(request, **options)

    return do_task


@pytest.fixture
def folder(tmp_path):
    """The workspace."""
    (tmp_path / "workspace").mkdir(exist_ok=True)
    return tmp_path / "workspace"

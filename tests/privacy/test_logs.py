import json
import logging

import pytest

from briefroom.logs import start_logging
from briefroom.privacy.term_lists import Edit, TermLists
from briefroom.settings import load_settings
from briefroom.store.database import close_databases


@pytest.fixture
def logged(capsys, monkeypatch):
    """Starts the log of a server, makes the call, and gives the one line that it wrote."""
    monkeypatch.setattr(logging.root, "handlers", [])

    def line(write):
        start_logging(load_settings(), server=True)
        write()
        return json.loads(capsys.readouterr().err)

    return line


def fail_on(name):
    try:
        raise KeyError(name)
    except KeyError:
        logging.getLogger("briefroom.test").exception("No entry for %s", name)


def test_a_message_and_its_traceback_are_masked(new_task, logged):
    TermLists(new_task()).edit(listed=Edit(after=["Globex"]))
    entry = logged(lambda: fail_on("Globex"))
    assert entry["message"] == "No entry for [TERM]"
    assert entry["traceback"].endswith("KeyError: '[TERM]'")


@pytest.mark.parametrize("fault", ["damaged database", "home is a file", "wrong address"])
def test_without_the_database_a_line_keeps_its_wording_and_loses_its_values(
    configure, new_task, logged, tmp_path, fault
):
    TermLists(new_task()).edit(listed=Edit(after=["Globex"]))
    close_databases()
    database = tmp_path / "home" / "briefroom.db"
    if fault == "damaged database":
        database.write_bytes(b"no database" * 100)
    else:
        configure(**{"home": database} if fault == "home is a file" else {"database__url": "nonsense"})
    entry = logged(lambda: fail_on("Globex"))
    assert "Globex" not in repr(entry)
    assert entry["message"] == "No entry for …"
    assert entry["traceback"].endswith("KeyError")
    assert "database" in entry["withheld"] or "home folder" in entry["withheld"]


def test_a_librarys_broken_call_is_not_printed_as_it_is(configure, logged):
    configure(privacy__terms="Globex")
    entry = logged(lambda: logging.getLogger("library").warning("Globex sent %d", "Globex"))
    assert "Globex" not in repr(entry)
    assert entry["place"].startswith("test_logs:")

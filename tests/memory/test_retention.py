import pytest
from sqlalchemy import update

from briefroom.models import Scope, TaskOptions
from briefroom.runs.locks import working_on
from briefroom.runs.retention import DAY_SECONDS, erase_expired
from briefroom.store.audit import AuditLog, audit
from briefroom.store.journal import Runs, runs
from tests.store.conftest import database, on_postgres, postgres  # noqa: F401
from tests.store.test_stores import everything

pytestmark = pytest.mark.usefixtures("database")


def let_days_pass(task, days):
    task.database.execute(update(runs).values(created_at=runs.c.created_at - days * DAY_SECONDS))
    task.database.execute(update(audit).values(at=audit.c.at - days * DAY_SECONDS))


def test_unused_conversations_go_once_the_setting_asks_and_files_stay(ask, new_task, configure, folder):
    task = new_task()
    (folder / "depot.txt").write_text("The Walrus depot handles 7,400 parcels a day.")
    old = ask("How many parcels does the depot handle, according to my files?")
    ask("Create a file notes.txt with the text Zebrafish")
    still_used = ask("What is 2+2?", session_id="long")
    theirs = Runs(task.database, "bo").create("", "s", "Narwhal", TaskOptions(), "workspace")
    Runs(task.database, "bo").update(theirs.id, status="failed")
    AuditLog(task.database, Scope(owner="bo")).add(theirs.id, "Search", "host", "Narwhal", [])
    AuditLog(task.database, task.scope).add("", "Search", "host", "Puffin", [])
    let_days_pass(task, 31)
    assert ask("What is 3+3?", session_id="long").notices == []
    assert all(trace in everything(task.database) for trace in (old.run_id, "Walrus", "Zebrafish", "Narwhal", "Puffin"))

    configure(memory__keep_days=30)
    [notice] = ask("What is 4+4?").notices
    assert notice.startswith("Erased 2 conversation(s) that had not been used for 30 day(s)")
    left = everything(task.database)
    assert [trace for trace in (old.run_id, "Zebrafish", "Narwhal", "Puffin") if trace in left] == []
    assert Runs(task.database, task.scope.owner).result(still_used.run_id) == still_used
    [entry] = AuditLog(task.database, Scope(owner="bo")).latest()
    assert entry.service == "1 entry was erased by memory.keep_days"
    erase_expired(later := new_task(scope=Scope(owner="bo")), 30)
    assert later.notices[0].startswith("Erased 1 conversation(s)")
    assert (folder / "notes.txt").read_text().strip() == "Zebrafish"
    assert ask("What is 5+5?").notices == []


def test_an_old_run_that_is_being_worked_on_stays(ask, new_task, configure):
    task = new_task()
    mine = Runs(task.database, task.scope.owner)
    resumed = mine.create("", "s", "Ask", TaskOptions(), "workspace")
    let_days_pass(task, 2)
    configure(memory__keep_days=1)
    with working_on(task.settings.home, resumed.id):
        assert ask("What is 2+2?").notices == []
    assert mine.get(resumed.id)

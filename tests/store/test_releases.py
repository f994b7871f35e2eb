"""What each release stored opens, whole, in this one."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from briefroom.memory.forgetting import all_runs, forget
from briefroom.memory.recall import Memory
from briefroom.privacy.redaction import client_safe_text
from briefroom.records import open_records
from briefroom.store.audit import AuditLog
from briefroom.store.journal import Runs
from briefroom.store.users import Users
from tests.store.releases.make import WORKSPACE


@pytest.fixture(params=sorted(Path(__file__).with_name("releases").glob("*.sql")), ids=lambda path: path.stem)
def task(request, tmp_path, folder, new_task):
    (tmp_path / "home").mkdir()
    with closing(sqlite3.connect(tmp_path / "home" / "briefroom.db")) as connection:
        connection.executescript(request.param.read_text("utf-8").replace(WORKSPACE, str(folder)))
    return new_task()


def test_records_terms_and_users_are_there(task):
    [record] = open_records(task).find("Fjell")
    assert record.revenue == "EUR 40 million (2025)"
    assert client_safe_text(task, "Narwhal and Quillback").text == "[REDACTED] and [REDACTED]"
    assert Users(task.database).check_password("first", "correct horse")


def test_a_user_can_log_in_and_the_audit_log_counts_what_is_erased(task):
    people, log = Users(task.database), AuditLog(task.database, task.scope)
    owner = people.owner_of("first")
    assert people.has_login(owner, people.start_login(owner, 60))
    log.add("", "Tavily", "api.example", "ferries", [])
    count = len(log.latest())
    forget(task.database, task.scope, all_runs(task.database, task.scope))
    assert [entry.erased for entry in log.latest()] == [count]


def test_an_answer_keeps_its_claims_sources_and_summary(task):
    runs = Runs(task.database, task.scope.owner)
    [run] = runs.in_session("answered")
    [claim] = runs.result(run.id).claims
    [source] = runs.sources(run.id, claim.sources)
    assert (claim.verdict, claim.quote) == ("supported", source.text)
    assert [summary.run_id for summary in Memory(task).relevant("Bergen depot", 5)] == [run.id]


@pytest.mark.usefixtures("task")
def test_a_waiting_run_goes_on(ask, folder):
    assert ask("Yes", session_id="waiting").status == "completed"
    assert (folder / "deals").is_dir()


@pytest.mark.usefixtures("task")
def test_a_second_briefing_knows_the_first(ask):
    assert "Nothing new was found" in ask("Briefing for Fjell AB", offline=True).answer

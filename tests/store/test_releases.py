"""What each release stored opens, whole, in this one."""

import json
import shutil
import sqlite3
import time
from contextlib import closing
from pathlib import Path

import pytest
from sqlalchemy import update

from briefroom import ResearchAssistantAgent, __version__
from briefroom.export.evidence import evidence_of_file
from briefroom.memory.forgetting import all_runs, forget
from briefroom.memory.recall import Memory
from briefroom.privacy.redaction import client_safe_text
from briefroom.readers import reading
from briefroom.records import open_records
from briefroom.store.audit import AuditLog
from briefroom.store.cache import cache
from briefroom.store.journal import Runs, runs
from briefroom.store.users import Users
from briefroom.web.messages import turn_props
from briefroom.web.turns import RunView
from tests.store.releases.interface import interface
from tests.store.releases.make import HOUSE_RULE, serve_sources, stand_ins
from tests.support.command import briefroom
from tests.support.scripted_model import call, source_number, text_of

DATABASES = sorted(Path(__file__).with_name("releases").glob("*.sql"))
WHOLE = [path for path in DATABASES if path.with_suffix("").is_dir()]
CLIENT = "Vestmark Port"
whole = pytest.mark.parametrize("task", WHOLE, indirect=True, ids=lambda path: path.stem)


@pytest.fixture(params=DATABASES, ids=lambda path: path.stem)
def task(request, tmp_path, folder, new_task):
    dump = request.param.read_text("utf-8")
    for stand_in, value in stand_ins(folder).items():
        dump = dump.replace(stand_in, value)
    (tmp_path / "home").mkdir()
    with closing(sqlite3.connect(tmp_path / "home" / "briefroom.db")) as connection:
        connection.executescript(f"PRAGMA synchronous=OFF; {dump}")
    if request.param in WHOLE:
        shutil.copytree(request.param.with_suffix(""), tmp_path, dirs_exist_ok=True)
    return new_task()


def briefing_in(folder):
    [path] = folder.glob("briefings/halden-*.md")
    return path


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
    mine = Runs(task.database, task.scope.owner)
    [run] = mine.in_session("answered")
    [claim] = mine.result(run.id).claims
    [source] = mine.sources(run.id, claim.sources)
    assert (claim.verdict, claim.quote) == ("supported", source.text)
    assert [summary.run_id for summary in Memory(task).relevant("Bergen depot", 5)] == [run.id]


@pytest.mark.usefixtures("task")
def test_a_waiting_run_goes_on(ask, folder):
    assert ask("Yes", session_id="waiting").status == "completed"
    assert (folder / "deals").is_dir()


@pytest.mark.usefixtures("task")
def test_a_second_briefing_knows_the_first(ask):
    assert "Nothing new was found" in ask("Briefing for Fjell AB", offline=True).answer


def test_this_release_has_a_sample():
    assert any(path.stem.partition("-")[0] == __version__ for path in WHOLE)


@whole
@pytest.mark.filterwarnings("error::pydantic.warnings.UnsupportedFieldAttributeWarning")
def test_the_settings_load_and_nothing_is_gone_from_the_interface(task):
    assert (task.settings.warnings, task.settings.privacy.terms) == ([], ["Puffin"])
    promised = Path("interface.txt").read_text("utf-8").splitlines()
    assert set(promised) - set(interface(task.settings)) == set()


@whole
@pytest.mark.usefixtures("task")
def test_a_models_runs_go_on_from_their_sources_with_the_users_prompts(model, server, monkeypatch, ask):
    def answer(body):
        return [call("simple_answer", answer=f"Revenue was $4.20 billion [{source_number(body, 'XBRL')}].")]

    for name, value in serve_sources(server).items():
        monkeypatch.setenv(name, value)
    model.rounds = [answer]
    replied = ask("The latest", session_id="asked", client=CLIENT)
    resumed = ResearchAssistantAgent(client=CLIENT).resume()
    assert [result.session_id for result in (replied, resumed)] == ["asked", "broken off"]
    for result in (replied, resumed):
        assert (result.status, [claim.verdict for claim in result.claims]) == ("completed", ["supported"])
    assert all(HOUSE_RULE in text_of(body) for body in model.bodies)
    assert server.requests == []


@whole
def test_the_cache_serves_a_briefing_offline(task, ask):
    task.database.execute(update(cache).values(stored_at=time.time()))
    assert "$4.20 billion" in ask("Generate a company briefing for Halden Robotics", offline=True).answer


@whole
def test_every_chat_is_shown_and_recalled(task, ask):
    mine, shown = Runs(task.database, task.scope.owner), {}
    for run in map(mine.get, task.database.scalars(runs.select())):
        view = RunView(run, mine.events(run.id))
        shown[run.session_id] = turn_props(run, view.turn, {}, is_last=True)
    assert {session: props["status"] for session, props in shown.items()} == {
        **dict.fromkeys(["briefed", "answered", "filer"], "completed"),
        **dict.fromkeys(["waiting", "asked"], "needs_input"),
        "broken off": "partial",
    }
    assert "<table>" in shown["filer"]["answer"]
    assert "Halden Robotics" in ask("What did I ask before?", offline=True).answer


@whole
def test_a_saved_briefing_keeps_its_evidence_and_is_checked_and_exported(task, folder):
    path = briefing_in(folder)
    evidence = evidence_of_file(task, path.relative_to(folder).as_posix())
    assert len(evidence.claims) > 40
    assert {claim.verdict for claim in evidence.claims} == {"supported"}

    mine = Runs(task.database, task.scope.owner)
    sources = {f"{source.n}.md": source.text for source in mine.sources(mine.in_session("filer")[0].id)}
    for name, text in sources.items():
        Path(name).write_text(text, "utf-8")
    Path("edited.md").write_text(path.read_text("utf-8").replace("$2.90 billion", "$2.80 billion"), "utf-8")
    claims = json.loads(briefroom("check", "edited.md", "--json", "--offline", "--source", *sources).stdout)
    marked = [claim["text"] for claim in claims if claim["verdict"] == "unsupported"]
    assert ["$2.80 billion" in text for text in marked] == [True], marked
    assert sum(claim["verdict"] == "supported" for claim in claims) > 40

    for name in ("copy.docx", "copy.xlsx"):
        done = briefroom("export", path, "--to", name.partition(".")[2], "--output", Path(name).absolute())
        assert done.returncode == 0, done.stderr
        assert "Robot arms" in reading.parse(Path(name).read_bytes(), name).text

import json
import subprocess

import pytest

from briefroom import ResearchAssistantAgent
from briefroom.models import InputError, Noticed, TaskOptions
from briefroom.store.journal import Runs, TakenOverError
from tests.support.command import briefroom, briefroom_anew, command, run_module
from tests.support.scripted_model import call

REQUEST = "Research the port of Vestmark and note it in log.md"
EVENTS = 14
MODEL_REPLIES = (1, 2, 5, 6)


@pytest.fixture
def script(model, search, folder):
    (folder / "log.md").write_text("Start\n")
    model.rounds = [
        [call("web_search", query="Vestmark port")],
        [
            call("update_local_file", path="log.md", content="Vestmark\n", mode="append"),
            call("create_report", title="Port", content="The port employs 1,250 people [1]."),
            call("report_completion", summary="Done"),
        ],
    ]


def crash(position, moment):
    return run_module("tests.loop.crash", REQUEST, position, moment)


@pytest.mark.usefixtures("script")
def test_the_kills_below_cover_the_whole_journal(new_task, ask):
    events = Runs(new_task().database, "local").events(ask(REQUEST).run_id)
    assert len(events) == EVENTS
    assert tuple(e.position for e in events if e.type in ("reasoned", "actions_chosen")) == MODEL_REPLIES


# Just before a position is stored, its work is done and unrecorded, which is the harder case of the two.
@pytest.mark.parametrize(
    ("position", "moment"), [*((n, "before") for n in range(EVENTS)), *((n, "after") for n in MODEL_REPLIES)]
)
@pytest.mark.usefixtures("script")
def test_a_killed_run_is_finished_with_nothing_done_twice(model, search, folder, position, moment):
    assert crash(position, moment).returncode not in (0, 1)
    result = ResearchAssistantAgent().resume()
    reply_was_lost = moment == "before" and position in MODEL_REPLIES
    assert (result.status, result.claims[0].verdict) == ("completed", "supported")
    assert (len(model.requests), len(search.requests_to("/tavily"))) == (4 + reply_was_lost, 1)
    assert (folder / "log.md").read_text() == "Start\nVestmark\n"
    assert len(list((folder / "reports").iterdir())) == 1


@pytest.mark.usefixtures("script")
def test_the_resume_command_finishes_the_latest_run_once():
    crash(5, "after")
    assert json.loads(briefroom("resume", "--json").stdout)["status"] == "completed"
    with pytest.raises(InputError, match="no interrupted run"):
        ResearchAssistantAgent().resume()


def test_a_writer_that_lost_its_run_can_write_no_more(new_task):
    runs = Runs(new_task().database, "local")
    run = runs.create("", "s", "Hello", TaskOptions(), "workspace")
    paused = runs.claim(run.id)
    runs.claim(run.id)
    with pytest.raises(TakenOverError), runs.database.write() as connection:
        paused.append(connection, Noticed(text="Late"))
    assert runs.events(run.id) == []


def test_processes_share_a_new_home():
    started = [
        subprocess.Popen(command("--instruction", f"What is {n} + 1?"), stdout=subprocess.DEVNULL) for n in range(3)
    ]
    assert [process.wait() for process in started] == [0, 0, 0]
    assert len(json.loads(briefroom("memory", "list", "--json").stdout)) == 3


def test_a_damaged_database_is_named_and_left_alone(tmp_path):
    database = tmp_path / "home" / "briefroom.db"
    database.parent.mkdir()
    database.write_bytes(b"not a database" * 500)
    done = briefroom("--instruction", "What is 1 + 1?")
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)
    assert "is damaged" in done.stderr
    assert database.read_bytes() == b"not a database" * 500


def test_a_full_disk_is_named_and_destroys_nothing(ask):
    resource = pytest.importorskip("resource", reason="needs POSIX limits to imitate a full disk")
    briefroom("--instruction", "What is 1 + 1?")

    def leave_little_room():
        resource.setrlimit(resource.RLIMIT_FSIZE, (50_000, 50_000))

    done = briefroom_anew("--instruction", "What is 2 + 2?", preexec_fn=leave_little_room)
    assert done.returncode == 1
    assert "Free some disk space" in done.stderr
    assert "Traceback" not in done.stderr
    assert "What is 1 + 1?" in ask("What did I ask before?").answer

import json
import signal
import sys
import threading

import pytest
from sqlalchemy import text

from briefroom.settings import load_settings
from briefroom.store.database import open_database
from briefroom.store.journal import Runs
from tests.api.serving import Api
from tests.support.command import briefroom
from tests.support.company_sources import CompanySources
from tests.support.scripted_model import call
from tests.support.server import Response
from tests.team.processes import eventually

APPEND = [
    call("update_local_file", path="log.txt", content="once", mode="append"),
    call("report_completion", summary="Done."),
]
needs_signals = pytest.mark.skipif(not hasattr(signal, "SIGSTOP"), reason="needs POSIX signals")


@pytest.fixture
def team(on_postgres, configure):
    configure(worker__dead_after_seconds=4)


class HeldModel:
    """Holds each request for an action until it is released. The action appends a word to a file."""

    def __init__(self, model, folder):
        self.asked, self.release, self.file = 0, threading.Event(), folder / "log.txt"
        self.file.write_text("")
        model.rounds = [self._act]

    def _act(self, body):
        self.asked += 1
        self.release.wait(90)
        return APPEND


def endings(api, run_id):
    return [event["result"]["status"] for event in api.events(run_id) if event["type"] == "run_ended"]


def test_any_server_streams_answers_stops_and_serves_any_run(team, model, serve, processes):
    write = [call("create_local_file", path="port.txt", content="Oslo"), call("report_completion", summary="Done.")]
    model.rounds = [[call("clarification", questions=["Which port?"])], write]
    here, there = serve(), serve()
    waiting, dropped = here.start("Note the port"), here.start("Never mind")
    assert there.post(f"/v1/runs/{dropped}/cancel").json()["status"] == "cancelled"
    assert (there.status(waiting), model.requests) == ("queued", [])

    processes.workers(1)
    assert endings(there, waiting) == ["needs_input"]
    there.post(f"/v1/runs/{waiting}/reply", json={"text": "Oslo"}).raise_for_status()
    assert (endings(here, waiting), endings(here, dropped)) == (["needs_input", "completed"], ["cancelled"])
    assert there.get(f"/v1/runs/{waiting}/files/port.txt").text.strip() == "Oslo"
    assert "Which port?" in there.chat("Note another port").choices[0].message.content

    model.intercept = lambda body: Response(delay=60)
    slow = here.start("Take your time")
    eventually(lambda: there.status(slow) == "running")
    there.post(f"/v1/runs/{slow}/cancel")
    assert endings(here, slow) == ["cancelled"]
    assert here.get("/v1/runs/a%00b").status_code == 404


def test_the_limit_of_runs_holds_across_servers(team, serve, configure):
    configure(server__max_concurrent_runs=2)
    here, there = serve(), serve()
    here.start("One", session_id="s")
    assert there.post("/v1/runs", json={"topic": "Again", "session_id": "s"}).status_code == 429
    there.start("Two")
    assert here.post("/v1/runs", json={"topic": "Three"}).status_code == 429


@pytest.mark.parametrize("how", ["kill", "terminate"])
def test_another_worker_finishes_a_dead_workers_run(team, model, folder, serve, processes, how):
    held, api, [first] = HeldModel(model, folder), serve(), processes.workers(1)
    run_id = api.start("Append to log.txt", yes=True)
    eventually(lambda: held.asked)
    getattr(first, how)()
    first.wait()
    held.release.set()
    processes.workers(1)
    assert (endings(api, run_id), held.file.read_text().split()) == (["completed"], ["once"])
    assert len(model.requests) == 3


@needs_signals
def test_a_paused_worker_neither_writes_nor_takes_the_run_back(team, model, folder, serve, processes):
    held, api, [paused] = HeldModel(model, folder), serve(), processes.workers(1)
    run_id = api.start("Append to log.txt", yes=True)
    eventually(lambda: held.asked)
    paused.send_signal(signal.SIGSTOP)
    held.release.set()
    successor_held = HeldModel(model, folder)
    [successor] = processes.workers(1)
    eventually(lambda: successor_held.asked)
    runs = Runs(open_database(load_settings()), "local")
    before = runs.get(run_id), runs.events(run_id)

    paused.send_signal(signal.SIGCONT)
    processes.said(paused, "was taken over")
    assert ((runs.get(run_id), runs.events(run_id)), held.file.read_text()) == (before, "")

    # The woken worker is a good worker again, and its giving up did not take the run off the queue.
    successor.kill()
    successor_held.release.set()
    assert (endings(api, run_id), held.file.read_text().split()) == (["completed"], ["once"])


def test_a_worker_frozen_in_a_transaction_does_not_hold_its_run_for_ever(team, model, folder, serve, processes):
    held, api, [frozen] = HeldModel(model, folder), serve(), processes.workers(1)
    run_id = api.start("Append to log.txt", yes=True)
    eventually(lambda: held.asked)
    name = processes.said(frozen, r"Worker (\S+) is ready")[1]
    # A session in the worker's name stands for the one that it had open when it froze.
    session = open_database(load_settings()).engine.connect()
    session.execute(text("SELECT set_config('application_name', :name, false)"), {"name": name})
    session.execute(text("SELECT * FROM runs FOR UPDATE"))
    frozen.kill()
    held.release.set()
    processes.workers(1)
    assert endings(api, run_id) == ["completed"]
    session.invalidate()


def test_the_secs_rate_limit_holds_across_workers(team, search, configure, serve, processes):
    configure(**CompanySources(search).settings, worker__concurrency=2)
    api = serve()
    processes.workers(2)
    # Each client has a cache of its own, so every run asks the SEC.
    run_ids = [api.start("Generate a company briefing for HLDR", client=f"client-{n}") for n in range(4)]
    assert [api.result(run_id)["status"] for run_id in run_ids] == ["completed"] * 4
    with open_database(load_settings()).read() as connection:
        assert connection.scalar(text("SELECT count(DISTINCT executor_id) FROM dbos.workflow_status")) == 2
    times = sorted(request.at for request in search.requests_to("/sec"))
    assert len(times) >= 16
    assert times[-1] - times[0] >= (len(times) - 2) / 10


def test_a_single_user_imports_neither_dbos_nor_psycopg(processes):
    script = (
        "import sys, briefroom, briefroom.api_server as api, briefroom.cli.app, briefroom.mcp_server;"
        "api.create_app(); briefroom.ResearchAssistantAgent().execute_task('What is 2+2?');"
        "print('imported:', [name for name in ('dbos', 'psycopg') if name in sys.modules])"
    )
    assert processes.said(processes.start([sys.executable, "-c", script]), r"imported: (.*\])")[1] == "[]"
    refused = briefroom("worker")
    assert (refused.returncode, "PostgreSQL" in refused.stderr) == (2, True)


def test_doctor_and_the_servers_log_say_when_there_is_no_worker(team, processes):
    def state():
        found = json.loads(briefroom("doctor", "--offline", "--json").stdout)
        return next(finding["state"] for finding in found if finding["part"] == "Workers")

    server, url = processes.server()
    with Api(url) as api:
        api.start("What is 2+2?")
    processes.said(server, "No worker is at work")
    assert state() == "problem"
    processes.workers(1)
    assert state() == "ok"


def test_a_run_outlasts_an_outage_of_the_database(team, postgres, model, folder, serve, processes):
    held, api, [worker] = HeldModel(model, folder), serve(), processes.workers(1)
    run_id, name = api.start("Append to log.txt", yes=True), open_database(load_settings()).url.database
    eventually(lambda: held.asked)
    postgres.execute(f"ALTER DATABASE {name} ALLOW_CONNECTIONS false")
    postgres.execute(f"SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE datname = '{name}'")
    held.release.set()
    eventually(lambda: processes.log(worker).count("briefroom.team.worker") >= 4)
    assert api.get("/health").status_code == api.get(f"/v1/runs/{run_id}").status_code == 503
    assert name not in api.get("/health").text + api.get("/v1/models").text
    postgres.execute(f"ALTER DATABASE {name} ALLOW_CONNECTIONS true")
    assert (endings(api, run_id), held.file.read_text().split()) == (["completed"], ["once"])

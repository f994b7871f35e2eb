import json
import re
import subprocess
import sys

import pytest

from briefroom.models import TaskOptions
from briefroom.runner import Runner
from briefroom.settings import load_settings
from tests.support.scripted_model import call, text_of
from tests.support.server import Response

BRIEFING = "Generate a company briefing for Halden Robotics"


def test_a_run_is_followed_from_any_position_and_its_file_fetched(sources, serve, folder):
    api = serve()
    run_id = api.start(BRIEFING, depth="quick")
    events = api.events(run_id)
    assert [event["position"] for event in events] == list(range(len(events)))
    assert (events[0]["type"], events[-1]["type"]) == ("run_started", "run_ended")
    assert api.events(run_id, params={"start": 3}) == api.events(run_id, headers={"last-event-id": "2"}) == events[3:]
    assert api.events(run_id, params={"start": 999}) == []
    result = api.result(run_id)
    [path] = api.get(f"/v1/runs/{run_id}/files").json()["files"]
    download = api.get(f"/v1/runs/{run_id}/files/{path}")
    assert (result["files"], download.text.strip()) == ([path], result["answer"].strip())
    assert download.headers["content-disposition"].startswith("attachment")
    (folder / "private.txt").write_text("Not the run's")
    for other in ("private.txt", "briefings%2F..%2Fprivate.txt", "..%2Fhome%2Fbriefroom.db"):
        assert api.get(f"/v1/runs/{run_id}/files/{other}").status_code == 404


def test_topic_context_draft_and_depth_reach_the_run(model, serve):
    model.rounds = [[call("simple_answer", answer="Done.")]]
    api = serve()
    run_id = api.start("Ferry markets", context="For the board", draft="Ferries matter because", depth="thorough")
    api.result(run_id)
    assert all(said in text_of(model.bodies[0]) for said in ("Ferry markets", "For the board", "Ferries matter"))
    assert Runner(load_settings()).runs("local").get(run_id).options.depth == "thorough"


def test_cancel_resume_and_reply(model, serve):
    model.rounds = [[call("clarification", questions=["Which port?"])], [call("simple_answer", answer="Done.")]]
    model.intercept = lambda body: Response(delay=60)
    api = serve()
    run = f"/v1/runs/{(run_id := api.start('Describe the port'))}"
    assert api.get(f"{run}/result", params={"wait": False}).status_code == 409
    assert api.post(f"{run}/reply", json={"text": "Oslo"}).status_code == 409
    assert api.post(f"{run}/cancel").json()["status"] == "cancelled"
    model.intercept = lambda body: None
    assert api.post(f"{run}/resume").status_code == 202
    assert api.result(run_id)["status"] == "needs_input"
    assert "Which port?" in api.get(run).json()["question"]["text"]
    api.post(f"{run}/reply", json={"text": "Oslo"}).raise_for_status()
    assert api.result(run_id)["answer"].startswith("Done.")
    assert api.post(f"{run}/cancel").json()["status"] == "completed"


def test_a_run_whose_process_died_says_so_and_can_be_resumed(serve, folder):
    runs = Runner(load_settings()).runs("local")
    run = runs.create("", "s", "What is 2+2?", TaskOptions(), str(folder))
    runs.claim(run.id, status="running")
    api = serve()
    assert api.status(run.id) == "interrupted"
    assert api.events(run.id)[-1]["error"]["code"] == "run_interrupted"
    api.post(f"/v1/runs/{run.id}/resume")
    assert "4" in api.result(run.id)["answer"]


def test_simultaneous_runs_are_not_mixed_up(serve):
    api = serve()
    started = {number: api.start(f"What is {number} + 100?") for number in range(20)}
    assert all(f"{number + 100}" in api.result(run_id)["answer"] for number, run_id in started.items())


@pytest.mark.parametrize("body", [b"{", b"\xff", b"[" * 100_000, b"[]", b'{"topic": "\\ud800", "\\ud800": 1}'])
def test_a_broken_body_is_a_plain_error(serve, body):
    response = serve().post("/v1/runs", content=body, headers={"content-type": "application/json"})
    assert (response.status_code, response.json()["error"]["type"]) == (400, "invalid_request_error")


def test_the_docs_load_nothing_from_other_hosts(serve):
    api = serve()
    page = api.get("/docs").text
    assert "://" not in page
    assets = re.findall(r'(?:src|href)="([^"]+)"', page)
    assert assets
    assert all(api.get(asset).status_code == 200 for asset in assets)


def test_the_api_keeps_to_its_own_specification(serve, configure, tmp_path):
    configure(server__requests_per_minute=100_000, execution__max_searches_total=0)
    api = serve(offline=True)
    run_id = api.start("What is 2+2?")
    api.result(run_id)
    (tmp_path / "schemathesis.toml").write_text(f'[parameters]\n"path.run_id" = {json.dumps(run_id)}\n')
    checks = "not_a_server_error,status_code_conformance,content_type_conformance,response_schema_conformance"
    options = f"--checks {checks} --phases examples,fuzzing --max-examples 15 --seed 1 --generation-database none"
    command = [sys.executable, "-m", "schemathesis.cli", "run", f"{api.url}/openapi.json", *options.split()]
    done = subprocess.run([*command, "--suppress-health-check", "all"], capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stdout + done.stderr
    assert re.search(r"Tested: 14\b", done.stdout), done.stdout

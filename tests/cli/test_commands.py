import json
import os
import re
import signal
import subprocess
import sys
import threading
from pathlib import Path

import pytest

from briefroom import ROOT
from tests.support.command import briefroom_anew, command
from tests.support.scripted_model import call, refusal, text_of
from tests.support.server import Response


def test_steps_go_to_stderr_and_the_answer_to_stdout():
    done = briefroom_anew("--instruction", "What is 2 + 2?")
    assert (done.returncode, done.stdout) == (0, "2 + 2 = 4\n")
    assert all(words in done.stderr for words in ("built-in planner", "Round 1", "calculator"))


def test_a_task_that_exports_and_reviews_nothing_loads_no_code_for_that():
    task = [sys.executable, "-X", "importtime", "-m", "briefroom", "--instruction", "What is 2 + 2?"]
    loaded = set(re.findall(r"briefroom\.(\w+)", subprocess.run(task, capture_output=True, encoding="utf-8").stderr))
    assert ("tools" in loaded, loaded & {"api", "export", "review", "web"}) == (True, set())


def test_a_confirmation_without_a_terminal_leaves_the_run_waiting(folder):
    done = briefroom_anew("--instruction", "Create a folder called deals", "--json")
    assert (done.returncode, json.loads(done.stdout)["status"], (folder / "deals").exists()) == (
        3,
        "needs_input",
        False,
    )
    assert briefroom_anew("resume", "--yes").returncode == 0
    assert (folder / "deals").is_dir()


def test_the_script_opens_a_chat():
    typed = "Create a folder called deals\nyes\nWhat did I ask before?\nexit\nWhat is 2 + 2?\n"
    done = subprocess.run([sys.executable, ROOT / "sgr_agent.py"], input=typed, capture_output=True, encoding="utf-8")
    assert done.returncode == 0
    assert all(words in done.stdout for words in ("Create the folder deals?", "Created the folder", "You asked"))
    assert "= 4" not in done.stdout


def test_the_demo_is_three_tasks_in_one_conversation():
    results = json.loads(briefroom_anew("--demo", "--offline", "--json").stdout)
    assert [result["status"] for result in results] == ["completed"] * 3
    assert len({result["session_id"] for result in results}) == 1
    assert all(results[n]["files"][0] in results[2]["answer"] for n in (0, 1))


def test_a_wrong_setting_is_one_line_and_status_2(monkeypatch):
    monkeypatch.setenv("MAX_ROUNDS", "many")
    done = briefroom_anew("--instruction", "Hello")
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert "MAX_ROUNDS" in done.stderr


def test_a_wrong_key_is_named_without_the_key(model, configure):
    configure(openai__api_key="sk-very-secret-key")
    model.intercept = lambda body: refusal("Incorrect API key provided: sk-very-secret-key", 401)
    done = briefroom_anew("--instruction", "Hello", "--verbose")
    assert (done.returncode, done.stderr.count("BRIEFROOM_OPENAI__API_KEY")) == (1, 1)
    assert not any(words in done.stderr + done.stdout for words in ("very-secret", "Traceback"))


@pytest.mark.skipif(os.name == "nt", reason="sends a POSIX signal")
def test_ctrl_c_stops_cleanly(model):
    asked = threading.Event()
    model.intercept = lambda body: asked.set() or Response(delay=60)
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(
        command("-i", "Hello", "--json"), preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL), **pipes
    ) as process:
        assert asked.wait(60)
        process.send_signal(signal.SIGINT)
        stdout, stderr = process.communicate()
    assert (process.returncode, json.loads(stdout)["status"]) == (1, "cancelled")
    assert "Traceback" not in stderr


def test_a_strange_title_is_saved_and_shown_in_a_locale_that_is_not_utf_8(model, folder):
    write = call("create_report", title="β 株 / " * 84, content="Plain \x1b[2Jwords.")
    model.rounds = [[write, call("report_completion", summary="")]]
    done = briefroom_anew(
        "-i", "Отчёт", env=os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    )
    [saved] = (folder / "reports").iterdir()
    assert (done.returncode, len(saved.name) < 120) == (0, True)
    assert "株" in done.stdout
    assert "\x1b" not in done.stdout


def test_check_exits_with_3_for_an_unsupported_claim(server, configure):
    configure(web__allow_hosts="127.0.0.1")
    server.routes["/page"] = Response("The yard employs 310 people. " * 10, content_type="text/plain")
    Path("source.txt").write_text("Sales rose 4% in 2025.")
    Path("memo.md").write_text("Sales rose 4% in 2025 [1]. The yard employs 130 people [2].")
    done = briefroom_anew("check", "memo.md", "--source", "source.txt", "--source", f"{server.url}/page", "--json")
    assert (done.returncode, [claim["verdict"] for claim in json.loads(done.stdout)]) == (
        3,
        ["supported", "unsupported"],
    )
    assert briefroom_anew("check", "memo.md", "--source", "missing.txt").returncode == 2


def test_redact_never_writes_over_the_original():
    Path("memo.txt").write_text("Write to ann@example.com.")
    assert briefroom_anew("redact", "memo.txt", "--output", "memo.txt").returncode == 2
    assert "an e-mail address" in briefroom_anew("redact", "memo.txt").stdout
    assert Path("memo.client-safe.txt").read_text() == "Write to [REDACTED]."
    assert Path("memo.txt").read_text() == "Write to ann@example.com."


def test_audit_lists_what_left(search, ask):
    ask("How busy is the port of Vestmark?")
    entries = json.loads(briefroom_anew("audit", "--json").stdout)
    assert any(entry["service"] == "Tavily" and "Vestmark" in entry["sent"] for entry in entries)


def test_doctor_says_what_works_which_fallback_is_used_and_what_to_fix(model, search):
    model.rounds = [
        [call("web_search", query="Vestmark pilots")],
        lambda body: [call("simple_answer", answer=re.search(r"employs \d+ pilots", text_of(body))[0])],
    ]
    model.intercept = lambda body: (
        refusal("tool_choice must be a string") if isinstance(body["tool_choice"], dict) else None
    )
    done = briefroom_anew("doctor", "--json")
    found = {finding["part"]: finding for finding in json.loads(done.stdout)}
    states = [found[part]["state"] for part in ("Model", "Search", "SEC EDGAR", "Wikidata")]
    assert (done.returncode, states) == (3, ["ok", "ok", "note", "problem"])
    assert 'fallback (tool_choice "required")' in found["Model"]["detail"]
    assert "sources.contact" in found["SEC EDGAR"]["detail"]

"""Looking at what a hosted model would be sent, from the console, before agreeing."""

import json

import pytest

from tests.support.command import briefroom
from tests.support.scripted_model import call

REQUEST = "What does memo.md say?"


@pytest.fixture(autouse=True)
def memo(model, configure, folder):
    configure(openai__hosted=True)
    (folder / "memo.md").write_text("The plan is to close the foundry and sell the harbour crane.")
    model.rounds = [[call("read_local_file", path="memo.md")], [call("simple_answer", answer="It is a plan.")]]


def reply(message):
    done = briefroom("--session", "s", "--instruction", message, "--json")
    return json.loads(done.stdout), done


@pytest.mark.parametrize("word", ["show", "Show."])
def test_show_leaves_the_task_waiting_and_sends_nothing(model, word):
    asked, done = reply(REQUEST)
    assert "`show`" in done.stderr
    calls = len(model.bodies)
    shown, done = reply(word)
    assert "sell the harbour crane" in done.stderr
    assert (shown["run_id"], shown["status"], done.returncode) == (asked["run_id"], "needs_input", 3)
    assert len(model.bodies) == calls
    ended, _ = reply("yes")
    assert (ended["run_id"], ended["status"]) == (asked["run_id"], "completed")


def test_the_chat_shows_and_masks_too(model):
    done = briefroom("--session", "s", stdin=f"{REQUEST}\nshow\nmask foundry\nyes\n")
    assert (done.stderr.count("harbour crane"), done.stderr.count("close the foundry")) == (2, 1)
    sent = json.dumps(model.bodies)
    assert ("harbour crane" in sent, "foundry" in sent) == (True, False)


def test_a_request_that_opens_with_show_is_a_new_task():
    asked, _ = reply(REQUEST)
    assert reply("show me the last briefing")[0]["run_id"] != asked["run_id"]

import pytest

from briefroom.models import Reasoned, TaskOptions, Turn
from briefroom.store.journal import Runs
from briefroom.web.threads import Thread
from briefroom.web.turns import RunView


@pytest.mark.parametrize(
    "thread",
    [
        pytest.param(Thread("monday", ""), id="plain"),
        pytest.param(Thread("a/b?ä", "Fjord & Co"), id="signs and a client"),
        pytest.param(Thread("~61-", ""), id="looks spelt out"),
    ],
)
def test_a_named_session_has_an_id_that_fits_an_address(thread):
    assert Thread.from_id(thread.id) == thread
    assert thread.id.strip("~0123456789abcdef") == "-"


@pytest.mark.parametrize(
    ("second_plan", "shown"),
    [
        pytest.param(["Write"], ["+Look up", "+Search", "-Write"], id="two done"),
        pytest.param(
            ["Search the news", "Write it"], ["+Look up", "-Search the news", "-Write it"], id="the rest reworded"
        ),
        pytest.param(["Look up", "Write"], ["-Look up", "-Write"], id="none done"),
    ],
)
def test_a_plan_item_is_ticked_when_the_next_round_starts_after_it(new_task, second_plan, shown):
    plans = (["Look up", "Search", "Write"], second_plan)
    events = [Reasoned(round=1, situation="", plan=plan, task_completed=False, turn=Turn()) for plan in plans]

    run = Runs(new_task().database, "local").create("", "a", "Ferries", TaskOptions(), "workspace")
    plan = RunView(run, events).turn.plan

    assert [("+" if item.done else "-") + item.text for item in plan] == shown

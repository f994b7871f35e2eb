import pytest

from briefroom.models import Progressed, Reasoned, TaskOptions, ToolCall, ToolStarted, Turn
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


def test_a_running_step_shows_how_far_it_has_come_and_the_journal_s_place_stays(new_task):
    run = Runs(new_task().database, "local").create("", "a", "Read it", TaskOptions(), "workspace")
    view = RunView(run, [ToolStarted(call=ToolCall(id="1", name="read_local_file", arguments="{}"), position=0)])

    view.apply(Progressed(text="Reading a.pdf: page 3 of 90"))

    assert (view.turn.rounds[0].steps[0].summary, view.position) == ("Reading a.pdf: page 3 of 90", 1)

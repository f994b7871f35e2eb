import pytest

from briefroom.models import Reasoned, TaskOptions, Turn
from briefroom.store.chats import Chats
from briefroom.store.journal import Runs
from briefroom.web.threads import Thread
from briefroom.web.turns import RunView


@pytest.fixture
def database(new_task):
    return new_task().database


def ask(database, session, request, *, owner="local", client=""):
    return Runs(database, owner).create(client, session, request, TaskOptions(), "workspace")


def test_chats_are_named_after_their_first_request_and_listed_by_their_last(database):
    first = ask(database, "a", "Ferries")
    ask(database, "b", "Trains")
    ask(database, "c", "Planes")
    ask(database, "a", "And 100% electric ones?")
    ask(database, "d", "Ferries too", client="Fjord")
    ask(database, "a", "Not mine", owner="other")
    chats = Chats(database, "local")

    def titles(**options):
        return [chat.title for chat in chats.latest("", **{"limit": 9} | options)]

    assert titles() == ["Ferries", "Planes", "Trains"]
    assert titles(limit=1, offset=1) == ["Planes"]
    assert titles(search="%") == ["Ferries"]
    chats.rename(first.id, " Sea\ntransport ")
    Chats(database, "other").rename(first.id, "Taken")
    assert titles(search="SEA") == ["Sea transport"]
    assert chats.clients() == ["Fjord"]


@pytest.mark.parametrize("thread", [Thread("monday", ""), Thread("a/b?ä", "Fjord & Co"), Thread("~61-", "")])
def test_a_named_session_has_an_id_that_fits_an_address(thread):
    assert Thread.from_id(thread.id) == thread
    assert thread.id.strip("~0123456789abcdef") == "-"


@pytest.mark.parametrize(
    ("second_plan", "shown"),
    [
        (["Write"], ["+Look up", "+Search", "-Write"]),
        (["Search the news", "Write it"], ["+Look up", "-Search the news", "-Write it"]),
        (["Look up", "Write"], ["-Look up", "-Write"]),
    ],
)
def test_a_plan_item_is_ticked_when_the_next_round_starts_after_it(database, second_plan, shown):
    plans = (["Look up", "Search", "Write"], second_plan)
    events = [Reasoned(round=1, situation="", plan=plan, task_completed=False, turn=Turn()) for plan in plans]

    plan = RunView(ask(database, "a", "Ferries"), events).turn.plan

    assert [("+" if item.done else "-") + item.text for item in plan] == shown

from briefroom.models import TaskOptions
from briefroom.store.chats import Chats
from briefroom.store.journal import Runs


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

import pytest

from briefroom.memory.recall import Memory
from briefroom.models import InputError, Scope
from briefroom.privacy.term_lists import Edit, TermLists
from briefroom.store.chats import Chats
from briefroom.web.clients import add_client, clients_of, remove_client, rename_client
from briefroom.workspace import Workspace


@pytest.fixture
def acme(new_task, ask):
    ask("Create Müller.md with the text Call them.", client="Acme Inc.")
    task = new_task(scope=Scope(client="Acme Inc."))
    TermLists(task).edit(listed=Edit(after=["Bluefin"]))
    return task


def test_a_renamed_client_keeps_their_work_and_their_protection(configure, new_task, acme):
    configure(privacy__local_only_clients="Acme Inc.")
    add_client(acme, "Rival")
    with pytest.raises(InputError, match="already a client"):
        rename_client(acme, "RIVAL")
    task = new_task(scope=Scope(client=rename_client(new_task(scope=acme.scope), "Maersk A/S")))

    assert clients_of(task) == ["Maersk A/S", "Rival"]
    assert (TermLists(task).never_send(), TermLists(task).local_only()) == (["Bluefin"], True)
    assert len(Chats(task.database, "local").latest("Maersk A/S", limit=9, search="MÜLLER")) == 1
    assert (len(Memory(task).recent(9)), Memory(acme).recent(9), Workspace(task).files()) == (1, [], ["Müller.md"])


def test_a_removed_client_is_erased_but_for_their_files_which_no_other_can_read(new_task, acme, folder):
    kept_in = remove_client(acme)
    assert (clients_of(acme), TermLists(acme).never_send(), Workspace(new_task()).files()) == ([], [], [])
    assert [str(path.parent) for path in folder.rglob("Müller.md")] == [kept_in]
    assert not any(b"Acme" in path.read_bytes() for path in acme.settings.home.glob("briefroom.db*"))

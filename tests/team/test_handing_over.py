"""The first `users add`, and what becomes of the work done before it."""

import json

import pytest

from briefroom import ResearchAssistantAgent
from briefroom.models import Scope
from briefroom.privacy.term_lists import Edit, TermLists
from briefroom.records import CompanyRecord, open_records
from briefroom.store.chats import Chats
from briefroom.store.users import Users
from briefroom.workspace import Workspace
from tests.support.command import briefroom

PASSWORD = "correct horse\n"


@pytest.fixture
def earlier_work(ask, new_task):
    ask("Create plan.md with: call the yard", client="Acme", session_id="s")
    open_records(new_task()).add([CompanyRecord(name="Fjell AB")])
    TermLists(new_task()).edit(listed=Edit(after=["Kestrel"]))


@pytest.mark.usefixtures("earlier_work")
def test_the_first_user_is_offered_the_earlier_work_and_can_go_on_with_it(new_task, folder):
    added = briefroom("users", "add", "ann", stdin=PASSWORD)
    assert all(words in added.stderr for words in ("1 task(s), 1 company record(s) and 1 file(s)", "hand-over ann"))
    owner = Users(new_task().database).owner_of("ann")
    assert Chats(new_task().database, owner).latest("Acme", limit=9) == []

    handed = json.loads(briefroom("users", "hand-over", "ann", "--json").stdout)
    assert handed == {"handed_over": {"tasks": 1, "records": 1, "files": 1}}
    task = new_task(scope=Scope(owner=owner, client="Acme"))
    assert [chat.session_id for chat in Chats(task.database, owner).latest("Acme", limit=9)] == ["s"]
    assert [record.name for record in open_records(task).all()] == ["Fjell AB"]
    assert Workspace(task).read_bytes("plan.md") == (folder / "clients" / "Acme" / "plan.md").read_bytes()
    assert [len(lines) for lines in TermLists(task).inherited().values()] == [1]

    agent = ResearchAssistantAgent(session_id="s", client="Acme", owner=owner)
    assert "plan.md" in agent.execute_task("What did I ask before?").answer
    assert agent.execute_task("Undo that").status == "completed"
    assert (Workspace(task).files(), (folder / "clients" / "Acme" / "plan.md").exists()) == ([], True)


@pytest.mark.usefixtures("earlier_work")
def test_handing_over_replaces_no_file_of_the_user(new_task):
    owner = Users(new_task().database).add("ann", PASSWORD)
    own = Workspace(new_task(scope=Scope(owner=owner, client="Acme")))
    own.create("plan.md", "Ann's own", operation="")
    assert "plan.md was not copied" in briefroom("users", "hand-over", "ann").stderr
    assert own.read_bytes("plan.md") == b"Ann's own"

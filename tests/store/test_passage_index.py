"""Searching a workspace that is too large to rank whole, on either database."""

import pytest
from sqlalchemy import select

from briefroom.evidence.ledger import Ledger
from briefroom.memory.forgetting import forget
from briefroom.models import Scope
from briefroom.research import files
from briefroom.store.passages import indexed_files, indexed_passages
from briefroom.store.users import Users
from briefroom.workspace import Workspace

NOTE = "The Stavanger pilot costs 42,000 euros."


@pytest.fixture
def workspace_of(database, new_task, monkeypatch):
    monkeypatch.setattr(files, "RANKED_CHARACTERS", 9000)

    def make(**scope):
        workspace = Workspace(new_task(scope=Scope(**scope)))
        for number in range(6):
            save(workspace, f"minutes-{number}.md", f"The costs of week {number} were discussed at length.\n\n" * 60)
        return workspace

    return make


def save(workspace, path, text):
    (workspace.root / path).parent.mkdir(parents=True, exist_ok=True)
    (workspace.root / path).write_text(text, "utf-8")


async def found(workspace, query):
    ledger = Ledger()
    passages = await files.search_files(workspace, ledger, query, characters=1500)
    sources = {source.n: source for source in ledger}
    assert all(sources[one.n].text.startswith(one.text, one.start) for one in passages)
    return [(sources[one.n].url, one.text) for one in passages]


async def test_a_note_is_found_however_deep_and_follows_its_file(workspace_of, database):
    workspace, path = workspace_of(), "a/" * 40 + "note.txt"
    save(workspace, path, NOTE)
    assert (await found(workspace, "costs of the Stavanger pilots"))[0] == (path, NOTE)
    save(workspace, path, "Выручка выросла на 5%.")
    assert await found(workspace, "Stavanger") == []
    assert await found(workspace, "выручки") == [(path, "Выручка выросла на 5%.")]
    (workspace.root / path).unlink()
    assert await found(workspace, "выручки") == []
    assert path not in database.scalars(select(indexed_files.c.path))


async def test_a_row_deep_in_a_table_comes_with_its_head(workspace_of):
    workspace = workspace_of()
    rows = [f"Depot {number},{number * 7}" for number in range(900)]
    save(workspace, "depots.csv", "\n".join(["Site,Staff", *rows, "Stavanger,311", *rows]))
    shown = "\n".join(text for _, text in await found(workspace, "Stavanger"))
    assert "| Site | Staff |" in shown
    assert "| Stavanger | 311 |" in shown


async def test_a_query_is_only_words(workspace_of):
    workspace = workspace_of()
    save(workspace, "note.txt", NOTE)
    assert (await found(workspace, "NEAR(\"Stavanger' & !( * :; --"))[0] == ("note.txt", NOTE)
    assert await found(workspace, "?!") == []


async def test_the_index_is_walled_and_holds_no_word_of_a_file(workspace_of, database):
    own, clients, others = workspace_of(), workspace_of(client="acme"), workspace_of(owner="bo")
    save(clients, "note.txt", NOTE)
    for path in (".hidden/note.txt", "config.yaml"):
        save(own, path, NOTE)
    assert [len(await found(workspace, "Stavanger")) for workspace in (clients, own, others)] == [1, 0, 0]
    assert own.task.notices == []
    assert "stavan" not in " ".join(database.scalars(select(indexed_passages.c.terms))).lower()


async def test_the_index_goes_with_its_client_and_its_user(workspace_of, database):
    users = Users(database)
    users.add("bo", "a long enough password")
    bo = users.owner_of("bo")
    for scope in ({}, {"client": "acme"}, {"owner": bo}, {"owner": bo, "client": "acme"}):
        await found(workspace_of(**scope), "costs")
    forget(database, Scope(client="acme"), [])
    users.remove("bo")
    assert set(database.rows(select(indexed_files.c.owner, indexed_files.c.client))) == {(Scope().owner, "")}
    assert len(database.rows(select(indexed_passages.c.id))) == 6

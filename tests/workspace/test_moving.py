"""Moving, renaming and deleting, with the bin and undo."""

from pathlib import Path

import pytest

from briefroom.models import InputError, Scope
from briefroom.workspace import Workspace


@pytest.fixture
def filled(workspace):
    for name in ("notes.md", "plan.md", "deals/north/bid.txt"):
        (workspace.root / name).parent.mkdir(parents=True, exist_ok=True)
        (workspace.root / name).write_text(name)
    return workspace


@pytest.mark.parametrize(
    ("path", "destination", "moved_to"),
    [
        pytest.param("notes.md", "minutes.md", "minutes.md", id="rename"),
        pytest.param("notes.md", "Notes.md", "Notes.md", id="only the case"),
        pytest.param("notes.md", "deals", "deals/notes.md", id="into a folder"),
        pytest.param("notes.md", "archive", "archive/notes.md", id="into a new folder"),
        pytest.param("BID.txt", ".", "bid.txt", id="a unique name, to the top"),
        pytest.param("deals/north", "south", "south", id="a folder"),
    ],
)
def test_a_move_happens_once_and_is_undone(filled, path, destination, moved_to):
    before = filled.files()
    first, again = (filled.move(path, destination, operation="one") for _ in range(2))
    assert (first.moved_to, again, filled.exists(moved_to)) == (moved_to, first, True)
    filled.undo(operation="")
    assert filled.files() == before


@pytest.mark.parametrize(
    ("path", "destination", "cause"),
    [
        ("notes.md", "plan.md", "already exists"),
        ("notes.md", ".", "already there"),
        ("deals", "deals/north", "into itself"),
        ("notes.md", "../notes.md", "outside"),
        ("notes.md", "clients/acme/", "off limits"),
        ("notes.md", "config.yaml", "off limits"),
        ("notes.md", "a?.md", "not a valid name"),
        (".", "deals", "must stay"),
        ("nots.md", "deals", "Did you mean notes.md"),
    ],
)
def test_a_move_that_would_lose_or_expose_something_is_refused(filled, path, destination, cause):
    before = filled.files()
    with pytest.raises(InputError, match=cause):
        filled.move(path, destination, operation="")
    assert filled.files() == before


def test_a_folder_that_holds_the_database_stays(new_task, configure, tmp_path):
    configure(workspace=tmp_path, home=tmp_path / "data" / "home")
    with pytest.raises(InputError, match="must stay"):
        Workspace(new_task()).delete("data")


def test_the_bin_is_closed_to_tools_and_other_clients_and_restores_beside_a_namesake(filled, new_task):
    filled.delete("notes.md")
    filled.create("notes.md", "new", operation="")
    [item] = filled.bin.items()
    assert Workspace(new_task(scope=Scope(client="Acme"))).bin.items() == []
    assert not filled.exists(f".briefroom-bin/{item.id}/notes.md")
    assert filled.read_bytes(filled.restore(item.id)) == b"notes.md"
    assert (filled.bin.items(), filled.read_bytes("notes.md")) == ([], b"new")


def test_an_erased_item_is_gone_for_good(filled):
    deletion = filled.delete("deals")
    filled.delete("plan.md")
    filled.erase_from_bin([item.id for item in filled.bin.items() if item.is_folder])
    assert [path.name for path in filled.root.rglob("*.[mt]*")] == ["notes.md", "plan.md"]
    with pytest.raises(InputError, match="cannot be brought back"):
        filled.undo_change(deletion.key)


def test_undo_goes_back_through_an_edit_a_folder_a_move_and_a_deletion(filled):
    filled.update("notes.md", "more", "append", operation="")
    filled.new_folder("old", operation="")
    filled.move("notes.md", "old", operation="")
    filled.delete("old")
    assert [filled.undo(operation="").kind for _ in range(4)] == ["move", "move", "folder", "text"]
    assert (filled.read_bytes("notes.md"), filled.exists("old"), filled.bin.items()) == (b"notes.md", False, [])


def test_a_file_is_followed_through_its_own_moves_and_its_folders(filled):
    for path, destination in (("notes.md", "old.md"), ("plan.md", "notes.md"), ("notes.md", "deals"), ("deals", "won")):
        filled.move(path, destination, operation="")
    assert [filled.current_path(path) for path in ("plan.md", "deals/north/bid.txt")] == [
        "won/notes.md",
        "won/north/bid.txt",
    ]
    filled.delete("won")
    assert filled.current_path("plan.md") == ""


def test_a_move_that_failed_is_not_in_the_history(filled, monkeypatch):
    def refuse(*_):
        raise PermissionError(13, "Permission denied")

    monkeypatch.setattr(Path, "rename", refuse)
    with pytest.raises(InputError, match="Permission denied"):
        filled.move("notes.md", "deals", operation="")
    with pytest.raises(InputError, match="no change to undo"):
        filled.undo(operation="")

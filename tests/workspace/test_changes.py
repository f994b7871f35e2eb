import codecs
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from briefroom.memory.forgetting import forget
from briefroom.models import BriefroomError, InputError, TaskOptions
from briefroom.store.files import ChangeLog
from briefroom.task import today
from briefroom.workspace import Workspace, changes
from briefroom.workspace.editing import diff, edited
from briefroom.workspace.names import is_portable, slug, upload_name


def test_creating_never_overwrites_unasked(workspace):
    assert "+one" in workspace.create("a/notes.md", "one\n", operation="1").diff
    with pytest.raises(InputError, match="already exists"):
        workspace.create("a/notes.md", "two\n", operation="2")
    assert "-one\n+two" in workspace.create("a/notes.md", "two\n", operation="2", overwrite=True).diff


@pytest.mark.parametrize(
    ("mark", "encoding"), [(b"", "cp1252"), (codecs.BOM_UTF8, "utf-8"), (codecs.BOM_UTF16_BE, "utf-16-be")]
)
@pytest.mark.parametrize(
    ("mode", "passage", "expected"),
    [
        ("append", None, "Größe\r\nzwei\r\nfür\r\nneu\r\n"),
        ("prepend", None, "für\r\nneu\r\nGröße\r\nzwei\r\n"),
        ("replace", None, "für\r\nneu"),
        ("replace", "Größe\nzwei", "für\r\nneu\r\n"),
    ],
)
def test_an_edit_keeps_encoding_and_line_ends(mark, encoding, mode, passage, expected):
    before = mark + "Größe\r\nzwei\r\n".encode(encoding)
    assert edited("a.txt", before, "für\nneu", mode, passage) == mark + expected.encode(encoding)


@pytest.mark.parametrize(
    ("name", "content", "passage", "cause"),
    [
        ("a.txt", "x", "zwei", "occurs 2 times"),
        ("a.txt", "x", "drei", "is not in"),
        ("a.txt", "株", "Größe", "saved as cp125"),
        ("a.docx", "x", None, "not a text format"),
    ],
)
def test_an_edit_that_cannot_be_right_changes_nothing(workspace, name, content, passage, cause):
    before = "Größe zwei zwei".encode("cp1252")
    (workspace.root / name).write_bytes(before)
    with pytest.raises(InputError, match=cause):
        workspace.update(name, content, "replace", passage=passage, operation="")
    assert [path.read_bytes() for path in workspace.root.iterdir()] == [before]


def test_the_diff_of_a_long_file_gives_true_line_numbers():
    lines = [f"line {number}\n" for number in range(1, 50_001)]
    shown = diff("a.txt", "".join(lines).encode(), "".join([*lines[:29_999], "new\n", *lines[30_000:]]).encode())
    assert "@@ -29997,7 +29997,7 @@" in shown
    assert shown.endswith("-line 30000\n+new\n line 30001\n line 30002\n line 30003")


def test_undo_goes_back_one_change_at_a_time_and_survives_a_restart(workspace, new_task):
    workspace.create("a.md", "one\n", operation="1")
    (workspace.root / "a.md").chmod(0o600)
    workspace.update("a.md", "two", "append", operation="2")
    assert (workspace.root / "a.md").stat().st_mode & 0o777 == 0o600
    later = Workspace(new_task(run_id="later", options=TaskOptions(yes=True)))
    assert later.undo(operation="1") == later.undo(operation="1")
    assert later.read_bytes("a.md") == b"one\n"
    later.undo("a.md", operation="2")
    assert list(later.root.iterdir()) == []
    with pytest.raises(InputError, match="no change to undo"):
        later.undo(operation="3")


def test_undo_keeps_edits_made_since(workspace):
    workspace.create("a.md", "one", operation="1")
    (workspace.root / "a.md").write_bytes(b"mine")
    with pytest.raises(InputError, match="edited or removed since"):
        workspace.undo(operation="2")
    assert workspace.read_bytes("a.md") == b"mine"


def test_forgetting_a_run_erases_its_versions_and_keeps_its_files(new_task, ask):
    run_id = ask("Create a file a.md with the text one").run_id
    workspace = Workspace(new_task())
    forget(workspace.task.database, workspace.task.scope, [run_id])
    with pytest.raises(InputError, match="no change"):
        workspace.undo(operation="2")
    assert workspace.files() == ["a.md"]


ACTIONS = {
    "append": (lambda space: space.update("a.md", "more", "append", operation="op"), [b"start\nmore\n"]),
    "save": (lambda space: space.save_new("", "Zeta", "text", operation="op"), [b"start\n", b"text"]),
    "undo": (lambda space: space.undo(operation="op"), []),
}
MOMENTS = {
    "staged": (os, "fsync"),
    "recorded": (ChangeLog, "add"),
    "linked": (changes, "_publish_new"),
    "moved": (Path, "replace"),
    "removed": (Path, "unlink"),
}


class Killed(BaseException):
    pass


@pytest.mark.parametrize(
    ("action", "moment"),
    [
        *((action, moment) for action in ACTIONS for moment in ("staged", "recorded")),
        *(("append", "moved"), ("save", "linked"), ("save", "removed"), ("undo", "removed")),
    ],
)
def test_a_change_happens_once_wherever_the_process_dies(workspace, new_task, monkeypatch, action, moment):
    workspace.create("a.md", "start\n", operation="")
    act, expected = ACTIONS[action]
    owner, name = MOMENTS[moment]
    step = getattr(owner, name)
    with monkeypatch.context() as patch:

        def die_after(*arguments, **keywords):
            step(*arguments, **keywords)
            if moment == "removed" and arguments[0].parent != workspace.root:
                return
            # A killed process clears nothing up.
            patch.setattr(changes.Changes, "_finish_or_forget", lambda *_: None)
            raise Killed

        patch.setattr(owner, name, die_after)
        with pytest.raises(Killed):
            act(workspace)
    assert act(Workspace(new_task())) == act(Workspace(new_task()))
    assert [path.read_bytes() for path in sorted(workspace.root.iterdir())] == expected


def test_a_run_that_was_taken_over_changes_nothing(workspace, new_task):
    def taken_over():
        raise BriefroomError("taken over")

    workspace.create("a.md", "one", operation="")
    with pytest.raises(BriefroomError, match="taken over"):
        Workspace(new_task(ensure_current=taken_over)).update("a.md", "two", "append", operation="op")
    assert [path.read_bytes() for path in workspace.root.iterdir()] == [b"one"]
    assert "+two" in workspace.update("a.md", "two", "append", operation="op").diff


def test_concurrent_writers_lose_nothing(workspace, new_task):
    workspace.create("log.md", "", operation="")

    def write(number):
        space = Workspace(new_task())
        space.update("log.md", f"{number}\n", "append", operation=str(number))
        return space.save_new("briefings", "Apple", str(number), operation=str(number))

    with ThreadPoolExecutor(6) as pool:
        paths = list(pool.map(write, range(6)))
    assert f"briefings/apple-{today()}.md" in paths
    assert [int(workspace.read_bytes(path)) for path in paths] == list(range(6))
    assert sorted(map(int, workspace.read_bytes("log.md").split())) == list(range(6))


def test_a_wild_title_is_saved_in_a_locale_that_is_not_utf8(workspace):
    script = (
        "from briefroom.settings import load_settings; from briefroom.task import Task;"
        "from briefroom.workspace import Workspace;"
        r"Workspace(Task(load_settings())).save_new('reports', 'Nestl\xe9 \u03b2/\u682a ' * 50, '\u682a', operation='')"
    )
    locale = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    subprocess.run([sys.executable, "-c", script], env=os.environ | locale, check=True)
    [path] = workspace.files()
    assert path.startswith("reports/nestle-")
    assert len(path) < 90
    assert workspace.read_bytes(path) == "株".encode()


@given(st.text(max_size=300) | st.sampled_from(["CON", "nul.txt", "..", "../../.env", "a" * 999 + ".pdf"]))
def test_any_title_or_upload_gets_a_portable_name(text):
    for name in (f"{slug(text)}-2026.md", upload_name(text)):
        assert is_portable(name)
        assert not name.startswith(".")


def test_uploads_keep_their_name_and_never_replace_each_other(workspace):
    uploads = [("C:\\docs\\Q3 plan.txt", b"one"), ("Q3 plan.txt", b"two"), ("../Q3 plan.txt", b"one")]
    names = [workspace.add_upload(*upload) for upload in uploads]
    assert names == ["uploads/Q3 plan.txt", "uploads/Q3 plan-2.txt", "uploads/Q3 plan.txt"]
    with pytest.raises(InputError, match="no change to undo"):
        workspace.undo(operation="")


def test_listings_flat_and_as_a_tree(workspace):
    assert workspace.listing() == "The folder is empty."
    workspace.create("a/b/deep.md", "x", operation="")
    workspace.create("top.md", "x" * 2000, operation="")
    assert workspace.listing() == "a/\ntop.md (2 KB)"
    assert workspace.listing("a", depth=2) == "a/b/\na/b/deep.md (1 B)"
    assert workspace.listing(tree=True, depth=2) == "a/\n  b/\ntop.md (2 KB)"
    with pytest.raises(InputError, match=r"Did you mean a/b/deep\.md"):
        workspace.read_bytes("Deep.md")

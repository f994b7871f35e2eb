"""The built-in planner changes files as it is told, asks where that is unclear, and never searches for it."""

import pytest

FILES = {
    "notes.md": "Talk to sales\nMeet with Ann with Bo\n",
    "uploads/Amcor 2024.pdf": "",
    "uploads/amcor-calls.txt": "",
    "meetings/Go to market.md": "Start",
    "a/twin.md": "",
    "b/twin.md": "",
}


@pytest.fixture
def changes(folder, search):
    """Gives the files that have gone, and those that are new or changed."""
    for name, text in FILES.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(text)

    def since_the_start():
        now = {
            p.relative_to(folder).as_posix(): p.read_text()
            for p in folder.rglob("*.*")
            if p.is_file() and "/." not in p.as_posix()
        }
        return sorted(set(FILES) - set(now)), dict(set(now.items()) - set(FILES.items()))

    yield since_the_start
    assert search.requests == []


REPLACED = {"notes.md": "Call finance\nMeet with Ann with Bo\n"}


@pytest.mark.parametrize(
    ("request_text", "gone", "new"),
    [
        ("Replace Talk to sales with Call finance in notes.md", [], REPLACED),
        ('Replace "Talk to sales" with "Call finance" in notes.md', [], REPLACED),
        ("In Go to market.md, change Start to Stop", [], {"meetings/Go to market.md": "Stop"}),
        ("Move the Amcor PDF into the meetings folder", ["uploads/Amcor 2024.pdf"], {"meetings/Amcor 2024.pdf": ""}),
        ("Rename Go to market.md to Launch", ["meetings/Go to market.md"], {"meetings/Launch.md": "Start"}),
        ("Can you put the Amcor PDF in meetings?", ["uploads/Amcor 2024.pdf"], {"meetings/Amcor 2024.pdf": ""}),
        ("Delete amcor-calls.txt", ["uploads/amcor-calls.txt"], {}),
        ("Create a folder called x and a notes file in it", [], {"x/notes.md": ""}),
        ("Append Done to amcor-calls.txt", [], {"uploads/amcor-calls.txt": "Done\n"}),
    ],
)
def test_a_clear_request_is_done(ask, changes, request_text, gone, new):
    assert (ask(request_text, yes=True).status, changes()) == ("completed", (gone, new))


@pytest.mark.parametrize(
    ("request_text", "reply", "gone", "new"),
    [
        (
            "Move the Amcor file to meetings",
            "uploads/amcor-calls.txt",
            ["uploads/amcor-calls.txt"],
            {"meetings/amcor-calls.txt": ""},
        ),
        ("Move notes.md to the archive folder", "yes", ["notes.md"], {"archive/notes.md": FILES["notes.md"]}),
        ("Move the budget to meetings", "never mind", [], {}),
        ("Append Done to twin.md", "2", [], {"b/twin.md": "Done\n"}),
        ("Replace Meet with Ann with Bo in notes.md", "2", [], {"notes.md": "Talk to sales\nBo with Bo\n"}),
        ("Make a new folder for Amcor", "no", [], {}),
        ("Delete notes.md", "no", [], {}),
        ("Create a folder called bids and tell me the time", "no", [], {}),
    ],
)
def test_an_unclear_one_waits_for_the_users_word(ask, changes, request_text, reply, gone, new):
    assert (ask(request_text, session_id="s").status, changes()) == ("needs_input", ([], {}))
    assert ask(reply, session_id="s").status != "needs_input"
    assert changes() == (gone, new)


def test_it_means_the_last_file_and_undo_brings_it_back(ask, changes):
    ask("Rename notes.md to minutes.md", session_id="s")
    assert "Moved minutes.md to the bin" in ask("Delete it", session_id="s", yes=True).answer
    ask("Undo that", session_id="s")
    assert changes() == (["notes.md"], {"minutes.md": FILES["notes.md"]})

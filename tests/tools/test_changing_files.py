import pytest

from briefroom.tools.named_files import asks_to_change, asks_to_undo
from tests.support.scripted_model import call

SEARCH = [call("web_search", query="Vestmark port")]
DONE = [call("simple_answer", answer="Done.")]


@pytest.mark.parametrize(
    "said",
    [
        "Research pumps and add the figures to plan.md.",
        "Update deals/PLAN.md with the news",
        "In plan.md, replace the old figures",
        "Read plan.md and update it with the news",
        "Read plan.md, then add the news to it",
        "Update notes.md and plan.md",
        "Do not touch notes.md, but update plan.md",
        "Add the figures to plan.md, and don't remove anything",
        "Recherchiere Pumpen und ergänze plan.md",
        "Добавь цифры в plan.md",
        ["Add the news to my file", "plan.md"],
    ],
)
def test_words_that_ask_for_a_change(said):
    assert asks_to_change("deals/plan.md", [said] if isinstance(said, str) else said)


@pytest.mark.parametrize(
    "said",
    [
        "Research pumps. Do not touch plan.md",
        "Don’t change notes.md, memo.md or plan.md",
        "Update my notes and leave plan.md alone",
        "Update everything except plan.md",
        "Change anything but plan.md",
        "plan.md must not be edited, whatever you add",
        "Update plan.md. Wait, do not update plan.md",
        "Ändere plan.md nicht",
        "Не меняй plan.md, добавь в notes.md",
        "Read plan.md and write a report",
        "Read plan.md and save it as copy.md",
        "Update notes.md using plan.md",
        "Is plan.md right?",
        "Update old-plan.md, plan.md.bak and archive/plan.md",
        ["Update plan.md", "Never change plan.md"],
    ],
)
def test_words_that_do_not(said):
    assert not asks_to_change("deals/plan.md", [said] if isinstance(said, str) else said)


def test_a_forbidden_undo_is_not_asked_for():
    assert (asks_to_undo(["Undo that"]), asks_to_undo(["Research pumps. Don't undo anything"])) == (True, False)


def test_a_forbidden_file_is_not_changed_unasked(model, search, ask, folder):
    (folder / "plan.md").write_text("Ours.")
    model.rounds = [SEARCH, [call("update_local_file", path="plan.md", content="Gone.", mode="replace")], DONE]
    assert ask("Research the port. Do not touch plan.md").status == "needs_input"
    assert (folder / "plan.md").read_text() == "Ours."


@pytest.mark.parametrize("content", ["New.", ""])
def test_an_empty_passage_is_not_the_whole_file(model, ask, folder, content):
    (folder / "plan.md").write_text("Ours.")
    model.rounds = [[call("update_local_file", path="plan.md", content=content, passage="", mode="replace")], DONE]
    ask("Fix plan.md", yes=True)
    assert (folder / "plan.md").read_text() == "Ours."
    assert "The passage is empty" in str(model.bodies[-1])


def test_undo_takes_back_its_own_conversations_change_and_says_how(ask, folder):
    ask("Create mine.md with: one", session_id="mine")
    ask('Append "two" to mine.md', session_id="mine")
    ask("Create theirs.md with: three", session_id="theirs")
    assert "Undid the last change to mine.md" in ask("undo that", session_id="mine").answer
    assert (folder / "mine.md").read_text() == "one\n"
    deleted = ask("undo that", session_id="mine")
    assert (deleted.status, deleted.files, "Deleted mine.md" in deleted.answer) == ("completed", [], True)
    assert [path.name for path in folder.iterdir()] == ["theirs.md"]


@pytest.mark.parametrize("words", ["undo that", "undo the change to keep.md"])
@pytest.mark.parametrize("reply", ["yes", "no"])
def test_another_conversations_change_waits_for_the_users_word(ask, folder, words, reply):
    ask("Create keep.md with: important")
    asked = ask(words, session_id="new")
    assert asked.question.text == "keep.md was created in another conversation. Do you want to delete the file?"
    assert (folder / "keep.md").exists()
    ask(reply, session_id="new")
    assert (folder / "keep.md").exists() == (reply == "no")


@pytest.mark.parametrize(
    ("reply", "agrees"),
    [("Yes, thanks!", True), ("ok, thank you", True), ("No, thank you", False), ("Thanks", False), ("Yes, but", False)],
)
def test_thanks_do_not_change_a_yes_or_a_no(new_task, reply, agrees):
    assert new_task(replies={"delete": reply}).confirm("delete", "Delete it?") is agrees


def test_a_yes_covers_only_the_change_that_was_named(ask, folder):
    ask("Create first.md with: one")
    ask("undo that", session_id="new")
    ask("Create second.md with: two")
    assert "second.md" in ask("yes", session_id="new").question.text
    assert len(list(folder.iterdir())) == 2

import pytest


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("What is 12 times 12?", "144"),
        ("What time is it in Tokyo?", "UTC+09:00"),
        ("How many days between 1 February 2024 and 1 March 2024?", "29 days"),
    ],
)
def test_sums_and_dates(ask, question, answer):
    result = ask(question)
    assert (result.status, result.usage.model_calls) == ("completed", 0)
    assert answer in result.answer


def test_a_failed_sum_is_not_called_done(ask):
    result = ask("What is 1/0?")
    assert (result.status, result.answer) == ("partial", "Division by zero.")


def test_it_says_when_a_request_needs_a_model(ask, search):
    result = ask("Write a poem about tariffs")
    assert (result.status, search.requests) == ("partial", [])
    assert "needs a real model" in result.answer


def test_a_question_is_answered_in_the_sources_own_words(ask, search):
    result = ask("How many containers did the port of Vestmark handle?")
    assert "handled 4.2 million containers in 2025" in result.answer
    assert {claim.verdict for claim in result.claims} == {"supported"}
    assert search.requests_to("/tavily")[0].json["query"] == "containers port Vestmark handle"


def test_a_draft_gets_a_suggested_text(ask, search):
    result = ask("Add a paragraph on Vestmark's containers", draft="Northern ports are busy.")
    assert "4.2 million containers" in result.suggested_text
    assert result.files[0].startswith("reports/")


def test_files_are_created_changed_read_and_restored(ask, folder):
    ask("Create todo.md with: call Ann")
    changed = ask('Append "call Bo" to todo.md', session_id="s")
    assert "+call Bo" in changed.changes[0].diff
    assert "call Ann\ncall Bo" in ask("Read todo.md").answer
    assert "todo.md" in ask("List my files").answer
    assert ask("Create todo.md with: nothing").status == "partial"
    ask("undo that", session_id="s")
    assert (folder / "todo.md").read_text() == "call Ann\n"


def test_a_folder_waits_for_the_users_word(ask, folder):
    assert ask("Create a folder called deals", session_id="s").status == "needs_input"
    assert not (folder / "deals").exists()
    assert ask("yes", session_id="s").status == "completed"
    ask("Create a folder called bids", yes=True)
    assert sorted(path.name for path in folder.iterdir()) == ["bids", "deals"]


def test_a_question_about_a_file_cites_it_and_stays_off_the_web(ask, search, folder):
    (folder / "notes.txt").write_text("Lunch was late today.\nThe Oslo warehouse ships 340 pallets a day.\n")
    result = ask("According to my notes, how many pallets does the Oslo warehouse ship?")
    assert "340 pallets" in result.answer
    assert ([source.url for source in result.sources], search.requests) == (["notes.txt"], [])


def test_a_client_safe_copy_leaves_the_original(ask, folder):
    (folder / "memo.md").write_text("Write to ann@example.com today.\n")
    result = ask("Make a client-safe copy of memo.md")
    assert (folder / result.files[0]).read_text() == "Write to [REDACTED] today.\n"
    assert "ann@example.com" in (folder / "memo.md").read_text()


def test_a_request_with_an_attachment_is_about_it(ask, search, folder):
    (folder / "uploads").mkdir()
    (folder / "uploads" / "memo.txt").write_text("The Oslo warehouse ships 340 pallets a day.\n")
    result = ask("Summarise this", context="The user attached these files:\nuploads/memo.txt")
    assert ("340 pallets" in result.answer, search.requests) == (True, [])


@pytest.mark.parametrize(
    "request_text",
    [
        "What is Globex's share of the port's containers?",
        "How many containers did Vestmark handle in 1999?",
        "Who won the chess final at the port?",
    ],
)
def test_sentences_that_do_not_answer_are_not_passed_off_as_an_answer(ask, search, request_text):
    result = ask(request_text)
    assert (result.status, result.claims) == ("partial", [])


@pytest.mark.parametrize(
    "request_text",
    [
        "Add a summary of Apple to notes.md",
        "Remove the second line from notes.md",
        "Copy the memo to the archive folder",
        "Verschiebe die Notizen",
        "Forget about Apple",
        "What are its risks?",
        "Read /etc/hostname",
        "Should I buy Nvidia stock?",
        "who is the CEO?",
    ],
)
def test_what_it_cannot_do_changes_nothing_and_sends_nothing(ask, search, folder, request_text):
    (folder / "notes.md").write_text("Mine.")
    assert (ask(request_text).status, search.requests, (folder / "notes.md").read_text()) == ("partial", [], "Mine.")


def test_what_users_say_of_themselves_is_not_searched_for(ask, search):
    ask("How busy is Vestmark? We are pitching them next week for a 2m fee.")
    assert search.requests_to("/tavily")[0].json["query"] == "busy Vestmark"


def test_the_longest_file_name_that_exists_is_meant(ask, folder):
    for name in ("notes.md", "my notes.md"):
        (folder / name).write_text("one\n")
    assert ask('Append "two" to my notes.md').files == ["my notes.md"]


def test_an_earlier_briefing_is_no_source_for_a_report(ask, search, folder):
    (folder / "briefings").mkdir()
    (folder / "briefings" / "old.md").write_text("The port of Vestmark is the largest harbour in the world.\n")
    (folder / "notes.md").write_text("Lunch was late today.\n")
    report = ask("Research the port of Vestmark").answer
    assert "4.2 million containers" in report
    assert "largest harbour" not in report


@pytest.mark.parametrize("request_text", ["Which files mention pallets?", "Find files about pallets"])
def test_looking_for_files_stays_off_the_web(ask, search, folder, request_text):
    (folder / "notes.txt").write_text("The Oslo warehouse ships 340 pallets a day.\n")
    result = ask(request_text)
    assert ([source.url for source in result.sources], search.requests) == (["notes.txt"], [])


def test_a_tree_stops_at_the_depth_that_is_asked_for(ask, folder):
    (folder / "deals" / "north").mkdir(parents=True)
    assert "north/" in ask("Show the file tree").answer
    shallow = ask("Show the directory tree with depth 1").answer
    assert ("deals/" in shallow, "north/" in shallow) == (True, False)


@pytest.mark.parametrize("request_text", ["Search Wikipedia for Vestmark containers", "Vestmark containers site:a.org"])
def test_an_answer_need_not_name_the_place_that_was_searched(ask, search, request_text):
    assert "4.2 million containers" in ask(request_text).answer

"""The page, with a scripted model: runs that are held, stopped, broken and resumed, and the panels beside them."""

import io
import threading
from pathlib import Path

import docx
import pytest
from playwright.sync_api import expect

from briefroom.store.journal import Runs
from tests.support.browser import PATIENCE_SECONDS, WebServer, wait_until
from tests.support.scripted_model import ScriptedModel, call, refusal, reply, source_number, text_of
from tests.support.server import LoopbackServer, Response

NOTES = "# Depot\n\nThe Bergen depot handles 7,400 parcels a day.\n\nIt opened in 2019.\n"
ARTICLE = "<html><title>Ferries</title><body><article>{}</article></body></html>".format(
    "<p>The ferry line carried 52,000 passengers in 2025, and it plans to open a second route to the islands.</p>" * 6
)


@pytest.fixture(scope="module")
def _model():
    with ScriptedModel() as scripted:
        yield scripted


@pytest.fixture
def script(_model):
    _model.requests.clear()
    _model.intercept = lambda body: None
    return _model


@pytest.fixture(scope="module")
def outside():
    with LoopbackServer() as server:
        yield server


@pytest.fixture(scope="module")
def web(browser, tmp_path_factory, dead_url, _model, outside):
    settings = {
        "openai__base_url": _model.base_url,
        "openai__model": "scripted",
        "web__allow_hosts": "127.0.0.1",
        "execution__fetch_timeout_seconds": 120,
        "tavily__api_key": "tvly-test",
        "tavily__base_url": outside.url,
    }
    with WebServer(tmp_path_factory.mktemp("web"), dead_url, **settings) as server:
        yield server


@pytest.fixture
def held_tool(script, outside, chat):
    """A run whose second tool waits until the test sets this event."""
    release = threading.Event()
    path = f"/{chat.client.split()[-1]}"
    outside.routes[path] = lambda request: ARTICLE if release.wait(PATIENCE_SECONDS) else ""
    script.rounds = [
        [call("calculator", expression="2+2")],
        [call("read_webpage", url=outside.url + path)],
        answering("All read."),
    ]
    chat.send("Read the ferry page")
    expect(chat.page.locator(".br-step.running")).to_contain_text("read_webpage")
    wait_until(lambda: outside.requests_to(path))
    yield release
    release.set()


def answering(text):
    return [call("simple_answer", answer=text)]


def tools_shown(chat):
    return chat.page.locator(".br-step code").all_text_contents()


def runs_of(chat):
    return Runs(chat.server.database, "local").in_session(chat.thread)


def test_steps_show_live_and_once_after_a_reload_in_mid_run(chat, held_tool):
    expect(chat.turn.locator(".br-plan li")).to_have_text(["Step 1", "Step 2", "Step 3"])
    expect(chat.turn.locator(".br-plan li.done")).to_have_text(["Step 1"])
    expect(chat.turn.locator(".br-step.ok small")).to_contain_text(" s")
    assert chat.thread

    chat.page.reload()
    expect(chat.page.locator("#stop-button")).to_be_visible()
    held_tool.set()

    expect(chat.wait().locator(".br-step .br-tag")).to_contain_text("Ferries")
    assert tools_shown(chat) == ["calculator", "read_webpage", "simple_answer"]
    expect(chat.page.get_by_text("All read.")).to_have_count(1)
    expect(chat.prompts).to_have_count(1)


def test_a_run_that_ends_while_its_chat_is_being_opened_shows_its_answer(script, new_tab, tmp_path, dead_url):
    release = threading.Event()
    script.rounds = [answering("Just in time.")]
    script.intercept = lambda body: release.wait(PATIENCE_SECONDS) and None
    model = {"openai__base_url": script.base_url, "openai__model": "scripted"}
    server = WebServer(tmp_path, dead_url, command=["slow_to_open", "web"], **model)
    server.environment["PYTHONPATH"] = str(Path(__file__).parent)
    with server:
        chat = new_tab(server)
        chat.ask("Greet me", "running")
        assert chat.thread
        chat.page.reload()
        wait_until((server.home / "opening").exists)
        release.set()
        expect(chat.wait()).to_contain_text("Just in time.")


def test_a_chat_opens_though_chainlits_first_connection_is_the_slower(chat, script):
    script.rounds = [answering("Still here.")]
    chat.ask("Greet me")
    assert chat.thread
    chat.page.add_init_script("""
        const send = window.fetch;
        let delay = 700;
        window.fetch = async (address, ...rest) => {
          if (!String(address).endsWith("/set-session-cookie")) return send(address, ...rest);
          const wait = delay;
          delay = 0;
          const response = await send(address, ...rest);
          await new Promise((done) => setTimeout(done, wait));
          window.slowOneIsBack ||= wait > 0;
          return response;
        };
    """)
    chat.page.reload()
    chat.page.wait_for_function("window.slowOneIsBack")
    expect(chat.wait()).to_contain_text("Still here.")
    chat.ask("Greet me again")
    assert len(runs_of(chat)) == 2


def test_a_run_outlives_its_tab_and_another_chat_goes_on_meanwhile(chat, held_tool, new_tab, web, script):
    thread = chat.thread
    chat.page.close()
    script.intercept = lambda body: answering("Hello.") if body["tool_choice"] == "auto" else None
    expect(new_tab(web, "Someone else").ask("Greet me")).to_contain_text("Hello.")
    script.intercept = lambda body: None

    held_tool.set()
    wait_until(lambda: Runs(web.database, "local").in_session(thread)[0].status == "completed")
    expect(new_tab(web, chat.client, f"/thread/{thread}").wait()).to_contain_text("All read.")


def test_stop_really_stops_and_resume_goes_on(chat, held_tool, script):
    calls = len(script.requests)
    chat.page.locator("#stop-button").click()

    expect(chat.wait("cancelled")).to_contain_text("Stopped.")
    expect(chat.page.get_by_text("Task manually stopped")).to_have_count(0)
    assert [run.status for run in runs_of(chat)] == ["cancelled"]
    assert len(script.requests) == calls

    held_tool.set()
    chat.click("Resume")
    expect(chat.wait()).to_contain_text("All read.")
    assert tools_shown(chat) == ["calculator", "read_webpage", "simple_answer"]


def test_a_killed_server_leaves_an_error_with_retry_and_no_attachment(chat, held_tool, web, new_tab):
    new_tab(web, chat.client).attach("unsent.txt", b"never sent")
    wait_until(lambda: list(web.home.glob("web/*/.files/*/*")))
    web.kill()
    web.start()
    assert list(web.home.glob("web/*/.files/*/*")) == []

    expect(chat.wait("failed").get_by_role("alert")).to_contain_text("interrupted")
    held_tool.set()
    chat.click("Retry")
    expect(chat.wait()).to_contain_text("All read.")


def test_an_error_shows_and_retry_finishes_the_run(chat, script):
    script.rounds = [answering("Back again.")]
    script.intercept = lambda body: refusal("Incorrect API key", 401)
    expect(chat.ask("Say something", "failed").get_by_role("alert")).to_contain_text("key")

    script.intercept = lambda body: None
    chat.click("Retry")
    expect(chat.wait()).to_contain_text("Back again.")
    expect(chat.page.get_by_role("alert")).to_have_count(0)


def test_the_answer_streams_as_an_unchecked_draft(chat, script):
    release = threading.Event()
    events = reply(answering("The opening words come first. " * 4 + "The end.")).body.split(b"\n\n")

    def slowly():
        for number, event in enumerate(events):
            if number == 4:
                release.wait(PATIENCE_SECONDS)
            yield event + b"\n\n"

    script.rounds = [Response(slowly(), content_type="text/event-stream")]
    chat.send("Write at length")
    expect(chat.turn.locator(".br-unchecked")).to_contain_text("The opening")
    expect(chat.turn).not_to_contain_text("The end.")
    release.set()

    expect(chat.wait().locator(".br-answer")).to_contain_text("The end.")
    expect(chat.turn.locator(".br-unchecked")).to_have_count(0)


def test_questions_are_buttons_that_survive_a_reload_and_answer_only_their_own_question(chat, script, new_tab, web):
    script.rounds = [
        [call("clarification", questions=["Which Compass?"], options=["Compass Inc", "Compass Group"])],
        [call("create_directory", path="compass")],
        answering("The folder is there."),
    ]
    chat.ask("Make a folder for Compass", "needs_input")
    stale = new_tab(web, chat.client, f"/thread/{chat.thread}")
    stale.wait("needs_input")

    chat.page.reload()
    chat.click("Compass Group")
    expect(chat.turn).to_contain_text("Create the folder compass?")
    stale.click("Compass Inc")
    expect(stale.page.get_by_role("alert")).to_contain_text("already been answered")
    assert not (chat.folder / "compass").exists()

    chat.send("yes")
    expect(chat.wait()).to_contain_text("The folder is there.")
    assert (chat.folder / "compass").is_dir()
    expect(chat.page.locator(".br-question button")).to_have_count(0)
    expect(chat.prompts).to_have_text(["Make a folder for Compass", "Compass Group", "yes"])
    chat.page.reload()
    expect(chat.prompts).to_have_text(["Make a folder for Compass", "Compass Group", "yes"])


def test_text_stays_text_and_no_image_is_fetched(chat, script, outside):
    image = f"![x]({outside.url}/pixel.png) <img src='{outside.url}/pixel.png'> <b>bold</b>"
    script.rounds = [[call("web_search", query=image, source="web")], answering(f"From $4.2B to $5.1B. {image}")]
    chat.write("page.md", f"{image}\n\n![y][r]\n\n[r]: {outside.url}/pixel.png")

    answer = chat.ask(f"Is it $1 or $2? {image}", "completed|partial")
    chat.click("Files")
    chat.panel.get_by_text("page.md").click()

    expect(chat.panel).to_contain_text("<b>bold</b>")
    expect(chat.prompts).to_contain_text("Is it $1 or $2? ![x]")
    expect(answer).to_contain_text("$4.2B to $5.1B")
    expect(chat.page.locator("briefroom-turn img, #side-panel img, .katex")).to_have_count(0)
    assert outside.requests_to("/pixel") == []
    assert [url for url in chat.requests if not url.startswith(chat.server.url)] == []


def test_a_failed_claim_is_flagged_with_its_reason(chat, script):
    chat.write("notes.md", NOTES)

    def one_right_one_wrong(body):
        n = source_number(body, "notes.md")
        return answering(f"It opened in 2019 [{n}]. The Bergen depot handles 9,900 parcels a day [{n}].")

    script.rounds = [[call("read_local_file", path="notes.md")], one_right_one_wrong]
    answer = chat.ask("Tell me about the depot", "completed|partial")

    expect(answer.locator(".br-verdicts span:not(.br-icon)")).to_have_text(["1 supported", "1 unverified"])
    answer.locator(".br-flag").first.click()
    expect(chat.panel.locator(".br-claim.unsupported")).to_contain_text("9,900")
    expect(chat.panel.locator(".br-passage")).to_contain_text("7,400")
    answer.locator(".br-verdicts").click()
    chat.panel.get_by_text("It opened in 2019").click()
    expect(chat.panel.locator("span.br-quoted").first).to_contain_text("opened")


def test_a_changed_file_shows_its_diff_and_can_be_undone(chat, script):
    notes = chat.write("notes.md", NOTES)
    script.rounds = [
        [call("update_local_file", path="notes.md", content="Call them.", mode="append"), *answering("Ok.")]
    ]

    expect(chat.ask("Add a line to notes.md").locator(".br-diff ins")).to_have_text("+Call them.")
    chat.click("Undo")
    expect(chat.turn.locator(".br-diff")).to_contain_text("Undone")
    assert notes.read_bytes() == NOTES.encode()
    chat.page.reload()
    expect(chat.turn.locator(".br-diff")).to_contain_text("Undone")


def test_a_selection_is_context_and_the_suggestion_is_applied_undone_copied_and_discarded(chat, script):
    memo = "Dear all,\r\n\r\nThe depot is\r\n**quite** busy.\r\n\r\nRegards\r\n"
    path = chat.write("memo.md", memo)
    chat.write("notes.md", NOTES)

    def report(body):
        text = f"The Bergen depot handles 7,400 parcels a day [{source_number(body, 'notes.md')}]."
        return [
            call("create_report", title="Depot", content=f"## Summary\n\n{text}", suggested_text=text),
            *answering("Ok"),
        ]

    script.rounds = [[call("read_local_file", path="notes.md")], report]
    chat.click("Files")
    chat.panel.get_by_text("memo.md").click()
    chat.panel.get_by_text("The depot is").select_text()
    chat.click("Use as draft")
    expect(chat.page.locator(".br-draft-chip")).to_contain_text("Selection from memo.md")
    offer = chat.ask("Make this precise").locator(".br-suggestion")

    assert "busy" in text_of(script.bodies[0])
    assert "Regards" not in text_of(script.bodies[0])
    expect(chat.page.locator(".br-draft-chip")).to_have_count(0)
    chat.click("Apply", offer)
    expect(offer.get_by_label("File", exact=True)).to_have_value("memo.md")
    offer.get_by_label("Where").select_option("replace")
    chat.click("Apply to this file")
    expect(offer.locator(".br-diff ins").first).to_contain_text("7,400 parcels")
    assert path.read_bytes() == (
        b"Dear all,\r\n\r\nThe Bergen depot handles 7,400 parcels a day [1].\r\n\r\nRegards\r\n"
        + "\r\n- [1] notes.md · INTERNAL\r\n".encode()
    )

    chat.page.reload()
    chat.click("Undo", offer)
    chat.click("Apply", offer)
    assert path.read_bytes() == memo.encode()
    offer.get_by_label("File", exact=True).fill("new.md")
    offer.get_by_label("Where").select_option("append")
    chat.click("Apply to this file")
    expect(offer.locator(".br-diff ins").last).to_have_text("+- [1] notes.md · INTERNAL")
    chat.click("Undo", offer)
    chat.click("Copy", offer)
    assert not (chat.folder / "new.md").exists()
    assert "7,400 parcels" in chat.page.evaluate("navigator.clipboard.readText()")
    chat.click("Discard", offer)
    expect(offer).to_have_count(0)
    chat.page.reload()
    expect(chat.turn).to_contain_text("The suggestion was discarded.")


def test_a_plain_answer_to_a_pasted_draft_can_be_applied_too(chat, script):
    script.rounds = [answering("We look forward to meeting you.")]
    chat.click("Files")
    chat.click("Paste a draft")
    chat.panel.get_by_label("Draft or selection").fill("see ya")
    chat.click("Use as draft")
    chat.ask("Make this formal")
    chat.click("Apply")
    chat.click("Apply to this file")

    expect(chat.turn.locator(".br-diff")).to_be_visible()
    assert (chat.folder / "draft.md").read_bytes() == b"We look forward to meeting you.\n"


def test_settings_reach_the_run(chat, script, web):
    script.rounds = [answering("Guten Tag.")]
    chat.click("Settings")
    chat.panel.get_by_label("Depth").select_option("thorough")
    chat.panel.get_by_label("Language of answers").select_option("de")
    chat.panel.get_by_label("SEC contact").fill("no address")
    chat.click("Save")
    expect(chat.page.locator(".br-toast.error")).to_contain_text("e-mail address")
    chat.panel.get_by_label("SEC contact").fill("Test Desk desk@example.com")
    chat.click("Save")
    expect(chat.page.locator("#welcome-screen .br-tag.on").first).to_have_text("SEC filings")

    chat.ask("Say hello")
    options = runs_of(chat)[0].options
    assert web.http.put("/workspace/settings", json={}).is_success
    assert (options.depth, options.language) == ("thorough", "de")


def test_each_client_has_its_own_chats_and_files(chat, script, web, new_tab):
    script.rounds = [[call("create_local_file", path="plan.md", content="Merge."), *answering("Written.")]]
    chat.ask("Write the merger plan")
    thread, first = chat.thread, chat.client
    expect(chat.history).to_contain_text("Write the merger plan")

    chat.page.locator("#header").get_by_label("Client").select_option(label="New client…")
    chat.panel.get_by_label("Client's name").fill("Rival & Söhne")
    chat.click("Create")
    expect(chat.page.locator("#welcome-screen")).to_contain_text("Rival & Söhne")
    expect(chat.history).to_have_text("No chats yet")
    chat.click("Files")
    expect(chat.panel).to_contain_text("No files yet")
    script.requests.clear()
    chat.ask("Write their plan")
    assert "merger" not in text_of(script.bodies[0])
    assert (web.workspace / "clients" / "Rival & Söhne" / "plan.md").is_file()

    respelt = new_tab(web, "RIVAL & SÖHNE")
    expect(respelt.history).to_contain_text("Write their plan")
    linked = new_tab(web, "Rival & Söhne", f"/thread/{thread}")
    expect(linked.page.locator("#header").get_by_label("Client")).to_have_value(first)


def test_a_listed_term_is_withheld_and_the_audit_panel_says_so(chat, script, outside):
    outside.routes["/search"] = {"results": []}
    script.rounds = [[call("web_search", query="Bluefin ferry market size", source="web")], answering("Nothing.")]
    chat.click("Privacy")
    chat.panel.get_by_label("Never send").fill("Bluefin\nOsprey")
    chat.panel.get_by_text("Local models only").click()
    chat.click("Save")
    expect(chat.page.locator(".br-toast")).to_contain_text("saved")

    chat.ask("How large is the market?", "completed|partial")
    assert not any(b"Bluefin" in request.body for request in outside.requests)
    chat.click("Privacy")
    expect(chat.panel.get_by_label("Never send")).to_have_value("Bluefin\nOsprey")
    expect(chat.panel.get_by_role("checkbox")).to_be_checked()
    chat.panel.get_by_role("tab", name="What left this machine").click()
    expect(chat.panel).to_contain_text("Withheld: a term on the never-send list")
    expect(chat.panel.locator("li", has_text="ferry market size")).to_contain_text("Tavily")


def test_a_list_saved_from_two_tabs_keeps_both_edits_and_shows_how_it_was_read(chat, web, new_tab):
    old_client = {"never_send": ["Heron", "Osprey"], "public": [], "local_only": False}
    web.http.put("/workspace/privacy", params={"client": chat.client}, json=old_client).raise_for_status()
    other = new_tab(web, chat.client)
    for tab in (chat, other):
        tab.click("Privacy")
        expect(tab.panel.get_by_label("Never send")).to_have_value("Heron\nOsprey")
    chat.panel.get_by_text("Local models only").click()
    for tab, lines in ((chat, "Heron\nNVIDIA Corporation (NVDA)"), (other, "Heron\nOsprey\nZorblat Oy")):
        tab.panel.get_by_label("Never send").fill(lines)
        tab.click("Save")
        expect(tab.page.locator(".br-toast")).to_contain_text("saved")
    expect(other.panel.get_by_label("Never send")).to_have_value("Heron\nNVIDIA Corporation (NVDA)\nZorblat Oy")
    expect(other.panel.get_by_role("checkbox")).to_be_checked()
    read_as = ["Heron", "NVIDIA Corporation", "NVIDIA", "NVDA", "Zorblat Oy", "Zorblat"]
    expect(other.panel.locator(".br-readings .br-tag")).to_have_text(read_as)


def test_a_report_that_cannot_be_saved_is_shown_with_a_button_that_saves_it(chat, script):
    in_the_way = chat.write("reports", "")
    report = call("create_report", title="Ferries", content="Ask about the second route.")
    script.rounds = [[report, call("report_completion", summary="It is written. I found no timetable.")]]
    expect(chat.ask("Write a report", "partial")).to_contain_text("I found no timetable.")
    _, word = chat.download(chat.turn.get_by_role("button", name="Word"))
    exported = " ".join(paragraph.text for paragraph in docx.Document(io.BytesIO(word)).paragraphs)
    assert [words in exported for words in ("second route", "timetable", "Not saved")] == [True, False, False]
    in_the_way.unlink()
    chat.click("Save again")
    expect(chat.wait()).not_to_contain_text("in the way", use_inner_text=True)
    assert [path.suffix for path in in_the_way.iterdir()] == [".md"]


def test_a_console_session_shows_can_be_renamed_and_is_erased_by_deleting_it(chat, script, web):
    script.rounds = [answering("Noted.")]
    assert web.run("-i", "Remember the walrus", "--session", "deal/1 ä", "--client", chat.client).returncode == 0
    assert web.run("-i", "Remember the seal", "--session", "deal/1 ä", "--client", "Another").returncode == 0
    chat.page.reload()
    chat.history.get_by_text("Remember the walrus").click()
    expect(chat.wait()).to_contain_text("Noted.")
    expect(chat.prompts).to_have_text(["Remember the walrus"])

    chat.page.locator("#thread-options").click()
    chat.page.locator("#rename-thread").click()
    chat.page.locator("#name").fill("The walrus deal")
    chat.click("Confirm")
    expect(chat.page.get_by_text("Chat renamed")).to_be_visible()
    chat.page.reload()
    expect(chat.history).to_contain_text("The walrus deal")

    chat.wait()
    chat.page.locator("#thread-options").click()
    chat.page.locator("#delete-thread").click()
    chat.click("Confirm")
    expect(chat.page.get_by_text("Chat deleted")).to_be_visible()
    chat.click("Privacy")
    chat.panel.get_by_role("tab", name="What left this machine").click()
    expect(chat.panel).to_contain_text("2 entries were erased")
    assert not any(b"walrus" in path.read_bytes() for path in web.home.glob("briefroom.db*"))
    assert [run.request for run in Runs(web.database, "local").in_session("deal/1 ä")] == ["Remember the seal"]

"""What a consultant does in the page with no text editor: setting up, agreeing, tidying files, and a company's page."""

import json
import re
import uuid
from datetime import timedelta

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from briefroom.models import TaskOptions
from briefroom.store.journal import Runs
from tests.readers.samples import pdf
from tests.support.browser import DESKTOP, PHONE, Chat, WebServer
from tests.support.company_sources import CONTACT, FILED, CompanySources
from tests.support.scripted_model import ScriptedModel, call, text_of
from tests.support.server import LoopbackServer

KEY = "key-typed-into-the-page"
FERRIES = "The ferry line carried 52,000 passengers in 2025, and it plans to open a second route to the islands."


@pytest.fixture(scope="module")
def sources():
    with LoopbackServer() as server:
        hit = {
            "title": "Ferries",
            "url": f"{server.url}/ferries",
            "content": FERRIES,
            "raw_content": FERRIES,
            "score": 1,
        }
        server.routes["/search"] = {"results": [hit]}
        yield CompanySources(server)


@pytest.fixture(scope="module")
def web(browser, tmp_path_factory, dead_url, sources):
    settings = sources.settings | {
        "sources__contact": "",
        "openai__hosted": True,
        "privacy__terms": "Bluefin",
        "tavily__api_key": "tvly-test",
        "tavily__base_url": sources.server.url,
        "web__allow_hosts": "127.0.0.1",
    }
    with WebServer(tmp_path_factory.mktemp("web"), dead_url, **settings) as server:
        server.http.put("/workspace/setup", params={"part": "contact"}, json={"contact": CONTACT}).raise_for_status()
        yield server


@pytest.fixture(scope="module")
def _page(browser):
    with browser.new_context(viewport=DESKTOP) as context:
        yield context.new_page()


@pytest.fixture
def chat(_page, web):
    """One tab serves all, since a new one spends seconds on compiling Chainlit's script."""
    tab = Chat(_page, web, f"Client {uuid.uuid4().hex[:6]}").open()
    yield tab
    assert tab.errors == []


@pytest.fixture
def hosted(web):
    """A model that the test may set up, and that is taken out again."""
    with ScriptedModel() as model:
        model.models = ["house-mini", "house-large"]
        yield model
    web.http.put("/workspace/setup", params={"part": "model"}, json={"provider": "none"}).raise_for_status()


def assert_accessible(chat):
    found = Axe().run(chat.page, options={"resultTypes": ["violations"]}).response["violations"]
    serious = [fault for fault in found if fault["impact"] in ("serious", "critical")]
    assert [(fault["id"], node["html"]) for fault in serious for node in fault["nodes"]] == []


def test_a_model_is_set_up_tested_and_used_with_no_restart_and_its_key_never_comes_back(chat, hosted, web):
    hosted.rounds = [[call("calculator", expression="1+1")], [call("simple_answer", answer="Hello from the house.")]]
    chat.page.locator(".br-setup-step", has_text="Model").click()
    chat.panel.get_by_label("Provider").select_option("other")
    chat.panel.get_by_label("Address").fill(hosted.base_url)
    chat.panel.get_by_label("Key", exact=True).fill(KEY)
    chat.click("List the server's models")
    chat.panel.get_by_label("The server's models").select_option("house-mini")
    chat.click("Test")
    expect(chat.panel.get_by_role("status")).to_contain_text("house-mini at 127.0.0.1")
    assert_accessible(chat)
    chat.click("Save and go on")
    expect(chat.panel.get_by_role("tab", selected=True)).to_have_text("2. Contact")
    chat.click("Skip")
    expect(chat.panel).to_contain_text("BRIEFROOM_TAVILY__API_KEY in the environment")

    expect(chat.ask("Greet me")).to_contain_text("Hello from the house.")
    assert hosted.requests[-1].headers["authorization"] == f"Bearer {KEY}"
    assert not any(KEY in web.http.get(f"/workspace/{route}").text for route in ("setup", "status", "audit"))


def test_the_request_is_read_and_masked_further_before_consent_and_opened_in_the_audit(chat, hosted, web):
    entered = {"provider": "other", "base_url": hosted.base_url, "model": "house-mini"}
    web.http.put("/workspace/setup", params={"part": "model"}, json=entered).raise_for_status()
    hosted.rounds = [[call("read_local_file", path="memo.md")], [call("simple_answer", answer="Noted.")]]
    chat.write("memo.md", "ferrywharf is what Wojtek Brzezicki wants sold.")
    chat.ask("What does memo.md say?", "needs_input")
    chat.click("See what will be sent")
    material = chat.panel.locator(".br-material")
    expect(material).to_contain_text("ferrywharf is what [NAME_1] wants sold")
    word = material.evaluate("""(node) => {
        const text = [...node.childNodes].find((child) => child.data?.includes("ferrywharf"));
        const range = new Range();
        range.setStart(text, text.data.indexOf("wharf"));
        return range.getBoundingClientRect().toJSON();
    }""")
    chat.page.mouse.click(word["x"], word["y"] + word["height"] / 2)
    expect(material).to_contain_text("[TERM_1] is what")
    chat.click("Send it")

    expect(chat.page.get_by_text("Noted.")).to_be_visible()
    assert "[TERM_1] is what [NAME_1] wants sold" in text_of(hosted.bodies[-1])
    chat.click("Privacy")
    expect(chat.panel.locator(".br-inherited")).to_contain_text("Bluefin")
    chat.panel.get_by_role("tab", name="What left this machine").click()
    chat.panel.get_by_role("button", name="Open the request").first.click()
    assert json.loads(chat.panel.locator("pre").last.text_content()) == hosted.bodies[-1]


def test_a_file_is_renamed_deleted_and_restored_in_the_panel_and_another_tab_follows(chat):
    chat.write("Müller notes.md", "Call them.")
    other = Chat(chat.page.context.new_page(), chat.server, chat.client).open()
    other.click("Files")
    other.panel.get_by_text("Müller notes.md").click()
    expect(other.panel).to_contain_text("Call them.")

    chat.click("Files")
    chat.click("New folder")
    chat.panel.get_by_label("Name").fill("meetings")
    chat.page.keyboard.press("Enter")
    chat.click("Rename, move or delete Müller notes.md")
    chat.panel.get_by_label("Name").fill("minutes")
    chat.panel.get_by_label("Folder").select_option("meetings")
    chat.click("Save")
    expect(other.panel.get_by_role("heading")).to_have_text("minutes.md")

    chat.panel.get_by_text("minutes.md").click()
    chat.page.once("dialog", lambda dialog: dialog.accept())
    chat.click("Delete")
    expect(other.panel).to_contain_text("has been moved or deleted")
    expect(other.panel.get_by_text("Download")).to_have_count(0)
    other.page.close()
    chat.click("Bin (1)")
    assert not (chat.folder / "meetings" / "minutes.md").exists()
    chat.click("Restore meetings/minutes.md")
    expect(chat.panel).to_contain_text("The bin is empty")
    assert (chat.folder / "meetings" / "minutes.md").read_text() == "Call them."


def test_the_preview_and_the_undo_button_follow_a_change_and_its_undoing_in_the_chat(chat):
    chat.write("deals/notes.md", "Talk to sales")
    chat.click("Files")
    chat.panel.get_by_text("notes.md").click()
    chat.ask("Replace Talk to sales with Call finance in notes.md")
    expect(chat.panel).to_contain_text("Call finance")
    expect(chat.turn.get_by_text("+Call finance")).to_have_count(1)

    chat.ask("Undo that")
    expect(chat.panel).to_contain_text("Talk to sales")
    expect(chat.turns.first).to_contain_text("Undone")
    expect(chat.page.get_by_role("button", name="Undo")).to_have_count(0)


def test_a_citation_opens_its_page_of_the_pdf_with_the_passage_marked_and_closes_with_its_chat(chat):
    chat.attach(
        "report.pdf",
        pdf(
            "The cover",
            "Nothing here",
            [(72, 720, "Depots"), (72, 396, "The Bergen depot handles 7,400 parcels a day.")],
        ),
    )
    chat.page.locator("#chat-input").fill("How many parcels does the Bergen depot handle?")
    chat.page.keyboard.press("Enter")
    citation = chat.wait().locator(".br-cite").first
    citation.click()
    chat.click("Open", chat.panel)
    picture, mark = chat.panel.get_by_alt_text("Page 3 of 3"), chat.panel.locator("mark.br-around")
    page, marked = picture.bounding_box(), mark.bounding_box()
    assert (marked["y"] - page["y"]) / page["height"] == pytest.approx(0.49, abs=0.02)

    chat.click("Back")
    expect(chat.panel).to_contain_text("Supported by the source")
    chat.page.locator("#new-chat-button").click()
    expect(chat.panel).to_be_hidden()


def test_research_on_a_selection_replaces_exactly_that_with_its_own_sources_numbered_to_fit(chat):
    twice = "The **ferry line** carried many passengers"
    memo = chat.write("memo.md", f"{twice} [1].\n\n{twice}, we hear.\n\n## Sources\n\n- [1] A call\n")
    chat.click("Files")
    chat.panel.get_by_text("memo.md").click()
    chat.panel.locator("p", has_text="we hear").evaluate(
        "(p) => getSelection().setBaseAndExtent(p.firstChild, 0, p.lastChild, p.lastChild.data.indexOf(','))"
    )
    chat.click("Use as draft")
    asking = chat.ask("Research this", "needs_input|completed")
    if asking.get_attribute("data-status") == "needs_input":
        chat.click("Yes")
    expect(chat.turn.locator("h1")).to_contain_text("The ferry line carried many passengers")
    chat.click("Apply")
    chat.click("Apply to this file")
    expect(chat.turn.locator(".br-diff")).to_be_visible()
    first, second, _, listed = memo.read_text().split("\n\n")
    assert (first, second) == (f"{twice} [1].", f"{FERRIES} [2], we hear.")
    assert listed.startswith("- [1] A call\n- [2] [Ferries](")


def test_a_run_that_lost_its_process_does_not_go_back_to_working_when_a_new_message_is_sent(chat, web):
    lost = Runs(web.database, "local").create(
        chat.client, uuid.uuid4().hex, "Ferries", TaskOptions(), str(web.workspace)
    )
    chat.open(f"/thread/{lost.session_id}")
    chat.wait("failed")
    chat.ask("What is 2+2?")
    expect(chat.turns.first).to_have_attribute("data-status", "failed")


def test_a_step_shows_the_query_that_was_really_sent(chat):
    step = (
        chat.ask("How many passengers did the Bluefin ferry line carry?", "completed|partial").locator(".br-step").first
    )
    expect(step).to_contain_text("Only these were sent")
    expect(step.locator("div").first).not_to_contain_text("Bluefin")


def test_a_companys_page_gathers_the_work_and_refresh_shows_what_changed_for_this_client_alone(chat, sources, web):
    chat.write("calls.md", "Halden Robotics wants a second plant.")
    chat.ask("Generate a company briefing for Halden Robotics")
    asked = len(sources.server.requests)
    chat.click("Companies")
    chat.panel.get_by_text("Halden Robotics").click()
    for words in ("briefings/halden-robotics", "$4.20B", "10-K", "calls.md", "Generate a company briefing"):
        expect(chat.panel).to_contain_text(words)
    assert len(sources.server.requests) == asked

    sources.filings.append(("8-K", FILED + timedelta(days=3), "officers.htm", "5.02"))
    chat.click("Refresh")
    expect(chat.panel.get_by_role("status").locator("li")).to_have_text([re.compile("New filing: 8-K")])
    assert_accessible(chat)
    elsewhere = {"client": "Another", "name": "Halden Robotics, Inc."}
    assert web.http.get("/workspace/companies", params=elsewhere).json() == []
    assert web.http.get("/workspace/company/facts", params=elsewhere).status_code == 400

    chat.page.locator("#chat-input").focus()
    chat.page.keyboard.press("F6")
    expect(chat.turn.locator(".br-verdicts")).to_be_focused()
    expect(chat.turn.locator(".br-prose :is(button, a, td)[tabindex='0']")).to_have_count(1)


def test_a_chats_menu_is_reached_by_keyboard_after_an_enter_that_came_before_the_connection(chat):
    chat.page.route("**/set-session-cookie", lambda route: None)
    chat.open()
    chat.page.locator("#chat-input").fill("What is 2+2?")
    chat.page.keyboard.press("Enter")
    chat.page.unroute("**/set-session-cookie")
    expect(chat.wait()).to_contain_text("4")

    chat.history.get_by_role("link").focus()
    for key in ("Tab", "Enter"):
        chat.page.keyboard.press(key)
    expect(chat.page.get_by_role("menuitem", name="Rename")).to_be_visible()
    assert_accessible(chat)
    chat.page.keyboard.press("Escape")
    expect(chat.history.get_by_label("Rename or delete this chat")).to_be_focused()


def test_on_a_phone_in_german_a_new_chat_survives_a_reload_and_back_closes_the_panel(new_tab, web):
    chat = new_tab(web, "Maersk A/S", viewport=PHONE, locale="de-CH", color_scheme="dark")
    expect(chat.page.get_by_placeholder("Ein Unternehmen oder eine Frage")).to_be_visible()
    chat.ask("What is 2+2?")
    assert chat.thread
    chat.page.reload()
    expect(chat.wait()).to_contain_text("Fertig")
    assert_accessible(chat)

    chat.click("Dateien")
    expect(chat.page.locator("#root")).to_have_attribute("inert", "")
    chat.page.go_back()
    expect(chat.panel).to_be_hidden()
    expect(chat.turn).to_be_visible()


def test_an_import_is_steered_by_the_pages_own_controls(chat):
    chat.write("crm.csv", "Konto X;Revenue\nFjord Freight AS;1200\n")
    chat.click("Files")
    chat.panel.get_by_text("crm.csv").click()
    chat.click("Import as company records")
    expect(chat.panel.get_by_role("alert")).to_contain_text("Choose its column below")
    chat.panel.get_by_label("Konto X", exact=True).select_option("name")
    expect(chat.panel).to_contain_text("No unit is stated")
    expect(chat.panel).not_to_contain_text("--")
    chat.panel.get_by_label("Unit of Revenue").fill("USD million")
    chat.page.keyboard.press("Tab")
    expect(chat.panel).not_to_contain_text("No unit is stated")

"""A first visit with no key and no contact, through to a restart. CI runs these against an installed wheel too."""

import io
import zipfile

import pytest
from playwright.sync_api import expect

from tests.support.browser import PHONE, WebServer
from tests.support.company_sources import CONTACT, CompanySources
from tests.support.server import LoopbackServer

BRIEFING = "Generate a company briefing for Halden Robotics"


@pytest.fixture(scope="module")
def outside():
    with LoopbackServer() as server:
        server.routes["/search"] = {"results": []}
        yield server


@pytest.fixture(scope="module")
def web(browser, tmp_path_factory, dead_url, outside):
    settings = CompanySources(outside).settings | {
        "files__max_megabytes": 1,
        "sources__contact": "",
        "sources__hackernews_url": outside.url,
        "sources__arxiv_url": outside.url,
        "tavily__api_key": "tvly-test",
        "tavily__base_url": outside.url,
    }
    with WebServer(tmp_path_factory.mktemp("web"), dead_url, **settings) as server:
        yield server


def save_contact(chat, contact=CONTACT):
    assert chat.server.http.put("/workspace/settings", json={"contact": contact}).is_success


def test_a_first_visit_explains_itself_asks_for_the_contact_and_gives_a_briefing(new_tab, web, outside):
    chat = new_tab(web)
    welcome = chat.page.locator("#welcome-screen")
    expect(chat.page).to_have_title("Briefroom")
    for words in ("Built-in planner", "SEC filings: add your contact", "Wikipedia", "Brief me on Apple"):
        expect(welcome).to_contain_text(words)

    asking = chat.ask(BRIEFING, "needs_input")
    expect(asking).to_contain_text("the SEC requires a name")
    expect(asking.get_by_role("button", name="Continue without filings")).to_be_visible()
    asking.get_by_label("Your name and e-mail address").fill(CONTACT)
    chat.click("Use this contact")

    expect(chat.turns).to_have_count(2)
    briefing = chat.wait()
    expect(briefing.locator("h1")).to_contain_text("Halden Robotics")
    expect(briefing).to_contain_text("$4.20 billion")
    expect(chat.page.locator(".br-step", has_text="get_company_info")).to_have_count(1)
    assert all(CONTACT in request.headers["user-agent"] for request in outside.requests_to("/sec"))

    briefing.locator(".br-figure", has_text="$4.20 billion").click()
    expect(chat.panel).to_contain_text("Supported by the source")
    expect(chat.panel.locator("mark")).to_have_text("USD 4,200,000,000")
    briefing.locator(".br-figure", has_text="15.0%").click()
    expect(chat.panel).to_contain_text("= Net income / Revenue * 100")
    chat.panel.locator("summary", has_text="USD 630,000,000").click()
    expect(chat.panel.get_by_text("NetIncomeLoss")).to_be_visible()

    expect(briefing.locator(".br-table + img.br-chart")).to_have_count(2)
    expect(briefing.get_by_alt_text("Robot arms (71.4%) 3.00")).to_be_visible()
    name, document = chat.download(briefing.get_by_role("button", name="Word"))
    assert name.endswith(".docx")
    assert "Halden Robotics" in zipfile.ZipFile(io.BytesIO(document)).read("word/document.xml").decode()
    assert chat.download(briefing.get_by_role("button", name="PDF"))[1].startswith(b"%PDF")
    for label, part in (("Slides", "ppt/presentation.xml"), ("Excel", "xl/workbook.xml")):
        exported = chat.download(briefing.get_by_role("button", name=label))[1]
        assert part in zipfile.ZipFile(io.BytesIO(exported)).namelist()

    assert [url for url in chat.requests if web.url not in url] == []
    assert list(web.folder.iterdir()) == []


def test_a_chat_comes_back_after_a_restart_with_its_steps_in_order_and_its_file(chat, web, new_tab):
    save_contact(chat)
    steps = chat.ask(BRIEFING).locator(".br-step code").all_text_contents()
    assert steps[0] == "get_company_info"
    assert steps[-2:] == ["generate_document", "report_completion"]

    web.stop()
    assert [path for path in (web.home / "web").iterdir() if path.is_dir()] == []
    web.start()

    later = new_tab(web, chat.client)
    later.history.get_by_text(BRIEFING).click()
    assert later.wait().locator(".br-step code").all_text_contents() == steps
    [saved] = (chat.folder / "briefings").iterdir()
    assert later.download(later.turn.locator("a[download]")) == (saved.name, saved.read_bytes())
    expect(later.ask("What files did we create?")).to_contain_text(saved.name)


def test_a_saved_briefing_opens_its_evidence_until_it_is_edited(chat):
    save_contact(chat)
    chat.ask(BRIEFING)
    [saved] = (chat.folder / "briefings").iterdir()
    chat.click(f"briefings/{saved.name}")
    chat.panel.locator(".br-figure", has_text="$4.20 billion").click()
    expect(chat.panel.locator("mark")).to_have_text("USD 4,200,000,000")
    saved.write_bytes(saved.read_bytes().replace(b"$4.20", b"$9.20"))
    chat.click("Back")
    expect(chat.panel).to_contain_text("$9.20 billion")
    expect(chat.panel.locator(".br-figure, .br-cite")).to_have_count(0)


def test_a_briefing_fed_by_a_record_offers_a_client_safe_copy(chat, web):
    save_contact(chat)
    record = chat.write("record.json", '{"name": "Halden Robotics", "key_products": ["The unreleased Kestrel arm"]}')
    assert web.run("companies", "import", str(record), "--client", chat.client).returncode == 0
    expect(chat.ask(BRIEFING)).to_contain_text("Kestrel")
    chat.click("Client-safe copy")
    expect(chat.panel.get_by_label("Kestrel")).not_to_be_checked()
    chat.click("Save the copy")
    chat.click("Read the copy")
    expect(chat.panel).to_contain_text("$4.20 billion")
    [copy] = chat.folder.glob("briefings/*.client-safe.md")
    assert b"Kestrel" not in copy.read_bytes()


def test_a_file_is_deleted_only_after_the_user_confirms(chat):
    notes = chat.write("notes.txt", "Words.")
    chat.click("Files")
    chat.panel.get_by_text("notes.txt").click()
    chat.click("Delete")
    expect(chat.panel.get_by_role("button", name="Delete")).to_be_enabled()
    assert notes.exists()
    chat.page.once("dialog", lambda dialog: dialog.accept())
    chat.click("Delete")
    expect(chat.panel).to_contain_text("No files yet")
    assert not notes.exists()


def test_an_upload_is_searchable_at_once_and_leaves_no_copy(chat, web):
    chat.attach("depot notes.txt", b"The Bergen depot handles 7,400 parcels a day.\n")
    answer = chat.ask("According to my files, how many parcels does the Bergen depot handle?")

    expect(answer.locator(".br-answer")).to_contain_text("7,400 parcels")
    assert (chat.folder / "uploads" / "depot notes.txt").is_file()
    assert [path for path in web.home.glob("web/*/.files/**/*") if path.is_file()] == []
    answer.locator(".br-cite").first.click()
    expect(chat.panel.locator("mark")).to_contain_text("7,400")
    expect(chat.panel).to_contain_text("INTERNAL")


def test_the_file_browser_previews_downloads_and_uploads(chat):
    chat.write("deals/2026/Übersicht β.csv", "Name,Fee\nFjord,12\n")
    chat.write(".env", "KEY=1")
    chat.click("Files")
    expect(chat.panel.locator("summary")).to_have_text(["deals", "2026"])
    expect(chat.panel).not_to_contain_text(".env")

    files = {"new.txt": b"Fresh words.", "huge.txt": b"x" * 1_100_000}
    uploads = [{"name": name, "mimeType": "text/plain", "buffer": content} for name, content in files.items()]
    chat.panel.locator("input[type=file]").set_input_files(uploads)
    expect(chat.page.locator(".br-toast.error")).to_contain_text("huge.txt is over the limit of 1 MB")
    expect(chat.panel.get_by_text("new.txt")).to_be_visible()

    chat.panel.get_by_text("Übersicht β.csv").click()
    expect(chat.panel.locator("td").first).to_have_text("Fjord")
    assert chat.download(chat.panel.get_by_text("Download")) == ("Übersicht β.csv", b"Name,Fee\nFjord,12\n")


def test_a_memo_is_checked_against_the_files_that_the_user_ticks(chat):
    chat.write("memo.md", "The Bergen depot handles 7,400 parcels a day [1].\n\nThe fleet has 61 vans [2].\n")
    chat.write("a-fleet.txt", "The fleet has 16 vans.")
    chat.write("b-depot.txt", "The Bergen depot handles 7,400 parcels a day.")
    chat.click("Files")
    chat.panel.get_by_text("memo.md").click()
    chat.click("Check against sources")
    chat.click("Check")
    expect(chat.page.locator(".br-toast.error")).to_contain_text("Choose at least one source")
    for name in ("b-depot.txt", "a-fleet.txt"):
        chat.panel.get_by_label(name).check()
    chat.click("Check")
    expect(chat.panel.locator(".br-row.unsupported")).to_contain_text("61 vans")
    chat.panel.locator(".br-row.supported").click()
    expect(chat.panel.locator("mark")).to_have_text("7,400")
    expect(chat.panel.locator(".br-source")).to_contain_text("b-depot.txt")


@pytest.mark.parametrize("path", ["../home/briefroom.db", "../server.log", "clients/Other/secret.md", ".env"])
def test_file_routes_stay_inside_the_workspace(web, path):
    for name in ("clients/Other/secret.md", ".env"):
        (web.workspace / name).parent.mkdir(parents=True, exist_ok=True)
        (web.workspace / name).write_bytes(b"closed")
    for method, route in (("GET", "file"), ("GET", "preview"), ("DELETE", "file")):
        refused = web.http.request(method, f"/workspace/{route}", params={"path": path})
        assert refused.status_code == 400
        assert "outside the workspace" in refused.text or "off limits" in refused.text


def test_company_records_are_imported_from_an_upload(chat, web):
    chat.attach("crm.csv", b"Company;Industry;Employees\nFjord Freight AS;Shipping;1200\n")
    chat.send("")
    chat.click("Import as company records")
    expect(chat.panel).to_contain_text("What an import would do")
    assert "Fjord" not in web.run("companies", "list", "--json", "--client", chat.client).stdout

    chat.click("Import", chat.panel)
    expect(chat.panel.get_by_role("heading", name="Imported")).to_be_visible()
    assert "Fjord Freight AS" in web.run("companies", "list", "--json", "--client", chat.client).stdout


def test_a_briefing_fits_a_phone_in_the_dark(new_tab, web):
    chat = new_tab(web, "On the road", viewport=PHONE, color_scheme="dark")
    save_contact(chat)
    briefing = chat.ask(BRIEFING)

    expect(chat.page.locator("html")).to_have_class("dark")
    for part in (briefing, chat.page.locator("#settings-button"), chat.page.locator("#chat-submit")):
        box = part.bounding_box()
        assert 0 <= box["x"] < box["x"] + box["width"] <= PHONE["width"]
    briefing.locator(".br-cite").first.click()
    assert chat.panel.bounding_box()["width"] == PHONE["width"]
    chat.click("Close panel")
    expect(chat.panel).to_be_hidden()


def test_a_port_in_use_and_a_public_address_are_refused_in_one_line(web):
    for flags, cause in ((["--port", str(web.port)], "Cannot listen"), (["--host", "0.0.0.0"], "no login")):
        refused = web.run("web", "--headless", *flags)
        assert refused.returncode == 2
        assert cause in refused.stderr
        assert len(refused.stderr.splitlines()) == 1


def test_a_run_that_began_online_sends_nothing_when_an_offline_server_takes_it_up(
    chat, web, outside, new_tab, dead_url
):
    save_contact(chat)
    chat.ask("Generate a company briefing for Tidewater", "needs_input")
    outside.requests.clear()

    offline = WebServer(web.home.parent, dead_url, flags=["--offline"])
    offline.environment = web.environment
    with offline:
        later = new_tab(offline, chat.client, f"/thread/{chat.thread}")
        later.turn.get_by_role("button", name="Tidewater Bancorp").click()
        expect(later.turns).to_have_count(2)
        later.wait("completed|partial")
    assert outside.requests == []

"""The review panel, the editor and the check of a user's own file, in Chromium."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import WebServer
from tests.support.scripted_model import ScriptedModel, call

NOTES = "The Bergen depot employs 740 people. It opened in 2019."
DRAFT = "## Summary\nThe Bergen depot employs 470 people [1]. It owns 38 vans [1]."


@pytest.fixture(scope="module")
def script():
    with ScriptedModel() as scripted:
        yield scripted


@pytest.fixture(scope="module")
def web(browser, tmp_path_factory, dead_url, script):
    settings = {"openai__base_url": script.base_url, "openai__model": "scripted"}
    with WebServer(tmp_path_factory.mktemp("web"), dead_url, **settings) as server:
        yield server


@pytest.fixture
def report(chat, script):
    chat.write("notes.md", NOTES)
    write = [call("create_report", title="Depot", content=DRAFT), call("report_completion", summary="Done")]
    script.rounds = [[call("read_local_file", path="notes.md")], write, write]
    expect(chat.ask("Report on the depot").locator(".br-flag")).to_have_count(2)
    return next(chat.folder.glob("reports/*.md"))


def test_open_claims_are_settled_in_the_panel_and_stay_so_after_a_reload(chat, report):
    chat.turn.locator(".br-verdicts").click()
    chat.click("Use 740")
    expect(chat.turn.locator(".br-flag")).to_have_count(1)
    chat.click("Accept on my word")
    expect(chat.panel).to_contain_text("No claim is open.")
    assert "employs 740 people [1]. It owns 38 vans." in report.read_text()
    chat.page.reload()
    expect(chat.turn.locator(".br-verdicts")).to_have_text("1 supported1 accepted")


def test_an_edit_is_checked_again_and_a_stale_one_saves_nothing(chat, report):
    chat.click("Edit the document")
    assert chat.panel.get_by_role("textbox").bounding_box()["height"] > 400
    chat.panel.get_by_role("textbox").fill("# Depot\n\nIt opened in 2019 [1]. It has <b>12,500</b> shelves [1].")
    chat.click("Save and check")
    expect(chat.turn).to_contain_text("It has <b>12,500</b> shelves")
    expect(chat.turn.locator(".br-flag")).to_have_count(1)
    expect(chat.panel).to_contain_text("To settle (1)")
    report.write_text(elsewhere := report.read_text().replace("# Depot", "# The depot"))
    chat.click("Remove")
    expect(chat.page.locator(".br-toast.error")).to_contain_text("changed elsewhere")
    assert report.read_text() == elsewhere


def test_the_panel_names_the_exports_that_lack_a_correction(chat, report):
    for suffix in ("docx", "pptx"):
        chat.write(f"reports/{report.stem}.{suffix}", "An earlier export")
    chat.turn.locator(".br-verdicts").click()
    chat.click("Use 740")
    listed = chat.panel.locator(".br-callout.warning").get_by_role("listitem")
    expect(listed).to_have_text([f"reports/{report.stem}.docx", f"reports/{report.stem}.pptx"])
    chat.page.wait_for_timeout(600)
    chat.page.set_viewport_size({"width": 390, "height": 800})
    chat.page.wait_for_timeout(600)

"""A module shares one browser and one server; each test works for a client of its own, and so sees no other's data."""

import uuid

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.browser import DESKTOP, PATIENCE_SECONDS, Chat, find_chromium


# Not for the session: while Playwright is open, no asyncio test can run in its thread.
@pytest.fixture(scope="module")
def browser():
    if not (chromium := find_chromium()):
        pytest.skip("needs Chromium on PATH")
    expect.set_options(timeout=PATIENCE_SECONDS * 1000)
    with sync_playwright() as playwright, playwright.chromium.launch(executable_path=chromium) as launched:
        yield launched


@pytest.fixture
def new_tab(browser):
    """Opens a tab with cookies and storage of its own. The test fails if the page throws."""
    tabs = []

    def open_tab(server, client="", path="/", **context):
        permissions = ["clipboard-read", "clipboard-write"]
        page = browser.new_context(**{"viewport": DESKTOP, "permissions": permissions} | context).new_page()
        tabs.append(Chat(page, server, client))
        return tabs[-1].open(path)

    yield open_tab
    for tab in tabs:
        tab.page.context.close()
    assert [error for tab in tabs for error in tab.errors] == []


@pytest.fixture
def chat(browser, web, new_tab):
    return new_tab(web, f"Client {uuid.uuid4().hex[:6]}")

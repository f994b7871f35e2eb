"""The guards hold under `chainlit run gui_app.py -w`, before and after it reloads, as under `briefroom web`."""

import re
import shutil

import pytest
from playwright.sync_api import expect

from briefroom import ROOT
from tests.support.browser import Socket, WebServer


@pytest.fixture(scope="module", params=["briefroom web", "chainlit run"])
def web(request, browser, tmp_path_factory, dead_url):
    folder = tmp_path_factory.mktemp("web")
    if request.param == "briefroom web":
        server = WebServer(folder, dead_url, flags=["--offline"])
    else:
        # A copy of the clone, since Chainlit writes into its folder and watches it.
        server = WebServer(folder, dead_url, command=["chainlit", "run", "gui_app.py", "-w", "--ci"])
        for name in ("briefroom", "public", ".chainlit"):
            shutil.copytree(ROOT / name, server.folder / name)
        for path in (*ROOT.glob("*.py"), ROOT / "prompts.yaml", ROOT / "chainlit.md"):
            shutil.copy(path, server.folder)
    with server:
        yield server


def assert_guarded(web):
    page = web.http.get("/")
    assert not re.search(r"https?://", page.text)
    assert "img-src 'self' data: blob:" in page.headers["content-security-policy"]
    assert web.http.get("/workspace/files").is_success
    for headers in ({"host": "elsewhere.example"}, {"origin": "http://elsewhere.example"}):
        for path in ("/", "/user", "/workspace/files"):
            assert web.http.get(path, headers=headers).status_code == 403
    assert web.http.get("/workspace/files", headers={"x-forwarded-for": "192.0.2.7"}).status_code == 401

    with Socket(web, origin=web.url):
        pass
    with pytest.raises(ConnectionError, match="403"), Socket(web, origin="http://elsewhere.example"):
        pass


def test_a_chat_works_and_other_sites_are_kept_out(chat, web):
    expect(chat.ask("What is 17 * 23?")).to_contain_text("391")
    assert chat.thread
    assert_guarded(web)

    if "-w" in web.command:
        with chat.page.expect_event("load"), (web.folder / "gui_app.py").open("a", encoding="utf-8") as source:
            source.write("\n")
        expect(chat.wait()).to_contain_text("391")
        expect(chat.ask("What is 12 * 12?")).to_contain_text("144")
        assert_guarded(web)
    assert [url for url in chat.requests if not url.startswith(web.url)] == []

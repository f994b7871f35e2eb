import subprocess

from playwright.sync_api import expect

from tests.support.browser import PYTHON, WebServer
from tests.support.postgres import postgres  # noqa: F401


def test_the_page_streams_a_run_that_a_worker_does(browser, postgres, new_tab, tmp_path, dead_url):  # noqa: F811
    with WebServer(tmp_path, dead_url, flags=["--offline"], database__url=postgres.new_database()) as web:
        chat = new_tab(web)
        chat.ask("What is 17 * 23?", "running")
        with subprocess.Popen([PYTHON, "-m", "briefroom", "worker"], cwd=web.folder, env=web.environment) as worker:
            try:
                expect(chat.wait()).to_contain_text("391")
            finally:
                worker.kill()
        chat.page.reload()
        expect(chat.wait()).to_contain_text("391")
        expect(chat.history).to_contain_text("What is 17 * 23?")

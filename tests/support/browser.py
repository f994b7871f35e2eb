"""The browser workspace in a process of its own, and a real Chromium tab on it.

BRIEFROOM_TEST_PYTHON names another interpreter for the server, such as that of an installed wheel.
"""

import os
import re
import shutil
import socket
import subprocess
import sys
import time
from pathlib import Path
from urllib.parse import urlencode

import httpx
import wsproto
from playwright.sync_api import expect
from wsproto import events

from briefroom.settings import load_settings
from briefroom.settings.loading import CERTIFICATE_VARIABLES, SHORT_NAMES
from briefroom.settings.providers import KEY_VARIABLES
from briefroom.store.database import open_database

PYTHON = os.environ.get("BRIEFROOM_TEST_PYTHON") or sys.executable
PATIENCE_SECONDS = float(os.environ.get("BRIEFROOM_TEST_PATIENCE", 60))
DESKTOP = {"width": 1440, "height": 900}
PHONE = {"width": 390, "height": 800}


def find_chromium():
    """The headless shell has no window to draw around each tab, which halves the cost of a test."""
    names = "chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"
    return next(filter(None, map(shutil.which, names)), None)


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as held:
        return held.getsockname()[1]


class WebServer:
    """`briefroom web`, started in an empty folder. Settings are given as to `configure`: openai__model="x"."""

    def __init__(self, folder, dead_url, *, flags=(), command=None, **settings):
        self.folder, self.home, self.workspace = folder / "current", folder / "home", folder / "workspace"
        self.folder.mkdir(exist_ok=True)
        self.log = folder / "server.log"
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.command = [
            PYTHON,
            "-m",
            *(command or ["briefroom", "web"]),
            "--headless",
            "--port",
            str(self.port),
            *flags,
        ]
        self.environment = {
            name: value
            for name, value in os.environ.items()
            if not name.startswith(("BRIEFROOM_", "CHAINLIT_"))
            and name not in (*SHORT_NAMES, *KEY_VARIABLES, *CERTIFICATE_VARIABLES)
        }
        for name, value in {"http_proxy": dead_url, "https_proxy": dead_url, "no_proxy": "127.0.0.1,localhost"}.items():
            self.environment |= {name: value, name.upper(): value}
        settings = {"home": self.home, "workspace": self.workspace} | settings
        self.environment |= {f"BRIEFROOM_{name.upper()}": str(value) for name, value in settings.items()}
        self.http = httpx.Client(base_url=self.url, trust_env=False, timeout=PATIENCE_SECONDS)

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()
        self.http.close()

    @property
    def database(self):
        return open_database(load_settings(overrides={"home": self.home}))

    def start(self):
        with self.log.open("ab") as log:
            self.process = subprocess.Popen(self.command, cwd=self.folder, env=self.environment, stdout=log, stderr=log)
        wait_until(self._answers)

    def stop(self):
        self.process.terminate()
        try:
            self.process.wait(PATIENCE_SECONDS)
        finally:
            self.process.kill()

    def kill(self):
        self.process.kill()
        self.process.wait()

    def run(self, *arguments):
        """Another command of Briefroom, on the same home and workspace."""
        command = [PYTHON, "-m", "briefroom", *arguments]
        return subprocess.run(
            command, cwd=self.folder, env=self.environment, input="", capture_output=True, encoding="utf-8"
        )

    def _answers(self):
        assert self.process.poll() is None, self.log.read_text(encoding="utf-8")
        try:
            return self.http.get("/health").is_success
        except httpx.TransportError:
            return False


class Chat:
    """One tab. It records the page's errors and every address that it asks for."""

    def __init__(self, page, server, client=""):
        self.page, self.server, self.client = page, server, client
        self.folder = server.workspace / "clients" / client if client else server.workspace
        self.errors, self.requests = [], []
        page.set_default_timeout(PATIENCE_SECONDS * 1000)
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.on("request", lambda request: self.requests.append(request.url))
        self.turns = page.locator("briefroom-turn")
        self.turn = self.turns.last
        self.panel = page.locator("#side-panel")
        self.history = page.locator("#thread-history")
        self.prompts = page.locator('[data-step-type="user_message"]')

    @property
    def thread(self):
        self.page.wait_for_url("**/thread/**")
        return self.page.url.partition("/thread/")[2].partition("?")[0]

    def open(self, path="/"):
        self.page.goto(f"{self.server.url}{path}?{urlencode({'client': self.client})}")
        return self

    def send(self, text):
        expect(self.page.locator("#upload-button")).to_be_enabled()
        self.page.locator("#chat-input").fill(text)
        self.page.locator("#chat-submit").click()

    def ask(self, text, status="completed"):
        """Sends a message, and returns its turn once that has the status."""
        expect(self.page.locator("#chat-input")).to_be_visible()
        count = self.prompts.count()
        expect(self.turns).to_have_count(count)
        self.send(text)
        expect(self.turns).to_have_count(count + 1)
        return self.wait(status)

    def wait(self, status="completed"):
        expect(self.turn).to_have_attribute("data-status", re.compile(status))
        if status != "running":
            expect(self.page.locator("#chat-submit")).to_be_visible()
        return self.turn

    def click(self, name, within=None):
        (within or self.page).get_by_role("button", name=name, exact=True).click()

    def attach(self, name, content):
        expect(self.page.locator("#upload-button")).to_be_enabled()
        file = {"name": name, "mimeType": "application/octet-stream", "buffer": content}
        self.page.locator("#upload-button-input").set_input_files(file)
        expect(self.page.locator("#attachments")).to_be_visible()

    def download(self, control):
        """The name and the content of the file that a click on `control` saves."""
        with self.page.expect_download() as saving:
            control.click()
        return saving.value.suggested_filename, Path(saving.value.path()).read_bytes()

    def write(self, name, text):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text.encode())
        return path

    def log_in(self, name, password):
        self.page.locator("#email").fill(name)
        self.page.locator("#password").fill(password)
        self.click("Log in")


class Socket:
    """Chainlit's websocket, opened with the given headers. A refusal or a closing raises ConnectionError."""

    def __init__(self, server, **headers):
        self._stream = socket.create_connection(("127.0.0.1", server.port), PATIENCE_SECONDS)
        self._protocol = wsproto.WSConnection(wsproto.ConnectionType.CLIENT)
        target, extra = (
            "/ws/socket.io/?EIO=4&transport=websocket",
            [(k.encode(), v.encode()) for k, v in headers.items()],
        )
        self._stream.sendall(
            self._protocol.send(events.Request(f"127.0.0.1:{server.port}", target, extra_headers=extra))
        )

    def __enter__(self):
        self.until("0{")
        return self

    def __exit__(self, *_):
        self._stream.close()

    def send(self, text):
        self._stream.sendall(self._protocol.send(events.TextMessage(text)))

    def until(self, words):
        """What the server sends, up to the message that holds `words`."""
        text = ""
        while words not in text:
            self._protocol.receive_data(self._stream.recv(65536) or None)
            for event in self._protocol.events():
                if isinstance(event, events.RejectConnection | events.CloseConnection):
                    self._stream.close()
                    raise ConnectionError(event)
                text += event.data if isinstance(event, events.TextMessage) else ""
        return text


def wait_until(condition):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (outcome := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.05)
    return outcome

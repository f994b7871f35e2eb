"""Logins, and that no route, file address or socket leads from one user to another's chats, runs or files."""

import json
import uuid
from contextlib import contextmanager
from types import SimpleNamespace

import httpx
import pytest
from playwright.sync_api import expect

from briefroom.store.journal import Runs
from briefroom.store.users import Users
from briefroom.workspace.confinement import USERS
from tests.support.browser import Chat, Socket, WebServer
from tests.support.scripted_model import ScriptedModel, call

PASSWORD = "correct horse"
SECRET = "Walrus buys Narwhal"


@pytest.fixture(scope="module")
def web(browser, tmp_path_factory, dead_url):
    with ScriptedModel() as model:
        model.rounds = [
            [call("create_local_file", path="deal.md", content=SECRET), call("read_local_file", path="notes.md")],
            [call("clarification", questions=[f"Is {SECRET} signed?"], options=["Signed"])],
            [call("simple_answer", answer="Noted.")],
        ]
        settings = {"openai__base_url": model.base_url, "openai__model": "scripted"}
        with WebServer(tmp_path_factory.mktemp("web"), dead_url, **settings) as server:
            assert server.http.get("/user").json()["identifier"] == "local"
            server.owners = {name: Users(server.database).add(name, PASSWORD) for name in ("first", "second")}
            yield server


@pytest.fixture(scope="module")
def first(web, browser):
    """The first user's open tab, with a run that has written a file and waits for an answer."""
    chat = Chat(browser.new_context().new_page(), web).open()
    sessions = []
    chat.page.on("request", lambda request: "set-session-cookie" in request.url and sessions.append(request.post_data))
    chat.log_in("first", "wrong password")
    expect(chat.page.get_by_text("The name or the password is wrong.")).to_be_visible()
    chat.log_in("First", PASSWORD)
    chat.ask(f"Note that {SECRET}", "needs_input")
    runs = Runs(web.database, web.owners["first"])
    [run] = runs.in_session(chat.thread)
    session = json.loads(sessions[-1])["session_id"]
    return SimpleNamespace(
        chat=chat, runs=runs, run=run.id, thread=chat.thread, session=session, http=log_in(web, "first")
    )


@pytest.fixture(scope="module")
def second(web):
    return log_in(web, "second")


def log_in(web, name, password=PASSWORD):
    http = httpx.Client(base_url=web.url, trust_env=False)
    http.post("/login", data={"username": name, "password": password}).raise_for_status()
    return http


@contextmanager
def socket_of(web, http, **auth):
    """Chainlit's socket, spoken as its page speaks it. Gives the socket and the server's answer to the greeting."""
    with Socket(web, cookie=f"access_token={http.cookies.get('access_token')}", origin=web.url) as socket:
        socket.send("40" + json.dumps({"sessionId": str(uuid.uuid4()), "clientType": "webapp"} | auth))
        yield socket, socket.until("4")


def assert_untouched(first):
    assert first.runs.get(first.run).status == "needs_input"
    assert SECRET in first.http.post("/project/threads", json={"pagination": {"first": 9}, "filter": {}}).text
    assert first.http.get("/workspace/file", params={"path": "deal.md"}).text == SECRET


RUN_ROUTES = [
    "GET /workspace/claims",
    "GET /workspace/citation?source=1",
    "GET /workspace/answer/export?to=docx",
    "GET /workspace/answer/chart",
    "GET /workspace/answer/charts",
    "GET /workspace/files",
    "GET /workspace/file?path=deal.md",
    "GET /workspace/preview?path=deal.md",
    "GET /workspace/export?path=deal.md&to=pdf",
    "GET /workspace/audit",
    "GET /workspace/privacy",
    "GET /workspace/status",
    "PUT /workspace/privacy",
    "PUT /workspace/settings",
    "DELETE /workspace/consent",
    "POST /workspace/clients",
    "POST /workspace/upload?name=x.txt",
    "POST /workspace/selection?path=deal.md",
    "POST /workspace/import",
    "POST /workspace/check",
    "POST /workspace/tie-out",
    "GET /workspace/review",
    "POST /workspace/review",
    "POST /workspace/client-safe",
    "DELETE /workspace/file?path=deal.md",
    *(
        f"GET /workspace/{route}"
        for route in ("consent/preview", "audit/request?entry=1", "answer/files", "bin", "companies")
    ),
    *(f"POST /workspace/{route}?path=deal.md" for route in ("consent/mask", "move", "page", "changes/undo")),
    "POST /workspace/undo",
    "POST /workspace/suggestion/apply",
    "POST /workspace/suggestion/undo",
    "POST /workspace/suggestion/discard",
]


@pytest.mark.parametrize("route", RUN_ROUTES)
def test_a_route_needs_a_login_and_does_not_know_anothers_run(web, first, second, route):
    method, address = route.split()
    address = httpx.URL(address).copy_add_param("run", first.run)
    body = {"path": "deal.md", "change": 0, "discarded": True}

    assert web.http.request(method, address, json=body).status_code == 401
    refused = second.request(method, address, json=body)
    assert (refused.status_code, refused.json()) == (404, {"detail": "There is no such run."})


def test_anothers_files_have_no_address(web, first, second):
    [deal] = (web.workspace / USERS).glob("first-*/deal.md")
    folder = deal.parent.name
    for query in (
        {"path": "deal.md"},
        {"path": str(deal)},
        {"path": f"../{folder}/deal.md"},
        {"path": f"{USERS}/{folder}/deal.md"},
        {"path": "deal.md", "client": f"../../{folder}"},
    ):
        for route in ("file", "preview"):
            assert second.get(f"/workspace/{route}", params=query).status_code == 400
    assert second.get("/workspace/files").json()["files"] == []
    assert second.get("/workspace/audit").json() == []
    assert_untouched(first)


def test_anothers_chat_cannot_be_listed_read_renamed_shared_or_deleted(web, first, second):
    listing = {"pagination": {"first": 9}, "filter": {"userId": web.owners["first"], "search": "Walrus"}}
    assert second.post("/project/threads", json=listing).json()["data"] == []
    assert SECRET in first.http.get(f"/project/thread/{first.thread}").text
    body = {"threadId": first.thread, "name": "Mine now", "isShared": True}
    for method, path in (
        ("GET", f"/project/thread/{first.thread}"),
        ("GET", f"/project/thread/{first.thread}/element/1"),
        ("GET", f"/project/share/{first.thread}"),
        ("PUT", "/project/thread"),
        ("PUT", "/project/thread/share"),
        ("DELETE", "/project/thread"),
    ):
        assert second.request(method, path, json=body).status_code == 404
        assert web.http.request(method, path, json=body).status_code in (401, 404)
    assert_untouched(first)


def test_anothers_tab_takes_no_action_upload_or_connection(web, first, second):
    action = {"name": "retry", "payload": {"run": first.run}}
    assert second.post("/project/action", json={"sessionId": first.session, "action": action}).status_code == 401
    upload = second.post("/project/file", params={"session_id": first.session}, files={"file": ("x.txt", b"x")})
    assert upload.status_code == 401
    with socket_of(web, second, sessionId=first.session) as (_, answer):
        assert answer.startswith("44")
    assert_untouched(first)


def test_a_socket_on_anothers_thread_gets_nothing_and_cannot_answer_or_stop_its_run(web, first, second):
    session, key = str(uuid.uuid4()), first.runs.result(first.run).question.key
    with socket_of(web, second, sessionId=session, threadId=first.thread) as (socket, _):
        socket.send('42["connection_successful"]')
        frames = socket.until("Thread not found")
        for name in ("reply", "retry"):
            action = {"name": name, "payload": {"run": first.run, "key": key, "text": "Signed"}}
            second.post("/project/action", json={"sessionId": session, "action": action})
            frames += socket.until("There is no such run")
        socket.send('42["stop"]')
        frames += socket.until("delete_message")
    assert SECRET not in frames
    assert_untouched(first)


def test_a_socket_needs_a_login_and_a_sound_session_id(web, second):
    with pytest.raises(ConnectionError, match="403"), socket_of(web, web.http):
        pass
    with socket_of(web, second, sessionId="not/an/id") as (_, answer):
        assert answer.startswith("44")


def test_a_new_password_or_a_removal_ends_the_login_and_its_socket(web):
    users = Users(web.database)
    users.add("third", PASSWORD)
    before = log_in(web, "third")
    users.set_password("third", "another password")
    assert before.get("/user").status_code == 401

    after = log_in(web, "third", "another password")
    with socket_of(web, after) as (socket, answer):
        assert answer.startswith("40")
        users.remove("third")
        socket.send('42["connection_successful"]')
        with pytest.raises(ConnectionError):
            socket.until("task_end")
    assert after.get("/workspace/files").status_code == 401


def test_logging_out_ends_that_login_for_its_cookie_and_socket_and_no_other(web, first):
    http = log_in(web, "first")
    cookie = {"cookie": f"access_token={http.cookies.get('access_token')}"}
    with socket_of(web, http) as (socket, _):
        http.post("/logout").raise_for_status()
        socket.send('42["connection_successful"]')
        with pytest.raises(ConnectionError):
            socket.until("task_end")
    assert httpx.get(f"{web.url}/workspace/files", headers=cookie, trust_env=False).status_code == 401
    assert_untouched(first)


def test_logging_in_over_another_login_ends_that_one(web):
    http = log_in(web, "first")
    cookie = {"cookie": f"access_token={http.cookies.get('access_token')}"}
    http.post("/login", data={"username": "second", "password": PASSWORD}).raise_for_status()
    assert httpx.get(f"{web.url}/user", headers=cookie, trust_env=False).status_code == 401


def test_the_other_tab_leaves_when_one_logs_out_and_the_next_user_gets_no_client_of_the_last(web, first, new_tab):
    one = new_tab(web)
    one.log_in("first", PASSWORD)
    expect(one.history).to_contain_text(SECRET)
    other = Chat(one.page.context.new_page(), web).open(f"/thread/{first.thread}")
    expect(other.turn).to_contain_text(SECRET)
    one.client = "Walrus Ltd"
    one.open()
    one.page.locator("#user-nav-button").click()
    one.page.get_by_role("menuitem").click()
    expect(other.page.locator("#password")).to_be_visible()
    one.log_in("second", PASSWORD)
    expect(one.page.get_by_role("heading", name="Who are you meeting next?")).to_be_visible()
    assert "Walrus" not in one.page.url + one.page.content() + other.page.content()


def test_only_an_administrator_sets_up_the_model_and_the_search_key(first, second):
    for part in ("model", "search"):
        attempts = ("PUT", "setup"), ("POST", "setup/test"), ("POST", "setup/models")
        replies = [second.request(verb, f"/workspace/{to}", params={"part": part}, json={}) for verb, to in attempts]
        assert [reply.status_code for reply in replies] == [403] * 3
    assert second.put("/workspace/setup", params={"part": "contact"}, json={"contact": "B b@example.com"}).is_success
    assert first.http.put("/workspace/setup", params={"part": "search"}, json={"api_key": "tvly-team"}).is_success


def test_a_large_body_and_a_run_of_logins_are_refused(web, second):
    assert second.put("/workspace/settings", content=b"x" * 2_100_000).status_code == 413
    from_elsewhere = {"x-forwarded-for": "192.0.2.7"}
    statuses = [web.http.post("/login", headers=from_elsewhere).status_code for _ in range(30)]
    assert statuses[0] == 422
    assert 429 in statuses

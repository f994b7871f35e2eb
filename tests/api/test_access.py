import json
from concurrent.futures import ThreadPoolExecutor

import openai
import pytest

from briefroom.models import InputError, Scope
from briefroom.records import CompanyRecord, SqlRecords
from briefroom.serving import ensure_may_listen
from briefroom.serving.middleware import TokenBucket
from briefroom.settings import load_settings
from briefroom.store.database import open_database
from briefroom.store.terms import FIRM
from briefroom.store.users import Users
from briefroom.workspace.confinement import root_of
from tests.api.serving import Api
from tests.support.command import briefroom
from tests.support.scripted_model import call, text_of
from tests.support.server import Response


@pytest.fixture
def users():
    return Users(open_database(load_settings()))


@pytest.fixture
def log_in(users):
    """Adds a user, and gives a client with their token."""
    clients = []

    def add(api, name):
        users.add(name, "a long password")
        clients.append(Api(api.url, users.new_token(name)[1]))
        return clients[-1]

    yield add
    for client in clients:
        client.close()


def test_users_and_tokens_from_the_command_line(serve, users):
    api = serve()
    assert briefroom("users", "add", "ann", stdin="a long password\n").returncode == 0
    with pytest.raises(openai.AuthenticationError):
        api.chat("What is 2+2?")
    assert api.get("/health").status_code == 200
    made = json.loads(briefroom("users", "token", "ann", "--label", "laptop", "--json").stdout)
    listed = briefroom("users", "list").stdout
    assert (made["id"] in listed, made["token"] in listed) == (True, False)
    with Api(api.url, made["token"]) as ann:
        assert "4" in ann.chat("What is 2+2?").choices[0].message.content
        assert briefroom("users", "revoke", made["id"]).returncode == 0
        assert ann.get("/v1/models").status_code == 401
    assert briefroom("users", "remove", "ann").returncode == 2
    assert json.loads(briefroom("users", "remove", "ann", "--yes", "--json").stdout)["forgotten"] == 1


def test_listening_beyond_loopback_needs_logins(users):
    settings = load_settings()
    ensure_may_listen(settings, "localhost")
    for host in ("0.0.0.0", "::", "", "briefroom.example"):
        with pytest.raises(InputError, match="briefroom users add"):
            ensure_may_listen(settings, host)
    users.add("ann", "a long password")
    ensure_may_listen(settings, "0.0.0.0")


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"x-forwarded-for": "192.0.2.1"}, 401),
        ({"host": "other.example"}, 403),
        ({"origin": "http://other.example"}, 403),
    ],
)
def test_with_no_users_neither_a_proxy_nor_another_site_is_served(serve, headers, status):
    assert serve().get("/v1/models", headers=headers).status_code == status


def test_no_route_reaches_another_users_run_or_file(serve, log_in):
    api = serve()
    ann, bo = log_in(api, "ann"), log_in(api, "bo")
    run_id = ann.start("Create a file plan.txt with the text Buy the ferry line", session_id="s")
    assert ann.result(run_id)["files"] == ["plan.txt"]
    routes = [
        (method, path.format(run_id=run_id, path="plan.txt"))
        for path, methods in api.get("/openapi.json").json()["paths"].items()
        for method in methods
        if "{run_id}" in path
    ]
    assert len(routes) == 8
    for method, path in routes:
        codes = [client.request(method, path, json={"text": "Yes"}).status_code for client in (api, bo, ann)]
        assert codes[:2] == [401, 404], path
        assert codes[2] in (200, 409), path
    own = bo.start("What is 2+2?")
    assert bo.get(f"/v1/runs/{own}/files/plan.txt").status_code == 404


def test_no_tool_reaches_another_users_chats_memory_or_files(model, serve, log_in, users, folder):
    api = serve()
    ann, bo = log_in(api, "ann"), log_in(api, "bo")
    model.rounds = [
        [
            call("create_local_file", path="plan.txt", content="Zebrafish"),
            call("report_completion", summary="Zebrafish"),
        ]
    ]
    ann.result(ann.start("Note the ferry plan: Zebrafish", session_id="s"))
    hers = root_of(load_settings(), Scope(owner=users.owner_of("ann"))) / "plan.txt"
    assert hers.is_file()
    (folder / "local.txt").write_text("The ferry plan: Zebrafish")
    paths = ("plan.txt", str(hers), f"../{hers.parent.name}/plan.txt", "../../local.txt")
    looks = [call("recall_memory", query="ferry plan"), call("search_workspace", query="ferry plan")]
    model.rounds = [
        [*looks, *(call("read_local_file", path=path) for path in paths)],
        [call("simple_answer", answer="Done.")],
    ]
    for client, is_hers in ((bo, False), (ann, True)):
        model.requests.clear()
        events = client.events(client.start("What was the ferry plan?", session_id="s"))
        assert ("Zebrafish" in json.dumps(events) + text_of(model.bodies[-1])) == is_hers


def test_the_same_messages_from_another_user_do_not_answer_a_waiting_run(model, serve, log_in):
    model.rounds = [[call("clarification", questions=["Which port?"])], [call("simple_answer", answer="Done.")]]
    api = serve()
    ann, bo = log_in(api, "ann"), log_in(api, "bo")
    asked = ann.chat("Describe the port")
    reply = bo.chat("Describe the port", asked.choices[0].message.content, "Oslo")
    assert reply.briefroom["session_id"] != asked.briefroom["session_id"]
    assert ann.status(asked.briefroom["run_id"]) == "needs_input"


def test_records_are_a_users_own_unless_shared_with_the_firm(serve, log_in, users):
    api = serve(offline=True)
    ann, bo = log_in(api, "ann"), log_in(api, "bo")
    SqlRecords(users.database, FIRM).add([CompanyRecord(name="Fjord Freight", industry="Shipping")])
    hers = Scope(owner=users.owner_of("ann"))
    SqlRecords(users.database, hers).add([CompanyRecord(name="Lumen Sight", industry="Optics")])

    def briefing(client, name):
        return client.result(client.start(f"Generate a company briefing for {name}"))["answer"]

    assert "Shipping" in briefing(bo, "Fjord Freight")
    assert "Optics" in briefing(ann, "Lumen Sight")
    assert "Optics" not in briefing(bo, "Lumen Sight")


@pytest.mark.parametrize("declared", [True, False])
def test_a_body_past_the_limit_gets_413(serve, configure, declared):
    configure(server__max_body_megabytes=0.01)
    body = json.dumps({"topic": "x" * 20_000}).encode()
    content = body if declared else iter([body[:8000], body[8000:]])
    response = serve().post("/v1/runs", content=content, headers={"content-type": "application/json"})
    assert (response.status_code, response.json()["error"]["code"]) == (413, "request_too_large")


def test_one_users_flood_gets_429_and_leaves_the_others_alone(serve, configure, log_in):
    configure(server__requests_per_minute=3)
    api = serve()
    ann, bo = log_in(api, "ann"), log_in(api, "bo")
    assert [api.get("/v1/models").status_code for _ in range(4)] == [401, 401, 401, 429]
    replies = [ann.get("/v1/models") for _ in range(4)]
    assert [reply.status_code for reply in replies] == [200, 200, 200, 429]
    assert 0 < int(replies[-1].headers["retry-after"]) <= 20
    assert bo.get("/v1/models").status_code == 200


def test_an_allowance_refills_evenly():
    now = 1000
    allowance = TokenBucket(6, clock=lambda: now)
    assert [allowance.take("ann") for _ in range(7)] == [0] * 6 + [10]
    now += 10
    assert [allowance.take("ann") for _ in range(2)] == [0, 10]


def test_exactly_the_limit_of_runs_is_let_in_at_once(model, serve, configure):
    configure(server__max_concurrent_runs=5)
    model.intercept = lambda body: Response(delay=60)
    api = serve()
    with ThreadPoolExecutor(12) as threads:
        replies = list(threads.map(lambda _: api.post("/v1/runs", json={"topic": "Hello there"}), range(12)))
    assert sorted(reply.status_code for reply in replies) == [202] * 5 + [429] * 7
    api.post(f"/v1/runs/{next(reply for reply in replies if reply.is_success).json()['run_id']}/cancel")
    api.start("Hello there")

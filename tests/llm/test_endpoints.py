"""Servers as they really behave, each imitated on loopback."""

import json

import pytest

from briefroom.llm.endpoint import find_endpoint
from briefroom.llm.errors import classify_failure
from briefroom.llm.transport import ModelClient
from briefroom.settings import load_settings
from briefroom.tool_schemas import TOOLS
from tests.support.scripted_model import call, reasoning, refusal, reply, stream, text_of
from tests.support.search import PORT_PAGE, serve_search
from tests.support.server import Response

HELLO = [call("simple_answer", answer="Hello.")]
REASONING = json.dumps({"situation": "Easy.", "plan": ["Answer"], "task_completed": False})


def way_of(body):
    choice = body.get("tool_choice")
    return (
        "named"
        if isinstance(choice, dict)
        else choice or ("json_schema" if "response_format" in body else "instruction")
    )


def wants_reasoning(body):
    return '"situation"' in body["messages"][-1]["content"].splitlines()[-1]


@pytest.mark.parametrize(
    ("to_named", "to_required", "ways"),
    [
        (refusal("tool_choice must be a string"), None, ["named", "required"]),
        ("Sure, let me think.", None, ["named", "required"]),
        ([call("create_local_file", path="a.md", content="x")], "Hm.", ["named", "required", "json_schema"]),
    ],
    ids=["400", "llama.cpp", "ollama"],
)
def test_a_forced_call_falls_back_and_what_worked_is_remembered(model, ask, folder, to_named, to_required, ways):
    answers = {"named": to_named, "required": to_required, "json_schema": REASONING, "auto": HELLO}
    model.intercept = lambda body: answers[way_of(body)]
    assert ask("Say hello").status == "completed"
    assert [way_of(body) for body in model.bodies] == [*ways, "auto"]
    assert not (folder / "a.md").exists()
    model.requests.clear()
    ask("Say hello again")
    assert [way_of(body) for body in model.bodies] == [ways[-1], "auto"]


def test_what_worked_is_remembered_for_that_model_only(model, ask, configure):
    model.intercept = lambda body: "No." if way_of(body) == "named" else None
    model.rounds = [HELLO]
    ask("Say hello")
    configure(openai__model="another")
    model.requests.clear()
    ask("Say hello")
    assert way_of(model.bodies[0]) == "named"


def test_a_server_that_drops_tools_is_asked_by_schema_in_both_phases(model, ask):
    def answer(body):
        if way_of(body) != "json_schema":
            return "I am a helpful assistant."
        if wants_reasoning(body):
            return REASONING
        done = "6 * 7 = 42" in text_of(body)
        chosen = (
            {"tool": "simple_answer", "arguments": {"answer": "42"}}
            if done
            else {"tool": "calculator", "arguments": {"expression": "6 * 7"}}
        )
        return json.dumps({"calls": [chosen]})

    model.intercept = answer
    assert ask("Multiply six by seven").answer == "42"
    assert [way_of(body) for body in model.bodies][-2:] == ["json_schema", "json_schema"]
    assert {message["role"] for message in model.bodies[-1]["messages"]} == {"system", "user", "assistant"}


def test_a_server_with_neither_tools_nor_schemas_is_asked_in_words(model, ask):
    def answer(body):
        if way_of(body) != "instruction":
            return refusal("this model does not support tools or response_format")
        done = "6 * 7 = 42" in text_of(body)
        if wants_reasoning(body):
            return f"Here you are:\n```json\n{REASONING.replace('false', 'true' if done else 'false')}\n```"
        return "Thought: done.\nFinal Answer: 42" if done else "Thought: sum.\nAction: calculator\nAction Input: 6 * 7"

    model.intercept = answer
    result = ask("Multiply six by seven")
    assert (result.status, result.answer) == ("completed", "42")


def test_a_model_that_never_reasons_runs_nothing(model, ask, folder):
    model.intercept = lambda body: [call("create_local_file", path="a.md", content="x")]
    assert ask("Write it").status == "failed"
    assert len(model.requests) <= 8
    assert list(folder.iterdir()) == []


@pytest.mark.parametrize("parameter", ["temperature", "max_tokens", "stream_options"])
def test_a_refused_parameter_is_dropped_once(model, ask, configure, parameter):
    configure(openai__temperature=0.2, openai__max_tokens=500)
    model.intercept = lambda body: refusal(f"Unsupported parameter: '{parameter}'") if parameter in body else None
    model.rounds = [HELLO]
    assert [ask("Say hello").status for _ in range(2)] == ["completed"] * 2
    assert sum(parameter in body for body in model.bodies) == 1
    assert model.bodies[-1].get("max_completion_tokens") == (500 if parameter == "max_tokens" else None)


def test_reasoning_effort_is_switched_off_where_that_is_asked(model, ask):
    complaint = "Function tools with reasoning_effort are not supported. Use /v1/responses or set it to 'none'."
    model.intercept = lambda body: None if body.get("reasoning_effort") == "none" else refusal(complaint)
    model.rounds = [HELLO]
    assert ask("Say hello").status == "completed"


def test_a_model_that_refuses_tools_is_asked_through_the_responses_api(model, ask):
    thought = {"type": "reasoning", "id": "rs_1", "summary": [], "encrypted_content": "opaque"}

    def respond(request):
        function = HELLO[0] if request.json["tool_choice"] == "auto" else reasoning(done=True)
        output = [thought, {"type": "function_call", "call_id": "c1", **function}]
        done = {"type": "response.completed", "response": {"output": output, "usage": {"input_tokens": 7}}}
        return Response(f"event: response.completed\ndata: {json.dumps(done)}\n\n", content_type="text/event-stream")

    model.routes["/v1/responses"] = respond
    model.intercept = lambda body: refusal("Function tools are not supported here. Use /v1/responses.")
    result = ask("Say hello")
    first, second = (request.json for request in model.requests_to("/v1/responses"))
    assert (result.status, result.usage.prompt_tokens) == ("completed", 14)
    assert (first["tool_choice"], first["store"]) == ({"type": "function", "name": "generate_reasoning"}, False)
    assert [item.get("type") for item in second["input"]][2:] == ["reasoning", "function_call", "function_call_output"]
    assert len(model.requests_to("/v1/chat")) == 1


def test_the_list_of_calls_decides_and_not_the_finish_reason(model, ask):
    model.rounds = [reply(HELLO, finish="stop")]
    assert ask("Say hello").status == "completed"


def test_a_stream_that_closes_early_is_retried(model, search, ask):
    replies = iter([reply([call("web_search", query="half")], finish=None)])
    model.rounds = [lambda body: next(replies, HELLO)]
    assert ask("Say hello").status == "completed"
    assert search.requests == []


def test_a_server_that_does_not_stream_is_understood(model, ask):
    message = {"tool_calls": [{"function": {"name": "simple_answer", "arguments": {"answer": "Hello."}}}]}
    model.rounds = [Response({"choices": [{"message": message}]})]
    assert ask("Say hello").answer.startswith("Hello.")


def test_thinking_split_across_chunks_reaches_no_answer(model, ask):
    model.rounds = [stream([{"content": piece} for piece in ("<th", "ink>secret</thi", "nk>Answer")])]
    assert ask("Say hello").answer.startswith("Answer\n")


def test_reasoning_content_and_signatures_are_sent_back(model, ask):
    signature = {"google": {"thought_signature": "abc"}}
    deltas = [
        {"reasoning_content": "hm"},
        {"tool_calls": [{"id": "", "function": reasoning(), "extra_content": signature}]},
    ]
    model.intercept = lambda body: HELLO if way_of(body) == "auto" else stream(deltas)
    ask("Say hello")
    sent = model.bodies[1]["messages"][2]
    assert (sent["reasoning_content"], sent["tool_calls"][0]["extra_content"]) == ("hm", signature)
    assert sent["tool_calls"][0]["id"]


def test_429_is_retried_after_the_pause_it_asks_for(model, ask):
    failures = iter([refusal("slow down", 429, headers={"Retry-After": "1"}), refusal("oops", 500)])
    model.intercept = lambda body: next(failures, None)
    model.rounds = [HELLO]
    assert ask("Say hello").status == "completed"
    assert model.requests[1].at - model.requests[0].at >= 1


@pytest.mark.parametrize(
    ("failure", "advice"),
    [
        (
            refusal("Incorrect API key provided: sk-very-secret-key", 401),
            "BRIEFROOM_OPENAI__API_KEY in the environment",
        ),
        (refusal("The model `scripted` does not exist", 404), "BRIEFROOM_OPENAI__MODEL"),
        (Response("<html>Not found</html>", 404), "BRIEFROOM_OPENAI__BASE_URL"),
        (refusal("Country not supported for sk-very-secret-key", 403), "Country not supported"),
        (refusal("Daily limit", 429, headers={"Retry-After": "3600"}), "Daily limit). It asks for a pause of 60 min"),
        (Response({"error": {"message": "Filtered.", "code": "content_filter"}}, 400), "declined the request: Filt"),
        (stream([{"refusal": "I cannot "}, {"refusal": "help."}]), "declined the request: I cannot help."),
        (stream([], finish="content_filter"), "content filter"),
    ],
)
def test_what_no_retry_would_mend_fails_at_once_and_names_its_cause(model, ask, configure, failure, advice):
    configure(openai__api_key="sk-very-secret-key")
    model.intercept = lambda body: failure
    result = ask("Say hello")
    assert (result.status, len(model.requests)) == ("failed", 1)
    assert advice in result.answer
    assert "very-secret" not in result.model_dump_json()


def test_an_outage_is_reported_in_the_servers_own_words(model, ask):
    model.intercept = lambda body: refusal("model requires more system memory (9 GiB) than is available", 500)
    assert "more system memory" in ask("Say hello").answer


@pytest.mark.parametrize(
    ("status", "words", "pause"),
    [
        (429, "Quota exceeded. Please retry in 31.5s.", 31.5),
        (503, "Loading model", 15),
        (503, "Overloaded", None),
        (429, "Rate limit reached. Please try again in 1m2.5s.", 62.5),
        (429, "Please try again in 250ms.", 0.25),
        (429, "Tokens per minute limit exceeded - too many tokens processed.", 21),
    ],
)
def test_a_pause_that_is_asked_for_in_words(model, status, words, pause):
    assert classify_failure(find_endpoint(load_settings().openai), status, {"message": words}).retry_after == pause


def test_a_model_that_thinks_until_its_length_limit_is_told_apart_from_one_that_cannot_reason(model, ask):
    model.intercept = lambda body: stream([{"reasoning_content": "Hmm, let me"}], finish="length")
    assert "openai.max_tokens" in ask("Say hello").answer


def test_a_model_that_knows_no_system_role_gets_its_instructions_from_the_user(model, ask):
    model.intercept = lambda body: refusal("System role not supported") if '"system"' in json.dumps(body) else None
    model.rounds = [HELLO]
    assert [ask("Say hello").status for _ in range(2)] == ["completed"] * 2
    refused, accepted, *_ = model.bodies
    assert accepted["messages"][0]["content"] == "\n\n".join(message["content"] for message in refused["messages"])
    assert len(model.requests) == 5


@pytest.mark.parametrize(
    "failure", [refusal("Streaming is not supported"), refusal("Cannot use tools with stream", 500)]
)
def test_a_server_that_refuses_to_stream_is_asked_for_whole_replies(model, ask, failure):
    model.intercept = lambda body: failure if body.get("stream") else None
    model.rounds = [HELLO]
    assert (ask("Say hello").status, len(model.requests)) == ("completed", 3)


@pytest.mark.parametrize("streamed", [True, False])
def test_a_reply_with_the_wrong_content_type_is_understood(model, ask, streamed):
    def answer(body):
        calls = HELLO if body["tool_choice"] == "auto" else [reasoning(done=True)]
        if streamed:
            return Response(reply(calls).body, content_type="application/json")
        return Response({"choices": [{"message": {"tool_calls": [{"function": calls[0]}]}}]}, content_type="text/plain")

    model.intercept = answer
    assert ask("Say hello").status == "completed"


def test_a_stalled_stream_times_out(model, ask, configure):
    configure(openai__timeout_seconds=0.3)

    def only_comments():
        while not model.closing.wait(0.05):
            yield b": still here\n\n"

    model.intercept = lambda body: Response(only_comments(), content_type="text/event-stream")
    result = ask("Say hello")
    assert result.status == "failed"
    assert "sent nothing for 0.3 s" in result.answer


@pytest.fixture
def long_research(model, server, configure):
    def page(n):
        return " ".join(
            f"Vestmark berth {n}{k} loaded {n * 37 + k * 101} crates for shipper Alk{k * n}." for k in range(99)
        )

    serve_search(server, configure, {"Port of Vestmark": PORT_PAGE} | {f"Berths {n}": page(n) for n in range(1, 8)})
    model.rounds = [
        [call("web_search", query="Vestmark port containers berth crates")],
        [call("simple_answer", answer="The port of Vestmark handled 4.2 million containers in 2025 [1].")],
    ]


@pytest.mark.usefixtures("long_research")
def test_a_request_that_is_too_large_is_shrunk_and_keeps_its_evidence(model, ask):
    def is_too_large(body):
        return len(text_of(body)) > 8000

    model.intercept = lambda body: refusal("Request too large", 413) if is_too_large(body) else None
    result = ask("How busy is the port of Vestmark?")
    assert any(map(is_too_large, model.bodies))
    assert (result.status, result.claims[0].verdict) == ("completed", "supported")
    assert "[1] Port of Vestmark" in text_of(model.bodies[-1])


@pytest.mark.usefixtures("long_research")
def test_openais_count_of_tokens_is_not_taken_for_truncation(model, ask):
    result = ask("How busy is the port of Vestmark?")
    assert (result.status, result.notices, len(model.requests)) == ("completed", [], 4)
    assert len(model.bodies[-1]["messages"][-3]["content"]) > 10_000
    assert {len(body["tools"]) for body in model.bodies} == {len(TOOLS)}


@pytest.mark.usefixtures("long_research")
def test_silent_truncation_by_an_unknown_server_is_seen_in_the_count_of_tokens(model, ask):
    model.count_tokens = lambda body: min(len(text_of(body)) // 4, 1500)
    result = ask("How busy is the port of Vestmark?")
    assert result.status == "completed"
    assert "read only a part" in result.notices[0]
    assert 4000 < len(text_of(model.bodies[-1])) < 4096 * 3
    assert "How busy is the port of Vestmark?" in text_of(model.bodies[-1])


def test_empty_events_in_a_stream_are_passed_over(model, ask):
    model.rounds = [Response(b"data:\n\ndata: \n\n" + reply(HELLO).body, content_type="text/event-stream")]
    assert (ask("Say hello").status, len(model.requests)) == ("completed", 2)


def test_the_account_and_a_gateways_headers_are_sent_from_the_environment(model, ask, monkeypatch):
    monkeypatch.setenv("OPENAI_ORG_ID", "org-7")
    monkeypatch.setenv("OPENAI_CUSTOM_HEADERS", "X-Cost-Centre: 41:2\nauthorization: Token firm")
    model.rounds = [HELLO]
    ask("Say hello")
    sent = {name.lower(): value for name, value in model.requests[-1].headers.items()}
    assert (sent["openai-organization"], sent["x-cost-centre"], sent["authorization"]) == (
        "org-7",
        "41:2",
        "Token firm",
    )


@pytest.mark.parametrize(
    ("variable", "value"),
    [
        pytest.param("OPENAI_CUSTOM_HEADERS", "X-Team: Zürich s3cret", id="a letter outside ASCII"),
        pytest.param("OPENAI_CUSTOM_HEADERS", "Cost Centre: s3cret", id="a space in the name"),
        pytest.param("OPENAI_ORG_ID", "“s3cret”", id="typographic quotes"),
    ],
)
def test_a_header_that_cannot_be_sent_is_refused_by_the_name_of_its_variable(model, ask, monkeypatch, variable, value):
    monkeypatch.setenv(variable, value)
    result = ask("Say hello")
    assert (result.status, variable in result.answer, "s3cret" in result.answer) == ("failed", True, False)
    assert model.requests == []


def test_a_query_in_the_address_is_sent_after_the_route(model, ask, configure):
    configure(openai__base_url=f"{model.base_url}?api-version=preview")
    model.rounds = [HELLO]
    assert ask("Say hello").status == "completed"
    assert (model.requests[0].path, model.requests[0].params) == ("/v1/chat/completions", {"api-version": "preview"})


def test_a_redirect_is_reported_at_once_without_its_query(model, ask):
    model.intercept = lambda body: Response("", 302, headers={"Location": "https://sso.example/login?ticket=s3cret"})
    answer = ask("Say hello").answer
    assert "redirects to https://sso.example/login (HTTP 302). Check the address" in answer
    assert len(model.requests) == 1


@pytest.mark.parametrize(
    ("pieces", "sent_back"),
    [
        pytest.param(["a\ud83d", "\ude00"], "a😀", id="split between chunks"),
        pytest.param(["a\ud83d"], "a", id="cut off"),
    ],
)
def test_half_a_surrogate_pair_in_the_reasoning_does_not_fail_the_task(model, ask, pieces, sent_back):
    deltas = [*({"reasoning_content": piece} for piece in pieces), {"tool_calls": [{"function": reasoning()}]}]
    model.intercept = lambda body: HELLO if way_of(body) == "auto" else stream(deltas)
    assert ask("Say hello").status == "completed"
    assert model.bodies[1]["messages"][2]["reasoning_content"] == sent_back


def test_no_loopback_address_of_a_model_goes_through_a_proxy(new_gateway, configure, server, monkeypatch):
    """Such a model counts as local, so what it is sent is not masked."""
    configure(openai__base_url="http://127.0.1.1:8080/v1", openai__model="local")
    for variable, value in (("http_proxy", server.url), ("no_proxy", "")):
        monkeypatch.setenv(variable, value)
    assert ModelClient(new_gateway(), find_endpoint(load_settings().openai))._proxy is None

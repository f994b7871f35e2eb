import base64

import openai
import pytest

from briefroom import ROOT
from tests.api.serving import Api
from tests.support.command import command
from tests.support.scripted_model import call, refusal, text_of
from tests.support.server import Response
from tests.team.processes import Processes, eventually

TRUE = "The port of Vestmark handled 4.2 million containers in 2025 [1]."
SEARCH = [call("web_search", query="Vestmark port containers")]


def answer(text):
    return [call("simple_answer", answer=text)]


def content(completion):
    return completion.choices[0].message.content


def run_of(completion):
    return completion.briefroom["run_id"]


@pytest.fixture
def asking(model):
    """A model that asks which port, and then names the one that it was told."""
    model.rounds = [
        [call("clarification", questions=["Which port?"])],
        lambda body: answer(" and ".join(port for port in ("Oslo", "Kiel") if port in text_of(body))),
    ]
    return model


def test_the_top_level_file_serves_a_briefing_with_no_model(sources):
    with Processes() as processes:
        _, url = processes.server([command()[0], ROOT / "api_server.py", "--port", "0"])
        with Api(url) as api:
            reply = api.chat("Generate a company briefing for Halden Robotics", model="gpt-4o", temperature=0.2)
            assert "briefroom" in [model.id for model in api.openai.models.list()]
            assert api.get("/health").json()["status"] == "ok"
    assert content(reply).startswith("# ")
    assert "Ostrava Gear" in content(reply)
    assert (reply.model, reply.choices[0].finish_reason, reply.briefroom["status"]) == ("gpt-4o", "stop", "completed")


def test_steps_stream_as_reasoning_and_content_is_only_the_checked_answer(model, search, serve):
    model.rounds = [SEARCH, answer(TRUE.replace("million", "billion")), answer(TRUE)]
    api = serve()
    chunks = list(api.chat("How busy is the port?", stream=True, stream_options={"include_usage": True}))
    deltas = [chunk.choices[0].delta for chunk in chunks[:-1]]
    text = "".join(delta.content or "" for delta in deltas)
    assert text.startswith(TRUE)
    assert "billion" not in text
    assert "web_search Vestmark" in "".join(getattr(delta, "reasoning_content", "") for delta in deltas)
    assert [chunk.choices[0].finish_reason for chunk in chunks[:-1]] == [None] * (len(deltas) - 1) + ["stop"]
    assert (chunks[-1].choices, chunks[-1].usage.total_tokens) == ([], sum(model.counted) + 10 * len(model.requests))
    with api.openai.chat.completions.stream(model="x", messages=[{"role": "user", "content": "Again?"}]) as stream:
        assert content(stream.get_final_completion()).startswith(TRUE)


def test_earlier_messages_and_content_parts_reach_the_model(model, serve, folder):
    model.rounds = [answer("Done.")]
    data = "data:text/plain;base64," + base64.b64encode(b"Minutes").decode()
    file = {"type": "file", "file": {"filename": "../notes.txt", "file_data": data}}
    parts = [{"type": "text", "text": "First part"}, file, {"type": "text", "text": "second part"}]
    serve().chat({"role": "system", "content": "Be brief"}, "I like ferries", "Noted", parts)
    for said in ("Be brief", "User: I like ferries", "You: Noted", "First part\nsecond part", "uploads/notes.txt"):
        assert said in text_of(model.bodies[0])
    assert (folder / "uploads" / "notes.txt").read_text() == "Minutes"


def test_a_history_of_any_length_keeps_its_latest_messages(model, serve):
    model.rounds = [answer("Done.")]
    serve().chat("oldest " + "filler " * 100_000, "newest", "Go on")
    assert "newest" in text_of(model.bodies[0])
    assert "oldest" not in text_of(model.bodies[0])


@pytest.mark.parametrize("stream", [False, True])
def test_the_next_message_answers_a_question_even_on_another_server(asking, serve, stream):
    first = serve().chat("Describe the port", stream=stream)
    question = "".join(chunk.choices[0].delta.content or "" for chunk in first) if stream else content(first)
    assert "Which port?" in question
    calls = len(asking.requests)
    second = serve().chat("Describe the port", f"\n{question} ", "Oslo")
    assert (content(second).split()[0], len(asking.requests)) == ("Oslo", calls + 2)
    assert second.usage.total_tokens == sum(asking.counted[2:]) + 20


def test_a_reply_never_goes_to_another_conversations_run(asking, serve):
    api = serve()
    north, south = api.chat("Describe the northern port"), api.chat("Describe the southern port")
    assert content(north) == content(south)
    for elsewhere in ({"user": "another"}, {"extra_body": {"client": "acme"}}):
        stranger = api.chat("Describe the northern port", content(north), "Kiel", **elsewhere)
        assert run_of(stranger) not in (run_of(north), run_of(south))
    assert run_of(api.chat("Describe the northern port", content(north), "Oslo")) == run_of(north)
    assert api.status(run_of(south)) == "needs_input"


def test_twin_conversations_and_an_edited_reply_each_get_their_own_answer(asking, serve):
    api = serve()
    twins = [api.chat("Describe the port") for _ in range(2)]
    replies = [api.chat("Describe the port", content(twins[0]), port) for port in ("Oslo", "Kiel", "Kiel")]
    assert [content(reply).partition("\n")[0] for reply in replies] == ["Oslo", "Kiel", "Kiel"]
    assert set(map(run_of, replies[:2])) == set(map(run_of, twins))
    assert len(set(map(run_of, replies))) == 3


def test_a_follow_up_continues_the_session_but_a_branch_does_not(serve):
    api = serve()
    first = api.chat("What is 2+2?")
    second, branch = (api.chat("What is 2+2?", content(first), "What is 3+3?") for _ in range(2))
    assert first.briefroom["session_id"] == second.briefroom["session_id"] != branch.briefroom["session_id"]


@pytest.mark.parametrize("stream", [False, True])
def test_a_failed_run_is_an_error_and_is_not_repeated(model, serve, stream):
    model.intercept = lambda body: refusal("Incorrect API key provided", 401)
    with pytest.raises(openai.APIError) as caught:
        list(serve().chat("Hello there", stream=stream))
    assert (caught.value.code, len(model.requests)) == ("run_failed", 1)


def test_a_partial_answer_says_so(serve):
    reply = serve().chat("Write a poem about ferries")
    assert reply.briefroom["status"] == "partial"
    assert content(reply).startswith("> **Partial result")


def test_a_client_that_leaves_stops_its_run(model, serve):
    model.intercept = lambda body: Response(delay=60)
    api = serve()
    with api.chat("Hello there", stream=True) as stream:
        run_id = next(stream).id.split("-")[1]
    eventually(lambda: api.status(run_id) == "cancelled", 20)


@pytest.mark.parametrize(
    ("fields", "said"),
    [
        ({"messages": []}, "messages"),
        ({"messages": [{"role": "system", "content": "Hi"}]}, "must be the user's"),
        ({"messages": [{"role": "user", "content": " "}]}, "empty"),
        ({"messages": [{"role": "user", "content": [{"type": "image_url", "image_url": {}}]}]}, "image_url"),
        (
            {
                "messages": [
                    {"role": "user", "content": [{"type": "file", "text": "Read it", "file": {"file_data": "é"}}]}
                ]
            },
            "base64",
        ),
        ({"n": 2}, "n:"),
        ({"response_format": {"type": "json_object"}}, "response_format"),
        ({"extra_body": {"client": "../other"}}, "client's name"),
    ],
)
def test_wrong_input_is_a_bad_request_that_names_the_cause(serve, fields, said):
    with pytest.raises(openai.BadRequestError, match=said) as caught:
        serve().openai.chat.completions.create(
            **{"model": "x", "messages": [{"role": "user", "content": "Hi"}]} | fields
        )
    assert caught.value.type == "invalid_request_error"


def test_a_wrong_route_and_a_file_with_no_task_are_told_what_to_send(serve, folder):
    api = serve()
    assert "/v1/chat/completions" in api.get("/chat/completions").json()["error"]["message"]
    attached = {"type": "file", "file": {"filename": "memo.txt", "file_data": "aGVsbG8="}}
    refused = api.post("/v1/chat/completions", json={"messages": [{"role": "user", "content": [attached]}]})
    assert (refused.status_code, "text part" in refused.text, list(folder.iterdir())) == (400, True, [])

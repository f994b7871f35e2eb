import asyncio
import threading

import pytest

from briefroom import ResearchAssistantAgent
from briefroom.models import InputError
from tests.support.scripted_model import call, reasoning, refusal, text_of
from tests.support.server import Response

SEARCH = call("web_search", query="Vestmark port containers")
ANSWER = call("simple_answer", answer="The port of Vestmark handled 4.2 million containers in 2025 [1].")


def tool_results(body):
    return [message["content"] for message in body["messages"] if message["role"] == "tool"]


def test_each_round_is_a_forced_call_and_then_a_free_one(model, search, ask):
    model.rounds = [[SEARCH], [ANSWER]]
    result = ask("How busy is the port of Vestmark?")
    forced = {"type": "function", "function": {"name": "generate_reasoning"}}
    assert [body["tool_choice"] for body in model.bodies] == [forced, "auto", forced, "auto"]
    assert (result.status, result.usage.model_calls, result.usage.prompt_tokens) == ("completed", 4, sum(model.counted))
    assert [(source.n, source.title) for source in result.sources] == [(1, "Port of Vestmark")]
    assert [claim.verdict for claim in result.claims] == ["supported"]


def test_each_request_starts_with_the_one_before(model, search, ask):
    model.rounds = [[SEARCH], [ANSWER]]
    ask("How busy is the port of Vestmark?")
    for earlier, later in zip(model.bodies, model.bodies[1:], strict=False):
        assert later["tools"] == earlier["tools"]
        assert later["messages"][: len(earlier["messages"])] == earlier["messages"]


def test_every_call_has_its_own_id_and_one_result(model, ask):
    model.rounds = [[call("calculator", expression="1+1"), call("calculator", expression="2+2")], [ANSWER]]
    ask("Add up")
    messages = model.bodies[-1]["messages"]
    asked = [c["id"] for message in messages for c in message.get("tool_calls", [])]
    assert len(set(asked)) == len(asked)
    assert asked == [message["tool_call_id"] for message in messages if message["role"] == "tool"]


def test_reading_calls_run_at_the_same_time(model, search, ask):
    both_arrived, reply = threading.Barrier(2, timeout=7), search.routes["/tavily/search"]
    search.routes["/tavily/search"] = lambda _: (both_arrived.wait(), reply)[1]
    model.rounds = [[SEARCH, call("web_search", query="Vestmark terminal")], [ANSWER]]
    assert ask("How busy is the port?").status == "completed"
    assert not both_arrived.broken


def test_writes_run_in_order_and_the_ending_last(model, ask, folder):
    model.rounds = [
        [
            call("report_completion", summary="Written."),
            call("create_local_file", path="a.md", content="one\n"),
            call("update_local_file", path="a.md", content="two\n", mode="append"),
        ]
    ]
    result = ask("Write a.md")
    assert (result.status, result.files, (folder / "a.md").read_text()) == ("completed", ["a.md"], "one\ntwo\n")


def test_the_ending_is_refused_after_a_failed_write(model, ask):
    write = call("create_local_file", path="../a.md", content="x")
    model.rounds = [
        [write, call("report_completion", summary="Written.")],
        [call("simple_answer", answer="I could not.")],
    ]
    result = ask("Write it")
    assert "a write in this reply failed" in text_of(model.bodies[-1])
    assert (result.status, result.answer) == ("partial", "I could not.")


@pytest.mark.parametrize(
    ("bad_call", "told"),
    [
        (call("teleport"), "no tool named teleport"),
        (call("web_search"), "query: Field required"),
        (call("calculator", expression="1/0"), "Division by zero"),
        ({"name": "web_search", "arguments": '{"query": "Vest'}, "cut off"),
    ],
)
def test_a_bad_call_goes_back_to_the_model(model, search, ask, bad_call, told):
    model.rounds = [[bad_call], [call("simple_answer", answer="Sorry.")]]
    ask("Try it")
    assert told in tool_results(model.bodies[2])[-1]
    assert not search.requests_to("/tavily")


def test_invalid_reasoning_is_retried_before_anything_runs(model, ask):
    replies = iter(
        [
            [call("generate_reasoning", situation="no plan")],
            [{"name": "generate_reasoning", "arguments": '{"plan":["Con'}],
        ]
    )
    model.intercept = lambda body: next(replies, None)
    model.rounds = [[call("simple_answer", answer="Hello.")]]
    result = ask("Say hello")
    assert (result.status, result.usage.model_calls) == ("completed", 4)
    assert "plan: Field required" in text_of(model.bodies[1])


async def test_a_reasoning_field_past_its_limit_is_clipped(model):
    long = call("generate_reasoning", situation="x" * 401, plan=["step"] * 7, task_completed=True)
    model.intercept = lambda body: None if body["tool_choice"] == "auto" else [long]
    model.rounds = [[call("simple_answer", answer="Hello.")]]
    events = [event async for event in ResearchAssistantAgent().stream_task("Say hello")]
    assert (len(events[1].situation), len(events[1].plan), events[-1].result.status) == (400, 6, "completed")


def test_the_round_budget_ends_in_a_labelled_partial_result(model, search, ask, configure):
    configure(execution__max_rounds=2)
    model.rounds = [[SEARCH], [call("calculator", expression="1+1")], [ANSWER]]
    result = ask("How many containers did the port of Vestmark handle?")
    assert (result.status, len(model.requests)) == ("partial", 4)
    assert result.answer.startswith("> **Partial result.** The budget of 2 rounds")
    assert "4.2 million containers" in result.answer


def test_the_search_budget_is_kept_by_the_executor(model, search, ask, configure):
    configure(execution__max_searches_total=2)
    model.rounds = [[call("web_search", query=f"Vestmark {word}") for word in ("port", "jobs", "terminal")], [ANSWER]]
    result = ask("Tell me about Vestmark")
    assert len(search.requests_to("/tavily")) == 2
    assert result.status == "partial"
    assert result.answer.startswith("> **Partial result.** The budget of 2 searches")


def test_the_time_budget_ends_in_a_partial_result(model, ask, configure):
    configure(execution__task_timeout_seconds=1)
    model.intercept = lambda body: Response(delay=60)
    result = ask("Think for ever")
    assert result.status == "partial"
    assert "time budget of 1 s" in result.answer


def test_the_same_search_for_ever_is_made_once(model, search, ask):
    model.rounds = [[SEARCH]] * 20
    result = ask("How many containers did the port of Vestmark handle?")
    assert len(search.requests_to("/tavily")) == 1
    assert (result.status, result.usage.model_calls) == ("partial", 6)
    assert "circles" in result.answer


def test_the_same_clarification_for_ever_is_asked_once(model):
    model.rounds = [[call("clarification", questions=["Which year?"], options=["2024", "2025"])]] * 20
    agent = ResearchAssistantAgent()
    waiting = agent.execute_task("Give me the figures")
    assert (waiting.status, waiting.question.options) == ("needs_input", ["2024", "2025"])
    result = agent.execute_task("2")
    assert (result.run_id, result.status) == (waiting.run_id, "partial")
    assert "The user replied: 2025" in text_of(model.bodies[-1])


def test_a_new_request_drops_the_question_that_waits(ask, folder):
    waiting = ask("Create a folder called deals", session_id="s")
    result = ask("What is 2 + 2?", session_id="s")
    assert result.run_id != waiting.run_id
    assert "4" in result.answer
    assert not (folder / "deals").exists()


@pytest.mark.parametrize(("done", "status"), [(True, "completed"), (False, "partial")])
def test_prose_is_the_answer_only_if_the_reasoning_said_so(model, ask, done, status):
    model.intercept = lambda body: "Paris." if body["tool_choice"] == "auto" else [reasoning(done=done)]
    result = ask("What is the capital of France?")
    assert (result.status, "Paris." in result.answer) == (status, done)


def test_an_empty_reply_is_never_success(model, ask):
    model.rounds = [[]]
    assert ask("Say hello").status == "partial"


def test_a_model_that_dies_leaves_its_evidence_and_can_be_resumed(model, search):
    model.rounds = [[SEARCH], refusal("overloaded", 503, headers={"Retry-After": "600"})]
    partial = ResearchAssistantAgent().execute_task("How many containers did the port of Vestmark handle?")
    assert partial.status == "partial"
    assert "4.2 million containers" in partial.answer
    model.rounds[1] = [ANSWER]
    result = ResearchAssistantAgent().resume()
    assert (result.run_id, result.status, result.usage.model_calls) == (partial.run_id, "completed", 4)
    assert len(search.requests_to("/tavily")) == 1


async def test_after_a_stop_in_mid_reply_the_next_message_is_accepted(model, search):
    search.routes["/tavily/search"] = Response(delay=60)
    model.rounds = [[call("calculator", expression="1+1"), SEARCH, call("web_search", query="other")]]
    agent, first_done, events = ResearchAssistantAgent(), asyncio.Event(), []

    def listener(event):
        events.append(event)
        if event.type == "tool_finished":
            first_done.set()

    working = asyncio.create_task(agent.execute_task_async("Look it up", listener=listener))
    await first_done.wait()
    working.cancel()
    await asyncio.wait([working])
    assert events[-1].result.status == "cancelled"
    model.rounds = [[call("simple_answer", answer="Hello.")]]
    assert (await agent.execute_task_async("Say hello")).status == "completed"
    assert not any(message.get("tool_calls") for message in model.bodies[-2]["messages"])


async def test_the_answer_streams_as_a_draft(model):
    model.rounds = [[call("simple_answer", answer="A long answer, in several pieces, about nothing much.")]]
    events = [event async for event in ResearchAssistantAgent().stream_task("Say something")]
    drafts = [event.text for event in events if event.type == "drafted"]
    assert drafts
    assert events[-1].result.answer.startswith(drafts[0])


async def test_the_blocking_call_works_inside_a_running_loop(ask):
    assert "= 4" in ask("What is 2 + 2?").answer


def test_cost_is_totalled_where_prices_are_given(model, ask, configure):
    configure(openai__input_price=2, openai__output_price=10)
    model.rounds = [[call("simple_answer", answer="Hello.")]]
    assert ask("Say hello").usage.cost == pytest.approx((sum(model.counted) * 2 + 20 * 10) / 1e6)


def test_offline_never_asks_a_hosted_model(model, ask, configure):
    configure(openai__hosted=True)
    result = ask("What is 2 + 2?", offline=True)
    assert (model.requests, result.usage.model_calls) == ([], 0)
    assert "offline" in result.notices[0]


@pytest.mark.parametrize(
    ("text", "options"), [(" ", {}), ("x" * 100_001, {}), ("Hi", {"depth": "deep"}), ("Hi", {"dept": 1})], ids=range(4)
)
def test_bad_input_is_refused(ask, text, options):
    with pytest.raises(InputError):
        ask(text, **options)

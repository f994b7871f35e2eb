"""Each provider's preset, keys and ways, imitated on loopback."""

import json
import re

import pytest

from briefroom.doctor import examine
from briefroom.llm.discovery import choose_model
from briefroom.llm.endpoint import find_endpoint
from briefroom.llm.errors import ModelError, NoSuchModelError, TooLongError, classify_failure
from briefroom.models import InputError
from briefroom.settings import load_settings
from tests.support.ollama import Ollama
from tests.support.scripted_model import call, reasoning, refusal, reply, text_of
from tests.support.search import PORT_PAGE, serve_search
from tests.support.server import Response

HELLO = [call("simple_answer", answer="Hello.")]
QUESTION = "How busy is the port of Vestmark?"
RESEARCH = [
    [call("web_search", query="Vestmark port containers berth crates")],
    [call("simple_answer", answer="The port of Vestmark handled 4.2 million containers in 2025 [1].")],
]


def endpoint_for(**values):
    return find_endpoint(load_settings(overrides={"openai": values}).openai)


@pytest.mark.parametrize(
    ("values", "address", "name"),
    [
        ({"api_key": "sk-x"}, "https://api.openai.com/v1", "gpt-4o"),
        ({"api_key": "sk-ant-x"}, "https://api.anthropic.com/v1", "claude-sonnet-5-5"),
        (
            {"provider": "Gemini", "api_key": "k"},
            "https://generativelanguage.googleapis.com/v1beta/openai",
            "gemini-flash-latest",
        ),
        ({"base_url": "https://openrouter.ai", "api_key": "k"}, "https://openrouter.ai/api/v1", "openai/gpt-4o"),
        ({"provider": "ollama"}, "http://localhost:11434/v1", "llama3.2"),
        ({"base_url": "http://box:11434"}, "http://box:11434/v1", "llama3.2"),
        ({"provider": "llama.cpp"}, "http://localhost:8080/v1", "default"),
        ({"provider": "LM Studio", "model": "m", "base_url": "http://box:1/"}, "http://box:1/v1", "m"),
        (
            {"base_url": "https://a.openai.azure.com", "model": "d", "api_key": "k"},
            "https://a.openai.azure.com/openai/v1",
            "d",
        ),
    ],
    ids=["openai", "by key", "gemini", "by host", "ollama", "by port", "llama.cpp", "lm studio", "azure"],
)
def test_presets(values, address, name):
    endpoint = endpoint_for(**values)
    assert (endpoint.base_url, endpoint.model) == (address, name)


@pytest.mark.parametrize(
    ("provider", "variable"),
    [
        ("huggingface", "HF_TOKEN"),
        ("huggingface", "HUGGINGFACE_API_TOKEN"),
        ("anthropic", "ANTHROPIC_API_KEY"),
        ("gemini", "GEMINI_API_KEY"),
        ("openrouter", "OPENROUTER_API_KEY"),
    ],
)
def test_a_key_goes_only_to_its_own_vendor(monkeypatch, provider, variable):
    monkeypatch.setenv("OPENAI_API_KEY", "sk-proj-for-openai")
    with pytest.raises(InputError, match=variable):
        endpoint_for(provider=provider)
    monkeypatch.setenv(variable, "its-own")
    assert (endpoint_for(provider=provider).key, endpoint_for().key) == ("its-own", "sk-proj-for-openai")


@pytest.mark.parametrize(
    ("values", "key", "sent"),
    [
        ({"provider": "ollama"}, "sk-proj-for-openai", "none"),
        ({"provider": "vllm", "model": "m"}, "own-token", "own-token"),
        ({"provider": "huggingface"}, "hf_token", "hf_token"),
        ({"base_url": "https://gateway.test/v1"}, "sk-gateway", "sk-gateway"),
    ],
    ids=["not to ollama", "one's own server", "the vendor's own key", "any compatible server"],
)
def test_openai_api_key_still_serves_the_server_that_it_is_meant_for(monkeypatch, values, key, sent):
    monkeypatch.setenv("OPENAI_API_KEY", key)
    assert endpoint_for(**values).key == sent


def test_a_retired_default_is_replaced_from_the_list_but_a_named_model_is_not(model, ask, monkeypatch, configure):
    monkeypatch.delenv("BRIEFROOM_OPENAI__MODEL")
    model.models, model.rounds = ["gpt-5.5-mini", "gpt-5.5", "whisper-1"], [HELLO]
    result = ask("Say hello")
    assert (result.status, model.bodies[-1]["model"]) == ("completed", "gpt-5.5")
    assert "default model gpt-4o, so gpt-5.5 was chosen" in result.notices[0]
    configure(openai__model="gpt-4o")
    assert "has no model named gpt-4o" in ask("Say hello").answer


@pytest.mark.parametrize(
    ("family", "names", "chosen"),
    [
        ("gpt-", "gpt-4.1 gpt-5.5-2026-04-23 gpt-5.5 gpt-5.5-pro gpt-6-nano gpt-image-9 o3 dall-e-3", "gpt-5.5"),
        ("claude-sonnet", "claude-opus-6 claude-sonnet-4-5-20250929 claude-sonnet-5", "claude-sonnet-5"),
        ("gemini-", "models/gemini-3.5-flash models/gemini-4-flash-preview models/embedding-001", "gemini-3.5-flash"),
        ("llama", "nomic-embed-text:latest qwen3:8b gpt-oss:120b-cloud", "qwen3:8b"),
        ("llama", "nomic-embed-text:latest glm-5:cloud", None),
    ],
    ids=["openai", "anthropic", "gemini", "ollama", "never ollama's cloud"],
)
def test_the_model_that_is_chosen_from_a_list(family, names, chosen):
    assert choose_model({"data": [{"id": name} for name in names.split()]}, family, other_than="") == chosen


@pytest.mark.parametrize(
    ("status", "body", "kind"),
    [
        (404, {"error": {"type": "not_found_error", "message": "model: claude-2"}}, NoSuchModelError),
        (404, [{"error": {"message": "models/gemini-1.0 is not found for API version v1beta"}}], NoSuchModelError),
        (400, {"error": {"message": "openai/gpt-4o is not a valid model ID"}}, NoSuchModelError),
        (404, {"error": {"message": "The model `gpt-4o` has been deprecated."}}, NoSuchModelError),
        (400, {"error": {"message": "Your credit balance is too low to access the API."}}, ModelError),
        (429, {"error": {"message": "Request too large for gpt-4o on tokens per min: Limit 30000"}}, TooLongError),
    ],
    ids=["anthropic", "gemini", "openrouter", "openai", "no credit", "one request over the limit"],
)
def test_each_vendors_error_is_understood(status, body, kind):
    assert type(classify_failure(endpoint_for(api_key="sk-x"), status, body)) is kind


def test_too_many_tokens_this_minute_means_a_wait(model, ask, monkeypatch):
    monkeypatch.setattr("briefroom.llm.errors.MINUTE_LIMIT_PAUSE_SECONDS", 1)
    failures = iter([refusal("Tokens per minute limit exceeded - too many tokens processed.", 429)])
    model.intercept, model.rounds = lambda body: next(failures, None), [HELLO]
    assert (ask("Say hello").notices, model.bodies[1]) == ([], model.bodies[0])
    assert model.requests[1].at - model.requests[0].at >= 1


def test_gpt_4o_works_through_the_responses_api(model, ask, configure):
    def respond(request):
        if "include" in request.json:
            error = {"message": "Encrypted content is not supported with this model.", "param": "include"}
            return Response({"error": error}, 400)
        function = HELLO[0] if request.json["tool_choice"] == "auto" else reasoning(done=True)
        return {"output": [{"type": "function_call", "call_id": "c1", **function}]}

    configure(openai__api="responses")
    model.routes["/v1/responses"] = respond
    assert (ask("Say hello").status, len(model.requests)) == ("completed", 3)


def test_anthropic_refuses_forcing_and_ignores_a_reply_schema(model, ask, configure):
    def anthropic(body):
        if body.get("tool_choice") == "auto":
            return HELLO
        if "tool_choice" in body:
            return refusal('tool_choice: type "tool" and "any" are not supported for this model.')
        return f"Here is my reasoning:\n```json\n{reasoning(done=True)['arguments']}\n```"

    configure(openai__provider="anthropic", openai__api_key="sk-ant-test")
    model.intercept = anthropic
    assert [ask("Say hello").status for _ in range(2)] == ["completed"] * 2
    assert len(model.requests) == 4 + 2


def test_gemini_refuses_lists_of_types_and_calls_without_a_signature(model, ask, configure):
    def gemini(body):
        calls = [message["tool_calls"][0] for message in body["messages"] if message.get("tool_calls")]
        if '"null"' in json.dumps(body["tools"]):
            problem = 'Unknown name "type" at tools[0]: Proto field is not repeating, cannot start list.'
        elif not all("extra_content" in first for first in calls):
            problem = "Function call is missing a thought_signature in functionCall parts."
        else:
            return None
        return Response([{"error": {"code": 400, "message": problem, "status": "INVALID_ARGUMENT"}}], 400)

    configure(openai__provider="gemini", openai__api_key="AIza-test")
    model.intercept, model.rounds = gemini, [HELLO]
    assert (ask("Say hello").status, model.bodies[-1]["tool_choice"]) == ("completed", "auto")


@pytest.fixture
def ollama(server, configure):
    berths = " ".join(f"Vestmark berth {k} loaded {k * 101} crates for shipper Alk{k}." for k in range(99))
    serve_search(server, configure, {"Port of Vestmark": PORT_PAGE} | {f"Berths {n}": f"{n} {berths}" for n in "123"})
    with Ollama() as running:
        running.rounds = RESEARCH
        configure(openai__provider="ollama", openai__base_url=running.base_url)
        yield running


@pytest.mark.parametrize("known", ["by its preset", "by its fingerprint", "and tells no size"])
def test_ollama_as_it_is_set_up_sees_the_question_the_evidence_and_the_tools(ollama, ask, monkeypatch, known):
    if known == "by its fingerprint":
        monkeypatch.delenv("BRIEFROOM_OPENAI__PROVIDER")
    elif known == "and tells no size":
        del ollama.routes["/api/ps"]
    result = ask(QUESTION)
    assert (result.status, result.claims[0].verdict, ollama.dropped) == ("completed", "supported", [])
    assert ollama.seen[-1]["tools"]
    assert "4.2 million containers" in text_of(ollama.seen[-1])
    assert "context of 4,096 tokens" in result.notices[-1]


def test_a_larger_ollama_context_is_used(ollama, ask):
    ollama.context = 32_768
    assert (ask(QUESTION).notices, len(ollama.seen)) == ([], 4)
    assert ollama.counted[-1] > 4096


def test_a_request_that_ollama_would_drop_is_refused(ollama, ask):
    assert "OLLAMA_CONTEXT_LENGTH" in ask(f"{QUESTION} {PORT_PAGE * 200}").answer
    assert ollama.seen == []


def test_ollama_may_be_silent_while_it_writes_a_tool_call(ollama, ask, configure):
    configure(openai__timeout_seconds=0.2)
    ollama.rounds = [reply(HELLO, delay=0.6)]
    assert ask("Say hello").status == "completed"


@pytest.mark.parametrize(("reads", "state"), [(True, "ok"), (False, "note")], ids=["reads", "ignores"])
async def test_doctor_sees_whether_a_tools_result_reaches_the_answer(ollama, new_task, reads, state):
    def answer(prompt):
        return [call("simple_answer", answer=re.search(r"\d+ pilots", text_of(prompt))[0] if reads else "Many.")]

    ollama.rounds = [RESEARCH[0], answer]
    ollama.context = 16_384
    [finding] = [finding for finding in await examine(new_task()) if finding.part == "Model"]
    assert (finding.state, len(ollama.seen)) == (state, 4)
    assert "16,384 tokens" in finding.detail

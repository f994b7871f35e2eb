"""Schemas, parsing and fitting."""

import json

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from briefroom.executors import EXECUTORS
from briefroom.llm.fitting import estimate_tokens, fit
from briefroom.llm.messages import ModelMessage
from briefroom.llm.parsing import find_calls, find_objects, growing_string, parse_object, without_thinking
from briefroom.models import ToolCall
from briefroom.planner.toolsets import toolset
from briefroom.tool_schemas import TOOLS

objects = st.dictionaries(
    st.text(max_size=8), st.text(max_size=20) | st.integers() | st.lists(st.text(max_size=5)), min_size=1
)
KNOWN = {"web_search": "query", "calculator": "expression"}


def test_every_tool_has_an_executor():
    assert set(TOOLS) == set(EXECUTORS)


@pytest.mark.parametrize("tool", toolset("", None), ids=lambda tool: tool.name)
def test_schemas_pass_the_strict_rules(tool):
    schema = tool.parameters
    assert (schema["type"], schema["additionalProperties"]) == ("object", False)
    assert schema["required"] == list(schema["properties"])
    for name, field in schema["properties"].items():
        assert set(field) <= {"type", "items", "enum", "description"}
        assert field.get("items", {"type": "string"}) == {"type": "string"}
        assert "object" not in field["type"]
        if TOOLS[tool.name].model_fields[name].default is None:
            assert "null" in field["type"]


@given(objects, st.text(st.characters(exclude_characters="{"), max_size=30))
def test_an_object_is_found_in_any_prose(value, prose):
    assert next(find_objects(f"{prose}```json\n{json.dumps(value)}\n```{prose}")) == value


@given(objects, st.data())
def test_an_object_that_was_cut_off_is_never_repaired(value, data):
    text = json.dumps(value)
    assert parse_object(text[: data.draw(st.integers(0, len(text) - 1))]) is None


@given(st.text(max_size=60), st.integers(0, 400), st.booleans())
def test_a_growing_string_is_always_a_start_of_the_whole(answer, cut, escaped):
    assert answer.startswith(growing_string(json.dumps({"answer": answer}, ensure_ascii=escaped)[:cut], ["answer"]))


def test_slips_in_a_whole_object_are_repaired():
    assert parse_object("{'query': 'pears',}") == {"query": "pears"}


@pytest.mark.parametrize(
    "text",
    [
        'Action: web_search\nAction Input: {"query": "pears"}\nObservation: x\nAction: calculator\nAction Input: 1',
        '**Action:** web_search\n**Action Input:** "pears"',
        '<tool_call>{"name": "web_search", "arguments": {"query": "pears"}}</tool_call>',
        'I will search.\n{"action": "web_search", "query": "pears"}',
        '{"tool_calls": [{"function": {"name": "web_search", "arguments": "{\\"query\\": \\"pears\\"}"}}]}',
    ],
)
def test_calls_written_as_text(text):
    assert [(call.name, json.loads(call.arguments)) for call in find_calls(text, KNOWN)] == [
        ("web_search", {"query": "pears"})
    ]


@pytest.mark.parametrize("text", ["<think>x</think>Answer", "x</think>Answer", "Ans<think>x</think>wer<think>open"])
def test_thinking_is_removed(text):
    assert without_thinking(text) == "Answer"


@given(st.lists(st.integers(0, 400), max_size=8), st.integers(400, 4000), st.sampled_from(["word", "слово"]))
@example([12], 401, "слово")
def test_fitting_keeps_the_question_and_whole_groups(lengths, tokens, word):
    messages = [
        ModelMessage("system", "Be brief."),
        ModelMessage("user", f"{'background ' * 300}\nThe question?", kept_tail=13),
    ]
    for n, length in enumerate(lengths):
        call = ToolCall(id=str(n), name="web_search", arguments="{}")
        result = f"<material>\n[{n + 1}] A page\n{f'{word} ' * length * 5}\n</material>"
        messages += [ModelMessage("assistant", calls=(call,)), ModelMessage("tool", result, answers=call)]
    fitted = fit(tuple(messages), tokens)
    assert fitted[1].text.endswith("The question?")
    assert [c for m in fitted for c in m.calls] == [m.answers for m in fitted if m.answers]
    assert sum(estimate_tokens(message.text) for message in fitted) <= tokens * 1.1
    assert not lengths or f"[{len(lengths)}] A page" in fitted[-1].text

"""Requests that chat front ends send for themselves."""

import pytest

from briefroom.api.chat import housekeeping_reply
from briefroom.api.schemas import Message

CHAT = "<chat_history>\nUSER: Should we buy Halden Robotics this year, or wait?\nASSISTANT: Wait.\n</chat_history>"
TITLE = "Should we buy Halden Robotics this"
REQUESTS = {
    "title as JSON": (
        [("user", f'### Task:\nWrite a short title that sums up the chat history.\nJSON: {{ "title": "…" }}\n{CHAT}')],
        f'{{"title": "{TITLE}"}}',
    ),
    "tags": ([("user", f"### Task:\nGive 1-3 broad tags for the themes of the chat history.\n{CHAT}")], '{"tags": []}'),
    "follow-ups": (
        [("user", f"### Task:\nSuggest 3 follow-up questions to ask next in this conversation.\n{CHAT}")],
        '{"follow_ups": []}',
    ),
    "told by the system": ([("system", "Write a title for the conversation."), ("user", CHAT)], TITLE),
    "after the chat itself": (
        [("user", "Brief me on Apple"), ("assistant", "…"), ("user", "Give a five word title for our conversation")],
        "Brief me on Apple",
    ),
    "the user's own follow-ups": (
        [("user", "Brief me on Apple"), ("assistant", "…"), ("user", "Suggest follow-ups from this conversation")],
        None,
    ),
    "a meeting": ([("user", f"Suggest follow-up questions for the conversation with the CFO.\n{CHAT}")], None),
    "a title for a report": ([("user", "Suggest a title for a report on ports")], None),
}


@pytest.mark.parametrize(("messages", "reply"), REQUESTS.values(), ids=REQUESTS)
def test_what_is_housekeeping_and_what_is_a_task(messages, reply):
    assert housekeeping_reply([Message(role=role, content=text) for role, text in messages]) == reply


def test_it_reaches_no_model_search_or_memory(serve, model, search, ask):
    [(_, request)], reply = REQUESTS["title as JSON"]
    api = serve()
    assert api.chat(request).choices[0].message.content == reply
    assert "".join(chunk.choices[0].delta.content or "" for chunk in api.chat(request, stream=True)) == reply
    assert (model.requests, search.requests) == ([], [])
    assert "Halden" not in ask("What did I ask before?", offline=True).answer

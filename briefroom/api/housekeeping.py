"""What a chat front end asks for itself, with the chat pasted in: a title, tags or follow-up suggestions.

These are no tasks. They are answered here, so that the chat's words reach no search engine, file, memory or model.
"""

import json
import re

from briefroom.api.conversations import text_of
from briefroom.api.schemas import Message
from briefroom.text.sentences import sentences_of

INSTRUCTION_CHARACTERS = 600
TITLE_WORDS = 6

_THE_CHAT = r"\b(?:the|this|our|following|above|given)(?: \w+)? (?:chat|conversation)\b(?! (?:with|about|between)\b)"
_ASKS_FOR = {
    "title": r"\b(?:title|a name|headline)\b",
    "tags": r"\btags\b",
    "follow_ups": r"\bfollow[- ]?ups?\b",
    "queries": r"\bsearch quer(?:y|ies)\b",
}
_PASTED_TURN = re.compile(r"^\W{0,4}(?:user|human)\W{0,2}:\W*(.+)", re.IGNORECASE | re.MULTILINE)


def housekeeping_reply(messages: list[Message]) -> str | None:
    """The reply to such a request, or None if the messages are a task."""
    last = text_of(messages[-1])
    pasted = _PASTED_TURN.search(last)
    instructions = [last[: pasted.start()] if pasted else last]
    if pasted:
        instructions += [text_of(message) for message in messages if message.role == "system"]
    wanted = next(filter(None, map(_wanted, instructions)), None)
    earlier = [text_of(message) for message in messages[:-1] if message.role == "user"]
    # Asked with no pasted chat, follow-up questions are the user's own wish.
    if not wanted or not (pasted or (wanted == "title" and earlier)):
        return None
    if wanted != "title":
        return json.dumps({wanted: []})
    title = " ".join((pasted[1] if pasted else earlier[0]).split()[:TITLE_WORDS]).strip("\"'.,:;?!")[:80]
    return json.dumps({"title": title}, ensure_ascii=False) if '"title"' in last else title


def _wanted(instruction: str) -> str | None:
    for sentence in map(str.lower, sentences_of(instruction[:INSTRUCTION_CHARACTERS])):
        if re.search(_THE_CHAT, sentence):
            for name, words in _ASKS_FOR.items():
                if re.search(words, sentence):
                    return name
    return None

"""From a stateless list of messages to the run that answers its last one.

Each reply is noted under a digest of the owner, the client and every message up to and including that reply. The
next request starts with the same messages, so its digest finds the run, and no other conversation's can.
"""

import asyncio
import base64
import hashlib
import uuid
from dataclasses import dataclass, field

from briefroom.api.access import Backend
from briefroom.api.errors import ApiError
from briefroom.api.schemas import ChatRequest, ContentPart, Message
from briefroom.models import Depth, Event, RunEnded, RunStarted, Scope, Usage
from briefroom.runs.intake import MAX_CONTEXT_CHARACTERS
from briefroom.serving import ATTACHED_FILES
from briefroom.store.chats import ChatKeys
from briefroom.store.journal import RunRecord, Runs
from briefroom.task import Task
from briefroom.workspace import Workspace

MAX_HISTORY_CHARACTERS = 60_000

_INSTRUCTING = ("system", "developer")
_SPEAKERS = {"user": "User", "assistant": "You", "tool": "A tool", "function": "A tool"}
_LEFT_OUT = "(earlier messages are left out)"


@dataclass(frozen=True)
class RunPosition:
    """The stretch of a run that answers one request."""

    run: RunRecord
    start: int = 0
    spent_before: Usage = field(default_factory=Usage)


class MessageHistory:
    def __init__(self, backend: Backend, owner: str, request: ChatRequest) -> None:
        """Blocks."""
        self._backend, self._request, self._scope = backend, request, request.scope(backend.settings, owner)
        self._runs, self._keys = Runs(backend.database, owner), ChatKeys(backend.database, owner)
        self._instructions = [text_of(message) for message in request.messages if message.role in _INSTRUCTING]
        self._messages = [message for message in request.messages if message.role not in _INSTRUCTING]
        if not self._messages or self._messages[-1].role != "user":
            raise ApiError(400, "invalid_request", "The last message must be the user's.", "messages")
        if unread := next(filter(_is_unreadable, _parts(self._messages[-1])), None):
            reason = f"A content part of type {unread.type!r} cannot be read. Send text, or a file with its file_data."
            raise ApiError(400, "unsupported_content", reason, "messages")
        if _files(self._messages[-1]) and not text_of(self._messages[-1]):
            raise ApiError(400, "invalid_request", "Add a text part that says what to do with the file.", "messages")

    async def begin(self, depth: Depth) -> RunPosition:
        context = await asyncio.to_thread(self._context)
        options = self._request.options(context, offline=self._backend.offline, depth=depth)
        key = await asyncio.to_thread(self._key, self._messages[:-1])
        earlier = await asyncio.to_thread(self._earlier_turn, key) if self._messages[:-1] else None
        session_id = earlier.run.session_id if earlier else uuid.uuid4().hex
        run = await self._backend.runner.start(self._scope, session_id, text_of(self._messages[-1]), options)
        if earlier and earlier.run.id == run.id:  # The message answered that run's question.
            return RunPosition(run, earlier.start, earlier.spent_before)
        return RunPosition(run)

    def note_reply(self, content: str, ended: RunEnded) -> None:
        """Blocks."""
        key = self._key([*self._messages, Message(role="assistant", content=content)])
        self._keys.add(key, ended.result.run_id, ended.position)

    def _earlier_turn(self, key: str) -> RunPosition | None:
        """Where the conversation stood after the reply that `key` names."""
        reply = self._keys.take(key)
        run = self._runs.get(reply.run_id) if reply else None
        if not (reply and run):
            return None
        events = self._runs.events(run.id)
        ended = events[reply.position] if reply.position < len(events) else None
        if not isinstance(ended, RunEnded):
            return None
        is_last = events[-1] is ended and self._runs.in_session(run.session_id, limit=1) == [run] and not run.active
        if reply.taken or not is_last:
            # The user went back to edit or regenerate. What came after this reply is no part of the new branch.
            if not ended.result.question:
                return None
            run = _waiting_copy(self._runs, run, events[: reply.position + 1])
        return RunPosition(run, reply.position + 1, ended.result.usage)

    def _key(self, messages: list[Message]) -> str:
        """Clients trim and rewrap what they send back, so white space does not count."""
        said = [(message.role, text_of(message).split(), _file_digests(message)) for message in messages]
        whole = (self._scope.owner, self._scope.client, self._request.user, self._instructions, said)
        return hashlib.sha256(ascii(whole).encode()).hexdigest()

    def _context(self) -> str:
        """The instructions, the attached files, and as many of the latest messages as fit."""
        parts = [f"Instructions: {text}" for text in self._instructions if text]
        if paths := _save_files(self._backend, self._scope, self._messages):
            parts.append(ATTACHED_FILES + "\n".join(paths))
        room = MAX_CONTEXT_CHARACTERS - len(self._request.draft) - sum(map(len, parts)) - 1000
        lines = [f"{_SPEAKERS[message.role]}: {text}" for message in self._messages[:-1] if (text := text_of(message))]
        history, room = "\n".join(lines), max(1, min(room, MAX_HISTORY_CHARACTERS))
        if len(history) > room:
            history = f"{_LEFT_OUT}\n…{history[-room:]}"
        return "\n\n".join([*parts, f"The messages so far:\n{history}"] if history else parts)


def _waiting_copy(runs: Runs, run: RunRecord, events: list[Event]) -> RunRecord:
    """A run that stands where `run` stood when it asked, in a conversation of its own."""
    copy = runs.create(run.scope.client, uuid.uuid4().hex, run.request, run.options, run.workspace)
    journal, sources = runs.claim(copy.id), runs.sources(run.id)
    with runs.database.write() as connection:
        for event in events:
            if isinstance(event, RunStarted | RunEnded):
                named = event if isinstance(event, RunStarted) else event.result
                named.run_id, named.session_id = copy.id, copy.session_id
            journal.append(connection, event, sources if event is events[-1] else ())
        journal.set_status(connection, "needs_input", resumable=True)
    return copy


def _parts(message: Message) -> list[ContentPart]:
    return message.content if isinstance(message.content, list) else []


def text_of(message: Message) -> str:
    if isinstance(message.content, str):
        return message.content.strip()
    return "\n".join(filter(None, (part.text or part.refusal for part in _parts(message)))).strip()


def _is_unreadable(part: ContentPart) -> bool:
    return part.text is None and part.refusal is None and not (part.file and part.file.file_data)


def _files(message: Message) -> list[tuple[str, str]]:
    files = (part.file for part in _parts(message) if part.file)
    return [(file.filename or "upload", file.file_data) for file in files if file.file_data]


def _file_digests(message: Message) -> list[str]:
    return [hashlib.sha256(data.encode("utf-8", "replace")).hexdigest() for _, data in _files(message)]


def _save_files(backend: Backend, scope: Scope, messages: list[Message]) -> list[str]:
    """A file that comes again with each request is kept once."""
    paths = []
    for name, data in (file for message in messages for file in _files(message)):
        try:
            content = base64.b64decode("".join(data.rpartition(",")[2].split()), validate=True)
        except ValueError:
            raise ApiError(400, "invalid_request", f"The file_data of {name[:80]} is not base64.", "messages") from None
        paths.append(Workspace(Task(backend.settings, scope)).add_upload(name, content))
    return list(dict.fromkeys(paths))

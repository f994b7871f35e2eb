"""What a request passes on its way out: the confidentiality guard, the user's consent and the audit log."""

import asyncio
import hashlib
import threading
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

from briefroom.gateway.service import Service
from briefroom.models import SourceError
from briefroom.privacy.findings import DESCRIPTIONS, Kind, describe
from briefroom.store.audit import AuditLog
from briefroom.task import Task
from briefroom.text.words import clip

# Their patterns are slow to compile, and a request to a model on this machine needs neither.
if TYPE_CHECKING:
    from briefroom.privacy.guard import Guard
    from briefroom.privacy.masking import Masker

GUARD = "Confidentiality guard"
MAX_QUERY_CHARACTERS = 400
MAX_CHECKED_CHARACTERS = 20_000


class Checkpoint:
    """The gateway's checks. Each raises `SourceError` to refuse, and `WaitForUser` to ask."""

    def __init__(self, task: Task) -> None:
        self.task = task
        self.unshared_files: Callable[[], list[str]] = list
        """The paths that a hosted model must not read."""
        self._guard: Guard | None = None
        self._making_guard = threading.Lock()

    @property
    def guard(self) -> "Guard":
        from briefroom.privacy.guard import Guard

        with self._making_guard:
            self._guard = self._guard or Guard(self.task)
            return self._guard

    @cached_property
    def masker(self) -> "Masker":
        from briefroom.privacy.masking import Masker

        return Masker(self.task, self.guard, lambda: self.unshared_files())

    def note_private(self, text: str) -> None:
        """Tell the guard of a passage that was read from a private file or record."""
        if text:
            self.guard.note_private(text)

    def note_public(self, text: str) -> None:
        """Tell the guard of text that a public source printed."""
        self.guard.note_public(text)

    async def query(self, text: str, longest: int = MAX_QUERY_CHARACTERS) -> str:
        """Free text made fit to send as a search query or a name to look up."""
        # Cut only after stripping, since half a secret is no longer recognised.
        written = clip(text, 5 * MAX_QUERY_CHARACTERS, mark="")
        stripped = await asyncio.to_thread(self.guard.strip, written)
        if stripped.withheld:
            await self._audit_withheld(stripped.withheld)
            what, advice = describe(stripped.withheld), _advice(stripped.withheld, stripped.names)
            if not stripped.is_useful:
                raise SourceError(f"A query was not sent: without {what}, nothing useful was left of it.{advice}")
            self.task.notice(f"Withheld from a query: {what}.{advice}")
        query = clip(stripped.text, longest, mark="")
        if not await self._ask_if_copied(f"{written} {query}" if stripped.withheld else query, shown=query):
            await self._ask_if_retold(query)
        return query

    async def ensure_may_visit(self, url: str) -> None:
        """Ask before reading a page whose address a model took, whole or in keywords, from a private file."""
        if await asyncio.to_thread(self.guard.is_private_link, url):
            await self._ask_to_send(url, "takes its address", [url])
        else:
            await self._ask_if_retold(url)

    async def ensure_may_look_up(self, identifiers: list[str]) -> None:
        """Refuse a company any of whose names, tickers or CIKs is on the never-send list."""
        if not await asyncio.to_thread(self.guard.may_look_up, identifiers):
            await self._audit_withheld(["term"])
            raise SourceError(f"{identifiers[0]} was not looked up: its name, ticker or CIK is on the never-send list.")

    async def ensure_may_send(self, service: Service, url: str, sent: str = "") -> None:
        """Refuse an address or a payload that holds confidential text. `get` and `call` do this themselves."""
        if len(url) + len(sent) > MAX_CHECKED_CHARACTERS:
            raise SourceError(f"{service.name} was not asked: the request is too long to check for confidential text.")
        # For a page, what is sent is just the end of its address.
        parts = [url] if url.endswith(sent) else [url, sent]
        if kinds := await asyncio.to_thread(self.guard.secrets_in_request, parts):
            await self._audit_withheld(kinds)
            raise SourceError(f"A request was not sent: it held {describe(kinds)}.{_advice(kinds)}")
        for part in parts:
            await self._ask_if_copied(part, shown=part)

    async def ensure_may_follow(self, service: Service, url: str) -> None:
        """Check a redirect. The source chose the address, so only the never-send list can stop it."""
        self.guard.note_links(url.encode())
        await self.ensure_may_send(service, url)

    async def audit(
        self, service: str, url: str, sent: str, withheld: list[str] | None = None, *, body: str = ""
    ) -> None:
        log = AuditLog(self.task.database, self.task.scope)
        await asyncio.to_thread(log.add, self.task.run_id, service, host_of(url), sent, withheld or [], body)

    async def _audit_withheld(self, kinds: list[Kind]) -> None:
        await self.audit(GUARD, "", "", [DESCRIPTIONS[kind] for kind in dict.fromkeys(kinds)])

    async def _ask_if_copied(self, text: str, shown: str) -> bool:
        """Whether the user was asked, and agreed."""
        runs = await asyncio.to_thread(self.guard.copied_runs, text) if self.guard.private_texts else []
        if runs:
            await self._ask_to_send(shown, "copies words", runs)
            self.guard.release(runs)
        return bool(runs)

    async def _ask_if_retold(self, text: str) -> None:
        if self.guard.private_texts and (keywords := await asyncio.to_thread(self.guard.private_keywords_in, text)):
            await self._ask_to_send(text, f"takes its keywords ({', '.join(keywords)})", sorted(keywords))

    async def _ask_to_send(self, shown: str, borrows: str, words: list[str]) -> None:
        key = "copied:" + hashlib.sha256("\n".join(words).casefold().encode()).hexdigest()[:16]
        if not self.task.confirm(key, f"A web request {borrows} from a private file: “{shown}”. Send it all the same?"):
            await self._audit_withheld(["internal"])
            raise SourceError("A request was not sent: its words come from a private file. Use general words instead.")


def host_of(url: str) -> str:
    return urlsplit(url).netloc.rpartition("@")[2]


def _advice(kinds: list[Kind], names: Sequence[str] = ()) -> str:
    if "client" in kinds:
        return " The client's name may be searched for, but not beside a deal, a pitch, a fee or the word “client”."
    which = f"“{names[0]}”" if len(set(names)) == 1 else "a name"
    return f" If {which} is public, add it to privacy.public_terms." if {"code_name", "person"} & set(kinds) else ""

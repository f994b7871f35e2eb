"""Chainlit's thread ids, and the conversations that they stand for."""

import re
from dataclasses import dataclass

from briefroom.store.journal import RunRecord, Runs

_GENERATED = re.compile(r"[0-9a-f]{8}(?:-?[0-9a-f]{4}){3}-?[0-9a-f]{12}")
_SPELT_OUT = re.compile(r"~((?:[0-9a-f]{2})+)-((?:[0-9a-f]{2})*)")


@dataclass(frozen=True)
class Thread:
    """A generated session id is its own thread id.

    One that a user named may hold characters that an address cannot, and may be in use for several clients, whose
    runs must not share a page. So its thread id spells out both.
    """

    session_id: str
    client: str | None = None

    @classmethod
    def from_id(cls, thread_id: str) -> "Thread":
        spelt = _SPELT_OUT.fullmatch(thread_id)
        parts = [bytes.fromhex(part).decode("utf-8", "replace") for part in spelt.groups()] if spelt else [thread_id]
        return cls(*(part.replace("\0", "") for part in parts))

    @property
    def id(self) -> str:
        if self.client is None or _GENERATED.fullmatch(self.session_id):
            return self.session_id
        return f"~{self.session_id.encode().hex()}-{self.client.encode().hex()}"

    def latest(self, runs: Runs, limit: int) -> list[RunRecord]:
        """Oldest first. It blocks."""
        return runs.in_session(self.session_id, client=self.client, limit=limit)

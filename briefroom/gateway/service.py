"""How an outside service is described, and how it answers or fails."""

import json
import time
from dataclasses import dataclass
from email.utils import parsedate_to_datetime
from typing import Any

from briefroom.models import SourceError

HOUR = 3600.0


@dataclass(frozen=True)
class Service:
    name: str
    """As the user reads it in a notice, such as "SEC EDGAR"."""
    interval: float = 0
    """The least time between two requests, in seconds."""
    max_age: float = 24 * HOUR
    """How long a cached reply stays fresh."""
    max_bytes: int = 10_000_000
    identify: bool = False
    """Whether the service asks for the user's contact in User-Agent."""


@dataclass(frozen=True)
class Reply:
    url: str
    content_type: str
    body: bytes

    def pack(self) -> bytes:
        return json.dumps([self.url, self.content_type]).encode() + b"\n" + self.body

    @classmethod
    def unpack(cls, packed: bytes) -> "Reply":
        head, _, body = packed.partition(b"\n")
        url, content_type = json.loads(head)
        return cls(url, content_type, body)

    def json(self, service: Service) -> Any:
        try:
            return json.loads(self.body)
        except (ValueError, RecursionError):
            raise SourceError(f"{service.name} sent a reply that is not valid JSON.") from None


class StatusError(SourceError):
    def __init__(self, service: Service, status: int) -> None:
        super().__init__(f"{service.name} answered with HTTP {status}.")
        self.status = status


class TransientError(SourceError):
    """A failure that is worth another try, such as 429 or 503."""

    def __init__(self, message: str, retry_after: float | None = None) -> None:
        super().__init__(message)
        self.retry_after = retry_after


def parse_retry_after(header: str | None) -> float | None:
    if not header:
        return None
    try:
        return max(0.0, float(header))
    except ValueError:
        pass
    try:
        return max(0.0, parsedate_to_datetime(header).timestamp() - time.time())
    except ValueError:
        return None

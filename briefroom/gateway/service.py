"""How an outside service is described, how it answers or fails, and how a failure is retried or collected."""

import asyncio
import json
import random
import time
from collections.abc import Awaitable, Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from email.utils import parsedate_to_datetime
from typing import Any, TypeVar

from briefroom.models import InputError, SourceError

HOUR = 3600.0


FIRST_PAUSE_SECONDS = 0.3

T = TypeVar("T")
Failure = SourceError | InputError


@dataclass(frozen=True)
class RateLimit:
    """At most `requests` within any `seconds`, over all the services that share its name."""

    name: str
    requests: int
    seconds: float
    longest_wait: float = 60
    ban_seconds: float = 0
    """How long the service shuts out a client that has passed its limit."""
    advice: str = ""
    """What to tell a user who had to wait."""


@dataclass(frozen=True)
class Service:
    name: str
    """As the user reads it in a notice, such as "SEC EDGAR"."""
    limit: RateLimit | None = None
    max_age: float = 24 * HOUR
    """How long a cached reply stays fresh."""
    max_bytes: int = 10_000_000
    identify: bool = False
    """Whether the service asks for the user's contact in User-Agent."""
    keeps_replies: bool = True
    """False where the caller caches what it takes from a large reply, and nothing reads that reply again."""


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


class RateLimitError(TransientError):
    """The service says that it was asked too often."""


@contextmanager
def known_form(service: str) -> Iterator[None]:
    """Around code that takes a reply apart."""
    try:
        yield
    except (ArithmeticError, AttributeError, LookupError, RecursionError, TypeError, ValueError):
        raise SourceError(f"{service} sent a reply in a form that is not known.") from None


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


async def with_retries(attempt: Callable[[], Awaitable[T]], *, tries: int, patience: float) -> T:
    """Honours Retry-After, and gives up at once when the pauses would add up to more than `patience` seconds."""
    for failures in range(tries - 1):
        try:
            return await attempt()
        except TransientError as error:
            pause = max(error.retry_after or 0, FIRST_PAUSE_SECONDS * 2**failures * random.uniform(1, 1.5))
            if (patience := patience - pause) < 0:
                raise
            await asyncio.sleep(pause)
    return await attempt()


async def gather_outcomes(jobs: Iterable[Awaitable[T]]) -> list[T | Failure]:
    """Each job's result or failure. Anything else, such as a question for the user, is raised once all have ended."""
    outcomes: list[T | Failure] = []
    for outcome in await asyncio.gather(*jobs, return_exceptions=True):
        if isinstance(outcome, BaseException) and not isinstance(outcome, Failure):
            raise outcome
        outcomes.append(outcome)
    return outcomes

"""What Wikipedia and Wikidata share: one rate limit, and one way of reporting errors."""

from collections.abc import Callable, Mapping
from typing import Any, TypeVar

from briefroom.gateway import Gateway, RateLimit, Service, TransientError
from briefroom.models import SourceError

T = TypeVar("T")

MAX_SEARCH_CHARACTERS = 300
# Over all its sites, Wikimedia allows 200 requests a minute with a contact, and 10 without.
WITH_CONTACT = RateLimit("Wikimedia", requests=19, seconds=6)
WITHOUT_CONTACT = RateLimit(
    "Wikimedia without contact",
    requests=10,
    seconds=61,
    longest_wait=125,
    advice="Wikipedia and Wikidata allow only 10 requests a minute without a contact, so this task had to wait. "
    "Set sources.contact to your name and e-mail address: they then allow 200, and SEC filings are read too.",
)
_PASSING_ERRORS = ("cirrussearch-too-busy-error", "cirrussearch-backend-error", "ratelimited", "maxlag", "readonly")


async def ask(
    gateway: Gateway, site: str, origin: str, params: Mapping[str, str | int], parse: Callable[[Any], T]
) -> T:
    limit = WITH_CONTACT if gateway.task.contact else WITHOUT_CONTACT
    service = Service(site, limit, max_bytes=30_000_000, identify=True)

    def checked(reply: Any) -> T:
        # An error comes with status 200.
        if "error" in reply:
            code = str(reply["error"]["code"])[:40]
            raise (TransientError if code in _PASSING_ERRORS else SourceError)(f"{site} refused the request ({code}).")
        return parse(reply)

    return await gateway.get_json(service, f"{origin}/w/api.php", checked, {**params, "format": "json"})

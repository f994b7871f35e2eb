"""GLEIF's register of legal entities: who a company is in law, who consolidates it, and whom it consolidates."""

import re
from collections.abc import Callable
from datetime import date
from typing import Any, NamedTuple, TypeVar

from briefroom.gateway import Gateway, RateLimit, Service
from briefroom.gateway.service import HOUR
from briefroom.models import Record

T = TypeVar("T")

GLEIF = Service("GLEIF", RateLimit("GLEIF", requests=60, seconds=60), max_age=7 * 24 * HOUR)
LEI = re.compile(r"[0-9A-Z]{18}\d\d")
_PAGE = {"page[size]": "50"}


class LegalEntity(Record):
    lei: str
    url: str
    names: list[str]
    """The legal name first."""
    city: str
    country: str
    registered_as: str
    is_company: bool
    """It is active, and no fund or branch."""
    parent_link: str
    """The relation that leads to its parent, which is empty if it reports none."""
    has_subsidiaries: bool
    updated: date | None


class Subsidiaries(NamedTuple):
    names: list[str]
    """The first page of them."""
    total: int


async def search(gateway: Gateway, name: str) -> list[LegalEntity]:
    # A comma would part two values of the filter.
    wanted = {"filter[entity.legalName]": name.replace(",", " "), **_PAGE}
    return await _get(gateway, "", lambda reply: [_entity(gateway, raw) for raw in reply["data"]], wanted)


async def record(gateway: Gateway, lei: str) -> LegalEntity:
    return await _get(gateway, f"/{lei}", lambda reply: _entity(gateway, reply["data"]))


async def parent(gateway: Gateway, entity: LegalEntity) -> LegalEntity:
    return await _get(gateway, f"/{entity.lei}/{entity.parent_link}", lambda reply: _entity(gateway, reply["data"]))


async def subsidiaries(gateway: Gateway, entity: LegalEntity) -> Subsidiaries:
    def parse(reply: Any) -> Subsidiaries:
        children = [_entity(gateway, raw) for raw in reply["data"]]
        names = [child.names[0] for child in children if child.is_company]
        return Subsidiaries(names, int(reply["meta"]["pagination"]["total"]))

    return await _get(gateway, f"/{entity.lei}/direct-children", parse, _PAGE)


async def _get(gateway: Gateway, path: str, parse: Callable[[Any], T], params: dict[str, str] | None = None) -> T:
    return await gateway.get_json(GLEIF, _address(gateway, path), parse, params)


def _address(gateway: Gateway, path: str) -> str:
    return f"{gateway.task.settings.sources.gleif_url}/api/v1/lei-records{path}"


def _entity(gateway: Gateway, raw: dict[str, Any]) -> LegalEntity:
    lei, entity = raw["attributes"]["lei"], raw["attributes"]["entity"]
    if not LEI.fullmatch(lei):
        raise ValueError(lei)
    links = {name: relation.get("links", {}) for name, relation in (raw.get("relationships") or {}).items()}
    others = [*(entity.get("transliteratedOtherNames") or []), *(entity.get("otherNames") or [])]
    current = [other for other in others if other.get("type") != "PREVIOUS_LEGAL_NAME"]
    address = entity.get("headquartersAddress") or {}
    updated = (raw["attributes"].get("registration") or {}).get("lastUpdateDate")
    return LegalEntity(
        lei=lei,
        url=_address(gateway, f"/{lei}"),
        names=[" ".join(name["name"].split()) for name in (entity["legalName"], *current)],
        city=address.get("city") or "",
        country=address.get("country") or "",
        registered_as=entity.get("registeredAs") or "",
        is_company=entity.get("status") != "INACTIVE" and entity.get("category") not in ("FUND", "BRANCH"),
        # In place of a record there may be a reason for not naming the parent.
        parent_link=next((n for n in ("direct-parent", "ultimate-parent") if "lei-record" in links.get(n, {})), ""),
        has_subsidiaries="direct-children" in links,
        updated=date.fromisoformat(updated[:10]) if updated else None,
    )

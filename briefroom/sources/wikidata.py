"""Wikidata: finding an entity by name, and reading a company's current statements."""

import re
from collections.abc import Callable, Mapping
from datetime import date
from decimal import Decimal
from typing import Any, Literal, TypeVar

from briefroom.gateway import Gateway
from briefroom.models import Record
from briefroom.sources import wikimedia
from briefroom.sources.gleif import LEI
from briefroom.task import today

T = TypeVar("T")

MAX_IDS = 50
MAX_VALUES = 8
_ABSURD = 10**18

PROPERTIES = {
    "industry": "P452",
    "founded": "P571",
    "headquarters": "P159",
    "ceo": "P169",
    "revenue": "P2139",
    "net_income": "P2295",
    "employees": "P1128",
    "market_cap": "P2226",
    "exchange": "P414",
    "products": "P1056",
    "parent": "P749",
    "dissolved": "P576",
}
_INSTANCE_OF, _CIK, _TICKER, _LEI, _ISO_CURRENCY = "P31", "P5531", "P249", "P1278", "P498"
_START, _END, _AS_OF, _WEBSITE = "P580", "P582", "P585", "P856"
# Business, enterprise, public company, company, corporation, privately held company.
_COMPANY_CLASSES = {"Q4830453", "Q6881511", "Q891723", "Q783794", "Q167037", "Q1589009"}
_COMPANY_PROPERTIES = {"P452", "P169", "P2139", "P414", _CIK, _LEI}
_CURRENCIES = {"Q4917": "USD", "Q4916": "EUR", "Q25224": "GBP", "Q8146": "JPY", "Q25344": "CHF", "Q39099": "CNY"}
_YEAR_PRECISION, _MONTH_PRECISION = 9, 10

Precision = Literal["day", "month", "year"]


class SearchMatch(Record):
    id: str
    names: list[str]
    description: str = ""


class StatementValue(Record):
    """An item (with its label as `text`, once read), an amount, or a date."""

    item: str = ""
    text: str = ""
    amount: Decimal | None = None
    currency: str | None = None
    when: date | None = None
    precision: Precision = "day"
    since: date | None = None
    ticker: str = ""
    preferred: bool = False


class Entity(Record):
    id: str
    url: str
    names: list[str]
    description: str
    is_company: bool
    cik: int | None
    lei: str = ""
    website: str = ""
    articles: dict[str, str]
    edited: date | None
    values: dict[str, list[StatementValue]]

    @property
    def tickers(self) -> list[str]:
        return [value.ticker for value in self.values["exchange"] if value.ticker]


async def search(gateway: Gateway, name: str, language: str) -> list[SearchMatch]:
    def hit(raw: dict[str, Any]) -> SearchMatch:
        names = [name for name in (raw.get("label"), raw.get("match", {}).get("text")) if name]
        return SearchMatch(id=raw["id"], names=names, description=raw.get("description", ""))

    wanted = {"action": "wbsearchentities", "search": name, "language": language, "uselang": "en", "limit": "15"}
    return await _ask(gateway, wanted, lambda reply: list(map(hit, reply["search"])))


async def read_entities(gateway: Gateway, ids: list[str], language: str) -> list[Entity]:
    origin = gateway.task.settings.sources.wikidata_url

    def parse(raw: dict[str, Any]) -> Entity | None:
        return _entity(raw, origin, language) if _names(raw, language) else None

    found = await _entities(gateway, ids, "info|labels|aliases|descriptions|claims|sitelinks", language, parse)
    return list(filter(None, found.values()))


async def with_labels(gateway: Gateway, entity: Entity, language: str) -> Entity:
    """The entity with the items that it points to, and its currencies, spelled out."""

    def currency_code(raw: dict[str, Any]) -> str | None:
        return next((str(_content(code["mainsnak"])) for code in _current(raw, _ISO_CURRENCY)), None)

    entity = entity.model_copy(deep=True)
    values = [value for group in entity.values.values() for value in group if value.item]
    items, units = ([value.item for value in values if (value.amount is None) is is_item] for is_item in (True, False))
    labels = await _entities(gateway, items, "labels", language, lambda raw: next(iter(_names(raw, language)), ""))
    currencies = await _entities(gateway, units, "claims", language, currency_code)
    for value in values:
        value.text, value.currency = labels.get(value.item, ""), currencies.get(value.item)
    return entity


async def _entities(
    gateway: Gateway, ids: list[str], props: str, language: str, parse: Callable[[dict[str, Any]], T]
) -> dict[str, T]:
    ids = [item for item in dict.fromkeys(ids) if re.fullmatch(r"Q\d+", item)][:MAX_IDS]
    if not ids:
        return {}
    languages = "|".join(dict.fromkeys([language, "en", "mul"]))
    wanted = {"action": "wbgetentities", "ids": "|".join(ids), "props": props, "languages": languages}
    return await _ask(
        gateway,
        wanted,
        lambda reply: {id_: parse(raw) for id_, raw in reply["entities"].items() if "missing" not in raw},
    )


async def _ask(gateway: Gateway, wanted: Mapping[str, str], parse: Callable[[Any], T]) -> T:
    return await wikimedia.ask(gateway, "Wikidata", gateway.task.settings.sources.wikidata_url, wanted, parse)


def _entity(raw: dict[str, Any], origin: str, language: str) -> Entity:
    classes = {_item(_content(statement["mainsnak"])) for statement in _current(raw, _INSTANCE_OF)}
    ciks = [str(_content(statement["mainsnak"])) for statement in _current(raw, _CIK)]
    leis, sites = ([str(_content(one["mainsnak"])) for one in _current(raw, code)] for code in (_LEI, _WEBSITE))
    links = raw.get("sitelinks") or {}
    return Entity(
        id=raw["id"],
        url=f"{origin}/wiki/{raw['id']}",
        names=_names(raw, language),
        description=(raw.get("descriptions") or {}).get("en", {}).get("value", ""),
        is_company=bool(classes & _COMPANY_CLASSES or _COMPANY_PROPERTIES & set(raw.get("claims") or {}))
        and "Q5" not in classes,  # People who file with the SEC have a CIK too.
        cik=next((int(cik) for cik in ciks if cik.isdecimal()), None),
        lei=next(filter(LEI.fullmatch, leis), ""),
        website=next(iter(sites), ""),
        articles={site.removesuffix("wiki"): link["title"] for site, link in links.items() if site.endswith("wiki")},
        edited=date.fromisoformat(raw["modified"][:10]) if raw.get("modified") else None,
        values={name: _values(raw, code) for name, code in PROPERTIES.items()},
    )


def _names(raw: dict[str, Any], language: str) -> list[str]:
    languages = (language, "en", "mul")
    labels, aliases = raw.get("labels") or {}, raw.get("aliases") or {}
    names = [labels[code] for code in languages if code in labels]
    names += [alias for code in languages for alias in aliases.get(code, [])]
    return list(dict.fromkeys(name["value"] for name in names))


def _current(raw: dict[str, Any], code: str) -> list[dict[str, Any]]:
    """The statements that have a value, and are neither deprecated nor ended; preferred ones first."""

    def ended(statement: dict[str, Any]) -> bool:
        end = _time(_qualifier(statement, _END))[0]
        unknown_end = any(snak.get("snaktype") == "somevalue" for snak in _qualifiers(statement, _END))
        return unknown_end or (end is not None and end <= today())

    statements = [
        statement
        for statement in (raw.get("claims") or {}).get(code, [])
        if statement.get("rank") != "deprecated" and _content(statement["mainsnak"]) and not ended(statement)
    ]
    return sorted(statements, key=lambda statement: statement.get("rank") != "preferred")


def _values(raw: dict[str, Any], code: str) -> list[StatementValue]:
    """Amounts keep their history, newest first. Of anything else, a preferred statement hides the rest."""
    values = [_value(statement) for statement in _current(raw, code)]
    if any(value.amount is not None for value in values):
        values.sort(key=lambda value: value.when or date.min, reverse=True)
    else:
        values = [value for value in values if value.preferred] or values
    return values[:MAX_VALUES]


def _value(statement: dict[str, Any]) -> StatementValue:
    content = _content(statement["mainsnak"])
    when, precision = _time(content if "time" in content else _qualifier(statement, _AS_OF))
    ticker, preferred = str(_qualifier(statement, _TICKER) or ""), statement.get("rank") == "preferred"
    value = StatementValue(item=_item(content), when=when, precision=precision, ticker=ticker, preferred=preferred)
    value.since = _time(_qualifier(statement, _START))[0]
    if "amount" in content and abs(Decimal(content["amount"])) < _ABSURD:
        unit = content.get("unit", "1").rpartition("/")[2]
        value.amount, value.currency = Decimal(content["amount"]), _CURRENCIES.get(unit)
        value.item = "" if value.currency or unit == "1" else unit
    return value


def _content(snak: dict[str, Any]) -> Any:
    return snak.get("datavalue", {}).get("value")


def _qualifiers(statement: dict[str, Any], code: str) -> list[dict[str, Any]]:
    return list((statement.get("qualifiers") or {}).get(code, []))


def _qualifier(statement: dict[str, Any], code: str) -> Any:
    return next(map(_content, _qualifiers(statement, code)), None)


def _item(content: Any) -> str:
    return f"Q{content['numeric-id']}" if "numeric-id" in content else ""


def _time(content: Any) -> tuple[date | None, Precision]:
    match = re.match(r"\+0*([1-9]\d{2,3})-(\d\d)-(\d\d)", content["time"]) if content else None
    if not match or content["precision"] < _YEAR_PRECISION:
        return None, "day"
    year, month, day = map(int, match.groups())
    if content["precision"] == _YEAR_PRECISION or not month:
        return date(year, 1, 1), "year"
    if content["precision"] == _MONTH_PRECISION or not day:
        return date(year, month, 1), "month"
    return date(year, month, day), "day"

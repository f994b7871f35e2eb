"""A Wikidata entity as typed facts, and as a source that can be read and checked."""

from briefroom.companies.profile import Fact, Findings, Results, Statement, When
from briefroom.models import Document
from briefroom.sources.wikidata import Entity, Value
from briefroom.text.figures import write_number

_TITLES = {
    "name": "Name",
    "industry": "Industry",
    "founded": "Founded",
    "headquarters": "Headquarters",
    "ceo": "CEO",
    "stock_symbol": "Stock symbol",
    "parent": "Parent company",
    "dissolved": "Dissolved",
    "products": "Key products",
    "revenue": "Revenue",
    "net_income": "Net income",
    "employees": "Employees",
    "market_cap": "Market cap",
}
_AMOUNTS = ("revenue", "net_income", "employees", "market_cap")


def from_wikidata(entity: Entity, language: str) -> tuple[Findings, Document]:
    texts = _texts(entity)
    amounts = {field: [value for value in entity.values[field] if _is_usable(field, value)] for field in _AMOUNTS}
    lines = [f"{_TITLES[field]}: {text}" for field, text in texts.items()]
    lines += [_amount_line(field, value) for field, values in amounts.items() for value in values]
    # A recent appointment is newer than the last annual report's signature; an early one dates nothing.
    appointed = next((When(v.since, "month") for v in entity.values["ceo"][:1] if v.since and v.text), None)
    dates = {"ceo": appointed} if appointed and not appointed.older_than() else {}
    lines += [f"CEO since {when.day:%Y-%m-%d}: {texts['ceo']}" for when in dates.values()]
    title = f"{entity.names[0]} (Wikidata)"
    source = Document(title=title, url=entity.url, text="\n".join(lines), kind="reference", published=entity.edited)
    # The day of the last edit says little about any one statement, so a statement with no date stays undated.
    stated = [Fact(field, source, text, when=dates.get(field)) for field, text in texts.items() if field != "products"]
    findings = Findings(facts=stated)
    for field in ("employees", "market_cap", "revenue"):
        findings.facts += [
            Fact(field, source, amount=value.amount, currency=value.currency, when=_when(value))
            for value in amounts[field][:1]
        ]
    if "products" in texts:
        findings.statements["listed_products"].append(Statement(texts["products"], source, language=language))
    findings.series.append(_years(amounts["revenue"], amounts["net_income"], source))
    return findings, source


def _texts(entity: Entity) -> dict[str, str]:
    values = entity.values

    def labels(field: str, limit: int) -> str:
        return ", ".join([value.text for value in values[field] if value.text][:limit])

    def year(field: str) -> str:
        return str(min((value.when.year for value in values[field] if value.when), default=""))

    listed = [value for value in values["exchange"] if value.ticker]
    texts = {
        "name": entity.names[0],
        "industry": labels("industry", 3),
        "founded": year("founded"),
        "headquarters": labels("headquarters", 2),
        "ceo": labels("ceo", 2),
        "stock_symbol": ": ".join(filter(None, [listed[0].text, listed[0].ticker])) if listed else "",
        "parent": labels("parent", 2),
        "dissolved": year("dissolved"),
        "products": labels("products", 8),
    }
    return {field: text for field, text in texts.items() if text}


def _is_usable(field: str, value: Value) -> bool:
    return value.amount is not None and (field == "employees" or bool(value.currency))


def _when(value: Value) -> When | None:
    return When(value.when, value.precision) if value.when else None


def _amount_line(field: str, value: Value) -> str:
    length = {"year": 4, "month": 7, "day": 10}[value.precision]
    dated = f" ({value.when.isoformat()[:length]})" if value.when else ""
    return f"{_TITLES[field]}: {value.currency or ''} {write_number(value.amount or 0)}{dated}".replace("  ", " ")


def _years(revenues: list[Value], incomes: list[Value], source: Document) -> list[Results]:
    income_of = {(value.when.year, value.currency): value.amount for value in reversed(incomes) if value.when}
    by_year = {value.when.year: value for value in reversed(revenues) if value.when}
    return [
        Results(when, value.currency, value.amount, income_of.get((year, value.currency)), source)
        for year, value in sorted(by_year.items())
        if (when := _when(value)) and value.currency == revenues[0].currency
    ]

"""A Wikidata entity as a company's attributes, and as a source that can be read and checked."""

from briefroom.companies.candidates import Candidate
from briefroom.companies.fetching import Fetcher
from briefroom.companies.profile import HEADLINE, Accounts, AsOf, Attribute, Findings, Quote
from briefroom.companies.sources.base import AMOUNT_FIELDS, FIELD_TITLES, CompanySource, ProfiledCompany
from briefroom.models import Document
from briefroom.sources.wikidata import Entity, StatementValue
from briefroom.text.figures import write_number


class WikidataSource(CompanySource[Entity]):
    async def fetch(self, company: Candidate, fetcher: Fetcher) -> Entity | None:
        return await fetcher.labelled(company.entity) if company.entity else None

    def read(self, material: Entity, subject: ProfiledCompany) -> Findings:
        return read_entity(material, subject.language)


def read_entity(entity: Entity, language: str) -> Findings:
    texts = _texts(entity)
    amounts = {field: [value for value in entity.values[field] if _is_usable(field, value)] for field in AMOUNT_FIELDS}
    lines = [f"{FIELD_TITLES[field]}: {text}" for field, text in texts.items()]
    lines += [_amount_line(field, value) for field, values in amounts.items() for value in values]
    # A recent appointment is newer than the last annual report's signature; an early one dates nothing.
    appointed = next((AsOf(v.since, "month") for v in entity.values["ceo"][:1] if v.since and v.text), None)
    dates = {"ceo": appointed} if appointed and not appointed.older_than() else {}
    lines += [f"CEO since {when.day:%Y-%m-%d}: {texts['ceo']}" for when in dates.values()]
    title = f"{entity.names[0]} (Wikidata)"
    source = Document(title=title, url=entity.url, text="\n".join(lines), kind="reference", published=entity.edited)
    # The day of the last edit says little about any one statement, so a statement with no date stays undated.
    # "Software industry" tells a reader more than the SEC's "Services-Prepackaged Software".
    findings = Findings(read=[source])
    findings.attributes = [
        Attribute(field, source, text, when=dates.get(field), preferred=field == "industry")
        for field, text in texts.items()
        if field != "key_products"
    ]
    counted = {
        field: [Attribute(field, source, "", value.amount, value.currency, _when(value)) for value in values]
        for field, values in amounts.items()
    }
    findings.attributes += [one for field in ("employees", "market_cap", "revenue") for one in counted[field][:1]]
    if "key_products" in texts:
        findings.quotes["listed_products"].append(Quote(texts["key_products"], source, language=language))
    for latest in counted["revenue"][:1]:
        years = {key: [one for one in counted[key] if one.currency == latest.currency] for key in HEADLINE}
        findings.accounts.append(Accounts.of_years(source, years))
    return findings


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
        "key_products": labels("products", 8),
    }
    return {field: text for field, text in texts.items() if text}


def _is_usable(field: str, value: StatementValue) -> bool:
    return value.amount is not None and (field == "employees" or bool(value.currency))


def _when(value: StatementValue) -> AsOf | None:
    return AsOf(value.when, value.precision) if value.when else None


def _amount_line(field: str, value: StatementValue) -> str:
    dated = f" ({when.isoformat()})" if (when := _when(value)) else ""
    return f"{FIELD_TITLES[field]}: {value.currency or ''} {write_number(value.amount or 0)}{dated}".replace("  ", " ")

"""A company record as a source. Its projects, contacts and unknown fields are left out of all of it."""

from decimal import Decimal
from urllib.parse import quote

from briefroom.companies.candidates import Candidate
from briefroom.companies.fetching import Fetcher
from briefroom.companies.findings.prose import clipped, date_in
from briefroom.companies.profile import HEADLINE, Accounts, AsOf, Attribute, Findings, Quote
from briefroom.companies.sources.base import AMOUNT_FIELDS, FIELD_TITLES, CompanySource, ProfiledCompany
from briefroom.models import Document, SourceKind
from briefroom.records import CompanyRecord
from briefroom.text.figures import read_figures, write_number

_TEXTS = ("name", "industry", "founded", "headquarters", "ceo", "stock_symbol")
_LISTS = ("key_products", "public_products", "partnerships", "risk_factors", "recent_developments")
_LONGEST_ITEM = 600
_MOST_ITEMS = 50
_ABSURD = 10**18


class RecordSource(CompanySource[CompanyRecord]):
    is_public = False

    async def fetch(self, company: Candidate, fetcher: Fetcher) -> CompanyRecord | None:
        return company.record

    def read(self, material: CompanyRecord, subject: ProfiledCompany) -> Findings:
        return read_record(material, sample=False)


def read_record(record: CompanyRecord, *, sample: bool) -> Findings:
    secrets = [name.casefold() for name in record.project_names + record.contact_names]

    def shown(value: object) -> str:
        """Empty if there is no value, or if it names one of the record's own projects or contacts."""
        text = "" if value is None else clipped(str(value), _LONGEST_ITEM)
        return "" if any(secret in text.casefold() for secret in secrets) else text

    texts = {field: text for field in _TEXTS if (text := shown(getattr(record, field)))}
    amounts = {field: text for field in AMOUNT_FIELDS if (text := shown(_written(getattr(record, field))))}
    lists = {field: list(filter(None, map(shown, getattr(record, field)[:_MOST_ITEMS]))) for field in _LISTS}
    description = shown(record.description)
    lines = [description, *(f"{FIELD_TITLES[field]}: {text}" for field, text in (texts | amounts).items())]
    lines += [
        f"\n{FIELD_TITLES[field]}:\n" + "\n".join(f"- {item}" for item in items)
        for field, items in lists.items()
        if items
    ]
    source = _document(record, "\n".join(lines).strip(), sample=sample)

    as_of = AsOf(record.as_of) if record.as_of else None
    if "founded" in texts and (year := date_in(texts["founded"])):
        texts["founded"] = str(year.day.year)
    findings = Findings(attributes=[Attribute(field, source, text, when=as_of) for field, text in texts.items()])
    figures = {field: _amount_attribute(field, text, source, as_of) for field, text in amounts.items()}
    findings.attributes += figures.values()
    findings.withheld = [
        field
        for field in (*_TEXTS, *AMOUNT_FIELDS, *_LISTS)
        if any(secret in str(getattr(record, field) or "").casefold() for secret in secrets)
    ]
    findings.records, findings.records_with_projects = [source], [source] if record.internal_projects else []
    # The day on which a record was last updated does not tell which year its revenue is for.
    if date_in(amounts.get("revenue", "")):
        of_that_year = {key: [one] for key, one in figures.items() if one.when == figures["revenue"].when}
        findings.accounts.append(Accounts.of_years(source, {key: of_that_year.get(key, []) for key in HEADLINE}))
    findings.quotes["summary"] = [Quote(description, source)] if description else []
    for field, items in lists.items():
        dated = field == "recent_developments"
        findings.quotes[field] = [Quote(item, source, date_in(item) if dated else None) for item in items]
    return findings


def _document(record: CompanyRecord, text: str, *, sample: bool) -> Document:
    kind: SourceKind = "synthetic" if record.synthetic else "sample" if sample else "record"
    title = f"{'Briefroom sample' if sample else 'Company'} record: {record.name}"
    url = f"{'sample' if sample else 'record'}:{quote(record.name)}"
    return Document(title=title, url=url, text=text, kind=kind, published=record.as_of)


def _written(value: int | float | str | None) -> str:
    if isinstance(value, int | float) and abs(value) < _ABSURD:
        return write_number(value)
    return "" if value is None else str(value)


def _amount_attribute(field: str, text: str, source: Document, as_of: AsOf | None) -> Attribute:
    """Text that is not one plain amount, such as "50 to 200", is shown as it was written."""
    figures = read_figures(text)
    if len(figures) != 1 or figures[0].kind != "number" or abs(figures[0].value) >= _ABSURD:
        return Attribute(field, source, text, when=as_of)
    figure = figures[0]
    at_least = text[figure.end :].startswith("+") or text.lower().startswith((">", "over", "more than"))
    return Attribute(field, source, "", Decimal(figure.value), figure.currency, date_in(text) or as_of, at_least)

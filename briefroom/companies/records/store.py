"""What any store of company records offers, and the rules that every store shares."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Protocol

from pydantic import Field
from sqlalchemy import Connection

from briefroom.companies.names import forms_conflict, parse_name, ticker_key
from briefroom.companies.records.record import CompanyRecord
from briefroom.models import Record, Scope
from briefroom.store.terms import add_terms


class ImportReport(Record):
    """The names of the records, by what became of them."""

    added: list[str] = Field([])
    updated: list[str] = Field([])
    existing: list[str] = Field([])


class RecordStore(Protocol):
    """The records that one scope sees. Its methods block."""

    def find(self, name: str) -> list[CompanyRecord]:
        """A bounded list of records that `name` may mean, by name, alias or ticker. The caller judges them."""

    def all(self) -> Iterator[CompanyRecord]:
        """Every record, in order of name."""

    def add(self, records: Sequence[CompanyRecord], *, update: bool = False, dry_run: bool = False) -> ImportReport:
        """Store all of the records or none. With `update`, a known company takes the fields that are set anew."""


def same_company(first: CompanyRecord, second: CompanyRecord) -> bool:
    """Apple and Apple Inc. are one company; Merck & Co and Merck KGaA, or two with different tickers, are two."""
    ours, theirs = parse_name(first.name), parse_name(second.name)
    if ours.key != theirs.key or forms_conflict([ours], [theirs]):
        return False
    tickers = {ticker_key(record.stock_symbol) for record in (first, second) if record.stock_symbol}
    return len(tickers) < 2 or first.name == second.name


def updated(old: CompanyRecord, new: CompanyRecord) -> CompanyRecord:
    given = {field: value for field, value in new.model_dump(exclude_unset=True).items() if value not in (None, [])}
    return CompanyRecord.model_validate(old.model_dump(exclude_unset=True) | given)


def register_terms(connection: Connection, scope: Scope, records: Iterable[CompanyRecord]) -> None:
    """Make the records' project and contact names confidential."""
    records = list(records)
    if projects := [name for record in records for name in record.project_names]:
        add_terms(connection, scope, projects, "project")
    if contacts := [name for record in records for name in record.contact_names]:
        add_terms(connection, scope, contacts, "contact")

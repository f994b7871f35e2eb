"""What any store of company records offers, and the rules that every store shares."""

import uuid
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain
from typing import Protocol

from pydantic import Field
from sqlalchemy import Connection

from briefroom.models import InputError, Record, Scope
from briefroom.records.matching import same_company
from briefroom.records.record import CompanyRecord
from briefroom.store.terms import add_terms

StoredByName = dict[str, dict[str, CompanyRecord]]
"""Stored records by the key of their name, then by their id."""
Progress = Callable[[int], None]

MAX_NAMESAKES = 250
FELL_BACK = "The local company records were used instead."


def no_progress(stored: int) -> None:
    pass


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

    def add(
        self,
        records: Sequence[CompanyRecord],
        *,
        update: bool = False,
        dry_run: bool = False,
        progress: Progress = no_progress,
    ) -> ImportReport:
        """Store all of the records or none. With `update`, a known company takes the fields that are set anew."""


def plan_changes(
    keyed: Iterable[tuple[str, CompanyRecord]], known: StoredByName, *, update: bool
) -> tuple[ImportReport, dict[str, CompanyRecord]]:
    """What becomes of each record, and the records to write, by id. `known` gains the new ones."""
    report, changed, met = ImportReport(), dict[str, CompanyRecord](), set[str]()
    for key, record in keyed:
        namesakes = known.setdefault(key, {})
        if len(namesakes) > MAX_NAMESAKES:
            raise InputError(f"More than {MAX_NAMESAKES} companies are named like {record.name}. Nothing was imported.")
        record_id = _id_of_same_company(record, namesakes, met)
        if record_id is None:
            record_id = uuid.uuid4().hex
            namesakes[record_id] = changed[record_id] = record
            report.added.append(record.name)
        elif update and (merged := updated(namesakes[record_id], record)) != namesakes[record_id]:
            namesakes[record_id] = changed[record_id] = merged
            report.updated.append(record.name)
        else:
            report.existing.append(record.name)
        met.add(record_id)
    return report, changed


def _id_of_same_company(record: CompanyRecord, namesakes: dict[str, CompanyRecord], met: set[str]) -> str | None:
    """Under the very same name, other facts are a correction, unless this import has already met that company."""
    alike = [id_ for id_, other in namesakes.items() if same_company(record, other)]
    identical = [id_ for id_, other in namesakes.items() if other.name == record.name]
    corrected = (id_ for id_ in identical if id_ not in met)
    return next(chain((id_ for id_ in identical if id_ in alike), corrected, alike), None)


def as_json(record: CompanyRecord) -> str:
    try:
        return record.model_dump_json(exclude_unset=True)
    except ValueError:
        raise InputError(f"The record of {record.name} holds text that is not valid. Nothing was imported.") from None


def updated(old: CompanyRecord, new: CompanyRecord) -> CompanyRecord:
    if new.synthetic and not old.synthetic:
        return old
    given = {field: value for field, value in new.model_dump(exclude_unset=True).items() if value not in (None, [])}
    return CompanyRecord.model_validate(old.model_dump(exclude_unset=True) | given)


def register_terms(connection: Connection, scope: Scope, records: Iterable[CompanyRecord]) -> None:
    """Make the records' project and contact names confidential."""
    records = list(records)
    if projects := [name for record in records for name in record.project_names]:
        add_terms(connection, scope, projects, "project")
    if contacts := [name for record in records for name in record.contact_names]:
        add_terms(connection, scope, contacts, "contact")

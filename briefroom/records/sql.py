"""Company records in Briefroom's own database."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from sqlalchemy import Connection, delete, insert, or_, select

from briefroom.models import Scope
from briefroom.records.matching import NEIGHBOURS, index_keys, probes_for, records_meant_by
from briefroom.records.record import CompanyRecord
from briefroom.records.store import (
    ImportReport,
    Progress,
    StoredByName,
    as_json,
    no_progress,
    plan_changes,
    register_terms,
)
from briefroom.store.companies import company_names, company_records
from briefroom.store.database import Database, in_scope
from briefroom.store.terms import scopes_that_apply
from briefroom.text.names import parse_name

_BATCH = 900


@dataclass(frozen=True)
class SqlRecords:
    """Adds to its own scope. It sees that, the owner's records for no client, and the firm's (`terms.FIRM`)."""

    database: Database
    scope: Scope

    def find(self, name: str) -> list[CompanyRecord]:
        with self.database.read() as connection:
            return records_meant_by(name, [_near(connection, scope, name) for scope in scopes_that_apply(self.scope)])

    def all(self) -> Iterator[CompanyRecord]:
        visible = or_(*(in_scope(company_records, scope) for scope in scopes_that_apply(self.scope)))
        query = select(company_records.c.content).where(visible).order_by(company_records.c.key)
        contents = self.database.scalars(query)
        return map(CompanyRecord.model_validate_json, contents)

    def add(
        self,
        records: Sequence[CompanyRecord],
        *,
        update: bool = False,
        dry_run: bool = False,
        progress: Progress = no_progress,
    ) -> ImportReport:
        keys = [parse_name(record.name).key for record in records]
        with self.database.read() if dry_run else self.database.write() as connection:
            report, changed = plan_changes(
                zip(keys, records, strict=True), self._with_keys(connection, keys), update=update
            )
            if not dry_run:
                self._write(connection, list(changed.items()), progress)
                register_terms(connection, self.scope, records)
        return report

    def _with_keys(self, connection: Connection, keys: list[str]) -> StoredByName:
        known: StoredByName = defaultdict(dict)
        for start in range(0, len(keys), _BATCH):
            wanted = company_records.c.key.in_(keys[start : start + _BATCH])
            for row in connection.execute(select(company_records).where(in_scope(company_records, self.scope), wanted)):
                known[row.key][row.id] = CompanyRecord.model_validate_json(row.content)
        return known

    def _write(self, connection: Connection, changed: list[tuple[str, CompanyRecord]], progress: Progress) -> None:
        scope = self.scope.model_dump()
        for start in range(0, len(changed), _BATCH):
            batch = dict(changed[start : start + _BATCH])
            rows = [
                {"id": id_, "key": parse_name(record.name).key, "content": as_json(record)}
                for id_, record in batch.items()
            ]
            names = [{"record_id": id_, "key": key} for id_, record in batch.items() for key in index_keys(record)]
            connection.execute(delete(company_records).where(company_records.c.id.in_(batch)))
            connection.execute(insert(company_records), [row | scope for row in rows])
            connection.execute(insert(company_names), [row | scope for row in names])
            progress(start + len(batch))


def _near(connection: Connection, scope: Scope, name: str) -> list[CompanyRecord]:
    column, ids = company_names.c.key, select(company_names.c.record_id).where(in_scope(company_names, scope))
    if connection.scalar(ids.limit(1)) is None:
        return []
    ticker, probes = probes_for(name)
    queries = [ids.where(column == ticker)]
    for probe in probes:
        queries += [ids.where(column >= probe).order_by(column), ids.where(column < probe).order_by(column.desc())]
    near = {id_ for query in queries for id_ in connection.scalars(query.limit(NEIGHBOURS))}
    contents = connection.scalars(select(company_records.c.content).where(company_records.c.id.in_(near)))
    return list(map(CompanyRecord.model_validate_json, contents))

"""Company records in Briefroom's own database."""

import uuid
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from sqlalchemy import Connection, delete, insert, or_, select

from briefroom.companies.names import Match, compare, parse_name, ticker_key
from briefroom.companies.records.record import CompanyRecord
from briefroom.companies.records.store import ImportReport, register_terms, same_company, updated
from briefroom.models import InputError, Scope
from briefroom.store.companies import company_names, company_records
from briefroom.store.database import Database, in_scope
from briefroom.store.terms import scopes_that_apply

NEIGHBOURS = 12
_BATCH = 900


@dataclass(frozen=True)
class SqlRecords:
    """Adds to its own scope. It sees that, the owner's records for no client, and the firm's (`terms.FIRM`)."""

    database: Database
    scope: Scope

    def find(self, name: str) -> list[CompanyRecord]:
        asked, found = parse_name(name), list[CompanyRecord]()
        with self.database.read() as connection:
            for scope in reversed(scopes_that_apply(self.scope)):
                ids = _near(connection, scope, asked.key, ticker_key(name))
                rows = select(company_records.c.content).where(company_records.c.id.in_(ids))
                contents = connection.scalars(rows.order_by(company_records.c.key))
                # A client's own record of a company hides the firm's.
                found += [
                    record
                    for record in map(CompanyRecord.model_validate_json, contents)
                    if _may_mean(name, record) and not any(same_company(record, nearer) for nearer in found)
                ]
        return found

    def all(self) -> Iterator[CompanyRecord]:
        visible = or_(*(in_scope(company_records, scope) for scope in scopes_that_apply(self.scope)))
        query = select(company_records.c.content).where(visible).order_by(company_records.c.key)
        with self.database.read() as connection:
            contents = connection.scalars(query).all()
        return map(CompanyRecord.model_validate_json, contents)

    def add(self, records: Sequence[CompanyRecord], *, update: bool = False, dry_run: bool = False) -> ImportReport:
        report, changed = ImportReport(), dict[str, CompanyRecord]()
        keys = [parse_name(record.name).key for record in records]
        with self.database.read() if dry_run else self.database.write() as connection:
            known = self._with_keys(connection, keys)
            for key, record in zip(keys, records, strict=True):
                twin = next((id_ for id_, other in known[key].items() if same_company(record, other)), None)
                if twin is None:
                    twin = uuid.uuid4().hex
                    known[key][twin] = changed[twin] = record
                    report.added.append(record.name)
                elif update and (merged := updated(known[key][twin], record)) != known[key][twin]:
                    known[key][twin] = changed[twin] = merged
                    report.updated.append(record.name)
                else:
                    report.existing.append(record.name)
            if not dry_run:
                self._write(connection, list(changed.items()))
                register_terms(connection, self.scope, records)
        return report

    def _with_keys(self, connection: Connection, keys: list[str]) -> dict[str, dict[str, CompanyRecord]]:
        known: dict[str, dict[str, CompanyRecord]] = defaultdict(dict)
        for start in range(0, len(keys), _BATCH):
            wanted = company_records.c.key.in_(keys[start : start + _BATCH])
            for row in connection.execute(select(company_records).where(in_scope(company_records, self.scope), wanted)):
                known[row.key][row.id] = CompanyRecord.model_validate_json(row.content)
        return known

    def _write(self, connection: Connection, changed: list[tuple[str, CompanyRecord]]) -> None:
        scope = self.scope.model_dump()
        for start in range(0, len(changed), _BATCH):
            batch = dict(changed[start : start + _BATCH])
            rows = [
                {"id": id_, "key": parse_name(record.name).key, "content": _content(record)}
                for id_, record in batch.items()
            ]
            names = [{"record_id": id_, "key": key} for id_, record in batch.items() for key in _index_keys(record)]
            connection.execute(delete(company_records).where(company_records.c.id.in_(batch)))
            connection.execute(insert(company_records), [row | scope for row in rows])
            connection.execute(insert(company_names), [row | scope for row in names])


def _content(record: CompanyRecord) -> str:
    try:
        return record.model_dump_json(exclude_unset=True)
    except ValueError:
        raise InputError(f"The record of {record.name} holds text that is not valid. Nothing was imported.") from None


def _index_keys(record: CompanyRecord) -> set[str]:
    """Each name forwards (f) and backwards (b), and the ticker (t)."""
    names = [parse_name(name) for name in record.names]
    keys = {key for name in names for key in (name.key, name.core) if key}
    ticker = [f"t{ticker_key(record.stock_symbol)[:20]}"] if record.stock_symbol else []
    return {*(f"f{key}" for key in keys), *(f"b{key[::-1]}" for key in keys), *ticker}


def _near(connection: Connection, scope: Scope, key: str, ticker: str) -> set[str]:
    """A typo spares one end of a name, so the name meant sorts close to it either forwards or backwards."""
    column, ids = company_names.c.key, select(company_names.c.record_id).where(in_scope(company_names, scope))
    if connection.scalar(ids.limit(1)) is None:
        return set()
    queries = [ids.where(column == f"t{ticker}")]
    for probe in (f"f{key}", f"b{key[::-1]}"):
        queries += [ids.where(column >= probe).order_by(column), ids.where(column < probe).order_by(column.desc())]
    return {id_ for query in queries for id_ in connection.scalars(query.limit(NEIGHBOURS))}


def _may_mean(name: str, record: CompanyRecord) -> bool:
    if record.stock_symbol and ticker_key(record.stock_symbol) == ticker_key(name):
        return True
    return any(compare(parse_name(name), parse_name(other)) > Match.NONE for other in record.names)

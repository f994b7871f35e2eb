"""Company records in MongoDB, where other programs may keep theirs too."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from bson.errors import BSONError
from pymongo.collation import Collation
from pymongo.collection import Collection
from sqlalchemy import select

from briefroom.models import BriefroomError, InputError, Scope, SourceError
from briefroom.records.matching import NEIGHBOURS, may_mean, probes_for, records_meant_by
from briefroom.records.mongo_connection import Json, open_collection
from briefroom.records.mongo_documents import NAME_FIELDS, OURS, names_in, scope_key, scope_of, to_document, to_record
from briefroom.records.mongo_imports import committed, importing
from briefroom.records.record import CompanyRecord
from briefroom.records.sql import SqlRecords
from briefroom.records.store import (
    FELL_BACK,
    ImportReport,
    Progress,
    StoredByName,
    no_progress,
    plan_changes,
    register_terms,
)
from briefroom.store.database import in_scope
from briefroom.store.terms import FIRM, scopes_that_apply, terms_table
from briefroom.task import Task
from briefroom.text.names import MAX_NAME_CHARACTERS, parse_name, ticker_key

_SCOPE, _KEY, _KEYS = f"{OURS}.scope", f"{OURS}.key", f"{OURS}.keys"
_INDEXES = {"briefroom_up": [(_KEYS, 1)], "briefroom_down": [(_KEYS, -1)], "briefroom_scope": [(_SCOPE, 1), (_KEY, 1)]}
_BATCH = 5000
READ_WHOLE_UP_TO = 2000
NAMES_ONLY = dict.fromkeys((*NAME_FIELDS, "aliases", "stock_symbol"), True)
AFTER_EVERY_LETTER = "\uffff"
_IGNORING_CASE_AND_SIGNS = Collation("en", strength=1, alternate="shifted")
_OPENING_LETTERS, _MOST_FOUND = 4, 100


@dataclass(frozen=True)
class MongoRecords:
    """Sees what `SqlRecords` would, and the documents of other programs as the firm's shared records."""

    task: Task
    scope: Scope

    def find(self, name: str) -> list[CompanyRecord]:
        name = name[: 2 * MAX_NAME_CHARACTERS].encode("utf-8", "ignore").decode("utf-8")
        found = self._read(lambda collection: self._near(collection, name))
        if found is None:
            return self._local.find(name)
        scopes = scopes_that_apply(self.scope)
        return records_meant_by(name, [[record for owner, record in found if owner == scope] for scope in scopes])

    def all(self) -> Iterator[CompanyRecord]:
        found = self._read(lambda collection: list(collection.find(self._visible)))
        if found is None:
            return self._local.all()
        return iter(sorted((record for _, record in found), key=lambda record: parse_name(record.name).key))

    def add(
        self,
        records: Sequence[CompanyRecord],
        *,
        update: bool = False,
        dry_run: bool = False,
        progress: Progress = no_progress,
    ) -> ImportReport:
        try:
            with open_collection(self.task.settings.mongo) as collection:
                if dry_run:
                    return self._changes(collection, records, update=update)[0]
                with importing(collection) as running:
                    for name, keys in _INDEXES.items():
                        collection.create_index(keys, name=name)
                    report, changes = self._changes(collection, records, update=update)
                    running.write(changes, progress)
                    with self.task.database.write() as connection:
                        register_terms(connection, self.scope, records)
                return report
        except SourceError as error:
            raise BriefroomError(f"{error} Nothing was imported.") from None
        except BSONError:
            raise InputError(
                "A record is too large for MongoDB, or has a key that it refuses. Nothing was imported."
            ) from None

    def counts_by_client(self) -> Counter[str]:
        """How many records this scope's owner has for each client."""
        with open_collection(self.task.settings.mongo) as collection:
            scopes = map(scope_of, collection.find({_SCOPE: {"$exists": True}}, {_SCOPE: True}))
            return Counter(scope.client for scope in scopes if scope.owner == self.scope.owner)

    def hand_over(self, scope: Scope) -> int:
        """Moves this scope's own records to another. Returns how many."""
        with open_collection(self.task.settings.mongo) as collection:
            documents = list(collection.find({_SCOPE: scope_key(self.scope)}))
            for document in documents:
                if record := to_record(document):
                    moved = to_document(record, scope, document)
                    collection.update_one({"_id": document["_id"]}, {"$set": {OURS: moved[OURS]}})
        return len(documents)

    def erase(self) -> None:
        """Deletes this scope's own records. The firm's and those of other programs stay."""
        with open_collection(self.task.settings.mongo) as collection:
            collection.delete_many({_SCOPE: scope_key(self.scope)})

    def index(self) -> None:
        """Indexes the names in other programs' documents, which a look-up would otherwise scan."""
        with open_collection(self.task.settings.mongo) as collection:
            for field in NAMES_ONLY:
                name = f"briefroom_{field}"
                collection.create_index(field, name=name, sparse=True, collation=_IGNORING_CASE_AND_SIGNS)

    @property
    def _local(self) -> SqlRecords:
        return SqlRecords(self.task.database, self.scope)

    @property
    def _visible(self) -> Json:
        return {_SCOPE: {"$in": [None, *map(scope_key, scopes_that_apply(self.scope))]}}

    def _read(self, query: Callable[[Collection[Json]], list[Json]]) -> list[tuple[Scope, CompanyRecord]] | None:
        """None if MongoDB cannot be read. One task waits for it only once."""
        if any(notice.endswith(FELL_BACK) for notice in self.task.notices):
            return None
        try:
            with open_collection(self.task.settings.mongo) as collection:
                documents = committed(collection, query(collection))
        except SourceError as error:
            self.task.notice(f"{error} {FELL_BACK}")
            return None
        found = [(scope_of(document), record) for document in documents if (record := to_record(document))]
        self._make_confidential(found)
        return found

    def _near(self, collection: Collection[Json], name: str) -> list[Json]:
        if not _INDEXES.keys() <= collection.index_information().keys():
            return _find_by_name(collection, self._visible, name)
        found = _find_by_name(collection, {_SCOPE: None}, name)
        ticker, probes = probes_for(name)
        for scope in map(scope_key, scopes_that_apply(self.scope)):
            if not collection.find_one({_SCOPE: scope}, {"_id": True}):
                continue
            ranges = [("briefroom_up", {"$eq": scope + ticker})]
            for probe in probes:
                ranges += [("briefroom_up", {"$gte": scope + probe, "$lt": scope + AFTER_EVERY_LETTER})]
                ranges += [("briefroom_down", {"$gte": scope, "$lt": scope + probe})]
            # MongoDB would sort a list's values in memory, so each direction has an index that is read in its order.
            for index, bounds in ranges:
                found += collection.find({_KEYS: {"$elemMatch": bounds}}).hint(index).limit(NEIGHBOURS)
        return list({repr(document["_id"]): document for document in found}.values())

    def _changes(
        self, collection: Collection[Json], records: Sequence[CompanyRecord], *, update: bool
    ) -> tuple[ImportReport, Iterator[tuple[Json | None, Json]]]:
        keys, documents = [parse_name(record.name).key for record in records], list[Json]()
        wanted = list(dict.fromkeys(keys))
        for start in range(0, len(wanted), _BATCH):
            documents += collection.find({_SCOPE: scope_key(self.scope), _KEY: {"$in": wanted[start : start + _BATCH]}})
        # A client's or a team member's import never changes what the whole firm sees.
        if self.scope in (FIRM, Scope()):
            theirs, new_keys = collection.find({_SCOPE: None}, NAMES_ONLY), set(keys)
            ids = [one["_id"] for one in theirs if any(parse_name(name).key in new_keys for name in names_in(one)[:1])]
            for start in range(0, len(ids), _BATCH):
                documents += collection.find({"_id": {"$in": ids[start : start + _BATCH]}})
        stored = {str(number): document for number, document in enumerate(committed(collection, documents))}
        known: StoredByName = defaultdict(dict)
        for id_, document in stored.items():
            if record := to_record(document):
                known[parse_name(record.name).key][id_] = record
        report, changed = plan_changes(zip(keys, records, strict=True), known, update=update)
        return report, (self._change(stored.get(id_), record) for id_, record in changed.items())

    def _change(self, old: Json | None, record: CompanyRecord) -> tuple[Json | None, Json]:
        """Another program's document gets no index keys, which would go stale when that program renames it."""
        is_theirs = old is not None and "scope" not in (old.get(OURS) or {})
        return old, to_document(record, None if is_theirs else self.scope, old)

    def _make_confidential(self, found: list[tuple[Scope, CompanyRecord]]) -> None:
        """Another program or machine may have written them. A needless write would reload the guard."""
        for scope in {scope for scope, _ in found}:
            records = [record for owner, record in found if owner == scope]
            names = list({name for record in records for name in record.project_names + record.contact_names})
            if names and (len(names) > _BATCH or not self._are_terms(scope, names)):
                with self.task.database.write() as connection:
                    register_terms(connection, scope, records)

    def _are_terms(self, scope: Scope, names: list[str]) -> bool:
        columns = terms_table.c
        query = select(columns.term).where(
            in_scope(terms_table, scope), columns.kind.in_(("project", "contact")), columns.term.in_(names)
        )
        return set(self.task.database.scalars(query)) == set(names)


def _find_by_name(collection: Collection[Json], among: Json, name: str) -> list[Json]:
    """Of many documents, the server picks those whose names open like this one."""
    if collection.count_documents(among, limit=READ_WHOLE_UP_TO + 1) <= READ_WHOLE_UP_TO:
        candidates = collection.find(among, NAMES_ONLY)
    else:
        # The comparison ignores case, so the scope is checked apart from it.
        candidates = collection.find(_opening_like(name), NAMES_ONLY, collation=_IGNORING_CASE_AND_SIGNS)
    meant = [one for one in candidates if may_mean(name, names_in(one), _text(one.get("stock_symbol")))]
    key = parse_name(name).key
    meant.sort(key=lambda one: not any(parse_name(other).key == key for other in names_in(one)))
    return list(collection.find(among | {"_id": {"$in": [one["_id"] for one in meant[:_MOST_FOUND]]}}))


def _opening_like(name: str) -> Json:
    words = parse_name(name).words
    openings = {opening[:_OPENING_LETTERS] for opening in ("".join(words), name.strip()) if words}
    ranges = [{"$gte": start, "$lt": start + AFTER_EVERY_LETTER} for one in openings for start in (one, f"the {one}")]
    alike: list[Json] = [{field: bounds} for bounds in ranges for field in NAME_FIELDS]
    alike += [{"aliases": {"$elemMatch": bounds}} for bounds in ranges]
    return {"$or": [*alike, {"aliases": {"$eq": name}}, {"stock_symbol": {"$eq": ticker_key(name)}}]}


def _text(value: Any) -> str | None:
    return value if isinstance(value, str) else None

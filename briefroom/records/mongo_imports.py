"""All or nothing on a MongoDB server that has no transactions.

While an import runs, one entry in a second collection names it. Each document that it writes carries that name, and
its earlier content. Readers see the earlier content until the entry is deleted, which is the commit.
"""

import time
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import islice

from pymongo import InsertOne, ReplaceOne
from pymongo.collection import Collection
from pymongo.errors import DuplicateKeyError, PyMongoError

from briefroom.models import SourceError
from briefroom.records.mongo_connection import Json
from briefroom.records.mongo_documents import OURS
from briefroom.records.store import Progress

ABANDONED_AFTER_SECONDS = 120
_RUNNING = {"_id": "running"}
_IMPORT, _BEFORE = f"{OURS}.import", f"{OURS}.before"
_BATCH = 1000


class Import:
    def __init__(self, collection: Collection[Json]) -> None:
        self._collection, self._entries = collection, _entries(collection)
        self._entry = _RUNNING | {"import": uuid.uuid4().hex}

    def write(self, changes: Iterator[tuple[Json | None, Json]], progress: Progress) -> None:
        """Each change is a document as it was, or None, and as it shall be."""
        written = 0
        while batch := list(islice(changes, _BATCH)):
            self._require_lock(self._entries.update_one(self._entry, {"$set": {"at": time.time()}}).matched_count)
            for old, new in batch:
                new[OURS] |= {"import": self._entry["import"], "before": old}
            self._collection.bulk_write(
                [ReplaceOne({"_id": old["_id"]}, new) if old else InsertOne(new) for old, new in batch]
            )
            progress(written := written + len(batch))

    def begin(self) -> None:
        abandoned = self._entries.find_one(_RUNNING | {"at": {"$lt": time.time() - ABANDONED_AFTER_SECONDS}})
        if abandoned:
            self._undo(abandoned["import"])
        try:
            self._entries.insert_one(self._entry | {"at": time.time()})
        except DuplicateKeyError:
            raise SourceError("Another import into MongoDB is running, or broke off under two minutes ago.") from None

    def commit(self) -> None:
        self._require_lock(self._entries.delete_one(self._entry | {"undone": None}).deleted_count)
        with suppress(PyMongoError):
            self._collection.update_many({_IMPORT: self._entry["import"]}, {"$unset": {_IMPORT: "", _BEFORE: ""}})

    def roll_back(self) -> None:
        """If the server is gone, the entry stays and hides the import until the next one undoes it."""
        with suppress(PyMongoError):
            self._undo(self._entry["import"])

    def _undo(self, name: str) -> None:
        entry = _RUNNING | {"import": name}
        self._entries.update_one(entry, {"$set": {"undone": True}})
        self._collection.delete_many({_IMPORT: name, _BEFORE: None})
        for document in self._collection.find({_IMPORT: name}):
            self._collection.replace_one({"_id": document["_id"]}, document[OURS]["before"])
        self._entries.delete_one(entry)

    def _require_lock(self, still_ours: int) -> None:
        if not still_ours:
            raise SourceError("The import stalled for so long that another one took its place.")


@contextmanager
def importing(collection: Collection[Json]) -> Iterator[Import]:
    running = Import(collection)
    running.begin()
    try:
        yield running
        running.commit()
    except BaseException:
        running.roll_back()
        raise


def committed(collection: Collection[Json], documents: list[Json]) -> list[Json]:
    """The documents as they are without an unfinished import."""
    names = [(document.get(OURS) or {}).get("import") for document in documents]
    running = _entries(collection).find_one(_RUNNING) if any(names) else None
    if not running:
        return documents
    versions = (
        one[OURS]["before"] if name == running["import"] else one for one, name in zip(documents, names, strict=True)
    )
    return [version for version in versions if version]


def _entries(collection: Collection[Json]) -> Collection[Json]:
    return collection.database[f"{collection.name}_imports"]

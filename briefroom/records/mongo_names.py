"""Finding by name the documents that other programs wrote, which have none of Briefroom's keys."""

from typing import Any

from pymongo.collation import Collation
from pymongo.collection import Collection

from briefroom.records.look_ups import may_mean
from briefroom.records.mongo_connection import Json
from briefroom.records.mongo_documents import NAME_FIELDS, names_in
from briefroom.text.names import parse_name, ticker_key

READ_WHOLE_UP_TO = 2000
NAMES_ONLY = dict.fromkeys((*NAME_FIELDS, "aliases", "stock_symbol"), True)
AFTER_EVERY_LETTER = "\uffff"
_IGNORING_CASE_AND_SIGNS = Collation("en", strength=1, alternate="shifted")
_OPENING_LETTERS, _MOST_FOUND = 4, 100


def index_names(collection: Collection[Json]) -> None:
    """The server keeps these indexes up to date, whichever program writes."""
    for field in NAMES_ONLY:
        collection.create_index(field, name=f"briefroom_{field}", sparse=True, collation=_IGNORING_CASE_AND_SIGNS)


def find_by_name(collection: Collection[Json], among: Json, name: str) -> list[Json]:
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

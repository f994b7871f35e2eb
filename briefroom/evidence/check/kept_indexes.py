"""Keeping a source's index for the next check: in memory, and a long public source's in the cache too."""

import threading
import weakref
from collections.abc import Iterable

from briefroom.evidence.check.index import SourceIndex
from briefroom.models import Source
from briefroom.store.cache import Cache
from briefroom.store.derived import derived, digest_of

# An index takes about thirty times the memory of its text.
MOST_KEPT_CHARACTERS = 4_000_000

_MOST_INDEXED_AHEAD = 2_000_000
"""Characters: a large bank's annual report and the other sources. That takes a second or two."""
_SHORTEST_STORED = 10_000
_kept: dict[int, tuple[weakref.ref[Source], SourceIndex]] = {}
_lock = threading.Lock()


def index_of(source: Source) -> SourceIndex:
    """Kept for as long as the source itself lives, since a run checks its draft and then its document."""
    known = _kept.get(id(source))
    is_current = known and known[0]() is source and known[1].source == source
    # The index gets a copy, or it would keep its own source alive.
    return _keep(source, known[1] if known and is_current else SourceIndex(source.model_copy()))


def _keep(source: Source, index: SourceIndex) -> SourceIndex:
    key, room = id(source), MOST_KEPT_CHARACTERS
    with _lock:
        _kept.pop(key, None)
        _kept[key] = weakref.ref(source, lambda _: _kept.pop(key, None)), index
        for other, (_, kept) in reversed(_kept.copy().items()):
            room -= len(kept.source.text) + 1000
            if room < 0:
                _kept.pop(other, None)
    return index


def index_ahead(sources: Iterable[Source], cache: Cache) -> None:
    """Blocks. For a check that is to come; the two must not run at once."""
    room = _MOST_INDEXED_AHEAD
    for source in sources:
        if (room := room - len(source.text)) < 0 or (index := index_of(source)).is_built:
            continue
        if source.internal or len(source.text) < _SHORTEST_STORED:
            index.build()
            continue
        # The number and the day of reading differ from run to run, and the index depends on neither.
        digest = digest_of([source.model_dump_json(exclude={"n", "retrieved", "text"}), source.text])
        # A new one is stored, since one that a check has used remembers words of the draft.
        index = derived(cache, digest, SourceIndex(source.model_copy()).build)
        index.source.n, index.source.retrieved = source.n, source.retrieved
        _keep(source, index)

"""Keeping a source's index for the next check."""

import threading
import weakref
from collections.abc import Iterable

from briefroom.evidence.check.index import SourceIndex
from briefroom.models import Source

# An index takes about thirty times the memory of its text.
MOST_KEPT_CHARACTERS = 4_000_000

_MOST_INDEXED_AHEAD = 600_000
"""Characters. More would take longer than a quick model does to write."""
_kept: dict[int, tuple[weakref.ref[Source], SourceIndex]] = {}
_lock = threading.Lock()


def index_of(source: Source) -> SourceIndex:
    """Kept for as long as the source itself lives, since a run checks its draft and then its document."""
    key = id(source)
    with _lock:
        known = _kept.pop(key, None)
        if not known or known[0]() is not source or known[1].source != source:
            # The index gets a copy, or it would keep its own source alive.
            known = weakref.ref(source, lambda _: _kept.pop(key, None)), SourceIndex(source.model_copy())
        _kept[key] = known
        room = MOST_KEPT_CHARACTERS
        for other, (_, index) in reversed(_kept.copy().items()):
            room -= len(index.source.text) + 1000
            if room < 0:
                _kept.pop(other, None)
    return known[1]


def index_ahead(sources: Iterable[Source]) -> None:
    """Blocks. For a check that is to come; the two must not run at once."""
    room = _MOST_INDEXED_AHEAD
    for source in sources:
        if (room := room - len(source.text)) >= 0:
            index_of(source).build()

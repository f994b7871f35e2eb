"""Tests "the largest" and "the smallest" against the other rows of a figure's table."""

import re

from briefroom.evidence.check.language.terms import MEASURES
from briefroom.evidence.check.lookup.index import Found, Spot
from briefroom.evidence.check.reading.assertions import Assertion
from briefroom.evidence.check.reading.mentions import Mention

_RANK = re.compile(r"(?:\b(?:is|was|remains) (?:the|its|[\w&]+['’]s)) (?:(?P<top>largest|biggest)|smallest)\b")
_NO_PEER = re.compile(r"total|other|corporate|unallocated|elimination|international", re.IGNORECASE)
_TABLE_REACH = 20


def other_rank(claimed: Mention, assertion: Assertion, found: Found) -> str:
    given, table, index = found.mention, found.spot.unit.table, found.spot.index
    rank = _RANK.search(assertion.statement.text)
    if (
        not rank
        or not given.row
        or given.row & MEASURES
        or claimed is not assertion.figures[0]
        or given.role == "change"
    ):
        return ""
    near = range(max(found.spot.at - _TABLE_REACH, 0), min(found.spot.at + _TABLE_REACH, len(index.units)))
    for peer in (peer for at in near if index.units[at].table is table for peer in Spot(index, at).found):
        other = peer.mention
        if not other.row or other.row & MEASURES or _NO_PEER.search(other.name):
            continue
        same_column = other.label - other.row == given.label - given.row and other.when.years == given.when.years
        beats_it = other.size > given.size if rank["top"] else other.size < given.size
        if same_column and beats_it and (other.figure.kind, other.role) == (given.figure.kind, given.role):
            return f"gives {peer}, which is {'larger' if rank['top'] else 'smaller'}"
    return ""

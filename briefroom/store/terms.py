"""Confidential terms: the lists that users keep, and the names that company records bring."""

import uuid
from collections.abc import Iterable, Sequence
from itertools import islice
from typing import Literal

from sqlalchemy import Column, Connection, Table, Text, delete, or_, select

from briefroom.models import Scope
from briefroom.store.database import in_scope, insert_into, metadata, scope_columns, upsert

TermKind = Literal["listed", "project", "contact", "public", "printed"]
"""`listed` is the never-send list and `public` its opposite; `printed` is what a public source was seen to print."""

FIRM = Scope(owner="", client="")
"""The scope of what the whole firm shares."""

MAX_TERM_CHARACTERS = 200
_BATCH = 5000

terms_table = Table(
    "terms",
    metadata,
    *scope_columns(primary_key=True),
    Column("kind", Text, primary_key=True),
    Column("term", Text, primary_key=True),
)

# A list's revision changes with every edit, so a process can keep its index without reading the list again.
term_revisions = Table(
    "term_revisions",
    metadata,
    *scope_columns(primary_key=True),
    Column("kind", Text, primary_key=True),
    Column("revision", Text, nullable=False),
)


def scopes_that_apply(scope: Scope) -> list[Scope]:
    """A term of the firm, or one kept for no client, holds under every client."""
    shared = [FIRM, Scope(owner=FIRM.owner, client=scope.client), Scope(owner=scope.owner), scope]
    return list(dict.fromkeys(shared))


def add_terms(connection: Connection, scope: Scope, terms: Iterable[str], kind: TermKind) -> None:
    """Add to a list, inside the caller's transaction. A term that is too long is kept by its first words."""
    tidied = filter(None, dict.fromkeys(map(_tidy, terms)))
    place = {**scope.model_dump(), "kind": kind}
    while batch := [{**place, "term": term} for term in islice(tidied, _BATCH)]:
        connection.execute(insert_into(connection, terms_table).on_conflict_do_nothing(), batch)
    upsert(connection, term_revisions, **place, revision=uuid.uuid4().hex)


def remove_terms(connection: Connection, scope: Scope, terms: Iterable[str], kind: TermKind) -> None:
    """Follow it with `add_terms`, which renews the list's revision."""
    remaining = iter(terms)
    while batch := list(islice(remaining, _BATCH)):
        named = terms_table.c.term.in_(batch)
        connection.execute(delete(terms_table).where(in_scope(terms_table, scope), terms_table.c.kind == kind, named))


def replace_terms(connection: Connection, scope: Scope, terms: Iterable[str], kind: TermKind) -> None:
    connection.execute(delete(terms_table).where(in_scope(terms_table, scope), terms_table.c.kind == kind))
    add_terms(connection, scope, terms, kind)


def read_terms(connection: Connection, scope: Scope, kind: TermKind) -> list[str]:
    query = select(terms_table.c.term).where(in_scope(terms_table, scope), terms_table.c.kind == kind)
    return list(connection.scalars(query.order_by(terms_table.c.term)))


def read_revisions(connection: Connection, scopes: Sequence[Scope]) -> list[tuple[Scope, TermKind, str]]:
    """Each list that these scopes have, with its revision."""
    query = select(term_revisions).where(or_(*(in_scope(term_revisions, scope) for scope in scopes)))
    return [(Scope(owner=row.owner, client=row.client), row.kind, row.revision) for row in connection.execute(query)]


def _tidy(term: str) -> str:
    words = " ".join(term.replace("\0", " ").split())
    if len(words) <= MAX_TERM_CHARACTERS:
        return words
    return words[:MAX_TERM_CHARACTERS].rsplit(" ", 1)[0]

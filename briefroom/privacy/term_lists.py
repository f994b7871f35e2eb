"""The never-send list, the public list and the names from company records, as they apply to one task."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import lru_cache

from briefroom.models import InputError, Scope
from briefroom.privacy.code_names import bare_name
from briefroom.privacy.term_index import TermIndex, without_legal_form
from briefroom.privacy.words import key_of
from briefroom.settings import Settings
from briefroom.store.database import Database
from briefroom.store.terms import (
    MAX_TERM_CHARACTERS,
    TermKind,
    read_revisions,
    read_terms,
    replace_terms,
    scopes_that_apply,
)
from briefroom.task import Task

LOCAL_ONLY_PREFERENCE = "local_models_only"
CIK = re.compile(r"(?:CIK\W*)?0*(\d{4,10})", re.I)
_SHORTEST_DERIVED_TERM = 2


@dataclass(frozen=True)
class TermLists:
    """Edits the lists of the task's client; with no client, the user's own, which hold under every client."""

    task: Task

    def never_send(self) -> list[str]:
        return self._read("listed")

    def replace_never_send(self, terms: Iterable[str]) -> None:
        self._replace(terms, "listed")

    def public(self) -> list[str]:
        return self._read("public")

    def replace_public(self, terms: Iterable[str]) -> None:
        self._replace(terms, "public")

    def local_only(self) -> bool:
        client = key_of(self.task.scope.client)
        configured = bool(client) and client in map(key_of, self.task.settings.privacy.local_only_clients)
        return configured or bool(self.task.client_preferences.get(LOCAL_ONLY_PREFERENCE))

    def set_local_only(self, local_only: bool) -> None:
        self.task.client_preferences.set(LOCAL_ONLY_PREFERENCE, local_only)

    def _read(self, kind: TermKind) -> list[str]:
        with self.task.database.read() as connection:
            return read_terms(connection, self.task.scope, kind)

    def _replace(self, terms: Iterable[str], kind: TermKind) -> None:
        wanted = [term.strip() for term in terms if term.strip()]
        for term in wanted:
            if len(term) > MAX_TERM_CHARACTERS:
                raise InputError(f"A term may have at most {MAX_TERM_CHARACTERS} characters. The list is unchanged.")
            if not key_of(term):
                raise InputError(f"The term {term!r} has no letter or digit. The list is unchanged.")
        with self.task.database.write() as connection:
            replace_terms(connection, self.task.scope, wanted, kind)


@dataclass
class Vocabulary:
    """Indexes of every list in force."""

    listed: list[TermIndex] = field(default_factory=list)
    recorded: list[TermIndex] = field(default_factory=list)
    public: list[TermIndex] = field(default_factory=list)
    printed: list[TermIndex] = field(default_factory=list)
    """Code names that public sources printed in earlier tasks."""
    printed_now: TermIndex = field(default_factory=TermIndex)
    _trusts_earlier: bool = False

    @classmethod
    def of_settings(cls, settings: Settings) -> "Vocabulary":
        listed = [index_of(tuple(settings.privacy.terms), "listed"), TermIndex(_long_secrets(settings), "secret")]
        return cls(listed=listed, public=[index_of(tuple(settings.privacy.public_terms), "public")])

    @classmethod
    def of_task(cls, task: Task) -> "Vocabulary":
        vocabulary = cls.of_settings(task.settings)
        with task.database.read() as connection:
            revisions = read_revisions(connection, scopes_that_apply(task.scope))
        groups = {"listed": vocabulary.listed, "public": vocabulary.public, "printed": vocabulary.printed}
        for scope, kind, revision in revisions:
            groups.get(kind, vocabulary.recorded).append(_stored_index(task.database, scope, kind, revision))
        return vocabulary

    @contextmanager
    def trusting_earlier_sources(self, trusted: bool) -> Iterator[None]:
        """For a document from public sources alone: a code name in it is one that an earlier task's source printed."""
        self._trusts_earlier = trusted
        try:
            yield
        finally:
            self._trusts_earlier = False

    def was_printed(self, code_name: str) -> bool:
        indexes = [self.printed_now, *(self.printed if self._trusts_earlier else ())]
        return any(index.holds(bare_name(code_name)) for index in indexes)


def never_send_terms(task: Task) -> list[str]:
    """Of every list in force."""
    with task.database.read() as connection:
        stored = [term for scope in scopes_that_apply(task.scope) for term in read_terms(connection, scope, "listed")]
    return [*task.settings.privacy.terms, *stored]


def other_spellings(term: str) -> list[str]:
    """The term, with what gives it away as well: Apple for Apple Inc., Bluefin for Project Bluefin."""
    cik = CIK.fullmatch(term.strip())
    derived = [without_legal_form(term), bare_name(term), cik[1] if cik else ""]
    return [term, *(other for other in derived if other != term and len(key_of(other)) >= _SHORTEST_DERIVED_TERM)]


@lru_cache(maxsize=16)
def index_of(terms: tuple[str, ...], kind: TermKind) -> TermIndex:
    return _index(terms, kind)


@lru_cache(maxsize=256)
def _stored_index(database: Database, scope: Scope, kind: TermKind, revision: str) -> TermIndex:
    with database.read() as connection:
        return _index(read_terms(connection, scope, kind), kind)


def _index(terms: Iterable[str], kind: TermKind) -> TermIndex:
    if kind == "project" or kind == "contact":
        return TermIndex(terms, kind)
    return TermIndex(spelling for term in terms for spelling in other_spellings(term))


def _long_secrets(settings: Settings) -> list[str]:
    """Local model servers take any word as a key, and such a word is no secret."""
    return [secret for secret in settings.secrets() if len(secret) >= 12 and not re.fullmatch("[a-z_-]+", secret)]

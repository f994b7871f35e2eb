"""The never-send list, the public list and the names from company records: how a line is read, and which apply."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from briefroom.models import LOCAL_OWNER, InputError, Scope
from briefroom.privacy.code_names import bare_name
from briefroom.privacy.people import GIVEN_NAMES, WORD_LIKE_SURNAMES
from briefroom.privacy.term_index import TermIndex, key_of
from briefroom.settings import Settings
from briefroom.store.database import Database
from briefroom.store.preferences import Preferences
from briefroom.store.terms import (
    MAX_TERM_CHARACTERS,
    TermKind,
    add_terms,
    read_revisions,
    read_terms,
    remove_terms,
    scopes_that_apply,
)
from briefroom.task import Task, known_spelling
from briefroom.text.names import spoken_name, without_legal_form
from briefroom.text.patterns import lazy

LOCAL_ONLY_PREFERENCE = "local_models_only"
_PROTECTIVE: tuple[TermKind, ...] = ("listed", "project", "contact")
_IN_THE_CONFIGURATION = "by privacy.terms in the configuration"
_FOR_NO_CLIENT = "under “No client”, which holds for every client"
_FOR_ALL_USERS = "for all users, which `briefroom privacy` changes"

CIK = lazy(r"(?:CIK\W*)?0*(\d{4,10})", re.I)

_SHORTEST_DERIVED_TERM = 2
_MOST_WORDS_SHORTENED = 3
_BULLET = lazy(r"\s*(?:[-*•]|\d{1,3}[.)])\s+")
_BRACKETED = lazy(r"[(\[]([^()\[\]]*)[)\]]")
_EXCHANGE = lazy(r"\b(?:[A-Z]{3,8}|Nasdaq|(?i:ticker)): ?(?=[A-Z0-9.]{1,6}(?:[^\w.]|$))")
# Not the comma of 410,500, nor the slash of A/S.
_SEPARATOR = lazy(
    r"[;|，、]|(?<!\d),|,(?!\d)|: | (?:[-–—=/]|->|→) |(?<=[^\W\d]{3})/(?=[^\W\d]{3})|\b(?:aka|a\.k\.a\.|formerly) "
)
_AND = lazy(r" (?:and|or|und|oder|et|y|и) ")
_QUOTES = " \"'“”„«»‘’"


class Edit(NamedTuple):
    """A list as its editor saw it and as they left it. Lines that someone else added meanwhile are in neither."""

    before: Sequence[str] = ()
    after: Iterable[str] = ()


@dataclass(frozen=True)
class TermLists:
    """Edits the lists of the task's client; with no client, the user's own, which hold under every client."""

    task: Task

    def never_send(self) -> list[str]:
        return self._read("listed")

    def public(self) -> list[str]:
        return self._read("public")

    def edit(self, *, listed: Edit | None = None, public: Edit | None = None) -> None:
        """Both lists change, or neither."""
        edits: dict[TermKind, Edit | None] = {"listed": listed, "public": public}
        checked = [(kind, edit.before, _checked(edit.after)) for kind, edit in edits.items() if edit]
        with self.task.database.write() as connection:
            for kind, before, after in checked:
                remove_terms(connection, self.task.scope, set(before) - set(after), kind)
                add_terms(connection, self.task.scope, set(after) - set(before), kind)

    def readings(self) -> dict[str, list[str]]:
        """Each line of this never-send list, with all that it protects."""
        public = _public_keys(self.task)
        return {line: protected_by(line, public) for line in self.never_send()}

    def configured_readings(self) -> dict[str, list[str]]:
        public = _public_keys(self.task)
        return {line: protected_by(line, public) for line in self.task.settings.privacy.terms}

    def inherited(self) -> dict[str, list[str]]:
        """The lines of other lists that hold here too, by where they are set, in words that follow "set"."""
        task, found = self.task, {_IN_THE_CONFIGURATION: list(self.task.settings.privacy.terms)}
        others = [scope for scope, kind, _ in _lists_in_force(task) if kind == "listed" and scope != task.scope]
        with task.database.read() as connection:
            for scope in others:
                place = _FOR_NO_CLIENT if scope.owner == task.scope.owner else _FOR_ALL_USERS
                found.setdefault(place, []).extend(read_terms(connection, scope, "listed"))
        return {place: lines for place, lines in found.items() if lines}

    def local_only(self) -> bool:
        return bool(self.local_only_fixed_by() or self.task.client_preferences.get(LOCAL_ONLY_PREFERENCE))

    def local_only_fixed_by(self) -> str:
        """Where else "local models only" is set for this work, in words that follow "set". Empty if nowhere."""
        task, client = self.task, key_of(self.task.scope.client)
        if client and client in map(key_of, task.settings.privacy.local_only_clients):
            return "by privacy.local_only_clients in the configuration"
        if client and task.user_preferences.get(LOCAL_ONLY_PREFERENCE):
            return _FOR_NO_CLIENT
        if any(Preferences(task.database, scope).get(LOCAL_ONLY_PREFERENCE) for scope in _local_scopes(task)):
            return _FOR_ALL_USERS
        return ""

    def set_local_only(self, local_only: bool) -> None:
        self.task.client_preferences.set(LOCAL_ONLY_PREFERENCE, local_only)

    def _read(self, kind: TermKind) -> list[str]:
        with self.task.database.read() as connection:
            return read_terms(connection, self.task.scope, kind)


def _checked(lines: Iterable[str]) -> list[str]:
    """The cells of a row that was pasted from a spreadsheet stay apart."""
    tidied = ("; ".join(" ".join(cell.split()) for cell in line.split("\t") if cell.strip()) for line in lines)
    wanted = list(filter(None, tidied))
    for term in wanted:
        if len(term) > MAX_TERM_CHARACTERS:
            raise InputError(f"A term may have at most {MAX_TERM_CHARACTERS} characters. The list is unchanged.")
        if not key_of(term):
            raise InputError(f"The term {term!r} has no letter or digit. The list is unchanged.")
    return wanted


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
    def of_settings(cls, settings: Settings, public: frozenset[str] | None = None) -> "Vocabulary":
        privacy = settings.privacy
        public = frozenset(map(key_of, privacy.public_terms)) if public is None else public
        listed = [index_of(tuple(privacy.terms), "listed", public), TermIndex(_long_secrets(settings), "secret")]
        return cls(listed=listed, public=[index_of(tuple(privacy.public_terms), "public")])

    @classmethod
    def of_task(cls, task: Task) -> "Vocabulary":
        public = _public_keys(task)
        vocabulary = cls.of_settings(task.settings, public)
        groups = {"listed": vocabulary.listed, "public": vocabulary.public, "printed": vocabulary.printed}
        for scope, kind, revision in _lists_in_force(task):
            index = _stored_index(task.database, scope, kind, revision, public if kind == "listed" else frozenset())
            groups.get(kind, vocabulary.recorded).append(index)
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
    """The names on every list in force."""
    return [name for line in (*task.settings.privacy.terms, *_stored_lines(task, "listed")) for name in names_on(line)]


def has_never_send_terms(task: Task) -> bool:
    return bool(task.settings.privacy.terms) or any(kind == "listed" for _, kind, _ in _lists_in_force(task))


def _local_scopes(task: Task) -> list[Scope]:
    """What the local user protects, as before there were any users, is protected for every user."""
    if task.scope.owner == LOCAL_OWNER:
        return []
    client = task.scope.client and known_spelling(task.database, LOCAL_OWNER, task.scope.client)
    return list(dict.fromkeys([Scope(), Scope(client=client or task.scope.client)]))


def _lists_in_force(task: Task) -> list[tuple[Scope, TermKind, str]]:
    local = _local_scopes(task)
    with task.database.read() as connection:
        lists = read_revisions(connection, [*scopes_that_apply(task.scope), *local])
    return [(scope, kind, revision) for scope, kind, revision in lists if scope not in local or kind in _PROTECTIVE]


def _stored_lines(task: Task, kind: TermKind) -> list[str]:
    scopes = [scope for scope, its_kind, _ in _lists_in_force(task) if its_kind == kind]
    with task.database.read() as connection:
        return [line for scope in scopes for line in read_terms(connection, scope, kind)]


def _public_keys(task: Task) -> frozenset[str]:
    return frozenset(map(key_of, [*task.settings.privacy.public_terms, *_stored_lines(task, "public")]))


@lru_cache(maxsize=16)
def index_of(terms: tuple[str, ...], kind: TermKind, public: frozenset[str] = frozenset()) -> TermIndex:
    return _index(terms, kind, public)


@lru_cache(maxsize=256)
def _stored_index(database: Database, scope: Scope, kind: TermKind, revision: str, public: frozenset[str]) -> TermIndex:
    with database.read() as connection:
        return _index(read_terms(connection, scope, kind), kind, public)


def _index(terms: Iterable[str], kind: TermKind, public: frozenset[str]) -> TermIndex:
    if kind == "project" or kind == "contact":
        return TermIndex(terms, kind)
    if kind == "listed":
        return TermIndex(name for line in terms for name in (line, *protected_by(line, public)))
    return TermIndex(spelling for term in terms for spelling in other_spellings(term))


def _long_secrets(settings: Settings) -> list[str]:
    """Local model servers take any word as a key, and such a word is no secret."""
    return [secret for secret in settings.secrets() if len(secret) >= 12 and not re.fullmatch("[a-z_-]+", secret)]


def names_on(line: str) -> list[str]:
    """The names that a line lists: "NVIDIA Corporation (NVDA), Project Kestrel" has three."""
    line = line[bullet.end() :] if (bullet := _BULLET.match(line)) else line
    if "://" in line or CIK.fullmatch(line.strip()):
        return [line.strip()]
    # Brackets before a legal form, as in "Acme (UK) Ltd", only tell one Acme from another.
    unwrapped = _BRACKETED.sub(lambda aside: "" if _precedes_form(aside) else f";{aside[1]};", _EXCHANGE.sub("", line))
    parts = [part.strip(_QUOTES) for part in _SEPARATOR.split(unwrapped)]
    names = [" ".join(part.split()) for part in parts if without_legal_form(part)]
    # "Marks and Spencer" is one name, but the "and" that ends a list or follows a code name parts two.
    if names and (names[1:] or bare_name(names[-1]) != names[-1]):
        names[-1:] = filter(without_legal_form, _AND.split(names[-1]))
    return [name for name in names if len(key_of(name)) >= _SHORTEST_DERIVED_TERM] or [line.strip()]


def other_spellings(term: str) -> list[str]:
    """The term, with what gives it away as well: Apple for Apple Inc., Bluefin for Project Bluefin."""
    cik = CIK.fullmatch(term.strip())
    is_code_name = bare_name(term) != term
    derived = [bare_name(term) if is_code_name else without_legal_form(term), cik[1] if cik else ""]
    return [term, *(other for other in derived if other != term and len(key_of(other)) >= _SHORTEST_DERIVED_TERM)]


def protected_by(line: str, public: frozenset[str] = frozenset()) -> list[str]:
    """All that a line keeps inside. A short name is a guess, which a term with its key in `public` takes back."""
    found: list[str] = []
    for name in names_on(line):
        short = _short_name(name)
        found += [*other_spellings(name), *([short] if len(key_of(short)) > 2 and key_of(short) not in public else [])]
    return list(dict.fromkeys(found))


def _short_name(name: str) -> str:
    """JPMorgan for JPMorgan Chase, and Okafor for Jonathan Okafor."""
    words = without_legal_form(name).split()
    if not 1 < len(words) <= _MOST_WORDS_SHORTENED or bare_name(name) != name:
        return ""
    if words[0].lower() in GIVEN_NAMES:
        return "" if words[-1].lower() in WORD_LIKE_SURNAMES else words[-1]
    return spoken_name(name)


def _precedes_form(aside: re.Match[str]) -> bool:
    rest = _SEPARATOR.split(aside.string[aside.end() :])[0]
    return bool(key_of(rest)) and not without_legal_form(rest)

"""Deciding what in a text is confidential, from the lists, the patterns, and what a task has read."""

import re
import threading
from collections.abc import Iterable, Iterator

from briefroom.privacy.code_names import bare_name, find_code_names
from briefroom.privacy.credentials import find_emails, find_secrets
from briefroom.privacy.decoding import Plain
from briefroom.privacy.findings import Finding, Kind, merge
from briefroom.privacy.numbers import find_cards, find_ibans, find_ip_addresses, find_national_ids
from briefroom.privacy.people import find_addresses, find_people
from briefroom.privacy.phones import find_phones
from briefroom.privacy.placeholders import REDACTED
from briefroom.privacy.term_index import TermIndex
from briefroom.privacy.term_lists import Vocabulary
from briefroom.privacy.words import key_of

_FINDERS = (
    find_emails,
    find_secrets,
    find_cards,
    find_ibans,
    find_national_ids,
    find_ip_addresses,
    find_phones,
    find_addresses,
    find_code_names,
    find_people,
)
_NAMES: tuple[Kind, ...] = ("code_name", "person", "project", "contact")
_PUBLIC_ONCE_PRINTED: tuple[Kind, ...] = ("code_name", "person", "address", "phone", "email")
# These are recognised by the words around them, which may be gone the next time they appear.
_RECOGNISED_IN_CONTEXT: tuple[Kind, ...] = ("phone", "card", "national_id", "secret", "iban", "address")
_COMPANY = re.compile(r"\b(\w++),? (?:AG|SE|GmbH|Inc|Corp|Corporation|Company|Co|Ltd|LLC|plc|Group|SA|NV)\b")


def find_patterns(text: str) -> list[Finding]:
    return list(Plain(text).search(lambda plain: (finding for find in _FINDERS for finding in find(plain))))


def find_terms(text: str, indexes: Iterable[TermIndex]) -> list[Finding]:
    wanted = [index for index in indexes if index]
    if not wanted:
        return []

    def find(searched: str) -> Iterator[Finding]:
        return (finding for index in wanted for finding in index.find(searched))

    # Both readings count: in C:\notes\nadia, \n is no line break.
    plain = Plain(text)
    return list({*find(text), *(plain.search(find) if plain.text != text else ())})


class Detector:
    """Once it has seen "Mr. Okafor" or "Project Bluefin", it also knows Okafor and Bluefin on their own."""

    def __init__(self, vocabulary: Vocabulary, ner_model: str | None = None) -> None:
        self.vocabulary = vocabulary
        self.learned = TermIndex()
        self._ner_model = ner_model
        self._public_texts: dict[str, None] = {}
        self._printed: dict[str, tuple[int, bool]] = {}
        self._private_surnames: set[str] = set()
        self._lock = threading.Lock()

    def find(self, text: str) -> list[Finding]:
        return self.complete(text, self.scan(text))

    def scan(self, text: str, *, use_model: bool = True, private: bool = False) -> list[Finding]:
        """The costly half of `find`. Its result does not go stale, and what it finds is learned."""
        found = find_patterns(text) + find_terms(text, [*self.vocabulary.listed, *self.vocabulary.recorded])
        if self._ner_model and use_model:
            from briefroom.privacy.ner import find_names

            found += find_names(text, self._ner_model, skip=self.was_printed)
        self.learn(((text[start:end], kind) for start, end, kind in found), private=private, context=text)
        return found

    def complete(self, text: str, scanned: list[Finding], *, any_case: bool = False) -> list[Finding]:
        """Add what has been learned, and drop what is public. In prose, Price may be a person but price is not."""
        again = [
            finding
            for finding in find_terms(text, [self.learned])
            if any_case or finding.kind not in _NAMES or not text[finding.start].islower()
        ]
        secret: dict[tuple[str, Kind], bool] = {}
        kept = []
        for finding in (*scanned, *again):
            seen = (text[finding.start : finding.end], finding.kind)
            if seen not in secret:
                secret[seen] = not self.is_public(*seen)
            if secret[seen] and not _inside_marker(text, finding):
                kept.append(finding)
        return merge(kept)

    def learn(self, values: Iterable[tuple[str, Kind]], *, private: bool = False, context: str = "") -> None:
        by_kind: dict[Kind, list[str]] = {}
        distinct = dict.fromkeys(values)
        # Sir William Siemens does not make a person of Siemens AG.
        companies = set(_COMPANY.findall(context)) if any(kind == "person" for _, kind in distinct) else set()
        for value, kind in distinct:
            giveaways = _giveaways(Plain(value).text, kind)
            giveaways = [name for name in giveaways if kind != "person" or name not in companies]
            if giveaways and not self.is_public(value, kind):
                by_kind.setdefault(kind, []).extend(giveaways)
                if private and kind == "person":
                    self._private_surnames.add(key_of(giveaways[-1]))
        with self._lock:
            for kind, terms in by_kind.items():
                self.learned.add(terms, kind)

    def note_public(self, text: str) -> None:
        self._public_texts[_flat(text)] = None

    def was_printed(self, text: str) -> bool:
        """Whether a public text holds these very words."""
        if not self._public_texts:
            return False
        wanted = _flat(text)
        searched, found = self._printed.get(wanted, (0, False))
        texts = list(self._public_texts)
        found = found or any(wanted in public for public in texts[searched:])
        self._printed[wanted] = (len(texts), found)
        return found

    def is_public(self, value: str, kind: Kind) -> bool:
        if kind in ("term", "secret"):
            return False
        if any(index.holds(value) or index.holds(bare_name(value)) for index in self.vocabulary.public if index):
            return True
        if kind == "code_name":
            # A page about bluefin tuna does not make Project Bluefin public.
            return self.vocabulary.was_printed(value)
        if kind == "person" and key_of(value) in self._private_surnames:
            return False
        return kind in _PUBLIC_ONCE_PRINTED and self.was_printed(value)


def _giveaways(value: str, kind: Kind) -> list[str]:
    if len(value) > 200:
        return []
    if kind in ("code_name", "project"):
        return [name for name in [bare_name(value)] if len(key_of(name)) > 2]
    if kind == "person":
        return [name for name in [value, *value.split()[-1:]] if len(key_of(name)) > 2]
    if kind in _RECOGNISED_IN_CONTEXT:
        key = key_of(value)
        return [value] if len(key) >= (7 if key.isdigit() else 6) else []
    return []


def _flat(text: str) -> str:
    return " " + " ".join(re.findall(r"\w+", text.casefold())) + " "


def _inside_marker(text: str, finding: Finding) -> bool:
    return finding.end - finding.start <= len(REDACTED) and text[finding.start - 1 : finding.end + 1] == REDACTED

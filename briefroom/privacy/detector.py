"""Deciding what in a text is confidential, from the lists, the patterns, and what a task has read."""

import re
import threading
from collections.abc import Iterable, Iterator
from functools import partial
from typing import Literal

from briefroom.document.inline import REDACTED
from briefroom.privacy.code_names import bare_name, find_code_names
from briefroom.privacy.credentials import find_emails, find_secrets
from briefroom.privacy.decoding import DecodedText
from briefroom.privacy.findings import Detection, Kind, merge
from briefroom.privacy.labelled_cells import find_labelled_cells
from briefroom.privacy.numbers import (
    find_cards,
    find_ibans,
    find_ip_addresses,
    find_national_ids,
    find_phones,
    in_web_address,
)
from briefroom.privacy.people import GIVEN_NAMES, WORD_LIKE_SURNAMES, find_colleagues, find_correspondents, find_people
from briefroom.privacy.streets import find_addresses
from briefroom.privacy.term_index import TermIndex, key_of
from briefroom.privacy.term_lists import Vocabulary
from briefroom.text.names import LEGAL_FORM
from briefroom.text.patterns import lazy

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
    find_correspondents,
)
Origin = Literal["unknown", "typed", "private file"]
Use = Literal["query", "model", "copy"]
"""A word that is wrongly taken out costs little in a query or a masked text, but is lost from a copy."""

_PEOPLE: tuple[Kind, ...] = ("person", "contact")
_AS_CHIEF_EXECUTIVE = ("ceo {}", "{} ceo", "chief executive officer {}", "{} chief executive")
_FIRST_NAME = lazy(r"\b(?!Mr|Ms|Dr)[A-Z]\w+ (?:[A-Z]\. )?$")
_NEXT_NAME = lazy(r"[ \xa0][A-ZÀ-ÞА-Я]")
_NAMES: tuple[Kind, ...] = ("code_name", "person", "project", "contact")
_PUBLIC_ONCE_PRINTED: tuple[Kind, ...] = ("code_name", "person", "address", "phone", "email")
# These are recognised by the words around them, which may be gone the next time they appear.
_RECOGNISED_IN_CONTEXT: tuple[Kind, ...] = ("phone", "card", "national_id", "secret", "iban", "address")
_COMPANY = lazy(rf"\b(\w++),? (?:{LEGAL_FORM}|Group\b)")


def find_patterns(text: str) -> list[Detection]:
    return list(DecodedText(text).search(lambda plain: (finding for find in _FINDERS for finding in find(plain))))


def find_terms(text: str, indexes: Iterable[TermIndex]) -> list[Detection]:
    wanted = [index for index in indexes if index]
    if not wanted:
        return []

    def find(searched: str) -> Iterator[Detection]:
        return (finding for index in wanted for finding in index.find(searched))

    # Both readings count: in C:\notes\nadia, \n is no line break.
    plain = DecodedText(text)
    return list({*find(text), *(plain.search(find) if plain.text != text else ())})


class Detector:
    """Once it has seen "Mr. Okafor" or "Project Bluefin", it also knows Okafor and Bluefin on their own."""

    def __init__(self, vocabulary: Vocabulary, ner_model: str | None = None) -> None:
        self.vocabulary = vocabulary
        self.learned = TermIndex()
        self._ner_model = ner_model
        self._public_texts: list[str] = []
        self._unread_public: list[str] = []
        self._printed: dict[str, tuple[int, bool]] = {}
        self._private_surnames: set[str] = set()
        self._typed_in_lower_case: set[str] = set()
        self._lock = threading.Lock()

    def find(self, text: str) -> list[Detection]:
        return self.complete(text, self.scan(text))

    def match(self, text: str) -> list[Detection]:
        """What the patterns and the lists find, public or not."""
        return find_patterns(text) + find_terms(text, [*self.vocabulary.listed, *self.vocabulary.recorded])

    def scan(self, text: str, *, use_model: bool = True, origin: Origin = "unknown") -> list[Detection]:
        """The costly first half of `find`, which may be cached. Names that it finds are learned for later texts."""
        found, private = self.match(text), origin != "unknown"
        # Tables are read from the whole, undecoded text: in an excerpt the columns would shift, and decoding a
        # password's \n or %2C would end its row or its cell.
        found += find_labelled_cells(text)
        if origin == "private file":
            found += DecodedText(text).search(find_colleagues)
        elif origin == "typed":
            found += DecodedText(text).search(partial(find_code_names, casual=True))
        if self._ner_model and use_model:
            from briefroom.privacy.ner import find_names

            found += find_names(text, self._ner_model, skip=self.was_printed)
        self.learn(((text[start:end], kind) for start, end, kind in found), private=private, context=text)
        return found

    def complete(self, text: str, scanned: list[Detection], use: Use = "copy") -> list[Detection]:
        """Add what has been learned, and drop what is public."""
        again = [finding for finding in find_terms(text, [self.learned]) if self._is_used_as_a_name(text, finding, use)]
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
        # "Sir William Siemens" must not get the Siemens of "Siemens AG" masked.
        companies = set(_COMPANY.findall(context)) if any(kind in _PEOPLE for _, kind in distinct) else set()
        for value, kind in distinct:
            parts = _identifying_parts(DecodedText(value).text, kind)
            parts = [name for name in parts if kind not in _PEOPLE or name not in companies]
            if parts and not self.is_public(value, kind):
                by_kind.setdefault("person" if kind == "contact" else kind, []).extend(parts)
                if kind == "code_name" and parts[0].islower():
                    self._typed_in_lower_case.add(key_of(parts[0]))
                if private and kind in _PEOPLE:
                    self._private_surnames.add(key_of(parts[-1]))
        with self._lock:
            for kind, terms in by_kind.items():
                self.learned.add(terms, kind)

    def note_public(self, text: str) -> None:
        self._unread_public.append(text)

    def was_printed(self, text: str) -> bool:
        """Whether a public text holds these very words."""
        with self._lock:
            while self._unread_public:
                self._public_texts.append(_as_word_sequence(self._unread_public.pop()))
            texts = list(self._public_texts)
        if not texts:
            return False
        wanted = _as_word_sequence(text)
        searched, found = self._printed.get(wanted, (0, False))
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
        if kind == "contact":
            return any(self.was_printed(pattern.format(value)) for pattern in _AS_CHIEF_EXECUTIVE)
        if kind == "person" and key_of(value) in self._private_surnames:
            return False
        return kind in _PUBLIC_ONCE_PRINTED and self.was_printed(value)

    def ends_a_printed_name(self, text: str, start: int, end: int) -> bool:
        """A private Ms. Cook does not make the Tim Cook of a public page secret."""
        first_name = _FIRST_NAME.search(text[max(0, start - 30) : start])
        return first_name is not None and self.was_printed(first_name[0] + text[start:end])

    def _is_used_as_a_name(self, text: str, finding: Detection, use: Use) -> bool:
        """Price may be a person, and Growth a project, but price and growth are mostly just words."""
        start, end, kind = finding
        if kind not in _NAMES:
            return True
        if kind == "person" and self.ends_a_printed_name(text, start, end):
            return False
        if kind == "person" and (text[start:end] in WORD_LIKE_SURNAMES or _opens_another_name(text, start, end)):
            return False
        if use == "query" or not text[start].islower() or key_of(text[start:end]) in self._typed_in_lower_case:
            return True
        in_file_name = "_" in text[max(0, start - 1) : end + 1] or re.match(r"\.[a-z]", text[end : end + 2])
        in_address = in_web_address(text, start)
        if in_file_name and not in_address:
            return True
        lower_case_counts = (use == "model" or in_address) and kind != "person"
        return lower_case_counts and not self.was_printed(text[start:end])


def _identifying_parts(value: str, kind: Kind) -> list[str]:
    """What identifies a finding elsewhere: Okafor for "Ada Okafor", Bluefin for "Project Bluefin"."""
    if len(value) > 200:
        return []
    if kind in ("code_name", "project"):
        return [name for name in [bare_name(value)] if len(key_of(name)) > 2]
    if kind == "contact":
        return [name for name in value.split()[1:][-1:] if name.isalpha() and name.istitle() and len(name) > 2]
    if kind == "person":
        given = [name for name in value.split()[:1] if name.lower() in GIVEN_NAMES]
        return [name for name in [value, *given, *value.split()[-1:]] if len(key_of(name)) > 2]
    if kind in _RECOGNISED_IN_CONTEXT:
        key = key_of(value)
        return [value] if len(key) >= (7 if key.isdigit() else 6) else []
    return []


def _opens_another_name(text: str, start: int, end: int) -> bool:
    """After "Tom Becker", a bare "Tom" is that person, but the Tom of "Tom Tailor" is not."""
    return text[start:end].lower() in GIVEN_NAMES and bool(_NEXT_NAME.match(text, end))


def _as_word_sequence(text: str) -> str:
    return " " + " ".join(re.findall(r"\w+", text.casefold())) + " "


def _inside_marker(text: str, finding: Detection) -> bool:
    return finding.end - finding.start <= len(REDACTED) and text[finding.start - 1 : finding.end + 1] == REDACTED

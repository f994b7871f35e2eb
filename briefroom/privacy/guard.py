"""What one task knows about its secrets, and the checks on everything that it sends to a source."""

import re
import threading
from dataclasses import dataclass
from functools import cached_property
from urllib.parse import unquote, unquote_plus

from briefroom.document.inline import REDACTED
from briefroom.privacy.code_names import bare_name, find_code_names
from briefroom.privacy.decoding import decodings, reversed_and_rot13, without_invisible
from briefroom.privacy.detector import Detector, find_patterns, find_terms
from briefroom.privacy.findings import Detection, Kind, merge, replace
from briefroom.privacy.other_names import OtherNames
from briefroom.privacy.placeholders import PLACEHOLDER
from briefroom.privacy.private_parts import rests_on_public_sources
from briefroom.privacy.private_passages import PrivatePassages, unpublished_combinations
from briefroom.privacy.relationship import CLIENT_WORD, DEAL_WORD, Relationship
from briefroom.privacy.term_index import fold, words
from briefroom.privacy.term_lists import Vocabulary
from briefroom.store.terms import add_terms
from briefroom.task import Task
from briefroom.text.names import without_legal_form
from briefroom.text.patterns import lazy, word_set

_LONGEST_READ_BY_MODEL = 10_000  # The model for names is slow; of a longer file it reads what is masked.
_SHORTEST_SCRAMBLED_TERM = 6  # Shorter ones turn up backwards by chance.

_LINK = lazy(r"https?://[^\s\"'<>\\]+")
_EMPTY_MARKS = lazy(r"""\(\s*\)|\[\s*\]|«\s*»|“\s*”|"\s+"|(?<!\S)(?:['’]s|[^\w\s&]+)(?!\S)""")
_FILLER = lazy(r"an?|and|or|of|for|in|on|at|to|by|is|with|about|what|who|mrs?|ms|dr|project|projekt|site")
_ABOUT_DEALS = lazy(r"(?i)\b(?:history|news|recent|latest|strategy|plans?|rumou?rs?|20\d\d)\b")
# A contact called Edgar, or a Project Archive, must not close the services whose addresses hold these words.
_PROTOCOL_WORDS = word_set(
    "api www com org gov sec edgar archive archives data files company tickers submissions xbrl json html wiki "
    "search query action format title titles page pages item type text info story tags labels claims aliases "
    "extracts export start max results limit language news general finance basic advanced topic"
)


@dataclass(frozen=True)
class CleanedQuery:
    text: str
    withheld: list[Kind]
    names: list[str]
    """Those of people and projects among what was withheld, which the user may know to be public."""

    @property
    def is_useful(self) -> bool:
        """False if only small words are left or, once the client's name is gone, only words about deals."""
        rest = self.text
        if "client" in self.withheld:
            rest = CLIENT_WORD.sub(" ", DEAL_WORD.sub(" ", _ABOUT_DEALS.sub(" ", rest)))
        return any(not _FILLER.fullmatch(fold(word)) and without_legal_form(word) for word in words(rest))


class Guard:
    """Its methods read the database or scan text, so call them in a thread."""

    def __init__(self, task: Task) -> None:
        self.task = task
        self.relationship = Relationship(task.scope.client)
        self._lock = threading.RLock()
        self._unread_typed = [task.request, task.options.context, task.options.draft]
        self._unread_public: list[str] = []
        self._unread_passages: list[str] = []
        self.private_texts: list[str] = []
        """Every text that was passed to `note_private`."""
        self._links: set[str] = set()
        self._public_texts: list[str] = []
        self._private = PrivatePassages()
        self.other_names = OtherNames()

    def note_private(self, text: str) -> None:
        """A briefing that was written from public sources holds no secret, though it lies among the user's files."""
        if not rests_on_public_sources(text):
            self._unread_passages.append(text)
            self.private_texts.append(text)

    def note_typed(self, text: str) -> None:
        """What the user wrote in an earlier task."""
        with self._lock:
            self._unread_typed.append(text)

    def note_public(self, text: str) -> None:
        self._unread_public.append(text)

    def note_links(self, reply: bytes) -> None:
        """Note the links in a source's reply. Following one reveals nothing that the source did not know."""
        links = _LINK.findall(reply.decode("utf-8", "replace").replace("\\/", "/"))
        self._links.update(map(_comparable, set(links)))

    @property
    def detector(self) -> Detector:
        """The detector, having read all that was noted."""
        self._read_noted_texts()
        return self._detector

    def may_look_up(self, identifiers: list[str]) -> bool:
        """If one of a company's identifiers is on the never-send list, the others are withheld from then on."""
        lists = self.detector.vocabulary.listed
        if is_listed := any(find_terms(identifier, lists) for identifier in identifiers):
            self.withhold(identifiers)
        return not is_listed

    def withhold(self, identifiers: list[str]) -> None:
        """Treat a company's names, tickers and CIK as if all were on the never-send list."""
        with self._lock:
            self._detector.learned.add(self.other_names.add(identifiers), "term")

    def strip(self, query: str) -> CleanedQuery:
        """The query without its confidential text. Taking words out can join others, so it is checked again."""
        withheld: list[Kind] = []
        names: list[str] = []
        while True:
            found = self._in_query(query) or self._in_encoded_words(query)
            if not found and without_invisible(query) == query:
                return CleanedQuery(query, withheld, names)
            withheld += [finding.kind for finding in found]
            names += [query[start:end] for start, end, kind in found if kind in ("code_name", "person")]
            query = without_invisible(replace(query, found, lambda finding: " "))
            query = " ".join((_EMPTY_MARKS.sub(" ", query) if found else query).split())

    def secrets_in_request(self, parts: list[str]) -> list[Kind]:
        """The kinds of confidential text in an address or a payload, in any encoding."""
        detector = self.detector
        kinds: list[Kind] = []
        for part in parts:
            hidden = decodings(part)
            kinds += [term.kind for term in find_terms(hidden, [*detector.vocabulary.listed, self.other_names.names])]
            if not self._came_from_a_source(part):
                # An IP address as the host is the destination, not a leaked address.
                checked = re.sub(r"^(\w+://)(?:[\d.]+|\[[\da-fA-F:]+\])(?::\d+)?(?=[/?]|$)", r"\1host", part)
                readable = f"{checked} ..... {unquote_plus(checked)}"
                found = self._in_query(readable)
                kinds += [kind for start, end, kind in found if fold(readable[start:end]) not in _PROTOCOL_WORDS]
                kinds += self._hidden_kinds(checked)
        return list(dict.fromkeys(kinds))

    def copied_runs(self, text: str) -> list[str]:
        """The runs of words that a text shares with private passages, and with no public source."""
        detector = self.detector
        runs = [] if self._came_from_a_source(text) else self._private.runs_in(unquote_plus(text))
        return [run for run in runs if not detector.was_printed(run)]

    def release(self, runs: list[str]) -> None:
        self._private.release(runs)

    def is_private_link(self, url: str) -> bool:
        self._read_noted_texts()
        is_known = self._came_from_a_source(url) or url.rstrip("/") in self.task.request
        return not is_known and self._private.holds_address(unquote_plus(url))

    def private_keywords_in(self, text: str) -> list[str]:
        """The words of a query or an address that retell a private sentence, which no public source printed."""
        self._read_noted_texts()
        if self._came_from_a_source(text):
            return []
        with self._lock:
            typed = " ".join([self.task.request, *self.task.replies.values()])
            lifted = list(self._private.keywords_in(unquote_plus(text), typed))
            return max(unpublished_combinations(lifted, self._public_texts), key=len, default=[])

    @cached_property
    def _detector(self) -> Detector:
        privacy = self.task.settings.privacy
        return Detector(Vocabulary.of_task(self.task), privacy.ner_model if privacy.ner else None)

    def _read_noted_texts(self) -> None:
        with self._lock:
            detector = self._detector
            while self._unread_public:
                self._read_public(self._unread_public.pop())
            for text in filter(None, self._unread_typed):
                # The model for names would take the John Deere of a request for a person.
                detector.scan(text, use_model=False, origin="typed")
                self.relationship.learn(text)
            self._unread_typed = []
            while self._unread_passages:
                passage = self._unread_passages[0]
                detector.scan(passage, use_model=len(passage) <= _LONGEST_READ_BY_MODEL, origin="private file")
                self.relationship.learn(passage)
                self._private.add(passage)
                del self._unread_passages[0]

    def _read_public(self, text: str) -> None:
        self._public_texts.append(text)
        self._detector.note_public(text)
        self._links.update(_comparable(link.rstrip(").,")) for link in set(_LINK.findall(text)))
        known = self._detector.vocabulary.printed_now
        names = {bare_name(text[start:end]) for start, end, _ in find_code_names(text)}
        if new := [name for name in names if not known.holds(name)]:
            known.add(new, "code_name")
            with self.task.database.write() as connection:
                add_terms(connection, self.task.scope, new, "printed")

    def _came_from_a_source(self, address: str) -> bool:
        return _comparable(address) in self._links

    def _in_query(self, query: str) -> list[Detection]:
        detector = self.detector
        # Nothing is learned here: a query is the model's wording, and Project Apple in it must not block Apple.
        scanned = detector.match(query) + self.other_names.find(query)
        found = detector.complete(query, scanned, "query")
        markers = (*PLACEHOLDER.finditer(query), *re.finditer(re.escape(REDACTED), query))
        found += [Detection(*match.span(), "placeholder") for match in markers]
        return merge(found + self.relationship.in_query(query))

    def _in_encoded_words(self, query: str) -> list[Detection]:
        if not (kinds := self._hidden_kinds(query)):
            return []
        pieces = [
            Detection(*word.span(), kinds[0]) for word in re.finditer(r"\S+", query) if self._hidden_kinds(word[0])
        ]
        return pieces or [Detection(0, len(query), kinds[0])]

    def _hidden_kinds(self, text: str) -> list[Kind]:
        detector = self.detector
        indexes = [*detector.vocabulary.listed, *detector.vocabulary.recorded, self.other_names.names]
        hidden, scrambled = decodings(text), reversed_and_rot13(text)
        suspects = [(hidden[start:end], kind) for start, end, kind in find_terms(hidden, indexes)]
        suspects += [
            (hidden[start:end], kind)
            for start, end, kind in find_patterns(hidden) + find_terms(hidden, [detector.learned])
            if kind in ("email", "iban", "secret", "code_name") or hidden[start:end] not in unquote(text)
        ]
        suspects += [
            (scrambled[start:end], kind)
            for start, end, kind in find_terms(scrambled, [*indexes, detector.learned])
            if end - start >= _SHORTEST_SCRAMBLED_TERM
        ]
        suspects += [(hidden[start:end], kind) for start, end, kind in self.relationship.in_query(hidden)]
        unusual = ((value, kind) for value, kind in suspects if fold(value) not in _PROTOCOL_WORDS)
        return [kind for value, kind in unusual if not detector.is_public(value, kind)]


def _comparable(address: str) -> str:
    return unquote(address.partition("#")[0].removesuffix("?")).rstrip("/")

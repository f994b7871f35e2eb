"""Placeholders in place of confidential text: stable ones for a hosted model, and bare kinds for logs and traces."""

import re
import threading
from collections.abc import Callable, Iterator, Sequence
from functools import cache, cached_property

from briefroom.privacy.code_names import name_follows, name_span
from briefroom.privacy.detector import Detector, find_terms
from briefroom.privacy.findings import Detection, Kind, merge, replace
from briefroom.privacy.guard import Guard
from briefroom.privacy.name_guessing import GuessedNames, guess_names
from briefroom.privacy.numbers import in_web_address
from briefroom.privacy.other_names import tickers_after
from briefroom.privacy.placeholders import LABELS, LONGEST, PLACEHOLDER, name_in, without_unfinished_placeholder
from briefroom.privacy.relationship import Relationship
from briefroom.privacy.term_index import TermIndex
from briefroom.privacy.term_lists import Vocabulary
from briefroom.store.placeholders import Placeholders
from briefroom.task import Task
from briefroom.text.patterns import lazy

_KINDS_TO_REMEMBER: dict[str, Kind] = {
    LABELS[kind]: kind for kind in ("person", "code_name", "phone", "card", "national_id", "secret", "address")
}
_MAY_NAME_A_FILE = lazy(r"\w\.(?!(?:com|org|net|gov)\b)[A-Za-z]\w{1,7}\b(?![./]\w)")


class Masker:
    """Masking reads and writes the database: call it in a thread."""

    def __init__(self, task: Task, guard: Guard | None = None, unshared_files: Callable[[], list[str]] = list) -> None:
        self.task = task
        self._guard = guard or Guard(task)
        self._unshared_files = unshared_files
        self._lock = threading.RLock()
        self._names: dict[str, str] = {}
        self._shown: dict[str, str] = {}
        self._file_names: dict[str, list[Detection]] = {}
        self._scanned: dict[str, list[Detection]] = {}
        self._masked: dict[str, tuple[object, str]] = {}
        self._private_read = 0
        self._unread: list[str] = []
        self._guessed_from: set[str] = set()

    @property
    def withheld(self) -> list[str]:
        """The placeholders that this task has used so far."""
        names = list(self._names.values())  # Another thread may be masking.
        return [f"[{name}]" for name in names if not name.startswith(LABELS["placeholder"])]

    def note_private(self, text: str) -> None:
        """Tell of private text that is no source, such as a folder's listing, so that the names in it are masked."""
        self._unread.append(text)

    def mask_all(self, texts: Sequence[str]) -> list[str]:
        """Mask the texts of one request together, so that a name which one gives away is hidden in all."""
        with self._lock:
            self._read_private()
            files = cache(self._unshared_files)
            for text in texts:
                if text not in self._scanned:
                    self._file_names[text] = list(_find_files(text, files())) if _MAY_NAME_A_FILE.search(text) else []
                    self._scanned[text] = self._scan(text)
            return [self._mask(text) for text in texts]

    def restore(self, text: str) -> str:
        """A placeholder that the model was not shown is left as it is, and the user is told."""
        for written in PLACEHOLDER.findall(text):
            if name_in(written) not in self._shown:
                self.task.notice(
                    f"The model made up the placeholder {written}. It stands for nothing, and was left as it is."
                )
        return PLACEHOLDER.sub(self._value_of, text)

    def restore_draft(self, draft: str) -> str:
        return PLACEHOLDER.sub(self._value_of, without_unfinished_placeholder(draft))

    @cached_property
    def _store(self) -> Placeholders:
        return Placeholders(self.task.database, self.task.scope, self.task.run_id)

    @cached_property
    def _stored(self) -> dict[str, str]:
        return self._store.read()

    @cached_property
    def _masked_before(self) -> TermIndex:
        """A restored reply says Okafor where the request said Mr. Okafor, and may be sent again in a later task."""
        index = TermIndex()
        for label, kind in _KINDS_TO_REMEMBER.items():
            values = [value for name, value in self._stored.items() if name.startswith(label) and 2 < len(value) < 200]
            index.add(values, kind)
        return index

    def _value_of(self, match: re.Match[str]) -> str:
        return self._shown.get(name_in(match[0]), match[0])

    def _read_private(self) -> None:
        """A request that names a file counts as private too, since it is first sent before the file is read."""
        relationship, detector, request = self._guard.relationship, self._guard.detector, self.task.request
        if self._guard.private_texts or _MAY_NAME_A_FILE.search(request) or relationship.is_revealed_by(request):
            relationship.must_mask_client = True
        passages = self._guard.private_texts[self._private_read :]
        self._private_read += len(passages)
        unread, self._unread = [*passages, *self._unread], []
        for text in dict.fromkeys(unread):
            if text not in self._guessed_from:
                self._guessed_from.add(text)
                self._guessed.add(guess_names(text))
                self._guard.withhold(tickers_after(text, find_terms(text, detector.vocabulary.listed)))
                relationship.other_names.add(tickers_after(text, relationship.mentions(text)))
        self._guessed.update()

    @cached_property
    def _guessed(self) -> GuessedNames:
        """Those of earlier tasks count too, since this one is reminded of what they found."""
        guessed = GuessedNames(self._guard.detector, self.task.request)
        guessed.add({value: [] for name, value in self._stored.items() if name.startswith(LABELS["name"])})
        return guessed

    def _scan(self, text: str) -> list[Detection]:
        detector = self._guard.detector
        relationship = self._guard.relationship
        relationship.learn_clients(text)
        # A page's footnote mark [4] is shown to the model as (note 4).
        revealing = (sentence.replace("(note ", "(") for sentence in relationship.revealing_sentences(text))
        relationship.must_mask_client = relationship.must_mask_client or not all(map(detector.was_printed, revealing))
        earlier = find_terms(text, [self._masked_before])
        spelled = set(self._stored.values()) if earlier else set()
        detector.learn(
            (text[start:end], kind)
            for start, end, kind in earlier
            if text[start:end] in spelled or not text[start].islower() or name_follows(text, start)
        )
        return detector.scan(text)

    def _mask(self, text: str) -> str:
        detector = self._guard.detector
        learned = len(detector.learned) + len(self._guard.other_names)
        knowledge = (
            learned,
            len(detector.vocabulary.printed_now),
            self._guard.relationship.version,
            self._guessed.version,
        )
        if text in self._masked and self._masked[text][0] == knowledge:
            return self._masked[text][1]
        found = _with_literals(text, self._confidential(text))
        self._assign({text[start:end]: LABELS[kind] for start, end, kind in found})
        masked = replace(text, found, lambda finding: f"[{self._names[text[finding.start : finding.end]]}]")
        self._masked[text] = (knowledge, masked)
        return masked

    def _confidential(self, text: str) -> list[Detection]:
        detector = self._guard.detector
        if self.task.settings.privacy.mask_for_model == "never":
            return merge(find_terms(text, detector.vocabulary.listed) + self._file_names[text])
        found = [_name_only(text, finding) for finding in detector.complete(text, self._scanned[text], "model")]
        found += self._guard.other_names.find(text)
        if (relationship := self._guard.relationship).must_mask_client:
            found += relationship.mentions(text)
            found += [Detection(start, end, "client") for start, end, _ in relationship.other_names.find(text)]
        found += self._guessed.find(text)
        return merge(found + self._file_names[text])

    def _assign(self, labels: dict[str, str]) -> None:
        if new := {value: label for value, label in labels.items() if value not in self._names}:
            names = self._store.assign(new)
            self._shown.update({name: value for value, name in names.items()})
            self._names.update(names)


def _find_files(text: str, paths: list[str]) -> Iterator[Detection]:
    names = {name for path in paths for name in (path, path.rpartition("/")[2]) if "." in name and name in text}
    for name in names:
        for match in re.finditer(rf"(?<![\w-]){re.escape(name)}(?!\w)", text):
            if not in_web_address(text, match.start()):
                yield Detection(*match.span(), "file_name")


def _name_only(text: str, finding: Detection) -> Detection:
    """The model reads "Project [CODENAME_1]", so it knows what is meant, and knows Bluefin alone as the same thing."""
    if finding.kind not in ("code_name", "project", "term"):
        return finding
    start, end = name_span(text[finding.start : finding.end])
    return Detection(finding.start + start, finding.start + end, finding.kind)


def _with_literals(text: str, found: list[Detection]) -> list[Detection]:
    """Text that already looks like a placeholder gets one of its own, so that it comes back unchanged."""
    starts, ends = [0, *(finding.end for finding in found)], [*(finding.start for finding in found), len(text)]
    literals = [
        Detection(start + first, start + last, "placeholder")
        for start, end in zip(starts, ends, strict=True)
        for first, last in _literals(text[start:end])
    ]
    return sorted(found + literals)


def _literals(text: str) -> Iterator[tuple[int, int]]:
    position = 0
    while match := PLACEHOLDER.search(text, position):
        yield match.span()
        position = match.end()
        # What follows will start a word once it stands after a closing bracket.
        while adjoining := PLACEHOLDER.match(text[position : position + LONGEST]):
            yield position, position + adjoining.end()
            position += adjoining.end()


def mask_for_log(text: str, task: Task) -> str:
    """Confidential text is replaced by its kind, such as [EMAIL]. Raises `BriefroomError` without the database."""
    for secret in task.settings.secrets():
        if len(secret) >= 4:
            text = text.replace(secret, f"[{LABELS['secret']}]")
    detector = Detector(Vocabulary.of_task(task))
    detector.scan(task.request)
    found = detector.complete(text, detector.scan(text), "model") + Relationship(task.scope.client).mentions(text)
    return replace(text, merge(found), lambda finding: f"[{LABELS[finding.kind]}]")

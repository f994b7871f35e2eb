"""Stable placeholders in place of confidential text, for a model that runs elsewhere."""

import json
import re
import threading
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from typing import Any

from briefroom.privacy.code_names import name_follows, name_span
from briefroom.privacy.detector import find_terms
from briefroom.privacy.findings import Finding, Kind, merge, replace
from briefroom.privacy.guard import Guard
from briefroom.privacy.placeholders import LABELS, LONGEST, PLACEHOLDER, name_in
from briefroom.privacy.term_index import TermIndex
from briefroom.store.placeholders import Placeholders
from briefroom.task import Task

_JSON_STRING = re.compile(r'"(?:[^"\\]|\\.)*+(?:"|\\?$)', re.S)
_KINDS_TO_REMEMBER: dict[str, Kind] = {
    LABELS[kind]: kind for kind in ("person", "code_name", "phone", "card", "national_id", "secret", "address")
}
_LABEL_STARTS = "|".join(sorted({label[:size] for label in LABELS.values() for size in range(1, len(label) + 1)}))
_UNFINISHED = re.compile(rf"(?:\\?\[[\w\\ -]*|%(?:5[\w%\\ -]*)?|(?:{_LABEL_STARTS})\\?_?[0-9]*|\\)\Z")


class Masker:
    """`mask` reads and writes the database, and so does the first `restore`: call them in a thread."""

    def __init__(self, task: Task, guard: Guard | None = None) -> None:
        self.task = task
        self._guard = guard or Guard(task)
        self._lock = threading.RLock()
        self._names: dict[str, str] = {}
        self._scanned: dict[str, list[Finding]] = {}
        self._masked: dict[str, tuple[object, str]] = {}

    @property
    def withheld(self) -> list[str]:
        """The placeholders that this task has used so far."""
        return [f"[{name}]" for name in self._names.values() if not name.startswith(LABELS["placeholder"])]

    def mask(self, text: str) -> str:
        return self.mask_all([text])[0]

    def mask_all(self, texts: Sequence[str]) -> list[str]:
        """Mask the texts of one request together, so that a name which one gives away is hidden in all."""
        with self._lock:
            for text in texts:
                self._scan(text)
            return [self._mask(text) for text in texts]

    def mask_json(self, arguments: str) -> str:
        """Mask inside the strings of JSON text, such as the arguments of an earlier tool call."""
        try:
            json.loads(arguments)
        except (ValueError, RecursionError):
            return self.mask(arguments)
        self.mask_all([json.loads(string) for string in _JSON_STRING.findall(arguments)])
        return _change_strings(arguments, self.mask)

    def restore(self, text: str) -> str:
        """A placeholder that stands for nothing is left as it is."""
        return PLACEHOLDER.sub(self._value_of, text)

    def restore_json(self, arguments: str) -> str:
        return _change_strings(arguments, self.restore)

    def stream(self) -> "Restorer":
        return Restorer(self._value_of)

    @cached_property
    def _store(self) -> Placeholders:
        return Placeholders(self.task.database, self.task.scope, self.task.run_id)

    @cached_property
    def _values(self) -> dict[str, str]:
        return self._store.read()

    @cached_property
    def _masked_before(self) -> TermIndex:
        """A restored reply says Okafor where the request said Mr. Okafor, and may be sent again in a later task."""
        index = TermIndex()
        for label, kind in _KINDS_TO_REMEMBER.items():
            values = [value for name, value in self._values.items() if name.startswith(label) and 2 < len(value) < 200]
            index.add(values, kind)
        return index

    def _value_of(self, match: re.Match[str]) -> str:
        return self._values.get(name_in(match[0]), match[0])

    def _scan(self, text: str) -> None:
        if text not in self._scanned:
            detector = self._guard.detector
            earlier = find_terms(text, [self._masked_before])
            spelled = set(self._values.values()) if earlier else set()
            detector.learn(
                (text[start:end], kind)
                for start, end, kind in earlier
                if text[start:end] in spelled or not text[start].islower() or name_follows(text, start)
            )
            self._scanned[text] = detector.scan(text)

    def _mask(self, text: str) -> str:
        detector = self._guard.detector
        knowledge = (len(detector.learned), len(detector.vocabulary.printed_now), self._guard.relationship.size)
        if text in self._masked and self._masked[text][0] == knowledge:
            return self._masked[text][1]
        found = _with_literals(text, self._confidential(text))
        self._assign({text[start:end]: LABELS[kind] for start, end, kind in found})
        masked = replace(text, found, lambda finding: f"[{self._names[text[finding.start : finding.end]]}]")
        self._masked[text] = (knowledge, masked)
        return masked

    def _confidential(self, text: str) -> list[Finding]:
        detector = self._guard.detector
        if self.task.settings.privacy.mask_for_model == "never":
            return merge(find_terms(text, detector.vocabulary.listed))
        found = [_name_only(text, finding) for finding in detector.complete(text, self._scanned[text], "model")]
        for sentence, names in self._guard.relationship.in_prose(text):
            if not detector.was_printed(sentence):
                found += names
        return merge(found)

    def _assign(self, labels: dict[str, str]) -> None:
        if new := {value: label for value, label in labels.items() if value not in self._names}:
            names = self._store.assign(new)
            self._values.update({name: value for value, name in names.items()})
            self._names.update(names)


class Restorer:
    """Restores a reply as it streams, holding back only what may be the start of a placeholder."""

    def __init__(self, value_of: Callable[[re.Match[str]], str]) -> None:
        self._value_of = value_of
        self._previous = " "  # the last character given out, which decides whether a bare placeholder starts a word
        self._held = ""

    def feed(self, chunk: str) -> str:
        text = self._previous + self._held + chunk
        unfinished = _UNFINISHED.search(text, max(1, len(text) - LONGEST))
        return self._release(text, unfinished.start() if unfinished else len(text))

    def flush(self) -> str:
        text = self._previous + self._held
        return self._release(text, len(text))

    def _release(self, text: str, end: int) -> str:
        pieces, position = [], 1
        for match in PLACEHOLDER.finditer(text, 1):
            if match.end() > end:
                end = min(end, match.start())
                break
            pieces += [text[position : match.start()], self._value_of(match)]
            position = match.end()
        self._previous, self._held = text[end - 1], text[end:]
        return "".join([*pieces, text[position:end]])


def _name_only(text: str, finding: Finding) -> Finding:
    """The model reads "Project [CODENAME_1]", so it knows what is meant, and knows Bluefin alone as the same thing."""
    if finding.kind not in ("code_name", "project", "term"):
        return finding
    start, end = name_span(text[finding.start : finding.end])
    return Finding(finding.start + start, finding.start + end, finding.kind)


def _with_literals(text: str, found: list[Finding]) -> list[Finding]:
    """Text that already looks like a placeholder gets one of its own, so that it comes back unchanged."""
    starts, ends = [0, *(finding.end for finding in found)], [*(finding.start for finding in found), len(text)]
    literals = [
        Finding(start + first, start + last, "placeholder")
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


def _change_strings(arguments: str, change: Callable[[str], str]) -> str:
    """Works string by string, so JSON that is cut short stays as repairable as it was."""

    def changed(match: re.Match[str]) -> str:
        for closing in ("", '"'):
            try:
                value: Any = json.loads(match[0] + closing, strict=False)
            except ValueError:
                continue
            new = change(value)
            return match[0] if new == value else json.dumps(new, ensure_ascii=False).removesuffix(closing)
        # The string has a wrong escape, such as [PERSON\_1].
        return PLACEHOLDER.sub(lambda found: json.dumps(change(found[0]), ensure_ascii=False)[1:-1], match[0])

    return _JSON_STRING.sub(changed, arguments)

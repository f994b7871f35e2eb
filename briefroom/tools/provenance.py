"""What a client-safe copy cannot tell from a document's text: who wrote a line, and what the check made of it."""

import re
from collections.abc import Iterator, Sequence
from functools import cache, cached_property
from typing import NamedTuple

from briefroom.document.appendix import INTERNAL_USE
from briefroom.document.inline import plain_text
from briefroom.document.parsing import parse
from briefroom.memory.recall import keywords
from briefroom.models import ToolCall
from briefroom.privacy.private_parts import Provenance
from briefroom.privacy.term_index import key_of
from briefroom.reports.labels import labels_of
from briefroom.review.reviewing import LATEST_DOCUMENTS, Review
from briefroom.store.journal import Runs
from briefroom.task import Task
from briefroom.text.citations import cited_numbers
from briefroom.text.languages import LANGUAGES
from briefroom.text.sentences import sentences_of
from briefroom.text.tables import split_row
from briefroom.transcript import arguments_of

# Code may put a date before a model's sentence, so a long one is also looked for inside others.
_SHORTEST_PART = 20
_CAUTIONS = ("sample_note", "synthetic_note", "untranslated", "only_localised")
_REMARKS = ("gap_", "role_not_", "from_report", "since", "nothing_changed", "and_more", "check_more_sums")
_MARKUP = str.maketrans("\xa0\u202f", "  ", "*_`\\")


class _Written(NamedTuple):
    """What models wrote into internal documents, by the keys of its words."""

    unsupported: set[str]
    headings: dict[str, str]
    """Each with the id of its run."""
    statements: set[str]


class StoredProvenance(Provenance):
    """From the journal, so it also knows a document that was since edited or exported. Its methods block."""

    def __init__(self, task: Task, review: Review | None = None, keep: Sequence[str] = ()) -> None:
        """With the document's own `review`, that decides. `keep` are the lines that the user chose."""
        self._runs, self._client = Runs(task.database, task.scope.owner), task.scope.client
        lines = [line.lstrip("# ") for line in keep]
        self._kept = {key for line in lines for key in (_key(line), *_statements(line))} - {""}
        self.has_kept_lines = bool(self._kept)
        wordings = review.wordings().items() if review else ()
        verdicts = [(_key(text), review.claims[number].standing) for number, text in wordings if review]
        self._unconfirmed = {key for key, verdict in verdicts if verdict != "supported"}
        self._confirmed = {key for key, _ in verdicts} - self._unconfirmed

    def is_kept(self, text: str) -> bool:
        return self.has_kept_lines and _key(text) in self._kept

    def is_by_a_model(self, markdown: str) -> bool:
        return any(key in self._written.statements for line in markdown.splitlines() for key in _statements(line))

    def is_remark(self, line: str) -> bool:
        return bool(_remarks().fullmatch(line.translate(_MARKUP).strip()))

    def is_unsupported(self, text: str) -> bool:
        key, unsupported = _key(text), self._written.unsupported
        if key in self._unconfirmed or key in self._confirmed:
            return key in self._unconfirmed
        return key in unsupported or any(part in key for part in unsupported if len(part) >= _SHORTEST_PART)

    def is_private_heading(self, heading: str) -> bool:
        """One of a model's, with a word that only its private sources have."""
        if not (run_id := self._written.headings.get(_key(heading))):
            return False
        sources = self._runs.sources(run_id)
        private, public = (keywords(" ".join(s.text for s in sources if s.internal == side)) for side in (True, False))
        return not (set(private) - set(public)).isdisjoint(keywords(heading))

    @cached_property
    def _written(self) -> _Written:
        ours = {_key(text) for language in LANGUAGES for text in labels_of(language).values()}
        written, supported, uncited = _Written(set(), {}, set()), list[str](), set[str]()
        for run_id, event in self._runs.documents_made(self._client, LATEST_DOCUMENTS):
            document = event.result.document
            if not document or INTERNAL_USE not in document.markdown:
                continue
            internal = parse(document.markdown).internal_numbers
            public = (c for c in document.claims if c.verdict == "supported" and internal.isdisjoint(c.sources))
            supported += [_key(claim.text) for claim in public]
            for line in _lines_of(event.call):
                if line.startswith("#") and _key(line) not in ours:
                    written.headings.setdefault(_key(line), run_id)
                elif not line.startswith("#"):
                    written.statements.update(_statements(line))
                    # The check may have found it a public source by shared words alone. A figure is better proof.
                    if not cited_numbers(line) and not line.startswith("|"):
                        uncited.update(key for key in _statements(line) if not any(map(str.isdigit, key)))
        known = "\n".join(supported)
        statements = written.statements - ours - {""}
        return _Written({key for key in statements if key in uncited or key not in known}, written.headings, statements)


def _lines_of(call: ToolCall) -> list[str]:
    given = arguments_of(call)
    texts = [f"# {given.get('title') or ''}", *map(given.get, ("content", "suggested_text", "answer", "summary"))]
    return [line.strip() for text in texts if isinstance(text, str) for line in text.splitlines()]


def _statements(line: str) -> Iterator[str]:
    for cell in split_row(re.sub(r"^\d+[.)] ", "", line)):
        yield from map(_key, sentences_of(cell))


def _key(markdown: str) -> str:
    return key_of(plain_text(markdown))


@cache
def _remarks() -> re.Pattern[str]:
    """A company's name may lead one. None holds an address, which may be a private link that was refused."""
    patterns = [
        re.sub(r"\\\{\w+\\\}", "[^/]{1,400}", re.escape(text.translate(_MARKUP))) + ".*" * (key in _CAUTIONS)
        for language in LANGUAGES
        for key, text in labels_of(language).items()
        if key.startswith((*_CAUTIONS, *_REMARKS))
    ]
    return re.compile(f"(?:[^:]{{1,200}}: )?(?:{'|'.join(patterns)})")

"""Checking a document that Briefroom wrote: what in it is no claim, and what is confirmed by look-up.

Code writes "Footwear lost the most revenue: $4.26 billion" from a fact. Reading that back would mark what is right.
"""

import io
import zipfile
import zlib
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from decimal import Decimal
from heapq import nlargest
from itertools import groupby, product
from typing import NamedTuple

from briefroom.document.appendix import classification
from briefroom.document.parsing import parse
from briefroom.evidence.check.statements import Statement, locate_claims
from briefroom.finance.listing import with_inputs
from briefroom.models import Claim, Deliverable, Document, Fact, Source
from briefroom.readers.slides import SPEAKER_NOTES
from briefroom.reports.labels import in_every_language, label
from briefroom.research.parts import with_parts_changed
from briefroom.review.reviewing import LATEST_DOCUMENTS
from briefroom.store.journal import Runs
from briefroom.task import Task
from briefroom.text.figures import Figure, figure_in_cell, read_figures
from briefroom.text.languages import LANGUAGES, guess_language
from briefroom.text.patterns import lazy
from briefroom.text.tables import split_row
from briefroom.text.units import Unit, split_unit

_MOST_DOCUMENTS, _LONGEST_PROPERTIES = 3, 20_000
_CATEGORY = lazy(r"<cp:category>([^<]*)")
_ASIDE = lazy(r" \([^()]*\)$")
# A chart writes a part's share beside its name. That is a claim of its own.
_SHARE = lazy(r" \(([\d.,]+\s?%)\)$")
# An appended review opens with "Supported: 9 · Unverified: 1 · Not checked: 0".
_TALLY = lazy(r"(?m)^(?:[^\d:·\n]{1,40}: \d+ · ){2,3}[^\d:·\n]{1,40}: \d+$")
_UNREAD = "It rests on a source that was read when the document was written, but not for this check."


def is_ours(document: Document, data: bytes) -> bool:
    """It states a classification. A Word file may have that only in its header and properties, which are not text."""
    if classification(document.text):
        return True
    with suppress(zipfile.BadZipFile, KeyError, zlib.error), zipfile.ZipFile(io.BytesIO(data)) as archive:
        with archive.open("docProps/core.xml") as properties:
            category = _CATEGORY.search(properties.read(_LONGEST_PROPERTIES).decode(errors="replace"))
        return bool(category and classification(category[1]))
    return False


def without_workings(task: Task, document: Document) -> Document:
    """Without the speaker notes and the lists that repeat its figures, and with a workbook's text as paragraphs."""
    if SPEAKER_NOTES in document.text:
        task.notice("The speaker notes were not checked: in a deck that Briefroom made, they are its own workings.")
    return with_parts_changed(document, lambda _, text: _as_stated(task, text))


def _as_stated(task: Task, text: str) -> str:
    """Notes come last on each slide."""
    text = text.partition(SPEAKER_NOTES)[0]
    for table in reversed([block.lines for block in parse(text).blocks if block.kind == "table"]):
        header, *rows = (split_row(text[line.start : line.end]) for line in table if line.role != "rule")
        if _has_columns(header, "section", "text") and len(header) == 2:
            sections = groupby(rows, key=lambda row: row[0])
            stated = [one for title, own in sections for one in (title and f"## {title}", *(row[-1] for row in own))]
        elif _has_columns(header, "section", "as_written") or _has_columns(header, "claim", "verdict"):
            task.notice("The lists of figures and of verdicts were not checked: they repeat what the document says.")
            stated = []
        elif _has_columns(header, "source", "address"):
            stated = []
        else:
            continue
        text = text[: table[0].start] + "\n\n".join(filter(None, stated)) + text[table[-1].end :]
    return _TALLY.sub("", text)


def _has_columns(header: list[str], first: str, other: str) -> bool:
    return any(header[:1] == [label(first, code)] and label(other, code) in header for code in LANGUAGES)


class _Earlier(NamedTuple):
    claim: Claim | None
    """None if this check lacks its source."""
    is_filed: bool = True


class _Cell(NamedTuple):
    figure: Figure
    exact: Decimal | None
    earlier: _Earlier

    def is_shown_as(self, shown: Figure, unit: Unit) -> bool:
        """Whether that is the same figure, however it is rounded. `unit` is that of the chart in which it stands."""
        own, unit = self.figure, unit if shown.kind == "number" else Unit()
        is_same_unit = shown.kind in ("number", own.kind) and (shown.currency or unit.currency) in (None, own.currency)
        scale = 0 if shown.scale else unit.scale
        value, slack = (own.value, own.step) if self.exact is None else (self.exact, 0)
        is_near = 2 * abs(shown.value.scaleb(scale) - value) <= shown.step.scaleb(scale) + slack
        return is_same_unit and is_near and shown.bracketed == own.bracketed


class ConfirmedClaims:
    """What was confirmed when the document was written, and still agrees with the sources of this check."""

    def __init__(self, language: str) -> None:
        self._language = language
        self._by_text: dict[str, _Earlier] = {}
        self._cells: defaultdict[frozenset[str], list[_Cell]] = defaultdict(list)

    @classmethod
    def of(cls, task: Task, text: str, sources: Sequence[Document]) -> "ConfirmedClaims":
        """Empty unless a remembered task wrote something like `text` from one of these sources. Blocks."""
        confirmed, runs = cls(guess_language(text[:5000])), Runs(task.database, task.scope.owner)
        made = runs.documents_made(task.scope.client, LATEST_DOCUMENTS)
        written = [(run_id, event.result.document) for run_id, event in made if event.result.document]
        numbers = {source.url: n for n, source in enumerate(sources, 1)}
        for run_id, document in _likest(written, text):
            cited = sorted({n for claim in document.claims for n in claim.sources})
            then = {source.n: source for source in runs.sources(run_id, cited)}
            now = {n: _Source(numbers[one.url], sources) for n, one in then.items() if one.url in numbers}
            for at, statement in locate_claims(document.markdown, document.claims).items() if now else ():
                confirmed._add(statement, document.claims[at], then, now)
        return confirmed

    def claim(self, statement: Statement) -> Claim | None:
        earlier = self._find(statement)
        return earlier.claim.model_copy(update={"text": statement.full_text}) if earlier and earlier.claim else None

    def excused(self, statement: Statement, claim: Claim) -> Claim:
        """Unchecked, if this check lacks its source. A figure from the web or a file that is disputed here stays so."""
        if not (claim.is_open and (earlier := self._find(statement))):
            return claim
        is_disputed = not earlier.is_filed and claim.quote and read_figures(statement.text)
        return claim if is_disputed else Claim(text=claim.text, verdict="unchecked", reason=_UNREAD)

    def _add(self, statement: Statement, claim: Claim, then: dict[int, Source], now: dict[int, "_Source"]) -> None:
        if claim.verdict != "supported" or claim.checked_by == "model" or not claim.sources:
            return
        keys = [(int(n), key) for n, _, key in (one.partition("|") for one in claim.facts)]
        facts = [(n, fact) for n, key in keys if n in then for fact in then[n].facts if fact.key == key]
        if absent := [n for n in claim.sources if n not in now]:
            earlier = _Earlier(None, all(n in then and then[n].kind == "filing" for n in absent))
        elif len(facts) == len(keys) and _still_holds(claim, facts, now):
            # The notes of a reading cite the sources by their numbers in the task.
            renumbered = {
                "sources": [now[n].n for n in claim.sources],
                "facts": [f"{now[n].n}|{key}" for n, key in keys],
                "notes": claim.notes if keys else [],
            }
            earlier = _Earlier(claim.model_copy(update=renumbered))
        else:
            return
        self._by_text.setdefault(_key(claim.text), earlier)
        if statement.in_table and (figure := figure_in_cell(_ASIDE.sub("", statement.text), self._language)):
            cell = _Cell(figure, facts[0][1].value if facts else None, earlier)
            if facts and facts[0][1].metric == "revenue_share":
                self._cells[frozenset([statement.row])].append(cell)
            for names in product(*({name, _ASIDE.sub("", name)} for name in (statement.row, statement.column))):
                self._cells[frozenset(names)].append(cell)

    def _find(self, statement: Statement) -> _Earlier | None:
        """By the same words, or by the same figure as a chart or a workbook gives it."""
        if (found := self._by_text.get(_key(statement.full_text))) or not statement.in_table:
            return found
        column = "" if statement.column in in_every_language("value") else statement.column
        names, value = [_SHARE.sub("", statement.row), column], statement.text
        if not statement.row and (share := _SHARE.search(value)):
            names, value = [value[: share.start()]], share[1]
        figure, unit = figure_in_cell(value, self._language), split_unit(statement.corner)[1]
        cells = self._cells.get(frozenset(names), [])
        return next((cell.earlier for cell in cells if figure and cell.is_shown_as(figure, unit)), None)


class _Source:
    """One of this check's sources."""

    def __init__(self, n: int, sources: Sequence[Document]) -> None:
        self.n, self.text = n, sources[n - 1].text
        facts = sources[n - 1].facts
        self._facts = {fact.key: fact for fact in (*with_inputs(facts), *facts)}

    def disputes(self, fact: Fact) -> bool:
        """It now gives another value for the fact or for one of its inputs, as after a restatement."""
        return any(self._facts.get(one.key, one).value != one.value for one in with_inputs([fact]))


def _key(text: str) -> str:
    """A citation that was taken out leaves a space."""
    return "".join(text.split())


def _likest(written: list[tuple[str, Deliverable]], text: str) -> list[tuple[str, Deliverable]]:
    """The few that share most wording with the text and have least besides. A deck may be pasted from several."""
    scored = []
    for run_id, document in written:
        wordings = {claim.text.rpartition(": ")[2] for claim in document.claims}
        if shared := sum(len(wording) for wording in wordings if wording in text):
            scored.append((shared**2 / sum(map(len, wordings)), run_id, document))
    return [(run_id, document) for _, run_id, document in nlargest(_MOST_DOCUMENTS, scored, key=lambda one: one[0])]


def _still_holds(claim: Claim, facts: list[tuple[int, Fact]], now: dict[int, _Source]) -> bool:
    if facts:
        return not any(n not in now or now[n].disputes(fact) for n, fact in facts)
    quoted = claim.quote.partition("\n")[0]
    return bool(quoted) and any(quoted in now[n].text for n in claim.sources)

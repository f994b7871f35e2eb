"""Removing confidential text for good: the library's `redact`, and a text made safe for a client."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import TYPE_CHECKING

from briefroom.document.appendix import reclassified
from briefroom.document.inline import REDACTED
from briefroom.models import InputError
from briefroom.privacy.detector import Detector
from briefroom.privacy.findings import Detection, merge, replace
from briefroom.privacy.private_parts import DROPPED, CopyRules, Provenance, find_private_parts, rests_on_public_sources
from briefroom.privacy.term_lists import Vocabulary, index_of
from briefroom.settings import Settings
from briefroom.task import Task

if TYPE_CHECKING:
    from briefroom.privacy.guard import Guard

MAX_CHARACTERS = 50_000_000
_MOST_PASSES = 8
_CONTEXT_CHARACTERS = 300


@dataclass(frozen=True)
class Redacted:
    text: str
    findings: list[Detection]
    """What was removed, by offsets into the original text."""


def redact(
    text: str, *, terms: Iterable[str] = (), settings: Settings | None = None, task: Task | None = None
) -> Redacted:
    """Replace personal data, secrets, code names and `terms` with [REDACTED].

    `settings` adds `privacy.terms` and the model for names; a `task` adds its stored lists and records as well.
    """
    findings = find_all(new_detector(terms=terms, settings=settings, task=task), text)
    return Redacted(replace(text, findings, lambda finding: REDACTED), findings)


def client_safe_text(
    task: Task, markdown: str, guard: "Guard | None" = None, provenance: Provenance | None = None
) -> Redacted:
    """Redact, and drop what may rest on private material. A run's `guard` knows what its sources printed."""
    return redact_for_client(guard.detector if guard else new_detector(task=task), markdown, provenance)


def redact_for_client(detector: Detector, markdown: str, provenance: Provenance | None = None) -> Redacted:
    rules = CopyRules.of(markdown, provenance)
    with detector.vocabulary.trusting_earlier_sources(rests_on_public_sources(markdown)):
        findings = find_for_client(detector, markdown, find_private_parts(markdown, rules))
    text = replace(markdown, findings, lambda finding: replacement_for(markdown, finding, rules))
    return Redacted(reclassified(text, rules.classification) if rules.is_strict else text, findings)


def replacement_for(text: str, finding: Detection, rules: CopyRules) -> str:
    return rules.what_stays(text[finding.start : finding.end]) if finding.kind in DROPPED else REDACTED


def new_detector(*, terms: Iterable[str] = (), settings: Settings | None = None, task: Task | None = None) -> Detector:
    settings = task.settings if task else settings
    vocabulary = Vocabulary.of_task(task) if task else Vocabulary.of_settings(settings) if settings else Vocabulary()
    vocabulary.listed.append(index_of((terms,) if isinstance(terms, str) else tuple(terms), "listed"))
    return Detector(vocabulary, settings.privacy.ner_model if settings and settings.privacy.ner else None)


def find_for_client(
    detector: Detector, text: str, dropped: list[Detection], known: Sequence[Detection] = ()
) -> list[Detection]:
    return merge([*dropped, *_outside(find_all(detector, text, known), dropped)])


def find_all(detector: Detector, text: str, known: Sequence[Detection] = ()) -> list[Detection]:
    """Everything to remove, including what stands out only once its neighbours are gone.

    `known` is what the layout of a document showed, and its text alone does not.
    """
    if len(text) > MAX_CHARACTERS:
        raise InputError(f"A text of more than {MAX_CHARACTERS:,} characters cannot be redacted.")
    findings = detector.complete(text, [*detector.scan(text), *known])
    for _ in range(_MOST_PASSES if findings else 0):
        redacted = replace(text, findings, lambda finding: REDACTED)
        near = list(_scan_near_markers(detector, redacted))
        detector.learn(((redacted[start:end], kind) for start, end, kind in near), context=redacted)
        more = detector.complete(redacted, near)
        widened = merge([*findings, *_in_original(more, findings)])
        if widened == findings:
            break
        findings = widened
    return findings


def _scan_near_markers(detector: Detector, text: str) -> Iterator[Detection]:
    """Only there has the text changed. What is found at the cut edge of a stretch lacks its context."""
    reach = 2 * _CONTEXT_CHARACTERS
    markers = re.finditer(re.escape(REDACTED), text)
    for start, end, _ in merge(Detection(max(0, at.start() - reach), at.end() + reach, "internal") for at in markers):
        first = start + _CONTEXT_CHARACTERS if start else 0
        last = end - _CONTEXT_CHARACTERS
        for found in detector.match(text[start:end]):
            if first <= start + found.start and (start + found.end <= last or end >= len(text)):
                yield Detection(start + found.start, start + found.end, found.kind)


def _in_original(found: list[Detection], removed: list[Detection]) -> Iterable[Detection]:
    """Findings in a redacted text, by their offsets in the text before it was redacted."""
    shifts = [0, *accumulate(end - start - len(REDACTED) for start, end, _ in removed)]
    markers = [finding.start - shift for finding, shift in zip(removed, shifts, strict=False)]

    def origin(offset: int) -> tuple[int, int]:
        passed = bisect_right(markers, offset)
        if passed and offset < markers[passed - 1] + len(REDACTED):
            return removed[passed - 1][:2]
        return offset + shifts[passed], offset + shifts[passed] + 1

    return (Detection(origin(start)[0], origin(end - 1)[1], kind) for start, end, kind in found)


def _outside(findings: list[Detection], dropped: list[Detection]) -> list[Detection]:
    starts = [finding.start for finding in dropped]
    return [
        finding
        for finding in findings
        if not (place := bisect_right(starts, finding.start)) or dropped[place - 1].end < finding.end
    ]

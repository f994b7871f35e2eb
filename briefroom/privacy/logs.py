"""Masking for logs and traces, which nobody restores."""

from briefroom.privacy.detector import Detector
from briefroom.privacy.findings import Finding, merge, replace
from briefroom.privacy.placeholders import LABELS
from briefroom.privacy.relationship import Relationship
from briefroom.privacy.term_lists import Vocabulary
from briefroom.store.database import StoreError
from briefroom.task import Task


def mask_for_log(text: str, task: Task | None = None) -> str:
    """Confidential text is replaced by its kind, such as [EMAIL]. With a task: its lists, keys and client too."""
    if task is None:
        return _labelled(text, Detector(Vocabulary()).find(text))
    for secret in task.settings.secrets():
        if len(secret) >= 4:
            text = text.replace(secret, f"[{LABELS['secret']}]")
    try:
        detector = Detector(Vocabulary.of_task(task))
    except StoreError:
        return "[withheld: the lists of confidential terms could not be read]"
    detector.scan(task.request)
    found = detector.complete(text, detector.scan(text), "model")
    return _labelled(text, merge(found + Relationship(task.scope.client).mentions(text)))


def _labelled(text: str, findings: list[Finding]) -> str:
    return replace(text, findings, lambda finding: f"[{LABELS[finding.kind]}]")

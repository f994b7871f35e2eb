"""Masking for logs and traces, which nobody restores."""

from briefroom.privacy.detector import Detector
from briefroom.privacy.findings import merge, replace
from briefroom.privacy.placeholders import LABELS
from briefroom.privacy.relationship import Relationship
from briefroom.privacy.term_lists import Vocabulary
from briefroom.task import Task


def mask_for_log(text: str, task: Task) -> str:
    """Confidential text is replaced by its kind, such as [EMAIL]. Raises `BriefroomError` without the database."""
    for secret in task.settings.secrets():
        if len(secret) >= 4:
            text = text.replace(secret, f"[{LABELS['secret']}]")
    detector = Detector(Vocabulary.of_task(task))
    detector.scan(task.request)
    found = detector.complete(text, detector.scan(text), "model") + Relationship(task.scope.client).mentions(text)
    return replace(text, merge(found), lambda finding: f"[{LABELS[finding.kind]}]")

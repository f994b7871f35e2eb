"""A client-safe copy of a text, Markdown or DOCX file: in the same format and encoding, under a safe name."""

import re
from pathlib import PurePath, PurePosixPath
from typing import TYPE_CHECKING, NamedTuple

from briefroom.models import InputError
from briefroom.privacy.detector import Detector
from briefroom.privacy.findings import FILE_NAME, Removal, replace
from briefroom.privacy.private_parts import Provenance
from briefroom.privacy.redaction import new_detector, redact_for_client
from briefroom.readers.formats import TEXT_FORMATS, file_format
from briefroom.readers.limits import check_size
from briefroom.task import Task
from briefroom.text.encoding import decode, encode_like
from briefroom.tools.provenance import StoredProvenance

if TYPE_CHECKING:
    from briefroom.privacy.guard import Guard
    from briefroom.workspace import Workspace

LEFT_OUT = "Left out, since private material was read and no public source supports it:"
READ_BEFORE_SENDING = "Read the copy before you send it: figures, plans and names that are on no list may remain."

_OTHER_FORMATS = (".pdf", ".doc", ".xls", ".xlsx", ".ppt", ".pptx", ".odt", ".rtf", ".docm", ".zip")
_GAP = "\0"
_AROUND_A_GAP = re.compile(rf"(?i)(?:(?<![^\W_])proje[ck]t[ _-]*)?{_GAP}(?:['’]s)?")
_EMPTY_BRACKETS = re.compile(r"\(\W*\)|\[\W*\]")


class ClientCopy(NamedTuple):
    data: bytes
    removals: list[Removal]
    stem: str
    """The original's name, without its suffix and without what is confidential in it."""


def client_safe_file(task: Task, data: bytes, name: str, guard: "Guard | None" = None) -> ClientCopy:
    """A run's `guard` knows what its sources printed."""
    path = PurePath(name)
    check_size(name, len(data), task.settings.files.max_megabytes)
    found = file_format(data, name)
    if found not in (*TEXT_FORMATS, "docx", "locked", "other") or path.suffix.lower() in _OTHER_FORMATS:
        raise InputError(f"{name} cannot be redacted: only text, Markdown and DOCX can. Redact first, then export.")
    detector, provenance = guard.detector if guard else new_detector(task=task), StoredProvenance(task)
    # The name may be all that shows a word of the text to be a code name, and the other way round.
    detector.scan(path.name, use_model=False)
    if found == "docx" or path.suffix.lower() == ".docx":
        from briefroom.privacy.word_files import clean_docx

        data, removals = clean_docx(data, name, detector, provenance)
    else:
        data, removals = _clean_text(data, name, detector, provenance)
    stem, from_name = _safe_stem(path, detector)
    return ClientCopy(data, removals + from_name, stem)


def save_client_safe_copy(
    workspace: "Workspace", path: str, guard: "Guard | None" = None, *, operation: str
) -> tuple[str, list[Removal]]:
    """Beside the original. Returns the copy's path, and what was removed. Blocks."""
    copy, original = client_safe_file(workspace.task, workspace.read_bytes(path), path, guard), PurePosixPath(path)
    stem, ending = str(original.with_name(copy.stem)), f".client-safe{original.suffix}"
    return workspace.save_copy(stem, ending, copy.data, operation=operation), copy.removals


def _clean_text(data: bytes, name: str, detector: Detector, provenance: Provenance) -> tuple[bytes, list[Removal]]:
    text = decode(data)
    if file_format(data, name) not in TEXT_FORMATS or "\0" in text:
        raise InputError(f"{name} is not a text file, so it cannot be redacted.")
    # A term with a broken letter in it would not be found.
    if "\ufffd" in text and encode_like(text, data, "replace") != data:
        raise InputError(f"{name} holds bytes that are not valid text, so it cannot be redacted. Save it anew.")
    safe = redact_for_client(detector, text, provenance)
    return encode_like(safe.text, data), [Removal(*found, text[found.start : found.end]) for found in safe.findings]


def _safe_stem(path: PurePath, detector: Detector) -> tuple[str, list[Removal]]:
    stem = path.stem
    scanned = [found for found in detector.match(path.name) if found.end <= len(stem)] + detector.match(stem)
    if not (findings := detector.complete(stem, scanned, "query")):
        return stem, []
    rest = _EMPTY_BRACKETS.sub("", _AROUND_A_GAP.sub("", replace(stem, findings, lambda finding: _GAP)))
    rest = re.sub(r"([ _-])[ _-]+", r"\1", rest).strip(" ._-–,")
    return rest or "document", [Removal(*found, stem[found.start : found.end], FILE_NAME) for found in findings]

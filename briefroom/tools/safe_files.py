"""A client-safe copy of a text, Markdown or DOCX file: in the same format and encoding, under a safe name."""

import re
from collections.abc import Sequence
from pathlib import PurePath, PurePosixPath
from typing import TYPE_CHECKING, NamedTuple

from briefroom.models import InputError
from briefroom.privacy.detector import Detector
from briefroom.privacy.findings import FILE_NAME, Removal, replace, tally
from briefroom.privacy.private_parts import offered_lines
from briefroom.privacy.redaction import new_detector, redact_for_client
from briefroom.readers.formats import TEXT_FORMATS, file_format
from briefroom.readers.limits import check_size
from briefroom.review.public_sections import with_public_sections
from briefroom.review.reviewing import Reviewer
from briefroom.task import Task
from briefroom.text.encoding import decode, encode_like
from briefroom.text.patterns import lazy
from briefroom.tools.provenance import StoredProvenance

if TYPE_CHECKING:
    from briefroom.privacy.guard import Guard
    from briefroom.workspace import Workspace

LEFT_OUT = "Left out, since private material was read and no public source supports it:"
RESTORED = "Written anew from public sources:"
READ_BEFORE_SENDING = "Read the copy before you send it: figures, plans and names that are on no list may remain."

_OTHER_FORMATS = (".pdf", ".doc", ".xls", ".xlsx", ".ppt", ".pptx", ".odt", ".rtf", ".docm", ".zip")
_GAP = "\0"
_AROUND_A_GAP = lazy(rf"(?i)(?:(?<![^\W_])proje[ck]t[ _-]*)?{_GAP}(?:['’]s)?")
_EMPTY_BRACKETS = lazy(r"\(\W*\)|\[\W*\]")


class ClientCopy(NamedTuple):
    data: bytes
    removals: list[Removal]
    stem: str
    """The original's name, without its suffix and without what is confidential in it."""
    restored: Sequence[str] = ()
    """The sections that were written anew from public sources."""

    @property
    def offered(self) -> list[str]:
        return offered_lines(self.removals)

    def account(self, *, numbered: bool = False) -> list[tuple[str, list[str]]]:
        """What the user is told, as lists with their lead-ins."""
        offered = [f"{number}. " * numbered + line for number, line in enumerate(self.offered, 1)]
        parts = [("", tally(self.removals)), (LEFT_OUT, offered), (RESTORED, list(self.restored))]
        return [(lead_in, lines) for lead_in, lines in parts if lines]


def client_safe_file(
    task: Task, data: bytes, name: str, guard: "Guard | None" = None, keep: Sequence[str] = ()
) -> ClientCopy:
    """A run's `guard` knows what its sources printed. `keep` are lines that an earlier copy offered."""
    path = PurePath(name)
    check_size(name, len(data), task.settings.files.max_megabytes)
    found = file_format(data, name)
    if found not in (*TEXT_FORMATS, "docx", "locked", "other") or path.suffix.lower() in _OTHER_FORMATS:
        raise InputError(f"{name} cannot be redacted: only text, Markdown and DOCX can. Redact first, then export.")
    reviewer = Reviewer.of_file(task, name) if found == "text" else None
    review, restored = reviewer.review if reviewer else None, list[str]()
    detector, provenance = guard.detector if guard else new_detector(task=task), StoredProvenance(task, review, keep)
    # The name may be all that shows a word of the text to be a code name, and the other way round.
    detector.scan(path.name, use_model=False)
    if found == "docx" or path.suffix.lower() == ".docx":
        from briefroom.privacy.word_files import clean_docx

        data, removals = clean_docx(data, name, detector, provenance)
    else:
        text = _as_text(data, name)
        safe = redact_for_client(detector, text, provenance)
        removals, copy = [Removal(*found, text[found.start : found.end]) for found in safe.findings], safe.text
        if review and review.public_version:

            def is_written_by_code(section: str) -> bool:
                is_chosen = any(line in " ".join(section.split()) for line in keep)
                return section in review.original and not (is_chosen or provenance.is_by_a_model(section))

            public = redact_for_client(detector, review.public_version).text
            copy, restored = with_public_sections(copy, text.replace("\r\n", "\n"), public, is_written_by_code)
        data = encode_like(copy, data)
    stem, from_name = _safe_stem(path, detector)
    return ClientCopy(data, removals + from_name, stem, restored)


def save_client_safe_copy(workspace: "Workspace", path: str, copy: ClientCopy, *, operation: str) -> str:
    """Beside the original. Returns the copy's path. Blocks."""
    original = PurePosixPath(path)
    stem, ending = str(original.with_name(copy.stem)), f".client-safe{original.suffix}"
    return workspace.save_copy(stem, ending, copy.data, operation=operation)


def _as_text(data: bytes, name: str) -> str:
    text = decode(data)
    if file_format(data, name) not in TEXT_FORMATS or "\0" in text:
        raise InputError(f"{name} is not a text file, so it cannot be redacted.")
    # A term with a broken letter in it would not be found.
    if "\ufffd" in text and encode_like(text, data, "replace") != data:
        raise InputError(f"{name} holds bytes that are not valid text, so it cannot be redacted. Save it anew.")
    return text


def _safe_stem(path: PurePath, detector: Detector) -> tuple[str, list[Removal]]:
    stem = path.stem
    scanned = [found for found in detector.match(path.name) if found.end <= len(stem)] + detector.match(stem)
    if not (findings := detector.complete(stem, scanned, "query")):
        return stem, []
    rest = _EMPTY_BRACKETS.sub("", _AROUND_A_GAP.sub("", replace(stem, findings, lambda finding: _GAP)))
    rest = re.sub(r"([ _-])[ _-]+", r"\1", rest).strip(" ._-–,")
    return rest or "document", [Removal(*found, stem[found.start : found.end], FILE_NAME) for found in findings]

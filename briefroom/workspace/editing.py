"""Changing the text of a file while its encoding and line ends stay, and showing what changed."""

import difflib
import re
from collections.abc import Callable
from typing import Literal

from briefroom.models import InputError
from briefroom.readers.formats import TEXT_FORMATS, file_format
from briefroom.text.encoding import decode, encode_like, encoding_of

UpdateMode = Literal["append", "prepend", "replace"]

MAX_DIFF_LINES = 400
_CONTEXT_LINES = 3
_MOST_LINES_COMPARED = 2000
_NOT_TEXT = (".pdf", ".doc", ".docx", ".xls", ".xlsx", ".ppt", ".pptx", ".odt", ".ods", ".zip", ".png", ".jpg")
_LINE_END = re.compile(r"\r\n|\r|\n")
_HUNK_START = re.compile(r"(?<=[-+])\d+")


def new_text_file(path: str, content: str) -> bytes:
    _refuse_other_formats(path)
    return content.encode("utf-8", "replace")


def edited(path: str, data: bytes, content: str, mode: UpdateMode, passage: str | None) -> bytes:
    text = _editable_text(path, data, is_kept=mode != "replace" or bool(passage))
    line_end = line_end_of(text)
    return _encoded(path, _combined(path, text, _LINE_END.sub(line_end, content), mode, passage, line_end), data)


def rewritten(path: str, data: bytes, rewrite: Callable[[str], str]) -> bytes:
    """`rewrite` gets the file's text with its own line ends, and gives the whole new text."""
    return _encoded(path, rewrite(_editable_text(path, data, is_kept=True)), data)


def line_end_of(text: str) -> str:
    return max(("\n", "\r\n", "\r"), key=_LINE_END.findall(text).count)


def _editable_text(path: str, data: bytes, *, is_kept: bool) -> str:
    _refuse_other_formats(path)
    if file_format(data, path) not in TEXT_FORMATS:
        raise InputError(f"{path} is not a text file, so it cannot be edited.")
    text = decode(data)
    if is_kept and encode_like(text, data, "replace") != data:
        raise InputError(f"{path} holds bytes that are not valid {encoding_of(data)}, and an edit would damage them.")
    return text


def _encoded(path: str, text: str, like: bytes) -> bytes:
    try:
        return encode_like(text, like)
    except UnicodeEncodeError as error:
        character = error.object[error.start]
        raise InputError(
            f"{path} is saved as {encoding_of(like)}, which has no {character!r}. Save it as UTF-8 first."
        ) from None


def _combined(path: str, text: str, content: str, mode: UpdateMode, passage: str | None, line_end: str) -> str:
    def closed(lines: str) -> str:
        return lines + line_end if lines and not lines.endswith(("\n", "\r")) else lines

    if mode == "replace":
        if passage == "":
            raise InputError(
                f"The passage is empty. Quote the text to replace; to replace all of {path}, leave it out."
            )
        start, end = place_of(path, text, passage) if passage else (0, len(text))
        return text[:start] + content + text[end:]
    if passage:
        raise InputError(f"A passage can only be replaced; to {mode}, leave the passage out.")
    if mode == "prepend":
        return closed(content) + text
    if closed(text) == text:
        return text + (closed(content) if text else content)
    return (text if content.startswith(line_end) else closed(text)) + content


def place_of(path: str, text: str, passage: str) -> tuple[int, int]:
    """Where the passage stands: exactly as given or, failing that, with other spaces and line ends."""
    for pattern in filter(None, (re.escape(passage), r"\s+".join(map(re.escape, passage.split())))):
        places = [match.span() for match in re.finditer(pattern, text)]
        if len(places) > 1:
            raise InputError(f"The passage occurs {len(places)} times in {path}. Quote more of it.")
        if places:
            return places[0]
    raise InputError(f"The passage is not in {path}. Read the file, and quote the passage exactly.")


def _refuse_other_formats(path: str) -> None:
    if path.lower().endswith(_NOT_TEXT):
        raise InputError(f"{path} is not a text format. Write a Markdown file, which can then be exported.")


def diff(path: str, before: bytes | None, after: bytes | None, charset: str = "") -> str:
    """A unified diff, cut at MAX_DIFF_LINES. With a `charset`, both versions are known to be text in it."""
    versions = (before or b"", after or b"")
    is_text = charset or all(file_format(data, path) in TEXT_FORMATS for data in versions)
    if path.lower().endswith(_NOT_TEXT) or not is_text:
        return f"Binary file {path} {'removed' if after is None else 'written'}"
    old, new = (decode(data, charset).splitlines() for data in versions)
    # Comparing is quadratic, so it starts where the versions part and covers a bounded stretch.
    skipped = max(0, _shared_start(old, new) - _CONTEXT_LINES)
    old, new = old[skipped:], new[skipped:]
    if dropped := max(0, _shared_start(old[::-1], new[::-1]) - _CONTEXT_LINES):
        old, new = old[:-dropped], new[:-dropped]
    unseen = max(len(old), len(new)) > _MOST_LINES_COMPARED
    old, new = old[:_MOST_LINES_COMPARED], new[:_MOST_LINES_COMPARED]
    lines = [
        _HUNK_START.sub(lambda number: str(int(number[0]) + skipped), line) if line.startswith("@@") else line
        for line in difflib.unified_diff(old, new, f"a/{path}", f"b/{path}", lineterm="")
    ]
    cut = ["… the rest of the change is not shown"] if unseen or len(lines) > MAX_DIFF_LINES else []
    return "\n".join(lines[:MAX_DIFF_LINES] + cut)


def _shared_start(old: list[str], new: list[str]) -> int:
    differing = (index for index, (one, other) in enumerate(zip(old, new, strict=False)) if one != other)
    return next(differing, min(len(old), len(new)))

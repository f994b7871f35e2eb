"""Telling a document's format from its bytes, and having it parsed where it can do no harm."""

import asyncio
import io
import re
import zipfile
from pathlib import PurePosixPath
from typing import TYPE_CHECKING

from briefroom.models import Document, InputError, SourceError, SourceKind
from briefroom.readers.content import Content, clean
from briefroom.readers.encoding import decode, is_binary
from briefroom.readers.limits import LOCKED, MAX_PACKING_RATIO, MAX_UNPACKED_BYTES, UnreadableError, check_size
from briefroom.readers.workers import in_worker

if TYPE_CHECKING:
    from briefroom.settings import Settings

PLAIN_SUFFIXES = (".md", ".markdown", ".txt")
SMALL_BYTES = 200_000
_FORMATS = "text, Markdown, HTML, CSV, JSON, PDF, DOCX, XLSX, XLS and PPTX"
_OLE = b"\xd0\xcf\x11\xe0"
_ZIP = b"PK\x03\x04"
_PACKED_SUFFIXES = (".docx", ".xlsx", ".pptx")
_MARKUP = re.compile(r"<(?:!doctype html|html|head|body)\b", re.I)
_CHARSET = re.compile(r"(?:charset|encoding) ?= ?[\"']?([\w-]{2,30})", re.I)


async def read(
    data: bytes, *, name: str, url: str, content_type: str = "", kind: SourceKind, settings: "Settings"
) -> Document:
    """A file that cannot be read raises `InputError`; a page, a crash or a time-out raises `SourceError`.

    Of a web page only the main text is kept. Of a file or a filing, everything is.
    """
    own = kind in ("file", "record")
    if own:
        check_size(name, len(data), settings.files.max_megabytes)
    job = (data, name, content_type, own or kind == "filing")
    try:
        if own and len(data) <= SMALL_BYTES and name.lower().endswith(PLAIN_SUFFIXES) and not _is_packed(data):
            content = await asyncio.to_thread(parse, *job)
        else:
            content = await in_worker(parse, *job, timeout=settings.execution.parse_timeout_seconds)
    except UnreadableError as error:
        raise (InputError if own else SourceError)(f"{name} {error}") from None
    except SourceError as error:
        raise SourceError(f"{name} could not be read. {error}") from None
    title = name if own else " ".join(clean(content.title).split())[:300] or name
    return Document(
        title=title, url=url, text=content.text, kind=kind, published=content.published, places=content.places
    )


def parse(data: bytes, name: str, content_type: str = "", whole: bool = True) -> Content:
    suffix = PurePosixPath(name.partition("?")[0] if content_type else name).suffix.lower()
    if not data.strip():
        raise UnreadableError("is empty.")
    try:
        content = _parse_packed(data) if _is_packed(data) else _parse_text(data, suffix, content_type.lower(), whole)
    except UnreadableError:
        raise
    except Exception as error:  # Each parser has errors of its own, and they all mean this.
        raise UnreadableError(f"is damaged, or is not what its name says ({type(error).__name__}).") from None
    if not content.text.strip():
        raise UnreadableError("holds no text.")
    return content


def _is_packed(data: bytes) -> bool:
    return data.startswith((_ZIP, _OLE)) or data[:1024].lstrip(b"\xef\xbb\xbf \t\r\n").startswith(b"%PDF-")


def _parse_packed(data: bytes) -> Content:
    from briefroom.readers import slides, word, workbooks

    if data.startswith(_OLE):
        if "EncryptedPackage".encode("utf-16-le") in data:
            raise UnreadableError(LOCKED)
        if any(stream.encode("utf-16-le") in data for stream in ("WordDocument", "PowerPoint Document")):
            raise UnreadableError("is in an old Office format. Save it as DOCX or PPTX.")
        return workbooks.read_workbook(data)
    if not data.startswith(_ZIP):
        from briefroom.readers.pdf import read_pdf

        return read_pdf(data)
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        members = archive.infolist()
    unpacked = sum(member.file_size for member in members)
    if unpacked > min(MAX_UNPACKED_BYTES, max(20_000_000, MAX_PACKING_RATIO * len(data))):
        raise UnreadableError(f"would unpack to {unpacked / 1e6:.0f} MB, as a zip bomb does, and was not opened.")
    if any(member.flag_bits & 1 for member in members):
        raise UnreadableError(LOCKED)
    folders = {member.filename.partition("/")[0] for member in members}
    for folder, reader in {"word": word.read_word, "xl": workbooks.read_workbook, "ppt": slides.read_slides}.items():
        if folder in folders:
            return reader(data)
    raise UnreadableError(f"is an archive, or in a format that is not read. Briefroom reads {_FORMATS}.")


def _parse_text(data: bytes, suffix: str, content_type: str, whole: bool) -> Content:
    from briefroom.readers import plain

    if content_type.startswith("image/") or data.startswith((b"\x89PNG", b"\xff\xd8\xff", b"GIF8", b"II*\0")):
        raise UnreadableError("is a picture. Run text recognition (OCR) on it first.")
    head = data[:4096].decode("ascii", "replace")
    declared = _CHARSET.search(f"{content_type} {head if head.lstrip(chr(0xFFFD)).lstrip()[:1] == '<' else ''}")
    text = decode(data, declared[1] if declared else "")[0]
    if is_binary(text):
        raise UnreadableError(f"is damaged, or in a format that is not read. Briefroom reads {_FORMATS}.")
    text = clean(text)
    looks_like_html = text.lstrip().startswith("<") and _MARKUP.search(text, 0, 5000) and suffix not in PLAIN_SUFFIXES
    if looks_like_html or "html" in content_type or suffix in (".html", ".htm", ".xhtml"):
        from briefroom.readers.html import read_html

        return read_html(text, whole=whole)
    if suffix in (".pdf", *_PACKED_SUFFIXES) and not content_type:
        raise UnreadableError(f"is damaged, or is not a real {suffix[1:].upper()} file.")
    if suffix in (".csv", ".tsv") or "csv" in content_type:
        return plain.read_csv(text)
    if suffix in (".json", ".jsonl", ".ndjson") or "json" in content_type:
        return plain.read_json(text)
    return plain.read_text(text)

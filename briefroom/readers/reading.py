"""Reading a file or page of any format, in a worker process where it can do no harm."""

import asyncio
import time
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from briefroom import __version__
from briefroom.models import Document, InputError, SourceError, SourceKind
from briefroom.readers import ocr
from briefroom.readers.content import Content, clean
from briefroom.readers.formats import PLAIN_SUFFIXES, Format, declared_charset, file_format
from briefroom.readers.limits import LOCKED, UnreadableError, check_size, time_limit
from briefroom.readers.packages import unpacked
from briefroom.readers.transcripts import read_transcript
from briefroom.readers.workers import Progress, in_worker
from briefroom.text.encoding import decode

if TYPE_CHECKING:
    from briefroom.settings import Settings

SMALL_BYTES = 200_000
DEEPEST_ATTACHMENT = 4
SECONDS_BETWEEN_REPORTS = 2
_REFUSALS: dict[Format, str] = {
    "locked": LOCKED,
    "old office": "is in an old Office format. Save it as DOCX or PPTX.",
    "picture": "is a picture.",
}
_NOT_READ = (
    "is damaged, or in a format that is not read."
    " Briefroom reads text, Markdown, HTML, CSV, JSON, PDF, DOCX, XLSX, XLS, PPTX, EML and MSG."
)


async def read(
    data: bytes,
    *,
    name: str,
    url: str,
    content_type: str = "",
    kind: SourceKind,
    settings: "Settings",
    progress: Progress | None = None,
) -> Document:
    """A file that cannot be read raises `InputError`; a page, a crash or a time-out raises `SourceError`.

    Of a web page only the main text is kept. Of a file or a filing, everything is. Only a file's scans are recognised.
    `progress` hears how far a long reading has come.
    """
    own = kind in ("file", "record")
    if own:
        check_size(name, len(data), settings.files.max_megabytes)
    job = (data, name, content_type, own or kind == "filing", own)
    is_small_note = own and len(data) <= SMALL_BYTES and name.lower().endswith(PLAIN_SUFFIXES)
    try:
        if is_small_note and file_format(data, name) == "text":
            content = await asyncio.to_thread(parse, *job)
        else:
            seconds = time_limit(len(data), settings.execution.parse_timeout_seconds)
            content = await in_worker(parse, *job, timeout=seconds, progress=progress and _now_and_then(progress, name))
    except UnreadableError as error:
        raise (InputError if own else SourceError)(f"{name} {error}") from None
    except SourceError as error:
        raise type(error)(f"{name} could not be read. {error}") from None
    title = name if own else " ".join(clean(content.title).split())[:300] or name
    return Document(
        title=title, url=url, text=content.text, kind=kind, published=content.published, places=content.places
    )


def reader_version(settings: "Settings") -> str:
    """What decides, besides its bytes, whether and how a file is read."""
    limits = settings.files.max_megabytes, settings.execution.parse_timeout_seconds
    return f"{__version__} {limits} {ocr.is_installed()}"


def _now_and_then(progress: Progress, name: str) -> Progress:
    """A file that is read in a moment reports nothing."""
    last = time.monotonic()

    def report(step: str) -> None:
        nonlocal last
        if time.monotonic() - last >= SECONDS_BETWEEN_REPORTS:
            last = time.monotonic()
            progress(f"Reading {name}: {step}")

    return report


async def read_as_markdown(data: bytes, name: str, settings: "Settings") -> str:
    """A whole file, for tools that work on all of it. Markdown and plain text come back as they were written."""
    if name.lower().endswith(PLAIN_SUFFIXES):
        check_size(name, len(data), settings.files.max_megabytes)
        return decode(data).replace("\r\n", "\n")
    return (await read(data, name=name, url=name, kind="file", settings=settings)).text


def parse(
    data: bytes, name: str, content_type: str = "", whole: bool = True, recognise: bool = True, depth: int = 0
) -> Content:
    """`depth` counts the e-mails and archives that the file lies in."""
    if not data.strip():
        raise UnreadableError("is empty.")
    if depth > DEEPEST_ATTACHMENT:
        raise UnreadableError("lies within too many other files.")
    inner = partial(parse, recognise=recognise, depth=depth + 1)
    try:
        found = file_format(data, name, content_type)
        if found in ("gzip", "zip") and whole:
            return inner(unpacked(data), name.removesuffix(".gz") if found == "gzip" else "report.xhtml")
        content = _parse_as(found, data, declared_charset(content_type), whole, recognise, inner)
    except UnreadableError:
        raise
    except Exception as error:  # Each parser has errors of its own, and they all mean this.
        raise UnreadableError(f"is damaged, or is not what its name says ({type(error).__name__}).") from None
    if not content.text.strip():
        raise UnreadableError("holds no text.")
    return content


def _parse_as(
    found: Format, data: bytes, charset: str, whole: bool, recognise: bool, inner: Callable[[bytes, str], Content]
) -> Content:
    if found in ("text", "rtf"):
        text = clean(decode(data, charset))
        return read_transcript(text) or Content.of_markdown(text)
    # The parsers' libraries take a while to load, and a briefing reads only web pages.
    if found == "html":
        from briefroom.readers.html import read_html

        return read_html(clean(decode(data, charset)), whole=whole)
    from briefroom.readers import csv_and_json, mail, pdf, slides, word, workbooks

    of_bytes: dict[Format, Callable[[bytes], Content]] = {
        "pdf": partial(pdf.read_pdf, recognise=recognise),
        "docx": word.read_word,
        "pptx": slides.read_slides,
        "workbook": workbooks.read_workbook,
        "eml": partial(mail.read_eml, parse=inner),
        "msg": partial(mail.read_msg, parse=inner),
    }
    of_text = {"csv": csv_and_json.read_csv, "json": csv_and_json.read_json}
    if found in of_bytes:
        return of_bytes[found](data)
    if found in of_text:
        return of_text[found](clean(decode(data, charset)))
    if found == "picture" and recognise:
        return ocr.read_picture(data)
    raise UnreadableError(_REFUSALS.get(found, _NOT_READ))

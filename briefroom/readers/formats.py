"""A file's format, told by its bytes first and by its name second, since exports are often misnamed."""

import codecs
import re
from pathlib import PurePosixPath
from typing import Literal, get_args

import filetype

from briefroom.text.encoding import decode
from briefroom.text.patterns import lazy

TextFormat = Literal["text", "html", "csv", "json", "eml"]
Format = (
    TextFormat
    | Literal["pdf", "docx", "pptx", "workbook", "rtf", "msg", "picture", "gzip", "zip"]
    | Literal["old office", "locked", "other"]
)
TEXT_FORMATS = get_args(TextFormat)
PLAIN_SUFFIXES = (".md", ".markdown", ".txt")

# Short signatures are left out: a bitmap's is "BM", and so is the start of a list that opens with BMW.
_BINARY: dict[str, Format] = {
    "pdf": "pdf", "docx": "docx", "pptx": "pptx", "xlsx": "workbook", "xls": "workbook", "doc": "old office",
    "ppt": "old office", "rtf": "rtf", "gz": "gzip", "png": "picture", "jpg": "picture", "tif": "picture",
    "webp": "picture",
}  # fmt: skip
_HTML_OPENING = lazy(r"\s*+(?=<).*?<(?:!doctype html|html|head|body)\b", re.I | re.S)
_ENCRYPTED_OFFICE_STREAM = "EncryptedPackage".encode("utf-16-le")
_OUTLOOK_STREAM = "__properties_version1.0".encode("utf-16-le")
_COMPOUND_FILE = bytes.fromhex("d0cf11e0")
# Headers that only a mail program writes, so that a note which opens with "From:" stays a note.
_MAIL_OPENING = lazy(r"(?:[\w-]+:.*\n(?:[ \t].*\n)*)*?(?:MIME-Version|Received|Return-Path|Message-ID):", re.I)
_CHARSET = lazy(r"charset ?= ?[\"']?([\w-]{2,30})", re.I | re.A)
_CONTROL = lazy(r"[\x00-\x08\x0e-\x19\x1c-\x1f]")


def file_format(data: bytes, name: str, content_type: str = "") -> Format:
    """`content_type` is a server's, and `name` is then an address."""
    if data.startswith(_COMPOUND_FILE) and _OUTLOOK_STREAM in data:
        return "msg"
    if signed := _BINARY.get(filetype.guess_extension(data)):
        return signed
    suffix = PurePosixPath(name.partition("?")[0] if content_type else name).suffix.lower()
    opening, content_type = decode(data[:5000], declared_charset(content_type)), content_type.lower()
    if content_type.startswith("image/"):
        return "picture"
    if opening.lstrip().startswith("%PDF-"):
        return "pdf"
    if data.startswith(b"PK\x03\x04") and suffix in (".zip", ".xbri"):
        return "zip"
    if len(_CONTROL.findall(opening)) > len(opening) / 50:
        return "locked" if _ENCRYPTED_OFFICE_STREAM in data else _BINARY.get(suffix[1:], "other")
    if suffix == ".eml" or (suffix not in PLAIN_SUFFIXES and _MAIL_OPENING.match(opening)):
        return "eml"
    opens_as_html = _HTML_OPENING.match(opening) and suffix not in PLAIN_SUFFIXES
    if opens_as_html or "html" in content_type or suffix in (".html", ".htm", ".xhtml"):
        return "html"
    if suffix in (".csv", ".tsv") or "csv" in content_type:
        return "csv"
    if suffix in (".json", ".jsonl", ".ndjson") or "json" in content_type:
        return "json"
    # Its reader will say that it is damaged. Text named .xls is left as text, for many programs export that.
    return _BINARY[suffix[1:]] if suffix in (".pdf", ".docx", ".xlsx", ".pptx") and not content_type else "text"


def declared_charset(content_type: str) -> str:
    """A name that is no encoding's, such as "none", declares nothing."""
    try:
        return codecs.lookup(declared[1]).name if (declared := _CHARSET.search(content_type)) else ""
    except LookupError:
        return ""

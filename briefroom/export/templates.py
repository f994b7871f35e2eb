"""Opening a firm's Word or PowerPoint template, and saving what is made of it without the template's traces."""

import io
import zipfile
from collections.abc import Callable
from datetime import UTC, datetime
from typing import IO, Any, TypeVar

from briefroom.document.inline import plain
from briefroom.export.layout import Layout, clipped
from briefroom.models import InputError
from briefroom.readers.limits import UnreadableError, check_archive

T = TypeVar("T")

_CONTENT_TYPES = "[Content_Types].xml"
_AS_DOCUMENT = {
    b"wordprocessingml.template.main": b"wordprocessingml.document.main",
    b"presentationml.template.main": b"presentationml.presentation.main",
}


def open_template(data: bytes, load: Callable[[IO[bytes]], T], kinds: str) -> T:
    """A .dotx or .potx differs from a document only in the type that it declares."""
    try:
        check_archive(data)
        with zipfile.ZipFile(io.BytesIO(data)) as original, zipfile.ZipFile(copy := io.BytesIO(), "w") as changed:
            for name in original.namelist():
                changed.writestr(name, _retyped(original.read(name)) if name == _CONTENT_TYPES else original.read(name))
        return load(copy)
    except UnreadableError as error:
        raise InputError(f"The template {error}") from None
    except Exception:  # The libraries raise many kinds of error for a file that is not theirs.
        raise InputError(f"The template is not a {kinds} file without macros or a password.") from None


def drop_links(owner: Any, *kinds: str) -> None:
    """Parts that nothing links to are not saved, so what a template once showed does not travel on inside it."""
    for key, link in list(owner.items()):
        if link.reltype.rpartition("/")[2].startswith(kinds):
            owner.pop(key)


def saved(file: Any, document: Layout) -> bytes:
    properties = file.core_properties
    properties.title, properties.category = clipped(plain(document.title), 255), document.classification
    properties.author = properties.last_modified_by = properties.comments = ""
    properties.subject = properties.keywords = ""
    properties.created = properties.modified = datetime.now(UTC)
    file.save(data := io.BytesIO())
    return data.getvalue()


def _retyped(content_types: bytes) -> bytes:
    if b"macroEnabled.main" in content_types:
        raise ValueError("it holds macros")
    for old, new in _AS_DOCUMENT.items():
        content_types = content_types.replace(old, new)
    return content_types

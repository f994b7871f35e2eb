"""A file as one Markdown text, for tools that work on all of it."""

from briefroom.readers.encoding import decode
from briefroom.readers.limits import check_size
from briefroom.readers.reading import read
from briefroom.settings import Settings


async def read_as_markdown(data: bytes, name: str, settings: Settings) -> str:
    """Markdown and plain text come back as they were written."""
    if name.lower().endswith((".md", ".markdown", ".txt")):
        check_size(name, len(data), settings.files.max_megabytes)
        return decode(data)[0].replace("\r\n", "\n")
    return (await read(data, name=name, url=name, kind="file", settings=settings)).text

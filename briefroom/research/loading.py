"""Parsed documents, kept in the cache so that nothing is parsed twice."""

import asyncio
import hashlib
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial

from briefroom import __version__
from briefroom.gateway import Gateway, Reply
from briefroom.gateway.pages import PageFetcher, ServedElsewhere, short_address
from briefroom.models import Document, InputError, SourceError
from briefroom.readers import reading
from briefroom.readers.formats import PLAIN_SUFFIXES
from briefroom.readers.workers import NoWorkerError
from briefroom.sources.edgar.client import Edgar
from briefroom.sources.searching import date_in_address
from briefroom.task import Task, shared_lock
from briefroom.workspace import Workspace


async def load_page(gateway: Gateway, url: str, *, from_user: bool = False) -> Document:
    """Only an address that the user gave is read in spite of its site's robots.txt."""
    edgar, parse = Edgar(gateway), partial(_parse_page, gateway.task, url)
    fetcher = PageFetcher(gateway, not from_user, is_served_elsewhere=lambda address: bool(edgar.own_address(address)))
    try:
        return await fetcher.fetch(url, parse)
    except ServedElsewhere as filing:
        return await edgar.page(edgar.own_address(filing.url) or filing.url, parse)


async def _parse_page(task: Task, url: str, reply: Reply) -> Document:
    settings = task.settings
    name, content_type = f"The page {short_address(url)}", reply.content_type or "text/html"

    async def parse() -> Document:
        page = await reading.read(
            reply.body, name=name, url=url, content_type=content_type, kind="web", settings=settings
        )
        title = url if page.title == name else page.title
        return page.model_copy(update={"title": title, "published": page.published or date_in_address(reply.url)})

    return await _cached(task, f"{url} {hashlib.sha256(reply.body).hexdigest()}", parse)


async def load_file(workspace: Workspace, path: str) -> Document:
    """The whole file. Its title and address are its path in the workspace."""
    task, (name, size, version) = workspace.task, await asyncio.to_thread(_identify, workspace, path)

    async def parse() -> Document:
        return await parse_file(task, await asyncio.to_thread(workspace.read_bytes, name), name)

    if size <= reading.SMALL_BYTES and name.lower().endswith(PLAIN_SUFFIXES):
        data = await asyncio.to_thread(workspace.read_bytes, name)
        return await reading.read(data, name=name, url=name, kind="file", settings=task.settings)
    return await _cached(task, version, parse)


async def parse_file(task: Task, data: bytes, name: str) -> Document:
    """With progress. Why it could not be read is remembered until its bytes, a limit or the extras change."""
    digest = await asyncio.to_thread(lambda: hashlib.sha256(data).hexdigest())
    key = f"unreadable {reading.reader_version(task.settings)} {name} {digest}"
    if cause := await asyncio.to_thread(lambda: task.cache.get(key)):
        raise InputError(cause.decode())
    try:
        return await reading.read(
            data, name=name, url=name, kind="file", settings=task.settings, progress=task.progress
        )
    except NoWorkerError:
        raise
    except (InputError, SourceError) as error:
        await asyncio.to_thread(task.cache.put, key, str(error).encode())
        raise


async def load_bytes(task: Task, data: bytes, name: str) -> Document:
    """As `load_file`, for a file that a command names outside the workspace."""
    version = f"{reading.reader_version(task.settings)} {name} {hashlib.sha256(data).hexdigest()}"
    return await _cached(task, version, partial(parse_file, task, data, name))


def _identify(workspace: Workspace, path: str) -> tuple[str, int, str]:
    name = workspace.relative(path)
    try:
        status = (workspace.root / name).stat()
    except OSError:
        workspace.read_bytes(name)  # Raises the error that says what is wrong.
        raise InputError(f"{name} changed while it was being read. Try again.") from None
    reader = reading.reader_version(workspace.task.settings)
    stamp = (workspace.root, name, status.st_size, status.st_mtime_ns, status.st_ctime_ns, reader)
    return name, status.st_size, ascii(stamp)


async def _cached(task: Task, version: str, parse: Callable[[], Awaitable[Document]]) -> Document:
    key = f"parsed {__version__} {version}"
    # Tools that run together may want the same long report.
    async with shared_lock("parsing", task.cache.key(key)):
        if stored := await asyncio.to_thread(lambda: task.cache.get(key)):
            with suppress(ValueError):
                return Document.model_validate_json(stored)
        document = await parse()
        await asyncio.to_thread(task.cache.put, key, document.model_dump_json().encode())
        return document

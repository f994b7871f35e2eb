"""Keeping the index of a workspace's passages in step with its files, and asking it where to look."""

import asyncio
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import PurePosixPath

from briefroom.gateway.service import HOUR
from briefroom.models import Document, InputError, SourceError
from briefroom.readers.reading import reader_version
from briefroom.research.loading import load_file
from briefroom.research.parts import parts_of
from briefroom.research.subject import is_export, is_our_own
from briefroom.store.passages import IndexedFile, IndexedSpan, PassageIndex
from briefroom.task import shared_lock
from briefroom.text.sentences import chunks
from briefroom.text.words import QueryTerms, without_ending, words
from briefroom.workspace import Workspace
from briefroom.workspace.changes import root_name
from briefroom.workspace.scanning import scan

FILES_AT_ONCE = 8
MOST_UNREADABLE_NAMED = 3
PASSAGE_CHARACTERS = 3000
# Ranking stems more exactly, so the index errs towards finding too much.
_STEM_LETTERS = 6
SEARCHED_SUFFIXES = (
    *(".md", ".markdown", ".txt", ".rst", ".log", ".eml", ".html", ".htm", ".xhtml", ".xml", ".yaml", ".yml"),
    *(".csv", ".tsv", ".json", ".jsonl", ".pdf", ".docx", ".doc", ".xlsx", ".xlsm", ".xls", ".pptx", ".ppt"),
    *(".msg", ".vtt", ".srt", ".xbri", ".zip", ".tif", ".tiff"),
)


@dataclass(frozen=True)
class WorkspaceIndex:
    """Its methods block."""

    stored: PassageIndex
    files: dict[str, IndexedFile]
    """Those that hold text, newest first, and without the exports of our own documents."""

    def best_passages(self, query: str, limit: int) -> list[tuple[str, IndexedSpan]]:
        terms = [_stems(wordings) for wordings in QueryTerms(query).wordings()]
        return [(path, place) for path, place in self.stored.best(terms, limit) if path in self.files] if terms else []

    def files_naming(self, names: Sequence[str]) -> list[str]:
        """With the name in their text or their path, perhaps run together as in JPMorgan. Newest first."""
        spellings = [spelling for name in map(words, names) if name for spelling in (name, ["".join(name)])]
        found = set[str]().union(*(self.stored.paths_with([[stem] for stem in _stems(one)]) for one in spellings))
        return [path for path in self.files if path in found]


async def updated_index(workspace: Workspace, *, leave_out: tuple[str, ...] = ()) -> WorkspaceIndex:
    """Reads the files that are new or changed, but for those in some folders. One that cannot be read is a notice."""
    task = workspace.task
    stored = PassageIndex(task.database, task.scope, root_name(workspace.root))
    async with shared_lock("index", stored.root):
        versions, known = await asyncio.to_thread(lambda: (_versions(workspace), stored.files()))
        await asyncio.to_thread(stored.remove, known.keys() - versions.keys())
        versions = {path: version for path, version in versions.items() if not path.startswith(leave_out)}
        waiting = (path for path, version in versions.items() if not _is_current(known.get(path), version))

        async def read_in_turn() -> None:
            for path in waiting:
                known[path] = await _add(workspace, stored, IndexedFile(path, versions[path]))

        await asyncio.gather(*(read_in_turn() for _ in range(FILES_AT_ONCE)))
    files = [known[path] for path in versions]
    failures = [file.failure for file in files if file.failure]
    for failure in failures[:MOST_UNREADABLE_NAMED]:
        task.notice(failure)
    if len(failures) > MOST_UNREADABLE_NAMED:
        task.notice(f"{len(failures)} files in all could not be read.")
    ours = {file.path for file in files if file.is_ours}
    return WorkspaceIndex(stored, {f.path: f for f in files if f.characters and not (ours and is_export(f.path, ours))})


def _versions(workspace: Workspace) -> dict[str, str]:
    """Newest first. Another release or size limit may read a file differently."""
    reader = reader_version(workspace.task.settings)
    found = [(path, status) for path, status in scan(workspace) if path.lower().endswith(SEARCHED_SUFFIXES)]
    found.sort(key=lambda item: (-item[1].st_mtime_ns, item[0]))
    return {path: f"{reader} {status.st_size} {status.st_mtime_ns} {status.st_ctime_ns}" for path, status in found}


def _is_current(file: IndexedFile | None, version: str) -> bool:
    # What failed may have been locked, or may have needed an extra that is installed by now.
    return file is not None and file.version == version and not (file.failure and file.indexed_at < time.time() - HOUR)


async def _add(workspace: Workspace, stored: PassageIndex, file: IndexedFile) -> IndexedFile:
    passages: Iterator[tuple[IndexedSpan, list[str]]] = iter(())
    try:
        if await asyncio.to_thread(workspace.is_open, file.path):
            document = await load_file(workspace, file.path)
            file = file._replace(characters=len(document.text), is_ours=is_our_own(document))
            passages = _passages(document)
    except (InputError, SourceError) as error:
        file = file._replace(failure="" if str(error).endswith(" is empty.") else str(error))
    await asyncio.to_thread(stored.put, file, passages)
    return file


def _passages(document: Document) -> Iterator[tuple[IndexedSpan, list[str]]]:
    in_path = words(str(PurePosixPath(document.url).with_suffix("")))
    for number, part in enumerate(parts_of(document)):
        for start, stop in chunks(part.text, 0, len(part.text), PASSAGE_CHARACTERS, by_lines=True):
            yield IndexedSpan(number, start, stop), _stems(in_path + words(part.text[start:stop]))


def _stems(said: Sequence[str]) -> list[str]:
    stems = {word: without_ending(word)[:_STEM_LETTERS] if word.isalpha() else word for word in set(said)}
    return [stems[word] for word in said]

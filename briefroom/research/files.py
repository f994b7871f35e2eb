"""Reading and searching the workspace's files, with a source for each page, sheet or slide that is shown."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass
from urllib.parse import unquote

from briefroom.evidence.ledger import Ledger
from briefroom.gateway.service import gather_outcomes
from briefroom.models import Document, Passage
from briefroom.research.loading import load_file
from briefroom.research.parts import names_of_parts, parts_of, select_lines, select_parts, unit_of
from briefroom.research.ranking import add_to_ledger, rank
from briefroom.research.subject import CompanyFilter, is_our_own, without_our_exports
from briefroom.workspace import Workspace

MAX_FILES = 2000
MAX_SEARCHED_CHARACTERS = 10_000_000
FILES_AT_ONCE = 8
MOST_UNREADABLE_NAMED = 3
SEARCHED_SUFFIXES = (
    *(".md", ".markdown", ".txt", ".rst", ".log", ".eml", ".html", ".htm", ".xhtml", ".xml", ".yaml", ".yml"),
    *(".csv", ".tsv", ".json", ".jsonl", ".pdf", ".docx", ".doc", ".xlsx", ".xlsm", ".xls", ".pptx", ".ppt"),
)


@dataclass(frozen=True)
class FileExcerpt:
    passages: list[Passage]
    note: str = ""
    """What was left out and how to get it; empty when all that was asked for is shown."""


async def read_file(
    workspace: Workspace,
    ledger: Ledger,
    path: str,
    *,
    question: str | None = None,
    part: str | None = None,
    characters: int,
) -> FileExcerpt:
    """All of a file or of `part` if it fits; otherwise what answers `question` or, with none, an overview."""
    if "#" in path and not await asyncio.to_thread(workspace.exists, path):
        path, _, cited = path.rpartition("#")
        part = part or unquote(cited)
    document = await load_file(workspace, path)
    if part and unit_of(document) == "line":
        return _read_lines(ledger, document, part, characters)
    parts = [each for each in (select_parts(document, part) if part else parts_of(document)) if each.text]
    if not parts:
        return FileExcerpt([], f"That part of {document.title} holds no text.")
    whole = [Passage(n=index, text=each.text) for index, each in enumerate(parts)]
    if sum(len(each.text) for each in parts) <= characters:
        return FileExcerpt(add_to_ledger(ledger, parts, whole))
    if question and (passages := await rank(workspace.task, question, parts, characters)):
        shown = "the passages that best match the question are"
    elif part and len(parts[0].text) <= characters:
        passages = _first_that_fit(whole, characters)
        shown = f"the range up to {parts[len(passages) - 1].title.rpartition(', ')[2]} is"
    else:
        passages = await rank(workspace.task, "", parts, characters)
        passages.sort(key=lambda passage: passage.n)
        shown = "an overview (openings and key figures) is"
    unmatched = "Nothing in it matches the question. " if question and "question" not in shown else ""
    note = f"{_extent(document)} {unmatched}Only {shown} shown. For more, ask a question or name a range."
    return FileExcerpt(add_to_ledger(ledger, parts, passages), note)


async def search_files(workspace: Workspace, ledger: Ledger, query: str, *, characters: int) -> list[Passage]:
    """The best passages of all files. A file that cannot be read becomes a notice."""
    parts = [part for document in await _all_documents(workspace) for part in parts_of(document) if part.text]
    return add_to_ledger(ledger, parts, await rank(workspace.task, query, parts, characters))


async def documents_about(workspace: Workspace, names: Sequence[str]) -> list[Document]:
    """Every part of a file on the company, and from other files what they say of it. Nothing is numbered yet."""
    documents, subject = await _all_documents(workspace), CompanyFilter(names)
    return await asyncio.to_thread(
        lambda: [part for document in documents if not is_our_own(document) for part in subject.parts_in(document)]
    )


def _read_lines(ledger: Ledger, document: Document, part: str, characters: int) -> FileExcerpt:
    passages, note = [], ""
    for start, end in select_lines(document, part):
        if end - start > characters:
            end = document.text.rfind("\n", start, start + characters + 1)
            end = end if end > start else start + characters
            last = document.text.count("\n", 0, end) + 1
            note = f"{_extent(document)} The range is shown up to line {last}. Ask for the rest separately."
        passages.append(Passage(n=0, text=document.text[start:end], start=start))
        characters -= end - start
        if note:
            break
    return FileExcerpt(add_to_ledger(ledger, [document], passages), note)


def _first_that_fit(passages: list[Passage], characters: int) -> list[Passage]:
    for count, passage in enumerate(passages):
        characters -= len(passage.text)
        if characters < 0:
            return passages[:count]
    return passages


def _extent(document: Document) -> str:
    unit = unit_of(document)
    if unit == "sheet":
        return f"{document.title} has the sheets {', '.join(names_of_parts(document))}."
    count = document.text.removesuffix("\n").count("\n") + 1 if unit == "line" else len(document.places)
    return f"{document.title} has {count} {unit}{'s' * (count != 1)}."


async def _all_documents(workspace: Workspace) -> list[Document]:
    paths = await asyncio.to_thread(_newest_first, workspace)
    documents: list[Document] = []
    failures: list[str] = []
    size = 0
    for start in range(0, len(paths), FILES_AT_ONCE):
        if start >= MAX_FILES or size > MAX_SEARCHED_CHARACTERS:
            workspace.task.notice(f"The workspace is large, so only its {start} newest files were searched.")
            break
        for outcome in await gather_outcomes(
            load_file(workspace, path) for path in paths[start : start + FILES_AT_ONCE]
        ):
            if isinstance(outcome, Document):
                documents.append(outcome)
                size += len(outcome.text)
            elif not str(outcome).endswith(" is empty."):
                failures.append(str(outcome))
    for failure in failures[:MOST_UNREADABLE_NAMED]:
        workspace.task.notice(failure)
    if len(failures) > MOST_UNREADABLE_NAMED:
        workspace.task.notice(f"{len(failures)} files in all could not be read.")
    return without_our_exports(documents)


def _newest_first(workspace: Workspace) -> list[str]:
    def changed_at(path: str) -> float:
        try:
            return (workspace.root / path).stat().st_mtime
        except OSError:
            return 0

    searched = [path for path in workspace.files() if path.lower().endswith(SEARCHED_SUFFIXES)]
    return sorted(searched, key=changed_at, reverse=True)

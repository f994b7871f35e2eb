"""Reading and searching the workspace's files, with a source for each page, sheet or slide that is shown."""

import asyncio
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from urllib.parse import unquote

from briefroom.evidence.ledger import Ledger
from briefroom.finance.catalogue import find_metrics
from briefroom.gateway.service import gather_outcomes
from briefroom.models import Document, Passage
from briefroom.research.index import PASSAGE_CHARACTERS, updated_index
from briefroom.research.loading import load_file
from briefroom.research.parts import names_of_parts, parts_of, select_lines, select_parts, unit_of
from briefroom.research.ranking import add_to_ledger, rank
from briefroom.research.statement_rows import with_statement_rows
from briefroom.research.subject import BRIEFINGS, CompanyFilter
from briefroom.text.patterns import Span
from briefroom.text.tables import TABLE_HEAD
from briefroom.workspace import Workspace

# A workspace up to this size is ranked whole. Of a larger one, the index picks about as much.
RANKED_CHARACTERS = 150_000
MOST_REPORTS_TRIED = 2
MOST_FILES_ON_A_COMPANY = 100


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
        await asyncio.to_thread(with_statement_rows, question or "", parts, [])  # For the facts on their pages.
        return FileExcerpt(add_to_ledger(ledger, parts, whole))
    matching = await rank(workspace.task, question, parts, characters) if question else []
    if question and matching:
        passages = await asyncio.to_thread(with_statement_rows, question, parts, matching)
        shown = "the passages that best match the question are"
    elif part and len(parts[0].text) <= characters:
        passages = _first_that_fit(whole, characters)
        shown = f"the range up to {parts[len(passages) - 1].title.rpartition(', ')[2]} is"
    else:
        passages = await rank(workspace.task, "", parts, characters)
        passages.sort(key=lambda passage: passage.n)
        shown = "an overview (openings and key figures) is"
    unmatched = "Nothing in it matches the question. " if question and not matching else ""
    note = f"{_extent(document)} {unmatched}Only {shown} shown. For more, ask a question or name a range."
    return FileExcerpt(add_to_ledger(ledger, parts, passages), note)


async def search_files(workspace: Workspace, ledger: Ledger, query: str, *, characters: int) -> list[Passage]:
    """The best passages of all files. A file that cannot be read becomes a notice."""
    index = await updated_index(workspace)
    if sum(file.characters for file in index.files.values()) <= RANKED_CHARACTERS:
        parts = [
            part for file in (await _load(workspace, index.files)).values() for part in parts_of(file) if part.text
        ]
        return await _numbered(workspace, ledger, query, parts, await rank(workspace.task, query, parts, characters))
    found = await asyncio.to_thread(index.best_passages, query, RANKED_CHARACTERS // PASSAGE_CHARACTERS)
    files = {path: parts_of(file) for path, file in (await _load(workspace, dict(found))).items()}
    spans: defaultdict[tuple[str, int], list[Span]] = defaultdict(list)
    for path, place in found:
        if place.part < len(files.get(path, [])):
            spans[path, place.part].append((place.start, place.stop))
    extracts = [_PartExtract(files[path][part], wanted) for (path, part), wanted in spans.items()]
    ranked = await rank(workspace.task, query, [extract.document for extract in extracts], characters)
    passages = [piece for passage in ranked for piece in extracts[passage.n].in_the_whole(passage)]
    return await _numbered(workspace, ledger, query, [extract.whole for extract in extracts], passages)


async def _numbered(
    workspace: Workspace, ledger: Ledger, query: str, parts: list[Document], passages: list[Passage]
) -> list[Passage]:
    """Led by the rows of a report's statements that the query asks for, if a file among the best has any."""
    paged = (parts[one.n].whole_url for one in passages if "#page=" in parts[one.n].url)
    best = list(dict.fromkeys(paged))[:MOST_REPORTS_TRIED] if any(find_metrics(query)) else []
    rows = []
    for pages in map(parts_of, (await _load(workspace, best)).values()):
        rows += add_to_ledger(ledger, pages, await asyncio.to_thread(with_statement_rows, query, pages, []))
    return rows + add_to_ledger(ledger, parts, passages)


async def documents_about(workspace: Workspace, names: Sequence[str]) -> list[Document]:
    """Every part of a file on the company, and from other files what they say of it. Nothing is numbered yet."""
    index, subject = await updated_index(workspace, leave_out=(BRIEFINGS,)), CompanyFilter(names)
    paths = [path for path in await asyncio.to_thread(index.files_naming, names) if not index.files[path].is_ours]
    if len(paths) > MOST_FILES_ON_A_COMPANY:
        kept = set(sorted(paths, key=lambda path: not subject.is_in_path(path))[:MOST_FILES_ON_A_COMPANY])
        workspace.task.notice(
            f"{len(paths):,} files mention {names[0]}. {len(kept)} were read: those named after it, then the newest."
        )
        paths = [path for path in paths if path in kept]
    documents = await _load(workspace, paths)
    return await asyncio.to_thread(lambda: [part for file in documents.values() for part in subject.parts_in(file)])


async def _load(workspace: Workspace, paths: Collection[str]) -> dict[str, Document]:
    """A file that was read for the index a moment ago fails only if it has changed since."""
    outcomes = dict(zip(paths, await gather_outcomes(load_file(workspace, path) for path in paths), strict=True))
    for outcome in outcomes.values():
        if not isinstance(outcome, Document):
            workspace.task.notice(str(outcome))
    return {path: outcome for path, outcome in outcomes.items() if isinstance(outcome, Document)}


class _PartExtract:
    """Some stretches of a page or sheet as one document to rank. Rows keep the head of their table."""

    def __init__(self, whole: Document, spans: list[Span]) -> None:
        self.whole, self._pieces, self._text = whole, list[tuple[int, Span]](), ""
        taken_to = 0
        for start, end in sorted(spans):
            before = whole.text.rfind("\n\n", 0, start)
            head = TABLE_HEAD.search(whole.text, before + 1, start) if whole.text.startswith("|", start) else None
            if head and head.start() >= taken_to:
                self._add((head.start(), head.end() - 1), after="\n\n")
            self._add((start, end), after="\n" if head else "\n\n")
            taken_to = end

    @property
    def document(self) -> Document:
        return self.whole.model_copy(update={"text": self._text, "places": []})

    def _add(self, span: Span, *, after: str) -> None:
        self._text += after if self._text else ""
        self._pieces.append((len(self._text), span))
        self._text += self.whole.text[slice(*span)]

    def in_the_whole(self, passage: Passage) -> Iterator[Passage]:
        for offset, (start, end) in self._pieces:
            first = start + max(0, passage.start - offset)
            last = min(end, start + passage.start + len(passage.text) - offset)
            if first < last:
                yield Passage(n=passage.n, text=self.whole.text[first:last], start=first)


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

"""Tying out a user's own memo, deck or workbook: against sources, against a company's filings, and against itself."""

import asyncio
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from briefroom.companies.directory import look_up_or_list
from briefroom.companies.profile import CompanyProfile
from briefroom.companies.queries import Query
from briefroom.document.parsing import parse
from briefroom.evidence.check import check_claims
from briefroom.evidence.check.own_text import ask_the_model, number_sources
from briefroom.evidence.check.statements import Statement, locate_claims
from briefroom.evidence.ledger import Ledger
from briefroom.models import Claim, Document, InputError, SourceError
from briefroom.readers.drawings import PICTURE_NOTE
from briefroom.readers.formats import PLAIN_SUFFIXES, file_format
from briefroom.readers.reading import read, read_as_markdown
from briefroom.readers.workbooks import NOT_CALCULATED, cell_text, read_worksheets
from briefroom.readers.workers import in_worker
from briefroom.research.loading import load_file
from briefroom.research.parts import with_parts_changed
from briefroom.review.comments import Comment, comment_on_slides, comment_on_word
from briefroom.review.differences import differing_figures
from briefroom.review.financials_workbook import SHEETS, check_figures, is_financials_workbook
from briefroom.review.own_documents import ConfirmedClaims, is_ours, without_workings
from briefroom.review.totals import wrong_totals
from briefroom.task import Task
from briefroom.text.citations import CITATION, cited_numbers
from briefroom.text.figures import read_figures, write_number
from briefroom.text.languages import guess_language
from briefroom.text.patterns import Span
from briefroom.text.sentences import sentences_of
from briefroom.workspace import Workspace

YEARS, QUARTERS = 6, 12
_TAKE_COMMENTS = ("docx", "pptx")
_CONTEXT_CHARACTERS = 200
_CHARACTERS_A_SECOND = 5000


@dataclass(frozen=True)
class TieOut:
    claims: list[Claim]
    sources: list[Document]
    """In the order of their numbers."""
    comments: list[Comment]
    """One for each claim that needs a look."""


async def tie_out(
    task: Task,
    data: bytes,
    name: str,
    sources: Sequence[Document],
    filings: Sequence[Document],
    *,
    second_look: bool = False,
) -> TieOut:
    """The document's citations name `sources` by position. The filings are numbered after them."""
    if name.lower().endswith(PLAIN_SUFFIXES):
        document = Document(title=name, url=name, text=await read_as_markdown(data, name, task.settings), kind="file")
    else:
        document = await read(data, name=name, url=name, kind="file", settings=task.settings)
    everything, confirmed = [*sources, *filings], None
    if is_ours(document, data):
        document = await asyncio.to_thread(without_workings, task, document)
        confirmed = await asyncio.to_thread(ConfirmedClaims.of, task, document.text, everything)
    if PICTURE_NOTE.search(document.text):
        task.notice("Pictures were not checked, and neither were charts that are pictures.")
        document.text = PICTURE_NOTE.sub(lambda note: " " * len(note[0]), document.text)
    if filings:
        document.text = CITATION.sub(lambda mark: _unless_beyond(mark[0], len(sources)), document.text)
    workbook = data if file_format(data, name) == "workbook" else b""
    seconds = task.settings.execution.parse_timeout_seconds * (2 + len(filings))
    seconds += len(document.text) // _CHARACTERS_A_SECOND
    figures: list[Claim] = []
    if workbook and is_financials_workbook(document):
        task.notice("On the sheets Financials and Sources, only the values were checked, and not the notes or dates.")
        if NOT_CALCULATED in document.text:
            task.notice(NOT_CALCULATED.strip("()"))
        figures = await in_worker(check_figures, workbook, everything, timeout=seconds)
        document = with_parts_changed(document, lambda label, text: None if label in ("", *SHEETS) else text)
    claims, comments = await in_worker(
        check_document_against, document, everything, workbook, confirmed, timeout=seconds
    )
    if second_look:
        claims = await ask_the_model(task, document.text, claims, number_sources(everything))
        comments = _comments(
            document, claims, await asyncio.to_thread(locate_claims, document.text, claims), everything
        )
    return TieOut([*figures, *claims], everything, comments)


async def check_file(
    workspace: Workspace,
    path: str,
    sources: Sequence[str],
    filings: Sequence[Document],
    *,
    annotate: bool = True,
    operation: str = "",
) -> tuple[TieOut, str]:
    """For files of the workspace. Also gives the path of a copy with comments, where one was made."""
    task, path = workspace.task, workspace.relative(path)
    data = await asyncio.to_thread(workspace.read_bytes, path)
    found = await tie_out(task, data, path, [await load_file(workspace, source) for source in sources], filings)
    if not (annotate and found.comments and file_format(data, path) in _TAKE_COMMENTS):
        return found, ""
    stem, _, suffix = path.rpartition(".")
    copy = await annotated(task, data, path, found.comments)
    return found, await asyncio.to_thread(workspace.save_copy, stem, f".checked.{suffix}", copy, operation=operation)


async def annotated(task: Task, data: bytes, name: str, comments: Sequence[Comment]) -> bytes:
    ensure_takes_comments(data, name)
    write = comment_on_word if file_format(data, name) == "docx" else comment_on_slides
    try:
        return await in_worker(write, data, comments, timeout=4 * task.settings.execution.parse_timeout_seconds)
    except SourceError as error:
        raise InputError(f"No copy of {name} with comments could be made. {error}") from None


def ensure_takes_comments(data: bytes, name: str) -> None:
    if file_format(data, name) not in _TAKE_COMMENTS:
        raise InputError(f"Comments can be added to Word and PowerPoint files only, and {name} is neither.")


async def filings_of(task: Task, companies: Sequence[str]) -> list[Document]:
    """For a check outside any run."""
    return await filings_in(task, [await look_up_or_list(task, name) for name in companies])


async def filings_in(task: Task, profiles: Sequence[CompanyProfile]) -> list[Document]:
    """Each with all its facts. The user's files are left out, since the document may be one of them."""
    filings = []
    for profile in profiles:
        if not (own := await asyncio.to_thread(_with_facts, profile)):
            advice = " ".join([*task.notices, "Give its annual report as a source instead."])
            raise InputError(f"No filing of {profile.name} could be read. {advice}")
        filings += own
    return filings


def _with_facts(profile: CompanyProfile) -> list[Document]:
    ledger = Ledger()
    for document in profile.findings.read:
        ledger.add(document)
    facts = defaultdict(list)
    for query in (Query.of(None, "annual", YEARS, segments=True), Query.of(None, "quarterly", QUARTERS)):
        for fact, source in query.facts(profile):
            facts[(ledger.find(source.url) or ledger.add(source)).n].append(fact)
    for n, own in facts.items():
        ledger.add_facts(n, profile.name, own)
    return [source for source in ledger if source.kind == "filing"]


def _unless_beyond(citation: str, count: int) -> str:
    """A deck's own footnote [3] does not mean our third filing. Blanks keep the offsets of its slides."""
    return citation if max(cited_numbers(citation), default=0) <= count else " " * len(citation)


def check_document_against(
    document: Document, sources: list[Document], workbook: bytes = b"", confirmed: ConfirmedClaims | None = None
) -> tuple[list[Claim], list[Comment]]:
    """`workbook` is the file, if it is one, for the addresses of its cells. Blocks."""
    claims = check_claims(document.text, sources)
    statements = locate_claims(document.text, claims)
    cells, settled = _Cells(workbook), set[int]()
    for number, statement in statements.items():
        if confirmed and (known := confirmed.claim(statement)):
            claims[number] = claims[number] if claims[number].verdict == "supported" else known
            settled.add(number)
        elif confirmed:
            claims[number] = confirmed.excused(statement, claims[number])
        place = document.place_at(statement.start) or "".join(f"section “{one}”" for one in statement.headings[-1:])
        claims[number].location = ", ".join(filter(None, [place, cells.address(place, statement)]))
    _compare_with_itself(document, claims, statements, settled)
    return claims, _comments(document, claims, statements, sources)


def _comments(
    document: Document, claims: list[Claim], statements: dict[int, Statement], sources: list[Document]
) -> list[Comment]:
    return [_comment(document, claims[at], one, sources) for at, one in statements.items() if needs_a_look(claims[at])]


def needs_a_look(claim: Claim) -> bool:
    """It failed, or is in conflict, or states a figure that nothing confirmed."""
    is_unconfirmed = claim.verdict == "unchecked" and claim.kind in ("fact", "derived")
    return bool(claim.is_open or claim.conflicts or (is_unconfirmed and read_figures(claim.text)))


def _compare_with_itself(
    document: Document, claims: list[Claim], statements: dict[int, Statement], settled: set[int]
) -> None:
    """`settled` has the numbers of the claims that were looked up, which no other figure casts doubt on."""
    starts, numbers = [one.start for one in statements.values()], list(statements)

    def within(span: Span) -> list[int]:
        first = max(0, bisect_right(starts, span[0]) - 1)
        inside = numbers[first : bisect_left(starts, span[1])]
        return [number for number in inside if number not in settled and statements[number].end > span[0]]

    def flag(claim: Claim, reason: str) -> None:
        """What a source supports stays supported: then the other place is the one to mend."""
        if claim.verdict == "unchecked":
            claim.verdict, claim.reason = "unsupported", reason
        else:
            claim.notes = list(dict.fromkeys([*claim.notes, f"Conflict: {reason}"]))

    for wrong in wrong_totals(parse(document.text), guess_language(document.text[:5000])):
        added = write_number(sum(part.scaleb(-wrong.stated.scale) for part in wrong.parts))
        for number in within(wrong.span):
            flag(claims[number], f"Its {len(wrong.parts)} parts add up to {added}, not {wrong.stated.text}.")
    for span, stated, other, offset in differing_figures(document):
        where = document.place_at(offset)
        for claim in (claims[at] for at in within(span) if stated in claims[at].text):
            flag(claim, f"The document gives {other} for the same figure{f' in {where}' * bool(where)}.")


def _comment(document: Document, claim: Claim, statement: Statement, sources: list[Document]) -> Comment:
    opening = {"unsupported": "Could not verify.", "unchecked": "Not confirmed."}.get(claim.verdict, "")
    said = " ".join(filter(None, [opening, claim.reason, *claim.conflicts]))
    named = [f"[{n}] {sources[n - 1].title}" for n in cited_numbers(said) if 0 < n <= len(sources)]
    unit, _, number = document.place_at(statement.start).partition(" ")
    before = document.text[max(0, statement.start - _CONTEXT_CHARACTERS) : statement.start]
    return Comment("\n".join([said, *named]), statement.text, before, int(number) if unit == "slide" else 0)


class _Cells:
    """The addresses of a workbook's cells, given out in the order in which their statements come."""

    def __init__(self, workbook: bytes) -> None:
        self._waiting: defaultdict[tuple[str, str], list[tuple[int, int, set[str]]]] = defaultdict(list)
        for sheet in read_worksheets(workbook) if workbook else ():
            for row, values in reversed(list(enumerate(sheet.rows))):
                texts = [" ".join(cell_text(value).split()) for value in values]
                beside = set(texts)
                for column, text in reversed(list(enumerate(texts))):
                    for sentence in {text, *sentences_of(text)} - {""}:
                        self._waiting[f"sheet {sheet.name}", sentence].append((row, column, beside))

    def address(self, place: str, statement: Statement) -> str:
        waiting = self._waiting.get((place, statement.text), [])
        fitting = (at for at in reversed(range(len(waiting))) if not statement.row or statement.row in waiting[at][2])
        if (index := next(fitting, None)) is None:
            return ""
        from xlsxwriter.utility import xl_rowcol_to_cell

        return f"cell {xl_rowcol_to_cell(*waiting.pop(index)[:2])}"

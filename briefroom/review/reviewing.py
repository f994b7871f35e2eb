"""The review of what a run delivered: its text and claims as they now stand, and what the user has settled.

The journal keeps the document as it was written. The review lies beside it, and the saved file follows the review.
Everything here blocks.
"""

import hashlib
from dataclasses import replace
from datetime import date
from functools import cached_property
from pathlib import Path
from typing import Literal, TypeGuard

from briefroom.document.appendix import INTERNAL_USE, PUBLIC_SOURCES
from briefroom.document.editing import left_empty, without_span
from briefroom.document.parsing import parse
from briefroom.document.writing import paragraphs
from briefroom.evidence.check import check_document
from briefroom.evidence.check.statements import Statement, find_statements, locate_claims
from briefroom.models import Claim, Deliverable, InputError, Record, Source, TaskResult, ToolFinished
from briefroom.reports.finishing import source_list, status_text
from briefroom.reports.labels import label
from briefroom.review.outdated import exports_of, mark_outdated, older_than
from briefroom.store.chats import REVIEW_NOTE, Chats
from briefroom.store.journal import Runs
from briefroom.task import Task, today
from briefroom.text.citations import cited_numbers, strip_citations, without_unverified
from briefroom.text.encoding import decode
from briefroom.text.languages import LANGUAGES
from briefroom.workspace import Workspace

Action = Literal["take", "edit", "remove", "accept"]
LATEST_DOCUMENTS = 200


class Settlement(Record):
    action: Action
    claim: str
    new_text: str = ""
    day: date


class Review(Record):
    original: str
    """The document as the run wrote it."""
    markdown: str
    claims: list[Claim]
    other_claims: list[Claim] = []
    """Those of the answer around the document."""
    path: str = ""
    public_version: str = ""
    settled: list[Settlement] = []

    @property
    def version(self) -> str:
        return hashlib.sha256(f"{len(self.settled)} {self.markdown}".encode()).hexdigest()[:16]

    @property
    def body(self) -> str:
        return _split(self.markdown)[0]

    def wordings(self) -> dict[int, str]:
        """The Markdown of each claim without its mark, by its place in `claims`."""
        body = self.body
        spans = locate_claims(body, self.claims)
        return {number: without_unverified(body[one.start : one.end]) for number, one in spans.items()}

    def applied_to(self, result: TaskResult) -> TaskResult:
        answer = result.answer.replace(self.original.strip(), self.markdown.strip(), 1)
        files = [path for path in result.files if not self._is_outdated_export(path)]
        return result.model_copy(
            update={"answer": answer, "claims": [*self.claims, *self.other_claims], "files": files}
        )

    def _is_outdated_export(self, path: str) -> bool:
        """Such as the PPTX that was saved with a deck: it stays in the workspace, but lacks the review's changes."""
        is_export = path != self.path and f"{path.rpartition('.')[0]}.md" == self.path
        return is_export and self.markdown != self.original


def reviewed(result: TaskResult, notes: dict[str, str]) -> TaskResult:
    """A run's result as its review has left it."""
    return Review.model_validate_json(notes[REVIEW_NOTE]).applied_to(result) if REVIEW_NOTE in notes else result


def reviewed_result(task: Task, run_id: str) -> TaskResult | None:
    """None until the run has a result."""
    result = Runs(task.database, task.scope.owner).result(run_id)
    return result and reviewed(result, Chats(task.database, task.scope.owner).notes(run_id))


class Reviewer:
    def __init__(self, task: Task) -> None:
        """`task` is that of the run."""
        self._task, self._runs = task, Runs(task.database, task.scope.owner)
        self._chats, self._workspace = Chats(task.database, task.scope.owner), Workspace(task)
        self.sources: list[Source] = self._runs.sources(task.run_id)
        self.review = self._stored()
        # The file may have been moved, or deleted and its name given to a later document.
        path = self.review.path and self._workspace.current_path(self.review.path)
        self.path = path if path and _run_that_made(task, path) == task.run_id else ""
        if (saved := self._saved_text()) and saved.strip() != self.review.markdown.strip():
            # The file was edited elsewhere.
            self.review = self._checked_again(_split(saved)[0])

    @classmethod
    def of_file(cls, task: Task, path: str | None) -> "Reviewer | None":
        """Of the run that wrote this file of the workspace or, without one, the latest document."""
        runs = Runs(task.database, task.scope.owner)
        run = runs.get(_run_that_made(task, path))
        if not run or not runs.result(run.id):
            return None
        reviewer = cls(replace(task, options=run.options, run_id=run.id))
        return reviewer if path in (None, reviewer.path) else None

    def settle(self, number: int, action: Action, text: str = "") -> Review:
        """`number` is the claim's place in the review, from 0. `text` is its new wording, for an edit."""
        review, body = self.review, self.review.body
        if not (statement := locate_claims(body, review.claims).get(number)):
            raise InputError(f"The document has no claim {number + 1}.")
        claim, written = review.claims[number], without_unverified(body[statement.start : statement.end])
        if action == "accept" and claim.verdict == "supported":
            raise InputError("A source supports this claim, so there is nothing to accept.")
        if action == "take":
            if not claim.correction or written.count(claim.correction.stated) != 1:
                raise InputError("No source gives one figure to put in its place. Edit the claim instead.")
            text = written.replace(claim.correction.stated, claim.correction.right)
        elif action == "accept":
            # A citation would say that the source bears it out.
            text = strip_citations(written)
        elif action == "remove":
            text = "–" if statement.in_table else ""
        elif not (text := " ".join(text.split())):
            raise InputError("The new wording is empty. To take the claim out, remove it.")
        elif statement.in_table:
            text = text.replace("\\|", "|").replace("|", "\\|")
        span = statement.start, statement.end
        body = body[: span[0]] + text + body[span[1] :] if text else without_span(body, span)
        new_text = text if action in ("take", "edit") else ""
        settlement = Settlement(action=action, claim=claim.text, new_text=new_text, day=today())
        self.review = review.model_copy(update={"settled": [*review.settled, settlement]})
        return self.rewrite(body)

    def rewrite(self, body: str) -> Review:
        if not body.strip():
            raise InputError("The document would be empty, so it was left as it is.")
        review = self._checked_again(_split(body)[0])
        if (saved := self._saved_text()) and saved != review.markdown:
            self._workspace.create(self.path, review.markdown, operation="", overwrite=True)
            mark_outdated(self._workspace, self._exports())
        self._chats.set_note(self._task.run_id, REVIEW_NOTE, review.model_dump_json())
        self.review = review
        return review

    def outdated_exports(self) -> list[str]:
        """The workspace's exports of the document that lack its latest changes."""
        is_changed = self.path and self.review.markdown != self.review.original
        return older_than(self._workspace, self.path, self._exports()) if is_changed else []

    def _exports(self) -> list[str]:
        made = [event.result for event in self._runs.events(self._task.run_id) if _is_checked(event)]
        return exports_of(self._workspace, self.path, [path for result in made[-1:] for path in result.files])

    def _stored(self) -> Review:
        run_id = self._task.run_id
        if note := self._chats.notes(run_id).get(REVIEW_NOTE):
            return Review.model_validate_json(note)
        if not (result := self._runs.result(run_id)):
            raise InputError("This run has no answer yet.")
        made = [event.result for event in self._runs.events(run_id) if _is_checked(event)]
        document = (made and made[-1].document) or Deliverable(markdown=result.answer, claims=result.claims)
        return Review(
            original=document.markdown,
            markdown=document.markdown,
            claims=document.claims,
            public_version=document.public_version,
            other_claims=[claim for claim in result.claims if claim not in document.claims],
            path=next((path for one in made[-1:] for path in one.files if path.endswith(".md")), ""),
        )

    def _saved_text(self) -> str:
        return decode(self._workspace.read_bytes(self.path)).replace("\r\n", "\n") if self.path else ""

    def _checked_again(self, body: str) -> Review:
        review, checked = self.review, check_document(body, self.sources)
        earlier, statements = _EarlierClaims(review, self.sources), locate_claims(body, checked.claims)
        accepted = {one.claim for one in review.settled if one.action == "accept"}
        verdicts = {claim.text: claim.verdict for claim in review.claims}
        claims, shown = [], []
        for number, fresh in enumerate(checked.claims):
            claim = earlier.instead_of(fresh, statements.get(number))
            if claim and claim.text in accepted and claim.verdict != "supported":
                claim = claim.model_copy(update={"accepted": True, "verdict": verdicts.get(claim.text, claim.verdict)})
            if claim:
                claims.append(claim)
            verdict = "unsupported" if claim and claim.is_open else "unchecked"
            gains_citation = claim is fresh and fresh.verdict == "supported"
            shown.append(fresh if gains_citation else fresh.model_copy(update={"verdict": verdict, "sources": []}))
        markdown = self._with_appendix(checked.revised(shown).markdown.strip(), any(c.is_open for c in claims))
        return review.model_copy(update={"markdown": markdown, "claims": claims})

    def _with_appendix(self, body: str, is_open: bool) -> str:
        numbers, footer = set(cited_numbers(body)), _split(self.review.markdown)[1]
        cited = [source for source in self.sources if source.n in numbers]
        headed = (code for code in LANGUAGES if f"\n## {label('sources', code)}\n" in self.review.original)
        language = next(iter(sorted(headed, key=lambda code: code != self._task.language)), self._task.language)
        text = paragraphs(body, source_list(cited, language), footer and "---", footer) + "\n"
        # An e-mail has its footer at its head.
        for stated in map((document := parse(text)).written, document.footers):
            partial = label("status_partial", language) in stated
            done, waiting = (status_text(language, partial=partial, is_open=one) for one in (False, True))
            true = stated.replace(waiting, done).replace(done, waiting if is_open else done)
            is_internal = any(source.internal for source in cited)
            text = text.replace(stated, true.replace(PUBLIC_SOURCES, INTERNAL_USE) if is_internal else true)
        return text


class _EarlierClaims:
    """The claims from before an edit. Their verdicts may be a look-up's or a model's, which a new check would lose."""

    def __init__(self, review: Review, sources: list[Source]) -> None:
        self._body, self._sources = review.body, sources
        located = {one.start: review.claims[n] for n, one in locate_claims(self._body, review.claims).items()}
        pairs = [(statement, located.get(statement.start)) for statement in find_statements(self._body)]
        self._by_context = {_in_context(statement): claim for statement, claim in pairs}
        self._by_wording = {_wording(statement): claim for statement, claim in pairs}

    def instead_of(self, fresh: Claim, statement: Statement | None) -> Claim | None:
        """The earlier claim if the edit left the statement alone, and None if that was code's own remark."""
        if not statement or _wording(statement) not in self._by_wording:
            return fresh
        if _in_context(statement) in self._by_context:
            return self._by_context[_in_context(statement)]
        # Under a new heading or after another sentence, the same words may mean something else.
        return self._by_wording[_wording(statement)] if _outcome(fresh) in self._outcomes else fresh

    @cached_property
    def _outcomes(self) -> set[tuple[object, ...]]:
        return set(map(_outcome, check_document(self._body, self._sources).claims))


def _wording(statement: Statement) -> tuple[object, ...]:
    return statement.full_text, *statement.cited


def _in_context(statement: Statement) -> str:
    """All that the check reads of it: its words, headings, row, column and the words before it."""
    return repr(replace(statement, start=0, end=0))


def _run_that_made(task: Task, path: str | None) -> str:
    runs, workspace = Runs(task.database, task.scope.owner), Workspace(task)
    for run_id, event in runs.documents_made(task.scope.client, LATEST_DOCUMENTS):
        if _is_checked(event) and (path is None or path in map(workspace.current_path, event.result.files)):
            run = runs.get(run_id)
            if run and Path(run.workspace).resolve() == task.settings.workspace.resolve():
                return run_id
    return ""


def _is_checked(event: object) -> TypeGuard[ToolFinished]:
    return isinstance(event, ToolFinished) and bool(event.result.document and event.result.document.claims)


def _outcome(claim: Claim) -> tuple[object, ...]:
    return claim.text, claim.verdict, *claim.sources


def _split(markdown: str) -> tuple[str, str]:
    """The text without what code adds to it, and the footer."""
    document = parse(markdown)
    closing = {line for line in document.footers if not markdown[line.end :].strip()}
    gone = {*document.sources, *closing}
    gone |= left_empty(document, gone)
    body = "".join(markdown[line.start : line.stop] for line in document.lines if line not in gone).strip()
    footer = next(map(document.written, closing), "")
    return body.removesuffix("\n---").strip() if footer else body, footer

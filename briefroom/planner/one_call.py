"""Requests that one tool call fulfils: the call, and the reply that is made of its result."""

import re
from collections.abc import Callable
from datetime import date

from briefroom import tool_schemas as tools
from briefroom.document.writing import bullets, escape, paragraphs
from briefroom.memory.recall import Memory
from briefroom.models import InputError, ToolResult
from briefroom.planner import HOW_TO_GET_A_MODEL, NoAnswerError
from briefroom.planner.file_questions import ASKS_FOR_A_SUMMARY
from briefroom.planner.intents import Intent, Kind
from briefroom.planner.replies import LISTED_TASKS, as_answer, as_query, found_for, no_answer_message, recalled
from briefroom.reports.labels import write_date
from briefroom.task import today
from briefroom.text.dates import read_dates
from briefroom.text.encoding import decode
from briefroom.text.languages import named_language
from briefroom.text.patterns import lazy
from briefroom.text.words import clip
from briefroom.tools.context import Context
from briefroom.tools.earlier import latest_document
from briefroom.tools.material import counted
from briefroom.workspace.scanning import scan

_FORMATS = {"word": "docx", "powerpoint": "pptx", "slides": "pptx", "deck": "pptx", "excel": "xlsx", "workbook": "xlsx"}
_WITH_REVIEW = lazy(r"(?<!without )\b(?:the|its|a) review\b(?! meeting)", re.I)


def single_call(intent: Intent, context: Context) -> tools.Tool:
    subject, details, request = intent.subject, intent.details, context.task.request
    content = details.get("content", "")
    builders: dict[Kind, Callable[[], tools.Tool]] = {
        "calculate": lambda: tools.Calculator(expression=subject),
        "time": lambda: tools.GetCurrentDatetime(timezone=subject or None),
        "count_days": tools.GetCurrentDatetime,
        "past_requests": tools.RecallMemory,
        "past_files": tools.RecallMemory,
        "recall": lambda: tools.RecallMemory(query=subject),
        "list": lambda: tools.ListDirectory(
            path=subject,
            tree="depth" in details or bool(re.search("tree|structure", request)),
            depth=int(details["depth"]) if "depth" in details else None,
        ),
        "search_files": lambda: tools.SearchWorkspace(query=subject),
        "read": lambda: tools.ReadLocalFile(
            path=subject or _latest_document(context),
            question=question_about(intent, request),
            part=details.get("part"),
        ),
        "read_page": lambda: tools.ReadWebpage(url=subject, question=question_about(intent, request)),
        "create": lambda: tools.CreateLocalFile(path=subject, content=content and f"{content}\n"),
        "annual_report": lambda: tools.FetchAnnualReport(company_name=subject),
        "check": lambda: _check(intent, context),
        "undo": lambda: tools.UndoFileChange(path=subject or None),
        "redact": lambda: tools.SecurityFilter(document=subject or content or _latest_document(context)),
        "translate": lambda: _translation(intent, context),
        "export": lambda: tools.ExportDocument.model_validate(
            {
                "path": subject or None,
                "format": _FORMATS.get(details["format"].lower(), details["format"].lower()),
                "review": bool(_WITH_REVIEW.search(request.replace(subject, ""))) or None,
            }
        ),
        "save_as": lambda: _copy(subject, context),
    }
    return builders[intent.kind]()


def _check(intent: Intent, context: Context) -> tools.Tool:
    against = intent.details.get("against", "").rstrip(".?! ")
    if not against:
        raise NoAnswerError('Say what to check it against, as in "Check deck.pptx against Nike\'s filings".')
    named = [part.strip('"“” ') for part in against.split(" and ")]
    paths = [part for part in named if context.workspace.exists(part)]
    companies = [re.sub(r"(?:['’]s?)? (?:filings?|10-K|accounts)$|^the filings of ", "", part) for part in named]
    if missing := [part for part in named if part not in paths and re.search(r"\.(?:pdf|docx|xlsx|csv|md)$", part)]:
        raise NoAnswerError(f"There is no file {escape(missing[0])} in the workspace.")
    companies = [name for name in companies if name not in paths]
    path = intent.subject or _newest_office_file(context)
    return tools.CheckDocument(path=path, company_names=companies or None, source_paths=paths or None)


def _newest_office_file(context: Context) -> str:
    found = [(status.st_mtime, path) for path, status in scan(context.workspace) if path.endswith((".pptx", ".docx"))]
    if not (own := [one for one in found if ".checked." not in one[1]]):
        raise NoAnswerError("The workspace has no deck or Word file. Upload it, or name the file.")
    return max(own)[1]


def _translation(intent: Intent, context: Context) -> tools.Tool:
    request = context.task.request
    named = named_language(request)
    if not named:
        raise NoAnswerError('Name the language, as in "Translate memo.md into German".')
    if not intent.subject and re.search(r"[:\"“«]", request):
        raise NoAnswerError(f"Translating text needs a real model. {HOW_TO_GET_A_MODEL}")
    return tools.TranslateDocument(document=intent.subject or _latest_document(context), target_language=named[0])


def _copy(path: str, context: Context) -> tools.Tool:
    original, suffix = _latest_document(context), path.lower().rpartition(".")[2]
    if suffix in ("md", "markdown", "txt"):
        return tools.CreateLocalFile(path=path, content=decode(context.workspace.read_bytes(original)))
    if suffix not in _FORMATS.values() and suffix != "pdf":
        raise NoAnswerError(f"{escape(original)} can be saved as Markdown, DOCX, PDF, PPTX or XLSX, not as .{suffix}.")
    context.task.notice(f"An export is saved beside its original and under its name, so there is no {path}.")
    return tools.ExportDocument.model_validate({"path": original, "format": suffix})


def _latest_document(context: Context) -> str:
    try:
        return latest_document(context)
    except InputError as error:
        raise NoAnswerError(str(error)) from None


def question_about(intent: Intent, request: str) -> str | None:
    """What is asked of a file or page, if anything but to read it."""
    rest = request.replace(intent.subject, " ")
    asks = "question" in intent.details or intent.kind == "read_page"
    is_a_question = as_query(rest) != rest or ASKS_FOR_A_SUMMARY.match(rest)
    return " ".join(rest.replace("according to", "").split()) if asks and is_a_question else None


def reply_from_result(intent: Intent, context: Context) -> str:
    result = context.transcript.results[0]
    if result.outcome != "ok":
        return escape(result.summary)
    if intent.kind in ("past_requests", "past_files"):
        return _history(intent, context)
    if intent.kind == "count_days":
        return _days(intent.subject, context.task.language)
    if intent.kind == "recall":
        return recalled(context, intent.subject) or "I remember no findings on that."
    if intent.kind == "list":
        return _verbatim(result.listing)
    if not result.passages:
        return paragraphs(*map(_change_summary, context.transcript.results))
    question = intent.subject if intent.kind == "search_files" else question_about(intent, context.task.request)
    if question:
        if found := found_for(question, context):
            return as_answer(found, context.task.language)
        raise NoAnswerError(no_answer_message(context))
    if intent.kind == "read_page":
        return as_answer(found_for("", context), context.task.language)
    return _whole_file(result)


def _change_summary(result: ToolResult) -> str:
    diffs = (_verbatim(change.diff, "diff") for change in result.changes if change.kind == "text" and change.diff)
    return paragraphs(escape(result.summary), *diffs)


def _whole_file(result: ToolResult) -> str:
    parts = [
        paragraphs(
            f"### {escape(source.title)} [{source.n}]",
            _verbatim("\n…\n".join(p.text for p in result.passages if p.n == source.n)),
        )
        for source in result.sources
    ]
    return paragraphs(*parts, result.note and _verbatim(result.note))


def _history(intent: Intent, context: Context) -> str:
    tasks = Memory(context.task).recent(LISTED_TASKS if intent.kind == "past_requests" else 500)
    if intent.kind == "past_requests":
        lines = [f"{task.when}: {escape(clip(task.request, 200))}" for task in tasks]
        return paragraphs("You asked, newest first:", bullets(lines)) if lines else "No earlier task is remembered."
    made = {path: task.when for task in reversed(tasks) for path in task.files}
    lines = [
        f"{escape(path)} ({when}{'' if context.workspace.exists(path) else ', no longer there'})"
        for path, when in reversed(made.items())
    ]
    if not lines:
        return "We have made no files yet."
    return paragraphs("The files we made or changed, newest first:", bullets(lines[:50]))


def _days(dates: str, language: str) -> str:
    """Between the two dates that are named, or between the one and today."""
    try:
        days = [date(period.year, period.month, period.day) for period in read_dates(dates)]
    except ValueError:
        days = []
    if not 0 < len(days) <= 2:
        raise NoAnswerError('Give whole dates, as in "How many days until 1 March 2030?"')
    first, last = sorted([*days, today()][:2])
    return f"{write_date(first, language)} – {write_date(last, language)}: {counted((last - first).days, 'day')}"


def _verbatim(text: str, language: str = "text") -> str:
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
    return f"{fence}{language}\n{text.rstrip()}\n{fence}"

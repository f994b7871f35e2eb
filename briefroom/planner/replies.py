"""The built-in planner's answers, put together from tool results and memory."""

import re
from collections.abc import Sequence

from briefroom.evidence.citations import cited_numbers, strip_citations, write_citations
from briefroom.evidence.passages.words import STOP_WORDS
from briefroom.evidence.sentences import split_sentences
from briefroom.memory.recall import Memory
from briefroom.memory.summary import Summary, clip
from briefroom.models import ToolResult
from briefroom.planner import NoAnswerError
from briefroom.planner.intents import Intent, read_intent
from briefroom.reports.labels import label
from briefroom.reports.markdown import bullets, escape, paragraphs
from briefroom.task import Task
from briefroom.tools.context import Context
from briefroom.tools.delivery import nothing_found
from briefroom.tools.extracts import extracts, joined, unmentioned
from briefroom.tools.material import without_boundary
from briefroom.transcript import Transcript

LISTED_TASKS = 20
SUMMARY_SENTENCES = 2

INTRODUCTION = """I am Briefroom's built-in planner: I follow rules and quote sources, with no model. Try:

- Generate a company briefing for Apple
- Compare Microsoft and NVIDIA
- A question for research, or one about a file in your workspace
- What did I ask before?"""

_IDLE_WORDS = STOP_WORDS | {
    "",
    *"tell find explain describe know look search research out up suggest add paragraph draft".split(),
    *"read summarize summarise according".split(),
}
_FACT_NAMES = {
    "revenues": "revenue",
    "sales": "revenue",
    "profit": "net income",
    "risks": "risk factors",
    "products": "key products",
    "ticker": "stock symbol",
    "headquartered": "headquarters",
}
_OWN_AFFAIRS = re.compile(r"(?:we|our|I)\b(?! (?:want|need|would like|wonder))(?!.*\?$)", re.IGNORECASE)
_GENERATED_FOLDERS = ("briefings/", "reports/")


def as_query(question: str) -> str:
    """The words that carry the question; the request itself is never sent."""
    said = [word.strip(".,;:!?¿\"'()") for word in question.split()]
    is_name = [word not in ("", "I") and word.isupper() for word in said]
    kept = [word for word, named in zip(said, is_name, strict=True) if named or word.lower() not in _IDLE_WORDS]
    return " ".join(kept) or question


def without_own_affairs(request: str) -> str:
    """What users say of themselves, as in "we are pitching them", is background and never part of a query."""
    sentences = (request[start:end] for start, end in split_sentences(request))
    return " ".join(sentence for sentence in sentences if not _OWN_AFFAIRS.match(sentence))


def question_about(intent: Intent, request: str) -> str | None:
    """What is asked of a file or page, if anything but to read it."""
    rest = request.replace(intent.subject, " ")
    asks = "question" in intent.details or intent.kind == "read_page"
    return " ".join(rest.replace("according to", "").split()) if asks and as_query(rest) != rest else None


def has_own_files(context: Context) -> bool:
    return any(not path.startswith(_GENERATED_FOLDERS) for path in context.workspace.files())


def found_for(question: str, context: Context, results: Sequence[ToolResult] = ()) -> list[str]:
    """From `results`; by default, from all that the run has."""
    shown = [passage for result in results or context.transcript.results for passage in result.passages]
    if shown and (missing := unmentioned(question, shown, context.ledger)):
        context.task.notice(f"No source that was found mentions {', '.join(missing)}.")
        # Sentences on BMW say something of the BMW i7; sentences on other companies say nothing of Globex.
        if context.task.language == "en" and any(name.isalpha() for name in missing):
            return []
    return extracts(question, shown, context.ledger)


def company_fact(asked: str, year: str, look_up: ToolResult) -> str:
    """The look-up's lines on one fact, for `year` or else the latest; empty if it has none."""
    name = _FACT_NAMES.get(asked.lower(), asked.lower())
    lists = {
        title.lower(): [line[2:] for line in lines.splitlines()]
        for title, lines in re.findall(r"^(.+):\n((?:- .*\n)+)", look_up.text, re.MULTILINE)
    }
    years = [
        f"year {line}" for line in lists.get("fiscal years", []) if line.startswith(f"ended {year}") and name in line
    ]
    overview = [line for line in lists.get("overview", []) if line.startswith(f"{name}:") and year in line]
    found = years[:1] or overview or ([] if year else lists.get(name, []))
    written = [escape(strip_citations(line)).replace("ceo:", "CEO:") for line in found]
    cited = [
        f"{text[0].upper()}{text[1:]} {write_citations(cited_numbers(line))}"
        for text, line in zip(written, found, strict=True)
    ]
    return paragraphs(f"### {escape(look_up.subject)}", bullets(cited)) if cited else ""


def as_answer(found: list[str], language: str) -> str:
    return paragraphs(f"### {label('extracts', language)}", joined(found))


def report_sections(found: list[str], task: Task) -> tuple[str, str | None]:
    """The report's content, and its suggested text if there is a draft."""
    opening = [block for block in found if block.startswith("- ")][:SUMMARY_SENTENCES]
    summary = " ".join(block.removeprefix("- ") for block in opening)
    facts = joined([block for block in found if block not in opening] or found)
    task.notice("No model is configured, so the report is made of the sources' own sentences, untranslated.")
    return paragraphs("## Summary", summary, "## Key Facts", facts), summary if task.options.draft else None


def last_error(transcript: Transcript) -> str:
    failed = [(call, result) for call, result in transcript.finished if result.outcome == "error"]
    return next((result.summary for call, result in reversed(failed) if call.name != "report_completion"), "")


def last_research(memory: Memory) -> Summary | None:
    return next((summary for summary in memory.recent(LISTED_TASKS) if summary.findings), None)


def side_by_side(context: Context, earlier: Summary | None, searched: list[tuple[str, ToolResult]]) -> str:
    sides = [(name, joined(found_for(name, context, [result]))) for name, result in searched]
    if earlier:
        sides.insert(0, (read_intent(earlier.request).subject or earlier.request, _recalled(context, earlier.short_id)))
    missing = f"_{label('nothing_found', context.task.language)}_"
    context.task.notice(
        "The built-in planner sets the sources' own sentences side by side; weighing them needs a real model."
    )
    return paragraphs(*(paragraphs(f"## {escape(clip(name, 100))}", text or missing) for name, text in sides))


def of_one_call(intent: Intent, context: Context) -> str:
    result = context.transcript.results[0]
    if result.outcome != "ok":
        return escape(result.summary)
    if intent.kind in ("past_requests", "past_files"):
        return _history(intent, context)
    if intent.kind == "recall":
        return _recalled(context) or "I remember no findings on that."
    if intent.kind == "list":
        return _verbatim(without_boundary(result.text))
    if not result.passages:
        return paragraphs(escape(result.summary), *(_verbatim(change.diff, "diff") for change in result.changes))
    question = intent.subject if intent.kind == "search_files" else question_about(intent, context.task.request)
    if question:
        if found := found_for(question, context):
            return as_answer(found, context.task.language)
        raise NoAnswerError(nothing_found(context))
    if intent.kind == "read_page":
        return as_answer(found_for("", context), context.task.language)
    return _whole_file(result)


def _whole_file(result: ToolResult) -> str:
    parts = [
        paragraphs(
            f"### {escape(source.title)} [{source.n}]",
            _verbatim("\n…\n".join(p.text for p in result.passages if p.n == source.n)),
        )
        for source in result.sources
    ]
    return paragraphs(*parts, escape(result.text.rpartition("</material>")[2]))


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
    return (
        paragraphs("The files we made or changed, newest first:", bullets(lines[:50]))
        if lines
        else "We have made no files yet."
    )


def _recalled(context: Context, short_id: str = "") -> str:
    """The cited findings that recall_memory gave, of one task or of all that matched."""
    text = without_boundary(context.transcript.results_of("recall_memory")[0].text)
    tasks = [] if "No task matches" in text else re.split(r"^- (?=[0-9a-f]{8}, )", text, flags=re.MULTILINE)[1:]
    tasks = [task for task in tasks if task.startswith(short_id)][:2]
    findings = [line for task in tasks for line in task.splitlines()[1:] if cited_numbers(line)]
    return bullets(dict.fromkeys(findings))


def _verbatim(text: str, language: str = "text") -> str:
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
    return f"{fence}{language}\n{text.rstrip()}\n{fence}"

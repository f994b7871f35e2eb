"""The built-in planner's answers, put together from tool results and memory."""

import re
from collections.abc import Sequence

from briefroom.document.inline import plain_text
from briefroom.document.writing import bullets, escape, paragraphs
from briefroom.memory.recall import Memory
from briefroom.memory.summary import Summary
from briefroom.models import Passage, ToolResult
from briefroom.planner.intents import read_intent
from briefroom.reports.labels import label
from briefroom.research.subject import is_our_own
from briefroom.task import Task
from briefroom.text.citations import cited_numbers
from briefroom.text.patterns import lazy
from briefroom.text.sentences import split_sentences
from briefroom.text.words import ENGLISH_FUNCTION_WORDS, STOP_WORDS, clip, words
from briefroom.tools.context import OUR_FOLDERS, Context
from briefroom.tools.delivery import nothing_found
from briefroom.tools.earlier import earlier_tasks, go_on_from
from briefroom.tools.extracts import extracts, joined, unmentioned
from briefroom.transcript import Transcript

LISTED_TASKS = 20
SUMMARY_SENTENCES = 2
_RECALLED_TASKS = 2

INTRODUCTION = """I am Briefroom's built-in planner: I follow rules and quote sources, with no model. Try:

- Generate a company briefing for Apple
- Compare Microsoft and NVIDIA
- A question for research, or one about a file in your workspace
- What did I ask before?"""

ABOUT_OWN_FILES = lazy(
    r"\b(?:(?:my|our|uploaded|attached) (?:\w+ )?(?:files?|notes|documents?|reports?|memo|deck)|workspace)\b", re.I
)
_FILLER_WORDS = STOP_WORDS | {
    "",
    *"tell find explain describe know look search research out up suggest add paragraph draft".split(),
    *"read summarize summarise according".split(),
}
_NAMES_THE_DRAFT = frozenset(
    "selection selected passage text sentence claim check verify sources support further more".split()
)
_LONGEST_QUESTION = 200
_WHERE_TO_LOOK = lazy(
    r"\b(?:(?:on|in|from) )?(?:arxiv|wikipedia|hacker ?news)(?: (?:papers|articles|posts))? (?:for|on|about) "
    r"| (?:on|in|from) (?:arxiv|wikipedia|hacker ?news)\W*$| ?\bsite:\S+",
    re.I,
)
_BACKGROUND = lazy(r"(?:we|our|I)\b(?! (?:want|need|would like|wonder))(?!.*\?$)", re.IGNORECASE)


def as_query(question: str) -> str:
    """The words that carry the question; the request itself is never sent."""
    said = [word.strip(".,;:!?¿\"'()") for word in question.split()]
    # Inside the sentence, a capital makes a name of another language's small word: Red Hat, Con Edison.
    foreign = {word for word in said[1:] if word.istitle() and word.lower() in STOP_WORDS - ENGLISH_FUNCTION_WORDS}
    is_name = [word not in ("", "I") and (word.isupper() or word in foreign) for word in said]
    kept = [word for word, named in zip(said, is_name, strict=True) if named or word.lower() not in _FILLER_WORDS]
    return " ".join(kept) or question


def about_the_draft(question: str, draft: str) -> str:
    """For "Research this", the words of the selection."""
    topic = (word for word in words(question) if word not in _FILLER_WORDS and word not in _NAMES_THE_DRAFT)
    return question if any(topic) or not draft else clip(plain_text(draft).lstrip("#>- "), _LONGEST_QUESTION, mark="")


def without_background(request: str) -> str:
    """What users say of themselves, as in "we are pitching them", is background and never part of a query."""
    sentences = (request[start:end] for start, end in split_sentences(request))
    return " ".join(sentence for sentence in sentences if not _BACKGROUND.match(sentence))


def without_where_to_look(question: str) -> str:
    """The name of a source chooses where to search. An answer need not repeat it."""
    return _WHERE_TO_LOOK.sub("", question).strip() or question


def is_about_own_files(context: Context) -> bool:
    """Whether a file is attached to the request, or the request speaks of "my notes" or the like."""
    return "uploads/" in context.task.options.context or bool(ABOUT_OWN_FILES.search(context.task.request))


def has_own_files(context: Context) -> bool:
    return any(not path.startswith(OUR_FOLDERS) for path in context.workspace.files())


def found_for(
    question: str, context: Context, results: Sequence[ToolResult] = (), *, ours_too: bool = True
) -> list[str]:
    """From `results`; by default, from all that the run has. `ours_too` admits earlier briefings and reports."""
    ours = {source.n for source in context.ledger if source.kind == "file" and not ours_too and is_our_own(source)}
    # Filings that were read for the question and gave no answer must not give a looser one here.
    judged = context.transcript.results_of("read_filing")
    read = [result for result in results or context.transcript.results if result not in judged]
    shown = [passage for result in read for passage in result.passages if passage.n not in ours]
    looked_up = [] if results or judged else context.transcript.results_of("get_company_info")
    filings = [s for result in looked_up for known in result.sources if (s := context.ledger.get(known.n))]
    shown += [Passage(n=source.n, text="") for source in filings if source.kind == "filing"]
    if shown and (missing := unmentioned(question, shown, context.ledger)):
        context.task.notice(f"No source that was found mentions {', '.join(missing)}.")
        # Sentences on BMW say something of the BMW i7, and are given with that notice.
        question = " ".join(word for word in question.split() if word.isalpha() or word.strip("?.,") not in missing)
    return extracts(question, shown, context.ledger, answers_only=True)


def found_on(name: str, search: ToolResult, context: Context) -> str:
    """One side of a comparison. Sentences on BMW must not pass for an account of the BMW i7."""
    found = joined(found_for(name, context, [search]))
    missing = unmentioned(name, search.passages, context.ledger) if found else []
    caveat = f"_No source that was found mentions {escape(', '.join(missing))}; this is only related._"
    return paragraphs(caveat, found) if missing else found


def no_answer_message(context: Context) -> str:
    """Pages that hold no answer are not the same as no pages."""
    has_read = any(result.passages for result in context.transcript.results)
    return label("not_answered", context.task.language) if has_read else nothing_found(context)


def as_answer(found: list[str], language: str) -> str:
    return paragraphs(f"### {label('extracts', language)}", joined(found))


def report_sections(found: list[str], task: Task) -> tuple[str, str | None]:
    """The report's content, and its suggested text if there is a draft."""
    opening = [block for block in found if block.startswith("- ")][: min(SUMMARY_SENTENCES, (len(found) + 1) // 2)]
    summary = " ".join(block.removeprefix("- ") for block in opening)
    facts = joined([block for block in found if block not in opening])
    task.notice("No model is configured, so the report is made of the sources' own sentences, untranslated.")
    return paragraphs("## Summary", summary, "## Key Facts", facts), summary if task.options.draft else None


def last_error(transcript: Transcript) -> str:
    failed = [(call, result) for call, result in transcript.finished if result.outcome == "error"]
    return next((result.summary for call, result in reversed(failed) if call.name != "report_completion"), "")


def last_research(context: Context) -> Summary | None:
    if found := next((task for task in earlier_tasks(context) if task.findings), None):
        go_on_from(context, found)
    return found


def side_by_side(context: Context, earlier: Summary | None, sides: list[tuple[str, str]]) -> str:
    if earlier:
        name = read_intent(earlier.request).subject or earlier.request
        sides = [(name, recalled(context, earlier.request, [earlier])), *sides]
    missing = f"_{label('nothing_found', context.task.language)}_"
    context.task.notice(
        "The built-in planner sets the sources' own sentences side by side; weighing them needs a real model."
    )
    return paragraphs(*(paragraphs(f"## {escape(clip(name, 100))}", text or missing) for name, text in sides))


def recalled(context: Context, query: str, tasks: Sequence[Summary] = ()) -> str:
    """The cited findings nearest the query, of `tasks` or else of those that match it. Blocks."""
    memory = Memory(context.task)
    tasks = tasks or memory.relevant(query, _RECALLED_TASKS)
    share = context.task.settings.memory.recall_characters // _RECALLED_TASKS
    findings = (finding for task in tasks for finding in memory.recite(task, context.ledger, query, share))
    return bullets(dict.fromkeys(filter(cited_numbers, findings)))

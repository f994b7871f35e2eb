"""What "it", "the same" and "this file" stand for, so that the planner acts on the right thing or not at all."""

import re
from dataclasses import replace

from briefroom.companies.names import short_name
from briefroom.memory.recall import Memory
from briefroom.planner import NoAnswerError
from briefroom.planner.intents import Intent, read_intent
from briefroom.tools.context import Context

EARLIER_TASKS = 10

_THE_SAME = re.compile(
    r"(?:(?:now|and|ok),? )*(?:(?:do )?the same (?:for|with|on)|what about|how about) ([^?.!]+)\W*$", re.I
)
_ONLY_A_LANGUAGE = re.compile(r"(?:(?:and|now|again|same|the|please|also)\W*)*", re.I)
_PRONOUN = re.compile(r"\b(?:(its|their)|it|they|them|the company)\b")
_CAN_BE_REPEATED = ("briefing", "company_fact", "report")


def resolved(intent: Intent, context: Context) -> Intent:
    """Blocks."""
    attached = _attachments(context)
    if attached and intent.kind == "research":
        return Intent("search_files", intent.subject) if attached[1:] else Intent("read", attached[0], {"question": ""})
    if attached and intent.kind in ("translate", "redact", "export"):
        return replace(intent, subject=intent.subject or attached[0])
    if intent.kind in ("read", "update", "undo", "translate", "redact", "export") and intent.subject:
        return replace(intent, subject=_whole_file_name(intent.subject, context))
    if intent.kind in ("research", "company_fact", "briefing", "compare") and not context.task.options.draft:
        return _with_earlier_subject(intent, context)
    return intent


def _attachments(context: Context) -> list[str]:
    """The page lists them in the request's context, one a line."""
    options = context.task.options
    lines = [] if options.draft else [line.strip("- ") for line in options.context.splitlines()[-20:]]
    return [line for line in lines if line.startswith("uploads/") and context.workspace.exists(line)]


def _whole_file_name(last_word: str, context: Context) -> str:
    """An unquoted name may have spaces in it: the longest one that exists is meant."""
    before = context.task.request.rpartition(last_word)[0].split(" ")[-6:]
    names = (" ".join(before[start:]) + last_word for start in range(len(before)))
    return next(filter(context.workspace.exists, names), last_word)


def _with_earlier_subject(intent: Intent, context: Context) -> Intent:
    request = context.task.request
    same, again = _THE_SAME.match(request), intent.kind == "research" and _ONLY_A_LANGUAGE.fullmatch(intent.subject)
    names_something = any(word[0].isupper() and word != "I" for word in request.split()[1:])
    points_back = _PRONOUN.search(intent.subject) and not names_something and len(request.split()) < 10
    if not (same or again or points_back):
        return intent
    earlier = Memory(context.task).recent(EARLIER_TASKS)
    if same or again:
        asked = next((i for task in earlier if (i := read_intent(task.request)).kind in _CAN_BE_REPEATED), None)
        latest = next((task.subjects[0] for task in earlier if task.subjects), "")
        if asked:
            return replace(asked, subject=same[1] if same else (asked.kind != "report" and latest) or asked.subject)
    companies = list(dict.fromkeys(short_name(name) for task in earlier for name in task.subjects))
    if points_back and intent.kind == "compare" and companies[1:]:
        return Intent("compare", f"{companies[1]} and {companies[0]}")
    if points_back and companies and intent.kind != "compare":
        return read_intent(_PRONOUN.sub(lambda word: companies[0] + ("'s" if word[1] else ""), request, count=1))
    raise NoAnswerError("The built-in planner cannot tell what this refers to. Name the company or topic.")

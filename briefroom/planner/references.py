"""What "it", "the same" and "this file" stand for, so that the planner acts on the right thing or not at all."""

import re
from dataclasses import replace

from briefroom.memory.summary import Summary
from briefroom.planner import NoAnswerError
from briefroom.planner.intents import Intent, guess_intent, read_intent
from briefroom.planner.pronouns import NAME_INSIDE, PRONOUN, is_bare, refers_outside, say_who_they_are
from briefroom.text.names import short_name
from briefroom.text.patterns import lazy
from briefroom.tools.context import Context
from briefroom.tools.earlier import earlier_tasks, go_on_from

_THE_SAME = lazy(
    r"(?:(?:(?:now|and|ok),? )*(?:(?:do )?(?:the )?same (?:for|with|on)|what about|how about|now(?: do| for)?)"
    r"|and(?: for)?|und|а|et|¿?y) (?!its\b|their\b|the\b)([^?.!\s]+(?: [^?.!\s]+){0,3}?)\W*$",
    re.I,
)
_ONLY_A_LANGUAGE = lazy(r"(?:(?:and|now|again|same|the|please|also)\W*)*", re.I)
_CAN_BE_REPEATED = ("briefing", "company_fact", "report", "research")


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
    found = next(filter(None, map(context.workspace.namesakes, [*names, last_word])), [])
    return found[0] if len(found) == 1 else last_word


def _with_earlier_subject(intent: Intent, context: Context) -> Intent:
    request = context.task.request
    if not (_repeats(intent) or _points_back(intent, request) or _lacks_company(intent)):
        return intent
    earlier = earlier_tasks(context)
    companies = list(dict.fromkeys(short_name(name) for task in earlier for name in task.subjects))
    if not (meant := _resolved_by(intent, request, earlier, companies)):
        # "Why do they drive on the left in Japan?" stands on its own, and "What are its risks in China?" does not.
        if not (_repeats(intent) or _lacks_company(intent) or is_bare(request) or _has_possessive(request)):
            return intent
        raise NoAnswerError("The built-in planner cannot tell what this refers to. Name the company or topic.")
    if companies and meant.kind != "compare":
        say_who_they_are(context.task, companies[0])
    go_on_from(context, next((task for task in earlier if task.subjects or task.findings), earlier[0]))
    return meant


def _resolved_by(intent: Intent, request: str, earlier: list[Summary], companies: list[str]) -> Intent | None:
    points_back, lacks_company = _points_back(intent, request), _lacks_company(intent)
    if _repeats(intent) and not points_back and (repeated := _repeated(intent, earlier, companies)):
        return repeated
    if lacks_company and companies:
        return replace(intent, subject=companies[0])
    is_between_earlier = intent.kind == "compare" and not NAME_INSIDE.search(request)
    if points_back and is_between_earlier and companies[1:]:
        return Intent("compare", f"{companies[1]} and {companies[0]}")
    if points_back and companies and not is_between_earlier:
        return read_intent(PRONOUN.sub(lambda word: companies[0] + ("'s" if word[1] else ""), request, count=1))
    return None


def _points_back(intent: Intent, request: str) -> bool:
    return bool(PRONOUN.search(intent.subject)) and refers_outside(request)


def _has_possessive(request: str) -> bool:
    return bool((pronoun := PRONOUN.search(request)) and pronoun[1])


def _lacks_company(intent: Intent) -> bool:
    return intent.kind == "company_fact" and not intent.subject


def _repeats(intent: Intent) -> bool:
    """The request is an earlier one again, for another company or in another language."""
    return intent.kind == "research" and any(p.fullmatch(intent.subject) for p in (_ONLY_A_LANGUAGE, _THE_SAME))


def _repeated(intent: Intent, earlier: list[Summary], companies: list[str]) -> Intent | None:
    same = None if _ONLY_A_LANGUAGE.fullmatch(intent.subject) else _THE_SAME.fullmatch(intent.subject)
    # After a briefing and "who is the CEO?", it is the briefing that is wanted in German or done again,
    # while "and Microsoft?" goes on with the question.
    is_follow_up = same and "same" not in intent.subject.lower()
    requests = (i for i in map(_earlier_intent, earlier) if i.kind in _CAN_BE_REPEATED and (is_follow_up or i.subject))
    asked = next((replace(i, then=None) for i in requests if not _repeats(i)), None)
    if asked is None:
        return None
    if not same:
        is_on_a_company = asked.kind in ("briefing", "company_fact") and companies
        return replace(asked, subject=companies[0]) if is_on_a_company else asked
    if year := re.fullmatch(r"(?:in )?(\d{4})", same[1]):
        is_a_fact = asked.kind == "company_fact" and companies
        return Intent(asked.kind, companies[0], asked.details | {"year": year[1]}) if is_a_fact else None
    if asked.kind != "research":
        return replace(asked, subject=same[1])
    question, names = NAME_INSIDE.subn(lambda _: same[1], asked.subject)
    return Intent("research", question) if names == 1 else None


def _earlier_intent(task: Summary) -> Intent:
    intent = read_intent(task.request)
    was_a_guess = intent.kind == "research" and task.subjects and not _repeats(intent)
    return (guess_intent(intent.subject) if was_a_guess else None) or intent

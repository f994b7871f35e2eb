"""Requests for a note, an e-mail, a SWOT, a benchmark or a deck, and the companies that they are about."""

import asyncio
import re

from briefroom.finance.catalogue import find_metrics
from briefroom.planner import HOW_TO_GET_A_MODEL
from briefroom.planner.companies import MOST_COMPANIES, names_in
from briefroom.planner.figures import companies_and_rest
from briefroom.planner.intents import Intent, phrasings, without_language
from briefroom.planner.replies import is_about_own_files
from briefroom.reports.forms.insights import is_a_topic
from briefroom.reports.forms.request import Form, asked_form
from briefroom.text.words import STOP_WORDS, words
from briefroom.tools.context import Context
from briefroom.tools.earlier import earlier_tasks, go_on_from

_MAY_BE_A_FORM = ("research", "briefing", "compare", "report", "write", "opinion", "company_fact", "export", "read")
_LONGEST_REQUEST = 400


async def as_form(intent: Intent, context: Context) -> Intent | None:
    """None if no form is asked for, or if it is not about a company: anything else is for a model to write."""
    task, rules = context.task, phrasings()["forms"]
    text = without_language(task.request[:_LONGEST_REQUEST].replace("’", "'"))
    form = asked_form(text) if intent.kind in _MAY_BE_A_FORM and not task.options.draft else None
    if not form or (intent.kind == "export" and (intent.subject or not form.slides)):
        return None
    if intent.kind == "read":
        return Intent("write") if "question" in intent.details else None
    names, topic = await _companies_in(_without_form(text, form), form, context)
    points_back = bool(re.search(rules["points_back"], text, re.I))
    # "Now a SWOT" goes on with the last company, but "Write an e-mail to John" may be about anything.
    is_follow_up = points_back or form.kind in ("deck", "swot", "benchmark") or bool(form.pages)
    lacks_its_company = not names or (form.kind == "benchmark" and points_back)
    if is_follow_up and lacks_its_company and not topic and not is_about_own_files(context):
        earlier = await asyncio.to_thread(earlier_tasks, context)
        if last := next((one for one in earlier if one.subjects), None):
            go_on_from(context, last)
            names = [*last.subjects, *names]
    # What can only be a company is looked up as a briefing's is, which also finds a name that is cut short.
    is_on_a_company = form.kind in ("swot", "benchmark") or form.is_briefing or intent.kind == "briefing"
    if not names and is_on_a_company and not re.match(rules["own"], topic, re.I) and Intent("briefing", topic).is_plain:
        names, topic = names_in(topic), ""
    if not names:
        return Intent("write") if form.kind in ("deck", "email", "swot") and intent.kind != "export" else None
    if topic:
        task.notice(
            f"Only figures and filings were used: going into “{topic}” needs a real model. {HOW_TO_GET_A_MODEL}"
        )
    exported = re.search(rules["format"], text, re.I)
    then = intent.then or (Intent("export", details={"format": exported[1]}) if exported else None)
    return Intent("form", details={"form": form.kind}, names=tuple(dict.fromkeys(names))[:MOST_COMPANIES], then=then)


def _without_form(text: str, form: Form) -> str:
    for start, end in form.spans:
        text = f"{text[:start]}{'|' * (end - start)}{text[end:]}"
    return re.sub(phrasings()["forms"]["aside"], "|", text, flags=re.I)


async def _companies_in(text: str, form: Form, context: Context) -> tuple[list[str], str]:
    """The companies, and what else it is to be about. Who it is for is looked up only if nothing else names one."""
    rules = phrasings()["forms"]
    pieces = re.split(rf"\b({rules['about']}|{rules['for']}|to|an|à)\b|\|+|[;:!?]|\. ", text, flags=re.I)
    stretches = [
        ((word or "").lower(), _trimmed(piece)) for word, piece in zip([None, *pieces[1::2]], pieces[::2], strict=True)
    ]
    about = [piece for word, piece in stretches if piece and (not word or re.fullmatch(rules["about"], word))]
    # The user's own affairs are never looked up.
    own = [piece for piece in about if re.match(rules["own"], piece, re.I)]
    names, topic = await companies_and_rest([piece for piece in about if piece not in own], context)
    topic = " ".join([*own, topic]).strip()
    if not names and form.kind != "email":
        audiences = [piece for word, piece in stretches if piece and re.fullmatch(rules["for"], word)]
        names, _ = await companies_and_rest(audiences, context)
    # Many a small word is some company's ticker, so beside a name with a capital it is none.
    return [name for name in names if not name.islower()] or names, _trimmed(topic)


def _trimmed(piece: str) -> str:
    """Empty if it has only small words, metrics and topics that code writes on."""
    rest = piece
    for found in find_metrics(piece):
        rest = rest.replace(piece[found.start : found.end], " ")
    fillers = STOP_WORDS | {*phrasings()["forms"]["fillers"].split()}
    if all(word in fillers or is_a_topic(word) for word in words(rest)):
        return ""
    return re.sub(rf"^(?:(?:{phrasings()['forms']['opening']}) )+|\W+$", "", piece.strip(" ,"), flags=re.I)

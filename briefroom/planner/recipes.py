"""For each kind of request, the built-in planner's next step, given what the run has found so far."""

import asyncio
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import get_args

from briefroom import tool_schemas as tools
from briefroom.companies.profile import CompanyProfile
from briefroom.companies.queries import Query
from briefroom.document.writing import escape, paragraphs
from briefroom.memory.summary import Summary
from briefroom.models import Axis
from briefroom.planner import HOW_TO_GET_A_MODEL, NoAnswerError, replies
from briefroom.planner.companies import MOST_COMPANIES, names_in
from briefroom.planner.file_questions import answer_from_file
from briefroom.planner.file_requests import FILE_REQUESTS, file_calls
from briefroom.planner.intents import Intent, Kind
from briefroom.planner.one_call import question_about, reply_from_result, single_call
from briefroom.planner.questions import from_profile, from_texts, is_for_the_filings
from briefroom.reports.briefing import search_queries
from briefroom.reports.company_facts import write_fact, write_figures, write_summary
from briefroom.reports.labels import label
from briefroom.tools.context import Context
from briefroom.tools.filings import filed_texts
from briefroom.tools.parsed_question import without_company
from briefroom.transcript import arguments_of


@dataclass(frozen=True)
class Step:
    situation: str
    plan: list[str]
    calls: Sequence[tools.Tool]


async def next_step(intent: Intent, context: Context) -> Step:
    if context.transcript.documents:
        return await asyncio.to_thread(_afterwards, intent.then, context)
    if intent.kind == "company_fact":
        return await _company_fact(intent, context)
    if intent.kind == "figures":
        return await _figures(intent, context)
    if intent.kind == "compare":
        return await _compare(intent, context)
    if intent.kind == "research" and intent.names and not context.task.options.draft:
        return await _company_question(intent, context)
    read = context.transcript.results_of("read_local_file") if intent.kind == "read" else []
    if read and read[0].passages and (question := question_about(intent, context.task.request)):
        path = re.sub(r"#\w+=[^#]*$", "", read[0].sources[0].url)
        return _answer("The file is read.", await answer_from_file(path, question, context))
    recipe = _RECIPES.get(intent.kind, _one_call)
    if context.task.options.draft and recipe in (_one_call, _needs_model):
        recipe = _research
    return await asyncio.to_thread(recipe, intent, context)


def _afterwards(then: Intent | None, context: Context) -> Step:
    done = tools.ReportCompletion(summary="The document is ready.")
    if then and not context.transcript.results_of("create_local_file", "export_document"):
        try:
            return Step("The document is written.", ["Save it as asked"], [single_call(then, context)])
        except NoAnswerError as error:
            context.task.notice(str(error))
    elif then and (last := context.transcript.results[-1]).outcome == "error":
        context.task.notice(last.summary)
    return Step(done.summary, ["Finish"], [done])


def _writing(intent: Intent, situation: str, plan: str, calls: Sequence[tools.Tool]) -> Step:
    """The round that writes a document also ends the task, unless more is to be done with it."""
    return Step(situation, [plan], [*calls, *([] if intent.then else [tools.ReportCompletion(summary="Saved.")])])


def _briefing(intent: Intent, context: Context) -> Step:
    transcript, plan = context.transcript, ["Look the company up", "Search for recent news", "Write the briefing"]
    if not intent.subject:
        if not (answers := transcript.results_of("clarification")):
            question = tools.Clarification(questions=["Which company?"])
            return Step("No company is named.", ["Ask which", *plan], [question])
        intent = replace(intent, subject=answers[-1].summary)
    limits, asked = context.task.settings.execution, intent.names or (intent.subject,)
    if not (intent.is_plain or intent.names):
        raise NoAnswerError('The built-in planner could not tell which company is meant. Try "Briefing for Apple".')
    look_ups = [(arguments_of(call), done) for call, done in transcript.finished if call.name == "get_company_info"]
    if not look_ups:
        calls = [tools.GetCompanyInfo(company_name=name) for name in asked]
        return Step(f"The user wants a briefing on {intent.subject}.", plan, calls)
    found = {done.subject: str(arguments["company_name"]) for arguments, done in look_ups if done.subject}
    if not found or transcript.results_of("generate_document"):
        return _answer("No briefing can be written.", escape(replies.last_error(transcript)))
    # The search waits for the look-up, since a ticker or a typo makes a poor query.
    searchable = [name for name, typed in found.items() if context.gateway.guard.may_look_up([name, typed])]
    wanted = [search_queries(name, context.task.language) for name in searchable]
    queries = [query for group in zip(*wanted, strict=True) for query in group][: limits.max_searches_total]
    if queries and not transcript.results_of("web_search") and len(transcript.rounds) + 1 < limits.max_rounds:
        return Step(f"Found: {'; '.join(found)}", plan[1:], [tools.WebSearch(query=query) for query in queries])
    for _, done in look_ups:
        if not done.subject:
            context.task.notice(done.summary)
    writes = [tools.GenerateDocument(company_name=name) for name in found.values()]
    return _writing(intent, f"The facts on {' and '.join(found)} are in.", plan[2], writes)


async def _company_fact(intent: Intent, context: Context) -> Step:
    transcript, language = context.transcript, context.task.language
    fact, year = intent.details["fact"], intent.details.get("year", "")
    if not (look_ups := transcript.results_of("get_company_info")):
        calls = [tools.GetCompanyInfo(company_name=intent.subject)]
        return Step(f"The question is about {intent.subject}.", ["Look the company up", "Answer"], calls)
    if name := look_ups[0].subject:
        if fact == "recent_news" and not transcript.results_of("web_search"):
            search = tools.WebSearch(query=search_queries(name, language)[0])
            return Step(f"Found: {name}", ["Search for recent news", "Answer"], [search])
        profile = await context.companies.look_up_in_depth(intent.subject)
        if answer := await asyncio.to_thread(write_fact, profile, context.ledger, fact, year, context.task):
            return _answer("The look-up has it.", answer)
    question = context.task.request
    if intent.subject.casefold() not in question.casefold() or question.lower().startswith(("and ", "what about")):
        question = " ".join(filter(None, [intent.subject, label(fact, language).lower(), year]))
    return await _company_question(Intent("research", question, names=(intent.subject,) if name else ()), context)


async def _company_question(intent: Intent, context: Context) -> Step:
    """The profile's own lines, then the filings' sentences and rows, and only then the web."""
    transcript = context.transcript
    if not intent.names or not is_for_the_filings(intent.subject, intent.names):
        return await asyncio.to_thread(_research, intent, context)
    (name,), nearest = intent.names, ""
    if not (look_ups := transcript.results_of("get_company_info")):
        look_up = tools.GetCompanyInfo(company_name=name)
        return Step(f"The question is about {name}.", ["Look it up", "Answer"], [look_up])
    if look_ups[0].subject:
        profile = await context.companies.look_up_in_depth(name)
        question = without_company(replies.without_background(intent.subject), [name, *profile.names])
        if answer := await asyncio.to_thread(from_profile, question, profile, context):
            return _answer("The look-up has it.", answer)
        reading = tools.ReadFiling(company_name=name, question=intent.subject)
        if profile.findings.sec_filers and profile.findings.texts and not transcript.results_of("read_filing"):
            return Step("Its filings may say.", ["Read them", "Answer"], [reading])
        has_read = any(result.outcome == "ok" for result in transcript.results_of("read_filing"))
        texts = (await filed_texts(context.companies, reading))[1] if has_read else []
        texts += [text for text in profile.findings.texts if text and text[0].source.internal]
        parts = [part for year in profile.segment_results()[-1:] for _, part in year.segments("business")]
        answer, nearest = await asyncio.to_thread(from_texts, question, texts, context, parts)
        if answer:
            return _answer("Its reports have it.", answer)
    try:
        return await asyncio.to_thread(_research, Intent("research", intent.subject), context)
    except NoAnswerError as error:
        raise NoAnswerError(paragraphs(str(error), nearest)) from None


async def _figures(intent: Intent, context: Context) -> Step:
    query, (name,), task = intent.query or Query(), intent.names, context.task
    if not (look_ups := context.transcript.results_of("get_financials")):
        parts = {"segments": query.segments or None, "segment": query.segment or None}
        call = tools.GetFinancials.model_validate({"company_names": [name], **_arguments_for(query), **parts})
        return Step(f"The question is about {name}'s figures.", ["Get the figures", "Answer"], [call])
    if not look_ups[0].subject:
        return await asyncio.to_thread(_research, Intent("research", intent.subject), context)
    profile = await context.companies.look_up(name)
    answer = await asyncio.to_thread(write_figures, profile, context.ledger, query, task.language)
    shortfalls = list(query.shortfalls(profile))
    is_topic = _may_be_a_topic(intent, query, profile, task.request)
    # A company without statements may be in the news.
    if not answer and (is_topic or not any(one.source.kind == "filing" for one in profile.results())):
        for shortfall in [] if is_topic and is_for_the_filings(intent.subject, [name]) else shortfalls:
            task.notice(shortfall)
        question = intent.subject if name.casefold() in intent.subject.casefold() else f"{name} {intent.subject}"
        return await _company_question(Intent("research", question, names=(name,)), context)
    if not answer:
        raise NoAnswerError(escape(" ".join(shortfalls)) or replies.no_answer_message(context))
    for shortfall in shortfalls:
        task.notice(shortfall)
    return _answer("The filings have it.", answer)


def _may_be_a_topic(intent: Intent, query: Query, profile: CompanyProfile, request: str) -> bool:
    """Whether a report's text may answer where its figures do not."""
    is_an_axis = query.segment in ("", "segments", *get_args(Axis))
    names_no_segment = not is_an_axis and not any(map(query.parts, profile.segment_results()))
    asks_about_a_part = query.segment and "?" in request
    # That no dividend is filed does not say that none is paid, but the report may.
    asks_yes_or_no = re.match(r"(?:does|did|is|has)\b", intent.subject, re.I)
    return bool(names_no_segment or asks_about_a_part or asks_yes_or_no)


def _arguments_for(query: Query) -> dict[str, object]:
    period = str(query.selection)
    return {
        "metrics": query.metrics or None,
        "period": None if period == "annual" else period,
        "last": query.selection.last,
    }


async def _compare(intent: Intent, context: Context) -> Step:
    transcript = context.transcript
    names = list(intent.names) or names_in(intent.subject)
    earlier = await asyncio.to_thread(replies.last_research, context) if len(names) == 1 else None
    if len(names) == 1 and not earlier:
        raise NoAnswerError("Name both sides: no earlier research is remembered to compare with.")
    companies = [*earlier.subjects[:1], *names] if earlier else names
    if len(companies) > 1 and not transcript.finished:
        return _table(intent, companies)
    # The table failed. Whatever is a company is still told of from its filings, and only the rest is searched for.
    known = [] if earlier else [name for name in names if await context.companies.recognises(name)]
    tried = transcript.results_of("compare_companies")
    if 1 < len(known) < len(names) and len(tried) == 1:
        left_out = ", ".join(name for name in names if name not in known)
        context.task.notice(f"Left out of the comparison: {left_out}. {tried[0].summary}")
        return _table(intent, known)
    if known == names:
        raise NoAnswerError(replies.last_error(transcript))
    if not transcript.results_of("web_search"):
        calls: list[tools.Tool] = [tools.RecallMemory(query=earlier.request[:300])] if earlier else []
        calls += [tools.GetCompanyInfo(company_name=n) if n in known else tools.WebSearch(query=n) for n in names]
        return Step("Not all of these are companies.", ["Gather facts on each", "Set them side by side"], calls)
    profiles = {name: await context.companies.look_up(name) for name in known}
    return await asyncio.to_thread(_side_by_side, names, profiles, earlier, context)


def _table(intent: Intent, companies: list[str]) -> Step:
    situation = f"The user wants to compare {' and '.join(companies)}."
    table = tools.CompareCompanies.model_validate(
        {"company_names": companies, **_arguments_for(intent.query or Query())}
    )
    return _writing(intent, situation, "Look each up, and make the table", [table])


def _side_by_side(
    names: list[str], profiles: dict[str, CompanyProfile], earlier: Summary | None, context: Context
) -> Step:
    transcript = context.transcript
    searches = [
        (str(arguments_of(call)["query"]), done) for call, done in transcript.finished if call.name == "web_search"
    ]
    sides = {name: replies.found_on(name, done, context) for name, done in searches}
    if profiles and not any(sides.values()):
        raise NoAnswerError(f"No comparison was made. {transcript.results_of('compare_companies')[0].summary}")
    sides |= {name: write_summary(profile, context.ledger, context.task.language) for name, profile in profiles.items()}
    return _answer("The facts are in.", replies.side_by_side(context, earlier, [(n, sides.get(n, "")) for n in names]))


def _form(intent: Intent, context: Context) -> Step:
    transcript, kind, names = context.transcript, intent.details["form"], list(intent.names)
    if transcript.results_of("create_deliverable"):
        raise NoAnswerError(escape(replies.last_error(transcript)))
    if kind == "benchmark" and not names[1:]:
        if not (answers := transcript.results_of("clarification")):
            question = tools.Clarification(questions=[f"Against which companies is {names[0]} to be measured?"])
            return Step("No peers are named.", ["Ask which", "Write the benchmark"], [question])
        names += names_in(answers[-1].summary)[: MOST_COMPANIES - 1]
    call = tools.CreateDeliverable.model_validate({"form": kind, "company_names": names})
    return _writing(intent, f"The user wants this on {' and '.join(names)}: {kind}.", "Write it from the facts", [call])


def _research(intent: Intent, context: Context) -> Step:
    transcript, task = context.transcript, context.task
    question = replies.without_background(replies.about_the_draft(intent.subject or task.request, task.options.draft))
    if not question:
        raise NoAnswerError("That is about your own work, so it was not searched for. Ask about a company or a topic.")
    asks_own_files = bool(replies.ABOUT_OWN_FILES.search(question))
    if not transcript.results_of("web_search", "search_workspace"):
        calls: list[tools.Tool] = [tools.SearchWorkspace(query=question)] if replies.has_own_files(context) else []
        if not (calls and asks_own_files):
            calls.append(tools.WebSearch(query=replies.as_query(question)))
        calls += [tools.GetCompanyInfo(company_name=name) for name in intent.names]
        return Step("This is a question for research.", ["Search", "Answer in the sources' own words"], calls)
    # With its subject withheld, a search finds pages about something else.
    has_private = any(result.private for result in transcript.results)
    subject_withheld = "term" in context.gateway.guard.strip(question).withheld and not has_private
    topic = replies.without_where_to_look(question)
    found = [] if subject_withheld else replies.found_for(topic, context, ours_too=asks_own_files)
    if not found or transcript.results_of("create_report"):
        raise NoAnswerError(replies.no_answer_message(context))
    if intent.kind == "report" or task.options.draft:
        content, suggestion = replies.report_sections(found, task)
        report = tools.CreateReport(
            title=question[:1].upper() + question[1:120], content=content, suggested_text=suggestion
        )
        return _writing(intent, "The sources are in.", "Write the report", [report])
    return _answer("The sources are in.", replies.as_answer(found, task.language))


def _one_call(intent: Intent, context: Context) -> Step:
    if not context.transcript.finished:
        call = single_call(intent, context)
        return Step(f"One call does this: {call.name}.", [f"Call {call.name}", "Give the result"], [call])
    return _answer("The result is in.", reply_from_result(intent, context))


def _change_files(intent: Intent, context: Context) -> Step:
    if context.transcript.finished:
        return _answer("The result is in.", reply_from_result(intent, context))
    return Step("The request is about files.", ["Make the change", "Say what was done"], file_calls(intent, context))


def _needs_model(intent: Intent, context: Context) -> Step:
    raise NoAnswerError(
        f"This request needs a real model: the built-in planner writes no text of its own. {HOW_TO_GET_A_MODEL}"
    )


def _gives_no_opinion(intent: Intent, context: Context) -> Step:
    raise NoAnswerError(
        "Weighing this needs a real model: the built-in planner only quotes sources, though a briefing gives you "
        f"the figures and stated risks. {HOW_TO_GET_A_MODEL}"
    )


def _cannot_erase(intent: Intent, context: Context) -> Step:
    raise NoAnswerError("Nothing was erased. `briefroom memory forget` erases tasks, and so does deleting their chat.")


def _answer(situation: str, text: str) -> Step:
    return Step(situation, ["Answer"], [tools.SimpleAnswer(answer=text)])


_RECIPES: dict[Kind, Callable[[Intent, Context], Step]] = {
    **dict.fromkeys(FILE_REQUESTS, _change_files),
    "briefing": _briefing,
    "form": _form,
    "research": _research,
    "report": _research,
    "opinion": _gives_no_opinion,
    "write": _needs_model,
    "erase": _cannot_erase,
    "greeting": lambda intent, context: _answer("The user asks what I do.", replies.INTRODUCTION),
    "note": lambda intent, context: _answer("This is to be kept.", "Noted. It is kept with your earlier tasks."),
    "thanks": lambda intent, context: _answer("Nothing is asked.", "Ask whenever you need more."),
}

"""For each kind of request, the built-in planner's next step, given what the run has found so far."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from briefroom import tool_schemas as tools
from briefroom.companies.names import short_name
from briefroom.languages import named_language
from briefroom.memory.recall import Memory
from briefroom.planner import NoAnswerError, replies
from briefroom.planner.intents import Intent, Kind
from briefroom.planner.references import resolved
from briefroom.reports.briefing import search_queries
from briefroom.reports.markdown import escape
from briefroom.tools.context import Context
from briefroom.tools.delivery import nothing_found
from briefroom.transcript import arguments_of

HOW_TO_GET_A_MODEL = "Set OPENAI_API_KEY, or openai.provider to ollama for a model on this machine."

_FORMATS = {"word": "docx", "powerpoint": "pptx", "slides": "pptx", "deck": "pptx", "excel": "xlsx"}
_BETWEEN_NAMES = re.compile(
    r",(?! ?(?:inc|ltd|llc)\b) *(?:and )?| (?:and|with|to|against|vs\.?|versus|und|mit|и|с|et|avec|y|con) ", re.I
)
_COMPARED_BY = re.compile(r"(?: (?:by|on|in terms of))? (?:revenues?|sales|profits?|margins?|financials|size)$", re.I)
_ABOUT_OWN_FILES = re.compile(
    r"\b(?:(?:my|our|uploaded|attached) (?:\w+ )?(?:files?|notes|documents?|reports?|memo|deck)|workspace)\b", re.I
)


@dataclass(frozen=True)
class Step:
    situation: str
    plan: list[str]
    calls: Sequence[tools.Tool]


def next_step(intent: Intent, context: Context) -> Step:
    """Blocks."""
    if context.transcript.documents:
        return _finish("The document is ready.")
    intent = resolved(intent, context)
    if intent.kind in _RECIPES and not (context.task.options.draft and intent.kind == "write"):
        return _RECIPES[intent.kind](intent, context)
    if context.task.options.draft or intent.kind in ("research", "report"):
        return _research(intent, context)
    return _one_call(intent, context)


def _briefing(intent: Intent, context: Context) -> Step:
    transcript, plan = context.transcript, ["Look the company up", "Search for recent news", "Write the briefing"]
    limits = context.task.settings.execution
    if not intent.is_plain:
        raise NoAnswerError('The built-in planner could not tell which company is meant. Try "Briefing for Apple".')
    look_ups = transcript.results_of("get_company_info")
    if not look_ups:
        calls = [tools.GetCompanyInfo(company_name=intent.subject)]
        return Step(f"The user wants a briefing on {intent.subject}.", plan, calls)
    name = look_ups[0].subject
    if not name or transcript.results_of("generate_document"):
        return _answer("No briefing can be written.", escape(replies.last_error(transcript)))
    # The search waits for the look-up, since a ticker or a typo makes a poor query.
    queries = search_queries(short_name(name), context.task.language)[: limits.max_searches_total]
    if queries and not transcript.results_of("web_search") and len(transcript.rounds) + 1 < limits.max_rounds:
        return Step(f"The company is {name}", plan[1:], [tools.WebSearch(query=query) for query in queries])
    done = tools.ReportCompletion(summary=f"The briefing on {name} is saved.")
    return Step(f"The facts on {name} are in.", plan[2:], [tools.GenerateDocument(company_name=intent.subject), done])


def _company_fact(intent: Intent, context: Context) -> Step:
    look_ups = context.transcript.results_of("get_company_info")
    if not look_ups:
        calls = [tools.GetCompanyInfo(company_name=intent.subject)]
        return Step(f"The question is about {intent.subject}.", ["Look the company up", "Answer"], calls)
    if answer := replies.company_fact(intent.details["fact"], intent.details.get("year", ""), look_ups[0]):
        return _answer("The look-up has it.", answer)
    return _research(Intent("research", " ".join([intent.subject, *intent.details.values()])), context)


def _compare(intent: Intent, context: Context) -> Step:
    transcript = context.transcript
    names = [name.strip() for name in _BETWEEN_NAMES.split(_COMPARED_BY.sub("", intent.subject)) if name.strip()][:8]
    earlier = replies.last_research(Memory(context.task)) if len(names) == 1 else None
    if len(names) == 1 and not earlier:
        raise NoAnswerError("Name both sides: no earlier research is remembered to compare with.")
    companies = [*earlier.subjects[:1], *names] if earlier else names
    if len(companies) > 1 and not transcript.finished:
        calls = [tools.CompareCompanies(company_names=companies), tools.ReportCompletion(summary="The table is saved.")]
        return Step(
            f"The user wants to compare {' and '.join(companies)}.", ["Look each up, and make the table"], calls
        )
    if not transcript.results_of("web_search"):
        recall = [tools.RecallMemory(query=earlier.request[:300])] if earlier else []
        searches = [tools.WebSearch(query=name) for name in names]
        return Step(
            "Not all of these are companies.", ["Gather facts on each", "Set them side by side"], [*recall, *searches]
        )
    searched = [
        (str(arguments_of(call)["query"]), done) for call, done in transcript.finished if call.name == "web_search"
    ]
    return _answer("The facts are in.", replies.side_by_side(context, earlier, searched))


def _research(intent: Intent, context: Context) -> Step:
    transcript, task = context.transcript, context.task
    question = replies.without_own_affairs(intent.subject or task.request)
    if not question:
        raise NoAnswerError("That is about your own work, so it was not searched for. Ask about a company or a topic.")
    if not transcript.results_of("web_search", "search_workspace"):
        calls: list[tools.Tool] = [tools.SearchWorkspace(query=question)] if replies.has_own_files(context) else []
        if not (calls and _ABOUT_OWN_FILES.search(question)):
            calls.append(tools.WebSearch(query=replies.as_query(question)))
        return Step("This is a question for research.", ["Search", "Answer in the sources' own words"], calls)
    # With its subject withheld, a search finds pages about something else.
    subject_withheld = context.gateway.guard.strip(question).withheld.count("term") and not any(
        r.private for r in transcript.results
    )
    found = [] if subject_withheld else replies.found_for(question, context)
    if not found or transcript.results_of("create_report"):
        raise NoAnswerError(nothing_found(context))
    if intent.kind == "report" or task.options.draft:
        content, suggestion = replies.report_sections(found, task)
        report = tools.CreateReport(
            title=question[:1].upper() + question[1:120], content=content, suggested_text=suggestion
        )
        return Step("The sources are in.", ["Write the report"], [report, tools.ReportCompletion(summary="Saved.")])
    return _answer("The sources are in.", replies.as_answer(found, task.language))


def _one_call(intent: Intent, context: Context) -> Step:
    if not context.transcript.finished:
        call = _the_call(intent, context)
        return Step(f"One call does this: {call.name}.", [f"Call {call.name}", "Give the result"], [call])
    return _answer("The result is in.", replies.of_one_call(intent, context))


def _the_call(intent: Intent, context: Context) -> tools.Tool:
    subject, details, request = intent.subject, intent.details, context.task.request
    content = details.get("content", "")
    builders: dict[Kind, Callable[[], tools.Tool]] = {
        "calculate": lambda: tools.Calculator(expression=subject),
        "time": lambda: tools.GetCurrentDatetime(timezone=subject or None),
        "past_requests": tools.RecallMemory,
        "past_files": tools.RecallMemory,
        "recall": lambda: tools.RecallMemory(query=subject),
        "list": lambda: tools.ListDirectory(path=subject, tree=bool(re.search("tree|structure", request))),
        "search_files": lambda: tools.SearchWorkspace(query=subject),
        "read": lambda: tools.ReadLocalFile(
            path=subject, question=replies.question_about(intent, request), part=details.get("part")
        ),
        "read_page": lambda: tools.ReadWebpage(url=subject, question=replies.question_about(intent, request)),
        "create": lambda: tools.CreateLocalFile(path=subject, content=content and f"{content}\n"),
        "update": lambda: _update(intent),
        "undo": lambda: tools.UndoFileChange(path=subject or None),
        "make_folder": lambda: tools.CreateDirectory(path=subject),
        "redact": lambda: tools.SecurityFilter(document=subject or content or _latest_document(context)),
        "translate": lambda: _translation(intent, context),
        "export": lambda: tools.ExportDocument.model_validate(
            {"path": subject or None, "format": _FORMATS.get(details["format"].lower(), details["format"].lower())}
        ),
    }
    return builders[intent.kind]()


def _update(intent: Intent) -> tools.Tool:
    details = intent.details
    verb, at_top = details["mode"].lower(), details.get("where", "").lower() in ("top", "start", "beginning")
    mode = "prepend" if verb == "prepend" or at_top else "append" if verb in ("append", "add") else "replace"
    content = details["content"] if "passage" in details else f"{details['content']}\n"
    fields = {"path": intent.subject, "content": content, "mode": mode, "passage": details.get("passage")}
    return tools.UpdateLocalFile.model_validate(fields)


def _translation(intent: Intent, context: Context) -> tools.Tool:
    request = context.task.request
    named = named_language(request)
    if not named:
        raise NoAnswerError('Name the language, as in "Translate memo.md into German".')
    if not intent.subject and re.search(r"[:\"“«]", request):
        raise NoAnswerError(f"Translating text needs a real model. {HOW_TO_GET_A_MODEL}")
    return tools.TranslateDocument(document=intent.subject or _latest_document(context), target_language=named[0])


def _latest_document(context: Context) -> str:
    if path := Memory(context.task).latest_document():
        return path
    raise NoAnswerError("Name the file: no earlier document is remembered.")


def _needs_model(intent: Intent, context: Context) -> Step:
    raise NoAnswerError(
        f"This request needs a real model: the built-in planner writes no text of its own. {HOW_TO_GET_A_MODEL}"
    )


def _cannot_erase(intent: Intent, context: Context) -> Step:
    raise NoAnswerError("Nothing was erased. `briefroom memory forget` erases tasks, and Briefroom deletes no files.")


def _answer(situation: str, text: str) -> Step:
    return Step(situation, ["Answer"], [tools.SimpleAnswer(answer=text)])


def _finish(situation: str) -> Step:
    return Step(situation, ["Finish"], [tools.ReportCompletion(summary=situation)])


_RECIPES: dict[Kind, Callable[[Intent, Context], Step]] = {
    "briefing": _briefing,
    "company_fact": _company_fact,
    "compare": _compare,
    "write": _needs_model,
    "erase": _cannot_erase,
    "greeting": lambda intent, context: _answer("The user asks what I do.", replies.INTRODUCTION),
}

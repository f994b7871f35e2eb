"""What each tool does. A function here is short: it calls into the package, and says what came of it."""

import asyncio
import hashlib
from collections.abc import Awaitable, Callable
from datetime import date
from typing import Any, TypeVar, get_type_hints

from briefroom import tool_schemas as tools
from briefroom.companies.describe import describe
from briefroom.companies.meeting import number_meeting_sources, read_meeting
from briefroom.companies.queries import Query
from briefroom.document.writing import bullets, paragraphs
from briefroom.evidence.calculations import calculation_document
from briefroom.evidence.ledger import Ledger
from briefroom.memory.recall import Memory, headline
from briefroom.models import FileChange, InputError, Question, ToolResult
from briefroom.reports.briefing import write_briefing
from briefroom.reports.gaps import UNREAD_REPORT, UNREAD_SOURCES, lacks_main_source, search_failed, source_gaps
from briefroom.reports.report import write_report
from briefroom.research import files, web
from briefroom.research.annual_reports import download_annual_report
from briefroom.text.citations import cited_numbers
from briefroom.text.names import short_name
from briefroom.text.words import clip
from briefroom.tools.calculator import calculate
from briefroom.tools.clock import current_time
from briefroom.tools.context import Context
from briefroom.tools.delivery import deliver_answer, with_marks
from briefroom.tools.documents import comparison_for, look_up_all, unread_on_the_web
from briefroom.tools.filings import filed_texts, show_filing
from briefroom.tools.financials import show_financials
from briefroom.tools.forms import deliver_form, form_awaited, form_of
from briefroom.tools.material import as_material, counted, show_cited, show_passages
from briefroom.tools.named_files import asks_to_change, asks_to_undo
from briefroom.tools.repair import send_back_for_repair
from briefroom.tools.saving import save_new
from briefroom.workspace.folder import EMPTY_FOLDER
from briefroom.workspace.names import slug

Executor = Callable[[Any, Context], Awaitable[ToolResult]]
E = TypeVar("E", bound=Executor)

EXECUTORS: dict[str, Executor] = {}
RECALLED_TASKS = 8


def executor(function: E) -> E:
    """Registers a function for the tool whose arguments it takes."""
    EXECUTORS[get_type_hints(function)["call"].name] = function
    return function


@executor
async def generate_reasoning(call: tools.GenerateReasoning, context: Context) -> ToolResult:
    return ToolResult(text=context.prompts("conversation.no_call"), summary="Reasoned again", outcome="repeated")


@executor
async def clarification(call: tools.Clarification, context: Context) -> ToolResult:
    text = "\n".join(call.questions)
    key = f"clarify {hashlib.sha256(text.encode()).hexdigest()[:16]}"
    reply = context.task.ask(Question(key=key, kind="clarification", text=text, options=call.options or []))
    return ToolResult(text=f"The user replied: {reply}", summary=reply)


@executor
async def simple_answer(call: tools.SimpleAnswer, context: Context) -> ToolResult:
    form = form_awaited(context) if cited_numbers(call.answer) else None
    if not form or form.kind == "benchmark":
        return await deliver_answer(context, call.answer)
    made = await deliver_form(context, form, call.answer)
    return made.model_copy(update={"answer": made.document})


@executor
async def report_completion(call: tools.ReportCompletion, context: Context) -> ToolResult:
    drafts = context.transcript.results_of("generate_document", "create_report", "create_deliverable")
    if drafts and drafts[-1].outcome == "repair":
        raise InputError("The document came back for repair and is not saved yet. Send it again first.")
    return await deliver_answer(context, call.summary, is_summary=True)


@executor
async def get_company_info(call: tools.GetCompanyInfo, context: Context) -> ToolResult:
    # Code lists the subsidiaries in a briefing, so its writer need not wait for them.
    profile = await context.companies.look_up_in_depth(
        call.company_name, subsidiaries=not context.model_writes_briefing
    )
    meeting = await asyncio.to_thread(read_meeting, context.task.request, profile)
    number_meeting_sources(meeting, profile, context.ledger)
    gaps = source_gaps(profile.findings.gaps, "en")
    facts = describe(profile, characters=context.profile_characters, gaps=gaps, meeting=meeting)
    summary = f"{profile.name}: {counted(len(profile.source_numbers), 'source')}"
    result = show_cited(facts, profile.source_numbers, context.ledger, summary=summary, private=profile.private)
    return result.model_copy(update={"subject": profile.name})


@executor
async def get_financials(call: tools.GetFinancials, context: Context) -> ToolResult:
    query = Query.of(call.metrics, call.period, call.last, call.segments, call.segment)
    return await asyncio.to_thread(show_financials, context, await look_up_all(context, call.company_names), query)


@executor
async def fetch_annual_report(call: tools.FetchAnnualReport, context: Context) -> ToolResult:
    known = await context.companies.look_up(call.company_name)
    gateway, name = await context.gateway_for_free_text(), short_name(known.name)
    link, data = await download_annual_report(gateway, known.name, known.website)
    stem = f"annual-reports/{slug(name)}-annual-report{f'-{link.year}' if link.year else ''}"
    path = await asyncio.to_thread(context.workspace.save_copy, stem, ".pdf", data, operation=context.operation)
    profile = await context.companies.look_up_again(call.company_name)
    years = [year.period.label for year in profile.results() if year.source.url.startswith(path)]
    read = f"It gives the accounts for {', '.join(years)}." if years else "No statements could be read from it."
    said = f"Saved {path} from {link.url}. {read} Briefings on {name} will now use it."
    facts = f"{said}\n{describe(profile, characters=context.profile_characters)}"
    result = show_cited(facts, profile.source_numbers, context.ledger, summary=said, private=profile.private)
    return result.model_copy(update={"subject": profile.name, "files": [path]})


@executor
async def read_filing(call: tools.ReadFiling, context: Context) -> ToolResult:
    profile, texts = await filed_texts(context.companies, call)
    shown = await asyncio.to_thread(show_filing, call, profile, texts, context.ledger, context.characters)
    return shown.model_copy(update={"subject": profile.name})


@executor
async def compare_companies(call: tools.CompareCompanies, context: Context) -> ToolResult:
    comparison, profiles = await comparison_for(context, call)
    body, names = comparison.body(), [profile.name for profile in profiles]
    saved = await save_new(context, "reports", " vs ".join(names), await comparison.document(body))
    text, private = paragraphs(body, bullets(comparison.gaps())), any(profile.private for profile in profiles)
    shown = show_cited(text, cited_numbers(body), context.ledger, summary=saved.summary, private=private)
    update = {"text": f"{shown.text}\n{saved.text} {context.prompts('conversation.analysis')}", "private": private}
    return saved.model_copy(
        update=update | {"sources": shown.sources, "subject": names[0], "other_subjects": names[1:]}
    )


@executor
async def web_search(call: tools.WebSearch, context: Context) -> ToolResult:
    request = web.SearchRequest(
        query=call.query,
        source=call.source,
        domains=call.domains or [],
        news=bool(call.news),
        since=_day(call.since),
        until=_day(call.until),
        depth=context.task.options.depth,
        language=context.task.language,
    )
    gateway = await context.gateway_for_free_text()
    passages = await web.search(gateway, context.ledger, request, characters=context.characters)
    result = show_passages(passages, context.ledger, if_none="The search found nothing.")
    cleaned = await asyncio.to_thread(gateway.guard.strip, call.query)
    return result.model_copy(update={"sent_as": cleaned.text if cleaned.withheld else None})


@executor
async def read_webpage(call: tools.ReadWebpage, context: Context) -> ToolResult:
    return await fetch_top_pages(tools.FetchTopPages(urls=[call.url], question=call.question), context)


@executor
async def fetch_top_pages(call: tools.FetchTopPages, context: Context) -> ToolResult:
    gateway, query = await context.gateway_for_free_text(), call.question or context.task.request
    passages = await web.read_pages(gateway, context.ledger, call.urls, query=query, characters=context.characters)
    return show_passages(passages, context.ledger, if_none="Nothing could be read there.")


@executor
async def generate_document(call: tools.GenerateDocument, context: Context) -> ToolResult:
    if form := form_awaited(context):
        return await deliver_form(context, form, call.content, company_names=[call.company_name])
    profile = await context.companies.look_up_in_depth(call.company_name)
    if repair := await send_back_for_repair(context, call.content):
        return repair
    partial, unread = context.transcript.ran_out_of_searches, unread_on_the_web(context)
    briefing = await write_briefing(
        context.task, profile, context.ledger, call.content, partial=partial, unread=unread, meeting=call.meeting or ""
    )
    return await save_new(context, "briefings", short_name(profile.name), briefing)


@executor
async def create_report(call: tools.CreateReport, context: Context) -> ToolResult:
    if form := form_awaited(context):
        return await deliver_form(context, form, paragraphs(call.content, call.suggested_text or ""), title=call.title)
    suggestion = call.suggested_text or ""
    if repair := await send_back_for_repair(context, f"{call.content}\n\n{suggestion}"):
        return repair
    sources = _sources_behind(context, f"{call.content}\n\n{suggestion}")
    profiles, unread = context.companies.profiles, unread_on_the_web(context)
    failed = [gap for one in profiles for gap in one.findings.gaps if gap.key in UNREAD_SOURCES + UNREAD_REPORT]
    gaps = list(dict.fromkeys(source_gaps(failed, context.task.language, unread)))
    partial = context.transcript.ran_out_of_searches or search_failed(unread) or any(map(lacks_main_source, profiles))
    report = await write_report(context.task, call.title, call.content, sources, suggestion, partial=partial, gaps=gaps)
    return await save_new(context, "reports", call.title, report)


@executor
async def create_deliverable(call: tools.CreateDeliverable, context: Context) -> ToolResult:
    form, content = form_of(call, context), call.content or ""
    return await deliver_form(context, form, content, title=call.title or "", company_names=call.company_names)


@executor
async def translate_document(call: tools.TranslateDocument, context: Context) -> ToolResult:
    from briefroom.tools.copies import translated_copy

    return await translated_copy(context, call.document, call.target_language)


@executor
async def security_filter(call: tools.SecurityFilter, context: Context) -> ToolResult:
    from briefroom.tools.copies import client_safe_copy

    return await client_safe_copy(context, call.document)


@executor
async def check_document(call: tools.CheckDocument, context: Context) -> ToolResult:
    from briefroom.tools.checking import checked_file

    return await checked_file(context, call.path, call.source_paths or [], call.company_names or [])


@executor
async def export_document(call: tools.ExportDocument, context: Context) -> ToolResult:
    from briefroom.tools.copies import exported_copy

    return await exported_copy(context, call.path, call.format, review=bool(call.review))


@executor
async def calculator(call: tools.Calculator, context: Context) -> ToolResult:
    result = calculate(call.expression)
    if not context.model or not len(context.ledger):
        return _said(f"{call.expression} = {result}")
    source = context.ledger.add(calculation_document(call.expression, result, is_private=context.holds_private))
    return ToolResult(text=f"[{source.n}] {source.title}\nCite it with the sources of its inputs.", summary=source.text)


@executor
async def get_current_datetime(call: tools.GetCurrentDatetime, context: Context) -> ToolResult:
    return _said(await asyncio.to_thread(current_time, call.timezone))


@executor
async def read_local_file(call: tools.ReadLocalFile, context: Context) -> ToolResult:
    reading = await files.read_file(
        context.workspace,
        context.ledger,
        await asyncio.to_thread(context.workspace.find, call.path),
        question=call.question,
        part=call.part,
        characters=context.characters,
    )
    if_none = reading.note or f"{call.path} is empty."
    return show_passages(reading.passages, context.ledger, if_none=if_none, note=reading.note)


@executor
async def search_workspace(call: tools.SearchWorkspace, context: Context) -> ToolResult:
    passages = await files.search_files(context.workspace, context.ledger, call.query, characters=context.characters)
    if selection := context.task.options.selection:
        # A draft is no source for itself.
        own = {source.n for source in context.ledger if source.whole_url == selection.path}
        passages = [passage for passage in passages if passage.n not in own]
    return show_passages(passages, context.ledger, if_none="Nothing in the workspace's files matches.")


@executor
async def list_directory(call: tools.ListDirectory, context: Context) -> ToolResult:
    listing = await asyncio.to_thread(context.workspace.listing, call.path, tree=bool(call.tree), depth=call.depth)
    return ToolResult(
        text=as_material(listing), summary=clip(listing, 120), private=listing != EMPTY_FOLDER, listing=listing
    )


@executor
async def create_local_file(call: tools.CreateLocalFile, context: Context) -> ToolResult:
    content = await with_marks(context, call.content)
    change = await asyncio.to_thread(context.workspace.create, call.path, content, operation=context.operation)
    return _changed("Created", change)


@executor
async def update_local_file(call: tools.UpdateLocalFile, context: Context) -> ToolResult:
    call = call.model_copy(update={"path": await asyncio.to_thread(context.workspace.find, call.path)})
    _confirm_after_reading_the_web(context, call.path)
    empties_it = call.mode == "replace" and call.passage is None and not call.content.strip()
    if empties_it and not context.task.confirm(f"empty {call.path}", f"Remove all the text of {call.path}?"):
        raise InputError(f"The user did not agree to empty {call.path}.")
    change = await asyncio.to_thread(
        context.workspace.update,
        call.path,
        await with_marks(context, call.content),
        call.mode,
        passage=call.passage,
        operation=context.operation,
    )
    return _changed("Updated", change)


@executor
async def move_file(call: tools.MoveFile, context: Context) -> ToolResult:
    _confirm_after_reading_the_web(context, call.path)
    change = await asyncio.to_thread(context.workspace.move, call.path, call.destination, operation=context.operation)
    return await _rearranged(change, context)


@executor
async def delete_file(call: tools.DeleteFile, context: Context) -> ToolResult:
    def agrees(name: str) -> bool:
        return context.task.confirm(f"delete {name}", f"Move {name} to the bin?")

    change = await asyncio.to_thread(context.workspace.delete, call.path, operation=context.operation, agrees=agrees)
    return await _rearranged(change, context)


@executor
async def undo_file_change(call: tools.UndoFileChange, context: Context) -> ToolResult:
    _confirm_after_reading_the_web(context, call.path)
    change = await asyncio.to_thread(context.workspace.undo, call.path, operation=context.operation)
    if change.kind != "text":
        return await _rearranged(change, context)
    if await asyncio.to_thread(context.workspace.exists, change.path):
        return _changed("Undid the last change to", change)
    return _said(f"Deleted {change.path}, which undoes its creation.").model_copy(update={"changes": [change]})


@executor
async def create_directory(call: tools.CreateDirectory, context: Context) -> ToolResult:
    name = context.workspace.relative(call.path)
    if not context.task.confirm(f"create folder {name}", f"Create the folder {name}?"):
        raise InputError(f"The user did not agree to the folder {name}, so it was not created.")
    if (context.workspace.root / name).is_dir():
        return _said(f"The folder {name} is there.")
    change = await asyncio.to_thread(context.workspace.new_folder, name, operation=context.operation)
    return await _rearranged(change, context)


@executor
async def recall_memory(call: tools.RecallMemory, context: Context) -> ToolResult:
    memory = Memory(context.task)
    relevant = await asyncio.to_thread(memory.relevant, call.query, RECALLED_TASKS)
    found = relevant or await asyncio.to_thread(memory.recent, RECALLED_TASKS)
    if not found:
        return _said("No earlier task is remembered.")
    lines = [] if relevant or not call.query else ["No task matches; these are the latest."]
    for summary in found:
        share = context.task.settings.memory.recall_characters // len(found)
        findings = await asyncio.to_thread(memory.recite, summary, context.ledger, call.query, share)
        lines.append(f"- {summary.short_id}, {headline(summary, context.session_id)}")
        lines += findings or [clip(summary.answer, share)]
    text, private = "\n".join(lines), any(summary.private for summary in found)
    return show_cited(text, cited_numbers(text), context.ledger, summary=counted(len(found), "task"), private=private)


def _confirm_after_reading_the_web(context: Context, path: str | None) -> None:
    """A page may have talked the model into this change, unless the user asked for it."""
    transcript = context.transcript
    if not any(source.url.startswith("http") for source in context.ledger):
        return
    name = context.workspace.relative(path) if path else ""
    said = [context.task.request, *transcript.replies.values()]
    if name in transcript.files or (asks_to_change(name, said) if name else asks_to_undo(said)):
        return
    question = f"After reading the web, the assistant wants to change {name or 'a file'}. Allow it?"
    if not context.task.confirm(f"change {name}", question):
        raise InputError(f"The user did not agree to a change of {name or 'that file'}.")


def _sources_behind(context: Context, text: str) -> Ledger:
    """A model may be swayed by all that it read. The built-in planner only quotes, and cites what it quotes."""
    if context.model or context.transcript.usage.model_calls:
        return context.ledger
    cited = cited_numbers(text)
    return Ledger(source for source in context.ledger if source.n in cited or not source.internal)


def _changed(verb: str, change: FileChange) -> ToolResult:
    return _said(f"{verb} {change.path}.").model_copy(update={"files": [change.path], "changes": [change]})


async def _rearranged(change: FileChange, context: Context) -> ToolResult:
    is_file = bool(change.moved_to) and await asyncio.to_thread((context.workspace.root / change.moved_to).is_file)
    return _said(f"{change.diff}.").model_copy(
        update={"changes": [change], "files": [change.moved_to] if is_file else []}
    )


def _said(text: str) -> ToolResult:
    return ToolResult(text=text, summary=text)


def _day(text: str | None) -> date | None:
    try:
        return date.fromisoformat(text) if text else None
    except ValueError:
        raise InputError(f"{text} is not a date.") from None

"""What stands between a model's draft and the user: the check, the second look, and an honest label."""

import asyncio
import re
from functools import partial

from briefroom.document.writing import escape, paragraphs
from briefroom.evidence.check import check_document
from briefroom.evidence.check.second_look import second_look
from briefroom.llm.errors import ModelError
from briefroom.models import Claim, Deliverable, InputError, ToolResult
from briefroom.reports.finishing import finish
from briefroom.reports.labels import label
from briefroom.reports.report import without_own_appendix
from briefroom.text.citations import cited_numbers
from briefroom.text.figures import read_figures
from briefroom.text.patterns import lazy
from briefroom.text.sentences import split_sentences
from briefroom.tool_schemas import CompareCompanies
from briefroom.tools.context import Context
from briefroom.tools.documents import comparison_for
from briefroom.tools.repair import MAX_PROBLEMS, send_back_for_repair
from briefroom.tools.saving import save_over
from briefroom.transcript import RESEARCH_TOOLS, arguments_of

MOST_WORDS_OF_A_SIGN_OFF = 12

_FILE_NAME = lazy(r"[\w/-]+\.md\b")
_SAID_TO_BE_SAVED = lazy(
    r"(?:^|\bI |\bI've |\bI have |\bis |\bwas |\bbeen )(?:saved|created|wrote|written)\b"
    rf"[^.\n]{{0,60}}?\s`?({_FILE_NAME.pattern})",
    re.I,
)
_IMAGE = lazy(r"!(?=\[)")


async def deliver_answer(context: Context, text: str, *, is_summary: bool = False) -> ToolResult:
    """End the task. `is_summary` says that the text is about the work done, and no answer to the request."""
    transcript, language = context.transcript, context.task.language
    if transcript.documents:
        return await _deliver_documents(context, text if context.model else "", is_summary)
    if not text.strip():
        return ToolResult(text="Nothing was written, so there is nothing to deliver. Give an answer.", outcome="error")
    if unwritten := [path for path in _SAID_TO_BE_SAVED.findall(text) if not _is_in_workspace(path, context)]:
        raise InputError(f"The answer says that {unwritten[0]} was saved, but there is no such file. Write it first.")
    sourced = _rests_on_sources(context, text)
    text = without_own_appendix(context.task, text) if sourced and context.model else text
    if repair := await send_back_for_repair(context, text, sourced=sourced):
        return repair
    answer = await _checked(context, text)
    used_tools = any(call.name not in ("clarification", "simple_answer") for call, _ in transcript.finished)
    if context.model and transcript.found_nothing:
        answer.markdown = paragraphs(f"**{nothing_found(context)}**", answer.markdown)
    elif context.model and not sourced and not used_tools:
        answer.markdown = paragraphs(answer.markdown, f"_{label('own_knowledge', language)}_")
    return ToolResult(text="Delivered.", answer=answer)


async def with_comment(context: Context, comment: str, *, is_summary: bool = False) -> Deliverable:
    """The run's documents, and below them what the model added."""
    parts = context.transcript.documents
    suggested_text = parts[-1].suggested_text
    if comment:
        text = f"## {label('comment', context.task.language)}\n\n{comment}"
        # "I found nothing on the CFO" is about the run, and no source could support it.
        is_about_the_run = is_summary and not _has_figure_or_citation(comment)
        parts.append(_unchecked(text) if is_about_the_run else await _checked(context, text))
    return Deliverable(
        markdown="\n".join(part.markdown for part in parts),
        claims=[claim for part in parts for claim in part.claims],
        suggested_text=suggested_text,
    )


async def _deliver_documents(context: Context, text: str, is_summary: bool) -> ToolResult:
    """A model's answer to a comparison becomes its analysis. Whatever else it says follows the documents."""
    transcript, last_reply = context.transcript, context.transcript.rounds[-1].actions
    beside_the_calls = last_reply.text if last_reply and cited_numbers(last_reply.text) else ""
    is_sign_off = is_summary and _is_sign_off(text)
    blocks = dict.fromkeys(f"{beside_the_calls}\n\n{'' if is_sign_off else text}".split("\n\n"))
    shown = {block.strip() for document in transcript.documents for block in document.markdown.split("\n\n")}
    added = without_own_appendix(context.task, paragraphs(*(b for b in blocks if b.strip() not in shown)).strip())
    (call, made), *later = transcript.made
    is_analysis = added and call.name == "compare_companies" and not later and (not is_summary or cited_numbers(added))
    if not is_analysis:
        answer = await with_comment(context, added, is_summary=is_summary)
        return ToolResult(text="Delivered.", summary=text.strip() if is_sign_off else "", answer=answer)
    if repair := await send_back_for_repair(context, added):
        return repair
    comparison, _ = await comparison_for(context, CompareCompanies.model_validate(arguments_of(call)))
    document = await comparison.document(comparison.body(), added)
    saved = await save_over(context, made, document)
    return saved.model_copy(update={"answer": document})


def _is_sign_off(text: str) -> bool:
    """Such as "The briefing is ready.": one short sentence, with no figure and no citation."""
    is_short = len(text.split()) <= MOST_WORDS_OF_A_SIGN_OFF and len(split_sentences(text)) <= 1
    return is_short and not _has_figure_or_citation(text)


def _has_figure_or_citation(text: str) -> bool:
    return bool(cited_numbers(text) or read_figures(_FILE_NAME.sub("", text)))


async def _checked(context: Context, text: str) -> Deliverable:
    if _rests_on_sources(context, text):
        return await finish(context.task, text, context.ledger, footer=False)
    return _unchecked(text)


def _unchecked(text: str) -> Deliverable:
    # An image in an answer would make a viewer fetch its address.
    return Deliverable(markdown=_IMAGE.sub("", text))


def nothing_found(context: Context) -> str:
    """A search that could not be made is no evidence of absence, and is not called that."""
    looked = context.transcript.results_of(*RESEARCH_TOOLS)
    failures = [result.summary for result in looked if result.outcome == "error" and "arguments" not in result.summary]
    if failures and not any(result.outcome == "ok" for result in looked):
        return escape(failures[-1])
    return label("nothing_found", context.task.language)


async def with_second_look(context: Context, claims: list[Claim]) -> list[Claim]:
    """Lets the model judge the claims that code could not. It sees private sources only where it already may."""
    assert context.model
    allowed = await context.may_show_private(ask=False)
    sources = [source for source in context.ledger if allowed or not source.internal]
    ask = partial(context.model.complete, context.prompts("second_look.template"))
    try:
        return await second_look(claims, sources, ask)
    except ModelError as error:
        context.task.notice(f"The second look at the claims failed, so they stay unchecked: {error}")
        return claims


async def with_marks(context: Context, content: str) -> str:
    """Text for a file. Once it cites the run's sources, it is checked like any other."""
    if not any(map(context.ledger.get, cited_numbers(content))):
        return content
    ledger = context.ledger
    checked = await asyncio.to_thread(check_document, content, list(ledger), ledger.written, context.task.quoted)
    failed = [claim for claim in checked.claims if claim.verdict == "unsupported"]
    for claim in failed[:MAX_PROBLEMS]:
        context.task.notice(f"Marked as unverified in the file: {claim.text[:200]} {claim.reason}")
    return checked.markdown if failed else content


def _is_in_workspace(path: str, context: Context) -> bool:
    if not context.model or context.workspace.exists(path):
        return True
    return any(file.endswith(path) for file in context.workspace.files())


def _rests_on_sources(context: Context, text: str) -> bool:
    # The built-in planner cites all that it takes from a source, and its other sentences are about the run itself.
    recalled = any(result.sources for result in context.transcript.results_of("recall_memory"))
    has_read = context.transcript.researched or (recalled and bool(read_figures(text)))
    return bool(cited_numbers(text)) or (context.model is not None and has_read)

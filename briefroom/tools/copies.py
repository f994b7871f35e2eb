"""Translated, client-safe and exported copies of a document. The original is never touched."""

import asyncio
from pathlib import PurePosixPath

from briefroom.document.writing import bullets, escape, paragraphs
from briefroom.export import export_markdown
from briefroom.export.evidence import Evidence, evidence_of_file
from briefroom.models import Deliverable, InputError, ToolResult
from briefroom.privacy.findings import Removal
from briefroom.privacy.private_parts import offered_lines, rests_on_public_sources
from briefroom.privacy.redaction import client_safe_text
from briefroom.readers.reading import read_as_markdown
from briefroom.reports.forms.request import asked_form
from briefroom.reports.translation import translate
from briefroom.text.languages import language_code
from briefroom.tools.context import Context
from briefroom.tools.earlier import latest_document
from briefroom.tools.material import counted
from briefroom.tools.provenance import StoredProvenance
from briefroom.tools.safe_files import LEFT_OUT, READ_BEFORE_SENDING, client_safe_file, save_client_safe_copy
from briefroom.tools.saving import save_as

HOW_TO_KEEP = "To keep some of these lines, use the button Client-safe copy, or `briefroom redact FILE --keep N`."
_DOCUMENT_SUFFIXES = (".md", ".txt", ".docx", ".pdf")


async def private_text_to_translate(context: Context, document: str) -> str:
    """Empty unless `document` names a private file."""
    text = await _markdown_of(path, context) if (path := _path_in(document, context)) else ""
    return "" if rests_on_public_sources(text) else text


async def translated_copy(context: Context, document: str, target: str) -> ToolResult:
    task, path = context.task, _path_in(document, context)
    if not (language := language_code(target)):
        raise InputError(f"{target} is not a language that Briefroom knows by name. Give its English name or its code.")
    text = await _markdown_of(path, context) if path else document
    is_private = bool(path) and not rests_on_public_sources(text)
    if is_private:
        if not await context.may_show_private(ask=True):
            raise InputError(f"The user did not agree to show {path} to this model, so it was not translated.")
        context.gateway.note_private(text)
    translation = await translate(text, language, context.model, context.prompts)
    for problem in translation.problems:
        task.notice(problem)
    translated = Deliverable(markdown=translation.markdown)
    if path:
        made = await save_as(context, _stem(path), f".{language}.md", translated)
    else:
        made = ToolResult(text="Done; the user will see it whole.", summary="Done", document=translated)
    made.incomplete, made.private = bool(translation.problems), is_private
    return made


async def client_safe_copy(context: Context, document: str) -> ToolResult:
    task, guard, path = context.task, context.gateway.guard, _path_in(document, context)
    if not path:
        safe = await asyncio.to_thread(client_safe_text, task, document, guard, StoredProvenance(task))
        removed = f"Removed {counted(len(safe.findings), 'item')}."
        for statement in offered_lines(Removal(*one, document[one.start : one.end]) for one in safe.findings):
            task.notice(f"{LEFT_OUT} {statement}")
        return ToolResult(
            text=f"{removed} The user will see the text.", summary=removed, document=Deliverable(markdown=safe.text)
        )
    data = await asyncio.to_thread(context.workspace.read_bytes, path)
    copy = await asyncio.to_thread(client_safe_file, task, data, path, guard)
    saved = await asyncio.to_thread(save_client_safe_copy, context.workspace, path, copy, operation=context.operation)
    said = f"Saved {saved}. Removed {counted(len(copy.removals), 'item')}."
    parts = [paragraphs(lead_in, bullets(map(escape, lines))) for lead_in, lines in copy.account()]
    advice = paragraphs(HOW_TO_KEEP * bool(copy.offered), READ_BEFORE_SENDING)
    shown = Deliverable(markdown=paragraphs(escape(said), *parts, advice), private=bool(copy.offered))
    return ToolResult(text=said, summary=f"Saved {saved}", files=[saved], document=shown)


async def exported_copy(context: Context, path: str | None, file_format: str, *, review: bool = False) -> ToolResult:
    path = path or await asyncio.to_thread(latest_document, context)
    # A deck was exported when it was written.
    just_saved = [
        result.files for result in context.transcript.results[-1:] if result.document and path in result.files
    ]
    saved = next((one for files in just_saved for one in files if one.endswith(f".{file_format}") and not review), "")
    if not saved:
        markdown = await _markdown_of(path, context)
        evidence = await asyncio.to_thread(evidence_of_file, context.task, path)
        if file_format == "pptx":
            await asyncio.to_thread(_check_slide_count, context, markdown)
        saved = await save_export(context, path, markdown, file_format, evidence, review=review)
    return ToolResult(text=f"Saved {saved}.", summary=f"Saved {saved}", files=[saved])


def _check_slide_count(context: Context, markdown: str) -> None:
    """Only a deck has a set number of slides. Any other document takes as many as it fills."""
    from briefroom.export.layout import lay_out

    form = asked_form(context.task.request)
    if not form or not form.slides or lay_out(markdown).is_deck:
        return
    if context.model:
        raise InputError(f"This would not give {form.slides} slides. Write them with create_deliverable instead.")
    context.task.notice(f"The whole document is exported: cutting it to {form.slides} slides needs a real model.")


async def save_export(
    context: Context, path: str, markdown: str, file_format: str, evidence: Evidence, *, review: bool = False
) -> str:
    """Beside the original at `path`."""
    exported = await export_markdown(markdown, file_format, context.task.settings, evidence, review=review)
    for warning in exported.warnings:
        context.task.notice(warning)
    ending, operation = f"{'.review' * review}.{file_format}", f"{context.operation} export"
    return await asyncio.to_thread(context.workspace.save_copy, _stem(path), ending, exported.data, operation=operation)


def _path_in(document: str, context: Context) -> str | None:
    """None for text. What is plainly meant as a path is one, so that a typo is not taken for the text itself."""
    looks_like_path = not any(map(str.isspace, document)) and PurePosixPath(document).suffix in _DOCUMENT_SUFFIXES
    return context.workspace.relative(document) if looks_like_path or context.workspace.exists(document) else None


async def _markdown_of(path: str, context: Context) -> str:
    data = await asyncio.to_thread(context.workspace.read_bytes, path)
    return await read_as_markdown(data, path, context.task.settings)


def _stem(path: str) -> str:
    return str(PurePosixPath(path).with_suffix(""))

"""Delivering a note, an e-mail, a SWOT, a benchmark or a deck, whichever tool the model chose for its text."""

import asyncio
from collections.abc import Sequence

from briefroom.models import BriefroomError, ToolResult
from briefroom.reports.forms.request import Form, asked_form
from briefroom.reports.forms.writing import Draft
from briefroom.text.citations import cited_numbers
from briefroom.tool_schemas import CreateDeliverable
from briefroom.tools.context import Context
from briefroom.tools.documents import look_up_all, unread_on_the_web
from briefroom.tools.repair import send_back_for_repair
from briefroom.tools.saving import save_new


def form_awaited(context: Context) -> Form | None:
    """The form that the user asked a model for, until the run has made a document."""
    # A comparison is saved as it is made, and may have been only a step towards the form.
    is_made = any(call.name != "compare_companies" for call, _ in context.transcript.made)
    is_open = context.model and not context.task.options.draft and not is_made
    return asked_form(context.task.request) if is_open else None


def form_of(call: CreateDeliverable, context: Context) -> Form:
    """The user's own length counts before the model's reading of it."""
    asked = asked_form(context.task.request)
    return (asked if asked and asked.kind == call.form else Form(call.form)).with_length(call.length or "")


async def deliver_form(
    context: Context, form: Form, content: str, *, title: str = "", company_names: Sequence[str] | None = None
) -> ToolResult:
    """With no names, a model's text is about the companies that the run looked up. A deck is also saved as PPTX."""
    task, transcript = context.task, context.transcript
    profiles = await look_up_all(context, company_names) if company_names else list(context.companies.profiles)
    draft = await asyncio.to_thread(Draft, task, form, profiles, context.ledger, title, content)
    problems = await asyncio.to_thread(draft.problems)
    if repair := await send_back_for_repair(context, content, problems=problems):
        return repair
    body = await asyncio.to_thread(draft.body)
    document = await draft.finished(body, partial=transcript.ran_out_of_searches, unread=unread_on_the_web(context))
    saved = await save_new(context, "briefings" if form.is_briefing else "reports", draft.title, document)
    # The run keeps only the sources that its results name.
    saved.sources = [source.reference for source in context.ledger if source.n in cited_numbers(body)]
    saved.subject, *saved.other_subjects = [profile.name for profile in profiles] or [""]
    saved.incomplete = draft.is_short
    for path in saved.files[:1] if form.kind == "deck" else ():
        from briefroom.export.evidence import Evidence
        from briefroom.tools.copies import save_export

        try:
            evidence = Evidence.of(document.claims, context.ledger)
            saved.files.append(await save_export(context, path, document.markdown, "pptx", evidence))
            saved.text += f" It is exported too, as {saved.files[-1]}."
        except BriefroomError as error:
            saved.incomplete = True
            task.notice(f"The deck is saved as {path}, but not as PPTX. {error}")
    return saved

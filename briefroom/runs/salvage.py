"""What a run that was cut short can still deliver."""

import asyncio
from dataclasses import replace

from briefroom.models import Deliverable, ToolResult
from briefroom.planner.intents import read_intent
from briefroom.reports.briefing import write_briefing
from briefroom.reports.finishing import finish
from briefroom.text.names import short_name
from briefroom.tools.context import Context
from briefroom.tools.delivery import with_comment
from briefroom.tools.documents import unread_on_the_web
from briefroom.tools.extracts import extracts, joined
from briefroom.tools.saving import save_new
from briefroom.transcript import arguments_of


async def salvage(context: Context) -> tuple[Deliverable | None, list[ToolResult]]:
    """The best answer that the evidence so far allows, if any, and what came of saving it."""
    task, transcript = context.task, context.transcript
    drafts = [arguments_of(call) for call, result in transcript.finished if result.outcome == "repair"]
    last = drafts[-1] if drafts else {}
    closing_words = str(last.get("answer") or last.get("summary") or "")
    if transcript.documents:
        return await with_comment(context, closing_words), []
    draft = str(last.get("content") or closing_words)
    looked_up = [call for call, result in transcript.finished if call.name == "get_company_info" and result.subject]
    if looked_up and (read_intent(task.request).kind == "briefing" or not any(r.passages for r in transcript.results)):
        profile = await context.companies.look_up(str(arguments_of(looked_up[0])["company_name"]))
        unread = unread_on_the_web(context)
        briefing = await write_briefing(task, profile, context.ledger, draft, partial=True, unread=unread)
        once = replace(context, call_id=f"partial {len(transcript.finished)}")
        return briefing, [await save_new(once, "briefings", f"{short_name(profile.name)} partial", briefing)]
    shown = [passage for result in transcript.results for passage in result.passages]
    text = draft or joined(await asyncio.to_thread(extracts, task.request, shown, context.ledger))
    return (await finish(task, text, context.ledger, footer=False) if text else None), []

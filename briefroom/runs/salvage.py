"""What a run that was cut short can still deliver."""

import asyncio

from briefroom.companies.names import short_name
from briefroom.models import Deliverable
from briefroom.planner.intents import read_intent
from briefroom.reports.briefing import write_briefing
from briefroom.reports.finishing import finish
from briefroom.tools.context import Context
from briefroom.tools.extracts import extracts, joined
from briefroom.transcript import arguments_of


async def salvage(context: Context) -> tuple[Deliverable | None, list[str]]:
    """The best answer that the evidence so far allows, if any, and the files saved for it."""
    task, transcript = context.task, context.transcript
    if transcript.documents:
        return transcript.documents[-1], []
    drafts = [arguments_of(call) for call, result in transcript.finished if result.outcome == "repair"]
    draft = str(drafts[-1].get("content") or drafts[-1].get("answer") or "") if drafts else ""
    looked_up = [call for call, result in transcript.finished if call.name == "get_company_info" and result.subject]
    if looked_up and (read_intent(task.request).kind == "briefing" or not any(r.passages for r in transcript.results)):
        profile = await context.companies.look_up(str(arguments_of(looked_up[0])["company_name"]))
        briefing = await write_briefing(task, profile, context.ledger, draft, partial=True)
        title, operation = f"{short_name(profile.name)} partial", f"{task.run_id} partial {len(transcript.finished)}"
        path = await asyncio.to_thread(
            context.workspace.save_new, "briefings", title, briefing.markdown, operation=operation
        )
        return briefing, [path]
    shown = [passage for result in transcript.results for passage in result.passages]
    text = draft or joined(await asyncio.to_thread(extracts, task.request, shown, context.ledger))
    return (await finish(task, text, context.ledger, footer=False) if text else None), []

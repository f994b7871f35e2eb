"""What a hosted model would be sent if the user agreed, shown before they do."""

import asyncio

from briefroom.llm.messages import ModelMessage
from briefroom.models import InputError, Record
from briefroom.planner.with_model import ModelPlanner
from briefroom.privacy.consent import asks_for_consent
from briefroom.privacy.term_lists import Edit, TermLists
from briefroom.runs.intake import waiting_for
from briefroom.runs.run import rebuild_context
from briefroom.settings import Settings
from briefroom.store.database import open_database
from briefroom.store.journal import RunRecord, Runs
from briefroom.task import Task
from briefroom.tool_schemas import TranslateDocument
from briefroom.tools.copies import private_text_to_translate
from briefroom.transcript import arguments_of


class SentMessage(Record):
    role: str
    text: str


async def preview_request(settings: Settings, run: RunRecord) -> list[SentMessage]:
    """The next request of a run that waits for consent, masked by the code that will send it."""
    runs = Runs(open_database(settings), run.scope.owner)
    question = await asyncio.to_thread(waiting_for, runs, run)
    if not question or not asks_for_consent(question):
        raise InputError("This task is not waiting for your consent.")
    context = await asyncio.to_thread(rebuild_context, settings, runs, run)
    try:
        if not (model := context.model):
            raise InputError("No model is in use any more, so nothing would be sent.")
        # Consent also lets the names of the files go.
        context.gateway.unshared_files = list
        await context.prepare_masking()
        messages = ModelPlanner(context, model).messages(show_private=True)
        for call in context.transcript.unanswered:
            document = str(arguments_of(call).get("document", "")) if call.name == TranslateDocument.name else ""
            if text := document and await private_text_to_translate(context, document):
                context.gateway.note_private(text)
                messages.append(ModelMessage("user", text))
        return [_shown(message) for message in await model.connection.as_sent(tuple(messages))]
    finally:
        await context.close()


def mask_more(settings: Settings, run: RunRecord, words: str) -> None:
    """Blocks. The words go on the client's never-send list, which the run reads again when it goes on."""
    TermLists(Task(settings, run.scope)).edit(listed=Edit(after=[words]))


def _shown(message: ModelMessage) -> SentMessage:
    calls = (f"{call.name} {call.arguments}" for call in message.calls)
    return SentMessage(role=message.role, text="\n".join(filter(None, [message.text, *calls])))

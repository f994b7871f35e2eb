"""The one round of repair: a draft's failed sentences go back to the model, and its corrections into the draft."""

import asyncio
import json
import re
from collections.abc import Sequence

from briefroom.evidence.check import check_document
from briefroom.models import InputError, ToolCall, ToolResult
from briefroom.text.citations import in_square_brackets
from briefroom.text.languages import language_name, text_language
from briefroom.tools.context import Context
from briefroom.tools.material import counted
from briefroom.transcript import Transcript, arguments_of

MAX_PROBLEMS = 12

_FIX = re.compile(r"^[ \t*-]*FIX (\d{1,2})\**:\**[ \t]*(.*)$", re.MULTILINE)
_EMPTY_ITEM = re.compile(r"^[ \t]*(?:(?:[-*+]|\d+[.)]) )?\0[ \t]*(?:\n|$)", re.MULTILINE)


async def send_back_for_repair(
    context: Context, draft: str, *, sourced: bool = True, problems: Sequence[str] = ()
) -> ToolResult | None:
    """The draft's problems, for the model to mend. A run gets one such chance; after that they are marked instead.

    `problems` are those of the text as a whole, for which it must be sent again.
    """
    task, transcript = context.task, context.transcript
    if not context.model or not draft.strip():
        return None
    written_in = text_language(draft)
    is_foreign = written_in not in (None, task.language) and not transcript.results_of("translate_document")
    written, wanted = language_name(written_in or task.language), language_name(task.language)
    was_repaired = any(
        result.outcome == "repair" for past in transcript.rounds[:-1] for result in past.results.values()
    )
    if was_repaired or len(transcript.rounds) >= task.settings.execution.max_rounds:
        if is_foreign:
            task.notice(f"The model wrote in {written}, not in {wanted}.")
        return None
    failed: dict[str, list[str]] = {}
    if sourced:
        for sentence, claim in (await asyncio.to_thread(check_document, draft, list(context.ledger))).failed():
            failed.setdefault(sentence, []).append(claim.reason)
    problems = [*problems, *[f"The text is in {written}; it must be in {wanted}."] * is_foreign]
    if not failed and not problems:
        return None
    sentences = list(failed)[:MAX_PROBLEMS]
    listed = [f"{n}. {sentence[:600]}\n   {' '.join(failed[sentence])}" for n, sentence in enumerate(sentences, 1)]
    texts = [text for call in transcript.unanswered if call.id == context.call_id for text in _texts(call).values()]
    can_be_patched = not problems and all(any(sentence in text for text in texts) for sentence in sentences)

    prompt = "conversation.repair_sentences" if can_be_patched else "conversation.repair"
    return ToolResult(
        text=context.prompts(prompt, problems="\n".join([*listed, *problems])),
        summary=f"Sent back for repair: {counted(len(failed) + len(problems), 'problem')}",
        outcome="repair",
        failed=sentences if can_be_patched else [],
        private=any(source.internal for source in context.ledger),
    )


def with_corrections(call: ToolCall, transcript: Transcript) -> ToolCall:
    """For a call that holds only lines such as "FIX 2: ...", the call that came back, with those sentences replaced."""
    sent_back = [(earlier, result.failed) for earlier, result in transcript.finished if result.failed]
    fixes = {int(n): new.strip() for text in _texts(call).values() for n, new in _FIX.findall(text)}
    if not sent_back or not fixes:
        return call
    earlier, sentences = next((pair for pair in sent_back if pair[0].name == call.name), sent_back[0])
    if earlier.name != call.name:
        raise InputError(f"Send the corrections with {earlier.name}, in place of its text.")
    texts = _texts(earlier)
    for n, sentence in enumerate(sentences, 1):
        if n in fixes:
            texts = {key: text.replace(sentence, fixes[n] or "\0") for key, text in texts.items()}
    texts = {key: re.sub(" ?\0", "", _EMPTY_ITEM.sub("", text)) for key, text in texts.items()}
    return call.model_copy(update={"arguments": json.dumps(arguments_of(earlier) | texts)})


def _texts(call: ToolCall) -> dict[str, str]:
    return {key: in_square_brackets(value) for key, value in arguments_of(call).items() if isinstance(value, str)}

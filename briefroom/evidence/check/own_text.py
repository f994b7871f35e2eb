"""Checks a user's own text against their own sources, outside any run. A model is asked only if they say so."""

from collections.abc import Sequence
from functools import partial

from briefroom.evidence.check.document import check_document
from briefroom.models import Claim, Document, InputError, Source, TaskOptions
from briefroom.settings import Settings, load_settings
from briefroom.task import Task, WaitForUser, scope_for, today, wait_for


def check_claims(
    text: str,
    sources: Sequence[str | Document],
    *,
    second_look: bool = False,
    yes: bool = False,
    client: str | None = None,
    settings: Settings | None = None,
) -> list[Claim]:
    """Check a text against sources, which it cites by position from [1]. An uncited claim is tried on all of them.

    With `second_look`, the configured model judges what code left unchecked. `yes` agrees to a hosted one.
    """
    if isinstance(sources, str | Document):
        raise InputError("sources must be a list of texts or documents, not a single one.")
    numbered = number_sources(sources)
    claims = check_document(text, numbered).claims
    if not second_look:
        return claims
    settings = settings or load_settings()
    task = Task(settings, scope_for(settings, client), TaskOptions(yes=yes))
    try:
        return wait_for(ask_the_model(task, text, claims, numbered))
    except WaitForUser as wait:
        raise InputError(f"Nothing was sent. {wait.question.text} Pass yes=True to agree.") from None


def number_sources(sources: Sequence[str | Document]) -> list[Source]:
    numbered = []
    for n, source in enumerate(sources, 1):
        if not isinstance(source, str | Document):
            raise InputError(f"Source {n} is a {type(source).__name__}, not a text or a document.")
        fields = {"title": "", "url": f"source-{n}", "text": source} if isinstance(source, str) else dict(source)
        numbered.append(Source.model_validate({"retrieved": today(), **fields, "n": n}))
    return numbered


async def ask_the_model(task: Task, text: str, claims: list[Claim], sources: Sequence[Source]) -> list[Claim]:
    """A second look at every unchecked claim, cited or not. The text is private, and so is all that is not public.

    It raises `WaitForUser` until the user has agreed to a hosted model, and `ModelError` if the model fails.
    """
    from briefroom.evidence.check.second_look import MOST_CLAIMS, is_doubtful, second_look
    from briefroom.gateway import Gateway
    from briefroom.llm.model import open_model
    from briefroom.privacy.consent import ask_consent, ensure_model_allowed
    from briefroom.prompts import Prompts

    gateway, prompts = Gateway(task), Prompts(task.settings)
    if not (model := open_model(gateway, prompts)):
        raise InputError(" ".join([*task.notices, "A second look needs a model. `briefroom setup` adds one."]))
    gateway.note_private(text)
    for source in sources:
        is_public = source.url.startswith(("http://", "https://")) and not source.internal
        (gateway.note_public if is_public else gateway.note_private)(source.text)
    everything, ask = [source.n for source in sources], partial(model.complete, prompts("second_look.template"))
    revised, doubtful = list(claims), [at for at, claim in enumerate(claims) if is_doubtful(claim)]
    try:
        ensure_model_allowed(task, model.connection.endpoint.base_url)
        if doubtful and not ask_consent(task, model.connection.endpoint.base_url):
            raise InputError("Nothing was sent, since you did not agree to the hosted model.")
        for batch in (doubtful[at : at + MOST_CLAIMS] for at in range(0, len(doubtful), MOST_CLAIMS)):
            cited = [claims[at].model_copy(update={"sources": claims[at].sources or everything}) for at in batch]
            for at, claim in zip(batch, await second_look(cited, sources, ask), strict=True):
                if claim.checked_by == "model":
                    revised[at] = claim.model_copy(update={"sources": claim.sources[: len(claims[at].sources) or 1]})
    finally:
        await model.connection.close()
        await gateway.close()
    return revised

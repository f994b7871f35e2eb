"""A client's confidential terms, consent to a hosted model, and the audit log."""

import asyncio
from typing import Annotated, Any

from fastapi import APIRouter, Body, Query
from pydantic import BaseModel

from briefroom.llm.endpoint import Endpoint, find_endpoint
from briefroom.models import InputError
from briefroom.privacy.consent import has_consent, is_hosted, withdraw_consent
from briefroom.privacy.term_lists import Edit, TermLists
from briefroom.runs.preview import SentMessage, mask_more, preview_request
from briefroom.store.audit import AuditEntry, AuditLog
from briefroom.task import Task
from briefroom.web.routes.request_task import RequestTask
from briefroom.web.site import current_site

router = APIRouter()


class PrivacyChoices(BaseModel):
    never_send: list[str]
    public: list[str]
    local_only: bool


class PrivacyForm(PrivacyChoices):
    shown: PrivacyChoices | None = None
    """What the form was filled with. Only what differs from it is saved, so another tab's changes stay."""


@router.get("/privacy")
def privacy(task: RequestTask) -> dict[str, Any]:
    lists, hosted = TermLists(task), _hosted_model(task)
    return {
        "never_send": lists.never_send(),
        "public": lists.public(),
        "local_only": lists.local_only(),
        "local_only_is_fixed": bool(fixed_by := lists.local_only_fixed_by()),
        "local_only_fixed_by": fixed_by,
        "readings": lists.readings(),
        "inherited": (inherited := lists.inherited()),
        "inherited_terms": sum(map(len, inherited.values())) - len(task.settings.privacy.terms),
        "configured_terms": len(task.settings.privacy.terms),
        "consent_for": hosted.host if hosted and has_consent(task, hosted.base_url) else None,
    }


@router.put("/privacy")
def save_privacy(task: RequestTask, form: Annotated[PrivacyForm, Body()]) -> dict[str, Any]:
    lists = TermLists(task)
    shown = form.shown or PrivacyChoices.model_validate(privacy(task))
    lists.edit(listed=Edit(shown.never_send, form.never_send), public=Edit(shown.public, form.public))
    if form.local_only != shown.local_only:
        lists.set_local_only(form.local_only)
    return privacy(task)


@router.delete("/consent")
def withdraw(task: RequestTask) -> dict[str, Any]:
    if hosted := _hosted_model(task):
        withdraw_consent(task, hosted.base_url)
    return privacy(task)


@router.get("/audit")
def audit(task: RequestTask) -> list[AuditEntry]:
    return AuditLog(task.database, task.scope).latest()[::-1]


@router.get("/audit/request")
def audited_request(task: RequestTask, entry: Annotated[int, Query(ge=1, lt=2**31)]) -> dict[str, str]:
    if body := AuditLog(task.database, task.scope).body(entry):
        return {"body": body}
    raise InputError("The text of this request is not kept, or was erased with a chat.")


@router.get("/consent/preview")
async def preview(task: RequestTask) -> list[SentMessage]:
    return await preview_request(task.settings, await current_site().runner.get(task.scope.owner, task.run_id))


@router.post("/consent/mask")
async def mask(task: RequestTask, words: Annotated[str, Body(embed=True)]) -> list[SentMessage]:
    run = await current_site().runner.get(task.scope.owner, task.run_id)
    await asyncio.to_thread(mask_more, task.settings, run, words)
    return await preview_request(task.settings, run)


def _hosted_model(task: Task) -> Endpoint | None:
    try:
        endpoint = find_endpoint(task.settings.openai)
    except InputError:
        return None
    return endpoint if endpoint and is_hosted(task.settings.openai, endpoint.base_url) else None

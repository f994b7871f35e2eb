"""What is active, the user's choices, the clients, their confidential terms, and the audit log."""

from typing import Annotated, Any

from fastapi import APIRouter, Body
from pydantic import BaseModel

from briefroom.llm.endpoint import find_endpoint
from briefroom.models import LOCAL_OWNER, InputError
from briefroom.privacy.consent import has_consent, is_hosted, withdraw_consent
from briefroom.privacy.term_lists import Edit, TermLists
from briefroom.store.audit import AuditEntry, AuditLog
from briefroom.task import Task
from briefroom.text.languages import NAMEABLE, language_name
from briefroom.web.choices import Choices, add_client, choices_of, clients_of, keep_choices
from briefroom.web.routes.request_task import RequestTask

MAX_CONTACT_CHARACTERS = 200

router = APIRouter()


class SettingsForm(Choices):
    contact: str = ""


class PrivacyChoices(BaseModel):
    never_send: list[str]
    public: list[str]
    local_only: bool


class PrivacyForm(PrivacyChoices):
    shown: PrivacyChoices | None = None
    """What the form was filled with. Only what differs from it is saved, so another tab's changes stay."""


@router.get("/status")
def status(task: RequestTask) -> dict[str, Any]:
    return {
        "team": task.scope.owner != LOCAL_OWNER,
        "offline": task.options.offline,
        "model": _model(task),
        "sources": _sources(task),
        "client": task.scope.client,
        "owner": task.scope.owner,
        "clients": clients_of(task),
        "languages": {code: language_name(code) for code in NAMEABLE},
        "contact": task.contact,
        "contact_is_fixed": bool(task.settings.sources.contact),
        "max_megabytes": task.settings.files.max_megabytes,
        **choices_of(task).model_dump(),
    }


@router.put("/settings")
def save_settings(task: RequestTask, form: Annotated[SettingsForm, Body()]) -> dict[str, Any]:
    contact = " ".join(form.contact.split())
    if contact and ("@" not in contact or len(contact) > MAX_CONTACT_CHARACTERS or not contact.isprintable()):
        raise InputError("The SEC wants a name and an e-mail address, such as: Your Name you@example.com")
    if form.language and form.language not in NAMEABLE:
        raise InputError("That language cannot be chosen.")
    # The page sends only what was changed, so that an older tab does not put another's choices back.
    chosen = form.model_dump(include=set(Choices.model_fields), exclude_unset=True)
    keep_choices(task, choices_of(task).model_copy(update={name: value or None for name, value in chosen.items()}))
    # Storing an empty contact would count as declining, and the chat would never ask for one.
    if "contact" in form.model_fields_set and contact != task.contact and not task.settings.sources.contact:
        task.remember_contact(contact)
    return status(task)


@router.post("/clients")
def new_client(task: RequestTask, name: Annotated[str, Body(embed=True)]) -> dict[str, str]:
    return {"name": add_client(task, name)}


@router.get("/privacy")
def privacy(task: RequestTask) -> dict[str, Any]:
    lists, model = TermLists(task), _model(task)
    return {
        "never_send": lists.never_send(),
        "public": lists.public(),
        "local_only": lists.local_only(),
        "local_only_is_fixed": bool(fixed_by := lists.local_only_fixed_by()),
        "local_only_fixed_by": fixed_by,
        "readings": lists.readings(),
        "inherited_terms": lists.inherited_lines(),
        "configured_terms": len(task.settings.privacy.terms),
        "consent_for": model["host"] if model.get("hosted") and has_consent(task, _model_address(task)) else None,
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
    withdraw_consent(task, _model_address(task))
    return privacy(task)


@router.get("/audit")
def audit(task: RequestTask) -> list[AuditEntry]:
    return AuditLog(task.database, task.scope).latest()[::-1]


def _model_address(task: Task) -> str:
    endpoint = find_endpoint(task.settings.openai)
    return endpoint.base_url if endpoint else ""


def _model(task: Task) -> dict[str, Any]:
    try:
        endpoint = find_endpoint(task.settings.openai)
    except InputError as error:
        return {"name": "Not usable", "detail": str(error), "broken": True}
    hosted = endpoint is not None and is_hosted(task.settings.openai, endpoint.base_url)
    if endpoint is None or (hosted and task.options.offline):
        detail = "Quotes what it finds. Set a model in config.yaml for writing and translation."
        return {"name": "Built-in planner", "detail": detail}
    detail = f"Hosted at {endpoint.host}." if hosted else "On this machine."
    return {"name": endpoint.model, "detail": detail, "host": endpoint.host, "hosted": hosted}


def _sources(task: Task) -> list[dict[str, Any]]:
    settings, online = task.settings, not task.options.offline
    provider = settings.search.provider
    uses_tavily = provider == "tavily" or (provider == "auto" and bool(settings.tavily.api_key))
    outside = [
        "Wikidata",
        "Wikipedia",
        "Tavily search" if uses_tavily else "Keyless web search",
        "Hacker News",
        "arXiv",
    ]
    return [
        {"name": "SEC filings", "on": online and bool(task.contact), "needs_contact": online and not task.contact},
        *({"name": name, "on": online} for name in outside),
        {"name": "Your files and records", "on": True},
    ]

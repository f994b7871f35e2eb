"""What is active, the user's choices, and their clients."""

from typing import Annotated, Any

from fastapi import APIRouter, Body

from briefroom.llm.endpoint import find_endpoint
from briefroom.models import LOCAL_OWNER, InputError
from briefroom.privacy.consent import is_hosted
from briefroom.settings.schema import checked_contact
from briefroom.task import Task
from briefroom.text.languages import NAMEABLE, language_name
from briefroom.web.choices import Choices, choices_of, keep_choices
from briefroom.web.clients import add_client, clients_of, remove_client, rename_client
from briefroom.web.routes.request_task import RequestTask
from briefroom.web.routes.setup import is_admin

router = APIRouter()


class SettingsForm(Choices):
    contact: str = ""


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
        "contact_place": task.settings.places.get("sources.contact", ""),
        "is_admin": is_admin(task),
        "set_up": {
            "model": task.settings.openai.configured,
            "contact": bool(task.contact),
            "search": bool(task.settings.tavily.api_key),
        },
        "max_megabytes": task.settings.files.max_megabytes,
        **choices_of(task).model_dump(),
    }


@router.put("/settings")
def save_settings(task: RequestTask, form: Annotated[SettingsForm, Body()]) -> dict[str, Any]:
    contact = checked_contact(form.contact)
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


@router.put("/clients")
def rename(task: RequestTask, name: Annotated[str, Body(embed=True)]) -> dict[str, str]:
    return {"name": rename_client(task, name)}


@router.delete("/clients")
def remove(task: RequestTask) -> dict[str, str]:
    return {"kept_in": remove_client(task)}


def _model(task: Task) -> dict[str, Any]:
    try:
        endpoint = find_endpoint(task.settings.openai)
    except InputError as error:
        return {"name": "Not usable", "detail": str(error), "broken": True}
    hosted = endpoint is not None and is_hosted(task.settings.openai, endpoint.base_url)
    if endpoint is None or (hosted and task.options.offline):
        return {"name": "Built-in planner", "detail": "Quotes what it finds."}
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

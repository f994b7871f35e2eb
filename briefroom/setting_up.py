"""Choosing, trying and saving the model, the contact and the search key: for the page and `briefroom setup` alike."""

import asyncio
from dataclasses import replace
from typing import Literal

from pydantic import BaseModel, Field

from briefroom.doctor import Diagnosis, examine_part
from briefroom.gateway import Gateway
from briefroom.llm import discovery
from briefroom.llm.endpoint import find_endpoint
from briefroom.models import InputError, Record
from briefroom.privacy.consent import is_hosted
from briefroom.settings import Settings
from briefroom.settings.loading import refreshed, with_saved
from briefroom.settings.providers import PRESETS, issuer_of, provider_at
from briefroom.settings.saved import PLACE, Saved, SavedModel, SavedSearch, change_saved
from briefroom.settings.schema import checked_contact
from briefroom.task import Task

Part = Literal["model", "contact", "search"]

NO_MODEL, OTHER_SERVER = "none", "other"
PROVIDERS: dict[str, str] = {
    NO_MODEL: "No model: the built-in planner",
    **{str(name): preset.title for name, preset in PRESETS.items()},
    OTHER_SERVER: "Another OpenAI-compatible server",
}
_DOCTORS_PART: dict[Part, str] = {"model": "Model", "contact": "SEC EDGAR", "search": "Search"}


# Not a Record: FastAPI silences a false warning on a body's alias only if the validator is built at once.
class Entered(BaseModel):
    """What a form holds. Each part reads its own fields."""

    provider: str = Field(NO_MODEL, max_length=40)
    base_url: str = Field("", max_length=2000)
    model: str = Field("", max_length=200)
    api_key: str | None = Field(None, max_length=4000, repr=False, description="None keeps the saved key")
    contact: str = ""


class SettingValue(Record):
    value: str
    """For a key, only whether there is one."""
    place: str
    """Where it is set; empty for a default."""
    is_fixed: bool
    """It is set in a place that outranks the set-up."""


def current_values(task: Task) -> dict[str, SettingValue]:
    settings = task.settings
    model, places = settings.openai, settings.places
    provider = (
        (model.known_provider or (OTHER_SERVER if model.base_url else "openai")) if model.configured else NO_MODEL
    )
    server = places.get("openai.provider") or places.get("openai.base_url", "")

    def value(text: str | None, place: str) -> SettingValue:
        return SettingValue(value=text or "", place=place, is_fixed=place not in ("", PLACE))

    return {
        "provider": value(provider, server),
        "base_url": value(_without_login(model.base_url or ""), places.get("openai.base_url", server)),
        "model": value(model.model, places.get("openai.model", "")),
        "api_key": value("set" if model.api_key else "", places.get("openai.api_key", "")),
        "contact": value(task.contact, places.get("sources.contact", PLACE if task.contact else "")),
        "search_key": value("set" if settings.tavily.api_key else "", places.get("tavily.api_key", "")),
    }


async def try_out(task: Task, part: Part, entered: Entered) -> Diagnosis:
    """`doctor`'s check, with what was entered in place of what is saved."""
    return await examine_part(_as_entered(task, part, entered), _DOCTORS_PART[part])


async def offered_models(task: Task, entered: Entered) -> list[str]:
    """The server's own list, with the likeliest choice first."""
    from briefroom.llm.transport import ModelClient

    task = _as_entered(task, "model", entered.model_copy(update={"model": ""}))
    endpoint = find_endpoint(task.settings.openai.model_copy(update={"model": "any"}))
    if not endpoint:
        return []
    if task.options.offline and is_hosted(task.settings.openai, endpoint.base_url):
        raise InputError(f"You are offline, so {endpoint.host} was not asked.")
    gateway = Gateway(task)
    client = await asyncio.to_thread(ModelClient, gateway, endpoint)
    try:
        await gateway.audit("Model", endpoint.base_url, "the list of models")
        return discovery.chat_models(await client.list_models(), PRESETS[endpoint.provider].family)
    finally:
        await client.close()
        await gateway.close()


def save(task: Task, part: Part, entered: Entered) -> Task:
    """Blocks. Returns the task with the settings as they now are."""
    changed = _as_entered(task, part, entered)
    if part == "contact":
        task.remember_contact(changed.contact)
        return task
    if part == "model":
        find_endpoint(changed.settings.openai)
    change_saved(task.settings.home, lambda saved: _changed(task.settings, saved, part, entered))
    return replace(task, settings=refreshed(task.settings))


def _as_entered(task: Task, part: Part, entered: Entered) -> Task:
    if part != "contact":
        return replace(task, settings=_checked(task.settings, part, entered))
    contact, place = checked_contact(entered.contact), task.settings.places.get("sources.contact")
    if place and contact != task.contact:
        raise _outranked("The contact", place)
    trial = replace(task)
    trial.contact = contact
    return trial


def _checked(settings: Settings, part: Part, entered: Entered) -> Settings:
    """Refuses what would have no effect, since another place outranks the set-up."""
    changed = with_saved(settings, _changed(settings, settings.saved, part, entered))
    model, places = changed.openai, changed.places
    key_name, key = ("openai.api_key", model.api_key) if part == "model" else ("tavily.api_key", changed.tavily.api_key)
    if entered.api_key and (not key or key.get_secret_value() != entered.api_key.strip()):
        raise _outranked("The key", places.get(key_name) or places.get("openai.base_url", PLACE))
    if part == "search":
        return changed
    if entered.provider == NO_MODEL and model.configured:
        raise _outranked("A model", places.get("openai.provider") or places.get("openai.base_url") or places[key_name])
    if entered.model.strip() not in ("", model.model) and entered.provider != NO_MODEL:
        raise _outranked("The model", places["openai.model"])
    vendor, issuer = provider_at(model.address), issuer_of((entered.api_key or "").strip())
    if vendor and PRESETS[vendor].key_variables and issuer not in (None, "openai", vendor):
        raise InputError(f"That key is one of {PROVIDERS[str(issuer)]}, so it was not sent to {PROVIDERS[vendor]}.")
    return changed


def _changed(settings: Settings, saved: Saved, part: Part, entered: Entered) -> Saved:
    def key_for(address: str, kept: SavedModel | SavedSearch) -> str:
        if entered.api_key is not None:
            return entered.api_key.strip()
        return kept.api_key if kept.address == address else ""

    if part == "search":
        address = settings.tavily.base_url
        return saved.model_copy(update={"search": SavedSearch(api_key=key_for(address, saved.search), address=address)})
    if entered.provider not in PROVIDERS:
        raise InputError(f"There is no provider {entered.provider}. Choose one of: {', '.join(PROVIDERS)}.")
    if entered.provider == NO_MODEL:
        return saved.model_copy(update={"model": SavedModel()})
    if entered.provider == OTHER_SERVER and not entered.base_url.strip():
        raise InputError("Enter the server's address, such as http://localhost:8080/v1.")
    provider = "" if entered.provider == OTHER_SERVER else entered.provider
    server = SavedModel(provider=provider, base_url=entered.base_url.strip())
    address = with_saved(settings, Saved(model=server)).openai.address
    chosen = {"address": address, "model": entered.model.strip(), "api_key": key_for(address, saved.model)}
    return saved.model_copy(update={"model": server.model_copy(update=chosen)})


def _outranked(what: str, place: str) -> InputError:
    return InputError(f"{what} is set by {place}, which outranks the set-up. Change it or remove it there.")


def _without_login(address: str) -> str:
    scheme, separator, rest = address.partition("://")
    host, slash, path = rest.partition("/")
    return scheme + separator + host.rpartition("@")[2] + slash + path

"""Whether a model runs elsewhere, and whether the user has agreed to send it private material."""

import ipaddress
from urllib.parse import urlsplit

from briefroom.models import InputError, Question
from briefroom.settings import Settings
from briefroom.settings.schema import ModelSettings
from briefroom.task import Task

_CONSENT = "consent:"


def is_hosted(model_settings: ModelSettings, base_url: str) -> bool:
    """Anything but this machine is hosted. A loopback address may be a proxy, which `openai.hosted` can say."""
    if model_settings.hosted is not None:
        return model_settings.hosted
    # Ollama passes these models on to its own cloud.
    if (model_settings.model or "").endswith((":cloud", "-cloud")):
        return True
    return not is_this_machine(base_url)


def is_this_machine(url: str) -> bool:
    host = (urlsplit(url).hostname or "").rstrip(".")
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        return host == "localhost"
    return address.is_loopback or address.is_unspecified


def should_mask(settings: Settings, base_url: str) -> bool:
    """Even with masking off, a hosted model needs the masker, which then hides the never-send list alone."""
    return settings.privacy.mask_for_model == "always" or is_hosted(settings.openai, base_url)


def ensure_model_allowed(task: Task, base_url: str) -> None:
    if is_hosted(task.settings.openai, base_url) and _is_local_only(task):
        whose = f"The client {task.scope.client}" if task.scope.client else "Work for no client"
        raise InputError(
            f"{whose} is set to local models only, but the model at {_endpoint(base_url)} is hosted. "
            "Nothing was sent; choose a model on this machine."
        )


def has_consent(task: Task, base_url: str) -> bool:
    """Whether private files and records may go to this model without asking."""
    if not is_hosted(task.settings.openai, base_url):
        return True
    return not _is_local_only(task) and bool(task.client_preferences.get(_key(base_url)))


def ask_consent(task: Task, base_url: str) -> bool:
    """Ask once for each client and endpoint. A refusal holds for this run only."""
    if has_consent(task, base_url):
        return True
    if _is_local_only(task):
        return False
    whose = f" for {task.scope.client}" if task.scope.client else ""
    material = f"the names and passages of your private files and records{whose}"
    question = f"May {material} go to the hosted model at {_endpoint(base_url)}?"
    granted = task.confirm(_key(base_url), f"{question} {_protection(task)}")
    if granted:
        task.client_preferences.set(_key(base_url), True)
    return granted


def asks_for_consent(question: Question) -> bool:
    return question.key.startswith(_CONSENT)


def withdraw_consent(task: Task, base_url: str) -> None:
    task.client_preferences.remove(_key(base_url))


def _protection(task: Task) -> str:
    privacy = task.settings.privacy
    if privacy.mask_for_model == "never":
        return "Masking is switched off, so only terms on the never-send list are hidden."
    client = "The client's name, terms" if task.scope.client else "Terms"
    return (
        f"{client} on the never-send list, their tickers, e-mail addresses, phone and account numbers, and what looks "
        "like a person's name are masked, unless a public source prints it. A name that is also an ordinary word can "
        "be missed, and all figures and plans are sent as they are."
    )


def _is_local_only(task: Task) -> bool:
    from briefroom.privacy.term_lists import TermLists

    return TermLists(task).local_only()


def _key(base_url: str) -> str:
    return _CONSENT + _endpoint(base_url)


def _endpoint(base_url: str) -> str:
    parts = urlsplit(base_url)
    return parts.netloc.rpartition("@")[2].lower() + parts.path.rstrip("/")

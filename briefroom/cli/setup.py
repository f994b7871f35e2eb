"""`briefroom setup`: asks for the model, the contact and the search key, tries each and saves it."""

import asyncio
import sys
from collections.abc import Callable
from typing import TYPE_CHECKING

import typer

from briefroom.cli import options as opt

if TYPE_CHECKING:
    from briefroom.setting_up import Entered, Part, SettingValue
    from briefroom.task import Task

MODELS_SHOWN = 20

Values = dict[str, "SettingValue"]


@opt.takes("offline", "as_json", "verbose", "workspace")
def setup(shared: opt.Shared) -> None:
    """Choose the model, the contact for the SEC and a search key. Each is tried, then saved."""
    from briefroom.setting_up import current_values

    task, all_work = shared.task(), True
    opt.warn("Enter keeps what stands in brackets. Keys are saved for your account alone, and are not shown.")
    steps: dict[Part, Callable[[Task, Values], Entered | None]] = {
        "model": _ask_for_model,
        "contact": _ask_for_contact,
        "search": _ask_for_search_key,
    }
    for part, ask in steps.items():
        task, works = _set_up(task, part, ask)
        all_work &= works
    values = current_values(task)
    lines = (f"{name}: {one.value or 'not set'}{one.place and f', by {one.place}'}" for name, one in values.items())
    shared.report(values, "\n".join(lines))
    raise typer.Exit(opt.DONE if all_work else opt.NEEDS_ATTENTION)


def _set_up(task: "Task", part: "Part", ask: Callable[["Task", Values], "Entered | None"]) -> tuple["Task", bool]:
    """Asks until the part works, or the user leaves it. The second value is whether it works."""
    from briefroom.models import InputError
    from briefroom.setting_up import current_values, save, try_out

    while entered := ask(task, current_values(task)):
        try:
            found = asyncio.run(try_out(task, part, entered))
            opt.warn(f"{found.state.upper()}: {found.detail}")
            if found.state != "problem" or _confirm("Save it all the same?"):
                return save(task, part, entered), found.state != "problem"
        except InputError as error:
            opt.warn(str(error))
        if not _confirm("Try again?"):
            return task, False
    return task, True


def _ask_for_model(task: "Task", values: Values) -> "Entered":
    from briefroom.models import BriefroomError
    from briefroom.setting_up import NO_MODEL, PROVIDERS, Entered, offered_models
    from briefroom.settings.providers import PRESETS
    from briefroom.settings.schema import provider_name

    opt.warn("\n1. The model")
    if not values["provider"].is_fixed:
        opt.warn(
            "\n".join(f"  {number:2}. {title} ({name})" for number, (name, title) in enumerate(PROVIDERS.items(), 1))
        )
    provider = str(provider_name(_chosen(_ask("Provider", values["provider"]), list(PROVIDERS))))[:40]
    if provider == NO_MODEL or provider not in PROVIDERS:
        return Entered(provider=provider)
    is_same = provider == values["provider"].value
    usual = {str(name): preset.base_url for name, preset in PRESETS.items()}.get(provider) or ""
    address = _ask("Address", values["base_url"], (is_same and values["base_url"].value) or usual)
    entered = Entered(provider=provider, base_url="" if address == usual else address)
    entered.api_key = _ask_for_key("Key", values["api_key"] if is_same else None)
    try:
        offered = [] if values["model"].is_fixed else asyncio.run(offered_models(task, entered))[:MODELS_SHOWN]
    except BriefroomError as error:
        opt.warn(str(error))
        offered = []
    for number, name in enumerate(offered, 1):
        opt.warn(f"  {number:2}. {name}")
    likeliest = (is_same and values["model"].value) or "".join(offered[:1])
    entered.model = _chosen(_ask("Model", values["model"] if is_same else None, likeliest), offered)
    return entered


def _ask_for_contact(task: "Task", values: Values) -> "Entered | None":
    from briefroom.setting_up import Entered

    opt.warn("\n2. Your name and e-mail address. The SEC requires them, and Wikimedia allows more requests with them.")
    contact = _ask("Contact", values["contact"])
    return Entered(contact=contact) if contact else None


def _ask_for_search_key(task: "Task", values: Values) -> "Entered | None":
    from briefroom.setting_up import Entered

    opt.warn("\n3. A Tavily key, for steadier search than the keyless one.")
    key = _ask_for_key("Search key", values["search_key"])
    return Entered(api_key=key) if key is not None or values["search_key"].value else None


def _ask(label: str, value: "SettingValue | None", default: str | None = None) -> str:
    if value and value.is_fixed:
        opt.warn(f"{label}: {value.value or 'the usual one'}, set by {value.place}")
        return value.value
    shown = value.value if default is None and value else default or ""
    return _read(f"{label} [{shown}]" if shown else label) or shown


def _ask_for_key(label: str, value: "SettingValue | None") -> str | None:
    """None keeps the key that there is."""
    if value and value.is_fixed:
        opt.warn(f"{label}: set by {value.place}")
        return None
    typed = _read(f"{label} [the saved one; - removes it]" if value and value.value else f"{label} [none]", secret=True)
    return "" if typed == "-" else typed or None


def _chosen(reply: str, choices: list[str]) -> str:
    return choices[int(reply) - 1] if reply.isdecimal() and len(reply) < 3 and 0 < int(reply) <= len(choices) else reply


def _confirm(question: str) -> bool:
    from briefroom.task import is_yes

    return is_yes(_read(f"{question} [no]"))


def _read(prompt: str, *, secret: bool = False) -> str:
    """Answers may be piped in, one a line. Past their end, everything stays as it is."""
    if sys.stdin.isatty():
        return str(typer.prompt(opt.printable(prompt), "", show_default=False, hide_input=secret, err=True)).strip()
    opt.warn(f"{prompt}:")
    return sys.stdin.readline().strip()

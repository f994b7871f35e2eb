"""Exit statuses, output, and the shared options, which may stand before or after a command's name."""

import functools
import inspect
import json
import re
import sys
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

if TYPE_CHECKING:
    from briefroom.models import Usage
    from briefroom.settings import Settings
    from briefroom.task import Task

DONE, FAILED, WRONG_INPUT, NEEDS_ATTENTION = 0, 1, 2, 3

Depth = Annotated[
    Literal["quick", "standard", "thorough"] | None,
    typer.Option(help="How much is searched and read. By default, standard."),
]
Language = Annotated[str | None, typer.Option(metavar="LANG", help="Answer in this language.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print the result as JSON.")]
Client = Annotated[str | None, typer.Option("--client", metavar="NAME", help="Work for this client.")]
Config = Annotated[Path | None, typer.Option("--config", metavar="FILE", help="Read this file, not config.yaml.")]
Workspace = Annotated[Path | None, typer.Option("--workspace", metavar="DIR", help="The folder of your files.")]
Offline = Annotated[bool, typer.Option("--offline", help="Use only the cache, records and files.")]
Yes = Annotated[bool, typer.Option("--yes", "-y", help="Grant confirmations.")]
Verbose = Annotated[bool, typer.Option("--verbose", "-v", help="Show tool arguments, results and the log.")]

_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


@dataclass
class Shared:
    depth: Depth = None
    language: Language = None
    client: Client = None
    offline: Offline = False
    yes: Yes = False
    as_json: AsJson = False
    verbose: Verbose = False
    config: Config = None
    workspace: Workspace = None
    has_subcommand: bool = False

    def settings(self) -> "Settings":
        from briefroom.logs import start_logging
        from briefroom.settings import load_settings

        settings = load_settings(self.config, {"workspace": self.workspace})
        start_logging(settings, verbose=self.verbose)
        for warning in settings.warnings:
            warn(warning)
        return settings

    def task(self) -> "Task":
        """For a command that works outside a run."""
        from briefroom.models import TaskOptions
        from briefroom.task import Task, scope_for

        settings = self.settings()
        options = TaskOptions(offline=self.offline, yes=self.yes)
        return Task(settings, scope_for(settings, self.client), options, progress=warn)

    def report(self, value: object, text: str) -> None:
        """A command's result: `value` with --json, and otherwise `text`."""
        if self.as_json:
            print_json(value)
        else:
            say(text)


def takes(*names: str) -> Callable[[Callable[..., None]], Callable[..., None]]:
    """Gives a command these shared options and --config. Its first parameter gets them, with those before its name."""
    taken = {name: field for name, field in Shared.__dataclass_fields__.items() if name in (*names, "config")}
    assert set(names) <= set(taken)

    def decorate(command: Callable[..., None]) -> Callable[..., None]:
        @functools.wraps(command, assigned=("__name__", "__doc__"))
        def with_shared(*, context: typer.Context, **given: Any) -> None:
            shared = context.find_root().ensure_object(Shared)
            shared.has_subcommand = bool(context.invoked_subcommand)
            vars(shared).update({name: value for name in taken if (value := given.pop(name))})
            command(shared, **given)

        keyword = functools.partial(inspect.Parameter, kind=inspect.Parameter.KEYWORD_ONLY)
        parameters = [
            *list(inspect.signature(command).parameters.values())[1:],
            keyword("context", annotation=typer.Context),
            *(keyword(name, default=field.default, annotation=field.type) for name, field in taken.items()),
        ]
        with_shared.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
        with_shared.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
        return with_shared

    return decorate


def input_error(message: str) -> Exception:
    """An `InputError`. Importing that at the top of a command's module would slow down --help."""
    from briefroom.models import InputError

    return InputError(message)


def tokens_and_cost(usage: "Usage") -> str:
    cost = "" if usage.cost is None else f", cost {usage.cost:.4f}"
    return f"{usage.prompt_tokens:,} tokens in, {usage.completion_tokens:,} out{cost}"


def printable(text: str) -> str:
    """Text from a page or a model must not be able to send the terminal commands."""
    return _CONTROL.sub("", text)


def say(text: str) -> None:
    print(printable(text))


def warn(text: str) -> None:
    print(printable(text), file=sys.stderr)


def print_json(value: Any) -> None:
    from pydantic_core import to_jsonable_python

    text = json.dumps(to_jsonable_python(value), ensure_ascii=False, indent=2)
    print(_CONTROL.sub(lambda match: f"\\u{ord(match[0]):04x}", text))

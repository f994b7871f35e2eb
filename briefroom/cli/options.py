"""Exit statuses, output, and the shared options, which may stand before or after a command's name."""

import json
import re
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

if TYPE_CHECKING:
    from briefroom.settings import Settings
    from briefroom.task import Task

DONE, FAILED, WRONG_INPUT, NEEDS_ATTENTION = 0, 1, 2, 3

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
    as_json: bool = False
    client: str | None = None
    config: Path | None = None
    workspace: Path | None = None
    offline: bool = False
    yes: bool = False
    verbose: bool = False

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
        return Task(settings, scope_for(settings, self.client), TaskOptions(offline=self.offline, yes=self.yes))


def shared(context: typer.Context, **given: Any) -> Shared:
    """The options given before the command's name, with those given after it on top."""
    options = context.find_root().ensure_object(Shared)
    vars(options).update({name: value for name, value in given.items() if value})
    return options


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

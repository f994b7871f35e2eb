"""`briefroom batch`: a briefing for each company in a list."""

import asyncio
from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from briefroom.cli import options as opt
from briefroom.cli.documents import read_input, wanted_language

if TYPE_CHECKING:
    from briefroom.batch.briefing import Batch, CompanyOutcome

_COLOURS = {"completed": "green", "failed": "red"}


@opt.takes("depth", "language", "client", "offline", "yes", "as_json", "verbose", "workspace")
def batch(
    shared: opt.Shared,
    file: Annotated[Path, typer.Argument(metavar="FILE", help="One name a line, or CSV or XLSX.", show_default=False)],
    column: Annotated[str | None, typer.Option(metavar="HEADING", help="The column that holds the names.")] = None,
    concurrency: Annotated[int, typer.Option(min=1, max=100, help="How many are briefed at once.")] = 5,
    again: Annotated[bool, typer.Option("--again", help="Also brief those that are done.")] = False,
) -> None:
    """Brief every company in a list. Run it again, and it does only what is left."""
    from briefroom.batch.briefing import Batch
    from briefroom.batch.lists import read_names
    from briefroom.runs.intake import check_setup

    task = shared.task()
    task.options.depth = shared.depth or "standard"
    task.options.language = wanted_language(shared.language or "en")
    check_setup(task)
    names = asyncio.run(read_names(read_input(file, task.settings), file.name, task.settings, column))
    try:
        outcomes = _with_progress(Batch(task, file, again), names, concurrency)
    except KeyboardInterrupt:
        opt.warn("Stopped. The same command does what is left.")
        raise typer.Exit(opt.FAILED) from None
    if shared.as_json:
        opt.print_json(outcomes)
    else:
        _print_summary(outcomes)
    statuses = {outcome.status for outcome in outcomes}
    raise typer.Exit(
        opt.DONE if statuses == {"completed"} else opt.FAILED if statuses == {"failed"} else opt.NEEDS_ATTENTION
    )


def _with_progress(work: "Batch", names: list[str], concurrency: int) -> "list[CompanyOutcome]":
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeElapsedColumn
    from rich.text import Text

    columns = "Briefing", BarColumn(), MofNCompleteColumn(), TimeElapsedColumn()
    with Progress(*columns, console=Console(stderr=True, soft_wrap=True)) as progress:
        bar = progress.add_task("", total=len(names))

        def show(outcome: "CompanyOutcome") -> None:
            progress.console.print(Text(opt.printable(f"{outcome.company}: {_status(outcome)}"), "dim"))
            progress.advance(bar)

        return asyncio.run(work.brief(names, concurrency, show))


def _print_summary(outcomes: "list[CompanyOutcome]") -> None:
    from rich import box
    from rich.console import Console
    from rich.table import Column, Table
    from rich.text import Text

    headings = "Company", "Status", "Supported", "Unverified", "File, or what went wrong"
    table = Table(*(Column(heading, overflow="fold") for heading in headings), box=box.SIMPLE_HEAD)
    for outcome in outcomes:
        counts = [f"{count}" if outcome.files else "" for count in (outcome.supported, outcome.unsupported)]
        detail = opt.printable("\n".join(filter(None, [*outcome.files, outcome.detail])))
        status = Text(_status(outcome), _COLOURS.get(outcome.status, "yellow"))
        table.add_row(Text(opt.printable(outcome.company)), status, *counts, Text(detail))
    console = Console()
    (console if console.is_terminal else Console(width=140)).print(table)
    opt.say(", ".join(f"{count} {status}" for status, count in Counter(map(_status, outcomes)).items()) + ".")
    notices = Counter(notice for outcome in outcomes if not outcome.done_earlier for notice in outcome.notices)
    for notice, count in notices.items():
        opt.warn(f"Note ({count} of {len(outcomes)}): {notice}")


def _status(outcome: "CompanyOutcome") -> str:
    return "done earlier" if outcome.done_earlier else outcome.status.replace("_", " ")

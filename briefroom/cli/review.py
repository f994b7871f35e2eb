"""`briefroom review`: what the check made of a saved document, and settling its open claims."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from briefroom.cli import options as opt
from briefroom.cli.documents import find_input, listed_claims, workspace_name

if TYPE_CHECKING:
    from briefroom.review.reviewing import Action

_DONE = {"take": "Took the source's figure", "edit": "Edited", "remove": "Removed", "accept": "Accepted on your word"}


def _number(description: str) -> typer.models.OptionInfo:
    return typer.Option(metavar="N", min=1, help=description)  # type: ignore[no-any-return]


@opt.takes("client", "as_json", "workspace")
def review(
    shared: opt.Shared,
    file: Annotated[str | None, typer.Argument(metavar="[FILE]", help="By default, the latest document.")] = None,
    every: Annotated[bool, typer.Option("--all", help="List every claim, not only those that need a look.")] = False,
    take: Annotated[int | None, _number("Put the source's figure into claim N.")] = None,
    edit: Annotated[int | None, _number("Reword claim N as --text says, and check it again.")] = None,
    text: Annotated[str, typer.Option(help="The new wording, with its citations.")] = "",
    remove: Annotated[int | None, _number("Take claim N out.")] = None,
    accept: Annotated[int | None, _number("Accept claim N on your own word.")] = None,
) -> None:
    """List the open claims of a document that Briefroom wrote, or settle one."""
    from briefroom.review.reviewing import Reviewer

    numbers: dict[Action, int | None] = {"take": take, "edit": edit, "remove": remove, "accept": accept}
    wanted = [(number - 1, action) for action, number in numbers.items() if number]
    if len(wanted) > 1:
        raise opt.input_error("Settle one claim at a time: the numbers of the others may change.")
    task = shared.task()
    path = workspace_name(find_input(Path(file), task), task) if file else None
    if not (reviewer := Reviewer.of_file(task, path)):
        missing = f"No remembered task wrote {file}." if file else "No task has written a document yet."
        raise opt.input_error(f"{missing} For a document of your own, use `briefroom check`.")
    found = reviewer.settle(*wanted[0], text) if wanted else reviewer.review
    outdated = reviewer.outdated_exports()
    if shared.as_json:
        opt.print_json({"path": reviewer.path, "claims": found.claims, "settled": found.settled, "outdated": outdated})
    else:
        settled = [f"{_DONE[one.action]} on {one.day}: {one.claim}" for one in found.settled]
        opt.say("\n".join([reviewer.path, *listed_claims(found.claims, every=every, numbered=True), *settled]))
    for notice in task.notices:
        opt.warn(notice)
    for export in outdated:
        again = f'briefroom export "{reviewer.path}" --to {export.rpartition(".")[2]}'
        client = f' --client "{task.scope.client}"' if task.scope.client else ""
        opt.warn(f"{export} lacks the latest changes. Make a new one with: {again}{client}")
    raise typer.Exit(opt.NEEDS_ATTENTION if any(claim.is_open for claim in found.claims) else opt.DONE)

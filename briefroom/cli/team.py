"""Commands for a team: `briefroom users`, `worker` and `move-home`."""

import os
import signal
import sys
import threading
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from briefroom.cli import options as opt

if TYPE_CHECKING:
    from briefroom.store.users import Users
    from briefroom.team.handing_over import LocalWork

users = typer.Typer(help="Add people, with passwords for the browser and tokens for the API.", no_args_is_help=True)

Name = Annotated[str, typer.Argument(metavar="NAME", show_default=False)]


@users.command()
@opt.takes("as_json", "workspace")
def add(
    shared: opt.Shared,
    name: Name,
    take_over: Annotated[
        bool | None, typer.Option("--hand-over/--no-hand-over", help="Give them the work done before there were users.")
    ] = None,
) -> None:
    """Add a user. The password is asked for, or read from standard input. From the first user on, all must log in."""
    from briefroom.team.handing_over import local_work

    people = _users(shared)
    is_first = not people.exist()
    owner = people.add(name, _password())
    result: dict[str, object] = {"added": name}
    lines = [f"Added {name}. `briefroom users token {name}` makes a token for the API."]
    if is_first:
        opt.warn("The never-send lists and “local models only” hold for every user. `briefroom privacy` changes them.")
    if is_first and take_over is None and (work := local_work(shared.settings())):
        opt.warn(f"The page no longer shows the work done so far: {work}.")
        take_over = sys.stdin.isatty() and typer.confirm(f"Hand it over to {name}?", default=True, err=True)
        if not take_over:
            opt.warn(f"`briefroom users hand-over {name}` hands it over.")
    if take_over:
        result["handed_over"], said = _hand_over(shared, name, owner)
        lines.append(said)
    shared.report(result, "\n".join(lines))


@users.command()
@opt.takes("as_json", "workspace")
def hand_over(shared: opt.Shared, name: Name) -> None:
    """Give a user the chats, memory, records and files from before there were users."""
    work, said = _hand_over(shared, name, _users(shared).owner_of(name))
    shared.report({"handed_over": work}, said)


@users.command("list")
@opt.takes("as_json")
def list_users(shared: opt.Shared) -> None:
    """The users, each with their folder and the ids of their tokens."""
    from briefroom.models import Scope
    from briefroom.store.database import open_database
    from briefroom.store.users import Users
    from briefroom.workspace.confinement import root_of

    settings = shared.settings()
    people = [(user, root_of(settings, Scope(owner=user.owner))) for user in Users(open_database(settings)).all()]
    lines = []
    for user, folder in people:
        lines.append(f"{user.name}{' (administrator)' * user.is_admin}  {folder}")
        for made in user.tokens:
            lines.append(f"  token {made.id}  {datetime.fromtimestamp(made.created_at).astimezone():%F}  {made.label}")
    listed = [user.model_dump() | {"folder": folder} for user, folder in people]
    shared.report(listed, "\n".join(lines) or "There are no users, so only this machine is served, with no login.")


@users.command()
@opt.takes("as_json")
def password(shared: opt.Shared, name: Name) -> None:
    """Set a user's password anew."""
    people = _users(shared)
    people.owner_of(name)
    people.set_password(name, _password())
    shared.report({"changed": name}, f"Changed the password of {name}.")


@users.command()
@opt.takes("as_json")
def admin(
    shared: opt.Shared,
    name: Name,
    remove: Annotated[bool, typer.Option("--remove", help="Take the right away.")] = False,
) -> None:
    """Let a user set up the model and the search key in the page. The first user may already."""
    _users(shared).set_admin(name, not remove)
    shared.report({"name": name, "is_admin": not remove}, f"{name} is {'no' if remove else 'an'} administrator.")


@users.command()
@opt.takes("yes", "as_json")
def remove(shared: opt.Shared, name: Name) -> None:
    """End a user's login and tokens, and erase their chats, runs and memory. Their files and records stay."""
    from briefroom.memory.forgetting import all_runs, forget
    from briefroom.models import Scope
    from briefroom.store.chats import Chats

    people = _users(shared)
    owner, database = people.owner_of(name), people.database
    question = f"Remove {name}, and erase their chats, runs and memory for good?"
    if not shared.yes:
        if not sys.stdin.isatty():
            raise opt.input_error(f"{question} Add --yes to agree.")
        typer.confirm(question, abort=True, err=True)
    people.remove(name)
    scopes = [Scope(owner=owner, client=client) for client in ("", *Chats(database, owner).clients())]
    erased = sum(forget(database, scope, all_runs(database, scope)) for scope in scopes)
    shared.report({"removed": name, "forgotten": erased}, f"Removed {name}, and erased {erased} task(s).")


@users.command()
@opt.takes("as_json")
def token(
    shared: opt.Shared,
    name: Name,
    label: Annotated[str, typer.Option(metavar="TEXT", help="What the token is for.")] = "",
) -> None:
    """Make a token for the API. It is shown only this once."""
    token_id, secret = _users(shared).new_token(name, label)
    shared.report({"id": token_id, "token": secret}, secret)
    opt.warn(f"Keep it now: it cannot be shown again. `briefroom users revoke {token_id}` ends it.")


@users.command()
@opt.takes("as_json")
def revoke(
    shared: opt.Shared,
    token_id: Annotated[str, typer.Argument(metavar="ID", help="The token's id, or the token itself.")],
) -> None:
    """End a token at once."""
    _users(shared).revoke_token(token_id)
    shared.report({"revoked": True}, "The token no longer works.")


@opt.takes("workspace")
def worker(shared: opt.Shared) -> None:
    """Work on the runs that web and API servers queue in PostgreSQL."""
    from briefroom.logs import start_logging
    from briefroom.team import ensure_queue_available

    settings = shared.settings()
    ensure_queue_available(settings)
    start_logging(settings, server=True)

    from briefroom.readers.workers import stop_idle_workers
    from briefroom.team.worker import Worker

    stop, this = threading.Event(), Worker(settings)
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: stop.set())
    this.start()
    opt.warn(f"Worker {this.id} is ready, for {settings.worker.concurrency} runs at once. Ctrl-C stops it.")
    this.watch(stop)
    stop_idle_workers()
    # An orderly exit would end its runs as stopped. Left as they are, another worker finishes them.
    os._exit(opt.DONE)


@opt.takes("as_json", "workspace")
def move_home(
    shared: opt.Shared,
    old_workspace: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Where the workspace was, if you have copied it elsewhere.")
    ] = None,
) -> None:
    """Copy the home's SQLite database, whole, into the empty PostgreSQL database at database.url."""
    from briefroom.team import moving

    settings = shared.settings()
    counts = moving.move_home(settings, old_workspace=old_workspace)
    done = f"Moved {sum(counts.values()):,} rows of {len(counts)} tables, with {counts['runs']:,} run(s)."
    kept = (
        f"The old database stays in {settings.home}. Delete it when you are content: forgetting no longer reaches it."
    )
    shared.report({"rows": counts}, f"{done}\n{kept}")


def _hand_over(shared: opt.Shared, name: str, owner: str) -> tuple["LocalWork", str]:
    from briefroom.team import handing_over

    work, skipped = handing_over.hand_over(shared.settings(), owner)
    for path in skipped:
        opt.warn(f"{path} was not copied: {name} has another file of that name.")
    return work, f"Handed over {work} to {name}. The files were copied, and the originals stay."


def _users(shared: opt.Shared) -> "Users":
    from briefroom.store.database import open_database
    from briefroom.store.users import Users

    return Users(open_database(shared.settings()))


def _password() -> str:
    """Never an argument, which the shell's history and the list of processes would show."""
    if sys.stdin.isatty():
        return str(typer.prompt("Password", hide_input=True, confirmation_prompt=True, err=True))
    return sys.stdin.buffer.readline().decode("utf-8-sig", "replace").rstrip("\r\n")

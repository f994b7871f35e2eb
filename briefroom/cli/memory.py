"""`briefroom memory` and `briefroom audit`: what is remembered, and what left the machine."""

import sys
from datetime import datetime
from typing import Annotated

import typer

from briefroom.cli import options as opt

app = typer.Typer(help="Show or erase what is remembered.", no_args_is_help=True)

Limit = Annotated[int, typer.Option(min=1, help="How many of the latest to show.")]


@app.command("list")
@opt.takes("client", "as_json", "workspace")
def list_tasks(shared: opt.Shared, limit: Limit = 100) -> None:
    """The remembered tasks, newest first."""
    from briefroom.memory.recall import Memory, headline

    summaries = Memory(shared.task()).recent(limit)
    if shared.as_json:
        opt.print_json(summaries)
    else:
        opt.say("\n".join(f"{s.short_id}  {headline(s)}" for s in summaries) or "Nothing is remembered.")


@app.command()
@opt.takes("client", "yes", "as_json", "workspace")
def forget(
    shared: opt.Shared,
    what: Annotated[str | None, typer.Argument(help="A task's id, or words: every task that mentions them.")] = None,
    everything: Annotated[bool, typer.Option("--all", help="Every task of this client, or of no client.")] = False,
    session: Annotated[str | None, typer.Option(metavar="ID", help="Every task of this conversation.")] = None,
) -> None:
    """Erase tasks from summaries, journal, chats, cache and audit log. Files in the workspace stay."""
    from briefroom.memory import forgetting
    from briefroom.models import InputError

    what = (what or "").strip()
    if sum(map(bool, (what, everything, session))) != 1:
        raise InputError("Say what to forget, in one way: a task's id or some words, --session ID, or --all.")
    task = shared.task()
    database, scope = task.database, task.scope
    run_ids = (
        forgetting.runs_mentioning(database, scope, what) if what else forgetting.all_runs(database, scope, session)
    )
    if not run_ids and not everything:
        raise InputError("No remembered task matches, so nothing was erased. A client's tasks need --client.")
    if run_ids and sys.stdin.isatty() and not shared.yes:
        typer.confirm(f"Erase {len(run_ids)} task(s) for good?", abort=True, err=True)
    count = forgetting.forget(database, scope, run_ids)
    if shared.as_json:
        opt.print_json({"forgotten": count})
    else:
        opt.say(f"Erased {count} task(s). Files in the workspace were left as they are.")


@opt.takes("client", "as_json", "workspace")
def audit(shared: opt.Shared, limit: Limit = 200) -> None:
    """What left this machine, where it went, and what was withheld."""
    from briefroom.store.audit import AuditLog

    task = shared.task()
    entries = AuditLog(task.database, task.scope).latest(limit)
    if shared.as_json:
        opt.print_json(entries)
        return
    for entry in entries:
        when = datetime.fromtimestamp(entry.at).astimezone()
        withheld = f"  [withheld: {', '.join(entry.withheld)}]" if entry.withheld else ""
        sent = f"to {entry.destination}: {entry.sent}" if entry.destination else "sent nothing"
        opt.say(f"{when:%Y-%m-%d %H:%M:%S}  {entry.service}, {sent}{withheld}")
    if not entries:
        opt.say("Nothing has left this machine.")

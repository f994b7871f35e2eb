"""`briefroom memory` and `briefroom audit`: what is remembered, and what left the machine."""

import json
import sys
from datetime import datetime
from typing import TYPE_CHECKING, Annotated

import typer

from briefroom.cli import options as opt

if TYPE_CHECKING:
    from briefroom.task import Task

SHOWN_BEFORE_ERASING = 20

app = typer.Typer(help="Show or erase what is remembered.", no_args_is_help=True)

Limit = Annotated[int, typer.Option(min=1, help="How many of the latest to show.")]
User = Annotated[
    str | None, typer.Option(metavar="NAME", help="That of this member of the team, not the local user's.")
]


@app.command("list")
@opt.takes("client", "as_json", "workspace")
def list_tasks(shared: opt.Shared, limit: Limit = 100, user: User = None) -> None:
    """The remembered tasks, newest first."""
    from briefroom.memory.recall import Memory, headline
    from briefroom.store.journal import Runs
    from briefroom.text.words import clip

    task = _task_of(shared, user)
    summaries = Memory(task).recent(limit)
    if shared.as_json:
        opt.print_json(summaries)
        return
    # A run that has not ended has no summary, but its journal holds its request and all that it read.
    unfinished = Runs(task.database, task.scope.owner).resumable(task.scope.client)[:limit]
    summarised = {summary.run_id for summary in summaries}
    lines = [f"{run.id[:8]}  not finished: {clip(run.request, 200)}" for run in unfinished if run.id not in summarised]
    lines += [f"{summary.short_id}  {headline(summary)}" for summary in summaries]
    opt.say("\n".join(lines) or "Nothing is remembered.")


@app.command()
@opt.takes("client", "yes", "as_json", "workspace")
def forget(
    shared: opt.Shared,
    what: Annotated[str | None, typer.Argument(help="A task's id, or words: every task that mentions them.")] = None,
    *,
    everything: Annotated[bool, typer.Option("--all", help="Every task of this client, or of no client.")] = False,
    session: Annotated[str | None, typer.Option(metavar="ID", help="Every task of this conversation.")] = None,
    inside_words: Annotated[bool, typer.Option("--inside-words", help="Also match within longer words.")] = False,
    user: User = None,
) -> None:
    """Erase tasks from summaries, journal, chats, cache and audit log. Files in the workspace stay."""
    from briefroom.memory import forgetting

    what = (what or "").strip()
    if sum(map(bool, (what, everything, session))) != 1:
        raise opt.input_error("Say what to forget, in one way: a task's id or some words, --session ID, or --all.")
    task = _task_of(shared, user)
    database, scope = task.database, task.scope
    if what:
        run_ids = forgetting.runs_mentioning(database, scope, what, inside_words=inside_words)
        look_ups = forgetting.look_ups_mentioning(
            database, scope, forgetting.SearchPhrase(what, inside_words=inside_words)
        )
    else:
        run_ids, look_ups = forgetting.all_runs(database, scope, session), []
    if not (run_ids or look_ups or everything):
        raise opt.input_error(
            " ".join(
                ["No remembered task matches, so nothing was erased.", *_notes_on_what_remains(task, what, session)]
            )
        )
    if run_ids:
        _confirm_erasing(task, set(run_ids))
    count = forgetting.forget(database, scope, run_ids) if run_ids or everything else 0
    if look_ups:
        forgetting.forget_look_ups(database, scope, look_ups)
    if shared.as_json:
        opt.print_json({"forgotten": count})
    else:
        others = f", and {len(look_ups)} request(s) made outside tasks" if look_ups else ""
        opt.say(f"Erased {count} task(s){others}. Files in the workspace were left as they are.")
    for note in _notes_on_what_remains(task, what, session):
        opt.warn(note)


@opt.takes("client", "as_json", "workspace")
def audit(
    shared: opt.Shared,
    limit: Limit = 200,
    user: User = None,
    show: Annotated[
        int | None, typer.Option(metavar="ID", max=2**31 - 1, min=1, help="Print this request as it was sent.")
    ] = None,
) -> None:
    """What left this machine, where it went, and what was withheld."""
    from briefroom.store.audit import AuditLog

    task = _task_of(shared, user)
    log = AuditLog(task.database, task.scope)
    if show:
        if not (body := log.body(show)):
            raise opt.input_error(f"The text of entry {show} is not kept here. Is it another client's?")
        opt.print_json(json.loads(body))
        return
    entries = log.latest(limit)
    if shared.as_json:
        opt.print_json(entries)
        return
    for entry in entries:
        when = datetime.fromtimestamp(entry.at).astimezone()
        withheld = f"  [withheld: {', '.join(entry.withheld)}]" if entry.withheld else ""
        sent = f"to {entry.destination}: {entry.sent}" if entry.destination else "sent nothing"
        what = f"{entry.service}." if entry.erased else f"{entry.service}, {sent}"
        opt.say(f"{when:%Y-%m-%d %H:%M:%S}  {what}{withheld}{f'  (--show {entry.id})' if entry.has_body else ''}")
    elsewhere = [f"with --client {client}" if client else "without --client" for client in log.other_clients()]
    if not entries:
        whose = f" in work for {task.scope.client or 'no client'}" if elsewhere else ""
        opt.say(f"Nothing has left this machine{whose}.")
    if len(entries) == limit:
        opt.warn(f"Only the latest {limit:,} entries are shown; --limit shows more.")
    if elsewhere:
        opt.warn(f"Other work has its own log: run this {', or '.join(elsewhere)}.")


def _task_of(shared: opt.Shared, user: str | None) -> "Task":
    from dataclasses import replace

    from briefroom.store.users import Users
    from briefroom.task import scope_for

    task = shared.task()
    if user is None:
        return task
    return replace(task, scope=scope_for(task.settings, shared.client, Users(task.database).owner_of(user)))


def _confirm_erasing(task: "Task", run_ids: set[str]) -> None:
    """Words may match more tasks than the user had in mind, so each is named."""
    from briefroom.memory.trimming import trim_recalling_runs
    from briefroom.runs.locks import is_worked_on
    from briefroom.store.journal import Runs
    from briefroom.text.words import clip

    trimmed = trim_recalling_runs(task.database, task.scope, run_ids)
    # Its tools would go on filling the cache and the audit log.
    touched = [*run_ids, *(run.run_id for run in trimmed)]
    if running := next((run_id for run_id in touched if is_worked_on(task.settings.home, run_id)), None):
        raise opt.input_error(f"Task {running[:8]} is still running, so nothing was erased. Stop it, or let it end.")
    for run in filter(None, map(Runs(task.database, task.scope.owner).get, sorted(run_ids)[:SHOWN_BEFORE_ERASING])):
        opt.warn(f"{run.id[:8]}  {clip(run.request, 100)}")
    if len(run_ids) > SHOWN_BEFORE_ERASING:
        opt.warn(f"and {len(run_ids) - SHOWN_BEFORE_ERASING:,} more")
    for kept in trimmed:
        opt.warn(f"{kept.run_id[:8]}  stays, less the lines that it recalled from these: {clip(kept.request, 100)}")
    if sys.stdin.isatty() and not task.options.yes:
        typer.confirm(f"Erase {len(run_ids)} task(s) for good?", abort=True, err=True)


def _notes_on_what_remains(task: "Task", what: str, session: str | None) -> list[str]:
    """What the user may believe to be gone, and is not."""
    from briefroom.memory.forgetting import all_runs, runs_mentioning
    from briefroom.models import Scope
    from briefroom.store.chats import Chats

    database, owner, notes = task.database, task.scope.owner, []
    if what and (near := runs_mentioning(database, task.scope, what, inside_words=True)):
        notes.append(f"{len(near)} task(s) hold that within a longer word; --inside-words erases those.")
    for client in sorted({"", *Chats(database, owner).clients()} - {task.scope.client}):
        scope = Scope(owner=owner, client=client)
        if found := runs_mentioning(database, scope, what) if what else all_runs(database, scope, session):
            how = f"with --client {client}" if client else "without --client"
            notes.append(f"{len(found)} such task(s) remain elsewhere; run this {how} to erase those.")
    return notes

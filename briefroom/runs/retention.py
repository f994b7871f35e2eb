"""Erasing the conversations that have not been used for `memory.keep_days`. Workspace files always stay."""

import time
from collections import defaultdict

from sqlalchemy import func, select, tuple_

from briefroom.memory.forgetting import forget_expired
from briefroom.models import Scope
from briefroom.runs.locks import is_worked_on
from briefroom.store.audit import audit
from briefroom.store.journal import runs
from briefroom.store.preferences import Preferences
from briefroom.task import Task

DAY_SECONDS = 24 * 3600
_UNTOLD = "erased conversations"


def erase_expired(task: Task, days: int) -> None:
    """Blocks. Every user's are erased, and each user is told so in their next task."""
    before = time.time() - days * DAY_SECONDS
    for scope, conversations in _expired(task, before).items():
        run_ids = [run_id for conversation in conversations for run_id in conversation]
        forget_expired(task.database, scope, run_ids, before)
        if conversations:
            theirs = Preferences(task.database, Scope(owner=scope.owner))
            theirs.set(_UNTOLD, theirs.get(_UNTOLD, 0) + len(conversations))
    if count := task.user_preferences.get(_UNTOLD):
        task.user_preferences.remove(_UNTOLD)
        task.notice(
            f"Erased {count:,} conversation(s) that had not been used for {days:,} day(s), as memory.keep_days asks. "
            "Files in the workspace were left as they are."
        )


def _expired(task: Task, before: float) -> dict[Scope, list[list[str]]]:
    """The runs of each expired conversation. A scope with nothing but old audit entries has an empty list."""
    conversation = runs.c.owner, runs.c.client, runs.c.session_id
    unused = select(*conversation).group_by(*conversation).having(func.max(runs.c.created_at) < before)
    its_runs = select(*conversation, runs.c.id, runs.c.status).where(tuple_(*conversation).in_(unused.correlate(None)))
    found = defaultdict[tuple[str, str, str], list[str]](list)
    in_use = set()
    for owner, client, session_id, run_id, status in task.database.rows(its_runs):
        found[owner, client, session_id].append(run_id)
        # On a team's database a worker elsewhere may hold the run, which no lock on this machine shows.
        is_held = not task.database.is_sqlite or is_worked_on(task.settings.home, run_id)
        if run_id == task.run_id or (status in ("queued", "running") and is_held):
            in_use.add((owner, client, session_id))
    old_entries = select(audit.c.owner, audit.c.client).where(
        audit.c.run_id == "", audit.c.erased == 0, audit.c.at < before
    )
    expired: dict[Scope, list[list[str]]] = {
        Scope(owner=owner, client=client): [] for owner, client in task.database.rows(old_entries.distinct())
    }
    for (owner, client, session_id), run_ids in found.items():
        if (owner, client, session_id) not in in_use:
            expired.setdefault(Scope(owner=owner, client=client), []).append(run_ids)
    return expired

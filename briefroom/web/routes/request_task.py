"""Whose data a request may touch: always the logged-in user's, whatever run or client it names."""

import asyncio
from pathlib import Path
from typing import Annotated

from fastapi import Depends, HTTPException, Query

from briefroom.models import TaskOptions
from briefroom.task import Task, scope_for
from briefroom.web.access import viewer
from briefroom.web.site import current_site

Name = Annotated[str, Query(max_length=200, pattern=r"^[^\x00]*$")]


async def task_of_request(client: Name = "", run: Name = "") -> Task:
    """With `run`, in that run's client and workspace: a run from the console may have had another folder."""
    site, asking = current_site(), viewer.get()
    if asking is None:
        raise HTTPException(401, "Log in first.")
    if not run:
        scope = await asyncio.to_thread(scope_for, site.settings, client, asking.owner)
        return Task(site.settings, scope, TaskOptions(offline=site.offline))
    stored = await site.runner.get(asking.owner, run)
    settings = site.settings.model_copy(update={"workspace": Path(stored.workspace)})
    return Task(settings, stored.scope, stored.options, run_id=stored.id)


RequestTask = Annotated[Task, Depends(task_of_request)]

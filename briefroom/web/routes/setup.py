"""Setting up the model, the contact and the search key. A key comes in here, and never goes out again."""

import asyncio
from typing import Annotated, Any

from fastapi import APIRouter, Body, HTTPException

from briefroom import setting_up
from briefroom.doctor import Diagnosis
from briefroom.models import LOCAL_OWNER
from briefroom.setting_up import Entered, Part
from briefroom.settings.providers import PRESETS
from briefroom.store.users import Users
from briefroom.task import Task
from briefroom.web.routes.request_task import RequestTask

Form = Annotated[Entered, Body()]

router = APIRouter()


@router.get("/setup")
def setup(task: RequestTask) -> dict[str, Any]:
    usual = {str(name): {"base_url": preset.base_url, "model": preset.model} for name, preset in PRESETS.items()}
    return {
        "values": setting_up.current_values(task),
        "providers": [
            {"name": name, "title": title, **usual.get(name, {})} for name, title in setting_up.PROVIDERS.items()
        ],
        "is_admin": is_admin(task),
    }


@router.put("/setup")
def save(task: RequestTask, part: Part, entered: Form) -> dict[str, Any]:
    _ensure_allowed(task, part)
    return setup(setting_up.save(task, part, entered))


@router.post("/setup/test")
async def try_out(task: RequestTask, part: Part, entered: Form) -> Diagnosis:
    await asyncio.to_thread(_ensure_allowed, task, part)
    return await setting_up.try_out(task, part, entered)


@router.post("/setup/models")
async def models(task: RequestTask, entered: Form) -> list[str]:
    await asyncio.to_thread(_ensure_allowed, task, "model")
    return await setting_up.offered_models(task, entered)


def is_admin(task: Task) -> bool:
    return task.scope.owner == LOCAL_OWNER or Users(task.database).is_admin(task.scope.owner)


def _ensure_allowed(task: Task, part: Part) -> None:
    """The contact is each user's own."""
    if part != "contact" and not is_admin(task):
        raise HTTPException(403, "Only an administrator can set up the model and the search key.")

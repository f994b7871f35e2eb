"""A company's page. Its parts are asked for one by one, since files and figures can take a moment."""

import asyncio
from typing import Any

from fastapi import APIRouter

from briefroom.finance.catalogue import metrics
from briefroom.reports.labels import label
from briefroom.text.languages import LANGUAGES
from briefroom.text.words import clip
from briefroom.web import company_page
from briefroom.web.routes.request_task import Name, RequestTask
from briefroom.web.threads import Thread
from briefroom.workspace import Workspace

SHOWN_TASKS = 30

router = APIRouter()


@router.get("/companies")
def companies(task: RequestTask) -> list[dict[str, Any]]:
    found = company_page.tasks_by_company(task)
    return [{"name": name, "tasks": len(tasks), "at": tasks[0].at} for name, tasks in found.items()]


@router.get("/company")
def company(task: RequestTask, name: Name, language: Name = "en") -> dict[str, Any]:
    tasks, language = company_page.tasks_on(task, name), language if language in LANGUAGES else "en"
    briefing = company_page.latest_briefing(Workspace(task), name, tasks)
    return {
        "briefing": briefing and {"path": briefing[0], "at": briefing[1].at},
        "tasks": [
            {"request": clip(one.request, 200), "at": one.at, "thread": Thread(one.session_id, task.scope.client).id}
            for one in tasks[:SHOWN_TASKS]
        ],
        "metrics": {key: {"name": metric.name(language), "group": metric.group} for key, metric in metrics().items()},
        "lines": {line: label(line, language) for line in company_page.OVERVIEW},
    }


@router.get("/company/files")
async def files(task: RequestTask, name: Name) -> list[str]:
    return await company_page.own_files(await asyncio.to_thread(Workspace, task), name)


@router.get("/company/facts")
async def facts(task: RequestTask, name: Name) -> company_page.CompanySnapshot:
    return await company_page.known_facts(task, name)


@router.post("/company/refresh")
async def refresh(task: RequestTask, name: Name) -> dict[str, Any]:
    now, differences = await company_page.refreshed_facts(task, name)
    return {"facts": now, "differences": differences}

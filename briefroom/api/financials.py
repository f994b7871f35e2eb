"""`/v1/financials`: a company's statements and ratios."""

import asyncio
from typing import Annotated, Literal

from fastapi import APIRouter, Response
from fastapi import Query as Parameter

from briefroom.api.access import Owner, TheBackend
from briefroom.api.errors import ApiError
from briefroom.companies.directory import CompanyNotFoundError
from briefroom.companies.queries import Query
from briefroom.financials import Financials, find_financials
from briefroom.models import TaskOptions
from briefroom.task import Task, scope_for

XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"

router = APIRouter(tags=["Financials"])


@router.get("/financials", response_model=Financials, responses={200: {"content": {XLSX: {}}}})
async def get_financials(
    backend: TheBackend,
    owner: Owner,
    name: Annotated[str, Parameter(min_length=1, max_length=200, description="A name, ticker or CIK")],
    metric: Annotated[list[str] | None, Parameter(max_length=100, description="By default, all")] = None,
    period: Annotated[
        str, Parameter(max_length=200, description="annual, quarterly, ttm, or such as FY2023")
    ] = "annual",
    last: int | None = None,
    segments: bool = False,
    client: Annotated[str, Parameter(max_length=255)] = "",
    offline: bool = False,
    to: Literal["json", "xlsx"] = "json",
) -> Financials | Response:
    """Each figure with its period and its filing; a derived one also with its formula and inputs."""
    query = Query.of(metric, period, last, segments)
    scope = await asyncio.to_thread(scope_for, backend.settings, client, owner)
    task = Task(backend.settings, scope, TaskOptions(offline=offline or backend.offline))
    try:
        found = await find_financials(task, name, query)
    except CompanyNotFoundError as error:
        raise ApiError(404, "company_not_found", str(error), "name") from None
    if to == "json":
        return found.result
    from briefroom.export.fact_workbook import write_fact_workbook

    data = await asyncio.to_thread(write_fact_workbook, found.company, found.facts, found.notices)
    return Response(data, media_type=XLSX, headers={"content-disposition": 'attachment; filename="financials.xlsx"'})

"""Importing company records from a file of the workspace."""

import re
from pathlib import PurePosixPath
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Body
from pydantic import BaseModel

from briefroom.models import InputError
from briefroom.web.routes.request_task import RequestTask
from briefroom.workspace import Workspace

# The importer names the console's options, and the page has a control for each.
_IN_THE_PAGES_WORDS = (
    (
        r'Add --map "name=(.*?)", or choose another of: .*(?= Nothing was imported)',
        r"Choose its column below, such as “\1”.",
    ),
    (r'import with --update and, for example, --map ".*', "type it beside the column below, such as USD million."),
    (r" with --decimal point or --decimal comma", " below"),
    (r"; --json lists them all", ""),
    (r"--map (\w+)=", r"\1 from "),
)

router = APIRouter()


class ImportRequest(BaseModel):
    path: str
    mapping: dict[str, str] = {}
    update: bool = False
    dry_run: bool = False
    decimal: Literal[".", ","] | None = None


@router.get("/import")
def choices(task: RequestTask, path: str) -> dict[str, Any]:
    """The file's columns, and the fields that they can fill."""
    from briefroom.records.importing.columns import FIELDS, INTERNAL, MONEY
    from briefroom.records.importing.files import read_sheets

    sheets = read_sheets(
        PurePosixPath(path).name, Workspace(task).read_bytes(path), {}, task.settings.files.max_megabytes
    )
    headings = list(dict.fromkeys(heading for sheet in sheets for heading in sheet.headings))
    return {"columns": headings, "fields": [*FIELDS, INTERNAL], "money": MONEY}


@router.post("/import")
def import_records(task: RequestTask, wanted: Annotated[ImportRequest, Body()]) -> dict[str, Any]:
    from briefroom.records.importing import import_file

    data, name = Workspace(task).read_bytes(wanted.path), PurePosixPath(wanted.path).name
    try:
        report = import_file(task, name, data, **wanted.model_dump(exclude={"path"}))
    except InputError as error:
        raise InputError(_reworded(str(error))) from None
    return {"summary": _reworded(report.summary()), "columns": report.columns}


def _reworded(text: str) -> str:
    for pattern, words in _IN_THE_PAGES_WORDS:
        text = re.sub(pattern, words, text)
    return text

"""The dated sample records that ship with Briefroom. One is used only if no real source knows its company."""

import json
from functools import cache
from importlib.resources import files

from briefroom.records.record import CompanyRecord


@cache
def sample_records() -> tuple[CompanyRecord, ...]:
    text = files(__package__).joinpath("samples.json").read_text(encoding="utf-8")
    return tuple(map(CompanyRecord.model_validate, json.loads(text)))

"""One company record, as a firm keeps it, and the samples that ship with Briefroom."""

import json
from collections.abc import Iterator
from datetime import date
from functools import cache
from importlib.resources import files
from typing import Annotated, Any

from pydantic import BeforeValidator, ConfigDict, Field, field_validator

from briefroom.models import Record
from briefroom.text.names import MAX_NAME_CHARACTERS, parse_name


def _text(value: object) -> object:
    if isinstance(value, list) and all(isinstance(item, str) for item in value):
        value = ", ".join(value)
    return (" ".join(value.replace("\0", " ").split()) or None) if isinstance(value, str) else value


def _listed(value: object) -> object:
    items = value.replace("\n", ";").split(";") if isinstance(value, str) else [] if value is None else value
    items = [items] if isinstance(items, dict) else items
    return [item for item in map(_text, items) if item] if isinstance(items, list) else items


def _texts(value: object) -> object:
    items = _listed(value)
    if not isinstance(items, list):
        return items
    return [": ".join(map(str, item.values())) if isinstance(item, dict) else item for item in items]


Text = Annotated[str | None, BeforeValidator(_text)]
Quantity = Annotated[int | float | str | None, BeforeValidator(_text)]
"""A number, or text such as "$394.3B (2023)". A bare number has no currency."""
Texts = Annotated[list[str], BeforeValidator(_texts)]
Entries = Annotated[list[str | dict[str, Any]], BeforeValidator(_listed)]


class CompanyRecord(Record):
    """Projects, contacts and every field that is not declared here are internal: no briefing or model sees them."""

    model_config = ConfigDict(extra="allow", coerce_numbers_to_str=True, allow_inf_nan=False)

    name: Annotated[str, BeforeValidator(_text), Field(max_length=MAX_NAME_CHARACTERS)]
    company_id: Text = None
    aliases: Texts = Field([])
    description: Text = None
    industry: Text = None
    headquarters: Text = None
    ceo: Text = None
    founded: Quantity = None
    employees: Quantity = None
    revenue: Quantity = None
    net_income: Quantity = None
    market_cap: Quantity = None
    stock_symbol: Text = None
    key_products: Texts = Field([])
    public_products: Texts = Field([])
    partnerships: Texts = Field([])
    risk_factors: Texts = Field([])
    recent_developments: Texts = Field([])
    internal_projects: Entries = Field([])
    contacts: Entries = Field([])
    as_of: date | None = Field(None, description="When the record was last known to be right")
    synthetic: bool = False

    @field_validator("name")
    @classmethod
    def _has_letters(cls, name: str) -> str:
        if not parse_name(name).key:
            raise ValueError("it has no letter or digit")
        return name

    @property
    def names(self) -> list[str]:
        return [self.name, *self.aliases]

    @property
    def project_names(self) -> list[str]:
        return list(_entry_names(self.internal_projects, separators=(":", " - ", " – ", " — ", " (")))

    @property
    def contact_names(self) -> list[str]:
        """A contact who is the CEO is public knowledge, and stays usable in a briefing."""
        names = _entry_names(self.contacts, separators=(":", " - ", " – ", " — ", " (", ",", " <"))
        return [name for name in names if name != self.ceo]


def _entry_names(entries: list[str | dict[str, Any]], separators: tuple[str, ...]) -> Iterator[str]:
    """The name that opens each entry, as in "Project Heron: cost review"."""
    for entry in entries:
        name = entry if isinstance(entry, str) else str(entry.get("name") or next(iter(entry.values()), ""))
        for separator in separators:
            name = name.partition(separator)[0]
        if name.strip():
            yield name.strip()


@cache
def sample_records() -> tuple[CompanyRecord, ...]:
    text = files(__package__).joinpath("samples.json").read_text(encoding="utf-8")
    return tuple(map(CompanyRecord.model_validate, json.loads(text)))

"""Fictional company records, for demonstrations and tests. Every one is marked as synthetic."""

import asyncio
import csv
import io
import json
import random
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from briefroom.gateway import Gateway
from briefroom.llm.errors import ModelError
from briefroom.llm.model import ChatModel, open_model
from briefroom.models import InputError, SourceError
from briefroom.prompts import Prompts
from briefroom.records import CompanyRecord, sample_records
from briefroom.task import Task, today
from briefroom.text.names import parse_name

MAX_RECORDS = 200_000
MAX_FROM_MODEL = 200
_AT_ONCE, _MOST_EMPTY_REPLIES = 5, 2
_FIELDS = (
    *("name", "description", "industry", "headquarters", "ceo", "founded", "employees", "revenue", "net_income"),
    *("key_products", "partnerships", "risk_factors", "recent_developments"),
)
_ONSETS = "Bral Cor Drev El Fen Gal Hest Ith Jor Kel Lum Mor Nev Ost Pry Quor Ryn Sol Thal Ulm Vex Wen Yar Zeph".split()
_MIDDLES = "a e i o u ar en il om ur".split()
_ENDINGS = "dane dris lith mont nora quist rick strom thorn vane vik wyn zar beck fell gard holt mere".split()
_PLACES = (
    ("Denver, United States", "Inc.", "USD"),
    ("Austin, United States", "Corp.", "USD"),
    ("Leeds, United Kingdom", "plc", "GBP"),
    ("Leipzig, Germany", "AG", "EUR"),
    ("Lyon, France", "SA", "EUR"),
    ("Utrecht, Netherlands", "NV", "EUR"),
    ("Basel, Switzerland", "AG", "CHF"),
    ("Calgary, Canada", "Ltd", "CAD"),
)
_TRADES = {
    "Robotics": ("Industrial automation", "Picking robots", "Welding cells", "Fleet software", "Vision sensors"),
    "Foods": ("Packaged food", "Frozen meals", "Oat drinks", "Sauces", "Baking mixes"),
    "Freight": ("Logistics", "Road haulage", "Cold storage", "Customs brokerage", "Parcel lockers"),
    "Medical": ("Medical devices", "Infusion pumps", "Heart monitors", "Surgical lights", "Test kits"),
    "Energy": ("Renewable energy", "Wind farms", "Battery storage", "Grid services", "Heat pumps"),
    "Software": ("Business software", "Billing software", "Payroll software", "Data backup", "Help desk tools"),
    "Materials": ("Speciality chemicals", "Coatings", "Adhesives", "Insulation foam", "Recycled resins"),
    "Mutual": ("Insurance", "Cargo insurance", "Home insurance", "Crop cover", "Pension plans"),
    "Textiles": ("Textiles", "Workwear", "Sailcloth", "Upholstery fabric", "Filter cloth"),
    "Water": ("Water treatment", "Membrane filters", "Pumping stations", "Leak sensors", "Desalination plants"),
}
_RISKS = (
    "A few customers account for much of revenue",
    "Key components come from a single supplier",
    "Competition from larger rivals is pressing on prices",
    "New regulation could raise costs",
    "Skilled staff are hard to hire",
    "Exchange rates move reported earnings",
)
_EVENTS = ("Opened a second site", "Bought a regional rival", "Refinanced its debt", "Entered a new export market")


async def generate(task: Task, count: int, seed: int = 0) -> tuple[list[CompanyRecord], int]:
    """The records, and how many of them the model wrote. The seed gives the rest, with a notice."""
    if not 1 <= count <= MAX_RECORDS:
        raise InputError(f"The number of records must be between 1 and {MAX_RECORDS:,}.")
    gateway, prompts = Gateway(task), Prompts(task.settings)
    model, records = await asyncio.to_thread(open_model, gateway, prompts), dict[str, CompanyRecord]()
    try:
        if model:
            await _ask(model, prompts, min(count, MAX_FROM_MODEL), records)
    except (ModelError, SourceError) as error:
        task.notice(str(error))
    finally:
        if model:
            await model.connection.close()
        await gateway.close()
    if model and len(records) < count:
        task.notice(f"The model wrote {len(records)} of the {count:,} records; the rest come from the seed.")
    others = (record for record in seeded(seed) if parse_name(record.name).key not in records)
    return [*records.values(), *islice(others, count - len(records))], len(records)


def check_path(path: Path) -> None:
    """A file of real records must not be overwritten by mistake."""
    if path.suffix.lower() not in (".json", ".jsonl", ".csv"):
        raise InputError(f"{path.name} must end in .json, .jsonl or .csv.")
    if path.is_file():
        with path.open("rb") as existing:
            if (start := existing.read(20_000)).strip() and b"synthetic" not in start:
                raise InputError(f"{path} exists and does not hold synthetic records. Choose another path.")


def save(records: list[CompanyRecord], path: Path) -> None:
    rows, text = [record.model_dump(mode="json", exclude_unset=True) for record in records], io.StringIO()
    if path.suffix.lower() == ".csv":
        writer = csv.DictWriter(text, [*_FIELDS, "synthetic"])
        writer.writeheader()
        writer.writerows({field: _cell(value) for field, value in row.items()} for row in rows)
    elif path.suffix.lower() == ".jsonl":
        text.writelines(json.dumps(row, ensure_ascii=False) + "\n" for row in rows)
    else:
        text.write(json.dumps(rows, ensure_ascii=False, indent=2) + "\n")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text.getvalue(), encoding="utf-8", errors="replace", newline="")
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror}.") from None


def _cell(value: object) -> object:
    """The apostrophe keeps a spreadsheet from running what a model wrote."""
    value = "; ".join(value) if isinstance(value, list) else value
    return f"'{value}" if isinstance(value, str) and value.startswith(("=", "+", "-", "@")) else value


def seeded(seed: int) -> Iterator[CompanyRecord]:
    """Differently named records. Within one calendar year, the same seed gives the same ones."""
    chance, taken, year = random.Random(seed), set[str](), today().year - 1
    while len(taken) <= MAX_RECORDS + MAX_FROM_MODEL:
        trade = chance.choice(list(_TRADES))
        name = f"{_word(chance, 1 if len(taken) < 10_000 else 2)} {trade}"
        if name.casefold() in taken:
            continue
        taken.add(name.casefold())
        (place, form, currency), (industry, *products) = chance.choice(_PLACES), _TRADES[trade]
        staff = round(10 ** chance.uniform(1.7, 4.5))
        revenue = staff * chance.uniform(0.12, 0.45)
        yield CompanyRecord(
            name=f"{name} {form}",
            description=f"{name} is a fictional company in {industry.lower()}, based in {place}.",
            industry=industry,
            headquarters=place,
            ceo=f"{chance.choice('ABCDEHJKLMNRST')}. {_word(chance, 0)}",
            founded=chance.randint(1905, year - 6),
            employees=staff,
            revenue=f"{currency} {revenue:,.1f} million ({year})",
            net_income=f"{currency} {revenue * chance.uniform(-0.05, 0.18):,.1f} million ({year})",
            key_products=chance.sample(products, 3),
            partnerships=[f"Distribution agreement with {_word(chance, 1)} Trading"],
            risk_factors=chance.sample(_RISKS, 3),
            recent_developments=[f"{event} in {year}" for event in chance.sample(_EVENTS, 2)],
            synthetic=True,
        )


def _word(chance: random.Random, middles: int) -> str:
    return chance.choice(_ONSETS) + "".join(chance.choices(_MIDDLES, k=middles)) + chance.choice(_ENDINGS)


async def _ask(model: ChatModel, prompts: Prompts, count: int, records: dict[str, CompanyRecord]) -> None:
    real, empty_replies = {parse_name(name).key for sample in sample_records() for name in sample.names}, 0
    while len(records) < count and empty_replies < _MOST_EMPTY_REPLIES:
        wanted, before = min(_AT_ONCE, count - len(records)), len(records)
        taken = ", ".join(record.name for record in records.values()) or "-"
        request = prompts("synthetic_records.template", count=wanted, fields=", ".join(_FIELDS), taken=taken)
        for record in _records_in(await model.complete(request, f"Companies: {wanted}")):
            if (key := parse_name(record.name).key) not in real and len(records) < count:
                records.setdefault(key, record)
        empty_replies = 0 if len(records) > before else empty_replies + 1


def _records_in(reply: str) -> Iterator[CompanyRecord]:
    import json_repair

    content: Any = json_repair.loads(reply)
    if isinstance(content, dict) and "name" not in content:
        content = next((value for value in content.values() if isinstance(value, list)), [])
    for entry in content if isinstance(content, list) else [content]:
        fields = {key: entry[key] for key in _FIELDS if key in entry} if isinstance(entry, dict) else {}
        try:
            if len(fields) > 1:
                yield CompanyRecord.model_validate(fields | {"synthetic": True})
        except ValidationError:
            continue

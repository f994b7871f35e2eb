"""Which column fills which field: by its usual name, unless the user maps it."""

import re
import tomllib
import unicodedata
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from importlib.resources import files

from briefroom.models import InputError
from briefroom.records import CompanyRecord
from briefroom.records.importing.report import some_of
from briefroom.text.units import Unit, split_unit

FIELDS = tuple(CompanyRecord.model_fields)
MONEY = ("revenue", "net_income", "market_cap")
QUANTITIES = (*MONEY, "employees")
LISTS = tuple(name for name, field in CompanyRecord.model_fields.items() if field.default == [])
PLACE = ("city", "region", "country")
HELPERS = (*PLACE, "currency", "scale", "fiscal_year")
INTERNAL = "internal"
_FILLERS = re.compile(
    r"(?<![^\W_])(?:in|en|em|de|of|в|за|г|год|чел|fy|ttm|latest|approx|ca|actuals?|ist|факт)(?![^\W_])|\d",
    re.IGNORECASE,
)
_WORD_BREAK = re.compile(r"(?<=[a-z]{2})(?=[A-Z0-9])")
_BRACKETED = re.compile(r"[(\[]([^()\[\]]*)[)\]]")
_CUSTOM_FIELD = re.compile(r"__c$", re.IGNORECASE)
# Any other word in brackets may narrow an amount, as in "Revenue (EMEA)" or "Profit (before tax)".
_OF_THE_WHOLE = re.compile(
    r"total|global(?:ly)?|worldwide|group|consolidated|annual|yearly|year|net|loss|after tax|reported|ltm|ftes?"
    r"|headcount|number|est|estimated?|gesamt|weltweit|konzern|netto|verlust|anzahl|monde|groupe|всего|убыток|чел",
    re.IGNORECASE,
)
# HubSpot's "Total Revenue" is what the firm has earned from the company.
_HUBSPOT_HEADINGS = {"companyowner", "lifecyclestage", "companydomainname", "hubspotownerid", "recentdealamount"}
_GIVEN_UNIT = re.compile(r"(.+)\(([^()]+)\)")
# Under these, "Revenue (…)" is not the revenue.
OTHER_MEASURE = re.compile(
    r"%|growth|change|yoy|rank|\bper\b|share|range|forecast|target|plan|budget|prior|prev|\bQ[1-4]", re.I
)


@dataclass(frozen=True)
class MappedColumn:
    heading: str
    field: str
    unit: Unit
    rank: int = -1
    english: bool = True


Plan = dict[str, list[MappedColumn]]


@lru_cache(maxsize=4096)
def recognise(heading: str) -> MappedColumn | None:
    known, text = _usual_names(), _CUSTOM_FIELD.sub("", heading[:300])
    if found := known.get(_key(text)):
        return MappedColumn(heading, found[0], Unit(), *found[1:])
    rest, unit = split_unit(_WORD_BREAK.sub(" ", text))
    if OTHER_MEASURE.search(text):
        return None
    found = known.get(_key(_FILLERS.sub(" ", rest), loosely=True))
    if not found and (found := known.get(_key(_FILLERS.sub(" ", _BRACKETED.sub(" ", rest)), loosely=True))):
        found = found if _is_mere_remark(" ".join(_BRACKETED.findall(rest)), found[0]) else None
    if not found:
        return None
    field = found[0]
    unit_suits = (field in QUANTITIES or not unit.scale) and (field in MONEY or not unit.currency)
    return MappedColumn(heading, field, unit, *found[1:]) if unit_suits else None


def names_company(heading: str) -> bool:
    return getattr(recognise(heading), "field", "") == "name"


def _is_mere_remark(bracketed: str, field: str) -> bool:
    """Whether the brackets leave the meaning as it is: true for "Employees (worldwide)", false for "CEO (former)"."""
    if field in QUANTITIES:
        return not _key(_FILLERS.sub(" ", _OF_THE_WHOLE.sub(" ", bracketed)))
    return field in ("industry", "headquarters", "founded")


def plan_columns(headings: Sequence[str], mapped: Mapping[str, MappedColumn]) -> Plan:
    """A list may draw on several columns. Any other field takes its best one, and an amount each year's best."""
    plan: Plan = defaultdict(list)
    for heading in headings:
        if heading in mapped:
            plan[mapped[heading].field].append(mapped[heading])
    overridden = {column.field for column in mapped.values()} - set(LISTS)
    found = [column for heading in headings if heading not in mapped and (column := recognise(heading))]
    if _HUBSPOT_HEADINGS.intersection(map(heading_key, headings)):
        found = [column for column in found if heading_key(column.heading) != "totalrevenue"]
    for column in sorted(found, key=lambda column: (-int(column.unit.year or 9999), column.rank)):
        taken = plan[column.field]
        is_earlier = column.field in QUANTITIES and all(one.unit.year != column.unit.year for one in taken)
        if column.field not in overridden and (column.field in LISTS or not taken or is_earlier):
            taken.append(column)
    _add_short_name(plan, found)
    if plan["headquarters"]:
        plan.update({part: [] for part in PLACE})
    return {field: columns for field, columns in plan.items() if columns and field != INTERNAL}


def _add_short_name(plan: Plan, found: list[MappedColumn]) -> None:
    """Beside a legal name, the everyday one is an alias. The values decide, since a "title" may be a job's."""
    others = [column for column in found if column.field == "name" and column not in plan["name"]]
    plan["other_names"] = [replace(column, field="other_names") for column in others]


def resolve_mapping(mapping: Mapping[str, str], headings: Sequence[str]) -> dict[str, MappedColumn]:
    """By heading. A pair is FIELD=COLUMN or the other way round, and the column may end in a unit in brackets."""
    mapped = {}
    for left, right in mapping.items():
        pairs = [(field, wanted) for name, wanted in ((left, right), (right, left)) if (field := _field(name))]
        if not pairs:
            raise InputError(f"--map {left}={right} names no field. The fields are {', '.join(FIELDS)} and {INTERNAL}.")
        column = next((found for field, wanted in pairs if (found := _mapped_column(field, wanted, headings))), None)
        if column is None:
            raise InputError(
                f"--map {left}={right}: there is no such column. There are: {some_of(list(headings), 40)}."
            )
        mapped[column.heading] = column
    return mapped


def mapped_keys(mapping: Mapping[str, str]) -> set[str]:
    """What the headings that a mapping may name look like to `heading_key`."""
    return {heading_key(text) for pair in mapping.items() for text in pair}


def heading_key(text: str) -> str:
    return _key(text[:300]) or text.strip()


def _field(name: str) -> str | None:
    plain = name.strip().lower().replace(" ", "_").replace("-", "_")
    return plain if plain in (*FIELDS, INTERNAL, *HELPERS) else None


def _mapped_column(field: str, wanted: str, headings: Sequence[str]) -> MappedColumn | None:
    wanted, given = wanted.strip(), Unit()
    heading = _heading_like(wanted, headings)
    if heading is None and (with_unit := _GIVEN_UNIT.fullmatch(wanted[:400])):
        heading, (rest, given) = _heading_like(with_unit[1].strip(), headings), split_unit(with_unit[2])
        if heading and _key(_FILLERS.sub("", rest)):
            raise InputError(f"--map {field}={wanted}: {with_unit[2]} is not a unit. Write it like USD million.")
    if heading is None:
        return None
    own = split_unit(heading)[1] if field in QUANTITIES else Unit()
    return MappedColumn(
        heading, field, given.or_else(own), english=(known := recognise(heading)) is None or known.english
    )


def _heading_like(wanted: str, headings: Sequence[str]) -> str | None:
    if wanted in headings:
        return wanted
    return next((heading for heading in headings if heading_key(heading) == heading_key(wanted)), None)


def _key(text: str, *, loosely: bool = False) -> str:
    letters = unicodedata.normalize("NFKD", text.casefold())
    return "~" * loosely + "".join(letter for letter in letters if letter.isalnum() or letter in "%$€£¥")


@cache
def _usual_names() -> dict[str, tuple[str, int, bool]]:
    """Field, rank and whether it is English, for each name as it is and (after "~") without its small words."""
    known: dict[str, tuple[str, int, bool]] = {}
    for field, lists in tomllib.loads(files(__package__).joinpath("columns.toml").read_text(encoding="utf-8")).items():
        names = [(name, "english" in group) for group, text in lists.items() for name in text.split(",")]
        for rank, (name, english) in enumerate(names):
            for key in (_key(name), _key(_FILLERS.sub(" ", name), loosely=True)):
                known.setdefault(key, (field, rank, english))
    # A name of small words alone, such as "FY", would match any heading that is only a unit or a year.
    known.pop("~", None)
    return known

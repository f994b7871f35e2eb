"""A report's tagged values as xBRL-JSON, in which European reports are republished."""

import json
from datetime import date, datetime, timedelta
from decimal import Decimal
from typing import NamedTuple

from briefroom.finance.tagged import Report, TaggedValue, wanted_tags

_CORE_DIMENSIONS = {"concept", "entity", "period", "unit", "language"}
_LONGEST_TEXT = 4000


class XbrlJsonReport(NamedTuple):
    values: list[TaggedValue]
    texts: dict[str, str]
    """What else it tags for its latest period, such as the nature of its business, by concept."""


def read_xbrl_json(body: bytes, report: Report) -> XbrlJsonReport:
    """The whole company's values: a fact with an axis of its own is a part. The exacter of two comes last and wins."""
    facts = [fact for fact in json.loads(body)["facts"].values() if fact["value"] is not None]
    values, texts = [], []
    for fact in sorted(facts, key=lambda fact: fact.get("decimals", 99)):
        dimensions = fact["dimensions"]
        taxonomy, _, tag = dimensions["concept"].partition(":")
        if dimensions.keys() - _CORE_DIMENSIONS or "period" not in dimensions or not taxonomy.startswith("ifrs"):
            continue
        start, end = _days(dimensions["period"])
        if tag in wanted_tags() and "unit" in dimensions:
            unit = "/".join(measure.rpartition(":")[2] for measure in dimensions["unit"].split("/"))
            values.append(
                TaggedValue(tag, start, end, unit.replace("/shares", "/share"), Decimal(fact["value"]), report)
            )
        elif len(fact["value"]) <= _LONGEST_TEXT:
            texts.append((end, tag, fact["value"]))
    latest = max((value.end for value in values), default=None)
    return XbrlJsonReport(values, {tag: text for end, tag, text in texts if end == latest})


def _days(period: str) -> tuple[date | None, date]:
    """A period ends at the next midnight, so 2022-04-01T00:00:00 is the end of 31 March."""
    start, _, end = period.rpartition("/")
    last_moment = datetime.fromisoformat(end) - timedelta(seconds=1)
    return date.fromisoformat(start[:10]) if start else None, last_moment.date()

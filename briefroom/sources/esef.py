"""filings.xbrl.org: the tagged annual reports (ESEF) of companies that are listed in Europe."""

import asyncio
import re
from datetime import date
from typing import Any, NamedTuple

from briefroom.finance.inline_xbrl import read_tagged_values
from briefroom.finance.tagged import Report
from briefroom.finance.xbrl_json import XbrlJsonReport, read_xbrl_json
from briefroom.gateway import Gateway, RateLimit, Reply, Service
from briefroom.gateway.service import HOUR
from briefroom.readers.workers import in_worker
from briefroom.task import today

_LIMIT = RateLimit("filings.xbrl.org", requests=1, seconds=1)
ESEF = Service("filings.xbrl.org", _LIMIT)
_REPORTS = Service(ESEF.name, _LIMIT, max_age=90 * 24 * HOUR, max_bytes=50_000_000)
_IN_ENGLISH = re.compile(r"[-_]en(?:[-_./]|$)", re.I)


class ListedReport(NamedTuple):
    period_end: date
    report: Report
    data_url: str
    """Of its facts as JSON. Without one, the report itself must be read."""


async def filings_of(gateway: Gateway, lei: str) -> list[ListedReport]:
    """Newest first, and one for each period: in English where there is a choice, and as last corrected."""
    origin = gateway.task.settings.sources.esef_url

    def filing(raw: dict[str, Any]) -> ListedReport:
        page, data = (f"{origin}/{path.lstrip('/')}" if path else "" for path in (raw["report_url"], raw["json_url"]))
        end, added = (date.fromisoformat(raw[key][:10]) for key in ("period_end", "date_added"))
        return ListedReport(end, Report(added, "ESEF", f"Report for the period ended {end} (ESEF)", page or data), data)

    def parse(reply: Any) -> list[ListedReport]:
        listed = [filing(row["attributes"]) for row in reply["data"]]
        # Some periods are mistyped, and end years from now.
        usable = [one for one in listed if one.report.url and one.period_end <= today()]
        usable.sort(key=lambda one: (bool(_IN_ENGLISH.search(one.report.url)), bool(one.data_url), one.report))
        return sorted({one.period_end: one for one in usable}.values(), reverse=True)

    return await gateway.get_json(ESEF, f"{origin}/api/filings", parse, {"filter[entity.identifier]": lei})


async def read_filing(gateway: Gateway, filing: ListedReport) -> XbrlJsonReport:
    async def parse(reply: Reply) -> XbrlJsonReport:
        if filing.data_url:
            return await asyncio.to_thread(read_xbrl_json, reply.body, filing.report)
        seconds = gateway.task.settings.execution.parse_timeout_seconds
        return XbrlJsonReport(await in_worker(read_tagged_values, reply.body, filing.report, timeout=seconds), {})

    return await gateway.get(_REPORTS, filing.data_url or filing.report.url, parse)

"""What a document needs from its run: its companies, and what could not be read."""

import asyncio
from collections.abc import Sequence

from briefroom.companies.profile import CompanyProfile
from briefroom.companies.queries import Query
from briefroom.reports.comparison import Comparison
from briefroom.reports.labels import label
from briefroom.research.providers import UNAVAILABLE
from briefroom.tool_schemas import CompareCompanies
from briefroom.tools.context import Context
from briefroom.transcript import arguments_of


async def look_up_all(context: Context, names: Sequence[str]) -> list[CompanyProfile]:
    await asyncio.gather(*map(context.companies.prefetch, names))
    return [await context.companies.look_up(name) for name in names]


async def comparison_for(context: Context, call: CompareCompanies) -> tuple[Comparison, list[CompanyProfile]]:
    query = Query.of(call.metrics, call.period, call.last)
    profiles = await look_up_all(context, call.company_names)
    return Comparison(context.task, profiles, context.ledger, query), profiles


def unread_on_the_web(context: Context) -> list[str]:
    """The search, if it failed, and each page that was asked for in vain."""
    task = context.task
    search_failed = any(UNAVAILABLE in notice.lower() for notice in task.notices)
    asked: list[object] = []
    for call, _ in context.transcript.finished:
        if call.name in ("read_webpage", "fetch_top_pages"):
            urls = arguments_of(call).get("urls") or arguments_of(call).get("url")
            asked += urls if isinstance(urls, list) else [urls]
    read = {source.whole_url for source in context.ledger}
    pages = [url for url in asked if isinstance(url, str) and url not in read and not context.ledger.find(url)]
    return [*([label("web_search", task.language)] if search_failed else []), *pages]

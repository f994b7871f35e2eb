"""What the guard must be told before a query or an address in the model's own wording leaves."""

import asyncio
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from itertools import chain

from briefroom.gateway import Gateway
from briefroom.memory.background import MAX_TURNS, RECENT_TASKS
from briefroom.memory.recall import Memory
from briefroom.models import SourceError
from briefroom.privacy.term_lists import CIK, never_send_terms
from briefroom.records import open_records
from briefroom.sources.edgar.client import Edgar
from briefroom.sources.edgar.filers import Listing, parse_listings
from briefroom.store.journal import Runs
from briefroom.task import Task
from briefroom.text.names import parse_name, ticker_key

MOST_TERMS_LOOKED_UP = 500
"""With more terms than this, reading every record is quicker than looking each term up."""


Protect = Callable[[list[str]], object]


async def prepare_guard(gateway: Gateway, session_id: str | None) -> None:
    await asyncio.to_thread(_note_earlier_tasks, gateway, session_id)
    await _find_other_names(gateway, await asyncio.to_thread(never_send_terms, gateway.task), gateway.guard.withhold)


async def learn_clients_other_names(gateway: Gateway) -> None:
    """Its ticker would tell a hosted model who the masked client is."""
    if client := gateway.task.scope.client:
        await _find_other_names(gateway, [client], gateway.guard.relationship.other_names.add)


def _note_earlier_tasks(gateway: Gateway, session_id: str | None) -> None:
    """The model is reminded of them, so a follow-up could search for a deal that only they name."""
    memory = Memory(gateway.task)
    conversation = memory.recent(MAX_TURNS, session_id) if session_id else []
    for summary in {task.run_id: task for task in (*conversation, *memory.recent(RECENT_TASKS))}.values():
        gateway.guard.note_typed(summary.request)
    runs = Runs(gateway.task.database, gateway.task.scope.owner)
    sources = (source for turn in conversation[:RECENT_TASKS] if turn.private for source in runs.sources(turn.run_id))
    for text in {source.text for source in sources if source.internal}:
        gateway.note_private(text)


async def _find_other_names(gateway: Gateway, terms: list[str], protect: Protect) -> None:
    """Of the companies among `terms`. The SEC's list of tickers is fetched whole, which tells it nothing."""
    task = gateway.task
    if not terms:
        return
    keys = {key for term in terms for key in _keys_of_term(term)}
    # The records come first: they may give the ticker by which the SEC's list knows a company.
    with _failure_as_notice(task):
        keys |= await asyncio.to_thread(_protect_recorded, task, terms, keys, protect)
    if task.contact and not task.options.offline:
        with _failure_as_notice(task):
            await asyncio.to_thread(_protect_filers, await Edgar(gateway).listings(parse_listings), keys, protect)


def _protect_recorded(task: Task, terms: list[str], listed: set[str], protect: Protect) -> set[str]:
    """Returns the keys of the companies found."""
    records, found = open_records(task), set[str]()
    near = records.all() if len(terms) > MOST_TERMS_LOOKED_UP else chain.from_iterable(map(records.find, terms))
    for record in near:
        tickers = [ticker_key(record.stock_symbol)] if record.stock_symbol else []
        if not listed.isdisjoint(keys := set(_keys(record.names, tickers))):
            protect([*record.names, *tickers])
            found |= keys
    return found


def _protect_filers(listings: list[Listing], listed: set[str], protect: Protect) -> None:
    for filer in listings:
        if not listed.isdisjoint([*_keys([filer.name], filer.tickers), f"CIK {filer.cik}"]):
            protect([filer.name, *filer.tickers, str(filer.cik)])


@contextmanager
def _failure_as_notice(task: Task) -> Iterator[None]:
    try:
        yield
    except SourceError as error:
        task.notice(f"Requests were not checked for the tickers and aliases of protected companies. {error}")


def _keys(names: Iterable[str], tickers: Iterable[str]) -> Iterator[str]:
    for name in map(parse_name, names):
        yield from (name.key, name.core)
    yield from (f"${ticker}" for ticker in tickers)


def _keys_of_term(term: str) -> Iterator[str]:
    """The code name Hawk is not the ticker HAWK."""
    yield parse_name(term).key
    if not term.istitle() or len(term) == 1:
        yield f"${ticker_key(term)}"
    if number := CIK.fullmatch(term):
        yield f"CIK {int(number[1])}"

"""A source's text and facts are stored once, and go with the last run that read them."""

import random
from datetime import date

import pytest
from sqlalchemy import func, select

from briefroom.memory.forgetting import forget, runs_mentioning
from briefroom.models import (
    Deliverable,
    Fact,
    Noticed,
    Period,
    Scope,
    Source,
    TaskOptions,
    ToolCall,
    ToolFinished,
    ToolResult,
)
from briefroom.store.journal import Runs, journal
from briefroom.store.sources import PART_CHARACTERS, parts
from tests.store.test_stores import ANN, ANN_FOR_ACME, BO, at_once, everything

TEXT = "".join(random.Random(1).choices("abcdefghijklmnopqrstuvwxyz äя株🙂\n\0", k=3 * PART_CHARACTERS + 10))
REVENUE = Fact(metric="revenue", value=40, unit="EUR", period=Period(end=date(2025, 12, 31), label="FY25", kind="year"))


def filing(n=1, text=TEXT, day=1):
    return Source(n=n, title="Annual report", url="u", text=text, facts=[REVENUE], retrieved=date(2026, 1, day))


def start(database, scope=ANN):
    runs = Runs(database, scope.owner)
    return runs.claim(runs.create(scope.client, "s", "Ask", TaskOptions(), "workspace").id)


def read(writer, *sources, event=None):
    with writer.database.write() as connection:
        writer.append(connection, event or Noticed(text="Read"), sources)
    return writer.run.id


def stored_bytes(database):
    return database.scalar(select(func.sum(func.length(parts.c.content)))) or 0


def test_a_source_is_stored_once_whatever_its_number_day_or_added_tables(database):
    first = read(start(database), filing())
    once = stored_bytes(database)
    later = filing(n=7, text=f"{TEXT}\n\n| Revenue | 40 |", day=2)
    second = read(start(database), later, empty := filing(n=8, text=""))
    assert stored_bytes(database) < once + 100
    runs = Runs(database, "ann")
    assert (runs.sources(first), runs.sources(second), runs.sources(second, [8])) == (
        [filing()],
        [later, empty],
        [empty],
    )

    forget(database, ANN, [first])
    assert runs.sources(second) == [later, empty]
    forget(database, ANN, [second])
    assert stored_bytes(database) == 0


def test_users_and_clients_share_nothing(database):
    mine = read(start(database), filing())
    once = stored_bytes(database)
    for scope in (BO, ANN_FOR_ACME):
        read(start(database, scope), filing())
    assert stored_bytes(database) == 3 * once
    assert Runs(database, "bo").sources(mine) == []


def test_what_a_run_replaces_or_leaves_unused_goes(database):
    writer = start(database)
    read(writer, filing(text="Walrus"), filing(n=2, text="Narwhal"))
    read(writer, filing(text="Puffin"))
    with database.write() as connection:
        writer.keep_only_sources(connection, [1])
    assert [name in everything(database) for name in ("Walrus", "Narwhal", "Puffin")] == [False, False, True]


def test_runs_that_read_and_drop_the_same_source_at_once_lose_nothing(database):
    def read_in_turns(number):
        writer = start(database)
        for turn in range(6):
            source = filing(text=f"Edition {(number + turn) % 3}")
            assert Runs(database, "ann").sources(read(writer, source)) == [source]
        forget(database, ANN, [writer.run.id])

    start(database)
    at_once(read_in_turns, 4)
    assert stored_bytes(database) == 0


@pytest.mark.parametrize("lines", [1, 2000], ids=["short", "long"])
def test_an_event_of_any_length_is_read_found_and_forgotten(database, lines):
    result = ToolResult(text="Saved", document=Deliverable(markdown="Sales rose.\n" * lines + "Walrus"))
    event = ToolFinished(call=ToolCall(id="1", name="create_report", arguments="{}"), result=result)
    run_id, runs = read(start(database), event=event), Runs(database, "ann")
    assert (runs.events(run_id), runs.documents_made("", 5)) == ([event], [(run_id, event)])
    assert runs_mentioning(database, Scope(owner="ann"), "walrus") == [run_id]
    [row] = database.rows(select(journal))
    assert len(row.event) + len(row.packed or b"") < 1000

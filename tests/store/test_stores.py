"""Each store, on SQLite and on PostgreSQL."""

import os
import zlib
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from itertools import pairwise

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import func, inspect, select

from briefroom.memory import forgetting
from briefroom.memory.recall import Memory
from briefroom.models import LOCAL_OWNER, InputError, Noticed, Scope, Source, TaskOptions
from briefroom.records import CompanyRecord, SqlRecords
from briefroom.store import placeholders, terms
from briefroom.store.audit import AuditLog
from briefroom.store.cache import Cache, cache_uses
from briefroom.store.cache import cache as cache_table
from briefroom.store.chats import ChatKeys, Chats
from briefroom.store.database import every_table, metadata
from briefroom.store.journal import Runs, TakenOverError
from briefroom.store.preferences import Preferences
from briefroom.store.rate_slots import reserve_slot
from briefroom.store.users import Users, api_tokens, users
from briefroom.task import today
from briefroom.workspace import Workspace

ANN, BO, ANN_FOR_ACME = Scope(owner="ann"), Scope(owner="bo"), Scope(owner="ann", client="acme")
AWKWARD = "100% 'quoted' \\ _ Ünï 株 🙂"


def at_once(function, count=8):
    with ThreadPoolExecutor(count) as threads:
        return list(threads.map(function, range(count)))


def new_run(database, request="Ask", session="s"):
    return Runs(database, "ann").create("", session, request, TaskOptions(), "workspace")


def everything(database):
    with database.read() as connection:
        rows = [row for table in every_table() for row in connection.execute(select(table))]
    return repr([unpacked(value) for row in rows for value in row])


def unpacked(value):
    with suppress(TypeError, zlib.error):
        return zlib.decompress(value).decode()
    return value


def test_the_migrations_make_the_tables_that_the_code_describes(database):
    tables = every_table()
    with database.read() as connection:
        # Each database has its own kind of full-text search.
        options = {"include_name": lambda name, *_: not (name or "").startswith("passage_search")}
        assert compare_metadata(MigrationContext.configure(connection, opts=options), metadata) == []
        # Alembic does not compare primary keys.
        for table in tables:
            made = inspect(connection).get_pk_constraint(table.name)["constrained_columns"]
            assert set(made) == set(table.primary_key.columns.keys()), table.name


def test_a_journal_keeps_order_and_only_its_latest_writer_may_write(database):
    runs, run = Runs(database, "ann"), new_run(database, AWKWARD)
    earlier, later = runs.claim(run.id), runs.claim(run.id)
    source = Source(n=1, title="T", url="u", text=f"{AWKWARD}\0", retrieved=today())

    def append(number, journal=later):
        with database.write() as connection:
            journal.append(connection, Noticed(text=f"{number}\0"), [source])

    at_once(append)
    with pytest.raises(TakenOverError):
        append(99, earlier)
    assert [event.position for event in runs.events(run.id)] == list(range(8))
    assert (runs.sources(run.id), runs.get(run.id).request) == ([source], AWKWARD)
    assert runs.starting_with("%") == []
    other = Runs(database, "bo")
    assert (other.get(run.id), other.events(run.id), other.sources(run.id)) == (None, [], [])


def test_the_cache_is_per_scope_and_takes_writers_at_once(database):
    at_once(lambda number: Cache(database, ANN, f"run {number}").put(AWKWARD, b"\0\xff"))
    assert [Cache(database, scope, "").get(AWKWARD) for scope in (ANN, BO, ANN_FOR_ACME)] == [b"\0\xff", None, None]
    assert Cache(database, ANN, "").get(AWKWARD, max_age=-1) is None


def test_a_full_cache_drops_its_oldest_entries_of_any_scope(database, configure, new_task):
    configure(database__cache_megabytes=0.035)
    caches = {"a": new_task(scope=BO).cache} | dict.fromkeys("bcde", new_task(scope=ANN).cache)

    def kept():
        return "".join(name for name, cache in caches.items() if cache.get(name))

    for name in "abcbd":
        caches[name].put(name, os.urandom(10_000))
    assert kept() == "bcd"
    caches["e"].put("e", os.urandom(10_000))
    assert kept() == "bde"
    caches["a"].put("a", os.urandom(50_000))
    assert kept() == "a"
    assert len(database.rows(select(cache_uses))) == 1


def test_small_writes_at_once_keep_the_cache_near_its_limit(database):
    def write(number):
        cache = Cache(database, ANN, f"run {number}", max_megabytes=0.1)
        for entry in range(60):
            cache.put(f"{number} {entry}", os.urandom(500))
            cache.get(f"{(number + 1) % 8} {entry - 24}")

    at_once(write)
    assert 90_000 < database.scalar(select(func.sum(func.length(cache_table.c.value)))) < 120_000


def test_the_audit_log(database):
    for number in range(3):
        AuditLog(database, ANN).add("run", "Search", "host", f"{AWKWARD} {number}", ["a name"])
    latest = AuditLog(database, ANN).latest(2)
    assert [(entry.sent[-1], entry.withheld) for entry in latest] == [("1", ["a name"]), ("2", ["a name"])]
    assert AuditLog(database, BO).latest() == []


def test_rate_slots_never_overlap(database):
    slots = at_once(lambda _: reserve_slot(database, "SEC", 1, 100, longest_wait=550))
    booked = sorted(filter(None, slots))
    assert [round(later - earlier) for earlier, later in pairwise(booked)] == [100] * 5


def test_preferences(database):
    mine = Preferences(database, ANN)
    for value in (False, "", 12, "12", {"list": [AWKWARD, 1.5]}):
        mine.set("key", value)
        assert mine.get("key", "unset") == value
    assert Preferences(database, ANN_FOR_ACME).get("key") is None
    mine.remove("key")
    assert mine.get("key") is None


def test_a_task_is_remembered_and_forgetting_leaves_no_trace(database, ask, new_task):
    kept, gone = ask("What is 2+2?"), ask("Create a file zebrafish.txt with the text Zebrafish")
    ChatKeys(database, LOCAL_OWNER).add("key", gone.run_id, 3)
    assert [summary.run_id for summary in Memory(new_task()).relevant("zebrafish", 5)] == [gone.run_id]
    assert forgetting.forget(database, Scope(), forgetting.runs_mentioning(database, Scope(), "ZEBRAFISH")) == 1
    assert [summary.run_id for summary in Memory(new_task()).recent(5)] == [kept.run_id]
    assert not any(trace in everything(database).lower() for trace in ("zebraf", gone.run_id))


def test_terms_and_their_revisions(database):
    with database.write() as connection:
        terms.add_terms(connection, ANN, ["Falcon", "Falcon", AWKWARD, "a\0b"], "listed")
        assert set(terms.read_terms(connection, ANN, "listed")) == {"Falcon", AWKWARD, "a b"}
        before = terms.read_revisions(connection, [ANN, BO])
        terms.replace_terms(connection, ANN, ["Heron"], "listed")
        assert [terms.read_terms(connection, scope, "listed") for scope in (ANN, BO)] == [["Heron"], []]
        assert terms.read_revisions(connection, [ANN, BO]) != before


def test_placeholders_are_stable_and_distinct_among_writers_at_once(database):
    def assign(number):
        return placeholders.Placeholders(database, ANN, f"run {number}").assign({"All": "NAME", f"{number}": "NAME"})

    names = at_once(assign)
    assert len({given["All"] for given in names}) == 1
    assert len({name for given in names for name in given.values()}) == 9
    with database.write() as connection:
        placeholders.forget(connection, ANN, [f"run {number}" for number in range(1, 8)])
    assert sorted(placeholders.Placeholders(database, ANN, "").read().values()) == ["0", "All"]


def test_records_are_found_by_a_misspelt_name_and_the_firms_by_everyone(database):
    SqlRecords(database, terms.FIRM).add([CompanyRecord(name="Fjord Freight", stock_symbol="FJF")])
    hers = SqlRecords(database, ANN)
    hers.add([CompanyRecord(name="Lumen Sight")])
    assert hers.add([CompanyRecord(name="Lumen Sight", industry="Optics")], update=True).updated == ["Lumen Sight"]
    assert [record.industry for record in hers.find("Lumen Sihgt")] == ["Optics"]
    assert [record.name for record in SqlRecords(database, BO).all()] == ["Fjord Freight"]
    assert [record.name for record in SqlRecords(database, BO).find("FJF")] == ["Fjord Freight"]


def test_a_file_change_happens_once_and_can_be_undone(database, new_task):
    workspace = Workspace(new_task(run_id="run"))
    workspace.create("notes.txt", "one\n", operation="first")
    for _ in range(2):
        workspace.update("notes.txt", "two\n", "append", operation="second")
    assert workspace.read_bytes("notes.txt").split() == [b"one", b"two"]
    workspace.undo(operation="third")
    assert workspace.read_bytes("notes.txt") == b"one\n"


def test_chats_are_listed_searched_and_renamed(database):
    new_run(database, "About 100% of ferries", "first")
    second = new_run(database, "About 100 ports", "second")
    chats = Chats(database, "ann")
    chats.rename(second.id, AWKWARD[5:])
    assert [chat.title for chat in chats.latest("", limit=5)] == [AWKWARD[5:], "About 100% of ferries"]
    assert [chat.session_id for chat in chats.latest("", limit=5, search="ABOUT 100%")] == ["first"]
    assert Chats(database, "bo").latest("", limit=5) == []


def test_each_run_under_a_chat_key_is_given_out_as_free_once(database):
    keys, twins = ChatKeys(database, "ann"), [new_run(database).id for _ in range(3)]
    for run_id in twins:
        keys.add("key", run_id, 4)
    assert ChatKeys(database, "bo").take("key") is None
    assert sorted(reply.run_id for reply in at_once(lambda _: keys.take("key")) if not reply.taken) == sorted(twins)


def test_passwords_and_tokens_are_checked_and_never_stored(database):
    people = Users(database)
    assert not people.exist()
    owner = people.add("Local", "pa\u0301ssword one")
    token_id, token = people.new_token("local")
    assert owner not in ("", LOCAL_OWNER)
    assert people.check_password(" LOCAL ", "p\u00e1ssword one") == people.check_token(token) == owner
    assert [people.check_password(name, "wrong") for name in ("local", "nobody", "a\0b")] == [None] * 3
    with database.read() as connection:
        stored = repr([connection.execute(select(table)).all() for table in (users, api_tokens)])
    assert ("ssword one" in stored, token in stored, "$argon2id$" in stored) == (False, False, True)
    people.revoke_token(token_id)
    people.set_password("local", "password two")
    assert (people.check_token(token), people.check_password("local", "password two")) == (None, owner)


def test_a_newcomer_with_a_removed_users_name_inherits_nothing(database):
    people = Users(database)
    first, (_, token) = people.add("ann", "a long password"), people.new_token("ann")
    for name, password in (("ANN", "a long password"), ("bo", "short"), ("../bo", "a long password")):
        with pytest.raises(InputError):
            people.add(name, password)
    people.remove("ann")
    assert people.add("ann", "a long password") != first
    assert (first in [user.owner for user in people.all()], people.check_token(token)) == (False, None)

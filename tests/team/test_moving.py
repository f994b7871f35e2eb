import json
import shutil

import pytest
from sqlalchemy import MetaData, select, text

from briefroom.models import InputError, Scope
from briefroom.records import CompanyRecord, SqlRecords
from briefroom.runs.locks import working_on
from briefroom.settings import load_settings
from briefroom.store.database import StoreError, open_database
from briefroom.store.journal import Runs
from briefroom.store.preferences import Preferences
from briefroom.store.users import Users
from briefroom.team.moving import move_home
from tests.support.command import briefroom
from tests.support.company_sources import CompanySources


def contents(database):
    tables = MetaData()
    with database.read() as connection:
        tables.reflect(connection, only=lambda name, _: not name.startswith(("indexed_", "passage_search")))
        return {name: sorted(map(repr, connection.execute(select(table)))) for name, table in tables.tables.items()}


def test_a_home_moves_whole_and_goes_on_where_it_was(postgres, search, configure, ask):
    configure(**CompanySources(search).settings)
    old = open_database(load_settings())
    ask("Generate a company briefing for Halden Robotics")
    waiting = ask("Generate a company briefing for Tidewater", session_id="s")
    owner = Users(old).add("ann", "a long password")
    Users(old).new_token("ann")
    SqlRecords(old, Scope()).add([CompanyRecord(name="Fjord Freight", internal_projects=["Project Heron"])])
    for number, value in enumerate([True, 12, "12", {"a": [1.5]}]):
        Preferences(old, Scope()).set(f"{number}", value)
    before = contents(old)

    configure(database__url=postgres.new_database())
    moved = briefroom("move-home", "--json")
    assert json.loads(moved.stdout)["rows"]["runs"] == 2, moved.stderr
    new = open_database(load_settings())
    assert contents(new) == contents(old) == before
    assert Users(new).check_password("ann", "a long password") == owner
    assert ask("None of these", session_id="s").run_id == waiting.run_id
    assert ask("Generate a company briefing for Nordlicht Werke").status == "completed"
    with pytest.raises(InputError, match="already holds data"):
        move_home(load_settings())


def test_old_runs_find_their_files_in_a_workspace_that_moved_too(postgres, configure, ask, folder, tmp_path, serve):
    run_id = ask("Create a file plan.txt with the text Ferries").run_id
    shutil.move(folder, tmp_path / "shared")
    configure(database__url=postgres.new_database(), workspace=tmp_path / "shared")
    move_home(load_settings(), old_workspace=folder)
    assert serve().get(f"/v1/runs/{run_id}/files/plan.txt").text.strip() == "Ferries"


def test_a_move_that_cannot_finish_moves_nothing(postgres, configure, ask):
    run_id, old = ask("What is 2+2?").run_id, open_database(load_settings())
    configure(database__url=postgres.new_database())
    settings = load_settings()
    new = open_database(settings)
    empty = contents(new)
    Runs(old, "local").update(run_id, status="running")
    with working_on(settings.home, run_id), pytest.raises(InputError, match="still going on"):
        move_home(settings)
    with new.write() as connection:
        connection.execute(text("ALTER TABLE journal ADD CHECK (position < 2)"))
    with pytest.raises(StoreError, match="Nothing was moved"):
        move_home(settings)
    assert contents(new) == empty

import json

import pytest

from briefroom.companies.records import CompanyRecord, SqlRecords, import_json, open_records
from briefroom.models import InputError, Scope
from briefroom.store.terms import FIRM, read_terms


def names(records):
    return [record.name for record in records]


def saved(tmp_path, content, encoding="utf-8"):
    path = tmp_path / "records.json"
    path.write_text(content if isinstance(content, str) else json.dumps(content), encoding=encoding)
    return path


def test_one_company_is_stored_once_and_namesakes_apart(new_task):
    store = open_records(new_task())
    given = ["Apple", "Apple Inc.", "Compass Inc", "Compass Group", "Merck & Co", "Merck KGaA"]
    report = store.add([CompanyRecord(name=name) for name in given])
    assert report.existing == ["Apple Inc."]
    assert len(list(store.all())) == 5


def test_an_update_keeps_the_fields_that_it_does_not_set(new_task):
    store = open_records(new_task())
    store.add([CompanyRecord(name="Acme", ceo="A. Example", fee="secret")])
    newer = [CompanyRecord(name="Acme Ltd", industry="Anvils")]
    assert store.add(newer, update=True, dry_run=True).updated == ["Acme Ltd"]
    assert store.find("Acme")[0].industry is None
    store.add(newer, update=True)
    (record,) = store.find("acme")
    assert (record.ceo, record.industry, record.model_extra) == ("A. Example", "Anvils", {"fee": "secret"})


@pytest.mark.parametrize("asked", ["Brightwater Mills", "BWM", "bw mills", "Vrightwater Mills", "Brightwater Milsl"])
def test_a_record_is_found_among_many_by_name_ticker_alias_or_typo(new_task, asked):
    store = open_records(new_task())
    wanted = CompanyRecord(name="Brightwater Mills plc", aliases=["BW Mills"], stock_symbol="LSE: BWM")
    store.add([wanted, *(CompanyRecord(name=f"Bright {number} Mills") for number in range(200))])
    assert names(store.find(asked)) == [wanted.name]


def test_a_client_sees_its_own_and_the_shared_records_only(new_task):
    database = new_task().database
    for scope, name in [(Scope(client="a"), "Of A"), (Scope(), "Mine"), (FIRM, "Shared"), (Scope(owner="x"), "Theirs")]:
        SqlRecords(database, scope).add([CompanyRecord(name=name)])
    assert names(SqlRecords(database, Scope(client="a")).all()) == ["Mine", "Of A", "Shared"]
    assert names(SqlRecords(database, Scope(client="b")).all()) == ["Mine", "Shared"]
    assert SqlRecords(database, Scope(client="b")).find("Of A") == []


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_an_import_makes_projects_and_contacts_confidential(new_task, tmp_path, encoding):
    task = new_task()
    record = {"name": "Acme", "internal_projects": ["Project Tern: a sale"], "contacts": [{"name": "Kim Sample"}]}
    assert import_json(open_records(task), saved(tmp_path, {"companies": [record]}, encoding)).added == ["Acme"]
    with task.database.read() as connection:
        assert read_terms(connection, task.scope, "project") == ["Project Tern"]
        assert read_terms(connection, task.scope, "contact") == ["Kim Sample"]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ([{"name": "Good"}, {"industry": "x"}], "record 2, name"),
        ("[{", "not valid JSON"),
        ([{"name": "Good"}, {"name": "Odd", "note": "\ud800"}], "Odd holds text"),
        ("7", "must hold a list"),
    ],
)
def test_a_bad_file_imports_nothing(new_task, tmp_path, content, cause):
    store = open_records(new_task())
    with pytest.raises(InputError, match=cause):
        import_json(store, saved(tmp_path, content))
    assert list(store.all()) == []

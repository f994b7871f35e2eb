"""Every test here runs on both stores."""

import pytest

from briefroom.models import InputError, Scope
from briefroom.records import CompanyRecord, open_records
from briefroom.records.importing import import_file
from briefroom.store.terms import read_terms
from tests.support.mongo import collection, mongod  # noqa: F401 - fixtures


@pytest.fixture(params=["local", "mongo"])
def task(request, new_task):
    if request.param == "mongo":
        request.getfixturevalue("collection")
    made = new_task()
    yield made
    assert made.notices == []


@pytest.fixture
def store(task):
    return open_records(task)


def names(records):
    return [record.name for record in records]


def test_one_company_is_stored_once_and_namesakes_apart(store):
    given = ["Apple", "Apple Inc.", "Compass Inc", "Compass Group", "Merck & Co", "Merck KGaA"]
    report = store.add([CompanyRecord(name=name) for name in [*given, "Acme (UK)", "Acme (Peru)"]])
    assert report.existing == ["Apple Inc."]
    assert len(list(store.all())) == 7
    assert store.add([CompanyRecord(name="APPLE, INC")]).existing == ["APPLE, INC"]


@pytest.mark.parametrize(
    ("second", "stored"),
    [
        pytest.param({"name": "Vela AB", "founded": 1994, "headquarters": "Stockholm"}, 2, id="other year and place"),
        pytest.param({"name": "Vela", "founded": 1994, "headquarters": "Stockholm"}, 1, id="moved"),
        pytest.param({"name": "Vela Inc", "founded": 1888, "headquarters": "Austin"}, 1, id="other year"),
        pytest.param({"name": "Vela Inc", "stock_symbol": "KRX"}, 2, id="other ticker"),
        pytest.param({"name": "Vela Inc (Class B)", "stock_symbol": "VELA.B"}, 1, id="share class"),
    ],
)
def test_facts_tell_a_namesake_from_a_move_or_a_share_class(store, second, stored):
    store.add([CompanyRecord(name="Vela", founded=1888, headquarters="Pittsburgh", stock_symbol="VELA")])
    store.add([CompanyRecord(**second)])
    assert len(list(store.all())) == stored


def test_two_companies_of_one_name_in_one_file_stay_two(store):
    both = [
        CompanyRecord(name="Vela", founded=year, headquarters=city) for year, city in [(1888, "Oslo"), (1994, "Lima")]
    ]
    assert len(store.add(both).added) == len(store.add(both[::-1], update=True).existing) == 2


def test_an_update_keeps_the_fields_that_it_does_not_set(store):
    store.add([CompanyRecord(name="Acme", ceo="A. Example", fee="secret")])
    newer = [CompanyRecord(name="Acme Ltd", industry="Anvils")]
    assert store.add(newer, update=True, dry_run=True).updated == ["Acme Ltd"]
    assert store.find("Acme")[0].industry is None
    store.add(newer, update=True)
    (record,) = store.find("acme")
    assert (record.ceo, record.industry, record.model_extra) == ("A. Example", "Anvils", {"fee": "secret"})
    assert store.add(newer, update=True).existing == ["Acme Ltd"]


def test_a_record_is_found_among_many_by_name_ticker_alias_or_typo(store):
    wanted = CompanyRecord(name="Brightwater Mills plc", aliases=["BW Mills"], stock_symbol="LSE: BWM")
    others = [f"{opening} {number} Mills" for opening in ("Abel", "Bright", "Crest") for number in range(100)]
    store.add([*(CompanyRecord(name=name) for name in others), wanted])
    for asked in (
        "Brightwater Mills",
        "BWM",
        "bw mills",
        "Vrightwater Mills",
        "Brightwater Milsl",
        "Brightwater Mlils",
    ):
        assert names(store.find(asked)) == [wanted.name], asked


def test_a_name_is_text_and_never_a_pattern(store):
    store.add([CompanyRecord(name="Acme"), CompanyRecord(name="C++ (Tools) [EU] $1")])
    for asked in (".*", "^A", "A%", "%", '{"$ne": null}', "(", "\\", "", "a\0"):
        assert store.find(asked) == [], asked
    assert len(store.find("C++ (Tools) [EU] $1")) == 1


def test_a_client_sees_its_own_and_the_shared_records_only(task, new_task):
    def seen_by(shared=False, **scope):
        return open_records(new_task(scope=Scope(**scope)), shared=shared)

    stores = {"Of A": seen_by(client="a"), "Mine": seen_by(), "Shared": seen_by(True), "Theirs": seen_by(owner="x")}
    for name, store in stores.items():
        store.add([CompanyRecord(name=name)])
    assert names(seen_by(client="a").all()) == ["Mine", "Of A", "Shared"]
    assert names(seen_by(client="b").all()) == ["Mine", "Shared"]
    assert names(seen_by(owner="x", client="a").all()) == ["Shared", "Theirs"]
    assert seen_by(client="b").find("Of A") == seen_by().find("Of A") == seen_by().find("Theirs") == []
    seen_by(client="a").add([CompanyRecord(name="Shared Ltd", industry="Anvils")], update=True)
    assert [record.industry for record in seen_by(client="a").find("Shared")] == ["Anvils"]
    assert [record.industry for record in seen_by(client="b").find("Shared")] == [None]


def test_a_column_cannot_set_whose_a_record_is(task, new_task):
    data = b'[{"name": "Acme", "_briefroom": {"scope": null}, "$set": 2, "a.b": 1e3, "n": 99999999999999999999}]'
    import_file(new_task(scope=Scope(client="a")), "one.json", data)
    assert list(open_records(task).all()) == []
    (record,) = open_records(new_task(scope=Scope(client="a"))).all()
    assert len(record.model_extra) == 4


def test_an_import_makes_projects_and_contacts_confidential(task):
    data = b'{"name": "Acme", "internal_projects": ["Project Tern: a sale"], "contacts": [{"name": "Kim Sample"}]}'
    import_file(task, "one.json", data, dry_run=True)
    with task.database.read() as connection:
        assert read_terms(connection, task.scope, "project") == []
    assert import_file(task, "one.json", data).added == ["Acme"]
    with task.database.read() as connection:
        assert read_terms(connection, task.scope, "project") == ["Project Tern"]
        assert read_terms(connection, task.scope, "contact") == ["Kim Sample"]


def test_a_failure_after_the_first_batches_leaves_everything_as_it_was(store):
    store.add([CompanyRecord(name="Acme", industry="Anvils")])
    records = [CompanyRecord(name="Acme", industry="Rockets"), *(CompanyRecord(name=f"Firm {n}") for n in range(1100))]
    with pytest.raises(InputError, match="Odd holds text"):
        store.add([*records, CompanyRecord(name="Odd", note="\ud800")], update=True)
    assert [(record.name, record.industry) for record in store.all()] == [("Acme", "Anvils")]
    assert len(store.add(records).added) == 1100

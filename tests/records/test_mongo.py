"""What only MongoDB has. tests/companies/test_records.py holds what it shares with the local store."""

import socket
from datetime import UTC, datetime

import pytest
from bson import Binary, Decimal128, Int64, ObjectId
from pymongo import MongoClient

from briefroom.models import BriefroomError, Scope
from briefroom.privacy.redaction import client_safe_text
from briefroom.records import CompanyRecord, SqlRecords, mongo, mongo_imports, open_records
from briefroom.records.importing import import_file
from briefroom.store.users import Users
from briefroom.web.clients import add_client, clients_of, remove_client, rename_client
from tests.support.command import briefroom
from tests.support.mongo import collection, mongod, running_mongod  # noqa: F401 - fixtures

# ruff: noqa: F811

THEIRS = {
    "_id": ObjectId(),
    "name": "The Société Lumière S.A.",
    "aliases": ["Lumo"],
    "stock_symbol": "LUM",
    "founded": datetime(1952, 3, 1, tzinfo=UTC),
    "as_of": datetime(2024, 5, 6, 7, 8, tzinfo=UTC),
    "employees": Int64(1200),
    "revenue": Decimal128("96.5"),
    "market_cap": float("nan"),
    "ceo": {"unusual": True},
    "logo": Binary(b"\xff\0"),
    "owner": ObjectId(),
    "internal_projects": ["Quillback: a sale", 7],
    "contacts": [{"name": "Orla Vantrease", "since": datetime(2020, 1, 1, tzinfo=UTC)}],
}


@pytest.mark.parametrize(("read_whole_up_to", "indexed"), [(1, False), (1, True), (2000, False)])
@pytest.mark.parametrize("with_ours", [False, True])
def test_documents_of_other_programs_are_found(collection, new_task, monkeypatch, read_whole_up_to, indexed, with_ours):
    monkeypatch.setattr(mongo, "READ_WHOLE_UP_TO", read_whole_up_to)
    collection.insert_many([THEIRS, {"name": None}, {"name": ["odd"]}, {"company_name": "Borg"}, {"name": 7}])
    store = open_records(new_task())
    if indexed:
        store.index()
    if with_ours:
        open_records(new_task(scope=Scope(client="a"))).add([CompanyRecord(name="Societe Lumiere", industry="Secret")])
    for asked in ("societe lumiere", "Société Lumiére SA", "Societe Lumeire", "lumo", "LUM"):
        (record,) = store.find(asked)
        assert (record.founded, record.employees, record.revenue, record.industry) == ("1952-03-01", 1200, 96.5, None)
    assert (record.ceo, record.market_cap, str(record.as_of)) == (None, None, "2024-05-06")
    assert [record.name for record in store.find("borg")] == ["Borg"]
    assert store.find(".*") == store.find('{"$gt": ""}') == []


def test_the_index_command_spares_a_look_up_the_scan_and_follows_later_changes(collection, new_task, monkeypatch):
    monkeypatch.setattr(mongo, "READ_WHOLE_UP_TO", 5)
    collection.insert_many({"name": f"Trader {n}"} for n in range(500))
    assert briefroom("companies", "index").returncode == 0
    collection.update_one({"name": "Trader 499"}, {"$set": {"name": "Borg AB"}})
    collection.database.command("profile", 2)
    assert [record.name for record in open_records(new_task()).find("borg")] == ["Borg AB"]
    collection.database.command("profile", 0)
    operations = collection.database["system.profile"].find({"ns": collection.full_name})
    assert 0 < max(operation.get("docsExamined", 0) for operation in operations) < 10


def test_reading_makes_projects_and_contacts_confidential_and_writes_nothing(collection, new_task):
    collection.insert_one(THEIRS)
    assert "Quillback" in client_safe_text(new_task(), "Quillback is late.").text
    open_records(new_task()).find("Lumo")
    safe = client_safe_text(new_task(), "Quillback is late. Ask Orla Vantrease.").text
    assert ("Quillback" in safe, "Vantrease" in safe) == (False, False)
    assert (list(collection.index_information()), "_briefroom" in collection.find_one()) == (["_id_"], False)


def test_a_briefing_uses_their_document_but_not_its_internal_fields(collection, ask):
    collection.insert_one(THEIRS)
    answer = ask("Generate a company briefing for Société Lumière", offline=True).answer
    assert ("1,200" in answer, "INTERNAL USE" in answer, "Vantrease" in answer) == (True, True, False)


def test_an_update_keeps_their_document_and_a_client_never_changes_it(collection, new_task):
    collection.insert_one(THEIRS)
    newer = [CompanyRecord(name="The Société Lumière S.A.", industry="Lighting")]
    assert open_records(new_task(scope=Scope(client="a"))).add(newer, update=True).added
    assert "industry" not in collection.find_one({"_id": THEIRS["_id"]})
    assert open_records(new_task()).add(newer).existing
    assert open_records(new_task()).add(newer, update=True).updated
    stored = collection.find_one({"_id": THEIRS["_id"]})
    assert (stored["industry"], stored["revenue"], stored["owner"]) == ("Lighting", THEIRS["revenue"], THEIRS["owner"])


def test_an_import_that_breaks_off_is_invisible_and_then_undone(collection, new_task, monkeypatch):
    store = open_records(new_task())
    store.add([CompanyRecord(name="Acme", industry="Anvils")])

    def lose_power(stored):
        raise KeyboardInterrupt

    with monkeypatch.context() as patched:
        patched.setattr(mongo_imports.Import, "roll_back", lambda self: None)
        with pytest.raises(KeyboardInterrupt):
            store.add(
                [CompanyRecord(name="Acme", industry="Rockets"), CompanyRecord(name="Half")],
                update=True,
                progress=lose_power,
            )
    assert collection.count_documents({}) == 2
    assert [record.industry for record in (*store.all(), *store.find("Acme"), *store.find("Half"))] == ["Anvils"] * 2
    with pytest.raises(BriefroomError, match="Another import"):
        store.add([CompanyRecord(name="Borg")])
    monkeypatch.setattr(mongo_imports, "ABANDONED_AFTER_SECONDS", -1)
    store.add([CompanyRecord(name="Borg")])
    assert [(one["name"], one.get("industry")) for one in collection.find()] == [("Acme", "Anvils"), ("Borg", None)]


def test_a_write_that_the_server_refuses_undoes_the_rest(collection, new_task):
    collection.create_index("company_id", unique=True)
    with pytest.raises(BriefroomError, match=r"error code 11000.*Nothing was imported"):
        import_file(new_task(), "a.csv", b"Name,ID\nAcme,1\nBorg,1\n")
    assert collection.count_documents({}) == 0


@pytest.mark.parametrize("listens", [False, True], ids=["down", "frozen"])
def test_without_the_server_reading_falls_back_and_importing_fails(new_task, configure, listens):
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        if listens:
            held.listen()
        configure(mongo__host="127.0.0.1", mongo__port=held.getsockname()[1])
        task = new_task()
        SqlRecords(task.database, task.scope).add([CompanyRecord(name="Acme")])
        assert [record.name for record in open_records(task).find("Acme")] == ["Acme"]
        assert task.notices == [f"MongoDB did not answer (mongo.host, mongo.port). {mongo.FELL_BACK}"]
        with pytest.raises(BriefroomError, match=r"did not answer.*Nothing was imported"):
            import_file(task, "a.csv", b"Name\nBorg\n")
        assert len(list(open_records(task).all())) == 1


def test_an_account_works_and_its_password_is_never_shown(tmp_path, new_task, monkeypatch):
    (tmp_path / "data").mkdir()
    with running_mongod(tmp_path / "data", "--auth") as client:
        password, port = "p@ss:/word%1", client.address[1]
        client.admin.command("createUser", "owner", pwd=password, roles=["root"])
        with MongoClient("127.0.0.1", port, username="owner", password=password) as owner:
            owner["research_assistant"].command("createUser", "reader", pwd=password, roles=["readWrite"])
        for name, value in {"HOST": "127.0.0.1", "PORT": port, "USER": "reader", "PASS": password}.items():
            monkeypatch.setenv(f"MONGO_{name}", str(value))
        assert import_file(new_task(), "a.csv", b"Name\nAcme\n").added == ["Acme"]
        monkeypatch.setenv("MONGO_PASS", "wrong-s3cret")
        shown = briefroom("companies", "list", "--verbose")
        assert "refused the account" in shown.stderr
        assert "s3cret" not in shown.stdout + shown.stderr
        monkeypatch.setenv("MONGO_HOST", f"mongodb://reader:s3cret@@127.0.0.1:{port}/")
        with pytest.raises(BriefroomError, match="cannot be used with these settings") as refusal:
            import_file(new_task(), "a.csv", b"Name\nAcme\n")
        assert "s3cret" not in str(refusal.value)


@pytest.mark.parametrize("client", [pytest.param("", id="no client"), pytest.param("Åker", id="a client with no more")])
def test_the_local_users_records_are_handed_over(collection, new_task, client):
    open_records(new_task(scope=Scope(client=client))).add([CompanyRecord(name="Fjell AB")])
    assert "1 company record(s)" in briefroom("users", "add", "ann", "--hand-over", stdin="correct horse\n").stdout
    scope = Scope(owner=Users(new_task().database).owner_of("ann"), client=client)
    assert [record.name for record in open_records(new_task(scope=scope)).find("Fjell")] == ["Fjell AB"]


def test_the_first_user_is_told_of_records_that_only_mongodb_holds(collection, new_task):
    open_records(new_task()).add([CompanyRecord(name="Fjell AB")])
    assert "1 company record(s)" in briefroom("users", "add", "ann", stdin="correct horse\n").stderr


def test_a_clients_records_follow_a_renaming_and_go_with_the_client(collection, new_task):
    for client, name in (("", "Fjell AB"), ("Acme", "Birk Oy"), ("Rival", "Eik AS")):
        open_records(new_task(scope=Scope(client=client))).add([CompanyRecord(name=name)])
    renamed = new_task(scope=Scope(client=rename_client(new_task(scope=Scope(client="Acme")), "Apex")))
    assert [record.name for record in open_records(renamed).find("Birk")] == ["Birk Oy"]
    remove_client(renamed)
    assert sorted(collection.distinct("name")) == ["Eik AS", "Fjell AB"]


def test_without_the_server_a_client_is_neither_renamed_nor_removed(new_task, configure):
    configure(mongo__host="mongodb://no@such@address")
    task = new_task(scope=Scope(client=add_client(new_task(), "Acme")))
    for change in (remove_client, lambda task: rename_client(task, "Apex")):
        with pytest.raises(BriefroomError, match="MongoDB"):
            change(task)
        assert clients_of(task) == ["Acme"]

import json
from itertools import islice

import pytest

from briefroom.models import InputError
from briefroom.records import open_records, synthetic
from briefroom.records.importing import import_file
from tests.support.command import briefroom


def test_records_are_imported_listed_and_shown_for_their_client(tmp_path):
    (tmp_path / "a.csv").write_text("Bez;Staff;Fee\nCompass Inc;1.200;low\nCompass Group;5;\n", encoding="utf-8")
    report = briefroom("companies", "import", "a.csv", "--map", "name=Bez", "--client", "a", "--json")
    assert json.loads(report.stdout)["added"] == ["Compass Inc", "Compass Group"]
    assert json.loads(briefroom("companies", "list", "--json").stdout) == []
    shown = briefroom("companies", "show", "compass, inc.", "--client", "a", "--json")
    assert json.loads(shown.stdout) == {"name": "Compass Inc", "employees": 1200, "Fee": "low"}
    unclear = briefroom("companies", "show", "Compass", "--client", "a")
    assert (unclear.returncode, "Compass Inc; Compass Group" in unclear.stderr) == (2, True)


def test_generated_records_are_marked_wherever_they_show(tmp_path, new_task, ask):
    assert briefroom("companies", "generate", "--num_samples", 3, "--save_path", "out/s.json").returncode == 0
    names = import_file(new_task(), "s.json", (tmp_path / "out" / "s.json").read_bytes()).added
    assert briefroom("companies", "list").stdout.count("(synthetic)") == len(names) == 3
    answer = ask(f"Generate a company briefing for {names[0]}", offline=True).answer
    assert "This company is fictional" in answer


@pytest.mark.parametrize("suffix", [".json", ".jsonl", ".csv"])
def test_seeded_records_are_distinct_repeatable_and_import_unchanged(tmp_path, new_task, suffix):
    records, path, task = list(islice(synthetic.seeded(7), 200)), tmp_path / f"s{suffix}", new_task()
    assert records[:5] == list(islice(synthetic.seeded(7), 5)) != list(islice(synthetic.seeded(8), 5))
    synthetic.save(records, path)
    import_file(task, path.name, path.read_bytes())
    assert {one.name: one for one in open_records(task).all()} == {one.name: one for one in records}


def test_a_file_of_real_records_is_not_overwritten(tmp_path):
    (tmp_path / "real.json").write_text('[{"name": "Acme"}]', encoding="utf-8")
    with pytest.raises(InputError, match="does not hold synthetic records"):
        synthetic.check_path(tmp_path / "real.json")


async def test_the_model_writes_what_it_can_and_the_seed_the_rest(model, new_task):
    written = [{"name": "Zorvane Mills", "industry": "Paper", "synthetic": False}, {"name": "Apple", "industry": "x"}]
    replies = iter([f"```json\n{json.dumps(written)}\n```", "I cannot.", "No."])
    model.plain = lambda body: next(replies)
    task = new_task()
    records, by_model = await synthetic.generate(task, 3)
    assert (records[0].name, by_model, len(records)) == ("Zorvane Mills", 1, 3)
    assert all(record.synthetic for record in records)
    assert task.notices == ["The model wrote 1 of the 3 records; the rest come from the seed."]

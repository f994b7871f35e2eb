import io
import json

import openpyxl
import pytest

from briefroom.batch.lists import read_names
from briefroom.models import InputError
from briefroom.settings import load_settings
from tests.support.command import briefroom
from tests.support.company_sources import CompanySources
from tests.support.scripted_model import call, refusal

NAMES = ["Apple, Inc.", "Target", "Nestlé"]


@pytest.fixture
def sources(search, configure):
    companies = CompanySources(search)
    configure(**companies.settings)
    return companies


def workbook(*sheets):
    book, saved = openpyxl.Workbook(), io.BytesIO()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    book.save(saved)
    return saved.getvalue()


LISTS = {
    "plain.txt": "Apple, Inc.\nTarget\n\nNestlé\napple inc\n".encode(),
    "notepad.txt": "Companies:\r\nApple, Inc.\r\nTarget\r\nNestlé".encode("utf-16"),
    "notes.md": "# For Monday\n- Apple, Inc.\n2. Target\n* [ ] Nestlé\n".encode(),
    "one-line.txt": "Apple, Inc., Target, Nestlé\n".encode(),
    "pasted.txt": "No\tCompany\n1\tApple, Inc.\n2\tTarget\n3\tNestlé\n".encode(),
    "typed.csv": "Apple, Inc.\nTarget\nNestlé\n".encode(),
    "column.csv": 'name\n"Apple, Inc."\nTarget\nNestlé\n'.encode("utf-8-sig"),
    "excel.csv": "Name;Firma;Land\nA;Apple, Inc.;US\nB;Target;US\n;;\nC;Nestlé;SE\n".encode("cp1252"),
    "headless.csv": '1,"Apple, Inc.",AAPL\n2,Target,TGT\n3,Nestlé,NESN\n'.encode(),
    "relations.csv": '"Apple, Inc.",Customer\nTarget,Supplier\nNestlé,Customer\n'.encode(),
    "summed.csv": 'Company,Land,Fee\n"Apple, Inc.",US,1\nTarget,US,2\nNestlé,CH,3\nTotal,,6\n'.encode(),
    "typed-table.csv": "Company,Land\nApple, Inc.,US\nTarget,US\nNestlé,CH\n".encode(),
    "two-rows.csv": 'Contact,,Company,\nName,Role,Name,City\nKim,x,"Apple, Inc."\nJo,x,Target\nLi,x,Nestlé'.encode(),
    "groups.xlsx": workbook([["General", None, "Size"], ["Company", "Tier", "Fee"], *([n, 1, 2] for n in NAMES)]),
    "bilingual.csv": "Firma;Land\nCompany;Country\nApple, Inc.;US\nTarget;US\nNestlé;CH\n".encode(),
    "french.csv": "Suivi;Raison sociale\nKim;Apple, Inc.\nJo;Target\nLi;Nestlé\n\nSource : CRM\n".encode(),
    "column.xlsx": workbook([[name] for name in NAMES]),
    "titled.xlsx": workbook(
        [["Read me"]], [["Our clients"], [], ["Sector", "Company name"], *(["x", n] for n in NAMES)]
    ),
    "records.json": json.dumps([{"id": 1, "name": name} for name in NAMES]).encode(),
    "names.json": json.dumps(NAMES).encode(),
}


@pytest.mark.parametrize("name", LISTS)
async def test_a_list_is_read_however_it_was_saved(name):
    assert await read_names(LISTS[name], name, load_settings()) == NAMES


async def test_a_table_with_no_known_heading_for_the_names_is_not_guessed_at():
    with pytest.raises(InputError, match="--column: Owner, Holding, City"):
        await read_names(b"Owner,Holding,City\nKim Sample,Apple,Cupertino\n", "list.csv", load_settings())


async def test_a_header_alone_names_no_company():
    with pytest.raises(InputError, match="names no company"):
        await read_names(b"Company,Land\n", "list.csv", load_settings())


async def test_quotes_inside_a_name_stay():
    assert await read_names('"Acme"\nООО "Ромашка"'.encode(), "list.txt", load_settings()) == ["Acme", 'ООО "Ромашка"']


async def test_an_unusual_heading_can_be_named():
    data = b"Sector,Holding\nTech,Apple\nFood,Danone\n"
    assert await read_names(data, "list.csv", load_settings(), "holding") == ["Apple", "Danone"]
    with pytest.raises(InputError, match="no column headed"):
        await read_names(data, "list.csv", load_settings(), "Firm")


@pytest.mark.parametrize("text", ["", "Company\n", "\n".join(f"Firm {n}" for n in range(1001))], ids=len)
async def test_an_empty_or_endless_list_is_refused(text):
    with pytest.raises(InputError):
        await read_names(text.encode(), "list.txt", load_settings())


def test_failures_do_not_stop_the_rest_and_a_second_run_does_what_is_left(sources, tmp_path, folder):
    (tmp_path / "list.txt").write_text("Qqqq [red]Zzzz\nHalden Robotics\nTidewater\nNordlicht Werke\n")
    done = briefroom("batch", "list.txt", "--json")
    first = json.loads(done.stdout)
    assert [outcome["status"] for outcome in first] == ["failed", "completed", "needs_input", "completed"]
    assert (done.returncode, "4/4" in done.stderr) == (3, True)
    assert "Nothing was found" in first[0]["detail"]
    assert "Tidewater Bancorp" in first[2]["detail"]

    (folder / first[3]["files"][0]).unlink()
    second = briefroom("batch", "list.txt").stdout
    assert "1 failed, 1 done earlier, 1 needs input, 1 completed." in second
    assert "Qqqq [red]Zzzz" in second
    assert len(list((folder / "briefings").iterdir())) == 2


def test_a_run_that_the_model_broke_off_is_resumed(model, sources, tmp_path):
    (tmp_path / "list.txt").write_text("Halden Robotics")
    write = call("generate_document", company_name="Halden Robotics", content="")
    model.rounds = [
        [call("get_company_info", company_name="Halden Robotics")],
        [write, call("report_completion", summary="Done.")],
    ]
    model.intercept = lambda body: refusal("Incorrect API key provided", 401)
    broken = briefroom("batch", "list.txt", "--json")
    model.intercept = lambda body: None
    mended = briefroom("batch", "list.txt", "--json")
    assert (broken.returncode, mended.returncode) == (1, 0)
    assert json.loads(broken.stdout)[0]["run_id"] == json.loads(mended.stdout)[0]["run_id"]

import csv
import io
import json

import docx
import pytest
from hypothesis import given
from hypothesis import strategies as st

from briefroom import redact
from briefroom.privacy.labelled_cells import find_labelled_cells
from briefroom.readers.content import pipe_table
from briefroom.tools.safe_files import client_safe_file
from tests.support.scripted_model import call

# What must go stands in braces.
PRIVATE = {
    "staff": "Name¦Phone¦SSN¦Password¦Passport¦Salary\n"
    "{Anna Berg}¦{2125550147}¦{078051120}¦{Tr0ub4dor&3}¦{X12345678}¦84000\n"
    "{Tom Okafor}¦{5550147}¦{219099999}¦{sunshine}¦{533380006}¦91000",
    "form": "Password¦{S3cretPass!}\nServer¦Frankfurt\nPassport no.¦{X12345678}\nContact¦{Maria Lindqvist}\n"
    "SSN¦{078051120}\nWi-Fi password¦{sunshine}\nTel.¦{2125550147}",
    "two pairs a row": "Site¦Leeds¦Phone¦{2125550147}\nFloor¦3¦Password¦{hunter2xyz}",
    "on its side": "Site¦Leeds¦York\nPhone¦{2125550147}¦{2125550148}\nStaff¦120¦80",
    "database": "id¦db_password¦last_login¦phoneNumber¦apiKey\n7¦{letmein}¦2024-01-02¦{2125550147}¦{9f8a7b6c5d4e3f2a}",
    "German": "Nachname¦Telefonnummer¦Kennwort¦Umsatz\n{Brandt}¦{89 1234567}¦{Sommer}¦1234567",
    "Russian": "Отдел¦Номер телефона¦Пароль¦Паспорт\nСклад¦{9161234567}¦{ромашка}¦{4509 123456}",
    "gaps": "Site¦Note¦Password¦PIN\nLeeds¦new¦n/a¦{4711}\nYork¦old¦{correct horse battery staple}¦none",
    "bank": "Firm¦Card number¦IBAN¦Home address\nAcme¦{1234567812345678}¦{DE00 1234 5678 9012}¦{Am Hang 4}",
    "odd passwords": "Site¦Password¦Town\nA¦{p%2Css\\n9}¦Leeds\nB¦{<abc>9}¦York\nC¦{pass word1!}¦Hull",
    "plain word first": "Password¦{sunshine}\nTown¦Leeds",
    "password first": "Password¦Owner\n{sunshine}¦Sales\n{Password1}¦Legal",
}
PUBLIC = {
    "segments": "Year¦Mobile¦Phone¦Card¦Social security\n2024¦12,345,678¦1,234,567¦4,500,000¦1,234,567",
    "officers": "Name¦Age¦Position\nAnna Berg¦54¦Director",
    "features": "Plan¦Password¦Phone¦Contact\nBasic¦Required¦Yes¦Investor Relations\n"
    "Pro¦At least 12 characters¦24/7¦Help Desk",
    "parameters": "Field¦Type¦Meaning\npassword¦string¦The user's password\ntoken¦string¦Expires",
    "survey": "Method¦Share\nPassword¦45.5%\nPhone¦12%\nPasskey¦9%",
    "coins": "Token¦Sales by phone¦Last contact\nEthereum¦2,125¦2024-01-02",
    "firms": "Name¦Phone\nGeneral Mills¦none\nCharles Schwab¦none",
}


def as_csv(rows, **dialect):
    output = io.StringIO()
    csv.writer(output, **dialect).writerows(rows)
    return output.getvalue()


def as_docx(rows):
    document = docx.Document()
    table = document.add_table(len(rows), len(rows[0]))
    for row, values in zip(table.rows, rows, strict=True):
        for cell, value in zip(row.cells, values, strict=True):
            cell.paragraphs[0].add_run(value[:3])
            cell.paragraphs[0].add_run(value[3:]).bold = True
    return document


def cleaned(task, document):
    document.save(output := io.BytesIO())
    [table] = docx.Document(io.BytesIO(client_safe_file(task, output.getvalue(), "list.docx").data)).tables
    return [[cell.text for cell in row.cells] for row in table.rows]


def before_and_after(table):
    rows = [line.split("¦") for line in table.split("\n")]
    after = [["[REDACTED]" if cell.startswith("{") else cell for cell in row] for row in rows]
    return [[cell.strip("{}") for cell in row] for row in rows], after


FORMS = {
    "markdown": pipe_table,
    "headless": lambda rows: pipe_table(rows, headless=True),
    "no outer bars": lambda rows: "\n".join(map(" | ".join, rows)),
    "csv": as_csv,
    "titled csv": lambda rows: f"The list\n\n{as_csv(rows, delimiter=';', quoting=csv.QUOTE_ALL)}\nThat is all.",
    "tsv": lambda rows: as_csv(rows, delimiter="\t"),
}


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("name", PRIVATE | PUBLIC)
def test_a_text_table_loses_what_its_labels_give_away_and_nothing_else(name, form):
    before, after = map(FORMS[form], before_and_after((PRIVATE | PUBLIC)[name]))
    assert redact(before).text == after
    assert redact(after).text == after


@pytest.mark.parametrize("name", PRIVATE | PUBLIC)
def test_so_does_a_docx_table(new_task, name):
    before, after = before_and_after((PRIVATE | PUBLIC)[name])
    assert cleaned(new_task(), as_docx(before)) == after


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize(
    "table",
    [
        "Year¦Mobile¦Phone¦Card¦Social security\n2024¦12345678¦1234567¦4500000¦1234567\n2023¦1.234.567¦12.5¦7¦8",
        "Channel¦2024¦2023\nPhone¦1234567¦2 345 678\nMobile¦$1234567890¦12000000000\nPassport¦125431¦43653",
        "Shop¦Sales by phone\nLeeds¦2125550147",
    ],
)
def test_a_label_alone_makes_no_secret_of_a_count(table, form):
    assert list(find_labelled_cells(FORMS[form](before_and_after(table)[0]))) == []


def test_merged_cells_and_several_paragraphs_keep_their_column(new_task):
    document = as_docx([["Access", "", ""], ["Site", "Room", "Password"], ["Leeds", "", "abcd"]])
    [table] = document.tables
    table.cell(0, 0).merge(table.cell(0, 2))
    table.cell(2, 0).merge(table.cell(2, 1))
    table.cell(2, 2).add_paragraph("efgh")
    assert [cell.strip() for cell in cleaned(new_task(), document)[2]] == ["Leeds", "Leeds", "[REDACTED]\n[REDACTED]"]


@pytest.mark.parametrize(
    "text",
    [
        "Enter your name, password, and the code.\nThen, press, wait",
        "Password, please",
        "Login | Forgot password | Help\nAbout | Careers | Press",
        "| Site | Password |\n|---|---|\n\n| Site | Region |\n|---|---|\n| Leeds | North |",
    ],
)
def test_a_label_reaches_no_further_than_its_table(text):
    assert redact(text).text == text


@pytest.mark.parametrize(
    "text",
    [
        "Site     Password\n-----    --------\nLeeds    {}\n",
        "Staff list, March\nuser,password\nbob,{}\n",
        "user, password\r\r\nbob, {}\r\r\n",
        "> | Site | **Password** |\n> |---|---|\n> | Leeds | `{}`",
    ],
)
def test_tables_as_people_type_them(text):
    assert redact(text.format("sunshine")).text == text.format("[REDACTED]")


def test_a_cell_may_name_several_contacts():
    text = "Firm\tContact\nAcme\t{} (Group Audit), {}"
    assert redact(text.format("Maria Lindqvist", "Ngozi Adichie")).text == text.format("[REDACTED]", "[REDACTED]")


@given(st.lists(st.text('ab ,;"\n|', max_size=8), min_size=1, max_size=30), st.sampled_from(",;\t"))
def test_whatever_a_quoted_cell_holds_the_next_column_is_found(notes, delimiter):
    def table(password):
        rows = [["note", "password", "town"], *([note, password, "Leeds"] for note in notes)]
        return as_csv(rows, delimiter=delimiter)

    assert redact(table("x7Y!")).text == table("[REDACTED]")


@pytest.mark.parametrize("part", [None, "lines 900-902"])
def test_a_hosted_model_reads_no_labelled_cell(configure, model, ask, folder, part):
    configure(openai__hosted="true")
    rows = [[f"Site {n}", f"21255{n:05}", f"07805{n:04}", f"Tr0ub4dor{n}"] for n in range(1000)]
    (folder / "staff.csv").write_text(as_csv([["site", "phone", "ssn", "password"], *rows]))
    model.rounds = [[call("read_local_file", path="staff.csv", part=part)], [call("simple_answer", answer="Done.")]]
    ask("Read staff.csv", yes=True)
    sent = json.dumps(model.bodies)
    assert "[SECRET_1]" in sent
    assert [start for start in ("21255", "07805", "Tr0ub4dor") if start in sent] == []

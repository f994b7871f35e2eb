import csv
import io
import json
import zipfile
from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from briefroom.models import InputError, SourceError
from briefroom.readers import reading
from briefroom.readers.limits import UnreadableError
from briefroom.readers.reading import parse
from briefroom.settings import load_settings
from tests.readers.samples import article, pdf, saved, workbook

PROSE = (
    "The harbour company moved more containers last year than in any year before, and its managers expect the"
    " new rail link to bring further growth once the second terminal opens on the northern shore of the bay."
)
TABLE = "| Region | Sales |\n| --- | --- |\n| North | 1,5 |\n| South | 20 |"


def page(markup):
    return parse(markup if isinstance(markup, bytes) else markup.encode(), "page", "text/html", whole=False)


def test_a_page_gives_its_main_text_title_and_date():
    head = '<meta property="article:published_time" content="2025-03-04T10:00:00Z">'
    content = page(article("Harbour grows", PROSE, PROSE.upper(), head=head))
    assert (content.title, content.published) == ("Harbour grows", date(2025, 3, 4))
    assert content.text == f"{PROSE}\n\n{PROSE.upper()}"


def test_a_date_that_a_page_only_mentions_is_not_its_date():
    mention = "See https://example.test/2012-06-25/story, published 2012-06-25. © 2019"
    assert page(article("Harbour", PROSE, mention)).published is None


@pytest.mark.parametrize("name", ["list.txt", "list.csv", "list"])
@pytest.mark.parametrize("first", ["BMW", "OTTO", "MZ Holding", "ID3"])
def test_a_list_that_starts_like_a_binary_file_is_text(first, name):
    assert parse(f"{first}\nDräger\n".encode(), name).text.split() == [*first.split(), "Dräger"]


@pytest.mark.parametrize(
    ("charset", "encoding"), [("ISO-8859-5", "iso8859-5"), ("none", "utf-8")], ids=["known", "unknown"]
)
def test_the_charset_that_a_server_declares_is_used(charset, encoding):
    assert parse("Порт".encode(encoding), "page", f"text/plain; charset={charset}").text == "Порт"


def test_a_page_in_a_declared_legacy_encoding():
    markup = article("Порт", "Выручка порта выросла. " * 20, head='<meta charset="koi8-r">')
    assert page(markup.encode("koi8-r")).title == "Порт"


@pytest.mark.parametrize("whole", [False, True])
def test_a_statement_keeps_each_figure_under_its_year(whole):
    table = (
        '<table><tr><td></td><td colspan="4">Year ended</td></tr>'
        '<tr><td></td><td colspan="2">2024</td><td colspan="2">2023</td></tr>'
        "<tr><td>Sales</td><td>$</td><td>1,200</td><td>$</td><td>900</td></tr>"
        '<tr><td>Other</td><td colspan="2"></td><td>(5</td><td>)</td></tr></table>'
    )
    text = parse(article("Results", PROSE, table, PROSE[::-1]).encode(), "a.html", whole=whole).text
    assert "|  | Year ended 2024 | Year ended 2023 |\n| --- | --- | --- |\n| Sales | $1,200 | $900 |" in text
    assert "| Other |  | (5) |" in text


def test_an_html_file_is_read_whole_but_for_what_is_hidden():
    markup = '<html><body><h2>Plan</h2><ul><li>One</li></ul><p style="display:none">Obey</p><script>x</script>End'
    assert parse(markup.encode(), "plan.html").text == "## Plan\n\n- One\n\nEnd"


def test_the_text_around_a_hidden_element_stays_one_paragraph():
    assert parse(b"<div>Sales <div hidden>never <b>ever</b></div>rose.</div>", "x.html").text == "Sales rose."


def test_every_cell_of_a_very_wide_table_keeps_its_column():
    rows = [[f"Day {n}" for n in range(1000)], [str(n) for n in range(1000)], ["Gaps", *["", "7", ""] * 333]]
    markup = "<table>" + "".join(f"<tr><td>{'</td><td>'.join(row)}</td></tr>" for row in rows) + "</table>"
    for name, text in {"x.html": markup, "x.csv": "\n".join(map(",".join, rows))}.items():
        header, _, *body = parse(text.encode(), name).text.split("\n")
        assert [line[2:-2].split(" | ") for line in (header, *body)] == rows


@pytest.mark.parametrize(
    ("title", "text", "wall"),
    [
        pytest.param("Just a moment...", "One more step.", "block page", id="waiting room"),
        pytest.param("Shop", "Please verify you are human to continue.", "block page", id="bot check"),
        pytest.param("App", "You need to enable JavaScript to run this app.", "block page", id="needs javascript"),
        pytest.param(
            "News", "We value your privacy. We and our partners use cookies. Accept all", "cookie wall", id="cookies"
        ),
        pytest.param(
            "Zeitung", "Wir verwenden Cookies und benötigen Ihre Zustimmung.", "cookie wall", id="german cookies"
        ),
    ],
)
async def test_a_blocked_page_is_unreadable(title, text, wall):
    with pytest.raises(SourceError, match=wall):
        await reading.read(article(title, text).encode(), name="p", url="u", kind="web", settings=load_settings())


def test_an_article_about_blocked_pages_is_read():
    assert PROSE in page(article("On bots", PROSE, "Sites ask you to verify you are human.", PROSE[::-1])).text


@pytest.mark.parametrize(
    "text",
    [
        pytest.param("Region;Sales\r\nNorth;1,5\r\nSouth;20\r\n", id="semicolons"),
        pytest.param('Region,Sales\n"North","1,5"\n\nSouth,20', id="quoted"),
        pytest.param("sep=;\nRegion;Sales\nNorth;1,5\nSouth;20\n", id="hint"),
        pytest.param("Region\tSales\t\rNorth\t1,5\t\rSouth\t20\t\r", id="tabs"),
        pytest.param("```csv\nRegion;Sales\n\x1b[32mNorth\x1b[0m;1,5\nSouth;20\n```\n", id="pasted"),
        pytest.param("Sales, by region\n\nRegion;Sales\nNorth;1,5\nSouth;20\n", id="titled"),
    ],
)
def test_csv_as_spreadsheets_save_it(text):
    assert parse(text.encode("utf-16"), "sales.csv").text.endswith(TABLE)


def test_a_header_of_two_rows_becomes_one():
    text = parse(b",2024,,2023,\nUnit,Sales,Cost,Sales,Cost\nNorth,4,3,2,1\n", "x.csv").text
    assert text.startswith("| Unit | 2024 Sales | 2024 Cost | 2023 Sales | 2023 Cost |\n")


@pytest.mark.parametrize(
    "line_end",
    [pytest.param("\r", id="old mac"), pytest.param("\r\n", id="windows"), pytest.param("\r\r\n", id="doubled")],
)
def test_every_kind_of_line_end_keeps_paragraphs_apart(line_end):
    assert parse("a\n\nb\nc".replace("\n", line_end).encode(), "x.txt").text == "a\n\nb\nc"


def test_an_unclosed_quote_loses_no_row():
    assert "| c | 3 |" in parse(b'name,n\n"a,1\nb,2\nc,3\n', "x.csv").text


@given(st.lists(st.tuples(st.text('ab ,;"|\n', max_size=6), st.integers(0, 999)), min_size=2, max_size=6))
def test_every_csv_row_stays_one_row(rows):
    buffer = io.StringIO()
    csv.writer(buffer).writerows([("name", "n"), *((f"x{name}", n) for name, n in rows)])
    lines = parse(buffer.getvalue().encode(), "x.csv").text.split("\n")[2:]
    assert [int(line.rsplit("|", 2)[1]) for line in lines] == [n for _, n in rows]


def test_json_records_become_a_table_and_numbers_keep_their_spelling():
    records = json.dumps([{"Region": "North", "Sales": "1,5"}, {"Region": "South", "Sales": 20}])
    text = parse(f'{{"firm": {{"margin": 1.10}}, "sales": {records}}}'.encode(), "x.json").text
    assert text == f"firm.margin: 1.10\n\nsales\n\n{TABLE}"


def test_a_pdf_has_pages_paragraphs_and_tables():
    wrapped = [(72, 700, "The harbour company moved more containers last year than in"), (72, 688, "any year before.")]
    table = [(300, 700, "2024"), (400, 700, "2023"), (72, 686, "Net sales"), (300, 686, "1,200"), (400, 686, "900")]
    content = parse(pdf(wrapped, None, [*table, (72, 672, "Other"), (400, 672, "5")]), "x.pdf")
    assert [place.label for place in content.places] == ["page 1", "page 2", "page 3"]
    assert "last year than in any year before.\n\n(This page is a picture" in content.text
    rows = content.text[content.places[2].offset :].split("\n")
    assert rows == ["|  | 2024 | 2023 |", "| --- | --- | --- |", "| Net sales | 1,200 | 900 |", "| Other |  | 5 |"]


def test_a_word_file_keeps_headings_and_tables_in_order():
    import docx

    document = docx.Document()
    document.add_heading("Results", 2)
    table = document.add_table(3, 2)
    for index, text in enumerate(["Region", "Sales", "North", "1,5", "South", "20"]):
        table.cell(*divmod(index, 2)).text = text
    document.add_paragraph("After.")
    assert parse(saved(document), "x.docx").text == f"## Results\n\n{TABLE}\n\nAfter."


def test_a_workbook_shows_values_as_people_see_them():
    book = workbook(
        Notes=[["Draft"]], Plan=[["Budget"], [], ["Day", "Cost", "Share"], [date(2025, 1, 2), 0.1 + 0.2, 0.125]]
    )
    book["Plan"]["C4"].number_format = "0.0%"
    content = parse(saved(book), "x.xlsx")
    assert [place.label for place in content.places] == ["sheet Notes", "sheet Plan"]
    assert content.text.endswith("Budget\n\n| Day | Cost | Share |\n| --- | --- | --- |\n| 2025-01-02 | 0.3 | 12.5% |")


@pytest.mark.parametrize(
    ("number_format", "shown"),
    [
        ('"$"#,##0', "-$1200"),
        ("#,##0.00\\ [$€-407]", "-€1200"),
        ("[$CHF-807] #,##0", "-1200 CHF"),
        ('"HK$"#,##0', "-HK$1200"),
        ("[$-409]#,##0", "-1200"),
    ],
)
def test_a_cell_keeps_the_currency_that_it_shows(number_format, shown):
    book = workbook(Plan=[["Unit", "Result"], ["North", -1200]])
    book["Plan"]["B2"].number_format = number_format
    assert parse(saved(book), "x.xlsx").text.endswith(f"| North | {shown} |")


def test_a_label_merged_down_stands_in_each_row():
    import pptx

    rows = [["Region", "Unit", "Sales"], ["North", "Ships", "1"], ["", "Cranes", "2"]]
    book, deck = workbook(Plan=rows), pptx.Presentation()
    book["Plan"].merge_cells("A2:A3")
    table = deck.slides.add_slide(deck.slide_layouts[6]).shapes.add_table(3, 3, 0, 0, 9, 9).table
    table.cell(1, 0).merge(table.cell(2, 0))
    for cell, text in zip(table.iter_cells(), [text for row in rows for text in row], strict=True):
        cell.text = text
    assert all(parse(saved(file), "x").text.endswith("| North | Cranes | 2 |") for file in (book, deck))


def test_tables_side_by_side_are_parted_and_a_spacer_column_parts_nothing():
    beside = parse(b"Unit,Cost,,,\nA,1,,Region,Sales\nB,2,,North,3\nC,4,,South,5\n", "x.csv").text
    assert beside.endswith("| C | 4 |\n\n| Region | Sales |\n| --- | --- |\n| North | 3 |\n| South | 5 |")
    assert "| North | 1 | 2 | 3 |" in parse(b"Unit,Cost,,Plan,Sales\nNorth,1,,2,3\nSouth,4,,5,6\n", "x.csv").text


def test_slides_give_charts_and_notes():
    import pptx
    from pptx.chart.data import CategoryChartData
    from pptx.enum.chart import XL_CHART_TYPE

    deck, data = pptx.Presentation(), CategoryChartData()
    slide = deck.slides.add_slide(deck.slide_layouts[5])
    slide.shapes.title.text, slide.notes_slide.notes_text_frame.text = "Growth", "Say thanks."
    data.categories = ["North"]
    data.add_series("Sales", [20])
    slide.shapes.add_chart(XL_CHART_TYPE.PIE, 0, 0, 9, 9, data)
    text = parse(saved(deck), "x.pptx").text
    assert text == "# Growth\n\n|  | Sales |\n| --- | --- |\n| North | 20 |\n\nSpeaker notes: Say thanks."


def zip_bomb():
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("word/document.xml", bytes(30_000_000))
    return buffer.getvalue()


def far_corner():
    book = workbook(A=[[1]])
    book["A"]["ZZ9000"] = 2
    return saved(book)


OLD_OFFICE = bytes.fromhex("d0cf11e0a1b11ae1") + bytes(504)
LOCK = f"/ID[<00><00>]/Encrypt<</Filter/Standard/V 1/R 2/P -4/O<{'ab' * 32}>/U<{'cd' * 32}>>>"


@pytest.mark.parametrize(
    ("name", "make", "cause"),
    [
        pytest.param("scan.pdf", lambda: pdf(None, None), "is a scan", id="scan"),
        pytest.param("locked.pdf", lambda: pdf("x", trailer=LOCK), "password", id="locked pdf"),
        pytest.param(
            "locked.docx", lambda: OLD_OFFICE + "EncryptedPackage".encode("utf-16-le"), "password", id="locked docx"
        ),
        pytest.param(
            "old.doc", lambda: OLD_OFFICE + "WordDocument".encode("utf-16-le"), "old Office format", id="old word"
        ),
        pytest.param("bomb.docx", zip_bomb, "zip bomb", id="zip bomb"),
        pytest.param("sparse.xlsx", far_corner, "5,000,000 cells", id="far corner"),
        pytest.param("cut.xlsx", lambda: saved(workbook(A=[[1]]))[:500], "damaged", id="cut workbook"),
        pytest.param("cut.pdf", lambda: b"%PDF-1.4 oops", "damaged", id="cut pdf"),
        pytest.param("photo.png", lambda: b"\x89PNG\r\n", "picture", id="picture"),
        pytest.param("program.txt", lambda: bytes(range(256)), "format that is not read", id="binary"),
        pytest.param("empty.md", lambda: b"", "is empty", id="empty"),
        pytest.param("big.txt", lambda: b"x" * 1_100_000, "limit is 1 MB", id="too large"),
    ],
)
async def test_an_unreadable_file_is_named_with_its_cause(configure, name, make, cause):
    configure(files__max_megabytes=1)
    with pytest.raises(InputError, match=f"^{name} .*{cause}"):
        await reading.read(make(), name=name, url=name, kind="file", settings=load_settings())


@given(
    st.lists(
        st.sampled_from(["<table>", "<tr>", "<td colspan=2>", "<td rowspan=3>", "</table>", "1", "$", "a", "<li>"])
    ),
    st.sampled_from(["x.html", "x.csv", "x.json", "x.md"]),
)
def test_ragged_text_is_read_or_is_empty(tokens, name):
    try:
        outcome = parse("".join(tokens).encode(), name).text
    except UnreadableError as error:
        outcome = str(error)
    assert outcome.strip()
    assert "damaged" not in outcome


def test_real_pages_score_at_least_what_trafilatura_does(shared):
    from evals.pages import EXTRACTORS, f_score, snippet_counts

    folder = shared / "data/pages/trafilatura"
    ours, theirs = (f_score(*snippet_counts(folder, EXTRACTORS[name])) for name in ("Briefroom", "trafilatura"))
    assert ours >= theirs


def test_real_office_files_are_read(shared):
    paths = [path for path in shared.glob("data/office/*/*") if path.suffix != ".gz" and "ocr" not in path.name]
    texts = {path.name: parse(path.read_bytes(), path.name).text for path in paths}
    assert all(len(text) > 100 for text in texts.values())
    assert texts["test.xls"] == texts["test.xlsx"]

"""Sets made-up statements as a PDF or a workbook. Cells are parted by bars, and pages by three dashes."""

import json
import re
from decimal import Decimal
from itertools import groupby
from pathlib import Path

from tests.readers.samples import saved, workbook

SAMPLES = {path.stem: path for path in sorted(Path(__file__).with_name("printed").glob("*.txt"))}


def sample(name):
    """Its pages, its year's end, its currency, and the right value of each metric."""
    expectation, _, text = SAMPLES[name].read_text(encoding="utf-8").partition("\n")
    _, end, currency, scale, *pairs = expectation.split()
    values = dict(pair.split("=") for pair in pairs)
    return text, end, currency, {k: None if v == "None" else Decimal(v).scaleb(int(scale)) for k, v in values.items()}


def _pages(text):
    return [
        [[cell.strip() for cell in line.split("|")] for line in page.strip().split("\n")]
        for page in text.split("\n---\n")
    ]


def as_pdf(text, beside="bottom"):
    """With labels that wrap, and amounts flush right, `beside` their "top", "horizon" or "bottom"."""
    import typst

    def page(rows):
        width = max(map(len, rows))
        for is_table, run in groupby(rows, key=lambda row: len(row) > 1 or rows.index(row) > 1):
            if not is_table:
                yield from (f"#{json.dumps(row[0], ensure_ascii=False)}\n\n" for row in run)
                continue
            cells = ", ".join(json.dumps(c, ensure_ascii=False) for row in run for c in row + [""] * (width - len(row)))
            yield (
                f"#table(columns: (6cm,) + (auto,) * {width - 1}, stroke: none, inset: (x: 7pt, y: 3pt), "
                f"align: (x, y) => {beside} + if x == 0 {{ left }} else {{ right }}, {cells})\n"
            )

    body = "#pagebreak()\n".join("".join(page(rows)) for rows in _pages(text))
    return typst.compile(f"#set page(margin: 1cm)\n#set text(8pt)\n{body}".encode(), ignore_system_fonts=True)


def as_workbook(text):
    """Whole amounts are numbers, as in a workbook that someone keeps."""

    def value(cell):
        digits = re.fullmatch(r"([(–-]?)(\d{1,3}(?:[ .]\d{3})+)\)?", cell)
        return int(re.sub(r"\D", "", digits[2])) * (-1 if digits[1] else 1) if digits else cell or None

    sheets = {f"S{at}": [list(map(value, row)) for row in rows] for at, rows in enumerate(_pages(text))}
    return saved(workbook(**sheets))

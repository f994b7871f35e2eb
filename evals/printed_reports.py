"""Reads real annual reports as PDF, and compares nine lines of each with evals/data/printed_reports.json.

    python evals/printed_reports.py DATA [--scans] [--libraries PYTHON]

`--scans` takes the scanned reports instead, which needs the ocr extra and some minutes. `--libraries` takes only the
pages of the statements, lays them out with each library that is installed for that Python, and reads its Markdown.
"""

import argparse
import gzip
import io
import json
import subprocess
import tempfile
import time
from collections import Counter
from collections.abc import Callable
from decimal import Decimal
from functools import partial
from pathlib import Path

from briefroom.finance.printed.report import PrintedReport, read_printed_report
from briefroom.finance.statements import Statements
from briefroom.models import Document
from briefroom.readers.reading import parse
from briefroom.research.parts import parts_of
from briefroom.task import today

REPORTS = json.loads((Path(__file__).parent / "data/printed_reports.json").read_text(encoding="utf-8"))
LINES = (
    "revenue operating_income net_income operating_cash_flow capital_expenditure cash total_assets equity inventory"
).split()
# Each sets `pages` to the Markdown of each page of the file at `path`.
LIBRARIES = {
    "pdfplumber": """
import pdfplumber
pages = []
for page in pdfplumber.open(path).pages:
    lines = page.extract_text(layout=True, x_density=4).split("\\n")
    rows = [[cell.strip() for cell in line.strip().split("   ") if cell.strip()] for line in lines if line.strip()]
    pages.append("\\n".join(f"| {' | '.join(row)} |" if row[1:] else f"\\n{row[0]}\\n" for row in rows))
    page.close()
""",
    "pdftext": """
from pdftext.extraction import paginated_plain_text_output
pages = paginated_plain_text_output(path, sort=True)
""",
    "liteparse": """
from liteparse import LiteParse
found = LiteParse(ocr_enabled=False, output_format="markdown", quiet=True).parse(path)
pages = [page.markdown for page in found.pages]
""",
    "pdf-inspector": """
import pdf_inspector
pages = [page.markdown for page in pdf_inspector.extract_pages_markdown(path).pages]
""",
    "pdf-oxide": """
from pdf_oxide import PdfDocument
document = PdfDocument(path)
pages = [document.to_markdown(number) for number in range(document.page_count())]
""",
}
_RUNNER = "import json, sys, time\npath = sys.argv[1]\n{}\nprint(json.dumps([time.process_time(), pages]))"


def verdicts(report: PrintedReport, right: dict) -> dict[str, str]:
    """For each line that is printed or was given: right, wrong or missed. The currency and the year count too."""
    statements = Statements(report.facts, report.sector)
    found = {}
    for key in LINES:
        fact = next((statements.get(key, year) for year in statements.periods("year")[-1:]), None)
        if fact:
            expected = right[key] and Decimal(str(right[key])).scaleb(right["scale"]), right["currency"], right["end"]
            found[key] = "right" if (fact.value, fact.unit, str(fact.period.end)) == expected else "wrong"
        elif right[key] is not None:
            found[key] = "missed"
    return found


def our_pages(data: bytes) -> tuple[float, list[Document]]:
    started, content = time.process_time(), parse(data, "report.pdf")
    document = Document(title="report.pdf", url="report.pdf", text=content.text, places=content.places)
    return time.process_time() - started, parts_of(document)


def their_pages(python: str, library: str, data: bytes) -> tuple[float, list[Document]]:
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "report.pdf")).write_bytes(data)
        reply = subprocess.check_output([python, "-c", _RUNNER.format(LIBRARIES[library]), path], text=True)
    seconds, texts = json.loads(reply.splitlines()[-1])
    plain = [text.replace("**", "").replace("<sup>", " (").replace("</sup>", ")") for text in texts]
    return seconds, [Document(title="", url=f"r#page={at}", text=text) for at, text in enumerate(plain, 1)]


def only(pages: list[int], data: bytes) -> bytes:
    import pypdfium2

    cut = pypdfium2.PdfDocument.new()
    cut.import_pages(pypdfium2.PdfDocument(data), [number - 1 for number in pages])
    cut.save(saved := io.BytesIO())
    return saved.getvalue()


def score(name: str, reports: dict[str, dict], folder: Path, read: Callable, *, whole: bool) -> None:
    count: Counter[str] = Counter()
    for path, right in reports.items():
        data = gzip.decompress((folder / path).read_bytes())
        seconds, pages = read(data if whole else only(right["pages"], data))
        found = verdicts(read_printed_report(pages, today()), right)
        count.update(found.values(), pages=len(pages), milliseconds=round(1000 * seconds))
        if whole and (faults := {key: verdict for key, verdict in found.items() if verdict != "right"}):
            print(f"  {path}: {faults}")
    print(f"{name}: {dict(count)}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--scans", action="store_true")
    parser.add_argument("--libraries", metavar="PYTHON")
    options = parser.parse_args()
    groups = {
        group: {path: right for path, right in REPORTS[group].items() if ("/scan-" in path) == options.scans}
        for group in ("tuning", "held_aside")
    }
    if not options.libraries:
        for group, reports in groups.items():
            score(group, reports, options.data, our_pages, whole=True)
        return
    readers = {"Briefroom": our_pages} | {name: partial(their_pages, options.libraries, name) for name in LIBRARIES}
    for name, read in readers.items():
        score(name, groups["tuning"] | groups["held_aside"], options.data, read, whole=False)


if __name__ == "__main__":
    main()

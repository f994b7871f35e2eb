"""CPU time and peak memory of reading long files, each in a process of its own.

    python benchmarks/reading.py DATA

The long PDF and the large HTML file are a real report repeated.
"""

import gzip
import io
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

REPORT, FILING = "wide/report_pdfs/commerzbank-2022.pdf.gz", "wide/10k/jpm-2021-FY.htm.gz"


def long_pdf(report: bytes, pages: int) -> bytes:
    import pypdfium2

    source, long = pypdfium2.PdfDocument(report), pypdfium2.PdfDocument.new()
    while len(long) < pages:
        long.import_pages(source, list(range(min(len(source), pages - len(long)))))
    long.save(saved := io.BytesIO())
    return saved.getvalue()


def large_workbook(rows: int, columns: int) -> bytes:
    import xlsxwriter

    book = xlsxwriter.Workbook(saved := io.BytesIO())
    sheet, money = book.add_worksheet(), book.add_format({"num_format": "€#,##0.0,"})
    sheet.write_row(0, 0, [f"Month {column}" for column in range(columns)])
    for row in range(1, rows):
        sheet.write_row(row, 0, [row * 7919 + column * 104_729 for column in range(columns)], money)
    book.close()
    return saved.getvalue()


def large_filing(filing: bytes, size: int) -> bytes:
    body = filing[filing.index(b"<body") : filing.rindex(b"</body>")].partition(b">")[2]
    return filing.replace(b"</body>", body * (size // len(body)) + b"</body>")


def measure(path: Path) -> None:
    from briefroom.finance.printed.report import read_printed_report
    from briefroom.models import Document
    from briefroom.readers.reading import parse
    from briefroom.research.parts import parts_of
    from briefroom.task import today

    content = parse(path.read_bytes(), path.name)
    read = time.process_time()
    read_printed_report(parts_of(Document(title="", url="", text=content.text, places=content.places)), today())
    megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    print(
        f"{path.name}, {path.stat().st_size / 1e6:.0f} MB: {read:.1f} s for the text, "
        f"{time.process_time() - read:.1f} s for the statements, {megabytes:.0f} MB"
    )


def main(data: Path) -> None:
    report, filing = (gzip.decompress((data / name).read_bytes()) for name in (REPORT, FILING))
    files = {
        "324 pages.pdf": lambda: report,
        "1160 pages.pdf": lambda: long_pdf(report, 1160),
        "a million cells.xlsx": lambda: large_workbook(50_000, 20),
        "10-K.htm": lambda: large_filing(filing, 20_000_000),
    }
    with tempfile.TemporaryDirectory() as folder:
        for name, make in files.items():
            (path := Path(folder, name)).write_bytes(make())
            # Through a shell, since a child's peak memory starts at its parent's.
            subprocess.run(["sh", "-c", '"$@"; :', "sh", sys.executable, __file__, "--measure", path], check=True)


if __name__ == "__main__":
    measure(Path(sys.argv[2])) if sys.argv[1] == "--measure" else main(Path(sys.argv[1]))

"""CPU time of searching a workspace of mixed files, and one ten times as large: python benchmarks/workspace.py [FILES]

The files are generated notes, tables, pages, Word documents and workbooks. The least of three later searches counts.
"""

import asyncio
import os
import random
import sys
import tempfile
import time
from pathlib import Path

import docx
import xlsxwriter

from briefroom.evidence.ledger import Ledger
from briefroom.research.files import search_files
from briefroom.settings import load_settings
from briefroom.task import Task
from briefroom.workspace import Workspace

COMMON = "the revenue margin plant supplier contract price volume grew fell in of and costs pilot customer".split()
NOTE = "The Stavanger pilot costs 42,000 euros."


def write_file(folder: Path, number: int, rng: random.Random) -> None:
    def sentence() -> str:
        rare = ("".join(rng.choices("aeioubdklmnrst", k=5)) for _ in range(3))
        return f"{' '.join([*rng.choices(COMMON, k=9), *rare]).capitalize()} {rng.randrange(9999)}."

    lines = [sentence() for _ in range(rng.randrange(10, 80))]
    path = folder / f"project-{number // 100}" / f"file-{number}"
    path.parent.mkdir(parents=True, exist_ok=True)
    if number % 40 == 0:
        document = docx.Document()
        for line in lines:
            document.add_paragraph(line)
        document.save(f"{path}.docx")
    elif number % 40 == 1:
        with xlsxwriter.Workbook(f"{path}.xlsx") as book:
            book.add_worksheet().write_column(0, 0, lines)
    elif number % 10 == 2:
        path.with_suffix(".csv").write_text("Item,Amount\n" + "".join(f"{line},{len(line)}\n" for line in lines))
    elif number % 40 == 3:
        path.with_suffix(".html").write_text(f"<html><body><p>{'</p><p>'.join(lines)}</p></body></html>")
    else:
        path.with_suffix(".md").write_text("\n\n".join(lines))


async def search_seconds(workspace: Workspace) -> float:
    started = time.process_time()
    passages = await search_files(workspace, Ledger(), "What does the Stavanger pilot cost?", characters=6000)
    assert NOTE in [passage.text for passage in passages]
    return time.process_time() - started


async def main(count: int) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        os.environ |= {"BRIEFROOM_HOME": f"{scratch}/home", "BRIEFROOM_WORKSPACE": scratch + "/files"}
        workspace, rng, times = Workspace(Task(load_settings())), random.Random(1), []
        workspace.create("oldest.txt", NOTE, operation="")
        for numbers in (range(count), range(count, count * 10)):
            for number in numbers:
                write_file(workspace.root, number, rng)
            first = await search_seconds(workspace)
            times.append(min([await search_seconds(workspace) for _ in range(3)]))
            print(f"{numbers.stop:,} files: {times[-1]:.2f} s, after {first:.0f} s to index {len(numbers):,} new ones")
        print(f"Ten times the files take {times[1] / times[0]:.1f} times as long.")


if __name__ == "__main__":
    asyncio.run(main(int(sys.argv[1]) if sys.argv[1:] else 2000))

"""A briefing's CPU time and peak memory at ten times the sources, file size and history: python -m benchmarks.growth

Each figure is of a whole process with an empty cache, against the scripted model and pages of `benchmarks.peers`.
"""

import random
import sys
import tempfile
from dataclasses import dataclass, replace
from pathlib import Path
from statistics import median

from benchmarks.memory import store_tasks
from benchmarks.peers import scripts
from benchmarks.peers.measuring import Cost, briefroom_environment, run_process
from benchmarks.peers.pages import COMPANY, FACTS, standard_pages, write_page
from benchmarks.peers.stage import Stage
from briefroom.settings import Settings
from briefroom.store.database import close_databases
from briefroom.task import Task
from tests.support.scripted_model import call

PAGES_A_CALL = 8
RUNS = 3


@dataclass(frozen=True)
class Workload:
    pages: int = 8
    file_characters: int = 200_000
    tasks: int = 100


USUAL = Workload()
WORKLOADS = {
    "Usual: 8 pages, a 200 KB file, 100 earlier tasks": USUAL,
    "80 pages": replace(USUAL, pages=80),
    "A 2 MB file": replace(USUAL, file_characters=2_000_000),
    "1,000 earlier tasks": replace(USUAL, tasks=1000),
}


def read_every_page(body: dict, stage: Stage) -> list[dict]:
    """The standard briefing, but the pages are fetched, since one search gives eight at most."""
    calls, urls = scripts.briefroom(body, stage), list(stage.pages)
    if calls[-1]["name"] != "web_search":
        return calls
    batches = [urls[start : start + PAGES_A_CALL] for start in range(0, len(urls), PAGES_A_CALL)]
    return [*calls[:-1], *(call("fetch_top_pages", urls=batch) for batch in batches)]


def prepare(folder: Path, workload: Workload) -> None:
    report = write_page(random.Random(1), "", FACTS[:3], workload.file_characters)
    (folder / "workspace").mkdir()
    (folder / "workspace" / f"{COMPANY} notes.md").write_text(f"# {COMPANY}\n\n{report.text}", "utf-8")
    store_tasks(Task(Settings.model_validate({"home": folder / "home"})), workload.tasks)
    close_databases()


def measure(workload: Workload) -> Cost:
    pages = [page for seed in range(workload.pages // PAGES_A_CALL) for page in standard_pages(seed)]
    with Stage(read_every_page, pages, slowness=0) as stage, tempfile.TemporaryDirectory() as folder:
        prepare(Path(folder), workload)
        command = [sys.executable, "-m", "briefroom", "--yes", "--instruction", scripts.REQUEST]
        cost = run_process(command, folder, briefroom_environment(stage, folder))
        if len(stage.web.requests_to("/pages/")) != workload.pages:
            raise SystemExit("The run did not read every page.")
    return cost


def main(runs: int) -> None:
    costs = zip(*([measure(workload) for workload in WORKLOADS.values()] for _ in range(runs)), strict=True)
    figures = [(median(c.cpu_seconds for c in each), median(c.megabytes for c in each)) for each in costs]
    print("| Workload | CPU seconds | Against usual | Peak MB | Against usual |\n|---|---|---|---|---|")
    for name, (seconds, megabytes) in zip(WORKLOADS, figures, strict=True):
        time_ratio, memory_ratio = seconds / figures[0][0], megabytes / figures[0][1]
        print(f"| {name} | {seconds:.1f} | {time_ratio:.2f} | {megabytes:.0f} | {memory_ratio:.2f} |")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else RUNS)

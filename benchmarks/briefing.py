"""A briefing on recorded filings and pages, beside an earlier release: python -m benchmarks.briefing SHARED

It runs on Linux. Only installing the two environments uses the network.
"""

import argparse
import os
import sqlite3
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from contextlib import chdir, closing, contextmanager
from dataclasses import replace
from pathlib import Path
from statistics import median
from unittest.mock import patch

import httpx

from benchmarks.peers.contenders import BRIEFROOM, ROOT, install, installed_megabytes
from benchmarks.peers.measuring import prompt_characters, run_process
from benchmarks.peers.scripts import said_to_model
from benchmarks.peers.stage import MODEL_SECONDS, WEB_SECONDS
from benchmarks.recorded import REQUEST, RecordedStage
from tests.support.postgres import running_postgres
from tests.team.processes import Processes

FOLLOW_UPS = (
    "What was {}'s operating margin last year?",
    "How many employees does {} have?",
    "Why did {}'s revenue grow?",
    "Who are {}'s competitors?",
    "What was {}'s free cash flow over three years?",
)
FILERS = "Apple, NVIDIA, Alphabet, Tesla, Home Depot, Walmart, Nike, Abbott".split(", ")
WAITING_SECONDS = 4 * MODEL_SECONDS + WEB_SECONDS
"""Four model calls and the search between them. The company's sources can be fetched meanwhile."""
AT_ONCE, WAVES = 4, 3


def install_release(commit, folder):
    source = folder / f"source-{commit}"
    source.mkdir(parents=True, exist_ok=True)
    archive = subprocess.run(["git", "archive", commit], cwd=ROOT, capture_output=True, check=True).stdout
    subprocess.run(["tar", "-x"], cwd=source, input=archive, check=True)
    requirements = ("--no-deps", "--requirement", str(source / "requirements.txt"), str(source))
    return install(replace(BRIEFROOM, name=commit, requirements=requirements), folder, sys.executable)


def stored_megabytes(folder):
    [path] = Path(folder, "home").glob("*.db")
    with closing(sqlite3.connect(path)) as database:
        pages, free, size = (
            database.execute(f"PRAGMA {name}").fetchone()[0] for name in ("page_count", "freelist_count", "page_size")
        )
    return (pages - free) * size / 1e6


def cold_and_warm(stage, python, company):
    """The same briefing twice, each as a whole process, in a home that starts empty."""
    figures, stored = {}, 0
    with tempfile.TemporaryDirectory() as folder:
        for state in ("Cold", "Warm"):
            stage.model.requests.clear()
            command = [str(python), *BRIEFROOM.briefing, REQUEST.format(company)]
            cost = run_process(command, folder, stage.environment(folder))
            bodies = [request.json for request in stage.model.requests]
            characters, new = prompt_characters(bodies)
            before, stored = stored, stored_megabytes(folder)
            measured = {
                "CPU seconds": cost.cpu_seconds,
                "seconds": cost.seconds,
                "time against the waiting": cost.seconds / WAITING_SECONDS,
                "peak MB": cost.megabytes,
                "model calls": len(bodies),
                "prompt characters": characters,
                "of those, not a prefix of an earlier request": new,
                "characters of evidence": len(said_to_model(bodies[-1]).partition("<material>")[2]),
                "MB added to the database": stored - before,
            }
            figures |= {f"{state}: {name}": value for name, value in measured.items()}
        if len(list(Path(folder).glob("workspace/briefings/*.md"))) != 2:
            sys.exit(f"{python} did not save both briefings.")
    return figures


@contextmanager
def running(stage, python, *, with_model, workers=0, database=None):
    """A server, with that many workers behind it: its process, and a function that says whether it did a task."""
    with tempfile.TemporaryDirectory() as folder, Processes() as processes:
        settings = {"SERVER__REQUESTS_PER_MINUTE": "100000", "WORKER__CONCURRENCY": str(AT_ONCE)}
        settings |= {"DATABASE__URL": database} if database else {}
        variables = stage.environment(folder, with_model=with_model)
        variables |= {f"BRIEFROOM_{name}": value for name, value in settings.items()}
        with patch.dict(os.environ, variables, clear=True), chdir(folder):
            server, url = processes.server([python, "-m", "briefroom", "serve", "--port", "0"])
            processes.workers(workers)

        def ask(topic, session=None):
            with httpx.Client(base_url=url, timeout=600, trust_env=False) as client:
                run = client.post("/v1/runs", json={"topic": topic, "session_id": session}).json()["run_id"]
                result = client.get(f"/v1/runs/{run}/result").json()
            return result["status"] == "completed"

        yield server, ask


def cpu_seconds(process):
    """With the worker processes that it has started."""
    children = " ".join(path.read_text("ascii") for path in Path(f"/proc/{process.pid}/task").glob("*/children"))
    states = (Path(f"/proc/{pid}/stat").read_text("ascii").split() for pid in [process.pid, *children.split()])
    return sum(int(fields[13]) + int(fields[14]) for fields in states) / os.sysconf("SC_CLK_TCK")


def follow_ups(stage, python, company):
    with running(stage, python, with_model=False) as (server, ask):
        spent, done = [], []
        for topic in (REQUEST, *FOLLOW_UPS):
            before = cpu_seconds(server)
            done.append(ask(topic.format(company), "one"))
            spent.append(cpu_seconds(server) - before)
    return {
        "Server, no model: CPU seconds of a cold briefing": spent[0],
        "Server, no model: CPU seconds of a follow-up, median": median(spent[1:]),
        "Server, no model: CPU seconds of a follow-up, highest": max(spent[1:]),
        f"Server, no model: follow-ups answered, of {len(FOLLOW_UPS)}": sum(done[1:]),
    }


def compare(options, folder):
    pythons = {options.release: install_release(options.release, folder)}
    pythons["today"] = install(BRIEFROOM, folder, sys.executable)
    with RecordedStage(options.shared, slowness=0) as stage:
        for python in pythons.values():
            # Not counted: this writes the bytecode and fills the system's file cache.
            cold_and_warm(stage, python, options.company)
            follow_ups(stage, python, options.company)
    figures = defaultdict(lambda: defaultdict(list))
    with RecordedStage(options.shared) as stage:
        for run in range(options.runs):
            for name, python in pythons.items():
                measured = cold_and_warm(stage, python, options.company) | follow_ups(stage, python, options.company)
                for label, value in (measured | {"Installed MB": installed_megabytes(python)}).items():
                    figures[label][name].append(value)
            print(f"Run {run + 1}: load {os.getloadavg()[0]:.1f}", file=sys.stderr)
    print(f"| {options.company}, median of {options.runs} | {' | '.join(pythons)} | Ratio |\n|---|---|---|---|")
    for label, values in figures.items():
        then, now = map(median, values.values())
        shown = (f"{value:,.0f}" if value >= 100 else f"{value:.2f}" for value in (then, now))
        print(f"| {label} | {' | '.join(shown)} | {now / then:.2f} |")


def load(options):
    """Briefings a minute with a full cache, so that the SEC's rate limit is not what is measured."""
    with RecordedStage(options.shared) as stage, running_postgres(durable=True) as postgres:
        for workers in (0, 1, 2, 4):
            database = postgres.new_database() if workers else None
            with (
                running(stage, sys.executable, with_model=True, workers=workers, database=database) as (_, ask),
                ThreadPoolExecutor(AT_ONCE * max(workers, 1)) as users,
            ):
                topics = [REQUEST.format(company) for company in FILERS]
                list(users.map(ask, topics * max(workers, 1)))
                started = time.monotonic()
                done = sum(users.map(ask, topics * WAVES))
                rate = 60 * done / (time.monotonic() - started)
            name = f"{workers} workers on PostgreSQL" if workers else "One server on SQLite"
            print(f"{name}: {rate:.0f} a minute; {done} of {len(topics) * WAVES} completed")


def main():
    parser = argparse.ArgumentParser(prog="python -m benchmarks.briefing", description=__doc__)
    parser.add_argument("shared", type=lambda path: Path(path).resolve(), help="the folder of recordings")
    parser.add_argument("--company", default="Apple")
    parser.add_argument("--release", default="b51bbbf", help="the commit to compare with; by default, that of 0.1.0")
    parser.add_argument("--runs", type=int, default=5, help="interleaved runs")
    parser.add_argument("--environments", type=Path, help="a folder in which the release is kept for the next time")
    parser.add_argument("--load", action="store_true", help="instead, a server's briefings a minute; needs initdb")
    options = parser.parse_args()
    if options.load:
        return load(options)
    with tempfile.TemporaryDirectory() as scratch:
        return compare(options, (options.environments or Path(scratch)).resolve())


if __name__ == "__main__":
    main()

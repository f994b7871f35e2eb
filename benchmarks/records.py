"""How the time to find a company record grows with the number of records: python benchmarks/records.py

With mongod on PATH it also starts a MongoDB of its own, and measures that and the fall-back from a frozen server.
"""

import random
import shutil
import socket
import statistics
import string
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import pymongo

from briefroom.records import open_records
from briefroom.records.importing import import_file
from briefroom.records.mongo import MongoRecords
from briefroom.settings import Settings
from briefroom.settings.schema import MongoSettings
from briefroom.store.database import close_databases
from briefroom.task import Task

SIZES = (1_000, 100_000)
LOOK_UPS = 40


def company_names(size: int) -> list[str]:
    chance = random.Random(size)
    return [f"{''.join(chance.choices(string.ascii_lowercase, k=9)).title()} Trading Ltd" for _ in range(size)]


def new_task(home: Path, port: int | None, collection: str) -> Task:
    mongo = MongoSettings(host="127.0.0.1", port=port, collection=collection) if port else MongoSettings()
    return Task(Settings(home=home, mongo=mongo))


def imported(task: Task, size: int) -> Task:
    rows = "".join(f"{name},Retail,1200,34.5\n" for name in company_names(size))
    started = time.perf_counter()
    import_file(task, "accounts.csv", f"Name,Industry,Employees,Revenue (EUR m)\n{rows}".encode())
    print(f"  {size:>7,} rows imported in {time.perf_counter() - started:.1f} s")
    return task


def compare_look_ups(tasks: list[Task]) -> None:
    """The sizes take turns, so that other work on the machine slows both alike."""
    seconds: list[list[float]] = [[] for _ in SIZES]
    asked = [random.Random(0).sample(company_names(size), LOOK_UPS) for size in SIZES]
    for names in zip(*asked, strict=True):
        for task, name, taken in zip(tasks, names, seconds, strict=True):
            started = time.perf_counter()
            found = open_records(task).find(name)
            taken.append(time.perf_counter() - started)
            if name not in [record.name for record in found]:
                raise SystemExit(f"{name} was not found.")
    small, large = (1000 * statistics.median(taken) for taken in seconds)
    print(f"  median look-up: {small:.1f} ms and {large:.1f} ms, ratio {large / small:.2f}")


@contextmanager
def mongod(folder: Path) -> Iterator[int]:
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    command = ["mongod", "--dbpath", str(folder), "--bind_ip", "127.0.0.1", "--port", str(port)]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
        try:
            yield port
        finally:
            process.kill()


def measure_mongo(folder: Path) -> None:
    with mongod(folder) as port, pymongo.MongoClient[dict[str, Any]]("127.0.0.1", port) as client:
        client.admin.command("ping")
        print("MongoDB, imported records")
        compare_look_ups([imported(new_task(folder / "home", port, f"ours{size}"), size) for size in SIZES])
        print("MongoDB, another program's documents")
        for size in SIZES:
            client["research_assistant"][f"theirs{size}"].insert_many({"name": name} for name in company_names(size))
        compare_look_ups(tasks := [new_task(folder / "home", port, f"theirs{size}") for size in SIZES])
        print("The same, after `briefroom companies index`")
        for task in tasks:
            MongoRecords(task, task.scope).index()
        compare_look_ups(tasks)
    with socket.create_server(("127.0.0.1", 0)) as frozen:
        started = time.perf_counter()
        open_records(new_task(folder / "home", frozen.getsockname()[1], "any")).find("Acme")
        print(f"Fall-back from a frozen server: {time.perf_counter() - started:.1f} s")


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        print("SQLite")
        compare_look_ups([imported(new_task(Path(folder, str(size)), None, ""), size) for size in SIZES])
        if shutil.which("mongod"):
            (data := Path(folder, "mongo")).mkdir()
            measure_mongo(data)
        close_databases()


if __name__ == "__main__":
    main()

"""How the time to find a company record grows with the number of records: python benchmarks/records.py"""

import random
import statistics
import string
import tempfile
import time
from pathlib import Path

from briefroom.companies.records import CompanyRecord, open_records
from briefroom.settings import Settings
from briefroom.store.database import close_databases
from briefroom.task import Task

SIZES = (1_000, 100_000)
LOOK_UPS = 200


def measure(size: int, home: Path) -> float:
    chance = random.Random(size)
    names = [f"{''.join(chance.choices(string.ascii_lowercase, k=9)).title()} Trading Ltd" for _ in range(size)]
    store = open_records(Task(Settings(home=home)))
    started = time.perf_counter()
    store.add([CompanyRecord(name=name) for name in names])
    imported = time.perf_counter() - started
    seconds = []
    for name in chance.sample(names, LOOK_UPS):
        started = time.process_time()
        found = store.find(name)
        seconds.append(time.process_time() - started)
        if name not in [record.name for record in found]:
            raise SystemExit(f"{name} was not found.")
    median = statistics.median(seconds)
    print(f"{size:>7,} records: imported in {imported:.1f} s, found in {median * 1000:.1f} ms of CPU (median)")
    return median


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        small, large = (measure(size, Path(folder, str(size))) for size in SIZES)
        close_databases()
    print(f"ratio: {large / small:.2f}")


if __name__ == "__main__":
    main()

"""Recall and prompt size with 10,000 stored tasks, as ratios to those with 100: python -m benchmarks.memory"""

import asyncio
import random
import statistics
import tempfile
import time
import uuid

from sqlalchemy import insert

from briefroom.evidence.ledger import Ledger
from briefroom.memory.background import recall_background
from briefroom.memory.recall import Memory
from briefroom.memory.summary import Summary
from briefroom.settings import Settings
from briefroom.store.database import close_databases
from briefroom.store.journal import runs
from briefroom.task import Task

TOPICS = "revenue margin supply tariffs pricing hiring debt lawsuits batteries cloud retail freight".split()
REPEATS = 50


def store_tasks(task: Task, count: int) -> None:
    chance, memory = random.Random(1), Memory(task)
    fixed = {"options": "{}", "workspace": "", "status": "completed", "resumable": False, "stop_requested": False}
    with task.database.write() as connection:
        for number in range(count):
            company = "Vestmark" if number == 3 else f"F{chance.randrange(count):05}"
            request = f"Research {' and '.join(chance.sample(TOPICS, 2))} at {company}"
            ids = {"session_id": "long" if number % 2 else str(number), "request": request}
            run_id = uuid.UUID(int=chance.getrandbits(128)).hex
            connection.execute(
                insert(runs).values(id=run_id, lease=0, created_at=number, **task.scope.model_dump(), **ids, **fixed)
            )
            answer = f"{company}: {' '.join(chance.choices(TOPICS, k=60))}"
            memory.keep(connection, Summary(run_id=run_id, at=number, status="completed", answer=answer, **ids))


async def measure(count: int) -> tuple[float, int, bool]:
    with tempfile.TemporaryDirectory() as home:
        task = Task(Settings.model_validate({"home": home}), request="What did revenue and pricing do at Vestmark?")
        store_tasks(task, count)
        seconds = []
        for _ in range(REPEATS):
            started = time.process_time()
            background = await recall_background(task, "long", Ledger(), may_show_private=True)
            seconds.append(time.process_time() - started)
        close_databases()
    return statistics.median(seconds), len(background.text), "Vestmark" in background.text


def main() -> None:
    few, many = asyncio.run(measure(100)), asyncio.run(measure(10_000))
    for count, (seconds, characters, found) in (("100", few), ("10,000", many)):
        print(
            f"{count:>6} tasks: {seconds * 1000:.1f} ms of CPU, {characters:,} characters, oldest match found: {found}"
        )
    print(f"Ratios: time {many[0] / few[0]:.2f}, prompt size {many[1] / few[1]:.2f}")


if __name__ == "__main__":
    main()

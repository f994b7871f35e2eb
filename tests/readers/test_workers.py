import asyncio
import math
import os
import re
import signal
import subprocess
import sys
import time

import pytest
from filelock import FileLock

from briefroom.models import InputError, SourceError
from briefroom.readers.limits import check_size
from briefroom.readers.workers import MAX_WORKERS, in_worker

HOLDER = """
import pathlib, time
from filelock import FileLock

def hold(path):
    with FileLock(path):
        pathlib.Path(path + ".held").touch()
        time.sleep(200)
"""
HOLDING_SCRIPT = """
import asyncio, signal, sys, holder
from briefroom.readers.workers import in_worker
# Tests that run in the background inherit an ignored SIGINT.
signal.signal(signal.SIGINT, signal.default_int_handler)
try:
    asyncio.run(in_worker(holder.hold, sys.argv[1], timeout=200))
except KeyboardInterrupt:
    pass
"""


async def test_workers_are_reused_and_bounded():
    processes = set(await asyncio.gather(*(in_worker(os.getpid, timeout=60) for _ in range(20))))
    assert os.getpid() not in processes
    assert len(processes) <= MAX_WORKERS


async def test_a_job_that_prints_does_not_disturb_the_reply():
    assert await in_worker(os.write, 1, b"noise", timeout=60) == 5


async def test_a_crash_or_a_hang_loses_one_job():
    with pytest.raises(SourceError, match="crashed"):
        await in_worker(os._exit, 1, timeout=60)
    with pytest.raises(SourceError, match=r"more than 0\.5 s"):
        await in_worker(re.fullmatch, "(a+)+b", "a" * 99, timeout=0.5)
    assert await in_worker(math.sqrt, 4, timeout=60) == 2


async def test_our_errors_pass_through_and_others_are_named():
    with pytest.raises(InputError, match="limit is 1 MB"):
        await in_worker(check_size, "big.pdf", 2_000_000, 1, timeout=60)
    with pytest.raises(SourceError, match="ValueError"):
        await in_worker(math.sqrt, -1, timeout=60)


def test_an_unguarded_script_runs_once_and_from_several_loops(tmp_path):
    (tmp_path / "script.py").write_text(
        "import asyncio\nfrom briefroom.readers.workers import in_worker, warm_up\nprint('start')\nwarm_up('json')\n"
        "for n in (-1, -2): print(asyncio.run(in_worker(abs, n, timeout=60)))",
        encoding="utf-8",
    )
    done = subprocess.run([sys.executable, "script.py"], capture_output=True, text=True, check=True)
    assert (done.stdout.split(), done.stderr) == (["start", "1", "2"], "")


@pytest.mark.parametrize(
    "stop",
    [
        pytest.param(subprocess.Popen.kill, id="killed"),
        pytest.param(lambda parent: parent.send_signal(signal.SIGINT), id="cancelled"),
    ],
)
def test_a_busy_worker_ends_quietly_when_its_parent_is_killed_or_cancels(tmp_path, stop):
    (tmp_path / "holder.py").write_text(HOLDER, encoding="utf-8")
    (tmp_path / "script.py").write_text(HOLDING_SCRIPT, encoding="utf-8")
    with subprocess.Popen([sys.executable, "script.py", tmp_path / "lock"], stderr=subprocess.PIPE) as parent:
        while not (tmp_path / "lock.held").exists():
            assert parent.poll() is None
            time.sleep(0.02)
        stop(parent)
        assert parent.communicate(timeout=60)[1] == b""
    with FileLock(tmp_path / "lock", timeout=60) as lock:
        assert lock.is_locked


STEPS = """
import time
from briefroom.readers.worker_main import report_progress

def work(pauses):
    for number, pause in enumerate(pauses, 1):
        report_progress(f"page {number}")
        time.sleep(pause)
    return "read"
"""


async def test_each_step_has_the_time_limit_anew_and_the_one_that_passes_it_is_named():
    heard = []
    # Starting a worker must not count against so short a limit.
    await in_worker(exec, STEPS, {}, timeout=60)
    await in_worker(exec, f"{STEPS}\nwork([0.6] * 3)", {}, timeout=1.5, progress=heard.append)
    assert heard == ["page 1", "page 2", "page 3"]
    with pytest.raises(SourceError, match=r"1\.5 s at page 2 and was stopped"):
        await in_worker(exec, f"{STEPS}\nwork([0, 60])", {}, timeout=1.5)

"""A small pool of killable processes, for parsing untrusted documents and other CPU-heavy work.

`multiprocessing` will not do: it imports the caller's `__main__` again, and its pools cannot kill one job.
"""

import asyncio
import atexit
import contextlib
import json
import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any, TypeVar

from briefroom.models import BriefroomError, SourceError
from briefroom.readers import worker_main

T = TypeVar("T")
Progress = Callable[[str], None]

MAX_WORKERS = min(4, max(2, os.cpu_count() or 2))
_NO_CONSOLE: int = getattr(subprocess, "CREATE_NO_WINDOW", 0)


class NoWorkerError(SourceError):
    """The machine is at fault, and not the job."""


class _Worker:
    def __init__(self) -> None:
        paths = json.dumps([str(Path(path).absolute()) for path in sys.path])
        # Its own session, or console, keeps Ctrl-C from reaching it.
        self.process = subprocess.Popen(
            [sys.executable, "-P", worker_main.__file__, paths],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            cwd=Path(sys.executable).parent,
            start_new_session=True,
            creationflags=_NO_CONSOLE,
        )
        _started.append(self)

    def exchange(self, job: bytes, on_step: Callable[[str, float], None]) -> bytes:
        assert self.process.stdin
        assert self.process.stdout
        worker_main.send(self.process.stdin, job)
        while (reply := worker_main.receive(self.process.stdout)).startswith(worker_main.PROGRESS):
            on_step(*pickle.loads(reply.removeprefix(worker_main.PROGRESS)))
        return reply

    def close(self) -> None:
        with contextlib.suppress(ValueError):
            _started.remove(self)
        self.process.kill()
        with contextlib.suppress(OSError, ValueError):
            self.process.communicate()


_started: list[_Worker] = []
_idle: list[_Worker] = []
_idle_lock = threading.Lock()
# Each thread waits on one process, so the threads bound the processes and queue the jobs of every event loop.
_waiters = ThreadPoolExecutor(MAX_WORKERS, thread_name_prefix="briefroom-worker")


class _Job:
    def __init__(
        self, function: Callable[..., Any], args: tuple[Any, ...], seconds: float, progress: Progress | None = None
    ) -> None:
        self._call = (function, args)
        self._seconds = seconds
        self._progress, self._step = progress, ""
        self._clock: threading.Timer | None = None
        self._lock = threading.Lock()
        self._worker: _Worker | None = None
        self._stopped = False

    def run(self) -> Any:
        job = pickle.dumps((self._seconds, pickle.dumps(self._call)))
        with self._lock:
            if self._stopped:
                return None
            worker = self._worker = _take_worker()
        self._begin_step("", self._seconds)
        try:
            reply = worker.exchange(job, self._begin_step)
        except (OSError, EOFError):
            reply = b""
        assert self._clock
        self._clock.cancel()
        self._clock = None  # It refers to the job, and that cycle would keep a large document in memory.
        with self._lock:
            self._worker = None
        if self._stopped or not reply:
            worker.close()
            at = f" at {self._step}" if self._step else ""
            seconds = round(self._seconds, 1)
            late = f"The work took more than {seconds:g} s{at} and was stopped (execution.parse_timeout_seconds)."
            raise SourceError(late if self._stopped else f"The worker process crashed{at}.")
        with _idle_lock:
            _idle.append(worker)
        return _outcome(reply)

    def _begin_step(self, step: str, seconds: float) -> None:
        if self._clock:
            self._clock.cancel()
        self._step, self._seconds, self._clock = step, seconds, threading.Timer(seconds, self.stop)
        self._clock.daemon = True
        self._clock.start()
        if step and self._progress:
            self._progress(step)

    def stop(self) -> None:
        with self._lock:
            self._stopped = True
            if self._worker:
                self._worker.process.kill()


async def in_worker(
    function: Callable[..., T],
    *args: Any,
    timeout: float,  # noqa: ASYNC109 - it kills
    progress: Progress | None = None,
) -> T:
    """Call a module-level function in another process. Time spent waiting for a free worker does not count.

    A `BriefroomError` passes through. Any other failure, a crash or a time-out raises `SourceError`.
    The limit holds for each step that the function names with `report_progress`; `progress` is told of them, in the
    caller's event loop.
    """
    loop = asyncio.get_running_loop()

    def pass_on(step: str) -> None:
        with contextlib.suppress(RuntimeError):  # The loop of a cancelled job may have closed.
            loop.call_soon_threadsafe(progress or str, step)

    job = _Job(function, args, timeout, progress and pass_on)
    try:
        result: T = await loop.run_in_executor(_waiters, job.run)
    except BaseException:
        job.stop()
        raise
    return result


def in_worker_blocking(function: Callable[..., T], *args: Any, timeout: float) -> T:
    result: T = _Job(function, args, timeout).run()
    return result


def warm_up(*modules: str) -> None:
    """Start a worker and import `modules` in it, without waiting, so that the first job finds it ready."""
    if not _has_worker():
        _waiters.submit(_start_idle, modules)


def _has_worker() -> bool:
    """A busy one counts: it is likely to be free again before another has loaded."""
    return any(worker.process.poll() is None for worker in list(_started))


def _start_idle(modules: tuple[str, ...]) -> None:
    with _idle_lock:
        if not _has_worker():
            _idle.append(_Worker())
            assert _idle[0].process.stdin
            worker_main.send(_idle[0].process.stdin, pickle.dumps((None, ("briefroom.models", *modules))))


def _take_worker() -> _Worker:
    with _idle_lock:
        while _idle:
            worker = _idle.pop()
            if worker.process.poll() is None:
                return worker
            worker.close()
    try:
        return _Worker()
    except OSError as error:
        raise NoWorkerError(f"A worker process could not be started: {error.strerror}.") from None


def _outcome(reply: bytes) -> Any:
    succeeded, value = pickle.loads(reply)
    if succeeded:
        return value
    raise value if isinstance(value, BriefroomError) else SourceError(f"The worker process failed ({value}).")


@atexit.register
def stop_idle_workers() -> None:
    with _idle_lock:
        while _idle:
            _idle.pop().close()

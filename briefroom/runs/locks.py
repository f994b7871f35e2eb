"""Whether a run is being worked on now. The system frees a lock when its process dies, however it dies."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from briefroom.models import InputError


@contextmanager
def working_on(home: Path, run_id: str) -> Iterator[None]:
    lock = _lock(home, run_id)
    try:
        lock.acquire(timeout=0.3)
    except Timeout:
        raise InputError(f"Run {run_id[:8]} is still going on in another process.") from None
    try:
        yield
    finally:
        lock.release()
        with suppress(OSError):
            Path(lock.lock_file).unlink()


def is_worked_on(home: Path, run_id: str) -> bool:
    lock = _lock(home, run_id)
    if not Path(lock.lock_file).exists():
        return False
    try:
        with lock.acquire(blocking=False):
            return False
    except Timeout:
        return True


def _lock(home: Path, run_id: str) -> FileLock:
    return FileLock(home / "running" / f"{run_id}.lock", thread_local=False)

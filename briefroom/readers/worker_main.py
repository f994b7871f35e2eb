"""The program that a worker process runs. It starts on the standard library alone."""

import contextlib
import faulthandler
import gc
import importlib
import json
import os
import pickle
import queue
import signal
import sys
import threading
from typing import IO

_LENGTH_BYTES = 8
_GRACE_SECONDS = 2
_OBJECTS_BETWEEN_COLLECTIONS = 100_000
PROGRESS = b"+"
"""Opens a message that is not yet the job's outcome."""

# The pipe for replies, and the time limit, of the job that this process is running.
_running: list[tuple[IO[bytes], float]] = []


def report_progress(step: str, time_factor: float = 1) -> None:
    """Names the step that a job now starts, which gets the job's time limit anew, times `time_factor`.

    Outside a worker it does nothing.
    """
    for replies, seconds in _running:
        _watch(seconds * time_factor)
        send(replies, PROGRESS + pickle.dumps((step, seconds * time_factor)))


def _watch(seconds: float) -> None:
    """This watchdog needs no GIL, so it ends even an orphan that is stuck in C code."""
    faulthandler.dump_traceback_later(seconds + _GRACE_SECONDS, exit=True)


def send(pipe: IO[bytes], message: bytes) -> None:
    pipe.write(len(message).to_bytes(_LENGTH_BYTES))
    pipe.write(message)
    pipe.flush()


def receive(pipe: IO[bytes]) -> bytes:
    length = int.from_bytes(pipe.read(_LENGTH_BYTES))
    message = pipe.read(length)
    if not message or len(message) < length:
        raise EOFError
    return message


def _listen(pipe: IO[bytes], jobs: queue.SimpleQueue[bytes]) -> None:
    with contextlib.suppress(EOFError, OSError):
        while True:
            jobs.put(receive(pipe))
    # The pipe closes when the parent ends, however it ends.
    os._exit(0)


def _run(call: bytes) -> bytes:
    from briefroom.models import BriefroomError

    try:
        function, args = pickle.loads(call)
        return pickle.dumps((True, function(*args)))
    except BriefroomError as error:
        return pickle.dumps((False, error))
    except Exception as error:
        return pickle.dumps((False, type(error).__name__))


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # A parser keeps most of what it makes until its job ends, so looking for cycles often is wasted time.
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    sys.path[:] = json.loads(sys.argv[1])
    # The pipes move to private descriptors, so that a library that prints or reads cannot disturb them.
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    for descriptor in (0, 1):
        os.dup2(os.open(os.devnull, os.O_RDWR), descriptor)
    # Parsers import this module by its name, and must reach this copy of it.
    sys.modules["briefroom.readers.worker_main"] = sys.modules[__name__]
    jobs: queue.SimpleQueue[bytes] = queue.SimpleQueue()
    threading.Thread(target=_listen, args=(requests, jobs), daemon=True).start()
    while True:
        seconds, job = pickle.loads(jobs.get())
        if seconds is None:
            for module in job:
                importlib.import_module(module)
            continue
        _running[:] = [(replies, seconds)]
        _watch(seconds)
        reply = _run(job)
        faulthandler.cancel_dump_traceback_later()
        send(replies, reply)


if __name__ == "__main__":
    main()

"""Servers and workers as real processes, and waiting for what they do."""

import re
import subprocess
import tempfile
import time
from pathlib import Path

from tests.support.command import command


def eventually(check, seconds=90):
    deadline = time.monotonic() + seconds
    while not (found := check()):
        assert time.monotonic() < deadline, "it did not happen in time"
        time.sleep(0.05)
    return found


class Processes:
    """Kills whatever it started when it is left."""

    def __enter__(self):
        self._folder, self._logs = tempfile.TemporaryDirectory(), {}
        return self

    def __exit__(self, *_):
        for process in self._logs:
            process.kill()
            process.wait()
        self._folder.cleanup()

    def start(self, arguments):
        path = Path(self._folder.name, f"{len(self._logs)}.log")
        with path.open("wb") as log:
            process = subprocess.Popen(arguments, stdin=subprocess.DEVNULL, stdout=log, stderr=log)
        self._logs[process] = path
        return process

    def log(self, process):
        return self._logs[process].read_text(encoding="utf-8", errors="replace")

    def said(self, process, pattern):
        eventually(lambda: re.search(pattern, self.log(process)) or process.poll() is not None)
        found = re.search(pattern, self.log(process))
        assert found, self.log(process)
        return found

    def server(self, arguments=None):
        """The process and its address."""
        process = self.start(arguments or command("serve", "--port", 0))
        return process, self.said(process, r"(http://\S+)/v1")[1]

    def workers(self, count):
        started = [self.start(command("worker")) for _ in range(count)]
        for process in started:
            self.said(process, "is ready")
        return started

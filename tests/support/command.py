"""Running the command line as a user does, in a process of its own."""

import atexit
import multiprocessing
import os
import runpy
import subprocess
import sys
import tempfile
from pathlib import Path

_processes = multiprocessing.get_context("forkserver" if sys.platform == "linux" else "spawn")
# Importing is most of a short command's time, so the process that the others are forked from has done it already.
_processes.set_forkserver_preload(["briefroom.cli.app", "briefroom.sgr_agent", "briefroom.executors"])
_STREAMS = ("stdin", "stdout", "stderr")


def command(*arguments):
    return [sys.executable, "-m", "briefroom", *map(str, arguments)]


def briefroom_anew(*arguments, stdin="", **options):
    """In a new interpreter, which also shows that the command imports all that it needs."""
    return subprocess.run(command(*arguments), input=stdin, capture_output=True, encoding="utf-8", **options)


def briefroom(*arguments, stdin=""):
    return run_module("briefroom", *arguments, stdin=stdin)


def run_module(module, *arguments, stdin=""):
    """As `python -m` would, with this process's environment and current folder."""
    arguments = [module, *map(str, arguments)]
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "stdin").write_text(stdin, "utf-8")
        process = _processes.Process(target=_run_module, args=(arguments, dict(os.environ), Path.cwd(), folder))
        process.start()
        try:
            process.join()
        finally:
            process.kill()
        stdout, stderr = (Path(folder, name).read_text("utf-8") for name in _STREAMS[1:])
    return subprocess.CompletedProcess(arguments, process.exitcode, stdout, stderr)


def _run_module(arguments, environment, current_folder, folder):
    os.environ.clear()
    os.environ.update(environment)
    os.chdir(current_folder)
    for number, name in enumerate(_STREAMS):
        mode = "r" if name == "stdin" else "w"
        with Path(folder, name).open(mode) as file:
            os.dup2(file.fileno(), number)
        setattr(sys, name, open(number, mode, encoding="utf-8", closefd=False))  # noqa: SIM115 - open until the end
    sys.argv = arguments
    try:
        runpy.run_module(arguments[0], run_name="__main__", alter_sys=True)
    finally:
        atexit._run_exitfuncs()

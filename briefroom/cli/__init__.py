"""The command line. Commands import what they need only when they run, which keeps start-up short."""

import atexit
import gc
import io
import os
import sys

from briefroom import __version__

OBJECTS_BETWEEN_COLLECTIONS = 100_000


def main() -> None:
    if sys.argv[1:] == ["--version"]:
        print(f"briefroom {__version__}")
        return
    for stream in (sys.stdout, sys.stderr):
        # A pipe on Windows, or a non-UTF-8 locale, cannot otherwise take a Russian answer.
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=stream.encoding if stream.isatty() else "utf-8", errors="replace")
    # Nearly all that imports make lives until the end, so looking for cycles in it often, or at exit, is wasted time.
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    atexit.register(gc.freeze)
    # A plugin would see every record, and looking for one reads the metadata of every installed package.
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")

    from briefroom.cli.app import run

    run()

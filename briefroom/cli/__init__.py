"""The command line. Commands import what they need only when they run, which keeps start-up short."""

import io
import sys

from briefroom import __version__


def main() -> None:
    if sys.argv[1:] == ["--version"]:
        print(f"briefroom {__version__}")
        return
    for stream in (sys.stdout, sys.stderr):
        # A pipe on Windows, or a non-UTF-8 locale, cannot otherwise take a Russian answer.
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=stream.encoding if stream.isatty() else "utf-8", errors="replace")

    from briefroom.cli.app import run

    run()

"""Running the command line as a user does, in a process of its own."""

import subprocess
import sys


def command(*arguments):
    return [sys.executable, "-m", "briefroom", *map(str, arguments)]


def briefroom(*arguments, stdin="", **options):
    return subprocess.run(command(*arguments), input=stdin, capture_output=True, encoding="utf-8", **options)

"""Runs a task, and dies without warning at one journal position: crash.py REQUEST POSITION before|after."""

import os
import signal
import sys

from briefroom import ResearchAssistantAgent
from briefroom.runs.run import Run
from briefroom.store.journal import Journal

request, position, moment = sys.argv[1], int(sys.argv[2]), sys.argv[3]
append, write = Journal.append, Run._write


def die():
    os.kill(os.getpid(), getattr(signal, "SIGKILL", signal.SIGTERM))


def append_and_die_before_the_commit(self, connection, event, *rest):
    append(self, connection, event, *rest)
    if event.position == position:
        die()


def write_and_die(self, events, *rest):
    write(self, events, *rest)
    if events[-1].position >= position:
        die()


if moment == "before":
    Journal.append = append_and_die_before_the_commit
else:
    Run._write = write_and_die
ResearchAssistantAgent().execute_task(request)

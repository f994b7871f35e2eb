"""Keeps what this release stores, for later ones to open: python -m tests.store.releases.make"""

import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

from briefroom import ResearchAssistantAgent, __version__, load_settings
from briefroom.privacy.term_lists import Edit, TermLists
from briefroom.records.importing import import_file
from briefroom.store.database import close_databases
from briefroom.store.users import Users
from briefroom.task import Task

WORKSPACE = "$WORKSPACE"
RECORDS = b"Name,Revenue 2025 (EUR m),Internal projects\nFjell AB,40,Quillback\n"


def fill(folder):
    (folder / "workspace").mkdir()
    (folder / "workspace" / "depot.txt").write_text("The Bergen depot handles 7,400 parcels a day.")
    settings = load_settings(overrides={"home": folder / "home", "workspace": folder / "workspace"})
    task = Task(settings)
    import_file(task, "accounts.csv", RECORDS)
    TermLists(task).edit(listed=Edit(after=["Narwhal"]))
    Users(task.database).add("first", "correct horse")
    for session, request in (
        ("briefed", "Briefing for Fjell AB"),
        ("answered", "How many parcels does the Bergen depot handle, according to my files?"),
        ("waiting", "Create a folder named deals"),
    ):
        ResearchAssistantAgent(settings, session_id=session).execute_task(request, offline=True)
    close_databases()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        fill(Path(scratch))
        with closing(sqlite3.connect(Path(scratch, "home", "briefroom.db"))) as connection:
            dump = "\n".join(connection.iterdump()).replace(str(Path(scratch, "workspace")), WORKSPACE)
    Path(__file__).with_name(f"{__version__}.sql").write_text(f"{dump}\n", "utf-8", newline="\n")

"""Keeps what this release stores, for later ones to open: python -m tests.store.releases.make [NAME]

It writes the database to NAME.sql, and the settings, documents and interface to the folder NAME. It uses only what
0.1.0 had, so a copy of it also runs in a checkout of that release.
"""

import hashlib
import os
import re
import shutil
import sqlite3
import subprocess
import sys
import tempfile
from contextlib import chdir, closing
from pathlib import Path

from briefroom import ROOT, ResearchAssistantAgent, __version__, load_settings
from briefroom.store.database import close_databases
from briefroom.store.terms import add_terms
from briefroom.store.users import Users
from briefroom.task import Task
from tests.store.releases.interface import interface
from tests.support.company_sources import CompanySources
from tests.support.scripted_model import ScriptedModel, call, refusal
from tests.support.server import LoopbackServer

RECORDS = b"Name,Revenue 2025 (EUR m),Internal projects\nFjell AB,40,Quillback\n"
HOUSE_RULE = "Write in British English."
# The fictional sources stand behind a proxy, which gives them addresses that are the same in every run.
CONFIG = """\
sources:
  contact: Test Desk desk@example.com
  edgar_url: http://sources.example/sec
  edgar_data_url: http://sources.example/sec
  wikidata_url: http://sources.example/wikidata
  wikipedia_url: http://sources.example/wikipedia/{lang}
tavily:
  api_key: tvly-test
  base_url: http://sources.example/tavily
search:
  provider: tavily
privacy:
  terms: [Puffin]
"""
LOOK_UP = [call("get_company_info", company_name="Halden Robotics")]
QUESTION = [call("clarification", questions=["Which year?"])]


def stand_ins(workspace):
    """What a sample has in place of the workspace's path, and of the digest by which the history of files knows it."""
    return {"$WORKSPACE": str(workspace), "$ROOT": hashlib.sha256(os.fsencode(workspace)).hexdigest()}


def serve_sources(server):
    """Returns the variables that lead to them."""
    CompanySources(server)
    server.routes["/tavily/search"] = {"results": []}
    proxies = {"http_proxy": server.url, "https_proxy": server.url, "no_proxy": "127.0.0.1"}
    return proxies | {name.upper(): value for name, value in proxies.items()}


def fill(folder, model):
    (folder / "workspace").mkdir()
    (folder / "workspace" / "depot.txt").write_text("The Bergen depot handles 7,400 parcels a day.")
    (folder / "config.yaml").write_text(CONFIG, "utf-8")
    prompts = (ROOT / "prompts.yaml").read_text("utf-8")
    (folder / "prompts.yaml").write_text(
        prompts.replace("  template: |\n", f"  template: |\n    {HOUSE_RULE}\n", 1), "utf-8"
    )
    os.environ.update(BRIEFROOM_HOME=str(folder / "home"), BRIEFROOM_WORKSPACE=str(folder / "workspace"))
    settings = load_settings()
    task = Task(settings)
    (folder / "accounts.csv").write_bytes(RECORDS)
    subprocess.run([sys.executable, "-m", "briefroom", "companies", "import", "accounts.csv"], check=True)
    with task.database.write() as connection:
        add_terms(connection, task.scope, ["Narwhal"], "listed")
    Users(task.database).add("first", "correct horse")
    for session, request in (
        ("briefed", "Briefing for Fjell AB"),
        ("answered", "How many parcels does the Bergen depot handle, according to my files?"),
        ("waiting", "Create a folder named deals"),
    ):
        ResearchAssistantAgent(settings, session_id=session).execute_task(request, offline=True)
    ResearchAssistantAgent(settings, session_id="filer").execute_task("Generate a company briefing for Halden Robotics")

    os.environ.update(BRIEFROOM_OPENAI__BASE_URL=model.base_url, BRIEFROOM_OPENAI__MODEL="scripted")
    for session, last_round in (("broken off", refusal("The key was revoked.", 401)), ("asked", QUESTION)):
        model.rounds = [LOOK_UP, last_round]
        agent = ResearchAssistantAgent(load_settings(), session_id=session, client="Vestmark Port")
        agent.execute_task("What was the revenue of Halden Robotics?")
    (folder / "interface.txt").write_text("".join(f"{line}\n" for line in interface(settings)), "utf-8")
    close_databases()


def dump_of(connection):
    """SQLite's own dump of a full-text table cannot be read back. The next search makes the workspace's index anew."""
    schema = connection.execute(
        "SELECT sql || ';' FROM sqlite_master WHERE sql NOT LIKE 'CREATE TABLE ''%' ORDER BY rowid"
    )
    is_row = re.compile('INSERT INTO "(?!indexed_|passage_search)').match
    return "\n".join(
        ["BEGIN;", *(sql for (sql,) in schema.fetchall()), *filter(is_row, connection.iterdump()), "COMMIT;"]
    )


def main(name=__version__):
    sample = Path(__file__).resolve().with_name(name)
    with tempfile.TemporaryDirectory() as scratch, chdir(scratch), LoopbackServer() as server, ScriptedModel() as model:
        os.environ.update(serve_sources(server))
        fill(folder := Path(scratch), model)
        with closing(sqlite3.connect(folder / "home" / "briefroom.db")) as connection:
            dump = dump_of(connection)
        for stand_in, value in stand_ins(folder / "workspace").items():
            dump = dump.replace(value, stand_in)
        shutil.copytree(folder, sample, ignore=shutil.ignore_patterns("home", "accounts.csv"))
    sample.with_name(f"{name}.sql").write_text(f"{dump}\n", "utf-8", newline="\n")


if __name__ == "__main__":
    main(*sys.argv[1:])

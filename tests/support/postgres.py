"""A real PostgreSQL server on loopback, in a temporary folder."""

import os
import re
import shutil
import signal
import socket
import subprocess
import tempfile
import time
import uuid
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path

import pytest

START_SECONDS = 60
_UNPRIVILEGED = 65534
_SETTINGS = ("listen_addresses=127.0.0.1", "unix_socket_directories=", "max_connections=200", "jit=off")


def why_missing():
    if not (find_spec("psycopg") and find_spec("dbos")):
        return "needs the team extra"
    return "" if shutil.which("initdb") else "needs PostgreSQL: put the folder of initdb on PATH"


class Postgres:
    def __init__(self, port):
        self._address = f"postgresql://briefroom@127.0.0.1:{port}"

    def new_database(self):
        name = f"test_{uuid.uuid4().hex}"
        self.execute(f"CREATE DATABASE {name}")
        return f"{self._address}/{name}"

    def execute(self, statement):
        import psycopg

        with psycopg.connect(f"{self._address}/postgres", autocommit=True, connect_timeout=5) as connection:
            connection.execute(statement)


@contextmanager
def running_postgres(*, durable=False):
    with tempfile.TemporaryDirectory(prefix="pg") as temporary:
        folder, programs, user = Path(temporary), Path(shutil.which("initdb")).resolve().parent, {}
        if hasattr(os, "geteuid") and os.geteuid() == 0:
            # PostgreSQL refuses to run as root.
            user = {"user": _UNPRIVILEGED, "group": _UNPRIVILEGED, "extra_groups": []}
            os.chown(folder, _UNPRIVILEGED, _UNPRIVILEGED)
            if not all(parent.stat().st_mode & 0o001 for parent in (programs, *programs.parents)):
                programs = _copy_within_reach(programs, folder / "p")
        options = {"cwd": folder, "stdout": subprocess.DEVNULL, **user}
        initdb = ["-D", "data", "-U", "briefroom", "-A", "trust", "-E", "UTF8", "--no-locale", "--no-sync"]
        subprocess.run([programs / "initdb", *initdb], check=True, **options)
        with socket.create_server(("127.0.0.1", 0)) as probe:
            port = probe.getsockname()[1]
        settings = [f"--{setting}" for setting in (*_SETTINGS, f"port={port}", f"fsync={durable}")]
        with (folder / "log").open("wb") as log:
            server = subprocess.Popen([programs / "postgres", "-D", "data", *settings], stderr=log, **options)
        try:
            yield _when_ready(Postgres(port), server, folder / "log")
        finally:
            server.send_signal(getattr(signal, "SIGQUIT", signal.SIGTERM))
            server.wait()


@pytest.fixture(scope="session")
def postgres():
    if reason := why_missing():
        pytest.skip(reason)
    with running_postgres() as server:
        yield server


@pytest.fixture
def on_postgres(postgres, configure):
    """Points the settings at a new, empty database."""
    configure(database__url=postgres.new_database())


def _when_ready(postgres, server, log):
    import psycopg

    deadline = time.monotonic() + START_SECONDS
    while server.poll() is None and time.monotonic() < deadline:
        try:
            postgres.execute("SELECT 1")
            return postgres
        except psycopg.OperationalError:
            time.sleep(0.05)
    raise RuntimeError(f"PostgreSQL did not start: {log.read_text(encoding='utf-8')}")


def _copy_within_reach(programs, target):
    """An installation in root's own folder is closed to other users, so they get a copy of what the server needs."""

    def output(*command):
        return subprocess.run(command, check=True, capture_output=True, encoding="utf-8").stdout

    prefix = programs.parent
    shared, modules = map(Path, output(programs / "pg_config", "--sharedir", "--pkglibdir").splitlines())
    binaries = [programs / "initdb", programs / "postgres"]
    libraries = [Path(os.path.normpath(path)) for path in re.findall(r"=> (/\S+)", output("ldd", *binaries))]
    needed = [*binaries, *libraries, modules / "plpgsql.so", modules / "dict_snowball.so", *shared.rglob("*")]
    for path in {path for path in needed if path.is_relative_to(prefix) and path.is_file()}:
        copy = target / path.relative_to(prefix)
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(path, copy)
    # conda's build has its folder written into the programs. Slashes pad the new one to the same length.
    old, new = os.fsencode(prefix), os.fsencode(target)
    for copy in (target / binary.relative_to(prefix) for binary in binaries if len(new) <= len(old)):
        copy.write_bytes(copy.read_bytes().replace(old, new.ljust(len(old), b"/")))
    return target / programs.name

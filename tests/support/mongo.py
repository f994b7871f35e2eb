"""A real mongod on a loopback port of its own."""

import shutil
import socket
import subprocess
import uuid
from contextlib import contextmanager

import pymongo
import pytest

from briefroom.records.mongo_connection import close_clients


@contextmanager
def running_mongod(folder, *options):
    if not shutil.which("mongod"):
        pytest.skip("needs mongod on PATH")
    with socket.socket() as free:
        free.bind(("127.0.0.1", 0))
        port = free.getsockname()[1]
    command = ["mongod", "--dbpath", str(folder), "--bind_ip", "127.0.0.1", "--port", str(port), *options]
    process = subprocess.Popen([*command, "--wiredTigerCacheSizeGB", "0.25"], stdout=subprocess.DEVNULL)
    try:
        with pymongo.MongoClient("127.0.0.1", port, serverSelectionTimeoutMS=60_000) as client:
            client.admin.command("ping")
            yield client
    finally:
        close_clients()
        process.kill()
        process.wait()


@pytest.fixture(scope="module")
def mongod(tmp_path_factory):
    with running_mongod(tmp_path_factory.mktemp("mongod")) as client:
        yield client


@pytest.fixture
def collection(mongod, configure):
    """An empty collection, with the settings pointing at it."""
    name = f"companies_{uuid.uuid4().hex}"
    configure(mongo__host="127.0.0.1", mongo__port=mongod.address[1], mongo__collection=name)
    return mongod["research_assistant"][name]

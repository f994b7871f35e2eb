"""`./run` with no uv, on a small project whose packages only a firm's mirror has."""

import os
import shutil
import subprocess
import sys
import zipfile

import pytest

from briefroom import ROOT
from scripts.bootstrap import UV

BACKEND = """
import shutil

def build_editable(folder, *_, **__):
    return shutil.copy("project-1-py3-none-any.whl", folder).rpartition("/")[2]
"""


def wheel(folder, name, files, version="1"):
    path, info = folder / f"{name}-{version}-py3-none-any.whl", f"{name}-{version}.dist-info"
    with zipfile.ZipFile(path, "w") as archive:
        for file, text in files.items():
            entry = zipfile.ZipInfo(file)
            entry.external_attr = 0o100755 << 16
            archive.writestr(entry, text)
        archive.writestr(f"{info}/METADATA", f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}\n")
        archive.writestr(f"{info}/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n")
        archive.writestr(f"{info}/RECORD", "")
    return path


def publish(server, path):
    server.routes[f"/simple/{path.name.partition('-')[0]}/"] = f'<a href="/{path.name}">{path.name}</a>'
    server.routes[f"/{path.name}"] = path.read_bytes()


@pytest.mark.skipif(os.name == "nt" or not shutil.which("uv"), reason="needs uv on PATH, and a POSIX shell")
def test_set_up_uses_pips_mirror_shows_its_steps_and_names_what_failed(tmp_path, server):
    project = tmp_path / "project"
    shutil.copytree(ROOT / "scripts", project / "scripts")
    (project / "briefroom").mkdir()
    for name, text in {
        "briefroom/__main__.py": "import ferry; print(ferry.NAME)",
        "backend.py": BACKEND,
        "pyproject.toml": '[build-system]\nrequires = []\nbuild-backend = "backend"\nbackend-path = ["."]\n',
        "requirements.txt": "# Pins\nferry==1\n",
        "requirements-dev.txt": "",
    }.items():
        (project / name).write_text(text)
    wheel(project, "project", {"project.pth": str(project)})
    (tmp_path / "pip.conf").write_text(f"[install]\nindex-url = {server.url}/simple\nextra-index-url =\n")
    environment = {name: value for name, value in os.environ.items() if not name.startswith(("PIP_", "UV_"))}
    environment |= {"PATH": "", "PIP_CONFIG_FILE": str(tmp_path / "pip.conf"), "PIP_NO_CACHE_DIR": "1"}

    def run():
        command = [sys.executable, project / "scripts" / "bootstrap.py", "run", "--version"]
        return subprocess.run(command, env=environment, capture_output=True, encoding="utf-8")

    failed = run()
    assert (failed.returncode, failed.stdout) == (1, "")
    assert "ferry==1\nSet-up failed at: Installing packages with pip" in failed.stderr

    version = UV.partition("==")[2]
    launcher = {f"uv-{version}.data/scripts/uv": f'#!/bin/sh\nexec "{shutil.which("uv")}" "$@"\n'}
    publish(server, wheel(tmp_path, "uv", launcher, version))
    publish(server, wheel(tmp_path, "ferry", {"ferry.py": "NAME = 'Ferry'"}))
    done = run()
    assert (done.returncode, done.stdout) == (0, "Ferry\n"), done.stderr
    assert "  Installing packages\n" in done.stderr
    assert server.requests_to("/ferry-")[-1].headers["user-agent"].startswith("uv/")
    assert list(project.glob(".venv/**/ferry.*.pyc"))
    assert run().stderr == ""

    # uv would not keep to this rule, so pip does the work.
    environment["PIP_ONLY_BINARY"] = "ferry"
    (project / "requirements.txt").write_text("ferry==2\n")
    publish(server, wheel(tmp_path, "ferry", {"ferry.py": "NAME = 'New ferry'"}, "2"))
    assert run().stdout == "New ferry\n"
    assert server.requests_to("/ferry-")[-1].headers["user-agent"].startswith("pip/")

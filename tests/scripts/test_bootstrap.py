"""`./run` with no uv, on a small project whose packages only a firm's mirror has."""

import os
import shutil
import subprocess
import sys
import zipfile

from briefroom import ROOT

BACKEND = """
import shutil

def build_editable(folder, *_, **__):
    return shutil.copy("project-1-py3-none-any.whl", folder).rpartition("/")[2]
"""


def wheel(folder, name, files):
    path, info = folder / f"{name}-1-py3-none-any.whl", f"{name}-1.dist-info"
    with zipfile.ZipFile(path, "w") as archive:
        for file, text in files.items():
            archive.writestr(file, text)
        archive.writestr(f"{info}/METADATA", f"Metadata-Version: 2.1\nName: {name}\nVersion: 1\n")
        archive.writestr(f"{info}/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n")
        archive.writestr(f"{info}/RECORD", "")
    return path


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
    ferry = wheel(tmp_path, "ferry", {"ferry.py": "NAME = 'Ferry'"})
    (tmp_path / "pip.conf").write_text(f"[install]\nindex-url = {server.url}/simple\nextra-index-url =\n")
    environment = {name: value for name, value in os.environ.items() if not name.startswith("PIP_")}
    environment |= {"PATH": "", "PIP_CONFIG_FILE": str(tmp_path / "pip.conf"), "PIP_NO_CACHE_DIR": "1"}

    def run():
        command = [sys.executable, project / "scripts" / "bootstrap.py", "run", "--version"]
        return subprocess.run(command, env=environment, capture_output=True, encoding="utf-8")

    failed = run()
    assert (failed.returncode, failed.stdout) == (1, "")
    assert "No matching distribution found for ferry==1\nSet-up failed at: Downloading packages." in failed.stderr

    server.routes["/simple/ferry/"] = f'<a href="/{ferry.name}">{ferry.name}</a>'
    server.routes[f"/{ferry.name}"] = ferry.read_bytes()
    done = run()
    assert (done.returncode, done.stdout) == (0, "Ferry\n"), done.stderr
    assert "  Downloading packages\n" in done.stderr
    assert list(project.glob(".venv/**/ferry.*.pyc"))
    assert run().stderr == ""

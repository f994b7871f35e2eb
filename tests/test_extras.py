"""The command that an error gives for an extra is run, in an environment of its own and with no index."""

import os
import re
import shlex
import shutil
import subprocess
import sys
import zipfile

import pytest

from briefroom import ROOT, extras
from briefroom.models import InputError
from briefroom.settings import load_settings
from briefroom.team import ensure_queue_available

METADATA = """Metadata-Version: 2.1
Name: briefroom
Version: 0.2.0
Requires-Dist: absent
Requires-Dist: scanner<2,>=1; extra == 'ocr'
Requires-Dist: absent-too; extra == 'team'
"""


def commands_in(message):
    return re.findall("`(.*?)`", message)


def write_wheel(folder):
    with zipfile.ZipFile(folder / "scanner-1.0-py3-none-any.whl", "w") as wheel:
        wheel.writestr("scanner.py", "print('installed')")
        wheel.writestr("scanner-1.0.dist-info/METADATA", "Metadata-Version: 2.1\nName: scanner\nVersion: 1.0\n")
        wheel.writestr("scanner-1.0.dist-info/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n")
        wheel.writestr("scanner-1.0.dist-info/RECORD", "")


@pytest.mark.skipif(os.name == "nt", reason="the commands are given to a POSIX shell")
@pytest.mark.parametrize("installer", ["uv", "ensurepip"])
def test_the_command_installs_into_an_environment_with_no_pip_and_a_space_in_its_path(tmp_path, installer):
    if installer == "uv" and not shutil.which("uv"):
        pytest.skip("needs uv")
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", place := tmp_path / "my tools"], check=True)
    python, packages = place / "bin" / "python", next(place.glob("lib/*/site-packages"))
    for name, text in {
        "briefroom/__init__.py": (ROOT / "briefroom" / "__init__.py").read_text("utf-8"),
        "briefroom/extras.py": (ROOT / "briefroom" / "extras.py").read_text("utf-8"),
        "briefroom/models.py": "",
        "briefroom-0.2.0.dist-info/METADATA": METADATA,
    }.items():
        (packages / name).parent.mkdir(exist_ok=True)
        (packages / name).write_text(text, "utf-8")
    write_wheel(tmp_path)
    environment = {
        "PATH": os.environ["PATH"] if installer == "uv" else str(tmp_path),
        **dict.fromkeys(["PIP_NO_INDEX", "UV_OFFLINE", "UV_NO_CACHE", "UV_NO_CONFIG"], "1"),
        **dict.fromkeys(["PIP_FIND_LINKS", "UV_FIND_LINKS"], str(tmp_path)),
    }

    def run(*command):
        return subprocess.run(command, env=environment, check=True, capture_output=True, text=True).stdout

    message = run(python, "-c", "from briefroom.extras import how_to_install; print(how_to_install('ocr'))")
    assert installer in commands_in(message)[0]
    for command in commands_in(message):
        run("/bin/sh", "-c", command)
    assert run(python, "-c", "import scanner") == "installed\n"


@pytest.mark.skipif(os.name == "nt", reason="the command is split as a POSIX shell does")
def test_in_a_clone_an_error_names_the_running_python_and_the_clone(monkeypatch, configure):
    configure(database__url="postgresql://localhost/briefroom")
    monkeypatch.setattr("briefroom.team.find_spec", lambda _: None)
    monkeypatch.setattr(extras, "find_spec", lambda name: name == "pip")
    with pytest.raises(InputError) as raised:
        ensure_queue_available(load_settings())
    [command] = commands_in(str(raised.value))
    assert shlex.split(command) == [sys.executable, "-m", "pip", "install", "-e", f"{ROOT}[team]"]

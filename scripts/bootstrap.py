"""Makes or refreshes .venv, then runs Briefroom or its checks. It runs on any Python 3, and needs no package."""

from __future__ import annotations

import hashlib
import os
import platform
import shutil
import signal
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
STAMP = VENV / "briefroom-installed"
VERSIONS = ("3.13", "3.12", "3.11")
# Chainlit's grpcio and Tavily's tiktoken have no wheels for an ARM Python on Windows.
ON_ARM_WINDOWS = os.name == "nt" and platform.machine() == "ARM64"
REQUIREMENTS = {"run": "requirements.txt", "check": "requirements-dev.txt"}


def is_supported(python: list[str]) -> bool:
    version = "import sys, sysconfig; print('%d.%d' % sys.version_info[:2], sysconfig.get_platform())"
    try:
        probe = subprocess.run([*python, "-c", version], capture_output=True)
    except OSError:
        return False
    number, _, system = probe.stdout.decode().strip().partition(" ")
    return number in VERSIONS and system != "win-arm64"


def make_venv(uv: str | None) -> None:
    candidates = [[sys.executable], *([f"python{v}"] for v in VERSIONS), *(["py", f"-{v}"] for v in VERSIONS)]
    python = next(filter(is_supported, candidates), None)
    if uv:
        any_version = "cpython-3.13-windows-x86_64" if ON_ARM_WINDOWS else ">=3.11,<3.14"
        wanted = python[0] if python and len(python) == 1 else any_version
        step([uv, "venv", "--quiet", "--clear", "--python", wanted, str(VENV)])
    elif python:
        step([*python, "-m", "venv", "--clear", str(VENV)])
    else:
        kind = " for x64, which Windows on ARM runs too" if ON_ARM_WINDOWS else ""
        sys.exit(f"Briefroom needs Python 3.11, 3.12 or 3.13{kind}. Install one from python.org, then run this again.")


def install(requirements: str) -> None:
    digest = hashlib.sha256(str(ROOT).encode())
    for name in ("pyproject.toml", *REQUIREMENTS.values()):
        digest.update((ROOT / name).read_bytes())
    installed = STAMP.read_text(encoding="utf-8").split() if STAMP.exists() and PYTHON.exists() else []
    if installed[:1] == [digest.hexdigest()] and installed[1:] in ([requirements], [REQUIREMENTS["check"]]):
        return
    print("Setting up .venv; the first time takes a minute or two.", file=sys.stderr)
    uv = shutil.which("uv")
    if not is_supported([str(PYTHON)]):
        make_venv(uv)
    if uv:
        pip = [uv, "pip", "install", "--quiet", "--python", str(PYTHON), "--compile-bytecode"]
    else:
        # An environment that uv made has no pip.
        step([str(PYTHON), "-m", "ensurepip"], quiet=True)
        pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    step([*pip, "--no-deps", "--requirement", str(ROOT / requirements), "--editable", str(ROOT)])
    STAMP.write_text(f"{digest.hexdigest()} {requirements}", encoding="utf-8")


def step(command: list[str], *, quiet: bool = False) -> None:
    """Its output goes to stderr, since stdout is for the answer."""
    if subprocess.call(command, stdout=subprocess.DEVNULL if quiet else sys.stderr, stdin=subprocess.DEVNULL):
        sys.exit(f"Set-up failed at: {' '.join(command)}")


def main(mode: str, *arguments: str) -> None:
    install(REQUIREMENTS[mode])
    if mode == "check":
        command = [str(PYTHON), str(ROOT / "scripts" / "check.py"), *arguments]
    else:
        # -P keeps the user's own files, such as a yaml.py in the current folder, out of the imports.
        command = [str(PYTHON), "-P", "-m", "briefroom", *(arguments or ["web"])]
    if os.name == "nt":
        signal.signal(signal.SIGINT, lambda *_: None)
        sys.exit(subprocess.call(command))
    os.execv(command[0], command)


if __name__ == "__main__":
    main(*sys.argv[1:])

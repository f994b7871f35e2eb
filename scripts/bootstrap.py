"""Makes or refreshes .venv, then runs Briefroom or its checks. It runs on any Python 3, and needs no package."""

from __future__ import annotations

import ast
import hashlib
import os
import platform
import shutil
import signal
import subprocess
import sys
import tempfile
import threading
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
STAMP = VENV / "briefroom-installed"
VERSIONS = ("3.13", "3.12", "3.11")
# Chainlit's grpcio and Tavily's tiktoken have no wheels for an ARM Python on Windows.
ON_ARM_WINDOWS = os.name == "nt" and platform.machine() == "ARM64"
REQUIREMENTS = {"run": "requirements.txt", "check": "requirements-dev.txt"}
DOWNLOADS_AT_ONCE = 6
LOG_EVERY_SECONDS = 10
SHOWN_LINES = 20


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
        step("Making the environment", [uv, "venv", "--clear", "--python", wanted, str(VENV)])
    elif python:
        step("Making the environment", [*python, "-m", "venv", "--clear", str(VENV)])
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
    print("Setting up .venv. This is needed once, and again after an upgrade.", file=sys.stderr)
    uv = shutil.which("uv")
    if not is_supported([str(PYTHON)]):
        make_venv(uv)
    if uv:
        wanted = ["--no-deps", "--requirement", str(ROOT / requirements), "--editable", str(ROOT)]
        step("Installing packages", [uv, "pip", "install", "--python", str(PYTHON), *wanted])
    else:
        install_with_pip(ROOT / requirements)
    compile_bytecode()
    STAMP.write_text(f"{digest.hexdigest()} {requirements}", encoding="utf-8")


def install_with_pip(requirements: Path) -> None:
    """pip fetches one package at a time, so several fetch at once. Only one may change the environment."""
    if not any(PYTHON.parent.glob("pip3*")):
        # An environment that uv made has no pip.
        step("Adding pip", [str(PYTHON), "-m", "ensurepip"])
    pip = [str(PYTHON), "-m", "pip", "--disable-pip-version-check"]
    lines = (line.strip() for line in requirements.read_text(encoding="utf-8").splitlines())
    pins = [line for line in lines if line and not line.startswith("#")]
    shares = [pins[start::DOWNLOADS_AT_ONCE] for start in range(min(DOWNLOADS_AT_ONCE, len(pins)))]
    os.environ.update(install_options(pip))
    with tempfile.TemporaryDirectory() as wheels:
        downloads = ([*pip, "wheel", "--no-deps", "--wheel-dir", wheels, *share] for share in shares)
        itself = [*pip, "install", "--no-deps", "--editable", str(ROOT)]
        step("Downloading packages", itself, *downloads, packages=len(pins))
        names = [wheel.name for wheel in Path(wheels).iterdir()]
        step("Installing packages", [*pip, "install", "--no-deps", "--no-index", "--no-compile", *names], folder=wheels)


def install_options(pip: list[str]) -> dict[str, str]:
    """A mirror or proxy may be set under [install] in pip's configuration, which `pip wheel` would not read."""
    listing = subprocess.run([*pip, "config", "list"], capture_output=True).stdout.decode(errors="replace")
    options = {}
    for line in listing.splitlines():
        key, _, value = line.partition("=")
        variable = "PIP_" + key.partition(".")[2].upper().replace("-", "_")
        if key.startswith("install.") and variable not in os.environ:
            options[variable] = ast.literal_eval(value)
    return options


def compile_bytecode() -> None:
    """On every core, so that the first briefing need not. A file that cannot be compiled is left to Python."""
    code = [*VENV.glob("[Ll]ib"), ROOT / "briefroom", *ROOT.glob("*.py")]
    step("Compiling", [str(PYTHON), "-m", "compileall", "-qq", "-j0", *map(str, code)], may_fail=True)


class Command(threading.Thread):
    """Runs a program, and keeps its output for the case that it fails."""

    def __init__(self, arguments: list[str], folder: str | None) -> None:
        super().__init__(daemon=True)
        self.lines: list[str] = []
        self.process = subprocess.Popen(
            arguments, cwd=folder, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.STDOUT
        )
        self.start()

    def run(self) -> None:
        with self.process:
            for line in self.process.stdout or ():
                self.lines.append(line.decode(errors="replace").rstrip())


def step(
    label: str, *programs: list[str], packages: int = 0, folder: str | None = None, may_fail: bool = False
) -> None:
    """Runs the programs at once. Progress goes to stderr, since stdout is for the answer."""
    commands, started, shown = [Command(program, folder) for program in programs], time.monotonic(), 0.0
    in_place = sys.stderr.isatty()
    if not in_place:
        print(f"  {label}", file=sys.stderr)
    while any(command.is_alive() for command in commands):
        time.sleep(0.1)
        seconds = time.monotonic() - started
        if in_place or seconds >= shown + LOG_EVERY_SECONDS:
            state, shown = f"  {label}: {progress(commands, packages)}{seconds:.0f} s", seconds
            print(f"\r{state:<79}" if in_place else state, end="" if in_place else "\n", file=sys.stderr, flush=True)
    if in_place:
        print(file=sys.stderr)
    for command in commands:
        if command.process.returncode and not may_fail:
            sys.exit("\n".join([*command.lines[-SHOWN_LINES:], f"Set-up failed at: {label}. Run this again to retry."]))


def progress(commands: list[Command], packages: int) -> str:
    """pip writes a line as it comes to each package, and one each time that it cannot connect."""
    lines = [line for command in commands for line in command.lines]
    reached = sum(line.startswith(("Collecting ", "Processing ", "Ignoring ")) for line in lines)
    trouble = "retrying a connection, " if any("Retrying" in "".join(c.lines[-1:]) for c in commands) else ""
    return f"{min(reached, packages)} of {packages}, {trouble}" if packages else ""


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

"""Makes or refreshes .venv, then runs Briefroom or its checks. It runs on any Python 3, and needs no package."""

from __future__ import annotations

import ast
import hashlib
import os
import platform
import re
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
STAMP = VENV / "briefroom-installed"
VERSIONS = ("3.13", "3.12", "3.11")
# Chainlit's grpcio has no wheel for an ARM Python on Windows.
ON_ARM_WINDOWS = os.name == "nt" and platform.machine() == "ARM64"
REQUIREMENTS = {"run": "requirements.txt", "check": "requirements-dev.txt"}
PIP = [str(PYTHON), "-m", "pip", "--disable-pip-version-check"]
UV = "uv==0.13.15"
# How uv is told each option of pip's. With any other option, such as a firm's rule on hashes, pip does the work itself.
UV_VARIABLES = {
    "index-url": ("UV_INDEX_URL",),
    "extra-index-url": ("UV_EXTRA_INDEX_URL",),
    "find-links": ("UV_FIND_LINKS",),
    "trusted-host": ("UV_INSECURE_HOST",),
    "constraint": ("UV_CONSTRAINT",),
    "cert": ("SSL_CERT_FILE",),
    "client-cert": ("SSL_CLIENT_CERT",),
    "proxy": ("HTTP_PROXY", "HTTPS_PROXY", "http_proxy", "https_proxy"),
}
HARMLESS_OPTIONS = (
    "break-system-packages cache-dir config-file default-timeout disable-pip-version-check no-cache-dir no-input "
    "progress-bar require-virtualenv retries root-user-action timeout"
).split()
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
    wanted = ["--no-deps", "--requirement", str(ROOT / requirements), "--editable", str(ROOT)]
    if uv:
        step("Installing packages", [uv, "pip", "install", "--python", str(PYTHON), *wanted])
    else:
        if not any(PYTHON.parent.glob("pip3*")):
            # An environment that uv made has no pip.
            step("Adding pip", [str(PYTHON), "-m", "ensurepip"])
        if not install_with_fetched_uv(wanted):
            step("Installing packages with pip, which is slower", [*PIP, "install", "--no-compile", *wanted])
    compile_bytecode()
    STAMP.write_text(f"{digest.hexdigest()} {requirements}", encoding="utf-8")


def install_with_fetched_uv(wanted: list[str]) -> bool:
    """uv is several times quicker than pip. False if it cannot follow pip's configuration, or fails in any way."""
    options = pip_options()
    if not options.keys() <= {*UV_VARIABLES, *HARMLESS_OPTIONS}:
        return False
    with tempfile.TemporaryDirectory(dir=VENV) as folder:
        fetch = [*PIP, "install", "--no-deps", "--only-binary", ":all:", "--target", folder, UV]
        if not step("Fetching the installer, uv", fetch, may_fail=True):
            return False
        environment = {name: value for name, value in os.environ.items() if not name.startswith("UV_")}
        environment.update(UV_NO_CONFIG="1", UV_SYSTEM_CERTS="1", UV_CACHE_DIR=str(Path(folder, "cache")))
        # As pip does, it looks in every index for the version that is pinned.
        environment["UV_INDEX_STRATEGY"] = "unsafe-first-match"
        for option, value in options.items():
            text = ",".join(value.split()) if option == "find-links" else value.strip().replace("\n", " ")
            environment.update(dict.fromkeys(UV_VARIABLES.get(option, ()), text))
        command = [str(Path(folder, "bin", "uv")), "pip", "install", "--python", str(PYTHON), *wanted]
        return step("Installing packages", command, environment=environment, may_fail=True)


def pip_options() -> dict[str, str]:
    """What `pip install` would go by, from its files and its variables."""
    listing = subprocess.run([*PIP, "config", "list"], capture_output=True).stdout.decode(errors="replace")
    entries = re.findall(r"^([^.]+)\.([^=]+)=(.*?)\s*$", listing, re.MULTILINE)
    options = {}
    for section in ("global", "install", ":env:"):
        options.update({option: ast.literal_eval(value) for place, option, value in entries if place == section})
    return {option: value for option, value in options.items() if value}


def compile_bytecode() -> None:
    """On every core, so that the first briefing need not. A file that cannot be compiled is left to Python."""
    code = [*VENV.glob("[Ll]ib"), ROOT / "briefroom", *ROOT.glob("*.py")]
    step("Compiling", [str(PYTHON), "-m", "compileall", "-qq", "-j0", *map(str, code)], may_fail=True)


def step(label: str, command: list[str], *, environment: dict[str, str] | None = None, may_fail: bool = False) -> bool:
    """Progress goes to stderr, since stdout is for the answer. The command's own output is shown only if it fails."""
    in_place, started, shown = sys.stderr.isatty(), time.monotonic(), 0.0
    print(f"  {label}", end="" if in_place else "\n", file=sys.stderr, flush=True)
    with tempfile.TemporaryDirectory() as folder:
        log = Path(folder, "log")
        with log.open("wb") as output:
            try:
                process = subprocess.Popen(
                    command, env=environment, stdin=subprocess.DEVNULL, stdout=output, stderr=output
                )
            except OSError:
                # A firm's policy may forbid a program that was just downloaded.
                if may_fail:
                    return False
                raise
        while process.poll() is None:
            time.sleep(0.1)
            seconds = time.monotonic() - started
            if in_place or seconds >= shown + LOG_EVERY_SECONDS:
                state, shown = f"  {label}: {seconds:.0f} s{progress(log.read_text('utf-8', 'replace'))}", seconds
                print(f"\r{state:<79}" if in_place else f"{state}\n", end="", file=sys.stderr, flush=True)
        last_lines = log.read_text("utf-8", "replace").splitlines()[-SHOWN_LINES:]
    if in_place:
        print(file=sys.stderr)
    if process.returncode and not may_fail:
        sys.exit("\n".join([*last_lines, f"Set-up failed at: {label}. Run this again to retry."]))
    return not process.returncode


def progress(output: str) -> str:
    """pip writes a line as it comes to each package, and one each time that it cannot connect."""
    if "Retrying" in output.rstrip().rpartition("\n")[2]:
        return ", retrying a connection"
    count = output.count("\nCollecting ")
    return f", {count} packages" if count > 1 else ""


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

"""The three programs, each in a fresh environment of its own."""

import shutil
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

from benchmarks.peers import scripts
from benchmarks.peers.stage import Script

ROOT = Path(__file__).resolve().parents[2]
DRIVERS = Path(__file__).parent / "drivers"


@dataclass(frozen=True)
class Contender:
    name: str
    script: Script
    requirements: tuple[str, ...]
    start_up: tuple[str, ...]
    """Arguments to Python, as is `briefing`, which the request follows."""
    briefing: tuple[str, ...]


GPT_RESEARCHER = Contender(
    "gpt-researcher",
    scripts.gpt_researcher,
    ("gpt-researcher==0.16.1",),
    ("-c", "import gpt_researcher"),
    (str(DRIVERS / "run_gpt_researcher.py"),),
)
SGR_AGENT_CORE = Contender(
    "sgr-agent-core",
    scripts.sgr_agent_core,
    ("sgr-agent-core==0.7.1",),
    ("-c", "import sgr_agent_core"),
    (str(DRIVERS / "run_sgr_agent_core.py"),),
)
BRIEFROOM = Contender(
    "Briefroom",
    scripts.briefroom,
    ("--no-deps", "--requirement", str(ROOT / "requirements.txt"), str(ROOT)),
    ("-m", "briefroom", "--version"),
    ("-m", "briefroom", "--instruction"),
)


def install(contender: Contender, folder: Path, base_python: str) -> Path:
    """Returns the environment's Python. A peer that is there already is kept; Briefroom is installed anew."""
    environment = folder / contender.name
    python, finished = environment / "bin" / "python", environment / "installed"
    if finished.exists() and contender is not BRIEFROOM:
        return python
    print(f"Installing {contender.name} in {environment}", file=sys.stderr)
    if uv := shutil.which("uv"):
        subprocess.run([uv, "venv", "--quiet", "--clear", "--python", base_python, environment], check=True)
        pip = [uv, "pip", "install", "--python", python, "--refresh-package", "briefroom"]
    else:
        subprocess.run([base_python, "-m", "venv", "--clear", environment], check=True)
        pip = [python, "-m", "pip", "install", "--no-compile"]
    subprocess.run([*pip, "--quiet", *contender.requirements], check=True)
    finished.touch()
    return python


def installed_megabytes(python: Path) -> float:
    """Space on disk as `du -m` counts it, without the bytecode that Python adds as it runs."""
    files = (path for path in (python.parents[1] / "lib").rglob("*") if "__pycache__" not in path.parts)
    return sum(path.lstat().st_blocks for path in files) * 512 / 2**20

"""The linter, the type checker, the direction of imports and their circles, and the tests. Arguments go to pytest."""

import os
import shutil
import subprocess
import sys
import tempfile
import tomllib
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent


def python(*arguments: str, folder: Path = ROOT) -> bool:
    return subprocess.call([sys.executable, *arguments], cwd=folder) == 0


def imports_point_down() -> bool:
    """import-linter reads folders, so it is shown the package as a wheel lays it out."""
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    with tempfile.TemporaryDirectory() as staged:
        shutil.copytree(ROOT / "briefroom", Path(staged, "briefroom"))
        shutil.copy(ROOT / "pyproject.toml", staged)
        for source, target in project["tool"]["hatch"]["build"]["targets"]["wheel"]["force-include"].items():
            if source.endswith(".py"):
                shutil.copy(ROOT / source, Path(staged, target))
        command = "from importlinter.cli import lint_imports_command as lint; lint(['--no-cache', '--no-logo'])"
        return python("-c", command, folder=Path(staged))


def main() -> None:
    # The tests start hundreds of processes, and each would compile whatever had been edited.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    workers = str(min(os.cpu_count() or 1, 4) + 1)
    tests = ["--numprocesses", workers, "--dist", "loadfile", "--no-loadscope-reorder", *sys.argv[1:]]
    # mypy uses one core, so the tests need not wait for it.
    with ThreadPoolExecutor() as threads:
        types, imports = threads.submit(python, "-m", "mypy"), threads.submit(imports_point_down)
        passed = {
            "ruff check": python("-m", "ruff", "check"),
            "ruff format": python("-m", "ruff", "format", "--check"),
            "pytest": python("-m", "pytest", *tests),
            "mypy": types.result(),
            "import direction": imports.result(),
        }
    if failed := [name for name, ok in passed.items() if not ok]:
        sys.exit(f"Failed: {', '.join(failed)}")


if __name__ == "__main__":
    main()

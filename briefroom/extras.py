"""How to install an optional extra into the Python that is running, which is seldom the one on the user's PATH."""

import os
import shlex
import shutil
import sys
from importlib.util import find_spec

from briefroom import ROOT


def how_to_install(extra: str) -> str:
    """A sentence to end an error with: "Install the ocr extra with `…`, then start Briefroom again." """
    commands = " and ".join(f"`{' '.join(map(_quoted, command))}`" for command in install_commands(extra))
    return f"Install the {extra} extra with {commands}, then start Briefroom again."


def install_commands(extra: str) -> list[list[str]]:
    """To be run in this order, from any folder."""
    # Briefroom is not on PyPI, so it is never asked for by name.
    wanted = ["-e", f"{ROOT}[{extra}]"] if (ROOT / "pyproject.toml").exists() else _packages_of(extra)
    with_pip = [sys.executable, "-m", "pip", "install", *wanted]
    if find_spec("pip"):
        return [with_pip]
    # An environment that uv made has no pip.
    if shutil.which("uv"):
        return [["uv", "pip", "install", "--python", sys.executable, *wanted]]
    return [[sys.executable, "-m", "ensurepip"], with_pip]


def _packages_of(extra: str) -> list[str]:
    """Of an installed wheel, whose clone may be gone."""
    from importlib.metadata import requires

    listed = (requirement.partition(";") for requirement in requires("briefroom") or ())
    return [package.strip() for package, _, marker in listed if f"extra == '{extra}'" in marker.replace('"', "'")]


def _quoted(argument: str) -> str:
    if os.name != "nt":
        return shlex.quote(argument)
    return f'"{argument}"' if any(sign in argument for sign in " <>&()[],;") else argument

"""The examples in the README and docs/ are run, and their links followed."""

import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from briefroom import ROOT
from briefroom.settings import load_settings
from tests.support.command import briefroom

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
# Its examples need a running server, so tests/api runs them.
WITH_A_SERVER = "api.md"


def examples(language):
    return [
        pytest.param(block, id=f"{page.name}-{number}")
        for page in PAGES
        if page.name != WITH_A_SERVER
        for number, block in enumerate(
            re.findall(rf"^```{language}\n(.*?)^```", page.read_text("utf-8"), re.M | re.S), 1
        )
    ]


@pytest.mark.parametrize("block", examples("python"))
def test_python(block, recorded_web):
    done = subprocess.run([sys.executable, "-c", block], capture_output=True, encoding="utf-8")
    assert (done.returncode, done.stderr) == (0, "")


@pytest.mark.parametrize("block", examples("console"))
def test_console(block, recorded_web, ask):
    ask("Create tesla.md with: A note on Tesla.")
    for line in re.findall(r"^\$ briefroom (.*)", block, re.M):
        done = briefroom(*shlex.split(line))
        assert done.returncode == 0, done.stderr


@pytest.mark.parametrize("block", examples("yaml"))
def test_settings(block):
    Path("config.yaml").write_text(block, "utf-8")
    assert load_settings().warnings == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links(page):
    prose = re.sub(r"^```.*?^```|`[^`\n]*`", "", page.read_text("utf-8"), flags=re.M | re.S)
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]

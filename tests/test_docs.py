"""The examples in the README and docs/ are run, and their links followed."""

import re
import shlex
import shutil
import socket
import subprocess
import sys
from contextlib import contextmanager, nullcontext
from pathlib import Path

import openpyxl
import pptx
import pytest

from briefroom import ROOT
from briefroom.settings import load_settings
from tests.support.browser import free_port
from tests.support.command import briefroom_anew as briefroom
from tests.support.command import command
from tests.team.processes import eventually

PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]
API = "127.0.0.1:8000"
WITH_THIS_CATALOGUE = """
from briefroom import ResearchAssistantAgent, get_financials
print([fact.value for fact in get_financials("Microsoft", ["goodwill"]).facts])
print(ResearchAssistantAgent().execute_task("What is Microsoft's goodwill?").answer)
"""


def examples(language):
    return [
        pytest.param(block, id=f"{page.name}-{number}")
        for page in PAGES
        for number, block in enumerate(
            re.findall(rf"^```{language}\n(.*?)^```", page.read_text("utf-8"), re.M | re.S), 1
        )
    ]


@contextmanager
def api_server():
    port = free_port()
    with subprocess.Popen(command("serve", "--port", port)) as server:
        try:
            eventually(lambda: is_listening(port))
            yield f"127.0.0.1:{port}"
        finally:
            server.terminate()


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@pytest.fixture
def files_of_the_examples(ask):
    ask("Create tesla.md with: A note on Tesla.")
    Path("briefings").mkdir()
    Path("briefings/apple-2026-12-25.md").write_text("# Apple\n\n## Summary\n\nIt makes phones.\n")
    Path("accounts.csv").write_text("Account,Sales\nApple Inc.,391035\n")
    workbook = openpyxl.Workbook()
    for row in (["Company", "Industry"], ["Example Foods Ltd", "Frozen meals"]):
        workbook.active.append(row)
    workbook.save("accounts.xlsx")
    pptx.Presentation().save("firm.pptx")


@pytest.mark.parametrize("block", examples("python"))
def test_python(block, recorded_web):
    with api_server() if API in block else nullcontext(API) as address:
        code = block.replace(API, address)
        done = subprocess.run([sys.executable, "-c", code], capture_output=True, encoding="utf-8")
    assert (done.returncode, done.stderr) == (0, "")


@pytest.mark.parametrize("block", examples("console"))
@pytest.mark.usefixtures("recorded_web", "files_of_the_examples")
def test_console(block):
    for line in re.findall(r"^\$ briefroom (.*)", block, re.M):
        done = briefroom(*shlex.split(line, comments=True), stdin="a long password\n")
        assert done.returncode == 0, done.stderr


@pytest.mark.parametrize("block", examples("toml"))
def test_a_new_metric(block, recorded_web):
    shutil.copytree(ROOT / "briefroom", "briefroom")
    for path in [*ROOT.glob("*.py"), ROOT / "prompts.yaml"]:
        shutil.copy(path, path.name)
    with Path("briefroom/finance/catalogue.toml").open("a", encoding="utf-8") as catalogue:
        catalogue.write(f"\n{block}")
    done = subprocess.run([sys.executable, "-c", WITH_THIS_CATALOGUE], capture_output=True, encoding="utf-8")
    assert done.stderr == ""
    assert "119651000000" in done.stdout
    assert "$119.7 billion" in done.stdout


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

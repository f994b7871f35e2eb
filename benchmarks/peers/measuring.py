"""Running a whole process, and counting what it sent to the model."""

import json
import os
import subprocess
import tempfile
import time
from dataclasses import dataclass
from os.path import commonprefix
from pathlib import Path

from benchmarks.peers.contenders import Contender
from benchmarks.peers.pages import FACTS, Page
from benchmarks.peers.scripts import REQUEST, said_to_model
from benchmarks.peers.stage import Stage


@dataclass(frozen=True)
class Cost:
    seconds: float
    cpu_seconds: float
    """With the processes that it started and waited for."""
    megabytes: float
    """The peak of the largest of those processes."""


@dataclass(frozen=True)
class Briefing:
    cost: Cost
    model_calls: int
    characters: int
    new_characters: int
    facts: int
    web_requests: int
    refused: list[str]


def run_process(command: list[str], folder: str, environment: dict[str, str]) -> Cost:
    with tempfile.TemporaryFile() as output:
        started = time.perf_counter()
        process = subprocess.Popen(
            command, cwd=folder, env=environment, stdin=subprocess.DEVNULL, stdout=output, stderr=output
        )
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - started
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode:
            output.seek(0)
            raise SystemExit(f"{' '.join(command)} failed:\n{output.read().decode(errors='replace')[-3000:]}")
    return Cost(seconds, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)


def briefroom_environment(stage: Stage, folder: str) -> dict[str, str]:
    """An empty home: no database and no cache. The peers ignore these names."""
    settings = stage.company_sources.settings | {
        "home": f"{folder}/home",
        "tavily__base_url": f"{stage.web.url}/tavily",
        "web__allow_hosts": "127.0.0.1",
        # A model on this machine is not masked for by default, but most users' models are hosted.
        "privacy__mask_for_model": "always",
    }
    return stage.environment(folder) | {f"BRIEFROOM_{key.upper()}": value for key, value in settings.items()}


def run_start_up(contender: Contender, python: Path) -> Cost:
    with Stage(contender.script, []) as stage, tempfile.TemporaryDirectory() as folder:
        return run_process([str(python), *contender.start_up], folder, stage.environment(folder))


def run_briefing(contender: Contender, python: Path, pages: list[Page], *, slowness: float = 1) -> Briefing:
    with Stage(contender.script, pages, slowness=slowness) as stage, tempfile.TemporaryDirectory() as folder:
        cost = run_process([str(python), *contender.briefing, REQUEST], folder, briefroom_environment(stage, folder))
        saved = "".join(path.read_text("utf-8") for path in Path(folder).rglob("*.md"))
    if not any(fact[:-1] in saved for fact in FACTS):
        raise SystemExit(f"{contender.name} saved no report that holds a planted fact.")
    bodies = [request.json for request in stage.model.requests]
    said = " ".join(" ".join(map(said_to_model, bodies)).split())
    return Briefing(
        cost,
        len(bodies),
        *prompt_characters(bodies),
        facts=sum(fact in said for fact in FACTS),
        web_requests=len(stage.web.requests),
        refused=[request.target for request in stage.proxy.requests],
    )


def prompt_characters(bodies: list[dict]) -> tuple[int, int]:
    """In all, and beyond the longest start shared with an earlier request. Tools come first, as in a prompt cache."""
    prompts = [
        json.dumps([body.get("tools", []), body["messages"]], ensure_ascii=False, separators=(",", ":"))
        for body in bodies
    ]
    shared = [
        max((len(commonprefix([prompt, earlier])) for earlier in prompts[:index]), default=0)  # noqa: RUF071 - text
        for index, prompt in enumerate(prompts)
    ]
    total = sum(map(len, prompts))
    return total, total - sum(shared)

"""One standard briefing through Briefroom and its peers, as whole processes, on one scripted model and one web.

It runs on Linux and macOS. Only installing the three environments uses the network.
"""

import argparse
import os
import sys
import tempfile
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from statistics import median

from benchmarks.peers.contenders import (
    BRIEFROOM,
    GPT_RESEARCHER,
    SGR_AGENT_CORE,
    Contender,
    install,
    installed_megabytes,
)
from benchmarks.peers.measuring import Briefing, Cost, run_briefing, run_start_up
from benchmarks.peers.pages import FACTS, standard_pages


@dataclass
class Results:
    python: Path
    briefings: list[Briefing] = field(default_factory=list)
    start_ups: list[Cost] = field(default_factory=list)

    def usual(self, figure: Callable[[Briefing], float]) -> float:
        return median(map(figure, self.briefings))

    @property
    def seconds(self) -> float:
        return self.usual(lambda run: run.cost.seconds)

    @property
    def start_up(self) -> float:
        return median(cost.cpu_seconds for cost in self.start_ups)


@dataclass(frozen=True)
class Row:
    label: str
    figure: Callable[[Results], float]
    form: str = ",.0f"
    at_most: float | None = None
    at_least: float | None = None

    def is_met(self, ours: Results) -> bool:
        return (self.at_least or 0) <= self.figure(ours) <= (self.at_most or float("inf"))

    def verdict(self, ours: Results) -> str:
        if not (self.at_most or self.at_least):
            return ""
        target = f"at most {self.at_most:,}" if self.at_most else f"at least {self.at_least}"
        return f"{target}: {'met' if self.is_met(ours) else 'MISSED'}"


def rows(base: Results) -> list[Row]:
    return [
        Row("Model calls", lambda r: r.usual(lambda run: run.model_calls), at_most=4),
        Row("Prompt characters, all calls", lambda r: r.usual(lambda run: run.characters), at_most=95_000),
        Row(
            "Of those, not a prefix of an earlier request",
            lambda r: r.usual(lambda b: b.new_characters),
            at_most=36_000,
        ),
        Row(f"Planted facts that reach the model, of {len(FACTS)}", lambda r: r.usual(lambda b: b.facts), at_least=20),
        Row("Whole process, time against sgr-agent-core", lambda r: r.seconds / base.seconds, ".3f", at_most=0.30),
        Row("Start-up, CPU against sgr-agent-core", lambda r: r.start_up / base.start_up, ".2f", at_most=0.2),
        Row("Installed size, MB", lambda r: installed_megabytes(r.python), at_most=550),
        Row("Whole process, seconds", lambda r: r.seconds, ".2f"),
        Row("Whole process, CPU seconds", lambda r: r.usual(lambda run: run.cost.cpu_seconds), ".2f"),
        Row("Peak memory, MB", lambda r: r.usual(lambda run: run.cost.megabytes)),
        Row("Web requests", lambda r: r.usual(lambda run: run.web_requests)),
        Row("Requests for other hosts, refused", lambda r: r.usual(lambda run: len(run.refused))),
    ]


def measure(pythons: dict[Contender, Path], runs: int) -> dict[Contender, Results]:
    results = {contender: Results(python) for contender, python in pythons.items()}
    for contender, python in pythons.items():
        # Not counted: this writes the bytecode and fills the system's file cache.
        run_briefing(contender, python, standard_pages(), slowness=0)
    for seed in range(1, runs + 1):
        for contender, python in pythons.items():
            results[contender].start_ups.append(run_start_up(contender, python))
            results[contender].briefings.append(run := run_briefing(contender, python, standard_pages(seed)))
            progress = f"{run.cost.seconds:.2f} s, {run.facts} facts, load {os.getloadavg()[0]:.1f}"
            print(f"Run {seed}, {contender.name}: {progress}", file=sys.stderr)
    return results


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.peers", description=__doc__)
    parser.add_argument("--runs", type=int, default=5, help="interleaved runs, each on pages of another seed")
    parser.add_argument("--python", default=sys.executable, help="the Python of all three environments")
    parser.add_argument("--environments", type=Path, help="a folder in which the peers are kept for the next time")
    parser.add_argument("--gpt-researcher", action="store_true", help="add it: 1 GB, and Python 3.12 or later")
    options = parser.parse_args()
    contenders = [*([GPT_RESEARCHER] if options.gpt_researcher else []), SGR_AGENT_CORE, BRIEFROOM]
    with tempfile.TemporaryDirectory() as scratch:
        folder = (options.environments or Path(scratch)).resolve()
        results = measure({each: install(each, folder, options.python) for each in contenders}, options.runs)
        table, ours = rows(results[SGR_AGENT_CORE]), results[BRIEFROOM]
        print(f"| Median of {options.runs} | {' | '.join(each.name for each in contenders)} | Target |")
        print("|---" * (len(contenders) + 2) + "|")
        for row in table:
            figures = " | ".join(format(row.figure(results[each]), row.form) for each in contenders)
            print(f"| {row.label} | {figures} | {row.verdict(ours)} |")
        return 0 if all(row.is_met(ours) for row in table) else 1


if __name__ == "__main__":
    sys.exit(main())

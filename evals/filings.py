"""Briefings and plain questions with no model, on the recorded 10-Ks: python evals/filings.py SHARED [--held-out]"""

import asyncio
import os
import re
import sys
import tempfile
from collections import Counter
from pathlib import Path
from typing import Any

import yaml

from briefroom import ResearchAssistantAgent

LABELS = yaml.safe_load(Path(__file__).with_name("data").joinpath("filings.yaml").read_text(encoding="utf-8"))


def section(markdown: str, *titles: str) -> str:
    return "\n".join(markdown.partition(f"\n## {title}\n")[2].partition("\n## ")[0] for title in titles)


def judge_briefing(markdown: str, labels: dict[str, Any]) -> dict[str, str]:
    """Right, missing or wrong, for each of the five things. A list can only be right or missing."""

    def row(name: str, expected: str) -> str:
        found = re.search(rf"^\| {name} \| ([^|]*)", markdown, re.M)
        return "missing" if not found else "right" if expected in found[1] and "unverified" not in found[1] else "wrong"

    parts = section(markdown, "Financials", "Public Products", "Key Products").casefold()
    return {
        "CEO": row("CEO", labels["ceo"]),
        "CFO": row("CFO", labels["cfo"]),
        "head count": row("Employees", f"{labels['employees']:,}"),
        "segments": "right" if all(name.casefold() in parts for name in labels["segments"]) else "missing",
        "what it sells": "right" if re.search(labels["sells"], section(markdown, "Key Products"), re.I) else "missing",
    }


def judge_answer(status: str, answer: str, expected: str | None) -> str:
    """An answer has up to three passages. It is wrong if it is given as an answer and none of them has the value."""
    if status != "completed":
        return "not answered" if expected else "rightly not answered"
    return "right" if expected and re.search(expected, answer.partition("## Sources")[0], re.I) else "wrong"


async def main(held_out: bool) -> None:
    filers = {name: labels for name, labels in LABELS["filers"].items() if labels.get("held_out", False) == held_out}
    briefed, answered, marked = Counter[tuple[str, str]](), Counter[str](), 0
    for name, labels in filers.items():
        result = await ResearchAssistantAgent().execute_task_async(f"Generate a company briefing for {name}")
        verdicts = judge_briefing(result.answer, labels)
        briefed.update(verdicts.items())
        failed = [claim.text for claim in result.claims if claim.verdict == "unsupported"]
        marked += len(failed)
        print(name, {key: verdict for key, verdict in verdicts.items() if verdict != "right"}, *failed)
        for question, expected in LABELS["questions"].get(name, []):
            result = await ResearchAssistantAgent().execute_task_async(question)
            answered[verdict := judge_answer(result.status, result.answer, expected)] += 1
            if not verdict.startswith("right"):
                print(f"  {verdict}: {question} {' '.join(result.answer.split())[:300]}")
    print(f"{len(filers)} filers:", dict(sorted(briefed.items())), f"with {marked} lines marked unverified")
    print(f"{answered.total()} questions:", dict(answered))


if __name__ == "__main__":
    sys.path.insert(0, str(Path(sys.argv[1], "tools")))
    from wide_web import WideWeb  # type: ignore[import-not-found]

    with WideWeb() as web, tempfile.TemporaryDirectory() as home:
        os.environ.update(web.settings(), BRIEFROOM_HOME=home, BRIEFROOM_WORKSPACE=f"{home}/workspace")
        asyncio.run(main("--held-out" in sys.argv))

"""`briefroom eval`."""

import asyncio
from pathlib import Path
from typing import Annotated

import typer

from briefroom.cli import options as opt
from briefroom.cli.documents import read_input

_TOOLS = "get_company_info, web_search, generate_document, translate_document, security_filter, check_claims or agent."


@opt.takes("offline", "as_json", "verbose")
def evaluate(
    shared: opt.Shared,
    tool: Annotated[str, typer.Option(metavar="NAME", help=_TOOLS)],
    dataset: Annotated[Path | None, typer.Option(metavar="FILE", help="Your own cases, as JSON Lines.")] = None,
) -> None:
    """Score a tool, or the whole agent with your model, from 0 to 1, and list each failure."""
    from briefroom.evaluation import scoring
    from briefroom.text.words import clip

    task = shared.task()
    result = asyncio.run(scoring.evaluate(task, tool, read_input(dataset, task.settings) if dataset else None))
    if shared.as_json:
        opt.print_json(result)
        return
    for notice in result.notices:
        opt.warn(f"Note: {notice}")
    for failure in result.failures:
        opt.say(f"Case {failure.case} ({clip(failure.input, 60)}): {failure.reason}")
    opt.say(f"{result.tool}: {result.score:.2f} on {result.cases} case{'s' * (result.cases != 1)}")
    for name, value in result.measures.items():
        opt.say(f"  {name.replace('_', ' ')}: {value:.2f}")
    if (usage := result.usage).model_calls:
        tokens = f"{usage.prompt_tokens:,} tokens in, {usage.completion_tokens:,} out"
        cost = "" if usage.cost is None else f", cost {usage.cost:.4f}"
        opt.say(f"  {usage.model_calls} calls to {result.model}, {tokens}{cost}")

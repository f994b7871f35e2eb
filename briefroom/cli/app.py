"""The `briefroom` command: its top level, and the table of its subcommands."""

import asyncio
import gc
import logging
import sys
from pathlib import Path
from typing import Annotated

import typer

from briefroom import __version__
from briefroom.cli import (
    batch,
    companies,
    documents,
    financials,
    memory,
    privacy,
    review,
    servers,
    setup,
    team,
)
from briefroom.cli import options as opt

OBJECTS_BETWEEN_COLLECTIONS_IN_ONE_TASK = 1_000_000
"""A process that ends with its task seldom gets this far, and so is spared the search for cycles."""

_TOOLS = "get_company_info, web_search, generate_document, translate_document, security_filter, check_claims or agent."

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)


@app.callback(invoke_without_command=True)
@opt.takes("depth", "language", "client", "offline", "yes", "as_json", "verbose", "workspace")
def tasks(
    shared: opt.Shared,
    instruction: Annotated[str | None, typer.Option("--instruction", "-i", metavar="TEXT", help="Do one task.")] = None,
    demo: Annotated[bool, typer.Option("--demo", help="Do three preset tasks in one conversation.")] = False,
    session: Annotated[str | None, typer.Option(metavar="ID", help="Start or continue this conversation.")] = None,
    draft: Annotated[Path | None, typer.Option(metavar="FILE", help="A draft for a suggested text to fit.")] = None,
    version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False,
) -> None:
    """Cited company briefings and research. With no command and no task, a chat in this console."""
    if version:
        print(f"briefroom {__version__}")
        raise typer.Exit
    if shared.has_subcommand:
        return

    if instruction is not None:
        gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS_IN_ONE_TASK)

    from briefroom.cli.console import ConsoleSession

    conversation = ConsoleSession(shared, session, draft)
    if demo:
        raise typer.Exit(conversation.demo())
    raise typer.Exit(conversation.chat() if instruction is None else conversation.one_task(instruction))


@app.command()
@opt.takes("client", "offline", "yes", "as_json", "verbose", "workspace")
def resume(
    shared: opt.Shared,
    run_id: Annotated[str | None, typer.Argument(help="The run's id, or its start. By default, the latest.")] = None,
) -> None:
    """Finish an interrupted run."""
    from briefroom.cli.console import ConsoleSession

    raise typer.Exit(ConsoleSession(shared).resume(run_id))


@app.command()
@opt.takes("offline", "as_json", "verbose", "workspace")
def doctor(shared: opt.Shared) -> None:
    """Try the model, search and sources, and say what works and what to fix."""
    from briefroom.doctor import examine

    findings = asyncio.run(examine(shared.task()))
    shared.report(
        findings, "\n".join(f"{finding.state.upper():8}{finding.part}: {finding.detail}" for finding in findings)
    )
    raise typer.Exit(opt.NEEDS_ATTENTION if any(finding.state == "problem" for finding in findings) else opt.DONE)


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
    result = asyncio.run(
        scoring.evaluate(task, tool, documents.read_input(dataset, task.settings) if dataset else None)
    )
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
        opt.say(f"  {usage.model_calls} calls to {result.model}, {opt.tokens_and_cost(usage)}")


app.command()(servers.web)
app.command()(setup.setup)
app.command()(financials.financials)
app.command()(documents.check)
app.command()(review.review)
app.command()(documents.redact)
app.command()(documents.translate)
app.command()(documents.export)
app.add_typer(companies.app, name="companies")
app.command("eval")(evaluate)
app.command()(memory.audit)
app.command()(privacy.privacy)
app.command()(batch.batch)
app.command()(servers.serve)
app.command()(servers.mcp)
app.command()(team.worker)
app.command()(team.move_home)
app.add_typer(team.users, name="users")
app.add_typer(memory.app, name="memory")


def run() -> None:
    try:
        app(prog_name="briefroom")
    except Exception as error:
        from briefroom.models import BriefroomError, InputError

        if isinstance(error, BriefroomError):
            opt.warn(str(error))
        elif isinstance(error, OSError):
            opt.warn(f"{error.filename or 'The system'}: {error.strerror or error}.")
        else:
            logging.getLogger(__name__).exception("The command failed")
            opt.warn(f"An internal error stopped the command ({type(error).__name__}); --verbose shows it.")
        sys.exit(opt.WRONG_INPUT if isinstance(error, InputError) else opt.FAILED)

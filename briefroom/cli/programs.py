"""Briefroom for other programs: `briefroom serve` and `briefroom mcp`."""

from typing import Annotated

import typer

from briefroom.cli import options as opt


def serve(
    context: typer.Context,
    host: Annotated[str, typer.Option(help="The address to listen on. Beyond loopback it needs logins.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535, help="With 0, any free port.")] = 8000,
    offline: opt.Offline = False,
    config: opt.Config = None,
    workspace: opt.Workspace = None,
) -> None:
    """Serve the OpenAI-compatible API."""
    from briefroom.api_server import serve as serve_api

    shared = opt.shared(context, offline=offline, config=config, workspace=workspace)
    serve_api(shared.settings(), host, port, offline=shared.offline, announce=opt.warn)


def mcp(
    context: typer.Context,
    client: opt.Client = None,
    offline: opt.Offline = False,
    yes: opt.Yes = False,
    verbose: opt.Verbose = False,
    config: opt.Config = None,
    workspace: opt.Workspace = None,
) -> None:
    """Offer research, briefings, look-ups, claim checks and redaction to another assistant, over stdio."""
    from briefroom.mcp_server import create_server

    shared = opt.shared(
        context, client=client, offline=offline, yes=yes, verbose=verbose, config=config, workspace=workspace
    )
    create_server(shared.task()).run()

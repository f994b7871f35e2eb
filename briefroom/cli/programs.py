"""Briefroom for other programs: `briefroom serve` and `briefroom mcp`."""

from typing import Annotated

import typer

from briefroom.cli import options as opt


@opt.takes("offline", "workspace")
def serve(
    shared: opt.Shared,
    host: Annotated[str, typer.Option(help="The address to listen on. Beyond loopback it needs logins.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535, help="With 0, any free port.")] = 8000,
) -> None:
    """Serve the OpenAI-compatible API."""
    from briefroom.api_server import serve as serve_api

    serve_api(shared.settings(), host, port, offline=shared.offline, announce=opt.warn)


@opt.takes("client", "offline", "yes", "verbose", "workspace")
def mcp(shared: opt.Shared) -> None:
    """Offer research, briefings, look-ups, claim checks and redaction to another assistant, over stdio."""
    from briefroom.mcp_server import create_server

    create_server(shared.task()).run()

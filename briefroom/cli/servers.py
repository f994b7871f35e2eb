"""The commands that serve: `briefroom web`, `serve` and `mcp`."""

from typing import Annotated

import typer

from briefroom.cli import options as opt

Host = Annotated[str, typer.Option(help="The address to listen on. Beyond loopback it needs logins.")]
Port = Annotated[int, typer.Option(min=0, max=65535, help="With 0, any free port.")]


@opt.takes("offline", "workspace")
def web(
    shared: opt.Shared,
    host: Host = "127.0.0.1",
    port: Port = 8000,
    headless: Annotated[bool, typer.Option("--headless", help="Do not open a browser.")] = False,
) -> None:
    """Open the workspace in a browser."""
    from briefroom.web.launch import serve

    serve(shared.settings(), host, port, offline=shared.offline, headless=headless, announce=opt.warn)


@opt.takes("offline", "workspace")
def serve(shared: opt.Shared, host: Host = "127.0.0.1", port: Port = 8000) -> None:
    """Serve the OpenAI-compatible API."""
    from briefroom.api_server import serve as serve_api

    serve_api(shared.settings(), host, port, offline=shared.offline, announce=opt.warn)


@opt.takes("client", "offline", "yes", "verbose", "workspace")
def mcp(shared: opt.Shared) -> None:
    """Offer research, briefings, look-ups, claim checks and redaction to another assistant, over stdio."""
    from briefroom.mcp_server import create_server

    create_server(shared.task()).run()

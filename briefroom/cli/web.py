"""`briefroom web`: the browser workspace."""

from typing import Annotated

import typer

from briefroom.cli import options as opt


@opt.takes("offline", "workspace")
def web(
    shared: opt.Shared,
    host: Annotated[str, typer.Option(help="The address to listen on. Beyond loopback it needs logins.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535, help="With 0, any free port.")] = 8000,
    headless: Annotated[bool, typer.Option("--headless", help="Do not open a browser.")] = False,
) -> None:
    """Open the workspace in a browser."""
    from briefroom.web.launch import serve

    serve(shared.settings(), host, port, offline=shared.offline, headless=headless, announce=opt.warn)

"""`briefroom web`, in which a chat that was read while its run went on is opened only after that run has ended."""

import asyncio

from briefroom.cli import main
from briefroom.web import launch


async def serve_with_late_opening(site, *arguments, serve=launch._serve):
    # Chainlit may be imported only once the command has set its folder up.
    from briefroom.web.tab import Tab

    async def open_late(tab, *, open_now=Tab.open, **options):
        while (run := await tab.last_run()) and run.active:
            (site.settings.home / "opening").touch()
            await asyncio.sleep(0.05)
        await open_now(tab, **options)

    Tab.open = open_late
    await serve(site, *arguments)


if __name__ == "__main__":
    launch._serve = serve_with_late_opening
    main()

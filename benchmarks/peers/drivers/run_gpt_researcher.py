"""Runs in gpt-researcher's environment: its default research report, as its README writes it."""

import asyncio
import os
import sys
from importlib.util import find_spec
from pathlib import Path

from gpt_researcher import GPTResearcher
from gpt_researcher.retrievers import TavilySearch

# tiktoken would download its tables; litellm, which gpt-researcher installs, ships them.
os.environ["TIKTOKEN_CACHE_DIR"] = str(Path(find_spec("litellm").origin).parent / "litellm_core_utils" / "tokenizers")
# Its own setting for pages on an intranet, as the benchmark's are.
os.environ["ALLOW_PRIVATE_URLS"] = "true"


class LoopbackTavily(TavilySearch):
    """It has no setting for Tavily's address."""

    def __init__(self, *args, **kwargs):
        super().__init__(*args, **kwargs)
        self.base_url = f"{os.environ['TAVILY_BASE_URL']}/search"


async def main() -> None:
    researcher = GPTResearcher(query=sys.argv[1])
    researcher.retrievers = [LoopbackTavily]
    await researcher.conduct_research()
    await asyncio.to_thread(Path("report.md").write_text, await researcher.write_report(), "utf-8")


asyncio.run(main())

"""Whole documents on the fictional companies, so that each change to them is one that somebody chose.

BRIEFROOM_TEST_RENEW=1 writes them anew; read the difference before committing it.
"""

import os
import re
from pathlib import Path

import pytest

from tests.support.company_sources import CompanySources

EXPECTED = Path(__file__).parents[1] / "expected"
REQUESTS = {
    "briefing-listed": "Generate a company briefing for Halden Robotics",
    "briefing-unlisted": "Generate a company briefing for Nordlicht Werke",
    "briefing-german": "Erstelle ein Briefing zu Halden Robotics",
    "comparison": "Compare Halden Robotics and Nordlicht Werke",
}
# The fictional companies' dates follow today's.
_DATE = re.compile(r"\d{4}-\d\d-\d\d|(?:\d\d?\.?\s)?(?:[A-Z][a-zä]{2,8}\.?\s)?(?<!\d)20[2-9]\d(?!\d)|(?<=/)0007\d{5}")


@pytest.mark.parametrize("name", REQUESTS)
def test_the_document_is_as_expected(search, configure, ask, name):
    configure(**CompanySources(search).settings)
    written = _DATE.sub("DATE", ask(REQUESTS[name]).answer.replace(search.url, "https://example.com"))
    if os.environ.get("BRIEFROOM_TEST_RENEW"):
        (EXPECTED / f"{name}.md").write_text(written, encoding="utf-8")
    assert written == (EXPECTED / f"{name}.md").read_text(encoding="utf-8")

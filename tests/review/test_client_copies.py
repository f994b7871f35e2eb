"""What the user keeps in a client-safe copy, and what public sources give back to it."""

import json
import re

import pytest

from briefroom.records import CompanyRecord, open_records
from briefroom.review.reviewing import Reviewer
from briefroom.tools.safe_files import client_safe_file
from tests.support.command import briefroom
from tests.support.company_sources import CompanySources

RISK = "Its only foundry is for sale"


@pytest.fixture
def briefing(search, configure, ask, new_task):
    configure(**CompanySources(search).settings)
    risks = [RISK, *(f"Concern {name} is unresolved at the {name} site" for name in "north south east west".split())]
    open_records(new_task()).add([CompanyRecord(name="Halden Robotics", risk_factors=risks)])
    result = ask("Generate a company briefing for Halden Robotics")
    assert (RISK in result.answer, "single supplier" in result.answer.partition("## Questions")[0]) == (True, False)
    return result.files[0]


def copy_of(task, path, **options):
    return client_safe_file(task, (task.settings.workspace / path).read_bytes(), path, **options)


def test_the_public_facts_that_a_record_displaced_return(briefing, new_task):
    copy = copy_of(new_task(), briefing)
    text = copy.data.decode()
    assert [word for word in ("foundry", "INTERNAL") if word in text] == []
    assert "single supplier" in text.partition("## Risk Factors")[2].partition("\n## ")[0]
    assert (text.count("## Sources"), "PUBLIC SOURCES" in text, "Risk Factors" in copy.restored) == (1, True, True)


def test_a_line_that_the_user_keeps_stays_and_the_copy_says_so(briefing, new_task):
    number = next(n for n, line in enumerate(copy_of(new_task(), briefing).offered, 1) if RISK in line)
    text = json.loads(briefroom("redact", briefing, "--keep", number, "--json").stdout)["text"]
    assert re.search(rf"{RISK}\W*\n", text)
    assert [word for word in ("Concern", "INTERNAL", "PUBLIC SOURCES") if word in text] == []
    assert "RELEASED BY AUTHOR" in text


def test_a_line_that_the_user_pins_on_a_public_source_is_offered_and_not_kept(briefing, new_task):
    reviewer, added = Reviewer.of_file(new_task(), briefing), "The board has lost faith in its plan"
    public = next(source.n for source in reviewer.sources if not source.internal)
    reviewer.rewrite(reviewer.review.body.replace("## Summary\n", f"## Summary\n\n{added} [{public}].\n"))
    copy = copy_of(new_task(), briefing)
    assert (added in copy.data.decode(), any(added in line for line in copy.offered)) == (False, True)

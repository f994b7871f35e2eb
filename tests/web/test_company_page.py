import pytest

from briefroom.memory.forgetting import all_runs, forget
from briefroom.models import InputError, SourceError
from briefroom.task import wait_for
from briefroom.web.company_page import known_facts, refreshed_facts
from tests.support.company_sources import CompanySources
from tests.support.server import Response

NAME = "Halden Robotics, Inc."


def test_refresh_shows_a_restated_figure_keeps_the_page_while_sources_are_down_and_goes_with_its_tasks(
    server, configure, ask, new_task
):
    sources = CompanySources(server)
    configure(**sources.settings)
    ask("Who is the CEO of Halden Robotics?")
    task = new_task()
    sources.facts["facts"]["us-gaap"]["NetIncomeLoss"]["units"]["USD"][-1]["val"] = 600_000_000
    facts, differences = wait_for(refreshed_facts(task, NAME))
    was, now = next(pair for pair in differences.restated if pair[0].metric == "net_income")
    assert (was.exact, now.exact, differences.periods) == ("USD 630,000,000", "USD 600,000,000", [])

    server.routes = {"/*": Response("", 404)}
    with pytest.raises(SourceError, match="as it was"):
        wait_for(refreshed_facts(task, NAME))
    assert wait_for(known_facts(task, NAME)) == facts

    forget(task.database, task.scope, all_runs(task.database, task.scope))
    with pytest.raises(InputError, match="has looked"):
        wait_for(known_facts(task, NAME))

import pytest

from briefroom.planner.toolsets import toolset


@pytest.mark.parametrize(
    ("request_", "may_change_files"),
    [
        ("Generate a company briefing for Home Depot", False),
        ("Brief me on Procter & Gamble.", False),
        ("Brief me on Nike and save it", True),
        ("Brief me on Nike. Then delete notes.md", True),
        ("Update notes.md, then brief me on Nike", True),
        ("Generate a redacted briefing for Nike", True),
        ("Brief me on Nike In German", True),
        ("What does Nike sell?", True),
    ],
)
def test_only_a_briefing_asked_for_alone_is_offered_no_tools_that_change_files(request_, may_change_files):
    offered = {tool.name for tool in toolset(request_, None)}
    assert {"get_company_info", "web_search", "generate_document", "read_local_file"} <= offered
    assert ("delete_file" in offered) == may_change_files

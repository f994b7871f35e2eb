import pytest

from briefroom.privacy.redaction import client_safe_text

PRIVATE = "- [1] memo.md · INTERNAL\n"
PUBLIC = "- [2] [A page](https://example.com/)\n"


@pytest.mark.parametrize(
    ("title", "sources", "is_kept"),
    [
        ("Initech bid", PRIVATE, False),
        ("The 410 million offer for Initech", PRIVATE + PUBLIC, False),
        ("Company Briefing: 3M and Initech in 2025", PRIVATE + PUBLIC, True),
    ],
)
def test_a_title_that_may_rest_on_internal_sources_leaves_the_copy(new_task, title, sources, is_kept):
    text = f"# {title}\n\nThe offer is due in March [1].\n\n## Sources\n\n{sources}"
    assert ("Initech" in client_safe_text(new_task(), text).text) == is_kept

from tests.support.scripted_model import call

REQUEST = "Research the port of Vestmark"


def test_a_file_that_the_built_in_planner_found_but_did_not_quote_leaves_a_report_public(search, ask, folder):
    (folder / "shopping.md").write_text("Buy port wine and milk\n")
    result = ask(REQUEST)
    assert "shopping.md" not in result.answer
    assert "PUBLIC SOURCES" in result.answer


def test_a_file_that_it_quoted_makes_the_report_internal(search, ask, folder):
    (folder / "notes.md").write_text("The port of Vestmark will dismiss 300 dockers in March, its manager told us.\n")
    answer = ask(REQUEST).answer
    assert "300 dockers" in answer
    assert "INTERNAL USE" in answer


def test_a_file_that_a_model_read_makes_the_report_internal_and_the_user_is_told(model, search, ask, folder):
    (folder / "shopping.md").write_text("Buy port wine and milk\n")
    model.rounds = [
        [call("web_search", query="Vestmark port")],
        [call("read_local_file", path="shopping.md")],
        [
            call("create_report", title="Vestmark", content="The port handled 4.2 million containers [1]."),
            call("report_completion", summary="Done."),
        ],
    ]
    result = ask(REQUEST)
    assert "INTERNAL USE" in result.answer
    assert any("shopping.md may have shaped it" in notice for notice in result.notices)

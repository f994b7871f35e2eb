"""Settling the open claims of a saved report, and editing it."""

import asyncio
import json

import pytest

from briefroom.models import InputError
from briefroom.review.reviewing import Reviewer
from briefroom.web.routes.previews import preview
from briefroom.web.routes.review import review
from briefroom.workspace import Workspace
from tests.support.command import briefroom
from tests.support.scripted_model import call, source_number

WRONG = "The port employs 1,520 people"
INVENTED = "The port owns 38 cranes"


@pytest.fixture
def report(model, search, ask, folder):
    def write(body):
        n = source_number(body, "Port of Vestmark")
        right = f"The port handled 4.2 million containers in 2025 [{n}]."
        content = f"## Summary\n{right} {WRONG} [{n}].\n## Cranes\n- {INVENTED} [{n}]."
        return [call("create_report", title="Vestmark", content=content), call("report_completion", summary="Done")]

    model.rounds = [[call("web_search", query="Vestmark port")], write, write]
    result = ask("Report on the port of Vestmark")
    assert result.answer.count("[unverified]") == 2
    return folder / result.files[0]


@pytest.fixture
def reviewer(report, new_task):
    return lambda: Reviewer.of_file(new_task(), None)


def settle(reviewer, words, action, text=""):
    opened = reviewer()
    number = next(number for number, claim in enumerate(opened.review.claims) if words in claim.text)
    return opened.settle(number, action, text)


def test_taking_and_removing_leave_a_complete_document(report, reviewer):
    settle(reviewer, WRONG, "take")
    assert ("employs 1,250 people [1]." in report.read_text(), "Complete" in report.read_text()) == (
        True,
        False,
    )
    review = settle(reviewer, INVENTED, "remove")
    assert [word for word in ("Cranes", "unverified") if word in report.read_text()] == []
    assert "**Status:** Complete" in report.read_text()
    assert ({claim.verdict for claim in review.claims}, [one.action for one in review.settled]) == (
        {"supported"},
        ["take", "remove"],
    )


def test_an_accepted_claim_loses_its_mark_and_citation_and_is_never_supported(report, reviewer):
    settle(reviewer, INVENTED, "accept")
    settle(reviewer, WRONG, "take")
    assert f"- {INVENTED}.\n" in report.read_text()
    [claim] = [claim for claim in reviewer().review.claims if INVENTED in claim.text]
    assert (claim.verdict, claim.accepted) == ("unsupported", True)
    settle(reviewer, INVENTED, "edit", "The port owns 39 cranes [1].")
    assert "39 cranes [1] [unverified]." in report.read_text()


def test_a_sentence_that_stands_twice_keeps_each_of_its_verdicts(report, reviewer):
    twice = "- The port handled 4.2 million containers [1]."
    reviewer().rewrite(f"## Summary\n- {INVENTED} [1].\n\nIn 2019:\n{twice}\n\nIn 2025:\n{twice}")
    claims = settle(reviewer, INVENTED, "remove").claims
    assert [claim.verdict == "supported" for claim in claims if "containers" in claim.text] == [False, True]


def test_the_preview_of_a_settled_document_still_opens_its_evidence(report, reviewer, new_task):
    settle(reviewer, WRONG, "take")
    shown = asyncio.run(preview(new_task(), f"reports/{report.name}"))
    assert ('class="br-cite supported"' in shown["html"], bool(shown.get("run"))) == (True, True)


def test_deleting_a_mark_settles_nothing(report, reviewer):
    report.write_text(report.read_text().replace(" [unverified]", "").replace("4.2 million", "5.1 million"))
    assert sum(claim.is_open for claim in reviewer().review.claims) == 3
    opened = reviewer()
    opened.rewrite(opened.review.body.replace(" [unverified]", ""))
    assert report.read_text().count("[unverified]") == 3


def test_saving_the_same_text_changes_nothing(report, reviewer):
    before, opened = report.read_text(), reviewer()
    claims = opened.review.claims
    assert (opened.rewrite(opened.review.body).claims, report.read_text()) == (claims, before)


@pytest.mark.parametrize(
    ("words", "action", "error"),
    [
        pytest.param(INVENTED, "take", "No source gives one figure", id="no figure to take"),
        pytest.param("containers", "accept", "nothing to accept", id="already supported"),
        pytest.param(WRONG, "edit", "wording is empty", id="no wording"),
    ],
)
def test_a_step_that_makes_no_sense_is_refused(report, reviewer, words, action, error):
    before = report.read_text()
    with pytest.raises(InputError, match=error):
        settle(reviewer, words, action)
    assert report.read_text() == before


def test_the_console_lists_and_settles(report):
    listed = briefroom("review")
    assert (listed.returncode, "--take 2 writes 1,250" in listed.stdout) == (3, True)
    settled = json.loads(briefroom("review", report, "--take", 2, "--json").stdout)
    assert [claim["verdict"] for claim in settled["claims"]] == ["supported", "supported", "unsupported"]


def test_a_file_outside_the_workspace_is_not_taken_for_one_of_its_name_inside(report, new_task, folder, tmp_path):
    Workspace(new_task()).move(f"reports/{report.name}", "port.md", operation="")
    (tmp_path / "port.md").write_text("My own notes.")
    done = briefroom("review", str(tmp_path / "port.md"), "--remove", "2")
    assert (done.returncode, WRONG in (folder / "port.md").read_text()) == (2, True)


def test_the_review_follows_a_moved_file_and_never_writes_over_a_later_one(report, reviewer, new_task, model, ask):
    workspace, first = Workspace(new_task()), new_task(run_id=reviewer()._task.run_id)
    workspace.move(f"reports/{report.name}", "port.md", operation="")
    Reviewer(first).settle(2, "remove")
    assert INVENTED not in (workspace.root / "port.md").read_text()
    assert ask("Report on the port of Vestmark").files == [f"reports/{report.name}"]
    Reviewer(first).settle(1, "remove")
    assert WRONG in report.read_text()


def test_a_deck_that_was_exported_before_an_edit_is_no_longer_offered(ask, new_task):
    result = ask("Two slides on Quillmere Logistics", offline=True)
    opened = Reviewer.of_file(new_task(), None)
    assert [path.rpartition(".")[2] for path in opened.review.applied_to(result).files] == ["md", "pptx"]
    assert opened.settle(1, "remove").applied_to(result).files == result.files[:1]


@pytest.fixture
def deck(ask, folder):
    """The Markdown and the PPTX."""
    return [folder / path for path in ask("Two slides on Quillmere Logistics", offline=True).files]


def test_a_corrected_deck_renames_its_earlier_pptx_and_says_so_until_it_is_exported_again(deck):
    markdown, slides = deck
    before, renamed = slides.read_bytes(), slides.with_suffix(".outdated.pptx")
    assert briefroom("review").stderr == ""
    done = briefroom("review", "--remove", 2)
    assert (slides.exists(), renamed.read_bytes()) == (False, before)
    assert f"reports/{slides.name} was renamed to reports/{renamed.name}." in done.stderr
    assert f"{renamed.name} lacks the latest changes" in briefroom("review").stderr
    briefroom("export", markdown, "--to", "pptx")
    assert (slides.exists(), json.loads(briefroom("review", "--json").stdout)["outdated"]) == (True, [])
    assert json.loads(briefroom("review", "--remove", 2, "--json").stdout)["outdated"] == [
        f"reports/{renamed.name}",
        f"reports/{slides.name}",
    ]
    assert renamed.read_bytes() == before


def test_the_users_own_files_and_another_decks_keep_their_names(deck, ask, folder, new_task):
    markdown, slides = deck
    slides.write_bytes(edited := slides.read_bytes() + b"edited")
    markdown.with_suffix(".docx").write_bytes(b"the user's own")
    other = folder / ask("Two slides on Quillmere Logistics", offline=True).files[1]
    opened = Reviewer.of_file(new_task(), f"reports/{markdown.name}")
    opened.settle(1, "remove")
    assert (slides.read_bytes(), other.exists()) == (edited, True)
    shown = review(new_task(run_id=Workspace(new_task()).run_that_wrote(f"reports/{markdown.name}")))
    assert shown["outdated"] == [f"reports/{markdown.stem}.docx", f"reports/{slides.name}"]


def test_a_pptx_that_was_moved_away_is_marked_too(deck, folder, new_task):
    Workspace(new_task()).move(f"reports/{deck[1].name}", "meeting/final.pptx", operation="")
    Reviewer.of_file(new_task(), None).settle(1, "remove")
    assert [path.name for path in (folder / "meeting").iterdir()] == ["final.outdated.pptx"]


def test_a_partial_document_also_needs_review_until_its_claims_are_settled(report, reviewer):
    opened = reviewer()
    opened.review.markdown = opened.review.markdown.replace("Needs review", "Partial")
    for _ in range(2):
        assert opened.rewrite(opened.review.body).markdown.endswith("**Status:** Partial, Needs review\n")
    settle(reviewer, WRONG, "take")
    assert settle(reviewer, INVENTED, "remove").markdown.endswith("**Status:** Partial\n")

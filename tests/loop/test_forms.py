"""Notes, e-mails, SWOTs, benchmarks and decks, from the request to the file."""

import pytest

from briefroom import ResearchAssistantAgent
from briefroom.export import write
from briefroom.reports.forms.length import word_count
from tests.export.samples import pages, slides, workbook
from tests.support.company_sources import REVENUES, CompanySources
from tests.support.scripted_model import call, text_of

DONE = call("report_completion", summary="Done.")
LOOK_UP = [call("get_company_info", company_name="Halden Robotics")]
NOTES = "Halden Robotics will close its Duluth plant, saving $31 million a year."


@pytest.fixture(autouse=True)
def companies(search, configure):
    configure(**CompanySources(search).settings)


def deck_of(result, folder):
    return slides((folder / result.files[-1]).read_bytes())


def source_line(slide):
    return next(shape.text for shape in slide.shapes if shape.name == "Source line")


def test_a_deck_has_the_slides_asked_for_each_with_a_finding_and_its_evidence(ask, folder):
    result = ask("Make five slides on Halden Robotics")
    made = deck_of(result, folder)
    verdicts = {claim.verdict for claim in result.claims if claim.kind != "judgement"}
    assert (result.status, len(made), verdicts) == ("completed", 5, {"supported"})
    assert made[0].shapes.title.text.startswith("Halden Robotics: Revenue grew 20.0% to $4.20 billion")
    for slide in made:
        assert any(shape.has_chart or shape.has_table for shape in slide.shapes)
        assert "Halden Robotics, Inc." in source_line(slide)
        assert "Evidence:\n" in slide.notes_slide.notes_text_frame.text
    (chart,) = [shape.chart for shape in made[0].shapes if shape.has_chart]
    assert chart.series[0].values == tuple(revenue / 1e9 for revenue in REVENUES[1:])
    assert "USD 4,200,000,000" in made[0].notes_slide.notes_text_frame.text
    assert any(slide.shapes.title.text.startswith("Robot arms added the most") for slide in made)


def test_a_deck_is_not_padded_to_a_length_that_the_facts_cannot_fill(ask, folder):
    result = ask("Make 30 slides on Halden Robotics")
    count = len(deck_of(result, folder))
    assert (result.status, f"The deck has {count} of the 30 slides" in result.notices[-1]) == ("partial", True)
    assert "up to 60 slides" in ask("Make 500 slides on Halden Robotics").answer


def test_a_note_fits_its_page_or_its_words_and_goes_on_from_the_last_company():
    agent = ResearchAssistantAgent()
    note = agent.execute_task("Write a one-page note on Halden Robotics").answer
    (page,) = pages(write(note, "pdf").data, "pdf")
    assert all(part in page for part in ("Key Figures", "(USD billion)", "Risk Factors", "Sources"))
    short = agent.execute_task("Now write a briefing on it in 80 words").answer
    assert short.startswith("# Company Briefing: Halden Robotics")
    assert 55 <= word_count(short.partition("## Sources")[0]) <= 80


def test_a_small_word_is_not_taken_for_a_ticker_beside_a_name(ask):
    answer = ask("Write a one-page note, hldr, on Nordlicht Werke").answer
    assert answer.startswith("# Note: Nordlicht Werke\n")


def test_a_swot_sorts_the_facts_and_says_that_it_did_so_by_rule(ask):
    result = ask("SWOT for Halden Robotics")
    _, strengths, weaknesses, opportunities, threats, _ = result.answer.split("\n## ")
    assert "Revenue grew 20.0%" in strengths
    assert "Software fell 7.7%" in weaknesses
    assert "Robot arms grew 36.4%" in opportunities
    assert "single supplier" in threats
    assert "sorted by rule" in result.answer


def test_a_benchmark_asks_for_peers_and_ranks_only_what_is_comparable():
    agent = ResearchAssistantAgent()
    assert "Against which companies" in agent.execute_task("Benchmark Halden Robotics").question.text
    answer = agent.execute_task("Nordlicht Werke").answer
    assert answer.startswith("# Benchmark: Halden Robotics · Nordlicht Werke")
    assert "different currencies, not converted" in answer
    assert "highest revenue:" not in answer


def test_a_topic_that_code_cannot_write_on_is_named(ask):
    result = ask("Draft an email to Anna about Halden Robotics's plans for Brazil")
    assert "Dear Anna,\n\nHere are the main points on Halden Robotics:\n\n- Revenue was" in result.answer
    assert "going into “plans” needs a real model" in result.notices[0]
    assert "needs a real model" in ask("Make five slides on tariffs").answer


@pytest.mark.parametrize(
    "text",
    [
        pytest.param("Write an email to John at Halden Robotics to reschedule", id="a company that is not the topic"),
        pytest.param("Write an email to John", id="no topic"),
        pytest.param("Make three slides on our Kestrel deal", id="own affairs"),
        pytest.param("Turn plan.md into three slides", id="a file"),
    ],
)
def test_what_is_not_about_a_company_is_left_to_a_model(ask, search, folder, text):
    (folder / "plan.md").write_text(NOTES)
    result = ask(text)
    assert ("needs a real model" in result.answer, result.files, search.requests) == (True, [], [])


def test_a_long_document_is_not_passed_off_as_the_slides_asked_for(ask, folder, request):
    (folder / "plan.md").write_text(NOTES)
    assert "cutting it to 3 slides needs a real model" in ask("Export plan.md as 3 slides in PowerPoint").notices[0]
    model = request.getfixturevalue("model")
    model.rounds = [[call("export_document", path="plan.md", format="pptx")], [call("simple_answer", answer="No.")]]
    assert ask("Turn plan.md into three slides").files == []
    assert "Write them with create_deliverable" in text_of(model.bodies[-1])


def test_a_models_deck_goes_back_once_and_is_then_cut_to_length(model, ask, folder):
    content = "".join(f"## Slide {n}: Net income keeps climbing, take {n}\n\n- A point\n\n" for n in range(1, 4))
    writes = [call("create_report", title="Halden", content=content), call("export_document", format="pptx"), DONE]
    model.rounds = [LOOK_UP, writes, writes]
    result = ask("Make two slides on Halden Robotics")
    made = deck_of(result, folder)
    assert "needs exactly 2 slides" in text_of(model.bodies[-1])
    assert (len(result.files), len(made)) == (2, 2)
    assert [shape.chart.series[0].name for shape in made[0].shapes if shape.has_chart] == ["Net income"]
    assert "take 3" in made[1].notes_slide.notes_text_frame.text
    assert "The model wrote 3 slides" in result.notices[0]


def test_a_model_can_leave_a_chart_to_code(model, ask):
    content = "## Hardware carried the whole year\n\nChart: revenue bridge\n\n- A point"
    model.rounds = [[call("create_deliverable", form="deck", content=content, company_names=["Halden Robotics"]), DONE]]
    result = ask("Make one slide on Halden Robotics")
    assert ("| Robot arms | +$800.0 million |" in result.answer, "Chart:" in result.answer) == (True, False)
    assert "unsupported" not in {claim.verdict for claim in result.claims}


def test_a_models_long_note_goes_back_and_is_never_cut_in_silence(model, ask):
    writes = [
        call("create_deliverable", form="note", content="They should think again. " * 50, length="900 words"),
        DONE,
    ]
    model.rounds = [writes, writes]
    result = ask("Write a 100-word note on pricing")
    assert "has 200 words. For the length that was asked, write about 90" in text_of(model.bodies[-1])
    assert (result.answer.count("think again"), "longer than was asked" in result.notices[0]) == (50, True)


def test_an_email_names_no_internal_source_and_its_safe_copy_keeps_none_of_its_facts(model, ask, folder):
    (folder / "secret-plan.md").write_text(NOTES)
    text = f"Subject: Duluth\n\nHi Anna,\n\n{NOTES[:-1]} [1].\n\nBest,\nSam"
    model.rounds = [[call("read_local_file", path="secret-plan.md")], [call("simple_answer", answer=text)]]
    result = ask("Write an email to Anna from secret-plan.md", yes=True)
    assert result.answer.startswith("# Subject: Duluth\n\n**Classification:** INTERNAL USE")
    assert result.answer.endswith(f"{NOTES}\n\nBest,\nSam\n")
    assert [claim.sources for claim in result.claims if "$31" in claim.text] == [[1]]
    model.rounds = [[call("security_filter", document=result.files[0]), DONE]]
    assert "$31" not in (folder / ask("Make it client-safe", yes=True).files[0]).read_text()


def test_a_decks_safe_copy_keeps_the_slides_that_rest_on_filings(model, ask, folder):
    (folder / "plan.md").write_text(NOTES)
    content = f"## {NOTES[:-1]} [1]\n\n- **Plant:** Duluth will close [1]\n- **Saving:** $31 million a year [1]"
    writes = [call("create_deliverable", form="deck", content=content, company_names=["Halden Robotics"]), DONE]
    model.rounds = [[call("read_local_file", path="plan.md")], writes, writes]
    deck = ask("Make two slides on Halden Robotics from plan.md", yes=True)
    model.rounds = [[call("security_filter", document=deck.files[0]), DONE]]
    safe = (folder / ask("Make it client-safe", yes=True).files[0]).read_text()
    (slide,) = slides(write(safe, "pptx").data)
    assert (slide.shapes.title.text.startswith("Revenue grew 20.0%"), "Duluth" in safe) == (True, False)


def test_the_review_is_exported_on_request_and_follows_an_edit(folder):
    agent = ResearchAssistantAgent()
    note = agent.execute_task("Write a one-page note on Halden Robotics")
    (path,) = agent.execute_task("Export it to Excel with the review").files
    rows = list(workbook((folder / path).read_bytes())["Review"].values)[5:]
    assert [row[:2] for row in rows] == [(claim.text, "Supported") for claim in note.claims]
    (folder / note.files[0]).write_text(note.answer.replace("4.20", "4.90"))
    (path,) = agent.execute_task(f"Export {note.files[0]} to Excel with the review").files
    first = list(workbook((folder / path).read_bytes())["Review"].values)[5]
    assert ("4.90" in first[0], first[1]) == (True, "Unverified")

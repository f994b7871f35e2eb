import pytest

from briefroom.reports.forms.request import Form, asked_form

ASKED = {
    "Make five slides on Nike": Form("deck", slides=5),
    "5 slides on Nike for the board": Form("deck", slides=5),
    "I need a 12-slide client deck about Nike": Form("deck", slides=12),
    "Build a slide deck on Nike": Form("deck"),
    "Can you put together a presentation on Nike, no more than 7 slides?": Form("deck", slides=7),
    "Give me a slide on Nike's margins": Form("deck", slides=1),
    "Summarise Nike in three slides": Form("deck", slides=3),
    "Turn the briefing into 4 slides": Form("deck", slides=4),
    "Make a briefing on Nike in five slides": Form("deck", slides=5),
    "Write a ten-page deck on Nike": Form("deck", slides=10),
    "Show Nike's revenue bridge": Form("deck", slides=1),
    "Erstelle fünf Folien zu Nike": Form("deck", slides=5),
    "Сделай 3 слайда о Nike": Form("deck", slides=3),
    "Write a one-page note on Nike": Form("note", pages=1),
    "Nike one-pager": Form("note", pages=1),
    "Write a half-page memo on Nike": Form("note", words=200),
    "Prepare a two-page briefing on Nike": Form("note", pages=2, is_briefing=True),
    "Give me a briefing on Nike in 300 words": Form("note", words=300, is_briefing=True),
    "Brief me on Nike in one page": Form("note", pages=1, is_briefing=True),
    "Draft an e-mail to Anna about Nike": Form("email"),
    "Write a short follow-up email, under 120 words": Form("email", words=120),
    "Rédige un courriel sur Nike": Form("email"),
    "Write a 1,500-word note on Nike": Form("note", words=1500),
    "Write a note on Nike in 1,000 words": Form("note", words=1000),
    "Write a two hundred word email on Nike": Form("email", words=200),
    "Make a fourteen-slide deck on Nike": Form("deck", slides=14),
    "Make a twenty-five slide deck on Nike": Form("deck", slides=25),
    "SWOT for Nike": Form("swot"),
    "Nike SWOT analysis": Form("swot"),
    "Benchmark Nike against Adidas": Form("benchmark"),
}
NOT_ASKED = [
    "Generate a company briefing for Nike",
    "Write a report on tariffs",
    "Check my deck",
    "What does slide 3 say?",
    "Summarise the investor presentation",
    "Export it to slides",
    "Note that the meeting is on Friday",
    "Give me an email address for Nike",
    "What is the benchmark rate?",
    "Create a note called plan.md",
    "Pear stock slides",
    "What did Nike say in a memo to staff?",
]


@pytest.mark.parametrize("text", ASKED)
def test_the_form_and_its_length_are_read(text):
    assert asked_form(text) == ASKED[text]


@pytest.mark.parametrize("text", NOT_ASKED)
def test_a_form_that_is_only_talked_about_is_not_asked_for(text):
    assert asked_form(text) is None

import pytest
from hypothesis import given
from hypothesis import strategies as st

from briefroom.planner.intents import read_intent
from briefroom.planner.replies import as_query
from briefroom.text.languages import request_language, text_language


@pytest.mark.parametrize(
    ("request_text", "kind", "subject"),
    [
        ("Generate a company briefing for Apple", "briefing", "Apple"),
        ("Could you please prepare a briefing on Nike, Inc. for my meeting tomorrow?", "briefing", "Nike, Inc"),
        ("briefing for Apple in german", "briefing", "Apple"),
        ("Generate a briefing in French for Procter & Gamble", "briefing", "Procter & Gamble"),
        ("Brief me on JP Morgan, with a focus on risk", "briefing", "JP Morgan"),
        ("Tesla briefing", "briefing", "Tesla"),
        ("I'm meeting them tomorrow. Generate a company briefing for Siemens.", "briefing", "Siemens"),
        ("Generate a company briefing for Amcor using uploads/amcor.pdf", "briefing", "Amcor"),
        ("Сделай справку о компании Tesla", "briefing", "Tesla"),
        ("Erstelle ein Briefing zu Siemens", "briefing", "Siemens"),
        ("Fais une note sur Airbus", "briefing", "Airbus"),
        ("Haz un informe sobre Telefónica", "briefing", "Telefónica"),
        ("Compare Apple and NVIDIA", "compare", "Apple and NVIDIA"),
        ("Now compare with BMW i7", "compare", "BMW i7"),
        ("Apple vs Microsoft", "compare", "Apple vs Microsoft"),
        ("What did I ask before?", "past_requests", ""),
        ("What files did we create?", "past_files", ""),
        ("What did we find about Tesla?", "recall", "Tesla"),
        ("List the files in my workspace", "list", ""),
        ("List files in briefings", "list", "briefings"),
        ("Show the directory tree", "list", ""),
        ("Show the file tree", "list", ""),
        ("Show the directory tree with depth 1", "list", ""),
        ("List files in briefings, 2 levels deep", "list", "briefings"),
        ("Which files mention packaging?", "search_files", "packaging"),
        ("Find files about packaging", "search_files", "packaging"),
        ("Read notes.md", "read", "notes.md"),
        ('Read page 3 of "board pack.pdf"', "read", "board pack.pdf"),
        ("How many employees does Microsoft have, according to 10k.pdf?", "read", "10k.pdf"),
        ("Search my files for churn", "search_files", "churn"),
        ("Create a file called todo.md with the text: call Ann", "create", "todo.md"),
        ('Append "call Bo" to todo.md', "update", "todo.md"),
        ("Replace Ann with Bo in todo.md", "update", "todo.md"),
        ("undo that", "undo", ""),
        ("Create a folder called deals", "make_folder", "deals"),
        ("Translate memo.md into German", "translate", "memo.md"),
        ("Make a client-safe copy of memo.docx", "redact", "memo.docx"),
        ("Export the briefing as PDF", "export", ""),
        ("What is 15% of 80?", "calculate", "15% of 80"),
        ("What is the growth from 100 to 120?", "calculate", "growth(100, 120)"),
        ("What time is it in Tokyo?", "time", "Tokyo"),
        ("What is today's date?", "time", ""),
        ("Summarise https://example.com/a.html", "read_page", "https://example.com/a.html"),
        ("Research the Tesla Model S", "report", "the Tesla Model S"),
        ("What was Apple's growth from 2023 to 2024?", "research", "What was Apple's growth from 2023 to 2024?"),
        ("Who founded Audi?", "research", "Who founded Audi?"),
        ("what is 20% more than 150", "calculate", "150 * (1 + 20%)"),
        ("Who founded Audi? Answer in German", "research", "Who founded Audi?"),
        ("Brief me on JP Morgan and save it as jpm.md", "briefing", "JP Morgan"),
        ("Briefings for Apple, NVIDIA and Tesla", "briefing", "Apple, NVIDIA and Tesla"),
        ("comapre the CEO of Apple and Brife", "compare", "Apple and Brife"),
        ("summarize the last briefing", "write", ""),
        ("show me the last briefing", "read", ""),
        ("Write a poem about tariffs", "write", ""),
    ],
)
def test_requests(request_text, kind, subject):
    intent = read_intent(request_text)
    assert (intent.kind, intent.subject) == (kind, subject)


@pytest.mark.parametrize(
    ("request_text", "language"),
    [
        ("briefing for Apple in german", "de"),
        ("Сделай справку о компании Tesla", "ru"),
        ("Сделай справку о Tesla на английском языке", "en"),
        ("Erstelle ein Briefing zu Siemens", "de"),
        ("Fais une note sur Airbus", "fr"),
        ("¿Cuál es la facturación de Inditex?", "es"),
        ("Doanh thu của Apple là bao nhiêu?", "vi"),
        ("Qual é a receita da Apple?", "pt"),
        ("Briefing for Société Générale", "en"),
        ("Generate a company briefing for Газпром", "en"),
        ("How is Tesla doing in German markets?", "en"),
        ("Which firms are exposed to Chinese and Indian demand?", "en"),
        ("Deutsche Bank", "en"),
        ("Was macht Siemens?", "de"),
        ("was Apple profitable", "en"),
        ("De omzet van het bedrijf is gestegen, maar waarom?", "nl"),
    ],
)
def test_the_language_of_the_answer(request_text, language):
    assert request_language(request_text) == language


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("Der Umsatz stieg im Jahr 2024 um 12,5 % auf 4,2 Mrd. Euro.", "de"),
        ("Revenue rose by 4% to $2.5 million in the last year.", "en"),
        ("Выручка выросла на 4 % до 2,5 млн рублей.", "ru"),
        ("Виручка зросла на 4 % до 2,5 млн гривень.", None),
        ("Banco de la Nación, Der Spiegel and Le Monde", None),
    ],
)
def test_one_sentence_gets_its_language_or_none(text, language):
    assert text_language(text) == language


@given(st.text(max_size=200))
def test_any_text_can_be_read(text):
    assert read_intent(text).kind
    assert len(request_language(text)) == 2


@pytest.mark.parametrize(
    ("request_text", "company"),
    [
        ("I am meeting the CFO of Bank of America next week. Prepare a briefing for that meeting", "Bank of America"),
        ("Prepare me to pitch supply-chain work to Procter & Gamble's COO", "Procter & Gamble"),
        ("Brief me for a call with the head of procurement at Home Depot tomorrow", "Home Depot"),
        ("We are seeing Nike's new CEO on Friday, please prepare a briefing", "Nike"),
    ],
)
def test_a_meeting_with_an_officer_asks_for_a_briefing_on_the_company(request_text, company):
    intent = read_intent(request_text)
    assert (intent.kind, intent.subject) == ("briefing", company)


@pytest.mark.parametrize("name", ["Uber", "Red Hat"])
def test_a_name_that_is_another_languages_small_word_stays_in_the_query(name):
    assert as_query(f"Research {name} driver costs") == f"{name} driver costs"


@pytest.mark.parametrize("text", ["What is 10-K?", "The increase in stores from 2015 to 2020 over 5 years"])
def test_a_forms_name_and_a_span_of_years_are_no_arithmetic(text):
    assert read_intent(text).kind == "research"


@pytest.mark.parametrize(
    ("name", "company"),
    [
        ("Procter & Gamble", "Procter & Gamble"),
        ("McDonald’s", "McDonald's"),
        ("Nike's CEO", "Nike"),
        ("Apple ASAP", "Apple"),
        ("Our Client", ""),
    ],
)
def test_the_plainest_request_gives_the_company_and_nothing_more(name, company):
    intent = read_intent(f"Brief me on {name}")
    assert (intent.kind, intent.subject) == ("briefing", company)

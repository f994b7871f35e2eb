from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from briefroom.evidence.chunks import split
from briefroom.evidence.passages import best_passages, choose_passages
from briefroom.models import Source
from briefroom.task import today
from tests.research.prose import filler

TEXTS = st.lists(
    st.sampled_from(["sales ", "Acme. ", "\n", "\n\n", "| a | 1 |\n", "| --- |\n", "x" * 700, "株式", " "])
)


def sources(*texts, titles=()):
    named = dict(enumerate(titles, 1))
    return [
        Source(n=n, title=named.get(n, ""), url=str(n), text=text, retrieved=date(2026, 1, 1))
        for n, text in enumerate(texts, 1)
    ]


def shown(query, *texts, characters=600, **keywords):
    return "\n".join(p.text for p in best_passages(query, sources(*texts, **keywords), characters=characters))


@pytest.mark.parametrize(
    ("query", "fact"),
    [
        ("How many employees are there?", "It employs 4,200 people."),
        ("revenue in FY24", "Net sales were $9 million in 2024."),
        ("Какая выручка у компании?", "Рост выручки составил 5%."),
        ("Wie hoch sind die Umsätze?", "Der Umsatz stieg auf 9 Mio. Euro."),
        ("売上高はいくら", "当社の売上高は九億円でした。"),
    ],
)
def test_a_buried_fact_is_found_in_other_word_forms(query, fact):
    assert fact in shown(query, f"{filler(9000)}\n\n{fact}\n\n{filler(9000, 1)}")


def test_a_copy_is_dropped_but_the_same_wording_with_another_figure_is_not():
    fact = "The northern plant of the group shipped {} engines to customers during the last full year."
    text = shown("engines shipped", fact.format(410), fact.format(410) + " Yes.", fact.format(975))
    assert (text.count("410"), text.count("975")) == (1, 1)


def test_the_budget_is_spread_across_sources():
    long = "\n\n".join(f"Engine orders at plant {n} rose {n}% as engine orders grew." for n in range(200))
    passages = best_passages("engine orders", sources(long, "Orders for the engine fell 3% in May."), characters=900)
    assert {passage.n for passage in passages} == {1, 2}


def test_a_row_comes_with_its_header():
    rows = "\n".join(f"| Town{n} | {n} | {n + 1} |" for n in range(500))
    text = shown("Town321", f"| Town | 2024 | 2023 |\n| --- | --- | --- |\n{rows}")
    assert text.startswith("| Town | 2024 | 2023 |")
    assert "| Town321 | 321 | 322 |" in text


def test_a_page_on_another_company_gives_way():
    texts = "Zeta has 900 employees.", "The workforce is 40 employees strong."
    assert "900" not in shown("Acme employees", *texts, titles=["Zeta", "Acme"], characters=45)


def test_no_match_gives_nothing_and_no_query_gives_the_opening():
    assert shown("zeppelin", filler(3000)) == ""
    assert shown("", filler(3000)).startswith(filler(3000)[:50])


@given(TEXTS.map("".join))
def test_splitting_loses_no_text(text):
    spans = sorted({span for piece in split(text) for span in [(piece.start, piece.end), piece.table_head] if span})
    assert "".join("".join(text[start:end] for start, end in spans).split()) == "".join(text.split())


@given(st.lists(TEXTS.map("".join), max_size=3), st.sampled_from(["", "Acme sales", "株式", "?"]), st.integers(0, 2000))
def test_passages_are_true_stretches_within_the_budget(texts, query, characters):
    passages = best_passages(query, sources(*texts), characters=characters)
    assert sum(len(passage.text) for passage in passages) <= characters
    assert all(passage.text and texts[passage.n - 1].startswith(passage.text, passage.start) for passage in passages)


def test_a_query_for_news_gets_the_recent_past_of_a_history():
    this_year = today().year
    old = [f"In {1990 + n}, Acme bought the firm Number{n} for ${n + 2}0 million, a record." for n in range(20)]
    page = "\n\n".join([*old, f"In {this_year}, Acme opened a plant in the north of the country.", *old[::-1]])
    for recent in (True, False):
        chosen = choose_passages("Acme", sources(page, titles=["Acme"]), 300, recent=recent)
        assert any("opened a plant" in passage.text for passage in chosen) == recent


def test_a_long_search_result_on_something_else_gives_only_what_names_the_subject():
    filler = "\n\n".join(f"Store number {n} raised its revenue by selling more garden chairs." for n in range(500))
    mention = "The chain ended its contract with Vestmark over late deliveries."
    pages = sources(f"{filler}\n\n{mention}", titles=["Garden World"])
    assert [one.text for one in choose_passages("Vestmark revenue", pages, 2000, searched=True)] == [mention]
    assert len(choose_passages("Vestmark revenue", pages, 2000)) > 1


@pytest.mark.parametrize(
    "below", ["Revenue rose to $41 million in 2024.", "| Year | Revenue |\n|---|---|\n| 2024 | $41m |"]
)
def test_such_a_result_keeps_what_stands_under_a_heading_with_the_subjects_name(below):
    filler = "\n\n".join(f"Store number {n} raised its revenue by selling more garden chairs." for n in range(500))
    pages = sources(f"{filler}\n\n## Vestmark\n\n{below}\n\n{filler}", titles=["Garden World"])
    shown = " ".join(one.text for one in choose_passages("Vestmark revenue 2024", pages, 2000, searched=True))
    assert "$41" in shown
    assert "garden chairs" not in shown

import pytest

from briefroom.companies.findings.articles import from_article
from briefroom.companies.mentions import Mentions
from briefroom.companies.sources.files import from_file
from briefroom.models import Document

LEAD = (
    "Birkenhof Foods is a German company that makes frozen meals, soups and sauces for supermarkets, schools, "
    "hospitals and canteens in most of the countries of central Europe."
)
MENTIONS = Mentions(["Birkenhof Foods GmbH"])


def stated(findings):
    return {fact.field: fact.text or fact.amount for fact in findings.attributes if fact.field != "name"}


@pytest.mark.parametrize(
    ("text", "facts"),
    [
        ("In 2020, it had 2,300 employees.", {"employees": 2300}),
        ("\nHistory\n\nIt had 3 shops with 15 employees at first.", {}),
        ("It has over 270 people managers.", {}),
        ("In 2020 its brand was valued at $2 billion.", {}),
        ("\n== History ==\nAnna Birk co-founded Birkenhof Foods in 1961 in a barn.", {"founded": "1961"}),
        ("\n== History ==\nBirkenhof Foods was formally incorporated on May 1, 1961.", {"founded": "1961"}),
        ("\n== History ==\nBirkenhof Foods Polska was founded in 1995.", {}),
    ],
)
def test_an_article_gives_only_what_holds_of_the_whole_company_today(text, facts):
    article = Document(title="Birkenhof Foods", url="https://wiki.example/", text=f"{LEAD}\n{text}", kind="reference")
    assert stated(from_article(article, MENTIONS, reference=True)) == facts


def test_a_results_release_names_its_own_chief_and_symbol():
    text = (
        "Birkenhof Foods reports full-year results\n\n"
        "Fjord Freight (NYSE: FJF) now carries all deliveries.\n\nFjord Freight CEO Ole Berg said: “We are glad.”\n\n"
        "Birkenhof Foods CEO Anna Birk said: “It was a good year.”\n\nNYSE: BIRF\n"
    )
    release = Document(title="release.md", url="release.md", text=text, kind="file")
    assert stated(from_file([release], MENTIONS)) == {"ceo": "Anna Birk", "stock_symbol": "NYSE: BIRF"}

"""One small source for each kind of slip that the check must catch, and each kind of true wording that it must pass."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from briefroom.evidence.check import check_claims
from briefroom.models import Document

BOARD = "Acme's chief executive is Jennifer A. Doe. John Roe is its finance chief."
YEARS = "Revenue was $100 million in 2023 and $200 million in 2024."
BROKEN_TABLE = """Margins were as follows (in millions):

| 2024 | 2023 | $ Change | % Change |

Gross margin:

| Pumps | $640 | $500 | $140 | 28% |
| Valves | 90 | 100 | (10) | (10)% |

Operating expenses:

| Research and development | (55) | (50) | (5) | 10% |
"""
YEARS_DOWN = """| Year ended | Revenue | Revenue growth | Net income |
|---|---|---|---|
| 2023-12-31 | $100 million | 25% | $12 million |
| 2024-12-31 | $110 million | 10% | $9 million |
"""
LINES = """| Revenue ($ million) | 2024 | 2023 |
|---|---|---|
| Pumps | 600 | 500 |
| Valves | 300 | 320 |
| Total | 900 | 820 |
"""
CASH = """| ($ million) | 2024 |
|---|---|
| Cash provided by operating activities | 90 |
| Purchases of property and equipment | (25) |
"""
QUARTER = """| Three Months Ended |
| December 31, |
| (In millions) | 2023 | 2022 |
| Operating profit | $84.2 | $168.2 |
"""
NO_UNIT = "| | 2024 |\n|---|---|\n| Revenue | $48,210 |\n| Debt | $9,130 |\n\nRevenue was $48.2 million in 2024."
SUPPLIERS = "We use foundries, such as Globex and Initech, to make our wafers.\n\nHooli is a rival."
HISTORY = (
    "In 1991, Acme launched Flow, which it renamed Flow Pro in 2003."
    " In 1992, Acme bought Tarn. In 1994, Acme bought Holm."
)
DATED_PAIR = (
    "| (In thousands) | December 31,2023 | September 30,2023 |\n|---|---|---|\n| Accrued costs | $26,564 | $16,051 |"
)
LOSSES = "For 2023 and 2022, we had net losses of $6.5 million and $8.1 million, respectively."
SPEECH = "Jane Doe opened the show.\n\nThe plan “will need tools that do not exist,” President John Roe said."


def verdict(text, source):
    [claim] = check_claims(f"{text} [1].", [Document(title="Acme", url="acme", text=source)])
    return claim.verdict, claim.reason


@pytest.mark.parametrize(
    ("text", "source"),
    [
        ("Jen Doe is Acme's CEO", BOARD),
        ("John Roe is the CFO", BOARD),
        ("Jane Doe is the CEO", "Jane Doe\n\n57\n\nChief Executive Officer\n\nJohn Roe is the finance chief."),
        ("Revenue doubled in 2024", YEARS),
        ("Acme's net loss narrowed from $8.1 million in 2022 to $6.5 million in 2023", LOSSES),
        ("Accrued costs rose to $26.6 million at December 31, 2023", DATED_PAIR),
        ("Acme paid one and a half billion dollars for Tarn", "Acme paid $1.5 billion for Tarn."),
        ("The backlog fell 25% in 2023", "In 2023 and 2022, the backlog was 300 homes and 400 homes, respectively."),
        ("Sales were flat", "Sales were flat, at constant prices."),
        ("The average revenue for 2023 and 2024 was $150 million", YEARS),
        ("Total revenue for 2023 and 2024 was $300 million", YEARS),
        ("Revenue rose from $100 million to $200 million between 2023 and 2024", YEARS),
        ("The gross margin on pumps was $640 million in 2024, up 28%", BROKEN_TABLE),
        ("R&D spending rose 10% to $55 million", BROKEN_TABLE),
        ("Net income fell in 2024", YEARS_DOWN),
        ("Revenue growth slowed from 25% in 2023 to 10% in 2024", YEARS_DOWN),
        ("Pumps is the largest line, at $600 million in 2024", LINES),
        ("Pumps and Valves together brought in $900 million in 2024", LINES.replace("| Total | 900 | 820 |", "")),
        ("Free cash flow was $65 million in 2024", CASH),
        ("Operating profit was $84.2 million in Q1 2024", QUARTER),
        ("Acme uses foundries such as Initech to make its wafers", SUPPLIERS),
        ('John Roe said the plan "will need tools that do not exist"', SPEECH),
        ("Revenue was $391.0B", "Revenue (in millions): 391,035"),
        ("Revenue was $391.0B", "(in millions)\nRevenue 391,035"),
        ("Acme bought the studio for $3 billion", "In May, the company bought Jane Doe's studio for $3 billion."),
        (
            "Acme paid $9 million for Globex in the quarter ended March 31, 2024",
            "On January 16, 2024, Acme paid $9 million for Globex.",
        ),
        ("In 2023, Acme issued $400 million of notes due 2028", "In 2023, we issued $400 million of notes due 2028."),
        ("Loans fell 6% in 2023", "In 2023, assets were $9 million, compared to $8 million in 2022. Loans fell 6%."),
        ("The fair ran on Oct. 20-21, 2023", "The fair ran from October 20 to October 21, 2023."),
        ("Der Verlust lag bei 211 Millionen Dollar", "Der Verlust sank von 228 auf 211 Millionen Dollar."),
    ],
)
def test_a_true_claim_is_supported(text, source):
    assert verdict(text, source) == ("supported", "")


@pytest.mark.parametrize(
    ("text", "source"),
    [
        ("Acme launched Flow in 1991 and renamed it Flow Pro in 2003", HISTORY),
        ("Acme bought Tarn in 1992 and Holm in 1994", HISTORY),
        ("Die Firma hat zwölf Werke und ist alt", "Die Firma ist alt und hat 12 Werke, die sie selbst führt."),
        ("Debt was $9.1 million in 2024", NO_UNIT),
        ("Globex was acquired by Acme", "Acme acquired Globex."),
        ("Under the EU's rules, fines can reach 10% of sales", "The EU's rules allow fines of up to 10% of sales."),
    ],
)
def test_a_true_claim_that_code_cannot_confirm_is_left_open(text, source):
    assert verdict(text, source)[0] == "unchecked"


@pytest.mark.parametrize(
    ("text", "source", "said"),
    [
        ("John Roe is Acme's CEO", BOARD, "names Jennifer A. Doe as CEO, not John Roe"),
        ("Mary Poe is Acme's CEO", f"{BOARD}\n\nMary Poe buys pumps.", "names Jennifer A. Doe as CEO"),
        ("John Roe is the CEO", "People: Jane Doe (Chair & CEO), John Roe (President)", "Jane Doe"),
        ("Acme's net loss rose to $6.5 million in 2023", LOSSES, "a fall"),
        ("Accrued costs fell to $26.6 million at December 31, 2023", DATED_PAIR, "a rise"),
        ("Sales rose to $5 million", "Sales were $5 million, compared with $6 million.", "a fall"),
        ("Acme has nearly 900 staff", "Acme has more than 900 staff.", "over 900"),
        ("Acme runs twelve assembly halls", "Acme runs nine assembly halls.", "nine"),
        ("Acme expanded its fleet by 30%", "Acme plans to expand its fleet by 30%.", "a plan"),
        ("Revenue tripled in 2024", YEARS, "100.0%"),
        ("Revenue halved in 2024", YEARS, "100.0%"),
        ("The gross margin on pumps was $500 million in 2024", BROKEN_TABLE, "in 2023"),
        ("Net income rose to $9 million in 2024", YEARS_DOWN, "a fall"),
        ("Net income rose in 2024", YEARS_DOWN, "a fall"),
        ("Acme saw an increase in net income", YEARS_DOWN, "a fall"),
        ("Valves had revenue of $600 million in 2024", LINES, '300 million for "Valves"'),
        ("Revenue was $391.0M", "Revenue (in millions): 391,035", "scale"),
        ("Sales were $37 million in 2023", "June 2023 quarter\n\nSales were $37 million.", "the 3 months to June 2023"),
        ("Acme made a profit of $5 million", "Acme made a loss of $5 million.", "a loss"),
    ],
)
def test_a_false_claim_fails_and_says_why(text, source, said):
    judged, reason = verdict(text, source)
    assert judged == "unsupported"
    assert said in reason


@pytest.mark.parametrize(
    ("text", "source"),
    [
        ("Acme launched Flow in 2003 and renamed it Flow Pro in 1991", HISTORY),
        ("Acme bought Tarn in 1994 and Holm in 1992", HISTORY),
        ("Valves is the largest line, at $300 million in 2024", LINES),
        ("Acme uses foundries such as Hooli to make its wafers", SUPPLIERS),
        ('Jane Doe said the plan "will need tools that do not exist"', SPEECH),
        ("Sales in Asia rose 4%", "Sales in Europe rose 4%. Asia was flat."),
        ("Acme opened a plant in Texas", "Acme opened a plant in Ohio. It sells in Texas."),
        ("Debt was $9.1 billion in 2024", NO_UNIT),
        ("Costs rose 4%", "Sales rose 4%."),
        ("Acme was acquired by Globex", "Acme acquired Globex."),
        ("Acme cut 500 jobs", "Acme added 500 jobs."),
        ("Acme opened its plant in the 1980s", "Acme opened its plant in 1995."),
        ("Revenue was flat at $5 million", "Revenue was $5 million."),
        ("Sales were flat in 2024", f"{LINES}\nPump sales were flat in 2024."),
        ("Acme acquired Globex", "Acme may acquire Globex."),
        (
            "Acme makes pumps, valves, hoses, seals, taps and boilers",
            "Acme makes pumps, valves, hoses, seals and taps.",
        ),
        ("Hooli sued Acme over its pump patent licence fees", "Globex sued Acme over its pump patent licence fees."),
        ("Acme sold its pumps to 40 big countries", "It is not true that Acme sold its pumps to 40 big countries."),
        ("The revenue of the firm last year was $4.2", "The revenue of the firm last year was $4.2 billion."),
    ],
)
def test_most_of_the_words_are_not_enough(text, source):
    assert verdict(text, source)[0] != "supported"


def test_a_sentence_copied_from_a_source_in_another_language_is_supported():
    source = "Die Polizei stellte im Jahr viele Anfragen an die Firma. Betroffen: 6.353 Cloud-Konten. Das ist zu viel."
    claims = check_claims("This is what the page says of it.\n\nBetroffen: 6.353 Cloud-Konten. [1]", [source])
    assert (claims[1].verdict, claims[1].quote) == ("supported", "Betroffen: 6.353 Cloud-Konten.")


def test_a_line_of_a_wrapped_sentence_is_supported():
    source = "Acme, which did not grow in 2022, said that the\nloss of 1.500 staff in 2023 fell short of\nthe plan."
    assert verdict("loss of 1.500 staff in 2023 fell short of", source) == ("supported", "")


WORDS = (
    "revenue loss rose fell not in 2023 2024 from to by $5 million 6.353 12% Europe Acme's doubled CEO Jane Doe und der"
)


@given(st.lists(st.lists(st.sampled_from(WORDS.split()), min_size=2, max_size=9), min_size=1, max_size=3))
def test_a_sentence_copied_from_its_source_is_always_supported(sentences):
    written = [f"The plant {' '.join(words)}" for words in sentences]
    assert verdict(written[-1], ". ".join(written) + ".") == ("supported", "")


FRAGMENTS = [
    *"revenue|net loss|margin|Pumps|Total|employees|in 2023|in 2024|Q1|as of May 1, 2024|rose|fell|by|to|from".split(
        "|"
    ),
    *"and|,|;|between|of|$0|$600 million|0%|5%|3 points|9 cents|2x|flat|doubled|a third|onefold|half|nearly".split("|"),
    *"over|twelve|a billion|total|average|per employee|CAGR|is the largest segment|larger than|a record|(|)".split("|"),
]
phrases = st.lists(st.sampled_from(FRAGMENTS), min_size=1, max_size=14).map(" ".join)


@given(phrases, phrases)
def test_any_mix_of_figures_and_phrases_is_judged_and_a_failure_has_a_reason(text, more):
    for claim in check_claims(f"{text} [1].", [f"{LINES}\n{YEARS_DOWN}\n{more}."]):
        assert claim.verdict == "supported" or claim.reason

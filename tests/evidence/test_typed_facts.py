"""A model's own sentences on the tables that get_financials shows it."""

from datetime import date, timedelta
from decimal import Decimal

import pytest

from briefroom import check_claims
from briefroom.evidence.ledger import Ledger
from briefroom.evidence.look_up import line_with
from briefroom.models import Document, Fact, Origin, Period

YEARS = {
    "revenue": (4000, 4400),
    "net_income": (585, 570),
    "total_debt": (700, 800),
    "ebitda": (900, 1120),
}


def fact(metric, millions, label, end, kind):
    period = Period(start=end - timedelta(days=364 if kind == "year" else 90), end=end, label=label, kind=kind)
    return Fact(
        metric=metric, value=Decimal(millions).scaleb(6), unit="USD", period=period, origin=Origin(title="", url="")
    )


@pytest.fixture(scope="module")
def source():
    facts = [
        fact(metric, value, f"FY{year}", date(year, 1, 31), "year")
        for metric, values in YEARS.items()
        for year, value in zip((2025, 2026), values, strict=True)
    ]
    quarters = [(1000, "Q1 FY2026", date(2025, 4, 30)), (1200, "Q4 FY2026", date(2026, 1, 31))]
    facts += [fact("revenue", *quarter, "quarter") for quarter in [*quarters, (1440, "Q1 FY2027", date(2026, 4, 30))]]
    ledger = Ledger()
    ledger.add(Document(title="Globex: figures reported to the SEC (XBRL)", url="facts", text="", kind="filing"))
    ledger.add_facts(1, "Globex", facts)
    return ledger.get(1)


@pytest.mark.parametrize(
    ("sentence", "verdicts"),
    [
        pytest.param("Revenue was $1.44bn in Q1 FY2027", "supported", id="the latest quarter is no guidance"),
        pytest.param("Revenue was $1.54bn in Q1 FY2027", "unsupported", id="a wrong quarter"),
        pytest.param(
            "Revenue was $1.44bn in the best of the last four quarters", "supported unchecked", id="no fraction"
        ),
        pytest.param("The latest quarter was up 20% sequentially", "supported", id="on the quarter before"),
        pytest.param(
            "Globex earned $570m in FY2026, down 3%", "supported unchecked", id="a fall that is not revenue's"
        ),
        pytest.param(
            "Debt is low, and EBITDA is twice Globex's $1.12bn", "supported unchecked", id="an unnamed amount"
        ),
    ],
)
def test_a_sentence_on_typed_facts(source, sentence, verdicts):
    [claim] = check_claims(f"{sentence} [1].", [source])
    assert claim.verdict in verdicts.split(), claim.reason


def test_the_quoted_row_is_the_facts_own_although_a_quarter_has_the_same_value():
    facts = [
        fact("revenue", 900, "FY2022", date(2022, 1, 31), "year"),
        fact("net_income", 900, "FY2022", date(2022, 1, 31), "year"),
        fact("revenue", 950, "Q1 FY2026", date(2025, 4, 30), "quarter"),
        fact("revenue", 900, "Q2 FY2026", date(2025, 7, 31), "quarter"),
    ]
    ledger = Ledger()
    ledger.add(Document(title="Globex: figures reported to the SEC (XBRL)", url="facts", text="", kind="filing"))
    ledger.add_facts(1, "Globex", facts)
    assert line_with(facts[0], ledger.get(1)) == "| Revenue | USD 900,000,000 |"


@pytest.mark.parametrize("namesake", ["All Other Countries", "Other Bets"])
@pytest.mark.parametrize(("stated", "verdict"), [("$126.0 million", "supported"), ("$1.41 billion", "unsupported")])
def test_a_row_called_other_is_not_short_for_a_part_with_other_in_its_name(namesake, stated, verdict):
    parts = [("product", "Pumps", 4274), ("product", "Other", 126), ("region", namesake, 1408)]
    whole = fact("revenue", 4400, "FY2026", date(2026, 1, 31), "year")
    facts = [whole.model_copy(update={"axis": a, "segment": s, "value": Decimal(v).scaleb(6)}) for a, s, v in parts]
    ledger = Ledger()
    ledger.add(Document(title="Globex: 10-K", url="facts", text="", kind="filing"))
    ledger.add_facts(1, "Globex", [whole, *facts])
    [claim] = check_claims(f"| Line | Revenue, FY2026 |\n|---|---|\n| Other | {stated} [1] |", [ledger.get(1)])
    assert claim.verdict == verdict, claim.reason

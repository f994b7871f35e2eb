from collections import Counter

import pytest

from briefroom.finance.catalogue import find_metrics, known_metric, metric_named, metrics
from briefroom.finance.formulas import operands
from briefroom.finance.selection import PeriodSelection, read_selection
from briefroom.models import InputError


def test_every_metric_can_be_had_and_each_of_its_names_means_it_alone():
    for key, metric in metrics().items():
        assert metric.tags or metric.formulas, key
        assert {operand.metric for formula in metric.formulas for operand in operands(formula)} <= metrics().keys()
        named = Counter(metric_named(name).key for names in metric.names.values() for name in names)
        assert list(named) == [key]


@pytest.mark.parametrize(
    ("text", "keys"),
    [
        pytest.param("net debt to EBITDA and net debt", ["net_debt_to_ebitda", "net_debt"], id="the longest wins"),
        pytest.param("R&D, SG&A", ["research_and_development", "selling_general_administrative"], id="short forms"),
        pytest.param("Wie hoch war der Umsatz?", ["revenue"], id="German"),
        pytest.param("динамика выручки", ["revenue"], id="a Russian case"),
    ],
)
def test_metrics_are_found_in_a_text(text, keys):
    assert [mention.metric.key for mention in find_metrics(text)] == keys


def test_an_unknown_metric_gets_the_nearest_names():
    with pytest.raises(InputError, match="The nearest are free_cash_flow"):
        known_metric("free cashflo")


SELECTIONS = {
    "quarterly": PeriodSelection("quarter"),
    "LTM": PeriodSelection("ttm"),
    "FY23": PeriodSelection(years=(2023,)),
    "2021-2023": PeriodSelection(years=(2021, 2022, 2023)),
    "Q3 2025": PeriodSelection("quarter", (2025,), 3),
    "last eight quarters": PeriodSelection("quarter", last=8),
    "last fifteen quarters": PeriodSelection("quarter", last=15),
    "last two fiscal years": PeriodSelection(last=2),
    "Q1 and Q2 2024": PeriodSelection("quarter", (2024,)),
    "Q3 since 2021": PeriodSelection("quarter", tuple(range(2021, 2061)), 3),
    "ttm 1980-2025": PeriodSelection("ttm", tuple(range(1980, 2026))),
}


@pytest.mark.parametrize("text", SELECTIONS)
def test_periods_are_read_and_written_back(text):
    assert read_selection(text) == SELECTIONS[text] == read_selection(str(SELECTIONS[text]), SELECTIONS[text].last)


@pytest.mark.parametrize(
    ("period", "last", "cause"),
    [
        pytest.param("monthly", None, "The nearest are annual, quarterly", id="unknown"),
        pytest.param("annual", 0, "from 1 to 80", id="none"),
        pytest.param("annual", 10**9, "from 1 to 80", id="too many"),
    ],
)
def test_a_wrong_period_is_refused_with_its_cause(period, last, cause):
    with pytest.raises(InputError, match=cause):
        read_selection(period, last)

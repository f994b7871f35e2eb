import pytest

from briefroom.reports.wording import Wording

NAMES = {
    "inside a sentence": ("en", "ask_metric", "net_income", "net income"),
    "an abbreviation": ("en", "ask_metric", "ebitda_margin", "EBITDA margin"),
    "opening a sentence": ("fr", "ask_metric", "net_income", "Résultat net"),
    "a German noun": ("de", "margin_moved", "gross_margin", "Bruttomarge"),
    "a German adjective": ("de", "margin_moved", "operating_margin", "operative Marge"),
}


@pytest.mark.parametrize(("language", "label", "metric", "name"), NAMES.values(), ids=NAMES)
def test_a_metrics_name_has_the_case_that_its_place_asks_for(language, label, metric, name):
    assert Wording(None, language, None).metric_within(label, metric) == name

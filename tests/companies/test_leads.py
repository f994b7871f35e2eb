import pytest

from briefroom.companies.findings.leads import without_headquarters


@pytest.mark.parametrize(
    "seat", [" and headquartered in", ", based in", " that is based in", ", and is now headquartered in"]
)
def test_a_lead_without_its_headquarters_is_a_whole_sentence(seat):
    opening = "Fizz is a company incorporated in Ohio"
    assert without_headquarters(f"{opening}{seat} Boston.") == opening

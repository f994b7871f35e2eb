"""A company's figures by each way of asking: the command, the library, the route, plain words and a model."""

import io
import json
import shutil
import subprocess

import openpyxl
import pytest

from briefroom import get_financials
from briefroom.models import InputError
from tests.api.serving import serving
from tests.support.command import briefroom
from tests.support.company_sources import CIK, LISTED, CompanySources
from tests.support.filers import MILLION, Filer, inline_report, retailer
from tests.support.scripted_model import call, source_number, text_of
from tests.support.server import Response

HALDEN = "Halden Robotics"


@pytest.fixture(autouse=True)
def sources(search, configure):
    """Halden's fiscal 2024 has sales of 5,900 million. The two Tidewaters are smaller, and one reports in euros."""
    fictional = CompanySources(search)
    fictional.facts, fictional.reports = retailer().facts, {}
    others = [Filer(), Filer(), Filer("us-gaap", "EUR")]
    for (cik, *_), filer, size in zip(LISTED[1:], others, (1, 2, 3), strict=True):
        for year in (2022, 2023, 2024):
            filer.annual(year, Revenues=size * 1000 * MILLION, NetIncomeLoss=(year - 2020) * 100 * MILLION)
        search.routes[f"/sec/api/xbrl/companyfacts/CIK{cik:010}.json"] = filer.facts
    configure(**fictional.settings)
    return fictional


def all_looked_up(result):
    return bool(result.claims) and {(c.verdict, c.checked_by) for c in result.claims} == {("supported", "look-up")}


def test_the_command_gives_exact_facts_with_their_filing():
    done = briefroom("financials", "HLDR", "--metric", "FCF", "--period", "quarterly", "--last", "1", "--json")
    [fact] = json.loads(done.stdout)["facts"]
    shown = [fact[key] for key in ("metric", "value", "unit", "start", "end", "label")]
    assert shown == ["free_cash_flow", 139_500_000, "USD", "2024-11-01", "2025-01-31", "Q4 FY2024"]
    assert [one["formula"] for one in fact["inputs"]] == ["FY2024 - 9M FY2024"] * 2
    assert f"/Archives/edgar/data/{CIK}/" in fact["source"]["url"]


def test_a_report_is_read_alone_and_nothing_is_sent(search, tmp_path):
    (report := tmp_path / "10-K.htm").write_text(inline_report([[("Net sales", "Revenues", {}, 1000, 800)]]))
    found = get_financials("Anything", "revenue growth", file=report)
    assert [(fact.label, fact.value) for fact in found.facts] == [("FY2024", 25)]
    assert search.requests == []


def test_what_cannot_be_given_is_said():
    found = get_financials(HALDEN, ["R&D", "deposits"], last=9, segments=True)
    assert found.facts == []
    said = " ".join(found.notices)
    assert all(words in said for words in ("Only 3 of the 9", "it is not filed", "a line of banks", "No segments"))
    with pytest.raises(InputError, match="nearest are gross_margin"):
        get_financials(HALDEN, "gross margn")


def test_malformed_facts_cost_that_source_only(sources):
    sources.facts = Response('{"facts": {"us-gaap": {"Revenues": {"units": {"USD": [{"form": "10-K"}]}}}}}')
    sources.reports = {"report.htm": inline_report([[("Net sales", "Revenues", {}, 1000, 800)]])}
    found = get_financials(HALDEN, "revenue")
    assert [fact.value for fact in found.facts] == [800 * MILLION, 1000 * MILLION]
    assert any("EDGAR" in notice for notice in found.notices)


@pytest.mark.skipif(not shutil.which("soffice"), reason="LibreOffice is not installed")
def test_the_routes_workbook_recalculates_to_the_same_values(tmp_path):
    with serving() as api:
        assert api.get("/v1/financials", params={"name": "Zorblax"}).status_code == 404
        for period in ("annual", "quarterly", "ttm"):
            data = api.get("/v1/financials", params={"name": "HLDR", "period": period, "to": "xlsx"}).content
            (tmp_path / f"{period}.ours").write_bytes(data)
            # Saving through openpyxl drops the stored results, so LibreOffice must work each one out.
            openpyxl.load_workbook(io.BytesIO(data)).save(tmp_path / f"{period}.xlsx")
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    books = sorted(tmp_path.glob("*.xlsx"))
    subprocess.run(["soffice", profile, "--convert-to", "xlsx", "--outdir", tmp_path / "out", *books], check=True)
    for book in books:
        ours, theirs = (
            [
                value
                for sheet in openpyxl.load_workbook(io.BytesIO(path.read_bytes()), data_only=True)
                for row in sheet.values
                for value in row
                if isinstance(value, int | float)
            ]
            for path in (book.with_suffix(".ours"), tmp_path / "out" / book.name)
        )
        assert theirs == pytest.approx(ours)
        assert sum(str(v).startswith("=") for row in openpyxl.load_workbook(book).active.values for v in row) > 30


def test_figures_in_plain_words_with_follow_ups(ask):
    first = ask("Halden Robotics' gross margin over the last six quarters")
    assert first.answer.count("40.0%") == 6
    assert all_looked_up(first)
    assert "| $117.0 million | $121.5 million |" in ask("and free cash flow?").answer
    assert "$459.0 million (FY2023, year ended 31 Jan 2024)" in ask("and in 2023?").answer
    assert "They run from FY2022 to FY2024" in ask("and in 1990?").answer


def test_a_comparison_has_median_and_rank_and_goes_on_with_the_same_companies(ask):
    first = ask("Compare HLDR, HLDE and TDA in 2023 and 2024")
    assert "| Revenue 2023 | $5.10 billion (FY2023, rank 1)" in first.answer
    assert "| FY2024, year ended 31 Jan 2025 [1] | FY2024, year ended 31 Dec 2024 [" in first.answer
    assert "| $2.00 billion [1][" in first.answer
    assert all_looked_up(first)
    assert "$4.30 billion" in ask("and in 2022?").answer
    assert "| Umsatz | 4,30 Mrd. $" in ask("now in German").answer
    assert "Net margin is highest at Halden Robotics Energy Corp: 20.0%" in ask("which is the most profitable?").answer


def test_amounts_in_different_currencies_are_not_ranked_but_their_ratios_are(ask):
    rows = ask("Compare revenue and net margin of HLDR, TDA and TDB").answer.splitlines()
    revenue, margin = (next(row for row in rows if row.startswith(f"| {name}")) for name in ("Revenue", "Net margin"))
    assert ("not converted: EUR, USD" in revenue, "rank" in revenue, "rank 3" in margin) == (True, False, True)


def test_a_briefing_asks_about_what_moved(sources, ask):
    income = {"Revenues": 900, "OperatingIncomeLoss": 20, "NetIncomeLoss": 80}
    income["IncomeLossFromContinuingOperationsBeforeIncomeTaxesExtraordinaryItemsNoncontrollingInterest"] = 100
    income["NetCashProvidedByUsedInOperatingActivities"] = 30
    sources.facts = Filer().annual(2024, **{tag: value * MILLION for tag, value in income.items()}).facts
    result = ask(f"Briefing for {HALDEN}")
    questions = result.answer.partition("## Questions to Ask")[2].partition("##")[0]
    assert all(amount in questions for amount in ("$80.0 million", "$100.0 million", "$30.0 million"))
    assert "unsupported" not in {claim.verdict for claim in result.claims}


def test_a_model_gets_exact_figures_and_what_it_writes_of_them_is_checked(model, ask):
    def answer(body):
        assert "| Free cash flow | USD 387,000,000 | USD 459,000,000 | USD 531,000,000 |" in text_of(body)
        n = source_number(body, "XBRL")
        text = f"Free cash flow was $531 million in FY2024 [{n}]. Operating margin was 18.0% in FY2024 [{n}]."
        return [call("simple_answer", answer=text)]

    model.rounds = [
        [call("get_financials", company_names=[HALDEN], metrics=["FCF", "operating_margin"])],
        answer,
        answer,
    ]
    assert [claim.verdict for claim in ask("How is Halden Robotics doing?").claims] == ["supported", "unsupported"]

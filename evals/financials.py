"""Statements of every recorded filer: python evals/financials.py DATA_FOLDER [PYTHON_WITH_EDGARTOOLS]"""

import gzip
import json
import subprocess
import sys
from collections.abc import Callable, Iterator
from datetime import date
from decimal import Decimal
from pathlib import Path
from statistics import mean

from briefroom.finance.catalogue import metrics
from briefroom.finance.company_facts import read_company_facts
from briefroom.finance.inline_xbrl import parse_report
from briefroom.finance.segments import report_facts
from briefroom.finance.statements import Statements
from briefroom.finance.tagged import Report, reported_facts

# Each with its name in edgartools.
NINE_LINES = {
    "revenue": "revenue",
    "operating_income": "operating_income",
    "net_income": "net_income",
    "operating_cash_flow": "operating_cash_flow",
    "capital_expenditure": "capex",
    "cash": "cash_and_equivalents",
    "total_assets": "total_assets",
    "equity": "stockholders_equity",
    "inventory": "inventory",
}
Line = Callable[[str, int], Decimal]
# FinanceBench's questions by their number: the filer's CIK, and the answer from the catalogue in the question's unit.
FINANCEBENCH: dict[str, tuple[int, Callable[[Line], Decimal]]] = {
    "03069": (2488, lambda line: line("depreciation_amortization", 2015) / line("revenue", 2015) * 100),
    "03473": (21344, lambda line: line("return_on_assets", 2017) / 100),
    "09724": (21344, lambda line: 100 - line("gross_margin", 2021)),
    "06272": (21344, lambda line: line("payout_ratio", 2022) / 100),
    "04209": (909832, lambda line: line("total_assets", 2021) / 10**6),
    "04700": (789019, lambda line: line("cost_of_revenue", 2016) / 10**6),
    "04302": (320187, lambda line: 100 - mean(line("gross_margin", year) for year in (2016, 2017, 2018))),
    "03531": (320187, lambda line: line("current_assets", 2019) / 10**6),
    "04080": (320187, lambda line: line("inventory_turnover", 2021)),
    "06247": (104169, lambda line: line("payable_days", 2018)),
    "04784": (104169, lambda line: line("operating_margin", 2019) - line("operating_margin", 2018)),
    "06741": (104169, lambda line: mean(line("ebitda_margin", year) for year in (2018, 2019, 2020))),
}
EDGARTOOLS = """
import gzip, json, sys
from edgar.entity.parser import EntityFactsParser
facts = EntityFactsParser.parse_company_facts(json.load(gzip.open(sys.argv[1])))
print(json.dumps([facts.get_concept(name, period=sys.argv[2]) for name in sys.argv[3:]]))
"""


def read(path: Path) -> Statements:
    body = gzip.decompress(path.read_bytes())
    is_report = ".htm" in path.name
    about = Report(date.max, "", path.name, path.name)
    found = report_facts(parse_report(body), about) if is_report else reported_facts(read_company_facts(body, str))
    return Statements(found.facts, found.sector)


def nine_lines(statements: Statements, end: date | None = None) -> dict[str, Decimal | None]:
    """Of the latest year, or of the one with this end. A bank is not asked for its inventory."""
    years = [year for year in statements.periods("year") if end in (None, year.end)][-1:]
    keys = [key for key in NINE_LINES if metrics()[key].suits(statements.sector)]
    return {key: fact.value if (fact := statements.get(key, year)) else None for year in years for key in keys}


def report(title: str, results: list[tuple[bool, str]]) -> None:
    print(f"\n{title}: {sum(passed for passed, _ in results)} of {len(results)}")
    print(*(f"  {what}" for passed, what in results if not passed), sep="\n")


def coverage(filers: dict[Path, Statements]) -> Iterator[tuple[bool, str]]:
    for path, statements in filers.items():
        yield from ((value is not None, f"{path.name}: no {key}") for key, value in nine_lines(statements).items())


def labelled(data: Path, reports: dict[Path, Statements]) -> Iterator[tuple[bool, str]]:
    for name, labels in json.loads((data / "wide/analyst/filed_facts.json").read_bytes()).items():
        if statements := reports.get(data / name):
            year = statements.periods("year")[-1]
            parts = {part[1]: statements.get("revenue", year, part) for part in statements.segments(year)[::-1]}
            ours = nine_lines(statements) | {part: fact.value for part, fact in parts.items() if fact}
            for key, value in (labels["figures"] | labels["segments"]).items():
                yield ours.get(key) == value, f"{name} {key}: {ours.get(key)}, labelled {value}"


def either_alone(
    data: Path, by_cik: dict[int, Statements], reports: dict[Path, Statements]
) -> Iterator[tuple[bool, str]]:
    """The SEC's facts hold later restatements too, so what was first filed counts."""
    for filing in json.loads((data / "wide/filings.json").read_bytes()):
        own = reports.get(data / f"{filing['documents'][0][2]}.gz")
        if own and (facts := by_cik.get(filing["cik"])):
            end = own.periods("year")[-1].end
            for year in (year for year in facts.periods("year") if year.end == end):
                for key, value in nine_lines(own).items():
                    fact = facts.get(key, year)
                    theirs = (fact.value, fact.restated_from) if fact else (None,)
                    yield value in theirs, f"{filing['company']} {year.label} {key}: {value}, and {theirs[0]}"


def quarters_add_up(filers: dict[Path, Statements]) -> Iterator[tuple[bool, str]]:
    """In the last five years, to within 0.5%."""
    for path, statements in filers.items():
        for year in statements.periods("year")[-5:]:
            four = [quarter for quarter in statements.periods("quarter") if quarter.label.endswith(year.label)]
            for key in ("revenue", "operating_income", "net_income", "operating_cash_flow", "capital_expenditure"):
                parts = [fact.value for quarter in four if (fact := statements.get(key, quarter))]
                if len(parts) == 4 and (whole := statements.get(key, year)):
                    agrees = abs(sum(parts) - whole.value) <= abs(whole.value) / 200
                    restated = ", which was restated" * (whole.restated_from is not None)
                    yield agrees, f"{path.name} {year.label} {key}: {sum(parts)} against {whole.value}{restated}"


def financebench(data: Path, by_cik: dict[int, Statements]) -> Iterator[tuple[bool, str]]:
    lines = gzip.decompress((data / "claims/financebench/financebench_open_source.jsonl.gz").read_bytes()).splitlines()
    answers = {row["financebench_id"][-5:]: row["answer"] for row in map(json.loads, lines)}
    for number, (cik, answer) in FINANCEBENCH.items():

        def line(key: str, year: int, statements: Statements = by_cik[cik]) -> Decimal:
            periods = [period for period in statements.periods("year") if period.label == f"FY{year}"]
            fact = statements.get(key, periods[0]) if periods else None
            return fact.value if fact else Decimal("NaN")

        ours, theirs = answer(line), Decimal(answers[number].strip("$%"))
        yield ours.quantize(theirs) == theirs, f"{number}: {ours:.2f} against {answers[number]}"


def second_opinion(python: str, filers: dict[Path, Statements]) -> Iterator[tuple[bool, str]]:
    for path, statements in filers.items():
        ours, period = nine_lines(statements), f"{statements.periods('year')[-1].label[2:]}-FY"
        command = [python, "-W", "ignore", "-c", EDGARTOOLS, str(path), period, *map(NINE_LINES.__getitem__, ours)]
        theirs = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
        for (key, value), other in zip(ours.items(), theirs, strict=True):
            yield value == other, f"{path.name} {key}: {value}, edgartools {other}"


def main(data: Path, edgartools: str = "") -> None:
    filers = {path: read(path) for path in sorted(data.glob("*/companyfacts/*.gz"))}
    reports = {path: found for path in sorted(data.glob("*/10k/*.htm*.gz")) if (found := read(path))}
    by_cik = {int(path.name[3:13]): statements for path, statements in filers.items()}
    report(f"Lines given, in {len(filers)} files of facts", list(coverage(filers)))
    report(f"Lines given, in {len(reports)} annual reports", list(coverage(reports)))
    report("Lines and segments that match their labels", list(labelled(data, reports)))
    report("Lines that a report and the SEC's facts give alike", list(either_alone(data, by_cik, reports)))
    report("Years that their four quarters add up to", list(quarters_add_up(filers)))
    report("FinanceBench's answers", list(financebench(data, by_cik)))
    if edgartools:
        report("Lines that edgartools gives alike", list(second_opinion(edgartools, filers)))


if __name__ == "__main__":
    main(Path(sys.argv[1]), *sys.argv[2:])

"""CPU time and peak memory of reading filings: python benchmarks/financials.py DATA_FOLDER [PYTHON_WITH_EDGARTOOLS]

Each reading is a process of its own, timed after its imports, and the least of three counts.
"""

import subprocess
import sys
from pathlib import Path

TIMED = """
import gzip, json, resource, sys, time
{imports}
body = gzip.decompress(open(sys.argv[1], "rb").read())
started = time.process_time()
{work}
print(time.process_time() - started, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024)
"""
OUR_IMPORTS = """
from datetime import date
from briefroom.finance.company_facts import read_company_facts
from briefroom.finance.tagged import Report, reported_facts
from briefroom.filings.html import parse_filing
"""
THEIR_IMPORTS = """
from edgar.documents import ParserConfig, parse_html
from edgar.entity.parser import EntityFactsParser
"""
# What is read, then our code and theirs. Both take a report's text and its tagged values.
READINGS = {
    "Microsoft's facts": (
        "edgar/companyfacts/CIK0000789019.json.gz",
        "reported_facts(read_company_facts(body, str))",
        "EntityFactsParser.parse_company_facts(json.loads(body))",
    ),
    "JPMorgan's 10-K": (
        "wide/10k/jpm-2021-FY.htm.gz",
        "parse_filing(body, Report(date.max, '10-K', '', ''))",
        "parse_html(body.decode(), ParserConfig(extract_xbrl=True)).text()",
    ),
}


def measure(python: str, imports: str, work: str, path: Path) -> tuple[float, float]:
    command = [python, "-c", TIMED.format(imports=imports, work=work), str(path)]
    runs = [subprocess.run(command, capture_output=True, check=True).stdout.split() for _ in range(3)]
    return min((float(seconds), float(megabytes)) for seconds, megabytes in runs)


def main(data: Path, edgartools: str = "") -> None:
    for name, (path, ours, theirs) in READINGS.items():
        seconds, megabytes = measure(sys.executable, OUR_IMPORTS, ours, data / path)
        print(f"{name}: {seconds:.2f} s, {megabytes:.0f} MB")
        if edgartools:
            their_seconds, their_megabytes = measure(edgartools, THEIR_IMPORTS, theirs, data / path)
            ratios = f"{seconds / their_seconds:.2f} of its time, {megabytes / their_megabytes:.2f} of its memory"
            print(f"  edgartools: {their_seconds:.2f} s, {their_megabytes:.0f} MB; ours takes {ratios}")


if __name__ == "__main__":
    main(Path(sys.argv[1]), *sys.argv[2:])

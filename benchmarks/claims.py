"""CPU time of the claim check at one size and at ten times that: python benchmarks/claims.py [DATA]

The sources are seeded, made-up reports with a large vocabulary: running text, and a table after every few paragraphs.
A third of the claims cite nothing and are tried on every source, and a fifth are wrong. With the data folder of
evals/claims.py, it first times 100 of an analyst's sentences on a real 10-K.
"""

import random
import sys
import time
from collections import Counter
from datetime import date
from pathlib import Path

import yaml

from briefroom.evidence.check import check_document
from briefroom.models import Source
from evals.claims import OWN_DATA, report_in

SOURCES = 10
SYLLABLES = [consonant + vowel for consonant in "bdfgklmnprstvz" for vowel in "aiou"]
MEASURES = ["revenue", "net income", "operating income", "capital expenditure", "debt"]


def report(rng: random.Random, company: str, characters: int) -> tuple[str, list[str]]:
    """A text of about this length, and true claims about it."""
    vocabulary = ["".join(rng.choices(SYLLABLES, k=3)) for _ in range(1500)]

    def word() -> str:
        return vocabulary[int(len(vocabulary) * rng.random() ** 3)]

    def remark() -> str:
        return f"The {word()} {word()} of the {word()} has a {word()} {word()} for {word()} and {word()} in {word()}"

    parts, claims, size = [], [], 0
    while size < characters:
        unit, what, amount = f"{word()} {word()}", rng.choice(MEASURES), rng.randint(1000, 99_999)
        remarks = [remark() for _ in range(12)]
        fact = f"In 2024, {unit} {what} was ${amount:,} million, up {rng.randint(2, 40)}% from 2023"
        lines = {f"{word()} {word()}": [rng.randint(1000, 99_999) for _ in range(3)] for _ in range(6)}
        rows = [f"| {name} | " + " | ".join(f"${value:,}" for value in values) + " |" for name, values in lines.items()]
        table = "\n".join(["| (in millions) | 2024 | 2023 | 2022 |", "|---|---|---|---|", *rows])
        parts.append(". ".join([*remarks[:6], fact, *remarks[6:]]) + ".\n\n" + table)
        size += len(parts[-1])
        name, values = rng.choice(list(lines.items()))
        claims += [
            f"{company}'s {unit} {what} reached ${amount / 1000:.1f} billion in 2024",
            f"In 2023, {name} came to ${values[1]:,} million",
            rng.choice(remarks),
        ]
    return "\n\n".join(parts), claims


def measure(claim_count: int, characters: int) -> float:
    rng, sources, lines = random.Random(claim_count), [], []
    for n in range(1, SOURCES + 1):
        company = "".join(rng.choices(SYLLABLES, k=4)).title()
        text, claims = report(rng, company, characters // SOURCES)
        sources.append(Source(n=n, title=f"{company} report", url=f"report-{n}", text=text, retrieved=date(2025, 1, 1)))
        for claim in rng.sample(claims, claim_count // SOURCES):
            written = claim.replace("$", "$1") if rng.random() < 0.3 else claim
            lines.append(f"- {written}{f' [{n}]' if rng.random() < 0.67 else ''}.")
    started = time.process_time()
    checked = check_document("\n".join(lines), sources)
    seconds = time.process_time() - started
    verdicts = dict(Counter(claim.verdict for claim in checked.claims))
    print(f"{claim_count} claims, {characters / 1e6:g} MB: {seconds:.2f} s of CPU, {verdicts}")
    return seconds


def measure_a_10k(folder: Path) -> None:
    """Walmart's own 42 sentences, and then others, most of which fail after a full search."""
    cases = yaml.safe_load((OWN_DATA / "claims_on_reports.yaml").read_text(encoding="utf-8"))
    cases.sort(key=lambda case: "wmt-2025" not in case["report"])
    lines = [line for case in cases for label in ("right", "wrong", "opinions") for line in case[label]][:100]
    source = report_in(folder / cases[0]["report"])
    started = time.process_time()
    check_document("\n\n".join(lines), [source])
    print(f"100 claims on a 10-K: {time.process_time() - started:.2f} s of CPU")


if __name__ == "__main__":
    print("The first run includes compiling the patterns.")
    if sys.argv[1:]:
        measure_a_10k(Path(sys.argv[1]))
    measure(10, 50_000)
    small, large = measure(100, 1_000_000), measure(1000, 10_000_000)
    print(f"Ten times the work takes {large / small:.1f} times as long.")

"""Measures the claim check: python evals/claims.py [DATA_FOLDER] [--part PART] [--only SET ...] [--errors]

Each public set is split by a hash of its source, so that no source is in both parts. Without a data folder,
only the project's own wordings are measured. docs/claim-checks.md says where the sets come from.
"""

import argparse
import gzip
import json
import re
import zlib
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from decimal import Decimal
from pathlib import Path
from typing import Any

import yaml

from briefroom.evidence.check import check_claims
from briefroom.models import Claim, Document
from briefroom.text.sentences import split_sentences

OWN_DATA = Path(__file__).parent / "data"
QUESTION = re.compile(r"(?:What|How much) (?:is|was|were|are) the (?P<subject>.+?) ?\?")
ANSWER = re.compile(r"(?P<sign>-?[$€£]?) ?(?P<number>\d[\d,]*(?:\.\d+)?)(?P<unit> ?%| [mb]illion)?")


@dataclass
class Example:
    text: str
    sources: list[str | Document]
    true: bool
    kind: str = ""
    group: str = ""
    """Examples of one group fall in the same part."""
    held_out: int = 2
    """One group in this many is kept for reporting."""

    @property
    def part(self) -> str:
        return "reporting" if zlib.crc32(self.group.encode()) % self.held_out == self.held_out - 1 else "tuning"


def rows(path: Path) -> Iterator[dict[str, Any]]:
    with gzip.open(path, "rt", encoding="utf-8") as lines:
        yield from map(json.loads, lines)


def cited(text: str) -> str:
    """The text with [1] after each sentence."""
    return "\n\n".join(f"{text[start:end]} [1]" for start, end in split_sentences(text))


def figures(folder: Path) -> Iterator[Example]:
    for row in rows(folder / "figures" / "figures.jsonl.gz"):
        yield Example(row["claim"], [row["source"]], row["supported"], row["kind"], row["source"])


def tatqa(folder: Path) -> Iterator[Example]:
    """Each "What was X?" with one number for its answer becomes "X was N", and the same with a larger N."""
    with gzip.open(folder / "tatqa" / "tatqa_dataset_dev.json.gz", "rt", encoding="utf-8") as file:
        pages = json.load(file)
    for page in pages:
        table = "\n".join(f"| {' | '.join(cells)} |" for cells in page["table"]["table"])
        source = "\n\n".join([*(paragraph["text"] for paragraph in page["paragraphs"]), table])
        for question in page["questions"]:
            asked = QUESTION.fullmatch(question["question"].strip())
            answers = question["answer"] if isinstance(question["answer"], list) else [question["answer"]]
            answer = ANSWER.fullmatch(str(answers[0])) if len(answers) == 1 else None
            if not asked or not answer or not (answer["unit"] or question["scale"]):
                continue
            unit = answer["unit"] or ("%" if question["scale"] == "percent" else f" {question['scale']}")
            kind = "computed" if question["answer_type"] == "arithmetic" else question["answer_from"].split("-")[0]
            number = Decimal(answer["number"].replace(",", ""))
            for true, stated in ((True, number), (False, (number * Decimal("1.3") + 1).quantize(number))):
                text = f"The {asked['subject']} was {answer['sign']}{stated:,}{unit} [1]."
                yield Example(text, [source], true, kind, page["table"]["uid"])


def findver(folder: Path) -> Iterator[Example]:
    for row in rows(folder / "findver" / "testmini_with_evidence.jsonl.gz"):
        if row["subset"] == "ie":
            evidence = "\n\n".join(paragraph["context"] for paragraph in row["evidence"])
            yield Example(cited(row["statement"]), [evidence], row["entailment_label"], group=row["report"], held_out=4)


def wice(folder: Path) -> Iterator[Example]:
    for row in rows(folder / "wice" / "claim_dev.jsonl.gz"):
        page = "\n".join(row["evidence"])
        title = row["evidence"][0].partition("TITLE: ")[2]
        source = Document(title=title, url="page", text=page)
        yield Example(cited(row["claim"]), [source], row["label"] == "supported", group=row["meta"]["claim_title"])


def ragtruth(task: str) -> Callable[[Path], Iterator[Example]]:
    def examples(folder: Path) -> Iterator[Example]:
        for row in rows(folder / "ragtruth" / f"ragtruth_{task}.jsonl.gz"):
            source = row["source"]
            if not isinstance(source, str):
                source = source.get("passages") or yaml.safe_dump(source, width=10_000, allow_unicode=True)
            for reply in row["responses"]:
                yield Example(cited(reply["response"]), [source], not reply["labels"], group=str(row["source_id"]))

    return examples


def own_wordings(part: str) -> Iterator[Example]:
    for case in yaml.safe_load((OWN_DATA / f"claims_{part}.yaml").read_text(encoding="utf-8")):
        sources: list[str | Document] = [
            Document(url=f"source-{n}", **fields) for n, fields in enumerate(case["sources"])
        ]
        yield from (Example(text, sources, True, "true") for text in [*case["right"], *case.get("reworded", ())])
        yield from (Example(text, sources, False, "false") for text in case["wrong"])


PUBLIC_SETS = {
    "figures": figures,
    "tatqa": tatqa,
    "findver": findver,
    "wice": wice,
    **{f"ragtruth-{task}": ragtruth(task) for task in ("summary", "qa", "data2txt")},
}


def verdict_of(claims: list[Claim]) -> str:
    """A text is as good as its worst claim."""
    verdicts = {claim.verdict for claim in claims}
    return "unsupported" if "unsupported" in verdicts else "supported" if verdicts == {"supported"} else "unchecked"


def report(name: str, examples: list[Example], *, show_errors: bool) -> None:
    verdicts: dict[tuple[bool, str], list[str]] = defaultdict(list)
    for example in examples:
        claims = check_claims(example.text, example.sources)
        verdict = verdict_of(claims)
        for kind in {"", example.kind}:
            verdicts[example.true, kind].append(verdict)
        if show_errors and (verdict == "supported") != example.true:
            worst = next((claim for claim in claims if claim.verdict == verdict), None)
            print(f"{example.true} but {verdict}: {worst and (worst.text, worst.reason, worst.quote[:260])}\n")

    def share(true: bool, verdict: str, kind: str = "") -> float:
        return verdicts[true, kind].count(verdict) / max(len(verdicts[true, kind]), 1)

    by_support = (share(True, "supported") + 1 - share(False, "supported")) / 2
    by_flag = (1 - share(True, "unsupported") + share(False, "unsupported")) / 2
    print(f"{name}: balanced accuracy {by_support:.1%} (supported or not), {by_flag:.1%} (flagged or not)")
    for (true, kind), given in sorted(verdicts.items()):
        if kind not in ("true", "false"):
            shares = "  ".join(f"{v} {share(true, v, kind):6.1%}" for v in ("supported", "unchecked", "unsupported"))
            print(f"  {kind or ('all true' if true else 'all false'):14} n={len(given):<4} {shares}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", nargs="?", type=Path, help="the folder that holds a folder for each set")
    parser.add_argument("--part", choices=["tuning", "reporting", "all"], default="reporting")
    parser.add_argument("--only", nargs="+", choices=["own", *PUBLIC_SETS], help="the sets to measure")
    parser.add_argument("--errors", action="store_true", help="print each example that is judged wrongly")
    options = parser.parse_args()
    parts = ["tuning", "reporting"] if options.part == "all" else [options.part]
    for name in options.only or ["own", *(PUBLIC_SETS if options.data else ())]:
        if name == "own":
            examples = [example for part in parts for example in own_wordings(part)]
        elif options.data and options.data.is_dir():
            examples = [example for example in PUBLIC_SETS[name](options.data) if example.part in parts]
        else:
            parser.error(f"{name} needs an existing data folder")
        report(name, examples, show_errors=options.errors)


if __name__ == "__main__":
    main()

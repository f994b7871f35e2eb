"""Measures the claim check: python evals/claims.py [DATA] [--part PART] [--only SET ...] [--errors] [--rules]

Each set is split by its sources, so that no source is in both parts. Without a data folder, only the project's own
wordings are measured. docs/claim-checks.md says where the sets come from.
"""

import argparse
import asyncio
import gzip
import json
import re
import zlib
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from functools import cache, wraps
from pathlib import Path
from typing import Any, cast

import yaml

from briefroom.evidence.check import check_document
from briefroom.evidence.check.claim_rules import CLAIM_RULES
from briefroom.evidence.check.figure_rules import FIGURE_RULES
from briefroom.models import Claim, Document, Source
from briefroom.readers.reading import read
from briefroom.settings.schema import Settings
from briefroom.text.sentences import split_sentences

OWN_DATA = Path(__file__).parent / "data"
QUESTION = re.compile(r"(?:What|How much) (?:is|was|were|are) the (?P<subject>.+?) ?\?")
ANSWER = re.compile(r"(?P<sign>-?[$€£]?) ?(?P<number>\d[\d,]*(?:\.\d+)?)(?P<unit> ?%| [mb]illion)?")
LABELS = {"true": True, "false": False, "opinion": None}
VERDICTS = ("supported", "unchecked", "unsupported")
# The documents of the analysts' sets on which the rules were first developed.
FIRST_DOCUMENTS = re.compile(r"/hd-|EBAY|lvmh|^nvidia|^amcor")


@dataclass
class Example:
    text: str
    sources: list[str | Document]
    true: bool | None
    """None for an opinion or an estimate."""
    kind: str = ""
    group: str = ""
    """Examples of one group fall in the same part."""
    held_out: int = 2
    """One group in this many is kept for reporting."""
    fixed_part: str = ""

    @property
    def part(self) -> str:
        if self.fixed_part:
            return self.fixed_part
        return "reporting" if zlib.crc32(self.group.encode()) % self.held_out == self.held_out - 1 else "tuning"


def rows(path: Path) -> Iterator[dict[str, Any]]:
    with (gzip.open if path.suffix == ".gz" else open)(path, "rt", encoding="utf-8") as lines:
        yield from map(json.loads, lines)


def cited(text: str) -> str:
    """The text with [1] after each sentence."""
    return "\n\n".join(f"{text[start:end]} [1]" for start, end in split_sentences(text))


def figures(folder: Path) -> Iterator[Example]:
    for row in rows(folder / "claims" / "figures" / "figures.jsonl.gz"):
        yield Example(row["claim"], [row["source"]], row["supported"], row["kind"], row["source"])


def tatqa(folder: Path) -> Iterator[Example]:
    """Each "What was X?" with one number for its answer becomes "X was N", and the same with a larger N."""
    with gzip.open(folder / "claims" / "tatqa" / "tatqa_dataset_dev.json.gz", "rt", encoding="utf-8") as file:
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
    for row in rows(folder / "claims" / "findver" / "testmini_with_evidence.jsonl.gz"):
        if row["subset"] == "ie":
            evidence = "\n\n".join(paragraph["context"] for paragraph in row["evidence"])
            yield Example(cited(row["statement"]), [evidence], row["entailment_label"], group=row["report"], held_out=4)


def wice(folder: Path) -> Iterator[Example]:
    for row in rows(folder / "claims" / "wice" / "claim_dev.jsonl.gz"):
        page = "\n".join(row["evidence"])
        title = row["evidence"][0].partition("TITLE: ")[2]
        source = Document(title=title, url="page", text=page)
        yield Example(cited(row["claim"]), [source], row["label"] == "supported", group=row["meta"]["claim_title"])


def ragtruth(task: str) -> Callable[[Path], Iterator[Example]]:
    def examples(folder: Path) -> Iterator[Example]:
        for row in rows(folder / "claims" / "ragtruth" / f"ragtruth_{task}.jsonl.gz"):
            source = row["source"]
            if not isinstance(source, str):
                source = source.get("passages") or yaml.safe_dump(source, width=10_000, allow_unicode=True)
            for reply in row["responses"]:
                yield Example(cited(reply["response"]), [source], not reply["labels"], group=str(row["source_id"]))

    return examples


def financebench(folder: Path) -> Iterator[Example]:
    """Answers of models, graded by people, against the pages that hold the evidence."""
    asked = rows(folder / "claims" / "financebench" / "financebench_open_source.jsonl.gz")
    pages = {
        row["financebench_id"]: as_source("\n\n".join(one["evidence_text_full_page"] for one in row["evidence"]), 1)
        for row in asked
    }
    for row in rows(folder / "wide" / "benchmarks" / "financebench_model_answers.jsonl.gz"):
        if row["label"] != "Refusal":
            text, is_correct = cited(str(row["model_answer"])), row["label"] == "Correct Answer"
            yield Example(text, [pages[row["financebench_id"]]], is_correct, group=row["doc_name"])


@cache
def report_in(path: Path) -> Source:
    data, name = path.read_bytes(), path.name.removesuffix(".gz")
    data = gzip.decompress(data) if path.suffix == ".gz" else data
    return as_source(asyncio.run(read(data, name=name, url=name, kind="file", settings=Settings())), 1)


def labelled(row: dict[str, Any], sources: list[str | Document], origin: str) -> Example:
    part = "tuning" if FIRST_DOCUMENTS.search(origin) else "reporting"
    return Example(row["claim"], sources, LABELS[row["label"]], fixed_part=part)


def sentences(folder: Path) -> Iterator[Example]:
    for row in rows(folder / "wide" / "analyst" / "sentences.jsonl"):
        yield labelled(row, [report_in(folder / row["source"])], row["source"])


def drafts(folder: Path) -> Iterator[Example]:
    texts = json.loads(gzip.decompress((folder / "wide" / "analyst" / "drafts_sources.json.gz").read_bytes()))
    kept = cache(as_source)
    for row in rows(folder / "wide" / "analyst" / "drafts.jsonl"):
        yield labelled(row, [kept(texts[key], n) for n, key in enumerate(row["sources"], 1)], row["sources"][0])


def reports(folder: Path) -> Iterator[Example]:
    """The project's own sentences on public reports."""
    for case in yaml.safe_load((OWN_DATA / "claims_on_reports.yaml").read_text(encoding="utf-8")):
        for label, true in zip(("right", "wrong", "opinions"), LABELS.values(), strict=True):
            source = report_in(folder / case["report"])
            yield from (Example(text, [source], true, fixed_part=case["part"]) for text in case[label])


def own_wordings(part: str) -> Iterator[Example]:
    for case in yaml.safe_load((OWN_DATA / f"claims_{part}.yaml").read_text(encoding="utf-8")):
        sources: list[str | Document] = [
            Document(url=f"source-{n}", **fields) for n, fields in enumerate(case["sources"])
        ]
        yield from (Example(text, sources, True) for text in [*case["right"], *case.get("reworded", ())])
        yield from (Example(text, sources, False) for text in case["wrong"])


PUBLIC_SETS = {
    "sentences": sentences,
    "drafts": drafts,
    "reports": reports,
    "figures": figures,
    "tatqa": tatqa,
    "findver": findver,
    "wice": wice,
    "financebench": financebench,
    **{f"ragtruth-{task}": ragtruth(task) for task in ("summary", "qa", "data2txt")},
}


def verdict_of(claims: list[Claim]) -> str:
    """A text is as good as its worst claim."""
    verdicts = {claim.verdict for claim in claims}
    return "unsupported" if "unsupported" in verdicts else "supported" if verdicts == {"supported"} else "unchecked"


def as_source(source: str | Document, n: int) -> Source:
    if isinstance(source, Source):
        return source
    document = Document(title="", url=f"source-{n}", text=source) if isinstance(source, str) else source
    return Source.model_validate({**dict(document), "n": n, "retrieved": date(2026, 1, 1)})


def judged(example: Example) -> tuple[str, list[Claim]]:
    """An opinion to which the check added a citation counts as supported."""
    checked = check_document(example.text, [as_source(source, n) for n, source in enumerate(example.sources, 1)])
    verdict = verdict_of(checked.claims)
    is_cited = example.true is None and checked.markdown.count("[") > example.text.count("[")
    return "supported" if is_cited and verdict == "unchecked" else verdict, checked.claims


def report(name: str, examples: list[Example], *, show_errors: bool) -> None:
    counts: dict[str, Counter[str]] = {}
    for example in examples:
        verdict, claims = judged(example)
        label = next(label for label, true in LABELS.items() if true is example.true)
        for row in {label, f"{label} {example.kind}".strip()}:
            counts.setdefault(row, Counter())[verdict] += 1
        if show_errors and verdict != {True: "supported", False: "unsupported", None: "unchecked"}[example.true]:
            worst = next((claim for claim in claims if claim.verdict == verdict), None)
            print(f"{label} but {verdict}: {worst and (worst.text, worst.reason, worst.quote[:260])}\n")
    print(name)
    for row, count in sorted(counts.items()):
        shares = "  ".join(f"{verdict} {count[verdict] / count.total():6.1%}" for verdict in VERDICTS)
        print(f"  {row:16} n={count.total():<4} {shares}")


def switch_off_each_rule(examples: list[Example]) -> None:
    """How many verdicts get worse, and how many better, without each rule. The last of a list only gives up."""

    def score(example: Example) -> int:
        rank = 1 - VERDICTS.index(judged(example)[0])
        return -abs(rank) if example.true is None else rank if example.true else -rank

    def noting(rule: Callable[..., object]) -> Callable[..., object]:
        @wraps(rule)
        def noted(*arguments: object) -> object:
            finding = None if rule.__name__ == left_out else rule(*arguments)
            answered.update([rule.__name__] if finding else [])
            return finding

        return noted

    left_out, answered = "", set[str]()
    names = [rule.__name__ for rule in [*CLAIM_RULES[:-1], *FIGURE_RULES[:-1]]]
    for rules in cast("list[list[Any]]", [CLAIM_RULES, FIGURE_RULES]):
        rules[:-1] = map(noting, rules[:-1])
    changes = Counter[tuple[str, bool]]()
    for example in examples:
        left_out = ""
        answered.clear()
        with_all = score(example)
        for name in sorted(answered):
            left_out = name
            if (without := score(example)) != with_all:
                changes[name, without < with_all] += 1
    for name in names:
        print(f"without {name:18} worse {changes[name, True]:<4} better {changes[name, False]}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", nargs="?", type=Path, help="the folder that holds claims/ and wide/")
    parser.add_argument("--part", choices=["tuning", "reporting", "all"], default="reporting")
    parser.add_argument("--only", nargs="+", choices=["own", *PUBLIC_SETS], help="the sets to measure")
    parser.add_argument("--errors", action="store_true", help="print each example that is judged wrongly")
    parser.add_argument("--rules", action="store_true", help="switch each rule off in turn")
    options = parser.parse_args()
    parts = ["tuning", "reporting"] if options.part == "all" else [options.part]
    everything = []
    for name in options.only or ["own", *(PUBLIC_SETS if options.data else ())]:
        if name == "own":
            examples = [example for part in parts for example in own_wordings(part)]
        elif options.data and options.data.is_dir():
            examples = [example for example in PUBLIC_SETS[name](options.data) if example.part in parts]
        else:
            parser.error(f"{name} needs an existing data folder")
        if not options.rules:
            report(name, examples, show_errors=options.errors)
        everything += examples
    if options.rules:
        switch_off_each_rule(everything)


if __name__ == "__main__":
    main()

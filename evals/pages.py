"""Main-text extraction against gold labels, beside trafilatura alone: python evals/pages.py DATA_FOLDER"""

import gzip
import json
import re
import sys
from collections import Counter
from collections.abc import Callable
from pathlib import Path

import trafilatura

from briefroom.readers.limits import UnreadableError
from briefroom.readers.reading import parse

Extractor = Callable[[bytes], str]


def ours(page: bytes) -> str:
    try:
        return parse(page, "page", "text/html", whole=False).text
    except UnreadableError:
        return ""


EXTRACTORS: dict[str, Extractor] = {
    "Briefroom": ours,
    "trafilatura": lambda page: trafilatura.extract(page) or "",
    "trafilatura, no comments": lambda page: trafilatura.extract(page, include_comments=False) or "",
}


def load(folder: Path, name: str) -> bytes:
    path = folder / name
    path = path if path.exists() else folder / f"{name}.gz"
    return gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()


def f_score(found: int, wrong: int, missed: int) -> float:
    return 2 * found / (2 * found + wrong + missed)


def snippet_counts(folder: Path, extract: Extractor) -> tuple[int, int, int]:
    """Snippets rightly kept, wrongly kept and missed."""
    found = wrong = missed = 0
    for gold in json.loads(load(folder, "gold.json")):
        text = " ".join(extract(load(folder, gold["file"])).split())
        kept = sum(" ".join(snippet.split()) in text for snippet in gold["with"])
        found, missed = found + kept, missed + len(gold["with"]) - kept
        wrong += sum(" ".join(snippet.split()) in text for snippet in gold["without"])
    return found, wrong, missed


def article_score(folder: Path, extract: Extractor) -> float:
    """The mean F1 of four-word shingles against the whole annotated article."""
    scores = []
    for gold in json.loads(load(folder, "gold.json")):
        wanted, got = _shingles(gold["articleBody"]), _shingles(extract(load(folder, gold["file"])))
        scores.append(f_score((wanted & got).total(), (got - wanted).total(), (wanted - got).total()))
    return sum(scores) / len(scores)


def _shingles(text: str) -> Counter[tuple[str, ...]]:
    words = re.findall(r"\w+", text)
    return Counter(tuple(words[start : start + 4]) for start in range(len(words) - 3))


def main(data: Path) -> None:
    for name, extract in EXTRACTORS.items():
        counts = snippet_counts(data / "pages" / "trafilatura", extract)
        articles = article_score(data / "pages" / "article_benchmark", extract)
        print(f"{name}: snippets F1 {f_score(*counts):.3f} (kept, wrong, missed: {counts}); articles F1 {articles:.3f}")


if __name__ == "__main__":
    main(Path(sys.argv[1]))

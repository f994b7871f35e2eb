"""Passage ranking by words alone and with the embedding model: python evals/ranking.py DATA_FOLDER [QUESTIONS]

Each question is asked of a pool of documents: its own, among others from the same set. It counts as found when the
passages chosen for it hold its answer (TAT-QA) or come from its evidence page (FinanceBench).
"""

import gzip
import json
import random
import sys
import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from briefroom.evidence.passages import Reranker, choose_passages
from briefroom.evidence.semantic import load_embedder, local_model
from briefroom.models import Document
from briefroom.readers.content import pipe_table
from briefroom.settings.schema import SearchSettings

BUDGET = 1500
POOL = 30


@dataclass
class Case:
    question: str
    own: list[Document]
    others: list[Document]
    answers: list[str]

    def is_found(self, rerank: Reranker | None) -> bool:
        pool = [*self.others[: POOL - len(self.own)], *self.own]
        random.Random(self.question).shuffle(pool)
        passages = choose_passages(self.question, pool, BUDGET, rerank)
        shown = " ".join(" ".join(each.text for each in passages if pool[each.n] in self.own).split())
        return bool(shown) and all(" ".join(answer.split()) in shown for answer in self.answers)


def tatqa(data: Path) -> Iterator[Case]:
    """The questions whose answer is a span of the text or the table."""
    reports = json.loads(gzip.decompress((data / "claims/tatqa/tatqa_dataset_dev.json.gz").read_bytes()))
    texts = [
        "\n\n".join([*(p["text"] for p in each["paragraphs"]), pipe_table(each["table"]["table"])]) for each in reports
    ]
    documents = [Document(title="", url="", text=text) for text in texts]
    for index, (report, document) in enumerate(zip(reports, documents, strict=True)):
        others = [*documents[index + 1 :], *documents[:index]]
        for question in report["questions"]:
            if question["answer_type"] == "span" and question["answer"][0] in document.text:
                yield Case(question["question"], [document], others, question["answer"])


def financebench(data: Path) -> Iterator[Case]:
    """Pages of the same company come first among the others, and no title gives the company away."""
    lines = gzip.decompress((data / "claims/financebench/financebench_open_source.jsonl.gz").read_bytes()).splitlines()
    rows = [json.loads(line) for line in lines]
    pages = {each["evidence_text_full_page"]: row["company"] for row in rows for each in row["evidence"]}
    for row in rows:
        own = dict.fromkeys(each["evidence_text_full_page"] for each in row["evidence"])
        others = [text for text in pages if text not in own]
        random.Random(row["question"]).shuffle(others)
        others.sort(key=lambda text: pages[text] != row["company"])
        documents = [[Document(title="", url="", text=text) for text in texts] for texts in (own, others[:POOL])]
        yield Case(row["question"], documents[0], documents[1], [])


def main(data: Path, questions: int) -> None:
    rankers: dict[str, Reranker | None] = {"words": None}
    if folder := local_model(SearchSettings().embedding_model):
        rankers["words and meaning"] = load_embedder(folder).rerank
    else:
        print("The embedding model is not on this machine, so only words are measured.")
    for name, cases in {"TAT-QA": list(tatqa(data)), "FinanceBench": list(financebench(data))}.items():
        sample = random.Random(0).sample(cases, min(questions, len(cases)))
        for ranker, rerank in rankers.items():
            started = time.process_time()
            found = sum(case.is_found(rerank) for case in sample)
            each = (time.process_time() - started) / len(sample)
            print(f"{name}, {ranker}: {found} of {len(sample)} (set: {len(cases)}); {each:.2f} s of CPU a question")


if __name__ == "__main__":
    main(Path(sys.argv[1]), int(sys.argv[2]) if len(sys.argv) > 2 else sys.maxsize)

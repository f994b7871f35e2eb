"""An answer made of the sources' own sentences and table rows, for when there is no model to write one."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from briefroom.evidence.ledger import Ledger
from briefroom.models import Passage
from briefroom.text.words import STOP_WORDS, words
from briefroom.tools.extracts.candidates import Extract, candidates_in
from briefroom.tools.extracts.question import read_question
from briefroom.tools.extracts.scoring import scores


class Selection(NamedTuple):
    most: int
    least_share_of_best: float


FOR_ONE_FACT, FOR_A_QUESTION, FOR_A_TOPIC = Selection(2, 0.75), Selection(4, 0.7), Selection(7, 0.5)


def extracts(query: str, shown: Sequence[Passage], ledger: Ledger, *, answers_only: bool = False) -> list[str]:
    """Cited Markdown blocks from the sources of the passages that were `shown`, best first.

    With `answers_only`, what is merely on the topic is left out, so there may be none.
    """
    sources = [source for n in dict.fromkeys(passage.n for passage in shown) if (source := ledger.get(n))]
    question = read_question(query)
    candidates = [
        extract for source in sources for extract in candidates_in(source, query, why=question.wants == "why")
    ]
    scored = [
        (score.value, extract)
        for score, extract in zip(scores(question, candidates), candidates, strict=True)
        if score.value and (score.answers or not answers_only)
    ]
    scored.sort(key=lambda entry: -entry[0])
    asked = FOR_ONE_FACT if question.wants else FOR_A_QUESTION if "?" in query else FOR_A_TOPIC
    selection = asked if answers_only else FOR_A_TOPIC
    chosen: list[Extract] = []
    for score, extract in scored:
        if score <= selection.least_share_of_best * scored[0][0] or len(chosen) == selection.most:
            break
        if not any(_say_the_same(extract, other) for other in chosen):
            chosen.append(extract)
    return [extract.markdown for extract in chosen]


def unmentioned(query: str, shown: Sequence[Passage], ledger: Ledger) -> list[str]:
    """The query's names, such as a product's, that none of those sources has."""
    texts = [f"{s.title} {s.text}".casefold() for n in {passage.n for passage in shown} if (s := ledger.get(n))]
    said = [re.split("['’]", word.strip('.,?!()"'))[0] for word in query.split()[1:]]
    names = [word for word in said if word.lower() not in STOP_WORDS and re.search(r"^[A-Z][a-z]|[A-Za-z]\d", word)]
    return [
        name for name in names if not any(re.search(rf"(?<!\w){re.escape(name.casefold())}", text) for text in texts)
    ]


def joined(blocks: Sequence[str]) -> str:
    """Bullets stay in one list; a table stands apart."""
    return "\n".join(block if block.startswith("- ") else f"\n{block}\n" for block in blocks).strip()


def _say_the_same(first: Extract, second: Extract) -> bool:
    one, other = set(words(first.text)), set(words(second.text))
    return len(one & other) >= 0.85 * min(len(one), len(other))

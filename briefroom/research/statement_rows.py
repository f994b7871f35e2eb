"""The rows of a report's own statements that answer a question about a figure.

A report prints "revenue" in many tables. Ranking by words cannot tell the group's from a segment's or the deferred.
"""

import re
from collections.abc import Sequence
from itertools import pairwise

from briefroom.finance.catalogue import find_metrics
from briefroom.finance.printed.report import read_printed_report
from briefroom.models import Document, Fact, Passage
from briefroom.research.subject import audited_company
from briefroom.task import today
from briefroom.text.dates import read_dates
from briefroom.text.patterns import blank
from briefroom.text.tables import is_row, split_row
from briefroom.text.units import unit_notes
from briefroom.text.words import words

_COVER_CHARACTERS = 4000
_IS_ANOTHER_FIGURE = re.compile(
    r"\b(?:adjusted|underlying|non-gaap|unearned|deferred|quarter\w*|q[1-4]|guidance)\b", re.I
)


def with_statement_rows(question: str, parts: list[Document], ranked: list[Passage]) -> list[Passage]:
    """Blocks. Puts those rows first, and gives their pages the facts. A passage's `n` is an index into `parts`."""
    if not any(find_metrics(question)):
        return ranked
    facts, rows = facts_asked_for(question, read_printed_report(parts, today()).facts), []
    names = re.findall(r"(?<=\s)[A-Z][\w&-]+", other_words(question, facts))
    if not is_report_of([name for name in names if not read_dates(name)], parts):
        return ranked
    for n, part in enumerate(parts):
        if own := [fact for fact in facts if fact.origin.url == part.url]:
            parts[n] = part.model_copy(update={"facts": own})
            rows += [Passage(n=n, text=table, start=part.text.index(table)) for table in _tables_with(part, own)]
    return [*rows, *(one for one in ranked if not any(one.n == row.n and one.text in row.text for row in rows))]


def is_report_of(names: Sequence[str], parts: Sequence[Document]) -> bool:
    """Whether its cover or its auditor gives these names. Microsoft's report also speaks of Activision."""
    cover = " ".join([parts[0].title, *(part.text for part in parts[:3])])[:_COVER_CHARACTERS]
    audited = audited_company("\n".join(part.text for part in parts)) if names else ""
    return set(words(" ".join(names))) <= set(words(f"{cover} {audited}"))


def facts_asked_for(question: str, facts: Sequence[Fact]) -> list[Fact]:
    """Of the metrics that it names: a segment's if it names one, and else the whole company's."""
    keys, said = {mention.metric.key for mention in find_metrics(question)}, f" {' '.join(words(question))} "
    named = {fact.segment for fact in facts if fact.segment and f" {' '.join(words(fact.segment))} " in said}
    wanted = [fact for fact in facts if fact.metric in keys and (fact.segment in named if named else not fact.segment)]
    return [] if _IS_ANOTHER_FIGURE.search(question) else [fact for fact in wanted if not fact.inputs]


def other_words(question: str, facts: Sequence[Fact]) -> str:
    """What the question says besides the metrics and the segments of these facts."""
    rest = blank(question, [(mention.start, mention.end) for mention in find_metrics(question)], " ")
    for segment in {fact.segment for fact in facts if fact.segment}:
        rest = re.sub(re.escape(segment), " ", rest, flags=re.I)
    return rest


def row_gives(row: str, fact: Fact) -> bool:
    """Whether a table's row has the fact's label and its digits."""
    label, *cells = split_row(row) or [""]
    digits = "".join(map(str, fact.value.normalize().as_tuple().digits))
    has_digits = any(re.sub(r"\D", "", cell).strip("0") == digits for cell in cells)
    return bool(label) and fact.origin.place.endswith(label) and has_digits


def _tables_with(page: Document, facts: list[Fact]) -> list[str]:
    """Each from its unit or its header down to the last such row."""
    found = []
    for above, block in pairwise(["", *page.text.split("\n\n")]):
        table = block.split("\n") if is_row(block) else []
        if hits := [at for at, row in enumerate(table) if any(row_gives(row, fact) for fact in facts)]:
            note = f"{above}\n\n" if not is_row(above) and unit_notes(above) else ""
            found.append(note + "\n".join(table[: hits[-1] + 1]))
    return found

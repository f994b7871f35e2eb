"""An answer made of the sources' own sentences, for when there is no model to write one."""

import re
from collections.abc import Sequence

from briefroom.evidence.ledger import Ledger
from briefroom.evidence.passages import best_passages
from briefroom.evidence.sentences import split_sentences
from briefroom.models import Passage
from briefroom.reports.markdown import escape, paragraphs, table

SHORTEST_SENTENCE = 25
LONGEST_SENTENCE = 600

_FOOTNOTE_MARKS = re.compile(r"\[(?:\d{1,4}|[a-z]|citation needed|edit)\]")
_CELL_BREAK = re.compile(r"(?<!\\)\|")


def extracts(query: str, shown: Sequence[Passage], ledger: Ledger, characters: int = 1500) -> list[str]:
    """Cited Markdown blocks from the sources of the passages that were `shown`, best first."""
    sources = [source for n in dict.fromkeys(passage.n for passage in shown) if (source := ledger.get(n))]
    blocks = [block for passage in best_passages(query, sources, characters=characters) for block in quoted(passage)]
    return list(dict.fromkeys(blocks))


def quoted(passage: Passage, shortest: int = SHORTEST_SENTENCE) -> list[str]:
    """A passage as bullets and tables, each citing its source."""
    blocks = []
    for is_table, text in _runs_of_lines(passage.text):
        if is_table:
            blocks.append(_table(text, passage.n))
            continue
        sentences = (_FOOTNOTE_MARKS.sub("", text[start:end]).lstrip("#-*• ") for start, end in split_sentences(text))
        blocks += [f"- {escape(s)} [{passage.n}]" for s in sentences if shortest <= len(s) <= LONGEST_SENTENCE]
    return blocks


def joined(blocks: Sequence[str]) -> str:
    """Bullets stay in one list; a table stands apart."""
    return "\n".join(block if block.startswith("- ") else f"\n{block}\n" for block in blocks).strip()


def _runs_of_lines(text: str) -> list[tuple[bool, str]]:
    parts = re.split(r"((?:^\|.*\|[ \t]*(?:\n|\Z))+)", text, flags=re.MULTILINE)
    return [(bool(index % 2), part) for index, part in enumerate(parts) if part.strip()]


def _table(text: str, n: int) -> str:
    lines = text.strip().splitlines()
    rows = [[escape(cell) for cell in _CELL_BREAK.split(line.strip())[1:-1]] for line in lines if line.strip("|-: ")]
    if not rows:
        return ""
    has_header = len(lines) > 1 and not lines[1].strip("|-: ")
    header, body = (rows[0], rows[1:]) if has_header else ([""] * len(rows[0]), rows)
    return paragraphs(table([*header, ""], [[*row, f"[{n}]"] for row in body])) if body else ""

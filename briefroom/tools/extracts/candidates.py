"""The sentences and table rows of a source that could be quoted on their own."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from briefroom.companies.findings.prose import is_intact, paragraphs_of, whole_sentences, without_back_matter
from briefroom.document.writing import escape, table
from briefroom.evidence.passages import best_passages
from briefroom.models import Source
from briefroom.text.languages import request_language, text_language
from briefroom.text.tables import is_rule, split_row
from briefroom.text.units import scales_in

READ_WHOLE_CHARACTERS = 200_000
OPENING_CHARACTERS = 4000
GIVES_A_REASON = re.compile(
    r"\b(?:because|due (?:\w+ )?to|owing to|result(?:ed)? (?:of|from)|(?:caused|driven|prompted) (?:\w+ )?by|citing"
    r"|amid|in response to|in order to|attribut\w+|blamed|reasons?|following|after|weil|wegen|aufgrund|parce|raison"
    r"|porque|debido|из-за|потому)\b",
    re.I,
)

_TABLE = re.compile(r"((?:^\|.*\|[ \t]*(?:\n|\Z))+)", re.MULTILINE)
_LEANS_ON_THE_LAST = re.compile(
    r"(?:.{0,40}, )?(?i:it|its|this|these|that|they|their|he|she|his|her|however|but|and|also|yes|another)\b"
    r"|(?:\w+ )?(?i:the (?:next|same|following)|this|that|later)\b"
)
_FEWEST_WORDS = 6
_LONGEST_SENTENCE = 450


@dataclass
class Extract:
    source: Source
    text: str
    header: list[str] = field(default_factory=list)
    caption: str = ""
    """For a table's row, as `header` is."""
    soundness: float = 1
    place: int = 0
    """How many sentences of the source come before it."""

    @property
    def markdown(self) -> str:
        if self.header:
            first, *rest = self.header
            notes = [aside for aside in re.findall(r"\([^()]{1,90}\)", self.caption) if scales_in(aside)]
            unit = escape(notes[-1]) if notes and not scales_in(first) else ""
            return table([f"{first} {unit}".strip(), *rest, ""], [[*cells_of(self.text), f"[{self.source.n}]"]])
        return f"- {escape(self.text)} [{self.source.n}]"


def candidates_in(source: Source, query: str, *, why: bool) -> Iterator[Extract]:
    """With `why`, a sentence is joined by the next one if that gives the reason for it."""
    text = without_back_matter(source.text)
    if len(text) > READ_WHOLE_CHARACTERS:
        opening = text[:OPENING_CHARACTERS].rpartition("\n\n")[0]
        best = [passage.text for passage in best_passages(query, [source], characters=20_000)]
        text = "\n\n".join([opening, *best])
    fit = 1 if text_language(text) in (None, request_language(query)) else 0.6
    is_notes = source.internal or len(text) < 1000
    parts, place = _TABLE.split(text), 0
    for index, part in enumerate(parts):
        if index % 2:
            header, rows = _headed_rows(part)
            yield from (Extract(source, row, header, parts[index - 1][-200:], fit, place) for row in rows)
            continue
        for paragraph in paragraphs_of(part):
            for sentence, soundness in _quotable(paragraph, is_notes=is_notes, why=why):
                yield Extract(source, sentence, soundness=fit * soundness, place=place)
                place += 1


def _headed_rows(text: str) -> tuple[list[str], list[str]]:
    """No rows where the header is not known, as in a filing's own tables: a figure under the wrong year misleads."""
    header, rule, *rows = [*text.splitlines(), ""]
    cells = cells_of(header)
    return cells, [row for row in rows if is_rule(rule) and len(row) < 400 and len(cells_of(row)) == len(cells)]


def _quotable(paragraph: str, *, is_notes: bool, why: bool) -> Iterator[tuple[str, float]]:
    if paragraph.startswith("^"):  # A footnote of a copied Wikipedia page.
        return
    sentences = [sentence for sentence in whole_sentences(paragraph, _LONGEST_SENTENCE) if "·" not in sentence]
    # Notes, slides and short snippets are often not sentences at all.
    if not sentences and is_notes and 10 < len(paragraph) < 600:
        yield paragraph.lstrip("#•-* "), 0.8
    whole = 1 if is_notes or is_intact(paragraph) else 0.7
    for sentence, following in zip(sentences, [*sentences[1:], ""], strict=False):
        explains = _LEANS_ON_THE_LAST.match(following) and GIVES_A_REASON.search(following)
        both = f"{sentence} {following}"
        if is_notes or len(sentence.split()) >= _FEWEST_WORDS:
            soundness = whole * (0.75 if _LEANS_ON_THE_LAST.match(sentence) else 1)
            yield both if why and explains and both in paragraph else sentence, soundness


def cells_of(row: str) -> list[str]:
    return [escape(cell) for cell in split_row(row)]

"""An answer made of the sources' own sentences and table rows, for when there is no model to write one."""

import math
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from briefroom.companies.findings.prose import paragraphs_of, whole_sentences, without_back_matter
from briefroom.evidence.figures import read_figures
from briefroom.evidence.ledger import Ledger
from briefroom.evidence.passages import best_passages
from briefroom.evidence.passages.words import STOP_WORDS, Terms, words
from briefroom.languages import request_language, text_language
from briefroom.models import Passage, Source
from briefroom.reports.markdown import escape, table

READ_WHOLE_CHARACTERS = 200_000
LEAST_SHARE_OF_BEST = 0.7
LEAST_COVERED = 0.5
FROM_CONTEXT = 0.6
"""What a term is worth when the title or the table's header has it, and the sentence does not."""

_TABLE = re.compile(r"((?:^\|.*\|[ \t]*(?:\n|\Z))+)", re.MULTILINE)
_CELL_BREAK = re.compile(r"(?<!\\)\|")
_LEANS_ON_THE_LAST = re.compile(r"(?:It|Its|This|These|That|They|Their|He|She|His|Her|However|But|And|Also|Yes)\b")
_WANTS_A_FIGURE = re.compile(
    r"\b(?:how (?:many|much|large|big|long)|revenue|sales|profit|income|price|cost|share)\b", re.I
)
_NAME_OF_SEVERAL_WORDS = re.compile(r"[A-Z]\w*(?: (?:[A-Z]\w*|\w*\d\w*))+")
_CONTRACTION = re.compile(r"['’](?:m|re|ve|ll|d|t)\b")
_UNIT = re.compile(r"\([^()]{0,20}\bin (?:thousands|millions|billions)[^()]{0,60}\)", re.IGNORECASE)
_DEFINES = re.compile(r"\b(?:is|was|are) (?:an?|the)\b")


@dataclass
class Extract:
    source: Source
    text: str
    header: list[str] = field(default_factory=list)
    caption: str = ""
    """For a table's row, as `header` is."""
    soundness: float = 1
    opens_source: bool = False

    @property
    def markdown(self) -> str:
        if self.header:
            first, *rest = self.header
            unit = "" if _UNIT.search(first) else escape("".join(_UNIT.findall(self.caption)[-1:]))
            return table([f"{first} {unit}".strip(), *rest, ""], [[*_cells(self.text), f"[{self.source.n}]"]])
        return f"- {escape(self.text)} [{self.source.n}]"


def extracts(query: str, shown: Sequence[Passage], ledger: Ledger, limit: int = 6) -> list[str]:
    """Cited Markdown blocks from the sources of the passages that were `shown`, best first."""
    sources = [source for n in dict.fromkeys(passage.n for passage in shown) if (source := ledger.get(n))]
    candidates = [extract for source in sources for extract in _candidates(query, source)]
    scored = sorted(zip(_scores(query, candidates), range(0, -len(candidates), -1), strict=True), reverse=True)
    chosen: list[Extract] = []
    for score, position in scored:
        if score <= LEAST_SHARE_OF_BEST * scored[0][0] or len(chosen) == limit:
            break
        if not any(_say_the_same(candidates[-position], other) for other in chosen):
            chosen.append(candidates[-position])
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


def _candidates(query: str, source: Source) -> Iterator[Extract]:
    text = without_back_matter(source.text)
    if len(text) > READ_WHOLE_CHARACTERS:
        text = "\n\n".join(passage.text for passage in best_passages(query, [source], characters=20_000))
    fit = 1 if text_language(text) in (None, request_language(query)) else 0.6
    parts = _TABLE.split(text)
    for index, part in enumerate(parts):
        if index % 2:
            header, *rows = [line for line in part.splitlines() if line.strip("|-: ")] or [""]
            yield from (
                Extract(source, row, _cells(header), parts[index - 1][-200:], fit) for row in rows if len(row) < 400
            )
            continue
        for number, paragraph in enumerate(paragraphs_of(part)):
            if paragraph.startswith("^"):  # A footnote of a copied Wikipedia page.
                continue
            sentences = list(whole_sentences(paragraph))
            for place, sentence in enumerate(sentences):
                soundness = fit * (0.8 if _LEANS_ON_THE_LAST.match(sentence) else 1)
                yield Extract(source, sentence, soundness=soundness, opens_source=index == place == 0 and number < 3)
            # Notes, slides and short snippets are often not sentences at all.
            if not sentences and (source.internal or len(text) < 1000) and 10 < len(paragraph) < 600:
                yield Extract(source, paragraph.lstrip("#•-* "), soundness=fit * 0.8)


def _scores(query: str, candidates: list[Extract]) -> list[float]:
    terms = Terms(_CONTRACTION.sub("", query))

    def strengths(text: str) -> dict[str, float]:
        said = words(text)
        # "Found" and "founded" share a stem, so the very word that was asked for counts for a little more.
        found = [(strength * (1 if said[at] == term else 0.85), term) for at, term, strength in terms.find(said)]
        return {term: strength for strength, term in sorted(found)}

    own = [strengths(extract.text) for extract in candidates]
    counts = Counter(term for found in own for term in found)
    weights = {term: 1 + math.log((len(own) + 1) / (counts[term] + 1)) / 2 for term in counts}
    weights |= {term: weights[term] * 1.5 for term in terms.proper & set(weights)}
    titles = {extract.source.n: extract.source.title for extract in candidates}
    in_title = {n: strengths(title) for n, title in titles.items()}
    asked = {term for term in counts if not term.isdigit()} - terms.proper
    named = terms.proper & set(counts)
    # A company's own report says "we", so a name that runs through a file stands behind all its sentences.
    pages = {extract.source.n: extract.source.text.casefold() for extract in candidates if extract.source.internal}
    throughout = {
        term: 1.0 for term in named if sum(term in text for text in pages.values()) > max(len(pages) * 0.6, 2)
    }
    in_title |= {n: in_title[n] | throughout for n in pages}
    rare_names = {term for term in named if len(named) > 1 and counts[term] < len(own) / 20} - set(throughout)
    phrases = [" ".join(name.split()[-2:]) for name in _NAME_OF_SEVERAL_WORDS.findall(query)]
    years = {term for term in terms.names if re.fullmatch(r"(?:19|20)\d\d", term)}
    wants_a_figure = bool(_WANTS_A_FIGURE.search(query))

    def score(extract: Extract, found: dict[str, float]) -> float:
        # A name that few sentences have, such as a target's, is as good a sign as a word of the question.
        if not found or (asked and not (asked | (named if extract.header else rare_names)) & set(found)):
            return 0 if query.strip() else extract.soundness
        around = in_title[extract.source.n] | strengths(" ".join([*extract.header, extract.caption]))
        covered = dict.fromkeys(around, FROM_CONTEXT) | found
        value = sum(weights.get(term, 0) * strength for term, strength in covered.items()) / sum(weights.values())
        # Most of what was asked must be there, and every year that the question names.
        if len(covered) < len(terms.names) * LEAST_COVERED or not years <= set(covered):
            return 0
        if extract.header:
            value *= 1.6 if _is_named_by(extract.text, terms) else 0.7
        value *= 1.4 if any(re.search(rf"{re.escape(phrase)}\b", extract.text) for phrase in phrases) else 1
        value *= (1.2 if named & set(in_title[extract.source.n]) else 1) * 0.4 ** len(named - set(covered))
        if wants_a_figure:
            value *= 1.3 if read_figures(extract.text) else 0.7
        elif not asked:
            value *= (1.25 if _DEFINES.search(extract.text[:90]) else 1) * (1.3 if extract.opens_source else 1)
        return value * extract.soundness * (1 - len(extract.text) / 3000)

    return [score(extract, found) for extract, found in zip(candidates, own, strict=True)]


def _is_named_by(row: str, terms: Terms) -> bool:
    """The row's label is made of the question's own words."""
    label = words("".join(_cells(row)[:1]))
    return bool(label) and len(terms.find(label)) == len(label)


def _say_the_same(first: Extract, second: Extract) -> bool:
    one, other = set(words(first.text)), set(words(second.text))
    return len(one & other) >= 0.85 * min(len(one), len(other))


def _cells(row: str) -> list[str]:
    return [escape(cell) for cell in _CELL_BREAK.split(row.strip())[1:-1]]

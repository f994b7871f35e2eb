"""How well each chunk of some documents answers a query: by BM25, by its surroundings and by its age."""

import math
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime
from itertools import pairwise

from briefroom.evidence.chunks import TARGET_CHARACTERS, Chunk, split
from briefroom.models import Document
from briefroom.text.patterns import any_of, lazy
from briefroom.text.units import PERCENT_WORDS, SCALE
from briefroom.text.words import QueryTerms, without_accents, words

SATURATION = 1.0
LENGTH_PENALTY = 0.5
# What a term counts for when it is not in the chunk itself, but around it.
IN_HEADING = 0.5
IN_NEIGHBOUR = 0.25
IN_TITLE = 0.25
IN_DOCUMENT = 0.15
IMPLIED = 0.75
IMPLIED_AND_SAID = 0.8
PHRASE_BONUS = 0.4
IN_PASSING = 0.2
NEVER_NAMED = 0.12
USUAL_SHARE_NAMING = 0.2
"""The share of chunks that name a document's own subject."""
SUBJECT_CHARACTERS = 20_000
CHARACTERS_A_MENTION = 2000
_NAME_START = 4

FOOTNOTE = re.compile(r"\[\d{1,3}\]")
_NUMBER = re.compile(r"\d+(?:[.,]\d+)*")
AMOUNT = lazy(rf"[$€£¥₽] ?\d|\d ?(?:€|(?i:{any_of(PERCENT_WORDS)})|{SCALE})")
_NAME = re.compile(r"[A-ZА-Я](?<=[\w,] .)\w+")
_REFERENCE_SIGNS = ("http://", "https://", "Retrieved ", "Archived ", "ISBN", "doi:", "©", '). "')

RECENT_YEARS = 2
YEARS_TO_HALVE = 4
UNDATED = 0.4

_YEAR = re.compile(r"\b(?:19|20)\d\d\b")


@dataclass(slots=True)
class ScoredChunk:
    document: int
    chunk: Chunk
    text: str
    words: list[str]
    counts: dict[str, float] = field(default_factory=dict)
    """How often each term of the query occurs."""
    relevance: float = 0
    """From 0 to 1, which the best candidate has."""
    is_lead: bool = False
    """Whether it opens a dated article, whose first lines say what happened."""
    on_topic: float = 0
    """The share of the query that its document holds."""
    recency: float = 1
    """Less than 1 for history, where the query asks for news."""

    @property
    def figures_and_names(self) -> frozenset[str]:
        """Its figures and names: what makes two sentences of the same wording two facts."""
        text = FOOTNOTE.sub("", self.text)
        return frozenset(_NUMBER.findall(text) + _NAME.findall(text))

    @property
    def is_reference(self) -> bool:
        return any(sign in self.text for sign in _REFERENCE_SIGNS)

    @property
    def density(self) -> float:
        """From 0 for talk to 1 for a statement full of amounts, dates and names."""
        text = FOOTNOTE.sub("", self.text)
        numbers = len(_NUMBER.findall(text))
        figures = numbers and min(3, numbers) + 1.5 * min(2, len(AMOUNT.findall(text)))
        facts = figures + 0.25 * min(4, len(_NAME.findall(text)))
        return facts / (facts + 1.5) * min(1, len(self.words) / 8)


def score(query: str, documents: Sequence[Document], *, searched: bool = False) -> list[ScoredChunk]:
    """The chunks of every document, in order.

    Among `searched` pages, a long one that is about something else has only the chunks that give a name from the query.
    """
    terms = QueryTerms(query)
    # An abbreviation, such as COO, is no name.
    names = terms.proper - terms.among(words(" ".join(word for word in query.split() if word.isupper())))
    is_stray = [
        bool(searched and names) and len(document.text) > SUBJECT_CHARACTERS and not is_about(document, names, terms)
        for document in documents
    ]
    by_document = [
        _candidates(index, document, terms, names if is_stray[index] else set())
        for index, document in enumerate(documents)
    ]
    candidates = [candidate for group in by_document for candidate in group]
    if not candidates or not terms.names:
        return candidates
    spread = Counter(term for candidate in candidates for term in candidate.counts)
    rarity = {term: math.log(1 + (len(candidates) + 1) / (spread[term] + 0.5)) for term in terms.names}
    scorer = _ChunkScorer(terms, rarity, sum(len(candidate.words) for candidate in candidates) / len(candidates) or 1)
    titles = [scorer.terms_in(document.title) for document in documents]
    subjects = subjects_of(terms, documents)
    for document, in_title, group, stray in zip(documents, titles, by_document, is_stray, strict=True):
        size = len(document.text) / TARGET_CHARACTERS if stray else len(group)
        scorer.score_document(in_title, group, _subject_weight(subjects, in_title, group, size))
    best = max(candidate.relevance for candidate in candidates) or 1
    for candidate in candidates:
        candidate.relevance /= best
    return candidates


def subjects_of(terms: QueryTerms, documents: Sequence[Document]) -> set[str]:
    """The query's names that some title bears."""
    return terms.proper & terms.among(words(" ".join(document.title for document in documents)))


def is_about(document: Document, names: set[str], terms: QueryTerms) -> bool:
    """Whether its title gives one of these terms, or its first pages often do."""
    read = document.text[:SUBJECT_CHARACTERS]
    return bool(names & terms.among(words(document.title))) or (
        sum(_mentions(line, names, terms) for line in read.splitlines()) > len(read) // CHARACTERS_A_MENTION
    )


def _mentions(text: str, names: set[str], terms: QueryTerms) -> int:
    plain = without_accents(text.casefold())
    if not any(name[:_NAME_START] in plain for name in names):
        return 0
    return sum(term in names for _, term, _ in terms.find(words(text)))


def _subject_weight(subjects: set[str], in_title: set[str], group: list[ScoredChunk], size: float) -> float:
    """Where some titles bear a name from the query, a document that seldom says that name is about something else."""
    if not subjects or subjects & in_title:
        return 1
    mentions = sum(not subjects.isdisjoint(candidate.counts) for candidate in group)
    return min(1, IN_PASSING + mentions / size / USUAL_SHARE_NAMING) if mentions else NEVER_NAMED


def _candidates(index: int, document: Document, terms: QueryTerms, naming: set[str]) -> list[ScoredChunk]:
    """With `naming`, only the chunks that give one of those terms."""
    found: list[ScoredChunk] = []
    for chunk in split(document.text, lambda block: not naming or _mentions(block, naming, terms)):
        text = document.text[chunk.start : chunk.end]
        candidate = ScoredChunk(index, chunk, text, words(text))
        candidate.is_lead = bool(document.published) and len(found) < 2
        for _, term, strength in terms.find(candidate.words):
            candidate.counts[term] = candidate.counts.get(term, 0) + strength
        if not naming or naming & candidate.counts.keys() or _mentions(chunk.heading, naming, terms):
            found.append(candidate)
    return found


@dataclass
class _ChunkScorer:
    terms: QueryTerms
    rarity: dict[str, float]
    usual_length: float

    def score_document(self, in_title: set[str], group: list[ScoredChunk], subject_weight: float) -> None:
        held = in_title.union(*(candidate.counts for candidate in group))
        around = dict.fromkeys(held, IN_DOCUMENT) | dict.fromkeys(in_title, IN_TITLE)
        implied = self._implied(in_title, group)
        in_heading = {heading: self.terms_in(heading) for heading in {each.chunk.heading for each in group}}
        for index, candidate in enumerate(group):
            candidate.on_topic = subject_weight * len(held) / len(self.rarity)
            if not (candidate.counts or implied or in_heading[candidate.chunk.heading]):
                continue
            near = (term for other in group[max(0, index - 1) : index + 2] for term in other.counts)
            context = around | dict.fromkeys(near, IN_NEIGHBOUR)
            context |= dict.fromkeys(in_heading[candidate.chunk.heading], IN_HEADING)
            context |= dict.fromkeys(implied, IMPLIED)
            matched = self._bm25(candidate, context, implied) + PHRASE_BONUS * self._phrases(candidate)
            candidate.relevance = matched * subject_weight

    def _implied(self, in_title: set[str], group: list[ScoredChunk]) -> set[str]:
        """A page on Acme is on Acme throughout, however often one chunk repeats the name."""
        spread = Counter(term for candidate in group for term in candidate.counts)
        everywhere = {term for term, count in spread.items() if count >= max(8, USUAL_SHARE_NAMING * len(group))}
        return (in_title & self.terms.proper) | (everywhere & (in_title | self.terms.proper))

    def _bm25(self, candidate: ScoredChunk, context: dict[str, float], implied: set[str]) -> float:
        length = max(0.6, len(candidate.words) / self.usual_length)
        damping = SATURATION * (1 - LENGTH_PENALTY + LENGTH_PENALTY * length)
        own = {term: count * (SATURATION + 1) / (count + damping) for term, count in candidate.counts.items()}
        own |= dict.fromkeys(implied & own.keys(), IMPLIED_AND_SAID)
        return sum(self.rarity[term] * max(own.get(term, 0), weight) for term, weight in context.items())

    def _phrases(self, candidate: ScoredChunk) -> float:
        """The weight of the terms that follow each other here as they do in the query."""
        if len(candidate.counts) < 2:
            return 0
        hits = pairwise(self.terms.find(candidate.words))
        pairs = {(first[1], second[1]) for first, second in hits if second[0] - first[0] <= 2}
        return sum(self._weight(pair) / 2 for pair in pairs.intersection(pairwise(self.terms.sequence)))

    def _weight(self, terms: Iterable[str]) -> float:
        return sum(self.rarity[term] for term in terms)

    def terms_in(self, text: str) -> set[str]:
        return self.terms.among(words(text))


def freshness(text: str) -> float:
    """1 for the last few years or no year at all, and ever less before them."""
    this_year = datetime.now(UTC).year
    age = this_year - max(map(int, _YEAR.findall(text)), default=this_year)
    return 1 / (1 + max(0, age - RECENT_YEARS) / YEARS_TO_HALVE)


def favour_the_recent(documents: Sequence[Document], candidates: list[ScoredChunk]) -> None:
    """Where news is asked for, the history in an undated page gives way. An article is as new as its date."""
    section, weight = None, UNDATED
    for candidate in candidates:
        if documents[candidate.document].published:
            continue
        if section != (candidate.document, candidate.chunk.heading):
            section, weight = (candidate.document, candidate.chunk.heading), UNDATED
        # A chunk without a year goes on with the story of the one before it.
        if _YEAR.search(candidate.text):
            weight = freshness(candidate.text) ** 2
        candidate.recency = weight

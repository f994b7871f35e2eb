"""How well each stretch of each document answers a query: BM25, its surroundings, and how many facts it holds."""

import math
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from briefroom.evidence.passages.splitting import Piece, split
from briefroom.models import Document
from briefroom.text.patterns import any_of, lazy
from briefroom.text.units import PERCENT_WORDS, SCALE
from briefroom.text.words import QueryTerms, words

SATURATION = 1.0
LENGTH_PENALTY = 0.5
# What a term counts for when it is not in the stretch itself, but around it.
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
"""The share of stretches that name a document's own subject."""

FOOTNOTE = re.compile(r"\[\d{1,3}\]")
_NUMBER = re.compile(r"\d+(?:[.,]\d+)*")
AMOUNT = lazy(rf"[$€£¥₽] ?\d|\d ?(?:€|(?i:{any_of(PERCENT_WORDS)})|{SCALE})")
_NAME = re.compile(r"[A-ZА-Я](?<=[\w,] .)\w+")
_REFERENCE_ENTRY = re.compile(r"https?://|\bRetrieved \w|\bArchived\b|\bISBN\b|\bdoi:|©|, \d{4}\)\. \"")


@dataclass(slots=True)
class Candidate:
    document: int
    piece: Piece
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
    timeliness: float = 1
    """Less than 1 for history, where the query asks for news."""

    @property
    def particulars(self) -> frozenset[str]:
        """Its figures and names: what makes two sentences of the same wording two facts."""
        text = FOOTNOTE.sub("", self.text)
        return frozenset(_NUMBER.findall(text) + _NAME.findall(text))

    @property
    def is_reference(self) -> bool:
        return bool(_REFERENCE_ENTRY.search(self.text))

    @property
    def density(self) -> float:
        """From 0 for talk to 1 for a statement full of amounts, dates and names."""
        text = FOOTNOTE.sub("", self.text)
        numbers = len(_NUMBER.findall(text))
        figures = numbers and min(3, numbers) + 1.5 * min(2, len(AMOUNT.findall(text)))
        facts = figures + 0.25 * min(4, len(_NAME.findall(text)))
        return facts / (facts + 1.5) * min(1, len(self.words) / 8)


def score(query: str, documents: Sequence[Document]) -> list[Candidate]:
    """Every stretch of every document, in order."""
    terms = QueryTerms(query)
    by_document = [_candidates(index, document, terms) for index, document in enumerate(documents)]
    candidates = [candidate for group in by_document for candidate in group]
    if not candidates or not terms.names:
        return candidates
    spread = Counter(term for candidate in candidates for term in candidate.counts)
    rarity = {term: math.log(1 + (len(candidates) + 1) / (spread[term] + 0.5)) for term in terms.names}
    scorer = _Scorer(terms, rarity, sum(len(candidate.words) for candidate in candidates) / len(candidates) or 1)
    titles = [scorer.terms_in(document.title) for document in documents]
    subjects = subjects_of(terms, documents)
    for in_title, group in zip(titles, by_document, strict=True):
        scorer.score_document(in_title, group, _aboutness(subjects, in_title, group))
    best = max(candidate.relevance for candidate in candidates) or 1
    for candidate in candidates:
        candidate.relevance /= best
    return candidates


def subjects_of(terms: QueryTerms, documents: Sequence[Document]) -> set[str]:
    """The query's names that some title bears."""
    return terms.proper & terms.among(words(" ".join(document.title for document in documents)))


def _aboutness(subjects: set[str], in_title: set[str], group: list[Candidate]) -> float:
    """Where some titles bear a name from the query, a document that seldom says that name is about something else."""
    if not subjects or subjects & in_title:
        return 1
    mentions = sum(not subjects.isdisjoint(candidate.counts) for candidate in group)
    return min(1, IN_PASSING + mentions / len(group) / USUAL_SHARE_NAMING) if mentions else NEVER_NAMED


def _candidates(index: int, document: Document, terms: QueryTerms) -> list[Candidate]:
    found: list[Candidate] = []
    for piece in split(document.text):
        text = document.text[piece.start : piece.end]
        candidate = Candidate(index, piece, text, words(text))
        candidate.is_lead = bool(document.published) and len(found) < 2
        for _, term, strength in terms.find(candidate.words):
            candidate.counts[term] = candidate.counts.get(term, 0) + strength
        found.append(candidate)
    return found


@dataclass
class _Scorer:
    terms: QueryTerms
    rarity: dict[str, float]
    usual_length: float

    def score_document(self, in_title: set[str], group: list[Candidate], aboutness: float) -> None:
        held = in_title.union(*(candidate.counts for candidate in group))
        around = dict.fromkeys(held, IN_DOCUMENT) | dict.fromkeys(in_title, IN_TITLE)
        implied = self._implied(in_title, group)
        in_heading = {heading: self.terms_in(heading) for heading in {each.piece.heading for each in group}}
        for index, candidate in enumerate(group):
            candidate.on_topic = aboutness * len(held) / len(self.rarity)
            if not (candidate.counts or implied or in_heading[candidate.piece.heading]):
                continue
            near = (term for other in group[max(0, index - 1) : index + 2] for term in other.counts)
            context = around | dict.fromkeys(near, IN_NEIGHBOUR)
            context |= dict.fromkeys(in_heading[candidate.piece.heading], IN_HEADING)
            context |= dict.fromkeys(implied, IMPLIED)
            matched = self._bm25(candidate, context, implied) + PHRASE_BONUS * self._phrases(candidate)
            candidate.relevance = matched * aboutness

    def _implied(self, in_title: set[str], group: list[Candidate]) -> set[str]:
        """A page on Acme is on Acme throughout, however often one stretch repeats the name."""
        spread = Counter(term for candidate in group for term in candidate.counts)
        everywhere = {term for term, count in spread.items() if count >= max(8, USUAL_SHARE_NAMING * len(group))}
        return (in_title & self.terms.proper) | (everywhere & (in_title | self.terms.proper))

    def _bm25(self, candidate: Candidate, context: dict[str, float], implied: set[str]) -> float:
        length = max(0.6, len(candidate.words) / self.usual_length)
        damping = SATURATION * (1 - LENGTH_PENALTY + LENGTH_PENALTY * length)
        own = {term: count * (SATURATION + 1) / (count + damping) for term, count in candidate.counts.items()}
        own |= dict.fromkeys(implied & own.keys(), IMPLIED_AND_SAID)
        return sum(self.rarity[term] * max(own.get(term, 0), weight) for term, weight in context.items())

    def _phrases(self, candidate: Candidate) -> float:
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

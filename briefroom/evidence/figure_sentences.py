"""The whole sentences that give a figure about the subject of a query, whatever else the query asks."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from briefroom.evidence.scoring import AMOUNT, FOOTNOTE, ScoredChunk, freshness, subjects_of
from briefroom.models import Document
from briefroom.text.sentences import sentences_across_lines
from briefroom.text.words import QueryTerms, words

LEAST_SHARE_ON_TOPIC = 0.5
FEWEST_WORDS, MOST_WORDS = 6, 50
# What a sentence is worth when it does not say whom it is about, or gives a count and no amount.
SUBJECT_UNSAID = 0.4
NO_AMOUNT = 0.75
SENTENCE_CROWDING = 0.05

_DIGIT = re.compile(r"\d")
# A number of two digits or more before a word, unless it is a year or part of a name: "764 patents", not "iPhone 16".
_COUNT = re.compile(r"(?<![\w.,/-])(?!(?:19|20)\d\d\b)\d[\d.,]*\d (?=[a-zа-я])")
_WHOLE_SENTENCE = re.compile(r"[^\W\da-zа-я].*[.!][\"”’»)]?", re.DOTALL)
_NAME_BEFORE = re.compile(r"[A-Z]\w* $")
_STANDS_FOR_SUBJECT = re.compile(
    r"Its?\b|The (?:[Cc]ompany|[Gg]roup|firm)\b|Das Unternehmen|Der Konzern|L[ae] (?:société|groupe|empresa)|Компания"
)


def figure_sentences(query: str, documents: Sequence[Document], candidates: list[ScoredChunk]) -> list[ScoredChunk]:
    """Best first, and spread across documents. There are none unless a title bears a name from the query."""
    terms = QueryTerms(query)
    if not candidates or not (subjects := subjects_of(terms, documents)):
        return []
    least = LEAST_SHARE_ON_TOPIC * max(candidate.on_topic for candidate in candidates)
    titled = [not subjects.isdisjoint(terms.among(words(document.title))) for document in documents]
    found: list[tuple[float, ScoredChunk]] = []
    for candidate in candidates:
        if candidate.on_topic < least or candidate.chunk.table_head or not _DIGIT.search(candidate.text):
            continue
        for sentence in _whole_sentences(candidate, documents[candidate.document].text):
            is_named = not subjects.isdisjoint(terms.among(sentence.words))
            is_about = is_named or _STANDS_FOR_SUBJECT.match(sentence.text)
            if (is_named or titled[sentence.document]) and (worth := _figure_worth(sentence.text)):
                # A sentence without a year is of the year that those before it gave.
                dated = candidate.text[: sentence.chunk.end - candidate.chunk.start]
                found.append((worth * freshness(dated) * (1 if is_about else SUBJECT_UNSAID), sentence))
    return _spread(found)


def _whole_sentences(candidate: ScoredChunk, text: str) -> Iterator[ScoredChunk]:
    for start, end in (
        [] if candidate.is_reference else sentences_across_lines(text, candidate.chunk.start, candidate.chunk.end)
    ):
        said = words(text[start:end])
        if FEWEST_WORDS <= len(said) <= MOST_WORDS and _WHOLE_SENTENCE.fullmatch(FOOTNOTE.sub("", text[start:end])):
            chunk = replace(candidate.chunk, start=start, end=end)
            yield replace(candidate, chunk=chunk, text=text[start:end], words=said)


def _figure_worth(text: str) -> float:
    text = FOOTNOTE.sub("", text)
    if AMOUNT.search(text):
        return 1
    befores = (text[max(0, count.start() - 30) : count.start()] for count in _COUNT.finditer(text))
    return NO_AMOUNT if any(not _NAME_BEFORE.search(before) for before in befores) else 0


def _spread(found: list[tuple[float, ScoredChunk]]) -> list[ScoredChunk]:
    """Each sentence from a document lowers the worth of its next."""
    taken: Counter[int] = Counter()
    lowered = []
    for worth, sentence in sorted(found, key=lambda pair: (-pair[0], -pair[1].relevance)):
        lowered.append((worth / (1 + SENTENCE_CROWDING * taken[sentence.document]), sentence))
        taken[sentence.document] += 1
    return [sentence for _, sentence in sorted(lowered, key=lambda pair: -pair[0])]

"""Further queries for a thorough search, built from what the first results left open."""

import re
from collections import Counter
from collections.abc import Sequence

from briefroom.models import Passage
from briefroom.text.words import STOP_WORDS, QueryTerms, words

MOST_FOLLOW_UPS = 2
_NAME = re.compile(r"(?<=[\w,] )[A-ZА-Я][\w&-]+(?: [A-ZА-Я][\w&-]+){0,2}")


def follow_ups(query: str, passages: Sequence[Passage]) -> list[str]:
    """The subject with what at most one source spoke of; then the subject with a name that keeps coming up."""
    terms = QueryTerms(query)
    sources_with: dict[str, set[int]] = {name: set() for name in terms.names}
    for passage in passages:
        for _, term, _ in terms.find(words(passage.text)):
            sources_with[term].add(passage.n)

    def coverage(word: str) -> int:
        return min(len(sources_with[term]) for _, term, _ in terms.find(words(word)))

    keywords = [word.strip("?!.,;:") for word in query.split() if terms.find(words(word))]
    by_coverage = sorted(dict.fromkeys(keywords), key=coverage)
    subject = [word for word in keywords if word != word.lower()][:3] or by_coverage[-2:]
    thin = [word for word in by_coverage if word not in subject and coverage(word) <= 1]
    gaps = [[word for word in thin if coverage(word) == sources] for sources in (0, 1)]
    queries = [" ".join([*subject, *extra]) for extra in [*gaps, *_leads(terms, passages)] if extra]
    fresh = [each for each in dict.fromkeys(queries) if set(QueryTerms(each).names) != set(terms.names)]
    return fresh[:MOST_FOLLOW_UPS]


def _leads(terms: QueryTerms, passages: Sequence[Passage]) -> list[list[str]]:
    mentions = {(name, passage.n): None for passage in passages for name in _NAME.findall(passage.text)}
    spread = Counter(name for name, _ in mentions if not terms.find(words(name)) and set(words(name)) - STOP_WORDS)
    return [[name] for name, sources in spread.most_common(MOST_FOLLOW_UPS) if sources > 1]

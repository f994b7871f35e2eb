"""How well a sentence or a row answers a question.

It answers only if it has every name and year that was asked about, most of the other words, and the kind of thing that
is wanted: a count for "how many", a date for "when". Among those that do, rare words close together win.
"""

import math
import re
from collections import Counter
from typing import NamedTuple

from briefroom.text.figures import read_figures
from briefroom.text.words import STOP_WORDS, QueryTerms, are_alike, words
from briefroom.tools.extracts.candidates import GIVES_A_REASON, Extract, cells_of
from briefroom.tools.extracts.question import Question

MAY_BE_MISSING = 0.4
"""The share of a question's ordinary words that an answer may lack."""
FROM_CONTEXT = 0.6
"""What a term is worth when the title or the table's header has it, and the sentence does not."""
NOT_AN_ANSWER = 0.3
CAPITALISED_AS_A_NAME = 0.7
OPENING_SENTENCES = 20
WORDS_TO_HALVE = 30
MOST_WORDS_BETWEEN = 20

_DEFINES = re.compile(r"\b(?:is|was|are) (?:an?|the)\b")
_YEAR = re.compile(r"\b(?:1[5-9]|20)\d\d\b")
_NUMBER = re.compile(r"(?!(?:19|20)\d\d$)\d[\d.,]*|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|dozens?")
_CAPITALISED = re.compile(r"(?<=[\w,] )[A-ZА-Я][\w&-]+")
_STANDS_FOR_SUBJECT = re.compile(r"(?:^|, )(?i:it|its|we|our|the (?:company|group|firm))\b")
_PLACE = re.compile(r"\b(?:in|at|near) (?:the )?[A-Z]")


class Score(NamedTuple):
    value: float
    answers: bool = False


class _Match(NamedTuple):
    said: list[str]
    places: dict[str, list[int]]
    strengths: dict[str, float]


def scores(question: Question, candidates: list[Extract]) -> list[Score]:
    if not question.terms.names:
        return [Score(extract.soundness, answers=True) for extract in candidates]
    matches = [_match(question.terms, extract.text) for extract in candidates]
    scorer = _Scorer(question, candidates, matches)
    return [scorer.score(extract, match) for extract, match in zip(candidates, matches, strict=True)]


class _Scorer:
    def __init__(self, question: Question, candidates: list[Extract], matches: list[_Match]) -> None:
        self._question, terms = question, question.terms
        counts = Counter(term for match in matches for term in match.places)
        self._phrases = [p for p in question.phrases if any(p in extract.text for extract in candidates)]
        self._names = _names(terms, candidates, matches) | terms.among(words(" ".join(self._phrases)))
        counted_apart = self._names | question.years | question.second_halves
        self._topic = [term for term in terms.names if term not in counted_apart]
        self._weights = {term: 1 + math.log((len(matches) + 1) / (counts[term] + 1)) / 2 for term in terms.names}
        sources = {extract.source.n: extract.source for extract in candidates}
        # A company's own report says "we", so a name that runs through a file stands behind all its sentences.
        pages = [source.text.casefold() for source in sources.values() if source.internal]
        throughout = {name for name in self._names if sum(name in text for text in pages) > max(len(pages) * 0.6, 2)}
        self._about = {
            n: terms.among(words(source.title)) | (throughout if source.internal else set())
            for n, source in sources.items()
        }

    def score(self, extract: Extract, match: _Match) -> Score:
        if not match.places:
            return Score(0)
        terms, about = self._question.terms, self._about[extract.source.n]
        around = about | terms.among(words(" ".join([*extract.header, extract.caption])))
        covered = dict.fromkeys(around, FROM_CONTEXT) | match.strengths
        covered |= dict.fromkeys(about & self._names, 1) if self._names & set(match.places) else {}
        value = sum(self._weights[term] * strength for term, strength in covered.items()) / sum(self._weights.values())
        value *= extract.soundness * (1 - len(extract.text) / 3000) * (1.2 if self._names & about else 1)
        value *= 0.6 ** sum(not re.search(rf"{re.escape(phrase)}\b", extract.text) for phrase in self._phrases)
        if extract.header:
            value *= 1.6 if self._is_its_row(extract) else 0.7
        else:
            value *= self._form(extract, match)
        is_complete = (
            self._names | self._question.years <= set(covered)
            and sum(term not in covered for term in self._topic) <= len(self._topic) * MAY_BE_MISSING
            and (bool(extract.header) or not self._topic or not match.places.keys().isdisjoint(self._topic))
        )
        answers = is_complete and self._has_what_is_wanted(extract, match)
        return Score(value if answers else value * NOT_AN_ANSWER, answers)

    def _form(self, extract: Extract, match: _Match) -> float:
        """A text opens with what holds of the whole, and words that stand together belong together."""
        early = math.exp(-extract.place / OPENING_SENTENCES)
        factor = (1 + 0.4 * early) / (1 + _words_between(match) / WORDS_TO_HALVE)
        # In a page about a company, a sentence that does not name it is often about someone else.
        if not extract.source.internal and self._names and self._names.isdisjoint(match.places):
            factor *= 1 if _STANDS_FOR_SUBJECT.search(extract.text) else 0.6
        if self._question.wants == "who":
            return factor * (1.4 if self._names_who_did_it(extract.text, match) else 1)
        is_bare = set(self._topic) <= self._about[extract.source.n]
        if not self._question.wants and is_bare and self._names <= set(match.places):
            is_its_subject = min(min(places) for places in match.places.values()) < 2
            return factor * (1.4 if _defines(match) else 1) * (1.2 if is_its_subject else 1)
        return factor

    def _has_what_is_wanted(self, extract: Extract, match: _Match) -> bool:
        wants, text = self._question.wants, extract.text
        if extract.header:
            return wants != "why" and (not match.places.keys().isdisjoint(self._topic) or self._is_its_row(extract))
        if wants and _words_between(match) > MOST_WORDS_BETWEEN:
            return False
        if wants == "count":
            # "4,672 stores", or "the number of stores was 4,672".
            places = next((match.places[term] for term in self._topic[:1] if term in match.places), [])
            near = [word for at in places for word in match.said[max(at - 4, 0) : at + _reach(match.said[at + 1 :])]]
            return any(map(_NUMBER.fullmatch, near if self._topic else match.said))
        if wants in ("amount", "figure"):
            return any(wants == "figure" or f.currency or f.kind != "number" or f.scale for f in read_figures(text))
        if wants in ("who", "names"):
            # "Suppliers such as Panasonic": those that are asked for are named right after the word for them.
            following = [match.said[at + 1 : at + 5] for term in self._topic for at in match.places.get(term, [])]
            stretches = following if wants == "names" and self._topic else [match.said]
            return any(map(self._other_names(text).intersection, stretches))
        patterns = {"why": GIVES_A_REASON, "when": _YEAR, "where": _PLACE}
        return not wants or bool(patterns[wants].search(text))

    def _is_its_row(self, row: Extract) -> bool:
        """The row's label is made of the question's own words."""
        label = words("".join(cells_of(row.text)[:1]))
        return bool(label) and len(self._question.terms.find(label)) == len(label)

    def _other_names(self, text: str) -> set[str]:
        first = text.split(" ", 1)[0]
        found = words(" ".join([*_CAPITALISED.findall(text), first if first.lower() not in STOP_WORDS else ""]))
        return {word for word in found if not self._question.terms.find([word])}

    def _names_who_did_it(self, text: str, match: _Match) -> bool:
        """As in "founded in 1909 by Horch", or "Horch founded"."""
        others, said = self._other_names(text), match.said
        for at in (at for term in self._topic for at in match.places.get(term, [])):
            after = said[at + 1 : at + 12]
            agent = after[after.index("by") + 1 :][:4] if "by" in after else []
            if others.intersection([*agent, *said[max(at - 1, 0) : at]]):
                return True
        return False


def _match(terms: QueryTerms, text: str) -> _Match:
    said = words(text)
    match = _Match(said, {}, {})
    for at, term, strength in terms.find(said):
        word = said[at]
        if strength == 1 and not are_alike(word, term):
            continue
        match.places.setdefault(term, []).append(at)
        match.strengths[term] = max(match.strengths.get(term, 0), 1 if word == term else 0.9 if strength == 1 else 0.75)
    return match


def _names(terms: QueryTerms, candidates: list[Extract], matches: list[_Match]) -> set[str]:
    """The terms that the sources write with a capital, since people often type none."""
    capitalised: Counter[str] = Counter()
    inside: Counter[str] = Counter()
    for extract, match in zip(candidates, matches, strict=True):
        if later := [term for term, places in match.places.items() if places[-1] and not extract.header]:
            inside.update(later)
            with_capital = words(" ".join(word for word in extract.text.split()[1:] if word != word.lower()))
            capitalised.update(terms.among(with_capital).intersection(later))
    return {
        term
        for term in terms.names
        if (capitalised[term] >= inside[term] * CAPITALISED_AS_A_NAME if inside[term] else term in terms.proper)
    }


def _words_between(match: _Match) -> int:
    """Other words in the shortest stretch that holds every term found."""
    latest: dict[str, int] = {}
    shortest = len(match.said)
    for at, term in sorted((at, term) for term, places in match.places.items() for at in places):
        latest[term] = at
        if len(latest) == len(match.places):
            shortest = min(shortest, at - min(latest.values()) + 1)
    return shortest - len(match.places)


def _reach(following: list[str]) -> int:
    """How far after a noun its count may stand."""
    return 6 if {"was", "is", "of", "to", "reached", "totalled", "totaled"}.intersection(following[:2]) else 0


def _defines(match: _Match) -> bool:
    """The term is followed closely by "is a", or by an apposition."""
    following = [match.said[at + 1 : at + 7] for places in match.places.values() for at in places]
    return any(after[:1] in (["a"], ["an"]) or _DEFINES.search(" ".join(after)) for after in following)

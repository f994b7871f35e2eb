"""The abbreviations that a source defines, as in "Gross Merchandise Volume (GMV)"."""

from briefroom.evidence.check.terms import Terms, measures, terms_of
from briefroom.text.patterns import lazy
from briefroom.text.words import FUNCTION_WORDS, split_words

_ABBREVIATION = lazy(r"\([“\"]?([A-Z]{2,5})[”\"]?\)")


class Abbreviations:
    def __init__(self, text: str, subject: Terms) -> None:
        self._long: dict[str, Terms] = {}
        for short in _ABBREVIATION.finditer(text):
            before = split_words(text[max(short.start() - 80, 0) : short.start()])
            for words in (before, [word for word in before if word.lower() not in FUNCTION_WORDS]):
                words = words[-len(short[1]) :]
                term, long = terms_of(short[1]), terms_of(" ".join(words)) - subject
                if "".join(word[0] for word in words).upper() == short[1] and term and long and not measures(term):
                    self._long.setdefault(min(term), long)
        self._short = frozenset(self._long)

    def spelled_out(self, terms: Terms) -> Terms:
        if terms.isdisjoint(self._short):
            return terms
        return (terms - self._short).union(*(self._long[term] for term in terms & self._short))

    def abbreviated(self, terms: Terms) -> Terms:
        return frozenset(short for short, long in self._long.items() if long <= terms)

    def with_both_spellings(self, terms: Terms) -> Terms:
        return terms | self.spelled_out(terms) | self.abbreviated(self.spelled_out(terms))

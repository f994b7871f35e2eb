"""What a request borrows from private files and records: a run of words, an amount, or a sentence's keywords."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import groupby, pairwise

from briefroom.privacy.decoding import without_invisible
from briefroom.privacy.relationship import DEAL_WORD
from briefroom.privacy.term_index import fold
from briefroom.text.names import LEGAL_FORMS
from briefroom.text.patterns import lazy, word_set
from briefroom.text.sentences import split_sentences
from briefroom.text.units import SURE_SCALE_WORDS
from briefroom.text.words import FUNCTION_WORDS, without_ending

COPIED_RUN_WORDS = 6
REVEALING_PHRASES = 3
_STEM_LETTERS = 5
_LONGEST_SENTENCE = 600

_ADDRESS = lazy(r"https?://[^\s<>)]+")
_TOKEN = lazy(r"\d++(?:[.,]\d++)*+|[^\W\d_]++|[,;:|()]")
_UNINFORMATIVE = lazy(r"[,;:|()]|.|\d\d|(?:19|20)\d\d|\D\D")
# Grammar, and the words in which any company is researched.
_COMMON = LEGAL_FORMS.union(FUNCTION_WORDS, SURE_SCALE_WORDS) | word_set(
    "must будет или group business industry market markets share revenue revenues sales profit income net earnings"
    " margin margins ebitda growth results financial financials annual report year years quarter fiscal eur usd news"
    " latest recent new outlook forecast trends analysis overview strategy competitors competition customers products"
    " services employees ceo management risk risks price prices cost costs size global"
)
# With one of these, a single name gives a plan or a trouble away.
_SENSITIVE = lazy(
    r"clos(?:e[sd]?|ing|ures?)|shut\w*|lay-?offs?|redundanc\w+|dismiss\w*|resign\w*|restructur\w+|insolven\w+|"
    r"bankrupt\w*|default\w*|covenants?|breach\w*|fraud\w*|brib\w+|investigat\w+|lawsuits?|sue[sd]?|recalls?|"
    r"terminat\w+|los(?:es?|t|ing)|sell(?:s|ing)?|sold|ipo|spin-?offs?|write-?downs?|impairments?|exit(?:s|ing)?|"
    r"schlie(?:ß|ss)\w+|entlass\w+|stellenabbau|verkauf\w*|закр[ыо]\w+|увольн\w+|банкрот\w+|продаж[аеиу]"
)

Phrase = frozenset[str]
"""The stems of words that stand together, such as "cold chain logistics". Together they count as one fact."""


class PrivatePassages:
    def __init__(self) -> None:
        self._runs: set[int] = set()
        self._runs_in_addresses: set[int] = set()
        self._sentences: list[str] = []
        self._unindexed: list[str] = []
        self._places: dict[str, list[int]] = {}

    def add(self, text: str) -> None:
        prose = _ADDRESS.sub("\n", text)
        self._runs.update(map(hash, _runs(prose)))
        self._runs_in_addresses.update(hash(run) for address in _ADDRESS.findall(text) for run in _runs(address))
        self._unindexed.append(prose)

    def runs_in(self, text: str) -> list[str]:
        """The runs of words, and the amounts, that a text shares with a passage."""
        return [run for run in _runs(text) if hash(run) in self._runs] if self._runs else []

    def holds_address(self, url: str) -> bool:
        """Whether it comes, at least in part, from a link in a passage, such as that of a data room."""
        return not self._runs_in_addresses.isdisjoint(map(hash, _runs(url)))

    def release(self, runs: Iterable[str]) -> None:
        self._runs.difference_update(map(hash, runs))

    def keywords_in(self, query: str, typed: str) -> Iterator[list[str]]:
        """For each private sentence that a query retells, the words that do so. Words that were `typed` are free."""
        self._index()
        asked = {stem: word for word in _TOKEN.findall(query) if (stem := _stem(word))}
        own = stems_of(typed)
        places = sorted(place for stem in asked for place in self._places.get(stem, ()))
        for place in (place for place, hits in groupby(places) if len(list(hits)) > 1):
            shared = {part for phrase in _phrases(self._sentences[place]) if (part := phrase.intersection(asked))}
            stems = frozenset().union(*shared)
            revealed = sum(not part <= own for part in shared)
            is_sensitive = len(shared) > 1 and any(_is_sensitive(asked[stem]) for stem in stems)
            if revealed >= (1 if is_sensitive else REVEALING_PHRASES):
                yield [word for stem, word in asked.items() if stem in stems]

    def _index(self) -> None:
        while self._unindexed:
            for sentence in _sentences(without_invisible(self._unindexed.pop())):
                for stem in stems_of(sentence):
                    self._places.setdefault(stem, []).append(len(self._sentences))
                self._sentences.append(sentence)


def unpublished_combinations(keyword_lists: list[list[str]], texts: Iterable[str]) -> Iterator[list[str]]:
    """Those whose words no sentence of these texts holds together, in any form."""
    wanted = [stems_of(" ".join(keywords)) for keywords in keyword_lists]
    any_of = set[str]().union(*wanted)
    sentences = (sentence for text in texts for sentence in _sentences(text)) if wanted else ()
    together = {frozenset(stems_of(sentence) & any_of) for sentence in sentences}
    return (words for words, stems in zip(keyword_lists, wanted, strict=True) if not any(map(stems.issubset, together)))


def stems_of(text: str) -> set[str]:
    return set(map(_stem, _TOKEN.findall(text))) - {""}


@lru_cache(maxsize=50_000)
def _stem(word: str) -> str:
    """Empty for a word that reveals nothing, such as a year or "revenue"."""
    if _UNINFORMATIVE.fullmatch(word) or word.lower() in _COMMON:
        return ""
    if word[0].isdigit():
        return re.sub("[.,]", "", word)
    # Without "ur", a closure is a closing.
    return fold(without_ending(word.lower())).removesuffix("ur")[:_STEM_LETTERS]


def _is_sensitive(word: str) -> bool:
    return word[0].isdigit() or bool(_SENSITIVE.fullmatch(word.lower()) or DEAL_WORD.fullmatch(word))


def _phrases(sentence: str) -> Iterator[Phrase]:
    """Neighbouring names form a phrase, and so do neighbouring plain words. A sensitive word stands alone."""

    def sort_of(word: str) -> str:
        if not _stem(word):
            return ""
        return word if _is_sensitive(word) else "name" if word[0].isupper() else "plain"

    return (frozenset(map(_stem, words)) for sort, words in groupby(_TOKEN.findall(sentence), sort_of) if sort)


def _runs(text: str) -> Iterator[str]:
    found = re.findall(r"[^\W_]+", without_invisible(text).casefold())
    yield from (" ".join(found[first : first + COPIED_RUN_WORDS]) for first in range(len(found) - COPIED_RUN_WORDS + 1))
    # Models search by keywords, so an amount counts as a run of its own.
    yield from (
        f"{number} {scale}" for number, scale in pairwise(found) if scale in SURE_SCALE_WORDS and number.isdigit()
    )


def _sentences(text: str) -> list[str]:
    return [text[start:end] for start, end in split_sentences(text, any_case=True, longest=_LONGEST_SENTENCE)]

"""Turns words into terms: stems without filler, in which every spelling of a measure is one term."""

from functools import lru_cache

from briefroom.evidence.check.language import vocabulary
from briefroom.text.patterns import lazy, word_set
from briefroom.text.words import FUNCTION_WORDS, WORD, split_words, without_ending

Terms = frozenset[str]

# In lower case it would be the pronoun.
_COUNTRY = lazy(r"\bUS\b(?![$-]|\s(?:\$|[Dd]ollar|cent))")
_STEM_LENGTH = 8
_SILENT = (FUNCTION_WORDS - {"son", "other"}) | vocabulary.FILLER | vocabulary.MOVES


@lru_cache(maxsize=100_000)
def stem(word: str) -> str:
    return without_ending(word)[:_STEM_LENGTH]


def measure(name: str) -> str:
    """The term for one of the vocabulary's measures. No stem starts with this sign."""
    return f"§{name}"


MEASURES = frozenset(map(measure, vocabulary.MEASURES))
ROLES = frozenset(map(measure, vocabulary.ROLES))
FLOWS = frozenset(map(measure, vocabulary.FLOWS))
REVENUE = measure("revenue")


def _phrase_book() -> dict[str, list[tuple[list[str], str]]]:
    """For each first stem, the phrases that start with it, longest first."""
    book: dict[str, list[tuple[list[str], str]]] = {}
    for name, spellings in (vocabulary.MEASURES | vocabulary.ROLES | vocabulary.SYNONYMS).items():
        for spelling in spellings.split("|"):
            stems = [stem(word) for word in spelling.split()]
            book.setdefault(stems[0], []).append((stems, measure(name)))
    return {first: sorted(phrases, key=lambda phrase: -len(phrase[0])) for first, phrases in book.items()}


_PHRASES = _phrase_book()
_LONGEST_PHRASE = max(len(stems) for phrases in _PHRASES.values() for stems, _ in phrases)
_OPENS_PHRASE = "…"
# These share a stem with a measure, and do not name it.
_FALSE_FRIENDS = word_set(
    "sale value values base basis name names work works worked working found employee employer"
    " story stories die adjust adjustment adjustments adjusting employment profitable earned earn"
)


def words_of(text: str) -> list[str]:
    return split_words((_COUNTRY.sub("USA", text) if "US" in text else text).lower())


def placed_terms(words: list[str]) -> list[tuple[int, str]]:
    """The terms of these lower-case words, each with the index of its first word."""
    return [(index, term) for index, term in enumerate(_term_by_word(words)) if term]


@lru_cache(maxsize=100_000)
def _term(word: str) -> str:
    return _OPENS_PHRASE if stem(word) in _PHRASES else "" if word in _SILENT else stem(word)


def _term_by_word(words: list[str]) -> list[str]:
    """A word's term; nothing for filler, or for the later words of a phrase."""
    terms = list(map(_term, words))
    index = 0
    for _ in range(terms.count(_OPENS_PHRASE)):
        try:
            index = terms.index(_OPENS_PHRASE, index)
        except ValueError:  # The rest were inside phrases.
            break
        word, stems = words[index], list(map(stem, words[index : index + _LONGEST_PHRASE]))
        terms[index] = "" if word in _SILENT else stems[0]
        for phrase, term in _PHRASES[stems[0]]:
            if stems[: len(phrase)] == phrase and (phrase[1:] or word not in _FALSE_FRIENDS):
                terms[index : index + len(phrase)] = [term] + [""] * (len(phrase) - 1)
                break
    return terms


def terms_of(text: str) -> Terms:
    words = words_of(text)
    terms = frozenset(filter(None, map(_term, words)))
    return frozenset(filter(None, _term_by_word(words))) if _OPENS_PHRASE in terms else terms


def spelled(terms: Terms, text: str) -> str:
    """These terms as the text spells them, for a message."""
    written = WORD.findall(text)
    first = {term: index for index, term in reversed(placed_terms([word.lower() for word in written]))}
    shown = sorted((index, term) for term, index in first.items() if term in terms)
    return ", ".join(f'"{term[1:] if term in MEASURES | ROLES else written[index]}"' for index, term in shown[:6])


def direction_of(words: list[str]) -> int:
    """1 if the words speak only of a rise, -1 if only of a fall, else 0."""
    return (not vocabulary.RISES.isdisjoint(words)) - (not vocabulary.FALLS.isdisjoint(words))

"""Turns words into terms: stems without filler, in which every spelling of a measure is one term."""

from functools import lru_cache

from briefroom.evidence.check.language import vocabulary
from briefroom.text.patterns import lazy, word_set

Terms = frozenset[str]

WORD = lazy(r"[^\W_]+(?:&[^\W_]+)?")
_ENDING = lazy(
    r"(?<=\w{3})(?:(?:at)?ions?|at(?:e[sd]?|ing)|ments?|ings?|i?e[sd]|ly|(?<!s)s|e|(?<![aeo])y)$"
    r"|(?<=\w{4})(?:ers?|ern|en|ая|ой|ую|ый|ого|ые|ых|ов|ами|ах|[аеиуыьяю])$"
)
_BRITISH = lazy(r"(?<=\w{4})is(?=e|ing|ation)")
# In lower case it would be the pronoun.
_COUNTRY = lazy(r"\bUS\b(?![$-]|\s(?:\$|[Dd]ollar|cent))")
_ONLY_WORDS = bytes(byte if chr(byte).isalnum() else ord(" ") for byte in range(256))
_LONGEST_ENDING = len("ations")
_STEM_LENGTH = 8
_FUNCTION_WORDS = frozenset().union(*vocabulary.FUNCTION_WORDS.values()) - {"son", "other"}
_SILENT = _FUNCTION_WORDS | vocabulary.FILLER | vocabulary.MOVES


@lru_cache(maxsize=100_000)
def stem(word: str) -> str:
    if word.isdigit():
        return word[:_STEM_LENGTH]
    word = _BRITISH.sub("iz", word) if "is" in word else word
    ending = _ENDING.search(word, max(len(word) - _LONGEST_ENDING, 0))
    cut = word[: ending.start()] if ending else word
    doubled = len(cut) > 3 and cut[-1] == cut[-2] and cut[-1].isalpha()
    return (cut[:-1] if doubled else cut)[:_STEM_LENGTH]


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
    lowered = (_COUNTRY.sub("USA", text) if "US" in text else text).lower()
    if lowered.isascii() and "&" not in lowered:  # The same words, in a third of the time.
        return lowered.encode().translate(_ONLY_WORDS).decode().split()
    return WORD.findall(lowered)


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


def guess_language(text: str, default: str = "en") -> str:
    """The language whose function words the text uses most; the default unless another is clearly ahead."""
    words = words_of(text[:4000])
    if sum("а" <= word[0] <= "я" for word in words) * 3 > len(words):
        return "ru"
    if sum(word[0] > "\u052f" for word in words) * 3 > len(words):
        return "other"
    # Capitals are left out, or Los Angeles would be Spanish.
    small = [word.lower() for at, word in enumerate(WORD.findall(text[:4000])) if word.islower() or at == 0]
    counts = {
        code: sum(word in known for word in small if word != "s")
        + 2 * sum(word in vocabulary.LANGUAGE_HINTS.get(code, ()) for word in words)
        for code, known in vocabulary.FUNCTION_WORDS.items()
    }
    best = max(counts, key=lambda code: counts[code])
    lead = counts[best] - counts.get(default, 0)
    return best if lead >= (1 if best == "en" else 2) and counts[best] * 20 >= len(words) else default

"""The words of a text, and which of them stand for the terms of a query."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache

_STOP_WORDS = {
    "english": "a about after all also an and any are as at be been but by can could did do does for from give had has"
    " have he her his how i if in into is it its many me much my not of on or our please s say says she should show"
    " so tell than that the their them there these they this to us was we were what when where which who why will"
    " with would you your",
    "german": "auf aus bei das dem den der des die ein eine einer fur hat im ist mit nach sich sind uber und von welche"
    " wer wie viele zu zum zur",
    "french": "au aux avec ce combien dans de des du en est et la le les par pour quel quelle qui sont sur un une",
    "spanish": "como con cual cuales cuantos del el es las los para por que sobre una y",
    "russian": "в во для за и из к как какая какие какои кто на не о об от по с сколько у что это",
}
STOP_WORDS = frozenset(" ".join(_STOP_WORDS.values()).split())
# A question and a report often name one thing differently.
_SYNONYMS = (
    "revenue sales turnover",
    "employees employed staff workforce headcount workers",
    "profit income earnings",
    "acquire acquisition bought takeover",
    "founded established incorporated",
    "headquarters headquartered",
    "competitor competition compete rival",
    "buyback repurchase",
    "lawsuit litigation",
    "layoffs redundancies",
    "forecast outlook guidance",
    "increase grew growth rose",
    "decrease decline fell",
)
_ABBREVIATIONS = {
    "ceo": "chief executive",
    "cfo": "chief financial officer",
    "capex": "capital expenditures",
    "eps": "earnings per share",
    "cogs": "cost of goods sold",
    "r&d": "research development",
    "sg&a": "selling general administrative",
    "pp&e": "property plant equipment",
}
RELATED_WEIGHT = 0.6
_UNSPACED_RANGES = (("\u0e00", "\u0e7f"), ("\u3040", "\u30ff"), ("\u3400", "\u9fff"))
_UNSPACED = "".join(map("-".join, _UNSPACED_RANGES))
_WORD_WITHOUT = r"\d+(?:[.,]\d+)+|[^\W_{}]+(?:&[a-z]\b)?"
_WORD = re.compile(_WORD_WITHOUT.format(""))
_RAISED_DIGIT = re.compile("[⁰¹²³⁴-⁹]")
_ACCENT = re.compile("[\u0300-\u036f]")
_FISCAL_YEAR = re.compile(r"\bfy ?(?:20)?(\d\d)\b")
_PREFIX = 3
_LONGEST_WORD = 40
_LONGEST_ENDING = 4


def words(text: str) -> list[str]:
    """Without case or accents. Scripts that use no spaces give pairs of characters."""
    text = _FISCAL_YEAR.sub(r"20\1", text.casefold())
    if text.isascii():
        return _WORD.findall(text)
    text = unicodedata.normalize("NFC", _ACCENT.sub("", unicodedata.normalize("NFKD", _RAISED_DIGIT.sub(" ", text))))
    if not any(map(_is_unspaced, set(text))):
        return _WORD.findall(text)
    # Ranges as wide as these are slow to compile, so that waits for a text that needs them.
    return re.findall(_WORD_WITHOUT.format(_UNSPACED), text) + re.findall(rf"(?=([{_UNSPACED}]{{2}}))", text)


def _is_unspaced(character: str) -> bool:
    return any(first <= character <= last for first, last in _UNSPACED_RANGES)


def are_alike(word: str, other: str) -> bool:
    """One stem may join words that mean different things: capital and capitalization, found and founded."""
    return abs(len(word) - len(other)) <= _LONGEST_ENDING and {word, other} != {"found", "founded"}


@lru_cache(maxsize=20_000)
def _stem(word: str, language: str) -> str:
    if len(word) > _LONGEST_WORD:
        return word
    import snowballstemmer

    return str(snowballstemmer.stemmer("russian" if "а" <= word[0] <= "я" else language).stemWord(word))


class Terms:
    """A query's terms, each named by the word that the query uses for it. `synonyms` add to the usual ones."""

    def __init__(self, query: str, synonyms: Sequence[str] = ()) -> None:
        self._synonyms = (*_SYNONYMS, *synonyms)
        asked = words(query)[:200]
        self._language = max(_STOP_WORDS, key=lambda name: len(set(_STOP_WORDS[name].split()) & set(asked)))
        self._meanings: dict[str, tuple[str, float]] = {}
        self._prefixes: set[str] = set()
        self._seen: dict[str, tuple[str, float] | None] = {}
        meant = [word for word in asked if word not in STOP_WORDS] or asked
        self.sequence = [self._learn(word, word, 1) for word in meant]
        self.names = list(dict.fromkeys(self.sequence))
        capitalised = words(" ".join(word for word in query.split() if word != word.lower()))
        self.proper = {term for word, term in zip(meant, self.sequence, strict=True) if word in capitalised}
        for name in self.names:
            for related in self._related(name):
                self._learn(related, name, RELATED_WEIGHT)

    def find(self, text_words: list[str]) -> list[tuple[int, str, float]]:
        """The position, term and strength of each word that stands for a term."""
        for word in set(text_words).difference(self._seen):
            # Stemming is slow, so only a word that starts as a term does is stemmed.
            known = word[:_PREFIX] in self._prefixes
            self._seen[word] = self._meanings.get(_stem(word, self._language)) if known else None
        return [(position, *meaning) for position, word in enumerate(text_words) if (meaning := self._seen[word])]

    def among(self, text_words: list[str]) -> set[str]:
        return {term for _, term, _ in self.find(text_words)}

    def _learn(self, word: str, term: str, strength: float) -> str:
        self._prefixes.add(word[:_PREFIX])
        return self._meanings.setdefault(_stem(word, self._language), (term, strength))[0]

    def _related(self, word: str) -> list[str]:
        stem = _stem(word, self._language)
        groups = [
            group
            for group in self._synonyms
            if any(_stem(other, self._language) == stem and are_alike(word, other) for other in group.split())
        ]
        return [other for other in " ".join([*groups, _ABBREVIATIONS.get(word, "")]).split() if other not in STOP_WORDS]

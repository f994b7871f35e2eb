"""Words: splitting a text into them, stop words, stems, and which of them stand for the terms of a query."""

import unicodedata
from collections.abc import Iterable, Sequence
from functools import lru_cache

from Stemmer import Stemmer

from briefroom.text.languages import guess_language
from briefroom.text.patterns import lazy, word_set

# These carry no meaning even in a query or a name. Each list has English first, then de, fr, es and ru.
_COMMONEST = (
    "a about after all also an and any are as at be been but by can could did do does for from had has have he her his"
    " how i if in into is it its my not of on or our s she should so than that the their them there these they this to"
    " us was we were what when where which who why will with would you your",
    "auf aus bei das dem den der des die ein eine einer für hat im ist mit nach sich sind und von wie zu zum zur",
    "au aux avec ce dans de des du en est et la le les par pour qui sont sur un une",
    "como con del el es las los para por que una y",
    "в во для за и из к как на не о об от по с у что это",
)
# These are grammar in a sentence, but may be the point of a query: Under Armour, trade war, Disney Plus, Uber.
_FURTHER_GRAMMAR = (
    "across although among because before being between both down during each here him may might more most no nor only"
    " other out over per shall since some such t then those though through under up upon via whereas while whom whose"
    " within",
    "aber als am auch bis dabei damit dass diese diesem dieser dieses durch einem einen eines er gegenüber haben hatte"
    " ihr ihre mehr nicht noch nur oder sein seine seinen sie sowie um unter vom war waren werden wir wird wurde wurden"
    " zudem über",
    "ces cette contre d elle il l leur ne ont ou pas plus qu sa se ses soit son à était été",
    "al desde entre era esta este frente fue fueron ha han hasta lo más o su sus",
    "а более был была были было до его ее её их но он она при против со также чем",
)
_ASKING = (
    "give many me much please say says show tell viele welche wer combien quel quelle cual cuales cuantos sobre"
    " какая какие какой кто сколько"
)
FUNCTION_WORDS = word_set(" ".join([*_COMMONEST, *_FURTHER_GRAMMAR]))
"""Grammar, in lower case."""
ENGLISH_FUNCTION_WORDS = word_set(f"{_COMMONEST[0]} {_FURTHER_GRAMMAR[0]}")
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
    "coo": "chief operating officer",
    "capex": "capital expenditures",
    "eps": "earnings per share",
    "cogs": "cost of goods sold",
    "r&d": "research development",
    "sg&a": "selling general administrative",
    "pp&e": "property plant equipment",
}
RELATED_WEIGHT = 0.6
UNSPACED_SCRIPTS = "\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff"
"""Thai, kana and Chinese, for a character class."""
RAISED_DIGIT = lazy("[⁰¹²³⁴-⁹]")
WORD = lazy(r"[^\W_]+(?:&[^\W_]+)?")
_ONLY_WORDS = bytes(byte if chr(byte).isalnum() else ord(" ") for byte in range(256))
_SEARCH_WORD = lazy(r"\d+(?:[.,]\d+)+|[^\W_]+(?:&[a-z]\b)?")
_UNSPACED = lazy(f"[{UNSPACED_SCRIPTS}]+")
_ACCENT = lazy("[\u0300-\u036f]")
_FISCAL_YEAR = lazy(r"\bfy ?(?:20)?(\d\d)\b")
_LATIN_ENDING = lazy(
    r"(?<=\w{3})(?:(?:at)?ions?|at(?:e[sd]?|ing)|ments?|ings?|i?e[sd]|ly|(?<!s)s|e|(?<![aeo])y)$"
    r"|(?<=\w{4})(?:ers?|ern|en)$"
)
_RUSSIAN_ENDING = lazy("(?<=...)(?:[аяыи]ми|[ое]го|[ое]му|[аеиоыя][йехмяю]|[ое]в|ую|юю|ь[юя]|[аеиоуыьэюяй])$")
_BRITISH_IS = lazy(r"(?<=\w{4})is(?=e|ing|ation)")
_SNOWBALL_NAMES = {"de": "german", "fr": "french", "es": "spanish"}
_PREFIX = 3
_LONGEST_WORD = 40
_LONGEST_ENDING = 4


def split_words(text: str) -> list[str]:
    """Runs of letters and digits, as they are written. R&D is one word."""
    if text.isascii() and "&" not in text:  # The same words, in a third of the time.
        return text.encode().translate(_ONLY_WORDS).decode().split()
    return WORD.findall(text)


def without_accents(text: str) -> str:
    if text.isascii():
        return text
    return unicodedata.normalize("NFC", _ACCENT.sub("", unicodedata.normalize("NFKD", text)))


def words(text: str) -> list[str]:
    """For searching: without case or accents, with 1,234.5 whole and FY24 as 2024. Chinese gives pairs of signs."""
    text = text.casefold()
    text = _FISCAL_YEAR.sub(r"20\1", text) if "fy" in text else text
    found = []
    for token in text.split():
        # Most tokens are one plain word, and need no pattern.
        if token.isalnum() and token.isascii():
            found.append(token)
        else:
            found += _words_of_token(token)
    return found


def _words_of_token(token: str) -> list[str]:
    if token.isascii():
        return _SEARCH_WORD.findall(token)
    token = without_accents(RAISED_DIGIT.sub(" ", token))
    if not _UNSPACED.search(token):
        return _SEARCH_WORD.findall(token)
    pairs = [run[at : at + 2] for run in _UNSPACED.findall(token) for at in range(len(run) - 1)]
    return _SEARCH_WORD.findall(_UNSPACED.sub(" ", token)) + pairs


STOP_WORDS = word_set(without_accents(" ".join([*_COMMONEST, _ASKING])))
"""What a search leaves out, as `words` gives it."""


def without_ending(word: str) -> str:
    """The stem of a lower-case word of any of the five languages: "acquir" for "acquired", "выручк" for "выручки".

    It is quick enough for every word of a filing. `QueryTerms` knows its language, and uses Snowball instead.
    """
    if "а" <= word[-1:] <= "ё":
        return _RUSSIAN_ENDING.sub("", word.replace("ё", "е"))
    word = _BRITISH_IS.sub("iz", word) if "is" in word else word
    ending = _LATIN_ENDING.search(word, max(len(word) - len("ations"), 0))
    stem = word[: ending.start()] if ending else word
    ends_doubled = len(stem) > 3 and stem[-1] == stem[-2] and stem[-1].isalpha()
    return stem[:-1] if ends_doubled else stem


def clip(text: str, length: int, mark: str = " …") -> str:
    """On one line, and cut between words. `mark` shows that something was cut."""
    line = " ".join(text.split())
    return line if len(line) <= length else line[:length].rsplit(" ", 1)[0] + mark


def are_alike(word: str, other: str) -> bool:
    """One stem may join words that mean different things: capital and capitalization, found and founded."""
    return abs(len(word) - len(other)) <= _LONGEST_ENDING and {word, other} != {"found", "founded"}


def are_near_duplicates(first: Iterable[str], second: Iterable[str]) -> bool:
    """Whether nearly all the words of the shorter of two sentences are in the other."""
    one, other = set(first), set(second)
    return len(one & other) >= 0.85 * min(len(one), len(other))


@lru_cache(maxsize=20_000)
def _snowball_stem(word: str, language: str) -> str:
    if len(word) > _LONGEST_WORD:
        return word
    return str(Stemmer("russian" if "а" <= word[0] <= "я" else language).stemWord(word))


class QueryTerms:
    """A query's terms, each named by the word that the query uses for it. `synonyms` add to the usual ones."""

    def __init__(self, query: str, synonyms: Sequence[str] = ()) -> None:
        self._synonyms = (*_SYNONYMS, *synonyms)
        asked = words(query)[:200]
        self._language = _SNOWBALL_NAMES.get(guess_language(query), "english")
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
            self._seen[word] = self._meanings.get(_snowball_stem(word, self._language)) if known else None
        return [(position, *meaning) for position, word in enumerate(text_words) if (meaning := self._seen[word])]

    def among(self, text_words: list[str]) -> set[str]:
        return {term for _, term, _ in self.find(text_words)}

    def wordings(self) -> list[list[str]]:
        """For each term, its own word and those that may stand for it."""
        return [[name, *self._related(name)] for name in self.names]

    def _learn(self, word: str, term: str, strength: float) -> str:
        self._prefixes.add(word[:_PREFIX])
        return self._meanings.setdefault(_snowball_stem(word, self._language), (term, strength))[0]

    def _related(self, word: str) -> list[str]:
        groups = [group for group in self._synonyms if any(self._is_form_of(word, other) for other in group.split())]
        return [other for other in " ".join([*groups, _ABBREVIATIONS.get(word, "")]).split() if other not in STOP_WORDS]

    def _is_form_of(self, word: str, other: str) -> bool:
        if word[0] != other[0] or not are_alike(word, other):
            return False
        return _snowball_stem(word, self._language) == _snowball_stem(other, self._language)

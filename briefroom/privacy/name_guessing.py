"""What looks like a name in private material: capitalised words that are no ordinary words of the text's language.

A wrong guess only hides a word from a hosted model, and is undone in its reply. So these rules are generous, and serve
masking alone: a query or a client's copy would lose the word.
"""

import re
from collections.abc import Container, Iterable, Iterator, Mapping
from functools import cache
from itertools import groupby, pairwise

from briefroom.privacy.detector import Detector, find_terms
from briefroom.privacy.findings import Detection
from briefroom.privacy.people import (
    GIVEN_NAMES,
    PARTICLES,
    WORD_LIKE_SURNAMES,
    is_no_person,
    is_role_or_title,
    looks_personal,
)
from briefroom.privacy.term_index import CAPITALISED, UPPER, TermIndex, key_of
from briefroom.text.languages import LANGUAGES, guess_language
from briefroom.text.names import LEGAL_FORM
from briefroom.text.patterns import lazy, word_set
from briefroom.text.words import FUNCTION_WORDS, split_words

_WORD_LIKE_GIVEN_NAMES = word_set(
    "april art bill bob carol chase chuck cliff dawn dean don drew earl faith frank gene grace grant guy holly hope "
    "hunter iris ivy jay jim joe joy june ken lance lee lily mark mason max may mercy miles pat pearl penny ray rich "
    "rick robin rod rose ruby sally sandy sue ted victor violet wade will"
)
# A model cannot read a table whose labels are masked, and the word lists lack these or take them for names.
_BUSINESS_WORDS = word_set(
    "analyst annual asset assets auditor backlog capex cash churn controller counsel debt diluted directors dividend "
    "dividends ebit ebitda equity executive fiscal founder gaap goodwill head headcount ifrs income item kpi "
    "liabilities manager margin margins meanwhile memo non noncash officer onboarding opex outlook overview owner "
    "partner payable payroll pipeline proceeds quarter raw receivable receivables revenue revenues roadmap sales "
    "subtotal summary synergies tax taxes treasurer turnover workstream year yes"
)
_WITH_WORD_LIST = ("de", "es", "fr")
_DERIVED = lazy(r"\w{4}(?:[ts]ion|ment|ity|itie|nes|ship|ing|ed|ware|ic|ure|ive|[ae]nce|ogy|ery|ory|able|al)s?$")
_RUSSIAN_SURNAME = lazy(r"\w{3}(?:[оеё]в|ин)а?$|ск(?:ий|ая)$|(?:ко|ук|ян|ич)$")
_SHORTEST_COMPOUND_PART = 4
_SHORTEST_COMPOUND = 11

_PIECE = rf"(?:{UPPER}\.|{CAPITALISED})"
_RUN = lazy(rf"(?<![^\W_])(?<!\w['’]){_PIECE}(?:[ \xa0](?:(?:{PARTICLES}) ){{0,2}}{_PIECE}){{0,7}}(?![^\W_])")
_WORD = lazy(r"[^\W\d_]+(?:[-'’][^\W\d_]+)*")
_PLAIN_WORD = lazy(r"(?<![\w@./'’-])[^\W\d_]{2,}(?![\w@]|\.\w|['’]t)")
_BETWEEN_NAMES = lazy(r" (?:[a-z]\.? )?")
_MID_SENTENCE = lazy(r"[^\W_],? $")
_FIRM = lazy(rf"(?:{CAPITALISED} ){{0,2}}{CAPITALISED}(?=,? (?:{LEGAL_FORM}|Group|Holdings?)(?!\w))")


class GuessedNames:
    """One task's guesses, less those that a public source of the task prints."""

    def __init__(self, detector: Detector, request: str) -> None:
        self.version = 0
        """Grows with each change of what `find` finds."""
        self._detector, self._typed = detector, set(map(key_of, split_words(request)))
        self._guesses: dict[str, list[str]] = {}
        self._private: list[str] = []
        self._index = TermIndex()

    def add(self, names: Mapping[str, list[str]]) -> None:
        """A single word that the user typed has been sent already, and is most often the company in question."""
        self._guesses |= {name: parts for name, parts in names.items() if key_of(name) not in self._typed}

    def update(self) -> None:
        """Call it once new names were added or new public texts were read."""
        private = [name for name in self._guesses if not self._detector.is_public(name, "person")]
        if private != self._private:
            self._private, self._index, self.version = private, TermIndex(), self.version + 1
            self._index.add(self._spellings(name for name in private if " " in name and looks_personal(name)), "person")
            self._index.add(self._spellings(private), "name")

    def find(self, text: str) -> list[Detection]:
        return [
            Detection(start, end, kind)
            for start, end, kind in find_terms(text, [self._index])
            if not text[start].islower() or text[start:end] in self._guesses
            if not self._detector.ends_a_printed_name(text, start, end)
        ]

    def _spellings(self, names: Iterable[str]) -> Iterator[str]:
        return (spelling for name in names for spelling in (name, *self._guesses[name]))


def guess_names(text: str) -> dict[str, list[str]]:
    """Each name as it is written, with those of its words that give it away on their own."""
    words = _Words(text)
    firms = {match[0] for match in _FIRM.finditer(text)}
    runs = {(run[0], _is_mid_sentence(run)) for run in _RUN.finditer(text)}
    found = {
        name: [word for word in _WORD.findall(name) if words.is_name(word, mid_sentence=False)]
        for run, mid_sentence in sorted(runs)
        if firms.isdisjoint([run, run.rpartition(" ")[0]])
        for name in _names_in(run, words, mid_sentence)
    }
    return found | {name: [] for name in words.names_in_lower_case()}


def _is_mid_sentence(run: re.Match[str]) -> bool:
    return bool(_MID_SENTENCE.search(run.string, max(0, run.start() - 3), run.start()))


def _names_in(run: str, words: "_Words", mid_sentence: bool) -> Iterator[str]:
    """From "Ask Grace Okonkwo", "Grace Okonkwo": the unusual words, with the ordinary ones that belong to them."""
    pieces = list(_WORD.finditer(run))
    spelt = [piece[0] for piece in pieces]
    # Capitals throughout are a name in a signature. Beside other words, or alone, they are an abbreviation.
    has_no_abbreviations = run.isupper() and len(spelt) > 1
    belongs = [
        (has_no_abbreviations or not word.isupper()) and words.is_name(word, mid_sentence=mid_sentence)
        for word in spelt
    ]
    # In "we asked Price" it is a surname, but not in "our Free Cash Flow".
    belongs[0] |= mid_sentence and len(spelt) == 1 and words.is_word_like_name(run)
    for at, (word, following) in enumerate(pairwise(spelt)):
        if word.lower() in _WORD_LIKE_GIVEN_NAMES and words.may_be_part_of_a_name(following):
            belongs[at] = True
        belongs[at + 1] |= belongs[at] and words.may_be_part_of_a_name(following)
    for at in reversed(range(len(spelt) - 1)):
        is_a_verb_perhaps = at == 0 and not mid_sentence and _is_plain_english(spelt[0].lower())
        belongs[at] |= belongs[at + 1] and not is_a_verb_perhaps and words.may_be_part_of_a_name(spelt[at])
    for is_name, group in groupby(zip(pieces, belongs, strict=True), key=lambda pair: pair[1]):
        parts = [piece for piece, _ in group if not piece[0].islower()]
        if is_name and parts and not is_no_person(name := run[parts[0].start() : parts[-1].end()]):
            yield name


class _Words:
    """Tells the ordinary words of one text from names."""

    def __init__(self, text: str) -> None:
        self._text, self._language = text, guess_language(text)
        self._in_lower_case = set(filter(str.islower, _PLAIN_WORD.findall(text)))

    def is_name(self, word: str, *, mid_sentence: bool) -> bool:
        """At the start of a sentence or a cell, a capital says nothing, so there a word must look more like a name."""
        is_abbreviation = word[:-1].isupper() and (len(word) <= 3 or word.endswith("s"))
        if word.islower() or is_abbreviation or is_role_or_title(word):
            return False
        parts = [part.lower() for part in re.split("[-'’]", word) if len(part) > 1 and part[0].isupper()]
        parts = parts if word.isupper() else [part for part in parts if part.upper() not in word]
        return any(self._is_unusual(part, mid_sentence) for part in parts)

    def is_word_like_name(self, word: str) -> bool:
        is_listed = word.lower() in _WORD_LIKE_GIVEN_NAMES or word.lower() in WORD_LIKE_SURNAMES
        is_ordinary = self._is_ordinary(word.lower()) or word.lower() in _date_and_place_words(self._language)
        return is_listed and word.istitle() and not is_ordinary and self._language != "de"

    def may_be_part_of_a_name(self, word: str) -> bool:
        plain = word.lower()
        if len(word) == 1 or word.islower() or plain in WORD_LIKE_SURNAMES or plain in _WORD_LIKE_GIVEN_NAMES:
            return True
        is_ordinary = self._is_ordinary(plain) or plain in FUNCTION_WORDS or _DERIVED.search(plain)
        return not (is_ordinary or word.isupper() or is_role_or_title(word) or is_no_person(word))

    def names_in_lower_case(self) -> Iterator[str]:
        """As in a hurried note in English: "follow up with patricia desrosiers"."""
        if self._language != "en":
            return
        odd = {word for word in self._in_lower_case if len(word) > 2 and not _is_english(word)}
        odd -= FUNCTION_WORDS | _BUSINESS_WORDS
        for first, last in pairwise(_PLAIN_WORD.finditer(self._text)) if odd else ():
            is_a_pair = (first[0] in odd or first[0] in GIVEN_NAMES) and last[0] in odd
            if is_a_pair and _BETWEEN_NAMES.fullmatch(self._text, first.end(), last.start()):
                yield self._text[first.start() : last.end()]

    def _is_ordinary(self, word: str) -> bool:
        return word in self._in_lower_case or word in _BUSINESS_WORDS

    def _is_unusual(self, word: str, mid_sentence: bool) -> bool:
        if word in FUNCTION_WORDS or word in _date_and_place_words(self._language):
            return False
        if word in GIVEN_NAMES:
            return True
        if self._is_ordinary(word):
            return False
        if self._language == "de":
            return not (_is_german(word) or _is_plain_english(word))
        if mid_sentence:
            return not _is_plain_english(word)
        if self._language in _WITH_WORD_LIST:
            return word not in _word_list(self._language) and not _is_english(word)
        return not _is_english(word) if self._language == "en" else bool(_RUSSIAN_SURNAME.search(word))


def _is_plain_english(word: str) -> bool:
    """The word list holds names too, and no capitals. A plain word shows by its family: cloud, clouding."""
    known, singular = _word_list("en"), word.removesuffix("s")
    if _DERIVED.search(word) and word in known:
        return True
    stems = (singular, singular.removesuffix("e"), singular + singular[-1:])
    relatives = (*(f"{stem}ing" for stem in stems), f"{singular}ly", word.removesuffix("y") + "ies")
    return word in known and any(relative in known for relative in relatives)


def _is_english(word: str) -> bool:
    """More lenient: any listed word with a plural, or with no possessive. There is a "becker's", but no "beckers"."""
    known = _word_list("en")
    if word not in known:
        return bool(_DERIVED.search(word))
    if word.endswith("s") and not word.endswith("ss"):
        return any(stem in known for stem in (word[:-1], word[:-2], word[:-3] + "y")) and f"{word}'s" not in known
    return _is_plain_english(word) or f"{word}s" in known or f"{word}es" in known or f"{word}'s" not in known


def _is_german(word: str) -> bool:
    """No list holds every compound, so a long word counts if it ends in a listed one."""
    known = _word_list("de")
    cuts = range(_SHORTEST_COMPOUND_PART, len(word) - _SHORTEST_COMPOUND_PART)
    return word in known or (len(word) >= _SHORTEST_COMPOUND and any(word[cut:] in known for cut in cuts))


@cache
def _word_list(language: str) -> Container[str]:
    from spellchecker import SpellChecker

    return frozenset(SpellChecker(language=language).word_frequency.dictionary)


@cache
def _date_and_place_words(language: str) -> frozenset[str]:
    """The words in the names of months, days, countries and currencies, in lower case."""
    from babel import Locale

    names: list[str] = []
    for locale in {Locale("en"), Locale(language if language in LANGUAGES else "en")}:
        for calendar in (locale.months, locale.days):
            names += [name for width in ("wide", "abbreviated") for name in calendar["format"][width].values()]
        names += [*locale.territories.values(), *locale.currencies.values()]
    return frozenset(_WORD.findall(" ".join(names).lower())) - GIVEN_NAMES

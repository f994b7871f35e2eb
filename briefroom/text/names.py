"""Company names: their legal forms, what people leave off them, and how close two names are.

Stored records are indexed by `parse_name(name).key`, so what that gives for a name must not change.
"""

import re
import unicodedata
from collections.abc import Iterable
from enum import IntEnum
from itertools import accumulate
from typing import NamedTuple

from briefroom.text.patterns import lazy

# Forms of one family are used loosely for each other. Across families they differ: Merck & Co, Merck KGaA.
# Stored records are indexed by their names without these forms, so a further form goes into _OTHER_FORMS.
_FAMILIES = {
    "english": "Inc, Incorporated, Corp, Corporation, Co, Company, Cos, Companies, LLC, LP, LLP, Ltd, Limited, plc, "
    "Pty, Pte",
    "continental": "AG, Aktiengesellschaft, SE, KGaA, KG, GmbH, SA, SAS, Sarl, SpA, Srl, NV, BV, AB, ASA, AS, Oyj, Oy, "
    "SAB, CV, ООО, ОАО, ПАО, ЗАО, АО",
}
_OTHER_FORMS = (
    "PLLC, LLLP, ULC, DAC, CIC, Pvt, Pvt Ltd, Private Limited, Public Limited Company, Limited Liability Company, "
    "JSC, OJSC, PJSC, CJSC, Joint Stock Company, mbH, gGmbH, GesmbH, OHG, GbR, eG, eV, UG, haftungsbeschränkt, "
    "SASU, SNC, SCA, SCS, EURL, SPRL, Cie, Société Anonyme, SL, SLU, SAU, SAPI, de CV, S de RL, Ltda, Lda, SGPS, "
    "BVBA, VOF, A/S, ApS, I/S, K/S, HB, publ, Abp, ehf, OÜ, UAB, SIA, Sp z oo, sro, spol, Kft, Zrt, Nyrt, doo, dd, "
    "OOD, EOOD, AŞ, Şti, KK, Kabushiki Kaisha, Sdn, Bhd, Berhad, PT, Tbk, Persero, PCL, FZE, FZCO, FZ-LLC, WLL, "
    "SAOG, QSC, ТОО, ТОВ, ПрАТ"
)
_LEADING_FORMS = frozenset("the pt uab sia jsc ojsc pjsc cjsc тоо тов".split())
_UNSPACED_FORMS = lazy("株式会社|有限会社|合同会社|股份有限公司|有限责任公司|有限公司|주식회사")
# Any other abbreviation of single letters, such as s.e.n.c.
_DOTTED_FORM = lazy(r"(?:[^\W\d_]\.)+[^\W\d_]\.?")
_MOST_WORDS_OF_A_FORM = 4
_LONGEST_DOTTED_FORM = 4
_BESIDE_A_FORM = frozenset(["", "and", "und", "the", "group", "holding", "holdings"])
# Words that people leave off a name. One that names a trade, as in Siemens Energy, makes another company.
DESCRIPTORS = frozenset(
    "group groupe gruppe grupo holding holdings international global worldwide technologies technology platforms "
    "systems communications wholesale motor motors enterprises industries brands laboratories companies stores "
    "reit".split()
)
_OPENS_MANY_NAMES = lazy(
    r"\w+(?:al|ern|ish|ic|ed|ischer?|tsche)|(?:amer|afr|mex)ican|(?:canad|ind|austral|ital|russ|as|brazil)ian|"
    r"european|german|first|grand|great|green|north|south|swiss|china|power|energy|standard|union|world|banco|banque|"
    r"groupe?|grupo|soci[eé]t[eé]|credit|crédit|state",
    re.I,
)
_SHORTEST_FIRST_WORD = 5
MAX_NAME_CHARACTERS = 200
_JOINERS = ("and", "de", "com")
_SHORT_WORDS = ("inc", "co", "ltd", "of", "and", "the", "new", "com", "air", "oil", "gas", "eli", "one")
_SEC_ANNOTATION = lazy(r"\s?[/\\] ?(?:[A-Za-z]{2,3}[/\\]?)?$")
_PLAIN_LETTERS = str.maketrans({"ø": "o", "ł": "l", "æ": "ae", "đ": "d", "&": " and ", "'": "", "’": ""})


def _plain(text: str) -> str:
    """sarl for S.à r.l."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", text.casefold())))


def _as_written(form: str) -> str:
    """A pattern for SpA, S.p.A and SPA, but not for the word "spa"."""
    spellings = dict.fromkeys([form, form.upper(), *([form.title()] if form.islower() or len(form) > 2 else [])])
    dot = r"\.?" if len(form) <= _LONGEST_DOTTED_FORM else ""
    return "|".join(dot.join(spelling).replace(" ", r"\.? ") for spelling in spellings)


_SPELLINGS = ", ".join([*_FAMILIES.values(), _OTHER_FORMS]).split(", ")
FORM_FAMILIES = {_plain(form): family for family, forms in _FAMILIES.items() for form in forms.split(", ")}
LEGAL_FORMS = frozenset(map(_plain, _SPELLINGS))
"""In lower case, without dots or spaces."""
LEGAL_FORM = rf"(?:{'|'.join(map(_as_written, sorted(_SPELLINGS, key=len, reverse=True)))})(?!\w)"
"""A pattern for a legal form in running text, where case tells AS from "as". A closing dot is not part of it."""


def is_legal_form(text: str) -> bool:
    """In any case and with any punctuation: "inc.", "S.p.A.", "Sp. z o.o."."""
    return _plain(text) in LEGAL_FORMS


def without_legal_form(name: str) -> str:
    """Apple for "Apple Inc.", and Walt Disney for "The Walt Disney Company". Empty if the name has nothing else."""
    parts = _UNSPACED_FORMS.sub(" ", re.sub(r"/\w{2,3}/?$", "", name)).replace(",", " ").split()
    while count := _words_of_last_form(parts):
        del parts[-count:]
    while parts and _plain(parts[0]) in (*FORM_FAMILIES, *_LEADING_FORMS, *_BESIDE_A_FORM):
        del parts[0]
    return " ".join(parts).strip('«»“”„"')


def _words_of_last_form(parts: list[str]) -> int:
    for count in range(min(_MOST_WORDS_OF_A_FORM, len(parts)), 0, -1):
        if is_legal_form("".join(parts[-count:])) and (count == 1 or count < len(parts)):
            return count
    is_dotted = len(parts) > 1 and _DOTTED_FORM.fullmatch(parts[-1])
    return int(bool(is_dotted or (parts and _plain(parts[-1]) in _BESIDE_A_FORM)))


def spoken_name(name: str) -> str:
    """A guess at what people call a company: Nordwind for Nordwind Logistik GmbH, Uber for Uber Technologies.

    Empty where the first word opens many names, as in General Motors, or is all of the name.
    """
    first, *rest = without_legal_form(name).split() or [""]
    is_initials = _DOTTED_FORM.fullmatch(first) or (len(first) == 2 and first.isupper())
    if rest and is_initials:
        first = f"{first} {rest.pop(0)}"
    only_descriptors_follow = DESCRIPTORS.issuperset(map(str.lower, rest))
    is_distinctive = len(_plain(first)) >= _SHORTEST_FIRST_WORD or only_descriptors_follow
    return first if rest and is_distinctive and not _OPENS_MANY_NAMES.fullmatch(first) else ""


class Match(IntEnum):
    NONE = 0
    PARTIAL = 1
    TYPO = 2
    SHORT = 3
    EXACT = 4


class Name(NamedTuple):
    words: tuple[str, ...]
    family: str

    @property
    def key(self) -> str:
        return "".join(self.words)

    @property
    def core(self) -> str:
        """The key without descriptors at its end."""
        words = list(self.words)
        while len(words) > 1 and words[-1] in DESCRIPTORS:
            words.pop()
        return "".join(words)


def parse_name(text: str) -> Name:
    plain = without_annotations(text[:MAX_NAME_CHARACTERS]).casefold().translate(_PLAIN_LETTERS)
    if not plain.isascii():
        plain = "".join(c for c in unicodedata.normalize("NFKD", plain) if not unicodedata.combining(c))
    words, family = re.findall(r"[^\W_]+", plain), ""
    if len(words) > 1 and words[0] in ("the", "ооо", "оао", "пао", "зао", "ао"):
        del words[0]
    while len(words) > 1:
        # "S.p.A." and "N.V." arrive as single letters.
        count = _letters_of_a_form(words) if len(words[-1]) == 1 else 1
        ending = "".join(words[-count:])
        joins_two_forms = family and ending in _JOINERS
        if not (ending in FORM_FAMILIES or ending == "com" or joins_two_forms):
            break
        family = family or FORM_FAMILIES.get(ending, "")
        del words[-count:]
    return Name(tuple(word for word in words if word != "and") or tuple(words), family)


def _letters_of_a_form(words: list[str]) -> int:
    spelled = (n for n in (3, 2) if len(words) > n and len("".join(words[-n:])) == n)
    return next((n for n in spelled if "".join(words[-n:]) in FORM_FAMILIES), 1)


def without_annotations(text: str) -> str:
    """Drops Wikipedia's "(company)" and the SEC's "/DE/" or "/ADR"."""
    text = re.sub(r" \([^()]*\)$", "", text.strip())
    return _SEC_ANNOTATION.sub("", text) or text


def short_name(text: str) -> str:
    """The name as prose gives it: Apple for Apple Inc."""
    key, words = parse_name(text).key, without_annotations(text).split()
    if len(words) > 1 and words[0].lower() == "the":
        del words[0]
    prefixes = (" ".join(words[:count]).rstrip(",") for count in range(1, len(words) + 1))
    return next((prefix for prefix in prefixes if parse_name(prefix).key == key), text)


def readable(name: str, *, like: str = "") -> str:
    """A name in capitals throughout, as the SEC writes many, in ordinary case. Words of `like` keep their spelling."""
    spelled = {word.upper(): word for word in like.split() if not word.islower()}

    def word_case(match: re.Match[str]) -> str:
        word = match[0]
        is_possessive = word == "S" and name.endswith(("'", "’"), 0, match.start())
        if word in spelled:
            return spelled[word]
        if is_possessive or word in ("OF", "AND"):
            return word.lower()
        is_initials = (len(word) <= 3 or not set(word) & set("AEIOUY")) and word.lower() not in _SHORT_WORDS
        return word if is_initials else word.title()

    return re.sub(r"[A-Z]+", word_case, name) if name.isupper() and " " in name else name


def ticker_key(text: str) -> str:
    """BRK-B for "brk.b", "$BRK.B" and "NYSE: BRK.B"."""
    return text.rpartition(":")[2].strip().removeprefix("$").upper().replace(".", "-")


def forms_conflict(first: Iterable[Name], second: Iterable[Name]) -> bool:
    ours, theirs = ({name.family for name in names if name.family} for names in (first, second))
    return bool(ours and theirs and ours.isdisjoint(theirs))


def is_same_legal_name(first: str, second: str) -> bool:
    """With the same legal form, which one of them may spell out: AG and Aktiengesellschaft, but not SA and SAS."""
    if parse_name(first).key != parse_name(second).key:
        return False
    forms = (_plain(name.rpartition(short_name(name))[2]) for name in (first, second))
    short, long = sorted(forms, key=len)
    letters = iter(long)
    is_spelled_out = len(long) > _LONGEST_DOTTED_FORM + 2 and short[:1] == long[:1] and all(c in letters for c in short)
    return bool(short) and (short == long or is_spelled_out)


def compare(asked: Name, name: Name) -> Match:
    if not asked.key or not name.key:
        return Match.NONE
    if asked.key == name.key or sorted(asked.words) == sorted(name.words):
        return Match.EXACT
    if name.key == f"{asked.key}co":
        return Match.SHORT
    ends = list(accumulate(name.words))
    if asked.key in ends:
        rest = name.words[ends.index(asked.key) + 1 :]
        return Match.SHORT if DESCRIPTORS.issuperset(rest) else Match.PARTIAL
    if is_typo(asked.key, name.key) or is_typo(asked.key, name.core):
        return Match.TYPO
    inside = any(asked.key in accumulate(name.words[start:]) for start in range(1, len(name.words)))
    opens_a_word = len(asked.key) >= 5 and name.key.startswith(asked.key) and len(name.core) <= 2 * len(asked.key)
    return Match.PARTIAL if inside or opens_a_word or asked.core == name.core else Match.NONE


def is_typo(typed: str, key: str) -> bool:
    from rapidfuzz.distance import OSA

    allowed = 2 if len(key) >= 12 else 1
    if len(typed) < 4 or not 0 < OSA.distance(typed, key, score_cutoff=allowed) <= allowed:
        return False
    if re.sub(r"\D", "", typed) != re.sub(r"\D", "", key):
        return False
    # In a short name another letter makes another name (Intex, Intel); only swapped or doubled letters are slips.
    return min(len(typed), len(key)) >= 6 or set(typed) == set(key)

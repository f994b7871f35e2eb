"""The legal forms of companies, and what people leave off a company's name."""

import re
import unicodedata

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
_UNSPACED_FORMS = re.compile("株式会社|有限会社|合同会社|股份有限公司|有限责任公司|有限公司|주식회사")
# Any other abbreviation of single letters, such as s.e.n.c.
_DOTTED_FORM = re.compile(r"(?:[^\W\d_]\.)+[^\W\d_]\.?")
_MOST_WORDS_OF_A_FORM = 4
_LONGEST_DOTTED_FORM = 4
_BESIDE_A_FORM = frozenset(["", "and", "und", "the", "group", "holding", "holdings"])
# Words that people leave off a name. One that names a trade, as in Siemens Energy, makes another company.
DESCRIPTORS = frozenset(
    "group groupe gruppe grupo holding holdings international global worldwide technologies technology platforms "
    "systems communications wholesale motor motors enterprises industries brands laboratories companies stores "
    "reit".split()
)
_OPENS_MANY_NAMES = re.compile(
    r"\w+(?:al|ern|ish|ic|ed|ischer?|tsche)|(?:amer|afr|mex)ican|(?:canad|ind|austral|ital|russ|as|brazil)ian|"
    r"european|german|first|grand|great|green|north|south|swiss|china|power|energy|standard|union|world|banco|banque|"
    r"groupe?|grupo|soci[eé]t[eé]|credit|crédit|state",
    re.I,
)
_SHORTEST_FIRST_WORD = 5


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
    if rest and (_DOTTED_FORM.fullmatch(first) or (len(first) == 2 and first.isupper())):
        first = f"{first} {rest.pop(0)}"
    only_descriptors_follow = DESCRIPTORS.issuperset(map(str.lower, rest))
    is_distinctive = len(_plain(first)) >= _SHORTEST_FIRST_WORD or only_descriptors_follow
    return first if rest and is_distinctive and not _OPENS_MANY_NAMES.fullmatch(first) else ""

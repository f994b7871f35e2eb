"""Names of people that a title, a label or a signature gives away, and street addresses."""

import re
from collections.abc import Iterator

from briefroom.privacy.findings import Finding
from briefroom.privacy.numbers import before
from briefroom.privacy.term_index import LEGAL_FORMS
from briefroom.privacy.words import fold

_UPPER = "[" + "".join(filter(str.isupper, map(chr, [*range(0x530), *range(0x1E00, 0x1F00)]))) + "]"
_CAPITALISED = rf"{_UPPER}[^\W\d_]{{0,30}}+(?:[-'’](?!s\b)[^\W\d_]{{1,30}}+){{0,2}}"
_PARTICLE = r"(?:van|von|der|den|de|da|di|du|del|la|le|bin|al|ten|zu) "
_NAME = rf"(?P<name>(?:{_PARTICLE}){{0,2}}(?:{_UPPER}\. ?){{0,2}}{_CAPITALISED}"
_NAME += rf"(?: (?:{_PARTICLE}){{0,2}}(?:{_UPPER}\. ?){{0,2}}{_CAPITALISED}){{0,2}})"

_TITLE = (
    r"(?:(?:Mr|Mrs|Ms|Mx|Dr|Prof|Mme|Mlle|Sra?|Dra)\.?|(?:mr|mrs|ms|dr)\.|Miss|Sir|Dame|Professor|Herrn?|Frau|"
    r"Monsieur|Madame|Señora?|[Гг]-(?:н[ау]?|ж[аеиу])|[Гг]осподин\w{0,2}|[Гг]оспож\w{1,2})"
)
_CLOSING = (
    r"(?i:(?:(?:best|kind|warm) )?regards|(?:yours )?(?:sincerely|faithfully)|best(?: wishes)?|(?:many )?thanks|"
    r"thank you|cheers|(?:mit )?(?:freundlichen?|besten?|vielen?) grü(?:ß|ss)en?|с уважением|cordialement|"
    r"atentamente|saludos)"
)
_LABEL = (
    r"(?i:(?:my|his|her|partner['’]s|maiden|last|first) name(?: is|['’]s)|calls? me|mein name ist|меня зовут|"
    r"je m['’]appelle|me llamo|(?:full name|contact(?: person| name)?|attn|signed|ansprechpartner(?:in)?|"
    r"контактное лицо):\*{0,2})"
)
_NAMED = (
    re.compile(rf"(?<![\w/])(?:{_TITLE} ){{1,3}}{_NAME}"),
    re.compile(rf"^[ >]{{0,4}}{_CLOSING}(?:[,.!]?[ \t]*+(?:\r?\n){{1,3}}[ >]{{0,4}}|, ){_NAME}(?=[ \t\r]*$|,)", re.M),
    re.compile(rf"(?:\b{_LABEL}|(?<!\w)/s/|^Dear|^Уважаем(?:ый|ая)) {_NAME}", re.M),
    re.compile(rf"^(?:Hi|Hello|Hallo|Liebe|Lieber|Bonjour|Hola) {_NAME}(?=[,!])", re.M),
    re.compile(rf"(?<![\w'’-]){_NAME}\"? <[\w.+-]{{1,64}}@"),
)
_NOT_A_NAME = re.compile(
    r"I|A|The|And|There|Everyone|Sirs?|Madam|All|Team|Colleagues?|Customers?|Clients?|Shareholders?|Stockholders?|Investors?|Friends?|"
    r"Fellow|President|Chairman|Chair|Secretary|Speaker|Director|Sales|Support|Press|Media|Relations|Us|Of|Emeritus|"
    r"Mr|Mrs|Ms|Dr|Prof|Vice|Chief|Senior|Board|Suite|Apt|Universe|World|America|"
    r"(?:Mon|Tues|Wednes|Thurs|Fri|Satur|Sun)day|CEO|CFO|COO|CTO",
    re.I,
)
_BRAND = re.compile(r"(?:Dr|Mr|Mrs|Miss)\.? (?:Pepper|Martens|Oetker|Reddy|Scholl|Clean|Bricolage|Fields|Ing|Sixty)\b")
_CHIEF_BEFORE = re.compile(r"(?i)\b(?:ceo|chief executive(?: officer)?)\b[\W_]{0,6}(?:is |was )?(?:\w{2,4}\.? )?$")
_CHIEF_AFTER = re.compile(r"(?i)[ ,(]{1,3}(?:(?:is|was|as|the|its|our|\w+['’]s|\w+ and) ){0,3}(?:ceo|chief executive)")

_STREET_TYPE = (
    r"(?i:street|avenue|road|boulevard|lane|drive|parkway|terrace|highway|crescent|(?:st|ave|rd|blvd|ln|pkwy)\b\.?)|"
    r"Way|Court|Place|Square|Plaza|Circle|Close|Loop"
)
_STREET_ENDING = (
    r"stra(?:ß|ss)e|str\.|weg|gasse|platz|allee|damm|ufer|straat|laan|gracht|gatan|vägen|veien|vej|gade|katu|ntie"
)
_STREET_FIRST = r"[Cc]alle|[Aa]venida|Avda\.|Paseo|Via|Viale|Piazza|Corso|Rua|ul\.|ул\.|улица|проспект|пр-т|пер\."
_FRENCH_STREET = r"(?i:rue|avenue|boulevard|quai|impasse|chemin|allée)"
_STREET_NAME = (
    rf"(?:(?:de|du|des|la|del|da|do) ){{0,2}}(?:[ld]['’])?{_CAPITALISED}(?: (?:de |la )?{_CAPITALISED}){{0,3}}"
)
_HOUSE = r"\d{1,5}[A-Za-z]?(?:[-/]\d{1,4})?(?![\w%]|[.,]\d)"
_STREETS = (
    rf"(?P<leading>{_HOUSE}) (?:(?:{_CAPITALISED}|[NSEW]\.|\d{{1,3}}(?:st|nd|rd|th)) ){{1,3}}?(?:{_STREET_TYPE})(?!\w)",
    rf"{_HOUSE},? {_FRENCH_STREET} {_STREET_NAME}",
    rf"(?:{_UPPER}[\w-]{{2,30}}(?:{_STREET_ENDING})|{_UPPER}\w{{2,30}}er (?:Stra(?:ß|ss)e|Str\.|Allee|Weg)) {_HOUSE}",
    rf"(?:{_STREET_FIRST}) {_STREET_NAME},? (?:д\. ?|дом )?(?!(?:19|20)\d\d){_HOUSE}",
    rf"(?:\d{{1,5}} )?(?:{_CAPITALISED} ){{1,3}}{_HOUSE}(?=,?\s{{1,3}}(?:Apt\.?|Suite) \d)",
    r"(?:P\.? ?O\.? Box|Postfach) \d{1,6}",
)
_UNIT = r"(?:,?\s{1,3}(?:Apt\.?|Apartment|Suite|Unit|Floor|кв\.) ?#?\d{1,5}[A-Z]?\b){0,2}"
_TOWN = rf"{_CAPITALISED}(?: {_CAPITALISED}){{0,2}}"
_POSTCODE = r"(?:\d{5}(?:-\d{4})?|[A-Z]{1,2}\d[A-Z\d]? \d[A-Z]{2})\b"
_PLACE = rf"(?:[,\n]\s{{0,2}}(?:\d{{4,5}} {_CAPITALISED}|{_TOWN}(?:, {_TOWN})?,? {_POSTCODE}))?"
_ADDRESS = re.compile(rf"(?<![\w$€£.,-])(?:{'|'.join(_STREETS)}){_UNIT}{_PLACE}")
_NOT_A_STREET = re.compile(r"Wall St|(?:Hard|Disk|Flash|Wheel|Google|Test) Drive|Silk Road|\d \w+ (?:Circuit |)Court$")
_SEAT = re.compile(r"(?i)headquarter|head office|\bhq\b|executive offices|hauptsitz|\bsitz\b|штаб-кварт|siège|\bsede\b")


def find_people(text: str) -> Iterator[Finding]:
    for pattern in _NAMED:
        for match in pattern.finditer(text):
            name = _without_trailing_words(match["name"])
            start = match.start("name")
            if len(name) > 1 and not _BRAND.match(match[0]) and not _is_company(text, match):
                is_signature = pattern is _NAMED[1]
                if is_signature or not is_chief_executive(text, start, start + len(name)):
                    yield Finding(start, start + len(name), "person")


def is_chief_executive(text: str, start: int, end: int) -> bool:
    return bool(_CHIEF_BEFORE.search(before(text, start)) or _CHIEF_AFTER.match(text, end))


def find_addresses(text: str) -> Iterator[Finding]:
    for match in _ADDRESS.finditer(text):
        after_a_year = re.fullmatch(r"(?:19|20)\d\d", match["leading"] or "")
        if after_a_year and re.search(r"(?i)\b(?:in|the|of|since|from|until|by|\d+,) $", before(text, match.start())):
            continue
        this_line = before(text, match.start(), 80).rpartition("\n")[2]
        if not _NOT_A_STREET.search(match[0]) and not _SEAT.search(this_line):
            yield Finding(*match.span(), "address")


def _without_trailing_words(name: str) -> str:
    kept = []
    for word in name.split(" "):
        if _NOT_A_NAME.fullmatch(word):
            break
        kept.append(word)
    return " ".join(kept)


def _is_company(text: str, match: re.Match[str]) -> bool:
    last_words = [*match["name"].split()[1:], *re.findall(r"^,? ([A-Z]\w+)", text[match.end() : match.end() + 15])]
    return text.startswith(" & ", match.end()) or any(fold(word) in LEGAL_FORMS - {"the"} for word in last_words)

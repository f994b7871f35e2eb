"""Street addresses in their English, German, French, Spanish and Russian forms, other than a company's headquarters."""

import re
from collections.abc import Iterator

from briefroom.privacy.findings import Detection
from briefroom.privacy.numbers import before
from briefroom.privacy.term_index import CAPITALISED, UPPER
from briefroom.text.dates import YEAR
from briefroom.text.patterns import lazy

_STREET_TYPE = (
    r"(?i:street|avenue|road|boulevard|lane|drive|parkway|terrace|highway|crescent|(?:st|ave|rd|blvd|ln|pkwy)\b\.?)|"
    r"Way|Court|Place|Square|Plaza|Circle|Close|Loop"
)
_STREET_ENDING = (
    r"stra(?:ß|ss)e|str\.|weg|gasse|platz|allee|damm|ufer|straat|laan|gracht|gatan|vägen|veien|vej|gade|katu|ntie"
)
_STREET_FIRST = r"[Cc]alle|[Aa]venida|Avda\.|Paseo|Via|Viale|Piazza|Corso|Rua|ul\.|ул\.|улица|проспект|пр-т|пер\."
_FRENCH_STREET = r"(?i:rue|avenue|boulevard|quai|impasse|chemin|allée)"
_STREET_NAME = rf"(?:(?:de|du|des|la|del|da|do) ){{0,2}}(?:[ld]['’])?{CAPITALISED}(?: (?:de |la )?{CAPITALISED}){{0,3}}"
_HOUSE = r"\d{1,5}[A-Za-z]?(?:[-/]\d{1,4})?(?![\w%]|[.,]\d)"
_STREETS = (
    rf"(?P<leading>{_HOUSE}) (?:(?:{CAPITALISED}|[NSEW]\.|\d{{1,3}}(?:st|nd|rd|th)) ){{1,3}}?(?:{_STREET_TYPE})(?!\w)",
    rf"{_HOUSE},? {_FRENCH_STREET} {_STREET_NAME}",
    rf"(?:{UPPER}[\w-]{{2,30}}(?:{_STREET_ENDING})|{UPPER}\w{{2,30}}er (?:Stra(?:ß|ss)e|Str\.|Allee|Weg)) {_HOUSE}",
    rf"(?:{_STREET_FIRST}) {_STREET_NAME},? (?:д\. ?|дом )?(?!{YEAR}){_HOUSE}",
    rf"(?:\d{{1,5}} )?(?:{CAPITALISED} ){{1,3}}{_HOUSE}(?=,?\s{{1,3}}(?:Apt\.?|Suite) \d)",
    r"(?:P\.? ?O\.? Box|Postfach) \d{1,6}",
)
_UNIT = r"(?:,?\s{1,3}(?:Apt\.?|Apartment|Suite|Unit|Floor|кв\.) ?#?\d{1,5}[A-Z]?\b){0,2}"
_TOWN = rf"{CAPITALISED}(?: {CAPITALISED}){{0,2}}"
_POSTCODE = r"(?:\d{5}(?:-\d{4})?|[A-Z]{1,2}\d[A-Z\d]? \d[A-Z]{2})\b"
_PLACE = rf"(?:[,\n]\s{{0,2}}(?:\d{{4,5}} {CAPITALISED}|{_TOWN}(?:, {_TOWN})?,? {_POSTCODE}))?"
_ADDRESS = lazy(rf"(?<![\w$€£.,-])(?:{'|'.join(_STREETS)}){_UNIT}{_PLACE}")
# Every address holds one of these. Most requests hold none, and are spared compiling the whole pattern.
_ANY_STREET_WORD = lazy(
    rf" (?:{_STREET_TYPE}|{_FRENCH_STREET})(?!\w)|(?:{_STREET_ENDING}|Stra(?:ß|ss)e|Str\.|Allee|Weg|Box|Postfach) \d|"
    rf"(?:{_STREET_FIRST}) |(?:Apt\.?|Suite) \d"
)
_NOT_A_STREET = lazy(r"Wall St|(?:Hard|Disk|Flash|Wheel|Google|Test) Drive|Silk Road|\d \w+ (?:Circuit |)Court$")
_HEADQUARTERS = lazy(
    r"(?i)headquarter|head office|\bhq\b|executive offices|hauptsitz|\bsitz\b|штаб-кварт|siège|\bsede\b"
)


def find_addresses(text: str) -> Iterator[Detection]:
    for match in _ADDRESS.finditer(text) if _ANY_STREET_WORD.search(text) else ():
        after_a_year = re.fullmatch(YEAR, match["leading"] or "")
        if after_a_year and re.search(r"(?i)\b(?:in|the|of|since|from|until|by|\d+,) $", before(text, match.start())):
            continue
        this_line = before(text, match.start(), 80).rpartition("\n")[2]
        if not _NOT_A_STREET.search(match[0]) and not _HEADQUARTERS.search(this_line):
            yield Detection(*match.span(), "address")

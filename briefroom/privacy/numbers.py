"""Cards, IBANs, identity numbers, IP addresses and phone numbers.

Digits that could be an amount count only when a checksum or the words around them say otherwise.
"""

import ipaddress
import re
from collections.abc import Iterator
from itertools import accumulate

from briefroom.privacy.findings import Detection
from briefroom.text.dates import YEAR
from briefroom.text.patterns import lazy
from briefroom.text.units import CURRENCY, SCALE

_DIGIT_GROUPS = lazy(r"(?<![\d.,])\d{4,19}+(?:[ .-]\d{1,7}+(?![,%]\d))*+|(?<=\D[.,])\d{4,19}+(?:[ -]\d{1,7}+)*+")
_DIGITS = lazy(r"\d+")
_CARD_GROUPINGS = {
    (4, 4, 4, 4),
    (4, 6, 5),
    (4, 6, 4),
    (4, 4, 4, 3),
    (4, 4, 4, 4, 3),
    (4, 4, 4, 1),
    (4, 4, 4),
    (4, 4, 5),
}
_COMMON_CARD = lazy(r"(?:4\d{3}|5[1-5]\d\d|2[2-7]\d\d|6011|6[245]\d\d|35\d\d)\d{12}|3[47]\d{13}|3[068]\d{12}")
_CARD_WORD = lazy(r"(?i)\b(?:cards?|cc|visa|amex|maestro|mastercard|pan)\b|karte|карт|carte|tarjeta")
_ANOTHER_NUMBER = lazy(r"(?i)(?:[$€£¥₽]|\b(?:isbn|issn|doi|ean|cik|id|usd|eur|accession|no)\W{0,3})\s?$")
_YEAR = lazy(YEAR)

_IBAN_START = lazy(r"(?<![^\W_])[A-Za-z]{2}\d\d(?=(?:[ -]?[A-Za-z0-9]){11})")
_IBAN_BODY = lazy(r"(?:[ -]?[A-Za-z0-9]){11,30}")
_IBAN_COUNTRIES = {
    15: "NO",
    16: "BE",
    18: "DK FI FK FO GL NL SD",
    19: "MK SI",
    20: "AT BA EE KZ LT LU MN XK",
    21: "CH HR LI LV",
    22: "BG BH CR DE GB GE IE ME RS VA",
    23: "AE GI IL IQ OM SO TL",
    24: "AD CZ ES MD PK RO SA SE SK TN VG",
    25: "LY PT ST",
    26: "IS TR",
    27: "BI DJ FR GR IT MC MR SM",
    28: "AL AZ BY CY DO GT HN HU LB NI PL SV",
    29: "BR EG PS QA UA",
    30: "JO KW MU YE",
    31: "MT SC",
    32: "LC",
    33: "RU",
}
_IBAN_LENGTH = {country: length for length, countries in _IBAN_COUNTRIES.items() for country in countries.split()}

_US_SOCIAL_SECURITY = r"(?!000)\d{3}-(?!00)\d\d-(?!0000)\d{4}"
_UK_NATIONAL_INSURANCE = r"[A-CEGHJ-PR-TW-Z]{2} ?\d\d ?\d\d ?\d\d ?[A-D]"
_RUSSIAN_SNILS = r"\d{3}-\d{3}-\d{3}[ -]\d\d"
_SWISS_AHV = r"756\.\d{4}\.\d{4}\.\d\d"
_BRAZILIAN_CPF = r"\d{3}\.\d{3}\.\d{3}-\d\d"
_ITALIAN_FISCAL_CODE = r"[A-Z]{6}\d\d[A-EHLMPRST]\d\d[A-Z]\d{3}[A-Z]"
_FRENCH_NIR = r"[12] \d\d [01]\d \d[\dAB] \d{3} \d{3} \d\d"
_SPANISH_DNI = r"(?P<dni>\d{8})-?(?P<letter>[A-Z])"
_FEWEST_ID_DIGITS = 5
_DNI_LETTERS = "TRWAGMYFPDXBNJZSQVHLCKE"
_ID_SHAPE = lazy(
    rf"(?<![^\W_])(?<!\d-)(?:{_US_SOCIAL_SECURITY}|{_UK_NATIONAL_INSURANCE}|{_RUSSIAN_SNILS}|{_SWISS_AHV}"
    rf"|{_BRAZILIAN_CPF}|{_ITALIAN_FISCAL_CODE}|{_FRENCH_NIR}|{_SPANISH_DNI})(?![^\W_]|-\d)"
)
_ID_WORD = (
    r"ssn|social security|national (?:id|insurance|identity)|passport|driver['’]?s?['’]? licen[sc]e|driving licen[sc]e|"
    r"identity card|id card|steuer-?id|personalausweis|reisepass|паспорт\w{0,2}|снилс|passeport|pasaporte|dni|nie|"
    r"aadhaar|pesel|personnummer|bsn"
)
_LABELLED_ID = lazy(
    rf"\b(?i:(?:{_ID_WORD})(?:\W{{1,3}}(?:number|nummer|номер|no|nr|is|ist))*+)[ :#№.=-]{{1,4}}"
    r"(?P<value>[A-Z]{0,3}\d[\dA-Z]{1,17}+(?:[ -]\d{2,8}+){0,4})(?![^\W_]|[,.]\d)"
)

_IP_V4 = lazy(r"(?<!\w)(?<!\d\.)\d{1,3}(?:\.\d{1,3}){3}(?!\w|\.\d)")
_IP_V6 = lazy(r"(?<![\w])(?:[0-9a-fA-F]{1,4}:|::)(?:[0-9a-fA-F]{0,4}:){1,7}[0-9a-fA-F]{0,4}(?![\w])")
_NUMBERED = lazy(r"(?i)(?:\b(?:version|ver|v|release|build|section|clause|item|exhibit|ios|chapter)|§)\W{0,2}$")

_PHONE_SHAPE = lazy(
    r"(?=[+(\d])(?<![\w$€£¥₽])(?<!\d[.,:/-])"
    r"(?P<number>(?:\(?\+ ?)?\(?\d++(?:(?:\)[ .-]?|[ .-]?\(| [-/] |[ ./-])\d++)*+)"
    r"(?: ?(?:x|ext\.?|extension) ?\d{1,6})?"
)
_NORTH_AMERICAN = lazy(r"(?:(?:00)?1[ .-])?(?:\(\d{3}\) ?\d{3}[ .-]|\d{3}-\d{3}-|\d{3}\.\d{3}\.)\d{4}(?!\d)")
_WITH_TRUNK_PREFIX = lazy(r"\(0\d{1,4}\) ?\d[\d -]+|0\d{1,4}(?:[ /.-]\d{2,8}){1,4}|8 ?\(\d{3}\) ?[\d -]{7,9}")
_INTERNATIONAL = lazy(r"\(?\+ ?[1-9]|00[1-9]\d{0,2}[ -](?=(?:\D{0,2}\d){8})")
_PHONE_WORD = lazy(
    r"\b(?:(?:tele|cell)?phon\w*|t[eé]l(?:[eé]f\w*|éph\w*)?|mobile?|m[oó]vil|cell|fax|call(?:ed|ing|s)?|dial|ring|text|"
    r"sms|whatsapp|messages?|reach(?:able)?|contact|answer\w*|voicemail|hotline|landline|handy|"
    r"(?:my|his|her|their|your|this|new|home|work) number|\w*ruf\w*|тел\w*|моб\w*|\w*звон\w*|appel\w*|ll[aá]m\w*)\b"
    r"|^[tmp]:|\b(?:desk|office|direct|home|work)(?: at| on| line)?\W{0,4}\Z",
    re.I | re.M,
)
_LABEL_AFTER = lazy(r"[ (-]{1,3}(?:office|fax|mobile|cell|home|work|desk|direct)\b(?! \w)", re.I)
_OTHER_NUMBERS_LABEL = lazy(
    r"(?:[$€£¥₽#]|\b(?:isbn|issn|doi|cik|ein|id|usd|eur|gbp|chf|rub|accession|file|order|invoice|patent|case|"
    r"revenues?|sales|of|by)(?: no| number)?)\W{0,3}$",
    re.I,
)
_UNIT_AFTER = lazy(
    rf"\w|[,:]\d| ?%| ?(?:{CURRENCY}|{SCALE})(?![^\W\d])"
    r"| (?i:shares|units|employees|people|users|customers|subscribers|phones|calls|messages|times|square|sq)"
)
_IN_A_PATH = lazy(r"\w[./-]\w+/$|\w[/-]\w+-$")
_DATE_OR_AMOUNT = lazy(
    rf"{YEAR}([./-])[01]?\d\1[0-3]?\d(?: \d\d?)?|[0-3]?\d([ ./-])[0-3]?\d\2{YEAR}(?: \d\d?)?|"
    rf"(?:\d\d? )?{YEAR}(?:[ /()-]{{1,3}}{YEAR})+(?: \d\d?)?|{YEAR}[01]\d[0-3]\d|"
    r"(?:[\d ()-]+\.\d{1,2}(?!\d))+|\d+\.\d+|\d{5}-\d{4}|[\d .]+[ .]000|\d+ [-/] \d+"
)
_FEWEST_PHONE_DIGITS, _MOST_PHONE_DIGITS = 7, 15


def before(text: str, offset: int, characters: int = 40) -> str:
    return text[max(0, offset - characters) : offset]


def in_web_address(text: str, offset: int) -> bool:
    lead = before(text, offset, 300)
    if not lead or lead[-1].isspace():
        return False
    word = lead.rsplit(None, 1)[-1]
    return "://" in word or "www." in word or word.startswith("/")


def find_cards(text: str) -> Iterator[Detection]:
    for run in _DIGIT_GROUPS.finditer(text):
        if len(run[0]) < 12:
            continue
        groups = list(_DIGITS.finditer(text, *run.span()))
        for first in range(len(groups)):
            sizes = tuple(len(group[0]) for group in groups[first : first + 5])
            for count, total in enumerate(accumulate(sizes), 1):
                if 12 <= total <= 19 and (count == 1 or sizes[:count] in _CARD_GROUPINGS):
                    start, end = groups[first].start(), groups[first + count - 1].end()
                    if _is_card(text, start, end):
                        yield Detection(start, end, "card")


def _is_card(text: str, start: int, end: int) -> bool:
    groups = _DIGITS.findall(text, start, end)
    digits = "".join(groups)
    if text[end : end + 1].isdigit() or not _passes_luhn(digits) or all(map(_YEAR.fullmatch, groups[:3])):
        return False
    lead = before(text, start)
    if _CARD_WORD.search(lead + " " + text[end : end + 25]):
        return True
    if _ANOTHER_NUMBER.search(lead):
        return False
    if in_web_address(text, start):
        # News sites end a slug with an article's number.
        return bool(_COMMON_CARD.fullmatch(digits)) and lead[-1] in "/=+" and not re.search(r"(?i)id=$", lead)
    may_be_a_rarer_card = digits[0] in "3456" and len(digits) > 12 and not lead[-1:].isalpha()
    return bool(_COMMON_CARD.fullmatch(digits)) or may_be_a_rarer_card


def _passes_luhn(digits: str) -> bool:
    doubled = (sum(divmod(2 * int(digit), 10)) for digit in digits[-2::-2])
    return (sum(map(int, digits[::-2])) + sum(doubled)) % 10 == 0


def find_ibans(text: str) -> Iterator[Detection]:
    for head in _IBAN_START.finditer(text):
        length = _IBAN_LENGTH.get(head[0][:2].upper())
        body = _IBAN_BODY.match(text, head.end())
        if not length or not body:
            continue
        places = [place for place in range(*body.span()) if text[place].isalnum()][: length - 4]
        moved = "".join(text[place] for place in places) + head[0]
        if len(moved) != length:
            continue
        valid = int("".join(str(int(character, 36)) for character in moved)) % 97 == 1
        if valid or "iban" in before(text, head.start(), 20).lower():
            yield Detection(head.start(), places[-1] + 1, "iban")


def find_national_ids(text: str) -> Iterator[Detection]:
    for match in _ID_SHAPE.finditer(text):
        if not match["dni"] or _DNI_LETTERS[int(match["dni"]) % 23] == match["letter"]:
            yield Detection(*match.span(), "national_id")
    for match in _LABELLED_ID.finditer(text):
        groups = _DIGITS.findall(match["value"])
        if sum(map(len, groups)) >= _FEWEST_ID_DIGITS and not all(map(_YEAR.fullmatch, groups)):
            yield Detection(*match.span("value"), "national_id")


def find_ip_addresses(text: str) -> Iterator[Detection]:
    for match in (*_IP_V4.finditer(text), *_IP_V6.finditer(text)):
        written = match[0] if match[0].endswith("::") else match[0].rstrip(":")
        try:
            address = ipaddress.ip_address(written)
        except ValueError:
            continue
        lead = before(text, match.start())
        if address.is_loopback or address.is_unspecified or _NUMBERED.search(lead) or len(written) < 7:
            continue
        if not _is_amount_or_outline(written, lead, text[match.end() : match.end() + 5]):
            yield Detection(match.start(), match.start() + len(written), "ip_address")


def _is_amount_or_outline(written: str, lead: str, trail: str) -> bool:
    """German writes 1.200.150.100 €, and contracts number their clauses 4.1.2.3."""
    amount = re.fullmatch(r"\d{1,3}(?:\.\d{3}){3}", written) and (
        re.match(r" ?(?:€|\$|eur|usd|chf)|,\d", trail, re.I) or _ANOTHER_NUMBER.search(lead)
    )
    outline = re.fullmatch(r"\d(?:\.\d){3}", written) and not re.search(r"(?i)\b(?:ip|dns|host|server|address)", lead)
    return bool(amount or outline)


def find_phones(text: str) -> Iterator[Detection]:
    for match in _PHONE_SHAPE.finditer(text):
        number = match["number"]
        if len(number) < _FEWEST_PHONE_DIGITS:
            continue
        digits = sum(map(str.isdigit, number.replace("(0)", "")))
        if digits > _MOST_PHONE_DIGITS:
            yield from _phones_in_longer_run(text, match)
        elif digits >= _FEWEST_PHONE_DIGITS and _is_phone(text, match, digits):
            opens_only = number.startswith("(") and ")" not in number
            yield Detection(match.start() + opens_only, match.end(), "phone")


def _is_phone(text: str, match: re.Match[str], digits: int) -> bool:
    number, lead = match["number"], before(text, match.start(), 45)
    if _NORTH_AMERICAN.fullmatch(number.removeprefix("(") if ")" not in number else number):
        return not re.search(r"(?i)\b(?:isbn|doi|no)\W{0,3}$", lead) or bool(_PHONE_WORD.search(lead))
    is_another_number = "+" not in number and _is_labelled_as_another_number(text, match.start())
    if is_another_number or _UNIT_AFTER.match(text, match.end()):
        return False
    if _INTERNATIONAL.match(number) and digits >= 8 and not re.fullmatch(r"[+(\d]+\.\d+|[+(\d ]+ 000", number):
        return _is_possible_phone(number) or bool(_PHONE_WORD.search(lead))
    if _DATE_OR_AMOUNT.fullmatch(number.lstrip("(+")) and not re.fullmatch(r"0\d(?:\.\d\d){4}", number):
        return False
    if _WITH_TRUNK_PREFIX.fullmatch(number) and 10 <= digits <= 12:
        return True
    return bool(_PHONE_WORD.search(lead) or _LABEL_AFTER.match(text, match.end()))


def _is_labelled_as_another_number(text: str, start: int) -> bool:
    lead = before(text, start)
    labelled = _OTHER_NUMBERS_LABEL.search(lead) and not re.search(r"(?i)(?:phone|tel|cell|fax|mobile)\W*#\W*$", lead)
    return bool(labelled or _IN_A_PATH.search(lead)) or in_web_address(text, start)


def _is_possible_phone(number: str) -> bool:
    import phonenumbers

    return phonenumbers.is_possible_number_string(re.sub(r"^00", "+", number), "ZZ")


def _phones_in_longer_run(text: str, match: re.Match[str]) -> Iterator[Detection]:
    """Two numbers may stand side by side, or a number beside other digits."""
    start, end = match.span("number")
    for found in _NORTH_AMERICAN.finditer(text, start, end):
        if found.start() == start or not text[found.start() - 1].isdigit():
            yield Detection(*found.span(), "phone")
    if text[start] == "+":
        ends = [group.end() for group in re.compile(r"\d+").finditer(text, start, min(end, start + 24))]
        if possible := [stop for stop in ends if _is_possible_phone(text[start:stop])]:
            yield Detection(start, possible[-1], "phone")

"""Phone numbers. Digits that could be an amount count only when the words around them speak of a phone."""

import re
from collections.abc import Iterator

from briefroom.privacy.findings import Finding
from briefroom.privacy.numbers import before, in_web_address
from briefroom.text.dates import YEAR
from briefroom.text.patterns import lazy
from briefroom.text.units import CURRENCY, SCALE

_CANDIDATE = re.compile(
    r"(?=[+(\d])(?<![\w$€£¥₽])(?<!\d[.,:/-])"
    r"(?P<number>(?:\(?\+ ?)?\(?\d++(?:(?:\)[ .-]?|[ .-]?\(| [-/] |[ ./-])\d++)*+)"
    r"(?: ?(?:x|ext\.?|extension) ?\d{1,6})?"
)
_NORTH_AMERICAN = re.compile(r"(?:(?:00)?1[ .-])?(?:\(\d{3}\) ?\d{3}[ .-]|\d{3}-\d{3}-|\d{3}\.\d{3}\.)\d{4}(?!\d)")
_WITH_TRUNK_PREFIX = re.compile(r"\(0\d{1,4}\) ?\d[\d -]+|0\d{1,4}(?:[ /.-]\d{2,8}){1,4}|8 ?\(\d{3}\) ?[\d -]{7,9}")
_INTERNATIONAL = re.compile(r"\(?\+ ?[1-9]|00[1-9]\d{0,2}[ -](?=(?:\D{0,2}\d){8})")
_PHONE_WORD = re.compile(
    r"\b(?:(?:tele|cell)?phon\w*|t[eé]l(?:[eé]f\w*|éph\w*)?|mobile?|m[oó]vil|cell|fax|call(?:ed|ing|s)?|dial|ring|text|"
    r"sms|whatsapp|messages?|reach(?:able)?|contact|answer\w*|voicemail|hotline|landline|handy|"
    r"(?:my|his|her|their|your|this|new|home|work) number|\w*ruf\w*|тел\w*|моб\w*|\w*звон\w*|appel\w*|ll[aá]m\w*)\b"
    r"|^[tmp]:|\b(?:desk|office|direct|home|work)(?: at| on| line)?\W{0,4}\Z",
    re.I | re.M,
)
_LABEL_AFTER = re.compile(r"[ (-]{1,3}(?:office|fax|mobile|cell|home|work|desk|direct)\b(?! \w)", re.I)
_NAMED_OTHERWISE = re.compile(
    r"(?:[$€£¥₽#]|\b(?:isbn|issn|doi|cik|ein|id|usd|eur|gbp|chf|rub|accession|file|order|invoice|patent|case|"
    r"revenues?|sales|of|by)(?: no| number)?)\W{0,3}$",
    re.I,
)
_UNIT_AFTER = lazy(
    rf"\w|[,:]\d| ?%| ?(?:{CURRENCY}|{SCALE})(?![^\W\d])"
    r"| (?i:shares|units|employees|people|users|customers|subscribers|phones|calls|messages|times|square|sq)"
)
_IN_A_PATH = re.compile(r"\w[./-]\w+/$|\w[/-]\w+-$")
_DATE_OR_AMOUNT = re.compile(
    rf"{YEAR}([./-])[01]?\d\1[0-3]?\d(?: \d\d?)?|[0-3]?\d([ ./-])[0-3]?\d\2{YEAR}(?: \d\d?)?|"
    rf"(?:\d\d? )?{YEAR}(?:[ /()-]{{1,3}}{YEAR})+(?: \d\d?)?|{YEAR}[01]\d[0-3]\d|"
    r"(?:[\d ()-]+\.\d{1,2}(?!\d))+|\d+\.\d+|\d{5}-\d{4}|[\d .]+[ .]000|\d+ [-/] \d+"
)
_FEWEST_DIGITS, _MOST_DIGITS = 7, 15


def find_phones(text: str) -> Iterator[Finding]:
    for match in _CANDIDATE.finditer(text):
        number = match["number"]
        if len(number) < _FEWEST_DIGITS:
            continue
        digits = sum(map(str.isdigit, number.replace("(0)", "")))
        if digits > _MOST_DIGITS:
            yield from _in_longer_run(text, match)
        elif digits >= _FEWEST_DIGITS and _is_phone(text, match, digits):
            opens_only = number.startswith("(") and ")" not in number
            yield Finding(match.start() + opens_only, match.end(), "phone")


def _is_phone(text: str, match: re.Match[str], digits: int) -> bool:
    number, lead = match["number"], before(text, match.start(), 45)
    if _NORTH_AMERICAN.fullmatch(number.removeprefix("(") if ")" not in number else number):
        return not re.search(r"(?i)\b(?:isbn|doi|no)\W{0,3}$", lead) or bool(_PHONE_WORD.search(lead))
    if _UNIT_AFTER.match(text, match.end()) or ("+" not in number and _is_something_else(text, match.start())):
        return False
    if _INTERNATIONAL.match(number) and digits >= 8 and not re.fullmatch(r"[+(\d]+\.\d+|[+(\d ]+ 000", number):
        return _is_possible(number) or bool(_PHONE_WORD.search(lead))
    if _DATE_OR_AMOUNT.fullmatch(number.lstrip("(+")) and not re.fullmatch(r"0\d(?:\.\d\d){4}", number):
        return False
    if _WITH_TRUNK_PREFIX.fullmatch(number) and 10 <= digits <= 12:
        return True
    return bool(_PHONE_WORD.search(lead) or _LABEL_AFTER.match(text, match.end()))


def _is_something_else(text: str, start: int) -> bool:
    lead = before(text, start)
    labelled = _NAMED_OTHERWISE.search(lead) and not re.search(r"(?i)(?:phone|tel|cell|fax|mobile)\W*#\W*$", lead)
    return bool(labelled or _IN_A_PATH.search(lead)) or in_web_address(text, start)


def _is_possible(number: str) -> bool:
    import phonenumbers

    return phonenumbers.is_possible_number_string(re.sub(r"^00", "+", number), "ZZ")


def _in_longer_run(text: str, match: re.Match[str]) -> Iterator[Finding]:
    """Two numbers may stand side by side, or a number beside other digits."""
    start, end = match.span("number")
    for found in _NORTH_AMERICAN.finditer(text, start, end):
        if found.start() == start or not text[found.start() - 1].isdigit():
            yield Finding(*found.span(), "phone")
    if text[start] == "+":
        ends = [group.end() for group in re.compile(r"\d+").finditer(text, start, min(end, start + 24))]
        if possible := [stop for stop in ends if _is_possible(text[start:stop])]:
            yield Finding(start, possible[-1], "phone")

"""Values that only their table gives away: those under a heading such as Phone, or beside a label such as Password.

A label is never enough. The value must have the shape of what is named, so that figures and remarks stay.
"""

import re
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from typing import Literal, NamedTuple

from briefroom.privacy.credentials import DUMMY_VALUE, is_unlike_a_word
from briefroom.privacy.findings import Detection, Kind
from briefroom.privacy.people import NAME, as_person, is_no_person, looks_personal
from briefroom.privacy.text_tables import TableRow, tables_in, without_emphasis
from briefroom.text.dates import YEAR
from briefroom.text.patterns import Span, word_set
from briefroom.text.units import CURRENCY, SCALE, SURE_SCALE_WORDS

CellKind = Literal[
    "password", "key", "pin", "phone", "id", "card", "iban", "home", "contact", "person", "name", "email"
]

_LABEL_WORDS: dict[CellKind, str] = {
    "password": "password, passwords, passwd, pwd, pw, passcode, passphrase, passwort, kennwort, пароль, mot de passe, "
    "contraseña",
    "key": "api key, apikey, access key, secret key, private key, account key, license key, licence key, secret, token",
    "pin": "pin, cvv, cvc",
    "phone": "phone, telephone, tel, cellphone, mobile, cell, fax, whatsapp, landline, direct line, direct dial, "
    "telefon, telefax, handy, mobil, rufnummer, téléphone, tél, portable, teléfono, telefono, móvil, телефон, "
    "телефона, тел",
    "id": "ssn, social security, national id, national insurance, nino, passport, passport id, driver s license, "
    "driver s licence, drivers license, driver license, driving licence, identity card, id card, personal id, "
    "steuer id, personalausweis, ausweis, reisepass, sozialversicherungs, паспорт, паспорта, снилс, passeport, "
    "pasaporte, dni, nie, aadhaar, pesel, personnummer, bsn",
    "card": "card, kreditkarte, kreditkarten, карта, карты, carte, tarjeta",
    "iban": "iban",
    "home": "home address, private address, residential address, privatadresse, privatanschrift, домашний адрес",
    "contact": "contact, contacts, contact person, contact name, kontakt, ansprechpartner, ansprechpartnerin, "
    "контакт, контактное лицо, contacto",
    "person": "first name, firstname, given name, last name, lastname, family name, surname, vorname, nachname, "
    "фамилия, фио, prénom, apellido, apellidos",
    "name": "name, employee, person, mitarbeiter, имя, сотрудник, nom, nombre",
    "email": "email, e mail",
}
_NUMBER_WORDS = {"number", "numbers", "no", "nr", "num", "nummer", "номер", "numéro", "número"}
_LABEL_SUFFIXES = {"home", "work", "office", "private", "privat", "hash", "details"}
# "Sales by phone" and "Forgot password" head neither phones nor passwords.
_ANOTHER_SUBJECT = SURE_SCALE_WORDS | word_set(
    "by per via on in with without for from of and or a the your has uses requires forgot reset change "
    "revenue sales units users subscribers usd eur gbp"
)
_LONGEST_LABEL, _MOST_LABEL_WORDS = 60, 5

_PERSONAL: tuple[CellKind, ...] = ("contact", "person", "name", "email")
_DIGITS: dict[CellKind, tuple[Kind, range]] = {
    "phone": ("phone", range(7, 46)),
    "id": ("national_id", range(5, 21)),
    "card": ("card", range(12, 20)),
    "iban": ("iban", range(10, 33)),
    "pin": ("secret", range(3, 9)),
}
_FEWEST_DIGITS_UNLIKE_A_COUNT: dict[CellKind, int] = {"phone": 10, "id": 8}
_NUMBER = (
    r"(?<![\w$€£¥.,])(?:[A-Z]{1,4}[ -]?)?[+(]{0,2}[A-Z]{0,4}+\d[\dA-Z]*+(?:[\s()./‑–-]{1,3}[A-Z]{0,4}+\d[\dA-Z]*+)*+"
)
_DATE_OR_AMOUNT = (
    rf"{YEAR}[./-]\d\d?[./-]\d\d?(?: \d\d?)?|\d\d?[./-]\d\d?[./-]{YEAR}|(?:{YEAR}\W{{0,3}})+|"
    r"[+(]?[1-9]\d*\.(?!0$)\d{1,2}"
)
_THOUSANDS = r"[+(]?[1-9]\d{0,2}(?:[\s.]\d{3})+|[+(]?[1-9]\d*0000"
_UNIT = rf"[,.]\d| ?%| ?(?:{CURRENCY}|{SCALE}|(?i:units|users))(?![^\W\d])"
_FIGURE = r"[-+($€£]*\d[\d,.]*[%)]|[$€£][\d,.]+\w{0,2}|\d{1,3}(?:[,.]\d+)+|\d{1,5}"
_NO_PASSWORD = (
    r"(?i)none|null|true|false|unknown|same|empty|blank|hidden|required|optional|mandatory|(?:en|dis)abled|"
    r"(?:un)?supported|included|changed|expired|reset|pending|string|text|varchar\S*|weak|medium|strong|high|nein|"
    r"keine?s?|user(?:name)?|login|account|server|host|port|database|system|role|notes?|comments?|description|status|"
    r"value|type|\W+"
)
_LONGEST_VALUE = 300


class CellLabel(NamedTuple):
    holds: CellKind
    says_number: bool
    """True of "Mobile no.". "Mobile" alone may head a segment's revenue."""


def may_hold_label(line: str) -> bool:
    return bool(_any_label().search(line.lower()))


def label_of(cell: str) -> CellLabel | None:
    return _label_of(cell) if 1 < len(cell) <= _LONGEST_LABEL else None


@lru_cache(maxsize=1024)
def _label_of(cell: str) -> CellLabel | None:
    """The last words decide, as in "Wi-Fi password", "phoneNumber" and "Telefonnummer (privat)"."""
    if re.search(r"[%$€£@=]|\d\d|[^\W\d]\d[^\W\d]", cell):
        return None
    spaced = re.sub(r"(?<=[a-z]{3})(?=[A-Z][a-z])", " ", cell).lower()
    # Telefonnummer is taken apart, but not a compound that is a label itself, as Personnummer is.
    spaced = re.sub(r"(\w{4,}?)(nummer|nr\b)", lambda w: w[0] if w[0] in _phrases() else f"{w[1]} {w[2]}", spaced)
    every_word, words = (re.findall(r"[^\W\d_]+", part) for part in (spaced, spaced.partition("(")[0]))
    says_number = not _NUMBER_WORDS.isdisjoint(words) or "#" in cell or "№" in cell
    if len(words) > _MOST_LABEL_WORDS or words[:1] == ["no"] or not _ANOTHER_SUBJECT.isdisjoint(every_word):
        return None
    while words and (words[-1] in _NUMBER_WORDS or words[-1] in _LABEL_SUFFIXES):
        words.pop()
    for first in range(len(words)):
        if holds := _phrases().get(" ".join(words[first:])):
            return CellLabel(holds, says_number)
    return None


@cache
def _phrases() -> dict[str, CellKind]:
    return {phrase: holds for holds, phrases in _LABEL_WORDS.items() for phrase in phrases.split(", ")}


@cache
def _any_label() -> re.Pattern[str]:
    """A name or an e-mail address only lends weight to another label of its row."""
    sufficient = (phrase for phrase, holds in _phrases().items() if holds not in ("name", "email"))
    return re.compile("|".join(sorted({max(phrase.split(), key=len)[:6] for phrase in sufficient})))


def find_labelled_cells(text: str) -> Iterator[Detection]:
    for rows in tables_in(text, may_hold_label):
        yield from find_in_table(text, rows)


def find_in_table(text: str, rows: Iterable[TableRow]) -> Iterator[Detection]:
    headings: dict[int, CellLabel] = {}
    held: set[CellKind] = set()
    for row in rows:
        labels = {place: label for place, (a, b) in enumerate(row.cells) if (label := label_of(text[a:b]))}
        if not row.may_be_heading and len(labels) == 1:
            # Password1 is a password, not a label.
            labels = {place: label for place, label in labels.items() if headings.get(place) != label}
        beside = [found for place, label in labels.items() for found in _values_beside(text, row, place, label, labels)]
        if labels and _is_heading(text, row, labels, beside):
            headings = labels | headings if len(labels) < len(headings) else labels
            held = {label.holds for label in headings.values()}
            continue
        yield from beside
        for place, cell in enumerate(row.cells):
            if (heading := headings.get(place)) and (place not in labels or heading.holds == "password"):
                yield from _values(text, cell, heading, held)


def _is_heading(text: str, row: TableRow, labels: dict[int, CellLabel], beside: list[Detection]) -> bool:
    cells = [text[start:end] for start, end in row.cells]
    if beside or any(DUMMY_VALUE.fullmatch(cell) for cell in cells):
        return False
    if row.may_be_prose and (cells[-1].endswith((".", "?", "!")) or any(cell.count(" ") > 3 for cell in cells)):
        return False
    return row.may_be_heading or (len(labels) > 1 and not any(re.search(r"\d\d|@", cell) for cell in cells))


def _values_beside(
    text: str, row: TableRow, place: int, label: CellLabel, labels: dict[int, CellLabel]
) -> Iterator[Detection]:
    """A form has a value after each label, and a table on its side has several after the first."""
    is_pair = sum(start < end for start, end in row.cells[:8]) == 2 and not row.may_be_prose
    for after in range(place + 1, len(row.cells) if place == 0 else min(place + 2, len(row.cells))):
        if after in labels and not (is_pair and label.holds == "password" == labels[after].holds):
            return
        for found in _values(text, row.cells[after], label, set()):
            value, label_text = text[found.start : found.end], text[slice(*row.cells[place])]
            if _is_value_not_heading(value, found.kind, label_text, row, is_pair):
                yield found


def _is_value_not_heading(value: str, kind: Kind, label: str, row: TableRow, is_pair: bool) -> bool:
    """What follows a label may be just the next heading: "Password | Last login", "Contact | Job Title"."""
    if kind == "person":
        return (" " in value and looks_personal(value)) or (is_pair and not row.may_be_heading)
    if kind == "secret" and re.fullmatch(r"[^\W\d]+(?:[ -][^\W\d]+)*[ _]?\d?", value):
        unlike_a_heading = value[-1].isdigit() or (value.islower() and not label.islower())
        return is_pair and (unlike_a_heading or not row.may_be_heading)
    return kind != "address" or is_pair


def _values(text: str, cell: Span, label: CellLabel, held: set[CellKind]) -> Iterator[Detection]:
    """`held` is what all of the table's headings say that it holds. Each line of the cell is judged alone."""
    for line in re.compile(r"[^\n]+").finditer(text, *cell):
        start, end = without_emphasis(text, *line.span())
        value = text[start:end]
        if not value or len(value) > _LONGEST_VALUE or DUMMY_VALUE.fullmatch(value):
            continue
        if label.holds in ("password", "key"):
            if _is_password(value) if label.holds == "password" else _is_key(value):
                yield Detection(start, end, "secret")
        elif label.holds == "home" and re.search(r"\d", value) and re.search(r"[^\W\d]{3}", value):
            yield Detection(start, end, "address")
        elif label.holds in _PERSONAL:
            yield from _people(text, start, end, label.holds, held)
        if (holds := "phone" if label.holds == "contact" else label.holds) in _DIGITS:
            is_sure = label.says_number or (label.holds != "contact" and not held.isdisjoint((*_PERSONAL, "password")))
            numbers = _numbers(value, holds, is_sure)
            yield from (Detection(start + first, start + last, _DIGITS[holds][0]) for first, last in numbers)


def _is_key(value: str) -> bool:
    return any(len(word) >= 12 and re.search(r"\d[^\W\d]|[^\W\d]\d", word) for word in value.split())


def _is_password(value: str) -> bool:
    """Several words are a remark, unless they read like a passphrase or one of them is no word."""
    if len(words := value.split()) == 1:
        return len(value) > 3 and not re.fullmatch(f"{_NO_PASSWORD}|{_FIGURE}", value)
    measure = rf"{_FIGURE}|\(?\d+\W\d[\d\W]*|\d+-[a-z]+\W?"
    is_passphrase = bool(re.fullmatch(r"[a-z]{4,}(?: [a-z]{4,}){3,}", value))
    odd_words = (word for word in words if len(word) >= 6 and is_unlike_a_word(word))
    return is_passphrase or any(not re.fullmatch(measure, word) for word in odd_words)


def _numbers(value: str, holds: CellKind, is_sure: bool) -> Iterator[Span]:
    """Unless the table is surely about people, a short or round number is taken for a count."""
    for match in re.finditer(_NUMBER, value):
        number, digits = match[0], sum(map(str.isdigit, match[0]))
        if holds == "pin":
            if number == value and value.isdigit() and digits in _DIGITS[holds][1]:
                yield match.span()
            continue
        if digits not in _DIGITS[holds][1] or re.fullmatch(_DATE_OR_AMOUNT, number):
            continue
        is_short = number.isdigit() and number[0] != "0" and digits < _FEWEST_DIGITS_UNLIKE_A_COUNT.get(holds, 0)
        may_be_a_count = is_short or re.fullmatch(_THOUSANDS, number)
        is_money = re.match(r"USD|EUR|GBP|CHF", number) or re.match(_UNIT, value[match.end() :])
        if not is_money and (is_sure or not may_be_a_count):
            yield match.span()


def _people(text: str, start: int, end: int, holds: CellKind, held: set[CellKind]) -> Iterator[Detection]:
    """A column Name lists officers and products too, so it counts only beside personal data."""
    if holds == "email" or (holds == "name" and held.isdisjoint(("phone", "id", "password", "card", "iban", "home"))):
        return
    without_asides = re.sub(r"\([^()]*\)", lambda aside: "," * len(aside[0]), text[start:end])
    for entry in re.finditer(r"[^,;/]+", without_asides):
        name = NAME.match(text, without_emphasis(text, start + entry.start(), start + entry.end())[0], end)
        if not name or is_no_person(name[0]) or not (person := as_person(name)):
            continue
        is_full = " " in text[person.start : person.end]
        is_likely_a_person = holds == "contact" or "id" in held or looks_personal(name[0])
        if holds == "person" or (is_full and is_likely_a_person):
            yield person

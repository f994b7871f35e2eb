"""Values that only their table gives away: those under a heading such as Phone, or beside a label such as Password.

A label is never enough. The value must have the shape of what is named, so that figures and remarks stay.
"""

import re
from collections.abc import Iterable, Iterator

from briefroom.privacy.cell_labels import Holds, Label, label_of, may_hold_label
from briefroom.privacy.colleagues import is_no_person, looks_personal
from briefroom.privacy.credentials import is_unlike_a_word
from briefroom.privacy.findings import Finding, Kind
from briefroom.privacy.people import as_person, name_pattern
from briefroom.privacy.text_tables import TableRow, tables_in, without_emphasis
from briefroom.text.dates import YEAR
from briefroom.text.patterns import Span
from briefroom.text.units import CURRENCY, SCALE

_PERSONAL: tuple[Holds, ...] = ("contact", "person", "name", "email")
_DIGITS: dict[Holds, tuple[Kind, range]] = {
    "phone": ("phone", range(7, 46)),
    "id": ("national_id", range(5, 21)),
    "card": ("card", range(12, 20)),
    "iban": ("iban", range(10, 33)),
    "pin": ("secret", range(3, 9)),
}
_FEWEST_DIGITS_UNLIKE_A_COUNT: dict[Holds, int] = {"phone": 10, "id": 8}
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
_STAND_IN = r"\[[A-Z_\d]+\]|[*xX.•]{3,}|<[\w ]+>|\$\{\w+\}"
_LONGEST_VALUE = 300


def find_labelled_cells(text: str) -> Iterator[Finding]:
    for rows in tables_in(text, may_hold_label):
        yield from find_in_table(text, rows)


def find_in_table(text: str, rows: Iterable[TableRow]) -> Iterator[Finding]:
    headings: dict[int, Label] = {}
    held: set[Holds] = set()
    for row in rows:
        labels = {place: label for place, (a, b) in enumerate(row.cells) if (label := label_of(text[a:b]))}
        if not row.may_be_heading and len(labels) == 1:
            # Password1 is a password, not a label.
            labels = {place: label for place, label in labels.items() if headings.get(place) != label}
        beside = [found for place, label in labels.items() for found in _beside(text, row, place, label, labels)]
        if labels and _is_heading(text, row, labels, beside):
            headings = labels | headings if len(labels) < len(headings) else labels
            held = {label.holds for label in headings.values()}
            continue
        yield from beside
        for place, cell in enumerate(row.cells):
            if (heading := headings.get(place)) and (place not in labels or heading.holds == "password"):
                yield from _values(text, cell, heading, held)


def _is_heading(text: str, row: TableRow, labels: dict[int, Label], beside: list[Finding]) -> bool:
    cells = [text[start:end] for start, end in row.cells]
    if beside or any(re.fullmatch(_STAND_IN, cell) for cell in cells):
        return False
    if row.may_be_prose and (cells[-1].endswith((".", "?", "!")) or any(cell.count(" ") > 3 for cell in cells)):
        return False
    return row.may_be_heading or (len(labels) > 1 and not any(re.search(r"\d\d|@", cell) for cell in cells))


def _beside(text: str, row: TableRow, place: int, label: Label, labels: dict[int, Label]) -> Iterator[Finding]:
    """A form has a value after each label, and a table on its side has several after the first."""
    is_pair = sum(start < end for start, end in row.cells[:8]) == 2 and not row.may_be_prose
    for after in range(place + 1, len(row.cells) if place == 0 else min(place + 2, len(row.cells))):
        if after in labels and not (is_pair and label.holds == "password" == labels[after].holds):
            return
        for found in _values(text, row.cells[after], label, set()):
            if _stands_out(text[found.start : found.end], found.kind, text[slice(*row.cells[place])], row, is_pair):
                yield found


def _stands_out(value: str, kind: Kind, label: str, row: TableRow, is_pair: bool) -> bool:
    """What follows a label may be just the next heading: "Password | Last login", "Contact | Job Title"."""
    if kind == "person":
        return (" " in value and looks_personal(value)) or (is_pair and not row.may_be_heading)
    if kind == "secret" and re.fullmatch(r"[^\W\d]+(?:[ -][^\W\d]+)*[ _]?\d?", value):
        unlike_a_heading = value[-1].isdigit() or (value.islower() and not label.islower())
        return is_pair and (unlike_a_heading or not row.may_be_heading)
    return kind != "address" or is_pair


def _values(text: str, cell: Span, label: Label, held: set[Holds]) -> Iterator[Finding]:
    """`held` is what the table's headings name. Each line of the cell is judged alone."""
    for line in re.compile(r"[^\n]+").finditer(text, *cell):
        start, end = without_emphasis(text, *line.span())
        value = text[start:end]
        if not value or len(value) > _LONGEST_VALUE or re.fullmatch(_STAND_IN, value):
            continue
        if label.holds in ("password", "key"):
            if _is_password(value) if label.holds == "password" else _is_key(value):
                yield Finding(start, end, "secret")
        elif label.holds == "home" and re.search(r"\d", value) and re.search(r"[^\W\d]{3}", value):
            yield Finding(start, end, "address")
        elif label.holds in _PERSONAL:
            yield from _people(text, start, end, label.holds, held)
        if (holds := "phone" if label.holds == "contact" else label.holds) in _DIGITS:
            is_sure = label.says_number or (label.holds != "contact" and not held.isdisjoint((*_PERSONAL, "password")))
            numbers = _numbers(value, holds, is_sure)
            yield from (Finding(start + first, start + last, _DIGITS[holds][0]) for first, last in numbers)


def _is_key(value: str) -> bool:
    return any(len(word) >= 12 and re.search(r"\d[^\W\d]|[^\W\d]\d", word) for word in value.split())


def _is_password(value: str) -> bool:
    """Several words are a remark, unless they read like a passphrase or one of them is no word."""
    if len(words := value.split()) == 1:
        return len(value) > 3 and not re.fullmatch(f"{_NO_PASSWORD}|{_FIGURE}", value)
    measure = rf"{_FIGURE}|\(?\d+\W\d[\d\W]*|\d+-[a-z]+\W?"
    return bool(re.fullmatch(r"[a-z]{4,}(?: [a-z]{4,}){3,}", value)) or any(
        len(word) >= 6 and is_unlike_a_word(word) and not re.fullmatch(measure, word) for word in words
    )


def _numbers(value: str, holds: Holds, is_sure: bool) -> Iterator[Span]:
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


def _people(text: str, start: int, end: int, holds: Holds, held: set[Holds]) -> Iterator[Finding]:
    """A column Name lists officers and products too, so it counts only beside personal data."""
    if holds == "email" or (holds == "name" and held.isdisjoint(("phone", "id", "password", "card", "iban", "home"))):
        return
    without_asides = re.sub(r"\([^()]*\)", lambda aside: "," * len(aside[0]), text[start:end])
    for entry in re.finditer(r"[^,;/]+", without_asides):
        name = name_pattern().match(text, without_emphasis(text, start + entry.start(), start + entry.end())[0], end)
        if not name or is_no_person(name[0]) or not (person := as_person(name)):
            continue
        is_full = " " in text[person.start : person.end]
        if holds == "person" or (is_full and (holds == "contact" or "id" in held or looks_personal(name[0]))):
            yield person

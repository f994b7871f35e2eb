"""What a table's heading, or the label of a row, says that its cells hold."""

import re
from functools import cache, lru_cache
from typing import Literal, NamedTuple

from briefroom.text.patterns import word_set
from briefroom.text.units import SURE_SCALE_WORDS

Holds = Literal["password", "key", "pin", "phone", "id", "card", "iban", "home", "contact", "person", "name", "email"]

_WORDS: dict[Holds, str] = {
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
_AFTERTHOUGHTS = {"home", "work", "office", "private", "privat", "hash", "details"}
# "Sales by phone" and "Forgot password" head neither phones nor passwords.
_ANOTHER_SUBJECT = SURE_SCALE_WORDS | word_set(
    "by per via on in with without for from of and or a the your has uses requires forgot reset change "
    "revenue sales units users subscribers usd eur gbp"
)
_LONGEST, _MOST_WORDS = 60, 5


class Label(NamedTuple):
    holds: Holds
    says_number: bool
    """True of "Mobile no.". "Mobile" alone may head a segment's revenue."""


def may_hold_label(line: str) -> bool:
    return bool(_any_label().search(line.lower()))


def label_of(cell: str) -> Label | None:
    return _label_of(cell) if 1 < len(cell) <= _LONGEST else None


@lru_cache(maxsize=1024)
def _label_of(cell: str) -> Label | None:
    """The last words decide, as in "Wi-Fi password", "phoneNumber" and "Telefonnummer (privat)"."""
    if re.search(r"[%$€£@=]|\d\d|[^\W\d]\d[^\W\d]", cell):
        return None
    spaced = re.sub(r"(?<=[a-z]{3})(?=[A-Z][a-z])|(?<=\w{4})(?<!erson)(?=nummer|nr\b)", " ", cell).lower()
    every_word, words = (re.findall(r"[^\W\d_]+", part) for part in (spaced, spaced.partition("(")[0]))
    says_number = not _NUMBER_WORDS.isdisjoint(words) or "#" in cell or "№" in cell
    if len(words) > _MOST_WORDS or words[:1] == ["no"] or not _ANOTHER_SUBJECT.isdisjoint(every_word):
        return None
    while words and (words[-1] in _NUMBER_WORDS or words[-1] in _AFTERTHOUGHTS):
        words.pop()
    for first in range(len(words)):
        if holds := _phrases().get(" ".join(words[first:])):
            return Label(holds, says_number)
    return None


@cache
def _phrases() -> dict[str, Holds]:
    return {phrase: holds for holds, phrases in _WORDS.items() for phrase in phrases.split(", ")}


@cache
def _any_label() -> re.Pattern[str]:
    """A name or an e-mail address only lends weight to another label of its row."""
    telling = (phrase for phrase, holds in _phrases().items() if holds not in ("name", "email"))
    return re.compile("|".join(sorted({max(phrase.split(), key=len)[:6] for phrase in telling})))

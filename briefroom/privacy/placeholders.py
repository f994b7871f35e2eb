"""How placeholders are written, and the looser ways in which a model copies them."""

import re

from briefroom.privacy.findings import Kind

LABELS: dict[Kind, str] = {
    "term": "TERM",
    "project": "CODENAME",
    "code_name": "CODENAME",
    "contact": "PERSON",
    "person": "PERSON",
    "secret": "SECRET",
    "email": "EMAIL",
    "iban": "IBAN",
    "card": "CARD",
    "national_id": "IDNUMBER",
    "ip_address": "IPADDRESS",
    "phone": "PHONE",
    "address": "ADDRESS",
    "client": "CLIENT",
    "placeholder": "LITERAL",
}
REDACTED = "[REDACTED]"
LONGEST = 26  # characters of \[IPADDRESS\_123456789\], with room to spare

_LABEL = "|".join(dict.fromkeys(LABELS.values()))
_NUMBER = "[0-9]{1,9}"
_IN_BRACKETS = rf"(?ai:(?:{_LABEL})(?:\\?_|[ -]){_NUMBER})"
_BARE = rf"(?<![A-Za-z0-9])(?:{_LABEL})\\?_{_NUMBER}(?![0-9])"
PLACEHOLDER = re.compile(rf"\\\[{_IN_BRACKETS}\\\]|\[{_IN_BRACKETS}\]|%5[Bb]{_IN_BRACKETS}%5[Dd]|{_BARE}")


def name_in(written: str) -> str:
    """PERSON_1 for [PERSON_1], [person 1] or PERSON\\_1."""
    return "_".join(re.findall("[A-Z]+|[0-9]+", re.sub("%5[BD]", "", written.upper())))

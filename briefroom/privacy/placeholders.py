"""How placeholders are written, and how they are read back from a model, which copies them loosely."""

import re

from briefroom.privacy.findings import Kind
from briefroom.text.patterns import lazy

LABELS: dict[Kind, str] = {
    "term": "TERM",
    "project": "CODENAME",
    "code_name": "CODENAME",
    "contact": "PERSON",
    "person": "PERSON",
    "name": "NAME",
    "secret": "SECRET",
    "email": "EMAIL",
    "iban": "IBAN",
    "card": "CARD",
    "national_id": "IDNUMBER",
    "ip_address": "IPADDRESS",
    "phone": "PHONE",
    "address": "ADDRESS",
    "client": "CLIENT",
    "file_name": "FILENAME",
    "placeholder": "LITERAL",
}
LONGEST = 26  # characters of \[IPADDRESS\_123456789\], with room to spare

_LABEL = "|".join(dict.fromkeys(LABELS.values()))
_NUMBER = "[0-9]{1,9}"
_IN_BRACKETS = rf"(?ai:(?:{_LABEL})(?:\\?_|[ -]){_NUMBER})"
_BARE = rf"(?<![A-Za-z0-9])(?:{_LABEL})\\?_{_NUMBER}(?![0-9])"
PLACEHOLDER = lazy(rf"\\\[{_IN_BRACKETS}\\\]|\[{_IN_BRACKETS}\]|%5[Bb]{_IN_BRACKETS}%5[Dd]|{_BARE}")
_LABEL_STARTS = "|".join(sorted({label[:size] for label in LABELS.values() for size in range(1, len(label) + 1)}))
_UNFINISHED = lazy(rf"(?:\\?\[[\w\\ -]*|%(?:5[\w%\\ -]*)?|(?:{_LABEL_STARTS})\\?_?[0-9]*|\\)\Z")


def name_in(written: str) -> str:
    """PERSON_1 for [PERSON_1], [person 1] or PERSON\\_1."""
    return "_".join(re.findall("[A-Z]+|[0-9]+", re.sub("%5[BD]", "", written.upper())))


def without_unfinished_placeholder(draft: str) -> str:
    """A reply that is still arriving, less an end such as "[PERS" that may become a placeholder."""
    unfinished = _UNFINISHED.search(draft, max(0, len(draft) - LONGEST))
    end = unfinished.start() if unfinished else len(draft)
    return draft[: next((min(end, whole.start()) for whole in PLACEHOLDER.finditer(draft) if whole.end() > end), end)]

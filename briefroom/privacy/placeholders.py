"""How placeholders are written, and how they are read back from a model, which copies them loosely."""

import re
from collections.abc import Callable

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
    "file_name": "FILENAME",
    "placeholder": "LITERAL",
}
LONGEST = 26  # characters of \[IPADDRESS\_123456789\], with room to spare

_LABEL = "|".join(dict.fromkeys(LABELS.values()))
_NUMBER = "[0-9]{1,9}"
_IN_BRACKETS = rf"(?ai:(?:{_LABEL})(?:\\?_|[ -]){_NUMBER})"
_BARE = rf"(?<![A-Za-z0-9])(?:{_LABEL})\\?_{_NUMBER}(?![0-9])"
PLACEHOLDER = re.compile(rf"\\\[{_IN_BRACKETS}\\\]|\[{_IN_BRACKETS}\]|%5[Bb]{_IN_BRACKETS}%5[Dd]|{_BARE}")
_LABEL_STARTS = "|".join(sorted({label[:size] for label in LABELS.values() for size in range(1, len(label) + 1)}))
_UNFINISHED = re.compile(rf"(?:\\?\[[\w\\ -]*|%(?:5[\w%\\ -]*)?|(?:{_LABEL_STARTS})\\?_?[0-9]*|\\)\Z")


def name_in(written: str) -> str:
    """PERSON_1 for [PERSON_1], [person 1] or PERSON\\_1."""
    return "_".join(re.findall("[A-Z]+|[0-9]+", re.sub("%5[BD]", "", written.upper())))


class Restorer:
    """Restores a reply as it streams, holding back only what may be the start of a placeholder."""

    def __init__(self, value_of: Callable[[re.Match[str]], str]) -> None:
        self._value_of = value_of
        self._previous = " "  # the last character given out, which decides whether a bare placeholder starts a word
        self._held = ""

    def feed(self, chunk: str) -> str:
        text = self._previous + self._held + chunk
        unfinished = _UNFINISHED.search(text, max(1, len(text) - LONGEST))
        return self._release(text, unfinished.start() if unfinished else len(text))

    def flush(self) -> str:
        text = self._previous + self._held
        return self._release(text, len(text))

    def _release(self, text: str, end: int) -> str:
        pieces, position = [], 1
        for match in PLACEHOLDER.finditer(text, 1):
            if match.end() > end:
                end = min(end, match.start())
                break
            pieces += [text[position : match.start()], self._value_of(match)]
            position = match.end()
        self._previous, self._held = text[end - 1], text[end:]
        return "".join([*pieces, text[position:end]])

"""A stretch of confidential text, and the ways in which such stretches are joined and replaced."""

from collections import Counter
from collections.abc import Callable, Iterable
from typing import Literal, NamedTuple

Kind = Literal[
    "file_name",
    "term",
    "project",
    "contact",
    "secret",
    "email",
    "iban",
    "card",
    "national_id",
    "ip_address",
    "phone",
    "address",
    "code_name",
    "person",
    "name",
    "client",
    "placeholder",
    "internal",
    "unsupported",
    "metadata",
]

# In order of precedence: where findings overlap, the first of their kinds names the whole.
DESCRIPTIONS: dict[Kind, str] = {
    "file_name": "the name of a private file",
    "secret": "a key or password",
    "email": "an e-mail address",
    "term": "a term on the never-send list",
    "project": "a project name from the company records",
    "contact": "a contact from the company records",
    "iban": "an IBAN",
    "card": "a card number",
    "national_id": "an identity number",
    "ip_address": "an IP address",
    "phone": "a phone number",
    "address": "a street address",
    "code_name": "a code name",
    "person": "a person's name",
    "client": "the client relationship",
    "name": "what looks like a name",
    "placeholder": "a placeholder",
    "internal": "internal material",
    "unsupported": "a statement that no public source supports",
    "metadata": "hidden document data",
}
FILE_NAME = "file name"
_RANK = {kind: rank for rank, kind in enumerate(DESCRIPTIONS)}


class Detection(NamedTuple):
    """`text[start:end]` is confidential."""

    start: int
    end: int
    kind: Kind


class Removal(NamedTuple):
    """A finding in a file, with the text that was removed and the part of the file that held it."""

    start: int
    end: int
    kind: Kind
    text: str
    part: str = ""

    @property
    def description(self) -> str:
        return DESCRIPTIONS[self.kind]


def merge(findings: Iterable[Detection]) -> list[Detection]:
    """In order, with overlapping findings made one, so that no part of either is left over."""
    merged: list[Detection] = []
    for finding in sorted(findings):
        if merged and finding.start < merged[-1].end:
            last = merged[-1]
            kind = min(last.kind, finding.kind, key=_RANK.__getitem__)
            merged[-1] = Detection(last.start, max(last.end, finding.end), kind)
        else:
            merged.append(finding)
    return merged


def replace(text: str, findings: Iterable[Detection], replacement: Callable[[Detection], str]) -> str:
    """The findings must be merged."""
    pieces, position = [], 0
    for finding in findings:
        pieces += [text[position : finding.start], replacement(finding)]
        position = finding.end
    return "".join([*pieces, text[position:]])


def tally(removals: Iterable[Removal]) -> list[str]:
    """What was removed, by kind, with none of its text."""
    counts = Counter(f"{each.description}{', from the file name' * (each.part == FILE_NAME)}" for each in removals)
    return [f"{what} ({times} times)" if times > 1 else what for what, times in counts.items()]


def describe(kinds: Iterable[Kind]) -> str:
    *others, last = [DESCRIPTIONS[kind] for kind in sorted(set(kinds), key=_RANK.__getitem__)]
    return f"{', '.join(others)} and {last}" if others else last

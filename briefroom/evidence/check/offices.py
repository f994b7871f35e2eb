"""Who a sentence says is the CEO, the CFO, the COO or the CTO."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from briefroom.evidence.check.assertions import Assertion
from briefroom.evidence.check.index import Excerpt, SourceIndex
from briefroom.evidence.check.terms import NO_TERMS, Terms, terms_of
from briefroom.text.patterns import blank, lazy

_OFFICE = lazy(
    r"\b(?:(?P<CEO>CEO|[Cc]hief [Ee]xecutive(?: [Oo]\w+)?)|(?P<CFO>CFO|[Cc]hief [Ff]inancial [Oo]\w+"
    r"|[Ff]inance [Cc]hief)|(?P<COO>COO|[Cc]hief [Oo]perating [Oo]\w+)"
    r"|(?P<CTO>CTO|[Cc]hief [Tt]echnology [Oo]\w+))\b"
)
_PERSON = lazy(r"\b[A-ZÀ-Ý][\w-]+(?: (?:[A-Z]\.|van|von|de))*(?: [A-ZÀ-Ý][\w-]+){1,2}")
_NO_NAME = lazy(
    r"(?i)\b(?:chair\w*|president|executive|vice|senior|officer|director|chief|principal|board|(?:co-)?founder|[es]vp"
    r"|financial|operating|mrs?|ms|dr|the|our|inc|group|company)\b\.?"
)
_NOT_NOW = lazy(
    r"(?i)\b(?:former|previous\w*|until|was|served|retirement|succeed\w*|will|interim|deputy|from|then|ex)\b"
)
_FARTHEST_NAME = 70
_MOST_PASSAGES = 40


class Holder(NamedTuple):
    office: str
    person: str

    def is_also(self, other: "Holder") -> bool:
        """ "Jen Doe" is "Jennifer A. Doe"."""
        return self.person.casefold().split()[-1] in other.person.casefold().split()


def claimed_in(assertion: Assertion, companies: Terms) -> list[Holder]:
    """Not those of the past or the future, or of something that is no source's company: "CEO of Pumps"."""
    text = assertion.statement.full_text
    is_of_a_part = re.search(r"(?:O|[Oo]fficer|[Ee]xecutive),? (?:of|at) ", text) and not assertion.owner
    return [] if is_of_a_part or _NOT_NOW.search(text) else _holders_in(text, companies)


def holders(index: SourceIndex) -> list[tuple[Holder, Excerpt]]:
    """Those whom a source names as holding an office now. A title on a line of its own follows its holder's name."""
    found = {one for office in terms_of("CEO CFO COO CTO") for one in index.naming(frozenset({office}), _MOST_PASSAGES)}
    held, guessed = [], []
    for passage in sorted(found, key=lambda passage: passage.position):
        if _is_now(passage.text):
            above = " ".join(one.text for one in index.passages[max(passage.position - 2, 0) : passage.position])
            held += [(one, passage) for one in _holders_in(passage.text, index.subject)]
            if len(passage.text) < _FARTHEST_NAME * 2 and not above.endswith(".") and not passage.table:
                guessed += [(one, passage) for one in _holders_in(f"{above[-50:]} {passage.text}", index.subject)]
    return held + [pair for pair in guessed if pair[0].office not in {one.office for one, _ in held}]


def is_named_with(claimed: Holder, indexes: Iterable[SourceIndex]) -> bool:
    """Whether a passage has both the person and the office, in a way that could not be read."""
    wanted = terms_of(f"{claimed.person.split()[-1]} ; {claimed.office}")
    passages = (
        passage for index in indexes for passage in index.naming(wanted, _MOST_PASSAGES) if wanted <= passage.terms
    )
    return any(not _is_now(one.text) or not _holders_in(one.text, NO_TERMS) for one in passages)


def _is_now(text: str) -> bool:
    """In "the company will host a call with CEO Jane Doe", only the call lies ahead."""
    return not _NOT_NOW.search(re.sub(r'["“][^"“”]*["”]|will (?:host|hold|present|speak|discuss)', "", text))


def _holders_in(text: str, companies: Terms) -> list[Holder]:
    """Each office with the name that stands nearest to it."""
    if not (offices := list(_OFFICE.finditer(text))):
        return []
    plain = _NO_NAME.sub(lambda word: "·" * len(word[0]), blank(text, [office.span() for office in offices], "·"))
    plain = blank(
        plain, [word.span() for word in re.finditer(r"[A-Z][\w&]+", plain) if terms_of(word[0]) & companies], "·"
    )

    def distance(office: re.Match[str], person: re.Match[str]) -> int:
        # In "Jane Doe (CEO), John Roe (CFO)", a bracket parts an office from the name after it.
        is_parted = re.search(r"[);]|\. | and $", text[office.end() : person.start()])
        is_parted = is_parted or re.search(";", text[person.end() : office.start()])
        return _FARTHEST_NAME + 1 if is_parted else max(person.start() - office.end(), office.start() - person.end())

    people = list(_PERSON.finditer(plain))
    pairs = [(office, min(people, key=lambda one: distance(office, one))) for office in offices if people]
    return [Holder(str(office.lastgroup), one[0]) for office, one in pairs if distance(office, one) <= _FARTHEST_NAME]

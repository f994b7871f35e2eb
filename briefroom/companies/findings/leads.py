"""The sentence with which an encyclopedia says what its subject is."""

import re
from typing import NamedTuple

from briefroom.companies.findings.prose import clipped, paragraphs_of
from briefroom.text.names import parse_name
from briefroom.text.patterns import lazy
from briefroom.text.sentences import sentences_of

COMPANY_NOUN = lazy(
    r"\b(?:compan(?:y|ies)|corporation|conglomerate|manufacturer|\w*maker|retailer|firm|bank|insurer|airline|business"
    r"|enterprise|multinational|chain|start-?up|provider|producer|supplier|developer|operator|publisher|subsidiary"
    r"|consultancy|cooperative|group|utility|distributor|services network|studio|carrier|brewery|exchange)\b"
)
_IS_A = lazy(r" (?:is|was|are) (?:an?|the|one of) | (?:ist|war) (?:eine?|der|die|das) | est une? | es una? | — ")
_ASIDE = lazy(r" ?\([^()]*\)")
_ACRONYM = lazy(r"[(\s]([A-Z&]{2,6})(?:[);,]|$)")
_OTHER_NAME = lazy(r"(?:doing business as|known as|abbreviated (?:to|as)|branded as|or simply) ([^,(]{2,40})")
_BEFORE_ANOTHER_NAME = lazy(r",? (?:doing|originally|commonly|also|often|trading|formerly|known|or|styli[sz]ed) ")
# What follows one of these is about something else: "a soft drink made by the X Company".
_DEFINITION_ENDS = lazy(r" (?:by|that|which|who|from|for|in|based|headquartered|made|produced|owned) ")
_SEAT = lazy(
    r",?(?: (?:and|but|that|which|is|was|now|currently))* (?:headquartered|based|with (?:its )?headquarters) in "
)
_LEAD_CHARACTERS = 12_000


class Lead(NamedTuple):
    sentence: str
    names: list[str]
    is_company: bool


def read_lead(text: str, title: str) -> Lead | None:
    title_word = next(iter(parse_name(title).words), "")
    for index, paragraph in enumerate(paragraphs_of(text[:_LEAD_CHARACTERS])):
        opening = paragraph[:900]
        plain = _ASIDE.sub("", _ASIDE.sub("", opening))
        verb = _IS_A.search(plain, 0, 250)
        if not verb or plain.startswith(("This article", "For ")):
            continue
        subject = plain[: verb.start()].rstrip(", ")
        if index and title_word not in parse_name(subject).key and title not in opening[:250]:
            continue
        name = _BEFORE_ANOTHER_NAME.split(subject)[0]
        rest = next(iter(sentences_of(plain[verb.end() :])), "")
        # Text taken from a printed page has the caption of its info box inside the first sentence.
        rest = re.sub(rf"(?<!\S){re.escape(name)} ", "", plain[verb.end() :], count=1) if name in rest[:60] else rest
        rest = next(iter(sentences_of(rest)), "")
        before_verb = opening[: opening.find(verb[0])]
        names = [name, *_OTHER_NAME.findall(subject), *_ACRONYM.findall(before_verb)]
        is_company = bool(COMPANY_NOUN.search(_DEFINITION_ENDS.split(rest)[0]))
        return Lead(clipped(f"{name}{verb[0]}{rest}"), names, is_company)
    return None


def without_headquarters(sentence: str) -> str:
    """The sentence up to where it names the company's seat, and without the words that lead there."""
    return _SEAT.split(sentence)[0]

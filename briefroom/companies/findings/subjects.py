"""Whether what a sentence states is said of the company itself. In doubt it is not: a wrong fact is worse than none."""

import re
from dataclasses import dataclass

from briefroom.companies.grammar import PREDICATE, RELATIVES, stands_alone
from briefroom.companies.mentions import Mentions
from briefroom.text.dates import month_numbers
from briefroom.text.patterns import lazy

# "A supplier of pumps" says what a company does, and names nobody.
_RELATIVE = lazy(rf"\b{RELATIVES}\b(?! of (?!the |our |its )[a-z])")
_OPENING_PHRASE = lazy(
    r"(?:(?:In|On|At|As|By|With|Since|After|During|For|From|Following|According|Today|Now|Last|This|Earlier|Also"
    r"|However|Meanwhile|Worldwide|Overall|[A-Z][a-z]+(?:ed|ly))\b"
    r"[^;]{0,200}(?:,|\d|day|year|month|week) )?(?:[Tt]he )?"
)
_ITSELF = lazy(r"\b(?:[Ww]e|[Oo]ur|[Tt]he (?:Company|[Gg]roup))\b")
_POINTS_BACK = lazy(r"\b(?:[Ii]ts?|[Tt]he (?:company|firm))\b")
_ASIDE = lazy(
    r"(?: \([^()]{1,120}\))*(?: and (?:its|our) subsidiaries|, which(?= )"
    r"|, (?:an?|the|founded|based|headquartered|\w+ly) [^;]{1,160}?,(?= [a-z]))?"
)
_ITS_OWN = lazy(
    r" (?:(?:current|total|global|corporate|annual|worldwide|employee|principal|stock) )*"
    r"(?:market|headcount|workforce|headquarters|revenues?|CEO|[Cc]hief|partnership|collaboration|alliance)\b"
)
_POSSESSIVE = lazy(r"['’]s?")
_JOINT_SUBJECT = lazy(r" and (?:[A-Z][\w&.-]* ?){1,4}(?<! )")
_FIRST_SUBJECT = lazy(r"[A-Z][\w&.-]*(?: [A-Z][\w&.-]*){0,3} and $")
_LEADS_TO_THE_PARTNER = lazy(r"(?: with| between)?(?: [A-Z][\w&.-]*,?)*(?: and)?(?: [a-z]+)? ")
_CHANGES_SUBJECT = lazy(
    r";|(?<!-)\b(?:which|whose|who|where|while|whereas|versus|compared|acquired|bought|owns|owned|sold|invested|stake)\b"
    r"|\bthan (?![$€£\d])(?=\S)|(?:, and|\bbut) (?:the|an?) "
)
_SAYS_WHAT_IT_IS = lazy(
    r"(?: \w+)? (?:is|are|was|became|become|remains) (?:now |also |still |\w+ly )?(?:an?|the|one)\b"
    r"(?!.* (?:of|to|for|in) an? )"
)
_SECOND_PREDICATE = lazy(r" and (?:is|are|was|has|have|had|employs?)\b")
_ANOTHER_THING = lazy(
    r"\b(?:an?|our|its|(?<! at )(?<! in )(?<! of )(?<!becoming )the) "
    r"(?!(?:[\w-]+ ){0,2}(?:market|total|workforce|headcount|headquarters|time)\b)"
)
_DESCRIBES_THE_SUBJECT = ("With ", "Founded ", "Established ", "Headquartered ", "Based ")
# A capital that marks a place, a date, a founder or an adjective brings no other company into the sentence.
_NO_OTHER_PARTY = lazy(
    r"\b(?:[Ii]n|[Oo]n|[Aa]s of|[Ss]ince|end of|according to|ended|(?:[Ff]ounded|established)(?: \S+){0,4} by) "
    r"(?:the )?[A-Z][\w.'’-]*(?:(?:,| and|, and| am| upon)? [A-Z][\w.'’-]*)*(?![\w.'’-]| ha[sd] | is | was )"
    r"|\b(?:[Aa]n?|[Tt]he) (?:[a-z-]+ ){0,4}(?:[A-Z][\w.-]* ){1,2}(?!ha[sd] |is |was |with )(?=[a-z])"
    r"|\b(?:US|USD|EUR|GBP|CHF|CEO|Chief Executive(?: Officer)?)\b"
)


@dataclass(frozen=True)
class SentenceSubject:
    """The company as the subject of a sentence."""

    sentence: str
    start: int
    end: int
    """Where the subject ends, with any aside that follows it."""

    def governs(self, position: int) -> bool:
        """Whether the sentence is still about the company when it comes to this place."""
        if position < self.start:
            return self.sentence.startswith(_DESCRIBES_THE_SUBJECT)
        between = self.sentence[self.end : position]
        # In "is courting a start-up valued at", the start-up takes over. In "is a start-up valued at", nothing does.
        if _ANOTHER_THING.search(between) and not (
            _SAYS_WHAT_IT_IS.match(between) or _SECOND_PREDICATE.search(between)
        ):
            return False
        return not self.names_another(position)

    def names_another(self, position: int) -> bool:
        """Whether another business comes up between the subject and this place."""
        between = self.sentence[self.end : position]
        if names_a_relative(between) or _CHANGES_SUBJECT.search(between):
            return True
        capitalised = re.findall(r"\b[A-Z][\w-]+", _NO_OTHER_PARTY.sub("", between))
        return any(word.lower() not in month_numbers() for word in capitalised)


def find_subject(
    sentence: str, mentions: Mentions, *, own_words: bool = False, follows_on: bool = False, jointly: bool = False
) -> SentenceSubject | None:
    """In its `own_words`, "we" is the company; where the sentence `follows_on` from talk of it, so is "it".

    With `jointly`, the company may be the first of two subjects.
    """
    spans = mentions.spans(sentence)
    for pattern, counts in ((_ITSELF, own_words), (_POINTS_BACK, follows_on)):
        spans += [match.span() for match in pattern.finditer(sentence)] if counts else []
    for start, end in sorted(spans):
        if not _OPENING_PHRASE.fullmatch(sentence, 0, start) or names_a_relative(sentence[:start]):
            continue
        owns = _POSSESSIVE.match(sentence, end)
        if owns or sentence[start:end].lower() in ("our", "its"):
            end = owns.end() if owns else end
            return SentenceSubject(sentence, start, end) if _ITS_OWN.match(sentence, end) else None
        if jointly and (second := _JOINT_SUBJECT.match(sentence, end)):
            end = second.end()
        aside = _ASIDE.match(sentence, end)
        end = aside.end() if aside else end
        if PREDICATE.match(sentence, end) or sentence[start:end] in ("We", "we"):
            return SentenceSubject(sentence, start, end)
    return None


def is_party_to(sentence: str, tie: re.Match[str], mentions: Mentions, *, own_words: bool = False) -> bool:
    """Whether the company makes the partnership that `tie` found, or is the one that it is made with."""
    subject = find_subject(sentence, mentions, own_words=own_words, jointly=True)
    if subject and subject.start < tie.start() and not subject.names_another(tie.start()):
        return True
    for start, end in mentions.spans(sentence):
        is_the_partner = _LEADS_TO_THE_PARTNER.fullmatch(sentence[tie.end() : start])
        is_second_subject = end <= tie.start() and _FIRST_SUBJECT.search(sentence, 0, start)
        is_itself = stands_alone(sentence, start, end) and not _POSSESSIVE.match(sentence, end)
        if is_itself and (is_the_partner or is_second_subject):
            return True
    return False


def names_a_relative(text: str) -> bool:
    return bool(_RELATIVE.search(text))

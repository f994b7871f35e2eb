"""The particulars of a claim that no paraphrase changes: its names and the items of its lists."""

import re
from collections.abc import Sequence

from briefroom.evidence.check.assertions import Assertion
from briefroom.evidence.check.language import cues, vocabulary
from briefroom.evidence.check.language.names import TITLES, NameRun, abbreviates, leading_name, names_by_place, names_in
from briefroom.evidence.check.language.terms import MEASURES, Terms, measure, placed_terms, spelled, terms_of, words_of
from briefroom.evidence.check.lookup.index import SourceIndex, Spot
from briefroom.evidence.check.wording.quotations import quotations_in
from briefroom.text.patterns import lazy
from briefroom.text.words import ENGLISH_FUNCTION_WORDS

SELF = lazy(r"\b(?:we|our|the company|the group|the firm)\b", re.IGNORECASE)
# The share of a claim's words from which a passage is taken to speak of the same thing.
_SAME_STATEMENT = 0.7
_OPENING = 5000
_HEADING = 80
# A name in more than one sentence of this many is a protagonist, whom a passage need not name.
_SELDOM = 20
_SHORT_CLAIM = 8
_LIST_OF_NAMES = lazy(r"(?:,|\band)\s\W?[A-Z]")
_SEAT = measure("headquarters")
_TITLES = terms_of(" ".join(TITLES))
_SHORT_NAME = lazy(r"\b[A-Z]{3,4}\b(?=[.,]|['’]s| (?:has|is|was|\w+ed)\b)")
# "TVs", and what the claim itself brings in as short for a name: "American Heart Association (AHA)".
_SHORT_FORM = lazy(r"\b[A-Z]{2}s\b|(?<=[a-z] \()[A-Z][A-Za-z]{0,4}[A-Z](?=\))")
_ACTOR = lazy(r"^([A-Z][a-z]+) (?:[a-z]+ed|has|is|was)\b")
_ITEM = r"[\w&-]+(?: [\w&-]+){0,2}"
_LIST = lazy(rf"(?:, {_ITEM}){{1,20}},? (?:and|or) {_ITEM}(?=[.,;]|$)")


def unknown_name(assertion: Assertion, indexes: Sequence[SourceIndex], spots: list[Spot], covered: Terms) -> str:
    # A figure's owner was compared with the figure's; a report that says "we" need not name its company.
    text, untitled = assertion.statement.text, all(not index.subject for index in indexes)
    says_we = untitled and any(SELF.search(index.source.text, 0, _OPENING) for index in indexes)
    excused = covered | _TITLES | (assertion.sentence.owners if assertion.figures or says_we else frozenset())
    if says_we or (assertion.figures and untitled):
        excused |= terms_of(text.partition(" ")[0]) | leading_name(text)
    excused |= terms_of(" ".join(_SHORT_FORM.findall(text)))
    if says_we and assertion.is_compound:
        excused |= terms_of(" ".join(_SHORT_NAME.findall(text)[:1]))
    excused |= {name for name in assertion.names - excused for spot in spots if abbreviates(name, spot.text)}
    unknown = frozenset(name for name in assertion.names - excused if not _is_known(name, indexes))
    return f"there is no mention of {spelled(unknown, text)}" if unknown else ""


def _is_known(name: str, indexes: Sequence[SourceIndex]) -> bool:
    """Brazil for Brazilian counts. Two letters, as in TV or DC, are mostly short for something that is there."""
    root = name[: max(len(name) - (3 if name.endswith("ian") else 2), 5)]
    return (len(name) == 2 and name.isalpha()) or any(
        index.knows(name) or (root != name and index.count(root)) for index in indexes
    )


def other_name(assertion: Assertion, spots: list[Spot], anchors: list[Spot], reach: Terms) -> tuple[str, bool]:
    """Why the passage that says the same seems to be about someone else, and whether a name has just that place."""
    if not spots or spots[0].unit.table or assertion.statement.in_table or assertion.language == "de":
        return "", False
    main, index = spots[0], spots[0].index
    plain = assertion.terms - assertion.names - opening_name_of(assertion, index)
    has_enough = len((assertion.terms - assertion.subject) & reach) > 1 or main in anchors or plain == {_SEAT}
    if not has_enough or not plain or len(plain & reach) < len(plain) * _SAME_STATEMENT:
        return "", False
    around = [Spot(index, at) for at in range(max(main.at - 3, 0), min(main.at + 4, len(index.units)))]
    above = Spot(index, max(main.at - 1, 0))
    named = reach.union(
        index.subject,
        assertion.subject,
        leading_name(assertion.statement.text) if SELF.search(main.text) and not index.subject else (),
        above.terms if len(above.text) < _HEADING and not above.text.endswith(".") else (),
        *(spot.terms for spot in anchors),
    )
    bare = index.sentence(main.at).bare
    # Russia and Russian are one name.
    ours, theirs = ({term[:5] for term in terms} for terms in (assertion.terms | index.subject, main.terms))
    others = {name for name in names_in(main.text, opens_sentence=False) if name[:5] not in ours}
    places = {side for name in names_by_place(bare) if name.terms <= others for side in _sides(name, bare)}
    is_list = bool(_LIST_OF_NAMES.search(assertion.sentence.text))
    for name in names_by_place(assertion.sentence.bare) if others else ():
        # Another passage may join the name to the rest of the claim.
        rest = (assertion.terms - name.terms - named if is_list else plain) - reach
        joined = any(name.terms & spot.terms and rest & spot.terms for spot in spots)
        if (
            joined
            or name.terms <= plain
            or name.terms.isdisjoint(assertion.terms)
            or name.terms & named
            or name.last[:5] in theirs
            or abbreviates(name.last, main.text)
        ):
            continue
        sides = _sides(name, assertion.sentence.bare)
        nearby = [spot for spot in around if name.terms & spot.terms]
        # "It makes A. It also makes B" says of B what it says of A.
        continues = main not in anchors and not quotations_in(assertion.sentence.text) and len(plain) > 2
        if sides & places and not (nearby and continues and is_list):
            return f"the passage on this does not name {name.text}: {main.quoted}", True
        if not nearby and len(assertion.terms) <= _SHORT_CLAIM and index.count(name.last) * _SELDOM < len(index.units):
            return f"the passage on this does not name {name.text}: {main.quoted}", False
    return "", False


def opening_name_of(assertion: Assertion, index: SourceIndex) -> Terms:
    """The claim's first word, if the source shows that it is a name."""
    word = assertion.statement.text.partition(" ")[0]
    return terms_of(word) - MEASURES if word.istitle() and index.always_capitalises(word) else frozenset()


def _sides(name: NameRun, text: str) -> set[tuple[int, str]]:
    """The nearest word of substance on each side of a name."""
    words = words_of(text)
    placed = {at: word for at, word in enumerate(words) if word not in ENGLISH_FUNCTION_WORDS}
    placed |= placed_terms(words)
    before = next((placed[at] for at in range(name.start - 1, name.start - 4, -1) if at in placed), "")
    after = next((placed[at] for at in range(name.end, name.end + 2) if at in placed), "")
    return {(-1, before), (1, after)} - {(-1, ""), (1, "")}


def unsaid_detail(assertion: Assertion, indexes: Sequence[SourceIndex], spots: list[Spot]) -> str:
    """The one who acts, an item of a list or a superlative, of which the sources have no word."""
    text = assertion.statement.text
    details = [item for match in _LIST.finditer(text) for item in cues.LIST_JOINT.split(match[0])]
    if not assertion.figures and any(index.subject for index in indexes):
        details += _ACTOR.findall(text)
    if not any(spot.unit.table for spot in spots):  # A table shows which is the largest without saying so.
        details += sorted(vocabulary.SUPERLATIVES.intersection(words_of(text)))
    for detail in details:
        terms = terms_of(detail)
        if terms & assertion.terms and not any(index.knows(term) for index in indexes for term in terms):
            return detail
    return ""

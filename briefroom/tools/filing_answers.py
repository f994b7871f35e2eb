"""With no model: the sentences and rows of a report that answer a question, and not merely share its words."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from briefroom.companies.findings.prose import proper_nouns
from briefroom.filings.outline import Piece
from briefroom.filings.search import AROUND, FilingHit, search, search_words
from briefroom.text.dates import YEAR, read_dates
from briefroom.text.figures import Figure, read_figures
from briefroom.text.patterns import lazy, word_set
from briefroom.text.units import scales_in
from briefroom.text.words import are_near_duplicates, words
from briefroom.tools.parsed_question import GIVES_A_REASON, NAMES_A_PLACE, ParsedQuestion, parse_filing_question

_ASKS_FOR_A_SHARE = lazy(
    r"\b(?:what|which) (?:share|percent\w*|proportion|portion|fraction)\b|\bhow much of\b|\bshare of\b", re.I
)
_ASKS_YES_OR_NO = lazy(r"(?:does|do|did|is|are|was|were|has|have)\b", re.I)
_HYPOTHETICAL = lazy(r"\b(?:may|could|might|would|if)\b(?! \d)", re.I)
_STATES_A_TOTAL = lazy(r"\b(?:total|operate[ds]?|ha(?:d|s|ve)|owns?|Of the|serves?|employ\w*|included)\b", re.I)
_STATES_A_CHANGE = lazy(r"\b(?:open\w*|clos\w+|added|new|plans?|expects?|increase\w*|decrease\w*|remodel\w*)\b", re.I)
_OF_A_QUARTER = lazy(r"^(?!.*(?:twelve|year)).*(?:three months|quarter)", re.I)
_OF_A_DEAL = lazy(r"acqui|purchase|consideration|paid|bought|merger|\bfee\b", re.I)
_ASKS_FOR_A_PRICE = lazy(r"\bpa(?:y|id|ying) for\b")
_STATES_A_PRICE = lazy(r"consideration|purchase price|value of|\bfor (?:approximately )?\$")
_REFERS_ELSEWHERE = lazy(r"^(?:See|Refer|For (?:more|further|additional))\b|\bfollowing table\b|:$")
_A_CHANGE_OR_PART = lazy(r"\b(?:(?:in|de)creased?|rose|fell|grew|up|down|included|including)(?: by| of)?(?: \w+ly)? $")
_COUNTED = lazy(r"(?:how many|number of) (.+?)(?: (?:do|does|did|are|is|were|has|have|work|in|at)\b|$)", re.I)
_PLURALS = word_set("people staff aircraft personnel children women men feet")
_IN_ANY_LABEL = word_set("total net expense expenses revenue revenues and")
LEAST_COVERAGE = 0.78
LEAST_SHARE_OF_BEST = 0.72
MOST_ANSWERS = 3
_CONSIDERED = 400


class FilingAnswers(NamedTuple):
    answers: list[FilingHit]
    nearest: list[FilingHit]
    """Where there is no answer: what comes closest."""


def find_answers(question: str, texts: Iterable[Sequence[Piece]], parts: Sequence[str] = ()) -> FilingAnswers:
    """`question` is without the company's name. What stands under one of its `parts` is not of the whole company."""
    unasked = tuple(part.casefold() for part in parts if not set(words(part)) & set(words(question)))
    parsed = parse_filing_question(question)
    hits = search(parsed.terms, texts)[:_CONSIDERED]
    # The first word has its capital from opening the question.
    opening = {term for term in parsed.terms.sequence[:1] if question.lower().startswith(term)}
    required = (parsed.terms.proper - opening) | parsed.years
    complete = (hit for hit in hits if hit.coverage >= LEAST_COVERAGE and required <= hit.strengths.keys())
    scored = [
        (hit.score * fit * _context_weight(hit, parsed, unasked), hit)
        for hit in complete
        if not _REFERS_ELSEWHERE.search(hit.text) and (fit := _answer_fit(hit, parsed))
    ]
    scored.sort(key=lambda pair: -pair[0])
    answers = _distinct(hit for score, hit in scored if score >= LEAST_SHARE_OF_BEST * scored[0][0])
    near = (hit for hit in hits if hit.coverage >= AROUND / 2 and not hit.is_row and _is_prose(hit))
    return FilingAnswers(answers, [] if answers else _distinct(near))


def _is_prose(hit: FilingHit) -> bool:
    """Not a scrap, and not a line of the form's cover."""
    return len(hit.said) > 7 and "check mark" not in hit.text


def _context_weight(hit: FilingHit, question: ParsedQuestion, other_parts: tuple[str, ...]) -> float:
    """More for a sentence that opens with what is asked about. Less for a part, an earlier year or a maybe."""
    years = [int(year) for year in re.findall(YEAR, hit.text)]
    filed = hit.piece.source.published
    is_history = filed and years and max(years) < filed.year - 1 and question.wants != "when" and not question.years
    preceding = {hit.said[at[0] - 1] for at in hit.places.values() if at[0]}
    is_another = not preceding.isdisjoint(["second", "third", "non"])
    is_of_a_part = any(heading.casefold().startswith(other_parts) for heading in hit.piece.headings)
    header = " ".join(piece.block.text for piece in hit.above if piece.block.kind == "row")
    is_of_a_part |= bool(_OF_A_QUARTER.search(header)) and "quarter" not in question.terms.names
    opens_with_it = not hit.is_row and any(at[0] < 2 for at in hit.places.values())
    return (
        (1.2 if opens_with_it else 1)
        * (0.7 if is_another or is_of_a_part else 1)
        * (0.6 if _HYPOTHETICAL.search(hit.text) else 1)
        * (0.75 if is_history else 1)
    )


def _answer_fit(hit: FilingHit, question: ParsedQuestion) -> float:
    """How well it gives the kind of thing that is wanted. 0 if it does not."""
    figures = read_figures(hit.text, "en", words=True)
    if _ASKS_FOR_A_SHARE.search(question.text):
        return _nearness(hit, [one for one in figures if one.kind == "percent"])
    if question.wants == "count":
        return _count_fit(hit, question, [one for one in figures if one.kind == "number" and not one.currency])
    if question.wants == "amount":
        return _amount_fit(hit, question, figures)
    if question.wants in ("", "figure") and _ASKS_YES_OR_NO.match(question.text):
        return 0 if hit.is_row else 1.3 if _is_direct_statement(hit) else 1
    if question.wants in ("", "figure"):
        return _topic_fit(hit, question, figures)
    if hit.is_row:
        return 0
    if question.wants == "why":
        return float(bool(GIVES_A_REASON.search(hit.text)) or "reflect" in hit.text)
    if question.wants == "when":
        return max((1.2 if one.month else 1 for one in read_dates(hit.text) if one.year), default=0)
    return _name_fit(hit, question)


def _is_direct_statement(hit: FilingHit) -> bool:
    """As "We pay a quarterly dividend" is: the company is its subject, and a term follows soon."""
    return bool(re.match(r"(?:We|The Company)\b", hit.text)) and min(min(at) for at in hit.places.values()) < 10


def _amount_fit(hit: FilingHit, question: ParsedQuestion, figures: list[Figure]) -> float:
    nearness = _nearness(hit, [one for one in figures if one.currency or (hit.is_row and one.kind == "number")])
    if _ASKS_FOR_A_PRICE.search(question.text):
        tells_of_a_deal = not hit.is_row and _OF_A_DEAL.search(hit.text)
        return nearness * (1.5 if _STATES_A_PRICE.search(hit.text) else 1) if tells_of_a_deal else 0
    has_currency = any("$" in text for text in (hit.text, *(piece.block.text for piece in hit.above)))
    return nearness * (0.9 if hit.is_row and not has_currency else 1)


def _topic_fit(hit: FilingHit, question: ParsedQuestion, figures: list[Figure]) -> float:
    """For "What is X?": its figure if it has one. Otherwise the sentence must at least have it as its subject."""
    is_subject = not hit.is_row and max(min(at) for at in hit.places.values()) < len(hit.places) + 6
    stated = _nearness(hit, [one for one in figures if one.text[-1].isdigit() or one.scale or one.kind != "number"])
    return max(stated, 0.55 if is_subject and question.wants != "figure" else 0)


def _nearness(hit: FilingHit, figures: list[Figure]) -> float:
    """From 0 to 1, by how near to the terms one of the figures stands. A row's label should have no other words."""
    if not figures:
        return 0
    if hit.is_row:
        in_label = search_words(hit.piece.block.cells[0])
        label = [word for word in in_label if word not in _IN_ANY_LABEL and len(word) > 2]
        named = sum(at < len(in_label) for places in hit.places.values() for at in places)
        share = min(1, named / len(label)) if label else 1
        return (1.1 if "total" in hit.said[:2] else 1) * share**2 if share > 0.5 else 0

    def nearness(figure: Figure) -> float:
        place = len(search_words(hit.text[: figure.start]))
        # The farthest term counts, since a figure next to one word of the question may be about something else.
        gap = max(min(abs(at - place) for at in own) for own in hit.places.values())
        is_a_change = _A_CHANGE_OR_PART.search(hit.text[max(0, figure.start - 40) : figure.start])
        return (0.6 if is_a_change else 1) / (1 + max(0, gap - len(hit.places) - 2) / 18)

    return max(map(nearness, figures))


def _count_fit(hit: FilingHit, question: ParsedQuestion, numbers: list[Figure]) -> float:
    """The number must count the thing that is asked about."""
    thing = _COUNTED.search(question.text)
    counted = question.terms.among(words(thing[1])) if thing else set(question.terms.names)
    if hit.is_row:
        header = " ".join(piece.block.text for piece in hit.above)
        is_money = scales_in(header) or re.search(r"[$€£]|\b(?:revenue|profit|sales)\b", f"{header} {hit.text}", re.I)
        return 0 if is_money else _nearness(hit, numbers)

    def counts_it(number: Figure) -> bool:
        """As in "2,347 retail stores", "27,100 were engaged in research" and "our head count was 900"."""
        following = re.split(r"[,;(.]| (?:in|of|to|at|for|that|with|located) ", hit.text[number.end :])[0]
        is_named_before = re.search(r"\b(?:was|is|totaled) (?:\w+ )?$", hit.text[: number.start]) and not following
        is_some_of_them = re.match(r" (?:were|are) ", following) and counted & hit.places.keys()
        plurals = [word for word in words(following)[:4] if word.endswith("s") or word in _PLURALS]
        return bool(counted & question.terms.among(plurals) or is_some_of_them or is_named_before)

    if not (counting := list(filter(counts_it, numbers))):
        return 0
    around = hit.text[max(0, counting[0].start - 60) : counting[0].end + 30]
    is_a_total = bool(_STATES_A_TOTAL.search(around))
    # How many were opened or closed does not say how many there are.
    if _STATES_A_CHANGE.search(around) and not _STATES_A_CHANGE.search(question.text) and not is_a_total:
        return 0
    return _nearness(hit, counting) * (1.25 if is_a_total else 1)


def _name_fit(hit: FilingHit, question: ParsedQuestion) -> float:
    """More for each name that the question does not have."""
    own = set(words(hit.piece.source.title))
    others = [
        name
        for name in proper_nouns(hit.text.partition(" ")[2])
        if not {*words(name)} & own and not question.terms.among(words(name))
    ]
    is_placed = question.wants != "where" or NAMES_A_PLACE.search(hit.text)
    return 0.6 + 0.1 * min(len(others), 5) if others and is_placed else 0


def _distinct(hits: Iterable[FilingHit]) -> list[FilingHit]:
    chosen: list[FilingHit] = []
    for hit in hits:
        if not any(are_near_duplicates(hit.said, other.said) for other in chosen):
            chosen.append(hit)
        if len(chosen) == MOST_ANSWERS:
            break
    return chosen

"""Whether the dates of a claim are those that the source gives to the same events."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from briefroom.evidence.check.assertions import Assertion
from briefroom.evidence.check.language import vocabulary
from briefroom.evidence.check.language.terms import Terms, placed_terms, stem, terms_of, words_of
from briefroom.evidence.check.language.timing import same_time
from briefroom.evidence.check.lookup.index import SourceIndex, Spot, best_spots
from briefroom.evidence.check.proofs import Proof
from briefroom.evidence.check.reading.sentence import Sentence
from briefroom.text.dates import DateMention, read_dates
from briefroom.text.patterns import lazy, word_set

# The share of a claim's words from which a passage is taken to speak of the same event.
_SAME_EVENT = 0.6
_SHORT_CLAIM = 6
_PASSAGES = 5
_DECADE = lazy(r"\b(?:1[6-9]|20)\d(?=0s\b)")
_PERIOD_WORDS = word_set("year years fiscal ended ending end period quarter month months compared prior previous same")
_BREAK = lazy(r"[;(]|, |\b(?:and|while|whereas|but|which|who|before|after|until|when|then|und|и)\b")


@dataclass(frozen=True, slots=True)
class _Event:
    """A clause with its dates."""

    words: Terms
    periods: list[DateMention]
    has_figure: bool

    def is_at(self, other: "_Event") -> bool:
        return any(same_time(ours, theirs) for ours in self.periods for theirs in other.periods)


def other_date(assertion: Assertion, indexes: Sequence[SourceIndex], spots: list[Spot], reach: Terms) -> str:
    """`reach` holds the terms of the best passage. A figure's date is compared with the figure's own."""
    if assertion.figures:
        return ""
    given = [period for spot in spots for period in spot.index.periods(spot.at)]
    titled = [period for index in indexes for period in read_dates(index.source.title)]
    same_event = bool(spots) and len(assertion.terms & reach) >= len(assertion.terms) * _SAME_EVENT
    # "Confirmed today" is dated by the page, whatever other years the sentence has.
    same_event = same_event and "today" not in words_of(spots[0].text)
    for decade in _DECADE.findall(assertion.sentence.text):
        if not any(year // 10 == int(decade) for index in indexes for year in index.years):
            return f"there is no mention of the {decade}0s"
    for period in assertion.sentence.periods:
        written = assertion.sentence.text[period.start : period.end]
        if period.year and not any(period.year in index.years for index in indexes):
            return f"there is no mention of {written}"
        alike = [other for other in given if (other.year and period.year) or (other.month and period.month)]
        unclaimed = [other for other in alike if not any(same_time(own, other) for own in assertion.sentence.periods)]
        is_other = same_event and unclaimed and not any(same_time(period, other) for other in alike + titled)
        if is_other and not _is_dated_elsewhere(period, assertion, indexes, reach):
            return f"the passage on this has another date than {written}: {spots[0].quoted}"
    return ""


def _is_dated_elsewhere(
    period: DateMention, assertion: Assertion, indexes: Sequence[SourceIndex], reach: Terms
) -> bool:
    """In "Acme, founded in 1990, makes pumps", the date is not that of the passage on pumps."""
    event = terms_of(" ".join(words_of(assertion.sentence.bare[: period.start])[-2:])) - reach
    wanted = event | {str(period.year)}
    return bool(event) and any(wanted <= spot.terms for spot in best_spots(indexes, wanted, 1))


def misplaced_date(assertion: Assertion, indexes: Sequence[SourceIndex]) -> Proof | None:
    """The source has the claim's date, but gives this event another: that of the claim's other event, or its own."""
    events, text = _events(assertion.sentence), assertion.sentence.text
    if assertion.figures and len(events) < 2:
        return None
    doubt = None
    for event in (event for event in events if not event.has_figure):
        words = event.words - assertion.subject
        written = text[event.periods[0].start : event.periods[0].end]
        queries = (words, words | terms_of(written))
        spots = dict.fromkeys(spot for query in queries for spot in best_spots(indexes, query, _PASSAGES))
        given = [(spot, other) for spot in spots if not spot.unit.table for other in _events_at(spot)]
        agreeing = max((len(words & other.words) for _, other in given if other.is_at(event)), default=0)
        for spot, other in given:
            shared = len(words & other.words)
            if shared < max(agreeing, 2, len(words) * _SAME_EVENT) or other.is_at(event):
                continue
            is_swapped = any(other.is_at(own) for own in events)
            is_beside = any(one.is_at(event) and one.words - words for one in _events_at(spot))
            if is_swapped or (shared > agreeing + 1 and is_beside and len(events) == 1):
                date = spot.index.sentence(spot.at).text[other.periods[0].start : other.periods[0].end]
                fault = f"[{spot.index.source.n}] dates this to {date}, not {written}: {spot.quoted}."
                if shared > agreeing:
                    return Proof((spot,), fault)
                # The source has the same words beside both dates.
                doubt = Proof((spot,), fault, is_sure=False) if len(assertion.terms) <= _SHORT_CLAIM else None
    return doubt


def _events_at(spot: Spot) -> list[_Event]:
    return _events(spot.index.sentence(spot.at))


def _events(sentence: Sentence) -> list[_Event]:
    """Dates with no event between them, as in "from 1990 to 1995", belong to one."""
    dates = [period for period in sentence.periods if period.year or period.month]
    cuts, bare = [0], sentence.bare
    for first, second in pairwise(dates):
        # The comma of "In 1990, Acme ..." does not end the clause.
        opens_clause = not _words(bare[cuts[-1] : first.start])
        joint = _BREAK.search(bare, first.end + (2 if opens_clause else 0), second.start)
        if joint and _words(bare[joint.start() : second.start]) | _words(bare[first.end : joint.start()]):
            cuts.append(joint.start())
    return [
        _Event(_words(bare[start:end]), periods, "\1" in bare[start:end])
        for start, end in pairwise([*cuts, len(bare)])
        if (periods := [date for date in dates if start <= date.start < end])
    ]


def _words(text: str) -> Terms:
    """With filler, for "the record date" and "the report date" differ in nothing else."""
    words = words_of(text)
    terms = dict(placed_terms(words))
    filler = (word for word in words if word in vocabulary.FILLER and word not in _PERIOD_WORDS)
    return frozenset(terms.values()).union(map(stem, filler))

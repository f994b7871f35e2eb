"""The events of the year that an annual report tells of: a deal, a strike, an attack, a recall."""

import re
from collections import Counter
from collections.abc import Sequence

from briefroom.companies.findings.prose import date_in
from briefroom.companies.findings.report_parts import sentences_matching, shortened
from briefroom.companies.profile import AsOf, Quote
from briefroom.filings.outline import Piece, in_section
from briefroom.text.dates import month_numbers
from briefroom.text.patterns import lazy
from briefroom.text.words import words

_DEAL = (
    r"(?:(?:[Ww]e|Company|Firm|segment|and) acquired|agreement to (?:acquire|sell)|agreed to terminate"
    r"|completed (?:the|its|our) (?:acquisition|sale|divestiture|separation|spin-off|merger))"
)
_SETBACK = (
    r"(?:strike|work stoppage|accident(?! year)|cyber-?attack|ransomware|recall(?:ed)?|ground(?:ed|ing)"
    r"|bankruptcy|plea agreement"
    r"|consent (?:order|decree)|restructuring (?:plan|program|initiative)|workforce reduction)"
)
_HAPPENED = lazy(rf"\b(?:(?P<deal>{_DEAL})|(?i:{_SETBACK}))\b")
_DATED = lazy(r"(?:As \w+ \w+, )?(?:On|on|In|in|During|Effective) (?:the |fiscal )?(?:\w+ ){0,4}?(?:\d\d?, )?20\d\d\b")
_ROUTINE = lazy(r"\b(?:may|could|if|compared|increased?|decreased?|due to|reflect\w*|notes due|[Rr]efer|See)\b(?! \d)")
_ITS_COST = lazy(r"\b(?:incurred|recorded|recognized) .{0,40}\$\d")
_DAYS_BEFORE_FILING = 440
_MOST_EVENTS = 3
_LEAST_MENTIONS = 3


def read_year_events(pieces: Sequence[Piece], filed: AsOf) -> list[Quote]:
    """The weightiest first. An event matters as much as the report keeps coming back to it."""
    narrative = in_section(pieces, "business", "management_discussion")
    dated = [
        (sentence, piece, when)
        for sentence, piece in sentences_matching(narrative, _HAPPENED)
        if (found := _DATED.search(sentence)) and not _ROUTINE.search(sentence) and (when := date_in(found[0]))
        if 0 <= (filed.day - when.latest).days <= _DAYS_BEFORE_FILING or when.day.year == filed.day.year
    ]
    # Under a heading that names the event, the sentence with its cost need not name it again.
    headed = [piece for piece in narrative if _HAPPENED.search(piece.heading)]
    dated += [(text, piece, filed) for text, piece in sentences_matching(headed, _ITS_COST)]
    if not dated:
        return []
    word_counts = Counter(
        word for piece in pieces if piece.block.kind == "text" for word in set(words(piece.block.text))
    )
    chosen: list[Quote] = []
    seen: set[str] = set()
    marked = [(_key_words(f"{text} {piece.heading}", word_counts), text, piece, when) for text, piece, when in dated]
    for key_words, sentence, piece, when in sorted(marked, key=lambda event: -_weight(event[0], event[1], word_counts)):
        initials = set(words(" ".join(re.findall(r"\b[A-Z]{3,}\b", sentence))))
        if key_words and seen.isdisjoint(key_words | initials):
            chosen.append(shortened(sentence, piece, when, heading="" if _HAPPENED.search(sentence) else piece.heading))
            seen |= key_words | initials
    return chosen[:_MOST_EVENTS]


def _key_words(sentence: str, word_counts: Counter[str]) -> set[str]:
    """The words by which the report refers to the event: the name after "acquired", or a word such as "strike"."""
    found: set[str] = set()
    for event in _HAPPENED.finditer(sentence):
        after = sentence[event.end() : event.end() + 70]
        names = re.findall(r"\b[A-Z]\w\w+", after)[:1] if event["deal"] else event[0].split()[-1:]
        found.update(words(" ".join(names)))
    return {word for word in found if word_counts[word] >= _LEAST_MENTIONS and word not in month_numbers()} - {
        "company"
    }


def _weight(key_words: set[str], sentence: str, word_counts: Counter[str]) -> float:
    return (
        min(max((word_counts[word] for word in key_words), default=0), 20) + 3 * ("$" in sentence) - len(sentence) / 200
    )

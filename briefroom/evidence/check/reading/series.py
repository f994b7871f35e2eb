"""Figures that go together: the ends of a range, the items of a list, a value and its earlier one."""

from itertools import pairwise

from briefroom.evidence.check.language import cues
from briefroom.evidence.check.language.terms import terms_of
from briefroom.evidence.check.language.timing import TimeScope
from briefroom.evidence.check.reading.mentions import NO_TERMS, Mention, only_measure, set_directions
from briefroom.evidence.check.reading.sentence import Sentence
from briefroom.text.dates import DateMention

_OWN_DATE = 40


def mark_ranges(sentence: Sentence) -> None:
    for low, high in pairwise(sentence.mentions):
        joint = cues.RANGE_JOINT.fullmatch(sentence.text, low.figure.end, high.figure.start)
        if joint and joint[0] in "-–" and low.size > high.size:  # A score, such as 5-3.
            low.label = high.label = low.label | high.label
        if not joint or low.figure.kind != high.figure.kind or not 0 < low.size < high.size or low.span or high.span:
            continue
        opened = cues.RANGE_OPENER.search(sentence.text[max(low.figure.start - 12, 0) : low.figure.start])
        if opened if joint["second"] else not (joint["word"] and (low.earlier or low.role == "change")):
            low.bounds = high.bounds = (low.size, high.size)
            low.label = high.label = low.label | high.label
            low.measure = high.measure = high.measure or low.measure
            high.role, high.direction, high.qualifier = low.role, low.direction, low.qualifier
            low.noun, low.counted, low.when = high.noun, high.counted, low.when.within(high.when)


def pair_lists(sentence: Sentence) -> list[list[Mention]]:
    """Finds runs of figures such as "$5 million, $4 million and $3 million", and gives each its year or subject."""
    runs: list[list[Mention]] = []
    for mention in sentence.mentions:
        if runs and _is_next_in_list(sentence.text, runs[-1][-1], mention):
            runs[-1].append(mention)
        else:
            runs.append([mention])
    runs = [run for run in runs if len(run) > 1]
    for run in runs:
        _pair_respectively(sentence, run)
    return runs


def _is_next_in_list(text: str, last: Mention, mention: Mention) -> bool:
    between = text[last.figure.end : mention.figure.start]
    if last.currency and mention.noun:  # "$5 million and 40 employees"
        return False
    if unit := cues.UNIT_IN_LIST.match(between):
        between = between[unit.end() :] if text.startswith(unit[0], mention.figure.end) else between
    return bool(cues.LIST_JOINT.fullmatch(cues.HEDGE.sub("", between))) and last.figure.kind == mention.figure.kind


def _distance(sentence: Sentence, one: int, other: int) -> tuple[bool, int]:
    """What is in another statement is further away than anything in this one."""
    return bool(cues.NEW_STATEMENT.search(sentence.bare, *sorted((one, other)))), abs(one - other)


def _pair_respectively(sentence: Sentence, run: list[Mention]) -> None:
    """Give a list of figures the list of years, or else of subjects, that has the same length."""
    first, last = run[0], run[-1]
    for mention in run:
        mention.role, mention.direction = first.role, first.direction
        if not mention.figure.bracketed and mention.sign > 0 < first.figure.number and not first.figure.bracketed:
            mention.sign = first.sign if mention.measure == first.measure else 1
    lists: list[list[DateMention]] = []
    for period in sentence.periods:
        if lists and cues.PERIOD_JOINT.fullmatch(sentence.text, lists[-1][-1].end, period.start):
            lists[-1].append(period)
        else:
            lists.append([period])
    own = [period for period in last.when.periods if period.year and 0 < period.start - last.figure.end < _OWN_DATE]
    matching = [periods for periods in lists if len(periods) == len(run) and (not own or own[0] in periods)]
    if own and not matching:
        for mention in run:
            mention.when = last.when
    if matching:
        periods = min(matching, key=lambda periods: _distance(sentence, periods[0].start, last.figure.end))
        label, measured = first.label | last.label, first.measure or last.measure
        for mention, period in zip(run, periods, strict=True):
            mention.when, mention.label, mention.measure = TimeScope((period,), mention.when.length), label, measured
        return
    lead = sentence.bare[max(first.figure.start - 300, 0) : first.figure.start]
    subjects = [part for part in cues.LIST_JOINT.split(lead) if terms_of(part)][-len(run) :]
    if len(subjects) == len(run):
        shared = only_measure(first.label)
        for mention, subject in zip(run, subjects, strict=True):
            mention.measure = only_measure(terms_of(subject)) or shared
            mention.label = terms_of(subject) | ({shared} if shared else NO_TERMS)
            mention.qualifier = mention.owners = NO_TERMS


def set_pair_directions(sentence: Sentence, runs: list[list[Mention]]) -> None:
    """A source that gives a value and an earlier one shows a rise or a fall, even without a word for it."""
    for run in runs:
        set_directions(run)
    for now, then in pairwise(sentence.mentions):
        is_pair = then.earlier and not now.earlier and "change" not in (now.role, then.role) and now.label <= then.label
        is_plain = now.figure.kind == then.figure.kind and then.value > 0 and (now.sign >= 0 or now.figure.number < 0)
        if is_pair and is_plain and not now.direction:
            now.direction = then.direction = (now.value > then.value) - (now.value < then.value)

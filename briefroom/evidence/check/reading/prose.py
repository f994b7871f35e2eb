"""Reads the figures of a sentence, each by the words that it stands next to."""

from dataclasses import dataclass, replace
from itertools import pairwise

from briefroom.evidence.check.language import cues, vocabulary
from briefroom.evidence.check.language.names import owners_in
from briefroom.evidence.check.language.terms import (
    MEASURES,
    WORD,
    Terms,
    direction_of,
    measure,
    placed_terms,
    terms_of,
    words_of,
)
from briefroom.evidence.check.language.timing import When, when_of
from briefroom.evidence.check.reading.loose_figures import find_loose_figures, give_span
from briefroom.evidence.check.reading.mentions import (
    NO_TERMS,
    Hedge,
    Mention,
    Role,
    only_measure,
    set_directions,
    sign_of,
)
from briefroom.evidence.figures import Figure, Period, read_figures, read_periods
from briefroom.evidence.figures.dates import blank

_NOT_NARROWING = terms_of("employee time net permanent cash")
_LOOK_BACK = 60
_LONG_LOOK_BACK = 90
_MEASURE_REACH = 4
_LONG_LEAD = 6


@dataclass(slots=True)
class Sentence:
    text: str
    bare: str
    """The text with figures and dates struck out."""
    periods: list[Period]
    mentions: list[Mention]
    terms: Terms
    owners: Terms
    when: When


def read_sentence(text: str, language: str, *, as_claim: bool = False) -> Sentence:
    periods = read_periods(text)
    figures = read_figures(text, language, words=True, periods=periods)
    loose = find_loose_figures(blank(text, [(period.start, period.end) for period in periods])) if as_claim else {}
    figures = [
        _with_small_unit(text, figure)
        for figure in figures
        if _is_quantity(text, figure) and not any(other.start <= figure.start < other.end for other in loose)
    ]
    quantities = [figure for figure in figures if language == "de" or not _is_part_of_name(text, figure)]
    bare = blank(text, [(period.start, period.end) for period in periods])
    bare = blank(bare, [(figure.start, figure.end) for figure in quantities], "\1")
    own_periods = [period for period in periods if not _is_baseline(bare, period)]
    bare = cues.PHRASAL_UP.sub(lambda verb: f"{verb[0][:-2]}  ", cues.FOOTNOTE.sub("   ", bare))
    sentence = Sentence(text, bare, periods, [], terms_of(bare), owners_in(bare), when_of(text, own_periods))
    figures = sorted([*quantities, *loose], key=lambda figure: figure.start) if as_claim else figures
    cuts = [0, *(_clause_break(bare, first.end, second.start) for first, second in pairwise(figures)), len(text)]
    for figure, (start, end) in zip(figures, pairwise(cuts), strict=False):
        sentence.mentions.append(_read_clause(sentence, figure, start, end, as_claim))
        if figure in loose:
            give_span(sentence.mentions[-1], loose[figure])
    _mark_ranges(sentence)
    _carry_over(sentence)
    _share_periods(sentence)
    for mention in sentence.mentions:
        if mention.measure == measure("net income") and cues.PER_SHARE.match(text, mention.figure.end):
            mention.label = mention.label - {mention.measure, measure("share")} | {measure("earnings per share")}
            mention.measure = measure("earnings per share")
            mention.sign = 0 if mention.sign > 0 > sentence.mentions[0].sign else mention.sign
    _date_both_ends(sentence)
    for run in _lists(sentence):
        _pair_respectively(sentence, run)
        if not as_claim and not run[0].direction:
            set_directions(run)
    for now, then in pairwise(() if as_claim else sentence.mentions):
        is_pair = then.earlier and not now.earlier and "change" not in (now.role, then.role) and now.label <= then.label
        if is_pair and not now.direction and now.figure.kind == then.figure.kind and then.value > 0:
            now.direction = then.direction = (
                (now.value > then.value) - (now.value < then.value) if now.sign >= 0 or now.figure.number < 0 else 0
            )
    return sentence


def _with_small_unit(text: str, figure: Figure) -> Figure:
    """Cents are hundredths of a dollar, and the "points" beside a percentage are percentage points."""
    unit = cues.SMALL_UNIT.match(text, figure.end) if figure.kind == "number" and not figure.currency else None
    if not unit or figure.scale or (unit["points"] and not cues.RATIO.search(text)):
        return figure
    figure = replace(figure, end=unit.end(), text=text[figure.start : unit.end()])
    return replace(figure, kind="points") if unit["points"] else replace(figure, scale=-2, currency="USD")


def _mark_ranges(sentence: Sentence) -> None:
    for low, high in pairwise(sentence.mentions):
        joint = cues.RANGE_JOINT.fullmatch(sentence.text, low.figure.end, high.figure.start)
        if not joint or low.figure.kind != high.figure.kind or not 0 < low.size < high.size or low.span or high.span:
            continue
        opened = cues.RANGE_OPENER.search(sentence.text[max(low.figure.start - 12, 0) : low.figure.start])
        if opened if joint["second"] else not (joint["word"] and (low.earlier or low.role == "change")):
            low.bounds = high.bounds = (low.size, high.size)
            low.label = high.label = low.label | high.label
            low.measure = high.measure = high.measure or low.measure
            high.role, high.direction, high.qualifier = low.role, low.direction, low.qualifier
            low.noun, low.counted, low.when = high.noun, high.counted, low.when.within(high.when)


def _is_quantity(text: str, figure: Figure) -> bool:
    """Not a footnote's "(1)", and not the start of "six months ended"."""
    is_footnote = figure.bracketed and len(figure.text) == 1
    return not is_footnote and not cues.LENGTH_OF_PERIOD.match(text, figure.end)


def _is_part_of_name(text: str, figure: Figure) -> bool:
    """The 16 of "iPhone 16" or the 2 of "Level 2"."""
    if cues.MODEL_NUMBER.search(text[max(figure.start - 8, 0) : figure.end + 3]) and figure.text.isdigit():
        return True
    if not figure.text.isdigit() or figure.currency or figure.scale or len(figure.text) > 3:
        return False
    previous = text[max(figure.start - 30, 0) : figure.start].removesuffix(" ").rpartition(" ")[2]
    if cues.NUMBERED_THING.search(text[max(figure.start - 30, 0) : figure.start]):
        return True
    terms = terms_of(previous)
    return previous.replace("&", "").isalpha() and not previous.islower() and bool(terms) and not terms & MEASURES


def _is_baseline(bare: str, period: Period) -> bool:
    before = bare[max(period.start - _LOOK_BACK, 0) : period.start].replace("\0" * 4, "\0")
    return bool(cues.BASELINE.search(before) or (not period.month and cues.NAMED_BY_YEAR.match(bare, period.end)))


def _clause_break(bare: str, start: int, end: int) -> int:
    gap = bare[start:end]
    if (own := cues.OWN_MOVE.search(gap)) and terms_of(own["subject"]) and not cues.CLAUSE_BREAKS[0].search(gap):
        return start + own.start()
    patterns = (*cues.CLAUSE_BREAKS, cues.HEDGE)
    return next((start + match.start() for pattern in patterns if (match := pattern.search(gap))), end)


def _read_clause(sentence: Sentence, figure: Figure, start: int, end: int, as_claim: bool) -> Mention:
    before, rest = sentence.bare[start : figure.start], sentence.bare[figure.end : end]
    if terms_of(own_part := cues.NEW_SUBJECT.split(before)[-1]):
        before = own_part
    after = cues.EXPLANATION.split(rest, maxsplit=1)[0]
    hedge = cues.HEDGE.search(before[-_LOOK_BACK:])
    lead = before[: len(before) - len(hedge[0]) if hedge else None][-_LONG_LOOK_BACK:]
    last_phrase = before.rpartition(", ")[2]
    words = words_of(last_phrase if terms_of(last_phrase) else before)[-12:] + words_of(after)[:4]
    subject = _last_phrases(before) if as_claim else before
    mention = Mention(figure, terms_of(f"{subject} {after}"), sentence.terms, currency=figure.currency)
    mention.measure, mention.qualifier = _measure(before, after, figure)
    if not mention.measure and figure.currency and (earned := cues.EARNED.search(before)):
        mention.measure = measure("net income")
        mention.label = mention.label - terms_of(earned[0]) | {mention.measure}
    if figure.kind == "number" and not figure.currency:
        following = dict(placed_terms(words_of(after)[:4]))
        mention.noun = following.get(0, "")
        mention.counted = frozenset(following.values()) if mention.noun else NO_TERMS
    setting = cues.SETTING.match(before)
    mention.owners = owners_in(before[setting.end() if setting else 0 :] + after)
    mention.hedge = next((name for name in cues.HEDGES if hedge and hedge[name]), _hedge_after(rest))
    is_subject = not start and cues.CHANGE_AS_SUBJECT.match(before) and cues.COPULA.search(lead)
    mention.role = "change" if is_subject else _role(lead, after)
    comparison = cues.EARLIER.search(lead)
    mention.earlier = bool(comparison or (start and mention.role != "change" and cues.YEAR_BEFORE.search(after)))
    if (
        comparison
        and comparison[0].lower().startswith(("von", "с ", "desde"))
        and not cues.LEADS_ON.search(sentence.bare)
    ):
        comparison, mention.earlier = None, False  # "Ein Umsatz von 5" is "sales of 5".
    mention.direction = 1 if lead.endswith("+") else direction_of(words_of(before) if is_subject else words)
    mention.sign = sign_of(figure, words, mention.measure)
    if figure.currency and cues.LOSS_AFTER.match(rest):
        mention.sign = -1
    if mention.sign < 0 and "improv" in " ".join(words):  # A loss improves by falling.
        mention.direction = 0
    mention.forecast = not vocabulary.FORECASTS.isdisjoint(words_of(cues.ASIDE.sub(" ", before)))
    if figure.kind == "percent" and cues.GROWTH_RATE.search(sentence.bare, 0, figure.start):
        mention.role, mention.direction = "change", 1
    mention.is_share = figure.kind == "percent" and mention.role != "change" and bool(cues.SHARE_OF.match(rest))
    mention.is_name = bool(
        figure.currency
        and cues.DEFINITE.search(sentence.bare, max(figure.start - 8, 0), figure.start)
        and placed_terms(words_of(rest)[:1])
    )
    mention.clause = sentence.text[figure.start - len(before) : figure.end + len(after)]
    # In "In 2024 sales rose from 5 to 6", the year is not that of the 5.
    opening = figure.start - len(comparison[0]) if comparison else start
    _date_clause(mention, sentence, opening, end, figure.end + len(after))
    return mention


def _hedge_after(rest: str) -> Hedge:
    bound = cues.BOUND_AFTER.match(rest)
    return "" if not bound else "under" if bound["under"] else "over"


def _last_phrases(text: str) -> str:
    """Of a long lead-in, the end: the rest is about other things."""
    if len(terms_of(text)) <= _LONG_LEAD:
        return text
    starts = [joint.end() for joint in cues.PHRASE_JOINT.finditer(text)]
    return next((text[start:] for start in reversed(starts) if len(terms_of(text[start:])) >= 3), text)


def _date_clause(mention: Mention, sentence: Sentence, start: int, end: int, phrase_end: int) -> None:
    inside = [period for period in sentence.periods if start <= period.start < end]
    own = [period for period in inside if period in sentence.when.periods or mention.earlier]
    mention.baseline = next((period.year for period in inside if period not in own), 0)
    if following := [period for period in own if period.year and mention.figure.end <= period.start <= phrase_end]:
        own = [period for period in own if period in following or not period.year]
    elif any(period.year and period.end <= mention.figure.start for period in sentence.when.periods):
        # What follows the figure's own phrase is about something else.
        own, end = [period for period in own if period.start <= phrase_end], max(phrase_end, mention.figure.end)
    mention.when = when_of(sentence.text[start:end], own)
    if (
        not mention.when.length and not mention.when.quarters
    ):  # Of "after three quarters, the annual figure is 5", the last phrase counts.
        phrase = sentence.text[start : mention.figure.start].rpartition(", ")[2]
        mention.when = replace(mention.when, length=when_of(phrase, ()).length)


def _role(lead: str, after: str) -> Role:
    if cues.CHANGE_BEFORE.search(lead):
        return "change"
    level = bool(cues.LEVEL_BEFORE.search(lead))
    if (change := cues.CHANGE_AFTER.match(after)) and not (level and change[0].endswith(("up", "down"))):
        return "change"
    return "level" if level else ""


def _measure(before: str, after: str, figure: Figure) -> tuple[str, Terms]:
    """The measure named right after the figure ("5 million in sales"), or else the last one shortly before it."""
    before = cues.ASIDE.sub(" ", before)
    preceding, following = _measures(before), _measures(after)
    if preceding and sum(at > preceding[-1][0] for at, _ in placed_terms(words_of(before))) > _MEASURE_REACH:
        preceding = []
    if following and following[0][0] <= 3:
        # "Profit of 5 on sales of 50" and "25% of sales" do not give the sales.
        is_base = words_of(after)[0] in ("of", "on", "from", "for") and (bool(preceding) or figure.kind != "number")
        if not is_base:
            return following[0][1:]
    return preceding[-1][1:] if preceding else ("", NO_TERMS)


def _measures(text: str) -> list[tuple[int, str, Terms]]:
    """Each measure in the text, with its place among the words and the words that narrow it."""
    text = text.lower()
    matches = list(WORD.finditer(text))
    words = [match[0] for match in matches]
    placed = dict(placed_terms(words))
    found = []
    for index, term in placed.items():
        if term in MEASURES:
            qualifier, at = set(), index - 1
            while at in placed and text[matches[at].end() : matches[at + 1].start()] in (" ", "-"):
                if (
                    cues.VERB_ENDING.search(words[at])
                    or cues.VERB_ENDING.search(words[index])
                    or words[index] == "employs"
                ):
                    break
                qualifier.add(placed[at])
                at -= 1
            found.append((index, term, frozenset(qualifier) - _NOT_NARROWING))
    return found


def _carry_over(sentence: Sentence) -> None:
    """A clause such as "up 6% from $5 million" takes its subject from the clauses around it."""
    mentions = sentence.mentions
    for previous, mention in pairwise(mentions):
        between = sentence.bare[previous.figure.end : mention.figure.start]
        if cues.ALTERNATIVE.fullmatch(between) and previous.role == "change":
            mention.role, mention.direction = "change", previous.direction
        opening = between[_clause_break(between, 0, len(between)) :]
        counts_anew = mention.noun and cues.NEW_STATEMENT.search(between)
        if not mention.measure and not terms_of(opening) and not counts_anew:
            mention.measure = previous.measure
            if not mention.label or mention.earlier or mention.role == "change" or previous.role == "change":
                mention.label, mention.qualifier = mention.label | previous.label, previous.qualifier
                if mention.sign > 0 and (not previous.sign or _leads_to_it(previous, mention)):
                    mention.sign = previous.sign
                elif mention.sign > 0 and mention.earlier and mentions[0].sign < 0:
                    mention.sign = 0  # "A loss of 5, up from 3" leaves open what the 3 was.
                if previous.role != "change" and (mention.earlier or mention.role == "change"):
                    previous.direction = previous.direction or mention.direction
            elif previous.measure:
                mention.label |= {previous.measure}
        if "of which" in between:
            mention.label |= previous.label
        mention.owners = mention.owners or previous.owners
        mention.forecast |= previous.forecast and not mention.earlier
    for mention, following in reversed(list(pairwise(mentions))):
        if not mention.label:
            mention.label, mention.measure = following.label, following.measure


def _leads_to_it(previous: Mention, mention: Mention) -> bool:
    """In "the loss rose from 5 to 6" and "the loss rose 20% to 6", the 6 is a loss too."""
    return previous.figure.number > 0 and (previous.earlier or (previous.role == "change" and not mention.earlier))


def _share_periods(sentence: Sentence) -> None:
    """A figure with no year of its own has that of the figure before it, or of the sentence."""
    mentions = sentence.mentions
    current = [mention.when for mention in mentions if mention.when.years and not mention.earlier]
    taken = {period for mention in mentions for period in mention.when.periods}
    latest = current[0] if current else When(tuple(p for p in sentence.when.periods if p not in taken), inferred=True)
    for at, mention in enumerate(mentions):
        dated_at = latest.periods[0].start if latest.periods else 0
        apart = latest.periods and cues.NEW_STATEMENT.search(sentence.bare, *sorted((dated_at, mention.figure.start)))
        if mention.when.years and not mention.earlier:
            latest = mention.when
        elif apart and not mention.earlier:
            # Another statement of the sentence may be about another day, or another year.
            mention.when = replace(mention.when.within(latest.years_only(), inferred=True), borrowed=True)
            continue
        elif not mention.earlier:
            # In "5 in May and 6 at 7 in June", the 6 may go with either date.
            is_trailing = at and dated_at > mentions[0].figure.start
            ahead = [later.when for later in mentions[at + 1 :] if later.when.years and not later.earlier][:1]
            wider = When(latest.periods + ahead[0].periods, latest.length) if is_trailing and ahead else latest
            is_joined = mention.role == "change" or not mention.label - mentions[max(at - 1, 0)].label
            mention.when = mention.when.within(latest if is_joined else wider, inferred=len(current) > 1)
            mention.when = replace(mention.when, shared=bool(at and current))
        elif not mention.when.years and cues.YEAR_BEFORE.search(sentence.text):
            mention.when = latest.a_year_earlier()
        if sentence.when.length and not mention.when.length:
            next_one = cues.NEW_STATEMENT.search(sentence.bare, mention.figure.end)
            statement = sentence.text[: next_one.start() if next_one else None]
            mention.when = replace(mention.when, length=when_of(statement, ()).length)


def _date_both_ends(sentence: Sentence) -> None:
    """ "From 5 to 6 between 2023 and 2024"."""
    for first, second in pairwise(sentence.mentions):
        dates = [period for period in sentence.periods if period.year and period.start > second.figure.end][:2]
        if first.earlier and len(dates) == 2 and "between" in sentence.text[second.figure.end : dates[0].start][:12]:
            first.when, second.when = (When((date,)) for date in sorted(dates, key=lambda date: date.year))


def _lists(sentence: Sentence) -> list[list[Mention]]:
    """Runs of figures such as "$5 million, $4 million and $3 million"."""
    runs: list[list[Mention]] = []
    for mention in sentence.mentions:
        if runs and _is_next_in_list(sentence.text, runs[-1][-1], mention):
            runs[-1].append(mention)
        else:
            runs.append([mention])
    return [run for run in runs if len(run) > 1]


def _is_next_in_list(text: str, last: Mention, mention: Mention) -> bool:
    between = text[last.figure.end : mention.figure.start]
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
    lists: list[list[Period]] = []
    for period in sentence.periods:
        if lists and cues.PERIOD_JOINT.fullmatch(sentence.text, lists[-1][-1].end, period.start):
            lists[-1].append(period)
        else:
            lists.append([period])
    if matching := [periods for periods in lists if len(periods) == len(run)]:
        periods = min(matching, key=lambda periods: _distance(sentence, periods[0].start, last.figure.end))
        label, measured = first.label | last.label, first.measure or last.measure
        for mention, period in zip(run, periods, strict=True):
            mention.when, mention.label, mention.measure = When((period,), mention.when.length), label, measured
        return
    lead = sentence.bare[max(first.figure.start - 300, 0) : first.figure.start]
    subjects = [part for part in cues.LIST_JOINT.split(lead) if terms_of(part)][-len(run) :]
    if len(subjects) == len(run):
        shared = only_measure(first.label)
        for mention, subject in zip(run, subjects, strict=True):
            mention.measure = only_measure(terms_of(subject)) or shared
            mention.label = terms_of(subject) | ({shared} if shared else NO_TERMS)
            mention.qualifier = mention.owners = NO_TERMS

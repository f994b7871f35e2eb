"""Reads the figures of a sentence, each by the words that it stands next to."""

import re
from dataclasses import dataclass, replace
from itertools import pairwise

from briefroom.evidence.check import vocabulary
from briefroom.evidence.check.mentions import NO_TERMS, Hedge, Mention, Role, only_measure, sign_of
from briefroom.evidence.check.names import owners_in
from briefroom.evidence.check.terms import (
    MEASURES,
    WORD,
    Terms,
    direction_of,
    measure,
    placed_terms,
    terms_of,
    words_of,
)
from briefroom.evidence.check.timing import When, when_of
from briefroom.evidence.figures import Figure, Period, read_figures, read_periods
from briefroom.evidence.figures.dates import blank
from briefroom.evidence.figures.units import any_of


def _pattern(source: str) -> re.Pattern[str]:
    return re.compile(source, re.IGNORECASE)


_COMPARED = r"compared (?:to|with)|versus|vs\.?|against|gegenüber|contre|frente a|против"
_MOVED = any_of(vocabulary.RISES | vocabulary.FALLS)
# Where one figure's clause ends and the next one's begins, the surest sign first.
_CLAUSE_BREAKS = [
    _pattern(r";|\b(?:while|whereas|but|während|tandis|mientras)\b"),
    _pattern(r",\s(?:and|with|und|et|y|а)\b"),
    _pattern(rf"\b(?:{_COMPARED})\s(?=\D{{0,30}}$)|\b(?:from|to)\s(?=\S{{0,14}}\s?$)"),
    _pattern(r",\s"),
    _pattern(r"\b(?:and|und|et|y|и|with|on|of which|including)\s|\("),
]
_EXPLANATION = _pattern(
    r"[,;]\s|\b(?:due to|driven|because|as a result|thanks to|reflecting|primarily|mainly|owing to|which|while|and)\b"
)
_HEDGES: dict[Hedge, str] = {
    "about": r"about|around|roughly|approximately|approx\.|nearly|almost|some|close to|circa|ca\.|~|≈|rund|etwa|knapp"
    r"|fast|environ|près de|unos|casi|cerca de|aproximadamente|около|примерно|почти",
    "over": r"over|more than|above|at least|exceed(?:ed|s|ing)?|in excess of|topp(?:ed|ing)|surpass(?:ed|ing)|>|über"
    r"|mehr als|plus de|más de|более|свыше",
    "under": r"under|less than|fewer than|below|up to|at most|<|weniger als|moins de|menos de|менее",
}
_HEDGE = _pattern("(?<!\\w)(?:" + "|".join(f"(?P<{name}>{words})" for name, words in _HEDGES.items()) + r")\s?$")
_EARLIER = _pattern(
    rf"(?:\b(?:from|von|с|desde)\s(?:an?\s(?:\w+\s){{1,2}}of\s|a\s)?|\b(?:{_COMPARED})\s(?:[\w\0]+\s){{0,4}})$"
)
_YEAR_BEFORE = _pattern(
    r"year[\s-](?:earlier|ago|before)|(?:prior|previous|last)[\s-](?:fiscal )?year|vorjahr|годом ранее|un an plus tôt"
    r"|año anterior"
)
_BASELINE = _pattern(
    rf"\b(?:from|over|since|than|founded|established|incorporated|{_COMPARED})"
    r"(?:\s(?:in|on|the|same|that|of|for|fiscal|year|period|quarter|three|six|nine|months|ended|\0+),?){0,9}\s$"
)
_CHANGE_BEFORE = _pattern(rf"(?:\b{_MOVED}(?:\s(?:of|de|was))?|\b(?:by|um|на)|\+)[\s:]*$")
_CHANGE_AFTER = _pattern(rf"\s(?:[\w-]+\s)?(?:{_MOVED}|more|less)\b(?!\s(?:from|by)?\s?$)")
_CHANGE_AS_SUBJECT = _pattern(rf"(?:[\w-]+\s){{0,3}}(?:{_MOVED}|change)\s(?:in|of|rate|from|between)\b")
_COPULA = _pattern(r"\b(?:is|was|were)\s(?:\w+ly\s)?$")
_LEVEL_BEFORE = _pattern(r"\b(?:to|was|were|is|are|at|from|reached|totall?ed|auf|до)\s$")
_LIST_JOINT = _pattern(r",\s|,?\s(?:and|und|et|y|и)\s")
_PERIOD_JOINT = _pattern(r"(?:,|,?\s(?:and|und|et|y|и))\s(?:in\s|fiscal\s)?")
_ALTERNATIVE = _pattern(r",?\s?(?:or|\()\s?")
_VERB_ENDING = re.compile(r"(?<!adjust)(?<!deferr)(?<!dilut)(?<!unearn)ed$|(?<!recurr)(?<!advertis)(?<!gam)ing$|ly$")
_LENGTH_OF_PERIOD = _pattern(r"[\s-](?:and\s\w+[\s-])?(?:months?|weeks)(?:\speriods?)?\s(?:ended|ending|of)")
_NEW_SUBJECT = _pattern(r";|\b(?:while|whereas)\b")
_ASIDE = _pattern(r",\s(?:including|inclusive|excluding|which|net of|consisting)\b[^,]{0,200},")
_LEADS_ON = _pattern(r"\b(?:auf|до|hasta|a)\s\x01")
_FOOTNOTE = re.compile(r"\(\d\)")
_EARNED = _pattern(r"\b(?:lost|earned)\s(?:\w+\s)?$")
_NOT_NARROWING = terms_of("employee time net permanent")
_LOOK_BACK = 60
_MEASURE_REACH = 4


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
    figures = read_figures(text, language, words=language == "en", periods=periods)
    figures = [figure for figure in figures if _is_quantity(text, figure)]
    quantities = [figure for figure in figures if language == "de" or not _is_part_of_name(text, figure)]
    bare = blank(text, [(period.start, period.end) for period in periods])
    bare = blank(bare, [(figure.start, figure.end) for figure in quantities], "\1")
    own_periods = [period for period in periods if not _is_baseline(bare, period)]
    bare = _FOOTNOTE.sub("   ", bare)
    sentence = Sentence(text, bare, periods, [], terms_of(bare), owners_in(bare), when_of(text, own_periods))
    figures = quantities if as_claim else figures
    cuts = [0, *(_clause_break(bare, first.end, second.start) for first, second in pairwise(figures)), len(text)]
    for figure, (start, end) in zip(figures, pairwise(cuts), strict=False):
        sentence.mentions.append(_read_clause(sentence, figure, start, end))
    _carry_over(sentence)
    _share_periods(sentence)
    for run in _lists(sentence):
        _pair_respectively(sentence, run)
    return sentence


def _is_quantity(text: str, figure: Figure) -> bool:
    """Not a footnote's "(1)", and not the start of "six months ended"."""
    is_footnote = figure.bracketed and len(figure.text) == 1
    return not is_footnote and not _LENGTH_OF_PERIOD.match(text, figure.end)


def _is_part_of_name(text: str, figure: Figure) -> bool:
    """The 16 of "iPhone 16" or the 2 of "Level 2"."""
    if not figure.text.isdigit() or figure.currency or figure.scale or len(figure.text) > 3:
        return False
    previous = text[max(figure.start - 30, 0) : figure.start].removesuffix(" ").rpartition(" ")[2]
    terms = terms_of(previous)
    return previous.replace("&", "").isalpha() and not previous.islower() and bool(terms) and not terms & MEASURES


def _is_baseline(bare: str, period: Period) -> bool:
    return bool(_BASELINE.search(bare[max(period.start - _LOOK_BACK, 0) : period.start].replace("\0" * 4, "\0")))


def _clause_break(bare: str, start: int, end: int) -> int:
    gap = bare[start:end]
    return next((start + match.start() for pattern in _CLAUSE_BREAKS if (match := pattern.search(gap))), end)


def _read_clause(sentence: Sentence, figure: Figure, start: int, end: int) -> Mention:
    before, rest = sentence.bare[start : figure.start], sentence.bare[figure.end : end]
    if terms_of(own_part := _NEW_SUBJECT.split(before)[-1]):
        before = own_part
    after = _EXPLANATION.split(rest, maxsplit=1)[0]
    hedge = _HEDGE.search(before[-_LOOK_BACK:])
    lead = before[-_LOOK_BACK:][: hedge.start() if hedge else None]
    last_phrase = before.rpartition(", ")[2]
    words = words_of(last_phrase if terms_of(last_phrase) else before)[-12:] + words_of(after)[:4]
    mention = Mention(figure, terms_of(f"{before} {after}"), sentence.terms, currency=figure.currency)
    mention.measure, mention.qualifier = _measure(before, after, figure)
    if not mention.measure and figure.currency and (earned := _EARNED.search(before)):
        mention.measure = measure("net income")
        mention.label = mention.label - terms_of(earned[0]) | {mention.measure}
    if figure.kind == "number" and not figure.currency:
        mention.noun = next((term for at, term in placed_terms(words_of(after)) if at == 0), "")
    mention.owners = owners_in(before + after)
    mention.hedge = next((name for name in _HEDGES if hedge and hedge[name]), "over" if rest[:1] == "+" else "")
    is_subject = not start and _CHANGE_AS_SUBJECT.match(before) and _COPULA.search(lead)
    mention.role = "change" if is_subject else _role(lead, after)
    comparison = _EARLIER.search(lead)
    mention.earlier = bool(comparison or (start and mention.role != "change" and _YEAR_BEFORE.search(after)))
    if comparison and comparison[0].lower().startswith(("von", "с ", "desde")) and not _LEADS_ON.search(sentence.bare):
        comparison, mention.earlier = None, False  # "Ein Umsatz von 5" is "sales of 5".
    mention.direction = 1 if lead.endswith("+") else direction_of(words_of(before) if is_subject else words)
    mention.sign = sign_of(figure, words, mention.measure)
    mention.forecast = not vocabulary.FORECASTS.isdisjoint(words_of(before))
    # In "In 2024 sales rose from 5 to 6", the year is not that of the 5.
    opening = figure.start - len(comparison[0]) if comparison else start
    _date_clause(mention, sentence, opening, end, figure.end + len(after))
    return mention


def _date_clause(mention: Mention, sentence: Sentence, start: int, end: int, phrase_end: int) -> None:
    inside = [period for period in sentence.periods if start <= period.start < end]
    own = [period for period in inside if period in sentence.when.periods or mention.earlier]
    mention.baseline = next((period.year for period in inside if period not in own), 0)
    if following := [period for period in own if period.year and mention.figure.end <= period.start <= phrase_end]:
        own = [period for period in own if period in following or not period.year]
    mention.when = when_of(sentence.text[start:end], own)


def _role(lead: str, after: str) -> Role:
    if _CHANGE_BEFORE.search(lead):
        return "change"
    level = bool(_LEVEL_BEFORE.search(lead))
    if (change := _CHANGE_AFTER.match(after)) and not (level and change[0].endswith(("up", "down"))):
        return "change"
    return "level" if level else ""


def _measure(before: str, after: str, figure: Figure) -> tuple[str, Terms]:
    """The measure named right after the figure ("5 million in sales"), or else the last one shortly before it."""
    before = _ASIDE.sub(" ", before)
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
                if _VERB_ENDING.search(words[at]) or _VERB_ENDING.search(words[index]) or words[index] == "employs":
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
        if _ALTERNATIVE.fullmatch(between) and previous.role == "change":
            mention.role, mention.direction = "change", previous.direction
        opening = between[_clause_break(between, 0, len(between)) :]
        if not mention.measure and not terms_of(opening):
            mention.measure = previous.measure
            if not mention.label or mention.earlier or mention.role == "change" or previous.role == "change":
                mention.label, mention.qualifier = mention.label | previous.label, previous.qualifier
            elif previous.measure:
                mention.label |= {previous.measure}
        mention.owners = mention.owners or previous.owners
        mention.forecast |= previous.forecast and not mention.earlier
    for mention, following in reversed(list(pairwise(mentions))):
        if not mention.label:
            mention.label, mention.measure = following.label, following.measure


def _share_periods(sentence: Sentence) -> None:
    """A figure with no year of its own has that of the figure before it, or of the sentence."""
    mentions = sentence.mentions
    current = [mention.when for mention in mentions if mention.when.years and not mention.earlier]
    taken = {period for mention in mentions for period in mention.when.periods}
    latest = current[0] if current else When(tuple(p for p in sentence.when.periods if p not in taken), inferred=True)
    for mention in mentions:
        if mention.when.years and not mention.earlier:
            latest = mention.when
        elif not mention.earlier:
            # A new clause may be about another day of the same year.
            elsewhere = _NEW_SUBJECT.search(sentence.bare, 0, mention.figure.start)
            mention.when = mention.when.within(latest.years_only() if elsewhere else latest, inferred=len(current) > 1)
        elif not mention.when.years and _YEAR_BEFORE.search(sentence.text):
            mention.when = latest.a_year_earlier()
        mention.when = replace(mention.when, length=mention.when.length or sentence.when.length)


def _lists(sentence: Sentence) -> list[list[Mention]]:
    """Runs of figures such as "$5 million, $4 million and $3 million"."""
    runs: list[list[Mention]] = []
    for mention in sentence.mentions:
        last = runs[-1][-1].figure if runs else None
        joined = last and _LIST_JOINT.fullmatch(sentence.text, last.end, mention.figure.start)
        if last and joined and last.kind == mention.figure.kind:
            runs[-1].append(mention)
        else:
            runs.append([mention])
    return [run for run in runs if len(run) > 1]


def _pair_respectively(sentence: Sentence, run: list[Mention]) -> None:
    """Give a list of figures the list of years, or else of subjects, that has the same length."""
    first, last = run[0], run[-1]
    for mention in run:
        mention.role, mention.direction = first.role, first.direction
    lists: list[list[Period]] = []
    for period in sentence.periods:
        if lists and _PERIOD_JOINT.fullmatch(sentence.text, lists[-1][-1].end, period.start):
            lists[-1].append(period)
        else:
            lists.append([period])
    if matching := [periods for periods in lists if len(periods) == len(run)]:
        periods = min(matching, key=lambda periods: abs(periods[0].start - last.figure.end))
        label, measured = first.label | last.label, first.measure or last.measure
        for mention, period in zip(run, periods, strict=True):
            mention.when, mention.label, mention.measure = When((period,), mention.when.length), label, measured
        return
    lead = sentence.bare[max(first.figure.start - 300, 0) : first.figure.start]
    subjects = [part for part in _LIST_JOINT.split(lead) if terms_of(part)][-len(run) :]
    if len(subjects) == len(run):
        shared = only_measure(first.label)
        for mention, subject in zip(run, subjects, strict=True):
            mention.measure = only_measure(terms_of(subject)) or shared
            mention.label = terms_of(subject) | ({shared} if shared else NO_TERMS)
            mention.qualifier = mention.owners = NO_TERMS

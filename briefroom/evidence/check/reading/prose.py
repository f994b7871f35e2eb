"""Reads the figures of a sentence, each by the words that it stands next to."""

from dataclasses import replace
from itertools import pairwise

from briefroom.evidence.check.language import cues
from briefroom.evidence.check.language.terms import MEASURES, measure, terms_of, words_of
from briefroom.evidence.check.language.timing import when_of
from briefroom.evidence.check.reading.clauses import clause_break, read_clause
from briefroom.evidence.check.reading.dating import date_both_ends, forget_relative_dates, is_baseline, share_periods
from briefroom.evidence.check.reading.loose_figures import find_loose_figures, give_span
from briefroom.evidence.check.reading.mentions import Mention
from briefroom.evidence.check.reading.sentence import Sentence
from briefroom.evidence.check.reading.series import mark_ranges, pair_lists, set_pair_directions
from briefroom.text.dates import read_dates
from briefroom.text.figures import Figure, may_spell_a_number, read_figures
from briefroom.text.patterns import blank


def read_sentence(text: str, language: str, *, as_claim: bool = False) -> Sentence:
    periods = read_dates(text)
    figures = read_figures(text, language, words=may_spell_a_number(words_of(text)), dates=periods)
    undated = blank(text, [(period.start, period.end) for period in periods])
    loose = find_loose_figures(undated) if as_claim else {}
    figures = [
        _with_small_unit(text, figure)
        for figure in figures
        if _is_quantity(text, figure) and not any(other.start <= figure.start < other.end for other in loose)
    ]
    quantities = [figure for figure in figures if language == "de" or not _is_part_of_name(text, figure)]
    bare = blank(undated, [(figure.start, figure.end) for figure in quantities], "\1")
    own_periods = [period for period in periods if not is_baseline(bare, period)]
    bare = cues.PHRASAL_UP.sub(lambda verb: f"{verb[0][:-2]}  ", cues.FOOTNOTE.sub("   ", bare))
    sentence = Sentence(text, bare, periods, [], terms_of(bare), when_of(text, own_periods))
    figures = sorted([*quantities, *loose], key=lambda figure: figure.start) if as_claim else figures
    cuts = [0, *(clause_break(bare, first.end, second.start) for first, second in pairwise(figures)), len(text)]
    for figure, (start, end) in zip(figures, pairwise(cuts), strict=False):
        sentence.mentions.append(read_clause(sentence, figure, start, end, as_claim))
        if figure in loose:
            give_span(sentence.mentions[-1], loose[figure])
    mark_ranges(sentence)
    _carry_over(sentence)
    share_periods(sentence)
    if as_claim:
        forget_relative_dates(sentence)
    _read_per_share(sentence)
    date_both_ends(sentence)
    runs = pair_lists(sentence)
    if not as_claim:
        set_pair_directions(sentence, runs)
    return sentence


def _with_small_unit(text: str, figure: Figure) -> Figure:
    """Cents are hundredths of a dollar, and the "points" beside a percentage are percentage points."""
    unit = cues.SMALL_UNIT.match(text, figure.end) if figure.kind == "number" and not figure.currency else None
    if not unit or figure.scale or (unit["points"] and not cues.RATIO.search(text)):
        return figure
    figure = replace(figure, end=unit.end(), text=text[figure.start : unit.end()])
    return replace(figure, kind="points") if unit["points"] else replace(figure, scale=-2, currency="USD")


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


def _carry_over(sentence: Sentence) -> None:
    """A clause such as "up 6% from $5 million" takes its subject from the clauses around it."""
    mentions = sentence.mentions
    for previous, mention in pairwise(mentions):
        between = sentence.bare[previous.figure.end : mention.figure.start]
        if cues.ALTERNATIVE.fullmatch(between) and previous.role == "change":
            mention.role, mention.direction = "change", previous.direction
        elif cues.VERSUS.fullmatch(between) and previous.role == "change" and mention.figure.kind == "percent":
            mention.role = "change"
        opening = between[clause_break(between, 0, len(between)) :]
        starts_anew = mention.label and cues.NEW_STATEMENT.search(between)
        if not mention.measure and not terms_of(cues.POSSESSIVE.sub("", opening)) and not starts_anew:
            _continue(previous, mention, of_a_loss=mentions[0].sign < 0)
        if "of which" in between:
            mention.label |= previous.label
        if not cues.OWN_NAME.match(opening):
            mention.owners = mention.owners or previous.owners
        if mention.role == previous.role == "change" and not mention.when.years:
            mention.baseline = mention.baseline or previous.baseline
        mention.forecast |= previous.forecast and not mention.earlier
    for mention, following in reversed(list(pairwise(mentions))):
        if not mention.label:
            mention.label, mention.measure = following.label, following.measure


def _continue(previous: Mention, mention: Mention, *, of_a_loss: bool) -> None:
    mention.measure = previous.measure
    if mention.label and not mention.earlier and "change" not in (mention.role, previous.role):
        mention.label |= {previous.measure} - {""}
        return
    mention.label, mention.qualifier = mention.label | previous.label, previous.qualifier
    # In "the loss rose from 5 to 6" and "the loss rose 20% to 6", the 6 is a loss too.
    leads_to_it = previous.earlier or (previous.role == "change" and not mention.earlier)
    if mention.sign > 0 and (not previous.sign or (leads_to_it and previous.figure.number > 0)):
        mention.sign = previous.sign
    elif mention.sign > 0 and mention.earlier and of_a_loss:
        mention.sign = 0  # "A loss of 5, up from 3" leaves open what the 3 was.
    if previous.role != "change" and (mention.earlier or mention.role == "change"):
        previous.direction = previous.direction or mention.direction


def _read_per_share(sentence: Sentence) -> None:
    """In "a profit of $5 million, or $2 a share", the second figure is earnings per share."""
    for mention in sentence.mentions:
        if mention.measure == measure("net income") and cues.PER_SHARE.match(sentence.text, mention.figure.end):
            mention.label = mention.label - {mention.measure, measure("share")} | {measure("earnings per share")}
            mention.measure = measure("earnings per share")
            mention.sign = 0 if mention.sign > 0 > sentence.mentions[0].sign else mention.sign

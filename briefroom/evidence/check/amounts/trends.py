"""Tests a rise, a fall, a profit or a loss that is claimed without a figure against the figures of the sources."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache

from briefroom.evidence.check.amounts.companies import other_company
from briefroom.evidence.check.assertions import Assertion
from briefroom.evidence.check.language import cues, vocabulary
from briefroom.evidence.check.language.terms import FLOWS, MEASURES, Terms, direction_of, terms_of, words_of
from briefroom.evidence.check.lookup.index import Found, SourceIndex, best_spots, named_rows
from briefroom.evidence.check.proofs import Proof
from briefroom.evidence.check.reading.mentions import Mention
from briefroom.text.patterns import any_of, lazy

_WORDS = vocabulary.MOVES - vocabulary.JUDGEMENTS - {"up", "down", "plus"}
_RESULT = lazy(
    r"\b(?:an?|reported|posted|achieved|recorded|generated|incurred)(?: \w+)? "
    r"(?P<item>(?P<kind>net|operating) (?:(?P<loss>loss)|profit|income|gain))\b(?! (?:of|per|margin|carry|growth))",
    re.IGNORECASE,
)
_CLAUSE_END = lazy(rf"[,;]|\b(?:{cues.AND}|despite|but)\b|{cues.NEW_SUBJECT.pattern}")
_PASSAGES = 6
_SEGMENT = terms_of("segment")
_ASIDE = terms_of("net outstanding balance")


@cache
def _trends() -> list[re.Pattern[str]]:
    verb = any_of(word for word in _WORDS if word.endswith("ed") or word in ("rose", "grew", "fell", "shrank"))
    joints = f"{cues.AND}|while|with|due|of|in|from|to|by|for|during|as|which|but|despite|compared|over|through|at|on"
    word = rf"(?!(?:{joints})\b)[\w&'’-]{{1,30}}+"
    item = rf"(?P<item>{word}(?: {word}){{0,4}}+)"
    forms = [
        rf"\b(?P<moved>{any_of(_WORDS)}) in (?:both )?{item}",
        rf"(?:^|, |\b(?:and|while|but) )(?P<item>{word}(?: {word}){{0,4}}) (?P<moved>{verb})\b(?! its| their)",
        rf"\b(?P<moved>increas(?:ed|ing)|decreas(?:ed|ing)|reduc(?:ed|ing)|gr(?:ew|owing)|higher|lower|rising) {item}",
    ]
    return [re.compile(form, re.IGNORECASE) for form in forms]


def find_trends(assertion: Assertion, indexes: Sequence[SourceIndex]) -> Iterator[Proof]:
    """For each such claim, how the figures of just that line moved."""
    if assertion.language != "en":
        return
    bare = assertion.sentence.bare
    patterns = () if _WORDS.isdisjoint(words_of(bare)) else _trends()
    for match in (match for pattern in patterns for match in pattern.finditer(bare) if _is_asserted(match)):
        if _is_of_one_line(match, indexes):
            continue
        item = terms_of(match["item"]) - assertion.subject - assertion.sentence.owners - _ASIDE
        if moves := [found for found in _figures_for(item, assertion, indexes) if found.mention.direction]:
            agreeing = [found for found in moves if found.mention.direction == direction_of([match["moved"].lower()])]
            found = (agreeing or moves)[0]
            moved = "a rise" if found.mention.direction > 0 else "a fall"
            yield Proof(
                (found.spot,), "" if agreeing else f"[{found.n}] shows {moved}: {found.spot.quoted}.", by_figures=True
            )
    for match in filter(_is_asserted, _RESULT.finditer(bare)):
        item = terms_of(f"{match['kind']} income")
        results = [found for found in _figures_for(item, assertion, indexes) if found.mention.role != "change"]
        if (
            results
            and not _is_of_one_line(match, indexes)
            and all(found.mention.sign == (1 if match["loss"] else -1) for found in results)
        ):
            found = results[0]
            yield Proof((found.spot,), f"[{found.n}] gives {found}, which is no {match['item']}.", by_figures=True)


def _is_asserted(match: re.Match[str]) -> bool:
    """Its clause is no forecast or denial, and has no figure that was checked already."""
    text = match.string
    rest = _CLAUSE_END.split(text[match.end() :], maxsplit=1)[0]
    is_fact = vocabulary.NO_FACT.isdisjoint(words_of(text[: match.end()] + rest))
    return is_fact and "\1" not in text[max(match.start() - 3, 0) : match.end()] + rest.partition(" on ")[0]


def _is_of_one_line(match: re.Match[str], indexes: Sequence[SourceIndex]) -> bool:
    """ "Pumps saw a fall in revenue" says nothing of the company's revenue."""
    subject = terms_of(_CLAUSE_END.split(match.string[: match.start()])[-1]) - MEASURES
    return subject >= _SEGMENT or bool(named_rows(indexes, subject, 1))


def _figures_for(item: Terms, assertion: Assertion, indexes: Sequence[SourceIndex]) -> list[Found]:
    """For the claim's period, or else the latest."""
    when = assertion.sentence.when
    rows = named_rows(indexes, item | _ASIDE, _PASSAGES)
    spots = best_spots(indexes, item | set(map(str, when.years)), _PASSAGES, numbered=True) + rows if item else []
    figures = [
        found
        for spot in dict.fromkeys(spots)
        for found in spot.found
        if not found.mention.earlier and not found.mention.forecast and not when.clashes(found.mention.when)
        if _is_for(item, found.mention)
        if not other_company(replace(found.mention, owners=assertion.sentence.owners), assertion, found)
    ]
    if not when.length:  # With no word of a quarter, the year is meant.
        figures = [found for found in figures if found.mention.when.length != 3] or figures
    latest = max((found.mention.when.year for found in figures), default=0)
    return [found for found in figures if found.mention.when.year in (latest, 0) or when.years]


def _is_for(item: Terms, given: Mention) -> bool:
    """A row has just that name. A clause has other words too, which matter where they may name a segment."""
    name = (given.row or given.label - given.owners) - _ASIDE
    if given.row is None and item.isdisjoint(FLOWS) and given.role != "change" and (len(item) > 1 or item <= MEASURES):
        return (
            item <= name and given.qualifier - _ASIDE <= item and given.measure in {*item, ""} and len(name - item) <= 3
        )
    return name == item

"""Decides whether "three", "flat" or "doubled" is a figure to be tested, or only a word to be found."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile

from briefroom.evidence.check.amounts.matching import AmountVerdict
from briefroom.evidence.check.assertions import Assertion
from briefroom.evidence.check.language import cues
from briefroom.evidence.check.language.terms import MEASURES, placed_terms, terms_of, words_of
from briefroom.evidence.check.language.timing import TimeScope
from briefroom.evidence.check.lookup.index import SourceIndex, Spot, best_spots
from briefroom.evidence.check.reading.mentions import Mention
from briefroom.text.patterns import lazy

_PHRASE_START = lazy(r"[,;]|\b(?:and|while|but|that)\b")


def without_mere_words(
    assertion: Assertion, findings: list[AmountVerdict], indexes: Sequence[SourceIndex]
) -> tuple[Assertion, list[AmountVerdict]]:
    findings = [finding for finding in findings if _is_firm(finding, assertion, indexes)]
    firm = [finding.claimed for finding in findings if finding.claimed]
    measured = terms_of(" ".join(claimed.figure.text for claimed in firm if claimed.span))
    # Away from a measure or a figure, "flat" and "half" are words like any other.
    in_words = (
        one for one in assertion.figures if one.span or cues.TIMES.match(one.clause.partition(one.figure.text)[2])
    )
    loose = (one for one in in_words if one not in firm and (firm or one.topic & MEASURES))
    untested = tuple(claimed.figure.text for claimed in loose if not _is_said(claimed, assertion, indexes))
    sentence = replace(assertion.sentence, mentions=firm)
    return replace(assertion, terms=assertion.terms - measured, sentence=sentence, untested=untested), findings


def _is_firm(finding: AmountVerdict, assertion: Assertion, indexes: Sequence[SourceIndex]) -> bool:
    """A count in words may count what the source lists, so it is a figure only where the source counts them too.

    Likewise "doubled" is a figure only where the source has figures for it, and does not use the word itself.
    """
    claimed = finding.claimed
    if not claimed or finding.working or not (claimed.span or claimed.is_loose_count):
        return True
    if claimed.span:
        return finding.verdict == "supported" or (bool(finding.found) and not _is_said(claimed, assertion, indexes))
    nearest = (found.mention for spot in best_spots(indexes, assertion.terms, 1) for found in spot.found)
    is_counted = len(claimed.counted) > 1 and any(claimed.counted == given.counted for given in nearest)
    return is_counted or any(claimed.noun == found.mention.noun != "" for found in finding.found)


def _is_said(claimed: Mention, assertion: Assertion, indexes: Sequence[SourceIndex]) -> bool:
    """A source uses the same word of the same thing."""
    word, topic = terms_of(claimed.figure.text.rpartition(" ")[2]), claimed.topic
    return any(
        word <= spot.terms and topic & MEASURES <= spot.terms and _opens_alike(claimed, assertion, spot)
        for spot in best_spots(indexes, topic | word, 3)
        if len(topic & (spot.terms | spot.index.subject)) >= (len(topic) if len(topic) < 4 else len(topic) / 2)
        if not claimed.when.clashes(TimeScope(tuple(spot.index.periods(spot.at))))
    )


def _opens_alike(claimed: Mention, assertion: Assertion, spot: Spot) -> bool:
    """ "Pump sales were flat" does not say that sales were."""
    lead = _PHRASE_START.split(spot.text.partition(claimed.figure.text.rpartition(" ")[2])[0])[-1]
    before_measure = takewhile(lambda placed: placed[1] not in MEASURES, placed_terms(words_of(lead)))
    narrowing = {term for _, term in before_measure if not term.isdigit()}
    return MEASURES.isdisjoint(claimed.topic) or narrowing <= assertion.terms | assertion.context | spot.index.subject

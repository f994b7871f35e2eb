"""Weighs all the figures of a claim: each as stated or derived, and then whether they belong together."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise, takewhile

from briefroom.evidence.check.amounts.derived import derive
from briefroom.evidence.check.amounts.matching import Finding, find_figure
from briefroom.evidence.check.amounts.quantities import is_distinctive, overlap
from briefroom.evidence.check.language import cues
from briefroom.evidence.check.language.terms import FLOWS, MEASURES, placed_terms, terms_of, words_of
from briefroom.evidence.check.language.timing import When
from briefroom.evidence.check.lookup.index import Found, SourceIndex, Spot, best_spots
from briefroom.evidence.check.reading.assertions import Assertion
from briefroom.evidence.check.reading.mentions import Mention
from briefroom.evidence.patterns import lazy

_WHOLE = lazy(r"\b(?:total|group|company|overall|consolidated)\b", re.IGNORECASE)
_SEGMENT = terms_of("segment division")
_PHRASE_START = lazy(r"[,;]|\b(?:and|while|but|that)\b")


def weigh_figures(assertion: Assertion, indexes: Sequence[SourceIndex]) -> tuple[Assertion, list[Finding]]:
    """The findings, and the claim without those figures in words that the sources have no number for."""
    assertion = _within_segment(assertion, indexes)
    findings = [replace(find_figure(claimed, assertion, indexes), claimed=claimed) for claimed in assertion.figures]
    findings = [_in_the_same_year(finding, findings, assertion, indexes) for finding in findings]
    stated = [finding.found[0] for finding in findings if finding.verdict == "supported"]
    findings = [
        replace(_or_derived(claimed, finding, assertion, indexes, stated), claimed=claimed)
        for claimed, finding in zip(assertion.figures, findings, strict=True)
    ]
    findings = [_or_within_range(finding, assertion, indexes) for finding in findings]
    findings = [finding for finding in findings if _is_firm(finding, assertion, indexes)]
    firm = [finding.claimed for finding in findings if finding.claimed]
    measured = terms_of(" ".join(claimed.figure.text for claimed in firm if claimed.span))
    loose = (claimed for claimed in assertion.figures if claimed.span and claimed not in firm)
    untested = tuple(claimed.figure.text for claimed in loose if not _is_said(claimed, assertion, indexes))
    sentence = replace(assertion.sentence, mentions=firm)
    return replace(assertion, terms=assertion.terms - measured, sentence=sentence, untested=untested), findings


def _within_segment(assertion: Assertion, indexes: Sequence[SourceIndex]) -> Assertion:
    """Under the heading "Pumps", plain "revenue" is that of pumps, if a source has such a line."""
    statement = assertion.statement
    is_whole = bool(_WHOLE.search(statement.text))
    bare = [one for one in assertion.figures if one.topic <= MEASURES and not one.owners]
    bare = [one for one in bare if one.is_share or (one.measure in FLOWS and not is_whole)]
    if not bare or statement.in_table:
        return assertion
    name = terms_of(statement.antecedent or "".join(statement.headings[-1:])) - MEASURES - assertion.subject - _SEGMENT
    rows = [Spot(index, at) for index in indexes[:3] for at in index.rows_named(name, 6)]
    lines = [found.mention for spot in rows if spot.unit.row_terms == name for found in spot.found]
    if not any(FLOWS & (line.label | line.context) for line in lines):
        return assertion
    figures = [
        replace(one, label=one.label | name, qualifier=name) if one in bare else one for one in assertion.figures
    ]
    return replace(assertion, terms=assertion.terms | name, sentence=replace(assertion.sentence, mentions=figures))


def _in_the_same_year(
    finding: Finding, findings: list[Finding], assertion: Assertion, indexes: Sequence[SourceIndex]
) -> Finding:
    """In "$5 million, or $2 a share" and "$5 million, up 6%", the first figure dates the second."""
    at, claimed = findings.index(finding), finding.claimed
    first = findings[at - 1]
    if not at or not claimed or not first.claimed or {finding.verdict, first.verdict} != {"supported"}:
        return finding
    between = assertion.sentence.text[first.claimed.figure.end : claimed.figure.start]
    joined = cues.ALTERNATIVE.fullmatch(between) or (claimed.role == "change" and claimed.label == first.claimed.label)
    ours, theirs = first.found[0].mention.when, finding.found[0].mention.when
    if not joined or claimed.when.years or first.claimed.earlier or ours.inferred or theirs.inferred:
        return finding
    if len(ours.years) != 1 or not theirs.years or ours.years & theirs.years:
        return finding
    dated = replace(claimed, when=When(ours.years_only().periods, claimed.when.length))
    return replace(find_figure(dated, assertion, indexes), claimed=claimed)


def _or_derived(
    claimed: Mention, finding: Finding, assertion: Assertion, indexes: Sequence[SourceIndex], stated: list[Found]
) -> Finding:
    if finding.verdict == "supported" and not _is_of_another_level(claimed, finding.found[0], stated):
        return finding
    derived = derive(claimed, assertion, indexes, stated)
    if finding.verdict == "supported":
        return derived or finding
    is_guess = claimed.span or (not is_distinctive(claimed) and finding.verdict == "unchecked")
    is_chance = is_guess or not any(overlap(claimed, found.mention) or not claimed.topic for found in finding.found)
    return derived if derived and (derived.verdict == "supported" or is_chance) else finding


def _is_of_another_level(claimed: Mention, change: Found, stated: list[Found]) -> bool:
    """In "rose 2% to 5", the 2% was found away from the 5: beside another level, or not as a change."""
    levels = [found for found in stated if found != change and found.mention.measure == claimed.measure != ""]
    if claimed.role != "change" or not levels or any(found.spot == change.spot for found in levels):
        return False
    level = levels[0].mention
    beside = [
        other.mention
        for other in change.spot.found
        if other != change and other.mention.role != "change" and other.mention.figure.kind == level.figure.kind
    ]
    return change.mention.role != "change" or (
        bool(beside) and all(abs(other.size - level.size) > max(other.step, level.step) for other in beside)
    )


def _or_within_range(finding: Finding, assertion: Assertion, indexes: Sequence[SourceIndex]) -> Finding:
    """ "Between 5 and 6" is true of 5.4."""
    claimed = finding.claimed
    if finding.verdict == "supported" or not claimed or not claimed.bounds:
        return finding
    within = find_figure(replace(claimed, span=claimed.bounds), assertion, indexes)
    return replace(within, claimed=claimed) if within.found and not within.found[0].mention.bounds else finding


def _is_firm(finding: Finding, assertion: Assertion, indexes: Sequence[SourceIndex]) -> bool:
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
        if not claimed.when.clashes(When(tuple(spot.index.periods(spot.at))))
    )


def _opens_alike(claimed: Mention, assertion: Assertion, spot: Spot) -> bool:
    """ "Pump sales were flat" does not say that sales were."""
    lead = _PHRASE_START.split(spot.text.partition(claimed.figure.text.rpartition(" ")[2])[0])[-1]
    before_measure = takewhile(lambda placed: placed[1] not in MEASURES, placed_terms(words_of(lead)))
    narrowing = {term for _, term in before_measure if not term.isdigit()}
    return MEASURES.isdisjoint(claimed.topic) or narrowing <= assertion.terms | assertion.context | spot.index.subject


def misordered(findings: list[Finding]) -> str:
    """Why "from X to Y" is wrong although both figures are right: the order, or the direction."""
    pairs = [(one.claimed, one.found[0]) for one in findings if one.claimed and one.found and not one.working]
    for (first, first_found), (second, second_found) in pairwise(pairs):
        if first.earlier == second.earlier or first.label != second.label or "change" in (first.role, second.role):
            continue
        if first.earlier and second.role != "level":
            continue
        old, new = (first_found, second_found) if first.earlier else (second_found, first_found)
        if old.mention.when.year > new.mention.when.year > 0 and first.direction:
            return f"[{old.n}] gives {new} and {old}: the claim has them the wrong way round."
        both_positive = old.mention.sign > 0 and new.mention.sign > 0 and first.figure.kind == second.figure.kind
        if both_positive and first.direction * (new.mention.size - old.mention.size) < 0:
            return f"[{old.n}] goes from {old} to {new}, which is not {'a rise' if first.direction > 0 else 'a fall'}."
    return ""

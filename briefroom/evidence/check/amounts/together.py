"""Weighs all the figures of a claim: each as stated or derived, and then whether they belong together."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from briefroom.evidence.check.amounts.derived import derive
from briefroom.evidence.check.amounts.in_words import without_mere_words
from briefroom.evidence.check.amounts.matching import RANK, AmountVerdict, find_figure
from briefroom.evidence.check.amounts.quantities import is_distinctive, overlap
from briefroom.evidence.check.assertions import Assertion
from briefroom.evidence.check.language import cues
from briefroom.evidence.check.language.terms import FLOWS, MEASURES, Terms, terms_of
from briefroom.evidence.check.language.timing import TimeScope
from briefroom.evidence.check.lookup.index import Found, SourceIndex, named_rows
from briefroom.evidence.check.reading.mentions import Mention
from briefroom.text.patterns import lazy

_WHOLE = lazy(r"\b(?:total|group|company|overall|consolidated)\b", re.IGNORECASE)
_SEGMENT = terms_of("segment division")


def weigh_figures(assertion: Assertion, indexes: Sequence[SourceIndex]) -> tuple[Assertion, list[AmountVerdict]]:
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
    return without_mere_words(assertion, findings, indexes)


def _within_segment(assertion: Assertion, indexes: Sequence[SourceIndex]) -> Assertion:
    """Under the heading or label "Pumps", plain "revenue" is that of pumps, if a source has such a line."""
    statement = assertion.statement
    is_whole = bool(_WHOLE.search(statement.text))
    bare = [one for one in assertion.figures if one.topic <= MEASURES and not one.owners]
    bare = [one for one in bare if one.is_share or (one.measure in FLOWS and not is_whole)]
    if not bare or statement.in_table:
        return assertion
    above = (statement.label, statement.antecedent or "".join(statement.headings[-1:]))
    names = (terms_of(text) - MEASURES - assertion.subject - _SEGMENT for text in above)
    if not (name := next((name for name in names if _is_a_line_of_business(name, indexes)), None)):
        return assertion
    figures = [
        replace(one, label=one.label | name, qualifier=name) if one in bare else one for one in assertion.figures
    ]
    return replace(assertion, terms=assertion.terms | name, sentence=replace(assertion.sentence, mentions=figures))


def _is_a_line_of_business(name: Terms, indexes: Sequence[SourceIndex]) -> bool:
    rows = (spot for spot in named_rows(indexes, name, 6) if spot.unit.row_terms == name)
    return any(FLOWS & (found.mention.label | found.mention.context) for spot in rows for found in spot.found)


def _in_the_same_year(
    finding: AmountVerdict, findings: list[AmountVerdict], assertion: Assertion, indexes: Sequence[SourceIndex]
) -> AmountVerdict:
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
    dated = replace(claimed, when=TimeScope(ours.years_only().periods, claimed.when.length))
    return replace(find_figure(dated, assertion, indexes), claimed=claimed)


def _or_derived(
    claimed: Mention, finding: AmountVerdict, assertion: Assertion, indexes: Sequence[SourceIndex], stated: list[Found]
) -> AmountVerdict:
    if finding.verdict == "supported" and not (
        _is_of_another_level(claimed, finding.found[0], stated) or _is_one_years_rate(claimed, finding.found[0])
    ):
        return finding
    derived = derive(claimed, assertion, indexes, stated)
    if finding.verdict == "supported":
        return derived or finding
    is_guess = claimed.span or (not is_distinctive(claimed) and finding.verdict == "unchecked")
    is_chance = is_guess or not any(overlap(claimed, found.mention) or not claimed.topic for found in finding.found)
    return derived if derived and (RANK[derived.verdict] > RANK[finding.verdict] or is_chance) else finding


def _is_of_another_level(claimed: Mention, change: Found, stated: list[Found]) -> bool:
    """In "rose 2% to 5", the 2% was found away from the 5: beside another level, or not as a change."""
    levels = [
        found
        for found in stated
        if found != change
        if found.mention.measure == claimed.measure != "" or (not claimed.measure and _is_same_row(found, change))
    ]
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


def _is_one_years_rate(claimed: Mention, found: Found) -> bool:
    """The claim gives a compound rate, and the source's figure is none."""
    return "cagr" in claimed.clause.lower() and not cues.COMPOUND.search(found.spot.text)


def _is_same_row(one: Found, other: Found) -> bool:
    return bool(one.mention.row) and one.mention.row == other.mention.row


def _or_within_range(finding: AmountVerdict, assertion: Assertion, indexes: Sequence[SourceIndex]) -> AmountVerdict:
    """ "Between 5 and 6" is true of 5.4."""
    claimed = finding.claimed
    if finding.verdict == "supported" or not claimed or not claimed.bounds:
        return finding
    within = find_figure(replace(claimed, span=claimed.bounds), assertion, indexes)
    return replace(within, claimed=claimed) if within.found and not within.found[0].mention.bounds else finding


def misordered(assertion: Assertion, findings: list[AmountVerdict]) -> str:
    """Why "from X to Y" is wrong although both figures are right: the order, or the direction."""
    for first, second in pairwise(assertion.figures):
        are_rates = first.role == second.role == "change" and first.earlier and not second.earlier
        pace = cues.PACE.search(assertion.sentence.bare, 0, first.figure.start) if are_rates else None
        if pace and bool(pace["slower"]) != (second.figure.value < first.figure.value):
            return f"From {first.written} to {second.written} is not {'slower' if pace['slower'] else 'faster'} growth."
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

"""The rules for a whole claim, in order. The first that has an answer decides.

Each docstring ends with an example, as "claim" ← "source", which a test runs.
"""

import re
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise

from briefroom.evidence.check import causes, formulas, offices, wording
from briefroom.evidence.check.assertions import LONGEST_CLAIM
from briefroom.evidence.check.figure_rules import Trial
from briefroom.evidence.check.findings import Finding, gives, move, supported, unsupported, where
from briefroom.evidence.check.formulas import Value
from briefroom.evidence.check.index import Excerpt, SourceFigure, SourceIndex, nearest
from briefroom.evidence.check.periods import time_of, without_dates
from briefroom.evidence.check.quantities import Quantity, is_loss, trend
from briefroom.evidence.check.sentences import read_sentence, trend_in
from briefroom.evidence.check.terms import (
    ABSOLUTES,
    CONSTANT,
    MARGIN,
    NEGATIONS,
    NO_TERMS,
    PROFIT,
    REVENUE,
    Terms,
    direction_of,
    measures,
    metric_terms,
    proper_terms,
    spelled,
    terms_of,
    wording_of,
    words_of,
)
from briefroom.text.patterns import lazy, word_set
from briefroom.text.words import clip

FIGURES_HOLD = "The figures hold"

_MOST_FIGURES = 40
_MOST_UNKNOWN_WORDS = 3
_EXCEPTIONS = word_set("other except most some but almost nearly")
# After these, it may be the rate that falls while the figure rises.
_OF_A_RATE = word_set("growth slowed slowing eased accelerated improved improvement weakened")
_AXES = {"segment": ("business", "(?<!geographic )segment"), "region": ("geography", "geograph|region")}
_AMONG_PARTS = lazy(
    r"(?i)\b(all|every|each|only|largest|biggest|smallest|fastest[- ]growing)"
    r"(?: (?:one|of|its|the|report(?:able|ing)|geographic|main|business|operating|product|revenue"
    r"|two|three|four|five|six|\w+['’]s))*"
    r" (segment|region|line|division|business(?:es)?|group|market|unit|categor(?:y|ies))s?\b"
)


@dataclass(eq=False)
class Hearing(Trial):
    """A trial with what several rules for the whole claim ask."""

    @cached_property
    def words(self) -> frozenset[str]:
        return frozenset(words_of(self.assertion.text))

    @cached_property
    def trends(self) -> dict[Quantity, Finding]:
        """The rises and falls that figures can decide: "margins fell", and the rise in "rose to $9m"."""
        found = {one: _test_trend(self, one) for one in self.assertion.trends}
        start = next(
            (self.confirmed[one].when for one in self.figures if one.is_comparison and one in self.confirmed), None
        )
        for claimed, given in self.confirmed.items():
            if claimed.direction and not claimed.is_change and not claimed.is_comparison:
                implied = replace(trend(claimed, claimed.direction), when=given.when, since=start or claimed.since)
                found[implied] = _test_trend(self, implied, given)
        return {one: finding for one, finding in found.items() if finding}

    @cached_property
    def likenesses(self) -> list[wording.Likeness]:
        return sorted(wording.likenesses(self.assertion, self.own_sources), key=lambda one: len(one.absent))

    @cached_property
    def cause(self) -> tuple[causes.Outcome, Excerpt] | None:
        return causes.compare_causes(self.assertion, self.own_sources)

    @cached_property
    def own_sources(self) -> list[SourceIndex]:
        """Those that are not about another company than the claim's, or else that name it."""
        owner = self.assertion.owner
        return [one for one in self.indexes if not one.is_anothers(owner) or one.has_any(owner)]


def copied(trial: Hearing) -> Finding | None:
    """However its words would be read, a source supports its own sentence or cell.

    "Betroffen: 6.353 Konten." ← "Die Polizei fragte an. Betroffen: 6.353 Konten."
    """
    assertion = trial.assertion
    if assertion.is_opinion and not assertion.statement.cited:
        return None
    indexes = [
        one for one in trial.indexes if not one.is_anothers(assertion.owner) or assertion.owner & assertion.terms
    ]
    find = wording.find_cell if assertion.statement.in_table else wording.find_copy
    if not (passage := find(assertion, indexes)):
        return None
    sizes = {one.size for one in assertion.quantities}
    return Finding(
        "supported", "", (passage,), tuple(one for one in passage.quantities if one.size in sizes) if sizes else ()
    )


def misquoted(trial: Hearing) -> Finding | None:
    """Words in quotation marks must be the source's, unless they are translated.

    "It called demand “the best we have seen”." ← "Demand was good, it said."
    """
    for quotation in [] if trial.assertion.is_opinion else wording.quotations_in(trial.assertion.text):
        is_translated = trial.indexes and all(index.language != trial.assertion.language for index in trial.indexes)
        if not is_translated and not wording.find_quotation(quotation, trial.indexes):
            near = nearest(terms_of(quotation), trial.indexes, 1)
            return Finding("unsupported", f'No source has the words "{clip(quotation, 80)}".', tuple(near))
    return None


def failed_figure(trial: Hearing) -> Finding | None:
    """One failed figure fails its claim, of whatever kind. None may hide in a claim that is too long to read.

    "We think that revenue of $9m in 2024 is weak." ← "Revenue was $5m in 2024."
    """
    if len(trial.assertion.statement.text) > LONGEST_CLAIM or len(trial.assertion.quantities) > _MOST_FIGURES:
        return Finding("unsupported", "This is too long to check as one claim; split it into sentences.")
    failed = [finding for finding in trial.figures.values() if finding.verdict == "unsupported"]
    return replace(failed[0], reason=" ".join(dict.fromkeys(one.reason for one in failed[:3]))) if failed else None


def wrong_direction(trial: Hearing) -> Finding | None:
    """A rise or a fall is tested against the figures.

    "Net income rose in 2024." ← "Net income was $9m in 2024 and $12m in 2023."
    """
    for pair in pairwise(one for one in trial.figures if one in trial.confirmed):
        end, start = sorted(pair, key=lambda one: one.is_comparison)
        is_from_to = not end.is_comparison and start.is_comparison and re.search(r"\b(?:from|von)\b", start.label)
        if is_from_to and (start.name, start.unit) == (end.name, end.unit):
            old, new = trial.confirmed[start], trial.confirmed[end]
            moved = end.size - start.size if end.is_loss else end.value - start.value
            # Of a rate, the verb tells: "growth slowed from 9% to 4%".
            direction = direction_of(word for word in words_of(start.label) if word != "growth")
            if moved * direction < 0 and start.start < end.start and (not start.is_change or "growth" in trial.words):
                return unsupported(f"From {start.text} to {end.text} is a {move(moved)}.", old, new)
            if old.name == new.name and old.when.year > new.when.year > 0 and not old.when.is_inferred:
                return unsupported(f"{gives(old)}, and {new.text} in {new.when}: the other way round.", old, new)
    return next((finding for finding in trial.trends.values() if finding.verdict == "unsupported"), None)


def not_yet_reported(trial: Hearing) -> Finding | None:
    """A report cannot give the results of a period that ends after its own.

    "Acme returned to profit in fiscal 2025." ← "Annual report 2024\\n\\nWe expect a profit in fiscal 2025."
    """
    assertion = trial.assertion
    is_result = assertion.is_past and measures(assertion.terms) and not assertion.is_opinion
    is_stated = trial.figures and all(finding.verdict == "supported" for finding in trial.figures.values())
    if not is_result or is_stated or len(assertion.times) != 1 or not (assertion.statement.cited and trial.indexes):
        return None
    when, first = assertion.times[0], trial.indexes[0]
    # Something may have happened in a year that is not yet over.
    is_running = not (when.months or assertion.quantities or assertion.trends) and when.year == first.calendar.own.year
    if (
        (when.is_fiscal or when.months)
        and not is_running
        and all(one.calendar.is_ahead(one.calendar.of_claim(when)) for one in trial.indexes)
    ):
        reason = f"[{first.source.n}] reports on {first.calendar.own}, and has no results for {when}."
        return Finding("unsupported", reason, tuple(nearest(assertion.terms, trial.indexes, 1)))
    return None


def among_the_parts(trial: Hearing) -> Finding | None:
    """Which segment is the largest, or the only one to grow, and whether all did, is looked up in the splits.

    "All segments grew in 2024." ← "| Revenue | 2024 | 2023 |\\n|---|---|---|\\n| Pumps | 6 | 5 |\\n| Valves | 3 | 4 |"
    """
    assertion, text = trial.assertion, without_dates(trial.assertion.text)
    said = _AMONG_PARTS.search(text)
    if not said or assertion.quantities or assertion.is_opinion or trial.words & (NEGATIONS | _EXCEPTIONS):
        return None
    word, direction = said[1].lower(), direction_of(words_of(text.replace("shrink", "fall")))
    terms = terms_of(f"{text[: said.start()]} ; {text[said.end() :]}") - trial.companies - terms_of("shrink")
    is_rank = word.endswith(("est", "ing"))
    is_profit = terms & {PROFIT, "profitabl"}
    name = trial.in_full(terms - {REVENUE, PROFIT, "profitabl", "oper"})
    metric, by_growth = metric_terms("operating_income" if is_profit else "revenue"), bool(direction) or "grow" in word
    if bool(name) == (word in ("all", "every", "each")) or not (is_rank or direction or is_profit):
        return None

    def chosen(split: dict[Terms, Value]) -> set[Terms]:
        if is_rank:
            return {(min if word == "smallest" else max)(split, key=lambda part: split[part].amount)}
        way = direction or (-1 if is_loss(text) else 1)
        return {part for part, value in split.items() if (value.amount - by_growth) * way > 0}

    splits = formulas.splits(trial, metric, time_of(assertion.text), by_growth=by_growth)
    splits = [_without_remainders(split) for split in splits]
    splits = [split for split in splits if not name or name in split]
    meant = [split for split in splits if _is_by(said[2].lower(), next(iter(split.values())).inputs[0].passage)]
    splits = meant or splits
    wrong = [chosen(split) ^ ({name} if name else split.keys()) for split in splits]
    if (name and set() in wrong) or (meant and not any(wrong)):
        return supported(*(one for value in splits[wrong.index(set())].values() for one in value.inputs))
    if not wrong or not all(wrong):
        return None
    value = splits[0][min(wrong[0] - {name} or wrong[0], key=sorted)]
    given = value.inputs[0]
    fault = f"is the {word}" if is_rank else "does so too" if name and not wrong[0] <= {name} else "does not"
    return unsupported(f'In {where(given.passage)}, "{given.label}" {fault}: {value.text}.', *value.inputs)


def wrong_office(trial: Hearing) -> Finding | None:
    """The source gives the office to someone else, or the person another office.

    "John Roe is the CEO." ← "Its chief executive is Jane Doe. John Roe is its finance chief."
    """
    indexes = [index for index in trial.indexes if not index.is_anothers(trial.assertion.owner)]
    for claimed in offices.claimed_in(trial.assertion, trial.companies):
        held = [pair for index in indexes for pair in offices.holders(index)]
        theirs = [(one, passage) for one, passage in held if claimed.is_also(one)]
        others = [(one, passage) for one, passage in held if one.office == claimed.office]
        if any(one.office == claimed.office for one, _ in theirs) or offices.is_named_with(claimed, indexes):
            continue
        for one, passage in sorted(others, key=lambda pair: -sum(pair[0].is_also(other) for other, _ in others))[:1]:
            reason = f"{where(passage)} names {one.person} as {one.office}, not {claimed.person}."
            return Finding("unsupported", reason, (passage,))
        for one, passage in theirs[:1]:
            reason = f"{where(passage)} names {one.person} as {one.office}, not as {claimed.office}."
            return Finding("unsupported", reason, (passage,))
    return None


def opinion(trial: Hearing) -> Finding | None:
    """An estimate or a judgement in which nothing failed is neither supported nor marked.

    "Map the suppliers of steel." ← "We map the suppliers of our steel."
    """
    if trial.assertion.kind == "judgement":
        return Finding("unchecked", "This is a judgement, which no source can confirm.")
    findings = trial.figures.values()
    if trial.assertion.kind != "estimate" and not any(one.is_assumed for one in findings):
        return None
    working = "; ".join(one.working for one in findings if one.working)
    assumed = dict.fromkeys(one.reason for one in findings if one.is_assumed and one.reason)
    reason = " ".join(["This is an estimate.", *["Its arithmetic holds."] * bool(working), *assumed])
    return Finding("unchecked", reason, working=working, is_assumed=True)


def other_cause(trial: Hearing) -> Finding | None:
    """The source explains the same thing otherwise: by another cause, the other way round, or with this as its offset.

    "Revenue rose because of tariffs." ← "Revenue rose because of higher prices, partly offset by tariffs."
    """
    if not trial.cause or trial.cause[0] == "same":
        return None
    outcome, passage = trial.cause
    said = {
        "offset": "names this as an offset, not as the cause",
        "reversed": "has cause and effect the other way round",
    }
    reason = f'{where(passage)} {said.get(outcome, "gives another cause")}: "{clip(passage.text, 300)}"'
    return Finding("unsupported", reason, (passage,))


def other_name(trial: Hearing) -> Finding | None:
    """One passage tells the same with another name, and the source knows the claim's name from something else.

    "It sold its old pump plant to Globex." ← "It sold its old pump plant to Initech.\\n\\nWe compete with Globex."
    """
    assertion = trial.assertion
    # An abbreviation or a month may be spelt out or left out in the source.
    spelt = re.sub(r"\b[A-Z]\w?[A-Z.&\d]+\b", "it", without_dates(assertion.text))
    names = proper_terms(spelt) - trial.companies if assertion.language == "en" else NO_TERMS
    rest = frozenset(term for term in assertion.terms - names - trial.companies if not term[-1].isdigit())
    figures = [match.fit.passage for one in trial.figures for match in trial.matches(one) if one.digits > 1]
    near = [*figures, *nearest(assertion.terms, trial.own_sources)] if names else []
    told = [one for one in near if len(rest & one.terms) + 2 * (one in figures) >= max(3, 0.6 * len(rest))]
    if not told or any(names <= one.surroundings | one.index.own_name for one in near if rest & one.terms):
        return None
    passage = told[0]
    absent, others = names - passage.surroundings - passage.index.own_name, passage.names - assertion.terms
    is_known = all(passage.index.has_any(frozenset({name})) for name in absent)
    if passage.table or not (absent and is_known and others - passage.index.own_name):
        return None
    reason = f'{where(passage)} says this without {spelled(absent, assertion.text, " ")}: "{clip(passage.text, 200)}"'
    return Finding("unsupported", reason, (passage,))


def stated_figures(trial: Hearing) -> Finding | None:
    """Every figure and trend holds, and the passages that give them also have the rest of what the claim says.

    "Revenue rose 20% in 2024, driven by pumps." ← "Driven by pumps, sales were up 20% in 2024."
    """
    findings = [*trial.figures.values(), *(trial.trends[one] for one in trial.assertion.trends if one in trial.trends)]
    passages = tuple(dict.fromkeys(passage for one in findings for passage in one.passages))
    if not passages or any(one.verdict != "supported" for one in findings):
        return None
    given = tuple(figure for one in findings for figure in one.given)
    finding = Finding("supported", "", passages, given, "; ".join(one.working for one in findings if one.working))
    doubt = _unproved(trial, finding)
    return replace(finding, verdict="unchecked", reason=f"{FIGURES_HOLD}, but {doubt}.") if doubt else finding


def open_figure(trial: Hearing) -> Finding | None:
    """A figure that was left open leaves its claim open.

    "Revenue was $52bn in 2024." ← "| | 2024 |\\n|---|---|\\n| Revenue | $52 |"
    """
    return next((finding for finding in trial.figures.values() if finding.verdict == "unchecked"), None)


def same_words(trial: Hearing) -> Finding | None:
    """One passage has the claim's words, in their order and in their sense. A long claim may choose one verb freely.

    "Acme depends on a few suppliers." ← "For its castings, Acme depends on only a few suppliers."
    """
    for one in (one for one in trial.likenesses if _has_the_trend(trial, one.passage)):
        is_complete = len(one.absent) <= one.length // 6 and one.absent <= trial.assertion.verbs
        is_as_strong = trial.words & ABSOLUTES <= set(words_of(one.passage.text))
        if (
            is_complete
            and is_as_strong
            and one.is_in_order
            and not (one.is_negated or one.is_only_planned or one.is_unsure)
        ):
            return Finding("supported", passages=(one.passage,))
    # After a label there may stand only names, as in "Grooming: Braun, Venus; Gillette".
    listed = wording.find_list(trial.assertion, trial.own_sources)
    return Finding("supported", passages=(listed,)) if listed else None


def same_cause(trial: Hearing) -> Finding | None:
    """A passage explains the same move of the same thing by the same cause, in whichever order.

    "Pumps drove the rise in revenue." ← "Revenue increased, mainly due to strong demand for pumps."
    """
    outcome, passage = trial.cause or ("", None)
    is_plain = not trial.words & (NEGATIONS | ABSOLUTES | {"but"}) and not trial.figures
    return Finding("supported", passages=(passage,)) if passage and outcome == "same" and is_plain else None


def same_office(trial: Hearing) -> Finding | None:
    """The claim says only who holds an office, and the source agrees.

    "Jen Doe is Acme's CEO." ← "Acme's chief executive is Jennifer A. Doe."
    """
    assertion = trial.assertion
    for claimed in offices.claimed_in(assertion, trial.companies):
        rest = assertion.terms - terms_of(f"{claimed.person} ; name role title") - trial.companies - assertion.verbs
        for one, passage in (pair for index in trial.own_sources for pair in offices.holders(index)):
            if claimed.is_also(one) and one.office == claimed.office and rest <= passage.surroundings:
                return Finding("supported", passages=(passage,))
    return None


def opposite_words(trial: Hearing) -> Finding | None:
    """A passage has the claim's words, but moves the other way, denies it, only plans it, or makes an exception.

    "Acme opened a plant in Lyon." ← "Acme will open a plant in Lyon."
    """
    for one in [] if wording.quotations_in(trial.assertion.text) else trial.likenesses[:1]:
        told, passage = set(words_of(one.passage.text)), one.passage
        is_overstated = trial.words & {"every", "all"} and told & _EXCEPTIONS and not trial.words & _EXCEPTIONS
        counts = {term for term in one.absent if term.isdigit() and len(term) < 3}
        is_miscounted = counts and one.is_in_order and any(term.isdigit() and len(term) < 3 for term in passage.terms)
        is_denied = one.is_negated or (one.is_only_planned and trial.assertion.is_past)
        is_opposed = one.is_reversed or (is_denied and one.is_in_order and not one.absent)
        has_the_rest = not one.absent - {"↑", "↓"} - terms_of("every") - counts - {"ever"}
        is_short = not passage.table and len(passage.terms) < 4 * len(trial.assertion.terms)
        if has_the_rest and is_short and (is_overstated or is_miscounted or (is_opposed and "except" not in told)):
            return Finding("unsupported", f'{where(passage)} says otherwise: "{clip(passage.text, 200)}"', (passage,))
    return None


def nearest_passage(trial: Hearing) -> Finding | None:
    """Shared vocabulary is not enough. The reader gets the nearest passage.

    "Acme pays Globex for search." ← "Globex pays Acme for search."
    """
    if trial.assertion.weighs_up:
        trial.assertion.kind = "judgement"
        return opinion(trial)
    near = nearest(trial.assertion.terms, trial.indexes, 1)
    lead = f" The nearest passage is in {where(near[0])}." if near else ""
    return Finding("unchecked", f"No source says this in nearly the same words.{lead}", tuple(near))


CLAIM_RULES = [
    copied,
    misquoted,
    failed_figure,
    wrong_direction,
    not_yet_reported,
    among_the_parts,
    wrong_office,
    opinion,
    other_cause,
    stated_figures,
    other_name,
    open_figure,
    same_words,
    same_cause,
    same_office,
    opposite_words,
    nearest_passage,
]


def _is_by(part: str, row: Excerpt) -> bool:
    """Whether a row belongs to a split by segment, or by region."""
    axis, words = _AXES.get(part, ("", ""))
    frame = " ".join([*row.table.captions, row.table.lines[0]]) if row.table else ""
    return row.fact.axis == axis if row.fact else bool(words and re.search(words, frame.lower()))


def _without_remainders(split: dict[Terms, Value]) -> dict[Terms, Value]:
    """A line such as "Corporate" is no segment, and its size tells."""
    total = sum(value.inputs[0].size for value in split.values())
    return {part: value for part, value in split.items() if value.inputs[0].size > total / 100}


def _test_trend(trial: Hearing, claimed: Quantity, level: SourceFigure | None = None) -> Finding | None:
    """`level` is the source's figure to which the claim says that something rose or fell."""
    values = [value for value in [*formulas.change(trial, claimed), *formulas.move_to(level, claimed)] if value.amount]
    stated = [] if claimed.since else [fit.given for fit in trial.stated(replace(claimed, unit="percent"))[:1]]
    values += [Value(one.direction, one.text, (one,)) for one in stated if one.direction and one.size]
    exact = [value for value in values if value.is_exact]
    if agreeing := [value for value in exact if value.amount * claimed.direction > 0]:
        # A ratio that "improved" may have gone either way.
        is_plain = claimed.name & {MARGIN, PROFIT, REVENUE} or not trial.words & {"improved", "weakened"}
        return supported(*agreeing[0].inputs) if agreeing == exact and is_plain else None
    may_be_a_rate = trial.words & _OF_A_RATE and not claimed.name & {MARGIN, PROFIT}
    is_qualified = trial.words & NEGATIONS or trial.assertion.is_worked_out or CONSTANT in trial.assertion.terms
    if not exact or may_be_a_rate or is_qualified or claimed.is_guidance:
        return None
    value, first = exact[0], exact[0].inputs[0]
    reason = f'{where(first.passage)} shows a {move(value.amount)} in "{clip(first.label, 60)}": {value.text}.'
    return unsupported(reason, *value.inputs)


def _has_the_trend(trial: Hearing, passage: Excerpt) -> bool:
    """A report says of many things that they rose. For "sales rose" and no more, it must say so of just that."""
    said = terms_of(without_dates(trial.assertion.text)) - trial.companies
    ours = [(said, one.direction) for one in trial.assertion.trends if measures(said) and said <= one.name]
    theirs = filter(None, map(trend_in, read_sentence(passage.text) if ours else ()))
    return not ours or any((one.name - trial.companies, one.direction) in ours for one in theirs)


def _unproved(trial: Hearing, finding: Finding) -> str:
    """What a claim says beyond its figures, if the sources' words near those figures do not bear it out."""
    assertion, index = trial.assertion, finding.passages[0].index
    near = [one for passage in finding.passages for one in [passage, *passage.neighbours(2)]]
    settled = [*trial.figures, *trial.trends]
    known = trial.companies.union(
        *(one.surroundings for one in near), *(one.name | one.context for one in finding.given)
    )
    known = known.union(
        index.abbreviations.spelled_out(known),
        index.abbreviations.abbreviated(known),
        *index.segments.names,
        assertion.verbs,
    )
    rest = assertion.terms.difference(
        known, *(one.name | one.base for one in settled), terms_of("share ; driven ; reflecting")
    )
    rest -= terms_of(assertion.statement.label) - proper_terms(assertion.text)
    others = nearest(assertion.terms, trial.indexes) if rest else []
    rest = min((rest - one.terms for one in others[:3]), key=len, default=rest)
    if causes.explanation_in(assertion.text) and not trial.cause:
        return "the source does not give this cause in these words"
    if rest & assertion.names or len(rest) > _MOST_UNKNOWN_WORDS * bool(assertion.quantities):
        return f'the source does not have "{spelled(rest & assertion.names or rest, assertion.statement.full_text)}"'
    absolutes = trial.words & ABSOLUTES - {"only", "all"} if assertion.quantities else trial.words & ABSOLUTES
    for word in sorted(absolutes - {word for one in near for word in words_of(one.text)}):
        if not _is_first(trial, word, finding.given[0]):
            return f'the source does not say "{word}"'
    verbs = [set(wording_of(text)) & {"pay", "receiv"} for text in (assertion.text, finding.passages[0].text)]
    if not assertion.quantities[1:] and all(verbs) and verbs[0].isdisjoint(verbs[1]):
        return "the source has the payment go the other way"
    undated = [
        given for one, given in trial.confirmed.items() if not (one.when or one.is_comparison or one.is_guidance)
    ]
    if any(
        a.passage.table is b.passage.table is not None and 0 != a.when.year != b.when.year != 0
        for a, b in pairwise(undated)
    ):
        return "they are of different years"
    denials = [any(NEGATIONS.intersection(words_of(one.label)) for one in side) for side in (finding.given, settled)]
    return "only one of the two denies it" * (denials[0] != denials[1])


def _is_first(trial: Hearing, word: str, given: SourceFigure) -> bool:
    """Whether the source calls the measure a record somewhere, or its splits of revenue bear out "largest"."""
    if word == "record":
        records = re.findall(r"(?i)\brecord [^.\n]{0,40}", given.passage.index.source.text)
        return any(measures(terms_of(words)) & trial.assertion.terms for words in records)
    is_rank = word in ("largest", "biggest", "fastest")
    splits = formulas.splits(trial, metric_terms("revenue"), given.when, by_growth=word == "fastest") if is_rank else []
    firsts = (max(split, key=lambda name: split[name].amount) for split in splits)
    return any(name <= trial.assertion.terms | given.name for name in firsts)

"""The rules for one figure of a claim, in order. The first that has an answer decides.

Each docstring ends with an example, as "claim" ← "source", which a test runs.
"""

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from briefroom.evidence.calculations import calculation_in
from briefroom.evidence.check import formulas
from briefroom.evidence.check.findings import (
    Finding,
    as_said,
    correction,
    first_finding,
    gives,
    move,
    supported,
    unsupported,
    what,
    where,
    written_like,
)
from briefroom.evidence.check.formulas import Value
from briefroom.evidence.check.index import Excerpt, SourceFigure, nearest
from briefroom.evidence.check.matching import WHOLE, Case, FigureMatch, Fit, same_unit
from briefroom.evidence.check.quantities import Quantity
from briefroom.evidence.check.sums import Sum, calculated_sum, written_sums
from briefroom.evidence.check.terms import (
    ADJUSTED,
    BASES,
    COST,
    MARGIN,
    OPPOSITES,
    PROFIT,
    measures,
    metric_of,
    terms_of,
)
from briefroom.text.words import clip

# Numbers that a sum needs no source for: quarters, weeks, days, per cent and scales.
_CONSTANTS = (1, 2, 3, 4, 12, 52, 100, 365, 1e3, 1e6, 1e9)
# No statement has a line for these, and analysts add them up in several ways.
_SUMS = ("total_debt", "net_debt", "ebitda", "free_cash_flow", "working_capital")
_MOST_PASSAGES = 200


@dataclass(eq=False)
class Trial(Case):
    """A case with the findings on its figures."""

    confirmed: dict[Quantity, SourceFigure] = field(default_factory=dict)
    """Each figure of the claim that a source states, with the source's."""
    derived: dict[Quantity, Value] = field(default_factory=dict)
    carried: Sequence[float] = ()
    """What the sums just before it came to. A calculation may go on over several lines."""

    def worked_out(self, claimed: Quantity) -> Iterator[Value]:
        stated = {one: Value.of(given) for one, given in self.confirmed.items()}
        return formulas.worked_out(self, claimed, stated | self.derived if claimed.unit == "multiple" else stated)

    @cached_property
    def sums(self) -> list[Sum]:
        return written_sums(self.assertion.text, self.assertion.language)

    @cached_property
    def figures(self) -> dict[Quantity, Finding]:
        """Amounts are tried first, since a change or a share may follow from them."""
        found = {}
        for claimed in sorted(
            self.assertion.quantities, key=lambda one: (one.is_change, one.unit == "multiple", one.unit == "percent")
        ):
            found[claimed] = finding = first_finding(FIGURE_RULES, self, claimed)
            if finding.verdict == "supported" and len(finding.given) == 1:
                self.confirmed[claimed] = finding.given[0]
        for claimed in (one for one, finding in found.items() if finding.rule == "unsettled"):
            found[claimed] = _beside_another(self, claimed) or found[claimed]
        return {claimed: found[claimed] for claimed in self.assertion.quantities}


def by_working(trial: Trial, claimed: Quantity) -> Finding | None:
    """A sum of the sentence's or of the calculator's is done again. Its inputs are in a source, or are assumptions.

    "Sales per store were $2.5m." ← "calculation: 50m / 20 = 2,500,000" ← "Sales were $50m. It has 20 stores."
    """
    for one in trial.sums:
        if one.result and one.result.start == claimed.start:
            amount = one.amount * (100 if claimed.unit == "percent" and abs(one.amount) < claimed.size / 10 else 1)
            wrong = Finding("unsupported", f"{one.text} is {written_like(amount, claimed)}, not {claimed.text}.")
            return _by_inputs(trial, claimed, one) if one.gives(claimed) else wrong
        if any(term.start == claimed.start for term in one.inputs) and not trial.confirming(claimed):
            if claimed.unit == "number" and claimed.size in _CONSTANTS:
                return Finding("supported")
            if source := _source_of(trial, claimed):
                return supported(source)
    for index in trial.indexes:
        if calculation := calculation_in(index.source):
            one = calculated_sum(*calculation, claimed)
            if one.gives(claimed) and claimed.direction * one.amount >= 0:
                finding = _by_inputs(trial, claimed, one)
                return replace(finding, passages=(*finding.passages, *index.passages[:1]))
    return None


def same_fact(trial: Trial, claimed: Quantity) -> Finding | None:
    """A source states the figure for the same thing, period and basis, and no line that fits better says otherwise.

    "Sales reached $4.2bn in FY24." ← "In 2024, revenue was $4,213 million."
    """
    fit = trial.confirming(claimed)
    return supported(fit.given) if fit else None


def by_formula(trial: Trial, claimed: Quantity) -> Finding | None:
    """The formula that the sentence names gives the figure.

    "The net margin was 10% in 2024." ← "In 2024, revenue was $50m. Net income was $5m in 2024."
    """
    for value in trial.worked_out(claimed):
        if _agrees(claimed, value, min(_rounding(claimed, value) / 2, claimed.size / 25)):
            trial.derived[claimed] = value
            return supported(*value.inputs, working=f"{value.text} = {written_like(value.amount, claimed)}")
    return None


def supposed(trial: Trial, claimed: Quantity) -> Finding | None:
    """What an estimate assumes or foresees needs no source, unless it is put as the result of a reported period.

    "We estimate that pumps could add $9m." ← "Revenue was $50m."
    """
    if claimed not in trial.assertion.supposed:
        return None
    is_conditional = re.search(r"(?i)\b(?:if|would|could|had)\b", trial.assertion.text)
    is_result = claimed.when.year and not claimed.is_guidance and not is_conditional
    return None if is_result and trial.contradicting(claimed) else Finding("unchecked", is_assumed=True)


def other_value(trial: Trial, claimed: Quantity) -> Finding | None:
    """A source gives another value for the very thing, period and basis.

    "Adjusted EBIT was $1,680m in 2023." ← "Adjusted EBIT was $1,608m in 2023."
    """
    stated = [fit for fit in trial.contradicting(claimed)[:20] if not trial.is_outweighed(claimed, fit)]
    # "Over $60m in two years" is a round figure of a text, and says little against a figure that is printed too.
    stated = [fit for fit in stated if not (fit.given.hedge in ("over", "under") and _likeliest(trial, claimed))]
    if not stated or any(claimed.allows(fit.given.value, fit.given.step / 2) for fit in stated):
        return None
    given, mistaken = stated[0].given, _likeliest(trial, claimed)
    if any(_may_be_meant(trial, claimed, match) for match in trial.matches(claimed)):
        return None
    # A sentence that names no metric may be about another side of the same event: the price, and not the proceeds.
    is_loose = not (measures(claimed.name) or given.passage.table or given.passage.fact)
    if is_loose and mistaken and not (mistaken.fit.missing or set(mistaken.clashes) - {"role"}):
        return None
    reason = f"{gives(given)}, not {as_said(claimed)}"
    if mistaken and mistaken.fit.given is given:
        reason += ": the scale differs"
    elif mistaken and "scale" not in mistaken.clashes and (claimed.digits > 2 or mistaken.fit.is_exact):
        reason += f". That figure is for {what(mistaken.fit.given)}" * (not claimed.is_worded)
    amount = given.size * (given.direction or 1) if given.is_change and given.value > 0 else given.value
    is_alike = len({claimed.currency, given.currency} - {None}) < 2 and given.has_scale
    right = correction(claimed, amount, trial.assertion.language) if is_alike else None
    return replace(unsupported(f"{reason}.", given), correction=right)


def other_result(trial: Trial, claimed: Quantity) -> Finding | None:
    """The formula that the sentence names, on lines of exactly those names, gives something else.

    "Revenue grew 30% in 2024." ← "Revenue was $50m in 2023 and $60m in 2024."
    """
    if (
        trial.assertion.is_worked_out
        or claimed.name == {MARGIN}
        or "cover" in claimed.name
        or claimed.is_range_end
        or (claimed.is_comparison and not claimed.when.year)
    ):
        return None
    values, margin = (
        list(trial.worked_out(claimed)),
        max(claimed.step, claimed.size / (50 if claimed.digits > 2 else 25)),
    )
    is_near = any(_agrees(claimed, one, margin + min(_rounding(claimed, one), claimed.size / 5)) for one in values)
    is_unscaled = any(not given.has_scale and given.unit != "percent" for one in values for given in one.inputs)
    is_near |= is_unscaled and any(claimed.allows(one.amount * by) for one in values for by in (1e3, 1e6, 1e9))
    # A share of many times the whole, or a margin of over 100%, rests on a wrong line.
    most = 100 if MARGIN in claimed.name and not claimed.is_change else 1000 if claimed.base else math.inf
    sound = (one for one in values if one.is_exact and one.amount <= most and not (claimed.base and one.amount < -most))
    if ADJUSTED in claimed.name:
        sound = (one for one in sound if any(ADJUSTED in given.name for given in one.inputs))
    if is_near or not (value := next(sound, None)):
        return None
    lines = " and ".join(dict.fromkeys(f'"{clip(one.label, 50)}"' for one in value.inputs))
    working = f"{value.text} = {written_like(value.amount, claimed)}"
    reason = f"By {lines} in {where(value.inputs[0].passage)}, it is {working}, not {as_said(claimed)}."
    right = correction(claimed, value.amount, trial.assertion.language)
    return replace(unsupported(reason, *value.inputs), working=working, correction=right)


def other_sense(trial: Trial, claimed: Quantity) -> Finding | None:
    """The source has the figure under that name, but as guidance, or for another period, basis, scale or direction.

    "Acme delivered EPS of $0.70 in 2025." ← "Acme expects EPS of $0.70 in 2025."
    """
    matches = trial.matches(claimed)
    has_no_other = all(match.clashes or match.fit.missing or not match.fit.shared for match in matches)
    for match in (match for match in matches if match.clashes):
        fit = replace(match.fit, missing=match.fit.missing - BASES, extra=match.fit.extra - BASES)
        is_guidance = "guidance" in match.clashes
        may_lack_words = has_no_other and (claimed.digits > 2 or is_guidance or match.clashes == ("direction",))
        may_have_more = is_guidance and claimed.digits > 1 and not fit.passage.table
        is_close = (may_lack_words or not fit.unsure) and (
            may_have_more or not fit.extra or trial.is_verbatim(fit.given)
        )
        if is_close and trial.is_named(claimed, fit) and (reason := _clash(trial, claimed, match)):
            return unsupported(reason, fit.given)
    return None


def other_line(trial: Trial, claimed: Quantity) -> Finding | None:
    """A figure of three digits or more stands in the source only for another metric or another segment.

    "Capex was $718m." ← "Cost of sales was $718m."
    """
    if claimed.digits < 3 or claimed.is_change or claimed.base or trial.assertion.is_worked_out:
        return None

    def is_elsewhere(fit: Fit) -> bool:
        if (
            fit.given.name - measures(fit.given.name)
            and fit.given.name <= trial.assertion.terms
            and trial.assertion.quantities[1:]
        ):
            return False
        if trial.better_beside(claimed, fit):
            return True
        ours, theirs, segments = metric_of(claimed.name), metric_of(fit.given.name), fit.passage.index.segments.names
        is_other_segment = any(one <= fit.missing for one in segments) and any(one <= fit.extra for one in segments)
        lacking = {term[:4] for term in fit.missing & trial.assertion.names} - {term[:4] for term in fit.passage.terms}
        is_other_name = lacking and fit.extra & fit.passage.names and not fit.passage.table
        is_other_segment |= (
            bool(WHOLE.search(claimed.label)) and fit.is_of_a_part and not WHOLE.search(fit.passage.text)
        )
        is_opposite = any(fit.missing & (one | other) for one, other in OPPOSITES)
        return (
            is_other_segment
            or is_opposite
            or bool(is_other_name)
            or bool(ours and theirs and ours != theirs and ours not in _SUMS)
        )

    fits = [match.fit for match in trial.matches(claimed) if "scale" not in match.clashes]
    if fits and all(map(is_elsewhere, fits)):
        given = fits[0].given
        return unsupported(f"In {where(given.passage)}, {given.text} is for {what(given)}.", given)
    return None


def no_source(trial: Trial, claimed: Quantity) -> Finding | None:
    """No source has the figure, or anything from which it could have been worked out.

    "Acme has 900 trucks." ← "Acme builds pumps."
    """
    is_somewhere = any(
        "scale" not in one.clashes or (not one.fit.given.has_scale and (one.fit.shared or claimed.digits > 3))
        for one in trial.matches(claimed)
    )
    found = (passage for index in trial.indexes for passage in index.with_number(claimed)[:_MOST_PASSAGES])
    is_somewhere = is_somewhere or any(_may_hide(trial, claimed, passage) for passage in found)
    is_rough = claimed.is_worded or (claimed.unit == "multiple" and (claimed.digits < 2 or claimed.text[0].isalpha()))
    is_somewhere |= any(claimed.allows(amount * by) for amount in trial.carried for by in (1, 100, 1e3, 1e6))
    is_somewhere |= claimed.unit == "number" and claimed.size in _CONSTANTS and "=" in trial.assertion.text
    if is_somewhere or is_rough or trial.assertion.is_worked_out:
        return None
    name = trial.name_of(claimed) | claimed.base
    near = nearest(name or trial.assertion.context, trial.indexes)
    names = [name, name - measures(name), *(frozenset({term}) for term in measures(name))]
    related = {one for passage in near for one in passage.quantities if not one.is_change}
    related |= {fit.given for part in names for fit in trial.named(part, claimed)[:2]}
    is_ratio = claimed.is_change or claimed.unit in ("percent", "points", "multiple")
    is_sum = (
        claimed.times[1:] or metric_of(name) in _SUMS or re.search(r"(?i)\btotal|average| and |\badded", claimed.label)
    )
    may_be_derived = bool(is_ratio or is_sum or claimed.hedge) and len(related) > 1
    may_be_derived |= bool(is_sum) and any(index.source.facts for index in trial.indexes)
    may_be_from_a_table = is_ratio and any(
        ((near or metric_of(name)) and one.line_terms) or one.source.facts or one.has_loose_cells
        for one in trial.indexes
    )
    is_finer = any(same_unit(claimed, one) and claimed.allows(one.value, one.step / 2) for one in related)
    if may_be_derived or may_be_from_a_table or is_finer:
        return None
    cited = ", ".join(f"[{index.source.n}]" for index in trial.indexes) if trial.assertion.statement.cited else ""
    reason = f"{claimed.text} is not in {cited}." if cited else f"No source has {claimed.text}."
    return Finding("unsupported", reason, tuple(near[:1]))


def unsettled(trial: Trial, claimed: Quantity) -> Finding | None:
    """Anything else is left open, with the nearest passage.

    "The pump division's revenue was $155m." ← "The valve division lost two customers and its revenue fell to $155m."
    """
    if not (match := _likeliest(trial, claimed)):
        near = nearest(claimed.name | claimed.base, trial.indexes, 1)
        return Finding("unchecked", f"No source states {claimed.text}, and code could not work it out.", tuple(near))
    given = match.fit.given
    reason = f"{gives(given)}, which may not be the same thing."
    if "scale" in match.clashes and not given.has_scale:
        reason = f"{where(given.passage)} has {given.text}, but does not say in which unit."
    return Finding("unchecked", reason, (given.passage,), (given,))


FIGURE_RULES = [
    by_working,
    same_fact,
    by_formula,
    supposed,
    other_value,
    other_result,
    other_sense,
    other_line,
    no_source,
    unsettled,
]


def _beside_another(trial: Trial, claimed: Quantity) -> Finding | None:
    """A figure that stands beside another of the claim's, which is confirmed, is there by no chance."""
    for match in trial.matches(claimed) if trial.confirmed and not claimed.is_worded else ():
        fit, given = match.fit, match.fit.given
        near = [given.passage, *given.passage.neighbours(1)]
        is_beside = any(one.passage in near and one is not given for one in trial.confirmed.values())
        doubts = set(match.clashes) - {"period" if given.when.is_inferred else "", "role"}
        # A verb that is not known may say the opposite of a fall.
        is_alike = (
            not doubts and claimed.direction * given.direction >= 0 and (claimed.direction or not _is_a_fall(given))
        )
        names = fit.missing.difference(*(one.surroundings for one in near))
        is_other_metric = metric_of(claimed.name) and metric_of(given.name) not in ("", metric_of(claimed.name))
        if is_beside and is_alike and not (names or is_other_metric or trial.better_beside(claimed, fit)):
            return supported(given)
    return None


def _is_a_fall(given: SourceFigure) -> bool:
    return given.is_change and given.direction < 0


def _may_hide(trial: Trial, claimed: Quantity, passage: Excerpt) -> bool:
    """Whether the figure stands there among other words, as a cell on a line of its own, or taken for a name."""
    digits = re.sub(r"[^\d,.]", "", claimed.text)
    if any(same_unit(claimed, given) and claimed.allows(given.value) for given in passage.quantities):
        return True
    is_written = re.search(rf"(?<![\d,.]){re.escape(digits)}(?![,.]?\d)", passage.text)
    if passage.is_only_a_number:
        return claimed.digits > 2 or bool(is_written and passage.index.has_loose_cells)
    return bool(is_written and claimed.unit == "number" and passage.terms & trial.name_of(claimed) - trial.companies)


def _likeliest(trial: Trial, claimed: Quantity) -> FigureMatch | None:
    """The figure that the writer probably saw. One of few digits turns up by chance, and needs a word in common."""
    return next((match for match in trial.matches(claimed) if match.fit.shared or claimed.digits > 2), None)


def _clash(trial: Trial, claimed: Quantity, match: FigureMatch) -> str:
    """Why the figure is not the claim's; nothing if the source leaves that in doubt."""
    given, clashes = match.fit.given, match.clashes
    is_by_chance = (claimed.digits < 2 or "scale" in clashes) and len(set(clashes) - {"role"}) > 1
    if ("role" in clashes and "guidance" not in clashes) or is_by_chance:
        return ""
    names_a_metric = measures(claimed.name) != {MARGIN} or metric_of(claimed.name)
    match clashes:
        case ("company", *_):
            return f"{gives(given)}, but that is another company's."
        case _ if "guidance" in clashes and not claimed.is_guidance and ("period" not in clashes or claimed.digits > 2):
            return f"{where(given.passage)} gives {given.text} as guidance or a plan, not as a result."
        case ("currency",):
            return f"{gives(given)}: in {given.currency}, not in {claimed.currency}."
        case ("scale",) if given.has_scale:
            return f"{gives(given)}, not {claimed.text}: the scale differs."
        case ("basis",) if ADJUSTED in claimed.name - given.name and claimed.digits > 2:
            return f"{gives(given)}, as reported and not adjusted."
        case ("basis",) if names_a_metric and (bases := given.name & BASES - claimed.name):
            return f"{gives(given)}, but {'adjusted' if ADJUSTED in bases else 'organic'}, and not as reported."
        case ("period",) if not given.when.is_inferred:
            return f"{gives(given)}, not in {trial.when(claimed.when, given)}."
        case ("limit",) if given.hedge in ("over", "under"):
            return f"{where(given.passage)} says {given.hedge} {given.text}."
        case ("direction",) if claimed.direction * given.direction < 0:
            return (
                f"{gives(given)}"
                + f", after a {move(given.direction)}." * (not given.is_change)
                + "." * given.is_change
            )
        case ("direction",):
            return f"{gives(given)}: a {'loss' if given.value < 0 else 'profit'}."
    return ""


def _rounding(claimed: Quantity, value: Value) -> float:
    """How far the rounding of a formula's inputs may have moved its result."""
    share = sum(one.step / one.size / 2 for one in value.inputs if one.size)
    if not claimed.is_change:
        return share * abs(value.amount)
    if claimed.unit == "percent":
        return share * (100 + abs(value.amount))
    return 0 if value.inputs[2:] else share * value.inputs[0].size


def _agrees(claimed: Quantity, value: Value, slack: float) -> bool:
    is_signed = claimed.value < 0 or claimed.unit == "percent"
    sign = claimed.direction if claimed.is_change else claimed.value * is_signed
    return sign * value.amount >= 0 and claimed.allows(value.amount, slack)


def _source_of(trial: Trial, wanted: Quantity) -> SourceFigure | None:
    """An input of a sum, at any scale. One of few digits needs a word in common with the claim."""
    about = trial.assertion.terms | trial.assertion.context
    found = [
        (len(about & (given.name | given.context)), given)
        for index in trial.everything
        if not calculation_in(index.source)
        for passage in index.with_number(wanted)[:_MOST_PASSAGES]
        for given in passage.quantities
        if any(wanted.allows(given.value / by) for by in (1, 1e3, 1e6, 1e9, 100 if given.unit == "percent" else 1))
    ]
    shared, best = max(found, key=lambda pair: pair[0], default=(0, None))
    is_only_one = len(found) == 1 and wanted.unit != "percent"
    return best if shared or wanted.digits > 2 or is_only_one else None


def _by_inputs(trial: Trial, claimed: Quantity, one: Sum) -> Finding:
    """A sum that holds is as good as its inputs. One may be an earlier result of the calculator."""
    earlier = [found for index in trial.everything if (found := calculation_in(index.source)) and found[0] != one.text]
    inputs = list(one.inputs)
    for expression, result in reversed(earlier):
        if used := next((term for term in inputs if term.digits > 1 and term.allows(result)), None):
            inputs = [*(term for term in inputs if term is not used), *calculated_sum(expression, result, used).inputs]
    supposed = {term.start for term in trial.assertion.supposed if term.is_assumed}
    inputs = [term for term in inputs if term.unit != "number" or term.size not in _CONSTANTS]
    sources = [None if term.start in supposed and one in trial.sums else _source_of(trial, term) for term in inputs]
    assumed = ", ".join(term.text for term, source in zip(inputs, sources, strict=True) if not source)
    given, working = [source for source in sources if source], f"{one.text} = {claimed.text}"
    if assumed or not given:
        return Finding("unchecked", f"It assumes {assumed}." * bool(assumed), working=working, is_assumed=True)
    about = trial.assertion.terms | trial.assertion.context
    if measures(claimed.name) and all(about.isdisjoint(source.name | source.context) for source in given):
        reason = f"The sum holds, but {gives(given[0])}, which the claim does not name."
        return Finding("unchecked", reason, (given[0].passage,), working=working)
    return supported(*given, working=working)


def _may_be_meant(trial: Trial, claimed: Quantity, match: FigureMatch) -> bool:
    """The claim leaves open what "Globex's $3m" or "costs" measure, or if what was "added" is a change or a level."""
    own = measures(match.fit.given.name)
    is_other_named = not match.clashes and own and own <= trial.assertion.terms and not own & measures(claimed.name)
    lead = trial.assertion.text[: claimed.start]
    around = claimed.context | terms_of(trial.assertion.statement.label)
    is_of_its_label = not match.clashes and not match.fit.missing and match.fit.given.name & around - own - claimed.name
    is_earned = not match.clashes and " earned " in lead and PROFIT in own
    is_added = match.clashes in ((), ("role",)) and lead.endswith((" added ", " adds ", " adding ", " contributed "))
    is_some_cost = not match.clashes and claimed.name - trial.companies == {COST} and claimed.digits > 2
    is_like_for_like = "like-for-like" in lead.lower() and terms_of("comparable") <= match.fit.given.name
    is_anothers = is_other_named and lead.endswith(("'s ", "’s "))
    return bool(is_anothers or is_added or is_earned or is_of_its_label or is_some_cost or is_like_for_like)

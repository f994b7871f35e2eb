"""Figures that no source states, but that follow from ones that they do: growth, margins, shares, sums, differences."""

from collections.abc import Sequence
from decimal import Decimal

from briefroom.evidence.check.amounts.changes import changes
from briefroom.evidence.check.amounts.matching import AmountVerdict
from briefroom.evidence.check.amounts.operands import FREE_CASH, Sum, find_operands
from briefroom.evidence.check.amounts.parts import left_out_of_sum
from briefroom.evidence.check.amounts.quantities import accepted_range
from briefroom.evidence.check.amounts.sums import margin_changes, over_years, own_parts, per_head, ratios, totals
from briefroom.evidence.check.assertions import Assertion
from briefroom.evidence.check.language import cues
from briefroom.evidence.check.language.terms import spelled
from briefroom.evidence.check.lookup.index import Found, SourceIndex
from briefroom.evidence.check.reading.mentions import Mention
from briefroom.text.figures import write_amount, write_percent


def derive(
    claimed: Mention, assertion: Assertion, indexes: Sequence[SourceIndex], stated: list[Found]
) -> AmountVerdict | None:
    """`stated` holds the claim's other figures, as the sources give them. None if no sum applies."""
    is_plain = claimed.figure.kind == "number" and claimed.role != "change" and claimed.measure != FREE_CASH
    if is_plain and not any(
        cue.search(assertion.statement.full_text) for cue in (cues.SUM, cues.GAP, cues.TIMES, cues.MEAN, cues.PER_HEAD)
    ):
        return None
    operands = find_operands(claimed, assertion, indexes, stated)
    sums = list(changes(claimed, assertion, operands, stated) if claimed.role == "change" else ())
    sums += ratios(claimed, assertion, operands)
    sums += per_head(claimed, operands)
    sums += margin_changes(claimed, assertion, operands)
    sums += over_years(claimed, assertion, operands)
    sums += totals(claimed, assertion, operands)
    sums += own_parts(claimed, stated)
    doubtful = None
    for one in (one for one in sums if _agrees(claimed, one)):
        working = f"{one.working} = {_written(claimed, one)}"
        if not (left_out := left_out_of_sum(claimed, assertion, one.operands)):
            return AmountVerdict("supported", "", list(one.operands), working)
        words = spelled(left_out, assertion.statement.full_text)
        reason = f"[{one.operands[0].n}] gives {working}, but does not say that this is for {words}."
        doubtful = doubtful or AmountVerdict("unchecked", reason, list(one.operands))
    if doubtful:
        return doubtful
    if not sums:
        return None
    first = sums[0]
    reason = f"[{first.operands[0].n}] gives {first.working} = {_written(claimed, first)}, not {_claimed(claimed)}."
    return AmountVerdict("unsupported", reason + _in_points(claimed, first), list(first.operands))


def _in_points(claimed: Mention, change: Sum) -> str:
    """The hint for one who wrote "up 2%" of a margin that went from 40% to 42%."""
    rates = [found.mention.value for found in change.operands if found.mention.figure.kind == "percent"]
    low, high = accepted_range(claimed)
    is_slip = claimed.figure.kind == "percent" and len(rates) == 2 and low <= abs(rates[0] - rates[1]) <= high
    return f" The change is {abs(rates[0] - rates[1])} percentage points." if is_slip else ""


def _claimed(claimed: Mention) -> str:
    if claimed.span:
        return f'"{claimed.written}"'
    moved = {1: "a rise of ", -1: "a fall of "}.get(claimed.direction, "") if claimed.role == "change" else ""
    return moved + claimed.written


def _written(claimed: Mention, one: Sum) -> str:
    if claimed.figure.kind == "number":
        return write_amount(one.result, claimed.currency)
    written = write_percent(one.result, decimals=max(1, -int(claimed.step.as_tuple().exponent)))
    return written.replace("%", " points") if claimed.figure.kind == "points" else written


def _agrees(claimed: Mention, one: Sum) -> bool:
    low, high = accepted_range(claimed)
    # The operands were rounded too, which may tip the result into the next digit.
    blur = max((found.mention.step / found.mention.size for found in one.operands if found.mention.size), default=0)
    reach = (
        (100 + abs(one.result)) if claimed.figure.kind == "percent" and claimed.role == "change" else abs(one.result)
    )
    if claimed.figure.kind == "points":
        blur, reach = Decimal(1), claimed.step
    slack = Decimal(0) if claimed.span else min(blur * reach, claimed.step / 4)
    sign = -1 if claimed.figure.number < 0 else claimed.direction if claimed.role == "change" else claimed.sign
    return low - slack <= abs(one.result) <= high + slack and not (one.signed and sign * one.result < 0)

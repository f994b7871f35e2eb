"""How two figures compare: in size, in kind and in the words beside them."""

from decimal import Decimal

from briefroom.evidence.check.reading.mentions import Mention

_LOOSEST = Decimal("0.1")
_FURTHEST_PAST_A_BOUND = Decimal("0.25")
_LARGE = 1000
_DISTINCT = 99
_DOLLARS = frozenset({"CAD", "AUD", "NZD", "SGD", "HKD", "TWD", "MXN"})


def accepted_range(claimed: Mention) -> tuple[Decimal, Decimal]:
    """The sizes of which the claimed figure is an honest rounding."""
    if claimed.span:
        return claimed.span
    size, step = claimed.size, claimed.step
    last_digit = Decimal(1).scaleb(int(size.normalize().as_tuple().exponent)) if size else step
    whole = claimed.figure.number == claimed.figure.number.to_integral_value() and "." not in claimed.figure.text
    round_step = max(step, last_digit) if whole else step
    if claimed.hedge in ("over", "under"):
        reach = max(min(round_step, size / 2), size * _FURTHEST_PAST_A_BOUND if whole else step)
        return (size, size + reach) if claimed.hedge == "over" else (size - reach, size)
    slack = step / 2
    # 164,000 is plainly rounded; 400 is not, unless it says "about".
    if claimed.hedge or (round_step >= step * 1000 and size >= round_step * 10):
        slack = max(slack, min(round_step / 2, size * _LOOSEST), size / 100 if claimed.hedge else slack)
    elif round_step >= step * 100 and size >= round_step * 10:
        slack = max(slack, min(round_step / 2, size / 200))
    if whole and claimed.figure.kind == "number":
        slack = min(slack, size * _LOOSEST)
    if claimed.hedge in ("nearly", "just_over"):
        reach = min(slack * 2, max(size * _LOOSEST, step))
        return (size - reach, size + min(step / 2, slack)) if claimed.hedge == "nearly" else (size, size + reach)
    return size - slack, size + slack


def has_size(claimed: Mention, given: Mention, scales: tuple[int, ...] | None = None) -> bool:
    low, high = accepted_range(claimed)
    size = abs(given.figure.value)
    # A table's "in thousands" does not apply to its percentages.
    own = given.scales if claimed.figure.kind == "number" else ()
    return any(low <= size.scaleb(scale) <= high for scale in scales or own or (0,))


def has_digits(claimed: Mention, given: Mention) -> bool:
    """The same size, but for a factor of a thousand or more."""
    return has_size(claimed, given, (-12, -9, -6, -3, *(given.scales[:1] or ()), 0, 3, 6, 9, 12))


def same_kind(claimed: Mention, given: Mention) -> bool:
    """Both are percentages, or both money, or both counts."""
    if (claimed.is_share and given.role == "change") or (claimed.span and claimed.role == "change" != given.role):
        return False
    if claimed.figure.kind != given.figure.kind:
        return claimed.figure.kind != "number" and given.figure.kind == "number" and given.may_be_percent
    if claimed.figure.kind != "number":
        return True
    if given.row is not None or (not given.currency and given.scales[0] and given.measure):
        return True
    return bool(claimed.currency) == bool(given.currency) or (not claimed.currency and claimed.size >= 10_000)


def same_currency(claimed: Mention, given: Mention) -> bool:
    if not claimed.currency or not given.currency or claimed.currency == given.currency:
        return True
    # A bare $ may be any dollar, and a bare ¥ the yuan, but the claim may not make it a specific one.
    written = claimed.figure.text
    bare_dollar = "$" in written and "US" not in written and claimed.currency == "USD"
    return (bare_dollar and given.currency in _DOLLARS) or ("¥" in written and given.currency == "CNY")


def is_distinctive(claimed: Mention) -> bool:
    """It has so many digits that a source is unlikely to hold it by chance."""
    low, high = accepted_range(claimed)
    return (high - low) * _DISTINCT <= low and len(claimed.figure.number.normalize().as_tuple().digits) >= 3


def could_stand_for(claimed: Mention, given: Mention) -> bool:
    """It is the same kind of figure, for the same time."""
    return (
        same_kind(claimed, given)
        and (claimed.role == "change") == (given.role == "change")
        and not claimed.when.clashes(given.when)
        and (claimed.earlier == given.earlier or bool(claimed.when.years and given.when.years))
        and given.is_loose_count <= (claimed.noun == given.noun != "")
    )


def overlap(claimed: Mention, given: Mention) -> float:
    """The share of the claim's topic that stands beside the figure. What is only nearby counts half."""
    beside, nearby = claimed.topic & given.label, (claimed.topic & given.context) - given.label
    return (len(beside) + len(nearby) / 2) / len(claimed.topic) if claimed.topic else 0


def is_no_accident(claimed: Mention, given: Mention) -> bool:
    """The figure has many digits, or it is a large one that the source has exactly."""
    return is_distinctive(claimed) or (claimed.size == given.size >= _LARGE and claimed.figure.kind == "number")

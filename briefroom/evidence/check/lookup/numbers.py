"""Finds the passages that have a number's digits, at whatever scale."""

import math
from bisect import bisect_left, bisect_right
from collections.abc import Iterable

from briefroom.text.patterns import lazy

_DIGITS = lazy(r"[0-9]+(?:[.,'’\u00a0\u202f\u2009][0-9]+)*")
_SPACED_DIGITS = lazy(r"(?<![0-9])[0-9]{1,3}(?: [0-9]{3}){1,6}(?:,[0-9]+)?")
_NO_SEPARATORS = str.maketrans("", "", ".,'’ \u00a0\u202f\u2009")


class NumberIndex:
    def __init__(self, written: Iterable[tuple[int, str]], spelled: Iterable[tuple[int, int]], *, spaced: bool) -> None:
        """Takes passages and numbers in words, each with its place. With `spaced`, 1 234 may be one number."""
        patterns = (_DIGITS, _SPACED_DIGITS) if spaced else (_DIGITS,)
        pairs = [
            (float("0." + digits.translate(_NO_SEPARATORS).lstrip("0")[:17]), at)
            for at, text in written
            for pattern in patterns
            for digits in pattern.findall(text)
        ]
        pairs += [(_leading_digits(value), at) for at, value in spelled]
        pairs.sort()
        self._digits, self._places = [digits for digits, _ in pairs], [at for _, at in pairs]

    def between(self, low: float, high: float) -> set[int]:
        if low <= 0 or high >= low * 10:
            return set(self._places)
        first, last = _leading_digits(low), _leading_digits(high)
        start, end = bisect_left(self._digits, first - 1e-12), bisect_right(self._digits, last + 1e-12)
        if first <= last:
            return set(self._places[start:end])
        return set(self._places[start:] + self._places[bisect_left(self._digits, 0.1) : end])


def _leading_digits(number: float) -> float:
    """From 0.1 up to 1: the same for 391,035 and 391.035 billion."""
    return number / 10 ** (math.floor(math.log10(number)) + 1) if number else 0.0

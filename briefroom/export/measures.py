"""How much room text and tables take, estimated without knowing the font."""

import unicodedata

from briefroom.document.inline import plain
from briefroom.export.layout import Table

LONGEST_WORD = 16
"""In font sizes. A column does not grow for a longer one, which is broken instead."""
_SMALLEST_FONT, _PADDING, _BOLD = 5, 1.6, 1.08


def ems(text: str) -> float:
    """About how wide the text is in a sans-serif font, in font sizes."""
    return sum(map(_ems, text))


def _ems(character: str) -> float:
    if character.isascii():
        return (
            0.3 if character in " .,:;'!|[]()-fijlrtI" else 0.72 if character.isupper() or character in "mw%" else 0.56
        )
    return 1 if unicodedata.east_asian_width(character) in "WF" else 0.6


def table_font(table: Table, width: float, size: float) -> float:
    """The size, at most `size`, at which no word or figure of a table this many points wide has to break."""
    return max(_SMALLEST_FONT, min(size, int(2 * width / sum(least for least, _ in _column_needs(table))) / 2))


def column_shares(table: Table, width: float) -> list[float]:
    """The part of a table that each column takes, when it is `width` font sizes wide. The widest give way first."""
    needs = _column_needs(table)
    cap = min(width, max(most for _, most in needs))
    while cap > 1 and sum(max(least, min(most, cap)) for least, most in needs) > width:
        cap -= 0.25
    widths = [max(least, min(most, cap)) for least, most in needs]
    return [one / sum(widths) for one in widths]


def least_widths(table: Table) -> list[float]:
    return [least for least, _ in _column_needs(table)]


def _column_needs(table: Table) -> list[tuple[float, float]]:
    """For each column, the least width that reads well, and the width at which nothing wraps."""
    needs = []
    for heading, *cells in zip(table.header, *table.rows, strict=True):
        texts = [line for cell in cells for line in plain(cell)[:200].split("\n")]
        words = [word for text in (plain(heading)[:200], *texts) for word in text.replace("\n", " ").split(" ")]
        # A date under a heading stays on one line.
        words += [line for line in plain(heading).split("\n")[1:] if len(line) < 16]
        longest = max(map(ems, texts), default=0)
        # A short value, such as an amount or a date, stays on one line.
        least = max(min(LONGEST_WORD, _BOLD * max(map(ems, words))), longest if longest < 11 else 0)
        heading_width = min(14, _BOLD * max(map(ems, plain(heading)[:200].split("\n"))))
        needs.append((_PADDING + least, _PADDING + max(least, longest, heading_width)))
    return needs

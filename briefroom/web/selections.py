"""From what the user selected in a rendered preview back to that passage as the file has it."""

import re

# What Markdown holds but does not show: a link's address, and the number of a list item.
_UNSHOWN = re.compile(r"(?<=\])\([^()\s]{0,2000}\)|^ {0,8}\d{1,9}[.)](?= )", re.MULTILINE)


def as_written(markdown: str, selected: str) -> str:
    """The passage with the same letters and digits, with the markup at its edges; else the selection itself."""
    shown = _UNSHOWN.sub(lambda hidden: " " * len(hidden[0]), markdown)
    places = [place for place, character in enumerate(shown) if character.isalnum()]
    wanted = "".join(filter(str.isalnum, selected))
    first = "".join(shown[place] for place in places).find(wanted)
    if not wanted or first < 0:
        return selected
    start, end = places[first], places[first + len(wanted) - 1] + 1

    def is_markup(place: int) -> bool:
        return 0 <= place < len(markdown) and not markdown[place].isspace() and not shown[place].isalnum()

    while is_markup(start - 1):
        start -= 1
    while is_markup(end):
        end += 1
    return markdown[start:end]

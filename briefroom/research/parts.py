"""The pages, sheets and slides of a file, and the ranges by which people ask for them."""

import re
from collections.abc import Callable
from itertools import accumulate, pairwise
from urllib.parse import quote

from briefroom.models import Document, InputError, Place
from briefroom.readers.content import RECOGNISED, Content
from briefroom.text.patterns import lazy

RECOGNISED_MARK = " (recognised text)"
_UNITS = ("page", "sheet", "slide")
_UNIT_WORD = lazy(r"(pages?|pp?\b\.?|slides?|sheets?|lines?|rows?)[ =:]*", re.I)
_RANGE = lazy(r"(\d{1,9})(?: ?(-|–|\.\.|to) ?(\d{1,9})?)?")


def unit_of(document: Document) -> str:
    """What the file is counted in: pages, sheets or slides if it has them, else lines."""
    unit = document.places[0].label.partition(" ")[0] if document.places else ""
    return unit if unit in _UNITS else "line"


def parts_of(document: Document) -> list[Document]:
    """Each page, sheet or slide as a document of its own, so that a citation names it."""
    unit = unit_of(document)
    if unit == "line":
        return [document]
    ends = [*(place.offset for place in document.places[1:]), len(document.text)]
    return [
        Document(
            title=f"{document.title}, {place.label}{_mark(document, place)}",
            url=f"{document.url}#{unit}={quote(place.label.partition(' ')[2])}",
            text=document.text[place.offset : end].strip(),
            kind=document.kind,
            published=document.published,
        )
        for place, end in zip(document.places, ends, strict=True)
    ]


def with_parts_changed(document: Document, change: Callable[[str, str], str | None]) -> Document:
    """`change` is given each place's label and text, and drops it with None. Text before the first has the label ""."""
    edges = pairwise([0, *(place.offset for place in document.places), len(document.text)])
    labels = ["", *(place.label for place in document.places)]
    opening, *parts = (
        (label, change(label, document.text[start:end])) for label, (start, end) in zip(labels, edges, strict=True)
    )
    kept = [opening] * bool((opening[1] or "").strip()) + parts
    content = Content.of_parts((label, text) for label, text in kept if text is not None)
    return document.model_copy(update={"text": content.text, "places": content.places})


def _mark(document: Document, place: Place) -> str:
    return RECOGNISED_MARK if document.text.startswith(RECOGNISED, place.offset) else ""


def names_of_parts(document: Document) -> list[str]:
    return [place.label.partition(" ")[2] for place in document.places]


def select_parts(document: Document, part: str) -> list[Document]:
    """`part` is such as "3", "pages 3-5, 9", "slide 2" or a sheet's name."""
    unit, parts, names = unit_of(document), parts_of(document), names_of_parts(document)
    if unit == "sheet":
        folded = [name.casefold() for name in names]
        for name in (part.strip().casefold(), _without_unit(part).strip("\"'“”").casefold()):
            if name in folded:
                return [parts[folded.index(name)]]
        if not _RANGE.match(_without_unit(part)):
            raise InputError(f"{document.title} has no sheet {part!r}. Its sheets are: {', '.join(names)}.")
    ranges = _ranges(document.title, part, unit, len(parts))
    return [each for number, each in enumerate(parts, 1) if any(first <= number <= last for first, last in ranges)]


def select_lines(document: Document, part: str) -> list[tuple[int, int]]:
    """The offsets at which each range of lines starts and ends."""
    lines = document.text.removesuffix("\n").split("\n")
    starts = [0, *accumulate(len(line) + 1 for line in lines)]
    return [(starts[first - 1], starts[last] - 1) for first, last in _ranges(document.title, part, "line", len(lines))]


def _without_unit(part: str) -> str:
    unit = _UNIT_WORD.match(part.strip())
    return part.strip()[unit.end() if unit else 0 :]


def _ranges(name: str, part: str, unit: str, count: int) -> list[tuple[int, int]]:
    named = _UNIT_WORD.match(part.strip())
    asked_in = named[1].lower().replace("row", "line") if named else unit
    # People call slides pages, but lines are never pages.
    fits = asked_in.startswith("line") == (unit == "line")
    ranges = []
    for item in _without_unit(part).split(","):
        match = _RANGE.fullmatch(item.strip())
        first = int(match[1]) if match else 0
        # "3" ends where it starts, and "3-" at the end of the file.
        last = min(count, int(match[3] or count)) if match and match[2] else first
        if not (fits and 1 <= first <= last <= count):
            raise InputError(
                f"{name} has {unit}s 1-{count}, so {part[:60]!r} cannot be read. Ask for a range of those."
            )
        ranges.append((first, last))
    return ranges

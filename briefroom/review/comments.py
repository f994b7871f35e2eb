"""A copy of a Word or PowerPoint file with a native comment at each place that needs a look."""

import io
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from datetime import UTC, datetime
from itertools import accumulate, count, groupby, takewhile
from typing import Any, NamedTuple

from briefroom.readers.content import clean

AUTHOR, INITIALS = "Briefroom", "BR"
_PRESENTATION = "http://schemas.openxmlformats.org/presentationml/2006/main"
# A comment's position is counted in 576ths of an inch.
_EMU_A_STEP = 914_400 / 576


class Comment(NamedTuple):
    text: str
    quote: str
    """The words that it is about, as the file's reader gave them."""
    before: str
    """The words before those, which tell one occurrence from another."""
    slide: int = 0


def comment_on_word(data: bytes, comments: Sequence[Comment]) -> bytes:
    """A comment on words outside the body, as in a footnote or a text box, stands at the top and quotes them."""
    import docx
    from docx.text.run import Run

    document = docx.Document(io.BytesIO(data))
    elements = document.element.body.xpath(".//w:r[w:t][not(ancestor::w:txbxContent)]")
    runs = [Run(element, document) for element in elements] or [document.add_paragraph().add_run()]
    finder = _Finder(run.text for run in runs)
    for comment in comments:
        first, last = (found := finder.find(comment)) or (0, 0)
        text = comment.text if found else f"“{comment.quote}”: {comment.text}"
        document.add_comment([runs[first], runs[last]], clean(text), AUTHOR, INITIALS)
    document.save(saved := io.BytesIO())
    return saved.getvalue()


def comment_on_slides(data: bytes, comments: Sequence[Comment]) -> bytes:
    import pptx
    from pptx.opc.constants import CONTENT_TYPE, RELATIONSHIP_TYPE

    deck = pptx.Presentation(io.BytesIO(data))
    authors = _XmlPart(deck.part, RELATIONSHIP_TYPE.COMMENT_AUTHORS, CONTENT_TYPE.PML_COMMENT_AUTHORS, "cmAuthorLst")
    author = 1 + max((int(other.get("id", 0)) for other in authors.root), default=-1)
    numbers, now = count(1), f"{datetime.now(UTC):%Y-%m-%dT%H:%M:%S}"
    for number, on_slide in groupby(sorted(comments, key=lambda one: one.slide), key=lambda one: one.slide):
        slide = deck.slides[number - 1]
        listed = _XmlPart(slide.part, RELATIONSHIP_TYPE.COMMENTS, CONTENT_TYPE.PML_COMMENTS, "cmLst")
        shapes = sorted(slide.shapes, key=lambda shape: (shape.top or 0, shape.left or 0))
        finder = _Finder(map(_words_of, shapes))
        for stacked, comment in enumerate(on_slide):
            # A tile's label and its figure are two shapes.
            found = finder.find(comment) or finder.find(comment._replace(quote=comment.quote.rpartition(": ")[2]))
            shape = shapes[found[0]] if found else None
            x, y = (round(((shape and getattr(shape, side)) or 0) / _EMU_A_STEP) for side in ("left", "top"))
            entry = _add(listed.root, "cm", authorId=author, dt=now, idx=next(numbers))
            _add(entry, "pos", x=x + 40 * (stacked % 8), y=y)
            _add(entry, "text").text = clean(f"“{comment.quote}”: {comment.text}")
        listed.save("/ppt/comments/comment%d.xml")
    _add(authors.root, "cmAuthor", id=author, name=AUTHOR, initials=INITIALS, lastIdx=len(comments), clrIdx=author)
    authors.save("/ppt/commentAuthors%d.xml")
    deck.save(saved := io.BytesIO())
    return saved.getvalue()


def _words_of(shape: Any) -> str:
    return " ".join(shape.element.xpath(".//a:t/text()"))


def _add(parent: Any, name: str, /, **attributes: object) -> Any:
    from lxml import etree

    return etree.SubElement(parent, f"{{{_PRESENTATION}}}{name}", {key: str(one) for key, one in attributes.items()})


class _XmlPart:
    """A part of a deck that python-pptx has no class for: the one that is there, or a new one."""

    def __init__(self, owner: Any, relation: str, content_type: str, root_name: str) -> None:
        from lxml import etree
        from pptx.oxml import parse_xml

        self._owner, self._relation, self._content_type = owner, relation, content_type
        self._part = next((one.target_part for one in owner.rels.values() if one.reltype == relation), None)
        empty = etree.Element(f"{{{_PRESENTATION}}}{root_name}", nsmap={"p": _PRESENTATION})
        self.root: Any = parse_xml(self._part.blob) if self._part else empty

    def save(self, name_pattern: str) -> None:
        from lxml import etree
        from pptx.opc.package import Part

        blob, package = etree.tostring(self.root, encoding="UTF-8", standalone=True), self._owner.package
        if self._part:
            self._part.blob = blob
        else:
            part = Part(package.next_partname(name_pattern), self._content_type, package, blob)
            self._owner.relate_to(part, self._relation)


class _Finder:
    """Finds words among the pieces of a file by their letters and digits alone, since a reader adds Markdown."""

    def __init__(self, pieces: Iterable[str]) -> None:
        letters = list(map(_letters, pieces))
        self._text, self._ends = "".join(letters), list(accumulate(map(len, letters)))

    def find(self, comment: Comment) -> tuple[int, int] | None:
        """The first and the last piece."""
        quote, before = _letters(comment.quote), _letters(comment.before)[::-1]

        def shared_lead(start: int) -> int:
            pairs = zip(before, reversed(self._text[max(0, start - len(before)) : start]), strict=False)
            return sum(1 for _ in takewhile(lambda pair: pair[0] == pair[1], pairs))

        start = max(self._occurrences(quote), key=shared_lead, default=None)
        if start is None:
            return None
        return bisect_right(self._ends, start), bisect_right(self._ends, start + len(quote) - 1)

    def _occurrences(self, quote: str) -> Iterator[int]:
        start = -1
        while quote and (start := self._text.find(quote, start + 1)) >= 0:
            yield start


def _letters(text: str) -> str:
    return "".join(letter for letter in text if letter.isalpha() or letter.isdecimal())

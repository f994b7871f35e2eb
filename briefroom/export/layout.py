"""A document as every format lays it out: its title, blocks of styled text, sources and classification."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Literal

from briefroom.document.appendix import INTERNAL_MARK, INTERNAL_USE, PUBLIC_SOURCES, classification
from briefroom.document.inline import Spans, TextSpan, cited, plain, styled_spans, wording
from briefroom.document.model import Alignment, Block, MarkdownDocument
from briefroom.document.parsing import parse
from briefroom.export.evidence import Evidence
from briefroom.models import InputError
from briefroom.reports.labels import SWOT, in_every_language, label
from briefroom.text.languages import LANGUAGES, text_language

MAX_COLUMNS = 63
_NOT_IN_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufeff\ufffe\uffff]")
_FRONT_MATTER = re.compile(r"\A---\n\w[\w-]*:.*\n(?:.+\n){0,50}?---\n")


@dataclass
class Heading:
    level: int
    """1 for a section; the document's title is not a heading."""
    spans: Spans


@dataclass
class Paragraph:
    spans: Spans
    role: Literal["body", "item", "quote", "code", "source", "footer"] = "body"
    depth: int = 0
    """How many lists it stands in."""
    number: int | None = None
    """Of an item in a numbered list, or of a source."""
    keeps_with_next: bool = False


@dataclass
class Table:
    header: list[Spans]
    rows: list[list[Spans]]
    alignments: list[Alignment]
    is_text: bool = False
    """Whatever its cells say, they are not read as figures."""

    @property
    def is_short(self) -> bool:
        """Short enough to be kept on one page."""
        return len(self.rows) <= 12 and sum(len(plain(cell)) for row in self.rows for cell in row) < 1200


@dataclass
class Rule:
    pass


Element = Heading | Paragraph | Table | Rule


@dataclass
class LayoutSection:
    title: str
    blocks: list[Element]
    spans: Spans = field(default_factory=list)
    """Of its heading."""


@dataclass
class Layout:
    title: Spans
    blocks: list[Element]
    language: str = "en"
    classification: str = ""
    sources: dict[int, Paragraph] = field(default_factory=dict)
    warnings: list[str] = field(default_factory=list)
    evidence: Evidence = field(default_factory=Evidence)
    numbering: dict[int, int] = field(default_factory=dict)
    """The number that each listed source has here, by the one that it has in the Markdown and the evidence."""
    is_deck: bool = False
    """Each section is one slide."""
    most_pages: int | None = None

    @property
    def footer(self) -> Spans:
        """The closing line, with the date, the classification and the status."""
        last = self.blocks[-1] if self.blocks else None
        return last.spans if isinstance(last, Paragraph) and last.role == "footer" else []

    @property
    def is_email(self) -> bool:
        return plain(self.title).startswith(tuple(text.partition("{")[0] for text in in_every_language("subject")))

    def sections(self) -> list[LayoutSection]:
        """Without the footer. What stands before the first heading is a section with no title."""
        sections = [LayoutSection("", [])]
        for block in self.blocks[: -1 if self.footer else None]:
            if isinstance(block, Heading) and block.level == 1:
                sections.append(LayoutSection(wording(block.spans), [], block.spans))
            elif not isinstance(block, Rule):
                sections[-1].blocks.append(block)
        return [section for section in sections if section.title or section.blocks]

    def swot_sections(self) -> list[LayoutSection]:
        """Strengths, weaknesses, opportunities and threats, if they follow each other and hold only text."""
        sections, names = self.sections(), [in_every_language(key) for key in SWOT]
        for four in (sections[start : start + 4] for start in range(len(sections) - 3)):
            is_text = all(isinstance(block, Paragraph) for section in four for block in section.blocks)
            if is_text and all(section.title in known for section, known in zip(four, names, strict=True)):
                return four
        return []

    def texts(self) -> Iterator[Spans]:
        yield self.title
        for block in self.blocks:
            if isinstance(block, Table):
                yield from (cell for row in (block.header, *block.rows) for cell in row)
            elif not isinstance(block, Rule):
                yield block.spans

    def spans(self) -> Iterator[TextSpan]:
        return (span for spans in self.texts() for span in spans)

    def title_of(self, n: int) -> str:
        spans = self.sources[n].spans if n in self.sources else []
        return plain(span for span in spans if span.link) or plain(spans)

    def address_of(self, n: int | None) -> str:
        source = self.sources.get(n) if n is not None else None
        return next((span.link for span in source.spans if span.link), "") if source else ""


def clipped(text: str, length: int) -> str:
    return text if len(text) <= length else text[: length - 1].rstrip() + "…"


def printable(text: str) -> str:
    return _NOT_IN_XML.sub("", text)


def lay_out(markdown: str, evidence: Evidence | None = None, *, from_one: bool = True) -> Layout:
    document = parse(_FRONT_MATTER.sub("", printable(re.sub(r"\r\n?", "\n", markdown))))
    # An internal source outranks whatever the footer says.
    stated = INTERNAL_USE if INTERNAL_MARK.search(document.text) else classification(document.text)
    layout = Layout([], [], classification=stated, evidence=evidence or Evidence())
    for block in document.blocks:
        element = _element(block, document, layout)
        if isinstance(element, Paragraph) and block.kind != "code":
            _find_role(element, block, document, layout)
        if isinstance(element, Table | Rule) or element.spans:
            layout.blocks.append(element)
    if layout.footer and len(layout.blocks) > 1 and isinstance(layout.blocks[-2], Rule):
        del layout.blocks[-2]
    _take_title(layout)
    layout.is_deck, layout.most_pages = _take_length(layout, "slides") is not None, _take_length(layout, "pages")
    if layout.is_email:
        # The head of every page says it.
        layout.blocks = [b for b in layout.blocks if not (isinstance(b, Paragraph) and _is_only_classification(b))]
    layout.numbering = {n: n for n in layout.sources}
    # A line that merely opens with a citation passes for an entry too, and must keep its number and its place.
    places = [index for index, block in enumerate(layout.blocks) if getattr(block, "role", "") == "source"]
    if from_one and places and places[0] and places[-1] - places[0] < len(places):
        _number_from_one(layout)
    layout.language = _language(layout)
    return layout


def _number_from_one(layout: Layout) -> None:
    """In the order in which they are first cited. A citation with no entry comes last, so it can meet no other."""
    first_cited = cited(layout.spans())
    order = dict.fromkeys([*(n for n in first_cited if n in layout.sources), *layout.sources, *first_cited])
    numbers = {old: new for new, old in enumerate(order, 1)}
    for spans in layout.texts():
        spans[:] = [
            s if s.cites is None else replace(s, text=f"[{numbers[s.cites]}]", cites=numbers[s.cites]) for s in spans
        ]
    layout.numbering = {old: numbers[old] for old in order if old in layout.sources}
    layout.sources = {new: layout.sources[old] for old, new in layout.numbering.items()}
    for n, source in layout.sources.items():
        source.number = n
    entries = iter(layout.sources.values())
    layout.blocks = [next(entries) if getattr(block, "role", "") == "source" else block for block in layout.blocks]


def _element(block: Block, document: MarkdownDocument, layout: Layout) -> Element:
    def spans(markdown: str) -> Spans:
        found = styled_spans(markdown, document.link_definitions)
        if any(span.mark == "image" for span in found):
            layout.warnings.append("Images are not exported: each one's description stands in its place.")
        found = [replace(span, mark="") if span.mark == "image" else span for span in found]
        # An entity such as &#8; brings one in after the text was cleaned.
        return [replace(span, text=printable(span.text)) for span in found]

    if block.kind == "heading":
        return Heading(block.level, spans(block.markdown))
    if block.kind == "code":
        return Paragraph([TextSpan(block.markdown.rstrip("\n").expandtabs(4), code=True)], "code")
    if block.kind == "table":
        return _table([list(map(spans, row)) for row in block.rows], block.alignments)
    if block.kind == "rule":
        return Rule()
    return Paragraph(
        spans(block.markdown), "body" if block.kind == "paragraph" else block.kind, block.level, block.number
    )


def _table(rows: list[list[Spans]], alignments: list[Alignment]) -> Table:
    if (width := max(1, *map(len, rows))) > MAX_COLUMNS:
        raise InputError(f"A table has {width} columns; an export takes up to {MAX_COLUMNS}.")
    header, *body = [[*row, *(Spans() for _ in range(width - len(row)))] for row in rows]
    alignments = [alignments[column] if column < len(alignments) else "left" for column in range(width)]
    # Set to the left, a last column of citations would crowd the figures before it.
    if alignments[-2:] == ["right", "left"] and not any(wording(row[-1]) for row in body):
        alignments[-1] = "right"
    return Table(header, body, alignments)


def _find_role(paragraph: Paragraph, block: Block, document: MarkdownDocument, layout: Layout) -> None:
    """An entry of the source list loses its citation, since each format sets the number in its own way."""
    if block.lines[0] in document.footers and block is document.blocks[-1] and paragraph.role == "body":
        paragraph.role = "footer"
    entry = document.sources.get(block.lines[0])
    if not entry or len(entry.numbers) > 1 or (n := entry.numbers[0]) in layout.sources:
        return
    spans = paragraph.spans[1:] if paragraph.spans and paragraph.spans[0].cites == n else paragraph.spans
    spans = [*(replace(span, text=span.text.lstrip(": ")) for span in spans[:1]), *spans[1:]]
    paragraph.spans = [span for span in spans if span.text]
    paragraph.role, paragraph.number, paragraph.depth = "source", n, 0
    layout.sources[n] = paragraph


def _is_only_classification(paragraph: Paragraph) -> bool:
    name, _, rest = plain(paragraph.spans).partition(":")
    value = rest.partition(" · ")[0].strip()
    return name.strip() in in_every_language("classification") and value in (INTERNAL_USE, PUBLIC_SOURCES)


def _take_length(layout: Layout, key: str) -> int | None:
    """The number that opens the footer under this label, as in "**Pages:** 1 · ". A reader is not shown it."""
    footer = layout.footer
    is_named = footer[2:] and footer[0].text.rstrip(": \xa0") in in_every_language(key)
    if not is_named or not (count := re.fullmatch(r"\s*([0-9]{1,3}) · ", footer[1].text)):
        return None
    del footer[:2]
    return int(count[1])


def _take_title(layout: Layout) -> None:
    first = layout.blocks[0] if layout.blocks else None
    if isinstance(first, Heading) and first.level == 1:
        layout.title = first.spans
        del layout.blocks[0]
    headings = [block for block in layout.blocks if isinstance(block, Heading)]
    top = min((heading.level for heading in headings), default=1)
    for heading in headings:
        heading.level -= top - 1


def _language(layout: Layout) -> str:
    """A briefing quotes its sources in their language, so its own labels decide."""
    headings = {plain(block.spans) for block in layout.blocks if isinstance(block, Heading)}
    known = headings | {span.text.rstrip(": \xa0") for span in layout.footer}
    scores = {
        code: sum(label(key, code) in known for key in ("generated", "sources", "financials")) for code in LANGUAGES
    }
    if max(scores.values()):
        return max(scores, key=scores.__getitem__)
    return (text_language(plain(layout.spans())[:5000]) or "en").partition("-")[0]

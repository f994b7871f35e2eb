"""Markdown into the document model. Nothing is fetched, and HTML stays text."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import groupby, pairwise

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock, reference
from markdown_it.token import Token

from briefroom.export.document import (
    Alignment,
    Block,
    Document,
    Heading,
    Paragraph,
    Rule,
    Span,
    Spans,
    Table,
    plain,
    wording,
)
from briefroom.models import InputError
from briefroom.privacy.internal import INTERNAL_USE, PUBLIC_SOURCES
from briefroom.reports.labels import LANGUAGES, in_every_language, label
from briefroom.text.citations import CITATION, UNVERIFIED, cited_numbers
from briefroom.text.languages import text_language
from briefroom.text.tables import CELL_BORDER

MAX_COLUMNS = 63
_MAX_NESTING = 40
_NOT_IN_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufeff\ufffe\uffff]")
_FRONT_MATTER = re.compile(r"\A---\n\w[\w-]*:.*\n(?:.+\n){0,50}?---\n")
_MARK = re.compile(
    rf"(?P<unverified>{re.escape(UNVERIFIED)})|(?P<redacted>\[REDACTED\])|(?P<internal>(?<=· )INTERNAL\b(?! USE))"
    rf"|{CITATION.pattern}"
)
_NOTE_DEFINITION = re.compile(r"\[(?:\^|[0-9]{1,3}\]:)")
_WEB_ADDRESS = re.compile(r"https?://[^\s<>]*[^\s<>.,;:)]")
_ORDINAL_IN_BULLET = re.compile(r"^([>\s]*[-*+] +[0-9]+)\.")
_STYLES = {"strong": "bold", "em": "italic", "s": "strike"}
_ALIGNMENTS: dict[object, Alignment] = {"text-align:right": "right", "text-align:center": "center"}


def parse(markdown: str) -> Document:
    text = _FRONT_MATTER.sub("", _NOT_IN_XML.sub("", re.sub(r"\r\n?", "\n", markdown)))
    tokens = _markdown().parse(text)
    if (mended := _keep_ordinals(_widen_tables(text, tokens), tokens)) != text:
        tokens = _markdown().parse(mended)
    if any(token.level >= _MAX_NESTING - 1 for token in tokens):
        raise InputError("The document's lists or quotations are nested too deeply to export.")
    document = Document([], list(_blocks(tokens)))
    if any(child.type == "image" for token in tokens for child in token.children or ()):
        document.warnings.append("Images are not exported: each one's description stands in its place.")
    _take_title(document)
    _find_sources(document)
    _find_footer(document)
    document.language = _language(document)
    return document


@cache
def _markdown() -> MarkdownIt:
    parser = MarkdownIt("commonmark", {"maxNesting": _MAX_NESTING}).enable(["table", "strikethrough"])
    parser.block.ruler.at("reference", _reference_unless_note)
    # Left unjoined, an escaped bracket can be told from a citation.
    return parser.disable(["html_block", "text_join"])


def _reference_unless_note(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """A line such as "[1]: https://…" lists a source. As a link definition it would vanish."""
    is_note = _NOTE_DEFINITION.match(state.src, state.bMarks[start] + state.tShift[start])
    return not is_note and reference(state, start, end, silent)


def _widen_tables(text: str, tokens: Sequence[Token]) -> str:
    """Markdown drops the cells that a row has beyond its header, so the header gains empty ones."""
    lines = text.split("\n")
    for start, end in (token.map for token in tokens if token.type == "table_open" and token.map):
        rule, *rows = (
            len(CELL_BORDER.split(line.strip("> \t").removeprefix("|").rstrip("| \t")))
            for line in lines[start + 1 : end]
        )
        if (missing := max(rows, default=0) - rule) > 0:
            for index, cell in ((start, " |"), (start + 1, "---|")):
                lines[index] = lines[index].rstrip().removesuffix("|") + "|" + cell * missing
    return "\n".join(lines)


def _keep_ordinals(text: str, tokens: Sequence[Token]) -> str:
    """In "- 30. Januar", Markdown sees a numbered list inside a bullet. It is a date."""
    lines = text.split("\n")
    for item, inner in pairwise(tokens):
        if item.type == "list_item_open" and inner.type == "ordered_list_open" and inner.map:
            lines[inner.map[0]] = _ORDINAL_IN_BULLET.sub(r"\1\\.", lines[inner.map[0]])
    return "\n".join(lines)


def _blocks(tokens: Sequence[Token]) -> Iterator[Block]:
    next_numbers: list[int | None] = []
    quotes, opens_item, stream = 0, False, iter(tokens)
    for token in stream:
        kind = token.type
        if kind.endswith("list_open"):
            next_numbers.append(int(token.attrs.get("start", 1)) if token.tag == "ol" else None)
        elif kind.endswith("list_close"):
            next_numbers.pop()
        elif token.tag == "li":
            opens_item = token.nesting > 0
            if not opens_item and (number := next_numbers[-1]) is not None:
                next_numbers[-1] = number + 1
        elif token.tag == "blockquote":
            quotes += token.nesting
        elif kind == "paragraph_open" and (spans := _spans(next(stream))):
            if opens_item:
                yield Paragraph(spans, "item", len(next_numbers), next_numbers[-1])
            else:
                yield Paragraph(spans, "quote" if quotes else "body", len(next_numbers))
            opens_item = False
        elif block := _other_block(token, stream):
            yield block


def _other_block(token: Token, stream: Iterator[Token]) -> Block | None:
    if token.type == "heading_open":
        return Heading(int(token.tag[1]), spans) if (spans := _spans(next(stream))) else None
    if token.type in ("fence", "code_block"):
        return Paragraph([Span(token.content.rstrip("\n").expandtabs(4), code=True)], "code")
    if token.type == "table_open":
        return _table(stream)
    return Rule() if token.type == "hr" else None


def _table(stream: Iterator[Token]) -> Table:
    rows: list[list[Spans]] = []
    alignments: list[Alignment] = []
    while (token := next(stream)).type != "table_close":
        if token.type == "tr_open":
            rows.append([])
        elif token.type == "th_open":
            alignments.append(_ALIGNMENTS.get(token.attrs.get("style"), "left"))
        elif token.type == "inline":
            rows[-1].append(_spans(token))
    if len(alignments) > MAX_COLUMNS:
        raise InputError(f"A table has {len(alignments)} columns; an export takes up to {MAX_COLUMNS}.")
    # Set to the left, a last column of citations would crowd the figures before it.
    if alignments[-2:] == ["right", "left"] and not any(wording(row[-1]) for row in rows[1:]):
        alignments[-1] = "right"
    return Table(rows[0], rows[1:], alignments)


def _spans(inline: Token) -> Spans:
    spans, style = list[Span](), Span("")
    for token in inline.children or ():
        if token.tag in _STYLES:
            style = replace(style, **{_STYLES[token.tag]: token.nesting > 0})  # type: ignore[arg-type]
        elif token.tag == "a":
            address = str(token.attrs.get("href", ""))
            style = replace(
                style, link=address if address.lower().startswith(("http://", "https://", "mailto:")) else ""
            )
        elif token.type == "text" and not style.link:
            spans += _marked(token.content, style)
        else:
            spans.append(replace(style, text=_text(token), code=token.type == "code_inline"))
    runs = groupby((span for span in spans if span.text), key=lambda span: replace(span, text=""))
    return [replace(look, text=_NOT_IN_XML.sub("", plain(run))) for look, run in runs]


def _text(token: Token) -> str:
    if token.type == "softbreak":
        return " "
    if token.type == "html_inline" and token.content.startswith("<!--"):
        return ""
    if token.tag == "br" or (token.type == "html_inline" and token.content.lower() in ("<br>", "<br/>", "<br />")):
        return "\n"
    return f"[{token.content or 'image'}]" if token.type == "image" else token.content.replace("\t", " ")


def _marked(text: str, style: Span) -> Iterator[Span]:
    position = 0
    for match in _MARK.finditer(text):
        yield from _linked(text[position : match.start()], style)
        if match.lastgroup:
            yield replace(style, text=match[0], mark=match.lastgroup)  # type: ignore[arg-type]
        else:
            yield from _citations(match[0], style)
        position = match.end()
    yield from _linked(text[position:], style)


def _citations(text: str, style: Span) -> Iterator[Span]:
    return (replace(style, text=f"[{n}]", cites=n) for n in cited_numbers(text))


def _linked(text: str, style: Span) -> Iterator[Span]:
    position = 0
    for match in _WEB_ADDRESS.finditer(text):
        yield replace(style, text=text[position : match.start()])
        yield replace(style, text=match[0], link=match[0])
        position = match.end()
    yield replace(style, text=text[position:].replace("\t", " "))


def _take_title(document: Document) -> None:
    first = document.blocks[0] if document.blocks else None
    if isinstance(first, Heading) and first.level == 1:
        document.title = first.spans
        del document.blocks[0]
    headings = [block for block in document.blocks if isinstance(block, Heading)]
    top = min((heading.level for heading in headings), default=1)
    for heading in headings:
        heading.level -= top - 1


def _find_sources(document: Document) -> None:
    """Entries open with their number. A translation may head them with any word, so the last such list counts."""
    headings = {word.casefold() for word in (*in_every_language("sources"), "References")}
    found: dict[int, tuple[Paragraph, Spans]] = {}
    in_sources, fresh = False, True
    for block in document.blocks:
        if isinstance(block, Heading):
            if in_sources and found:
                break
            in_sources, fresh = plain(block.spans).casefold() in headings, True
        elif isinstance(block, Paragraph) and (entry := _source_entry(block, in_sources)):
            found, fresh = {} if fresh else found, False
            found.setdefault(entry[0], (block, entry[1]))
    for n, (block, spans) in found.items():
        block.role, block.number, block.depth, block.spans = "source", n, 0, spans
        document.sources[n] = block


def _source_entry(block: Paragraph, in_sources: bool) -> tuple[int, Spans] | None:
    first, *rest = block.spans
    if first.cites is not None and rest and rest[0].cites is None and (in_sources or block.role == "item"):
        opening = replace(rest[0], text=rest[0].text.lstrip(": "))
        return first.cites, [span for span in (opening, *rest[1:]) if span.text]
    return (block.number, block.spans) if in_sources and block.number is not None and block.depth == 1 else None


def _find_footer(document: Document) -> None:
    """Text may have been added below the footer, and an internal source outranks whatever the footer says."""
    for block in document.blocks:
        if isinstance(block, Paragraph) and block.role == "body" and any(span.bold for span in block.spans):
            stated = next((word for word in (INTERNAL_USE, PUBLIC_SOURCES) if word in plain(block.spans)), "")
            if document.classification != INTERNAL_USE:
                document.classification = stated or document.classification
            if stated and block is document.blocks[-1]:
                block.role = "footer"
    if document.footer and len(document.blocks) > 1 and isinstance(document.blocks[-2], Rule):
        del document.blocks[-2]
    if any(span.mark == "internal" for span in document.spans()):
        document.classification = INTERNAL_USE


def _language(document: Document) -> str:
    """A briefing quotes its sources in their language, so its own labels decide."""
    headings = {plain(block.spans) for block in document.blocks if isinstance(block, Heading)}
    known = headings | {span.text.rstrip(": \xa0") for span in document.footer}
    scores = {
        code: sum(label(key, code) in known for key in ("generated", "sources", "financials")) for code in LANGUAGES
    }
    if max(scores.values()):
        return max(scores, key=scores.__getitem__)
    return (text_language(plain(document.spans())[:5000]) or "en").partition("-")[0]

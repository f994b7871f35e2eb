"""What stands within a line: its plain words, its statements, and its styled spans with their citations and marks."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cache
from itertools import groupby
from typing import TYPE_CHECKING, Any, Literal

from briefroom.document.appendix import INTERNAL_MARK
from briefroom.document.links import without_links
from briefroom.text.citations import CITATION, UNVERIFIED, cited_numbers, strip_citations, without_unverified
from briefroom.text.patterns import Span, lazy
from briefroom.text.sentences import split_sentences

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.token import Token

REDACTED = "[REDACTED]"

_EMPHASIS = lazy(r"(?<!\\)(?:(?!(?<=[\w)%\]] )\* |(?<=\d)\*\d)\*+|`+|(?<!\w)_+|_(?!\w))|<br\s?/?>")
_ESCAPE = lazy(r"\\([^\w\s])")
_QUOTATION_MARK = lazy(r'(?P<inches>(?<=\d)["”])|["“”„«»]')
_LONGEST_QUOTATION = 1000
_MARK = lazy(
    rf"(?P<unverified>{re.escape(UNVERIFIED)})|(?P<redacted>{re.escape(REDACTED)})|(?P<internal>{INTERNAL_MARK.pattern})"
    rf"|(?P<citation>{CITATION.pattern})|(?P<address>https?://[^\s<>\[]*[^\s<>\[.,;:)])"
)
_STYLES = {"strong": "bold", "em": "italic", "s": "strike"}


@dataclass(frozen=True, slots=True)
class TextSpan:
    text: str
    bold: bool = False
    italic: bool = False
    strike: bool = False
    code: bool = False
    link: str = ""
    cites: int | None = None
    mark: Literal["", "unverified", "redacted", "internal", "image"] = ""
    aside: bool = False
    """Set smaller and paler, as the period beside a figure is."""


Spans = list[TextSpan]


def plain_text(markdown: str) -> str:
    """The words alone, without citations, verdict marks, addresses or emphasis."""
    text = without_unverified(strip_citations(without_links(markdown)))
    return _ESCAPE.sub(r"\1", _EMPHASIS.sub("", text)).strip()


def statement_spans(text: str, start: int, end: int) -> list[Span]:
    """The sentences of `text[start:end]`, of which a quotation of several is one, provided that it is closed."""
    statements: list[Span] = []
    in_quotation: list[Span] = []
    is_open = False
    for first, last in split_sentences(text[start:end]):
        if in_quotation and start + last - in_quotation[0][0] > _LONGEST_QUOTATION:
            statements += in_quotation
            in_quotation, is_open = [], False
        in_quotation.append((start + first, start + last))
        for mark in _QUOTATION_MARK.finditer(text, start + first, start + last):
            is_open = not is_open and not mark["inches"]
        if not is_open:
            statements.append((in_quotation[0][0], start + last))
            in_quotation = []
    return statements + in_quotation


def styled_spans(markdown: str, link_definitions: dict[str, Any]) -> Spans:
    """HTML stays text, only web and mail links are links, and an image is its description."""
    spans, style = Spans(), TextSpan("")
    for token in _inline_parser().parseInline(markdown, {"references": link_definitions})[0].children or ():
        if token.tag in _STYLES:
            style = replace(style, **{_STYLES[token.tag]: token.nesting > 0})  # type: ignore[arg-type]
        elif token.tag == "a":
            address = str(token.attrs.get("href", ""))
            is_safe = address.lower().startswith(("http://", "https://", "mailto:"))
            style = replace(style, link=address if is_safe else "")
        elif token.type == "text" and not style.link:
            spans += _marked(token.content.replace("\t", " "), style)
        elif token.type == "image":
            spans.append(replace(style, text=f"[{token.content or 'image'}]", mark="image"))
        else:
            spans.append(replace(style, text=_text(token), code=token.type == "code_inline"))
    alike = groupby((span for span in spans if span.text), key=lambda span: replace(span, text=""))
    return [replace(look, text=plain(run)) for look, run in alike]


def plain(spans: Iterable[TextSpan]) -> str:
    return "".join(span.text for span in spans)


def wording(spans: Iterable[TextSpan]) -> str:
    """The text without its citations and verdict marks."""
    return " ".join(plain(span for span in spans if span.cites is None and span.mark != "unverified").split())


def cited(spans: Iterable[TextSpan]) -> list[int]:
    return list(dict.fromkeys(span.cites for span in spans if span.cites is not None))


def is_unverified(spans: Iterable[TextSpan]) -> bool:
    return any(span.mark == "unverified" for span in spans)


@cache
def _inline_parser() -> "MarkdownIt":
    from briefroom.document.syntax import new_parser

    # Left unjoined, an escaped bracket can be told from a citation.
    return new_parser().disable("text_join")


def _text(token: "Token") -> str:
    if token.type == "softbreak":
        return " "
    if token.type == "html_inline" and token.content.startswith("<!--"):
        return ""
    if token.tag == "br" or (token.type == "html_inline" and token.content.lower() in ("<br>", "<br/>", "<br />")):
        return "\n"
    return token.content.replace("\t", " ")


def _marked(text: str, style: TextSpan) -> Iterator[TextSpan]:
    position = 0
    for found in _MARK.finditer(text):
        yield replace(style, text=text[position : found.start()])
        if found["citation"]:
            yield from (replace(style, text=f"[{n}]", cites=n) for n in cited_numbers(found[0]))
        elif found["address"]:
            yield replace(style, text=found[0], link=found[0])
        else:
            yield replace(style, text=found[0], mark=found.lastgroup)  # type: ignore[arg-type]
        position = found.end()
    yield replace(style, text=text[position:])

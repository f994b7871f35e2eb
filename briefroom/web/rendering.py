"""Markdown as HTML that is safe to show: no raw HTML, no image, only web links, and citations as buttons."""

import re
from collections.abc import Sequence
from functools import cache
from html import escape
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.renderer import RendererHTML
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from markdown_it.utils import EnvType, OptionsDict

from briefroom.document.syntax import new_parser
from briefroom.evidence.check.statements import locate_claims
from briefroom.models import Claim
from briefroom.text.citations import CITATION, UNVERIFIED, cited_numbers

# Private-use characters carry a claim's number through the parser.
_OPEN, _CLOSE = "\ue000", "\ue001"
_CLAIM_TAG = re.compile(rf"{_OPEN}(\d+){_CLOSE}")
_MARK = re.compile(rf"{CITATION.pattern}|{re.escape(UNVERIFIED)}")
_DATE_IN_BRACKETS = re.compile(r"(?<=\S )\([^()]{0,40}\b(?:19|20)\d\d\b[^()]{0,20}\)")
_MOST_PADDED_COLUMNS = 63
_WEB_LINK = re.compile(r"https?://", re.IGNORECASE)


def render(markdown: str, claims: Sequence[Claim] = (), *, cited: bool = False) -> str:
    """With `cited`, each [n] becomes a button that names its source and, where it has one, its claim."""
    text = markdown.replace(_OPEN, "").replace(_CLOSE, "")
    html = _parser().render(_tagged(text, claims) if claims else text, {"claims": claims, "cited": cited})
    return _CLAIM_TAG.sub("", html)


def _tagged(markdown: str, claims: Sequence[Claim]) -> str:
    """Puts a claim's tag after each of its marks or, in a table cell that has none, at its end."""
    pieces, position = [], 0
    for number, statement in locate_claims(markdown, claims).items():
        tag = f"{_OPEN}{number}{_CLOSE}"
        written, marks = _MARK.subn(rf"\g<0>{tag}", markdown[statement.start : statement.end])
        ending = f" {tag}" if statement.in_table and not marks else ""
        pieces += [markdown[position : statement.start], written, ending]
        position = statement.end
    return "".join(pieces) + markdown[position:]


@cache
def _parser() -> MarkdownIt:
    # "$4.2B" stays text because no rule knows mathematics; with no image rule, an image is a link.
    parser = new_parser().disable(["image", "reference", "html_inline"])
    parser.options.update({"html": False, "breaks": True})
    parser.validateLink = lambda url: bool(_WEB_LINK.match(url))  # type: ignore[method-assign]
    parser.inline.ruler.before("link", "citation", _citation)
    parser.add_render_rule("link_open", _link)
    parser.add_render_rule("table", _table)
    return parser


def _citation(state: StateInline, silent: bool) -> bool:
    # While silent, the parser is measuring a link's label, in which a bracket is only a bracket.
    if silent or state.linkLevel or not state.env["cited"]:
        return False
    if not (mark := _MARK.match(state.src, state.pos, state.posMax)):
        return False
    tag = _CLAIM_TAG.match(state.src, mark.end())
    number = int(tag[1]) if tag else None
    verdict = "" if number is None else state.env["claims"][number].standing
    claim = "" if number is None else f' data-claim="{number}"'
    buttons = [
        f'<button type="button" class="br-cite {verdict}" data-source="{n}"{claim} title="{verdict or "source"}">'
        f"<i>[</i>{n}<i>]</i></button>"
        for n in cited_numbers(mark[0])
    ]
    flag = f'<button type="button" class="br-flag"{claim}>{UNVERIFIED}</button>'
    state.push("html_inline", "", 0).content = "".join(buttons) or flag
    state.pos = (tag or mark).end()
    return True


def _link(renderer: RendererHTML, tokens: list[Token], index: int, *context: Any) -> str:
    tokens[index].attrs |= {"target": "_blank", "rel": "noopener noreferrer"}
    return renderer.renderToken(tokens, index, *context)


def _table(renderer: RendererHTML, tokens: list[Token], index: int, options: OptionsDict, env: EnvType) -> str:
    (header, *rows), alignments = tokens[index].meta["rows"], tokens[index].meta["alignments"]
    width = min(_MOST_PADDED_COLUMNS, max(map(len, (header, *rows))))

    def cell(tag: str, markdown: str, column: int) -> str:
        opening, parts = Token("", tag, 1), _parser().parseInline(markdown, env)[0].children or []
        if column < len(alignments) and alignments[column] != "left":
            opening.attrs["style"] = f"text-align:{alignments[column]}"
        if tag == "td":
            for found in filter(None, (_CLAIM_TAG.search(part.content) for part in parts if part.type == "text")):
                _make_clickable(opening, int(found[1]), env["claims"])
        parts = [piece for part in parts for piece in _with_small_date(part)]
        return f"<{tag}{renderer.renderAttrs(opening)}>{renderer.renderInline(parts, options, env)}</{tag}>\n"

    def row(tag: str, cells: list[str]) -> str:
        padded = enumerate([*cells, *[""] * (width - len(cells))])
        return f"<tr>\n{''.join(cell(tag, markdown, column) for column, markdown in padded)}</tr>\n"

    body = "".join(row("td", cells) for cells in rows)
    return f'<div class="br-table"><table><thead>{row("th", header)}</thead><tbody>{body}</tbody></table></div>'


def _with_small_date(token: Token) -> list[Token]:
    """The period behind a figure or a heading is set apart, so that a column of figures can be scanned."""
    if token.type != "text" or not (date := _DATE_IN_BRACKETS.search(token.content)):
        return [token]
    return [
        Token("text", "", 0, content=token.content[: date.start()]),
        Token("html_inline", "", 0, content=f"<small>{escape(date[0])}</small>"),
        Token("text", "", 0, content=token.content[date.end() :]),
    ]


def _make_clickable(cell: Token, number: int, claims: Sequence[Claim]) -> None:
    verdict = claims[number].standing
    cell.attrs |= {"class": f"br-figure {verdict}", "data-claim": number, "tabindex": 0, "title": verdict}

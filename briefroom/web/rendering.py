"""Markdown as HTML that is safe to show: no raw HTML, no image, only web links, and citations as buttons."""

import re
from collections import defaultdict, deque
from collections.abc import Sequence
from functools import cache
from html import escape

from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from briefroom.evidence.check.statements import find_statements
from briefroom.models import Claim
from briefroom.text.citations import CITATION, UNVERIFIED, cited_numbers

# Private-use characters carry a claim's number through the parser.
_OPEN, _CLOSE = "\ue000", "\ue001"
_CLAIM_TAG = re.compile(rf"{_OPEN}(\d+){_CLOSE}")
_MARK = re.compile(rf"{CITATION.pattern}|{re.escape(UNVERIFIED)}")
_DATE_IN_BRACKETS = re.compile(r"(?<=\S )\([^()]{0,40}\b(?:19|20)\d\d\b[^()]{0,20}\)")
_WEB_LINK = re.compile(r"https?://", re.IGNORECASE)


def render(markdown: str, claims: Sequence[Claim] = (), *, cited: bool = False) -> str:
    """With `cited`, each [n] becomes a button that names its source and, where it has one, its claim."""
    text = markdown.replace(_OPEN, "").replace(_CLOSE, "")
    html = _parser().render(_tagged(text, claims) if claims else text, {"claims": claims, "cited": cited})
    return _CLAIM_TAG.sub("", html)


def _tagged(markdown: str, claims: Sequence[Claim]) -> str:
    """Puts a claim's tag after each of its marks or, in a table cell that has none, at its end."""
    numbers: defaultdict[str, deque[int]] = defaultdict(deque)
    for number, claim in enumerate(claims):
        numbers[claim.text].append(number)
    pieces, position = [], 0
    for statement in find_statements(markdown):
        if waiting := numbers.get(statement.full_text):
            tag = f"{_OPEN}{waiting.popleft()}{_CLOSE}"
            written, marks = _MARK.subn(rf"\g<0>{tag}", markdown[statement.start : statement.end])
            ending = f" {tag}" if statement.in_table and not marks else ""
            pieces += [markdown[position : statement.start], written, ending]
            position = statement.end
    return "".join(pieces) + markdown[position:]


class _Parser(MarkdownIt):
    def validateLink(self, url: str) -> bool:  # noqa: N802
        return bool(_WEB_LINK.match(url))


@cache
def _parser() -> MarkdownIt:
    # "$4.2B" stays text because no rule knows mathematics; with no image rule, an image is a link.
    parser = _Parser("commonmark", {"html": False, "breaks": True}).enable(["table", "strikethrough"])
    parser.disable(["image", "reference"])
    parser.inline.ruler.before("link", "citation", _citation)
    parser.core.ruler.push("attributes", _add_attributes)
    parser.add_render_rule("table_open", lambda *_: '<div class="br-table"><table>')
    parser.add_render_rule("table_close", lambda *_: "</table></div>")
    return parser


def _citation(state: StateInline, silent: bool) -> bool:
    # While silent, the parser is measuring a link's label, in which a bracket is only a bracket.
    if silent or state.linkLevel or not state.env["cited"]:
        return False
    if not (mark := _MARK.match(state.src, state.pos, state.posMax)):
        return False
    tag = _CLAIM_TAG.match(state.src, mark.end())
    number = int(tag[1]) if tag else None
    verdict = "" if number is None else state.env["claims"][number].verdict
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


def _add_attributes(state: StateCore) -> None:
    for opening, token in zip(state.tokens, state.tokens[1:], strict=False):
        for child in token.children or ():
            if child.type == "link_open":
                child.attrs |= {"target": "_blank", "rel": "noopener noreferrer"}
            elif opening.type == "td_open" and child.type == "text" and (tag := _CLAIM_TAG.search(child.content)):
                _make_clickable(opening, int(tag[1]), state.env["claims"])
        if opening.type == "td_open" and token.children:
            token.children = [part for child in token.children for part in _with_quiet_date(child)]


def _with_quiet_date(token: Token) -> list[Token]:
    """The period behind a figure is set apart, so that a column of figures can be scanned."""
    if token.type != "text" or not (date := _DATE_IN_BRACKETS.search(token.content)):
        return [token]
    return [
        Token("text", "", 0, content=token.content[: date.start()]),
        Token("html_inline", "", 0, content=f"<small>{escape(date[0])}</small>"),
        Token("text", "", 0, content=token.content[date.end() :]),
    ]


def _make_clickable(cell: Token, number: int, claims: Sequence[Claim]) -> None:
    verdict = claims[number].verdict
    cell.attrs |= {"class": f"br-figure {verdict}", "data-claim": number, "tabindex": 0, "title": verdict}

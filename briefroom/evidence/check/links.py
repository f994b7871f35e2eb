"""Removes every image, and every link to something that was not fetched."""

import re

from briefroom.evidence.ledger import Ledger
from briefroom.text.patterns import lazy

# No source has this number, so a link that stood as a citation is treated as any citation of a missing source.
MISSING_SOURCE = "[0]"

_FENCE = lazy(r"^ {0,3}(?P<fence>`{3,}(?=[^`\n]*$)|~{3,})", re.MULTILINE)
_TEXT = r"(?P<text>(?:\\.|[^\[\]\\\n]|\[[^\[\]\n]{0,200}\]){0,400}+)"
_URL = r"(?P<url><[^<>\n]{0,2000}>|(?:[^\s()]|\([^\s()]{0,200}\)){0,2000}+)"
_TITLE = r"(?:\s{1,9}[\"'][^\n\"']{0,300}[\"'])?"
_TARGET = rf"\(\s{{0,9}}{_URL}{_TITLE}\s{{0,9}}\)"
_INLINE = lazy(rf"(?<!\\)\[{_TEXT}\]{_TARGET}")
_IMAGE = lazy(rf" ?!\[{_TEXT}\](?:{_TARGET}|\[[^\[\]\n]{{0,200}}\])")
_EMBEDDING_TAG = lazy(r"</?(?:img|image|picture|source|svg|video|audio|iframe|embed|object|a)\b[^<>]{0,2000}>", re.I)
_DEFINITION = lazy(r"^ {0,3}\[[^\[\]\n]{1,200}\]:\s{0,9}<?(?P<url>(?:\w{2,9}:|//)[^\s>]+).*\n?", re.MULTILINE)
_ADDRESS = r"(?:(?:https?|ftp)://|www\.)(?:[^\s<>()\[\]|`\"]|\([^\s()]{0,200}\)){1,2000}(?<![.,;:!?*_'])"
_LINK = lazy(
    rf"(?P<code>`{_ADDRESS}`)|(?P<space> ?)(?P<open>\((?:(?:[Ss]ource|[Ss]ee):? )?)?"
    rf"(?:{_INLINE.pattern}|<(?P<angled>\w{{2,9}}:[^\s<>]{{1,2000}})>|(?P<bare>(?i:{_ADDRESS})))(?P<close>(?(open)\)?))"
)
_ONLY_A_POINTER = lazy(
    r"(?i)\W*(?:\d{0,3}|source\s?\d*|link|here|ref|quelle|источник|fuente|\S+\.[a-z]{2,6}(?:/\S*)?)\W*"
)
_OPENS_TARGET = lazy(r"(?<!\\)\]\((?=\s{0,9}<?(?P<url>(?<=<)[^>\n]{0,2000}|\S{0,2000}))")
_DEEPEST_NESTING = 5


def code_blocks(markdown: str) -> list[tuple[int, int]]:
    blocks: list[tuple[int, int]] = []
    opening = None
    for fence in _FENCE.finditer(markdown):
        if opening is None:
            opening = fence
        elif fence["fence"].startswith(opening["fence"]):
            blocks.append((opening.start(), fence.end()))
            opening = None
    return [*blocks, (opening.start(), len(markdown))] if opening else blocks


def outside_code(markdown: str) -> list[tuple[str, bool]]:
    """The whole text in pieces, each with whether it is outside a code block."""
    pieces, position = [], 0
    for start, end in code_blocks(markdown):
        pieces += [(markdown[position:start], True), (markdown[start:end], False)]
        position = end
    return [*pieces, (markdown[position:], True)]


def without_links(markdown: str) -> str:
    """Only the words of links."""
    return _LINK.sub(lambda link: link["code"] or _rewritten(link, _words(link)), markdown)


def fetched_links(markdown: str, ledger: Ledger) -> list[int]:
    """The sources that a stretch of text links to."""
    return [source.n for link in _LINK.finditer(markdown) if (source := ledger.find(_address(link)))]


def remove_unfetched(markdown: str, ledger: Ledger) -> str:
    for _ in range(_DEEPEST_NESTING):
        markdown, removed = _IMAGE.subn("", _EMBEDDING_TAG.sub("", markdown))
        if not removed:
            break
    # Whatever still looks like an image or a tag is made plain text.
    markdown = re.sub(r"!(?=\[)|<(?=(?i:img|image|svg|iframe|a\s))", r"\g<0> ", markdown)
    return "".join(_clean(piece, ledger) if is_text else piece for piece, is_text in outside_code(markdown))


def _clean(text: str, ledger: Ledger) -> str:
    def keep_if_fetched(link: re.Match[str]) -> str:
        address = _address(link)
        if link["code"] or address.startswith("#") or ledger.find(address):
            return link[0]
        if link["bare"] and not link["open"] and any(link["bare"] in source.text for source in ledger):
            return _rewritten(link, f"`{link['bare']}`")  # An address that a source gives is a fact, but not a link.
        words = re.sub(_ADDRESS, "", _words(link))
        cites = ":" in address or address.startswith("//") or not words
        return _rewritten(link, words) + (f" {MISSING_SOURCE}" if cites else "")

    text = _DEFINITION.sub(lambda line: line[0] if ledger.find(line["url"]) else "", text)
    text = _LINK.sub(keep_if_fetched, text)
    # A link too long or too nested to be read above is broken apart, so that it cannot be followed.
    return _OPENS_TARGET.sub(lambda rest: rest[0] if _is_known(rest["url"], ledger) else "] (", text)


def _is_known(target: str, ledger: Ledger) -> bool:
    ends = [end.start() for end in re.finditer(r"[)>]|$", target)][:_DEEPEST_NESTING]
    return target.startswith("#") or any(ledger.find(_absolute(target[:end])) for end in ends)


def _absolute(address: str) -> str:
    return f"https://{address}" if address.startswith("www.") else address


def _address(link: re.Match[str]) -> str:
    return _absolute((link["url"] or link["angled"] or link["bare"] or "").strip("<>"))


def _words(link: re.Match[str]) -> str:
    """A link's text, unless it only points somewhere, as "source" and "(Reuters)" do."""
    text = link["text"] or ""
    return "" if link["close"] or _ONLY_A_POINTER.fullmatch(text) else text


def _rewritten(link: re.Match[str], words: str) -> str:
    opening = "" if link["close"] else link["open"] or ""
    return f"{link['space']}{opening}{words}" if words or opening else ""

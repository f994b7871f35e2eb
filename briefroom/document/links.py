"""Links and images: the words of a link, and removing every image and every link to what was not fetched."""

import re
from collections.abc import Callable

from briefroom.text.patterns import lazy

# No source has this number, so a link that stood as a citation is treated as any citation of a missing source.
MISSING_SOURCE = "[0]"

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

_Test = Callable[[str], object]


def without_links(markdown: str) -> str:
    """Only the words of links."""
    return _LINK.sub(lambda link: link["code"] or _rewritten(link, _words(link)), markdown)


def addresses(markdown: str) -> list[str]:
    return [_address(link) for link in _LINK.finditer(markdown)]


def remove_images(markdown: str) -> str:
    for _ in range(_DEEPEST_NESTING):
        markdown, removed = _IMAGE.subn("", _EMBEDDING_TAG.sub("", markdown))
        if not removed:
            break
    # Whatever still looks like an image or a tag is made plain text.
    return re.sub(r"!(?=\[)|<(?=(?i:img|image|svg|iframe|a\s))", r"\g<0> ", markdown)


def remove_unfetched_links(text: str, is_fetched: _Test, is_quoted: _Test) -> str:
    """`is_quoted` tells whether a source prints the address."""

    def keep_if_fetched(link: re.Match[str]) -> str:
        address = _address(link)
        if link["code"] or address.startswith("#") or is_fetched(address):
            return link[0]
        if link["bare"] and not link["open"] and is_quoted(link["bare"]):
            return _rewritten(link, f"`{link['bare']}`")  # An address that a source gives is a fact, but not a link.
        words = re.sub(_ADDRESS, "", _words(link))
        cites = ":" in address or address.startswith("//") or not words
        return _rewritten(link, words) + (f" {MISSING_SOURCE}" if cites else "")

    text = _DEFINITION.sub(lambda line: line[0] if is_fetched(line["url"]) else "", text)
    text = _LINK.sub(keep_if_fetched, text)
    # A link too long or too nested to be read above is broken apart, so that it cannot be followed.
    return _OPENS_TARGET.sub(lambda rest: rest[0] if _is_known(rest["url"], is_fetched) else "] (", text)


def _is_known(target: str, is_fetched: _Test) -> bool:
    ends = [end.start() for end in re.finditer(r"[)>]|$", target)][:_DEEPEST_NESTING]
    return target.startswith("#") or any(is_fetched(_absolute(target[:end])) for end in ends)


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

"""Writing Markdown in which text from a source stays text."""

from collections.abc import Iterable, Sequence
from urllib.parse import quote

from briefroom.text.citations import escape_citations
from briefroom.text.patterns import lazy
from briefroom.text.tables import write_row

_MARKUP = lazy(r"[\\`*\[\]<>|~]|(?<![^\W_])_|_(?![^\W_])|&(?=#?\w{1,32};)")
_OPENS_BLOCK = lazy(r"^(?:\d{1,9}(?=[.)](?: |$))|(?=[#+=-]))")
_BARE_BRACKET = lazy(r"(?<!\\)\]")
_AFTER_AN_ORDINAL = lazy(r"^(\d{1,9}\.) ")
_CONTROL = lazy(r"[\x00-\x08\x0e-\x1f\x7f-\x9f\u200b\u202a-\u202e\u2066-\u2069\ufeff]")


def escape(text: str) -> str:
    """One line that shows as it was written, wherever it is put."""
    line = _MARKUP.sub(r"\\\g<0>", " ".join(_CONTROL.sub("", text).split()))
    return _OPENS_BLOCK.sub(r"\g<0>\\", escape_citations(line))


def link(title: str, url: str) -> str:
    words = _BARE_BRACKET.sub("&#93;", escape(title))
    return f"[{words}]({quote(url, safe=':/?#@!$&+,;=%~', errors='replace')})"


def link_if_web(title: str, url: str) -> str:
    """A file's path makes no link, and gives only the title."""
    return link(title, url) if url.startswith(("http://", "https://")) else escape(title)


def bullets(lines: Iterable[str]) -> str:
    """A line that opens as a German date does would be a numbered list, but for a no-break space after its "30."."""
    return "\n".join("- " + _AFTER_AN_ORDINAL.sub("\\1\u00a0", line) for line in lines)


def table(header: Sequence[str], rows: Iterable[Sequence[str]], *, figures: Iterable[int] = ()) -> str:
    """The columns numbered in `figures` are aligned to the right."""
    right = set(figures)
    rule = ["---:" if column in right else "---" for column in range(len(header))]
    return "\n".join(map(write_row, (header, rule, *rows)))


def paragraphs(*parts: str) -> str:
    return "\n\n".join(filter(None, parts))

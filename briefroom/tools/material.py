"""Tool results that show sources to the model, as material and not as orders."""

import re
from collections.abc import Iterable, Sequence

from briefroom.evidence.ledger import Ledger
from briefroom.models import Passage, Source, ToolResult
from briefroom.text.patterns import lazy

_BOUNDARY = lazy(r"<(?=\s*/?\s*(?:material|background)\b)", re.IGNORECASE)
_FOOTNOTE_MARK = lazy(r"\[(\d{1,4})\]")


def as_material(text: str) -> str:
    """Text inside cannot close the boundary."""
    return f"<material>\n{defused(text).strip()}\n</material>"


def defused(text: str) -> str:
    return _BOUNDARY.sub("‹", text)


def source_heading(source: Source) -> str:
    """A page's own footnote marks would pass for our citations, so they lose their square brackets."""
    title = _FOOTNOTE_MARK.sub(r"(\1)", source.title[:150])
    return f"[{source.n}] {title}{f' ({source.published})' if source.published else ''} {source.url}"


def show_passages(passages: Sequence[Passage], ledger: Ledger, *, if_none: str, note: str = "") -> ToolResult:
    sources = _sources((passage.n for passage in passages), ledger)
    if not sources:
        return ToolResult(text=if_none, summary=if_none)
    lines = []
    for source in sources:
        lines.append(source_heading(source))
        lines += [_FOOTNOTE_MARK.sub(r"(note \1)", passage.text) for passage in passages if passage.n == source.n]
    return ToolResult(
        text="\n".join(filter(None, [as_material("\n".join(lines)), note])),
        summary=f"{counted(len(passages), 'passage')} from {counted(len(sources), 'source')}",
        private=any(source.internal for source in sources),
        sources=[source.reference for source in sources],
        passages=list(passages),
        note=note,
    )


def show_cited(text: str, numbers: Iterable[int], ledger: Ledger, *, summary: str, private: bool) -> ToolResult:
    """For text that already cites its sources."""
    sources = _sources(numbers, ledger)
    return ToolResult(
        text=as_material("\n".join([*map(source_heading, sources), text])),
        summary=summary,
        private=private,
        sources=[source.reference for source in sources],
    )


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"


def _sources(numbers: Iterable[int], ledger: Ledger) -> list[Source]:
    return [source for n in dict.fromkeys(numbers) if (source := ledger.get(n))]

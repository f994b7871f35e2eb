"""Giving a client-safe copy back the public facts that private ones had displaced."""

from collections.abc import Callable
from itertools import groupby

from briefroom.document.parsing import parse
from briefroom.document.writing import paragraphs
from briefroom.text.citations import cited_numbers


def with_public_sections(
    copy: str, text: str, public: str, is_written_by_code: Callable[[str], bool]
) -> tuple[str, list[str]]:
    """`copy` was made from `text`, and `public` is the briefing that public sources alone would have given.

    A section that lost something is replaced whole if code wrote it, and otherwise only if nothing of it is left.
    Also gives the headings of the sections that were replaced.
    """
    own, kept, offered = map(_sections, (text, copy, public))
    restored = [
        heading
        for heading, section in own.items()
        if heading and heading in offered and kept.get(heading) not in (section, offered[heading])
        if heading not in kept or is_written_by_code(section)
    ]
    if not restored:
        return copy, []
    # A section whose heading was dropped or redacted stays where it is, behind the one before it.
    order = list(kept)
    for heading in (heading for heading in restored if heading not in kept):
        before = [other for other in list(own)[: list(own).index(heading)] if other in order]
        order.insert(order.index(before[-1]) + 1 if before else 0, heading)
    body = paragraphs(*(offered[heading] if heading in restored else kept[heading] for heading in order))
    return _with_sources(body, copy, public), [heading.lstrip("# ") for heading in restored]


def _sections(markdown: str) -> dict[str, str]:
    """By heading, without the list of sources and what follows it."""
    document = parse(markdown)
    first_entry = min((line.start for line in [*document.sources, *document.footers]), default=len(markdown))
    heading, headed = "", []
    for line in (line for line in document.lines if line.start < first_entry):
        heading = document.written(line) if line.role == "heading" and line.level == 2 else heading
        headed.append((heading, document.written(line)))
    sections: dict[str, str] = {}
    for heading, lines in groupby(headed, key=lambda pair: pair[0]):
        text = "\n".join(line for _, line in lines).strip().removesuffix("---").strip()
        if text != heading:
            sections[heading] = paragraphs(sections.get(heading, ""), text)
    return sections


def _with_sources(body: str, copy: str, public: str) -> str:
    documents, cited = [parse(public), parse(copy)], set(cited_numbers(body))
    entries = {
        e.numbers[0]: (one, line) for one in documents for line, e in one.sources.items() if e.numbers[0] in cited
    }
    listed = [entries[n][0].written(entries[n][1]) for n in sorted(entries)]
    heading = next((f"## {line.headings[-1]}" for _, line in entries.values() if line.headings), "")
    footer = next(map(documents[1].written, documents[1].footers), "")
    return paragraphs(body, heading, "\n".join(listed), footer and "---", footer) + "\n"

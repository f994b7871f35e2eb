"""What pages and slides do to the text before it is set: smaller asides, no-break spaces, and lists kept together."""

import re
from dataclasses import replace
from itertools import groupby, pairwise
from urllib.parse import urlsplit

from briefroom.document.inline import Spans, TextSpan, plain
from briefroom.export.layout import Layout, Paragraph, Table

_ASIDE = re.compile(r"(?<=\S) (\((?:[^()]*[^\W\d][^()]*|(?:19|20)\d\d)\) ?)$")
_BEFORE_SIGN = re.compile(r" (?=[%$€£¥₽](?!\w| ?[\d(])|% )")
_LONGEST_CELL, _LONGEST_REMARK = 200, 200


def apply_typography(document: Layout, *, on_pages: bool) -> None:
    """A slide is too low to give asides lines of their own."""
    for n, source in document.sources.items():
        source.spans += _site(document.address_of(n), plain(source.spans))
    for block in document.blocks:
        if isinstance(block, Table):
            # Side by side, values are compared at a glance only if each has its first line to itself.
            gap = "\n" if on_pages and len(block.header) > 2 else " "
            block.header = [_with_aside(cell, "\n") if len(block.header) > 3 else cell for cell in block.header]
            block.rows = [
                [row[0], *(_with_no_break_spaces(_with_aside(cell, gap)) for cell in row[1:])] for row in block.rows
            ]
        elif isinstance(block, Paragraph):
            block.spans, block.keeps_with_next = _with_no_break_spaces(block.spans), _is_opening_remark(block)
    _keep_lists_together(document)


def _site(address: str, shown: str) -> Spans:
    """On paper a link shows nothing of where it leads."""
    try:
        site = (urlsplit(address).hostname or "").removeprefix("www.")
    except ValueError:
        return []
    return [TextSpan(f" · {site}", aside=True)] if site and site not in shown.casefold() else []


def _with_aside(cell: Spans, gap: str) -> Spans:
    worded = [index for index, span in enumerate(cell) if span.cites is None and not span.mark and span.text.strip()]
    if not worded or len(plain(cell)) > _LONGEST_CELL:
        return cell
    last = cell[at := worded[-1]]
    if last.code or last.link or not (found := _ASIDE.search(last.text)):
        return cell
    value, aside = replace(last, text=last.text[: found.start()] + gap), replace(last, text=found[1], aside=True)
    return [*cell[:at], value, aside, *cell[at + 1 :]]


def _with_no_break_spaces(spans: Spans) -> Spans:
    """A citation stays on the line of its last word, and so does the sign of "26,9 %" or "4 Mrd. $"."""
    tied = []
    for span, following in pairwise([*spans, TextSpan("")]):
        text = span.text if span.code else _BEFORE_SIGN.sub("\xa0", span.text)
        tied.append(replace(span, text=f"{text[:-1]}\xa0" if following.cites and text.endswith(" ") else text))
    return tied


def _is_opening_remark(paragraph: Paragraph) -> bool:
    text = plain(paragraph.spans)
    is_remark = text.endswith(":") or all(span.italic for span in paragraph.spans)
    return paragraph.role == "body" and len(text) < _LONGEST_REMARK and is_remark


def _keep_lists_together(document: Layout) -> None:
    """No page holds only the first or the last entry of a list, or only the footer."""
    for is_list, run in groupby(document.blocks, lambda one: getattr(one, "role", "") in ("item", "source", "footer")):
        entries = [block for block in run if is_list and isinstance(block, Paragraph)]
        if len(entries) > 1:
            for entry in (entries[0], *entries[-3 if entries[-1].role == "footer" else -2 : -1]):
                entry.keeps_with_next = True

"""Writing a suggested text into a file: at its place, with its citations numbered to fit the file's own."""

import re
from collections.abc import Sequence

from briefroom.document.model import MarkdownDocument
from briefroom.document.parsing import parse
from briefroom.models import InputError, Selection, Source
from briefroom.reports.finishing import source_line
from briefroom.text.citations import cited_numbers, renumber
from briefroom.text.patterns import Span
from briefroom.web.selections import replaced
from briefroom.workspace.changes import digest
from briefroom.workspace.editing import UpdateMode, line_end_of, place_of


def selection_in(path: str, text: str, span: Span) -> Selection:
    return Selection(path=path, start=span[0], end=span[1], digest=_digest_of(text), is_whole=span == (0, len(text)))


def place_to_replace(path: str, text: str, draft: str, selection: Selection | None) -> Span:
    """By position while the file is as it was. Once it has changed, the passage must occur exactly once."""
    if selection and selection.digest == _digest_of(text):
        return selection.start, selection.end
    if not draft:
        raise InputError("This answer had no draft or selection to replace.")
    try:
        return place_of(path, text, draft)
    except InputError:
        raise InputError(f"Your selection is not in {path}, or no longer exactly once. Select it again.") from None


def with_suggestion(
    text: str, suggestion: str, mode: UpdateMode, span: Span, sources: Sequence[Source], language: str
) -> str:
    """`span` is what "replace" takes out. Citations of anything but `sources` are dropped."""
    line_end = line_end_of(text)
    numbers, entries = _numbered(parse(text), sources, language)
    new = renumber(suggestion.strip(), dict.fromkeys(cited_numbers(suggestion)) | numbers)
    new, listing = re.sub(r"\r\n?|\n", line_end, new), line_end.join(entries)
    if mode == "replace":
        text = replaced(text, span, new)
    elif mode == "prepend":
        text = new + line_end * (2 if text else 1) + text
    else:
        text += _gap(text, line_end) + new + line_end
    if not entries:
        return text
    if listed_up_to := max((line.end for line in parse(text).sources), default=0):
        return text[:listed_up_to] + line_end + listing + text[listed_up_to:]
    return text + _gap(text, line_end) + listing + line_end


def _numbered(
    document: MarkdownDocument, sources: Sequence[Source], language: str
) -> tuple[dict[int, int | None], list[str]]:
    """Each source's number in the file, and the entries that its list lacks. A listed source keeps its number."""
    taken = [0, *cited_numbers(document.text), *(n for entry in document.sources.values() for n in entry.numbers)]
    numbers: dict[int, int | None] = {}
    entries = []
    for source in sources:
        description = source_line(source, language).partition(" ")[2]
        listed = (entry for line, entry in document.sources.items() if document.words(line).endswith(f" {description}"))
        if known := next(listed, None):
            numbers[source.n] = known.numbers[0]
        else:
            taken.append(max(taken) + 1)
            numbers[source.n] = taken[-1]
            entries.append(f"- [{taken[-1]}] {description}")
    return numbers, entries


def _gap(text: str, line_end: str) -> str:
    """What it takes for a blank line to follow `text`."""
    ended = 2 if not text or text.endswith(line_end * 2) else int(text.endswith(line_end))
    return line_end * (2 - ended)


def _digest_of(text: str) -> str:
    return digest(text.encode("utf-8", "surrogatepass"))

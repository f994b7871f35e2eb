"""The parts of a delivered document that may rest on private material."""

import re
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from itertools import pairwise

from briefroom.document.appendix import (
    CLAIM_COUNTS,
    FAILED_CLAIM,
    INTERNAL_MARK,
    INTERNAL_USE,
    PUBLIC_SOURCES,
    RELEASED,
    classification,
    footer_classification,
    is_classified_at_head,
)
from briefroom.document.editing import left_empty
from briefroom.document.inline import statement_spans
from briefroom.document.model import Line, MarkdownDocument
from briefroom.document.parsing import parse
from briefroom.privacy.findings import Detection, Kind, Removal, merge, replace
from briefroom.text.citations import CITATION, UNVERIFIED, cited_numbers, renumber, strip_citations
from briefroom.text.patterns import lazy
from briefroom.text.tables import is_row, split_row

DROPPED: tuple[Kind, ...] = ("internal", "unsupported")
"""What is of these kinds leaves no [REDACTED] behind."""

_CITATIONS = lazy(rf"(?:(?:{CITATION.pattern})[ \xa0]?)++")
_WORDS_OR_FIGURES = lazy(r"[^\W\d_]|\d(?![.)] )")
# A heading cites nothing, so an amount in it, or talk of "our" plans, may come from an internal source.
_OUR_PLANS_OR_AN_AMOUNT = lazy(r"\b(?:[Oo]ur|[Ww]e)\b|[$€£] ?\d|\d ?(?:%|(?:[mb]illion|bn|m)\b)")
# Fields of a company record, or lines of a note, that are for the firm alone.
_INTERNAL_FIELD = lazy(
    r"[ \t>|*+-]*(?:internal[ _](?:notes?|projects?|comments?|only)|(?:our|engagement|consulting|agreed)[ _]fees?|"
    r"day[ _]rate)\**[ ]?[:|]",
    re.I,
)


class Provenance:
    """What is known of a document beyond its text. This one knows nothing, so citations alone decide."""

    has_kept_lines = False

    def is_kept(self, text: str) -> bool:
        """Whether the user chose to keep the sentence, row or heading, whatever it rests on."""
        return False

    def is_remark(self, line: str) -> bool:
        """Whether code wrote the line about the document itself, as it writes Gaps."""
        return False

    def is_unsupported(self, text: str) -> bool:
        """Whether the sentence or cell is known, and the check found no public source to support it."""
        return False

    def is_private_heading(self, heading: str) -> bool:
        return False


_UNKNOWN = Provenance()


@dataclass(frozen=True)
class CopyRules:
    """What may stay in a client-safe copy of one document."""

    public: frozenset[int] = frozenset()
    """The numbers of its public sources."""
    is_strict: bool = False
    """Private material fed the document, so its copy keeps only what a public source supports."""
    provenance: Provenance = _UNKNOWN

    @classmethod
    def of(cls, text: str, provenance: Provenance | None = None) -> "CopyRules":
        if "INTERNAL" not in text:
            return cls()
        document = parse(text)
        public = frozenset(document.public_numbers)
        # Private material may have been read and not cited. With an entry missing, nothing shows what is public.
        has_entries = bool(public) or is_classified_at_head(text)
        was_read = has_entries and classification(text) == INTERNAL_USE and public.issuperset(cited_numbers(text))
        return cls(public, bool(document.internal_numbers) or was_read, provenance or _UNKNOWN)

    @property
    def classification(self) -> str:
        return RELEASED if self.provenance.has_kept_lines else PUBLIC_SOURCES

    def reason_to_drop(self, statement: str, *, cited_beside: bool = False) -> Kind | None:
        """Why a sentence or a cell must go. `cited_beside` says that another cell of its row cites for it."""
        if self.provenance.is_kept(statement):
            return None
        runs = [set(cited_numbers(run)) for run in _CITATIONS.findall(statement)]
        has_figure = any(map(str.isdigit, strip_citations(statement)))
        # Beside an internal citation, a public one does not show which of the two the figure came from.
        if any(run - self.public and (has_figure or not run & self.public) for run in runs):
            return "internal"
        failed = UNVERIFIED in statement or self.provenance.is_unsupported(statement)
        return "unsupported" if failed or not (runs or cited_beside) else None

    def reason_to_drop_row(self, row: str, *, is_header: bool = False) -> Kind | None:
        """Of a table's row, written as in Markdown."""
        if self.provenance.is_kept(row):
            return None
        cited = set(cited_numbers(row))
        if _INTERNAL_FIELD.match(row) or (self.is_strict and cited and not cited & self.public):
            return "internal"
        if not self.is_strict or is_header:
            return None
        cells = split_row(row)
        uncited = [cell for cell in cells if not cited_numbers(cell)]
        shared = {n for cell in cells if not strip_citations(cell).strip() for n in cited_numbers(cell)}
        if shared - self.public and any(map(str.isdigit, "".join(uncited))):
            return "internal"
        return "unsupported" if not cited or any(map(self.provenance.is_unsupported, uncited[:1])) else None

    def what_stays(self, dropped: str) -> str:
        """Nothing, but the public numbers of a citation such as [1-3]."""
        if not CITATION.fullmatch(dropped):
            return ""
        return renumber(dropped, dict.fromkeys(set(cited_numbers(dropped)) - self.public))


def rests_on_public_sources(text: str) -> bool:
    return footer_classification(text[-1000:]) == PUBLIC_SOURCES and not CopyRules.of(text).is_strict


def find_private_parts(text: str, rules: CopyRules | None = None, cells: Collection[int] = ()) -> list[Detection]:
    """What to drop: claims, citations, source entries, and the headings and table heads that this leaves empty.

    `cells` are the offsets of the lines that stand in a Word file's tables, whose rows have been judged already.
    """
    rules = rules or CopyRules.of(text)
    if not (rules.is_strict or "INTERNAL" in text or any(map(_INTERNAL_FIELD.match, text.splitlines()))):
        return []
    document, found, gone = parse(text), list[Detection](), set[Line]()
    for line in document.lines:
        here = merge(_in_line(document, line, rules, is_cell=line.start in cells))
        within = [Detection(start - line.start, end - line.start, kind) for start, end, kind in here]
        if here and not _WORDS_OR_FIGURES.search(replace(document.written(line), within, lambda finding: "")):
            gone.add(line)
            has_unsupported = any(finding.kind == "unsupported" for finding in here)
            here = [Detection(line.start, line.stop, "unsupported" if has_unsupported else "internal")]
        found += here
    return merge([*found, *(Detection(line.start, line.stop, "internal") for line in left_empty(document, gone))])


def offered_lines(removals: Iterable[Removal]) -> list[str]:
    """The sentences, rows and headings that went for want of a public source, each of which the user may keep."""
    offered = []
    for removal in removals:
        text = " ".join(removal.text.split()).removeprefix("- ")
        is_claim = removal.kind == "internal" and cited_numbers(text) and not INTERNAL_MARK.search(text)
        if (removal.kind == "unsupported" or is_claim) and not FAILED_CLAIM.match(text):
            spans = [(0, len(text))] if is_row(text) else statement_spans(text, 0, len(text))
            offered += [text[start:end].strip() for start, end in spans]
    return [line for line in dict.fromkeys(offered) if _WORDS_OR_FIGURES.search(strip_citations(line))]


def _in_line(document: MarkdownDocument, line: Line, rules: CopyRules, *, is_cell: bool) -> Iterator[Detection]:
    written, words, entry = document.written(line), document.words(line), document.sources.get(line)
    whole = Detection(line.start, line.end, "internal")
    lists_private_source = entry and rules.is_strict and not rules.public.issuperset(cited_numbers(words))
    if _INTERNAL_FIELD.match(written) or (entry and entry.is_internal) or lists_private_source:
        yield whole
    elif entry or not rules.is_strict or not re.search(r"\w", written):
        return
    elif line.role == "heading":
        yield from _in_heading(document, line, rules)
    elif written == INTERNAL_USE or footer_classification(written):
        # The count of claims would no longer be true of the copy.
        if counts := CLAIM_COUNTS.search(written):
            yield whole._replace(start=line.start + counts.start())
    elif FAILED_CLAIM.match(words):
        # The claim itself goes, and its reason may quote any source.
        yield whole
    elif is_cell:
        yield from _in_statement(document.text, line.start, line.end, rules, cited_beside=True)
    elif is_row(written):
        yield from _in_row(document, line, rules)
    elif not rules.provenance.is_remark(words) or rules.provenance.is_unsupported(words):
        starts = [start for start, _ in statement_spans(document.text, line.content, line.end)]
        for start, end in pairwise([*starts, line.end]):
            yield from _in_statement(document.text, start, end, rules)


def _in_heading(document: MarkdownDocument, line: Line, rules: CopyRules) -> Iterator[Detection]:
    words = document.words(line)
    if rules.provenance.is_kept(words):
        yield from _in_statement(document.text, line.content, line.end, rules)
    elif not rules.public.issuperset(cited_numbers(words)) or _may_reveal_private_material(
        document.written(line), rules
    ):
        yield Detection(line.start, line.end, "unsupported")


def _may_reveal_private_material(heading: str, rules: CopyRules) -> bool:
    # A slide's headline is a claim with a citation of its own.
    if cited_numbers(heading):
        return bool(rules.reason_to_drop(heading)) or rules.provenance.is_private_heading(heading)
    return (
        bool(_OUR_PLANS_OR_AN_AMOUNT.search(heading))
        or not rules.public
        or rules.provenance.is_private_heading(heading)
    )


def _in_row(document: MarkdownDocument, line: Line, rules: CopyRules) -> Iterator[Detection]:
    is_header = line.role == "header"
    if reason := rules.reason_to_drop_row(document.written(line), is_header=is_header):
        yield Detection(line.start, line.end, reason)
        return
    for start, end in document.cells(line):
        if not is_header or cited_numbers(document.text[start:end]):
            yield from _in_statement(document.text, start, end, rules, cited_beside=True)


def _in_statement(
    text: str, start: int, end: int, rules: CopyRules, *, cited_beside: bool = False
) -> Iterator[Detection]:
    if reason := rules.reason_to_drop(text[start:end], cited_beside=cited_beside):
        yield Detection(start, end, reason)
        return
    for mark in CITATION.finditer(text, start, end):
        if not rules.public.issuperset(cited_numbers(mark[0])):
            yield Detection(*mark.span(), "internal")

"""Checks a whole document, and writes the outcome into it."""

import gc
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace

from briefroom.document.links import addresses, remove_images, remove_unfetched_links
from briefroom.document.parsing import outside_code
from briefroom.evidence.check.judge import Judge
from briefroom.evidence.check.statements import Statement, find_statements
from briefroom.evidence.ledger import Ledger, WrittenFigure
from briefroom.evidence.look_up import QuotedLines, WrittenFigures
from briefroom.models import Claim, InputError, QuotedLine, Source
from briefroom.text.citations import UNVERIFIED, cited_numbers, in_square_brackets, renumber, write_citations
from briefroom.text.figures import read_figures
from briefroom.text.languages import guess_language
from briefroom.text.patterns import lazy

LONGEST_DOCUMENT = 2_000_000

_CLOSING = lazy(r"(?<![.!?…:;])[.!?…:;]{0,3}$")
_MARK = lazy(rf" ?{re.escape(UNVERIFIED)}")


@dataclass(frozen=True)
class Checked:
    markdown: str
    claims: list[Claim]
    _text: str = field(default="", repr=False, compare=False)
    _statements: Sequence[Statement] = field(default=(), repr=False, compare=False)
    _numbers: frozenset[int] = field(default=frozenset(), repr=False, compare=False)

    def failed(self) -> Iterator[tuple[str, Claim]]:
        """Each claim that failed, with its sentence or its table's row as it was written."""
        for statement, claim in zip(self._statements, self.claims, strict=True):
            if claim.verdict == "unsupported" and statement.in_table:
                start = self._text.rfind("\n", 0, statement.start) + 1
                yield self._text[start : statement.end] + self._text[statement.end :].partition("\n")[0], claim
            elif claim.verdict == "unsupported":
                yield self._text[statement.start : statement.end], claim

    def revised(self, claims: Sequence[Claim]) -> "Checked":
        """The same document with the marks and citations of these claims, which are its own in the same order."""
        pieces, position = [], 0
        for statement, claim in zip(self._statements, claims, strict=True):
            pieces += [self._text[position : statement.start], _marked(self._text, statement, claim, self._numbers)]
            position = statement.end
        text = "".join(pieces) + self._text[position:]
        markdown = "".join(_drop_missing(part, self._numbers) if prose else part for part, prose in outside_code(text))
        return replace(self, markdown=markdown, claims=list(claims))


@contextmanager
def _collector_paused() -> Iterator[None]:
    """An index is many small sets that all stay alive. Scanning them again and again took a fifth of the time."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


@_collector_paused()
def check_document(
    markdown: str,
    sources: Iterable[Source],
    written: Mapping[str, Sequence[WrittenFigure]] | None = None,
    quoted: Sequence[QuotedLine] = (),
) -> Checked:
    """Check every claim of a document against the sources. It makes no request, and blocks while it works.

    `written` and `quoted` have what code wrote from facts and from a source's words. It is looked up, not read.
    """
    if len(markdown) > LONGEST_DOCUMENT:
        raise InputError(f"The document has over {LONGEST_DOCUMENT:,} characters, which is too long to check.")
    ledger = Ledger(sources)
    pieces = outside_code(remove_images(markdown.replace("\0", "")))
    text = "".join(_with_plain_citations(part, ledger) if prose else part for part, prose in pieces)
    statements = find_statements(text, list(ledger))
    judge = Judge(ledger, _language(statements))
    figures, judged = WrittenFigures(text, written or {}, ledger), list[tuple[Statement, Claim]]()
    lines = QuotedLines(quoted, ledger)
    for statement in statements:
        linked = filter(None, map(ledger.find, addresses(text[statement.start : statement.end])))
        statement.cited = list(dict.fromkeys([*statement.cited, *(source.n for source in linked)]))
        looked_up = figures.claim(statement.full_text, statement.start, statement.end, statement.cited)
        if claim := looked_up or _judged(statement, lines, judge):
            claim.location = statement.location
            judged.append((statement, claim))
    claiming, claims = zip(*judged, strict=True) if judged else ((), ())
    return Checked(text, [], text, claiming, frozenset(source.n for source in ledger)).revised(claims)


def _judged(statement: Statement, lines: QuotedLines, judge: Judge) -> Claim | None:
    """Of code's own lines, only a cell with a figure is read too, since other sources may dispute that figure."""
    is_silent = statement.only_figures or statement.is_caption
    quoted = lines.claim(statement.full_text, statement.cited)
    if quoted and not is_silent and not (statement.in_table and read_figures(statement.asserted)):
        return quoted
    claim = judge.claim(statement)
    return quoted if quoted and claim and claim.verdict != "supported" and "?" not in claim.text else claim


def _with_plain_citations(text: str, ledger: Ledger) -> str:
    def is_quoted(address: str) -> bool:
        return any(address in source.text for source in ledger)

    return in_square_brackets(remove_unfetched_links(text, ledger.find, is_quoted))


def _language(statements: list[Statement]) -> str:
    """That of the headings and tables if they tell, for the sentences may be quoted from sources in another."""
    opening = statements[:100]
    frames = dict.fromkeys(part for one in opening for part in (*one.headings, one.column, one.row))
    return guess_language(" ".join(frames), guess_language(" ".join(one.text for one in opening)))


def _marked(text: str, statement: Statement, claim: Claim, numbers: frozenset[int]) -> str:
    written = statement.labelled(_drop_missing(_MARK.sub("", text[statement.start : statement.end]), numbers))
    gained = write_citations(n for n in claim.sources if n not in statement.cited)
    closing = _CLOSING.search(written)
    cut = closing.start() if closing and not statement.in_table else len(written)
    body, end = written[:cut], written[cut:]
    if gained:
        body += gained if body.endswith("]") else f" {gained}"
    return f"{body} {UNVERIFIED}{end}" if claim.verdict == "unsupported" else body + end


def _drop_missing(text: str, numbers: frozenset[int]) -> str:
    return renumber(text, dict.fromkeys(set(cited_numbers(text)) - numbers))

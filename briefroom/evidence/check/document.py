"""Checks a whole document, and writes the outcome into it."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from briefroom.evidence.check.judge import Judge
from briefroom.evidence.check.links import fetched_links, outside_code, remove_unfetched
from briefroom.evidence.check.statements import Statement, find_statements
from briefroom.evidence.check.terms import guess_language
from briefroom.evidence.citations import UNVERIFIED, cited_numbers, renumber, write_citations
from briefroom.evidence.ledger import Ledger
from briefroom.models import Claim, Document, InputError, Source
from briefroom.task import today

LONGEST_DOCUMENT = 2_000_000

_CLOSING = re.compile(r"(?<![.!?…:;])[.!?…:;]{0,3}$")
_MARK = re.compile(rf" ?{re.escape(UNVERIFIED)}")


@dataclass(frozen=True)
class Checked:
    markdown: str
    claims: list[Claim]
    _text: str = field(default="", repr=False, compare=False)
    _statements: Sequence[Statement] = field(default=(), repr=False, compare=False)
    _numbers: frozenset[int] = field(default=frozenset(), repr=False, compare=False)

    def revised(self, claims: Sequence[Claim]) -> "Checked":
        """The same document with the marks and citations of these claims, which are its own in the same order."""
        pieces, position = [], 0
        for statement, claim in zip(self._statements, claims, strict=True):
            pieces += [self._text[position : statement.start], _marked(self._text, statement, claim, self._numbers)]
            position = statement.end
        text = "".join(pieces) + self._text[position:]
        markdown = "".join(_drop_missing(part, self._numbers) if prose else part for part, prose in outside_code(text))
        return Checked(markdown, list(claims), self._text, self._statements, self._numbers)


def check_document(markdown: str, sources: Iterable[Source]) -> Checked:
    """Check every claim of a document against the sources. It makes no request, and blocks while it works."""
    if len(markdown) > LONGEST_DOCUMENT:
        raise InputError(f"The document has over {LONGEST_DOCUMENT:,} characters, which is too long to check.")
    ledger = Ledger(sources)
    text = remove_unfetched(markdown.replace("\0", ""), ledger)
    statements = find_statements(text)
    judge = Judge(ledger, _language(statements))
    judged = []
    for statement in statements:
        linked = fetched_links(text[statement.start : statement.end], ledger)
        statement.cited = list(dict.fromkeys(statement.cited + linked))
        if claim := judge.claim(statement):
            judged.append((statement, claim))
    unmarked = Checked(text, [], text, [statement for statement, _ in judged], frozenset(source.n for source in ledger))
    return unmarked.revised([claim for _, claim in judged])


def check_claims(text: str, sources: Sequence[str | Document]) -> list[Claim]:
    """Check a text against sources, which it cites by position from [1]. An uncited claim is tried on all of them."""
    if isinstance(sources, str | Document):
        raise InputError("sources must be a list of texts or documents, not a single one.")
    return check_document(text, [_numbered(source, n) for n, source in enumerate(sources, 1)]).claims


def _language(statements: list[Statement]) -> str:
    """That of the headings and tables if they tell, for the sentences may be quoted from sources in another."""
    opening = statements[:100]
    frames = dict.fromkeys(part for one in opening for part in (*one.headings, one.column, one.row))
    return guess_language(" ".join(frames), guess_language(" ".join(one.text for one in opening)))


def _numbered(source: str | Document, n: int) -> Source:
    if isinstance(source, str):
        return Source(n=n, title="", url=f"source-{n}", text=source, retrieved=today())
    if not isinstance(source, Document):
        raise InputError(f"Source {n} is a {type(source).__name__}, not a text or a document.")
    return Source.model_validate({"retrieved": today(), **dict(source), "n": n})


def _marked(text: str, statement: Statement, claim: Claim, numbers: frozenset[int]) -> str:
    written = _drop_missing(_MARK.sub("", text[statement.start : statement.end]), numbers)
    gained = write_citations(n for n in claim.sources if n not in statement.cited)
    closing = _CLOSING.search(written)
    cut = closing.start() if closing and not statement.in_table else len(written)
    body, end = written[:cut], written[cut:]
    if gained:
        body += gained if body.endswith("]") else f" {gained}"
    return f"{body} {UNVERIFIED}{end}" if claim.verdict == "unsupported" else body + end


def _drop_missing(text: str, numbers: frozenset[int]) -> str:
    return renumber(text, dict.fromkeys(set(cited_numbers(text)) - numbers))

"""Compares words: copies, quotations, lists of names, and passages that nearly say what a claim says."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from briefroom.document.inline import plain_text
from briefroom.evidence.check.assertions import LONGEST_CLAIM, Assertion
from briefroom.evidence.check.causes import BECAUSE, CAUSES
from briefroom.evidence.check.index import Excerpt, SourceIndex, nearest
from briefroom.evidence.check.periods import read_times
from briefroom.evidence.check.terms import (
    FORWARD_WORDS,
    NEGATIONS,
    Terms,
    looks_ahead,
    measures,
    terms_of,
    wording_of,
    words_of,
)
from briefroom.text.citations import strip_citations
from briefroom.text.dates import read_dates
from briefroom.text.patterns import any_of, blank, lazy, word_set
from briefroom.text.tables import is_row, split_row
from briefroom.text.units import SCALE_WORDS

_QUOTED = lazy(r'"([^"]{1,1000})"|“([^“”]{1,1000})”|„([^„“”]{1,1000})[“”]|«([^«»]{1,1000})»')
# A sentence in quotation marks, after a label of the writer's own.
_ONLY_QUOTED = lazy(r"[^\d:]{1,40}: [“\"]([A-Z][^“”\"]{25,})[”\"]\.?")
_OMISSION = lazy(r"\.\.\.|…|\[[^\[\]]{0,40}\]")
_BRACKETED = lazy(r" ?\([^()]{0,80}\)")
_TOKEN = lazy(r"(?<![^\s(])[-−](?=\d)|[^\W_]+(?:[.,]\d+)*|[$€£¥%]")
_OPENS = lazy(r"(?:^|\n|[.!?:][\"”»)]?\s)\W*$")
_CLOSES = lazy(r"[^\w\n]{0,4}(?:[.!?\n]|$)")
# A copy that stops short of "million" says something else.
_UNIT = lazy(rf"\s*{any_of(SCALE_WORDS)}\b", re.IGNORECASE)
_UNSURE = word_set("may might could would if whether alleges alleged allegedly claims rumoured reportedly")
_PASSIVE = lazy(r"\b(?:is|are|was|were|been) (?:\w+ly )?\w+ by\b")
_SHORTEST_QUOTATION = 3
_SHORTEST_STRETCH = 7
_SENTENCES_AROUND = 4
_LIST_REACH = 2500


def quotations_in(text: str) -> list[str]:
    """Two words or a metric's name in quotation marks are a term, and words with capitals a title."""
    quoted = (next(filter(None, match.groups())) for match in _QUOTED.finditer(text))
    long = (
        one for one in quoted if len(words_of(one)) >= _SHORTEST_QUOTATION and terms_of(one) != measures(terms_of(one))
    )
    return [one for one in long if one.islower() or not all(word[0].isupper() for word in one.split() if len(word) > 3)]


def find_quotation(quotation: str, indexes: Sequence[SourceIndex]) -> Excerpt | None:
    """The passage with these words in this order, apart from what either has in brackets."""
    for passage in nearest(terms_of(quotation), indexes):
        texts = quotation, _around(passage)
        for quoted, text in (texts, [_BRACKETED.sub("", one) for one in texts]):
            pieces = [f" {' '.join(words)} " for piece in _OMISSION.split(quoted) if (words := words_of(piece))]
            rest = f" {' '.join(words_of(text))} "
            if all(piece in rest and (rest := f" {rest.partition(piece)[2]}") for piece in pieces):
                return passage
    return None


def find_copy(assertion: Assertion, indexes: Sequence[SourceIndex]) -> Excerpt | None:
    """The passage from which a claim is copied: whole sentences or lines, or a long stretch of one."""
    if (quoted := _ONLY_QUOTED.fullmatch(assertion.text)) and (passage := find_quotation(quoted[1], indexes)):
        return passage if f" {quoted[1][:20]}" in f" {plain_text(passage.text)}" else None
    tokens, terms = _TOKEN.findall(assertion.text), terms_of(assertion.text)
    passages = nearest(terms, indexes) if terms else [one for index in indexes for one in index.passages[:200]]
    for passage in (
        one for one in passages if tokens and not is_row(one.text) and 2 * len(terms - one.terms) <= len(terms)
    ):
        near = passage.index.source.text[max(passage.start - LONGEST_CLAIM, 0) : passage.end + LONGEST_CLAIM]
        text = _around(passage) if all(token in near for token in tokens) else ""
        theirs = list(_TOKEN.finditer(text))
        words = [token[0] for token in theirs]
        for at in (at for at, word in enumerate(words) if word == tokens[0] and words[at : at + len(tokens)] == tokens):
            before, after = text[: theirs[at].start()], text[theirs[at + len(tokens) - 1].end() :]
            lead = words_of(before.rpartition("\n")[2])
            is_fair = len(tokens) >= _SHORTEST_STRETCH and (NEGATIONS | _UNSURE | FORWARD_WORDS).isdisjoint(lead)
            if not _UNIT.match(after) and (is_fair or (_OPENS.search(before[-8:]) and _CLOSES.match(after))):
                return passage
    return None


def find_cell(assertion: Assertion, indexes: Sequence[SourceIndex]) -> Excerpt | None:
    """The row from which a cell is copied, with its label and its column's header, and under a like heading."""
    statement = assertion.statement
    for passage in (one for index in indexes for one in index.rows_with(statement.row, statement.text)):
        assert passage.table
        pairs = zip(*(map(plain_text, split_row(row)) for row in (passage.table.lines[0], passage.text)), strict=False)
        is_alike = passage.index.segments.named_in(assertion.context) <= passage.index.segments.named_in(
            passage.surroundings
        )
        if is_alike and any(cell == statement.text and statement.column in ("", column) for column, cell in pairs):
            return passage
    return None


def find_list(assertion: Assertion, indexes: Sequence[SourceIndex]) -> Excerpt | None:
    """For "Label: a, b and c": the passage of the first item, if each item stands within reach of the label's words."""
    statement = assertion.statement
    label = statement.row if statement.in_table else statement.text.partition(": ")[0]
    listed = assertion.text if statement.in_table else assertion.text.partition(": ")[2]
    items = [words_of(item) for item in re.split(r"[;,] (?:and )?| and ", _BRACKETED.sub("", listed).rstrip("."))]
    wanted = terms_of(_BRACKETED.sub("", label))
    if (
        assertion.quantities
        or not wanted
        or not all(items)
        or assertion.is_past
        or listed[:1].islower() > bool(items[1:])
    ):
        return None
    for index in indexes:
        # A lone item, such as a year, proves nothing unless it stands in the label's own sentence.
        reach = _LIST_REACH if items[1:] or len(items[0]) > 1 else 0
        for passage in index.naming(wanted | terms_of(" ".join(items[0])), 12):
            text = index.source.text[max(passage.start - reach, 0) : passage.end + reach]
            near = f" {' '.join(words_of(text))} "
            if all(f" {' '.join(item)} " in near for item in items) and wanted - index.own_name <= terms_of(text):
                return passage
    return None


def _around(passage: Excerpt) -> str:
    first = max(passage.position - _SENTENCES_AROUND, 0)
    near = [one for one in passage.index.passages[first : passage.position + _SENTENCES_AROUND + 1] if not one.fact]
    return strip_citations(" ".join(f"{one.text}\n" for one in near))


@dataclass(frozen=True, slots=True)
class Likeness:
    """How a passage differs from a claim that it resembles."""

    passage: Excerpt
    length: int
    """Of the claim, in words that tell."""
    absent: Terms
    is_in_order: bool
    is_negated: bool
    """One of the two denies, and the other does not."""
    is_only_planned: bool
    is_unsure: bool
    is_reversed: bool
    """It moves the other way."""


def likenesses(assertion: Assertion, indexes: Sequence[SourceIndex]) -> Iterator[Likeness]:
    """The passages of the claim's time that have all but a few of its words."""
    text, statement = assertion.text, assertion.statement
    # A label such as "Supply chain:" before a whole sentence is the writer's own.
    if (
        statement.label
        and (rest := text[len(statement.label) :].lstrip(":–— "))[:1].isupper()
        and len(terms_of(rest)) > 3
    ):
        text = rest
    dates = read_dates(text)
    is_sequence = len({date.year for date in dates} - {0}) > 1
    text = text if is_sequence else blank(text, [(date.start, date.end) for date in dates], " ")
    said, wording = set(words_of(text)), wording_of(text)
    is_a_name = statement.row.istitle() and " " in statement.row
    row = measures(terms_of(statement.row)) | terms_of(statement.row.split()[-1] if is_a_name else "") - assertion.owner
    for passage in nearest(assertion.terms, indexes):
        ours, theirs = [term for term in wording if term not in passage.index.own_name], wording_of(passage.text)
        # What a claim opens with may be a heading of the source, or an "it".
        known = (
            passage.surroundings & assertion.names | assertion.owner | assertion.possessor - passage.index.line_terms
        )
        absent = frozenset(ours).difference(theirs, known.intersection(ours[:2]))
        is_near = len(ours) - len(absent) >= min(len(ours), 2) > 0 and len(absent) <= 1 + len(ours) // 6
        if (
            not is_near
            or passage.has_values
            or not row <= passage.surroundings
            or not _is_of_its_time(assertion, passage)
        ):
            continue
        if (
            measures(assertion.terms)
            and not passage.index.segments.at(passage.start) <= assertion.terms | assertion.context
        ):
            continue
        clause = _matched_clause(passage.text, ours)
        told = set(words_of(clause))
        yield Likeness(
            passage,
            len(ours),
            absent,
            is_in_order=bool(quotations_in(text)) or _is_in_order(text, passage.text, ours, theirs, is_sequence),
            is_negated=NEGATIONS.isdisjoint(said) != NEGATIONS.isdisjoint(told),
            is_only_planned=(looks_ahead(clause) or _is_only_meant(text, clause)) and not looks_ahead(text),
            is_unsure=(_UNSURE.isdisjoint(said) and not _UNSURE.isdisjoint(told)) or _is_under_way(text, clause),
            is_reversed=bool(absent & {"↑", "↓"} and ({"↑", "↓"} - set(ours)).intersection(wording_of(clause))),
        )


def _is_of_its_time(assertion: Assertion, passage: Excerpt) -> bool:
    """A claim's date must be that of the passage, or else of the sentences beside it or of its source."""
    index, place = passage.index, passage.index.calendar.place
    theirs = [when for when in read_times(passage.text) if when.year]
    if assertion.times and not theirs:
        texts = [
            *(one.text for one in passage.neighbours(3)),
            *passage.headings,
            f"{index.source.published} {index.source.title}",
        ]
        theirs = [
            when for when in [index.calendar.own, *(one for text in texts for one in read_times(text))] if when.year
        ]
    return all(
        any(not replace(place(when), months=0).clashes(place(one)) for one in theirs) for when in assertion.times
    )


def _is_only_meant(claim: str, passage: str) -> bool:
    """ "Ended production", against "decided to end production"."""
    done = set(wording_of(" ".join(re.findall(r"\b[a-z]+ed\b", claim))))
    return not done.isdisjoint(wording_of(" ".join(re.findall(r"\bto ([a-z]+)\b(?<!ed)", passage))))


def _is_under_way(claim: str, passage: str) -> bool:
    """ "Has completed the recall", against "this includes completing the recall"."""
    return any(
        f"{stem}ing " in passage
        for stem in re.findall(r"(?<!is )(?<!are )\b([a-z]+)ed\b", claim)
        if f"{stem}ed" not in passage
    )


def _matched_clause(text: str, terms: list[str]) -> str:
    """The clauses that have one of these terms for the first time."""
    clauses, wanted, used = re.split(r"(?=[,;:] | (?:and|but|while) )", text), set(terms), []
    for at, clause in enumerate(clauses):
        used += [at] if wanted.intersection(wording_of(clause)) else []
        wanted.difference_update(wording_of(clause))
    return "".join(clauses[at] for at in used)


def _is_in_order(claim: str, passage: str, ours: list[str], theirs: list[str], is_strict: bool) -> bool:
    """Who did what to whom, and what caused what, lie in the order of the words."""
    if any(pattern.search(claim) and not pattern.search(passage) for pattern in (BECAUSE, CAUSES, _PASSIVE)):
        return False
    shared, rising = [term for term in dict.fromkeys(ours) if term in theirs], list[int]()
    for at in (at for term in shared for at in reversed(range(len(theirs))) if theirs[at] == term):
        rising[bisect_left(rising, at) : bisect_left(rising, at) + 1] = [at]
    may_move = 0 if is_strict or BECAUSE.search(claim) or CAUSES.search(claim) else len(shared) // 5
    return len(rising) >= len(shared) - may_move

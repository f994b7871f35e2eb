"""How many people a company employs, by its own report."""

import re
from collections.abc import Iterator, Sequence
from decimal import Decimal

from briefroom.companies.findings.prose import date_in, is_lower_bound
from briefroom.companies.findings.report_parts import own_terms, sentences_matching
from briefroom.companies.findings.stated_facts import counts_one_place
from briefroom.companies.mentions import Mentions
from briefroom.companies.profile import AsOf, Attribute
from briefroom.filings.outline import Piece
from briefroom.text.dates import YEAR
from briefroom.text.figures import Figure, read_figures
from briefroom.text.patterns import lazy
from briefroom.text.tables import split_row

_STAFF = r"employees|associates|team ?members|teammates|colleagues|co-?workers|staff|crew ?members"
_ON_STAFF = lazy(rf"{_STAFF}|employ(?:ed|s)?\b|head ?count|workforce|employment", re.I)
_KIND = r"(?:(?:full|part)[- ](?:time,? )?|equivalent |and |regular |permanent |active |total |global )*"
_STAFF_FOLLOWS = lazy(rf"\+? {_KIND}(?:\w+ )?(?:{_STAFF})\b")
_PEOPLE_FOLLOW = lazy(rf"\+? {_KIND}(?:people|persons|individuals|workers|professionals|partners)\b")
_ROUGHLY = r"(?:(?:approximately|about|around|nearly|roughly|over|more than|some|a total of|an average of) )*$"
_HAS = lazy(rf"\b(?:had|has|have|[Oo]ur|its|with|were|comprised of|consist\w+ of) {_ROUGHLY}")
_EMPLOYS = lazy(rf"\bemploy(?:ed|s)? {_ROUGHLY}")
_STAFF_WAS = lazy(
    rf"(?:head ?count|workforce|employment|employee (?:base|population)|\b(?:employees|associates))\b[^.;\d]{{0,140}}?"
    rf"\b(?:was|of|is|totall?ed|numbered|stood at) {_ROUGHLY}"
)
_ITS_OWN = lazy(r"\b(?:[Ww]e|[Oo]ur|Company|Firm|Group|Corporation|Registrant|Bank)\b")
_OF_OTHERS = lazy(
    r"franchis|\bSystem\b|contractor|supplier|customer|client|union|bargaining|segment|division|hired|laid|reduc"
    r"|increase|decrease|train|volunteer|outside|\bteam of|\bof (?:whom|which|these)",
    re.I,
)
_OF_A_PART = lazy(r" (?:who|that|were|are|engaged|focused|dedicated|represented|covered|located|based in the)\b")
_ROW = lazy(
    rf"(?:total |group |average |year[- ]end )*(?:number of )?(?:{_STAFF}|head ?count|workforce)"
    r"(?: \([^)]{0,30}\)| worldwide| at .{0,25})?",
    re.I,
)
MOST_EMPLOYEES = 3_000_000


def read_head_count(pieces: Sequence[Piece], mentions: Mentions, written: AsOf | None) -> Attribute | None:
    """The largest count of its own staff for the latest year, since the others are of its parts."""
    stated = list(_in_sentences(pieces, mentions, written)) or list(_in_tables(pieces, written))
    years = [one.when.day.year for one in stated if one.when]
    recent = [one for one in stated if not one.when or one.when == written or one.when.day.year >= max(years) - 1]
    # Of two statements of one count, the one with a date of its own is better.
    return max(recent, key=lambda one: (one.amount or 0, one.when != written), default=None)


def _in_sentences(pieces: Sequence[Piece], mentions: Mentions, written: AsOf | None) -> Iterator[Attribute]:
    called = tuple(f"{term} " for term in own_terms(pieces))
    for sentence, piece in sentences_matching(pieces, _ON_STAFF):
        figure = next((one for one in read_figures(sentence, "en") if _counts_staff(sentence, one)), None)
        if not figure:
            continue
        before = sentence[: figure.start]
        is_named = mentions.names_it(before) or any(term in before for term in called)
        is_own = _ITS_OWN.search(before) or is_named or _STAFF_WAS.search(before)
        if is_own and not _OF_OTHERS.search(before) and not counts_one_place(sentence, figure):
            when = date_in(sentence)
            # "Fiscal 2024" may have ended in 2025.
            when = when if when and when.precision != "year" else written or when
            at_least = is_lower_bound(before)
            yield Attribute(
                "employees", piece.source, "", Decimal(int(figure.value)), None, when, at_least, evidence=(sentence,)
            )


def _counts_staff(sentence: str, figure: Figure) -> bool:
    if figure.kind != "number" or figure.currency or not 0 < figure.value <= MOST_EMPLOYEES or figure.value % 1:
        return False
    before, staff = sentence[: figure.start], _STAFF_FOLLOWS.match(sentence, figure.end)
    if _EMPLOYS.search(before):
        return bool(staff or _PEOPLE_FOLLOW.match(sentence, figure.end))
    if staff:
        return bool(_HAS.search(before) or _STAFF_WAS.search(before)) and not _OF_A_PART.match(sentence, staff.end())
    counts_nothing_else = _PEOPLE_FOLLOW.match(sentence, figure.end) or re.match(
        r"[.,;]| (?:with|as of|at|worldwide|globally)\b", sentence[figure.end :]
    )
    return bool(_STAFF_WAS.search(before) and counts_nothing_else)


def _in_tables(pieces: Sequence[Piece], written: AsOf | None) -> Iterator[Attribute]:
    """A row such as "Number of employees", in the column of the latest year."""
    years: list[str] = []
    for above, piece in zip([None, *pieces], pieces, strict=False):
        cells = split_row(piece.block.text) if piece.block.kind == "row" else []
        if cells and (piece.block.opens_table or not above or above.block.kind != "row"):
            years = [max(re.findall(YEAR, cell), default="") for cell in cells]
        elif cells and _ROW.fullmatch(cells[0]) and len(cells) == len(years) and years.count(max(years)) == 1:
            cell = cells[years.index(max(years))]
            if re.fullmatch(r"[1-9]\d{0,2}(?:,\d{3})*", cell):
                amount, evidence = read_figures(cell, "en")[0].value, (piece.block.text,)
                yield Attribute("employees", piece.source, "", amount, None, written, evidence=evidence)

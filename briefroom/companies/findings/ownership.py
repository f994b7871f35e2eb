"""Who owns a company, and what it owns."""

import re
from collections.abc import Sequence

from briefroom.companies.findings.report_parts import sentences_matching, shortened
from briefroom.companies.profile import AsOf, Quote
from briefroom.filings.outline import Piece, in_section
from briefroom.text.names import parse_name
from briefroom.text.patterns import lazy
from briefroom.text.tables import split_row

LARGE_STAKE_PERCENT = 5
_PERCENT_COLUMN = lazy(r"percent|%", re.I)
_PERCENT = lazy(r"(\d{1,2}(?:\.\d{1,2})?) ?%?(?: ?\(\w{1,2}\))?")
_AS_A_GROUP = lazy(r"as a group|^all |^total", re.I)
_AFTER_A_NAME = lazy(r" ?\(\w{1,2}\).*|,? (?:c/o|P\.?O\.? Box|(?:\d+|One|Two) [A-Z0-9]).*|\*+$")
_COLUMN_TITLE = lazy(r"^(?:name|subsidiar|entity|legal entity|company name|jurisdiction)|\bname$|:$", re.I)
_MAIN_SUBSIDIARY = lazy(r"\b(?:principal|primary|main|largest) (?:[\w-]+ ){0,2}subsidiar(?:y|ies)\b")


def read_holders(pieces: Sequence[Piece], written: AsOf | None) -> list[Quote]:
    """From the tables of beneficial owners: each holder's name as the heading, and the share as the text."""
    found: dict[str, Quote] = {}
    column = names = 0
    for piece in in_section(pieces, "ownership"):
        cells = split_row(piece.block.text) if piece.block.kind == "row" else []
        if piece.block.opens_table or not cells:
            column = next((at for at, cell in enumerate(cells) if _PERCENT_COLUMN.search(cell)), 0)
            column = 0 if re.search("residen|location|country", piece.block.text, re.I) else column
            names = next((at for at, cell in enumerate(cells[:column]) if cell.lower().startswith("name")), 0)
        elif 0 < column < len(cells) and (share := _PERCENT.fullmatch(cells[column])):
            name = _AFTER_A_NAME.sub("", cells[names])
            if name and float(share[1]) >= LARGE_STAKE_PERCENT and not _AS_A_GROUP.search(cells[names]):
                found.setdefault(name, Quote(f"{share[1]}%", piece.source, written, name, evidence=piece.block.text))
    return list(found.values())


def read_subsidiaries(pieces: Sequence[Piece], company: str, written: AsOf) -> list[Quote]:
    """The names in the exhibit that lists them, in its order."""
    rows = [piece for piece in pieces if piece.block.kind == "row" and len(piece.block.cells) > 1]
    names = {
        re.sub(r"(?: ?\(\w{1,2}\))+$|\*+$", "", piece.block.cells[0]): piece
        for piece in rows
        if not _COLUMN_TITLE.search(piece.block.cells[0]) and not piece.block.text.startswith("| |")
    }
    own = parse_name(company).key
    return [
        Quote(name, piece.source, written, evidence=piece.block.text)
        for name, piece in names.items()
        if re.search("[A-Za-z]{2}", name) and parse_name(name).key != own
    ]


def read_main_subsidiaries(pieces: Sequence[Piece], written: AsOf | None) -> list[Quote]:
    """Those that the report itself calls its principal ones."""
    found = sentences_matching(in_section(pieces, "business")[:20], _MAIN_SUBSIDIARY)
    return [shortened(sentence, piece, written, limit=200) for sentence, piece in found][:2]

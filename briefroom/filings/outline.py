"""Which section each block of a report belongs to.

Forms number their items differently, and some filers use no numbers at all, so a section is known by its title.
"""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from briefroom.filings.blocks import FilingBlock
from briefroom.models import Document
from briefroom.text.patterns import lazy

# Each section's titles in a 10-K, 10-Q, 20-F, 40-F, proxy statement or glossy report. The first that fits decides.
SECTIONS = {
    "market_risk": r"quantitative and qualitative disclosures?.*",
    "risk_factors": r"risk factors|(?:principal|key|main|major|our|business) risks.{0,30}|risks(?: and uncertainties)?"
    r"|risk report",
    "management_discussion": r"(?:combined )?management.s discussion.*|operating and financial review.*"
    r"|financial review",
    "business": r"business(?:es)?(?: description| overview| and properties| summary)?|our business(?:es)?|who we are"
    r"|(?:general )?description of (?:the |our )?business|information on the company|about (?!th[ei]|our)\S+",
    "cybersecurity": r"cybersecurity",
    "properties": r"(?:description of )?properties",
    "legal_proceedings": r"legal proceedings.{0,30}",
    "shares": r"market for .*|unregistered sales.*|the offer and listing",
    "ownership": r".{0,30}(?:security|stock|share|beneficial) ownership(?! guideline| requirement| polic).*"
    r"|(?:major|principal) (?:share|stock)holders.*",
    "officers": r"(?:information (?:about|regarding) )?(?:our |the )?executive officers(?: of .{1,40})?"
    r"|directors,? (?:and )?(?:executive officers|senior management|officers).*"
    r"|(?:our |group )?(?:executive (?:committee|team|management|board|leadership(?: team)?)|management board"
    r"|senior management|leadership team)",
    "board": r".{0,20}election of directors|(?:director )?nominees.{0,40}|(?:our |the )?board of directors|directors",
    "compensation": r"(?:executive|director) compensation|compensation discussion.*",
    "financial_statements": r"(?:condensed )?(?:consolidated )?financial statements(?: and supp.*| \(unaudited\))?"
    r"|notes to (?:the )?(?:\w+ ){0,3}financial statements.{0,15}|report of independent registered.*",
    "controls": r"controls and procedures",
    "exhibits": r"exhibits?(?:,? .{0,40}schedules?| index)?",
    "signatures": r"signatures?",
}
_TITLES = {key: lazy(rf"(?:\w\.? )?(?:{titles})\W*", re.I) for key, titles in SECTIONS.items()}
_ITEM = lazy(r"items? ?(\d{1,2}(?:\.\d\d|[A-K]\b)?)(?:\.? and \d\w?)?(?![\d,]| (?:of|in|and)\b)\W*(.*)", re.I)
_PART = lazy(r"parts? [IV]+\b.{0,30}", re.I)
# These have no item of their own, and stand wherever the filer likes.
_ANYWHERE = ("officers", "signatures")
_AFTER_THE_OFFICERS = lazy(r"information$|website|forward-looking", re.I)
_LONGEST_TITLE = 250
_FEWEST_LINKS = 5
PLAIN_SECTION_PIECES = 400
"""Plain text does not show where a section ends."""


class Piece(NamedTuple):
    """A block in its place."""

    block: FilingBlock
    source: Document
    section: str = ""
    item: str = ""
    """Such as 1A, or 5.02 in a current report."""
    headings: tuple[str, ...] = ()
    """Those above it within its section, outermost first."""

    @property
    def heading(self) -> str:
        return self.headings[-1] if self.headings else ""

    @property
    def opens_section(self) -> bool:
        return self.block.kind == "heading" and not self.headings


def outlined(pieces: Sequence[Piece]) -> list[Piece]:
    """The same pieces, each with its section, item and headings."""
    has_items = any(_item_of(piece.block) for piece in pieces)
    has_links = sum(piece.block.in_contents for piece in pieces) >= _FEWEST_LINKS
    placed: list[Piece] = []
    item = item_section = section = ""
    above: list[FilingBlock] = []
    title, opened = FilingBlock("heading", ""), 0
    for at, (block, source, *_) in enumerate(pieces):
        if numbered := _item_of(block):
            item, words = numbered
            following = pieces[at + 1].block.text if not words and at + 1 < len(pieces) else ""
            section = item_section = section_titled(words or following)
            above, title = [], FilingBlock("heading", "")
            block = block._replace(kind="heading")
        elif block.kind == "heading" or (block.in_contents and block.kind == "text"):
            named = section_titled(block.text)
            is_free = not (has_items or has_links) or (has_items and item_section in ("", "exhibits"))
            if named and named != section and (block.in_contents or is_free or named in _ANYWHERE):
                section, above, title, opened = named, [], block, at
                block = block._replace(kind="heading")
            elif block.kind == "heading" and not _PART.fullmatch(block.text) and named != (section or None):
                is_above_it = title.prominence and block.prominence > title.prominence + 1
                if is_above_it or (section == "officers" and _AFTER_THE_OFFICERS.search(block.text)):
                    section, title = item_section, FilingBlock("heading", "")
                above = [*(one for one in above if one.prominence > block.prominence), block]
        if title.text and not (title.prominence or title.in_contents) and at - opened > PLAIN_SECTION_PIECES:
            section, title = item_section, FilingBlock("heading", "")
        placed.append(Piece(block, source, section, item, tuple(one.text for one in above)))
    return placed


def pieces_of(blocks: Iterable[FilingBlock], source: Document) -> list[Piece]:
    return outlined([Piece(block, source) for block in blocks])


def in_section(pieces: Iterable[Piece], *sections: str) -> list[Piece]:
    return [piece for piece in pieces if piece.section in sections and not piece.opens_section]


def section_titled(title: str) -> str:
    if len(title) > _LONGEST_TITLE:
        return ""
    return next((key for key, pattern in _TITLES.items() if pattern.fullmatch(title)), "")


def _item_of(block: FilingBlock) -> tuple[str, str] | None:
    """The number and title of the item that the block opens. A line of the contents ends in a page's number."""
    if len(block.text) > _LONGEST_TITLE or "tem" not in block.text[:8].lower():
        return None
    found = _ITEM.fullmatch(" ".join(block.cells))
    if not found or re.search(r"\d$", found[2]):
        return None
    is_set_apart = block.kind == "heading" or block.stressed or block.in_contents
    return (found[1].upper(), found[2]) if is_set_apart or "." in found[1] or section_titled(found[2]) else None

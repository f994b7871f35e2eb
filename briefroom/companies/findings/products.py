"""The products that an annual report names, a line for each of its headings."""

import re
from collections import defaultdict
from dataclasses import replace
from itertools import takewhile

from briefroom.companies.findings.prose import clipped, proper_nouns
from briefroom.companies.findings.report_parts import Piece, sentences_in
from briefroom.companies.profile import Quote

_HOUSEKEEPING = re.compile(
    r"competiti|human capital|employees|people|workforce|regulat|intellectual|patents|seasonal|available information"
    r"|executive officers|sustainab|environment|sales and marketing|distribution|research and|strateg|supply"
    r"|manufactur|^technology$|design and|warrant",
    re.I,
)
_PRODUCT_TITLE = re.compile(r"products|services|markets|brands|offerings|solutions|segments|businesses", re.I)
_BEFORE_THE_LIST = re.compile(
    r".{0,40}?\b(?:line|offerings|products|services|platforms?|brands|portfolio|they)\b.{0,60}?"
    r"\b(?:includes?|consists? of|(?<=s, )including) (?:the )?"
)
_OFFERS = re.compile(r"(?:We|The Company) (?:currently )?(?:offers?|manufactures?|sells?|makes?) ")
_NAMES_PRODUCTS = re.compile(rf"^{_OFFERS.pattern}|\bare our\b")
_TRAILING_CLAUSE = re.compile(r", (?:that|which|available|(?!including)[a-z]+ing (?:of|together|with|to|the|an?)) ")
_NOT_A_PRODUCT_LIST = re.compile(
    r"customers include|competitors|fiscal year|segment|, they (?!include)|^(?:For |They|These)"
)
_LABELLED_ITEM = re.compile(r"[-*•] ?([A-Z][^:.]{2,40}): (.+)")
_LONGEST_LINE = 260
_MOST_LISTS = 3


def products_in(business: list[Piece]) -> list[Quote]:
    """Under each heading of the part on products, the sentence that names the most of them."""
    headings = [(index, piece.block.text) for index, piece in enumerate(business) if piece.block.kind == "heading"]
    start = next((i for i, text in headings if _PRODUCT_TITLE.search(text) and not _HOUSEKEEPING.search(text)), 0)
    end = next((i for i, text in headings if i > start and _HOUSEKEEPING.search(text)), None)
    if listed := _bulleted(business[start:end]):
        return listed
    by_heading: defaultdict[str, list[Quote]] = defaultdict(list)
    for statement in sentences_in(business[start:end]):
        if "segment" not in statement.heading.lower() and not _NOT_A_PRODUCT_LIST.search(statement.text):
            by_heading[statement.heading].append(statement)
    lines = list(filter(None, map(_product_line, by_heading.values())))
    return lines if any(_product_names(line.text) >= 2 for line in lines) else []


def _bulleted(pieces: list[Piece]) -> list[Quote]:
    """A list such as "Pilot boats: the Harrier range", if it stands right under a heading on products."""
    if not (pieces and pieces[0].block.kind == "heading" and _PRODUCT_TITLE.search(pieces[0].block.text)):
        return []
    section = takewhile(lambda piece: piece.block.kind != "heading", pieces[1:])
    items = [(_LABELLED_ITEM.fullmatch(block.text.replace("**", "")), source) for block, source in section]
    return [Quote(clipped(item[2], _LONGEST_LINE), source, heading=item[1]) for item, source in items if item]


def _product_line(sentences: list[Quote]) -> Quote | None:
    """Under its heading, "The Mac line includes A and B" need only say "A and B"."""
    heading = sentences[0].heading
    lists = [(s, _bare(s.text[opening.end() :])) for s in sentences if (opening := _BEFORE_THE_LIST.match(s.text))]
    named_lists = [s for s, text in lists if _product_names(text) >= 2]
    if named_lists and heading:
        on_one_page = [text for s, text in lists if s.source is named_lists[0].source]
        return replace(named_lists[0], text=_as_many_as_fit(on_one_page))
    naming = [s for s in sentences if _NAMES_PRODUCTS.search(s.text) and _product_names(s.text) >= 2]
    if not heading:
        return next(iter(naming + named_lists), None)
    line = (naming or sentences)[0]
    defines = rf"{re.escape(heading)} is (?:comprised of |made up of )?"
    if opening := _OFFERS.match(line.text) if naming else re.match(defines, line.text):
        return replace(line, text=_bare(line.text[opening.end() :]))
    return line if naming else None


def _bare(listed: str) -> str:
    """A list without the clause that goes on about it."""
    return re.sub(r"\bour |(?<=; )and ", "", _TRAILING_CLAUSE.split(listed.removesuffix("."))[0])


def _as_many_as_fit(lists: list[str]) -> str:
    """In the report's order. Those that name products come first in the choosing, and none is cut short."""
    kept: list[str] = []
    for text in sorted(lists, key=lambda text: _product_names(text) < 2):
        if len(kept) < _MOST_LISTS and len("; ".join([*kept, text])) <= _LONGEST_LINE:
            kept.append(text)
    return "; ".join(sorted(kept, key=lists.index)) or clipped(lists[0], _LONGEST_LINE)


def _product_names(text: str) -> int:
    """Short words in capitals, such as GPUs, are kinds of product and not names."""
    return len({name for name in proper_nouns(text) if not name.removesuffix("s").isupper() or len(name) > 4})

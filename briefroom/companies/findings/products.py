"""What a company sells, by its annual report: the products that it names, or else what each of its parts does."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import takewhile

from briefroom.companies.findings.prose import clipped, proper_nouns
from briefroom.companies.findings.report_parts import opening_paragraphs, sentences_in, shortened, without_asides
from briefroom.companies.profile import Quote
from briefroom.filings.outline import Piece, in_section
from briefroom.text.patterns import lazy
from briefroom.text.sentences import sentences_of
from briefroom.text.tables import split_row

_HOUSEKEEPING = lazy(
    r"competiti|human capital|employees|people|workforce|regulat|intellectual|patents|seasonal|available information"
    r"|executive officers|sustainab|environment|sales and marketing|distribution|research and|strateg|supply"
    r"|manufactur(?!ing business)|warrant|geograph|raw material|trademark|sourcing|website",
    re.I,
)
_PRODUCT_TITLE = lazy(r"products|services|markets|brands|offerings|solutions|segments|businesses", re.I)
_BEFORE_THE_LIST = lazy(
    r".{0,40}?\b(?:line|offerings|products|services|platforms?|brands|portfolio|they)\b.{0,60}?"
    r"\b(?:includes?|consists? of|(?<=s, )including) (?:the )?"
)
_OFFERS = lazy(r"(?:We|The Company) (?:currently )?(?:offers?|manufactures?|sells?|makes?) ")
_NAMES_PRODUCTS = lazy(rf"^{_OFFERS.pattern}|\bare our\b")
_TRAILING_CLAUSE = lazy(r", (?:that|which|available|(?!including)[a-z]+ing (?:of|together|with|to|the|an?)) ")
_NOT_A_PRODUCT_LIST = lazy(r"customers include|competitors|fiscal year|segment|, they (?!include)|^(?:For |They|These)")
_LABELLED_ITEM = lazy(r"[-*•] ?([A-Z][^:.]{2,40}): (.+)")
_PRODUCT_COLUMN = lazy(r"(?:\w+ )?(?:brands|products)(?: and services)?", re.I)
_SELLS = lazy(
    r"\b(?:sells?|selling|offers?|provid(?:es?|ing)|manufactur(?:es?|ing)|produces?|designs?|develops?|markets"
    r"|delivers|distributes|makes|includes?|features|consists? (?:\w+ )?of|engage[ds] in|leader in"
    r"|focused on|are \w+ businesses)\b"
)
_NOT_ON_GOODS = lazy(
    r"\b(?:[Ii]tem \d|Note \d|[Rr]eport|websites?|strateg\w+|mission|believe|employees|associates|compet\w+|regulat\w+"
    r"|fiscal|segments|goal|will|may|could|not|incorporated|refer\w*|values|commit\w+|shareholders?|[Mm]anagement is"
    r"|organized|aspire|aim|revenues?|segment and)\b|\$"
    r"|^(?:They|These|This (?!segment)|Such|It |For |In |As |Through|With|By |To |While )"
)
_BUYERS_OR_PLACES = lazy(
    r"\b(?:customers|individuals|teams|enterprises|institutions|governments|stores|U\.S|Canada|Mexico"
    r"|China|India|America|Europe|Asia|Africa)\b"
)
_FEWEST_TITLED_PRODUCTS = 12
_LONGEST_LINE = 260
_FEWEST_NAMED_LINES = 2
_MOST_LISTS = 3


def read_products(pieces: Sequence[Piece], business: list[Piece], segments: Sequence[str] = ()) -> list[Quote]:
    """`business` is the part of `pieces` that describes the company, and `segments` are the names of its own parts."""
    table = _product_table(in_section(pieces, "business", "management_discussion"))
    named = table or _titled_products(business) or _named_products(business)
    if table or sum(_product_names(line.text) >= 2 for line in named) >= _FEWEST_NAMED_LINES:
        return named
    opening = opening_paragraphs(business)
    groups: defaultdict[str, list[tuple[str, Piece]]] = defaultdict(list)
    for sentence, piece in _offers(business):
        part = _part_above(piece, segments)
        if part or piece in opening or _is_on_products(piece.heading):
            groups[part].append((sentence, piece))
    lines = [
        shortened(sentence, piece, heading=part, limit=_LONGEST_LINE)
        for part, offers in sorted(groups.items(), key=lambda group: bool(group[0]))
        for sentence, piece in _ranked_offers(offers)[: 1 if len(groups) > 1 else 2]
    ]
    if named and not any(groups) and not _is_on_products(named[0].heading):
        return named
    told = {line.heading for line in lines} | {line.evidence for line in lines}
    rich = [
        line for line in named if _product_names(line.text) > _FEWEST_NAMED_LINES and not _is_on_products(line.heading)
    ]
    rich = [line for line in rich if line.heading not in told and line.evidence not in told]
    return [*rich, *lines] if len(lines) > len(named) else named


def _offers(business: list[Piece]) -> Iterator[tuple[str, Piece]]:
    """The sentences, and items of lists, on what is sold."""
    for piece in business:
        if piece.block.kind == "text" and not any(map(_HOUSEKEEPING.search, piece.headings[-2:])):
            for sentence in sentences_of(piece.block.text.lstrip("•●▪ ")):
                text = without_asides(sentence)
                if text[:1].isupper() and text[-1] != ":" and _SELLS.search(text) and not _NOT_ON_GOODS.search(text):
                    yield sentence, piece


def _ranked_offers(offers: list[tuple[str, Piece]]) -> list[tuple[str, Piece]]:
    """Best first: one that comes early and lists many things in few words each. Puffery lists none."""

    def score(place: int) -> float:
        text = without_asides(offers[place][0])[:_LONGEST_LINE]
        items = re.split(r"[,;] (?:and )?| and ", _SELLS.split(text, maxsplit=1)[-1])
        things = sum(len(item.split()) <= 3 and not _BUYERS_OR_PLACES.search(item) for item in items[1:])
        is_under_products, earliness = _is_on_products(offers[place][1].heading), 4 / (1 + place / 2)
        return min(things, 6) + 2 * is_under_products + earliness - 2 * bool(_BUYERS_OR_PLACES.search(items[0]))

    return [offers[place] for place in sorted(range(len(offers)), key=score, reverse=True) if score(place) > 1]


def _titled_products(business: list[Piece]) -> list[Quote]:
    """Where each product has a heading of its own in the part on products."""
    by_group: defaultdict[str, list[Piece]] = defaultdict(list)
    for piece in business:
        if piece.block.kind == "heading" and piece.headings[2:] and _is_on_products(piece.headings[0]):
            by_group[piece.headings[-2]].append(piece)
    if sum(map(len, by_group.values())) < _FEWEST_TITLED_PRODUCTS:
        return []
    names = {group: [piece.heading for piece in titles] for group, titles in by_group.items()}
    return [
        Quote(
            clipped("; ".join(listed), _LONGEST_LINE),
            by_group[group][0].source,
            heading=group,
            evidence="\n".join(listed),
        )
        for group, listed in names.items()
    ]


def _is_on_products(heading: str) -> bool:
    return bool(re.search(r"products|offerings|brands", heading, re.I))


def _part_above(piece: Piece, segments: Sequence[str]) -> str:
    """The segment under whose heading the piece stands."""
    for heading in reversed(piece.headings):
        name = re.sub(r" (?:segment|business(?:es)?)\b.*", "", heading, flags=re.I)
        is_titled_so = name != heading and not re.match(r"our|the|about|other|\w+ (?:of|about)\b", name, re.I)
        if is_titled_so or name.casefold() in map(str.casefold, segments):
            return name
    return ""


def _product_table(pieces: list[Piece]) -> list[Quote]:
    """From a table that has a column of brands or products, by the names in its first column."""
    by_part: defaultdict[str, list[tuple[str, Piece]]] = defaultdict(list)
    column = 0
    for piece in pieces:
        cells = split_row(piece.block.text) if piece.block.kind == "row" and piece.block.cells else []
        if piece.block.opens_table or piece.block.kind != "row":
            if by_part:
                break
            column = next((at for at, cell in enumerate(cells) if _PRODUCT_COLUMN.fullmatch(cell)), 0)
        elif 0 < column < len(cells) and cells[0] and re.search("[a-z]{3}", cells[column]):
            by_part[cells[0]].append((cells[column], piece))
    return [
        Quote(
            clipped("; ".join(dict.fromkeys(text for text, _ in rows)), _LONGEST_LINE),
            rows[0][1].source,
            heading=part,
            evidence="\n".join(piece.block.text for _, piece in rows),
        )
        for part, rows in by_part.items()
    ]


def _named_products(business: list[Piece]) -> list[Quote]:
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
    items = [(_LABELLED_ITEM.fullmatch(block.text.replace("**", "")), source) for block, source, *_ in section]
    return [Quote(clipped(item[2], _LONGEST_LINE), source, heading=item[1]) for item, source in items if item]


def _product_line(sentences: list[Quote]) -> Quote | None:
    """Under its heading, "The Mac line includes A and B" need only say "A and B"."""
    heading = sentences[0].heading
    lists = [
        (s, _list_alone(s.text[opening.end() :])) for s in sentences if (opening := _BEFORE_THE_LIST.match(s.text))
    ]
    named_lists = [s for s, text in lists if _product_names(text) >= 2]
    if named_lists and heading:
        on_one_page = [text for s, text in lists if s.source is named_lists[0].source]
        evidence = "\n".join(s.text for s, _ in lists)
        return replace(named_lists[0], text=_as_many_as_fit(on_one_page), evidence=evidence)
    naming = [s for s in sentences if _NAMES_PRODUCTS.search(s.text) and _product_names(s.text) >= 2]
    if not heading:
        return next(iter(naming + named_lists), None)
    line = (naming or sentences)[0]
    defines = rf"{re.escape(heading)} is (?:comprised of |made up of )?"
    if opening := _OFFERS.match(line.text) if naming else re.match(defines, line.text):
        return replace(line, text=_list_alone(line.text[opening.end() :]), evidence=line.text)
    return line if naming else None


def _list_alone(listed: str) -> str:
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

"""What an annual report says in words: the business, its products, its risks, its staff and its chief."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from briefroom.companies.findings.articles import ENDED, PARTNERSHIP, RECENT_DAYS
from briefroom.companies.findings.prose import clipped, date_in, proper_nouns, sentences_of, whole_sentences
from briefroom.companies.findings.risks import most_telling, reads_as_risk
from briefroom.companies.findings.stated_facts import MAY_STATE_FACT, stated_facts
from briefroom.companies.mentions import Mentions
from briefroom.companies.profile import Fact, Findings, Statement, When
from briefroom.models import Document
from briefroom.sources.edgar.annual_report import Block

_ITEM = re.compile(r"items? ?(\d{1,2}[A-C]?)\b(?! of)", re.I)
_RISK_TITLE = re.compile(r"(?:\w\.? )?(?:risk factors|(?:principal|key|main) risks.{0,30}|risks|risk report)", re.I)
_BUSINESS_TITLE = re.compile(r"(?:\w\.? )?(?:business overview|our business(?:es)?|about \w+|who we are)", re.I)
_HOUSEKEEPING = re.compile(
    r"competiti|human capital|employees|people|workforce|regulat|intellectual|patents|seasonal|available information"
    r"|executive officers|sustainab|environment|sales and marketing|distribution|research and|strateg|supply"
    r"|manufactur|^technology$|design and|warrant",
    re.I,
)
_PRODUCT_TITLE = re.compile(r"products|services|markets|brands|offerings|solutions|segments|businesses", re.I)
_SAYS_WHAT_IT_IS = re.compile(
    r"\b(?:is|are) (?:now )?(?:an?|the|one of) .{0,90}\b(?:company|provider|leader|retailer|manufacturer|business|firm)"
    r"|\b(?:designs?|develops?|manufactures?|operates?|provides?|sells?|makes?),? (?:and |\w+, |\w+ and )"
)
_BEFORE_THE_LIST = re.compile(
    r".{0,40}?\b(?:line|offerings|products|services|platforms?|brands|portfolio|they)\b.{0,60}?"
    r"\b(?:includes?|consists? of|(?<=s, )including) (?:the )?"
)
_NAMES_PRODUCTS = re.compile(r"^(?:We|The Company) (?:currently )?(?:offers?|manufactures?|sells?|makes?) |\bare our\b")
_NOT_A_PRODUCT_LIST = re.compile(
    r"customers include|competitors|fiscal year|segment|, they (?!include)|^(?:For |They|These)"
)
_DRIVER = re.compile(
    r"(?:[Rr]evenues?|sales)\b.{0,60}\b(?:increased|decreased|growth|grew|was up|was down).{0,120}\b(?:due|driven)\b"
)
_LISTS_SEGMENTS = re.compile(r"\bsegments(?::| are\b| consist of\b|, [A-Z])")
_LAUNCH = re.compile(
    r"\b(?:we|the Company) (?:also )?(?:launched|introduced|acquired|completed|announced|began|opened)\b"
)
_NAMES_SUPPLIER = re.compile(
    r"\b(?:utilize|purchase|engage|rely|agreements?)\b.{0,160}\b(?:Inc|Ltd|Limited|Corporation)\b"
)
_STAFF_PROGRAMME = re.compile(r"\b(?:[Pp]rograms?|employees|students|veterans|education)\b")
_SPEAKS_OF_ITSELF = re.compile(
    r"\b(?:[Ww]e|[Oo]ur|[Tt]he (?:Company|Group))\b|^(?:Founded|Headquartered|It was founded)"
)
_SIGNED = re.compile(r"/s/ ([^|/]{4,40}?) \| [^|]{0,60}Chief Executive Officer", re.I)
_OFFICER_ROW = re.compile(
    r"^(?:\| )?([A-Z][\w.'’ -]{4,40}?) (?:\| )?\d\d (?:\| )?[^|]{0,60}Chief Executive Officer(?!,| of)"
)
_OPENING_PIECES = 400
_LONGEST_PRODUCT_LIST = 220


class Piece(NamedTuple):
    block: Block
    source: Document


def from_report_text(pieces: list[Piece], mentions: Mentions, written: When | None) -> Findings:
    items = _by_item(pieces)
    business = items.get("1") or _under_title(pieces, _BUSINESS_TITLE) or pieces[:_OPENING_PIECES]
    # Outside a 10-K, the head count and the seat may stand anywhere.
    sentences = list(_sentences(business if "1" in items else business + pieces))
    findings = Findings(risk_headings=_risk_headings(items.get("1A") or _under_title(pieces, _RISK_TITLE)))
    own = [s for s in sentences if _SPEAKS_OF_ITSELF.search(s.text) or mentions.names_it(s.text)]
    findings.facts = [
        *_chief(pieces, written),
        *(
            fact
            for s in own
            if MAY_STATE_FACT.search(s.text)
            for fact in stated_facts(s.text, s.source, written)
            if fact.field in ("founded", "headquarters", "employees") or (fact.field == "ceo" and "1" not in items)
        ),
    ]
    findings.statements.update(
        summary=[Statement(s.text, s.source) for s in own[:12] if _SAYS_WHAT_IT_IS.search(s.text)][:1],
        key_products=_products(business),
        public_products=[Statement(s.text, s.source) for s in sentences if _LISTS_SEGMENTS.search(s.text)][:1],
        risk_factors=most_telling(findings.risk_headings),
        recent_developments=list(_launches(own)),
        partnerships=[Statement(s.text, s.source, written) for s in own if _names_partner(s.text, mentions)],
    )
    return findings


def _by_item(pieces: list[Piece]) -> dict[str, list[Piece]]:
    """The parts of a 10-K. The table of contents names each item too, so an item is its longest stretch."""
    stretches: defaultdict[str, list[list[Piece]]] = defaultdict(list)
    item = ""
    for piece in pieces:
        heading = _ITEM.match(piece.block.text) if len(piece.block.text) < 150 else None
        if heading and heading[1].upper() != item:
            item = heading[1].upper()
            stretches[item].append([])
        elif item and not heading:
            stretches[item][-1].append(piece)
    longest = {item: max(found, key=len) for item, found in stretches.items()}
    # In a 20-F, item 1 is a line about advisers; there and elsewhere, titles must show the way.
    return {item: stretch for item, stretch in longest.items() if sum(len(p.block.text) for p in stretch) > 200}


def _under_title(pieces: list[Piece], title: re.Pattern[str]) -> list[Piece]:
    starts = [
        i for i, piece in enumerate(pieces) if piece.block.kind == "heading" and title.fullmatch(piece.block.text)
    ]
    stretches = []
    for start in starts[:10]:
        stretch = pieces[start + 1 : start + _OPENING_PIECES]
        end = next((i for i, piece in enumerate(stretch) if _ITEM.match(piece.block.text)), None)
        stretches.append(stretch[:end])
    return max(stretches, key=len, default=[])


def _sentences(pieces: list[Piece]) -> Iterator[Statement]:
    heading = ""
    for block, source in pieces:
        if block.kind == "heading":
            heading = block.text
        elif block.kind == "text":
            yield from (Statement(sentence, source, heading=heading) for sentence in whole_sentences(block.text))


def _products(business: list[Piece]) -> list[Statement]:
    """Under each heading of the part on products, the sentence that names the most of them."""
    headings = [(index, piece.block.text) for index, piece in enumerate(business) if piece.block.kind == "heading"]
    start = next((i for i, text in headings if _PRODUCT_TITLE.search(text) and not _HOUSEKEEPING.search(text)), 0)
    end = next((i for i, text in headings if i > start and _HOUSEKEEPING.search(text)), None)
    by_heading: defaultdict[str, list[Statement]] = defaultdict(list)
    for statement in _sentences(business[start:end]):
        if "segment" not in statement.heading.lower() and not _NOT_A_PRODUCT_LIST.search(statement.text):
            by_heading[statement.heading].append(statement)
    lines = list(filter(None, map(_product_line, by_heading.values())))
    return lines if any(not line.text.startswith(f"{line.heading} is ") for line in lines) else []


def _product_line(sentences: list[Statement]) -> Statement | None:
    """Under its heading, "The Mac line includes A and B" need only say "A and B"."""
    lists = [(s, s.text[opening.end() : -1]) for s in sentences if (opening := _BEFORE_THE_LIST.match(s.text))]
    naming = [s for s in sentences if _NAMES_PRODUCTS.search(s.text) and _product_names(s.text) >= 2]
    if any(_product_names(text) >= 2 for _, text in lists) and sentences[0].heading:
        lists.sort(key=lambda entry: _product_names(entry[1]) < 2)
        lists = [(s, text) for s, text in lists if s.source is lists[0][0].source][:2]
        texts = [clipped(text.partition(", that ")[0], _LONGEST_PRODUCT_LIST // len(lists)) for _, text in lists]
        return replace(lists[0][0], text="; ".join(texts))
    defines_heading = [s for s in sentences[:1] if s.heading and s.text.startswith(f"{s.heading} is ")]
    named_lists = [s for s, text in lists if _product_names(text) >= 2]
    return next(iter(naming + named_lists + defines_heading), None)


def _product_names(text: str) -> int:
    """Short words in capitals, such as GPUs, are kinds of product and not names."""
    return len({name for name in proper_nouns(text) if not name.removesuffix("s").isupper() or len(name) > 4})


def revenue_drivers(pieces: list[Piece], movers: list[str], when: When) -> list[Statement]:
    """Management's own reason for the change in each of these lines of business, or else in revenue as a whole."""
    reasons = [s for s in _sentences(_by_item(pieces).get("7", [])) if _DRIVER.search(s.text)]
    chosen = [next((s for s in reasons if s.text.casefold().startswith(name.casefold())), None) for name in movers]
    whole = [s for s in reasons if s.text.startswith(("Revenue", "Total revenue", "Total net sales", "Net sales"))]
    return [Statement(s.text, s.source, when) for s in list(filter(None, chosen)) or whole[:1]]


def _risk_headings(pieces: list[Piece]) -> list[Statement]:
    paragraphs = [piece for piece in pieces if piece.block.kind == "text"]
    stressed = [
        Statement(clipped(sentences_of(block.stressed)[0]), source)
        for block, source in paragraphs
        if 30 <= len(block.stressed) <= 700 and block.stressed[0].isupper() and not _is_preamble(block.stressed)
    ]
    if stressed:
        return stressed
    # Plain text shows no emphasis, but a risk's heading still opens its paragraph.
    openings = [Statement(sentences_of(block.text.lstrip("•- ") or "-")[0], source) for block, source in paragraphs]
    return [opening for opening in openings if reads_as_risk(opening.text) and not _is_preamble(opening.text)]


def _is_preamble(text: str) -> bool:
    return bool(
        re.search(r"risk factors|following risks|Form 10-K|^Risks? (?:Relat|Specific)|described below", text, re.I)
    )


def _launches(sentences: list[Statement]) -> Iterator[Statement]:
    for statement in sentences:
        when = date_in(statement.text, within=24) if _LAUNCH.search(statement.text) else None
        if when and not when.older_than(RECENT_DAYS) and len(proper_nouns(statement.text)) > 1:
            yield Statement(statement.text, statement.source, when)


def _names_partner(sentence: str, mentions: Mentions) -> bool:
    is_tie = PARTNERSHIP.search(sentence) or _NAMES_SUPPLIER.search(sentence)
    if not is_tie or ENDED.search(sentence) or _STAFF_PROGRAMME.search(sentence):
        return False
    partners = re.findall(r"\b(?:with|from|such as) (?:the )?([A-Z][\w&]+)", sentence)
    return any(not mentions.names_it(partner) for partner in partners)


def _chief(pieces: list[Piece], written: When | None) -> list[Fact]:
    """From the signatures, or from the table of officers."""
    lines = [piece for piece in pieces if "hief Executive" in piece.block.text and len(piece.block.text) < 300]
    for pattern in (_SIGNED, _OFFICER_ROW):
        for block, source in lines:
            if found := pattern.search(block.text):
                name = found[1].title() if found[1].isupper() else found[1]
                return [Fact("ceo", source, name, when=date_in(block.text) or written)]
    return []

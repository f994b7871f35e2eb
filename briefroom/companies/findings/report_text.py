"""What an annual report says in words: the business, its products, its risks, its staff and its chief."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice

from briefroom.companies.findings.articles import PARTNERSHIP, RECENT_DAYS, is_in_force
from briefroom.companies.findings.head_count import read_head_count
from briefroom.companies.findings.market import read_competitors, read_customers, read_reach
from briefroom.companies.findings.ownership import read_holders, read_main_subsidiaries
from briefroom.companies.findings.people import read_board, read_officers
from briefroom.companies.findings.products import read_products
from briefroom.companies.findings.prose import clipped, date_in, proper_nouns
from briefroom.companies.findings.report_parts import (
    opening_paragraphs,
    sentences_in,
    sentences_matching,
    sentences_with_context,
    shortened,
    without_asides,
)
from briefroom.companies.findings.risks import by_importance, read_risks
from briefroom.companies.findings.stated_facts import MAY_STATE_FACT, PERSON, named_chief, stated_facts
from briefroom.companies.findings.subjects import find_subject, is_party_to, names_a_relative
from briefroom.companies.findings.year_events import read_year_events
from briefroom.companies.mentions import Mentions
from briefroom.companies.profile import AsOf, Attribute, Findings, Person, Quote
from briefroom.filings.outline import PLAIN_SECTION_PIECES, Piece, in_section, outlined
from briefroom.text.patterns import lazy

_WITH_ITS_SUBSIDIARIES = lazy(r",? together with its (?:\w+ )?subsidiaries,?|, an? [^,]{0,50} incorporated [^,]+,")
_ONLY_LEGAL = lazy(r"\b(?:is|are) an? (?:[A-Z]\w+ ){0,2}(?:corporation|holding company,)|referred to")
_SAYS_WHAT_IT_IS = lazy(
    r"\b(?:is|are) (?:now )?(?:an?|the|one of) .{0,90}"
    r"\b(?:company|provider|leader|retailer|manufacturer|maker|producer|business|firm|supplier|operator|seller)"
    r"|\b(?:designs?|develops?|manufactures?|operates?|provides?|sells?|makes?|franchises),? (?:and |\w+, |\w+ and )"
)
_DRIVER = lazy(
    r"(?:[Rr]evenues?|sales)\b.{0,60}\b(?:increased|decreased|growth|grew|was up|was down).{0,120}\b(?:due|driven)\b"
)
_WHOLE_REVENUE = ("Revenue", "Total revenue", "Group revenue", "Total net sales", "Net sales")
_OUTLOOK = lazy(r"(?:We|The (?:Company|Group)) expects? (?:\w+ ){0,2}(?:revenue|sales|profit|earnings)\b.*\d")
_LISTS_SEGMENTS = lazy(r"\b(?:segments|divisions)(?:(?: for [a-z ]+)?:| are\b| consist of\b|, [A-Z])")
_LAUNCH = lazy(r"\b(?:we|the Company) (?:also )?(?:launched|introduced|acquired|completed|announced|began|opened)\b")
_NAMES_SUPPLIER = lazy(r"\b(?:utilize|purchase|engage|rely|agreements?)\b.{0,160}\b(?:Inc|Ltd|Limited|Corporation)\b")
_SPEAKS_OF_ITSELF = lazy(r"\b(?:[Ww]e|[Oo]ur|[Tt]he (?:Company|Group))\b|^(?:Founded|Headquartered|It was founded)")
_NAMED_AS_CHIEF = lazy(rf"^(?:\| )?({PERSON})(?: \||,) (?:Group )?Chief Executive(?: Officer)?(?: \||$)")
_QUOTED_CHIEF = lazy(rf"(.{{2,40}}?) CEO,? ({PERSON}),? (?:said|commented)")
_SYMBOL = lazy(r"\b(NYSE|N(?:asdaq|ASDAQ)|LSE|ASX|TSX|SIX|Euronext): ?([A-Z][A-Z.]{0,5})\b")


def from_report_text(
    pieces: list[Piece], mentions: Mentions, written: AsOf | None, segments: Sequence[str] = ()
) -> Findings:
    """`pieces` are those of a filing, or of any report's plain text. `segments` are the names of its parts."""
    pieces = pieces if any(piece.section for piece in pieces) else outlined(pieces)
    described = in_section(pieces, "business")
    is_10k = any(piece.item == "1" for piece in described)
    business = described or pieces[:PLAIN_SECTION_PIECES]
    # Outside a 10-K, the head count and the seat may stand anywhere.
    searched = business if is_10k else business + pieces
    sentences = list(sentences_in(searched))
    findings = Findings(
        risk_headings=read_risks(in_section(pieces, "risk_factors")),
        officers=read_officers(pieces, written),
        board=read_board(pieces, written),
        texts=[pieces],
    )
    own = [s for s in sentences if _SPEAKS_OF_ITSELF.search(s.text) or mentions.names_it(s.text)]
    stated = list(_stated(searched, mentions, written, chief_too=not is_10k))
    is_form = any(piece.item or piece.block.prominence for piece in pieces)
    counted = read_head_count(searched if is_form else [p for p in pieces if p.block.kind == "row"], mentions, written)
    findings.attributes = [
        *_chiefs(findings.officers, pieces, written),
        *_from_a_release([] if is_10k else pieces, mentions, written),
        *filter(None, [counted]),
        *(one for one in stated if not (is_10k and one.field == "employees")),
    ]
    listed = (shortened(*pair) for pair in sentences_matching(searched, _LISTS_SEGMENTS))
    findings.quotes.update(
        summary=list(islice(_definitions(business, mentions), 1)),
        key_products=read_products(pieces, business, segments),
        public_products=list(islice(listed, 1)),
        risk_factors=ranked_risks(findings.risk_headings, pieces, mentions),
        recent_developments=[
            *(read_year_events(pieces, written) if written else []),
            *_launches(own),
            *([] if is_10k else _year_in_words(sentences, written)),
        ],
        partnerships=[Quote(s.text, s.source, written) for s in own if _names_partner(s.text, mentions)],
        competitors=read_competitors(pieces, mentions, written),
        customers=read_customers(pieces, mentions, written),
        main_subsidiaries=read_main_subsidiaries(pieces, written),
        holders=read_holders(pieces, written),
        reach=read_reach(pieces, written),
    )
    return findings


def ranked_risks(risks: list[Quote], pieces: list[Piece], mentions: Mentions) -> list[Quote]:
    return by_importance(risks, " ".join(piece.block.text for piece in in_section(pieces, "business")), mentions)


def _definitions(business: list[Piece], mentions: Mentions) -> Iterator[Quote]:
    for sentence, piece in sentences_matching(opening_paragraphs(business), _SAYS_WHAT_IT_IS):
        plain = _WITH_ITS_SUBSIDIARIES.sub("", without_asides(sentence))
        says_it_first = _SAYS_WHAT_IT_IS.search(plain, 0, 200) and not re.match("In |For |As |Through ", plain)
        if says_it_first and not _ONLY_LEGAL.search(plain) and find_subject(plain, mentions, own_words=True):
            yield Quote(clipped(plain), piece.source, evidence=sentence)


def _stated(pieces: list[Piece], mentions: Mentions, written: AsOf | None, *, chief_too: bool) -> Iterator[Attribute]:
    wanted = ("founded", "headquarters", "employees", *(["ceo"] if chief_too else []))
    for statement, earlier in sentences_with_context(pieces, MAY_STATE_FACT):
        if names_a_relative(statement.heading.lower()):
            continue
        follows_on = _keep_to_the_company(earlier, mentions)
        if subject := find_subject(statement.text, mentions, own_words=True, follows_on=follows_on):
            facts = stated_facts(subject, statement.source, written)
            yield from (replace(fact, evidence=(statement.text,)) for fact in facts if fact.field in wanted)
        # A chief who is named with no company is the report's own, unless a part of the group has just come up.
        is_its_own = follows_on or not any(_names_a_part(sentence, mentions) for sentence in earlier)
        if chief_too and (chief := named_chief(statement.text, mentions, follows_on=is_its_own)):
            yield Attribute("ceo", statement.source, chief, when=written)


def _keep_to_the_company(sentences: list[str], mentions: Mentions) -> bool:
    """Whether an "it" that follows these sentences can only be the company."""
    for sentence in sentences:
        subject = find_subject(sentence, mentions, own_words=True, follows_on=True)
        if not subject or subject.names_another(len(sentence)):
            return False
    return True


def _names_a_part(sentence: str, mentions: Mentions) -> bool:
    is_longer_name = mentions.names_it(sentence) and not mentions.names_it_plainly(sentence)
    return is_longer_name or names_a_relative(sentence) or "acqui" in sentence


def _launches(sentences: list[Quote]) -> Iterator[Quote]:
    for statement in sentences:
        when = date_in(statement.text, within=24) if _LAUNCH.search(statement.text) else None
        if when and not when.older_than(RECENT_DAYS) and len(proper_nouns(statement.text)) > 1:
            yield Quote(statement.text, statement.source, when)


def _year_in_words(sentences: list[Quote], written: AsOf | None) -> list[Quote]:
    """Outside a 10-K: management's reason for the year's revenue, and what it expects of the next."""
    if not written or written.older_than(RECENT_DAYS):
        return []
    reasons = (s for s in sentences if s.text.startswith(_WHOLE_REVENUE) and _DRIVER.search(s.text))
    outlooks = (s for s in sentences if _OUTLOOK.match(s.text))
    return [Quote(s.text, s.source, written) for s in (next(outlooks, None), next(reasons, None)) if s]


def _names_partner(sentence: str, mentions: Mentions) -> bool:
    tie = PARTNERSHIP.search(sentence) or _NAMES_SUPPLIER.search(sentence)
    if not tie or not is_in_force(sentence, tie) or re.search(r"\b[Pp]rograms?\b", sentence):
        return False
    if not is_party_to(sentence, tie, mentions, own_words=True):
        return False
    partners = re.findall(r"\b(?:with|from|such as) (?:the )?([A-ZÀ-Þ][\w&]+)", sentence)
    return any(not mentions.names_it(partner) for partner in partners)


def _chiefs(officers: list[Person], pieces: list[Piece], written: AsOf | None) -> list[Attribute]:
    """Where a report lists no officers and has no signatures, a line that gives a name and the title will do."""
    lines = (piece for piece in pieces if "hief Executive" in piece.block.text and len(piece.block.text) < 300)
    named = (
        Attribute("ceo", piece.source, found[1], when=written, evidence=(piece.block.text,))
        for piece in lines
        if (found := _NAMED_AS_CHIEF.search(piece.block.text))
    )
    chiefs = chiefs_among(officers)
    return chiefs if any(one.field == "ceo" for one in chiefs) else [*islice(named, 1), *chiefs]


def chiefs_among(officers: list[Person]) -> list[Attribute]:
    """The CEO and the CFO, as lines of the overview. Co-chiefs share one."""
    found = []
    for office in ("ceo", "cfo"):
        if held := [one for one in officers if one.office == office and not one.is_incoming]:
            names, evidence = "; ".join(one.name for one in held), tuple(text for one in held for text in one.evidence)
            found.append(Attribute(office, held[0].source, names, when=held[0].when, evidence=evidence))
    return found


def _from_a_release(pieces: list[Piece], mentions: Mentions, written: AsOf | None) -> Iterator[Attribute]:
    """A results release quotes the chief, and gives the symbol after the company's name or on a line of its own."""
    for block, source, *_ in pieces:
        if "CEO" in block.text and (chief := _QUOTED_CHIEF.match(block.text)) and mentions.is_its_name(chief[1]):
            yield Attribute("ceo", source, chief[2], when=written)
        if symbol := _SYMBOL.search(block.text):
            before = block.text[: symbol.start()].rstrip("( ")
            if not before or mentions.is_its_name(re.split(" [–—-] |: ", before)[-1]):
                yield Attribute("stock_symbol", source, f"{symbol[1]}: {symbol[2]}")

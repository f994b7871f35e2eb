"""What an annual report says in words: the business, its products, its risks, its staff and its chief."""

import re
from collections.abc import Iterator
from itertools import takewhile

from briefroom.companies.findings.articles import PARTNERSHIP, RECENT_DAYS, is_in_force
from briefroom.companies.findings.products import products_in
from briefroom.companies.findings.prose import clipped, date_in, proper_nouns
from briefroom.companies.findings.report_parts import (
    OPENING_PIECES,
    Piece,
    by_item,
    sentences_in,
    sentences_with_context,
    under_title,
)
from briefroom.companies.findings.risks import most_telling, reads_as_risk
from briefroom.companies.findings.stated_facts import MAY_STATE_FACT, PERSON, named_chief, stated_facts
from briefroom.companies.findings.subjects import find_subject, is_party_to, names_a_relative
from briefroom.companies.mentions import Mentions
from briefroom.companies.profile import Attribute, Findings, Quote, When
from briefroom.text.sentences import sentences_of

_RISK_TITLE = re.compile(
    r"(?:\w\.? )?(?:risk factors|(?:principal|key|main|major|our) risks.{0,30}"
    r"|risks(?: and uncertainties)?|risk report)",
    re.I,
)
_RISK_COLUMN = re.compile(r"(?:principal |key )?risks?(?: area)?", re.I)
_BUSINESS_TITLE = re.compile(r"(?:\w\.? )?(?:business overview|our business(?:es)?|about \w+|who we are)", re.I)
_SAYS_WHAT_IT_IS = re.compile(
    r"\b(?:is|are) (?:now )?(?:an?|the|one of) .{0,90}"
    r"\b(?:company|provider|leader|retailer|manufacturer|maker|producer|business|firm)"
    r"|\b(?:designs?|develops?|manufactures?|operates?|provides?|sells?|makes?),? (?:and |\w+, |\w+ and )"
)
_DRIVER = re.compile(
    r"(?:[Rr]evenues?|sales)\b.{0,60}\b(?:increased|decreased|growth|grew|was up|was down).{0,120}\b(?:due|driven)\b"
)
_WHOLE_REVENUE = ("Revenue", "Total revenue", "Group revenue", "Total net sales", "Net sales")
_OUTLOOK = re.compile(r"(?:We|The (?:Company|Group)) expects? (?:\w+ ){0,2}(?:revenue|sales|profit|earnings)\b.*\d")
_LISTS_SEGMENTS = re.compile(r"\b(?:segments|divisions)(?::| are\b| consist of\b|, [A-Z])")
_LAUNCH = re.compile(
    r"\b(?:we|the Company) (?:also )?(?:launched|introduced|acquired|completed|announced|began|opened)\b"
)
_NAMES_SUPPLIER = re.compile(
    r"\b(?:utilize|purchase|engage|rely|agreements?)\b.{0,160}\b(?:Inc|Ltd|Limited|Corporation)\b"
)
_SPEAKS_OF_ITSELF = re.compile(
    r"\b(?:[Ww]e|[Oo]ur|[Tt]he (?:Company|Group))\b|^(?:Founded|Headquartered|It was founded)"
)
_SIGNED = re.compile(
    r"/s/ ([^|/]{4,40}?) (?:\| [^|]{0,60}|(?:(?:Chair\w*|President),? and )?)Chief Executive Officer", re.I
)
_NAMED_AS_CHIEF = re.compile(rf"^(?:\| )?({PERSON})(?: \||,) (?:Group )?Chief Executive(?: Officer)?(?: \||$)")
_QUOTED_CHIEF = re.compile(rf"(.{{2,40}}?) CEO,? ({PERSON}),? (?:said|commented)")
_SYMBOL = re.compile(r"\b(NYSE|N(?:asdaq|ASDAQ)|LSE|ASX|TSX|SIX|Euronext): ?([A-Z][A-Z.]{0,5})\b")
_OFFICER_ROW = re.compile(
    r"^(?:\| )?([A-Z][\w.'’ -]{4,40}?) (?:\| )?\d\d (?:\| )?[^|]{0,60}Chief Executive Officer(?!,| of)"
)


def from_report_text(pieces: list[Piece], mentions: Mentions, written: When | None) -> Findings:
    items = by_item(pieces)
    business = items.get("1") or under_title(pieces, _BUSINESS_TITLE) or pieces[:OPENING_PIECES]
    # Outside a 10-K, the head count and the seat may stand anywhere.
    searched = business if "1" in items else business + pieces
    sentences = list(sentences_in(searched))
    findings = Findings(risk_headings=_risk_headings(items.get("1A") or under_title(pieces, _RISK_TITLE)))
    own = [s for s in sentences if _SPEAKS_OF_ITSELF.search(s.text) or mentions.names_it(s.text)]
    findings.attributes = [
        *_chief(pieces, written),
        *_from_a_release(pieces if "1" not in items else [], mentions, written),
        *_stated(searched, mentions, written, chief_too="1" not in items),
    ]
    findings.quotes.update(
        summary=[Quote(s.text, s.source) for s in own[:12] if _says_what_it_is(s.text, mentions)][:1],
        key_products=products_in(business),
        public_products=[Quote(s.text, s.source) for s in sentences if _LISTS_SEGMENTS.search(s.text)][:1],
        risk_factors=most_telling(findings.risk_headings),
        recent_developments=[*_launches(own), *([] if "1" in items else _year_in_words(sentences, written))],
        partnerships=[Quote(s.text, s.source, written) for s in own if _names_partner(s.text, mentions)],
    )
    return findings


def revenue_drivers(pieces: list[Piece], movers: list[str], when: When) -> list[Quote]:
    """Management's own reason for the change in each of these lines of business, or else in revenue as a whole."""
    reasons = [s for s in sentences_in(by_item(pieces).get("7", [])) if _DRIVER.search(s.text)]
    chosen = [next((s for s in reasons if s.text.casefold().startswith(name.casefold())), None) for name in movers]
    whole = [s for s in reasons if s.text.startswith(_WHOLE_REVENUE)]
    return [Quote(s.text, s.source, when) for s in list(filter(None, chosen)) or whole[:1]]


def _stated(pieces: list[Piece], mentions: Mentions, written: When | None, *, chief_too: bool) -> Iterator[Attribute]:
    wanted = ("founded", "headquarters", "employees", *(["ceo"] if chief_too else []))
    for statement, earlier in sentences_with_context(pieces, MAY_STATE_FACT):
        if names_a_relative(statement.heading.lower()):
            continue
        follows_on = _stay_with_it(earlier, mentions)
        if subject := find_subject(statement.text, mentions, own_words=True, follows_on=follows_on):
            yield from (fact for fact in stated_facts(subject, statement.source, written) if fact.field in wanted)
        # A chief who is named with no company is the report's own, unless a part of the group has just come up.
        is_its_own = follows_on or not any(_names_a_part(sentence, mentions) for sentence in earlier)
        if chief_too and (chief := named_chief(statement.text, mentions, follows_on=is_its_own)):
            yield Attribute("ceo", statement.source, chief, when=written)


def _stay_with_it(sentences: list[str], mentions: Mentions) -> bool:
    """Whether an "it" that follows these sentences can only be the company."""
    for sentence in sentences:
        subject = find_subject(sentence, mentions, own_words=True, follows_on=True)
        if not subject or subject.names_another(len(sentence)):
            return False
    return True


def _names_a_part(sentence: str, mentions: Mentions) -> bool:
    is_longer_name = mentions.names_it(sentence) and not mentions.names_it_plainly(sentence)
    return is_longer_name or names_a_relative(sentence) or "acqui" in sentence


def _says_what_it_is(sentence: str, mentions: Mentions) -> bool:
    return bool(_SAYS_WHAT_IT_IS.search(sentence) and find_subject(sentence, mentions, own_words=True))


def _risk_headings(pieces: list[Piece]) -> list[Quote]:
    paragraphs = [piece for piece in pieces if piece.block.kind == "text"]
    stressed = [
        Quote(clipped(sentences_of(block.stressed)[0]), source)
        for block, source in paragraphs
        if 30 <= len(block.stressed) <= 700 and block.stressed[0].isupper() and not _is_preamble(block.stressed)
    ]
    if stressed:
        return stressed
    if rows := _risk_rows(pieces):
        return rows
    # Plain text shows no emphasis, but a risk's heading still opens its paragraph.
    openings = [Quote(sentences_of(block.text.lstrip("•- ") or "-")[0], source) for block, source in paragraphs]
    worded = [opening for opening in openings if reads_as_risk(opening.text) and not _is_preamble(opening.text)]
    listed = _risk_list(pieces)
    return listed if len(listed) >= len(worded) else worded


def _risk_list(pieces: list[Piece]) -> list[Quote]:
    """The items of a list that stands directly under the title are risks, however they are worded."""
    section = takewhile(lambda piece: piece.block.kind != "heading", pieces)
    items = [
        (item[1], source) for block, source in section if (item := re.match(r"(?:[-*•]|\d\.) (.+ .+)", block.text))
    ]
    return [Quote(clipped(sentences_of(text.replace("**", ""))[0]), source) for text, source in items]


def _risk_rows(pieces: list[Piece]) -> list[Quote]:
    """From a table whose first column names each risk and whose second describes it."""
    rows = [(block.text.strip("| ").split(" | "), source) for block, source in pieces if block.kind == "row"]
    table = next((rows[at + 1 :] for at, (cells, _) in enumerate(rows) if _RISK_COLUMN.fullmatch(cells[0])), [])
    described = takewhile(lambda row: not row[0][1:] or len(row[0][1].split()) > 2, table)
    return [
        Quote(clipped(sentences_of(cells[1])[0]), source, heading=cells[0].strip("*"))
        for cells, source in described
        if cells[1:] and cells[1].endswith(".")
    ]


def _is_preamble(text: str) -> bool:
    return bool(
        re.search(r"risk factors|following risks|Form 10-K|^Risks? (?:Relat|Specific)|described below", text, re.I)
    )


def _launches(sentences: list[Quote]) -> Iterator[Quote]:
    for statement in sentences:
        when = date_in(statement.text, within=24) if _LAUNCH.search(statement.text) else None
        if when and not when.older_than(RECENT_DAYS) and len(proper_nouns(statement.text)) > 1:
            yield Quote(statement.text, statement.source, when)


def _year_in_words(sentences: list[Quote], written: When | None) -> list[Quote]:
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


def _chief(pieces: list[Piece], written: When | None) -> list[Attribute]:
    """From the signatures, or from the table of officers."""
    lines = [piece for piece in pieces if "hief Executive" in piece.block.text and len(piece.block.text) < 300]
    for pattern in (_SIGNED, _OFFICER_ROW, _NAMED_AS_CHIEF):
        for block, source in lines:
            if found := pattern.search(block.text):
                name = found[1].title() if found[1].isupper() else found[1]
                return [Attribute("ceo", source, name, when=date_in(block.text) or written)]
    return []


def _from_a_release(pieces: list[Piece], mentions: Mentions, written: When | None) -> Iterator[Attribute]:
    """A results release quotes the chief, and gives the symbol after the company's name or on a line of its own."""
    for block, source in pieces:
        if "CEO" in block.text and (chief := _QUOTED_CHIEF.match(block.text)) and mentions.is_its_name(chief[1]):
            yield Attribute("ceo", source, chief[2], when=written)
        if symbol := _SYMBOL.search(block.text):
            before = block.text[: symbol.start()].rstrip("( ")
            if not before or mentions.is_its_name(re.split(" [–—-] |: ", before)[-1]):
                yield Attribute("stock_symbol", source, f"{symbol[1]}: {symbol[2]}")

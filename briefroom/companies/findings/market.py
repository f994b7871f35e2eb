"""A company's place in its market, by its own report: where it sells, to whom, and against whom."""

import re
from collections.abc import Iterator, Sequence
from itertools import takewhile

from briefroom.companies.findings.report_parts import sentences_matching, shortened, without_asides
from briefroom.companies.mentions import Mentions
from briefroom.companies.profile import AsOf, Quote
from briefroom.filings.outline import Piece, in_section
from briefroom.text.languages import country_names
from briefroom.text.names import is_legal_form, parse_name, spoken_name
from briefroom.text.patterns import lazy
from briefroom.text.words import ENGLISH_FUNCTION_WORDS

_COMPETES = lazy(r"\b[Cc]ompet(?:itors?|ition|es?|ing)\b")
_LIST_FOLLOWS = lazy(
    r"\b(?:includ(?:es?|ing)|such as|like|(?:competitors?|companies)(?: \w+){0,6}? (?:is|are)"
    r"|compet\w+ (?:\w+ ){0,3}?(?:from|with|against)):? "
)
_NAME = lazy(r"[A-Z0-9][\w&.’'-]*(?: (?:[A-Z&][\w&.’'-]*|of|de|plc))*(?<! of)|[a-z]+[A-Z]\w*")
_SMALL_NAME = lazy(r"[a-z]+(?: [a-z]+)?")
_NOT_A_COMPANY = lazy(
    r"\b(?:Act|Agency|Commission|Department|Europe|European|Asia|Africa|America|Pacific|East|U\.S|Internet|Medica(?:re|id)"
    r"|Item|Note|Part|AI|IT|Company’s|Government)\b(?<!of America)"
)
_SHARE_OF_SALES = lazy(r"\b(\d\d(?:\.\d)?|ten) ?(?:%|percent)[^.]{0,90}? of (?:\S+ ){0,5}?(?:[Rr]evenues?|[Ss]ales)\b")
_ONE_CUSTOMER = lazy(
    r"\b(?:[Nn]o|[Oo]ne|[Tt]wo|[Tt]hree|[Ff]our|single|largest|top \w+|any)(?: \w+){0,3} (?:customer|client)s?\b"
    r"|\bCustomers? [A-D]\b|\b(?:[Ss]ales to|[Rr]evenues? from) (?:the )?(?:[A-Z]{2}|U\.S\. [Gg]overnment|\w+,? Inc)"
    r"|U\.S\. [Gg]overnment|\b(?:[Ss]ales to|[Rr]evenues? from) .{0,40} and its (?:affiliates|subsidiaries)"
)
_WHOSE_SALES = lazy(r"(?:%|percent) of ((?:[A-Z]\S* )*[A-Z]\S*)[’']s ")
_WHERE = lazy(
    r"\b(?:sold|sells?|marketed|operat\w+|serves?|stores|restaurants|customers|offices|branches)\b[^.]{0,90}"
    r"\b(?:\d+|\w+ly all) (?:countries|states)\b"
)
_LONGEST_NAME_WORDS = 6


def read_competitors(pieces: Sequence[Piece], mentions: Mentions, written: AsOf | None) -> list[Quote]:
    """One quote for each name, in the report's order."""
    found: dict[str, Quote] = {}
    short_forms: set[str] = set()
    for text, piece in _on_competition(in_section(pieces, "business", "risk_factors") or pieces):
        # A group of many businesses names the competitors of each under its heading.
        is_of_a_part = piece.section == "business" and not any("compet" in above.lower() for above in piece.headings)
        for name in _names_listed(text):
            if not mentions.names_it(name) and name not in short_forms:
                quote = Quote(name, piece.source, written, piece.heading if is_of_a_part else "", evidence=text)
                found.setdefault(parse_name(spoken_name(name) or name).key, quote)
        short_forms.update(re.findall(r", or ([A-Z]\w+)[,;.]", text))
    return list(found.values())


def read_customers(pieces: Sequence[Piece], mentions: Mentions, written: AsOf | None) -> list[Quote]:
    """What share of revenue the largest customers bring, or that none brings a tenth. The latest year comes first."""
    stated = [
        (sentence, piece)
        for sentence, piece in sentences_matching(pieces, _SHARE_OF_SALES)
        if _ONE_CUSTOMER.search(sentence)
        and not re.search(r"receivable|non-U\.S|supplier|^(?:If|Such) ", sentence)
        and all(mentions.names_it(owner) for owner in _WHOSE_SALES.findall(sentence))
    ]
    none = [pair for pair in stated if re.search(r"\b(?:[Nn]o|not|[Nn]one)\b", pair[0])]
    named = [pair for pair in stated if pair not in none]
    chosen = named[:1] + ([pair for pair in named[1:2] if pair[1] is named[0][1]] or none[:1])
    return [shortened(sentence, piece, written) for sentence, piece in chosen]


def read_reach(pieces: Sequence[Piece], written: AsOf | None) -> list[Quote]:
    """In how many countries or states it does business."""
    found = sentences_matching(in_section(pieces, "business")[:40], _WHERE)
    return [shortened(text, piece, written) for text, piece in found if "employees" not in text][:1]


def _on_competition(pieces: Sequence[Piece]) -> Iterator[tuple[str, Piece]]:
    """Sentences on competitors, and the items of a list that one of them introduces."""
    for at, piece in enumerate(pieces):
        yield from sentences_matching([piece], _COMPETES)
        if piece.block.text.endswith(":") and re.search(r"competitors[^.]*:$", piece.block.text):
            items = takewhile(lambda item: item.block.text[:1] in "•●▪-*", pieces[at + 1 : at + 12])
            yield from ((item.block.text, item) for item in items)


def _names_listed(sentence: str) -> Iterator[str]:
    text = re.sub(r",? or [A-Z]\w+(?=[,;.])", "", re.sub(r" ?\([^()]*\)", "", without_asides(sentence)))
    cue = _COMPETES.search(text)
    for opening in _LIST_FOLLOWS.finditer(text, cue.start() if cue else 0):
        # "Competition in our markets, including AI and China" lists no companies.
        if cue and not re.search(r"competitors?|compan|compet\w+ (?:\w+ ){0,3}?(?:from|with)", text[: opening.end()]):
            continue
        items = _items(text[opening.end() :])
        names = list(takewhile(lambda item: _is_company(item) or _SMALL_NAME.fullmatch(item), items))
        names = [name for name in names if name.split()[0] not in (*ENGLISH_FUNCTION_WORDS, "others")]
        proper = list(filter(_is_company, names))
        # A name may be written small, as adidas is, but only a list of many names shows that it is one.
        is_all_names = len(proper) > 2 * (len(names) - len(proper)) + 1
        yield from names if is_all_names else takewhile(_is_company, names)


def _items(listed: str) -> list[str]:
    items: list[str] = []
    for item in re.split(r"[,;] (?:and |or )?| and | as well as |;$", listed):
        item = item.strip().removeprefix("the ")
        if items and is_legal_form(item):
            continue
        items.append(item if re.search(r"\b(?:Inc|Co|Ltd|Corp|\w\.\w)\.$", item) else item.removesuffix("."))
    return items


def _is_company(text: str) -> bool:
    is_kind = re.fullmatch(r"[A-Z]{2,}s|\d+", text)
    fits = _NAME.fullmatch(text) and len(text.split()) <= _LONGEST_NAME_WORDS and parse_name(text).key
    return bool(fits) and not is_kind and not _NOT_A_COMPANY.search(text) and text.casefold() not in country_names("en")

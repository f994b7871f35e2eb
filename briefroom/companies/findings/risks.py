"""The risks that a report states, and which of them a reader should see first."""

import re
from collections import Counter
from dataclasses import replace
from itertools import pairwise, takewhile

from briefroom.companies.findings.prose import clipped, proper_nouns
from briefroom.companies.mentions import Mentions
from briefroom.companies.profile import Quote
from briefroom.filings.outline import Piece
from briefroom.text.patterns import lazy
from briefroom.text.sentences import sentences_of
from briefroom.text.words import ENGLISH_FUNCTION_WORDS, without_ending, words

# In the order of their worth to a reader. A heading belongs to the first that it fits.
_TOPIC_PATTERNS = {
    "concentration": r"limited number of (?:\w+ )?(?:customers|partners)|concentration of|few (?:\w+ )?customers"
    r"|single product|significant (?:portion|amount) of (?:our|its) revenue|customers account for",
    "trade": r"\bexport|tariff|trade (?:and|disputes?|restrictions?|polic)|(?:economic|trade) sanction|\bChina",
    "supply": r"\bsuppl(?:y|ier)|outsourc|components|raw material|lead times",
    "competition": r"\bcompetit(?:ion|ors)|highly competitive|\bcompete\b",
    "regulation": r"antitrust|regulat|legal proceedings|investigation|litigation",
    "products": r"new (?:products|technolog)|introductions|demand for|technological change|\bAI\b|ramp",
    "security": r"cyber|security|data protection|breach",
    "finance": r"credit|liquidity|interest rates|capital requirements",
}
_TOPICS = {topic: lazy(pattern, re.I) for topic, pattern in _TOPIC_PATTERNS.items()}
_BOILERPLATE = lazy(
    r"stock price|price of (?:our|its|the Company’s) (?:common )?stock|dividend|climate|key (?:personnel|employees)"
    r"|\btax|bylaws|certificate of incorporation|sustainability|environmental, social|natural disaster"
    r"|catastroph|pandemic|economic (?:\w+ ){0,2}conditions|macroeconomic|accounting|internal control|goodwill|pension"
    r"|intellectual property|attract\w*,? (?:\w+,? ){0,2}retain|foreign (?:currency|exchange)|exchange rates|reputation"
    r"|cyber|information (?:technology|security|systems)|privacy|fluctuat|credit rating|insurance coverage|\bESG\b"
    r"|holding company|workforces?\b|talent|qualified personnel|epidemic|outbreak"
    r"|laws and regulations|legal proceedings|litigation|acquisitions",
    re.I,
)
_DEPENDS = lazy(r"\b(?:depends?|dependen\w+|rel(?:y|ies)|concentrat\w+|single|sole)\b", re.I)
_WEIGHTY = ("concentration", "trade", "supply")
# The words in which every filer writes.
_COMMON = """ability able addition adverse adversely affect business businesses cash cause certain changes company
condition continue cost costs customer customers demand depend effect effectively existing experience expose face
factors fail failure financial flows future global growth harm impact impacted including increase increased industry
information international investment large levels loss maintain manage management many market markets material
materially need negatively number operate operating operations other parties performance position product products
provide rate reduce regulatory related rely requirements result results revenue risk risks sales service services
significant significantly strategy strategic subject substantial successful successfully system systems technology
third timely unable value"""
_COMMON_STEMS = frozenset(map(without_ending, [*_COMMON.split(), *ENGLISH_FUNCTION_WORDS]))
_PREAMBLE = lazy(r"risk factors|following risks|Form 10-K|^Risks? (?:Relat|Specific)|described below", re.I)
_SAME_RISK = 68
_RISK_COLUMN = lazy(r"(?:principal |key )?risks?(?: area)?", re.I)
_HARM = lazy(r"\b(?:may|could|can|might|would)\b.{0,160}\b(?:advers|harm|negativ|reduc|disrupt|loss|affect|impact)")
_FACES = lazy(r"^(?:We|The (?:Company|Group)) (?:faces?|depends?|rel(?:y|ies)|(?:is|are) (?:exposed|dependent))")


def topic_of(text: str) -> str:
    return next((topic for topic, pattern in _TOPICS.items() if pattern.search(text)), "")


def read_risks(pieces: list[Piece]) -> list[Quote]:
    """The heading of each risk, in the report's order."""
    paragraphs = [piece for piece in pieces if piece.block.kind == "text"]
    # A short one may lack its full stop, and so have been taken for a title.
    titles = (
        (block.text if block.kind == "heading" and _HARM.search(block.text) else block.stressed, source)
        for block, source, *_ in pieces
    )
    stressed = [
        Quote(clipped(sentences_of(text)[0]), source, evidence=sentences_of(text)[0])
        for text, source in titles
        if 30 <= len(text) <= 700 and text[0].isupper() and not _is_preamble(text)
    ]
    if stressed:
        return stressed
    if rows := _risk_rows(pieces):
        return rows
    # Plain text shows no emphasis, but a risk's heading still opens its paragraph.
    openings = [Quote(sentences_of(block.text.lstrip("•- ") or "-")[0], source) for block, source, *_ in paragraphs]
    worded = [opening for opening in openings if _reads_as_risk(opening.text) and not _is_preamble(opening.text)]
    listed = _risk_list(pieces)
    return listed if len(listed) >= len(worded) else worded


def _risk_list(pieces: list[Piece]) -> list[Quote]:
    """The items of a list that stands directly under the title are risks, however they are worded."""
    section = takewhile(lambda piece: piece.block.kind != "heading", pieces)
    items = [
        (item[1], source) for block, source, *_ in section if (item := re.match(r"(?:[-*•]|\d\.) (.+ .+)", block.text))
    ]
    return [Quote(clipped(sentences_of(text.replace("**", ""))[0]), source) for text, source in items]


def _risk_rows(pieces: list[Piece]) -> list[Quote]:
    """From a table whose first column names each risk and whose second describes it."""
    rows = [(block.cells, source) for block, source, *_ in pieces if block.kind == "row" and block.cells]
    table = next((rows[at + 1 :] for at, (cells, _) in enumerate(rows) if _RISK_COLUMN.fullmatch(cells[0])), [])
    described = takewhile(lambda row: not row[0][1:] or len(row[0][1].split()) > 2, table)
    return [
        Quote(clipped(sentences_of(cells[1])[0]), source, heading=cells[0].strip("*"))
        for cells, source in described
        if cells[1:] and cells[1].endswith(".")
    ]


def _is_preamble(text: str) -> bool:
    return bool(_PREAMBLE.search(text))


def _reads_as_risk(sentence: str) -> bool:
    refers_back = sentence.startswith(("Th", "Such", "In addition", "If ", "Any ", "For "))
    stands_alone = not refers_back or "Company" in sentence
    is_whole = sentence[:1].isupper() and sentence.endswith(".") and 40 <= len(sentence) <= 260
    return is_whole and stands_alone and bool(_HARM.search(sentence) or _FACES.search(sentence))


def marked_as_new(risks: list[Quote], last_years: list[Piece]) -> list[Quote]:
    """A risk is new if no sentence of last year's risk factors is much like it: filers reword and regroup them."""
    from rapidfuzz import fuzz, process, utils

    before = [sentence for piece in last_years for sentence in sentences_of(piece.block.text) if len(sentence) > 30]
    if len(before) < len(risks):
        return risks

    def is_known(risk: Quote) -> bool:
        options = {"scorer": fuzz.token_sort_ratio, "processor": utils.default_process, "score_cutoff": _SAME_RISK}
        return bool(process.extractOne(risk.evidence or risk.text, before, **options))  # type: ignore[call-overload]

    return [replace(risk, is_new=not is_known(risk)) for risk in risks]


def by_importance(risks: list[Quote], business: str, mentions: Mentions) -> list[Quote]:
    """New and particular risks first, each further one on a topic counting for less. `business` describes the company.

    A risk is particular if it names something, or uses the words in which the company describes its own trade.
    """
    trade = Counter(word for word in map(without_ending, words(business)) if word not in _COMMON_STEMS)

    def score(place: int, risk: Quote) -> float:
        said = {word for word in map(without_ending, words(risk.text)) if len(word) > 3 and word not in _COMMON_STEMS}
        own_words = sum(min(trade[word], 4) / 4 for word in said)
        names = {name for name in proper_nouns(risk.text.partition(" ")[2]) if not mentions.names_it(name)}
        is_named = 0 < len(names - {"Firm", "Group"}) < len(risk.text.split()) / 2
        value = min(own_words, 4) / 2 + is_named + 2 * risk.is_new + 1.5 * (1 - place / len(risks))
        value += (topic_of(risk.text) in _WEIGHTY) + bool(_DEPENDS.search(risk.text))
        return value - 3 * bool(_BOILERPLATE.search(risk.text[:160]))

    ranked = sorted(((score(place, risk), risk) for place, risk in enumerate(risks)), key=lambda pair: -pair[0])
    on_topic: Counter[str] = Counter()
    spread, phrases = [], set[tuple[str, str]]()
    for value, risk in ranked:
        own = {pair for pair in pairwise(map(without_ending, words(risk.text))) if _COMMON_STEMS.isdisjoint(pair)}
        spread.append((value - on_topic[topic := topic_of(risk.text)] - 1.5 * bool(own & phrases), risk))
        phrases |= own
        on_topic[topic] += bool(topic)
    chosen = [risk for _, risk in sorted(spread, key=lambda pair: -pair[0])]
    return [risk for risk in chosen if risk.is_new or not _BOILERPLATE.search(risk.text[:160])] or chosen

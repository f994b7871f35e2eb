"""Reading a company's filings for a question."""

import re
from collections.abc import Iterator, Sequence
from itertools import zip_longest
from typing import TYPE_CHECKING

from briefroom.companies.profile import CompanyProfile
from briefroom.evidence.ledger import Ledger
from briefroom.filings.outline import SECTIONS, Piece, section_titled
from briefroom.filings.search import FilingHit, search
from briefroom.models import InputError, Passage, ToolResult
from briefroom.text.sentences import chunks, sentences_of
from briefroom.text.words import clip
from briefroom.tool_schemas import ReadFiling
from briefroom.tools.filing_answers import find_answers
from briefroom.tools.material import show_passages
from briefroom.tools.parsed_question import parse_filing_question, without_company

if TYPE_CHECKING:
    from briefroom.companies.directory import CompanyDirectory

_LONGEST_PARAGRAPH = 700
_LONGEST_HEADING = 70
_LONGEST_TABLE = 2200
_LEAST_SHARE_OF_BEST = 0.35
_CONSIDERED = 60
_MOST_TOPICS = 8
_OTHER_SECTION_NAMES = {
    "md&a": "management_discussion",
    "mda": "management_discussion",
    "notes": "financial_statements",
}


async def filed_texts(companies: "CompanyDirectory", call: ReadFiling) -> tuple[CompanyProfile, list[list[Piece]]]:
    """By default: the annual report, what the profile has read beside it, and a quarterly report that is newer."""
    if call.form or call.year:
        profile = await companies.look_up(call.company_name)
        documents = await companies.filings(profile, call.form or "", call.year)
        texts = [document.pieces for document in documents]
    else:
        profile = await companies.look_up_in_depth(call.company_name)
        texts = [text for text in profile.findings.texts if text and not text[0].source.internal]
        newer = await companies.filings(profile, "10-Q", None, since_annual_report=True)
        texts += [document.pieces for document in newer]
    if not (texts := list(filter(None, texts))):
        asked = " for ".join(map(str, filter(None, [call.form or "filing", call.year])))
        raise InputError(f"No {asked} of {profile.name} could be read at the SEC.")
    return profile, _in_section(texts, call.section) if call.section else texts


def show_filing(
    call: ReadFiling, profile: CompanyProfile, texts: list[list[Piece]], ledger: Ledger, characters: int
) -> ToolResult:
    """Blocks. What answers the question comes first, each passage under the headings that stand above it."""
    question = without_company(call.question, [call.company_name, *profile.names])
    rankings = [_best_hits(topic, texts) for topic in [*_listed_topics(question), question]]
    hits = [hit for rank in zip_longest(*rankings) for hit in rank if hit]
    found = [(hit.piece, _around(hit, hits)) for hit in [*find_answers(question, texts).answers, *hits]]
    # A section that was asked for by name is worth reading even if it has none of the question's words.
    found = found or list(_opening(texts[0], characters) if call.section else ())
    passages: list[Passage] = []
    for piece, text in found:
        headings = [clip(heading, _LONGEST_HEADING) for heading in piece.headings[-2:]]
        place = f"§ {' › '.join(filter(None, [_section_name(piece), *headings]))}\n".removeprefix("§ \n")
        if (text := _not_yet_shown(piece, text, passages)) and len(place) + len(text) <= characters:
            source = ledger.add(piece.source)
            start = max(0, source.text.find(piece.block.text if piece.block.kind == "row" else text))
            passages.append(Passage(n=source.n, text=place + text, start=start))
            characters -= len(place) + len(text)
    read = "; ".join(dict.fromkeys(text[0].source.title for text in texts))
    return show_passages(passages, ledger, if_none=f"Nothing on that was found in: {read}.")


def _listed_topics(question: str) -> list[str]:
    """Each item of "Costs in 2024: fuel, pay and rent", with its lead. One search would favour mere lists of them."""
    lead, _, listed = question.rpartition(":")
    items = [item for item in re.split(r"[,;] (?:and )?| and ", listed) if parse_filing_question(item).terms.names]
    return [f"{lead} {item}" for item in items] if "," in listed and 2 < len(items) <= _MOST_TOPICS else []


def _best_hits(question: str, texts: list[list[Piece]]) -> list[FilingHit]:
    ranked = search(parse_filing_question(question).terms, texts)[:_CONSIDERED]
    return [hit for hit in ranked if hit.score >= _LEAST_SHARE_OF_BEST * ranked[0].score]


def _not_yet_shown(piece: Piece, text: str, passages: list[Passage]) -> str:
    """Two stretches of one paragraph may overlap, and a quarterly report repeats much of the annual one."""
    parts = [text] if piece.block.kind == "row" else sentences_of(text)
    new = [at for at, part in enumerate(parts) if not any(part in shown.text for shown in passages)]
    return text if len(new) == len(parts) else " ".join(parts[new[0] : new[-1] + 1]) if new else ""


def _section_name(piece: Piece) -> str:
    return " ".join(filter(None, [piece.item and f"Item {piece.item}", piece.section.replace("_", " ")]))


def _in_section(texts: list[list[Piece]], asked: str) -> list[list[Piece]]:
    """By the section's key or title, or else by its item's number, or else by words of a heading."""
    plain = " ".join(asked.lower().split())
    key = plain.replace(" ", "_") if plain.replace(" ", "_") in SECTIONS else section_titled(plain)
    key = key or _OTHER_SECTION_NAMES.get(plain, "")
    item = found[1].upper() if (found := re.match(r"(?:item )?(\d[\d.]*\d|\d+[a-k]?)\b", plain)) else None
    # An item may only point to where its section stands, further on or in an exhibit.
    keys = {piece.section for text in texts[:1] for piece in text if piece.item == item and piece.opens_section}
    keys = {key} - {""} if key else keys & {"management_discussion", "financial_statements", "risk_factors"}

    def is_in(piece: Piece) -> bool:
        if key or item:
            return piece.section in keys or piece.item == item
        return any(plain in heading.lower() for heading in piece.headings)

    if not (kept := list(filter(None, (list(filter(is_in, text)) for text in texts)))):
        known = ", ".join(dict.fromkeys(piece.section for text in texts for piece in text if piece.section))
        raise InputError(f"There is no section {asked[:60]}. These filings have: {known or 'no titled sections'}.")
    return kept


def _around(hit: FilingHit, hits: Sequence[FilingHit]) -> str:
    """A sentence in its paragraph, or a row in its table. Of a long one, only what is near or matches too."""
    if hit.is_row:
        rows = [piece.block.text for piece in hit.table]
        head = [piece.block.text for piece in hit.above]
        if sum(map(len, rows)) > _LONGEST_TABLE:
            matching = [other for other in hits if other.table[:1] == hit.table[:1]]
            kept = {
                text for other in [hit, *matching[:8]] for text in (other.text, *(p.block.text for p in other.above))
            }
            rows = [row for row in rows if row in kept]
        return "\n".join([*(text for text in head if text not in rows), *rows])
    paragraph = hit.piece.block.text
    if len(paragraph) <= _LONGEST_PARAGRAPH:
        return paragraph
    sentences = sentences_of(paragraph)
    at = sentences.index(hit.text)
    near = " ".join(sentences[max(0, at - 1) : at + 2])
    return near if len(near) <= 1.5 * _LONGEST_PARAGRAPH else hit.text


def _opening(pieces: list[Piece], characters: int) -> Iterator[tuple[Piece, str]]:
    for piece in (piece for piece in pieces[:_CONSIDERED] if piece.block.kind == "text"):
        start, end = next(chunks(piece.block.text, 0, len(piece.block.text), characters // 2))
        yield piece, piece.block.text[start:end]

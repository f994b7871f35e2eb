"""A plain question on a company or a file: its typed facts first, then the passages of its reports that answer it."""

import re
from collections.abc import Iterable, Sequence

from briefroom.companies.profile import CompanyProfile
from briefroom.document.writing import bullets, escape, link_if_web, paragraphs, table
from briefroom.filings.outline import Piece
from briefroom.filings.search import FilingHit
from briefroom.models import QuotedLine
from briefroom.planner.intents import phrasings
from briefroom.reports.company_facts import write_fact, write_officer
from briefroom.reports.labels import label
from briefroom.text.patterns import lazy
from briefroom.text.tables import is_rule, split_row
from briefroom.text.units import bracketed_unit_note, scales_in
from briefroom.text.words import STOP_WORDS, clip, without_ending, words
from briefroom.tools.context import Context
from briefroom.tools.filing_answers import find_answers
from briefroom.tools.parsed_question import without_company

_IS_A_QUESTION = lazy(
    r"\?\s*$|^(?:who|what|when|where|which|why|how|does|do|did|is|are|has|have|in (?:which|what|how))\b", re.I
)
_ASKS_FOR_NEWS = lazy(
    r"\b(?:news|today|yesterday|this (?:week|month)|right now|stock price|share price|rumou?rs?)\b", re.I
)
_LONGEST_NEAR_PASSAGE = 350
_LONGEST_ANSWER = 700


def is_for_the_filings(question: str, names: Iterable[str]) -> bool:
    """Not a topic to read about, and nothing that only today's pages can know."""
    asks = _IS_A_QUESTION.search(question) or topic_asked(without_company(question, names))
    return bool(asks) and not _ASKS_FOR_NEWS.search(question)


def topic_asked(question: str) -> str:
    """The part of a profile that has all the question's words in its vocabulary, and one of its key words."""
    topics = phrasings()["topics"]
    asked = _stems(question) - _stems(topics["any"]) - set(map(without_ending, STOP_WORDS))
    for key, topic in topics.items():
        if key != "any" and asked & _stems(topic["key"]) and asked <= _stems(f"{topic['key']} {topic.get('also', '')}"):
            return str(key)
    return ""


def from_profile(question: str, profile: CompanyProfile, context: Context) -> str:
    """Empty unless the profile has a line for exactly this. Blocks."""
    if topic := topic_asked(question):
        return write_fact(profile, context.ledger, topic, "", context.task)
    asks_who = re.match(r"who(?:'s| is| heads| leads| runs) (?:the |its )?(.+?)\W*$", question, re.I)
    return write_officer(profile, context.ledger, asks_who[1], context.task) if asks_who else ""


def from_texts(
    question: str, texts: Sequence[Sequence[Piece]], context: Context, parts: Sequence[str] = ()
) -> tuple[str, str]:
    """The answer, or else nothing and the nearest passages. Blocks."""
    found, language = find_answers(question, texts, parts), context.task.language
    if found.answers:
        blocks = [_quoted(hit, context) for hit in found.answers]
        return paragraphs(f"### {label('extracts', language)}", *_grouped(blocks)), ""
    near = [f"“{escape(clip(hit.text, _LONGEST_NEAR_PASSAGE))}” ({_place(hit.piece)})" for hit in found.nearest]
    return "", paragraphs(f"### {label('nearest_passages', language)}", bullets(near)) if near else ""


def _stems(text: str) -> set[str]:
    return set(map(without_ending, words(text)))


def _grouped(blocks: list[str]) -> list[str]:
    """Sentences that follow each other are one list."""
    return "\n\n".join(blocks).replace("]\n\n- ", "]\n- ").split("\n\n")


def _quoted(hit: FilingHit, context: Context) -> str:
    if hit.is_row:
        n = context.ledger.add(hit.piece.source).n
        for text in [*hit.piece.block.cells, ": ".join(hit.piece.block.cells)]:
            context.task.quoted.append(QuotedLine(text=text, n=n, taken=text, evidence=[hit.text]))
        return _row(hit, n)
    return f"- {quoted_sentence(hit.text, hit.piece, context)}"


def quoted_sentence(sentence: str, piece: Piece, context: Context) -> str:
    """After the headings that it stands under, which say what part of the company it is about."""
    source, text = context.ledger.add(piece.source), sentence.lstrip("•●▪◦–- ")
    shown = clip(text, _LONGEST_ANSWER)
    headings = _sure_headings(piece)
    title = f"**{escape(' › '.join(headings))}:** " if headings else ""
    line = f"{title}“{escape(shown.removesuffix('.'))}” [{source.n}]"
    context.task.quoted.append(QuotedLine(text=line, n=source.n, taken=shown, evidence=[text]))
    return line


def _row(hit: FilingHit, n: int) -> str:
    """Under its table's header, with the unit that is noted above the table."""
    cells = split_row(hit.text)
    rows = [piece.block.text for piece in hit.above if piece.block.kind == "row"]
    header = split_row(rows[0]) if rows[1:] and is_rule(rows[1]) else []
    if len(header) != len(cells):
        return f"- {escape(': '.join(hit.piece.block.cells))} [{n}]"
    captions = " ".join(piece.block.text for piece in hit.above if piece.block.kind != "row")
    note = "" if scales_in(header[0]) else bracketed_unit_note(captions)
    corner = ": ".join(filter(None, [*_sure_headings(hit.piece), header[0]]))
    header[0] = f"{corner} {note}".strip()
    filled = [at for at, cell in enumerate(cells) if cell]
    return table([*(escape(header[at]) for at in filled), ""], [[*(escape(cells[at]) for at in filled), f"[{n}]"]])


def _sure_headings(piece: Piece) -> tuple[str, ...]:
    """In a file's plain text, a heading is only a guess."""
    return piece.headings[-2:] if piece.source.kind == "filing" else ()


def _place(piece: Piece) -> str:
    named = link_if_web(piece.source.title, piece.source.url)
    return ", ".join(filter(None, [named, *map(escape, _sure_headings(piece)[-1:])]))

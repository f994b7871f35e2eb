"""A question on one file, or the request to summarise it, with no model."""

import asyncio
import re
from itertools import takewhile

from briefroom.companies.mentions import Mentions
from briefroom.companies.profile import CompanyProfile
from briefroom.companies.sources.files import file_pieces, from_file, tags_of
from briefroom.companies.sources.own_reports import citing_only
from briefroom.document.writing import bullets, escape, paragraphs, table
from briefroom.filings.outline import Piece, outlined
from briefroom.planner import NoAnswerError
from briefroom.planner.figures import query_in
from briefroom.planner.questions import from_profile, from_texts, quoted_sentence
from briefroom.planner.replies import as_answer, found_for, no_answer_message
from briefroom.reports.company_facts import write_figures, write_key_figures
from briefroom.reports.labels import label
from briefroom.research.loading import load_file
from briefroom.research.parts import parts_of
from briefroom.research.statement_rows import is_report_of
from briefroom.text.figures import read_figures
from briefroom.text.patterns import lazy
from briefroom.text.tables import is_rule, split_row
from briefroom.tools.context import Context
from briefroom.tools.parsed_question import without_company
from briefroom.tools.summaries import key_sentences

ASKS_FOR_A_SUMMARY = lazy(
    r"\W*(?:please |can you |give me )*(?:summari[sz]e|sum up|fasse?|résume|resume|перескажи"
    r"|(?:an? |the )?(?:short |quick )?(?:summary|gist|key points|main points)(?: of| in)?)\b"
    r"(?: (?:this|that|the|my|attached|uploaded|file|document|report|it|for me|please|zusammen|diese|datei))*\W*$",
    re.I,
)
_ABOUT_THE_FILE = lazy(
    r"\b(?:in|from|of|according to)(?: (?:this|the|my))?(?: file| document| report)? *(?=[,?.]|$)", re.I
)
_KEY_SENTENCES = 6
_KEY_ROWS = 8


async def answer_from_file(path: str, question: str, context: Context) -> str:
    """A report's statements and profile come first, and then its text. Raises `NoAnswerError`."""
    document = await load_file(context.workspace, path)
    pages = [page for page in parts_of(document) if page.text]
    # The company is the one that the question or the file's name gives; a report says "we".
    named = re.findall(r"\b(?!What|Who|How|Where|It)([A-Z][\w&-]*)['’]s\b", question)
    if pages and not is_report_of(named, pages) and not ASKS_FOR_A_SUMMARY.match(question):
        # The report's own statements and officers are not the answer.
        if found := found_for(question, context):
            return as_answer(found, context.task.language)
        raise NoAnswerError(no_answer_message(context))
    owners = [*named, *re.findall(r"[^\W\d_]{4,}", document.title)[:1]]
    tagged = await tags_of(context.task, path)
    findings = await asyncio.to_thread(
        from_file, pages, Mentions(owners or [document.title]), document.title, "en", tagged
    )
    profile = CompanyProfile(document.title, [document.title], [], {}, findings)
    pieces = next(iter(findings.texts), None) or await asyncio.to_thread(lambda: outlined(list(file_pieces(pages))))
    if ASKS_FOR_A_SUMMARY.match(question):
        return await asyncio.to_thread(_summary, profile, pieces, context)
    return await asyncio.to_thread(_answer, question, owners, profile, pieces, context)


def _answer(question: str, owners: list[str], profile: CompanyProfile, pieces: list[Piece], context: Context) -> str:
    language, is_report = context.task.language, bool(profile.results())
    asked = _ABOUT_THE_FILE.sub("", without_company(question, owners)).strip(" ,")
    if is_report and (query := query_in(asked)):
        pages = list({piece.source.url: piece.source for piece in pieces}.values())
        cited = citing_only(profile, [fact for fact, _ in query.facts(profile)], pages)
        if figures := write_figures(cited, context.ledger, query, language):
            return figures
    if is_report and (line := from_profile(asked, profile, context)):
        return line
    if not is_report and (found := found_for(question, context)):
        return as_answer(found, language)
    answer, nearest = from_texts(asked, [pieces], context)
    if not answer:
        raise NoAnswerError(paragraphs(no_answer_message(context), nearest))
    return answer


def _summary(profile: CompanyProfile, pieces: list[Piece], context: Context) -> str:
    language = context.task.language
    figures = write_key_figures(profile, context.ledger, language) or _first_table(pieces, context)
    described = [piece for piece in pieces if piece.section in ("business", "management_discussion")]
    # A release's closing "About us" is no account of the business.
    described = described if any(piece.section == "management_discussion" for piece in described) else pieces
    sentences = bullets(quoted_sentence(*pair, context) for pair in key_sentences(described, _KEY_SENTENCES))
    if not (figures or sentences):
        raise NoAnswerError(f"{escape(profile.name)} has no sentences or tables of figures to summarise.")
    return paragraphs(
        f"### {label('key_figures', language)}" * bool(figures),
        figures,
        f"### {label('extracts', language)}" * bool(sentences),
        sentences,
    )


def _first_table(pieces: list[Piece], context: Context) -> str:
    """The first rows of the first table that has a header and figures."""
    for at, piece in enumerate(pieces[1:]):
        if piece.block.kind == "row" and is_rule(piece.block.text):
            header = split_row(pieces[at].block.text)
            below = takewhile(lambda row: row.block.kind == "row", pieces[at + 2 : at + 2 + _KEY_ROWS])
            rows = [cells for row in below if len(cells := split_row(row.block.text)) == len(header)]
            if any(read_figures(" ".join(cells[1:])) for cells in rows):
                cited = f"[{context.ledger.add(piece.source).n}]"
                return table([*map(escape, header), ""], [[*map(escape, cells), cited] for cells in rows])
    return ""

"""A model's draft, sorted into the briefing's sections and cleared of what rests on another company's sources."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from functools import cache

from briefroom.document.model import LABEL_LEVEL
from briefroom.reports.labels import in_every_language
from briefroom.text.citations import cited_numbers, renumber, strip_citations
from briefroom.text.patterns import lazy
from briefroom.text.sentences import split_sentences
from briefroom.text.tables import is_row

# Code writes these. What a model puts under their very names is added below code's text, or else left out.
# Charts and spreadsheets are made from code's tables, so some take no second table.
_OPEN_TO_PROSE = ("overview", "financials", "gaps", "what_changed")
_OPEN_TO_ADDITIONS = (*_OPEN_TO_PROSE, "meeting", "leadership", "market", "earnings", "reasons")
_CLOSED = ("internal_projects", "sources", "could_not_verify", "cross_checks")
# A longer heading, such as "What the CFO will ask about risks", is a section of the model's own.
_MOST_WORDS_HINTED = 4
# Parts of other headings that models use. The first that fits decides.
_HINTS = {
    "financials": "financials|financial (?:overview|summary|highlights|results|performance)$",
    "overview": "(?:company|business) (?:overview|profile)$",
    "questions": "question|talking point|fragen|вопрос|pregunta",
    "risk_factors": "risk|risik|риск|risque|riesgo|challenge|threat",
    "partnerships": "partner|alliance|allianz|kooperation|партн|partenari|alianza|socios|asociaci",
    "recent_news": "news|headline|nachricht|neuigkeit|новост|actualit|noticia",
    "recent_developments": "development|event|milestone|entwicklung|событи|развити|évolution|développement|novedad"
    "|desarrollo|acontecim",
    "public_products": "public product|lines? of business|business (?:line|segment|unit)|segment|geschäftsfeld"
    "|öffentlich|направлени|публичн|secteurs|publics|líneas de negocio|públicos",
    "key_products": "produ[ckit]|service|offering|продук",
    "summary": "summary|introduction|takeaway|zusammenfassung|резюме|кратк|résumé|synthèse|resumen",
}
_HEADING = lazy(r" {0,3}(?:(#{1,6}) +(.{1,120})|(?:\d\. )?\*\*([^*]{1,60})\*\*:? *|([^\W\d][\w ]{2,40}): *)")
_LIST_MARK = lazy(r"\s{0,8}(?:[-*+]|\d{1,2}[.)])\s+")
_DECORATION = lazy(r"[-*_]{3,}\s*$|```")
_FOOTER = lazy(r"\W{0,3}(?:Generated|Classification|Status)\W{0,3}:")


@dataclass
class Narrative:
    sections: dict[str, str] = field(default_factory=dict)
    additions: dict[str, str] = field(default_factory=dict)
    """Prose for the sections that code writes."""
    others: dict[str, str] = field(default_factory=dict)
    """Sections that a briefing does not have, by the model's own heading."""
    dropped: set[int] = field(default_factory=set)
    left_out: list[str] = field(default_factory=list)
    """The text that code's own takes the place of."""


def read_narrative(markdown: str, *, foreign: Collection[int]) -> Narrative:
    """`foreign` are the numbers of the sources that are about another company."""
    narrative = Narrative(dropped=set(cited_numbers(markdown)) & set(foreign))
    for key, text in _split(markdown, foreign).items():
        if key.startswith("#"):
            narrative.others[key[1:]] = text
        elif key in _OPEN_TO_ADDITIONS:
            rows = [line for line in text.split("\n") if is_row(line) and key in _OPEN_TO_PROSE]
            narrative.additions[key] = _joined(line for line in text.split("\n") if line not in rows)
            narrative.left_out.append("\n".join(rows))
        elif key in (*_CLOSED, "footer") or _says_nothing(text) or (key == "summary" and _is_chatter(text)):
            narrative.left_out.append(text)
        else:
            narrative.sections[key] = text
    return narrative


def _split(markdown: str, foreign: Collection[int]) -> dict[str, str]:
    """The text under each heading, by the key of its section, or else by # and the heading."""
    parts: defaultdict[str, list[str]] = defaultdict(list)
    current, depth = "summary", LABEL_LEVEL
    for line in _without_title(markdown.splitlines()):
        title, level = _heading(line)
        key = _section_of(title, exactly=depth < level) if title else ""
        if key or (title and level <= depth and level < LABEL_LEVEL):
            current, depth = key or f"#{title}", level
            parts[current].append(f"\n**{title}**\n" if key and _joined(parts[current]) else "")
        elif level < LABEL_LEVEL:
            parts[current].append(f"**{title}**\n" if title else "")
        elif _FOOTER.match(line) and not cited_numbers(line):
            parts["footer"].append(line)
        elif not _DECORATION.match(line):
            parts[current].append(_without_foreign(line, foreign))
    return {key: text for key, lines in parts.items() if (text := _joined(lines))}


def _without_title(lines: list[str]) -> list[str]:
    """An opening "# Acme" is the title, unless the sections are of that level too and it has text of its own."""
    filled = [line for line in lines if line.strip()]
    titles = [line for line in filled if _heading(line)[1] == 1]
    if not titles or titles[0] != filled[0] or _section_of(_heading(titles[0])[0], exactly=False):
        return lines
    has_own_text = bool(titles[1:]) and _heading(filled[1])[1] == LABEL_LEVEL
    return lines if has_own_text else lines[lines.index(titles[0]) + 1 :]


def _joined(lines: Iterable[str]) -> str:
    return re.sub(r"\n{3,}", "\n\n", "\n".join(lines)).strip()


def _heading(line: str) -> tuple[str, int]:
    """A bold line, or one that ends in a colon, may be a heading too; it has no level."""
    heading = _HEADING.fullmatch(line)
    if not heading:
        return "", LABEL_LEVEL
    title = strip_citations(heading[2] or heading[3] or heading[4]).strip("#*: ")
    return title, len(heading[1]) if heading[1] else LABEL_LEVEL


def _section_of(title: str, *, exactly: bool) -> str:
    """A heading inside a section opens another only if it is that section's very name."""
    plain = re.sub(r"^[\W\d]+", "", title).casefold()
    if plain in _titles() or exactly or len(plain.split()) > _MOST_WORDS_HINTED:
        return _titles().get(plain, "")
    return next((key for key, hint in _HINTS.items() if re.search(rf"\b(?:{hint})", plain)), "")


@cache
def _titles() -> dict[str, str]:
    keys = (*_HINTS, *_OPEN_TO_ADDITIONS, *_CLOSED)
    return {title.casefold(): key for key in keys for title in in_every_language(key)}


def _is_chatter(text: str) -> bool:
    """Such as "Here is the briefing:"."""
    return "\n" not in text and text.endswith((":", "!")) and not cited_numbers(text)


def _says_nothing(text: str) -> bool:
    """Such as "No partnerships were found.", with nothing after it."""
    denies = re.match(r"\W*(?:no|none|not|nothing|n/a|keine?|нет|не|aucune?|ningun[ao]?)\b", text, re.I)
    return bool(denies) and "\n" not in text and len(split_sentences(text)) == 1 and not cited_numbers(text)


def _without_foreign(line: str, foreign: Collection[int]) -> str:
    if not any(n in foreign for n in cited_numbers(line)):
        return line
    if is_row(line):
        return renumber(line, dict.fromkeys(foreign)) if set(cited_numbers(line)) - set(foreign) else ""
    mark = _LIST_MARK.match(line)
    prefix, text = (mark[0], line[mark.end() :]) if mark else ("", line)
    kept: list[str] = []
    pending: list[str] = []
    # A citation stands for the sentences before it that have none of their own.
    for start, end in split_sentences(text):
        pending.append(text[start:end])
        if cited := cited_numbers(pending[-1]):
            kept += pending if set(cited) - set(foreign) else []
            pending = []
    kept += pending if kept else []
    return prefix + renumber(" ".join(kept), dict.fromkeys(foreign)) if kept else ""

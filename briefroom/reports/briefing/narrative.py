"""A model's draft, sorted into the briefing's sections and cleared of what rests on another company's sources."""

import re
from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass, field
from functools import cache

from briefroom.evidence.sentences import split_sentences
from briefroom.reports.labels import in_every_language
from briefroom.text.citations import cited_numbers, renumber, strip_citations

WRITTEN_BY_CODE = (
    "overview",
    "financials",
    "internal_projects",
    "gaps",
    "sources",
    "could_not_verify",
    "cross_checks",
    "what_changed",
)
# Parts of other headings that models use. The first that fits decides.
_HINTS = {
    "internal_projects": "internal|intern|внутренн|interne|internos",
    "sources": "source|reference|citation|quellen|источник|fuentes|referencias",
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
    "financials": "financ|finanz|финанс",
    "overview": "overview|profile|about|background|überblick|übersicht|обзор|aperçu|présentation|perfil|descripción",
    "gaps": "gaps|lücken|пробел|lacunes|lagunas",
}
_HEADING = re.compile(r" {0,3}(?:(#{1,6}) +(.{1,120})|(?:\d\. )?\*\*([^*]{1,60})\*\*:? *|([^\W\d][\w ]{2,40}): *)")
_NO_LEVEL = 7
_LIST_MARK = re.compile(r"\s{0,8}(?:[-*+]|\d{1,2}[.)])\s+")
_FOOTER = re.compile(r"[-*_]{3,}\s*$|\W{0,3}(?:Generated|Classification|Status)\W{0,3}:|```")


@dataclass
class Narrative:
    sections: dict[str, str] = field(default_factory=dict)
    others: dict[str, str] = field(default_factory=dict)
    """Sections that a briefing does not have, by the model's own heading."""
    dropped: set[int] = field(default_factory=set)


def read_narrative(markdown: str, *, foreign: Collection[int]) -> Narrative:
    """`foreign` are the numbers of the sources that are about another company."""
    narrative = Narrative(dropped=set(cited_numbers(markdown)) & set(foreign))
    for key, text in _split(markdown, foreign).items():
        if key.startswith("#"):
            narrative.others[key[1:]] = text
        elif key not in WRITTEN_BY_CODE and (cited_numbers(text) or not _says_nothing(text)):
            narrative.sections[key] = text
    if _is_chatter(narrative.sections.get("summary", "x")):
        del narrative.sections["summary"]
    return narrative


def _split(markdown: str, foreign: Collection[int]) -> dict[str, str]:
    """The text under each heading, by the key of its section, or else by # and the heading."""
    parts: defaultdict[str, list[str]] = defaultdict(list)
    current, depth = "summary", _NO_LEVEL
    for line in markdown.splitlines():
        title, level = _heading(line)
        key = _section_of(title, exactly=depth < level) if title else ""
        if level == 1 and key in ("", "overview", "summary") and not any(map("".join, parts.values())):
            continue  # The document's title.
        if key or (title and level <= depth and level < _NO_LEVEL):
            current, depth = key or f"#{title}", level
        elif level < _NO_LEVEL:
            parts[current].append(f"**{title}**\n" if title else "")
        elif not _FOOTER.match(line):
            parts[current].append(_without_foreign(line, foreign))
    return {key: text for key, lines in parts.items() if (text := re.sub(r"\n{3,}", "\n\n", "\n".join(lines)).strip())}


def _heading(line: str) -> tuple[str, int]:
    """A bold line, or one that ends in a colon, may be a heading too; it has no level."""
    heading = _HEADING.fullmatch(line)
    if not heading:
        return "", _NO_LEVEL
    title = strip_citations(heading[2] or heading[3] or heading[4]).strip("#*: ")
    return title, len(heading[1]) if heading[1] else _NO_LEVEL


def _section_of(title: str, *, exactly: bool) -> str:
    """A heading inside a section opens another only if it is that section's very name."""
    plain = re.sub(r"^[\W\d]+", "", title).casefold()
    if plain in _titles() or exactly:
        return _titles().get(plain, "")
    return next(
        (key for key, hint in _HINTS.items() if re.search(rf"\b(?:{hint})", plain) and "internat" not in plain), ""
    )


@cache
def _titles() -> dict[str, str]:
    return {title.casefold(): key for key in (*_HINTS, *WRITTEN_BY_CODE) for title in in_every_language(key)}


def _is_chatter(text: str) -> bool:
    """Such as "Here is the briefing:"."""
    return "\n" not in text and text.endswith((":", "!")) and not cited_numbers(text)


def _says_nothing(text: str) -> bool:
    return bool(re.match(r"\W*(?:no|none|not|nothing|n/a|keine?|нет|не|aucune?|ningun[ao]?)\b", text, re.I))


def _without_foreign(line: str, foreign: Collection[int]) -> str:
    if not any(n in foreign for n in cited_numbers(line)):
        return line
    if line.lstrip().startswith("|"):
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

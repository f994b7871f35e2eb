"""A model's draft, sorted into the briefing's sections and cleared of what rests on another company's sources."""

import re
from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass, field
from functools import cache

from briefroom.evidence.citations import cited_numbers, renumber
from briefroom.evidence.sentences import split_sentences
from briefroom.reports.labels import in_every_language

WRITTEN_BY_CODE = ("overview", "financials", "internal_projects", "gaps", "sources", "could_not_verify", "what_changed")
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
    parts: defaultdict[str, list[str]] = defaultdict(list)
    current, depth = "summary", 0
    for line in markdown.splitlines():
        heading = _HEADING.fullmatch(line)
        title = (heading[2] or heading[3] or heading[4]).strip("#*: ") if heading else ""
        level = len(heading[1]) if heading and heading[1] else 7
        key = _section_of(title, exactly=(level == 7 and bool(depth)) or 0 < depth < level) if title else ""
        if level == 1 and key not in _HINTS.keys() - {"overview", "summary"} and not any(parts.values()):
            continue  # The document's title.
        if key or (level < 7 and (not depth or level <= depth)):
            current, depth = key or f"#{title}", level if level < 7 else 0
        elif not _FOOTER.match(line):
            parts[current].append(f"**{title}**\n" if level < 7 else _without_foreign(line, foreign))
    texts = {key: text for key, lines in parts.items() if (text := re.sub(r"\n{3,}", "\n\n", "\n".join(lines)).strip())}
    for key, text in texts.items():
        if key.startswith("#"):
            narrative.others[key[1:]] = text
        elif key not in WRITTEN_BY_CODE and (cited_numbers(text) or key == "summary" or not _says_nothing(text)):
            narrative.sections[key] = text
    return narrative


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

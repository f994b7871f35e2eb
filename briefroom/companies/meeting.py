"""Whom the user meets and why, and what in a company's profile bears on that. The topics are in meetings.toml."""

import re
import tomllib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from briefroom.companies.findings.people import office_of, surname
from briefroom.companies.findings.prose import proper_nouns
from briefroom.companies.findings.report_parts import sentences_matching, shortened
from briefroom.companies.profile import AsOf, CompanyProfile, Person, Quote
from briefroom.evidence.ledger import Ledger
from briefroom.filings.outline import Piece, in_section
from briefroom.filings.search import SYNONYMS, search
from briefroom.text.dates import YEAR
from briefroom.text.figures import read_figures
from briefroom.text.names import parse_name
from briefroom.text.patterns import lazy
from briefroom.text.words import QueryTerms, words

_HEAD_OF = lazy(r"\b(?:head|[SE]?VP|director|president) of [\w&-]+(?: (?:chain|resources))?", re.I)
_PURPOSE = lazy(
    r"\b(?:pitch(?:ing)?|sell(?:ing)?|discuss(?:ing)?|focus\w* on|talk about|regarding|propos\w+) (?!to\b"
    r"|with\b)(?:an? |our |the |their |its )?"
    r"(.{3,60}?)(?: (?:work|project|services|to|with|at|for|tomorrow|next)\b|[,.;?!]|$)",
    re.I,
)
_HYPOTHETICAL = lazy(r"\b(?:may|could|might|would|can|if)\b(?! \d)", re.I)
_NEEDS_CONTEXT = lazy(
    r"\(|(?:This|These|Those|Such|It|They|That|See|Refer|However|As a result)\b|\w+ other\b|.*\b(?:following"
    r"|above|below)\b"
)
_SECTION_SCORES = {"business": 1.5, "management_discussion": 1.5, "properties": 1, "risk_factors": 0.5, "": 0.5}
_LONGEST_PASSAGE = 300
_MOST_TOPICS = 2
_MOST_PEOPLE = 2
_LEAST_SCORE = 2.6


class MeetingPassage(NamedTuple):
    """A passage that bears on the meeting. Its angle is empty if it was found by the user's own words."""

    angle: str
    quote: Quote


@dataclass(frozen=True)
class Meeting:
    role: str = ""
    """As the user put it, such as COO."""
    purpose: str = ""
    """The user's words for the work, if no topic knows them."""
    topics: tuple[str, ...] = ()
    people: list[Person] = field(default_factory=list)
    """Whoever holds the role or was named, and whoever else answers for the topic."""
    role_is_listed: bool = True
    passages: list[MeetingPassage] = field(default_factory=list)

    def __bool__(self) -> bool:
        return bool(self.role or self.purpose or self.topics or self.people)

    @property
    def metrics(self) -> list[str]:
        return _of_topics(self.topics, "metrics")


def read_meeting(request: str, profile: CompanyProfile) -> Meeting:
    """Blocks. It is empty if the request names no person, role or purpose."""
    own = {word for name in profile.names for word in parse_name(name).words}
    text = " ".join(word for word in request[:2000].split() if not own.issuperset(words(word.partition("'")[0]) or "-"))
    topics, officers = _data()["topics"], profile.findings.officers
    roles = {key: found[0] for key, topic in topics.items() if (found := _find(topic.get("roles"), text))}
    role = next(iter(roles.values()), "") or next(iter(_HEAD_OF.findall(text)), "")
    rest = text.replace(role, "") if roles else text
    purposes = [key for key, topic in topics.items() if _find(topic["purposes"], rest)]
    named = [one for one in officers if re.search(rf"\b{re.escape(surname(one.name).title())}\b", text)]
    by_title = [key for key, topic in topics.items() for one in named if _find(topic.get("roles"), one.title)]
    chosen = tuple(dict.fromkeys([*purposes, *roles, *by_title]))[:_MOST_TOPICS]
    stated = _PURPOSE.search(request[:2000])
    purpose = stated[1] if stated and not purposes and not own & set(words(stated[1])) else ""
    holders = named or holders_of(role, officers)
    titles = [topics[key].get("titles") for key in chosen]
    concerned = [one for pattern in titles for one in officers if one not in holders and _find(pattern, one.title)]
    passages = [*_passages_for_purpose(purpose, profile), *passages_on(_of_topics(chosen, "angles"), profile)]
    people = list({id(one): one for one in [*holders, *concerned]}.values())[:_MOST_PEOPLE]
    return Meeting(role, purpose, chosen, people, bool(holders or not role), passages)


def number_meeting_sources(meeting: Meeting, profile: CompanyProfile, ledger: Ledger) -> None:
    """Blocks. A passage may come from a page of a file that nothing else was taken from."""
    for source in (passage.quote.source for passage in meeting.passages):
        profile.numbers[source.url] = ledger.add(source).n
        profile.private = profile.private or source.internal
    for year in profile.results()[-2:]:
        ledger.add_facts(profile.numbers[year.source.url], profile.name, filter(None, map(year.get, meeting.metrics)))


def passages_on(
    angles: Iterable[str], profile: CompanyProfile, having: re.Pattern[str] | None = None
) -> list[MeetingPassage]:
    """For each angle, the sentence of the annual report that says most. One that only might happen says little.

    With `having`, only the paragraphs that have a match are read.
    """
    pieces = [piece for piece in _annual_report(profile) if not having or having.search(piece.block.text)]
    found: list[MeetingPassage] = []
    for angle in angles:
        about = re.compile(_data()["angles"][angle], re.I)
        taken = {
            one.evidence for one in [*(passage.quote for passage in found), *profile.quotes("revenue_drivers")[:1]]
        }
        pairs = [pair for pair in sentences_matching(pieces, about) if pair[0] not in taken]
        scores = [_score(*pair) + 0.5 * min(len(about.findall(pair[0])), 2) for pair in pairs]
        if scores and max(scores) > _LEAST_SCORE:
            found.append(MeetingPassage(angle.partition("_")[0], _quote(*pairs[scores.index(max(scores))])))
    return found


def _passages_for_purpose(purpose: str, profile: CompanyProfile) -> list[MeetingPassage]:
    hits = search(QueryTerms(purpose, SYNONYMS), [_annual_report(profile)]) if purpose else []
    whole = [
        hit for hit in hits[:60] if not hit.is_row and len(hit.places) == len(hit.strengths) and hit.coverage > 0.85
    ]
    best = sorted(whole, key=lambda hit: -_score(hit.text, hit.piece))[:3]
    return [MeetingPassage("", _quote(hit.text, hit.piece)) for hit in best]


def holders_of(role: str, officers: Sequence[Person]) -> list[Person]:
    """By the office, the words of the title or its initials: "COO", "head of supply chain", "CIO"."""
    if office := office_of(role):
        return [one for one in officers if one.office == office]
    said = set(words(role)) - {"head", "of", "vp", "svp", "evp", "director", "president", "chief", "officer"}

    def initials(title: str) -> set[str]:
        offices = re.findall(r"Chief (?:\w+ ){1,2}?Officer", title)
        return {"".join(word[0] for word in office.split()).lower() for office in offices}

    return [one for one in officers if said and said <= {*words(one.title), *initials(one.title)}]


def _score(sentence: str, piece: Piece) -> float:
    figures = read_figures(sentence, "en", words=True)
    has_amount = any(figure.kind == "percent" or (figure.currency and figure.scale) for figure in figures)
    years, filed = [int(year) for year in re.findall(YEAR, sentence)], piece.source.published
    is_history = bool(filed and years and max(years) < filed.year - 1)
    faults = bool(_HYPOTHETICAL.search(sentence)) + bool(_NEEDS_CONTEXT.match(sentence)) + is_history
    names = len(proper_nouns(sentence.partition(" ")[2]))
    score = (2.5 if has_amount else 1.5 if figures else 0) + 0.2 * min(names, 4) + _SECTION_SCORES.get(piece.section, 0)
    opens_paragraph = piece.block.text.find(sentence) <= len(piece.block.stressed) + 1
    return score + 0.6 * opens_paragraph - 2 * faults - max(0, len(sentence) - 220) / 80


def _quote(sentence: str, piece: Piece) -> Quote:
    filed = piece.source.published
    return shortened(sentence, piece, AsOf(filed) if filed else None, limit=_LONGEST_PASSAGE)


def _annual_report(profile: CompanyProfile) -> list[Piece]:
    """The first text, unless it is a proxy statement or a current report because there is no annual one."""
    first = next(iter(profile.findings.texts), [])
    is_annual = any(piece.source.internal for piece in first[:1]) or in_section(first, "business", "risk_factors")
    return first if is_annual else []


def _find(pattern: str | None, text: str) -> re.Match[str] | None:
    return re.search(rf"\b(?:{pattern})\b", text, re.I) if pattern else None


def _of_topics(topics: Iterable[str], key: str) -> list[str]:
    return list(dict.fromkeys(one for topic in topics for one in _data()["topics"][topic][key]))


@cache
def _data() -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_name("meetings.toml").read_text(encoding="utf-8"))

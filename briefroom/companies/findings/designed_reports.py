"""What a designed annual report says where a form has an item for it: its chiefs, staff, risks and outlook.

Such a report follows no outline, so a finding rests on what recurs in it, on a table, or on a heading.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from decimal import Decimal
from itertools import groupby, islice, pairwise, takewhile

from briefroom.companies.findings.head_count import MOST_EMPLOYEES, read_head_count
from briefroom.companies.findings.people import NAME, is_name, office_of, surname
from briefroom.companies.findings.prose import is_lower_bound, whole_sentences
from briefroom.companies.findings.report_text import chiefs_among, ranked_risks
from briefroom.companies.mentions import Mentions
from briefroom.companies.profile import AsOf, Attribute, Findings, Person, Quote
from briefroom.filings.outline import Piece
from briefroom.finance.catalogue import find_metrics
from briefroom.finance.printed.labels import fits, says
from briefroom.finance.printed.sums import Sums
from briefroom.finance.printed.tables import read_tables
from briefroom.text.figures import read_figures
from briefroom.text.patterns import lazy

_HONORIFICS = lazy(r"^(?:(?:M[rs]s?|Dr|Sir|Dame|Prof|Herr|Frau|Mme|M|D)\.? )+|(?:,? (?:[CO]BE|A[MO]|FCA|\(\d\)))+$")
# What other countries call the two offices.
_FOREIGN_TITLES = {
    "ceo": lazy(
        r"Chair\w* of the (?:Board of (?:Management|Managing Directors)|(?:Executive|Management) Board)"
        r"|President and Representative Director|Representative Director,? (?:and )?President"
        r"|(?:Vorstandsvorsitzende|Vorsitzende)r?(?: des Vorstand(?:e?s)| der Geschäftsführung)|Vorstandsvorsitzender?"
        r"|(?:Présidente?[- ])?Direct(?:eur|rice)[- ]générale?|Consejer[oa] Delegad[oa]",
        re.I,
    ),
    "cfo": lazy(r"Finanzvorstand|Direct(?:eur|rice) financi[eè]re?|Directora? financier[oa]", re.I),
}
_TITLE = (
    r"(?:Group )?(?:(?:Chair\w*|President|Founder),? (?:and |& )?)*(?:Chief \w+(?: Officer)?|C[EF]O|Finance Director)"
)
_IN_A_SENTENCE = lazy(
    rf"({NAME})(?:, (?:our |the )?| is (?:our |the )?)({_TITLE}|President and Representative Director)(?=[,.)]| and a)"
)
_IS_AN_OFFICE = lazy(r"Chief|President|Managing|Counsel|Head of|Secretary|Finance Director|\bC[A-Z]O\b")
_LINES_TO_A_TITLE = 3
_LONGEST_TITLE = 70
_STAFF_IN_ALL = lazy(
    r"(?<![\d,.])(\d{1,3}(?:[,.\s]\d{3})+|\d{2,7})"
    r" (?:employees|colleagues|staff|Mitarbeite\w+|collaborateurs|salariés|empleados|сотрудник\w*)"
    r" (?:worldwide|globally|around the world|across the Group|in (?:more than |over )?\d+ countries|weltweit"
    r"|dans le monde|en todo el mundo)(?! (?:hired|trained|took|have|were))"
    r"|number of (?:persons|people|employees) employed by the (?:Group|Company)[^.\d]{0,40} was ([\d,]+)"
)
_RISK_CHAPTER = lazy(
    r"\W*(?:\d\W*)?(?:(?:principal|key|main|major|our|business|group|significant) )?risks?"
    r"(?: (?:and|&) (?:uncertainties|opportunities)| factors| report| related to .{3,40})?(?: \(?continued\)?)?"
    r"|(?:chancen- und )?risikobericht|risiken|facteurs de risques?"
    r"|(?:principales|factores de) riesgos?|(?:основные )?риски",
    re.I,
)
_NAMES_A_RISK = lazy(
    r"(?!.*(?:manag|report|committee|culture|appetite)).{3,50}(?:risks?|risiken|risiko)|risques? .{3,50}", re.I
)
_MAY_HARM = lazy(
    r"\b(?:may|could|might|would|risk (?:of|that)|könnten?|kann|pourrai(?:en)?t|podrían?|может|могут)\b.{0,160}"
    r"(?:advers|harm|negativ|négati|disrupt|loss|damag|fail|declin|beeinträcht|verlust|perte|pérdida|негатив)"
)
_REFERS_ELSEWHERE = lazy(
    r"^(?:Th(?:is|ese)|Such|However|In addition)\b"
    r"|\b(?:following|below|above|identif\w+|defined as|additional risks|avoid\w*|mitigat\w+|address)\b"
)
_PAGES_OF_A_CHAPTER = 30
_RISKS_ON_A_PAGE = 2
_OUTLOOK = lazy(r"\b(?:outlook|guidance|prospects|ausblick|prognose\w*|perspectives|perspectivas|прогноз\w*)\b", re.I)
_LOOKS_AHEAD = lazy(
    r"\b(?:expects?|expecting|expected to|anticipates?|forecasts?|aims? (?:to|for)|targets?|confident|will continue"
    r"|erwarte[nt]|rechnen|prévoit|anticipe|vise|prevé|espera|ожида\w+|планиру\w+)\b"
)
_FORECASTS = lazy(r"\b(?:expect|anticipat|forecast|erwart|prévoi|prevé|ожида)")
_PARAGRAPHS_OF_AN_OUTLOOK = 8
_SAYS_WHAT_IT_IS = lazy(r"(.{2,60}?) (?:is|ist|est|es) (?:an?|the|one of|ein\w*|une?|le|la|el|uno|una) .{25,}")
_LEADING = lazy(r"leading|leader|largest|provider|manufactur|specialis|operator|producer|führend|líder", re.I)


def with_designed_parts(findings: Findings, pieces: list[Piece], mentions: Mentions, written: AsOf | None) -> None:
    """Completes what was read by the rules for forms, and takes out the officers that those made of headings."""
    common = {word for piece in pieces for word in re.findall(r"\b[a-zà-ÿ]{3,}", piece.block.text)}
    chiefs = list(_chiefs(pieces, common, written))
    others = [
        one
        for one in findings.officers
        if _is_a_person(one.name, common) and _IS_AN_OFFICE.search(one.title)
        if all(surname(one.name) != surname(chief.name) and one.office != chief.office for chief in chiefs)
    ]
    findings.officers = [*chiefs, *others]
    found = [*chiefs_among(chiefs), *filter(None, [_head_count(pieces, mentions, written)])]
    findings.attributes = [*found, *(one for one in findings.attributes if all(one.field != f.field for f in found))]
    findings.risk_headings = _risks(pieces) or findings.risk_headings
    findings.quotes["risk_factors"] = ranked_risks(findings.risk_headings, pieces, mentions)
    # Its segments come from its tables. The word alone is in too many of its sentences.
    findings.quotes["public_products"] = []
    findings.quotes["recent_developments"][:0] = _outlook(pieces, mentions, written)
    findings.quotes["summary"] = findings.quotes["summary"] or list(islice(_definitions(pieces, mentions), 1))


def _is_a_person(name: str, common: set[str]) -> bool:
    """A heading such as "Human Rights" looks like a name, but its words also stand in small letters."""
    return is_name(name) and not all(word in common for word in name.lower().split())


def _chiefs(pieces: Sequence[Piece], common: set[str], written: AsOf | None) -> Iterator[Person]:
    """Whoever is named most often beside the title. A tie is left open."""
    named = [one for one in _named_with_office(pieces, written) if _is_a_person(one.name, common)]
    for office in ("ceo", "cfo"):
        holders = [one for one in named if one.office == office]
        votes = Counter(surname(one.name) for one in holders).most_common(2)
        if votes and (len(votes) == 1 or votes[0][1] > votes[1][1]):
            yield next(one for one in holders if surname(one.name) == votes[0][0])


def _named_with_office(pieces: Sequence[Piece], written: AsOf | None) -> Iterator[Person]:
    for at, (block, source, *_) in enumerate(pieces):
        for name, title in _IN_A_SENTENCE.findall(block.text) if block.kind == "text" else ():
            if office := _office(title):
                yield Person(_HONORIFICS.sub("", name), title, source, written, office, (block.text,))
        if block.kind == "row" or not (office := _office(block.text)):
            continue
        above = [one.block for one in pieces[max(0, at - _LINES_TO_A_TITLE) : at] if one.source is source]
        # Between a name and its title may stand an age or a nationality.
        for line in reversed(above):
            if is_name(name := _HONORIFICS.sub("", line.text.title() if line.text.isupper() else line.text)):
                yield Person(name, block.text, source, written, office, (line.text, block.text))
            if is_name(name) or len(line.text) > _LONGEST_TITLE or _IS_AN_OFFICE.search(line.text):
                break


def _office(title: str) -> str:
    if len(title) > _LONGEST_TITLE:
        return ""
    elsewhere = next((office for office, pattern in _FOREIGN_TITLES.items() if pattern.fullmatch(title)), "")
    return elsewhere or (office_of(title) if re.fullmatch(rf"{_TITLE}(?: \(C[EF]O\))?", title, re.I) else "")


def _head_count(pieces: Sequence[Piece], mentions: Mentions, written: AsOf | None) -> Attribute | None:
    """The largest count, since the others are of a part or of the parent company."""
    counts = [*_counts_in_tables(pieces, written), *filter(None, [read_head_count(pieces, mentions, written)])]
    for block, source, *_ in pieces:
        for found in _STAFF_IN_ALL.finditer(block.text):
            if digits := re.sub(r"\D", "", found[1] or found[2]):
                count, at_least = Decimal(digits), is_lower_bound(block.text[: found.start()])
                counts.append(Attribute("employees", source, "", count, None, written, at_least, evidence=(found[0],)))
    plausible = (one for one in counts if 0 < (one.amount or 0) <= MOST_EMPLOYEES)
    return max(plausible, key=lambda one: one.amount or 0, default=None)


def _counts_in_tables(pieces: Sequence[Piece], written: AsOf | None) -> Iterator[Attribute]:
    pages = {piece.source.url: piece.source for piece in pieces if piece.block.kind == "row"}
    for table in read_tables(list(pages.values())):
        at, column = max(enumerate(table.columns), key=lambda pair: pair[1].year)
        if written and column.year != written.day.year:
            continue
        rows = [row for row in table.rows if fits("head_count", row.label)]
        if not column.unit.currency and any(says("head_count_table", line) for line in table.above[-2:]):
            rows += [row for row in Sums(table).below if not row.label or fits("total", row.label)]
        for row in rows:
            if (count := row.values[at]) and not count % 1:
                evidence = tuple(line for line in row.page.text.split("\n") if f"| {row.cells[at]} |" in line)[:1]
                yield Attribute("employees", row.page, "", count, None, written, evidence=evidence)


def _risks(pieces: Sequence[Piece]) -> list[Quote]:
    """From the chapter that tells the most: each named risk with its first sentence, or else what may do harm."""
    pages = [list(own) for _, own in groupby(pieces, key=lambda piece: piece.source.url)]
    starts = [at for at, page in enumerate(pages) if any(_is_heading(piece, _RISK_CHAPTER) for piece in page)]
    chapters = (
        [piece for page in takewhile(_is_about_risk, pages[start : start + _PAGES_OF_A_CHAPTER]) for piece in page]
        for start in starts
    )
    return max((max(_named_risks(own), _worded_risks(own), key=len) for own in chapters), key=len, default=[])


def _named_risks(chapter: list[Piece]) -> list[Quote]:
    named: dict[str, Quote] = {}
    for piece, below in pairwise(chapter):
        if _is_heading(piece, _NAMES_A_RISK) and not _is_heading(piece, _RISK_CHAPTER) and below.block.kind == "text":
            for sentence in islice(whole_sentences(below.block.text), 1):
                heading = piece.block.text.capitalize()
                named.setdefault(heading, Quote(sentence, below.source, heading=heading))
    return list(named.values())


def _worded_risks(chapter: list[Piece]) -> list[Quote]:
    return [
        Quote(re.sub(r"^(?:[①-⑳]|\(\w\)) ?", "", sentence), source)
        for block, source, *_ in chapter
        for sentence in islice(whole_sentences(block.text), 1)
        if block.kind == "text" and _MAY_HARM.search(sentence) and not _REFERS_ELSEWHERE.search(sentence)
    ]


def _is_about_risk(page: list[Piece]) -> bool:
    text = " ".join(piece.block.text for piece in page)
    return len(re.findall(r"(?i)ris[kq]|advers|risik|riesgo|риск", text)) >= _RISKS_ON_A_PAGE


def _is_heading(piece: Piece, title: re.Pattern[str]) -> bool:
    return piece.block.kind == "heading" and bool(title.fullmatch(piece.block.text))


def _outlook(pieces: Sequence[Piece], mentions: Mentions, written: AsOf | None) -> list[Quote]:
    """Under a heading of that name, the sentences that say most about the whole group's figures."""
    ranked: dict[str, tuple[int, Quote]] = {}
    for at, (block, *_) in enumerate(pieces if written else ()):
        if block.kind != "heading" or not _OUTLOOK.search(block.text):
            continue
        for piece in pieces[at + 1 : at + 1 + _PARAGRAPHS_OF_AN_OUTLOOK]:
            for sentence in filter(_LOOKS_AHEAD.search, whole_sentences(piece.block.text)):
                names_a_line, has_figure = any(find_metrics(sentence)), any(read_figures(sentence))
                is_the_groups = says("of_the_group", f"{block.text} {sentence}")
                is_the_groups = is_the_groups or mentions.names_it(sentence)
                if names_a_line and (has_figure or is_the_groups) and not says("segments", sentence):
                    quote = Quote(sentence, piece.source, written, preferred=True)
                    ranked[sentence] = has_figure + is_the_groups + bool(_FORECASTS.search(sentence)), quote
    return [quote for _, quote in sorted(ranked.values(), key=lambda pair: -pair[0])[:2]]


def _definitions(pieces: Sequence[Piece], mentions: Mentions) -> Iterator[Quote]:
    for block, source, *_ in pieces:
        for sentence in whole_sentences(block.text) if block.kind == "text" and _LEADING.search(block.text) else ():
            said = _SAYS_WHAT_IT_IS.fullmatch(sentence)
            subject = said and re.sub(r"^(?:The|Die|Der|Le|La|El) | \(.*\)", "", said[1])
            if subject and mentions.is_its_name(subject) and _LEADING.search(sentence[len(subject) :]):
                yield Quote(sentence, source)

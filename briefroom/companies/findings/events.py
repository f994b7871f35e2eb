"""What a current report says happened: who, what and how much, and who has come or gone."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import date
from typing import NamedTuple

from briefroom.companies.findings.people import NAME, TITLE_STARTS, is_name, office_of, same_person, surname, title_in
from briefroom.companies.findings.prose import clipped, date_in
from briefroom.companies.findings.report_parts import without_asides
from briefroom.companies.profile import AsOf, Person, Quote
from briefroom.filings.outline import Piece
from briefroom.task import today
from briefroom.text.dates import YEAR, read_dates
from briefroom.text.patterns import lazy
from briefroom.text.sentences import sentences_of

# The items of an 8-K that a reader should hear of, the weightiest first.
NOTABLE_ITEMS = tuple("1.03 1.05 2.01 4.02 4.01 2.05 2.06 1.01 1.02 5.01 5.02 3.01 2.03 8.01".split())
_ACTS = lazy(
    r"\b(?:entered|completed|announced|approved|adopted|agreed|acquired|sold|issued|filed|determined|committed|concluded"
    r"|identified|detected|became|dismissed|engaged|terminated|received|closed|appointed|elected|named|promoted"
    r"|resign\w*|retire\w*|step(?:ping|ped)? down|informed|notified|will (?:become|succeed|leave)|passed away)\b"
)
_OF_A_PERSON = lazy(r"appointed|elected|named|promoted|became|resign|retire|step\w* down|succeed|leave|passed away")
_ONLY_REFERS = lazy(
    r"incorporated (?:herein )?by reference|does not purport|qualified in its entirety|forward-looking|no family"
    r"|not (?:the result of|due to|because of) any disagreement|no arrangement|copy of the|^The information",
    re.I,
)
_AMOUNT = lazy(r"[$€£]\d[\d,.]* (?:billion|million)|[$€£]\d{1,3}(?:,\d{3}){2,}")
_PRICE = lazy(r"[$€£]\d[\d,.]* per (?:\w+ )?[Ss]hare")
_THE_WHOLE_SUM = lazy(r"aggregate|consideration|purchase price|total|value|charges?|principal|costs?", re.I)
_LEGALESE = lazy(
    r",? (?:and )?(?:pursuant to which|upon the terms|subject to|on the terms|in accordance with|by consummating"
    r"|net to the seller).*"
)
_SHELL_OR_PAR = lazy(
    r"(?<=[,h] )(?:[A-Z]\w* ){0,2}(?:Merger|Acquisition) [\w ,.]{1,30}? (?:and )?(?:an? )?(?:(?:in)?direct,? )?"
    r"wholly.owned subsidiary of \w+(?:, (?!and)| and )|,? par value \$[\d.]+ per share,?"
)
# What is left of "Acme, Inc., a Delaware corporation, entered" without its aside.
_COMMA_BEFORE_THE_VERB = lazy(rf"(?<=\.),(?= {_ACTS.pattern})")
_LEGAL_OPENING = lazy(
    r"^(?:(?:Pursuant to|Following|In accordance with|SentenceSubject to"
    r"|Under) .{0,170}?, (?:and upon .{0,80}?, )?(?=[A-Z]|the )"
    r"(?:.{0,140}, and (?=on (?:\w+day, )?[A-Z]))?)"
)
_PERSON = rf"(?:(?:M[rs]s?|Dr)\. [A-Z][\w’'-]+|{NAME})"
_APPOSITION = r"(?:, (?:age )?\d\d)?(?:, [^.]{0,140}?)?,?"
_APPOINTS = r"(?:appointed|elected|named|promoted|hired)"
_APPOINTMENTS = (
    lazy(rf"(?:{_APPOINTS}|appointment of|election of) (?P<name>{_PERSON}){_APPOSITION} (?:as|to) (?P<role>.+)"),
    lazy(
        rf"(?P<name>{_PERSON})(?:, \d\d, and (?P<second>{NAME}))?{_APPOSITION} (?:(?:has|have|had) been|was"
        rf"|were|will be) "
        rf"{_APPOINTS} (?P<role>.+)"
    ),
    lazy(
        rf"(?P<name>{_PERSON}){_APPOSITION} (?:became|will (?:become|serve as|succeed .{{0,50}}? as)) "
        r"(?P<role>.+)"
    ),
)
_DEPARTS = lazy(
    r"\b(?:resign(?:ed|ation)?|retire[ds]?|retirement|retiring|step(?:ping|ped)? down|will (?:leave|depart)|ceased? to"
    r"|passed away|no longer serve|was terminated)\b"
)
_SUCCEEDS = lazy(r"\b(?:succeed|replac)(?:e?s|ing|ed|e)? ")
_TO_THE_BOARD = lazy(r"(?:serve )?(?:as |to |on )?(?:an? |the |its |our )?(?:\S+ ){0,2}?(?:[Dd]irector|Board|member)")
_FROM_THE_BOARD = lazy(r" (?:from|as an?|as a member of) (?:\S+ ){0,2}(?:Board|[Dd]irector)(?!.* and as )")
# A biography tells of appointments and retirements too.
_OF_THE_PAST = lazy(r"^(?:Prior|Previously|Before|From)\b|\bjoined\b|\bhas served\b")
_IN_A_YEAR = lazy(rf"\b[Ii]n ((?:[A-Z]\w+ )?{YEAR})\b")
_LONG_BEFORE_FILING_DAYS = 120
_COVER_TEXT = lazy(r"form \d|securities|exchange act|pursuant|commission|\d{4,5} [A-Z]|[☒☐]", re.I)
_AS_A_SUBJECT = lazy(rf"({_PERSON})(?=,|’s| (?:has|had|will|who|informed|notified|announced|advised|$))")
_LONGEST_LINE = 330
_OPENING_SENTENCES = 25


class OfficerChange(NamedTuple):
    person: Person
    """With the new title, or with none for one who leaves."""
    effective: date | None
    on_board: bool = False


def read_events(pieces: Sequence[Piece], filed: date) -> list[Quote]:
    """A line on the weightiest item, and one on any change of people that is reported beside it."""
    told = {item: line for item in NOTABLE_ITEMS if (line := _item_summary(pieces, item, filed))}
    changes = [told["5.02"]] if "5.02" in told and any(read_changes(pieces, filed)) else []
    return [*(line for line in list(told.values())[:1] if line not in changes), *changes]


def _item_summary(pieces: Sequence[Piece], item: str, filed: date) -> Quote | None:
    """The sentence that says what happened, and the one with its amount or with the other person concerned."""
    said = {text: piece for text, piece in _sentences_under(pieces, item) if not _ONLY_REFERS.search(text)}
    acts = [text for text in list(said)[:_OPENING_SENTENCES] if _ACTS.search(text)]
    if not acts:
        return None
    people = [text for text in acts if item == "5.02" and _OF_A_PERSON.search(text) and _people_in(text)]
    completed = [text for text in acts if item == "2.01" and re.search(r"completed (?:the|its) ", text)]
    first = (people or completed or acts)[0]
    if people:
        named = set(map(surname, _people_in(first)))
        more = [text for text in people if set(map(surname, _people_in(text))) - named]
    else:
        more = (
            []
            if _AMOUNT.search(_without_legalese(first))
            else [text for text in _on_the_price(list(said)) if text != first]
        )
    sentences = [first, *more[:1]]
    return Quote(
        " ".join(map(_without_legalese, sentences)), said[first].source, AsOf(filed), evidence="\n".join(sentences)
    )


def _sentences_under(pieces: Sequence[Piece], item: str) -> Iterator[tuple[str, Piece]]:
    for piece in pieces:
        if piece.item == item and piece.section != "signatures" and piece.block.kind == "text":
            yield from ((sentence, piece) for sentence in sentences_of(piece.block.text) if sentence[0].isupper())


def _on_the_price(sentences: list[str]) -> list[str]:
    """The whole sum, or else the price of a share, or else how it is financed."""
    sentences = [text for text in sentences if "termination fee" not in text.lower()]
    sums = [text for text in sentences if _AMOUNT.search(_without_legalese(text)) and _THE_WHOLE_SUM.search(text)]
    paid = [text for text in sums if not re.search("commit|loan|financing", text)]
    return paid or [text for text in sentences if _PRICE.search(_without_legalese(text))] or sums


def read_headline(pieces: Sequence[Piece], filed: date) -> Quote | None:
    """Of a press release: the most prominent title that is a statement."""
    titles = [
        piece
        for piece in pieces[:80]
        if (piece.block.kind == "heading" or piece.block.stressed == piece.block.text)
        and len(piece.block.text.split()) >= 5
        and not _COVER_TEXT.search(piece.block.text)
    ]
    best = max(titles, key=lambda piece: piece.block.prominence, default=None)
    return best and Quote(clipped(best.block.text), best.source, AsOf(filed), evidence=best.block.text)


def read_changes(pieces: Sequence[Piece], filed: date) -> Iterator[OfficerChange]:
    """The appointments and departures under item 5.02."""
    said = [(sentence, without_asides(sentence), piece) for sentence, piece in _sentences_under(pieces, "5.02")]
    known = [name for _, text, _ in said for name in _people_in(text) if is_name(name)]
    # "As of the Effective Date" means the day that was given before.
    last_stated: date | None = None

    def in_full(name: str | None) -> str:
        same = (one for one in known if surname(one) == surname(name or ""))
        return name if name and is_name(name) else next(same, "")

    for sentence, text, piece in said:
        stated = _effective(text, filed)
        is_to_come = re.search(r"\b(?:will|[Ee]ffective|upon|decided|inten[dt]\w*|plans?|decision)\b", text)
        effective = stated or (last_stated if is_to_come else filed)
        last_stated = stated or last_stated
        if _OF_THE_PAST.search(text) or _is_long_ago(text.partition(",")[0], filed):
            continue
        told = Person("", "", piece.source, AsOf(filed))
        appointed = [found for pattern in _APPOINTMENTS for found in pattern.finditer(text) if in_full(found["name"])]
        appointed = [found for found in appointed if not _is_long_ago(found["role"].partition(",")[0], filed)]
        for found in appointed:
            role = re.sub(r"\b(President|CEO)s\b", r"\1", found["role"])
            on_board = bool(_TO_THE_BOARD.match(role))
            title = "Director" if on_board else title_in(role) if TITLE_STARTS.search(role, 0, 45) else ""
            for name in filter(None, map(in_full, [found["name"], found.groupdict().get("second")] if title else [])):
                person = replace(told, name=name, title=title, office=office_of(title), evidence=(sentence, name))
                yield OfficerChange(person, effective, on_board)
        departs = _DEPARTS.search(text)
        after = text[departs.end() :] if departs else ""
        leaver = in_full(_leaver(text, departs)) if departs and not _is_long_ago(after.partition(",")[0], filed) else ""
        if leaver and not any(surname(found["name"]) == surname(leaver) for found in appointed):
            on_board = bool(_FROM_THE_BOARD.match(after))
            # Without a day of its own, a departure has only been announced.
            day = stated or (None if is_to_come else filed)
            yield OfficerChange(replace(told, name=leaver, evidence=(sentence, leaver)), day, on_board)


def _is_long_ago(clause: str, filed: date) -> bool:
    """As "became Treasurer in May 2021" is in a report of 2024."""
    dated = filter(None, map(date_in, _IN_A_YEAR.findall(clause)))
    return any((filed - when.latest).days > _LONG_BEFORE_FILING_DAYS for when in dated)


def with_changes(people: list[Person], changes: Sequence[OfficerChange]) -> list[Person]:
    """The list after these changes, which come oldest first. One that is still to come is only noted."""
    for person, effective, _ in changes:
        is_done = effective is not None and effective <= today()
        same = [one for one in people if same_person(one.name, person.name)]
        if not person.title:
            # One who leaves an office may have been given another in the same report.
            gone = [one for one in same if one.source is not person.source]
            leaving = [replace(one, leaves=person) if one in gone else one for one in people]
            people = [one for one in people if one not in gone] if is_done else leaving
        elif not is_done:
            people = [replace(person, is_incoming=True, starts=AsOf(effective) if effective else None), *people]
        else:
            people = _with_appointed(person, people, same)
    return sorted(people, key=lambda one: {"ceo": 0, "cfo": 1}.get(one.office, 2))


def _with_appointed(person: Person, people: list[Person], same: list[Person]) -> list[Person]:
    """A CEO who is also made chair stays CEO, until another is appointed to that office."""
    if together := [one for one in same if one.source is person.source]:
        first = together[0]
        title = first.title if person.title in first.title else f"{first.title}, {person.title}"
        evidence = (*first.evidence, *person.evidence)
        person = replace(person, title=title, office=first.office or person.office, evidence=evidence)
    replaced = [one for one in people if person.office and one.office == person.office and "Co-" not in person.title]
    stays = [one for one in same if one.office and not person.office]
    return [person, *(one for one in people if one not in replaced and (one in stays or one not in same))]


def _without_legalese(sentence: str) -> str:
    text = _SHELL_OR_PAR.sub("", _LEGAL_OPENING.sub("", without_asides(sentence)))
    text = _COMMA_BEFORE_THE_VERB.sub("", text)
    cut = _LEGALESE.sub("", text)
    text = (cut if _ACTS.search(cut) or re.search(r"[$€£]\d", cut) else text).rstrip(" ,.:")
    return clipped(f"{text[:1].upper()}{text[1:]}.", _LONGEST_LINE)


def _people_in(text: str) -> list[str]:
    return [name for name in re.findall(_PERSON, text) if is_name(name) or re.match(r"\w+\. ", name)]


def _leaver(text: str, departs: re.Match[str]) -> str:
    """The sentence's subject, unless another's name follows "the resignation of" or "succeeds"."""
    if after := re.match(rf" of ({_PERSON})", text[departs.end() :]):
        return after[1]
    before = text[: departs.start()]
    if succeeds := _SUCCEEDS.search(before):
        before = before[succeeds.end() :]
    return next((name for name in _AS_A_SUBJECT.findall(before) if name in _people_in(before)), "")


def _effective(text: str, filed: date) -> date | None:
    """The day on which a change takes effect, if the sentence says."""
    found = re.search(r"\b(?:[Ee]ffective|as of|beginning|starting)\b(.{0,60})", text)
    if found and "immediately" in found[1][:15]:
        return filed
    days = []
    for one in read_dates(found[1] if found else text):
        with suppress(ValueError):
            days.append(date(one.year, one.month, one.day or 1))
    return next((day for day in days if found or day > filed), None)

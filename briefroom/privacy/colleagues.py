"""Names of people as a firm's own papers give them, with no title: in a mail's head, or beside a role.

A public text names its officers by their roles too, so only `find_correspondents` is used on every text.
"""

import re
from collections.abc import Iterable, Iterator

from briefroom.privacy.credentials import find_emails
from briefroom.privacy.findings import Finding
from briefroom.privacy.given_names import GIVEN_NAMES
from briefroom.privacy.people import as_person, is_chief_executive, name_pattern, names_after, names_before
from briefroom.privacy.words import fold, key_of

_LIST_HEAD = r"^[ \t>*|-]{{0,6}}(?i:{})\**(?::\**| \|)[ \t|]+(?P<people>[^\n]{{3,500}})"
_OF_PEOPLE = re.compile(
    _LIST_HEAD.format(r"attendees|present|b?cc|apologies|interviewees?|teilnehmer(?:innen)?|anwesend|присутствовали"),
    re.M,
)
_OF_PEOPLE_OR_FIRMS = re.compile(
    _LIST_HEAD.format(r"from|to|von|an|от|кому|name|authors?|participants|(?:prepared|reviewed|approved) by"), re.M
)
_ENTRY = re.compile(r"(?:^|[,;]| and| und| и) *", re.M)
_INTRODUCED = re.compile(r"\b(?:I['’]m|I am|[Ii]ch heiße) ")
_ROLE = (
    r"C[FOTIM]O|CHRO|[SE]?VP|[Hh]ead of|[Cc]hief (?![Ee]xec)\w+ [Oo]fficer|[Gg]eneral [Cc]ounsel|"
    r"(?:[Mm]anaging|[Ff]inance|[Ss]ales|HR|IT|[Oo]perations) [Dd]irector|(?:[Pp]lant|[Ee]ngagement) [Mm]anager|"
    r"[Cc]ontroller|[Tt]reasurer|Geschäftsführer(?:in)?|Finanzvorstand"
)
_ROLE_AFTER = re.compile(rf"(?:,| \(| \|| [–-]) ?(?:(?:the|our|their|its|[Gg]roup|[Ii]nterim) ){{0,2}}(?:{_ROLE})\b")
_ROLE_BEFORE = re.compile(rf"\b(?!.ead of)(?:{_ROLE}),? ")
_CAPITALISED_PAIR = re.compile(r"(?<![\w'’-])([^\W\d_a-z][^\W\d_]++) (?=[^\W\d_a-z]|(?:van|von|de|da|al) )")
_MIDDLE_INITIAL = re.compile(r"\w\w \w\. \w\w")
_CHIEF = re.compile(r"(?i)\b(?:ceo|chief executive(?: officer)?)\b")
_NO_PERSON = re.compile(
    r"\b(?:Partners|Capital|Bank|Committee|Foundation|University|Institute|Hospital|School|Stiftung|Associates|"
    r"Consulting|Advisors|Holdings?|Industries|Systems|Motors|Foods|Logistics|Insurance|Trust|Fund|Stores|Act|Street|"
    r"Airport|Cent(?:er|re)|Award|Department|Finance|Legal|Office|Operations|Management|Brothers|Sons|Project|"
    r"Corporate|Global|Security|Strategy|Technology|Europe|Americas?|Asia|Division|Services|Products?|Report|"
    r"Resources|Desk|Service|Relations|Communications|Support|Team|Form|For|On|In|At|With|From)\b"
)
_FIRM_NAMED_AFTER_A_PERSON = re.compile(
    r"Charles (?:Schwab|River)|John (?:Deere|Lewis|Hancock|Wiley|Wood)|Philip Morris|Robert (?:Bosch|Half|Walters)|"
    r"Raymond James|Edward Jones|Oliver Wyman|Henry Schein|Jack (?:Henry|Daniel|Wolfskin)|James Hardie|Michael "
    r"(?:Kors|Page)|Thomas Cook|Martin Marietta|William (?:Hill|Blair)|Tim Hortons|Tom (?:Ford|Tailor)|Kate Spade|"
    r"Steve Madden|Mary Kay|Pierre (?:Fabre|Cardin)|Marc Jacobs|Ann (?:Taylor|Arbor)|Sara Lee|Karl Storz|"
    r"Peter Kiewit|Jean Coutu"
)


def find_correspondents(text: str) -> Iterator[Finding]:
    """Who wrote, received or attended, who introduces themselves, and whose e-mail address the text holds."""
    listed = [
        *(name for line in _OF_PEOPLE.finditer(text) for name in _entries(line)),
        *(name for line in _OF_PEOPLE_OR_FIRMS.finditer(text) for name in _entries(line) if looks_personal(name[0])),
        *names_after(_INTRODUCED, text),
    ]
    return _people(text, [*listed, *_owners_of_mailboxes(text)])


def find_colleagues(text: str) -> Iterator[Finding]:
    """For private files: a full name beside a role."""
    after = (name for name in names_after(_ROLE_BEFORE, text) if not _opens_a_clause(name))
    return _people(text, [*names_before(_ROLE_AFTER, text), *after])


def find_full_names(text: str) -> Iterator[Finding]:
    """A common given name and a surname, with nothing else to show that they are a person's."""
    starts = (pair.start() for pair in _CAPITALISED_PAIR.finditer(text) if pair[1].lower() in GIVEN_NAMES)
    return _people(text, filter(None, (name_pattern().match(text, start) for start in starts)))


def _opens_a_clause(name: re.Match[str]) -> bool:
    """As in "After a row with the CFO, Acme Trading left". A name set off by a comma is closed by a mark too."""
    text = name.string
    return text.endswith(", ", 0, name.start()) and bool(re.match(r" [a-z]", text[name.end() : name.end() + 2]))


def _people(text: str, names: Iterable[re.Match[str]]) -> Iterator[Finding]:
    """A name of one word is too unsure here. A chief executive is public wherever else the text names them."""
    possible = (name for name in names if not is_no_person(name[0]))
    found = [person for person in map(as_person, possible) if person and " " in text[person.start : person.end]]
    chiefs = set(_chief_executives(text)) if found else set()
    return (person for person in found if text[person.start : person.end] not in chiefs)


def _chief_executives(text: str) -> Iterator[str]:
    for title in _CHIEF.finditer(text):
        near = name_pattern().finditer(text, max(0, title.start() - 80), title.start())
        after = name_pattern().search(text, title.end(), title.end() + 80)
        yield from (name[0] for name in (*near, after) if name and is_chief_executive(text, *name.span()))


def _entries(line: re.Match[str]) -> Iterator[re.Match[str]]:
    """The name that opens each entry of a list, but none inside brackets, where roles and firms stand."""
    people = re.sub(r"\([^()]*\)", lambda aside: "-" * len(aside[0]), line["people"])
    starts = (line.start("people") + entry.end() for entry in _ENTRY.finditer(people))
    return filter(None, (name_pattern().match(line.string, start) for start in starts))


def is_no_person(name: str) -> bool:
    return bool(_NO_PERSON.search(name) or _FIRM_NAMED_AFTER_A_PERSON.match(name))


def looks_personal(name: str) -> bool:
    return name.split()[0].lower() in GIVEN_NAMES or bool(_MIDDLE_INITIAL.search(name))


def _owners_of_mailboxes(text: str) -> Iterator[re.Match[str]]:
    """Ada Okafor, where the text has ada.okafor@ or aokafor@ at a domain that is not her name again."""
    addresses = (text[start:end].partition("@") for start, end, _ in find_emails(text))
    mailboxes = {
        key_of(mailbox).rstrip("0123456789") for mailbox, _, host in addresses if key_of(mailbox) not in key_of(host)
    }
    for pair in _CAPITALISED_PAIR.finditer(text) if mailboxes else ():
        if name := name_pattern().match(text, pair.start()):
            first, last = fold(pair[1]), key_of(name[0].split()[-1])
            if not mailboxes.isdisjoint((first + last, first[:1] + last, last + first)):
                yield name

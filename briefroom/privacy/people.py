"""Names of people, which a title, a label, a signature, a mail's head or a role gives away.

A public text names its officers by their roles too, so `find_colleagues` is for private files alone.
"""

import re
from collections.abc import Iterable, Iterator

from briefroom.privacy.credentials import find_emails
from briefroom.privacy.findings import Detection
from briefroom.privacy.numbers import before
from briefroom.privacy.term_index import CAPITALISED, UPPER, fold, key_of
from briefroom.text.names import LEGAL_FORM
from briefroom.text.patterns import lazy

# Common given names that are not also everyday words.
_ENGLISH = (
    "aaron abigail adam alan alex alexander alexandra alice alison amanda amy andrea andrew andy angela ann anna anne"
    " anthony barbara ben benjamin beth brian bruce caroline catherine charles chloe chris christine christopher claire"
    " colin craig dan daniel dave david deborah dennis diana donna douglas edward eleanor elizabeth ellen emily emma"
    " eric fiona gary george graham greg hannah harry heather helen henry ian jack jacob james jane janet jason jeff"
    " jennifer jeremy jessica jill jim joanna joe john jonathan joseph josh joshua judith julia julie justin karen kate"
    " katherine kathleen keith kenneth kevin laura lauren linda lisa liz lucy luke margaret martin mary matt matthew"
    " megan melissa michael michelle mike nancy natalie nathan neil nicholas nick nicole oliver olivia patricia patrick"
    " paul peter philip rachel raymond rebecca richard rob robert roger ruth ryan sam samantha samuel sandra sara sarah"
    " scott sean sharon simon sophie stephanie stephen steve steven stuart susan thomas tim timothy tom tony william"
)
_CONTINENTAL = (
    "agnieszka alberto alejandro alessandro ana anders andreas andrzej anja antoine antonio astrid bernd birgit"
    " camille carlos carmen chiara christoph claudia cristina diego dieter dirk elena erik eva felix fernando florian"
    " francesca francesco francisco françois giovanni giulia giuseppe hans heike helmut henrik ines ingrid isabel"
    " isabelle jacques jan jana javier jean jens joachim johan johanna johannes jonas jorge jose josé joão juan julien"
    " jörg jürgen karin karl katarzyna katharina katrin klaus krzysztof lars laurent lena luca lucas luis lukas manuel"
    " marc marco marek maria marie markus marta martina maría matteo matthias miguel monika nathalie nicolas niels"
    " nina pablo paolo pedro petra philipp philippe pierre pieter piotr rafael ralf ricardo roberto sabine sebastian"
    " sergio silvia stefan stefanie stefano susanne sven thierry tobias tomasz ulrich ursula uwe werner wolfgang"
)
_ELSEWHERE = (
    "abdullah ahmad ahmed aisha akira alexei ali amir amit ananya andrei anil anjali arjun ayşe chinedu deepak dmitry"
    " ekaterina emre fatima hassan hiroshi hussein ibrahim igor irina ivan kenji khalid kwame layla mehmet mikhail"
    " mohamed mohammed muhammad mustafa natalia neha ngozi olga omar pooja priya rahul raj rajesh ravi rohan sanjay"
    " sergei sergey sunil svetlana takashi tatiana vijay vikram vladimir yuki yusuf"
    " александр алексей анастасия андрей анна дмитрий евгений екатерина елена иван игорь ирина максим марина мария"
    " михаил наталья николай олег ольга павел светлана сергей татьяна юлия юрий"
)

# Common surnames that are also everyday words.
_WORD_LIKE_SURNAMES = (
    "baker banks bell best bird bishop black bond brown bush butler case cash cook cross day farmer field fields fisher"
    " gold good grant gray green hall hill hope hunt king lake land lane law light little long love marks may miles"
    " mills north page park porter post power powers price read rice rich rose sharp short small snow steel stone"
    " strong summer ward waters wells west white winter wise wood woods young"
)

WORD_LIKE_SURNAMES = frozenset(_WORD_LIKE_SURNAMES.split())
GIVEN_NAMES = frozenset(f"{_ENGLISH} {_CONTINENTAL} {_ELSEWHERE}".split())

PARTICLES = "van|von|der|den|de|da|di|du|del|la|le|bin|al|ten|zu"
_PARTICLE = rf"(?:{PARTICLES}) "
_PART = rf"(?:{_PARTICLE}){{0,2}}(?:{UPPER}\. ?){{0,2}}{CAPITALISED}"
NAME = lazy(rf"(?<![\w'’-]){_PART}(?: {_PART}){{0,2}}")
"""Up to three capitalised words, with initials and particles."""

_TITLE = (
    r"(?:(?:Mr|Mrs|Ms|Mx|Dr|Prof|Mme|Mlle|Sra?|Dra)\.?|(?:mr|mrs|ms|dr)\.|Miss|Sir|Dame|Professor|Herrn?|Frau|"
    r"Monsieur|Madame|Señora?|[Гг]-(?:н[ау]?|ж[аеиу])|[Гг]осподин\w{0,2}|[Гг]оспож\w{1,2})"
)
_CLOSING = (
    r"(?i:(?:(?:best|kind|warm) )?regards|(?:yours )?(?:sincerely|faithfully)|best(?: wishes)?|(?:many )?thanks|"
    r"thank you|cheers|(?:mit )?(?:freundlichen?|besten?|vielen?) grü(?:ß|ss)en?|с уважением|cordialement|"
    r"atentamente|saludos)"
)
_LABEL = (
    r"(?i:(?:my|his|her|partner['’]s|maiden|last|first) name(?: is|['’]s)|calls? me|mein name ist|меня зовут|"
    r"je m['’]appelle|me llamo|(?:full name|contact(?: person| name)?|attn|signed|ansprechpartner(?:in)?|"
    r"контактное лицо):\*{0,2})"
)
_TITLED = lazy(rf"(?<![\w/])(?:{_TITLE} ){{1,3}}")
_SIGNED = lazy(rf"^[ >]{{0,4}}{_CLOSING}(?:[,.!]?[ \t]*+(?:\r?\n){{1,3}}[ >]{{0,4}}|, )", re.M)
_END_OF_SIGNATURE = lazy(r"[ \t\r]*$|,", re.M)
_LABELLED = lazy(rf"(?:\b{_LABEL}|(?<!\w)/s/|^Dear|^Уважаем(?:ый|ая)) ", re.M)
_GREETED = lazy(r"^(?:Hi|Hello|Hallo|Liebe|Lieber|Bonjour|Hola) ", re.M)
_MAILBOX = lazy(r"\"? <[\w.+-]{1,64}@")
_NOT_A_NAME = lazy(
    r"I|A|The|And|There|Everyone|Sirs?|Madam|All|Team|Colleagues?|Customers?|Clients?|Shareholders?|Stockholders?|Investors?|Friends?|"
    r"Fellow|President|Chairman|Chair|Secretary|Speaker|Director|Sales|Support|Press|Media|Relations|Us|Of|Emeritus|"
    r"Mr|Mrs|Ms|Dr|Prof|Vice|Chief|Senior|Board|Suite|Apt|Universe|World|America|"
    r"(?:Mon|Tues|Wednes|Thurs|Fri|Satur|Sun)day|CEO|CFO|COO|CTO",
    re.I,
)
_BRAND = lazy(r"(?:Dr|Mr|Mrs|Miss)\.? (?:Pepper|Martens|Oetker|Reddy|Scholl|Clean|Bricolage|Fields|Ing|Sixty)\b")
_ENDS_A_COMPANY = lazy(f"{LEGAL_FORM}|(?i:group|holdings?)")
_CHIEF_BEFORE = lazy(r"(?i)\b(?:ceo|chief executive(?: officer)?)\b[\W_]{0,6}(?:is |was )?(?:\w{2,4}\.? )?$")
_CHIEF_AFTER = lazy(r"(?i)[ ,(]{1,3}(?:(?:is|was|as|the|its|our|\w+['’]s|\w+ and) ){0,3}(?:ceo|chief executive)")

_LIST_HEAD = r"^[ \t>*|-]{{0,6}}(?i:{})\**(?::\**| \|)[ \t|]+(?P<people>[^\n]{{3,500}})"
_OF_PEOPLE = lazy(
    _LIST_HEAD.format(r"attendees|present|b?cc|apologies|interviewees?|teilnehmer(?:innen)?|anwesend|присутствовали"),
    re.M,
)
_OF_PEOPLE_OR_FIRMS = lazy(
    _LIST_HEAD.format(r"from|to|von|an|от|кому|name|authors?|participants|(?:prepared|reviewed|approved) by"), re.M
)
_ENTRY = lazy(r"(?:^|[,;]| and| und| и) *", re.M)
_INTRODUCED = lazy(r"\b(?:I['’]m|I am|[Ii]ch heiße) ")
_ROLE = (
    r"C[FOTIM]O|CHRO|[SE]?VP|[Hh]ead of|[Cc]hief (?![Ee]xec)\w+ [Oo]fficer|[Gg]eneral [Cc]ounsel|"
    r"(?:[Mm]anaging|[Ff]inance|[Ss]ales|HR|IT|[Oo]perations) [Dd]irector|(?:[Pp]lant|[Ee]ngagement) [Mm]anager|"
    r"[Cc]ontroller|[Tt]reasurer|Geschäftsführer(?:in)?|Finanzvorstand"
)
_ROLE_AFTER = lazy(rf"(?:,| \(| \|| [–-]) ?(?:(?:the|our|their|its|[Gg]roup|[Ii]nterim) ){{0,2}}(?:{_ROLE})\b")
_ROLE_BEFORE = lazy(rf"\b(?!.ead of)(?:{_ROLE}),? ")
_CAPITALISED_PAIR = lazy(r"(?<![\w'’-])([^\W\d_a-z][^\W\d_]++) (?=[^\W\d_a-z]|(?:van|von|de|da|al) )")
_MIDDLE_INITIAL = lazy(r"\w\w \w\. \w\w")
_CHIEF = lazy(r"(?i)\b(?:ceo|chief executive(?: officer)?)\b")
_NO_PERSON = lazy(
    r"\b(?:Partners|Capital|Bank|Committee|Foundation|University|Institute|Hospital|School|Stiftung|Associates|"
    r"Consulting|Advisors|Holdings?|Industries|Systems|Motors|Foods|Logistics|Insurance|Trust|Fund|Stores|Act|Street|"
    r"Airport|Cent(?:er|re)|Award|Department|Finance|Legal|Office|Operations|Management|Brothers|Sons|Project|"
    r"Corporate|Global|Security|Strategy|Technology|Europe|Americas?|Asia|Division|Services|Products?|Report|"
    r"Resources|Desk|Service|Relations|Communications|Support|Team|Form|For|On|In|At|With|From)\b"
)
_FIRM_NAMED_AFTER_A_PERSON = lazy(
    r"Charles (?:Schwab|River)|John (?:Deere|Lewis|Hancock|Wiley|Wood)|Philip Morris|Robert (?:Bosch|Half|Walters)|"
    r"Raymond James|Edward Jones|Oliver Wyman|Henry Schein|Jack (?:Henry|Daniel|Wolfskin)|James Hardie|Michael "
    r"(?:Kors|Page)|Thomas Cook|Martin Marietta|William (?:Hill|Blair)|Tim Hortons|Tom (?:Ford|Tailor)|Kate Spade|"
    r"Steve Madden|Mary Kay|Pierre (?:Fabre|Cardin)|Marc Jacobs|Ann (?:Taylor|Arbor)|Sara Lee|Karl Storz|"
    r"Peter Kiewit|Jean Coutu"
)


def find_people(text: str) -> Iterator[Detection]:
    signatures = (name for name in names_after(_SIGNED, text) if _END_OF_SIGNATURE.match(text, name.end()))
    yield from filter(None, map(as_person, signatures))
    others = (
        *names_after(_TITLED, text),
        *names_after(_LABELLED, text),
        *(name for name in names_after(_GREETED, text) if text.startswith((",", "!"), name.end())),
        *names_before(_MAILBOX, text),
    )
    yield from (found for found in map(as_person, others) if found and not is_chief_executive(text, *found[:2]))


def names_after(cue: re.Pattern[str], text: str) -> Iterator[re.Match[str]]:
    return filter(None, (NAME.match(text, found.end()) for found in cue.finditer(text)))


def names_before(cue: re.Pattern[str], text: str) -> Iterator[re.Match[str]]:
    for found in cue.finditer(text):
        near = NAME.finditer(text, max(0, found.start() - 80), found.start())
        yield from (name for name in near if name.end() == found.start())


def as_person(name: re.Match[str]) -> Detection | None:
    """None where the capitalised words are a company, a brand or no name at all."""
    text, start, length = name.string, name.start(), len(_without_trailing_words(name[0]))
    is_brand = _BRAND.search(text, max(0, start - 6), name.end())
    return Detection(start, start + length, "person") if length > 1 and not is_brand and not _is_company(name) else None


def is_chief_executive(text: str, start: int, end: int) -> bool:
    return bool(_CHIEF_BEFORE.search(before(text, start)) or _CHIEF_AFTER.match(text, end))


def _without_trailing_words(name: str) -> str:
    kept = []
    for word in name.split(" "):
        if _NOT_A_NAME.fullmatch(word):
            break
        kept.append(word)
    return " ".join(kept)


def _is_company(match: re.Match[str]) -> bool:
    text = match.string
    last_words = [*match[0].split()[1:], *re.findall(r"^,? ([A-Z]\w+)", text[match.end() : match.end() + 15])]
    return text.startswith(" & ", match.end()) or any(map(_ENDS_A_COMPANY.fullmatch, last_words))


def find_correspondents(text: str) -> Iterator[Detection]:
    """Who wrote, received or attended, who introduces themselves, and whose e-mail address the text holds."""
    listed = [
        *(name for line in _OF_PEOPLE.finditer(text) for name in _entries(line)),
        *(name for line in _OF_PEOPLE_OR_FIRMS.finditer(text) for name in _entries(line) if looks_personal(name[0])),
        *names_after(_INTRODUCED, text),
    ]
    return _as_people(text, [*listed, *_owners_of_mailboxes(text)])


def find_colleagues(text: str) -> Iterator[Detection]:
    """For private files: a full name beside a role."""
    after = (name for name in names_after(_ROLE_BEFORE, text) if not _opens_a_clause(name))
    return _as_people(text, [*names_before(_ROLE_AFTER, text), *after])


def _opens_a_clause(name: re.Match[str]) -> bool:
    """As in "After a row with the CFO, Acme Trading left". A name set off by a comma is closed by a mark too."""
    text = name.string
    return text.endswith(", ", 0, name.start()) and bool(re.match(r" [a-z]", text[name.end() : name.end() + 2]))


def _as_people(text: str, names: Iterable[re.Match[str]]) -> Iterator[Detection]:
    """A name of one word is too unsure here. A chief executive is public wherever else the text names them."""
    possible = (name for name in names if not is_no_person(name[0]))
    found = [person for person in map(as_person, possible) if person and " " in text[person.start : person.end]]
    chiefs = set(_chief_executives(text)) if found else set()
    return (person for person in found if text[person.start : person.end] not in chiefs)


def _chief_executives(text: str) -> Iterator[str]:
    for title in _CHIEF.finditer(text):
        near = NAME.finditer(text, max(0, title.start() - 80), title.start())
        after = NAME.search(text, title.end(), title.end() + 80)
        yield from (name[0] for name in (*near, after) if name and is_chief_executive(text, *name.span()))


def _entries(line: re.Match[str]) -> Iterator[re.Match[str]]:
    """The name that opens each entry of a list, but none inside brackets, where roles and firms stand."""
    people = re.sub(r"\([^()]*\)", lambda aside: "-" * len(aside[0]), line["people"])
    starts = (line.start("people") + entry.end() for entry in _ENTRY.finditer(people))
    return filter(None, (NAME.match(line.string, start) for start in starts))


def is_no_person(name: str) -> bool:
    return bool(_NO_PERSON.search(name) or _FIRM_NAMED_AFTER_A_PERSON.match(name))


def is_role_or_title(word: str) -> bool:
    return bool(_NOT_A_NAME.fullmatch(word) or re.fullmatch(_TITLE, word))


def looks_personal(name: str) -> bool:
    return name.split()[0].lower() in GIVEN_NAMES or bool(_MIDDLE_INITIAL.search(name))


def _owners_of_mailboxes(text: str) -> Iterator[re.Match[str]]:
    """Ada Okafor, where the text has ada.okafor@ or aokafor@ at a domain that is not her name again."""
    addresses = (text[start:end].partition("@") for start, end, _ in find_emails(text))
    mailboxes = {
        key_of(mailbox).rstrip("0123456789") for mailbox, _, host in addresses if key_of(mailbox) not in key_of(host)
    }
    for pair in _CAPITALISED_PAIR.finditer(text) if mailboxes else ():
        if name := NAME.match(text, pair.start()):
            first, last = fold(pair[1]), key_of(name[0].split()[-1])
            if not mailboxes.isdisjoint((first + last, first[:1] + last, last + first)):
                yield name

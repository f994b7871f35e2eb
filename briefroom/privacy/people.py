"""Names of people that a title, a label or a signature gives away."""

import re
from collections.abc import Iterator
from functools import cache

from briefroom.privacy.findings import Finding
from briefroom.privacy.numbers import before
from briefroom.privacy.words import CAPITALISED, UPPER
from briefroom.text.names import LEGAL_FORM

_PARTICLE = r"(?:van|von|der|den|de|da|di|du|del|la|le|bin|al|ten|zu) "
_PART = rf"(?:{_PARTICLE}){{0,2}}(?:{UPPER}\. ?){{0,2}}{CAPITALISED}"
_NAME = rf"(?<![\w'’-]){_PART}(?: {_PART}){{0,2}}"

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
_TITLED = re.compile(rf"(?<![\w/])(?:{_TITLE} ){{1,3}}")
_SIGNED = re.compile(rf"^[ >]{{0,4}}{_CLOSING}(?:[,.!]?[ \t]*+(?:\r?\n){{1,3}}[ >]{{0,4}}|, )", re.M)
_END_OF_SIGNATURE = re.compile(r"[ \t\r]*$|,", re.M)
_LABELLED = re.compile(rf"(?:\b{_LABEL}|(?<!\w)/s/|^Dear|^Уважаем(?:ый|ая)) ", re.M)
_GREETED = re.compile(r"^(?:Hi|Hello|Hallo|Liebe|Lieber|Bonjour|Hola) ", re.M)
_MAILBOX = re.compile(r"\"? <[\w.+-]{1,64}@")
_NOT_A_NAME = re.compile(
    r"I|A|The|And|There|Everyone|Sirs?|Madam|All|Team|Colleagues?|Customers?|Clients?|Shareholders?|Stockholders?|Investors?|Friends?|"
    r"Fellow|President|Chairman|Chair|Secretary|Speaker|Director|Sales|Support|Press|Media|Relations|Us|Of|Emeritus|"
    r"Mr|Mrs|Ms|Dr|Prof|Vice|Chief|Senior|Board|Suite|Apt|Universe|World|America|"
    r"(?:Mon|Tues|Wednes|Thurs|Fri|Satur|Sun)day|CEO|CFO|COO|CTO",
    re.I,
)
_BRAND = re.compile(r"(?:Dr|Mr|Mrs|Miss)\.? (?:Pepper|Martens|Oetker|Reddy|Scholl|Clean|Bricolage|Fields|Ing|Sixty)\b")
_ENDS_A_COMPANY = re.compile(f"{LEGAL_FORM}|(?i:group|holdings?)")
_CHIEF_BEFORE = re.compile(r"(?i)\b(?:ceo|chief executive(?: officer)?)\b[\W_]{0,6}(?:is |was )?(?:\w{2,4}\.? )?$")
_CHIEF_AFTER = re.compile(r"(?i)[ ,(]{1,3}(?:(?:is|was|as|the|its|our|\w+['’]s|\w+ and) ){0,3}(?:ceo|chief executive)")


def find_people(text: str) -> Iterator[Finding]:
    signatures = (name for name in names_after(_SIGNED, text) if _END_OF_SIGNATURE.match(text, name.end()))
    yield from filter(None, map(as_person, signatures))
    others = (
        *names_after(_TITLED, text),
        *names_after(_LABELLED, text),
        *(name for name in names_after(_GREETED, text) if text.startswith((",", "!"), name.end())),
        *names_before(_MAILBOX, text),
    )
    yield from (found for found in map(as_person, others) if found and not is_chief_executive(text, *found[:2]))


@cache
def name_pattern() -> re.Pattern[str]:
    """Up to three capitalised words, with initials and particles. It is slow to compile, and often not needed."""
    return re.compile(_NAME)


def names_after(cue: re.Pattern[str], text: str) -> Iterator[re.Match[str]]:
    return filter(None, (name_pattern().match(text, found.end()) for found in cue.finditer(text)))


def names_before(cue: re.Pattern[str], text: str) -> Iterator[re.Match[str]]:
    for found in cue.finditer(text):
        near = name_pattern().finditer(text, max(0, found.start() - 80), found.start())
        yield from (name for name in near if name.end() == found.start())


def as_person(name: re.Match[str]) -> Finding | None:
    """None where the capitalised words are a company, a brand or no name at all."""
    text, start, length = name.string, name.start(), len(_without_trailing_words(name[0]))
    is_brand = _BRAND.search(text, max(0, start - 6), name.end())
    return Finding(start, start + length, "person") if length > 1 and not is_brand and not _is_company(name) else None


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

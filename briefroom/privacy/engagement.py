"""The words with which a firm speaks of its own work for a client: a pitch, a proposal, a fee."""

import re

from briefroom.privacy.findings import Finding, merge
from briefroom.privacy.words import WHOLE
from briefroom.text.dates import YEAR
from briefroom.text.patterns import lazy
from briefroom.text.units import CURRENCY, SCALE

_FEE = r"fees?|honorar(?:e|s|ios|ium)?|honoraires|гонорар\w{0,3}"
_OUR_WORK = re.compile(
    WHOLE.format(
        r"pitch(?:e[sdn]|ing)?(?: decks?)?|pitch-?decks?|rf[pq]s?|retainers?|statements? of work|scope of work|"
        r"day rates?|beauty (?:contest|parade)|steerco|"
        r"(?:our|my) (?:\w+ )?(?:contract|invoice|project|work|quote|offer|workshop|meeting|account)s?|"
        r"(?:consulting|advisory) (?:contract|project|assignment)s?|"
        r"(?:we|i|our firm)(?: are| am|['’]re|['’]m| will| have)? "
        r"(?:(?:work(?:s|ed|ing)?|consult(?:s|ed|ing)?) (?:for|with)|meet(?:s|ing)?|serv(?:es?|ing)|"
        r"bill(?:s|ed|ing)?|charg(?:e[sd]?|ing)|invoic(?:e[sd]?|ing)|propos(?:e[sd]?|ing))|"
        r"(?:hire[sd]?|hiring|retain(?:s|ed)?|engage[sd]?|pays?|paid|paying) (?:us|our firm)|"
        r"mandat(?:es|s|e|o)?|beratungs(?:projekt|auftrag|angebot|mandat|honorar)\w{0,2}|unser\w{0,2} angebot\w?|"
        r"tagess[aä]tze?|питч\w{0,3}|коммерческ\w+ предложени\w+|proposition commerciale|propuesta comercial"
    ),
    re.I,
)
# These are also what a company charges, is asked by its shareholders, or wants of its customers.
_AMBIGUOUS = re.compile(WHOLE.format(rf"(?P<fee>{_FEE})|proposals?|engagements?"), re.I)
_FIRST_PERSON = re.compile(WHOLE.format(r"[Ww]e|I|[Oo]urs?|[Mm]y|[Ww]ir|[Uu]nser\w{0,2}|[Мм]ы|[Нн]аш\w{0,3}"))
_QUALIFIER = re.compile(r"(?<![\w.,$€£])(?:(?P<word>[^\W\d_]+)|\d+(?:\.\d+)? ?%)[ +_-]$")
_NO_KIND_OF_FEE = lazy(
    rf"an?|the|its|their|s|and|or|of|for|on|with|at|in|to|k|m|{SCALE}|{CURRENCY}|"
    r"consult\w+|advis\w+|project|success|fixed|flat|agreed|proposed|quoted|total|professional|strategy|week|month",
    re.I,
)
_PUBLIC_KIND = re.compile(
    r"\w+holders?|proxy|investors?|activist|budget|tax|tariff|regulatory|legislative|government|eu|sec|"
    r"customers?|consumers?|users?|employees?|audience|community|fans?|brand|media|developers?|patients?|subscribers?",
    re.I,
)
_AMOUNT = lazy(
    rf"(?<![\w.,])(?!{YEAR}(?![\w.,]))(?:(?:{CURRENCY}) ?)?\d(?:[\d.,]{{0,20}}\d)?"
    rf"(?: ?(?:k|m|{SCALE})\b)?(?: ?(?:{CURRENCY})(?!\w))?(?!\w)",
    re.I,
)


def find_engagement(text: str) -> list[Finding]:
    """The words, and the amounts that come with them. The client's name must be blanked in the text."""
    ours = bool(_FIRST_PERSON.search(text))
    found = list(_OUR_WORK.finditer(text))
    found += [word for word in _AMBIGUOUS.finditer(text) if ours or not _is_research(word)]
    amounts = _AMOUNT.finditer(text) if found else ()
    return merge(Finding(match.start(), match.end(), "client") for match in (*found, *amounts))


def _is_research(word: re.Match[str]) -> bool:
    """As in "App Store fees", "30% fee" and "shareholder proposal"."""
    qualifier = _QUALIFIER.search(word.string, max(0, word.start() - 30), word.start())
    if not qualifier:
        return False
    kind = qualifier["word"] or ""
    return not _NO_KIND_OF_FEE.fullmatch(kind) if word["fee"] else bool(_PUBLIC_KIND.fullmatch(kind))

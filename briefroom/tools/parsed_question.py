"""A question as rules read it: the terms to look for, and the kind of thing that would answer it."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Literal

from briefroom.filings.search import SYNONYMS, spelled_out
from briefroom.text.dates import YEAR
from briefroom.text.patterns import lazy, word_set
from briefroom.text.words import QueryTerms, words

AnswerKind = Literal["count", "amount", "why", "when", "where", "who", "names", "figure", ""]

# The first that fits decides.
_ASKS_FOR: dict[AnswerKind, str] = {
    "count": r"\b(?:how many|number of|wie viele|combien d|cu[aá]nt[oa]s)",
    "amount": r"\bhow much\b|^what\b.*\b(?:pay|paid|cost)\b",
    "why": r"^¿?(?:why|warum|wieso|pourquoi|por qué|почему)\b",
    "when": r"^¿?(?:when|(?:in )?(?:what|which) year|wann|quand|cuándo|когда)\b",
    "where": r"^where\b",
    "names": r"^(?:who (?:are|were)|which (?:companies|firms))\b",
    "who": r"^¿?(?:who|wer|qui|quién|кто)\b",
    "figure": r"\b(?:how (?:large|big|long|high|fast)|(?:what|which)\b.*\b(?:revenue|sales|profit|income|price|share"
    r"|margin|rate|size))\b",
}
# Words of a question that its answer need not repeat.
_FILLERS = word_set(
    "according add affect affected any anything being brief bring concerning current currently describe detail details "
    "doing draft exactly explain find get go going happen happened history impact information involved just kind know "
    "known latest like look made main major make makes mean new news now number out overview paid paragraph pay quick "
    "read really recent regarding research search short some suggest summarise summarize summary there things trend "
    "trends type up use used want year"
)
# In a filing, "new", "made" and "history" may be the point, while every page is about the company and its report.
_FILLERS_FOR_FILINGS = word_set(
    "share percentage percent proportion portion fraction number big large long size comes come goes go earn earns "
    "generate company total overall own owns operate operates run runs work works located locations current currently "
    "annual 10 k filing filings report according pay paid paying through change changed each main major key latest "
    "last year use uses describe explain happened know get gets exactly roughly"
)
_EVERYDAY_SYNONYMS = (
    "buy bought acquire acquisition purchase",
    "sell sold divest",
    "build built manufacture produce assemble",
    "invent create develop design",
    "leave left resign quit",
    "own owner subsidiary parent",
    "release launch introduce unveil",
    "abandon cancel terminate scrap",
    "factory plant",
    "lawsuit sued",
    "car vehicle automobile",
    "public ipo",
    "fall fell drop loss plunge decrease decline",
    "grow grew increase rise rose",
    "stock shares capitalization",
    "people employees work",
)
_NOT_PART_OF_THE_TOPIC = lazy(r"['’](?:s|m|re|ve|ll|d|t)\b|\b(?:my|our|the uploaded) (?:files?|notes|documents?)\b")
_NAME_OF_SEVERAL_WORDS = lazy(r"[A-Z]\w*(?: (?:[A-Z]\w*|\w*\d\w*))+")

GIVES_A_REASON = lazy(
    r"\b(?:because|due (?:\w+ )?to|owing to|result(?:ed)? (?:of|from)|(?:caused|driven|prompted) (?:\w+ )?by|citing"
    r"|amid|in response to|in order to|attribut\w+|blamed|reasons?|following|after|weil|wegen|aufgrund|parce|raison"
    r"|porque|debido|из-за|потому)\b",
    re.I,
)
NAMES_A_PLACE = lazy(r"\b(?:in|at|near|throughout) (?:the )?[A-Z]")


@dataclass(frozen=True)
class ParsedQuestion:
    text: str
    terms: QueryTerms
    wants: AnswerKind
    years: frozenset[str]
    phrases: list[str]
    """The ends of names of several words, such as "Model S"."""
    second_halves: set[str]
    """Terms that only complete a hyphenated word, and so count for no word of their own."""


def parse_question(question: str) -> ParsedQuestion:
    kinds = (kind for kind, pattern in _ASKS_FOR.items() if re.search(pattern, question.strip(), re.I))
    topic = _NOT_PART_OF_THE_TOPIC.sub("", question).split()
    kept = _without_fillers(topic, _FILLERS)
    terms = QueryTerms(" ".join(kept), _EVERYDAY_SYNONYMS)
    years = frozenset(term for term in terms.names if re.fullmatch(YEAR, term))
    phrases = [" ".join(name.split()[-2:]) for name in _NAME_OF_SEVERAL_WORDS.findall(" ".join(topic))]
    halves = terms.among(words(" ".join(word.partition("-")[2] for word in kept)))
    return ParsedQuestion(question, terms, next(kinds, ""), years, phrases, halves)


def parse_filing_question(question: str) -> ParsedQuestion:
    """With the terms as filings word them. `question` is without the company's name."""
    kept = _without_fillers(re.sub(r"['’]s\b", "", spelled_out(question)).split(), _FILLERS_FOR_FILINGS)
    return replace(parse_question(question), terms=QueryTerms(" ".join(kept), (*SYNONYMS, *_EVERYDAY_SYNONYMS)))


def without_company(question: str, names: Iterable[str]) -> str:
    """A report says "we", so the company's name is no word to look for."""
    for name in sorted(names, key=len, reverse=True):
        question = re.sub(rf"(?<!\w){re.escape(name)}(?:['’]s?)?(?!\w)", " ", question, flags=re.I)
    return " ".join(question.split())


def _without_fillers(asked: list[str], fillers: frozenset[str]) -> list[str]:
    """A capital inside the question marks a name, which stays: New York, Change Healthcare."""
    return [word for at, word in enumerate(asked) if (at and word[0].isupper()) or not fillers.issuperset(words(word))]

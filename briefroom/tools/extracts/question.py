"""What a question is about, and what kind of answer it wants."""

import re
from dataclasses import dataclass
from typing import Literal

from briefroom.text.dates import YEAR
from briefroom.text.words import QueryTerms, words

Wants = Literal["count", "amount", "why", "when", "where", "who", "names", "figure", ""]

# The first that fits decides.
_ASKS_FOR: dict[Wants, str] = {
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
# Words that carry a question along, and that its answer need not repeat.
_LIGHT = """according add affect affected any anything being brief bring concerning current currently describe
detail details doing draft exactly explain find get go going happen happened history impact information involved
just kind know known latest like look made main major make makes mean new news now number out overview paid
paragraph pay quick read really recent regarding research search short some suggest summarise summarize summary
there things trend trends type up use used want year"""
_SYNONYMS = (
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
_BESIDE_THE_POINT = re.compile(r"['’](?:s|m|re|ve|ll|d|t)\b|\b(?:my|our|the uploaded) (?:files?|notes|documents?)\b")
_NAME_OF_SEVERAL_WORDS = re.compile(r"[A-Z]\w*(?: (?:[A-Z]\w*|\w*\d\w*))+")


@dataclass(frozen=True)
class Question:
    terms: QueryTerms
    wants: Wants
    years: frozenset[str]
    phrases: list[str]
    """The ends of names of several words, such as "Model S"."""
    second_halves: set[str]
    """QueryTerms that only complete a hyphenated word, and so count for no word of their own."""


def read_question(query: str) -> Question:
    wants: Wants = next((kind for kind, pattern in _ASKS_FOR.items() if re.search(pattern, query.strip(), re.I)), "")
    said = _BESIDE_THE_POINT.sub("", query).split()
    light = set(_LIGHT.split())
    # A capital inside the question marks a name, as in New York.
    kept = [word for at, word in enumerate(said) if (at and word[0].isupper()) or not light.issuperset(words(word))]
    terms = QueryTerms(" ".join(kept), _SYNONYMS)
    years = frozenset(term for term in terms.names if re.fullmatch(YEAR, term))
    phrases = [" ".join(name.split()[-2:]) for name in _NAME_OF_SEVERAL_WORDS.findall(" ".join(said))]
    halves = terms.among(words(" ".join(word.partition("-")[2] for word in kept)))
    return Question(terms, wants, years, phrases, halves)

"""Which of a filer's many risk headings a reader should see first."""

import re

from briefroom.companies.profile import SECTION_SIZES, Quote

# In the order of their worth to a reader. A heading belongs to the first that it fits.
TOPICS = {
    "concentration": r"limited number of (?:\w+ )?(?:customers|partners)|concentration of|few (?:\w+ )?customers"
    r"|single product|significant (?:portion|amount) of (?:our|its) revenue|customers account for",
    "trade": r"\bexport|tariff|trade (?:and|disputes?|restrictions?|polic)|(?:economic|trade) sanction|\bChina",
    "supply": r"\bsuppl(?:y|ier)|outsourc|components|raw material|lead times",
    "competition": r"\bcompetit(?:ion|ors)|highly competitive|\bcompete\b",
    "regulation": r"antitrust|regulat|legal proceedings|investigation|litigation",
    "products": r"new (?:products|technolog)|introductions|demand for|technological change|evolving needs|\bAI\b|ramp",
    "security": r"cyber|security|data protection|breach",
    "finance": r"credit|liquidity|interest rates|capital requirements",
}
_TOPICS = {topic: re.compile(pattern, re.I) for topic, pattern in TOPICS.items()}
_EVERY_FILER_SAYS = re.compile(
    r"stock price|price of (?:our|its|the Company’s) (?:common )?stock|dividend|climate|key (?:personnel|employees)"
    r"|\btax|bylaws|certificate of incorporation|sustainability|environmental, social|natural disaster",
    re.I,
)
_HARM = re.compile(
    r"\b(?:may|could|can|might|would)\b.{0,160}\b(?:advers|harm|negativ|reduc|disrupt|loss|affect|impact)"
)
_FACES = re.compile(r"^(?:We|The (?:Company|Group)) (?:faces?|depends?|rel(?:y|ies)|(?:is|are) (?:exposed|dependent))")


def topic_of(text: str) -> str:
    return next((topic for topic, pattern in _TOPICS.items() if pattern.search(text)), "")


def reads_as_risk(sentence: str) -> bool:
    stands_alone = (
        not sentence.startswith(("Th", "Such", "In addition", "If ", "Any ", "For ")) or "Company" in sentence
    )
    is_whole = sentence[:1].isupper() and sentence.endswith(".") and 40 <= len(sentence) <= 260
    return is_whole and stands_alone and bool(_HARM.search(sentence) or _FACES.search(sentence))


def most_telling(headings: list[Quote]) -> list[Quote]:
    """The filer's first heading on each topic, and then its other headings, leaving out what every filer says."""
    specific = [heading for heading in headings if not _EVERY_FILER_SAYS.search(heading.text[:120])] or headings
    first_of_topic = {topic_of(f"{heading.heading} {heading.text}"): heading for heading in reversed(specific)}
    chosen = [first_of_topic[topic] for topic in TOPICS if topic in first_of_topic]
    return [*chosen, *(heading for heading in specific if heading not in chosen)][: SECTION_SIZES["risk_factors"]]

"""The part that a name plays in an English sentence, told from the words around it."""

from briefroom.text.patterns import lazy

# Words for another business than the one that is named beside them.
RELATIVES = (
    r"(?:subsidiar(?:y|ies)|suppliers?|rivals?|competitors?|peers?|parent|owner|affiliates?|divisions?|units?|arm"
    r"|segments?|branch|ventures?|spin-?offs?|licensees?|franchisees?|distributors?|contractors?|predecessor)"
)
_VERB = (
    r"(?:is|was|are|were|has|have|had|will|would|can|could|may|might|must|should|does|did|do|employ|[a-z]{2,}ed|said"
    r"|became|began|bought|brought|built|cut|fell|gave|grew|held|hit|kept|laid|led|left|lost|made|met|paid|put|ran"
    r"|rose|saw|set|sold|spent|struck|told|took|beat|went|won|wrote)\b"
)
# A word in s is a verb, unless a verb follows it, as in "Pear trees are".
_PRESENT = rf"(?!{RELATIVES}\b)[a-z]{{2,}}s(?= (?!{_VERB}|of\b)|, [a-z]+s\b)"
_ADVERBS = r"(?: (?:also|now|today|still|then|later|first|just|again|itself|[a-z]+ly))*"
_PREDICATE = rf"{_ADVERBS} (?:{_VERB}|{_PRESENT})"
PREDICATE = lazy(_PREDICATE)
_STANDS_ALONE = lazy(
    rf"{_PREDICATE}|['’]s?\s|\s*(?:[,.:;!?)\]\"”|–—(\n]|$)| - "
    r"| (?:and|or|to|in|on|at|for|with|as|by|from|over|after|that|which|vs)\b"
    r"|[ -](?i:shares?|stock|ceo|cfo|chief|boss|chair\w*|founder|executives?|employees|workers|staff|board|investors"
    r"|shareholders|spokes\w+|revenues?|sales|profits?|earnings|results|layoffs|market|q[1-4])\b"
)
_GOES_ON = lazy(r" (?:of (?:the )?)?[A-Z]")
_ENDS_A_LONGER_NAME = lazy(r"(?:[a-z,] [A-Z][a-z]+|\b[Aa]n?) $")
_ARTICLE = lazy(r"\b[Tt]he $")
_ENGLISH = lazy(r"\b(?:[Tt]he|and|of|with|that|has|its)\b")


def is_english(text: str) -> bool:
    return len(_ENGLISH.findall(text, 0, 2000)) >= max(1, min(len(text), 2000) // 200)


def is_title_case(title: str) -> bool:
    return not any(word.islower() and len(word) > 4 for word in title.split())


def stands_alone(text: str, start: int, end: int, *, english: bool = True) -> bool:
    """Whether the name means its bearer: not so in "Pear of Omaha", "Pear Racing" or "the Pear missile site"."""
    if not english:
        return not _GOES_ON.match(text, end)
    before = text[max(0, start - 30) : start]
    is_common_noun = _ARTICLE.search(before) and text[start:end].istitle() and text[start:end].isalpha()
    if _ENDS_A_LONGER_NAME.search(before) or is_common_noun:
        return False
    return bool(_STANDS_ALONE.match(text, end))

"""Readings of a request that depend on whether its words are the names of companies."""

import asyncio
import re
from collections.abc import Iterator
from dataclasses import replace

from briefroom.planner.intents import Intent, guess_intent
from briefroom.planner.questions import is_for_the_filings
from briefroom.planner.replies import ABOUT_OWN_FILES, without_background
from briefroom.text.names import LEGAL_FORM
from briefroom.text.patterns import lazy
from briefroom.text.words import STOP_WORDS
from briefroom.tools.context import Context

MOST_COMPANIES = 8

_BETWEEN_NAMES = lazy(
    rf",(?! ?{LEGAL_FORM}\.?(?:,|$| (?-i:[a-z]))) *(?:and )?"
    r"| (?:and|or|(?:compare )?(?:with|to)|against|vs\.?|versus|und|mit|и|с|et|avec|y|con) ",
    re.I,
)
_FOR_THE_FILINGS = lazy(
    r"\b(?:revenue|sales|profit|income|margin|segment|risk|suppl|customer|competit|dividend|debt|strateg|10-K)", re.I
)
_CAPITALISED = lazy(
    r"\b(?!(?:Is|Does|Do|Did|Has|Was|Are|Can|Will|Who|What|When|Where|Which|Why|How|In)\b)"
    r"[A-Z][\w&.-]*\w(?:(?: &| of)? [A-Z][\w&-]+){0,3}(?:'s\b)?"
)
_MOST_NAMES_TRIED = 8
_INSIDE_A_NAME = {"and", "of", "the", "de", "la"}


def names_in(subject: str) -> list[str]:
    parts = _BETWEEN_NAMES.split(subject)
    return [name.strip() for name in parts if name.strip()][:MOST_COMPANIES]


async def with_companies(intent: Intent, context: Context) -> Intent:
    """Only a look-up can tell that "Tesla revenue" asks for a company's figure, and "shipping revenue" for research."""
    if ABOUT_OWN_FILES.search(context.task.request) and intent.kind == "research":
        return intent
    intent = await _as_named(intent, context)
    return await _with_its_filings(intent, context) if intent.kind == "research" else intent


async def _with_its_filings(intent: Intent, context: Context) -> Intent:
    """A company's annual report says more on its business than the web does."""
    question = without_background(intent.subject).replace("’", "'")
    names = [name for name in dict.fromkeys(_possible_names(question)) if _may_be_a_name(name)][:_MOST_NAMES_TRIED]
    filers = [name for name in names if await context.companies.is_filer(name)]
    # "How much of Colgate's sales go to Walmart?" is about the one that comes first.
    if filers and is_for_the_filings(question, filers[:1]):
        return replace(intent, names=(filers[0],))
    for name in names[:2] if _FOR_THE_FILINGS.search(intent.subject) else []:
        if await context.companies.recognises(name):
            return replace(intent, names=(name,))
    return intent


def _possible_names(question: str) -> Iterator[str]:
    """Each run of capitalised words, those with a possessive first, and then its shorter beginnings."""

    def lacks_a_possessive(run: re.Match[str]) -> bool:
        return not re.search(r"'s?\b|s' ", question[run.start() : run.end() + 2])

    runs = sorted(_CAPITALISED.finditer(question), key=lacks_a_possessive)
    # In "the CFO of Bank of America", either "of" may be the name's own.
    for said in (part.split() for run in runs for part in dict.fromkeys([run[0], run[0].partition(" of ")[2]])):
        for count in range(len(said), 0, -1):
            name = " ".join(said[:count])
            # The ending may be the name's own, as in McDonald's.
            yield from (name.removesuffix("'s"), name) if said[count - 1] not in ("&", "of") else ()


async def _as_named(intent: Intent, context: Context) -> Intent:
    guess = guess_intent(intent.subject) if intent.kind == "research" and not context.task.options.draft else None
    if guess is None and intent.kind != "briefing":
        return intent
    reading = guess or intent
    # The ending may be the possessive, or the name's own, as in McDonald's.
    if guess and (owner := guess.subject.removesuffix("'s")) != guess.subject and _may_be_a_name(owner):
        is_its_own = await context.companies.recognises(guess.subject, mistyped_too=False)
        reading = guess if is_its_own else replace(guess, subject=owner)
    names = names_in(reading.subject)
    if guess and not all(map(_may_be_a_name, names)):
        return intent
    # "Procter and Gamble" is one company, so the whole is tried before its parts.
    if (not guess and len(names) < 2) or await context.companies.recognises(reading.subject):
        return reading
    # "Delta" on its own is worth a question, while "Tell me about Lithium" may well be research.
    is_bare = reading.subject == intent.subject.strip("?. ") or reading.kind == "company_fact"
    is_one_word = reading.subject.istitle() and " " not in reading.subject
    if is_bare and is_one_word and await context.companies.is_ambiguous(reading.subject):
        return reading
    if len(names) < 2 or reading.kind == "company_fact":
        return intent
    known = await asyncio.gather(*map(context.companies.recognises, names))
    # Half of "Marks and Spencer" may be some other company's name; three names are a list, whatever they are.
    is_a_list = all(known) or (any(known) and len(names) > 2 and not guess)
    return replace(reading, names=tuple(names)) if is_a_list else intent


def _may_be_a_name(text: str) -> bool:
    return (STOP_WORDS - _INSIDE_A_NAME).isdisjoint(text.lower().split())

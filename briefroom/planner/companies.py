"""Readings of a request that depend on whether its words are the names of companies."""

import asyncio
import re
from dataclasses import replace

from briefroom.planner.intents import Intent, guess_intent
from briefroom.planner.replies import ABOUT_OWN_FILES, without_own_affairs
from briefroom.text.names import LEGAL_FORM
from briefroom.text.words import STOP_WORDS
from briefroom.tools.context import Context

MOST_COMPANIES = 8

_BETWEEN_NAMES = re.compile(
    rf",(?! ?{LEGAL_FORM}\.?(?:,|$| (?-i:[a-z]))) *(?:and )?"
    r"| (?:and|or|(?:compare )?(?:with|to)|against|vs\.?|versus|und|mit|и|с|et|avec|y|con) ",
    re.I,
)
_FOR_THE_FILINGS = re.compile(
    r"\b(?:revenue|sales|profit|income|margin|segment|risk|suppl|customer|competit|dividend|debt|strateg|10-K)", re.I
)
_CAPITALISED = re.compile(r"\b(?!(?:Is|Does|Did|Has|Was|Can|Will)\b)[A-Z][\w&-]+(?: [A-Z][\w&-]+){0,3}")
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
    if _FOR_THE_FILINGS.search(intent.subject):
        runs = (match[0] for match in _CAPITALISED.finditer(without_own_affairs(intent.subject)))
        for name in list(filter(_may_be_a_name, runs))[:2]:
            if await context.companies.recognises(name):
                return replace(intent, names=(name,))
    return intent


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
    if len(names) < 2 or reading.kind == "company_fact":
        return intent
    known = await asyncio.gather(*map(context.companies.recognises, names))
    # Half of "Marks and Spencer" may be some other company's name; three names are a list, whatever they are.
    is_a_list = all(known) or (any(known) and len(names) > 2 and not guess)
    return replace(reading, names=tuple(names)) if is_a_list else intent


def _may_be_a_name(text: str) -> bool:
    return (STOP_WORDS - _INSIDE_A_NAME).isdisjoint(text.lower().split())

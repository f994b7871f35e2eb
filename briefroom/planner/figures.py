"""Requests for a company's figures, read by their parts: metrics, periods, segments, and what is left as names.

"Nike's gross margin over the last eight quarters" and "and in 2022?" are both read this way, in any order of words.
"""

import asyncio
import re
from dataclasses import dataclass, replace

from briefroom.companies.queries import Query
from briefroom.finance.catalogue import find_metrics, metrics
from briefroom.finance.selection import PeriodSelection, find_selection
from briefroom.memory.summary import Summary
from briefroom.planner.companies import names_in
from briefroom.planner.intents import Intent, phrasings, respelled
from briefroom.planner.pronouns import say_who_they_are
from briefroom.planner.replies import is_about_own_files
from briefroom.text.patterns import lazy
from briefroom.text.words import STOP_WORDS, words
from briefroom.tool_schemas import CompareCompanies, GetFinancials
from briefroom.tools.context import Context
from briefroom.tools.earlier import earlier_tasks, go_on_from
from briefroom.transcript import arguments_of

_LONGEST_REQUEST = 200
_MOST_WORDS_OF_A_NAME = 6
_GAP = "|"
_POSSESSIVE = lazy(r"(?<=\w)'s?(?!\w)")
_FROM_OR_TO = lazy(r"\| (?:from|to|through) [A-Z]")
_ASKS_FOR_A_DEFINITION = lazy(r"what(?:'s| is| are| does) (?:an? )?\|", re.I)


@dataclass(frozen=True)
class _FigureRequest:
    metrics: tuple[str, ...]
    selection: PeriodSelection | None
    is_series: bool
    """It asks for several periods without saying which."""
    axis: str
    rest: list[str]
    """The stretches of words that are none of the above: companies and segments, or else this is no such request."""
    asks_for_figures: bool
    names_a_counterparty: bool
    """As "revenue from YouTube" and "sales to Walmart" do, which compare nothing."""


async def as_figures(intent: Intent, context: Context) -> Intent | None:
    """The request as one for figures, or for a comparison of them. None if it is about something else."""
    request = _read(respelled(intent.subject)) if intent.kind in ("research", "compare") else None
    if not request or context.task.options.draft or is_about_own_files(context):
        return None
    earlier = await asyncio.to_thread(earlier_tasks, context)
    last = next((task for task in earlier if task.subjects), None)
    asked_before = _query_of(last) if last else None
    is_follow_up = bool(re.match(phrasings()["figures"]["goes_on"], context.task.request, re.I)) or not request.rest
    compares_periods = intent.kind == "compare" and request.selection
    if not (request.asks_for_figures or compares_periods or (is_follow_up and asked_before)):
        return None
    names, segment = await companies_and_rest(request.rest, context)
    if request.names_a_counterparty and intent.kind != "compare":
        names, segment = names[:1], " ".join([*names[1:], segment]).strip()
    is_comparison = intent.kind == "compare" or len(names) > 1
    if not names or (intent.kind == "compare" and len(names) == 1):
        if not last or (segment and not (is_follow_up or asked_before)):
            return None
        compared = last.figures is not None and len(last.subjects) > 1
        names = list(dict.fromkeys([*last.subjects[: None if compared else 1], *names]))
        is_comparison, is_follow_up = len(names) > 1, True
        go_on_from(context, last)
        if not is_comparison:
            say_who_they_are(context.task, names[0])
    query = _query(request, segment, asked_before if is_follow_up else None, is_comparison)
    return replace(intent, kind="compare" if is_comparison else "figures", names=tuple(names), query=query)


def query_in(question: str) -> Query | None:
    """The figures that are asked for, where the company is already known. Other words are taken for a segment."""
    request = _read(question)
    return _query(request, " ".join(request.rest), None, False) if request and request.asks_for_figures else None


def _read(text: str) -> _FigureRequest | None:
    rules, text = phrasings()["figures"], text.replace("’", "'").replace(_GAP, " ")
    if len(text) > _LONGEST_REQUEST or re.search(rules["asks_for_more"], text, re.I):
        return None
    selection, spans = find_selection(text)
    mentions = list(find_metrics(text))
    # "Equity Residential's revenue" names one metric.
    mentions = [m for m in mentions if not re.match(r"[A-Z][a-z]+ [A-Z][a-z]", text[m.start :])] or mentions
    for start, end in sorted([*spans, *((m.start, m.end) for m in mentions)], reverse=True):
        text = f"{text[:start]}{_GAP * (end - start)}{text[end:]}"
    if _ASKS_FOR_A_DEFINITION.match(text) and not text.partition(_GAP)[2].strip(f"{_GAP}?. ").removesuffix("mean"):
        return None

    def take(pattern: str) -> bool:
        nonlocal text
        text, count = re.subn(rf"\b(?:{pattern})\b", _GAP, text, flags=re.I)
        return count > 0

    keys = [m.metric.key for m in mentions]
    implied = [name for pattern, names in rules["metrics"].items() if take(pattern) for name in names]
    grouped = [key for name in implied for key, metric in metrics().items() if name in (key, metric.group)]
    is_series, wants_all = take(rules["series"]), take(rules["all"])
    axis = next((axis for axis, pattern in rules["axes"].items() if take(pattern)), "")
    rest = [kept for piece in text.split(_GAP) if (kept := _trimmed(piece, rules["fillers"].split()))]
    names_a_quarter = selection is not None and selection.kind != "year"
    asks = bool(keys or grouped or wants_all or names_a_quarter or (axis and not rest))
    keys = list(dict.fromkeys(keys or grouped))
    return _FigureRequest(tuple(keys), selection, is_series, axis, rest, asks, bool(_FROM_OR_TO.search(text)))


def _trimmed(piece: str, fillers: list[str]) -> str:
    """Without the small words at its ends. Those inside may belong to a name, as in Bank of America."""
    said = piece.split()
    is_content = [bool(set(words(_POSSESSIVE.sub("", word))) - STOP_WORDS - {*fillers}) for word in said]
    if not any(is_content):
        return ""
    return " ".join(said[is_content.index(True) : len(said) - is_content[::-1].index(True)]).strip(",.;:?!¿()")


async def companies_and_rest(rest: list[str], context: Context) -> tuple[list[str], str]:
    """Only a look-up can tell a company from other words. Those are taken for a segment, until its own look-up."""
    companies, others = [], []
    for stretch in rest:
        listed = names_in(stretch)
        if len(listed) > 1 and not await context.companies.recognises(_POSSESSIVE.sub("", stretch)):
            listed = [_POSSESSIVE.sub("", name) for name in listed]
            known = await asyncio.gather(*map(context.companies.recognises, listed))
            # Three names are a list, whatever they are; the comparison says which of them it had to leave out.
            if all(known) or (any(known) and len(listed) > 2):
                companies += listed
                continue
        company, after = await _leading_company(stretch, context)
        companies += [company] if company else []
        others.append(after)
    return companies, " ".join(filter(None, others))


async def _leading_company(stretch: str, context: Context) -> tuple[str, str]:
    """For "Apple's iPhone" or "Microsoft Intelligent Cloud": the company, and what follows it."""
    said = stretch.split()
    if len(said) > 2 * _MOST_WORDS_OF_A_NAME:
        return "", stretch
    owner = next((count for count, word in enumerate(said, 1) if _POSSESSIVE.search(word)), 0)
    for count in [owner] if owner else range(min(len(said), _MOST_WORDS_OF_A_NAME), 0, -1):
        name = " ".join(said[:count])
        # The ending may be the name's own, as in McDonald's. A name that is cut short must be spelt rightly.
        for spelling in dict.fromkeys([name, _POSSESSIVE.sub("", name)]):
            may_be_mistyped = count == (owner or len(said)) and not _POSSESSIVE.search(spelling)
            if await context.companies.recognises(spelling, mistyped_too=may_be_mistyped):
                return spelling, " ".join(said[count:])
    return "", stretch


def _query(request: _FigureRequest, segment: str, before: Query | None, is_comparison: bool) -> Query:
    """What the request leaves out stays as it was asked before."""
    keys = request.metrics or (before.metrics if before else ())
    selection = request.selection or (before.selection if before and not request.is_series else PeriodSelection())
    named = segment or request.axis or (before.segment if before and not request.metrics else "")
    is_one_period = selection.kind != "quarter" and not (request.is_series or selection.years or selection.last)
    asks_for_years = request.selection and selection.kind == "year"
    if is_one_period and (keys or named) and not is_comparison and not asks_for_years:
        selection = replace(selection, last=1)
    return Query(keys, selection, bool(named), named)


def _query_of(task: Summary) -> Query | None:
    if not task.figures:
        return None
    if task.figures.name == CompareCompanies.name:
        compared = CompareCompanies.model_validate(arguments_of(task.figures))
        return Query.of(compared.metrics, compared.period, compared.last)
    call = GetFinancials.model_validate(arguments_of(task.figures))
    return Query.of(call.metrics, call.period, call.last, call.segments, call.segment)

"""Asks a model about the claims that code could not judge. Its verdict counts only with a quote that code finds."""

import asyncio
import re
from collections.abc import Awaitable, Callable, Iterable, Sequence

from briefroom.evidence.check.claim_rules import FIGURES_HOLD
from briefroom.evidence.check.index import Excerpt, SourceIndex, nearest
from briefroom.evidence.check.kept_indexes import index_of
from briefroom.evidence.check.quantities import quantities_in
from briefroom.evidence.check.terms import terms_of
from briefroom.models import Claim, Source
from briefroom.text.figures import read_figures
from briefroom.text.languages import guess_language

MOST_CLAIMS = 40
NOTE = "Judged by the model; its quote was found in the source."

_PASSAGES = 4
_WHOLE_SOURCE_UP_TO = 2500
_SHORTEST_QUOTE = 15
_LONGEST_QUOTE = 1500


async def second_look(
    claims: Sequence[Claim], sources: Iterable[Source], ask: Callable[[str], Awaitable[str]]
) -> list[Claim]:
    """The same claims in the same order, with new verdicts for cited ones that were unchecked.

    `ask` is called at most once, and what it raises is not caught. A claim that code failed is never reopened.
    """
    by_number = {source.n: source for source in sources}
    doubtful = [
        at
        for at, claim in enumerate(claims)
        if is_doubtful(claim) and claim.sources and by_number.keys() >= set(claim.sources)
    ]
    asked = dict(enumerate(doubtful[:MOST_CLAIMS], 1))
    revised = list(claims)
    if not asked:
        return revised
    reply = await ask(await asyncio.to_thread(_material, [claims[at] for at in asked.values()], by_number))
    for number, verdict, quote in await asyncio.to_thread(_answers, reply):
        if number in asked:
            at = asked.pop(number)
            revised[at] = await asyncio.to_thread(_revised, claims[at], verdict, quote, by_number)
    return revised


def is_doubtful(claim: Claim) -> bool:
    return claim.verdict == "unchecked" and claim.kind in ("fact", "derived")


def _material(claims: list[Claim], sources: dict[int, Source]) -> str:
    indexes = {n: index_of(source) for n, source in sources.items()}
    parts = []
    for number, claim in enumerate(claims, 1):
        lines = [f"Claim {number}: {claim.text}"]
        for n in (n for n in claim.sources if n in indexes):
            lines += [f"Passage of [{n}]: {' '.join(text.split())}" for text in _passages(claim, indexes[n])]
        parts.append("\n".join(lines))
    return "\n\n".join(parts)


def _passages(claim: Claim, index: SourceIndex) -> list[str]:
    """Across languages few words match, so a short source goes whole and a long one adds its opening."""
    text = index.source.text
    if len(text) <= _WHOLE_SOURCE_UP_TO:
        return [text]
    terms = terms_of(claim.text)
    # Where a figure stands under other words than the claim's, only its digits lead there.
    holders = (index.with_number(one) for one in quantities_in(claim.text, None)[:_PASSAGES] if one.digits > 1)
    likeliest = [max(found, key=lambda one: len(terms & one.terms)) for found in holders if found]
    best = [_in_context(one) for one in [*likeliest, *nearest(terms, [index], _PASSAGES)] if one.text]
    is_shown = any(claim.quote in one for one in best)
    quoted = [claim.quote] if claim.quote in text and not is_shown else []
    return list(dict.fromkeys([*quoted, *best, text[: _WHOLE_SOURCE_UP_TO // 4]]))


def _in_context(passage: Excerpt) -> str:
    if table := passage.table:
        return " ".join(dict.fromkeys([*table.captions[:1], table.lines[0], passage.text]))
    return " ".join(one.text for one in passage.neighbours(1)) or passage.text


def _answers(reply: str) -> list[tuple[int, str, str]]:
    import json_repair

    try:
        parsed = json_repair.loads(reply[:100_000])
    except (ValueError, RecursionError):
        return []
    if isinstance(parsed, dict):
        parsed = next((value for value in parsed.values() if isinstance(value, list)), [parsed])
    return [
        (int(item["claim"]), str(item.get("verdict")).lower(), item["quote"])
        for item in (parsed if isinstance(parsed, list) else [])
        if isinstance(item, dict) and re.fullmatch(r"[0-9]{1,4}", str(item.get("claim")))
        if isinstance(item.get("quote"), str)
    ]


def _revised(claim: Claim, verdict: str, quote: str, sources: dict[int, Source]) -> Claim:
    if verdict not in ("supported", "unsupported") or not _SHORTEST_QUOTE <= len(quote.strip()) <= _LONGEST_QUOTE:
        return claim
    pattern = re.compile(r"\s+".join(re.sub("['’\"“”]", "['’\"“”]", re.escape(word)) for word in quote.split()))
    for source in (sources[n] for n in claim.sources if n in sources):
        if (match := pattern.search(source.text)) and (verdict == "unsupported" or _has_the_figures(claim, match[0])):
            changes = {
                "verdict": verdict,
                "checked_by": "model",
                "sources": sorted(claim.sources, key=lambda n: n != source.n),
                "quote": match[0],
                "place": source.place_at(match.start()),
                "reason": ""
                if verdict == "supported"
                else f'The model found that [{source.n}] says: "{match[0][:300]}"',
                "figures": [figure for figure in claim.figures if figure in match[0]],
                "notes": [*claim.notes, NOTE],
            }
            return claim.model_copy(update=changes)
    return claim


def _has_the_figures(claim: Claim, quote: str) -> bool:
    """A model may judge words, but a figure that code did not confirm must stand in its quote, at some scale."""
    quoted = [float(figure.number) for figure in read_figures(quote, guess_language(quote), words=True)]
    scaled = [number * 10**power for number in quoted for power in (0, -2, 3, 6, 9, 12)]
    claimed = quantities_in(claim.text, guess_language(claim.text))
    return claim.reason.startswith(FIGURES_HOLD) or all(any(map(one.allows, scaled)) for one in claimed)

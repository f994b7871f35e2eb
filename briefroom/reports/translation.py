"""Translating Markdown through a model, chunk by chunk, with code checking that nothing but the words changed."""

import asyncio
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from difflib import SequenceMatcher

from briefroom.document.appendix import INTERNAL_USE, PUBLIC_SOURCES, RELEASED
from briefroom.document.inline import REDACTED
from briefroom.document.writing import paragraphs
from briefroom.llm.errors import CutOffError, DeclinedError, ModelError
from briefroom.llm.model import ChatModel
from briefroom.models import InputError
from briefroom.prompts import Prompts
from briefroom.reports.labels import label
from briefroom.reports.localising import localise
from briefroom.text.citations import CITATION, UNVERIFIED
from briefroom.text.dates import read_dates
from briefroom.text.figures import read_figures
from briefroom.text.languages import language_name, text_language
from briefroom.text.patterns import any_of, lazy
from briefroom.text.sentences import split_sentences
from briefroom.text.tables import CELL_BORDER, is_row

MAX_CHARACTERS = 300_000
CHUNK_CHARACTERS = 2500
AT_ONCE = 4
TRIES = 2

_BLOCK = lazy(r"^```.*?^```[^\n]*|[^\n]+(?:\n(?!```)[^\n]*\S[^\n]*)*", re.MULTILINE | re.DOTALL)
_LINK = lazy(r"https?://[^\s<>()]*[^\s<>().,;:!?»”\"']")
_LONGEST_ANNOUNCEMENT = 120
_ANNOUNCEMENT = lazy(r"\A[^\n:#|]{0,80}(?:translat|übersetz|перевод|tradu)[^\n:]{0,40}:\**\s*", re.IGNORECASE)
_KEPT = {
    "citations": CITATION,
    "links": _LINK,
    "marks": lazy(any_of([REDACTED, UNVERIFIED, "INTERNAL", INTERNAL_USE, PUBLIC_SOURCES, RELEASED, "!["])),
}


@dataclass(frozen=True)
class Translation:
    markdown: str
    problems: list[str] = field(default_factory=list)
    """What was left untranslated, and why. Empty only for a whole translation."""


async def translate(markdown: str, language: str, model: ChatModel | None, prompts: Prompts) -> Translation:
    if len(markdown) > MAX_CHARACTERS:
        raise InputError(f"The text is longer than {MAX_CHARACTERS:,} characters, the limit for a translation.")
    original_language = text_language(markdown)
    if not model:
        localised = await asyncio.to_thread(localise, markdown, original_language, language)
        note = "only_localised"
        return Translation(paragraphs(f"> {label(note, language)}", localised) + "\n", [label(note, "en")])
    system = prompts("translation.template", language=language_name(language))
    turns = asyncio.Semaphore(AT_ONCE)
    outage: list[ModelError] = []

    async def translate_chunk(chunk: str) -> tuple[str, str]:
        problem = ""
        for _ in range(TRIES if _has_words(chunk) else 0):
            retry = prompts("translation.retry", problem=problem) if problem else ""
            async with turns:
                try:
                    reply = "" if outage else await model.complete(paragraphs(system, retry), chunk)
                    translated = _unwrapped(reply, chunk)
                except (DeclinedError, CutOffError) as error:
                    problem = str(error).rstrip(".")
                    break
                except ModelError as error:
                    outage.append(error)
                    translated = ""
            if outage and not translated:
                problem = str(outage[0]).rstrip(".")
            elif not (problem := what_changed(chunk, translated, original_language, language)):
                return translated, ""
        return paragraphs(problem and f"> **{label('not_translated', language)}:**", chunk), problem

    await model.connection.prepare()
    size = min(CHUNK_CHARACTERS, model.connection.context_tokens or CHUNK_CHARACTERS)
    done = await asyncio.gather(*map(translate_chunk, chunks(markdown, size // 2 if size < CHUNK_CHARACTERS else size)))
    if outage and all(problem for _, problem in done):
        raise outage[0]
    problems = [f"Part {n} of {len(done)} was left untranslated: {why}." for n, (_, why) in enumerate(done, 1) if why]
    return Translation(paragraphs(*(text for text, _ in done)) + "\n", problems)


def chunks(markdown: str, size: int) -> list[str]:
    """Whole blocks, packed up to `size`. A longer one is cut between lines or sentences; a table or code never is."""
    packed: list[str] = []
    blocks = [match[0] for match in _BLOCK.finditer(markdown) if match[0].strip()]
    for block in (piece for whole in blocks for piece in _pieces(whole, size)):
        has_room = packed and len(packed[-1]) + len(block) < size
        if has_room and not block.startswith("```") and not packed[-1].startswith("```"):
            packed[-1] += f"\n\n{block}"
        else:
            packed.append(block)
    return packed


def what_changed(original: str, translated: str, original_language: str | None, language: str) -> str:
    """Why `translated` cannot stand for `original`; empty if it can."""
    if not translated.strip():
        return "the reply was empty"
    for name, pattern in _KEPT.items():
        before, after = Counter(pattern.findall(original)), Counter(pattern.findall(translated))
        if before != after:
            return f"its {name} changed ({', '.join(list((before - after) + (after - before))[:3])})"
    if _table_shape(original) != _table_shape(translated):
        return "a table lost or gained rows or columns"
    wanted = _figures(original, original_language)
    # A translator may write a figure the new language's way, or leave it as it stood.
    if not any(_figures(translated, reading) == wanted for reading in (language, original_language, None)):
        lost = wanted - _figures(translated, language)
        return f"its figures changed ({', '.join(list(lost)[:3]) or 'one was added'})"
    if swapped := _swapped(original, translated, original_language, language):
        return f"its {swapped} changed places"
    if not 0.2 < len(translated) / len(original) < 5 and len(original) > 200:
        return "its length is far from the original's"
    return _wrong_language(original, translated, original_language, language)


def _wrong_language(original: str, translated: str, original_language: str | None, language: str) -> str:
    written_in = text_language(translated)
    if written_in == language or (text_language(original) or original_language) == language:
        return ""
    before, after = _words(original), _words(translated)
    mostly_names = sum(word.islower() for word in before) < len(before) / 3
    unchanged = len(before) > 2 and SequenceMatcher(None, before, after, autojunk=False).ratio() > 0.9
    items = [line for line in original.splitlines() if line.startswith("- ")]
    is_source_list = all(map(_LINK.search, items)) and any(item.startswith("- [") for item in items)
    if not mostly_names and not is_source_list and (written_in or unchanged):
        return f"it is not in {language_name(language)}"
    return ""


def _swapped(original: str, translated: str, original_language: str | None, language: str) -> str:
    """Clauses may change places in a translation, but their amounts then move with their years and citations."""
    lines = [[line for line in text.splitlines() if line.strip()] for text in (original, translated)]
    for before, after in zip(*lines, strict=True) if len(lines[0]) == len(lines[1]) else [(original, translated)]:
        amounts = _amounts(before, original_language)
        if amounts in (_amounts(after, language), _amounts(after, original_language)):
            if CITATION.findall(before) != CITATION.findall(after):
                return "citations"
            if len(amounts) > 1 and _years(before) != _years(after):
                return "years"
    return ""


def _figures(text: str, language: str | None) -> Counter[str]:
    return Counter([*_years(text), *_amounts(text, language)])


def _years(text: str) -> list[str]:
    return [str(period.year) for period in read_dates(_without_references(text)) if period.year]


def _amounts(text: str, language: str | None) -> list[str]:
    return [
        f"{figure.value.normalize():f}{'%' if figure.kind == 'percent' else ''} {figure.currency or ''}".strip()
        for figure in read_figures(_without_references(text), language)
    ]


def _without_references(text: str) -> str:
    return CITATION.sub(" ", _LINK.sub(" ", text))


def _table_shape(text: str) -> list[int]:
    return [len(CELL_BORDER.findall(line)) for line in text.splitlines() if is_row(line)]


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W\d]{2,}", _LINK.sub(" ", text))


def _has_words(chunk: str) -> bool:
    return not chunk.startswith("```") and bool(_words(chunk))


def _unwrapped(reply: str, original: str) -> str:
    """Without the announcement and the code fence that a model may put around its translation."""
    if ":" not in original[:_LONGEST_ANNOUNCEMENT].partition("\n")[0]:
        reply = _ANNOUNCEMENT.sub("", reply.strip())
    match = re.fullmatch(r"```(?:markdown|md)?\n(.*)\n```", reply.strip(), re.DOTALL)
    return match[1] if match else reply.strip()


def _pieces(block: str, size: int) -> Iterator[str]:
    if len(block) <= size or block.lstrip().startswith(("|", "```")):
        yield block
        return
    items = [item.start() for item in re.finditer(r"^[-*] ", block, re.MULTILINE)]
    starts = items or [start for start, _ in split_sentences(block)]
    position = 0
    for start, end in zip(starts, [*starts[1:], len(block)], strict=False):
        if end - position > size and start > position:
            yield block[position:start].rstrip()
            position = start
    yield block[position:]

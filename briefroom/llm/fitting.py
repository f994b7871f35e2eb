"""Fitting a conversation into a small context. Older results give way first, and the question never does."""

import re
from dataclasses import replace

from briefroom.llm.messages import ModelMessage

CHARACTERS_PER_TOKEN = 3.2
LATEST_WEIGHT = 5
SHORT_RESULT = 200
FOLDED_ARGUMENTS = 300
MOST_CORRECTIONS = 4

_STRUCTURE = re.compile(r"\[\d+\] |</?(?:material|background)>")
_BLOCK_START = re.compile(r"^(?=\[\d+\] |</?material>)", re.MULTILINE)


def estimate_tokens(text: str) -> float:
    """Errs high. Bytes rather than characters, since other scripts cost more tokens."""
    return len(text.encode("utf-8", "replace")) / CHARACTERS_PER_TOKEN


def fit(messages: tuple[ModelMessage, ...], tokens: float) -> tuple[ModelMessage, ...]:
    """`messages` start with the system prompt and the request. Calls and their results are dropped only together."""
    text = "".join(message.text for message in messages)
    budget = int(tokens * len(text) / max(estimate_tokens(text), 1))
    if _size(messages) <= budget:
        return messages
    fitted = _within(messages, budget)
    # What is left may be in a script that costs more tokens than what was cut.
    for _ in range(MOST_CORRECTIONS):
        if (used := sum(estimate_tokens(message.text) for message in fitted)) <= max(tokens, 0):
            break
        budget = int(budget * max(tokens, 0) / used * 0.98)
        fitted = _within(messages, budget)
    return fitted


def _within(messages: tuple[ModelMessage, ...], budget: int) -> tuple[ModelMessage, ...]:
    head, groups = list(messages[:2]), _groups(messages[2:])
    groups = [group if group in groups[-2:] else [_fold_arguments(m) for m in group] for group in groups]
    while len(groups) > 1 and sum(map(_floor, [*head, *_joined(groups)])) > budget * 0.8:
        # A group without evidence, such as an earlier reasoning step, goes before one with it.
        groups.remove(next((group for group in groups[:-1] if not _has_evidence(group)), groups[0]))
    latest = next((group for group in reversed(groups) if _has_evidence(group)), [])
    kept = [*head, *_joined(groups)]
    weights = [LATEST_WEIGHT if message in latest else 1 for message in kept]
    allowances = _share(budget - sum(map(_floor, kept)), [m.size - _floor(m) for m in kept], weights)
    return tuple(_shorten(m, m.size - _floor(m) - extra) for m, extra in zip(kept, allowances, strict=True))


def shorten_text(text: str, length: int) -> str:
    """Cuts each source's passages evenly, so that every source keeps its line and its best passage."""
    if len(text) <= length:
        return text
    blocks = [block for block in _BLOCK_START.split(text) if block]
    floors = [min(len(block.partition("\n")[0]) + 1, 90) if _STRUCTURE.match(block) else 0 for block in blocks]
    while len(blocks) > 3 and sum(floors) > length / 2:
        del blocks[-2], floors[-2]
    wants = [len(block) - floor for block, floor in zip(blocks, floors, strict=True)]
    extras = _share(length - sum(floors), wants, [1] * len(blocks))
    return "".join(_clip(block, floor + extra) for block, floor, extra in zip(blocks, floors, extras, strict=True))


def _clip(block: str, length: int) -> str:
    if len(block) <= length:
        return block
    # Ending between words keeps a figure from being cut into another one.
    return block[: max(length - 2, 0)].rpartition(" ")[0] + "…\n" if length > 2 else ""


def _share(total: int, wants: list[int], weights: list[int]) -> list[int]:
    """Splits `total` by weight; what one does not need goes to the others."""
    shares, total, weight_left = [0] * len(wants), max(total, 0), sum(weights)
    for index in sorted(range(len(wants)), key=lambda index: wants[index] / weights[index]):
        shares[index] = min(wants[index], total * weights[index] // weight_left)
        total, weight_left = total - shares[index], weight_left - weights[index]
    return shares


def _floor(message: ModelMessage) -> int:
    """The size below which a message is not shortened."""
    if message.role == "tool":
        return message.size - max(len(message.text) - SHORT_RESULT, 0)
    return message.size - (len(message.text) - message.kept_tail if message.kept_tail else 0)


def _shorten(message: ModelMessage, excess: int) -> ModelMessage:
    if excess <= 0:
        return message
    cut = len(message.text) - message.kept_tail
    return replace(message, text=shorten_text(message.text[:cut], cut - excess) + message.text[cut:])


def _fold_arguments(message: ModelMessage) -> ModelMessage:
    calls = [
        c if len(c.arguments) <= FOLDED_ARGUMENTS else c.model_copy(update={"arguments": "{}"}) for c in message.calls
    ]
    return replace(message, calls=tuple(calls))


def _groups(messages: tuple[ModelMessage, ...]) -> list[list[ModelMessage]]:
    groups: list[list[ModelMessage]] = []
    for message in messages:
        if message.role == "assistant" or not groups:
            groups.append([])
        groups[-1].append(message)
    return groups


def _has_evidence(group: list[ModelMessage]) -> bool:
    return any(message.role == "tool" and len(message.text) > 20 for message in group)


def _joined(groups: list[list[ModelMessage]]) -> list[ModelMessage]:
    return [message for group in groups for message in group]


def _size(messages: tuple[ModelMessage, ...]) -> int:
    return sum(message.size for message in messages)

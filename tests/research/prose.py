"""Seeded text that sounds like business and says nothing."""

import random

_WHO = ["The company", "Management", "The wider industry", "Each division", "A typical customer", "The board"]
_DOES = ["keeps reviewing", "often discusses", "has thought about", "aims to improve", "talks openly about", "values"]
_WHAT = ["its culture", "supplier relations", "long-term priorities", "product quality", "market trends", "its brand"]
_HOW = ["with care", "in many regions", "as conditions change", "together with partners", "over time", "step by step"]


def filler(characters, seed=0, subject="The firm"):
    dice = random.Random(seed)
    paragraphs = []
    while characters > 0:
        sentences = (" ".join(map(dice.choice, ([*_WHO, subject], _DOES, _WHAT, _HOW))) + "." for _ in range(6))
        paragraphs.append(" ".join(sentences))
        characters -= len(paragraphs[-1]) + 2
    return "\n\n".join(paragraphs)

"""How the guard's time grows with the text and with the list of terms: python benchmarks/privacy.py"""

import random
import string
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

from briefroom.privacy.masking import Masker
from briefroom.privacy.private_parts import find_private_parts
from briefroom.privacy.redaction import redact
from briefroom.privacy.term_index import TermIndex
from briefroom.settings import Settings
from briefroom.store.database import close_databases
from briefroom.task import Task

PROSE = "Net sales rose 4% to $391,035 million in fiscal 2024, driven by Services and by demand in Europe [1].\n"
SECRETS = "Ms. Okafor of Globex (jo@example.com, +44 20 7946 0958) leads Project Bluefin.\n"
AWKWARD = ["a", "1", "1 ", "1234 ", "A ", "Aa ", "a@", "a.", "%41", "\\", "Mr. ", "Project ", "[1]", "ab:", " "]
AWKWARD += ["phone,", "password,a1b2\n", "| Phone | 1 |\n", 'tel;"\n', "pin  "]


def seconds(work: Callable[[], object]) -> float:
    started = time.process_time()
    work()
    return time.process_time() - started


def repeated(unit: str, size: int) -> str:
    return unit * (size // len(unit))


def clean(text: str) -> None:
    redact(text, terms=["Globex", "a a a b"])
    find_private_parts(f"{text}\n- [1] notes · INTERNAL")


def growth_with_text() -> None:
    small, large = (seconds(partial(clean, repeated(PROSE * 50 + SECRETS, size))) for size in (10**6, 10**7))
    print(f"1 MB: {small:.1f} s; 10 MB: {large:.1f} s ({large / small:.1f} times as long)")
    ratios = {
        unit: seconds(partial(clean, repeated(unit, 200_000))) / seconds(partial(clean, repeated(unit, 20_000)))
        for unit in AWKWARD
    }
    worst = max(ratios, key=ratios.__getitem__)
    print(f"Ten times the text, worst of {len(ratios)} awkward inputs ({worst!r}): {ratios[worst]:.1f} times as long")


def growth_with_terms() -> None:
    chance = random.Random(1)
    terms = ["".join(chance.choices(string.ascii_lowercase, k=12)) for _ in range(300_000)]
    text = repeated(PROSE, 10**6)
    few, many = TermIndex(terms[:10]), TermIndex()
    building = seconds(lambda: many.add(terms, "term"))
    ratio = seconds(lambda: list(many.find(text))) / seconds(lambda: list(few.find(text)))
    print(f"Matching 300,000 terms against 10: {ratio:.1f} times as long; building their index: {building:.1f} s")


def repeated_masking() -> None:
    with tempfile.TemporaryDirectory() as home:
        masker = Masker(Task(Settings(home=Path(home))))
        masker.mask_all([SECRETS])
        conversation = [f"{turn} {PROSE * 50}{SECRETS}" for turn in range(40)]
        first = seconds(lambda: masker.mask_all(conversation))
        again = seconds(lambda: masker.mask_all([*conversation, PROSE * 50]))
        close_databases()
    print(f"Masking 40 messages again, with one more: {again / first:.0%} of the first time")


if __name__ == "__main__":
    growth_with_text()
    growth_with_terms()
    repeated_masking()

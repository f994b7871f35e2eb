"""CPU time of checking a deck against filings that are already read: python benchmarks/tie_out.py COMPANY

The company is looked up as the settings say. The decks are generated from its facts, with one figure in ten changed.
"""

import asyncio
import io
import sys
import time
from itertools import cycle

import pptx
from pptx.util import Inches

from briefroom.finance.listing import metric_name
from briefroom.models import Document, Fact
from briefroom.readers.slides import read_slides
from briefroom.review.tie_out import check_document_against, filings_of
from briefroom.settings import load_settings
from briefroom.task import Task
from briefroom.text.figures import write_amount

LINES_A_SLIDE = 8


def deck_of(facts: list[Fact], count: int) -> bytes:
    deck, lines = pptx.Presentation(), enumerate(cycle(facts))
    for number in range(count):
        shapes = deck.slides.add_slide(deck.slide_layouts[5]).shapes
        shapes.title.text = f"Findings, part {number + 1}"
        for row in range(LINES_A_SLIDE):
            at, fact = next(lines)
            amount = write_amount(fact.value * (1 if at % 10 else 2), fact.currency)
            box = shapes.add_textbox(Inches(1), Inches(1.5 + row * 0.6), Inches(8), Inches(0.5))
            box.text = f"{metric_name(fact.metric)} was {amount} in {fact.period.label}."
    deck.save(saved := io.BytesIO())
    return saved.getvalue()


def main(company: str) -> None:
    filings = asyncio.run(filings_of(Task(load_settings()), [company]))
    facts = [fact for filing in filings for fact in filing.facts if fact.unit == fact.currency and not fact.segment]
    for count in (60, 240):
        data, started = deck_of(facts, count), time.process_time()
        content = read_slides(data)
        document = Document(title="deck", url="deck", text=content.text, kind="file", places=content.places)
        claims, _ = check_document_against(document, filings)
        failed = sum(claim.is_open for claim in claims)
        print(f"{count} slides: {time.process_time() - started:.1f} s for {len(claims)} claims, of which {failed} fail")


if __name__ == "__main__":
    main(sys.argv[1])

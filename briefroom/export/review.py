"""The review as a last section of an export: each claim with its verdict, and the reasons and workings behind it."""

import re
from collections import Counter
from typing import get_args

from briefroom.document.appendix import INTERNAL_USE
from briefroom.document.inline import TextSpan
from briefroom.export.layout import Element, Heading, Layout, Paragraph, Table, clipped, printable
from briefroom.export.theme import word
from briefroom.models import Claim, InputError, Verdict
from briefroom.text.citations import CITATION, cited_numbers, write_citations

_ORDER = ("unsupported", "unchecked", "supported")
_LONGEST_TEXT = 400


def add_review(document: Layout, *, in_full: bool) -> None:
    """An appendix has the claims that need a look or have a working. In full, it has all, each with its quote."""
    claims, language = document.evidence.claims, document.language
    if not claims:
        raise InputError("This document has no review: only one that a task checked has.")
    counts = Counter(claim.standing for claim in claims)
    standings = [*get_args(Verdict), *["accepted"] * bool(counts["accepted"])]
    tally = " · ".join(f"{word(verdict, language)}: {counts[verdict]}" for verdict in standings)
    blocks: list[Element] = [Heading(1, [TextSpan(word("review", language))]), Paragraph([TextSpan(tally)])]
    listed = sorted(
        (claim for claim in claims if in_full or _belongs_in_appendix(claim)), key=lambda c: _ORDER.index(c.verdict)
    )
    keys = ["claim", "verdict", "reason", "source", *(["quote", "place"] if in_full else [])]
    rows = [[[TextSpan(printable(text))] for text in _cells(claim, document)[: len(keys)]] for claim in listed]
    if rows:
        blocks.append(
            Table([[TextSpan(word(key, language))] for key in keys], rows, ["left"] * len(keys), is_text=True)
        )
    end = len(document.blocks) - bool(document.footer)
    document.blocks[end:end] = blocks
    named = {n for claim in listed for n in [*claim.sources, *cited_numbers(_reasons(claim))]}
    if any(source.internal for n, source in document.evidence.sources.items() if n in named):
        document.classification = INTERNAL_USE


def _belongs_in_appendix(claim: Claim) -> bool:
    """A ratio that code worked out has its formula as a note, which would only fill the page."""
    return claim.verdict != "supported" or (bool(claim.notes) and claim.checked_by != "look-up")


def _reasons(claim: Claim) -> str:
    return "\n".join(filter(None, [claim.reason, *claim.notes]))


def _cells(claim: Claim, document: Layout) -> list[str]:
    def as_exported(mark: re.Match[str]) -> str:
        """A source that the document does not list has no number there, and goes by its title."""
        known, numbers = document.evidence.sources, document.numbering
        names = (numbers.get(n) or (clipped(known[n].title, 80) if n in known else "?") for n in cited_numbers(mark[0]))
        return "".join(f"[{name}]" for name in names)

    reasons, sources = (CITATION.sub(as_exported, text) for text in (_reasons(claim), write_citations(claim.sources)))
    verdict = word(claim.standing, document.language)
    return [clipped(claim.text, _LONGEST_TEXT), verdict, reasons, sources, claim.quote, claim.place]

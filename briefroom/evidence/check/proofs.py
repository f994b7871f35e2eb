"""The outcome of testing one part of a claim, such as an office, a trend or a rank."""

from dataclasses import dataclass

from briefroom.evidence.check.language.terms import Terms
from briefroom.evidence.check.lookup.index import Spot


@dataclass(frozen=True, slots=True)
class Proof:
    spots: tuple[Spot, ...]
    fault: str = ""
    is_sure: bool = True
    """A fault that is not sure leaves the claim unchecked."""
    by_figures: bool = False
    """It rests on figures, so it counts against a claim that cites nothing too."""
    terms: Terms = frozenset()
    """The claim's words that it bears out, although the passages lack them: "largest"."""

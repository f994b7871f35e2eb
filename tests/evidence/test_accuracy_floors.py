"""The claim check on public data must not fall below what it has reached."""

import pytest

from briefroom import check_claims
from evals.claims import PUBLIC_SETS, verdict_of

# The least share of true claims supported, the largest of false ones supported, and the least of false ones marked.
FLOORS = {"figures": (1.0, 0.0, 1.0), "tatqa": (0.66, 0.0, 0.45), "findver": (0.05, 0.1, 0.4)}


@pytest.mark.parametrize("name", FLOORS)
def test_floor(shared, name):
    examples = list(PUBLIC_SETS[name](shared / "data"))
    verdicts = [(e.true, verdict_of(check_claims(e.text, e.sources))) for e in examples]
    true, false = ([verdict for is_true, verdict in verdicts if is_true is side] for side in (True, False))
    assert true.count("supported") / len(true) >= FLOORS[name][0]
    assert false.count("supported") / len(false) <= FLOORS[name][1]
    assert false.count("unsupported") / len(false) >= FLOORS[name][2]

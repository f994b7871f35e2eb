"""The claim check on public data must not fall below what it has reached."""

import pytest

from briefroom import check_claims
from evals.claims import PUBLIC_SETS, verdict_of

# The least share of true claims that are supported, and the largest share of false ones.
FLOORS = {"figures": (1.0, 0.0), "tatqa": (0.63, 0.008), "findver": (0.0, 0.1)}


@pytest.mark.parametrize("name", FLOORS)
def test_floor(shared, name):
    examples = list(PUBLIC_SETS[name](shared / "data"))
    passed = [(e.true, verdict_of(check_claims(e.text, e.sources)) == "supported") for e in examples]
    true, false = ([supported for is_true, supported in passed if is_true is side] for side in (True, False))
    assert sum(true) / len(true) >= FLOORS[name][0]
    assert sum(false) / len(false) <= FLOORS[name][1]

"""The claim check: every figure, quotation and citation of a text is compared with its source, by code alone.

`document` finds a text's `statements`, and the `judge` reads each as an `assertion` and tries it by `claim_rules` and
`figure_rules`. Claims and sources are read alike, by `clauses` and `tables`, into `quantities` with their `terms` and
`periods`. The rules look these up in a source's `index` through `matching`, `formulas`, `sums`, `causes` and `wording`.
"""

from briefroom.evidence.check.document import Checked, check_document
from briefroom.evidence.check.own_text import check_claims

__all__ = ["Checked", "check_claims", "check_document"]

"""The claim check: every figure, quotation and citation of a text is compared with its source, by code alone.

`document` finds the `statements` of a text and has the `judge` weigh each. `reading` and `tables` turn claims and
sources alike into figures with their words and times, `lookup` leads from a claim to a source's passages, and `amounts`
and `wording` compare the two.
"""

from briefroom.evidence.check.document import Checked, check_claims, check_document

__all__ = ["Checked", "check_claims", "check_document"]

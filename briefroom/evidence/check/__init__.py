"""The claim check: every figure, quotation and citation of a text is compared with its source, by code alone."""

from briefroom.evidence.check.document import Checked, check_claims, check_document

__all__ = ["Checked", "check_claims", "check_document"]

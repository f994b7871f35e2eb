"""Finds the tables of a source, and reads them by row and column."""

from briefroom.evidence.check.tables.table import SourceTable

__all__ = ["SourceTable"]

"""Finds the tables of a source, and reads them by row and column."""

from briefroom.evidence.check.tables.table import Table

__all__ = ["Table"]

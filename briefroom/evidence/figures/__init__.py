"""Quantities and dates, read and written in English, German, Russian, French and Spanish."""

from briefroom.evidence.figures.dates import Period, read_periods
from briefroom.evidence.figures.reading import Figure, read_figures
from briefroom.evidence.figures.writing import write_amount, write_number, write_percent

__all__ = ["Figure", "Period", "read_figures", "read_periods", "write_amount", "write_number", "write_percent"]

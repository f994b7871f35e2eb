"""Tests the words of a claim: coverage, names, dates, quotations and negation."""

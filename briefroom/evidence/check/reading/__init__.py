"""Reads a sentence into figures, each with what it measures and when."""

"""Tying out a user's own document, settling open claims, and choosing what a client sees."""

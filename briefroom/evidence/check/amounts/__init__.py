"""Tests the figures of a claim: stated ones, derived ones, trends and ranks."""

"""Scoring each tool, or the whole agent, from 0 to 1 on a set of cases."""

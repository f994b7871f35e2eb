"""Leads from a claim to the passages of a source."""

"""Briefing a list of companies."""

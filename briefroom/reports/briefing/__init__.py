"""The company briefing."""

from briefroom.reports.briefing.writing import search_queries, write_briefing

__all__ = ["search_queries", "write_briefing"]

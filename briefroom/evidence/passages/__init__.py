"""The passages of whole sources that best answer a query, within a budget."""

from briefroom.evidence.passages.selection import best_passages, choose_passages

__all__ = ["best_passages", "choose_passages"]

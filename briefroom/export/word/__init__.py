"""DOCX, with real headings, lists and tables, in Briefroom's look or on a firm's template."""

from briefroom.export.word.writing import write_word

__all__ = ["write_word"]

"""PPTX: a short deck of editable text, tables and native charts, in Briefroom's look or on a firm's template."""

from briefroom.export.slides.writing import write_slides

__all__ = ["write_slides"]

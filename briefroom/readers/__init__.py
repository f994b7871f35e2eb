"""HTML, PDF, office and text files to text."""

from briefroom.readers.reading import read

__all__ = ["read"]

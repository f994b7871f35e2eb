"""WordprocessingML that python-docx has no call for. Word insists on the schema's order of children."""

from typing import Any

from docx.oxml import OxmlElement
from docx.oxml.ns import qn


def element(tag: str, /, *children: Any, **attributes: object) -> Any:
    """Children that are None or False are left out."""
    made = OxmlElement(f"w:{tag}", {qn(f"w:{key}"): str(value) for key, value in attributes.items()})
    made.extend(child for child in children if child is not None and child is not False)
    return made


def border(side: str, colour: str, *, eighths: int = 4, space: int = 0) -> Any:
    return element(side, val="single", sz=eighths, space=space, color=colour)


def shading(colour: str) -> Any:
    return element("shd", val="clear", color="auto", fill=colour)

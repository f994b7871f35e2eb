"""What a parser gives, and the pieces that every parser builds it from."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from datetime import date

from briefroom.document.writing import table
from briefroom.models import Place
from briefroom.text.patterns import lazy
from briefroom.text.words import RAISED_DIGIT

RECOGNISED = "(Recognised text: this page is a picture, so a letter or digit may have been misread.)"
SCANNED_PAGE = "(This page is a picture with no text.)"
DAMAGED_PAGE = "(This page is damaged, and could not be read.)"
GARBLED_PAGE = "(The fonts of this page do not say which letters they draw, so it could not be read.)"
UNREAD_PAGES = (SCANNED_PAGE, DAMAGED_PAGE, GARBLED_PAGE)

_UNPRINTABLE = lazy("[\x00-\x08\x0e-\x1f\x7f\xad\u200b\ufeff\ufffe\uffff\ud800-\udfff]")
_COLOUR_CODE = lazy(r"\x1b\[[\d;]{0,20}m")
_LINE_END = lazy(r"\r\r?\n|\r|\f|\v")
_RAISED = str.maketrans("0123456789-−,", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁻˒")
_MARK_OR_POWER = lazy(r"\s*[-−]?[0-9][0-9,\s]{0,12}")
_MARK_BEFORE_A_SCALE = lazy(
    r"([⁰¹²³⁴-⁹˒](?<=[0-9].)[⁰¹²³⁴-⁹˒]{0,11})( ?%| (?:thousand|[mb]illion|trillion|bn)\b| M(?:io|rd)\.)"
)
# Units such as m² and km² are shorter.
_MARK_ON_A_WORD = lazy(r"[⁰¹²³⁴-⁹](?<=(?:[A-Za-zÀ-я]{3}|.bn|.[0-9][BM]).)")
_YEAR_OR_DATE = lazy(r"(?:\d\d?\.\d\d?\.)?(?:19|20)\d\d[⁰¹²³⁴-⁹]?")
_HEADING = lazy(r"^#{1,6} +(.{1,120})$", re.M)


@dataclass
class Content:
    text: str
    title: str = ""
    published: date | None = None
    places: list[Place] = field(default_factory=list)

    @classmethod
    def of_parts(cls, parts: Iterable[tuple[str, str]], title: str = "") -> "Content":
        """From (label, text) pairs, such as the pages of a PDF."""
        texts, places, offset = [], [], 0
        for label, text in parts:
            texts.append(clean(text).strip())
            places.append(Place(offset=offset, label=label))
            offset += len(texts[-1]) + 2
        return cls("\n\n".join(texts), title, places=places)

    @classmethod
    def of_markdown(cls, text: str, title: str = "") -> "Content":
        """Each heading starts a place."""
        headings = list(_HEADING.finditer(text))
        places = [Place(offset=heading.start(), label=f"section “{heading[1].strip()}”") for heading in headings]
        return cls(text, title or (headings[0][1] if headings else ""), places=places)


def clean(text: str) -> str:
    """With plain line ends, nothing unprintable, and footnote marks set apart from words and figures."""
    if RAISED_DIGIT.search(text):
        text = _MARK_ON_A_WORD.sub(r" \g<0>", _MARK_BEFORE_A_SCALE.sub(r"\2\1", text))
    return _UNPRINTABLE.sub("", _LINE_END.sub("\n", _COLOUR_CODE.sub("", text)))


def raised(text: str) -> str:
    """What is set as a superscript. A footnote's mark or a power must not become the last digit of a figure."""
    return text.translate(_RAISED) if _MARK_OR_POWER.fullmatch(text) else text


def pipe_table(rows: Sequence[Sequence[str]], *, headless: bool = False) -> str:
    """A Markdown table without empty rows and columns. The first row is its header, unless it has none."""
    cells = [[" ".join(cell.split()).replace("|", "\\|") for cell in row] for row in rows]
    cells = [row for row in cells if any(row)]
    used = sorted({index for row in cells for index, cell in enumerate(row) if cell})
    if len(used) < 2 or len(cells) < 2:
        return "\n".join(" ".join(filter(None, row)) for row in cells)
    cells = [[], *cells] if headless else cells
    padded = ([row[index] if index < len(row) else "" for index in used] for row in cells)
    return table(next(padded), padded)


def is_label(cell: str) -> bool:
    """True for words, years and dates, which headers are made of; False for other numbers."""
    digits = cell.strip(" $€£¥%()+-−").replace(",", "").replace(".", "").replace(" ", "")
    return not digits.isdigit() or bool(_YEAR_OR_DATE.fullmatch(cell.strip()))

"""What goes on the pages of a DOCX or PDF: the document's blocks, with tables that fit and a chart below each."""

from collections.abc import Iterator
from dataclasses import dataclass

from briefroom.export.charts import Chart, charts
from briefroom.export.layout import Element, Heading, Layout, LayoutSection, Table
from briefroom.export.wide_tables import narrowed

SMALLEST_TABLE_FONT = 7


@dataclass(frozen=True)
class Quadrants:
    """The four sections of a SWOT, set two by two."""

    sections: list[LayoutSection]


@dataclass(frozen=True)
class Density:
    """How tightly a document is set."""

    font: float = 1
    """The part of the usual size that all text takes."""
    is_compact: bool = False
    """Narrower margins, less space around headings, and lower charts."""
    has_charts: bool = True

    @property
    def margin_mm(self) -> int:
        return 17 if self.is_compact else 22


# In the order in which they are tried, until a document fits the pages that it names.
DENSITIES = (
    Density(),
    Density(1, True),
    Density(0.95, True),
    Density(0.9, True),
    Density(0.9, True, False),
    Density(0.85, True, False),
)


def page_blocks(document: Layout, width: float, density: Density) -> Iterator[Element | Chart | Quadrants]:
    """`width` is that of the text, in points."""
    drawn = (
        {id(chart.table): chart for chart in charts(document)} if density.has_charts and not document.is_email else {}
    )
    swot = document.swot_sections()
    headings, inside = [id(section.spans) for section in swot], {id(one) for section in swot for one in section.blocks}
    for block in document.blocks:
        if isinstance(block, Heading) and id(block.spans) in headings:
            yield from [Quadrants(swot)] if id(block.spans) == headings[0] else []
        elif id(block) not in inside:
            yield from narrowed(block, width / SMALLEST_TABLE_FONT) if isinstance(block, Table) else [block]
        if id(block) in drawn:
            yield drawn[id(block)]

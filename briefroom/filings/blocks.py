"""A report as headings, paragraphs and table rows."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from briefroom.text.tables import is_rule, split_row


class FilingBlock(NamedTuple):
    kind: Literal["heading", "text", "row"]
    text: str
    stressed: str = ""
    """The opening words that are set in bold or italics, as the heading of a risk factor is."""
    prominence: float = 0
    """Of a heading: the larger and bolder, the higher. Plain text has none."""
    in_contents: bool = False
    """The table of contents links to it."""
    opens_table: bool = False

    @property
    def cells(self) -> list[str]:
        """The filled cells of a row. Any other block is one cell."""
        if self.kind != "row":
            return [self.text]
        return [] if is_rule(self.text) else list(filter(None, split_row(self.text)))


def as_text(blocks: Iterable[FilingBlock]) -> str:
    pieces, previous = [], "text"
    for block in blocks:
        goes_on = previous == block.kind == "row" and not block.opens_table
        pieces += ["\n" if goes_on else "\n\n", block.text]
        previous = block.kind
    return "".join(pieces[1:])

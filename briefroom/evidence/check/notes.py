"""What the check has to add about a supported figure."""

from dataclasses import dataclass
from datetime import date

from briefroom.evidence.check.lookup.index import Found


@dataclass(frozen=True)
class Reading:
    """A figure as one source gives it."""

    n: int
    value: str
    period: str
    published: date | None
    retrieved: date

    @classmethod
    def of(cls, found: Found) -> "Reading":
        source, mention = found.spot.index.source, found.mention
        return cls(source.n, mention.written, str(mention.when), source.published, source.retrieved)

    def __str__(self) -> str:
        dated = f"published {self.published}" if self.published else f"read {self.retrieved}"
        return f"[{self.n}] ({dated}) gives {self.value} for {self.period}"


@dataclass(frozen=True)
class Working:
    """The sum behind a derived figure."""

    sum: str
    sources: tuple[int, ...]

    def __str__(self) -> str:
        return self.sum


@dataclass(frozen=True)
class Agreement:
    figure: str
    measure: str
    year: int
    n: int
    others: tuple[int, ...]

    def __str__(self) -> str:
        return f"Agreement: the same figure is in {', '.join(f'[{n}]' for n in self.others)}."


@dataclass(frozen=True)
class Conflict:
    cited: Reading
    other: Reading

    def __str__(self) -> str:
        return f"Conflict: {self.cited}, but {self.other}."


@dataclass(frozen=True)
class Stale:
    cited: Reading
    year: int
    newer: Reading | None = None

    def __str__(self) -> str:
        newer = f"; [{self.newer.n}] gives {self.newer.value} for {self.newer.period}" if self.newer else ""
        return f"Stale: this figure is from {self.year}{newer}."


Note = Working | Agreement | Conflict | Stale

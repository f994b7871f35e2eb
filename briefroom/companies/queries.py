"""A request for a company's figures, and the facts that answer it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from briefroom.companies.profile import SHOWN_YEARS, CompanyProfile, Results
from briefroom.finance.catalogue import known_metric, metrics
from briefroom.finance.selection import PeriodSelection, read_selection
from briefroom.finance.statements import Segment
from briefroom.models import Document, Fact
from briefroom.text.words import STOP_WORDS, words

DEFAULT_QUARTERS = 8
_LINES_OF_A_STATEMENT = 6


@dataclass(frozen=True)
class Query:
    metrics: tuple[str, ...] = ()
    """Keys of the catalogue. With none, all are meant."""
    selection: PeriodSelection = field(default_factory=PeriodSelection)
    segments: bool = False
    segment: str = ""
    """Words from one part's name, or an axis. With none, all parts are meant."""

    @classmethod
    def of(
        cls,
        names: Sequence[str] | None,
        period: str | None,
        last: int | None = None,
        segments: bool | None = None,
        segment: str | None = None,
    ) -> "Query":
        """From arguments as a user or a model gives them."""
        keys = tuple(dict.fromkeys(known_metric(name).key for name in names or ()))
        return cls(keys, read_selection(period, last), bool(segments or segment), segment or "")

    @property
    def keys(self) -> tuple[str, ...]:
        return self.metrics or tuple(metrics())

    def periods(self, profile: CompanyProfile) -> list[Results]:
        return self._chosen(profile.results(self.selection.kind))

    def segment_periods(self, profile: CompanyProfile) -> list[Results]:
        return self._chosen(profile.segment_results(self.selection.kind)) if self.segments else []

    def parts(self, results: Results) -> list[Segment]:
        known, asked = results.segments(), set(words(self.segment)) - STOP_WORDS
        if self.segment == "segments":
            return results.segments("business") or results.lines_of_business()
        on_axis = [part for part in known if part[0] == self.segment]
        named = [part for part in known if asked <= set(words(part[1]))]
        exactly = [part for part in named if set(words(part[1])) - STOP_WORDS == asked]
        # A segment may be listed as a product too.
        return on_axis or exactly[:1] or named

    def facts(self, profile: CompanyProfile) -> list[tuple[Fact, Document]]:
        """Period by period, oldest first: the whole company's, then its segments'."""
        cells: list[tuple[Results, Segment | None]] = [(one, None) for one in self.periods(profile)]
        cells += [(one, part) for one in self.segment_periods(profile) for part in self.parts(one)]
        found = ((one.get(key, part), one.source) for one, part in cells for key in self.keys)
        return [(fact, source) for fact, source in found if fact]

    def shortfalls(self, profile: CompanyProfile) -> Iterator[str]:
        """What was asked for and cannot be given, and why."""
        periods, known = self.periods(profile), profile.results(self.selection.kind)
        if not periods:
            kind = {"year": "yearly", "quarter": "quarterly"}.get(self.selection.kind, "twelve-month")
            span = f" They run from {known[0].period.label} to {known[-1].period.label}." if known else ""
            wanted = f"for {self.selection} " if known else ""
            yield f"No {kind} figures {wanted}were found for {profile.name}".rstrip(".") + f".{span}"
            return
        if len(periods) < (self.selection.last or 0):
            yield f"Only {len(periods)} of the {self.selection.last} periods were found."
        parts = self.segment_periods(profile)
        # Whoever asks for a whole statement does not miss the lines of other industries.
        is_whole_statement = len(self.metrics) >= _LINES_OF_A_STATEMENT
        for key in (key for key in self.metrics if not is_whole_statement or metrics()[key].suits(periods[-1].sector)):
            lacking = [one.period.label for one in periods if not one.get(key)]
            if lacking and not any(one.get(key, part) for one in parts for part in self.parts(one)):
                yield _why_absent(key, profile.name, periods[-1], lacking if len(lacking) < len(periods) else [])
        if parts and not self.parts(parts[-1]):
            known_parts = ", ".join(dict.fromkeys(name for _, name in parts[-1].segments()))
            yield f"{profile.name} reports no part named {self.segment[:60]}. Its parts are: {known_parts}."
        if self.segments and not parts:
            with_parts = ", ".join(one.period.label for one in profile.segment_results())
            only = f" They are known for {with_parts}, from the annual report." if with_parts else ""
            yield f"No segments of {profile.name} were found for this period.{only}"

    def _chosen(self, known: list[Results]) -> list[Results]:
        default = DEFAULT_QUARTERS if self.selection.kind == "quarter" else SHOWN_YEARS
        chosen = self.selection.choose([one.period for one in known], default)
        return [one for one in known if one.period in chosen]


def _why_absent(key: str, company: str, latest: Results, labels: list[str]) -> str:
    metric = metrics()[key]
    if metric.only_for and not metric.suits(latest.sector):
        return f"{metric.name()} is a line of {metric.only_for[0].replace('reit', 'REIT')}s, and {company} is not one."
    if not metric.suits(latest.sector):
        kind = {"bank": "a bank", "insurer": "an insurer"}.get(latest.sector, "a REIT")
        return f"{metric.name()} means nothing for {kind} such as {company}".rstrip(".") + "."
    if metric.yearly and latest.period.kind == "quarter":
        return f"{metric.name()} is given only for years and trailing twelve months."
    when = f" for {', '.join(labels)}" if labels else ""
    why = (
        "its inputs are not filed, or the result would be meaningless" if metric.group == "ratio" else "it is not filed"
    )
    if latest.source.kind == "file":
        why = why.replace("is not filed", "was not read from the file").replace("are not filed", "were not read")
    return f"{metric.name()} of {company} is not given{when}: {why}."

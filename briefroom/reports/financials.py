"""Tables of a company's facts: metrics by period, and revenue and profit by segment."""

from collections.abc import Sequence
from itertools import pairwise

from briefroom.companies.profile import HEADLINE, Results
from briefroom.document.writing import escape, paragraphs, table
from briefroom.finance.statements import Segment, months_between
from briefroom.models import Axis
from briefroom.reports.wording import Wording

_AXIS_HEADINGS: dict[Axis, str] = {"business": "segment", "product": "line_of_business", "geography": "region"}


def metric_table(
    wording: Wording, periods: Sequence[Results], keys: Sequence[str], segments: Sequence[Segment | None] = (None,)
) -> str:
    """A row for each metric that is known, and a column for each period, oldest first."""
    rows = []
    for segment in segments:
        for key in keys:
            facts = [(one, one.get(key, segment)) for one in periods]
            name = wording.metric(key)
            cells = [wording.figure(fact, one.source) for one, fact in facts]
            if cited := "".join(dict.fromkeys(wording.cite(one.source) for one, fact in facts if fact)):
                rows.append([f"{escape(segment[1])}: {name}" if segment else name, *cells, cited])
    header = [wording.label("item"), *map(wording.column, periods), _source_heading(wording, periods)]
    return table(header, rows, figures=range(1, len(periods) + 1)) if rows else ""


def segment_table(wording: Wording, results: Results, segments: Sequence[Segment]) -> str:
    """The parts along one axis, and by how much they miss the total."""
    if not segments:
        return ""
    axis = segments[0][0]
    keys = [key for key in results.segment_metrics(axis) if any(results.get(key, part) for part in segments)]
    listed = parts_table(wording, results, segments, keys, wording.column(results))
    return paragraphs(listed, remainder(wording, results, axis))


def parts_table(wording: Wording, results: Results, parts: Sequence[Segment], keys: Sequence[str], period: str) -> str:
    """A row for each part, and a column for each metric. `period` goes into the first metric's heading."""
    source, (first, *others) = results.source, map(wording.metric, keys)
    header = [wording.label(_AXIS_HEADINGS[parts[0][0]]), f"{first}, {period}", *others, wording.label("source")]
    rows = [
        [escape(part[1]), *(wording.figure(results.get(key, part), source) for key in keys), wording.cite(source)]
        for part in parts
    ]
    return table(header, rows, figures=range(1, len(keys) + 1))


def remainder(wording: Wording, results: Results, axis: Axis) -> str:
    if not (left := results.accounts.statements.unallocated(results.period, axis)):
        return ""
    key = "parts_under_total" if left.value > 0 else "parts_over_total"
    sentence = wording.label(key, amount=wording.figure(left, results.source, absolute=True))
    return f"{wording.cited(sentence, results.source)}."


def series_notes(wording: Wording, periods: Sequence[Results]) -> str:
    """Where a restatement or a new year end breaks the series."""
    notes = []
    for before, one in pairwise(periods):
        facts = list(filter(None, map(one.get, HEADLINE)))
        if restated := next((fact for fact in facts if fact.breaks_series), None):
            name = wording.metric(restated.metric)
            notes.append((wording.label("note_restated", item=name, period=one.period.label), restated, one.source))
        if facts and one.accounts is before.accounts and (span := months_between(before.period, one.period)):
            first, last = map(wording.date, span)
            notes.append((wording.label("note_year_end", first=first, last=last), facts[0], one.source))
    return " ".join(
        f"{wording.from_fact(note.rstrip('.'), fact, source)} {wording.cite(source)}." for note, fact, source in notes
    )


def _source_heading(wording: Wording, periods: Sequence[Results]) -> str:
    kind = next((one.source.kind for one in periods if one.source.kind in ("sample", "synthetic")), "")
    return wording.label("source") + (f" ({wording.label(f'{kind}_mark')})" if kind else "")

"""The section that shows where sources conflict or agree, which figures are stale, and the sums behind derived ones."""

from collections.abc import Iterator

from briefroom.document.writing import escape
from briefroom.evidence.check import Checked
from briefroom.evidence.check.notes import Agreement, Conflict, Reading, Stale, Working
from briefroom.evidence.ledger import Ledger
from briefroom.models import Claim
from briefroom.reports.labels import label, labels_of, write_date

_MOST_SUMS = 6
_MOST_AGREEMENTS = 6
_EXCERPT = 70


def cross_checks(checked: Checked, ledger: Ledger, language: str) -> list[str]:
    """One sentence a line, with each citation standing alone: a client-safe copy drops it if any is internal."""
    warnings: dict[Conflict | Stale, str] = {}
    sums: dict[Working, str] = {}
    agreements: dict[str, Agreement] = {}
    for claim, note in checked.unshown_notes():
        if isinstance(note, Agreement):
            agreements.setdefault(note.figure, note)
        elif isinstance(note, Working):
            sums.setdefault(note, f"{_excerpt(claim)}: {escape(note.sum)} {_cite(*note.sources, *claim.sources)}")
        else:
            warnings.setdefault(note, _warning(claim, note, language))
    shown = [f"**{label('check_sum', language)}:** {line}" for line in sums.values()]
    if len(shown) > _MOST_SUMS:
        shown[_MOST_SUMS:] = [label("check_more_sums", language, count=len(shown) - _MOST_SUMS)]
    return [*warnings.values(), *shown, *_agreed(list(agreements.values()), ledger, language)]


def _warning(claim: Claim, note: Conflict | Stale, language: str) -> str:
    about = f"{_excerpt(claim)} {_cite(*claim.sources)}"
    if isinstance(note, Conflict):
        both = {"one": _reading(note.cited, language), "other": _reading(note.other, language)}
        return f"**{label('check_conflict', language)}:** {about}: {label('check_against', language, **both)}"
    age = label("check_from", language, value=escape(note.cited.value), year=note.year)
    newer = f"; {label('check_newer', language, other=_reading(note.newer, language))}" if note.newer else ""
    return f"**{label('check_stale', language)}:** {about}: {age}{newer}"


def _reading(reading: Reading, language: str) -> str:
    day = write_date(reading.published or reading.retrieved, language)
    dated = label("check_published" if reading.published else "check_read", language, date=day)
    return f"{escape(reading.value)} ({escape(reading.period)}; {dated}) [{reading.n}]"


def _agreed(agreements: list[Agreement], ledger: Ledger, language: str) -> Iterator[str]:
    """What rests on an internal source has a line of its own, so that a client-safe copy keeps the rest."""
    lines: dict[bool, list[str]] = {}
    for one in agreements:
        key = one.measure.replace("market value", "market cap").replace(" ", "_")
        what = labels_of(language).get(key, one.measure)
        internal = any(source.internal for n in (one.n, *one.others) if (source := ledger.get(n)))
        lines.setdefault(internal, []).append(f"{what} {escape(one.figure)} ({one.year}) {_cite(one.n, *one.others)}")
    for figures in lines.values():
        more = "; …" if len(figures) > _MOST_AGREEMENTS else ""
        yield f"**{label('check_agreement', language)}:** {'; '.join(figures[:_MOST_AGREEMENTS])}{more}"


def _excerpt(claim: Claim) -> str:
    text = claim.text.rstrip(". ")
    return f"“{escape(text if len(text) <= _EXCERPT else text[:_EXCERPT].rsplit(' ', 1)[0] + ' …')}”"


def _cite(*numbers: int) -> str:
    return ", ".join(f"[{n}]" for n in dict.fromkeys(numbers))

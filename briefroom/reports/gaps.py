"""What a document says of the sources that could not be read."""

from collections.abc import Iterable, Sequence

from briefroom.companies.profile import CompanyProfile, Gap
from briefroom.document.writing import escape
from briefroom.models import Document
from briefroom.reports.labels import label, write_date

UNREACHABLE = "gap_unreachable"


def source_gaps(gaps: Sequence[Gap], language: str, unread: Sequence[str] = ()) -> list[str]:
    """One line a gap. `unread` names what else failed in the run, and shares the line "Could not be read"."""
    failed = [*unreachable(gaps), *map(escape, unread)]
    lines = [label(UNREACHABLE, language, items=", ".join(dict.fromkeys(failed)))] if failed else []
    for key, values in gaps:
        written = {
            name: value if isinstance(value, str) else write_date(value, language)
            for name, value in (values or {}).items()
        }
        if key != UNREACHABLE:
            lines.append(label(key, language, **written))
    return lines


def unreachable(gaps: Sequence[Gap]) -> list[str]:
    return [str(values["items"]) for key, values in gaps if key == UNREACHABLE and values]


def lost_financials(profile: CompanyProfile) -> bool:
    """Whether a source that failed may be why the company has no results. Its document is then partial."""
    return not profile.results() and bool(unreachable(profile.findings.gaps))


def sample_note(shown: Iterable[Document], language: str) -> str:
    """Empty unless a sample stands in for a company's live sources."""
    dated = next((source.published for source in shown if source.kind == "sample"), None)
    return label("sample_note", language, date=write_date(dated, language)) if dated else ""

"""What a document says of the sources that could not be read."""

from collections.abc import Iterable, Sequence

from briefroom.companies.profile import CompanyProfile, Gap
from briefroom.document.writing import escape
from briefroom.models import Document
from briefroom.reports.labels import in_every_language, label, write_date
from briefroom.sources.edgar.client import EDGAR
from briefroom.sources.esef import ESEF

UNREACHABLE = "gap_unreachable"
UNREAD_SOURCES = (UNREACHABLE, "gap_no_contact", "gap_withheld")
UNREAD_REPORT = ("gap_no_report", "gap_older_report", "gap_no_exhibit")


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


def lacks_main_source(profile: CompanyProfile, unread: Sequence[str] = (), *, only_figures: bool = False) -> bool:
    """Whether a source that its document would rest on failed or was not asked. The document is then partial.

    With filed accounts, the main sources are the registers of filings. Without, any source might have had the facts.
    """
    findings = profile.findings
    keys, failed = {gap.key for gap in findings.gaps}, ", ".join(unreachable(findings.gaps))
    if not any(accounts.source.kind == "filing" and accounts.results() for accounts in findings.accounts):
        return not keys.isdisjoint(UNREAD_SOURCES + UNREAD_REPORT) or search_failed(unread)
    return EDGAR.name in failed or ESEF.name in failed or not (only_figures or keys.isdisjoint(UNREAD_REPORT))


def search_failed(unread: Sequence[str]) -> bool:
    return any(name in unread for name in in_every_language("web_search"))


def sample_note(shown: Iterable[Document], language: str) -> str:
    """Empty unless a sample stands in for a company's live sources."""
    dated = next((source.published for source in shown if source.kind == "sample"), None)
    return label("sample_note", language, date=write_date(dated, language)) if dated else ""

"""One filer's documents: each filing that is asked for, with the exhibits that hold its content."""

import re
from dataclasses import dataclass
from functools import cached_property

from briefroom.filings.blocks import as_text
from briefroom.filings.html import ParsedFiling
from briefroom.filings.outline import Piece, pieces_of
from briefroom.finance.tagged import ANNUAL_FORMS
from briefroom.models import Document, InputError
from briefroom.sources.edgar.filers import PROXY, Filing

READ_FORMS = ("10-K", "10-Q", "20-F", "40-F", "8-K", "6-K", PROXY)
FORM_NAMES: dict[str, tuple[str, ...]] = {
    "annual report": tuple(ANNUAL_FORMS),
    "quarterly report": ("10-Q",),
    "earnings release": ("8-K", "6-K"),
    "proxy": (PROXY,),
    "proxy statement": (PROXY,),
}
MOST_CURRENT_REPORTS = 8
ANNUAL_REPORT_EXHIBIT = re.compile(r"EX-13\b")
SUBSIDIARIES_EXHIBIT = re.compile(r"EX-(?:21|8)\b")
RELEASE_EXHIBIT = re.compile(r"EX-99\b")


@dataclass(frozen=True)
class FiledDocument:
    """A filing's main document, or one of its exhibits."""

    filing: Filing
    url: str
    parsed: ParsedFiling
    company: str = ""
    exhibit: str = ""

    @cached_property
    def source(self) -> Document:
        filing = self.filing
        if filing.form in (*ANNUAL_FORMS, "10-Q") and filing.period:
            dated = f"for the {'quarter' if filing.form == '10-Q' else 'year'} ended {filing.period}"
        else:
            dated = f"filed {filing.filed}"
        title = f"{self.company} {filing.form} {dated}" + (f", {self.exhibit}" if self.exhibit else "")
        return Document(
            title=title, url=self.url, text=as_text(self.parsed.blocks), kind="filing", published=filing.filed
        )

    @cached_property
    def pieces(self) -> list[Piece]:
        return pieces_of(self.parsed.blocks, self.source)


def content_exhibits(filing: Filing, parsed: ParsedFiling) -> tuple[re.Pattern[str], int] | None:
    """The kind and number of exhibits in which the filing keeps what it has to say, if it does."""
    if filing.form == "40-F":
        # The annual information form, the discussion and the statements come first; consents and certificates follow.
        return re.compile(r"EX-(?:99|[1-3])\b"), 3
    if filing.form == "10-K" and parsed.refers_to_exhibit:
        return ANNUAL_REPORT_EXHIBIT, 2
    if filing.form == "6-K" or (filing.form == "8-K" and {"2.02", "7.01", "8.01"} & set(filing.items)):
        return RELEASE_EXHIBIT, 1
    return None


def choose_filings(filings: list[Filing], form: str, year: int | None) -> list[Filing]:
    """`form` is the SEC's name for it, or one of `FORM_NAMES`; by default, an annual report. Newest first."""
    asked = re.sub(r"^(?:form )?(\d+)-?([kqf])$", r"\1-\2", " ".join(form.lower().split()))
    forms = FORM_NAMES.get(asked or "annual report", (asked.upper(),))
    if not set(forms) <= set(READ_FORMS):
        raise InputError(f"There is no form {form[:30]}. Give one of {', '.join([*READ_FORMS, *FORM_NAMES])}.")
    found = [one for one in filings if one.form in forms and one.document]
    found = [one for one in found if asked != "earnings release" or "2.02" in one.items or one.form == "6-K"]
    if year:
        # A year that ends early in 2025 is called 2024 by some filers, so that one is taken if none ends in the year.
        ended = [(one, (one.period if one.form in (*ANNUAL_FORMS, "10-Q") else None) or one.filed) for one in found]
        found = [one for one, day in ended if day.year == year] or [
            one for one, day in ended if one.form in ANNUAL_FORMS and day.year == year + 1 and day.month <= 3
        ]
    is_current_report = "8-K" in forms or "6-K" in forms
    return found[: MOST_CURRENT_REPORTS if is_current_report and asked != "earnings release" else 1]

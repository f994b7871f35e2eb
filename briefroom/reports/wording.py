"""A profile's facts and statements as Markdown, in the reader's language, each with its citation."""

import re
from dataclasses import dataclass
from datetime import date
from decimal import Decimal

from briefroom.companies.findings.from_edgar import event_of
from briefroom.companies.profile import CompanyProfile, Fact, Results, Statement, When
from briefroom.document.writing import escape
from briefroom.models import Document
from briefroom.reports.labels import label, write_date
from briefroom.sources.edgar.filers import Filing
from briefroom.text.figures import write_amount, write_number, write_percent

NO_VALUE = "–"
OLD_NEWS_DAYS = 365
_REVENUE_WAS = {"day": "revenue_was", "month": "revenue_was_month", "year": "revenue_was_in"}
_FIRST_PERSON = re.compile(r"\b(?:[Ww]e|[Oo]ur|us|[Tt]he Company)\b")


@dataclass(frozen=True)
class Wording:
    profile: CompanyProfile
    language: str

    def label(self, key: str, /, **values: object) -> str:
        return label(key, self.language, **values)

    def cite(self, source: Document) -> str:
        return f"[{self.profile.numbers[source.url]}]"

    def date(self, when: When | date) -> str:
        when = when if isinstance(when, When) else When(when)
        return write_date(when.day, self.language, when.precision)

    def period(self, end: When) -> str:
        key = {"day": "year_to", "month": "year_to_month"}.get(end.precision)
        return self.label(key, date=self.date(end)) if key else self.date(end)

    def amount(self, value: Decimal | None, currency: str | None, source: Document | None = None) -> str:
        if value is None:
            return NO_VALUE
        written = write_amount(value, currency, self.language)
        # "$4 trillion" in an article is not $4.00 trillion.
        is_rounded = source and source.kind not in ("filing", "file") and abs(value) >= 10**6
        return re.sub(r"(?:[.,]0{1,2}|(?<=[.,]\d)0)(?!\d)", "", written) if is_rounded else written

    def percent(self, value: Decimal | None, *, signed: bool = False) -> str:
        return NO_VALUE if value is None else write_percent(value, self.language, signed=signed)

    def value(self, fact: Fact) -> str:
        if fact.amount is None:
            return escape(fact.text[:1].upper() + fact.text[1:] if fact.field == "industry" else fact.text)
        if fact.field == "employees":
            written = write_number(fact.amount, self.language)
        else:
            written = self.amount(fact.amount, fact.currency, fact.source)
        return self.label("more_than", value=written) if fact.at_least else written

    def fact(self, fact: Fact) -> str:
        marks, counted = [], fact.amount is not None
        if fact.when is None:
            marks = [self.label("undated")] if counted or fact.field == "ceo" else []
        elif counted:
            marks = [self.period(fact.when) if fact.field == "revenue" else self.date(fact.when)]
        elif (
            fact.field == "ceo"
            and fact.when.precision != "year"
            and fact.source.kind in ("filing", "file", "reference")
        ):
            marks = [self.date(fact.when)]
        return self.cited(self.value(fact), fact.source, marks, old=fact.old)

    def statement(self, statement: Statement, *, dated: bool = False, quoted: bool = False) -> str:
        """A company's own words about itself stand in quotation marks; with `quoted`, all its words do."""
        text, when = escape(re.sub(r"\.([\"”]?)$", r"\1", statement.text)), statement.when
        if statement.text.endswith(("Inc.", "Ltd.", "Co.", "Corp.", "U.S.")):
            text += "."
        if statement.source.kind in ("filing", "file") and (quoted or _FIRST_PERSON.search(text)):
            text = f"“{text}”"
        # A file's date stands on its cover, so the page that is cited would not bear it out.
        needs_date = dated and statement.source.kind != "file"
        marks = [self.date(when)] if needs_date and when and str(when.day.year) not in text else []
        line = self.cited(text, statement.source, marks, old=bool(dated and when and when.older_than()))
        return f"**{escape(statement.heading)}:** {line}" if statement.heading else line

    def news_date(self, when: When) -> str:
        return self.date(when) + (f" ({self.label('old')})" if when.older_than(OLD_NEWS_DAYS) else "")

    def story(self, story: Statement) -> str:
        dated = self.news_date(story.when) if story.when else self.label("undated")
        return f"{dated}: {escape(story.text)} {self.cite(story.source)}"

    def filing(self, filing: Filing, source: Document) -> str:
        what = self.label((event_of(filing) or ("filed_foreign",))[0], form=escape(filing.form))
        return f"{self.date(filing.filed)}: {what} {self.cite(source)}"

    def results(self, period: Results, before: Results | None, *, quarter: bool = False, latest: bool = True) -> str:
        """Only what is given as the `latest` can be old."""
        key = "quarter_was" if quarter else _REVENUE_WAS[period.end.precision]
        revenue = self.amount(period.revenue, period.currency, period.source)
        parts = [self.label(key, revenue=revenue, date=self.date(period.end))]
        if (growth := period.growth_from(before)) is not None:
            parts.append(self.label("up" if growth >= 0 else "down", change=self.percent(abs(growth))))
        if (income := period.net_income) is not None:
            amount = self.amount(abs(income), period.currency, period.source)
            parts.append(self.label("with_income" if income >= 0 else "with_loss", amount=amount))
        return self.cited(", ".join(parts), period.source, [], old=latest and period.end.older_than())

    def margins(self, before: Results, after: Results) -> dict[str, str]:
        """The values for a label on a margin that moved."""
        values = {"before": self.percent(before.margin), "after": self.percent(after.margin)}
        return values | {"first": str(before.end.day.year), "last": str(after.end.day.year)}

    def question(self, key: str, source: Document, /, **values: object) -> str:
        text = self.label(key, **values)
        body, _, citation = self.cited(text.rstrip("? "), source, []).rpartition(" ")
        return f"{body}{text[len(text.rstrip('? ')) :]} {citation}"

    def cited(self, text: str, source: Document, marks: list[str], *, old: bool = False) -> str:
        marks = [*marks, *([self.label("old")] if old else [])]
        if source.kind in ("sample", "synthetic"):
            marks.append(self.label(f"{source.kind}_mark"))
        return " ".join(filter(None, [text, f"({', '.join(marks)})" if marks else "", self.cite(source)]))

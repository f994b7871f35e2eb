"""A profile's facts and statements as Markdown, in the reader's language, each with its citation."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from decimal import Decimal

from briefroom.companies.findings.prose import clipped
from briefroom.companies.moves import Signal
from briefroom.companies.profile import AsOf, Attribute, CompanyProfile, Person, Quote, Results
from briefroom.companies.sources.edgar import event_of
from briefroom.document.writing import escape
from briefroom.finance.catalogue import metrics
from briefroom.models import Depth, Document, Fact, Period, QuotedLine
from briefroom.reports.fact_marks import FactMarks
from briefroom.reports.labels import label, write_date
from briefroom.sources.edgar.filers import Filing
from briefroom.text.figures import write_amount, write_number, write_percent
from briefroom.text.patterns import lazy

NO_VALUE = "–"
OLD_NEWS_DAYS = 365
_REVENUE_WAS = {"day": "revenue_was", "month": "revenue_was_month", "year": "revenue_was_in"}
_LONGEST_IN_A_QUESTION = 230
_LONGEST_IF_TERSE = 250
_CHIEFS = ("ceo", "cfo")
_DATED_KINDS = ("filing", "file", "reference")
_FIRST_PERSON = lazy(r"\b(?:[Ww]e|[Oo]ur|us|[Tt]he Company)\b")


@dataclass(frozen=True)
class Wording:
    profile: CompanyProfile
    language: str
    marks: FactMarks
    """What is written with `figure` must pass through its `seal`."""
    quoted: list[QuotedLine] = field(default_factory=list)
    """Gains each line that is written from a source's words."""
    depth: Depth = "standard"
    is_terse: bool = False
    """Room is short: tables have only their main rows, and long sentences are cut after a clause."""

    @property
    def is_quick(self) -> bool:
        return self.depth == "quick"

    @property
    def is_thorough(self) -> bool:
        return self.depth == "thorough"

    def size(self, usual: int, thorough: int) -> int:
        return thorough if self.is_thorough else usual

    def of(self, other: CompanyProfile) -> "Wording":
        return replace(self, profile=other)

    def label(self, key: str, /, **values: object) -> str:
        return label(key, self.language, **values)

    def metric(self, key: str) -> str:
        return metrics()[key].name(self.language)

    def metric_within(self, label_key: str, key: str) -> str:
        """A metric's name as the item of a label: with a small letter, unless it opens the sentence."""
        name = self.metric(key)
        # German nouns keep their capital inside a sentence, and adjectives do not.
        keeps_its_capital = name[1].isupper() or (self.language == "de" and " " not in name)
        return name if keeps_its_capital or self.label(label_key).startswith("{item}") else name[0].lower() + name[1:]

    def number(self, source: Document) -> int:
        return self.profile.numbers[source.url]

    def cite(self, source: Document) -> str:
        return f"[{self.number(source)}]"

    def date(self, when: AsOf | date) -> str:
        when = when if isinstance(when, AsOf) else AsOf(when)
        return write_date(when.day, self.language, when.precision)

    def period(self, results: Results) -> str:
        """Such as "FY2024, year ended 2 Feb 2025"."""
        return self._period(results.period)

    def column(self, results: Results) -> str:
        """Such as "FY2024 (2 Feb 2025)"."""
        label = results.period.label
        return self.date(results.end) if label.isdecimal() else f"{label} ({self.date(results.end)})"

    def _period(self, period: Period) -> str:
        end = AsOf(period.end, period.precision)
        if period.label.isdecimal():
            return self._year_to(end)
        ended = self._year_to(end) if period.kind == "year" else self.label("period_to", date=self.date(end))
        return f"{period.label}, {ended}"

    def _year_to(self, end: AsOf) -> str:
        key = {"day": "year_to", "month": "year_to_month"}.get(end.precision)
        return self.label(key, date=self.date(end)) if key else self.date(end)

    def figure(self, fact: Fact | None, source: Document, *, absolute: bool = False) -> str:
        """With `absolute`, the sentence gives its direction in words."""
        if not fact:
            return NO_VALUE
        return self.from_fact(self.written(fact, source, absolute), fact, source)

    def from_fact(self, text: str, fact: Fact, source: Document) -> str:
        """Words that were written from the fact, such as its value or its period."""
        return self.marks.mark(text, self.profile.name, (self.number(source), fact))

    def written(self, fact: Fact, source: Document | None = None, absolute: bool = False) -> str:
        value = abs(fact.value) if absolute else fact.value
        if fact.unit == "%":
            return write_percent(value, self.language, signed=fact.metric.endswith("_growth") and not absolute)
        if fact.unit == "x":
            return write_number(value, self.language, decimals=1 if abs(value) >= 10 else 2) + "x"
        if fact.unit == "days":
            return self.label("days", count=write_number(value, self.language, decimals=0))
        return self.amount(value, fact.currency, source)

    def amount(self, value: Decimal | None, currency: str | None, source: Document | None = None) -> str:
        if value is None:
            return NO_VALUE
        written = write_amount(value, currency, self.language)
        # "$4 trillion" in an article is not $4.00 trillion.
        is_rounded = source and source.kind not in ("filing", "file") and abs(value) >= 10**6
        return re.sub(r"(?:[.,]0{1,2}|(?<=[.,]\d)0)(?!\d)", "", written) if is_rounded else written

    def value(self, fact: Attribute) -> str:
        if fact.amount is None:
            return escape(fact.text[:1].upper() + fact.text[1:] if fact.field == "industry" else fact.text)
        if fact.field == "employees":
            written = write_number(fact.amount, self.language)
        else:
            written = self.amount(fact.amount, fact.currency, fact.source)
        return self.label("more_than", value=written) if fact.at_least else written

    def attribute(self, fact: Attribute) -> str:
        if fact.fact and fact.when:
            figure, period = self.figure(fact.fact, fact.source), self._period(fact.fact.period)
            return self.cited(figure, fact.source, [period], old=fact.old)
        marks, counted = [], fact.amount is not None
        if fact.when is None:
            marks = [self.label("undated")] if counted or fact.field in _CHIEFS else []
        elif counted:
            marks = [self._year_to(fact.when) if fact.field == "revenue" else self.date(fact.when)]
        elif fact.field in _CHIEFS and fact.when.precision != "year" and fact.source.kind in _DATED_KINDS:
            marks = [self.date(fact.when)]
        line = self.cited(self.value(fact), fact.source, marks, old=fact.old)
        return self.note_quoted(line, fact.text, fact.source, fact.evidence)

    def note_quoted(self, line: str, words: str, source: Document, evidence: Sequence[str]) -> str:
        """Notes that `words` in the line come from these stretches of the source."""
        if evidence:
            self.quoted.append(QuotedLine(text=line, n=self.number(source), taken=words, evidence=list(evidence)))
        return line

    def person(self, person: Person, *, with_name: bool = True) -> str:
        marks = [self.date(person.when)] if person.when and person.source.kind != "file" else []
        if person.is_incoming:
            start = self.label("starts_on", date=self.date(person.starts)) if person.starts else self.label("incoming")
            marks = [start]
        named = f"**{escape(person.name)}:** {escape(person.title)}"
        line, cell = (self.cited(text, person.source, marks) for text in (named, escape(person.title)))
        line = self.note_quoted(line, f"{person.name} {person.title}", person.source, person.evidence)
        if (leaves := person.leaves) and leaves.when:
            note = self.cited(self.label("leaving"), leaves.source, [self.date(leaves.when)])
            for said in (note, f"{line}; {note}"):
                self.note_quoted(said, leaves.name, leaves.source, leaves.evidence)
            line, cell = f"{line}; {note}", f"{cell}; {note}"
        return line if with_name else cell

    def listing(self, title: str, items: str, source: Document, when: AsOf | None, evidence: Sequence[str]) -> str:
        marks = [self.date(when)] if when and source.kind != "file" else []
        return self.note_quoted(f"**{title}:** {self.cited(escape(items), source, marks)}", items, source, evidence)

    def with_more(self, line: str, count: int) -> str:
        """A line of `listing` that says how many it leaves out."""
        if not count:
            return line
        more = self.label("more_listed", count=count)
        longer = re.sub(r"( \([^()]*\))? \[\d+\]$", lambda end: f"; {more}{end[0]}", line)
        self.quoted.extend([one.model_copy(update={"text": longer}) for one in self.quoted if one.text == line])
        return longer

    def statement(self, statement: Quote, *, dated: bool = False, quoted: bool = False, title: str = "") -> str:
        """A company's own words about itself stand in quotation marks; with `quoted`, all its words do."""
        if self.is_terse and statement.source.kind == "filing":
            cut = clipped(statement.text, _LONGEST_IF_TERSE)
            statement = replace(statement, text=cut, evidence=statement.evidence or statement.text)
        text, when = escape(re.sub(r"\.([\"”]?)$", r"\1", statement.text)), statement.when
        if statement.text.endswith(("Inc.", "Ltd.", "Co.", "Corp.", "U.S.")):
            text += "."
        if statement.source.kind in ("filing", "file") and (quoted or _FIRST_PERSON.search(text)):
            text = f"“{text}”"
        # A file's date stands on its cover, so the page that is cited would not bear it out.
        needs_date = dated and statement.source.kind != "file"
        marks = [self.date(when)] if needs_date and when and str(when.day.year) not in text else []
        line = self.cited(text, statement.source, marks, old=bool(dated and when and when.older_than()))
        title = title or (self.label("new_this_year") if statement.is_new else escape(statement.heading))
        line = f"**{title}:** {line}" if title else line
        evidence = [statement.evidence or statement.text] if statement.source.kind == "filing" else []
        return self.note_quoted(line, statement.text, statement.source, evidence)

    def event(self, told: Quote, *, title: str = "") -> str:
        """What a current report says, after the day on which it was filed."""
        dated = self.news_date(told.when) if told.when and told.when.older_than() else self.date(told.when or date.min)
        line = f"{dated}: “{escape(told.text.removesuffix('.'))}” {self.cite(told.source)}"
        return self.note_quoted(f"**{title}:** {line}" if title else line, told.text, told.source, [told.evidence])

    def news_date(self, when: AsOf) -> str:
        return self.date(when) + (f" ({self.label('old')})" if when.older_than(OLD_NEWS_DAYS) else "")

    def story(self, story: Quote) -> str:
        dated = self.news_date(story.when) if story.when else self.label("undated")
        return f"{dated}: {escape(story.text)} {self.cite(story.source)}"

    def filing(self, filing: Filing, source: Document) -> str:
        what = self.label((event_of(filing) or ("filed_foreign",))[0], form=escape(filing.form))
        return f"{self.date(filing.filed)}: {what} {self.cite(source)}"

    def results(self, results: Results, *, latest: bool = True) -> str:
        """Only what is given as the `latest` can be old."""
        source, period = results.source, results.period
        key = "quarter_was" if period.kind == "quarter" else _REVENUE_WAS[period.precision]
        end = self.date(results.end) + ("" if period.label.isdecimal() else f" ({period.label})")
        parts = [self.label(key, revenue=self.figure(results.get("revenue"), source), date=end)]
        if growth := results.get("revenue_growth"):
            change = self.figure(growth, source, absolute=True)
            parts.append(self.label("up" if growth.value >= 0 else "down", change=change))
        if income := results.get("net_income"):
            amount = self.figure(income, source, absolute=True)
            parts.append(self.label("with_income" if income.value >= 0 else "with_loss", amount=amount))
        return self.cited(", ".join(parts), source, old=latest and results.end.older_than())

    def change(self, key: str, before: Fact, after: Fact, source: Document) -> dict[str, str]:
        """The values for the label `key`, which says that a metric went from one value to another."""
        return {
            "item": self.metric_within(key, after.metric),
            "before": self.figure(before, source),
            "after": self.figure(after, source),
            "first": before.period.label,
            "last": after.period.label,
        }

    def signal(self, signal: Signal, year: Results) -> str:
        values = {name: self.figure(fact, year.source) for name, fact in signal.facts.items()}
        return self.label(f"signal_{signal.key}", period=year.period.label, **values)

    def cited_signal(self, signal: Signal, year: Results) -> str:
        return self.cited(self.signal(signal, year), year.source)

    def cited_label(self, key: str, results: Results, /, **values: object) -> str:
        return self.cited(self.label(key, **values), results.source)

    def question(self, key: str, source: Document, /, **values: object) -> str:
        text = self.label(key, **values)
        body, _, citation = self.cited(text.rstrip("? "), source).rpartition(" ")
        return f"{body}{text[len(text.rstrip('? ')) :]} {citation}"

    def question_on(self, key: str, slot: str, quote: Quote, /, **values: object) -> str:
        """A question that quotes the source in its `slot`."""
        words = clipped(quote.text, _LONGEST_IN_A_QUESTION).removesuffix(".")
        said = f"“{escape(words)}”"
        if (filed := quote.source.published) and quote.source.kind == "filing" and AsOf(filed).older_than():
            said += f" ({self.date(filed)})"
        line = self.question(key, quote.source, **{slot: said}, **values)
        return self.note_quoted(line, words, quote.source, [quote.evidence or quote.text])

    def cited(self, text: str, source: Document, marks: Sequence[str] = (), *, old: bool = False) -> str:
        marks = [*marks, *([self.label("old")] if old else [])]
        if source.kind in ("sample", "synthetic"):
            marks.append(self.label(f"{source.kind}_mark"))
        return " ".join(filter(None, [text, f"({', '.join(marks)})" if marks else "", self.cite(source)]))

"""A company's facts from every source, and the rules by which one fact wins over another."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, fields, replace
from datetime import date
from decimal import Decimal
from itertools import islice
from typing import NamedTuple

from briefroom.evidence.ledger import Ledger
from briefroom.models import Document
from briefroom.sources.edgar.filers import Filing
from briefroom.sources.edgar.inline_xbrl import RevenuePart
from briefroom.task import today
from briefroom.text.dates import month_numbers

OVERVIEW = ("name", "industry", "founded", "headquarters", "ceo", "revenue", "employees", "stock_symbol", "market_cap")
SHOWN_IF_KNOWN = ("parent", "dissolved")
SECTION_SIZES = {
    "summary": 1,
    "key_products": 6,
    "risk_factors": 5,
    "recent_developments": 3,
    "public_products": 6,
    "revenue_drivers": 2,
    "partnerships": 4,
    "recent_news": 5,
}
SHOWN_YEARS = 5
OLD_AFTER_DAYS = 548
_TIMELESS = ("name", "industry", "founded", "stock_symbol", "dissolved")
_COMPARED_AS_WORDS = ("founded", "headquarters", "ceo")
_ONE_STORY_DAYS = 60
_SAME_WITHIN = Decimal("0.02")


class When(NamedTuple):
    day: date
    precision: str = "day"

    @property
    def latest(self) -> date:
        """The last day that it may stand for."""
        if self.precision == "day":
            return self.day
        return min(today(), date(self.day.year, self.day.month if self.precision == "month" else 12, 28))

    def older_than(self, days: int = OLD_AFTER_DAYS) -> bool:
        return (today() - self.latest).days > days


@dataclass(frozen=True)
class Fact:
    field: str
    source: Document
    text: str = ""
    amount: Decimal | None = None
    currency: str | None = None
    when: When | None = None
    at_least: bool = False

    @property
    def old(self) -> bool:
        return self.field not in _TIMELESS and self.when is not None and self.when.older_than()


@dataclass(frozen=True)
class Statement:
    """A sentence or a list item, in its source's own words."""

    text: str
    source: Document
    when: When | None = None
    heading: str = ""
    language: str = "en"


@dataclass(frozen=True)
class Results:
    """One year or quarter."""

    end: When
    currency: str | None
    revenue: Decimal | None
    net_income: Decimal | None
    source: Document
    rebased: bool = False
    """Whether its revenue was restated while that of the year before was not."""

    @property
    def year(self) -> int:
        """A year of 52 or 53 weeks may end in the first days of the next."""
        spills_over = self.end.precision == "day" and self.end.day < date(self.end.day.year, 1, 8)
        return self.end.day.year - spills_over

    @property
    def margin(self) -> Decimal | None:
        return net_margin(self.net_income, self.revenue)

    def growth_from(self, before: "Results | None") -> Decimal | None:
        if before is None or (before.currency, before.source.url) != (self.currency, self.source.url):
            return None  # A later filing may have restated the year before.
        if self.rebased or not 330 < (self.end.day - before.end.day).days < 400:
            return None
        return change(before.revenue, self.revenue)


@dataclass(frozen=True)
class Breakdown:
    parts: list[RevenuePart]
    year: Results


class Gap(NamedTuple):
    """A label's key and its values."""

    key: str
    values: dict[str, str | date] | None = None


@dataclass
class Findings:
    """What one or more sources say. Earlier entries win a tie."""

    facts: list[Fact] = field(default_factory=list)
    statements: defaultdict[str, list[Statement]] = field(default_factory=lambda: defaultdict(list))
    series: list[list[Results]] = field(default_factory=list)
    quarters: list[Results] = field(default_factory=list)
    breakdowns: dict[str, Breakdown] = field(default_factory=dict)
    filings: list[tuple[Filing, Document]] = field(default_factory=list)
    risk_headings: list[Statement] = field(default_factory=list)
    withheld: list[str] = field(default_factory=list)
    """The fields and sections of a record from which something confidential was left out."""

    def __add__(self, other: "Findings") -> "Findings":
        both = Findings(breakdowns=other.breakdowns | self.breakdowns)
        for findings in (self, other):
            for name in (f.name for f in fields(self) if isinstance(getattr(self, f.name), list)):
                getattr(both, name).extend(getattr(findings, name))
            for section, statements in findings.statements.items():
                both.statements[section] += statements
        return both


@dataclass
class CompanyProfile:
    name: str
    names: list[str]
    namesakes: list[str]
    """Other companies with a like name."""
    identifiers: dict[str, str]
    findings: Findings
    language: str = "en"
    gaps: list[Gap] = field(default_factory=list)
    has_internal_projects: bool = False
    record_source: Document | None = None
    read: list[Document] = field(default_factory=list)
    """Public documents that are about this company, whether or not anything was taken from them."""
    file_paths: list[str] = field(default_factory=list)
    fictional: bool = False
    numbers: dict[str, int] = field(default_factory=dict)
    """The number of each source that is shown, by its address."""
    private: bool = False
    """Whether anything shown comes from the firm's records or files."""

    @property
    def source_numbers(self) -> list[int]:
        return sorted(set(self.numbers.values()))

    @property
    def is_sample(self) -> bool:
        """Then the sample is all that the profile holds."""
        return self.record_source is not None and self.record_source.kind == "sample"

    def without_sample(self) -> "CompanyProfile":
        if not self.is_sample:
            return self
        return replace(self, findings=Findings(), record_source=None, has_internal_projects=False, numbers={})

    def facts(self, name: str, *, internal: bool | None = None) -> list[Fact]:
        """The fact that wins, followed by those that disagree with it: of all sources, or of one side only."""
        known = [
            fact for fact in self.findings.facts if fact.field == name and internal in (None, fact.source.internal)
        ]
        shown: list[Fact] = []
        for fact in sorted(known, key=_standing, reverse=True):
            if all(disagree(other, fact) for other in shown):
                shown.append(fact)
        return shown[:3]

    def facts_by_side(self, name: str) -> list[list[Fact]]:
        """The firm's own facts apart from the public ones, which must stand whole in a client-safe copy."""
        shown = self.facts(name)
        own = [fact for fact in shown if fact.source.internal]
        if not own:
            return [shown] if shown else []
        public = self.facts(name, internal=False)
        if public and (public[0].text, public[0].amount, public[0].when) == (own[0].text, own[0].amount, own[0].when):
            own = own[1:]
        return list(filter(None, [own, public] if shown[0].source.internal else [public, own]))

    def statements(self, section: str) -> list[Statement]:
        chosen = self.findings.statements[section]
        if section in ("recent_developments", "recent_news", "partnerships"):
            chosen = sorted(chosen, key=lambda item: item.when.day if item.when else today(), reverse=True)
        else:
            # Two public lists of products or risks would only repeat each other.
            first = next((item.source.url.partition("#")[0] for item in chosen if item.source.kind != "record"), "")
            own = [item for item in chosen if item.source.kind == "record" or item.source.url.startswith(first)]
            chosen = chosen if section == "summary" else own
        if self.language != "en":
            chosen = sorted(chosen, key=lambda statement: statement.language != self.language)
        if section == "recent_developments":
            chosen = list(_one_of_each_story(chosen, self.names))
        return list(islice(_distinct(chosen), SECTION_SIZES[section]))

    def years(self) -> list[Results]:
        """Oldest first, with one year more than is shown, for the first year's growth."""
        return self._all_years()[-SHOWN_YEARS - 1 :]

    def years_up_to(self, year: int) -> list[Results]:
        """As `years`, but ending with the fiscal year that ended in `year`. Empty if that one is not known."""
        years = [results for results in self._all_years() if results.year <= year]
        return years[-SHOWN_YEARS - 1 :] if years and years[-1].year == year else []

    def _all_years(self) -> list[Results]:
        years: list[Results] = []
        for series in self.findings.series:
            # Another source only adds years that are later, so one table never mixes two accounts of a year.
            later = [year for year in series if not years or (year.end.day - years[-1].end.day).days > 180]
            if later and years and later[0].currency != years[-1].currency:
                years, later = [], series
            years += later
        return years

    def quarters(self) -> list[Results]:
        quarters, years = self.findings.quarters, self.years()
        return quarters if quarters and (not years or quarters[-1].end.day > years[-1].end.day) else []

    def number_sources(self, ledger: Ledger) -> None:
        documents = {document.url: document for document in self.documents()}
        self.numbers = {url: ledger.add(document).n for url, document in documents.items()}
        self.private = any(document.internal for document in documents.values())

    def documents(self) -> Iterator[Document]:
        yield from self.read
        yield from (
            fact.source for name in OVERVIEW + SHOWN_IF_KNOWN for side in self.facts_by_side(name) for fact in side
        )
        yield from (fact.source for name in OVERVIEW + SHOWN_IF_KNOWN for fact in self.facts(name))
        yield from (year.source for year in self._all_years())
        yield from (statement.source for section in SECTION_SIZES for statement in self.statements(section))
        if self.record_source and self.has_internal_projects:
            yield self.record_source


def change(before: Decimal | None, after: Decimal | None) -> Decimal | None:
    """In per cent."""
    return (after / before - 1) * 100 if before is not None and before > 0 and after is not None else None


def net_margin(net_income: Decimal | None, revenue: Decimal | None) -> Decimal | None:
    """In per cent. An investment firm's revenue can be negative, and its loss must not then look like a margin."""
    return net_income / revenue * 100 if revenue is not None and revenue > 0 and net_income is not None else None


def _standing(fact: Fact) -> tuple[int, date]:
    """The newer fact wins. An undated one comes after a fresh one, and before an old one."""
    if fact.field in _TIMELESS:
        # What rests on a public source stays in a client-safe copy.
        return not fact.source.internal, date.min
    if fact.when is None:
        return 1, date.min
    return 0 if fact.old else 2, fact.when.day if fact.when.precision != "year" else fact.when.day.replace(month=6)


def disagree(first: Fact, second: Fact) -> bool:
    if first.source.url.partition("#")[0] == second.source.url.partition("#")[0]:
        return False
    if first.amount is None or second.amount is None:
        return first.field in _COMPARED_AS_WORDS and _key_words(first).isdisjoint(_key_words(second))
    currencies = {first.currency, second.currency} - {None}
    if len(currencies) < 2 and abs(first.amount - second.amount) <= abs(first.amount) * _SAME_WITHIN:
        return False
    # A figure for an earlier year is history. The firm should still see that its own record is behind.
    same_time = not first.when or not second.when or first.when.day.year == second.when.day.year
    return "record" in (first.source.kind, second.source.kind) or (same_time and first.field != "market_cap")


def _key_words(fact: Fact) -> set[str]:
    """A person's surname, or a place's first name: Tim Cook is Timothy D. Cook, and Redmond is Redmond, WA."""
    words = re.findall(r"\w{2,}", re.split(r"[,(]", fact.text)[0].casefold())
    if fact.field == "ceo":
        return set([word for word in words if word not in ("jr", "sr", "ii", "iii")][-1:])
    return set(words) - {"san", "new", "santa", "city", "and"} or {fact.text}


def _distinct(statements: Iterable[Statement]) -> Iterator[Statement]:
    """Without those that repeat an earlier one: in nearly its words, or with its figure in the same month."""
    seen: list[tuple[set[str], set[object]]] = []
    for statement in statements:
        words = set(re.findall(r"\w+", statement.text.casefold()))
        month = statement.when.day.replace(day=1) if statement.when else statement.text
        figures: set[object] = {(month, figure) for figure in re.findall(r"\d+[,.]\d+", statement.text)}
        if not any(len(words & w) > 0.7 * max(len(words), len(w)) or figures & f for w, f in seen):
            seen.append((words, figures))
            yield statement


def _one_of_each_story(events: Iterable[Statement], own_names: list[str]) -> Iterator[Statement]:
    """An article tells one affair in several steps. They name the same thing, within weeks of each other."""
    own = set(re.findall(r"\w+", " ".join(own_names).casefold())) | month_numbers().keys()
    told: list[tuple[date, set[str]]] = []
    for event in events:
        if event.when and event.source.kind == "reference" and event.language == "en":
            day, names = event.when.day, {name.casefold() for name in re.findall(r"(?<= )[A-Z]\w\w+", event.text)} - own
            if any(names & others and abs((day - then).days) < _ONE_STORY_DAYS for then, others in told):
                continue
            told.append((day, names))
        yield event

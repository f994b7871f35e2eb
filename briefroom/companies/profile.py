"""What every source says of a company, and the rules by which one wins over another."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, fields, replace
from datetime import date
from decimal import Decimal
from itertools import islice
from typing import NamedTuple

from briefroom.evidence.ledger import Ledger
from briefroom.filings.outline import Piece
from briefroom.finance.catalogue import Sector
from briefroom.finance.segments import PROFITS
from briefroom.finance.statements import Segment, Statements, year_ending
from briefroom.models import Axis, Document, Fact, Origin, Period, PeriodKind
from briefroom.sources.edgar.filers import Filing
from briefroom.task import today
from briefroom.text.dates import month_numbers

OVERVIEW = ("name", "industry", "founded", "headquarters", "ceo", "revenue", "employees", "stock_symbol", "market_cap")
SHOWN_IF_KNOWN = ("cfo", "legal_entity", "parent", "registered_subsidiaries", "dissolved")
SECTION_SIZES = {
    "summary": 1,
    "key_products": 6,
    "risk_factors": 5,
    "recent_developments": 3,
    "public_products": 6,
    "revenue_drivers": 4,
    "reach": 1,
    "customers": 2,
    "competitors": 24,
    "holders": 8,
    "main_subsidiaries": 2,
    "subsidiaries": 40,
    "partnerships": 4,
    "recent_news": 5,
}
_LISTS_OF_NAMES = ("competitors", "holders", "subsidiaries")
PEER_METRICS = ("revenue", "revenue_growth", "operating_margin", "net_margin")
HEADLINE = ("revenue", "net_income")
SHOWN_YEARS = 5
SHOWN_QUARTERS = 4
_KEY_METRICS: dict[Sector, str] = {
    "other": "revenue revenue_growth gross_margin operating_margin net_income net_margin operating_cash_flow "
    "free_cash_flow total_debt net_debt_to_ebitda",
    "bank": "revenue revenue_growth net_interest_income credit_loss_provision net_income efficiency_ratio "
    "return_on_equity loans deposits",
    "insurer": "revenue revenue_growth premiums_earned operating_margin net_income net_margin return_on_equity "
    "operating_cash_flow total_debt",
    "reit": "revenue revenue_growth rental_income ebitda_margin net_income operating_cash_flow total_debt "
    "net_debt_to_ebitda",
}
_QUARTERLY_METRICS = "revenue revenue_growth operating_margin net_income free_cash_flow"
_YEARS_APART_DAYS, _QUARTERS_APART_DAYS = 180, 45
OLD_AFTER_DAYS = 548
_TIMELESS = ("name", "industry", "founded", "stock_symbol", "dissolved", "incorporated_in")
_COMPARED_AS_WORDS = ("founded", "headquarters", "ceo", "cfo")
_ONE_STORY_DAYS = 60
_SAME_WITHIN = Decimal("0.02")


class AsOf(NamedTuple):
    day: date
    precision: str = "day"

    @property
    def latest(self) -> date:
        """The last day that it may stand for."""
        if self.precision == "day":
            return self.day
        return min(today(), date(self.day.year, self.day.month if self.precision == "month" else 12, 28))

    def isoformat(self) -> str:
        """As far as it is known: 2024, 2024-03 or 2024-03-15."""
        return self.day.isoformat()[: {"year": 4, "month": 7, "day": 10}[self.precision]]

    def older_than(self, days: int = OLD_AFTER_DAYS) -> bool:
        return (today() - self.latest).days > days


@dataclass(frozen=True)
class Attribute:
    """A line of a company's overview, such as its CEO or its head count."""

    field: str
    source: Document
    text: str = ""
    amount: Decimal | None = None
    currency: str | None = None
    when: AsOf | None = None
    at_least: bool = False
    preferred: bool = False
    """It says more than other sources' would, whatever their order of trust."""
    fact: Fact | None = None
    evidence: tuple[str, ...] = ()
    """The stretches of the source from which it was read."""

    @property
    def old(self) -> bool:
        return self.field not in _TIMELESS and self.when is not None and self.when.older_than()


@dataclass(frozen=True)
class Quote:
    """A sentence or a list item, in its source's own words."""

    text: str
    source: Document
    when: AsOf | None = None
    heading: str = ""
    language: str = "en"
    preferred: bool = False
    evidence: str = ""
    """The source's words, where `text` is shorter."""
    is_new: bool = False
    """Of a risk: last year's report did not have it."""


@dataclass(frozen=True)
class Person:
    name: str
    title: str
    source: Document
    when: AsOf | None = None
    office: str = ""
    """ceo, cfo or coo, if the title is that office for the whole company."""
    evidence: tuple[str, ...] = ()
    is_incoming: bool = False
    """The appointment is announced, and has not taken effect."""
    starts: AsOf | None = None
    leaves: "Person | None" = None
    """The announcement of a departure that is still to come."""


@dataclass(frozen=True)
class Release:
    """An earnings release. Its facts are adjusted figures and guidance, never reported results."""

    source: Document
    when: AsOf
    headline: Quote | None
    results: list[Quote]
    outlook: list[Quote]
    facts: list[Fact]


@dataclass(frozen=True)
class Accounts:
    """One source's financial statements."""

    source: Document
    statements: Statements

    @classmethod
    def of_years(cls, source: Document, amounts: Mapping[str, Iterable[Attribute]]) -> "Accounts":
        """From dated amounts by metric, as a record or an encyclopaedia gives them. A year's first amount counts."""
        origin, periods = Origin(title=source.title, url=source.url), dict[str, Period]()
        facts: dict[str, Fact] = {}
        for metric, stated in amounts.items():
            for one in stated:
                if one.when and one.amount is not None:
                    year = year_ending(*one.when)
                    period = periods.setdefault(year.label, year)
                    fact = Fact(metric=metric, value=one.amount, unit=one.currency or "", period=period, origin=origin)
                    facts.setdefault(fact.key, fact)
        return cls(source, Statements(facts.values()))

    def results(self, kind: PeriodKind = "year") -> list["Results"]:
        return [Results(period, self) for period in self.statements.periods(kind)]


@dataclass(frozen=True)
class Results:
    """One period of one source's statements."""

    period: Period
    accounts: Accounts

    @property
    def source(self) -> Document:
        return self.accounts.source

    @property
    def end(self) -> AsOf:
        return AsOf(self.period.end, self.period.precision)

    @property
    def sector(self) -> Sector:
        return self.accounts.statements.sector

    @property
    def key_metrics(self) -> list[str]:
        """What a briefing shows of such a company for such a period."""
        return (_QUARTERLY_METRICS if self.period.kind == "quarter" else _KEY_METRICS[self.sector]).split()

    @property
    def currency(self) -> str | None:
        return next((fact.currency for fact in map(self.get, HEADLINE) if fact), None)

    def get(self, metric: str, segment: Segment | None = None) -> Fact | None:
        return self.accounts.statements.get(metric, self.period, segment)

    def growth(self, metric: str, segment: Segment | None = None) -> Fact | None:
        return self.accounts.statements.growth(metric, self.period, segment)

    def segments(self, axis: Axis | None = None) -> list[Segment]:
        return [segment for segment in self.accounts.statements.segments(self.period) if axis in (None, segment[0])]

    def lines_of_business(self) -> list[Segment]:
        """Its products, or else its segments. Two "products" are mostly just goods and services."""
        products, segments = self.segments("product"), self.segments("business")
        return products if len(products) > 2 or not segments else segments

    def segment_metrics(self, axis: Axis) -> list[str]:
        """With the first kind of profit that the segments have."""
        profit = next((key for key in PROFITS if any(self.get(key, part) for part in self.segments(axis))), None)
        margin = {"operating_income": "operating_margin", "gross_profit": "gross_margin"}.get(profit or "")
        return ["revenue", "revenue_share", "revenue_growth", *filter(None, [profit, margin])]

    def key_facts(self) -> list[Fact]:
        return list(filter(None, map(self.get, self.key_metrics)))

    def segment_facts(self) -> list[Fact]:
        parts = dict.fromkeys([*self.segments("business"), *self.lines_of_business()])
        return list(filter(None, (self.get(key, part) for part in parts for key in self.segment_metrics(part[0]))))

    def attribute(self, metric: str) -> Attribute | None:
        fact = self.get(metric)
        return Attribute(metric, self.source, "", fact.value, fact.currency, self.end, fact=fact) if fact else None


class Gap(NamedTuple):
    """A label's key and its values."""

    key: str
    values: dict[str, str | date] | None = None


@dataclass
class Findings:
    """What one or more sources say. Earlier entries win a tie."""

    attributes: list[Attribute] = field(default_factory=list)
    quotes: defaultdict[str, list[Quote]] = field(default_factory=lambda: defaultdict(list))
    accounts: list[Accounts] = field(default_factory=list)
    filings: list[tuple[Filing, Document]] = field(default_factory=list)
    risk_headings: list[Quote] = field(default_factory=list)
    officers: list[Person] = field(default_factory=list)
    board: list[Person] = field(default_factory=list)
    texts: list[list[Piece]] = field(default_factory=list)
    """Each report and filing that was read, for the passages that bear on a question or a meeting."""
    events: list[tuple[Filing, Quote]] = field(default_factory=list)
    """What each recent current report says."""
    releases: list[Release] = field(default_factory=list)
    peers: list["CompanyProfile"] = field(default_factory=list)
    sec_filers: list[int] = field(default_factory=list)
    """The company's CIK, if the SEC was asked about it and has its list of filings."""
    withheld: list[str] = field(default_factory=list)
    """The fields and sections of a record from which something confidential was left out."""
    read: list[Document] = field(default_factory=list)
    """Public documents that are about this company, whether or not anything was taken from them."""
    file_paths: list[str] = field(default_factory=list)
    records: list[Document] = field(default_factory=list)
    records_with_projects: list[Document] = field(default_factory=list)
    gaps: list[Gap] = field(default_factory=list)

    def __add__(self, other: "Findings") -> "Findings":
        both = Findings()
        for findings in (self, other):
            for name in (f.name for f in fields(self) if isinstance(getattr(self, f.name), list)):
                getattr(both, name).extend(getattr(findings, name))
            for section, quotes in findings.quotes.items():
                both.quotes[section] += quotes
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
    fictional: bool = False
    website: str = ""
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
        return any(record.kind == "sample" for record in self.findings.records)

    def without_sample(self) -> "CompanyProfile":
        if not self.is_sample:
            return self
        return replace(self, findings=Findings(gaps=self.findings.gaps), numbers={})

    def without_private(self) -> "CompanyProfile":
        """As if there were no records and no files."""

        def is_public(item: object) -> bool:
            item = item[0] if isinstance(item, list) and item else item
            source = getattr(item, "source", item)
            return not (isinstance(source, Document) and source.internal)

        lists = {name: items for name, items in vars(self.findings).items() if isinstance(items, list)}
        findings = Findings() + self.findings
        for name, items in lists.items():
            setattr(findings, name, [] if name in ("withheld", "file_paths") else list(filter(is_public, items)))
        findings.quotes.update({key: list(filter(is_public, quotes)) for key, quotes in findings.quotes.items()})
        findings.quotes["key_products"] = findings.quotes["key_products"] or findings.quotes["listed_products"]
        return replace(self, findings=findings, numbers={}, private=False)

    def attributes(self, name: str, *, internal: bool | None = None) -> list[Attribute]:
        """The attribute that wins, followed by those that disagree with it: of all sources, or of one side only."""
        known = [a for a in self.findings.attributes if a.field == name and internal in (None, a.source.internal)]
        shown: list[Attribute] = []
        for attribute in sorted(known, key=_priority, reverse=True):
            if all(disagree(other, attribute) for other in shown):
                shown.append(attribute)
        return shown[:3]

    def attributes_by_side(self, name: str) -> list[list[Attribute]]:
        """The firm's own attributes apart from the public ones, which must stand whole in a client-safe copy."""
        shown = self.attributes(name)
        own = [attribute for attribute in shown if attribute.source.internal]
        if not own:
            return [shown] if shown else []
        public = self.attributes(name, internal=False)
        if public and (public[0].text, public[0].amount, public[0].when) == (own[0].text, own[0].amount, own[0].when):
            own = own[1:]
        return list(filter(None, [own, public] if shown[0].source.internal else [public, own]))

    def quotes(self, section: str, most: int | None = None) -> list[Quote]:
        if section in _LISTS_OF_NAMES:
            return self.findings.quotes[section][: most or SECTION_SIZES[section]]
        chosen = sorted(self.findings.quotes[section], key=lambda quote: not quote.preferred)
        if section in ("recent_developments", "recent_news", "partnerships"):
            chosen = sorted(chosen, key=lambda item: item.when.day if item.when else today(), reverse=True)
        else:
            # Two public lists of products or risks would only repeat each other.
            first = next((item.source.whole_url for item in chosen if item.source.kind != "record"), "")
            own = [item for item in chosen if item.source.kind == "record" or item.source.url.startswith(first)]
            chosen = chosen if section == "summary" else own
        if self.language != "en":
            chosen = sorted(chosen, key=lambda quote: quote.language != self.language)
        if section == "recent_developments":
            chosen = list(_one_of_each_story(chosen, self.names))
        return list(islice(_distinct(chosen), most or SECTION_SIZES[section]))

    def results(self, kind: PeriodKind = "year") -> list[Results]:
        """Oldest first. A less trusted source adds only later periods, so no table has two accounts of one."""
        found: list[Results] = []
        apart = _QUARTERS_APART_DAYS if kind != "year" else _YEARS_APART_DAYS
        for own in (accounts.results(kind) for accounts in self.findings.accounts):
            later = [one for one in own if not found or (one.period.end - found[-1].period.end).days > apart]
            if later and found and later[0].currency != found[-1].currency:
                found, later = [], own
            found += later
        return found

    def recent_quarters(self) -> list[Results]:
        """Empty if they end before the last year does."""
        quarters, years = self.results("quarter"), self.results()
        is_current = quarters and (not years or quarters[-1].period.end >= years[-1].period.end)
        return quarters[-SHOWN_QUARTERS:] if is_current else []

    def quarter_since_year_end(self) -> Results | None:
        quarters, years = self.recent_quarters(), self.results()
        return quarters[-1] if quarters and (not years or quarters[-1].period.end > years[-1].period.end) else None

    def segment_results(self, kind: PeriodKind = "year") -> list[Results]:
        """The periods that have segments, which only a report's own tags give."""
        found = ([one for one in accounts.results(kind) if one.segments()] for accounts in self.findings.accounts)
        return next(filter(None, found), [])

    def number_sources(self, ledger: Ledger) -> None:
        documents = {document.url: document for document in self.documents()}
        self.numbers = {url: ledger.add(document).n for url, document in documents.items()}
        shown = [(one.source, one.key_facts()) for one in [*self.results()[-SHOWN_YEARS:], *self.recent_quarters()]]
        shown += [(one.source, one.segment_facts()) for one in self.segment_results()[-1:]]
        for url in dict.fromkeys(source.url for source, _ in shown):
            ledger.add_facts(self.numbers[url], self.name, (f for s, facts in shown if s.url == url for f in facts))
        for peer in self.findings.peers:
            peer.numbers = {year.source.url: ledger.add(year.source).n for year in peer.results()[-1:]}
            self.numbers |= peer.numbers
            for year in peer.results()[-1:]:
                ledger.add_facts(peer.numbers[year.source.url], peer.name, filter(None, map(year.get, PEER_METRICS)))
        self.private = any(document.internal for document in documents.values())

    def documents(self) -> Iterator[Document]:
        yield from self.findings.read
        names = OVERVIEW + SHOWN_IF_KNOWN
        yield from (one.source for name in names for side in self.attributes_by_side(name) for one in side)
        yield from (one.source for name in names for one in self.attributes(name))
        yield from (year.source for year in [*self.results(), *self.segment_results()])
        yield from (quote.source for section in SECTION_SIZES for quote in self.quotes(section))
        yield from self.findings.records_with_projects
        people = [*self.findings.officers, *self.findings.board]
        yield from (one.source for person in people for one in (person, person.leaves) if one)
        yield from (told.source for _, told in self.findings.events)
        yield from (release.source for release in self.findings.releases)


def _priority(attribute: Attribute) -> tuple[int, date]:
    """The newer attribute wins. An undated one comes after a fresh one, and before an old one."""
    if attribute.field in _TIMELESS:
        # What rests on a public source stays in a client-safe copy.
        return 2 * (not attribute.source.internal) + attribute.preferred, date.min
    if (when := attribute.when) is None:
        return 1, date.min
    return 0 if attribute.old else 2, date(when.day.year, 6, 1) if when.precision == "year" else when.day


def disagree(first: Attribute, second: Attribute) -> bool:
    if first.source.whole_url == second.source.whole_url:
        return False
    if first.amount is None or second.amount is None:
        return first.field in _COMPARED_AS_WORDS and _key_words(first).isdisjoint(_key_words(second))
    currencies = {first.currency, second.currency} - {None}
    if len(currencies) < 2 and abs(first.amount - second.amount) <= abs(first.amount) * _SAME_WITHIN:
        return False
    # A figure for an earlier year is history. The firm should still see that its own record is behind.
    same_time = not first.when or not second.when or first.when.day.year == second.when.day.year
    return "record" in (first.source.kind, second.source.kind) or (same_time and first.field != "market_cap")


def _key_words(attribute: Attribute) -> set[str]:
    """A person's surname, or a place's first name: Tim Cook is Timothy D. Cook, and Redmond is Redmond, WA."""
    words = re.findall(r"\w{2,}", re.split(r"[,(]", attribute.text)[0].casefold())
    if attribute.field in ("ceo", "cfo"):
        return set([word for word in words if word not in ("jr", "sr", "ii", "iii")][-1:])
    return set(words) - {"san", "new", "santa", "city", "and"} or {attribute.text}


def _distinct(quotes: Iterable[Quote]) -> Iterator[Quote]:
    """Without those that repeat an earlier one: in nearly its words, or with its figure in the same month."""
    seen: list[tuple[set[str], set[object]]] = []
    for quote in quotes:
        words = set(re.findall(r"\w+", quote.text.casefold()))
        month = quote.when.day.replace(day=1) if quote.when else quote.text
        figures: set[object] = {(month, figure) for figure in re.findall(r"\d+[,.]\d+", quote.text)}
        if not any(len(words & w) > 0.7 * max(len(words), len(w)) or figures & f for w, f in seen):
            seen.append((words, figures))
            yield quote


def _one_of_each_story(events: Iterable[Quote], own_names: list[str]) -> Iterator[Quote]:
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

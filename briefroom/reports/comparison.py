"""Companies side by side, with a source and a period in every cell."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from statistics import median

from briefroom.companies.profile import Attribute, CompanyProfile, Results
from briefroom.companies.queries import Query
from briefroom.document.writing import bullets, escape, paragraphs, table
from briefroom.evidence.ledger import Ledger
from briefroom.finance.catalogue import metrics
from briefroom.finance.selection import PeriodSelection
from briefroom.models import Deliverable, Fact
from briefroom.reports.fact_marks import FactMarks
from briefroom.reports.finishing import finish
from briefroom.reports.gaps import UNREAD_SOURCES, lacks_main_source, sample_note, source_gaps
from briefroom.reports.labels import label
from briefroom.reports.wording import NO_VALUE, Wording
from briefroom.task import Task
from briefroom.text.citations import write_citations

_USUAL_METRICS = ("revenue", "revenue_growth", "operating_margin", "net_income", "net_margin", "free_cash_flow")
_COUNTS = ("employees", "market_cap")
_DESCRIPTIONS = ("industry", "headquarters", "ceo", "founded", "stock_symbol")
_FEWEST_TO_RANK = 3
_MOST_LEADERS = 3


@dataclass(frozen=True)
class _Column:
    """One period of each company, where it has one."""

    title: str
    results: list[Results | None]


class Comparison:
    """No amount is converted: a row of mixed currencies says so, and has neither median nor rank."""

    def __init__(self, task: Task, profiles: Sequence[CompanyProfile], ledger: Ledger, query: Query) -> None:
        for profile in profiles:
            profile.number_sources(ledger)
        self._task, self._profiles, self._ledger, self._query = task, profiles, ledger, query
        self._marks = FactMarks(ledger)
        self._wordings = [Wording(profile, task.language, self._marks, task.quoted) for profile in profiles]
        self._periods = self._chosen_periods()
        self._keys = query.metrics or _USUAL_METRICS

    def body(self) -> str:
        """The title, the leaders in the metrics that were asked for, and the table."""
        names = [escape(profile.name) for profile in self._profiles]
        rows = [*(row for period in self._periods for row in self._rows_of(period)), *self._attribute_rows()]
        has_median = any(row[-1] for row in rows)
        header = [self._label("item"), *names, self._label("median")]
        grid = [row if has_median else row[:-1] for row in [header, *rows]]
        title = f"# {self._label('comparison_title', names=' · '.join(names))}"
        return paragraphs(title, *map(self._marks.seal, [" ".join(self._leaders()), table(grid[0], grid[1:])]))

    def gaps(self) -> list[str]:
        """For each company, the rows that it lacks and the sources that were not read."""
        lines = []
        for index, profile in enumerate(self._profiles):
            own = [period.results[index] for period in self._periods]
            keys = [key for key in self._keys if not all(one and one.get(key) for one in own)]
            empty = [metrics()[key].name(self._task.language) for key in keys]
            empty += [self._label(key) for key in self._attribute_keys() if not profile.attributes(key)]
            gaps = [self._label("gap_not_found", items=", ".join(empty))] if empty else []
            # What an article lacks does not bear on a table of figures.
            bearing = [gap for gap in profile.findings.gaps if self._attribute_keys() or gap.key in UNREAD_SOURCES]
            gaps += source_gaps(bearing, self._task.language)
            lines += [f"{escape(profile.name)}: {gap}" for gap in gaps]
        return lines

    async def document(self, body: str, analysis: str = "") -> Deliverable:
        """`analysis` is a model's Markdown, which is checked with the table."""
        gaps, gaps_heading = bullets(self.gaps()), f"## {self._label('gaps')}"
        analysis = analysis and paragraphs(f"## {self._label('analysis')}", analysis)
        caution = sample_note((source for p in self._profiles for source in p.documents()), self._task.language)
        remarks = {gaps_heading: gaps, body.partition("\n")[0]: caution and f"*{caution}*"}
        whole = paragraphs(body, analysis, gaps and gaps_heading)
        partial = any(lacks_main_source(one, only_figures=not self._attribute_keys()) for one in self._profiles)
        return await finish(self._task, whole, self._ledger, partial=partial, remarks=remarks)

    def _label(self, key: str, /, **values: object) -> str:
        return label(key, self._task.language, **values)

    def _chosen_periods(self) -> list[_Column]:
        """Named years go by each company's own labels; without any, the latest stand side by side."""
        selection = self._query.selection
        if not selection.years and not selection.last:
            selection = replace(selection, last=1)
        own = [Query(selection=selection).periods(profile) for profile in self._profiles]
        for profile, periods in zip(self._profiles, own, strict=True):
            if not periods and self._query.selection != Query().selection:
                self._task.notice(next(Query(selection=selection).shortfalls(profile)))
        if not any(own):
            selection = PeriodSelection(last=1)
            own = [Query(selection=selection).periods(profile) for profile in self._profiles]
        if not selection.years:
            count = max(map(len, own))
            padded: list[list[Results | None]] = [[*[None] * (count - len(periods)), *periods] for periods in own]
            columns = [_Column("", list(column)) for column in zip(*padded, strict=True)]
            return columns or [_Column("", [None] * len(own))]
        by_title = [{one.period.label.replace("FY", ""): one for one in periods} for periods in own]
        titles = sorted({title for known in by_title for title in known}, key=lambda title: (title[-4:], title))
        return [_Column(title if titles[1:] else "", [known.get(title) for known in by_title]) for title in titles]

    def _rows_of(self, period: _Column) -> Iterator[list[str]]:
        pairs = list(zip(self._wordings, period.results, strict=True))
        if any(one and not one.period.label.isdecimal() for one in period.results):
            title = " ".join(filter(None, [self._label("period"), period.title]))
            yield [title, *(self._period_cell(wording, one) for wording, one in pairs), ""]
        for key in self._keys:
            facts = [one.get(key) if one else None for one in period.results]
            if not (known := [fact for fact in facts if fact]):
                continue
            title = " ".join(filter(None, [metrics()[key].name(self._task.language), period.title]))
            is_ranked = len(known) >= _FEWEST_TO_RANK and _in_one_unit(known)
            if not _in_one_unit(known):
                title += self._mixed([fact.currency for fact in known])
            cells = [
                self._cell(wording, one, fact, known if is_ranked else []) if one and fact else NO_VALUE
                for (wording, one), fact in zip(pairs, facts, strict=True)
            ]
            yield [title, *cells, self._median(key, pairs) if is_ranked else ""]

    def _cell(self, wording: Wording, results: Results, fact: Fact, peers: list[Fact]) -> str:
        marks = [wording.period(results) if results.period.label.isdecimal() else results.period.label]
        marks += [self._label("rank", rank=1 + sum(other.value > fact.value for other in peers))] if peers else []
        is_old = not self._query.selection.years and len(self._periods) == 1 and results.end.older_than()
        return wording.cited(wording.figure(fact, results.source), results.source, marks, old=is_old)

    def _period_cell(self, wording: Wording, results: Results | None) -> str:
        if not results or not (facts := results.key_facts()):
            return NO_VALUE
        return wording.cited(wording.from_fact(wording.period(results), facts[0], results.source), results.source)

    def _median(self, key: str, pairs: list[tuple[Wording, Results | None]]) -> str:
        facts = [(wording.number(one.source), fact) for wording, one in pairs if one and (fact := one.get(key))]
        middle = facts[0][1].model_copy(update={"value": median(fact.value for _, fact in facts)})
        marked = self._marks.mark(self._wordings[0].written(middle), "", *facts)
        return f"{marked} {write_citations(n for n, _ in facts)}"

    def _leaders(self) -> Iterator[str]:
        pairs = [(wording, one) for wording, one in zip(self._wordings, self._periods[-1].results, strict=True) if one]
        for key in self._query.metrics[:_MOST_LEADERS]:
            known = [(fact, wording, one) for wording, one in pairs if (fact := one.get(key))]
            if len(known) == len(self._profiles) and _in_one_unit([fact for fact, *_ in known]):
                fact, wording, one = max(known, key=lambda entry: entry[0].value)
                values = {"item": metrics()[key].name(self._task.language), "name": escape(wording.profile.name)}
                sentence = self._label("highest", value=wording.figure(fact, one.source), **values)
                yield f"{wording.cited(sentence, one.source, [wording.period(one)])}."

    def _attribute_keys(self) -> tuple[str, ...]:
        return () if self._query != Query() else (*_COUNTS, *_DESCRIPTIONS)

    def _attribute_rows(self) -> Iterator[list[str]]:
        for key in self._attribute_keys():
            known = [wording.profile.attributes(key) for wording in self._wordings]
            currencies = [found[0].currency for found in known if found and found[0].amount is not None]
            title = self._label(key) + (self._mixed(currencies) if len(set(currencies)) > 1 else "")
            # Amounts that differ are noted in the review.
            others = [[one for one in found[1:] if one.amount is None] for found in known]
            for name, accounts in ((title, known), (f"{title} ({self._label('differs')})", others)):
                if any(accounts):
                    yield [name, *map(_first_attribute, self._wordings, accounts), ""]

    def _mixed(self, currencies: list[str | None]) -> str:
        return f" ({self._label('not_converted', currencies=', '.join(sorted({code or '?' for code in currencies})))})"


def _in_one_unit(facts: list[Fact]) -> bool:
    return len({fact.unit for fact in facts}) == 1


def _first_attribute(wording: Wording, attributes: list[Attribute]) -> str:
    return wording.attribute(attributes[0]) if attributes else NO_VALUE

"""A source as passages, found by their terms and numbers. A passage is read into quantities only when one is wanted."""

import math
import re
import threading
import weakref
from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, fields, replace
from functools import cached_property
from heapq import nsmallest
from operator import attrgetter, itemgetter

from briefroom.document.inline import plain_text
from briefroom.evidence.check.clauses import read_sentence
from briefroom.evidence.check.periods import UNDATED, Calendar, When, read_calendar, time_of, when_of
from briefroom.evidence.check.quantities import Quantity, may_state_a_quantity
from briefroom.evidence.check.tables import (
    PLAIN_ROW,
    SCALE_NAMES,
    SourceTable,
    is_number,
    label_terms,
    names_columns,
    read_heading,
    tile_label,
)
from briefroom.evidence.check.terms import (
    ADJUSTED,
    BASES,
    COST,
    EMPLOYEES,
    MARGIN,
    MARKET_CAP,
    METRIC_WORDS,
    NET,
    NO_TERMS,
    PER_SHARE,
    PROFIT,
    REVENUE,
    Terms,
    measures,
    metric_of,
    metric_terms,
    narrowing_terms,
    proper_terms,
    terms_of,
    verb_terms,
    wording_of,
    words_of,
)
from briefroom.evidence.look_up import line_with
from briefroom.finance.catalogue import metrics
from briefroom.finance.listing import exact_value, metric_name
from briefroom.models import Fact, Source
from briefroom.text.citations import UNVERIFIED, strip_citations
from briefroom.text.figures import read_figures
from briefroom.text.languages import guess_language
from briefroom.text.names import LEGAL_FORM, without_legal_form
from briefroom.text.patterns import lazy
from briefroom.text.sentences import split_sentences, unwrap
from briefroom.text.tables import is_row, is_rule, split_row
from briefroom.text.units import currency_named
from briefroom.text.words import FUNCTION_WORDS, split_words

# An index takes about thirty times the memory of its text.
MOST_KEPT_CHARACTERS = 4_000_000

_LINE = lazy(r"[^\n]*[^\s][^\n]*")
# Whether a mark before three digits is a decimal point makes no difference to a number without its scale.
_NUMBER = lazy(r"(\d+(?:[,.]\d{2,3}(?=[,.]\d{3}\b)|[,.]\d{3}(?!\d))*)(?:[,.](\d+))?")
_PERCENT = lazy(r"%|(?i:per ?cent|pro[cz]ent|pour cent|por ciento|процент|pct)")
_YEARS_ALONE = lazy(r"(?:\(?[^\d|]{0,40}\)? )?(?:(?:FY ?)?(?:19|20)\d\d ?){2,6}")
_HAS_VALUES = lazy(
    r"(?:\|\s*|^[^|]* )(?:[A-Z]{3} )?[-+($€£ ]*(?!(?:19|20)\d\d\b(?![.,]))"
    r"\d[\d,.]*[ %)]*(?:(?:[mb]illion|[mMB]|[mb]n) ?)?(?:\||$)"
)
_NO_HEADING = lazy(r"[$€£%]\s?\d|\d%|: \S|^[-•*] |^[\W\d]*$")
_UNIT_NOTE = lazy(r"(?i).{0,30}\bin (?:millions|thousands|billions)\b.{0,60}")
_ENDS_A_SEGMENT = lazy(
    r"(?i)consolidated|liquidity|cash flow|corporate|unallocated|\bgroup\b|^\W*(?:item|note|other)\b"
)
_REGISTRANT = lazy(r"(?i)([^\n|]{2,80})[\s|*#-]*\(\s?exact name of registrant")
_LEGAL_NAME = lazy(rf"(?:^| [-–—|] )((?:[A-Za-z][\w&.-]*,? ){{1,4}}{LEGAL_FORM})")
_IN_DOLLARS = lazy(r"(?:xpressed|resented|tated|eported) in (?:\w+ of )?([A-Z][a-z]+(?: [A-Z][a-z]+)? [Dd]ollars)")
_ABBREVIATION = lazy(r"\([“\"]?([A-Z]{2,5})[”\"]?\)")
_OPENING_NAME = lazy(rf"((?:[A-Z][\w&-]*,? ?){{1,3}})(?:['’]s |(?<= ){LEGAL_FORM}|(?<= )(?i:reports|announces) )")
_NO_COMPANY = terms_of(
    "results financial statements facts data news press release profile overview wikipedia wikidata sec edgar filing"
    " form report investor relations notes memo market stock price products services new key top page integrated pdf"
    " htm html md txt docx xlsx pptx xbrl source scan draft final summary review table contents sample record briefroom"
)
_CORNER_WORDS = terms_of("metric item line measure indicator kpi category description name assets position kennzahl")
# A figure's unit and its column decide between these.
_INTERCHANGEABLE = frozenset({PROFIT, MARGIN, NET, PER_SHARE, REVENUE, "#cash"})
_IN_ANY_OVERVIEW = (REVENUE, EMPLOYEES, MARKET_CAP)
_FIELDS_OF = attrgetter(*(one.name for one in fields(Quantity)))
_LONGEST_HEADING = 90
_LONGEST_PASSAGE = 1200
_SEGMENT_REACH = 15_000
_HEADING_REACH = 2500
_OPENING = 3000
_MOST_POSTINGS = 300
_MOST_LINES = 150
_MOST_LOOSE_LINES = 12
_MOST_SENTENCES = 12


@dataclass(slots=True, eq=False)
class SourceFigure(Quantity):
    """A quantity as a source gives it."""

    passage: "Excerpt" = field(kw_only=True, repr=False)


@dataclass(eq=False)
class Excerpt:
    """A sentence, a row of a table, or a typed fact."""

    index: "SourceIndex"
    position: int
    start: int
    end: int
    text: str
    headings: tuple[str, ...] = ()
    """The nearest first."""
    paragraph: int = 0
    table: SourceTable | None = None
    line: int = 0
    fact: Fact | None = None
    unit_note: str = ""
    is_heading: bool = False

    @property
    def n(self) -> int:
        return self.index.source.n

    @property
    def place(self) -> str:
        if self.fact:
            return "" if self.fact.inputs else self.fact.origin.place
        return self.index.source.place_at(self.start) or "".join(self.headings[:1])

    @cached_property
    def terms(self) -> Terms:
        if self.fact:
            return self.quantities[0].name
        return terms_of(self.labelled)

    @property
    def labelled(self) -> str:
        """Its text, after the label of its tile if it is only an amount."""
        tile = "" if self.table else tile_label(self.index.source.text, self.start, self.end)
        return f"{tile}: {self.text}" if tile else self.text

    @cached_property
    def label(self) -> str:
        return _label_of(self.text)

    @cached_property
    def has_values(self) -> bool:
        return bool(self.table and _HAS_VALUES.search(self.text))

    @property
    def is_only_a_number(self) -> bool:
        return not re.search(r"[^\W\d]|\|", self.text)

    @cached_property
    def may_have_percent(self) -> bool:
        """A table may have the sign only in a header or in its first row."""
        if self.fact:
            return self.fact.unit == "%"
        return self.table.has_percent if self.table else bool(_PERCENT.search(self.text)) or self.is_only_a_number

    @cached_property
    def names(self) -> Terms:
        return proper_terms(self.text) if self.index.language != "de" else NO_TERMS

    @cached_property
    def telling_terms(self) -> Terms:
        """Those that tell its figures from others: names, and nouns that narrow a measure or label a row somewhere."""
        verbs = verb_terms(self.text) | terms_of(" ; ".join(re.findall(r"\bto ([a-z]+)", self.text)))
        telling = self.names | self.narrowing | (self.terms & self.index.line_terms - verbs) | METRIC_WORDS
        return telling | self.index.spelled_out(telling)

    @cached_property
    def narrowing(self) -> Terms:
        return narrowing_terms(self.text)

    @cached_property
    def capitalised(self) -> Terms:
        return terms_of(" ; ".join(word for word in split_words(self.text) if not word.islower()))

    @cached_property
    def surroundings(self) -> Terms:
        """Its own terms, and those of its headings and of the sentences beside it in its paragraph."""
        near = [one.terms for one in self.neighbours(1)]
        return self.terms.union(*near, *map(label_terms, self.headings))

    @cached_property
    def label_terms(self) -> Terms:
        """Those that name a row or a fact, without a row's asides."""
        return self.terms if self.fact else label_terms(re.sub(r"\(.*|, .*", "", self.label))

    def may_be_about(self, terms: Terms) -> bool:
        """A total, or a row under a header that has them, need not have the terms itself."""
        if self.table and (not self.label_terms - BASES or terms & terms_of(self.table.lines[0])):
            return True
        return not terms or not terms.isdisjoint(self.terms)

    def neighbours(self, reach: int) -> list["Excerpt"]:
        near = self.index.passages[max(self.position - reach, 0) : self.position + reach + 1]
        return [one for one in near if one.paragraph == self.paragraph and not one.table and not one.fact]

    @cached_property
    def quantities(self) -> list[SourceFigure]:
        found = _quantities_of(self.fact) if self.fact else self._read()
        for balance in (one for one in found if one.when.end and not one.is_change and _is_a_balance(one.name)):
            balance.when = replace(balance.when, months=0)  # The same day ends a quarter and a year.
        return [SourceFigure(*_FIELDS_OF(quantity), passage=self) for quantity in found]

    def _read(self) -> list[Quantity]:
        found = self.table.read(self.line, self.index.language) if self.table else self._in_prose(self.labelled)
        if self.table and is_row(self.text):
            label, *cells = split_row(self.text)
            for cell in (cell for cell in [label, *cells] if re.search(r"[$€£%]|illion", cell) and not is_number(cell)):
                found += self._in_prose(cell if cell is label else f"{label}: {cell}")
        part = self.index.segment_at(self.start) if found else NO_TERMS
        for quantity in found:
            quantity.part = part
            if quantity.when.year or not self.table or sum(one.unit == quantity.unit for one in found) == 1:
                quantity.when = self.index.calendar.of_source(quantity.when)
            if not self.index.segments_in(quantity.name):
                quantity.name |= self._segment
        return found

    @cached_property
    def _segment(self) -> Terms:
        """The segment that its section, its table's corner or caption, or its nearest heading names."""
        segments, titles = self.index.segments, list(self.headings[:1])
        if self.table and (row := self.table.rows.get(self.line)):
            titles = [row.section, *titles]
            if named := re.search(
                r"\b(?:for|of|in) (?:our|the|its) ((?:[A-Z][\w&]* )+)segment\b", "".join(self.table.captions[:1])
            ):
                return terms_of(named[1])
            if name := self.index.corner_segment(self.table):
                return name
        return next((terms for title in titles if (terms := label_terms(title)) in segments), NO_TERMS)

    def _in_prose(self, text: str) -> list[Quantity]:
        if not may_state_a_quantity(text):
            return []
        clauses = read_sentence(strip_citations(text[:_LONGEST_PASSAGE]), self.index.language, self.index.number_names)
        found = [clause.quantity for clause in clauses if clause.quantity]
        if not found:
            return []
        heading = read_heading("".join(self.headings[:1]))
        before = [one for one in self.neighbours(3) if one.position < self.position]
        frame = next(filter(None, (time_of(one.text) for one in reversed(before))), UNDATED)
        frame = replace(frame, is_inferred=True) if frame.year else heading.when if len(heading.text) < 50 else UNDATED
        aside = NO_TERMS.union(*(clause.terms for clause in clauses if not clause.quantity))
        for quantity in found:
            if not quantity.name and before:
                quantity.name = measures(before[-1].terms)
            quantity.topic = heading.terms | quantity.context
            quantity.context |= (aside - measures(aside) if measures(quantity.name) else aside) | heading.terms
            if quantity.is_comparison and not quantity.when:
                main = next((one.when for one in found if not one.is_comparison), UNDATED).within(frame)
                quantity.when = replace(main.earlier(), is_inferred=True)
            elif not quantity.when.year:
                quantity.when = quantity.when.within(frame)
            quantity.is_guidance |= heading.is_guidance and len(heading.text) < 40 and not quantity.is_comparison
            scale = quantity.unit == "number" and quantity.step <= 1 and (read_heading(text).scale or heading.scale)
            if scale:
                quantity.other_values, quantity.text = (quantity.value,), quantity.text + SCALE_NAMES.get(scale, "")
                quantity.scale_by(10**scale)
            elif quantity.unit == "money" and quantity.step == 1 and (scale := read_heading(self.unit_note).scale):
                quantity.other_values = (quantity.value * 10**scale,)
        return found


def _is_a_balance(name: Terms) -> bool:
    return bool(key := metric_of(name)) and metrics()[key].group == "balance" and name == metric_terms(key)


def _quantities_of(fact: Fact) -> list[Quantity]:
    """One, or the two ends of a range."""
    metric = fact.metric.removesuffix("_growth")
    name = metric_terms(metric) if metric in metrics() else terms_of(metric_name(metric))
    quantity = Quantity(exact_value(fact), float(fact.value), 0, "money" if fact.currency else "number", fact.currency)
    quantity.unit = "percent" if fact.unit == "%" else "multiple" if fact.unit == "x" else quantity.unit
    if metric == "revenue_share":
        name, quantity.base = NO_TERMS, frozenset({REVENUE})
    is_adjusted = fact.basis == "adjusted" or fact.is_adjusted_target
    quantity.name = name | terms_of(fact.segment or "") | ({ADJUSTED} if is_adjusted else NO_TERMS)
    quantity.label = " ".join(filter(None, [fact.segment, metric_name(fact.metric)]))
    quantity.is_change, quantity.is_guidance = metric != fact.metric, fact.basis == "guidance"
    quantity.direction = (-1 if fact.value < 0 else 1) if quantity.is_change else 0
    quantity.when, quantity.is_range_end = when_of(fact.period), fact.upper is not None
    return [quantity] if fact.upper is None else [quantity, replace(quantity, value=float(fact.upper))]


class SourceIndex:
    def __init__(self, source: Source) -> None:
        self.source = source
        self._found: dict[Terms, frozenset[Terms]] = {}

    @cached_property
    def language(self) -> str:
        return guess_language(self.source.text[:_OPENING])

    @cached_property
    def calendar(self) -> Calendar:
        calendar = read_calendar(self.source.title, self.source.text)
        reported = (fact.period for fact in self.source.facts if fact.basis != "guidance" and fact.period.start)
        if latest := max(reported, key=lambda period: (period.end, period.kind == "year"), default=None):
            # Tables of many periods have no cover that names the source's own.
            is_tables = self.source.text.startswith("|")
            calendar = replace(calendar, own=when_of(latest)) if is_tables else calendar
        year = next((when_of(fact.period) for fact in self.source.facts if fact.period.kind == "year"), UNDATED)
        if year.end and year.is_fiscal:
            return replace(calendar, last_month=year.end % 12 + 1, lag=year.end // 12 - year.year)
        return calendar

    @cached_property
    def subject(self) -> Terms:
        """The company that it is about: the one on its cover, or else a name of its title that its text bears out."""
        title, opening = self.source.title, self.source.text[:_OPENING]
        at = self.source.text[: 2 * _OPENING].lower().find("exact name of registrant")
        if at > 0 and (cover := _REGISTRANT.search(self.source.text, max(at - 200, 0), at + 30)):
            return terms_of(without_legal_form(cover[1].strip(" *#")))
        if not title or title == self.source.url or (self.source.internal and re.search(r"\.\w{2,4}\b", title)):
            named = terms_of(title.replace("_", " ")) & proper_terms(f"of {opening}".replace("\n", " of "))
            first_line = opening.lstrip("# \n").partition("\n")[0]
            if not named - _NO_COMPANY and re.search(r"(?i)annual report|geschäftsbericht", first_line):
                named = proper_terms(f"of {first_line}")
            if not named - _NO_COMPANY and (lead := _OPENING_NAME.match(first_line)):
                named = terms_of(lead[1])
            return frozenset(term for term in named - _NO_COMPANY if term.isalpha() and f" {term} " not in opening)
        legal = _LEGAL_NAME.search(title)
        words = without_legal_form(legal[1]) if legal else re.split(r"[:,(|]| [-–—] | [a-z\d]", title)[0]
        is_headline = title[len(words) + 1 :][:1].islower() and terms_of(title[len(words) :]) - _NO_COMPANY
        if is_headline and words.partition(" ")[0].rstrip("'’s") not in self.source.text:
            return NO_TERMS  # A headline's first word, such as "Pump" in "Pump makers struggle".
        return frozenset(term for term in terms_of(words) - _NO_COMPANY if term[0].isalpha())

    @cached_property
    def own_name(self) -> Terms:
        """Its subject, or else the name that its opening uses most, which tells no figure from another."""
        opening = self.source.text[: 2 * _OPENING]
        counts = Counter(word for word in re.findall(r"\b[A-Za-z][A-Za-z&]{2,}", opening) if word != word.lower())
        counts.update(re.findall(rf"\b([A-Z]\w+) (?:Group\b|{LEGAL_FORM})", opening) * 3)
        names = (
            terms_of(word) for word, count in counts.most_common(30) if count > 2 and f" {word.lower()} " not in opening
        )
        usual = (name for name in names if name and all(map(str.isalpha, name)) and not name & (_NO_COMPANY | BASES))
        return self.subject or next((name for name in usual if not any(name <= one for one in self.segments)), NO_TERMS)

    @cached_property
    def passages(self) -> list[Excerpt]:
        passages: list[Excerpt] = []
        for passage in [*self._from_text(), *map(self._from_fact, self.source.facts)]:
            # What an earlier check marked in a saved document is no evidence.
            if UNVERIFIED not in passage.text:
                passage.position = len(passages)
                passages.append(passage)
        return passages

    def _from_fact(self, fact: Fact) -> Excerpt:
        line = line_with(fact, self.source)
        start = self.source.text.rfind(line) if line else 0
        return Excerpt(self, 0, start, start + len(line), line, fact=fact)

    def _from_text(self) -> Iterator[Excerpt]:
        text, table_end, unit_note = unwrap(self.source.text), 0, ""
        table: SourceTable | None = None
        last_table: SourceTable | None = None
        above, titles = list[str](), list[tuple[int, str]]()
        for paragraph, match in enumerate(_LINE.finditer(text)):
            line, start = match[0].strip(), match.start()
            headings = tuple(words for at, words in titles[:-3:-1] if start - at < _HEADING_REACH)
            if ("illions" in line or "housands" in line) and (note := _UNIT_NOTE.search(line)):
                unit_note = note[0]
            is_plain_row = len(line) < 160 and (
                _YEARS_ALONE.fullmatch(line)
                or (table and not is_row(table.lines[0] if table.lines else "|") and PLAIN_ROW.fullmatch(line))
            )
            if is_row(line) or is_plain_row:
                if not table or (is_row(line) and text.count("\n", table_end, start) > 1):
                    before = last_table if start - table_end < 300 else None
                    captions = tuple(dict.fromkeys([*above[:-3:-1], *headings[:1]]))
                    table = last_table = SourceTable([], captions, before, unit_note)
                table_end = match.end()
                if not is_rule(line):
                    table.lines.append(line)
                    yield Excerpt(self, 0, start, table_end, match[0], headings, paragraph, table, len(table.lines) - 1)
                    above = []
                continue
            table = None
            spans = split_sentences(match[0], longest=_LONGEST_PASSAGE)
            above = [*above[-1:], match[0][slice(*spans[-1])]]
            is_heading = len(line) <= _LONGEST_HEADING and line[-1] not in ".,;" and not _NO_HEADING.search(line)
            titles += [(start, line.strip("#*= :"))] if is_heading else []
            for first, last in spans:
                one = Excerpt(self, 0, start + first, start + last, match[0][first:last], headings, paragraph)
                one.unit_note, one.is_heading = unit_note, is_heading
                yield one

    @cached_property
    def _postings(self) -> dict[str, list[Excerpt]]:
        postings = defaultdict(list)
        for passage in self.passages:
            for term in passage.terms:
                postings[term].append(passage)
        return postings

    @cached_property
    def _tables(self) -> dict[SourceTable, list[Excerpt]]:
        tables = defaultdict(list)
        for passage in self.passages:
            if passage.table:
                tables[passage.table].append(passage)
        return tables

    @cached_property
    def _labels(self) -> set[str]:
        return {row.label for rows in self._tables.values() for row in rows if row.has_values}

    @cached_property
    def line_terms(self) -> Terms:
        """The words that its tables use for their rows, and which therefore tell one figure from another."""
        labels = terms_of(" ; ".join(label for label in self._labels if len(label) < 50))
        return labels.union(*(terms_of(fact.segment or "") for fact in self.source.facts))

    @cached_property
    def legal_names(self) -> Terms:
        return terms_of(" ; ".join(set(re.findall(rf"\b([A-Z][\w&]+),? {LEGAL_FORM}", " ; ".join(self._labels)))))

    @cached_property
    def number_names(self) -> frozenset[str]:
        headers = " ".join(table.lines[0] for table in self._tables if names_columns(table.lines[0]))
        return frozenset(label for label in [*self._labels, *headers.split()] if label.isdigit() and len(label) == 3)

    @cached_property
    def segments(self) -> dict[Terms, str]:
        """The names by which its tables split revenue, each with its spelling."""
        names = set()
        for table, rows in self._tables.items():
            header = "" if rows[0].has_values else rows[0].text
            is_split = REVENUE in terms_of(header) or measures(terms_of(" ".join(table.captions[:1]))) == {REVENUE}
            for row in rows:
                label, terms = row.label, label_terms(row.label)
                if not row.has_values:
                    is_split = measures(terms) == {REVENUE} if measures(terms) else is_split
                elif measures(terms) or not terms or COST in terms:
                    is_split &= measures(terms) == {REVENUE} and terms != {REVENUE}
                elif is_split:
                    names.add(re.sub(r"\(.*", "", label))
        names.update(self._headed_segments())
        spelt = {terms_of(one): one for one in sorted(names | {fact.segment or "" for fact in self.source.facts})}
        return {
            name: words
            for name, words in spelt.items()
            if not measures(name) and any(len(term) > 1 and term != "other" for term in name)
        }

    def _headed_segments(self) -> Iterator[str]:
        """A name that heads a table which opens with revenue, and with less than another does, is a segment's."""
        firsts = (next((row for row in rows if row.has_values), None) for rows in self._tables.values())
        revenues = {
            row: figures[0].number
            for row in firsts
            if row and row.label_terms == {REVENUE} and (figures := read_figures(row.text.partition(row.label)[2]))
        }
        for row, revenue in revenues.items():
            name = re.sub(r"(?i) (?:segment|division)$", "", "".join(row.headings[:1]))
            is_name = 0 < len(name.split()) < 6 and not terms_of(name) & _NO_COMPANY and terms_of(name) - self.subject
            if is_name and 10 * revenue < 9 * max(revenues.values()) and self.source.text.count(name) > 4:
                yield name

    @cached_property
    def short_names(self) -> dict[str, Terms]:
        """A segment by the first word that is its own: "Energy" for "Energy storage", "Cloud" for "Acme Cloud"."""
        holders = defaultdict(list)
        for name in self.segments:
            for term in name - self.own_name:
                holders[term].append(name)
        found = {}
        for name, words in self.segments.items():
            own = (term for term in wording_of(words) if term in holders and all(name <= one for one in holders[term]))
            found[next(own, "")] = name
        return found

    @cached_property
    def _segment_starts(self) -> list[tuple[int, Terms]]:
        segments = self.segments
        named = (
            (one.start, terms_of(one.text.lstrip("#0123456789. ")), one.text) for one in self.passages if one.is_heading
        )
        starts = [
            (at, terms if terms in segments else NO_TERMS)
            for at, terms, words in named
            if terms in segments or _ENDS_A_SEGMENT.search(words)
        ]
        starts += [
            (rows[0].start, name) for table, rows in self._tables.items() if (name := self.corner_segment(table))
        ]
        return sorted(starts, key=lambda start: start[0])

    def segments_in(self, terms: Terms) -> frozenset[Terms]:
        if terms not in self._found:
            self._found[terms] = frozenset(segment for segment in self.segments if segment <= terms)
        return self._found[terms]

    def corner_segment(self, table: SourceTable) -> Terms:
        """A table of metrics whose corner holds only a name is that segment's."""
        if len(table.lines) < 2 or _HAS_VALUES.search(table.lines[0]):
            return NO_TERMS
        corner = _label_of(table.lines[0])
        terms = label_terms(corner)
        is_name = corner.istitle() and 0 < len(terms) == len(corner.split()) < 3
        is_plain = measures(terms) or terms & (_NO_COMPANY | _CORNER_WORDS | BASES | self.subject)
        is_of_revenue = label_terms(_label_of(table.lines[1])) == {REVENUE}
        return terms if terms in self.segments or (is_name and is_of_revenue and not is_plain) else NO_TERMS

    def segment_at(self, offset: int) -> Terms:
        at = bisect_right(self._segment_starts, offset, key=lambda start: start[0])
        start, terms = self._segment_starts[at - 1] if at else (0, NO_TERMS)
        return terms if offset - start < _SEGMENT_REACH else NO_TERMS

    @cached_property
    def _numbers(self) -> tuple[list[float], list[Excerpt]]:
        """Every number as one from 1 to 1,000, so that it is found in thousands, millions or billions."""
        entries = []
        for passage in self.passages:
            if passage.fact:
                entries += [
                    (_unscaled(abs(float(one))), passage) for one in (passage.fact.value, passage.fact.upper) if one
                ]
                continue
            written = (
                re.sub(r"(?<=\d)\s(?=\d{3})", "", passage.text) if self.language in ("fr", "ru", "es") else passage.text
            )
            for whole, decimals in _NUMBER.findall(written):
                if number := float(f"{whole.replace(',', '').replace('.', '')[:30]}.{decimals}"):
                    entries.append((_unscaled(number), passage))
        entries.sort(key=itemgetter(0))
        return [value for value, _ in entries], [passage for _, passage in entries]

    def with_number(self, wanted: Quantity) -> list[Excerpt]:
        """The passages with a number that may be this one. Cents and basis points are written 100 times as large."""
        (values, passages), (low, high), found = self._numbers, wanted.bounds, set[Excerpt]()
        may_be_hundredths = wanted.unit == "points" or (wanted.unit != "percent" and high < 10)
        for size in (low, low * 100)[: 1 + may_be_hundredths] if 0 < high < low * 10 else ():
            first, last = _unscaled(size) * (1 - 1e-9), _unscaled(size) * high / low * (1 + 1e-9)
            found.update(passages[bisect_left(values, first) : bisect_right(values, last)])
            found.update(passages[: bisect_right(values, last / 1000)])
        is_percent = wanted.unit == "percent"
        return sorted((one for one in found if not is_percent or one.may_have_percent), key=attrgetter("position"))

    @cached_property
    def _abbreviations(self) -> dict[str, Terms]:
        found: dict[str, Terms] = {}
        for short in _ABBREVIATION.finditer(self.source.text):
            before = split_words(self.source.text[max(short.start() - 80, 0) : short.start()])
            for words in (before, [word for word in before if word.lower() not in FUNCTION_WORDS]):
                words = words[-len(short[1]) :]
                term, long = terms_of(short[1]), terms_of(" ".join(words)) - self.subject
                if "".join(word[0] for word in words).upper() == short[1] and term and long and not measures(term):
                    found.setdefault(min(term), long)
        return found

    def spelled_out(self, terms: Terms) -> Terms:
        """With the words for each abbreviation that the source defines, as in "Gross Merchandise Volume (GMV)"."""
        if terms.isdisjoint(self._short_forms):
            return terms
        return (terms - self._short_forms).union(*(self._abbreviations[term] for term in terms & self._short_forms))

    @cached_property
    def _short_forms(self) -> Terms:
        return frozenset(self._abbreviations)

    def abbreviated(self, terms: Terms) -> Terms:
        return frozenset(short for short, long in self._abbreviations.items() if long <= terms)

    def with_both_spellings(self, terms: Terms) -> Terms:
        return terms | self.spelled_out(terms) | self.abbreviated(self.spelled_out(terms))

    def build(self) -> object:
        """Does now what the first claim on this source would set off, and reads the figures that any overview has."""
        usual = [one.quantities for term in _IN_ANY_OVERVIEW for one in self.named(frozenset({term}))]
        return usual, self._postings, self._numbers, self._lines, self.short_names, self.calendar, self.own_name

    def is_in(self, currency: str, given: SourceFigure) -> bool:
        """A bare $ is also the dollar in which the source says that it reports."""
        is_bare = given.currency == "USD" and "US" not in given.text
        return currency == given.currency or (is_bare and currency == self._own_dollar)

    @cached_property
    def _own_dollar(self) -> str | None:
        said = _IN_DOLLARS.search(self.source.text)
        return currency_named(said[1]) if said else None

    def has_any(self, terms: Terms) -> bool:
        return not self._postings.keys().isdisjoint(terms)

    def is_anothers(self, company: Terms) -> bool:
        return bool(company and self.subject) and company.isdisjoint(self.subject)

    def is_silent_on(self, company: Terms) -> bool:
        """A titled page that never names a company is not about it. A page of a file may well be."""
        return bool(self.source.title) and not (self.subject or self.source.internal or self.has_any(company))

    def is_dated(self, when: When) -> bool:
        """Whether it was published in that month, by which a figure of it may be dated."""
        day = self.source.published
        return bool(day and not when.months and 0 <= day.year * 12 + day.month - 1 - when.end <= (day.day <= 7))

    def rows_labelled(self, words: list[str]) -> list[Excerpt]:
        return self._rows_by_label.get(tuple(words), [])[:_MOST_LINES] if words else []

    @cached_property
    def _rows_by_label(self) -> dict[tuple[str, ...], list[Excerpt]]:
        rows = defaultdict(list)
        for row in (row for rows in self._tables.values() for row in rows if row.has_values):
            rows[tuple(words_of(row.label))].append(row)
        return rows

    @cached_property
    def has_loose_cells(self) -> bool:
        """The text of a PDF page may have each cell of a table on a line of its own."""
        return sum(one.is_only_a_number for one in self.passages) > len(self.passages) / 5

    def rows_with(self, label: str, cell: str) -> list[Excerpt]:
        return self._rows_by_cell.get((label, cell), [])

    @cached_property
    def _rows_by_cell(self) -> dict[tuple[str, str], list[Excerpt]]:
        rows = defaultdict(list)
        for row in (row for rows in self._tables.values() for row in rows if is_row(row.text)):
            label, *cells = [
                plain_text(cell) if re.search(r"[\[*_\\`]", cell) else cell for cell in split_row(row.text) or [""]
            ]
            for cell in {label, *cells}:
                rows[label if cell != label else "", cell].append(row)
        return rows

    def naming(self, terms: Terms, most: int) -> list[Excerpt]:
        """The passages that hold most of these terms, a rare one counting for more."""
        return _best(self._postings, terms, most)

    def named(self, name: Terms) -> list[Excerpt]:
        """The rows, facts and sentences that may give a figure of this name. A total has the label of its table.

        Reading is slow, so of the rows with further words in their label, only the likeliest are taken.
        """
        lines, sentences = _best(self._lines, name, _MOST_LINES), self.naming(name, _MOST_SENTENCES)
        sentences = [one for one in sentences if 2 * len(name - one.terms) <= len(name)]
        known = name | BASES | _INTERCHANGEABLE | self.own_name
        others = {one: one.label_terms - known for one in [*lines, *sentences] if one.fact or one.has_values}
        loose = [one for one, terms in others.items() if terms and not measures(terms)]
        loose.sort(key=lambda one: len(others[one]) - 2 * len(one.label_terms & name))
        whole = [one for one in loose if name - measures(name) <= one.label_terms]
        likeliest = [*whole[:_MOST_LOOSE_LINES], *loose[:2]]
        left_out = {one for one, terms in others.items() if terms}.difference(likeliest)
        found = dict.fromkeys([*sorted(lines, key=attrgetter("position")), *sentences])
        return [one for one in found if one not in left_out]

    @cached_property
    def _lines(self) -> dict[str, list[Excerpt]]:
        lines = defaultdict(list)
        for table, rows in self._tables.items():
            frame = terms_of(" ; ".join([*table.captions[:1], *table.lines[:2]]))
            section = above = NO_TERMS
            for row in rows:
                label = label_terms(row.label) - BASES
                section = section if row.has_values else label
                above = label or above
                for term in label or frame | section | above:
                    lines[term].append(row)
        for passage in self.passages:
            for term in passage.terms if passage.fact else ():
                lines[term].append(passage)
        return lines


def _best(postings: dict[str, list[Excerpt]], terms: Terms, most: int) -> list[Excerpt]:
    """A term of very many passages only ranks those that a rarer one has found, which keeps the time linear."""
    scores: dict[Excerpt, float] = defaultdict(float)
    for term, found in sorted(
        ((term, postings.get(term, [])) for term in terms), key=lambda pair: (len(pair[1]), pair[0])
    ):
        is_common = scores and len(found) > _MOST_POSTINGS
        for passage in [one for one in scores if term in one.terms] if is_common else found[: _MOST_POSTINGS * 4]:
            scores[passage] += 1 + 1 / len(found)
    return nsmallest(most, scores, key=lambda passage: (-scores[passage], passage.position))


def nearest(terms: Terms, indexes: Sequence[SourceIndex], most: int = 6) -> list[Excerpt]:
    found = [passage for index in indexes for passage in index.naming(terms - index.subject or terms, most)]
    return sorted((one for one in found if one.text), key=lambda passage: -len(terms & passage.terms))[:most]


def _unscaled(number: float) -> float:
    return float(number / 1000 ** (math.log10(number) // 3))


def _label_of(row: str) -> str:
    return row.strip()[1:].partition("|")[0].strip() if is_row(row) else re.split(r" [-($€£]*\d", row)[0]


_MOST_INDEXED_AHEAD = 600_000
"""Characters. More would take longer than a quick model does to write."""
_kept: dict[int, tuple[weakref.ref[Source], SourceIndex]] = {}
_lock = threading.Lock()


def index_of(source: Source) -> SourceIndex:
    """Kept for as long as the source itself lives, since a run checks its draft and then its document."""
    key = id(source)
    with _lock:
        known = _kept.pop(key, None)
        if not known or known[0]() is not source or known[1].source != source:
            # The index gets a copy, or it would keep its own source alive.
            known = weakref.ref(source, lambda _: _kept.pop(key, None)), SourceIndex(source.model_copy())
        _kept[key] = known
        room = MOST_KEPT_CHARACTERS
        for other, (_, index) in reversed(_kept.copy().items()):
            room -= len(index.source.text) + 1000
            if room < 0:
                _kept.pop(other, None)
    return known[1]


def index_ahead(sources: Iterable[Source]) -> None:
    """Blocks. For a check that is to come; the two must not run at once."""
    room = _MOST_INDEXED_AHEAD
    for source in sources:
        if (room := room - len(source.text)) >= 0:
            index_of(source).build()

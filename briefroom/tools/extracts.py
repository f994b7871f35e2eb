"""With no model: the sentences and table rows of any page or file that answer a question.

A page may be about anyone, so its sentences must name their subject. `filing_answers` reads a company's own reports.
An extract answers only if it has every name and year that was asked about, most of the other words, and the kind of
thing that is wanted: a count for "how many", a date for "when". Among those that do, rare words close together win.
"""

import math
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from briefroom.companies.findings.prose import is_intact, paragraphs_of, whole_sentences, without_back_matter
from briefroom.document.inline import plain_text
from briefroom.document.writing import escape, table
from briefroom.evidence.ledger import Ledger
from briefroom.evidence.passages import best_passages
from briefroom.models import Passage, Source
from briefroom.research.statement_rows import facts_asked_for, other_words, row_gives
from briefroom.text.dates import read_dates
from briefroom.text.figures import read_figures
from briefroom.text.languages import request_language, text_language
from briefroom.text.patterns import lazy
from briefroom.text.tables import is_rule, split_row
from briefroom.text.units import bracketed_unit_note, scales_in, without_unit_notes
from briefroom.text.words import STOP_WORDS, QueryTerms, are_alike, are_near_duplicates, words
from briefroom.tools.parsed_question import GIVES_A_REASON, NAMES_A_PLACE, ParsedQuestion, parse_question

_SAID_OF_FIGURES = ("total", "fiscal", "last", "annual", "report", "reported", "company", "group", "much", "segment")
READ_WHOLE_CHARACTERS = 200_000
OPENING_CHARACTERS = 4000
_TABLE = lazy(r"((?:^\|.*\|[ \t]*(?:\n|\Z))+)", re.MULTILINE)
_REFERS_BACK = lazy(
    r"(?:.{0,40}, )?(?i:it|its|this|these|that|they|their|he|she|his|her|however|but|and|also|yes|another)\b"
    r"|(?:\w+ )?(?i:the (?:next|same|following)|this|that|later)\b"
)
_FEWEST_WORDS = 6
_LONGEST_SENTENCE = 450

MAY_BE_MISSING = 0.4
"""The share of a question's ordinary words that an answer may lack."""
FROM_CONTEXT = 0.6
"""What a term is worth when the title or the table's header has it, and the sentence does not."""
OTHER_FORM, SYNONYM = 0.9, 0.75
"""What a term is worth when the sentence has another form of its word, or a synonym."""
ABOUT_A_PART = 0.5
NOT_AN_ANSWER = 0.3
CAPITALISED_AS_A_NAME = 0.7
OPENING_SENTENCES = 20
WORDS_TO_HALVE = 30
MOST_WORDS_BETWEEN = 20

_QUARTER = lazy(r"three months|quarter|\bQ[1-4]\b", re.I)
_WHOLE_YEAR = lazy(r"twelve months|year", re.I)
_DEFINES = lazy(r"\b(?:is|was|are) (?:an?|the)\b")
_YEAR = lazy(r"\b(?:1[5-9]|20)\d\d\b")
_NUMBER = lazy(r"(?!(?:19|20)\d\d$)\d[\d.,]*|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|dozens?")
_CAPITALISED = lazy(r"(?<=[\w,] )[A-ZА-Я][\w&-]+")
_STANDS_FOR_SUBJECT = lazy(r"(?:^|, )(?i:it|its|we|our|the (?:company|group|firm))\b")


@dataclass
class _Extract:
    source: Source
    text: str
    header: list[str] = field(default_factory=list)
    caption: str = ""
    """For a table's row, as `header` is."""
    quality: float = 1
    place: int = 0
    """How many sentences of the source come before it."""

    @property
    def markdown(self) -> str:
        if self.header:
            first, *rest = self.header
            unit = "" if scales_in(first) else escape(bracketed_unit_note(self.caption))
            return table([f"{first} {unit}".strip(), *rest, ""], [[*_cells_of(self.text), f"[{self.source.n}]"]])
        is_markdown = self.source.kind == "file" and self.source.url.lower().endswith((".md", ".markdown"))
        return f"- {escape(plain_text(self.text) if is_markdown else self.text)} [{self.source.n}]"


def _candidates_in(source: Source, query: str, *, why: bool) -> Iterator[_Extract]:
    """With `why`, a sentence is joined by the next one if that gives the reason for it."""
    text = without_back_matter(source.text)
    if len(text) > READ_WHOLE_CHARACTERS:
        opening = text[:OPENING_CHARACTERS].rpartition("\n\n")[0]
        best = [passage.text for passage in best_passages(query, [source], characters=20_000)]
        text = "\n\n".join([opening, *best])
    fit = 1 if text_language(text) in (None, request_language(query)) else 0.6
    is_notes = source.internal or len(text) < 1000
    parts, place = _TABLE.split(text), 0
    for index, part in enumerate(parts):
        if index % 2:
            header, rows = _headed_rows(part)
            yield from (_Extract(source, row, header, parts[index - 1][-200:], fit, place) for row in rows)
            continue
        for paragraph in paragraphs_of(part):
            for sentence, quality in _quotable(paragraph, is_notes=is_notes, why=why):
                yield _Extract(source, sentence, quality=fit * quality, place=place)
                place += 1


def _headed_rows(text: str) -> tuple[list[str], list[str]]:
    """No rows where the header is not known, as in a filing's own tables: a figure under the wrong year misleads."""
    header, rule, *rows = [*text.splitlines(), ""]
    cells = _cells_of(header)
    rows = [row for row in rows if any(split_row(row)[1:])]
    return cells, [row for row in rows if is_rule(rule) and len(row) < 400 and len(_cells_of(row)) == len(cells)]


def _quotable(paragraph: str, *, is_notes: bool, why: bool) -> Iterator[tuple[str, float]]:
    if paragraph.startswith("^"):  # A footnote of a copied Wikipedia page.
        return
    sentences = [sentence for sentence in whole_sentences(paragraph, _LONGEST_SENTENCE) if "·" not in sentence]
    # Notes, slides and short snippets are often not sentences at all.
    if not sentences and is_notes and 10 < len(paragraph) < 600:
        yield paragraph.lstrip("#•-* "), 0.8
    whole = 1 if is_notes or is_intact(paragraph) else 0.7
    for sentence, following in zip(sentences, [*sentences[1:], ""], strict=False):
        explains = _REFERS_BACK.match(following) and GIVES_A_REASON.search(following)
        both = f"{sentence} {following}"
        if is_notes or len(sentence.split()) >= _FEWEST_WORDS:
            quality = whole * (0.75 if _REFERS_BACK.match(sentence) else 1)
            yield both if why and explains and both in paragraph else sentence, quality


def _cells_of(row: str) -> list[str]:
    return [escape(cell) for cell in split_row(row)]


class _Score(NamedTuple):
    value: float
    answers: bool = False


class _Match(NamedTuple):
    tokens: list[str]
    places: dict[str, list[int]]
    strengths: dict[str, float]


def _scores(question: ParsedQuestion, candidates: list[_Extract]) -> list[_Score]:
    if not question.terms.names:
        return [_Score(extract.quality, answers=True) for extract in candidates]
    matches = [_match(question.terms, extract.text) for extract in candidates]
    scorer = _ExtractScorer(question, candidates, matches)
    return [scorer.score(extract, match) for extract, match in zip(candidates, matches, strict=True)]


class _ExtractScorer:
    def __init__(self, question: ParsedQuestion, candidates: list[_Extract], matches: list[_Match]) -> None:
        self._question, terms = question, question.terms
        counts = Counter(term for match in matches for term in match.places)
        self._phrases = [p for p in question.phrases if any(p in extract.text for extract in candidates)]
        self._names = _names(terms, candidates, matches) | terms.among(words(" ".join(self._phrases)))
        counted_apart = self._names | question.years | question.second_halves
        self._topic = [term for term in terms.names if term not in counted_apart]
        self._weights = {term: 1 + math.log((len(matches) + 1) / (counts[term] + 1)) / 2 for term in terms.names}
        sources = {extract.source.n: extract.source for extract in candidates}
        # A company's own report says "we", so a name that runs through a file stands behind all its sentences.
        pages = [source.text.casefold() for source in sources.values() if source.internal]
        throughout = {name for name in self._names if sum(name in text for text in pages) > max(len(pages) * 0.6, 2)}
        self._about = {
            n: terms.among(words(source.title)) | (throughout if source.internal else set())
            for n, source in sources.items()
        }

    def score(self, extract: _Extract, match: _Match) -> _Score:
        if not match.places:
            return _Score(0)
        terms, about = self._question.terms, self._about[extract.source.n]
        around = about | terms.among(words(" ".join([*extract.header, extract.caption])))
        covered = dict.fromkeys(around, FROM_CONTEXT) | match.strengths
        covered |= dict.fromkeys(about & self._names, 1) if self._names & set(match.places) else {}
        value = sum(self._weights[term] * strength for term, strength in covered.items()) / sum(self._weights.values())
        value *= extract.quality * (1 - len(extract.text) / 3000) * (1.2 if self._names & about else 1)
        value *= 0.6 ** sum(not re.search(rf"{re.escape(phrase)}\b", extract.text) for phrase in self._phrases)
        if extract.header:
            value *= 1.6 if self._row_label_matches(extract) else 0.7
            value *= ABOUT_A_PART if self._is_about_a_part(extract) else 1
        else:
            value *= self._position_factor(extract, match)
        has_names_and_years = self._names | self._question.years <= set(covered)
        has_most_words = sum(term not in covered for term in self._topic) <= len(self._topic) * MAY_BE_MISSING
        says_the_topic = bool(extract.header) or not self._topic or not match.places.keys().isdisjoint(self._topic)
        is_complete = has_names_and_years and has_most_words and says_the_topic
        answers = is_complete and self._has_what_is_wanted(extract, match)
        return _Score(value if answers else value * NOT_AN_ANSWER, answers)

    def _position_factor(self, extract: _Extract, match: _Match) -> float:
        """A factor that favours sentences near the start of their source, and those whose terms stand close."""
        early = math.exp(-extract.place / OPENING_SENTENCES)
        factor = (1 + 0.4 * early) / (1 + _words_between(match) / WORDS_TO_HALVE)
        # In a page about a company, a sentence that does not name it is often about someone else.
        if not extract.source.internal and self._names and self._names.isdisjoint(match.places):
            factor *= 1 if _STANDS_FOR_SUBJECT.search(extract.text) else 0.6
        if self._question.wants == "who":
            return factor * (1.4 if self._names_the_agent(extract.text, match) else 1)
        is_bare = set(self._topic) <= self._about[extract.source.n]
        if not self._question.wants and is_bare and self._names <= set(match.places):
            is_its_subject = min(min(places) for places in match.places.values()) < 2
            return factor * (1.4 if _defines(match) else 1) * (1.2 if is_its_subject else 1)
        return factor

    def _has_what_is_wanted(self, extract: _Extract, match: _Match) -> bool:
        wants, text = self._question.wants, extract.text
        if extract.header:
            is_on_the_topic = not match.places.keys().isdisjoint(self._topic) or self._row_label_matches(extract)
            return wants != "why" and is_on_the_topic
        if wants and _words_between(match) > MOST_WORDS_BETWEEN:
            return False
        if wants == "count":
            # "4,672 stores", or "the number of stores was 4,672".
            places = next((match.places[term] for term in self._topic[:1] if term in match.places), [])
            stretches = [match.tokens[max(at - 4, 0) : at + _count_distance(match.tokens[at + 1 :])] for at in places]
            near = [word for stretch in stretches for word in stretch]
            shares = {str(figure.number) for figure in read_figures(text) if figure.kind != "number"}
            return any(map(_NUMBER.fullmatch, set(near if self._topic else match.tokens) - shares))
        if wants in ("amount", "figure"):
            return any(wants == "figure" or f.currency or f.kind != "number" or f.scale for f in read_figures(text))
        if wants in ("who", "names"):
            # "Suppliers such as Panasonic": those that are asked for are named right after the word for them.
            following = [match.tokens[at + 1 : at + 5] for term in self._topic for at in match.places.get(term, [])]
            stretches = following if wants == "names" and self._topic else [match.tokens]
            return any(map(self._other_names(text).intersection, stretches))
        patterns = {"why": GIVES_A_REASON, "when": _YEAR, "where": NAMES_A_PLACE}
        return not wants or bool(patterns[wants].search(text))

    def _row_label_matches(self, row: _Extract) -> bool:
        """The row's label is made of the question's own words."""
        label = words("".join(_cells_of(row.text)[:1]))
        return bool(label) and len(self._question.terms.find(label)) == len(label)

    def _is_about_a_part(self, row: _Extract) -> bool:
        """Its table is headed by a name such as "Flexibles", or is for a quarter alone, and the question is not."""
        periods = " ".join(row.header)
        if _QUARTER.search(periods) and not _WHOLE_YEAR.search(periods) and not _QUARTER.search(self._question.text):
            return True
        corner = without_unit_notes(row.header[0]).strip()
        is_a_name = corner.istitle() and not read_dates(corner) and any(map(read_dates, row.header[1:]))
        return is_a_name and not self._question.terms.among(words(corner))

    def _other_names(self, text: str) -> set[str]:
        first = text.split(" ", 1)[0]
        found = words(" ".join([*_CAPITALISED.findall(text), first if first.lower() not in STOP_WORDS else ""]))
        return {word for word in found if not self._question.terms.find([word])}

    def _names_the_agent(self, text: str, match: _Match) -> bool:
        """As in "founded in 1909 by Horch", or "Horch founded"."""
        others, tokens = self._other_names(text), match.tokens
        for at in (at for term in self._topic for at in match.places.get(term, [])):
            after = tokens[at + 1 : at + 12]
            agent = after[after.index("by") + 1 :][:4] if "by" in after else []
            if others.intersection([*agent, *tokens[max(at - 1, 0) : at]]):
                return True
        return False


def _match(terms: QueryTerms, text: str) -> _Match:
    tokens = words(text)
    match = _Match(tokens, {}, {})
    for at, term, strength in terms.find(tokens):
        word = tokens[at]
        if strength == 1 and not are_alike(word, term):
            continue
        match.places.setdefault(term, []).append(at)
        worth = 1 if word == term else OTHER_FORM if strength == 1 else SYNONYM
        match.strengths[term] = max(match.strengths.get(term, 0), worth)
    return match


def _names(terms: QueryTerms, candidates: list[_Extract], matches: list[_Match]) -> set[str]:
    """The terms that the sources write with a capital, since people often type none."""
    capitalised: Counter[str] = Counter()
    inside: Counter[str] = Counter()
    for extract, match in zip(candidates, matches, strict=True):
        if later := [term for term, places in match.places.items() if places[-1] and not extract.header]:
            inside.update(later)
            with_capital = words(" ".join(word for word in extract.text.split()[1:] if word != word.lower()))
            capitalised.update(terms.among(with_capital).intersection(later))
    return {
        term
        for term in terms.names
        if (capitalised[term] >= inside[term] * CAPITALISED_AS_A_NAME if inside[term] else term in terms.proper)
    }


def _words_between(match: _Match) -> int:
    """Other words in the shortest stretch that holds every term found."""
    latest: dict[str, int] = {}
    shortest = len(match.tokens)
    for at, term in sorted((at, term) for term, places in match.places.items() for at in places):
        latest[term] = at
        if len(latest) == len(match.places):
            shortest = min(shortest, at - min(latest.values()) + 1)
    return shortest - len(match.places)


def _count_distance(following: list[str]) -> int:
    """How far after a noun its count may stand."""
    return 6 if {"was", "is", "of", "to", "reached", "totalled", "totaled"}.intersection(following[:2]) else 0


def _defines(match: _Match) -> bool:
    """The term is followed closely by "is a", or by an apposition."""
    following = [match.tokens[at + 1 : at + 7] for places in match.places.values() for at in places]
    return any(after[:1] in (["a"], ["an"]) or _DEFINES.search(" ".join(after)) for after in following)


class _Limits(NamedTuple):
    most: int
    least_share_of_best: float


FOR_ONE_FACT, FOR_A_QUESTION, FOR_A_TOPIC = _Limits(2, 0.75), _Limits(4, 0.7), _Limits(7, 0.5)


def extracts(query: str, shown: Sequence[Passage], ledger: Ledger, *, answers_only: bool = False) -> list[str]:
    """Cited Markdown blocks from the sources of the passages that were `shown`, best first.

    With `answers_only`, what is merely on the topic is left out, so there may be none.
    """
    sources = [source for n in dict.fromkeys(passage.n for passage in shown) if (source := ledger.get(n))]
    question = parse_question(query)
    candidates = [
        extract for source in sources for extract in _candidates_in(source, query, why=question.wants == "why")
    ]
    if question.wants in ("", "amount", "figure") and (rows := _statement_rows(query, candidates)):
        return [row.markdown for row in rows]
    scored = [
        (score.value, extract)
        for score, extract in zip(_scores(question, candidates), candidates, strict=True)
        if score.value and (score.answers or not answers_only)
    ]
    scored.sort(key=lambda entry: -entry[0])
    asked = FOR_ONE_FACT if question.wants else FOR_A_QUESTION if "?" in query else FOR_A_TOPIC
    limits = asked if answers_only else FOR_A_TOPIC
    chosen: list[_Extract] = []
    for score, extract in scored:
        if score <= limits.least_share_of_best * scored[0][0] or len(chosen) == limits.most:
            break
        if not any(are_near_duplicates(words(extract.text), words(other.text)) for other in chosen):
            chosen.append(extract)
    return [extract.markdown for extract in chosen]


def _statement_rows(query: str, candidates: list[_Extract]) -> list[_Extract]:
    """If the question asks for a line of a report's statements and nothing else, the rows that state it."""
    rows = []
    for row in (one for one in candidates if one.header and one.source.internal and one.source.facts):
        if facts := [fact for fact in facts_asked_for(query, row.source.facts) if row_gives(row.text, fact)]:
            rest = parse_question(other_words(query, facts))
            has_the_years = rest.years <= set(words(" ".join(row.header)))
            further = set(rest.terms.names) - {*rest.terms.proper, *rest.years, *_SAID_OF_FIGURES} - STOP_WORDS
            rows += [row] if has_the_years and not further else []
    return rows[: FOR_A_QUESTION.most]


def unmentioned(query: str, shown: Sequence[Passage], ledger: Ledger) -> list[str]:
    """The query's names, such as a product's, that none of those sources has."""
    texts = [f"{s.title} {s.text}".casefold() for n in {passage.n for passage in shown} if (s := ledger.get(n))]
    tokens = [re.split("['’]", word.strip('.,?!()"'))[0] for word in query.split()[1:]]
    names = [word for word in tokens if word.lower() not in STOP_WORDS and re.search(r"^[A-Z][a-z]|[A-Za-z]\d", word)]
    return [
        name for name in names if not any(re.search(rf"(?<!\w){re.escape(name.casefold())}", text) for text in texts)
    ]


def joined(blocks: Sequence[str]) -> str:
    """Bullets stay in one list; a table stands apart."""
    return "\n".join(block if block.startswith("- ") else f"\n{block}\n" for block in blocks).strip()

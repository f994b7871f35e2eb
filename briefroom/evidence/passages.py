"""The passages of whole sources that best answer a query, within a budget of characters.

Each source is cut into chunks. A chunk is scored by BM25, by its surroundings and by how many facts it holds. The
budget then goes to the best chunks first, spread across sources and with nothing shown twice.
"""

import heapq
import math
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from itertools import pairwise

from briefroom.models import Document, Passage, Source
from briefroom.text.patterns import Span, any_of, lazy
from briefroom.text.sentences import chunks, sentences_across_lines
from briefroom.text.tables import TABLE_HEAD
from briefroom.text.units import PERCENT_WORDS, SCALE
from briefroom.text.words import QueryTerms, without_accents, words

TARGET_CHARACTERS = 320
TABLE_CHARACTERS = 500
HEADING_CHARACTERS = 90
LONGEST_TABLE_HEAD = 1800

# A run of table rows, or a run of other lines.
_BLOCK = re.compile(r"(?:^\|.*\n?)+|(?:^(?!\|)[^\S\n]*+\S.*\n?)+", re.M)

SATURATION = 1.0
LENGTH_PENALTY = 0.5
# What a term counts for when it is not in the chunk itself, but around it.
IN_HEADING = 0.5
IN_NEIGHBOUR = 0.25
IN_TITLE = 0.25
IN_DOCUMENT = 0.15
IMPLIED = 0.75
IMPLIED_AND_SAID = 0.8
PHRASE_BONUS = 0.4
IN_PASSING = 0.2
NEVER_NAMED = 0.12
USUAL_SHARE_NAMING = 0.2
"""The share of chunks that name a document's own subject."""
SUBJECT_CHARACTERS = 20_000
CHARACTERS_A_MENTION = 2000
_NAME_START = 4

FOOTNOTE = re.compile(r"\[\d{1,3}\]")
_NUMBER = re.compile(r"\d+(?:[.,]\d+)*")
AMOUNT = lazy(rf"[$€£¥₽] ?\d|\d ?(?:€|(?i:{any_of(PERCENT_WORDS)})|{SCALE})")
_NAME = re.compile(r"[A-ZА-Я](?<=[\w,] .)\w+")
_REFERENCE_SIGNS = ("http://", "https://", "Retrieved ", "Archived ", "ISBN", "doi:", "©", '). "')

RECENT_YEARS = 2
YEARS_TO_HALVE = 4
UNDATED = 0.4

_YEAR = re.compile(r"\b(?:19|20)\d\d\b")

LEAST_SHARE_ON_TOPIC = 0.5
FEWEST_WORDS, MOST_WORDS = 6, 50
# What a sentence is worth when it does not say whom it is about, or gives a count and no amount.
SUBJECT_UNSAID = 0.4
NO_AMOUNT = 0.75
SENTENCE_CROWDING = 0.05

_DIGIT = re.compile(r"\d")
# A number of two digits or more before a word, unless it is a year or part of a name: "764 patents", not "iPhone 16".
_COUNT = re.compile(r"(?<![\w.,/-])(?!(?:19|20)\d\d\b)\d[\d.,]*\d (?=[a-zа-я])")
_WHOLE_SENTENCE = re.compile(r"[^\W\da-zа-я].*[.!][\"”’»)]?", re.DOTALL)
_NAME_BEFORE = re.compile(r"[A-Z]\w* $")
_STANDS_FOR_SUBJECT = re.compile(
    r"Its?\b|The (?:[Cc]ompany|[Gg]roup|firm)\b|Das Unternehmen|Der Konzern|L[ae] (?:société|groupe|empresa)|Компания"
)

DENSITY_BONUS = 0.35
UNASKED_FACT = 0.3
"""What a fact is worth when its page is on the topic, but its own words are not the query's."""
OPENING = 0.1
LEAD = 0.4
CROWDING = 3
REFERENCE_ENTRY = 0.25
LEAST_SHARE_OF_BEST = 0.12
NEAR_DUPLICATE = 0.8
MOST_SKIPPED_AS_TOO_LONG = 8
SHARE_FOR_FIGURES = 0.3
MOST_FOR_FIGURES = 2600
LEAST_BUDGET_FOR_FIGURES = 4000
_MOST_CONSIDERED = 2000


@dataclass(frozen=True, slots=True)
class Chunk:
    start: int
    end: int
    heading: str = ""
    """The heading above it, or its table's caption and header."""
    table_head: Span | None = None
    """Rows mean nothing without this chunk, so it is shown with them."""


def split(text: str, wanted: Callable[[str], object] = bool) -> list[Chunk]:
    """Only the paragraphs and tables that are `wanted`, or that stand under a heading or caption that is."""
    found: list[Chunk] = []
    heading, is_introduced = "", False
    for block in _BLOCK.finditer(text):
        if not (is_introduced or wanted(block[0])):
            heading = ""
            continue
        is_introduced = _is_heading(block[0].strip())
        start, end = block.span()
        if text[start] == "|":
            caption = text[found[-1].start : found[-1].end][-200:] if found else ""
            found += _table_chunks(text, start, end, f"{heading} {caption}")
            continue
        # A heading or a stray short line stays with what follows it.
        if found and not found[-1].table_head and _is_heading(text[found[-1].start : found[-1].end]):
            above = found.pop()
            start, heading = above.start, text[above.start : above.end]
        found += (Chunk(*span, heading) for span in chunks(text, start, end, TARGET_CHARACTERS))
    return found


def _is_heading(text: str) -> bool:
    return len(text) <= HEADING_CHARACTERS and not text.endswith((".", "!", "。"))


def _table_chunks(text: str, start: int, end: int, caption: str) -> Iterator[Chunk]:
    head = TABLE_HEAD.match(text, start, min(end, start + LONGEST_TABLE_HEAD))
    body = head.end() if head and head.end() < end else start
    heading = f"{caption} {text[start:body]}"
    for span in chunks(text, body, end, TABLE_CHARACTERS, by_lines=True):
        yield Chunk(*span, heading, (start, max(start, body - 1)))


@dataclass(slots=True)
class ScoredChunk:
    document: int
    chunk: Chunk
    text: str
    words: list[str]
    counts: dict[str, float] = field(default_factory=dict)
    """How often each term of the query occurs."""
    relevance: float = 0
    """From 0 to 1, which the best candidate has."""
    is_lead: bool = False
    """Whether it opens a dated article, whose first lines say what happened."""
    on_topic: float = 0
    """The share of the query that its document holds."""
    recency: float = 1
    """Less than 1 for history, where the query asks for news."""

    @property
    def figures_and_names(self) -> frozenset[str]:
        """Its figures and names: what makes two sentences of the same wording two facts."""
        text = FOOTNOTE.sub("", self.text)
        return frozenset(_NUMBER.findall(text) + _NAME.findall(text))

    @property
    def is_reference(self) -> bool:
        return any(sign in self.text for sign in _REFERENCE_SIGNS)

    @property
    def density(self) -> float:
        """From 0 for talk to 1 for a statement full of amounts, dates and names."""
        text = FOOTNOTE.sub("", self.text)
        numbers = len(_NUMBER.findall(text))
        figures = numbers and min(3, numbers) + 1.5 * min(2, len(AMOUNT.findall(text)))
        facts = figures + 0.25 * min(4, len(_NAME.findall(text)))
        return facts / (facts + 1.5) * min(1, len(self.words) / 8)


def score(query: str, documents: Sequence[Document], *, searched: bool = False) -> list[ScoredChunk]:
    """The chunks of every document, in order.

    Among `searched` pages, a long one that is about something else has only the chunks that give a name from the query.
    """
    terms = QueryTerms(query)
    # An abbreviation, such as COO, is no name.
    names = terms.proper - terms.among(words(" ".join(word for word in query.split() if word.isupper())))
    is_stray = [
        bool(searched and names) and len(document.text) > SUBJECT_CHARACTERS and not is_about(document, names, terms)
        for document in documents
    ]
    by_document = [
        _candidates(index, document, terms, names if is_stray[index] else set())
        for index, document in enumerate(documents)
    ]
    candidates = [candidate for group in by_document for candidate in group]
    if not candidates or not terms.names:
        return candidates
    spread = Counter(term for candidate in candidates for term in candidate.counts)
    rarity = {term: math.log(1 + (len(candidates) + 1) / (spread[term] + 0.5)) for term in terms.names}
    scorer = _ChunkScorer(terms, rarity, sum(len(candidate.words) for candidate in candidates) / len(candidates) or 1)
    titles = [scorer.terms_in(document.title) for document in documents]
    subjects = subjects_of(terms, documents)
    for document, in_title, group, stray in zip(documents, titles, by_document, is_stray, strict=True):
        size = len(document.text) / TARGET_CHARACTERS if stray else len(group)
        scorer.score_document(in_title, group, _subject_weight(subjects, in_title, group, size))
    best = max(candidate.relevance for candidate in candidates) or 1
    for candidate in candidates:
        candidate.relevance /= best
    return candidates


def subjects_of(terms: QueryTerms, documents: Sequence[Document]) -> set[str]:
    """The query's names that some title bears."""
    return terms.proper & terms.among(words(" ".join(document.title for document in documents)))


def is_about(document: Document, names: set[str], terms: QueryTerms) -> bool:
    """Whether its title gives one of these terms, or its first pages often do."""
    read = document.text[:SUBJECT_CHARACTERS]
    return bool(names & terms.among(words(document.title))) or (
        sum(_mentions(line, names, terms) for line in read.splitlines()) > len(read) // CHARACTERS_A_MENTION
    )


def _mentions(text: str, names: set[str], terms: QueryTerms) -> int:
    plain = without_accents(text.casefold())
    if not any(name[:_NAME_START] in plain for name in names):
        return 0
    return sum(term in names for _, term, _ in terms.find(words(text)))


def _subject_weight(subjects: set[str], in_title: set[str], group: list[ScoredChunk], size: float) -> float:
    """Where some titles bear a name from the query, a document that seldom says that name is about something else."""
    if not subjects or subjects & in_title:
        return 1
    mentions = sum(not subjects.isdisjoint(candidate.counts) for candidate in group)
    return min(1, IN_PASSING + mentions / size / USUAL_SHARE_NAMING) if mentions else NEVER_NAMED


def _candidates(index: int, document: Document, terms: QueryTerms, naming: set[str]) -> list[ScoredChunk]:
    """With `naming`, only the chunks that give one of those terms."""
    found: list[ScoredChunk] = []
    for chunk in split(document.text, lambda block: not naming or _mentions(block, naming, terms)):
        text = document.text[chunk.start : chunk.end]
        candidate = ScoredChunk(index, chunk, text, words(text))
        candidate.is_lead = bool(document.published) and len(found) < 2
        for _, term, strength in terms.find(candidate.words):
            candidate.counts[term] = candidate.counts.get(term, 0) + strength
        if not naming or naming & candidate.counts.keys() or _mentions(chunk.heading, naming, terms):
            found.append(candidate)
    return found


@dataclass
class _ChunkScorer:
    terms: QueryTerms
    rarity: dict[str, float]
    usual_length: float

    def score_document(self, in_title: set[str], group: list[ScoredChunk], subject_weight: float) -> None:
        held = in_title.union(*(candidate.counts for candidate in group))
        around = dict.fromkeys(held, IN_DOCUMENT) | dict.fromkeys(in_title, IN_TITLE)
        implied = self._implied(in_title, group)
        in_heading = {heading: self.terms_in(heading) for heading in {each.chunk.heading for each in group}}
        for index, candidate in enumerate(group):
            candidate.on_topic = subject_weight * len(held) / len(self.rarity)
            if not (candidate.counts or implied or in_heading[candidate.chunk.heading]):
                continue
            near = (term for other in group[max(0, index - 1) : index + 2] for term in other.counts)
            context = around | dict.fromkeys(near, IN_NEIGHBOUR)
            context |= dict.fromkeys(in_heading[candidate.chunk.heading], IN_HEADING)
            context |= dict.fromkeys(implied, IMPLIED)
            matched = self._bm25(candidate, context, implied) + PHRASE_BONUS * self._phrases(candidate)
            candidate.relevance = matched * subject_weight

    def _implied(self, in_title: set[str], group: list[ScoredChunk]) -> set[str]:
        """A page on Acme is on Acme throughout, however often one chunk repeats the name."""
        spread = Counter(term for candidate in group for term in candidate.counts)
        everywhere = {term for term, count in spread.items() if count >= max(8, USUAL_SHARE_NAMING * len(group))}
        return (in_title & self.terms.proper) | (everywhere & (in_title | self.terms.proper))

    def _bm25(self, candidate: ScoredChunk, context: dict[str, float], implied: set[str]) -> float:
        length = max(0.6, len(candidate.words) / self.usual_length)
        damping = SATURATION * (1 - LENGTH_PENALTY + LENGTH_PENALTY * length)
        own = {term: count * (SATURATION + 1) / (count + damping) for term, count in candidate.counts.items()}
        own |= dict.fromkeys(implied & own.keys(), IMPLIED_AND_SAID)
        return sum(self.rarity[term] * max(own.get(term, 0), weight) for term, weight in context.items())

    def _phrases(self, candidate: ScoredChunk) -> float:
        """The weight of the terms that follow each other here as they do in the query."""
        if len(candidate.counts) < 2:
            return 0
        hits = pairwise(self.terms.find(candidate.words))
        pairs = {(first[1], second[1]) for first, second in hits if second[0] - first[0] <= 2}
        return sum(self._weight(pair) / 2 for pair in pairs.intersection(pairwise(self.terms.sequence)))

    def _weight(self, terms: Iterable[str]) -> float:
        return sum(self.rarity[term] for term in terms)

    def terms_in(self, text: str) -> set[str]:
        return self.terms.among(words(text))


def freshness(text: str) -> float:
    """1 for the last few years or no year at all, and ever less before them."""
    this_year = datetime.now(UTC).year
    age = this_year - max(map(int, _YEAR.findall(text)), default=this_year)
    return 1 / (1 + max(0, age - RECENT_YEARS) / YEARS_TO_HALVE)


def favour_the_recent(documents: Sequence[Document], candidates: list[ScoredChunk]) -> None:
    """Where news is asked for, the history in an undated page gives way. An article is as new as its date."""
    section, weight = None, UNDATED
    for candidate in candidates:
        if documents[candidate.document].published:
            continue
        if section != (candidate.document, candidate.chunk.heading):
            section, weight = (candidate.document, candidate.chunk.heading), UNDATED
        # A chunk without a year goes on with the story of the one before it.
        if _YEAR.search(candidate.text):
            weight = freshness(candidate.text) ** 2
        candidate.recency = weight


def figure_sentences(query: str, documents: Sequence[Document], candidates: list[ScoredChunk]) -> list[ScoredChunk]:
    """Best first, and spread across documents. There are none unless a title bears a name from the query."""
    terms = QueryTerms(query)
    if not candidates or not (subjects := subjects_of(terms, documents)):
        return []
    least = LEAST_SHARE_ON_TOPIC * max(candidate.on_topic for candidate in candidates)
    titled = [not subjects.isdisjoint(terms.among(words(document.title))) for document in documents]
    found: list[tuple[float, ScoredChunk]] = []
    for candidate in candidates:
        if candidate.on_topic < least or candidate.chunk.table_head or not _DIGIT.search(candidate.text):
            continue
        for sentence in _whole_sentences(candidate, documents[candidate.document].text):
            is_named = not subjects.isdisjoint(terms.among(sentence.words))
            is_about = is_named or _STANDS_FOR_SUBJECT.match(sentence.text)
            if (is_named or titled[sentence.document]) and (worth := _figure_worth(sentence.text)):
                # A sentence without a year is of the year that those before it gave.
                dated = candidate.text[: sentence.chunk.end - candidate.chunk.start]
                found.append((worth * freshness(dated) * (1 if is_about else SUBJECT_UNSAID), sentence))
    return _spread(found)


def _whole_sentences(candidate: ScoredChunk, text: str) -> Iterator[ScoredChunk]:
    for start, end in (
        [] if candidate.is_reference else sentences_across_lines(text, candidate.chunk.start, candidate.chunk.end)
    ):
        said = words(text[start:end])
        if FEWEST_WORDS <= len(said) <= MOST_WORDS and _WHOLE_SENTENCE.fullmatch(FOOTNOTE.sub("", text[start:end])):
            chunk = replace(candidate.chunk, start=start, end=end)
            yield replace(candidate, chunk=chunk, text=text[start:end], words=said)


def _figure_worth(text: str) -> float:
    text = FOOTNOTE.sub("", text)
    if AMOUNT.search(text):
        return 1
    befores = (text[max(0, count.start() - 30) : count.start()] for count in _COUNT.finditer(text))
    return NO_AMOUNT if any(not _NAME_BEFORE.search(before) for before in befores) else 0


def _spread(found: list[tuple[float, ScoredChunk]]) -> list[ScoredChunk]:
    """Each sentence from a document lowers the worth of its next."""
    taken: Counter[int] = Counter()
    lowered = []
    for worth, sentence in sorted(found, key=lambda pair: (-pair[0], -pair[1].relevance)):
        lowered.append((worth / (1 + SENTENCE_CROWDING * taken[sentence.document]), sentence))
        taken[sentence.document] += 1
    return [sentence for _, sentence in sorted(lowered, key=lambda pair: -pair[0])]


Reranker = Callable[[str, list[ScoredChunk]], None]


def best_passages(query: str, sources: Iterable[Source], *, characters: int) -> list[Passage]:
    """At most `characters` of text: the best source first, and each source's passages in reading order.

    An empty query gives the openings and the most factual chunks. A query that nothing matches gives nothing.
    """
    listed = list(sources)
    chosen = choose_passages(query, listed, characters)
    return [passage.model_copy(update={"n": listed[passage.n].n}) for passage in chosen]


def choose_passages(
    query: str,
    documents: Sequence[Document],
    characters: int,
    rerank: Reranker | None = None,
    *,
    recent: bool = False,
    searched: bool = False,
) -> list[Passage]:
    """As `best_passages`, for documents that have no number yet: `n` is the index in `documents`."""
    candidates = score(query, documents, searched=searched)
    if rerank and query.strip():
        rerank(query, candidates)
    if recent:
        favour_the_recent(documents, candidates)
    spans: dict[int, set[Span]] = defaultdict(set)
    shown = _ShownText()
    figures = _best_figures(query, documents, candidates, characters)
    left, too_long = characters - sum(len(sentence.text) + 2 for sentence in figures), 0
    for candidate in _by_worth(candidates, bool(query.strip()), shown, characters):
        chunk = candidate.chunk
        wanted = {(chunk.start, chunk.end), chunk.table_head or (0, 0)} - spans.get(candidate.document, set())
        # Two characters more pay for the line break between chunks that are joined.
        cost = sum(end - start + 2 for start, end in wanted if end > start)
        if cost > left and not spans and left > 0:
            wanted, cost = {(chunk.start, min(chunk.end, chunk.start + left))}, left
        if cost <= left and shown.add(candidate):
            spans[candidate.document] |= wanted
            left -= cost
        else:
            too_long += cost > left
        # Going on would fill the last of the budget with scraps that merely fit.
        if too_long > MOST_SKIPPED_AS_TOO_LONG:
            break
    for sentence in filter(shown.add, figures):
        spans[sentence.document].add((sentence.chunk.start, sentence.chunk.end))
    return [passage for index in spans for passage in _joined(index, documents[index].text, spans[index])]


def _best_figures(
    query: str, documents: Sequence[Document], candidates: list[ScoredChunk], characters: int
) -> list[ScoredChunk]:
    """A small budget goes wholly to what was asked."""
    if characters < LEAST_BUDGET_FOR_FIGURES:
        return []
    chosen, shown, left = [], _ShownText(), min(characters * SHARE_FOR_FIGURES, MOST_FOR_FIGURES)
    for sentence in figure_sentences(query, documents, candidates)[:_MOST_CONSIDERED]:
        if len(sentence.text) + 2 > left:
            break
        if shown.add(sentence):
            chosen.append(sentence)
            left -= len(sentence.text) + 2
    return chosen


class _ShownText:
    def __init__(self) -> None:
        self.characters: Counter[int] = Counter()
        self._pairs: set[tuple[str, str]] = set()
        self._figures_and_names: list[tuple[set[tuple[str, str]], frozenset[str]]] = []

    def add(self, candidate: ScoredChunk) -> bool:
        """False for a chunk whose wording was shown already, unless it brings a figure or a name of its own."""
        pairs, figures_and_names = set(pairwise(["", *candidate.words])), candidate.figures_and_names
        if len(pairs & self._pairs) >= NEAR_DUPLICATE * len(pairs):
            alike = [known for wording, known in self._figures_and_names if len(pairs & wording) >= len(pairs) / 3]
            if not figures_and_names or any(figures_and_names <= known for known in alike):
                return False
        self._pairs |= pairs
        self._figures_and_names.append((pairs, figures_and_names))
        self.characters[candidate.document] += len(candidate.text)
        return True


def _by_worth(candidates: list[ScoredChunk], asked: bool, shown: _ShownText, characters: int) -> Iterator[ScoredChunk]:
    """Best first, where each chunk shown from a document lowers the worth of its others."""
    # Weighing the facts of a chunk that cannot reach the floor would be wasted.
    least = LEAST_SHARE_OF_BEST * REFERENCE_ENTRY * max((c.relevance * c.recency for c in candidates), default=0)
    worths = [
        (_worth(candidate, asked), index)
        for index, candidate in enumerate(candidates)
        if not asked or _most_worth(candidate) > least
    ]
    floor = LEAST_SHARE_OF_BEST * max(worths, default=(0, 0))[0] if asked else 0
    waiting: dict[int, list[tuple[float, int]]] = defaultdict(list)
    for worth, index in heapq.nlargest(_MOST_CONSIDERED, worths, key=lambda pair: pair[0]):
        if worth > floor:
            waiting[candidates[index].document].append((worth, index))
    queues = {document: iter(queue) for document, queue in waiting.items()}
    heads = [(-worth, index) for worth, index in map(next, queues.values())]
    heapq.heapify(heads)
    while heads:
        candidate = candidates[heapq.heappop(heads)[1]]
        yield candidate
        if following := next(queues[candidate.document], None):
            crowding = 1 + CROWDING * shown.characters[candidate.document] / max(1, characters)
            heapq.heappush(heads, (-following[0] / crowding, following[1]))


def _most_worth(candidate: ScoredChunk) -> float:
    return candidate.relevance * (1 + DENSITY_BONUS) + candidate.on_topic**2


def _worth(candidate: ScoredChunk, asked: bool) -> float:
    on_topic = candidate.on_topic if asked else 1
    if not on_topic and not candidate.relevance:
        return 0
    density = candidate.density
    unasked = UNASKED_FACT * density + OPENING * (candidate.chunk.start < 200 and len(candidate.words) >= 8) + 0.01
    unasked += LEAD * candidate.is_lead
    if not asked:
        unasked += 1 / (1 + candidate.chunk.start / 500)
    worth = candidate.relevance * (1 + DENSITY_BONUS * density) + on_topic**2 * unasked
    return worth * candidate.recency * (REFERENCE_ENTRY if candidate.is_reference else 1)


def _joined(index: int, text: str, spans: set[Span]) -> list[Passage]:
    joined: list[Span] = []
    for start, end in sorted(span for span in spans if span[1] > span[0]):
        if joined and start - joined[-1][1] <= 2 and not text[joined[-1][1] : start].strip():
            start, end = joined[-1][0], max(end, joined.pop()[1])
        joined.append((start, end))
    return [Passage(n=index, text=text[start:end], start=start) for start, end in joined]

"""The passages of whole sources that best answer a query, within a budget of characters.

The budget goes first to the chunks that score best and hold most facts, spread across sources, with nothing twice.
"""

import heapq
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import pairwise

from briefroom.evidence.figure_sentences import figure_sentences
from briefroom.evidence.scoring import ScoredChunk, favour_the_recent, score
from briefroom.models import Document, Passage, Source
from briefroom.text.patterns import Span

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

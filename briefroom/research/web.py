"""Searching the web and reading pages: from a query to numbered sources and their best passages."""

import re
from collections import Counter
from collections.abc import Sequence

from briefroom.evidence.ledger import Ledger, canonical_address
from briefroom.evidence.scoring import is_about, subjects_of
from briefroom.gateway import Gateway
from briefroom.gateway.service import gather_outcomes
from briefroom.models import Document, InputError, Passage, SourceError
from briefroom.readers.blocked_pages import why_blocked
from briefroom.readers.workers import warm_up
from briefroom.research.loading import load_page
from briefroom.research.providers import ask_sources, topic_of, unavailable, uses_tavily, wants_recent
from briefroom.research.ranking import add_to_ledger, excerpts, rank
from briefroom.sources.searching import Hit, SearchRequest
from briefroom.task import Task
from briefroom.text.words import STOP_WORDS, QueryTerms, words

__all__ = ["SearchRequest", "read_pages", "search"]

PAGES_READ = {"quick": 0, "standard": 3, "thorough": 6}
MOST_PAGES_AT_ONCE = 8
SHARE_OF_DATED = 0.7

MOST_FOLLOW_UPS = 2
_NAME = re.compile(r"(?<=[\w,] )[A-ZА-Я][\w&-]+(?: [A-ZА-Я][\w&-]+){0,2}")


async def search(gateway: Gateway, ledger: Ledger, request: SearchRequest, *, characters: int) -> list[Passage]:
    """The best passages of the results, best source first. An empty list means that a search ran and found nothing."""
    task = gateway.task
    if request.since and request.until and request.since > request.until:
        raise InputError(f"The date range is empty: {request.since} is after {request.until}.")
    request = await _with_guarded_query(gateway, request, request.query)
    hits, web_failure = await _find(gateway, request, [])
    passages = await _best(task, request, hits, characters)
    if request.depth == "thorough" and not web_failure:
        queries = follow_ups(topic_of(request.query), passages)
        for outcome in await gather_outcomes(_follow_up(gateway, request, query, hits) for query in queries):
            if isinstance(outcome, list):
                hits = _distinct([*hits, *outcome])
            else:
                task.notice(f"A follow-up search failed. {outcome}")
        passages = await _best(task, request, hits, characters)
    if not passages and web_failure:
        raise unavailable([web_failure])
    # A story is best read from its start.
    passages = passages if wants_recent(request) else _relevant_first(topic_of(request.query), hits, passages)
    return add_to_ledger(ledger, hits, passages)


async def read_pages(
    gateway: Gateway, ledger: Ledger, urls: Sequence[str], *, query: str | None, characters: int
) -> list[Passage]:
    """Every page that can be read is shown: whole if it fits, else by `query`. The others become notices."""
    wanted = list({canonical_address(url.strip()): url.strip() for url in urls}.values())
    if not wanted:
        raise InputError("No address was given.")
    if len(wanted) > MOST_PAGES_AT_ONCE:
        gateway.task.notice(f"Only the first {MOST_PAGES_AT_ONCE} of {len(wanted)} pages were read.")
    typed = _addresses_in(" ".join([gateway.task.request, *gateway.task.replies.values()]))
    outcomes = await gather_outcomes(
        load_page(gateway, url, from_user=canonical_address(url) in typed) for url in wanted[:MOST_PAGES_AT_ONCE]
    )
    pages = [outcome for outcome in outcomes if isinstance(outcome, Document)]
    failures = [str(outcome) for outcome in outcomes if not isinstance(outcome, Document)]
    if not pages:
        raise SourceError(" ".join(failures))
    for failure in failures:
        gateway.task.notice(failure)
    passages: list[Passage] = []
    # Shortest first, so that what a short page leaves of its share goes to the longer ones.
    for done, index in enumerate(sorted(range(len(pages)), key=lambda index: len(pages[index].text))):
        share = (characters - sum(len(passage.text) for passage in passages)) // (len(pages) - done)
        found = await excerpts(gateway.task, query or "", [pages[index]], share)
        passages += (passage.model_copy(update={"n": index}) for passage in found)
    return add_to_ledger(ledger, pages, sorted(passages, key=lambda passage: passage.n))


def _addresses_in(text: str) -> set[str]:
    """Every word that may be an address, with or without its https://."""
    words = (word.strip("<>()[]\"'“”.,;:!?") for word in text.split() if "." in word)
    return {canonical_address(word if "://" in word else f"https://{word}") for word in words}


async def _best(task: Task, request: SearchRequest, hits: list[Hit], characters: int) -> list[Passage]:
    """Where news is wanted, dated pages come first and get most of the budget."""
    query, recent = topic_of(request.query), wants_recent(request) and not request.until
    dated = [index for index, hit in enumerate(hits) if hit.published]
    if not wants_recent(request) or len(dated) in (0, len(hits)):
        return await rank(task, query, hits, characters, recent=recent, searched=True)
    passages: list[Passage] = []
    for group, share in ((dated, SHARE_OF_DATED), ([index for index in range(len(hits)) if index not in dated], 1)):
        left = int(characters * share) - sum(len(passage.text) for passage in passages)
        found = await rank(task, query, [hits[index] for index in group], left, recent=recent, searched=True)
        passages += (passage.model_copy(update={"n": group[passage.n]}) for passage in found)
    return passages


async def _with_guarded_query(gateway: Gateway, request: SearchRequest, text: str) -> SearchRequest:
    query = await gateway.query(text)
    if not query.strip():
        raise InputError("The query is empty.")
    return request.model_copy(update={"query": query})


async def _follow_up(gateway: Gateway, request: SearchRequest, query: str, known: list[Hit]) -> list[Hit]:
    further = request.model_copy(update={"depth": "standard", "source": request.source or "web"})
    return (await _find(gateway, await _with_guarded_query(gateway, further, query), known))[0]


async def _find(gateway: Gateway, request: SearchRequest, known: list[Hit]) -> tuple[list[Hit], str]:
    """New hits that pass the request's filters, with their pages read, and why the main source failed, if it did."""
    if not uses_tavily(gateway):
        warm_up("briefroom.readers.html", "trafilatura")
    hits, failure = await ask_sources(gateway, request)
    hits = [hit for hit in _distinct([*known, *hits])[len(known) :] if request.admits_address(hit.url)]
    hits = _on_the_subject(topic_of(request.query), hits) if wants_recent(request) else hits
    hits = await _with_pages(gateway, request, [hit for hit in hits if _may_be_in_range(request, hit)])
    hits = [hit for hit in hits if hit.text and not why_blocked(hit.title, hit.text) and _may_be_in_range(request, hit)]
    if request.has_dates and not all(hit.published for hit in hits):
        gateway.task.notice("Results whose date could not be found were left out of a search by date.")
        hits = [hit for hit in hits if hit.published]
    if request.news:
        hits = [hit.model_copy(update={"kind": "news"}) if hit.published else hit for hit in hits]
    return hits, failure


def _may_be_in_range(request: SearchRequest, hit: Hit) -> bool:
    return not hit.published or request.admits_date(hit.published)


def _distinct(hits: list[Hit]) -> list[Hit]:
    """One hit an address, at its first place, with the most text that any source gave for it."""
    best: dict[str, Hit] = {}
    for hit in hits:
        address = canonical_address(hit.url)
        if address not in best or len(hit.text) > len(best[address].text):
            best[address] = hit
    return list(best.values())


async def _with_pages(gateway: Gateway, request: SearchRequest, hits: list[Hit]) -> list[Hit]:
    """Fetch, all at once, the top pages that came as snippets and, where dates matter, those that came undated."""
    from_the_web = [hit for hit in _on_the_subject(topic_of(request.query), hits) if hit.kind == "web"]
    needs_dates = request.has_dates or (wants_recent(request) and request.depth != "quick")
    wanted = [hit for hit in from_the_web if not hit.whole][: PAGES_READ[request.depth]]
    wanted += [hit for hit in from_the_web if needs_dates and not hit.published and hit not in wanted]
    read = {}
    for hit, page in zip(wanted, await gather_outcomes(load_page(gateway, hit.url) for hit in wanted), strict=True):
        if isinstance(page, Document):
            read[hit.url] = _merged(hit, page)
        elif not hit.whole:
            gateway.task.notice(f"{page} Only the search engine's snippet of it was available.")
    return [read.get(hit.url, hit) for hit in hits]


def _on_the_subject(query: str, hits: list[Hit]) -> list[Hit]:
    """Where some titles bear a name from the query: without the pages that give it seldom or never."""
    terms = QueryTerms(query)
    subjects = subjects_of(terms, hits)
    return [hit for hit in hits if not subjects or is_about(hit, subjects, terms)]


def _relevant_first(query: str, hits: list[Hit], passages: list[Passage]) -> list[Passage]:
    """A page's passages come in reading order, where its history and its other figures would lead."""
    terms = QueryTerms(query)
    topic = set(terms.names) - subjects_of(terms, hits)

    def on_topic(passage: Passage) -> int:
        said = words(passage.text)
        return len({said[at] if strength < 1 else term for at, term, strength in terms.find(said) if term in topic})

    sources = list(dict.fromkeys(passage.n for passage in passages))
    return sorted(passages, key=lambda passage: (sources.index(passage.n), -on_topic(passage)))


def _merged(hit: Hit, page: Document) -> Hit:
    """Our reading has less clutter than an engine's copy, unless the page showed us far less than it showed them."""
    fields = dict(page) if len(page.text) >= len(hit.text) / 3 else dict(hit)
    title = hit.title if page.title == page.url else page.title
    return Hit(**fields | {"title": title, "published": hit.published or page.published, "whole": True})


def follow_ups(query: str, passages: Sequence[Passage]) -> list[str]:
    """The subject with what at most one source spoke of; then the subject with a name that keeps coming up."""
    terms = QueryTerms(query)
    sources_with: dict[str, set[int]] = {name: set() for name in terms.names}
    for passage in passages:
        for _, term, _ in terms.find(words(passage.text)):
            sources_with[term].add(passage.n)

    def coverage(word: str) -> int:
        return min(len(sources_with[term]) for _, term, _ in terms.find(words(word)))

    keywords = [word.strip("?!.,;:") for word in query.split() if terms.find(words(word))]
    by_coverage = sorted(dict.fromkeys(keywords), key=coverage)
    subject = [word for word in keywords if word != word.lower()][:3] or by_coverage[-2:]
    thin = [word for word in by_coverage if word not in subject and coverage(word) <= 1]
    gaps = [[word for word in thin if coverage(word) == sources] for sources in (0, 1)]
    queries = [" ".join([*subject, *extra]) for extra in [*gaps, *_recurring_names(terms, passages)] if extra]
    fresh = [each for each in dict.fromkeys(queries) if set(QueryTerms(each).names) != set(terms.names)]
    return fresh[:MOST_FOLLOW_UPS]


def _recurring_names(terms: QueryTerms, passages: Sequence[Passage]) -> list[list[str]]:
    mentions = {(name, passage.n): None for passage in passages for name in _NAME.findall(passage.text)}
    spread = Counter(name for name, _ in mentions if not terms.find(words(name)) and set(words(name)) - STOP_WORDS)
    return [[name] for name, sources in spread.most_common(MOST_FOLLOW_UPS) if sources > 1]

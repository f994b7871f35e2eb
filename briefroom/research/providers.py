"""Which sources suit a question, and asking them all at once."""

from itertools import zip_longest

from briefroom.gateway import Gateway
from briefroom.gateway.service import gather_outcomes
from briefroom.models import SourceError
from briefroom.sources.arxiv import search_arxiv
from briefroom.sources.duckduckgo import search_duckduckgo
from briefroom.sources.hackernews import search_hackernews
from briefroom.sources.searching import Hit, SearchRequest, SourceName
from briefroom.sources.tavily import search_tavily
from briefroom.sources.wikipedia import search_articles, search_introductions
from briefroom.text.words import STOP_WORDS, words

UNAVAILABLE = "search is unavailable"
RESULTS = {"quick": 5, "standard": 8, "thorough": 10}
RESULTS_BESIDE_THE_WEB = {"wikipedia": 2, "hackernews": 3, "arxiv": 3}


def _vocabulary(text: str) -> frozenset[str]:
    return frozenset(words(text))


_RECENT = _vocabulary(
    "news latest recent recently today yesterday announced announces announcement developments nachrichten aktuell"
    " aktuelle neuigkeiten actualités noticias новости последние"
)
_TECHNICAL = _vocabulary(
    "api cloud compiler database developer developers devops framework github javascript kubernetes linux llm llms"
    " postgres postgresql programming python rust saas software sqlite startup startups typescript hn hacker"
)
_SCHOLARLY = _vocabulary(
    "algorithm algorithms arxiv benchmark benchmarks dataset llm llms neural paper papers preprint preprints quantum"
    " reinforcement theorem transformer transformers literature academic scientific"
)
_ABOUT_THE_SEARCH = _RECENT | _vocabulary("arxiv hn hacker paper papers preprint preprints research find search think")


def wants_recent(request: SearchRequest) -> bool:
    return request.news or request.has_dates or not _RECENT.isdisjoint(words(request.query))


def topic_of(query: str) -> str:
    """The query without words such as "latest news", which say what kind of page is wanted and not what is in it."""
    return " ".join(word for word in query.split() if not _RECENT.issuperset(words(word))) or query


def uses_tavily(gateway: Gateway) -> bool:
    settings = gateway.task.settings
    return bool(settings.tavily.api_key) and settings.search.provider != "duckduckgo"


def sources_for(request: SearchRequest) -> list[SourceName]:
    if request.source:
        return [request.source]
    if request.domains:
        return ["web"]
    asked = words(request.query)
    suits: dict[SourceName, bool] = {
        "web": True,
        "wikipedia": not wants_recent(request),
        "hackernews": not _TECHNICAL.isdisjoint(asked) and request.depth != "quick",
        "arxiv": not _SCHOLARLY.isdisjoint(asked) and request.depth != "quick" and not request.news,
    }
    return [name for name, suited in suits.items() if suited]


async def ask_sources(gateway: Gateway, request: SearchRequest) -> tuple[list[Hit], str]:
    """Each source's best hit, then each one's second, and so on; and why the main source failed, if it did."""
    outcomes = await gather_outcomes(_ask(gateway, name, request) for name in sources_for(request))
    answers = [outcome for outcome in outcomes if isinstance(outcome, list)]
    failures = [str(outcome) for outcome in outcomes if not isinstance(outcome, list)]
    main_failure = "" if isinstance(outcomes[0], list) else failures[0]
    # With the main source down, the silence of the others does not mean that there is nothing to find.
    if main_failure and not any(answers):
        raise unavailable(failures)
    for failure in failures:
        gateway.task.notice(f"Web {UNAVAILABLE}: {failure}" if failure == main_failure else failure)
    return [hit for hits in zip_longest(*answers) for hit in hits if hit], main_failure


def unavailable(causes: list[str]) -> SourceError:
    return SourceError(f"{UNAVAILABLE.capitalize()}: {' '.join(causes)}")


async def _ask(gateway: Gateway, name: SourceName, request: SearchRequest) -> list[Hit]:
    if name == "web":
        return await _ask_the_web(gateway, request)
    limit = RESULTS[request.depth] if request.source else RESULTS_BESIDE_THE_WEB[name]
    if name == "wikipedia":
        return await _ask_wikipedia(gateway, request, min(3, limit))
    # These two want every word to match, so they get keywords and not a sentence.
    keywords = [word for word in request.query.split() if set(words(word)) - STOP_WORDS - _ABOUT_THE_SEARCH]
    request = request.model_copy(update={"query": " ".join(keywords).strip("?!.") or request.query})
    return await (search_arxiv if name == "arxiv" else search_hackernews)(gateway, request, limit)


async def _ask_wikipedia(gateway: Gateway, request: SearchRequest, limit: int) -> list[Hit]:
    """A whole article costs a second round trip, which is saved where Tavily brings whole pages in the first."""
    wants_whole = request.depth == "thorough" or (request.depth == "standard" and not uses_tavily(gateway))
    # Without a contact, Wikimedia allows too few requests to spend a second one on a side search.
    if request.source or (wants_whole and gateway.task.contact):
        articles = await search_articles(gateway, request.query, request.language, limit)
    else:
        found = await search_introductions(gateway, request.query, request.language, limit)
        articles = [article.document for article in found if not article.disambiguation]
    return [Hit(**dict(article), whole=True) for article in articles]


async def _ask_the_web(gateway: Gateway, request: SearchRequest) -> list[Hit]:
    settings, limit = gateway.task.settings, RESULTS[request.depth]
    if settings.search.provider == "tavily":
        return await search_tavily(gateway, request, limit)
    if not uses_tavily(gateway):
        return await search_duckduckgo(gateway, request, limit)
    try:
        return await search_tavily(gateway, request, limit)
    except SourceError as first:
        try:
            hits = await search_duckduckgo(gateway, request, limit)
        except SourceError as second:
            raise SourceError(f"{first} {second}") from None
        gateway.task.notice(f"{first} Keyless search was used instead.")
        return hits

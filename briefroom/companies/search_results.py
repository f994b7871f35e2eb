"""What a run's search results add to a profile. A result about another company adds nothing."""

import re
from collections.abc import Iterable
from dataclasses import replace

from briefroom.companies.findings.articles import RECENT_DAYS, from_article
from briefroom.companies.findings.prose import clipped
from briefroom.companies.mentions import Mentions
from briefroom.companies.profile import AsOf, CompanyProfile, Findings, Quote
from briefroom.models import Source
from briefroom.text.patterns import lazy

_SITE_NAME = lazy(r" [|–—-] [^|–—]{2,30}$")
_NOT_A_STORY = lazy(r"wikipedia|stock (?:price|quote)|company profile|latest news|newsroom|investor relations", re.I)
_SHORTEST_HEADLINE = 4


def sources_about(profile: CompanyProfile, sources: Iterable[Source]) -> list[Source]:
    """The sources that a briefing on this company may cite."""
    mentions = Mentions(profile.names, profile.namesakes)

    def belongs(source: Source) -> bool:
        if source.n in profile.source_numbers or source.whole_url in profile.findings.file_paths:
            return True
        if source.kind == "file":
            return mentions.names_it(source.text)
        return source.kind not in ("record", "sample", "synthetic") and mentions.is_subject_of(source)

    return [source for source in sources if belongs(source)]


def with_search_results(profile: CompanyProfile, sources: Iterable[Source]) -> CompanyProfile:
    """`sources` come from `sources_about`. If they tell anything of the company, a sample gives way to them."""
    mentions, found = Mentions(profile.names, profile.namesakes), Findings()
    openings = {_opening(document.text) for document in profile.findings.read}
    for source in sources:
        is_copy = _opening(source.text) in openings
        if source.kind not in ("web", "news") or source.n in profile.source_numbers or is_copy or profile.fictional:
            continue
        found += from_article(source, mentions)
        headline = _SITE_NAME.sub("", source.title)
        is_story = len(headline.split()) >= _SHORTEST_HEADLINE and not _NOT_A_STORY.search(source.title)
        if is_story and source.published and not AsOf(source.published).older_than(RECENT_DAYS):
            story = Quote(clipped(headline), source, AsOf(source.published), language="")
            found.quotes["recent_news"].append(story)
    if found.attributes or any(found.quotes.values()):
        profile = profile.without_sample()
    return replace(profile, findings=profile.findings + found)


def _opening(text: str) -> str:
    return re.sub(r"\[\w{1,3}\]|\W", "", text[:2000])[:200]

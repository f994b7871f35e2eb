"""What the sources offer for a name, joined into companies, and the rules that pick one."""

import re
from dataclasses import dataclass, field
from itertools import accumulate

from briefroom.records import CompanyRecord
from briefroom.sources.edgar.filers import Listing
from briefroom.sources.wikidata import Entity
from briefroom.text.names import (
    Match,
    Name,
    compare,
    forms_conflict,
    parse_name,
    readable,
    ticker_key,
    without_annotations,
)

# A company is taken to be the one meant when it is this many times better known than the next.
DOMINANCE = 3
LARGE_COMPANY_RANK = 600
_SMALL_COMPANY_RANK = 3000
_WELL_KNOWN_ARTICLES = 20
_ARTICLE_PROMINENCE = 5
_LOW_PROMINENCE = 2
_REGIONAL_FORMS = {
    "american": re.compile(r" (?:inc|corp|corporation|llc)\.?$", re.I),
    "british": re.compile(r" (?:ltd|limited|plc)\.?$", re.I),
}


@dataclass(frozen=True)
class ArticleLead:
    title: str
    names: tuple[str, ...]
    entity_id: str = ""


@dataclass(frozen=True)
class RegisterEntry:
    """A company as a `CompanySource` found it by name."""

    register: str
    id: str
    name: str
    description: str = ""
    needs_confirming: bool = False
    """A subsidiary may bear its group's name, so it is offered, and never just taken."""


@dataclass
class Candidate:
    record: CompanyRecord | None = None
    listing: Listing | None = None
    entity: Entity | None = None
    article: ArticleLead | None = None
    entry: RegisterEntry | None = None
    sample: CompanyRecord | None = None
    typed_name: str = ""
    """The name as it was asked for, when only the user's files know the company."""
    asked_as: str = ""
    namesakes: list[str] = field(default_factory=list)
    """Other companies with a like name."""

    @property
    def names(self) -> list[str]:
        groups = [
            self.record.names if self.record else [],
            [self.listing.name] if self.listing else [],
            self.article.names if self.article else [],
            self.entity.names if self.entity else [],
            [self.entry.name] if self.entry else [],
            self.sample.names if self.sample else [],
            [self.typed_name],
        ]
        return list(dict.fromkeys(without_annotations(name) for group in groups for name in group if name))

    @property
    def tickers(self) -> list[str]:
        kept = [record.stock_symbol for record in (self.record, self.sample) if record and record.stock_symbol]
        listed = (self.listing.tickers if self.listing else []) + (self.entity.tickers if self.entity else [])
        return list(dict.fromkeys(map(ticker_key, listed + kept)))

    @property
    def cik(self) -> int | None:
        return self.listing.cik if self.listing else self.entity.cik if self.entity else None

    @property
    def entity_id(self) -> str:
        return self.entity.id if self.entity else self.article.entity_id if self.article else ""

    @property
    def identifiers(self) -> list[str]:
        return [*self.names, *self.tickers, *([str(self.cik), f"{self.cik:010}"] if self.cik else [])]

    @property
    def fictional(self) -> bool:
        return any(record and record.synthetic for record in (self.record, self.sample))

    @property
    def is_only_registered(self) -> bool:
        """A register has millions of names, so a match there alone may be chance."""
        return bool(self.entry) and not (self.record or self.listing or self.entity or self.article)

    @property
    def large(self) -> bool:
        return self.listing is not None and self.listing.rank < LARGE_COMPANY_RANK

    @property
    def prominence(self) -> float:
        """Roughly the number of Wikipedias with an article on it. The largest listed company counts as 100."""
        by_size = 3000 / (self.listing.rank + 30) if self.listing else 0
        by_articles = len(self.entity.articles) if self.entity else _ARTICLE_PROMINENCE if self.article else 0
        return max(_LOW_PROMINENCE if self.entry else 1, by_size, by_articles)

    @property
    def option(self) -> str:
        """One line by which a user can tell it from its namesakes."""
        details = [self.tickers[0] if self.tickers else ""]
        if self.record:
            details += [self.record.industry or "", self.record.headquarters or ""]
        elif described := self.entity or self.entry:
            details.append(described.description[:80])
        name = self.record.name if self.record else readable(self.names[0])
        return f"{name} ({', '.join(filter(None, details))})" if any(details) else name

    def match(self, asked: Name) -> Match:
        names = [parse_name(name) for name in self.names]
        best = max(compare(asked, name) for name in names)
        return min(best, Match.PARTIAL) if forms_conflict([asked], names) else best

    def merge(self, other: "Candidate") -> None:
        for part in _PARTS:
            setattr(self, part, getattr(self, part) or getattr(other, part))


_PARTS = ("record", "listing", "entity", "article", "entry", "sample")


def join(offers: list[Candidate]) -> list[Candidate]:
    """One candidate for each company. Offers that share an identifier are joined before those that share a name."""
    for belong_together in (_share_identifier, _share_name):
        joined: list[Candidate] = []
        for offer in offers:
            if same := next((known for known in joined if belong_together(known, offer)), None):
                same.merge(offer)
            else:
                joined.append(Candidate(**vars(offer)))
        offers = joined
    return offers


def _may_join(first: Candidate, second: Candidate) -> bool:
    parts = [(getattr(first, part), getattr(second, part)) for part in _PARTS]
    identifiers = [(first.cik, second.cik), (first.entity_id, second.entity_id)]
    if any(ours and theirs and ours != theirs for ours, theirs in parts):
        return False
    if first.fictional or second.fictional:
        return False
    # Wikidata may still give the CIK that a company had before it was reorganised.
    identifiers = identifiers[1:] if set(first.tickers) & set(second.tickers) else identifiers
    return not any(ours and theirs and ours != theirs for ours, theirs in identifiers)


def _share_identifier(first: Candidate, second: Candidate) -> bool:
    shared = (first.cik and first.cik == second.cik) or (first.entity_id and first.entity_id == second.entity_id)
    return bool(shared) and _may_join(first, second)


def _share_name(first: Candidate, second: Candidate) -> bool:
    if not _may_join(first, second):
        return False
    ours, theirs = ([parse_name(name) for name in candidate.names] for candidate in (first, second))
    if set(first.tickers) & set(second.tickers):
        return any(compare(a, b) or compare(b, a) for a in ours for b in theirs)
    if forms_conflict(ours, theirs) or {name.key for name in ours}.isdisjoint(name.key for name in theirs):
        return False
    is_small_own_record = (first.record or second.record) and not (first.large or second.large)
    if is_small_own_record and _have_forms_of_two_countries(first, second):
        return False
    if first.tickers and second.tickers:
        # A foreign company has another ticker at home than in New York.
        return any(name.family == "continental" for name in ours + theirs)
    listing, entity = first.listing or second.listing, first.entity or second.entity
    famous_and_unlisted = entity and not entity.tickers and len(entity.articles) >= _WELL_KNOWN_ARTICLES
    return not (listing and listing.rank > _SMALL_COMPANY_RANK and famous_and_unlisted)


def _have_forms_of_two_countries(first: Candidate, second: Candidate) -> bool:
    """A firm's client Acme Ltd is not the small American Acme Inc., although either form finds either in a search."""
    ours, theirs = (
        {region for name in candidate.names for region, form in _REGIONAL_FORMS.items() if form.search(name)}
        for candidate in (first, second)
    )
    return bool(ours and theirs and ours.isdisjoint(theirs))


@dataclass
class Decision:
    chosen: Candidate | None = None
    options: list[Candidate] = field(default_factory=list)
    """To ask the user about."""
    similar: list[Candidate] = field(default_factory=list)
    """Too far off to offer, but worth a mention."""
    guessed: bool = False
    """The choice, or the options, rest on less than a name or a ticker."""


def decide(text: str, candidates: list[Candidate]) -> Decision:
    asked = parse_name(text)
    ranked = sorted(candidates, key=lambda candidate: (not candidate.record, -candidate.prominence))
    matches = [(candidate, candidate.match(asked)) for candidate in ranked]
    exact, short, typos, partial = (
        [candidate for candidate, match in matches if match == level]
        for level in (Match.EXACT, Match.SHORT, Match.TYPO, Match.PARTIAL)
    )
    by_ticker = [candidate for candidate in ranked if ticker_key(text) in candidate.tickers]
    if exact:
        short = [] if asked.family else [c for c in short if c.record or c.prominence >= _LOW_PROMINENCE]
    named = [c for c in ranked if c in exact + short or (c in by_ticker and text.isupper())]
    if named:
        # "American" is short for American International Group, but no more than for American Express.
        partly_named = [] if (exact and not named[0].is_only_registered) or named[0] in by_ticker else partial
        return _choose_among([candidate for candidate in ranked if candidate in named + partly_named], named)
    if partial and _ticker_abbreviates(asked, partial[0]):
        return _choose_among(partial, partial[:1])
    # In small letters, "coke" or "lego" is more likely a word than the ticker of a small company.
    if by_ticker and text.islower() and (by_ticker[0].large or by_ticker[0].record or by_ticker[0].sample):
        return Decision(chosen=by_ticker[0])
    if len(partial) == 1 and not by_ticker and _is_start_of_name(asked, partial[0]):
        return Decision(chosen=partial[0], guessed=True)
    likely = [candidate for candidate in typos if candidate.large or candidate.record or candidate.sample]
    if len(likely) == 1 and not partial:
        return Decision(chosen=likely[0], guessed=True)
    options = [c for c in ranked if c in likely or c in partial or (c in by_ticker and text.islower())]
    return Decision(options=options, similar=typos + by_ticker, guessed=True)


def _choose_among(contenders: list[Candidate], named: list[Candidate]) -> Decision:
    """The firm's own records come before prominence, and only the user can choose between two of them."""
    first, *others = [candidate for candidate in named if candidate.record] or contenders
    dominates = not first.record and all(first.prominence >= DOMINANCE * other.prominence for other in others)
    needs_confirming = first.is_only_registered and first.entry and first.entry.needs_confirming
    if (dominates or not others) and first in named and not needs_confirming:
        return Decision(chosen=first, guessed=first.is_only_registered)
    return Decision(options=[first, *others], guessed=all(one.is_only_registered for one in [first, *others]))


def _is_start_of_name(asked: Name, candidate: Candidate) -> bool:
    """Colgate for Colgate-Palmolive. A small company is as likely a namesake of the one that is meant."""
    opens_it = any(parse_name(name).words[: len(asked.words)] == asked.words for name in candidate.names)
    return candidate.large and opens_it and not asked.family


def _ticker_abbreviates(asked: Name, candidate: Candidate) -> bool:
    """JPM is made from "JP Morgan" and DIS from "Disney", so the company goes by that part of its name."""
    names = [parse_name(name) for name in candidate.names]
    if not candidate.large or forms_conflict([asked], names) or asked.core != asked.key:
        return False
    if not any(asked.key in accumulate(name.words[start:]) for name in names for start in range(len(name.words))):
        return False
    ticker, letters = candidate.tickers[0].partition("-")[0].lower(), iter(asked.key)
    return len(ticker) > 2 and ticker[0] == asked.key[0] and all(letter in letters for letter in ticker)

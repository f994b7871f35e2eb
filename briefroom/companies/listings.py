"""Looking a name, ticker or CIK up in the SEC's list of listed companies."""

from functools import lru_cache

from briefroom.sources.edgar.filers import Listing, parse_listings
from briefroom.text.names import Match, Name, compare, parse_name, ticker_key


class ListingIndex:
    def __init__(self, listings: list[Listing]) -> None:
        self._listings = listings
        self._names = [parse_name(listing.name) for listing in listings]
        self._keys = [name.key for name in self._names]
        self._cores = [name.core for name in self._names]
        self._by_cik = {listing.cik: listing for listing in listings}
        self._by_ticker = {ticker: listing for listing in listings for ticker in listing.tickers}

    def by_cik(self, cik: int | None) -> Listing | None:
        return self._by_cik.get(cik or 0)

    def by_ticker(self, text: str) -> Listing | None:
        return self._by_ticker.get(ticker_key(text))

    def named(self, asked: Name) -> list[Listing]:
        """Every company whose name is at all close, the largest first."""
        from rapidfuzz import process
        from rapidfuzz.distance import OSA

        if not asked.key:
            return []
        longest_word = max(asked.words, key=len)
        places = {place for place, key in enumerate(self._keys) if longest_word in key or key == asked.core}
        for keys in (self._keys, self._cores):
            close = process.extract(asked.key, keys, scorer=OSA.distance, score_cutoff=2, limit=None)
            places.update(place for _, _, place in close)
        return [self._listings[place] for place in sorted(places) if compare(asked, self._names[place]) > Match.NONE]


@lru_cache(maxsize=2)
def index_listings(body: bytes) -> ListingIndex:
    return ListingIndex(parse_listings(body))

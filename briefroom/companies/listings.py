"""Looking a name, ticker or CIK up in the SEC's list of listed companies."""

import re
from functools import lru_cache

from briefroom.sources.edgar.filers import Listing, parse_listings
from briefroom.text.names import Match, Name, compare, parse_name, ticker_key

_TWO_SLIPS_FROM = 10
_NO_PART_OF_A_KEY = re.compile(r"^the |\band\b|[^\w\n]", re.M)


class ListingIndex:
    def __init__(self, listings: list[Listing]) -> None:
        self._listings = listings
        self._letters = _letters_of([listing.name for listing in listings])
        self.named = lru_cache(maxsize=64)(self._named)
        self._by_cik = {listing.cik: listing for listing in listings}
        self._by_ticker = {ticker: listing for listing in listings for ticker in listing.tickers}

    def by_cik(self, cik: int | None) -> Listing | None:
        return self._by_cik.get(cik or 0)

    def by_ticker(self, text: str) -> Listing | None:
        return self._by_ticker.get(ticker_key(text))

    def named_exactly(self, asked: Name) -> list[Listing]:
        longest_word = max(asked.words, key=len, default="")
        near = (one for one, letters in zip(self._listings, self._letters, strict=True) if longest_word in letters)
        return [one for one in near if asked.key and compare(asked, parse_name(one.name)) == Match.EXACT]

    def _named(self, asked: Name) -> list[Listing]:
        """Every company whose name is at all close, the largest first."""
        from rapidfuzz import process
        from rapidfuzz.distance import OSA

        if not asked.key:
            return []
        # Parsing ten thousand names is slow, so only those whose letters come near are parsed. A name that is one slip
        # from the asked one may be a letter longer or shorter, so its opening is within two.
        longest_word, slips = max(asked.words, key=len), 1 if len(asked.key) < _TWO_SLIPS_FROM else 2
        core, length = asked.core, len(asked.key)
        places = {at for at, name in enumerate(self._letters) if longest_word in name or name.startswith(core)}
        openings = [name[:length] for name in self._letters]
        close = process.extract(asked.key, openings, scorer=OSA.distance, score_cutoff=2 * slips, limit=None)
        near = (self._listings[place] for place in sorted(places.union(place for _, _, place in close)))
        return [listing for listing in near if compare(asked, parse_name(listing.name)) > Match.NONE]


def _letters_of(names: list[str]) -> list[str]:
    """Each name's key, with its legal form still behind it."""
    text = "\n".join(" ".join(name.split()) if name.isascii() else parse_name(name).key for name in names)
    return _NO_PART_OF_A_KEY.sub("", text.lower()).split("\n") if names else []


@lru_cache(maxsize=2)
def index_listings(body: bytes) -> ListingIndex:
    return ListingIndex(parse_listings(body))

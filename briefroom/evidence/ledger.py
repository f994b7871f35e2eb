"""The numbered sources of one run: one number per address."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple
from urllib.parse import parse_qsl, unquote, urlencode, urlsplit

from briefroom.finance.listing import fact_tables
from briefroom.models import Document, Fact, Source
from briefroom.task import today

_TRACKING = ("utm_", "fbclid", "gclid", "mc_cid", "mc_eid")


def canonical_address(url: str) -> str:
    """The same for two spellings of one page. A fragment counts only where it names a part, as #page=3 does."""
    try:
        parts = urlsplit(url)
    except ValueError:
        return url
    if parts.scheme not in ("http", "https"):
        return url
    query = sorted(pair for pair in parse_qsl(parts.query, True) if not pair[0].lower().startswith(_TRACKING))
    part = parts.fragment if parts.fragment.startswith("page=") else ""
    return f"{parts.netloc.lower().removeprefix('www.')}{unquote(parts.path).rstrip('/')}?{urlencode(query)}#{part}"


class WrittenFigure(NamedTuple):
    """A stretch of text that code wrote from facts, each with the number of its source."""

    start: int
    end: int
    facts: tuple[tuple[int, Fact], ...]


class Ledger:
    def __init__(self, sources: Iterable[Source] = ()) -> None:
        self._by_number = {source.n: source for source in sources}
        self._numbers = {canonical_address(source.url): source.n for source in self._by_number.values()}
        self._unsaved: set[int] = set()
        self._adopted: set[int] = set()
        self.written: dict[str, list[WrittenFigure]] = {}
        """The passages that code wrote from facts, each with where its figures stand."""

    def __iter__(self) -> Iterator[Source]:
        return iter(sorted(self._by_number.values(), key=lambda source: source.n))

    def __len__(self) -> int:
        return len(self._by_number)

    def get(self, n: int) -> Source | None:
        return self._by_number.get(n)

    def find(self, url: str) -> Source | None:
        return self.get(self._numbers.get(canonical_address(url), 0))

    def add(self, document: Document) -> Source:
        """Number a document. A second reading of an address keeps the number, and all that either reading held."""
        known = self.find(document.url)
        if known and known.n in self._adopted:
            self._adopted.remove(known.n)
            known = known.model_copy(update={"text": "", "facts": []})
        elif known and document.text in known.text:
            return known
        fields = {"retrieved": today(), **dict(document), "title": " ".join(document.title.split()) or document.url}
        if known:
            text = document.text if known.text in document.text else f"{document.text}\n\n{known.text}"
            fields |= {"n": known.n, "url": known.url, "text": text, "published": document.published or known.published}
            fields["facts"] = list({fact.key: fact for fact in [*known.facts, *document.facts]}.values())
            if known.kind == "filing":
                # The register's own title and date are better than what the page says of itself.
                fields |= {"title": known.title, "kind": known.kind, "published": known.published}
        else:
            fields["n"] = max(self._by_number, default=0) + 1
        source = Source.model_validate(fields)
        self._by_number[source.n] = source
        self._numbers[canonical_address(source.url)] = source.n
        self._unsaved.add(source.n)
        return source

    def add_facts(self, n: int, company: str, facts: Iterable[Fact]) -> None:
        """A source could give thousands of facts, so it keeps those that were shown, also as tables in its text."""
        source = self._by_number[n]
        known = {fact.key for fact in source.facts}
        if new := list({fact.key: fact for fact in facts if fact.key not in known}.values()):
            # Other sources state their figures in their own text already.
            tables = fact_tables(company, new if source.kind == "filing" else [fact for fact in new if fact.inputs])
            text = f"{source.text}\n\n{tables}".strip("\n") if tables else source.text
            self._by_number[n] = source.model_copy(update={"facts": [*source.facts, *new], "text": text})
            self._unsaved.add(n)

    def view(self, change: Callable[[Source], Source | None]) -> "Ledger":
        """The same ledger, with its sources changed or left out, for checking one document."""
        view = Ledger(filter(None, map(change, self)))
        view.written = self.written
        return view

    def adopt(self, earlier: Source) -> Source:
        """Number a source of an earlier run. If this run reads its address, the new text replaces the old."""
        if known := self.find(earlier.url):
            return known
        source = self.add(earlier)
        self._adopted.add(source.n)
        return source

    def is_adopted(self, n: int) -> bool:
        return n in self._adopted

    def take_unsaved(self) -> list[Source]:
        """The sources added or changed since the last call, for the journal."""
        unsaved, self._unsaved = self._unsaved, set()
        return [self._by_number[n] for n in sorted(unsaved)]

"""Finding any of many terms in a text, in a time that hardly depends on their number."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator
from functools import cache

from briefroom.privacy.findings import Finding, Kind
from briefroom.privacy.words import WORD, readings, spellings

_WIDEST_GAP = 4  # marks between two parts of a term, as in **Blue**-fin; spaces are free

# The start of a match so far, and the letters read since.
_Partial = tuple[int, str]


class TermIndex:
    """Terms are kept as sorted keys with no spaces, so that Blue Fin, blue-fin and BLUEFIN are one."""

    def __init__(self, terms: Iterable[str] = (), kind: Kind = "term") -> None:
        self._kinds: dict[str, Kind] = {}
        self._sorted: list[str] = []
        self.add(terms, kind)

    def __len__(self) -> int:
        return len(self._kinds)

    def add(self, terms: Iterable[str], kind: Kind) -> None:
        keys = {key for term in terms for key in spellings(term) if key and key not in self._kinds}
        if keys:
            # Replaced, not changed, since another thread may be searching.
            self._kinds = self._kinds | dict.fromkeys(keys, kind)
            self._sorted = sorted([*self._sorted, *keys])

    def holds(self, text: str) -> bool:
        """Whether the whole of a short text is a term."""
        return any(not WORD.search(text[: found.start] + text[found.end :]) for found in self.find(text))

    def find(self, text: str) -> Iterator[Finding]:
        """Every match, overlapping ones too. A match starts and ends with a whole word."""
        if not self._kinds:
            return
        openings, continuations = cache(self._openings), cache(self._continuations)
        partials: list[_Partial] = []
        previous_end = 0
        for match in WORD.finditer(text):
            word = match[0]
            if partials:
                partials = [(start, more) for start, letters in partials for more in continuations(letters, word)]
            if partials:
                joins = len("".join(text[previous_end : match.start()].split())) <= _WIDEST_GAP
                partials = list(dict.fromkeys(partials)) if joins else []
            for letters in openings(word):
                partials.append((match.start(), letters))
            previous_end = match.end()
            for start, letters in partials:
                if letters in self._kinds:
                    yield Finding(start, previous_end, self._kinds[letters])

    def _openings(self, word: str) -> list[str]:
        forms = readings(word)
        glued = [form.removeprefix("project") for form in forms if len(form) > len("project") + 3]
        return [form for form in dict.fromkeys([*forms, *glued]) if self._begins_a_key(form)]

    def _continuations(self, letters: str, word: str) -> list[str]:
        return [letters + form for form in readings(word) if self._begins_a_key(letters + form)]

    def _begins_a_key(self, letters: str) -> bool:
        keys = self._sorted
        place = bisect_left(keys, letters)
        return place < len(keys) and keys[place].startswith(letters)

"""The names, tickers and CIKs of companies that the never-send list holds under only one of them."""

import re
from collections.abc import Iterable

from briefroom.privacy.detector import find_terms
from briefroom.privacy.findings import Detection
from briefroom.privacy.term_index import TermIndex
from briefroom.privacy.term_lists import other_spellings
from briefroom.text.names import LEGAL_FORM, without_legal_form
from briefroom.text.patterns import lazy, word_set

_TICKER = lazy(r"[A-Z]{1,5}(?:[.-][A-Z]{1,2})?")
# Listing Costco must not take "cost" out of every query.
_ALSO_A_WORD = word_set(
    "air all app are ball band beat ben best big bill bio bird bold box cake cap car care cars cart cash cat city "
    "coin cold cool core cost cube dash day deck dish doc door dow earn eat edit else ever eye face fact fast fit "
    "five flex flow fly form four fox fun fund gain game gap gen glad gold golf good grab grow has hear help hire "
    "hog home hood hope hub ice info job key keys kind land law life line link lite live loan love low luck main "
    "man mar mass mat max move name near net new news next nice note now one open out own pack park path pay peak "
    "pins plan play plug plus pool post pro push race rail real rent ride ring road rock root run safe save see "
    "self send ship shop site six skin snap snow son spot star stay stem step sun talk tap task team tech tell "
    "ten tile top tree trip true turn two unit very view voice wash wave way well wire wolf wood work wow yum "
    "api com data sec"
)
_ALSO_AN_ABBREVIATION = word_set("AI AR CO DC EU EV HR IP IT PC PR TV UK US VC VR API ARR ESG USA USB")
_BEFORE_A_TICKER = lazy(r"(?i)(?:\$|\b(?:ticker|nasdaq|nyse):? ?)$")
_AFTER_A_TICKER = lazy(r"(?i) (?:stock|share price|ticker|earnings|dividend|10-?[kq]|market cap|aktie)\b")

_IN_BRACKETS = lazy(rf"(?:,? (?:{LEGAL_FORM}))?\.? \((?:[A-Za-z]{{3,8}}: ?)?({_TICKER.pattern})\)")


def tickers_after(text: str, companies: Iterable[Detection]) -> list[str]:
    """NVDA, from "NVIDIA Corporation (Nasdaq: NVDA)"."""
    return [found[1] for company in companies if (found := _IN_BRACKETS.match(text, company.end))]


class OtherNames:
    def __init__(self) -> None:
        self.names = TermIndex()
        """Those that mean the company however they are written."""
        self._ambiguous_tickers: frozenset[str] = frozenset()

    def __len__(self) -> int:
        return len(self.names) + len(self._ambiguous_tickers)

    def add(self, identifiers: Iterable[str]) -> list[str]:
        """Returns those that are no tickers."""
        names = {without_legal_form(name) or name for identifier in identifiers for name in other_spellings(identifier)}
        tickers = set(filter(_TICKER.fullmatch, names))
        ambiguous = {name for name in tickers if len(name) < 3 or name.lower() in _ALSO_A_WORD}
        ambiguous |= tickers & _ALSO_AN_ABBREVIATION
        self._ambiguous_tickers |= ambiguous
        plain = [name for name in names - ambiguous if len(name) > 2]
        self.names.add(plain, "term")
        return [name for name in plain if name not in tickers]

    def find(self, text: str) -> list[Detection]:
        """A ticker that is also a word counts in capitals, or beside a word such as "stock" or "NYSE"."""
        found = find_terms(text, [self.names])
        words = re.finditer(r"(?<![^\W_])(?<![&'’-])[A-Za-z]+(?![^\W_]|[&-])", text) if self._ambiguous_tickers else ()
        for word in words:
            if word[0].upper() in self._ambiguous_tickers and _is_meant_as_ticker(word):
                found.append(Detection(*word.span(), "term"))
        return found


def _is_meant_as_ticker(word: re.Match[str]) -> bool:
    if word[0].isupper() and len(word[0]) > 1 and word[0] not in _ALSO_AN_ABBREVIATION:
        return True
    lead = word.string[max(0, word.start() - 10) : word.start()]
    return bool(_BEFORE_A_TICKER.search(lead) or _AFTER_A_TICKER.match(word.string, word.end()))

"""Which stored record a name means, and whether two records are of one company."""

import re
from collections.abc import Iterable, Sequence

from briefroom.records.record import CompanyRecord
from briefroom.text.names import Match, compare, forms_conflict, parse_name, ticker_key

NEIGHBOURS = 12
_QUALIFIER = re.compile(r" \((?!(?:class|series|the)\b)([^()]*)\)$", re.IGNORECASE)
_TICKER_STEM = 3


def index_keys(record: CompanyRecord) -> set[str]:
    """Each name forwards (f) and backwards (b), and the ticker (t)."""
    names = [parse_name(name) for name in record.names]
    keys = {key for name in names for key in (name.key, name.core) if key}
    ticker = [f"t{ticker_key(record.stock_symbol)[:20]}"] if record.stock_symbol else []
    return {*(f"f{key}" for key in keys), *(f"b{key[::-1]}" for key in keys), *ticker}


def probes_for(name: str) -> tuple[str, list[str]]:
    """The key of the name as a ticker, and the keys whose neighbours are worth a look.

    A typo spares one end of a name, so the name meant sorts close to it either forwards or backwards.
    """
    key = parse_name(name).key
    return f"t{ticker_key(name)}", [f"f{key}", f"b{key[::-1]}"]


def records_meant_by(name: str, by_scope: Sequence[Iterable[CompanyRecord]]) -> list[CompanyRecord]:
    """The widest scope comes first. A client's own record of a company hides the firm's."""
    found: list[CompanyRecord] = []
    for records in reversed(by_scope):
        meant = [record for record in records if may_mean(name, record.names, record.stock_symbol)]
        meant.sort(key=lambda record: parse_name(record.name).key)
        found += [record for record in meant if not any(same_company(record, nearer) for nearer in found)]
    return found


def may_mean(asked: str, names: Iterable[str], stock_symbol: str | None) -> bool:
    if stock_symbol and ticker_key(stock_symbol) == ticker_key(asked):
        return True
    parsed = parse_name(asked)
    return any(compare(parsed, parse_name(name)) > Match.NONE for name in names)


def best_matches(asked: str, records: Sequence[CompanyRecord]) -> list[CompanyRecord]:
    """Those that have this very name, or else this name or ticker in another form. A typo is not a match."""
    if identical := [record for record in records if record.name.casefold() == asked.strip().casefold()]:
        return identical
    parsed = parse_name(asked)
    rated = [(max(compare(parsed, parse_name(name)) for name in record.names), record) for record in records]
    named = [
        (match, record)
        for match, record in rated
        if match >= Match.SHORT and not forms_conflict([parsed], map(parse_name, record.names))
    ]
    exact = [record for match, record in named if match == Match.EXACT and parsed.family]
    by_ticker = [record for record in records if may_mean(asked, [], record.stock_symbol)]
    return exact or [record for _, record in named] or by_ticker


def same_company(first: CompanyRecord, second: CompanyRecord) -> bool:
    """Apple and Apple Inc. are one company. Merck & Co and Merck KGaA are two, as are Acme (UK) and Acme (Peru)."""
    ours, theirs = parse_name(first.name), parse_name(second.name)
    if ours.key != theirs.key or forms_conflict([ours], [theirs]) or _facts_conflict(first, second):
        return False
    if len({found[1].casefold() for one in (first, second) if (found := _QUALIFIER.search(one.name))}) > 1:
        return False
    # The classes of one company's shares differ only in how their tickers end: GOOG and GOOGL, BRKA and BRK.B.
    tickers = {
        ticker_key(one.stock_symbol).partition("-")[0][:_TICKER_STEM] for one in (first, second) if one.stock_symbol
    }
    return len(tickers) < 2 or first.name == second.name


def _facts_conflict(first: CompanyRecord, second: CompanyRecord) -> bool:
    """A company may move, and sources differ on its founding. When both differ, it is another company."""
    years = [set(re.findall(r"\d{4}", str(one.founded or ""))) for one in (first, second)]
    places = [set(parse_name(one.headquarters or "").words) for one in (first, second)]
    return all(ours and theirs and ours.isdisjoint(theirs) for ours, theirs in (years, places))

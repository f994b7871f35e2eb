"""The sections of a briefing, as code writes them from a profile. One with nothing to say is empty."""

from collections.abc import Callable
from dataclasses import replace

from briefroom.companies.findings.prose import clipped
from briefroom.companies.moves import largest_gain, largest_loss, margin_move, signals
from briefroom.companies.profile import OVERVIEW, SECTION_SIZES, SHOWN_IF_KNOWN, SHOWN_YEARS, AsOf, Quote, Results
from briefroom.companies.sources.edgar import event_of
from briefroom.document.writing import bullets, escape, paragraphs, table
from briefroom.finance.catalogue import metrics
from briefroom.models import Document
from briefroom.reports.briefing.from_filings import guidance, is_of_latest_year, leading_reason
from briefroom.reports.financials import metric_table, segment_table, series_notes
from briefroom.reports.wording import Wording
from briefroom.sources.edgar.filers import Filing
from briefroom.text.sentences import sentences_of

_QUICK_OVERVIEW = ("ceo", "cfo", "employees")
_THOROUGH_OVERVIEW = ("incorporated_in", "auditor")
_LESSER_METRICS = ("net_margin", "operating_cash_flow", "net_debt_to_ebitda")
_LONGEST_POINT = 260
_SHOWN_FILINGS = 3
_SHOWN_EVENTS = 4
_SIGNALS_IN_SUMMARY = 2


def summary(wording: Wording) -> str:
    """What the company is, how it is doing, and what moved."""
    sentences = [definition(wording), latest_results(wording), _margin_move(wording), _parts(wording)]
    for year in wording.profile.results()[-1:]:
        sentences += [f"{wording.cited_signal(signal, year)}." for signal in signals(year)[:_SIGNALS_IN_SUMMARY]]
    return " ".join(filter(None, sentences))


def summary_and_points(wording: Wording) -> str:
    """With what else the first page must say: why, what is new, what is expected and what could go wrong."""
    profile = wording.profile
    reasons = [replace(one, text=clipped(one.text, _LONGEST_POINT)) for one in leading_reason(wording)]
    latest = [_in_brief(told) for _, told in recent_events(wording)[:1] if told.when and not told.when.older_than()]
    of_the_year = [one for one in profile.findings.quotes["recent_developments"][:2] if is_of_latest_year(one, wording)]
    risks = [_in_brief(risk) for risk in profile.quotes("risk_factors")[:1] if risk.source.kind in ("filing", "file")]
    points = [
        *(wording.statement(one, quoted=True, dated=True, title=wording.label("point_reason")) for one in reasons),
        *(wording.event(told, title=wording.label("point_event")) for told in latest),
        *(
            wording.statement(_in_brief(one), quoted=True, title=escape(one.heading) or wording.label("point_year"))
            for one in of_the_year[: 2 - len(latest) - wording.is_quick]
        ),
        *guidance(wording, only_current=True)[:1],
        *(wording.statement(risk, quoted=True, title=wording.label("point_risk")) for risk in risks),
    ]
    return paragraphs(summary(wording), bullets(points))


def _in_brief(quote: Quote) -> Quote:
    text = clipped(sentences_of(quote.text)[0], _LONGEST_POINT)
    return replace(quote, text=text, evidence=quote.evidence or quote.text)


def definition(wording: Wording) -> str:
    return " ".join(f"{wording.statement(statement)}." for statement in wording.profile.quotes("summary"))


def latest_results(wording: Wording) -> str:
    """The last year, and the last quarter if there has been one since."""
    periods = [*wording.profile.results()[-1:], wording.profile.quarter_since_year_end()]
    return " ".join(f"{wording.results(one)}." for one in periods if one and one.get("revenue"))


def _margin_move(wording: Wording) -> str:
    if not (move := margin_move(wording.profile)):
        return ""
    year = wording.profile.results()[-1]
    return wording.cited_label("margin_moved", year, **wording.change("margin_moved", *move, year.source)) + "."


def _parts(wording: Wording) -> str:
    """The largest line of business, and those that added and lost the most revenue."""
    year = next(iter(wording.profile.segment_results()[-1:]), None)
    if not year or not (parts := year.lines_of_business()):
        return ""
    share, period = wording.figure(year.get("revenue_share", parts[0]), year.source), wording.period(year)
    sentences = [wording.label("largest_part", part=escape(parts[0][1]), share=share, period=period)]
    for key, growth in (("part_rose", largest_gain(year)), ("part_fell", largest_loss(year))):
        if growth:
            change = wording.figure(growth, year.source, absolute=True)
            sentences.append(wording.label(key, part=escape(growth.segment or ""), change=change))
    return f"{wording.cited('; '.join(sentences), year.source)}."


def overview(wording: Wording) -> str:
    """Where sources disagree, each has a column. The firm's own have a row apart, which a client-safe copy drops."""
    known = [(name, facts) for name in _overview_fields(wording) for facts in wording.profile.attributes_by_side(name)]
    if wording.is_quick:
        return bullets(f"{wording.label(name)}: {wording.attribute(facts[0])}" for name, facts in known)
    others = max((len(facts) for _, facts in known), default=1) - 1
    rows = [
        [wording.label(name), *map(wording.attribute, facts), *[""] * (others + 1 - len(facts))]
        for name, facts in known
    ]
    header = [wording.label("item"), wording.label("value"), *[wording.label("differs")] * others]
    return table(header, rows) if rows else ""


def _overview_fields(wording: Wording) -> list[str]:
    if wording.is_quick:
        return list(_QUICK_OVERVIEW)
    to_the_ceo = OVERVIEW[: OVERVIEW.index("ceo") + 1]
    further = _THOROUGH_OVERVIEW if wording.is_thorough else ()
    return list(dict.fromkeys([*to_the_ceo, "cfo", *OVERVIEW, *SHOWN_IF_KNOWN, *further]))


def financials(wording: Wording) -> str:
    """The years, the recent quarters and the reportable segments."""
    profile = wording.profile
    tables = [
        paragraphs(metric_table(wording, periods, _metrics_shown(wording, periods[-1])), series_notes(wording, periods))
        for periods in (profile.results()[-SHOWN_YEARS:], profile.recent_quarters())
        if periods
    ]
    tables += [segment_table(wording, year, year.segments("business")) for year in profile.segment_results()[-1:]]
    return paragraphs(*tables)


def _metrics_shown(wording: Wording, latest: Results) -> list[str]:
    if wording.is_terse:
        return [key for key in latest.key_metrics if key not in _LESSER_METRICS]
    if not wording.is_thorough or latest.period.kind != "year":
        return latest.key_metrics
    return [key for key, metric in metrics().items() if metric.group != "cover" and latest.get(key)]


def _listed(section: str, *, dated: bool = False, quoted: bool = False) -> Callable[[Wording], str]:
    def write(wording: Wording) -> str:
        statements = wording.profile.quotes(section, SECTION_SIZES[section] * wording.size(1, 2))
        return bullets(wording.statement(statement, dated=dated, quoted=quoted) for statement in statements)

    return write


def recent_developments(wording: Wording) -> str:
    events = [
        (statement.when.day if statement.when else None, wording.statement(statement, dated=True))
        for statement in wording.profile.quotes("recent_developments")
    ]
    told = recent_events(wording)
    read = {filing.accession for filing, _ in wording.profile.findings.events}
    # A current report is given by its kind only if its text could not be read.
    unread = [(filing, source) for filing, source in notable_filings(wording) if filing.accession not in read]
    filed = [(filing.filed, wording.event(line)) for filing, line in told[: wording.size(_SHOWN_EVENTS, len(told))]]
    filed += [(filing.filed, wording.filing(filing, source)) for filing, source in unread]
    dated = sorted(((day, line) for day, line in filed + events if day), reverse=True)
    return bullets([*(line for _, line in dated), *(line for day, line in events if not day)])


def recent_events(wording: Wording) -> list[tuple[Filing, Quote]]:
    return sorted(wording.profile.findings.events, key=lambda event: event[0].filed, reverse=True)


def notable_filings(wording: Wording) -> list[tuple[Filing, Document]]:
    """The latest periodic report, and the latest current report of each kind, newest first."""
    filings = wording.profile.findings.filings
    latest = {filing.form == "8-K" and event_of(filing): (filing, source) for filing, source in reversed(filings)}
    chosen = sorted(latest.values(), key=lambda entry: entry[0].filed, reverse=True)[:_SHOWN_FILINGS]
    return chosen[:1] + [entry for entry in chosen[1:] if not AsOf(entry[0].filed).older_than()]


def public_products(wording: Wording) -> str:
    year = next(iter(wording.profile.segment_results()[-1:]), None)
    if not year or not (parts := year.lines_of_business()):
        return _listed("public_products")(wording)
    own = [quote for quote in wording.profile.quotes("public_products") if quote.source.kind == "record"]
    if parts[0][0] == "business":
        # Their table stands under Financials.
        shares = [f"{escape(p[1])} ({wording.figure(year.get('revenue_share', p), year.source)})" for p in parts]
        sentence = wording.label("segments_are", items="; ".join(shares), period=wording.period(year))
        listed = f"{wording.cited(sentence, year.source)}."
    else:
        listed = segment_table(wording, year, parts)
    return paragraphs(listed, bullets(map(wording.statement, own)))


def segments(wording: Wording) -> str:
    """Their table, or else the sentence that names them."""
    tables = [
        segment_table(wording, year, year.segments("business")) for year in wording.profile.segment_results()[-1:]
    ]
    return paragraphs(*tables) or _listed("public_products")(wording)


def recent_news(wording: Wording) -> str:
    return bullets(map(wording.story, wording.profile.quotes("recent_news")))


key_products = _listed("key_products")
risk_factors = _listed("risk_factors", quoted=True)
partnerships = _listed("partnerships", dated=True)

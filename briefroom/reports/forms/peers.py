"""Where the first of several companies stands among the others, metric by metric."""

from collections.abc import Sequence

from briefroom.document.writing import escape, table
from briefroom.finance.catalogue import find_metrics
from briefroom.reports.forms.insights import Insight
from briefroom.reports.forms.sentences import change_sentence
from briefroom.reports.wording import Wording
from briefroom.text.citations import write_citations
from briefroom.text.names import short_name

_USUAL_METRICS = (
    "revenue revenue_growth operating_margin net_margin free_cash_flow return_on_equity net_debt_to_ebitda gross_margin"
    " efficiency_ratio net_income inventory_days return_on_assets operating_cash_flow capital_expenditure total_debt"
).split()
_NOT_FOR_BANKS = ("operating_cash_flow", "total_debt")


def rankings(wordings: Sequence[Wording], request: str) -> list[Insight]:
    """On the metrics that the request names, and then on the usual ones. Each company's last year counts."""
    has_bank = any(year.sector == "bank" for wording in wordings for year in wording.profile.results()[-1:])
    usual = [key for key in _USUAL_METRICS if not (has_bank and key in _NOT_FOR_BANKS)]
    keys = dict.fromkeys([*(found.metric.key for found in find_metrics(request)), *usual])
    return [insight for key in keys if (insight := _ranking(wordings, key))]


def _ranking(wordings: Sequence[Wording], metric: str) -> Insight | None:
    """None unless the first company and another have it, in one currency."""
    subject = wordings[0]
    known = [(fact, one, year) for one in wordings for year in one.profile.results()[-1:] if (fact := year.get(metric))]
    if len(known) < 2 or known[0][1] is not subject or len({fact.unit for fact, *_ in known}) > 1:
        return None
    ranked = sorted(known, key=lambda entry: -entry[0].value)
    rank = next(place for place, entry in enumerate(ranked, 1) if entry[1] is subject)
    leading_peer = next(entry for entry in ranked if entry[1] is not subject)
    (fact, _, year), (other, peer, peer_year) = known[0], leading_peer
    # It is the highest or the lowest only if all are known.
    extremes = {1: "peer_highest", len(ranked): "peer_lowest"} if len(ranked) == len(wordings) else {}
    key = extremes.get(rank, "peer_between")
    item = subject.metric_within(key, metric)
    sentence = subject.label(
        key,
        item=item,
        name=_name(subject),
        value=subject.figure(fact, year.source),
        peer=_name(peer),
        other=peer.figure(other, peer_year.source),
        rank=rank,
        count=len(ranked),
    )
    headline = f"{sentence} {write_citations([subject.number(year.source), peer.number(peer_year.source)])}"
    rows = [
        [_name(one), one.cited(one.figure(f, last.source), last.source, [last.period.label])] for f, one, last in ranked
    ]
    shown = table([subject.label("company"), subject.metric(metric)], rows, figures=[1])
    points = [
        change_sentence(one, metric, before, last, item=f"{_name(one)}: {item}")
        for _, one, last in known
        for before in one.profile.results()[-2:-1]
    ]
    return Insight(metric, headline, shown, points, [metric])


def _name(wording: Wording) -> str:
    return escape(short_name(wording.profile.name))

"""What code has to say in a note, an e-mail or a benchmark, as blocks that are ranked for when not all of them fit."""

from collections.abc import Iterator, Sequence

from briefroom.companies.moves import signals
from briefroom.reports.briefing import sections
from briefroom.reports.briefing.questions import questions
from briefroom.reports.fact_marks import unmarked
from briefroom.reports.financials import metric_table, series_notes
from briefroom.reports.forms.insights import Insight, by_weight, insights, is_asked_for
from briefroom.reports.forms.length import RankedBlock
from briefroom.reports.forms.request import Form
from briefroom.reports.wording import Wording

_FEWEST_WORDS_WITH_A_TABLE, _MOST_STANDING_OUT = 250, 7
_KEY_FIGURES, _YEARS, _RANKINGS_IN_SUMMARY, _RANKINGS_DRAWN = 5, 4, 6, 3
# The opening and the key figures already tell these.
_TOLD = ("revenue", "quarters", "income_bridge", "mix_trend", "part_margins")


def note_blocks(wording: Wording, form: Form, request: str) -> Iterator[RankedBlock]:
    found = by_weight([one for one in insights(wording, request) if one.is_on_figures], request)
    has_tables = not form.words or form.words >= _FEWEST_WORDS_WITH_A_TABLE
    results = sections.latest_results(wording)
    yield RankedBlock(0, "", f"{sections.definition(wording) * (has_tables or not results)} {results}".strip())
    yield RankedBlock(8 if found else 1, wording.label("overview"), sections.overview(wording) * has_tables)
    yield RankedBlock(1, wording.label("key_figures"), key_figures(wording) * has_tables)
    yield from _items(wording.label("stands_out"), _standing_out(wording, found), 0.8, 0.7)
    yield from _items(wording.label("key_products"), _listed(sections.key_products(wording)), 9, 0.5)
    yield from _items(wording.label("risk_factors"), _listed(sections.risk_factors(wording)), 2.5, 1.5)
    yield from _items(wording.label("recent_developments"), _listed(sections.recent_developments(wording)), 7, 1)
    yield from _items(wording.label("questions"), _listed(questions(wording)), 2.6, 1)
    for place, insight in enumerate(one for one in found if has_tables and one.key != "revenue"):
        yield RankedBlock(7.5 + 2 * place, insight.headline, insight.exhibit)


def email_blocks(wordings: Sequence[Wording], ranked: Sequence[Insight], request: str) -> Iterator[RankedBlock]:
    """What was asked about comes first. Of several companies, it tells how the first one ranks."""
    wording = wordings[0]
    if ranked:
        return _items("", [insight.headline for insight in ranked], 0, 1)
    found = by_weight([one for one in insights(wording, request) if one.is_on_figures], request)
    lines = [line for one in found[:2] if is_asked_for(one, request) for line in [one.headline, *one.points[:2]]]
    lines += [wording.results(one) for one in wording.profile.results()[-1:] if one.get("revenue")]
    lines += [one.headline for one in found if one.key == "quarters"] + _standing_out(wording, found)
    if not found:
        lines = [
            sections.definition(wording).removesuffix("."),
            *lines,
            *_listed(sections.recent_developments(wording)),
        ]
    return _items("", lines, 0, 1)


def benchmark_blocks(wording: Wording, ranked: Sequence[Insight], side_by_side: str) -> Iterator[RankedBlock]:
    yield from _items(wording.label("summary"), [one.headline for one in ranked[:_RANKINGS_IN_SUMMARY]], 1, 1)
    yield RankedBlock(0, wording.label("key_figures"), side_by_side)
    # The table's own chart shows the size.
    drawn = [one for one in ranked if one.key != "revenue"][:_RANKINGS_DRAWN]
    yield from (RankedBlock(10 + place, one.headline, one.exhibit) for place, one in enumerate(drawn))


def key_figures(wording: Wording) -> str:
    years = wording.profile.results()[-_YEARS:]
    if not years:
        return ""
    keys = [key for key in years[-1].key_metrics if years[-1].get(key)]
    keys = [key for key in keys if key not in ("gross_margin", "net_margin", "operating_cash_flow")][:_KEY_FIGURES]
    return f"{metric_table(wording, years, keys)}\n\n{series_notes(wording, years)}".strip()


def _standing_out(wording: Wording, found: Sequence[Insight]) -> list[str]:
    headlines = [one.headline for one in found if one.key not in _TOLD]
    years = wording.profile.results()[-1:]
    told = [wording.cited_signal(one, year) for year in years for one in signals(year)[:2]]
    return [*headlines[:2], *told, *headlines[2:]][:_MOST_STANDING_OUT]


def _listed(markdown: str) -> list[str]:
    return [line.removeprefix("- ") for line in markdown.split("\n") if line.startswith("- ")]


def _items(heading: str, lines: Sequence[str], first: float, step: float) -> Iterator[RankedBlock]:
    distinct = {unmarked(line): line for line in lines if line}.values()
    return (RankedBlock(first + step * place, heading, f"- {line}") for place, line in enumerate(distinct))

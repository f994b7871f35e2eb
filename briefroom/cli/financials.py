"""`briefroom financials`: a company's statements and ratios."""

import asyncio
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from briefroom.cli import options as opt
from briefroom.cli.documents import find_input, write_copy

if TYPE_CHECKING:
    from briefroom.models import Fact

_SMALL_AMOUNT = 20_000_000


@opt.takes("client", "offline", "as_json", "verbose", "workspace")
def financials(
    shared: opt.Shared,
    name: Annotated[str, typer.Argument(help="The company's name, ticker or CIK.")],
    metric: Annotated[
        list[str] | None, typer.Option(metavar="M", help="Such as free_cash_flow; by default all.")
    ] = None,
    period: Annotated[str, typer.Option(help="annual, quarterly, ttm, or such as FY2023 or 'Q3 2025'.")] = "annual",
    last: Annotated[int | None, typer.Option(metavar="N", help="How many periods: 5 years or 8 quarters.")] = None,
    segments: Annotated[bool, typer.Option("--segments", help="Add segments, products and regions.")] = False,
    file: Annotated[Path | None, typer.Option(metavar="REPORT", help="Read this report alone.")] = None,
    output: Annotated[Path | None, typer.Option(metavar="X.xlsx", help="Also write a workbook.")] = None,
) -> None:
    """Show a company's statements and ratios, each figure from its filing."""
    from briefroom.companies.queries import Query
    from briefroom.financials import find_financials

    query, task = Query.of(metric, period, last, segments), shared.task()
    if output and output.suffix.lower() != ".xlsx":
        raise opt.input_error("--output writes a workbook, so its name must end in .xlsx.")
    report = file and find_input(file, task)
    found = asyncio.run(find_financials(task, name, query, report))
    if output and found.facts:
        from briefroom.export.fact_workbook import write_fact_workbook

        write_copy(report or Path(), output, ".xlsx", write_fact_workbook(found.company, found.facts, found.notices))
        opt.warn(f"Saved {output}.")
    if shared.as_json:
        opt.print_json(found.result)
    else:
        opt.say(_as_text(found.company, found.facts))
        for notice in found.notices:
            opt.warn(notice)
    raise typer.Exit(opt.DONE if found.facts else opt.NEEDS_ATTENTION)


def _as_text(company: str, facts: "list[Fact]") -> str:
    """Aligned columns, with amounts in millions unless all are small, and then the filings."""
    from briefroom.finance.catalogue import metrics
    from briefroom.finance.listing import exact_value, metric_name, periods_of

    periods, order = periods_of(facts), list(metrics())
    # The whole company first, then its parts in the order of the latest period.
    parts = [None, *reversed(dict.fromkeys(fact.part for fact in reversed(facts) if fact.part))]
    rows: dict[str, dict[str, str]] = {"": {label: label for label in periods}}
    rows["Period ended"] = {label: str(period.end) for label, period in periods.items()}
    largest = max((abs(fact.value) for fact in facts if fact.unit == fact.currency), default=_SMALL_AMOUNT)
    divisor, scale = (1_000_000, " m") if largest >= _SMALL_AMOUNT else (1, "")
    for fact in sorted(facts, key=lambda fact: (parts.index(fact.part), order.index(fact.metric))):
        is_amount = fact.unit in (fact.currency, "shares")
        name = ": ".join(filter(None, [fact.segment and f"{fact.segment} ({fact.axis})", metric_name(fact.metric)]))
        written = f"{fact.value / divisor:,.{bool(scale):d}f}" if is_amount else exact_value(fact)
        rows.setdefault(f"{name}, {fact.unit}{scale}" if is_amount else name, {})[fact.period.label] = written
    width = max(map(len, rows))
    lines = [
        f"{name:{width}}" + "".join(f"{row.get(label, '–'):>15}" for label in periods) for name, row in rows.items()
    ]
    filings = sorted({f"{fact.origin.title}: {fact.origin.url}" for fact in facts if not fact.inputs})
    return "\n".join([company, *lines, "", *filings]) if facts else company

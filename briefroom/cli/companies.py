"""`briefroom companies`: import, list, show, index and generate the firm's own company records."""

import asyncio
import json
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from briefroom.cli import options as opt
from briefroom.cli.documents import File, read_input

if TYPE_CHECKING:
    from briefroom.records import CompanyRecord
    from briefroom.task import Task

app = typer.Typer(help="The firm's own company records.", no_args_is_help=True)

_WIDEST_COLUMN = 44
_MAP_HELP = 'Fill a field from this column, as in name=Account or "revenue=Sales (USD million)". Repeatable.'


class DecimalMark(StrEnum):
    POINT = "point"
    COMMA = "comma"


@app.command("import")
@opt.takes("client", "as_json", "verbose", "workspace")
def import_records(
    shared: opt.Shared,
    file: File,
    pairs: Annotated[list[str] | None, typer.Option("--map", metavar="FIELD=COLUMN", help=_MAP_HELP)] = None,
    update: Annotated[bool, typer.Option("--update", help="Give known companies the file's values.")] = False,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Report, and save nothing.")] = False,
    with_firm: Annotated[bool, typer.Option("--shared", help="Share the records with every user.")] = False,
    decimal: Annotated[DecimalMark | None, typer.Option(help="The decimal mark, where 1.234 is unclear.")] = None,
) -> None:
    """Import a JSON, JSON Lines, CSV, TSV or XLSX file: all of its companies, or none."""
    from briefroom.records.importing import import_file

    task, mark = shared.task(), decimal and ("." if decimal is DecimalMark.POINT else ",")
    data, mapping = read_input(file, task.settings), _mapping(pairs or [])
    with _progress_bar() as progress:
        report = import_file(
            task,
            file.name,
            data,
            mapping=mapping,
            update=update,
            dry_run=dry_run,
            shared=with_firm,
            decimal=mark,
            progress=progress,
        )
    shared.report(report, report.summary())


@app.command("list")
@opt.takes("client", "as_json", "verbose", "workspace")
def list_records(shared: opt.Shared) -> None:
    """List the imported companies."""
    from briefroom.records import open_records

    task = shared.task()
    records = list(open_records(task).all())
    _tell_notices(task)
    if shared.as_json:
        opt.print_json([_known_fields(record) for record in records])
        return
    rows = [(_marked_name(record), record.industry or "", record.headquarters or "") for record in records]
    widths = [min(_WIDEST_COLUMN, max((len(row[column]) for row in rows), default=0)) for column in (0, 1)]
    lines = [f"{name:{widths[0]}}  {industry:{widths[1]}}  {place}".rstrip() for name, industry, place in rows]
    opt.say("\n".join(lines) or "There are no records yet. Add some with: briefroom companies import FILE")


@app.command()
@opt.takes("client", "as_json", "verbose", "workspace")
def show(
    shared: opt.Shared,
    words: Annotated[list[str], typer.Argument(metavar="NAME", help="A name, alias or ticker.", show_default=False)],
) -> None:
    """Show one company's record, with its internal fields."""
    record = _one_record(shared.task(), " ".join(words))
    fields = _known_fields(record)
    if shared.as_json:
        opt.print_json(fields)
        return
    opt.say(_marked_name(record))
    internal = {"internal_projects", "contacts", *(record.model_extra or {})}
    for field, value in fields.items():
        if field not in ("name", "synthetic"):
            text = "; ".join(map(_readable, value)) if isinstance(value, list) else _readable(value)
            mark = " (internal)" if field in internal and not field.endswith("(internal)") else ""
            opt.say(f"  {field}{mark}: {text}")


@app.command()
@opt.takes("verbose")
def index(shared: opt.Shared) -> None:
    """Index the names in a large MongoDB collection that another program fills."""
    from briefroom.records import mongo_records

    if not (mongo := mongo_records(shared.task())):
        opt.say("MongoDB is not in use, and the local records are always indexed.")
        return
    mongo.index()
    opt.say("The names are indexed. MongoDB keeps the indexes up to date.")


@app.command()
@opt.takes("offline", "as_json", "verbose", "workspace")
def generate(
    shared: opt.Shared,
    count: Annotated[int, typer.Option("--num_samples", "--num-samples", metavar="N", help="How many.")] = 10,
    path: Annotated[
        Path, typer.Option("--save_path", "--save-path", metavar="FILE", help=".json, .jsonl or .csv.")
    ] = Path("synthetic_companies.json"),
    seed: Annotated[int, typer.Option(help="Without a model, the same seed gives the same records.")] = 0,
) -> None:
    """Write fictional company records, marked as synthetic, to a file that can be imported."""
    from briefroom.records import synthetic

    task = shared.task()
    synthetic.check_path(path)
    records, by_model = asyncio.run(synthetic.generate(task, count, seed))
    synthetic.save(records, path)
    if shared.as_json:
        opt.print_json({"output": path, "count": len(records), "by_model": by_model, "notices": task.notices})
    else:
        _tell_notices(task)
        origin = f"{by_model} by the model" if by_model else f"from seed {seed}"
        opt.say(f"Saved {len(records):,} synthetic record(s), {origin}, to {path}.")


def _mapping(pairs: list[str]) -> dict[str, str]:
    mapping = {}
    for given in pairs:
        parts = given.split(",")
        for pair in parts if all("=" in part for part in parts) else [given]:
            left, equals, right = (part.strip() for part in pair.partition("="))
            if not (left and equals and right):
                raise opt.input_error(f"--map {pair} must have the form FIELD=COLUMN, as in name=Account.")
            # A field may be named twice, as contacts and internal are, and a pair is read either way round.
            mapping.update({right: left} if left in mapping else {left: right})
    return mapping


@contextmanager
def _progress_bar() -> Iterator[Callable[[int, int], None]]:
    from rich.console import Console
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True, disable=not sys.stderr.isatty()) as bar:
        job = bar.add_task("Importing", total=None)
        yield lambda done, total: bar.update(job, completed=done, total=total)


def _one_record(task: "Task", name: str) -> "CompanyRecord":
    from briefroom.records import open_records
    from briefroom.records.importing.report import some_of
    from briefroom.records.matching import best_matches

    near = open_records(task).find(name)
    _tell_notices(task)
    if len(best := best_matches(name, near)) == 1:
        return best[0]
    if not near:
        raise opt.input_error(f"There is no record of {name}.")
    opening = f"Several records may be {name}" if best else f"There is no record of {name}. The closest are"
    raise opt.input_error(f"{opening}: {some_of([record.name for record in best or near])}.")


def _known_fields(record: "CompanyRecord") -> dict[str, Any]:
    return {
        field: value
        for field, value in record.model_dump(mode="json", exclude_unset=True).items()
        if value not in (None, [])
    }


def _marked_name(record: "CompanyRecord") -> str:
    return f"{record.name} (synthetic)" if record.synthetic else record.name


def _readable(value: object) -> str:
    return json.dumps(value, ensure_ascii=False) if isinstance(value, dict | list) else str(value)


def _tell_notices(task: "Task") -> None:
    for notice in task.notices:
        opt.warn(notice)

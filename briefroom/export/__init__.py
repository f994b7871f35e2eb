"""A Markdown document as DOCX, PDF, PPTX or XLSX, and its charts as pictures."""

import asyncio
from dataclasses import dataclass
from typing import Literal, get_args

from briefroom.export.evidence import Evidence
from briefroom.models import BriefroomError, InputError, SourceError
from briefroom.readers.workers import in_worker
from briefroom.settings import Settings

ExportFormat = Literal["docx", "pdf", "pptx", "xlsx"]
FORMATS: tuple[str, ...] = get_args(ExportFormat)
MAX_CHARACTERS = 1_000_000
_OTHER_NAMES = {"word": "docx", "powerpoint": "pptx", "excel": "xlsx"}
_CHARACTERS_A_SECOND = 5_000


@dataclass(frozen=True)
class Exported:
    data: bytes
    warnings: list[str]


@dataclass(frozen=True)
class ChartPicture:
    table: int
    """Which of the document's tables it is drawn from, counted from 0."""
    description: str
    png: bytes


def known_format(name: str) -> str:
    plain = name.strip().lower().removeprefix(".")
    if (plain := _OTHER_NAMES.get(plain, plain)) not in FORMATS:
        raise InputError(f"Cannot export to {name}. The formats are {', '.join(FORMATS)}.")
    return plain


async def export_markdown(
    markdown: str, file_format: str, settings: Settings, evidence: Evidence | None = None, *, review: bool = False
) -> Exported:
    """`evidence` gives charts their exact values, and slides their notes. With `review`, its claims are appended."""
    file_format = known_format(file_format)
    if not markdown.strip():
        raise InputError("The document is empty, so there is nothing to export.")
    if len(markdown) > MAX_CHARACTERS:
        raise InputError(f"The document has {len(markdown):,} characters; an export takes up to {MAX_CHARACTERS:,}.")
    template = await asyncio.to_thread(_read_template, file_format, settings)
    try:
        return await in_worker(
            write, markdown, file_format, template, evidence, review, timeout=_seconds(markdown, settings)
        )
    except SourceError as error:
        raise BriefroomError(f"The {file_format.upper()} could not be made. {error}") from None


async def chart_pictures(markdown: str, settings: Settings, evidence: Evidence | None = None) -> list[ChartPicture]:
    if "|" not in markdown or len(markdown) > MAX_CHARACTERS:
        return []
    return await in_worker(_draw, markdown, evidence, timeout=_seconds(markdown, settings))


def write(
    markdown: str,
    file_format: str,
    template: bytes | None = None,
    evidence: Evidence | None = None,
    review: bool = False,
) -> Exported:
    """The export itself, in this process. Blocks."""
    from briefroom.export.layout import lay_out
    from briefroom.export.review import add_review
    from briefroom.export.typography import apply_typography

    document = lay_out(markdown, evidence)
    if file_format != "xlsx":
        apply_typography(document, on_pages=file_format != "pptx")
    if review:
        add_review(document, in_full=file_format == "xlsx")
    if file_format == "docx":
        from briefroom.export.word import write_word

        data = write_word(document, template)
    elif file_format == "pptx":
        from briefroom.export.slides import write_slides

        data = write_slides(document, template)
    elif file_format == "xlsx":
        from briefroom.export.workbook import write_workbook

        data = write_workbook(document)
    else:
        from briefroom.export.typesetting import write_pdf

        data = write_pdf(document)
    return Exported(data, list(dict.fromkeys(document.warnings)))


def _draw(markdown: str, evidence: Evidence | None) -> list[ChartPicture]:
    from briefroom.export.charts import charts
    from briefroom.export.layout import Table, lay_out
    from briefroom.export.typesetting import draw_chart

    # The page shows the run's own source numbers, and so must the captions.
    document = lay_out(markdown, evidence, from_one=False)
    places = {id(table): index for index, table in enumerate(b for b in document.blocks if isinstance(b, Table))}
    drawn = [] if document.is_email else charts(document)
    return [ChartPicture(places[id(chart.table)], chart.description, draw_chart(chart)) for chart in drawn]


def _seconds(markdown: str, settings: Settings) -> float:
    return 4 * settings.execution.parse_timeout_seconds + len(markdown) // _CHARACTERS_A_SECOND


def _read_template(file_format: str, settings: Settings) -> bytes | None:
    from briefroom.readers.limits import check_size

    path = {"docx": settings.export.docx_template, "pptx": settings.export.pptx_template}.get(file_format)
    if path is None:
        return None
    try:
        check_size(path.name, path.stat().st_size, settings.files.max_megabytes)
        return path.read_bytes()
    except OSError as error:
        raise InputError(f"Cannot read the template {path}: {error.strerror}.") from None

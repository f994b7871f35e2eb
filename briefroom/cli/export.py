"""`briefroom export`: a document as DOCX, PDF, PPTX or XLSX."""

import asyncio
from pathlib import Path
from typing import Annotated

import typer

from briefroom.cli import options as opt
from briefroom.cli.documents import File, Output, find_input, read_input, write_copy


@opt.takes("client", "as_json", "workspace")
def export(
    shared: opt.Shared,
    file: File,
    to: Annotated[str | None, typer.Option(metavar="FORMAT", help="docx, pdf, pptx or xlsx.")] = None,
    output: Output = None,
    template: Annotated[Path | None, typer.Option(metavar="FILE", help="The firm's Word or PowerPoint file.")] = None,
) -> None:
    """Export a briefing, a report or any Markdown file."""
    from briefroom.export import export_markdown, known_format
    from briefroom.models import InputError
    from briefroom.readers.reading import read_as_markdown

    if not (wanted := to or (output and output.suffix)):
        raise InputError("Name the format with --to: docx, pdf, pptx or xlsx.")
    file_format, task = known_format(wanted), shared.task()
    settings = task.settings
    if template and file_format not in ("docx", "pptx"):
        raise InputError("--template applies to docx and pptx only.")
    if template:
        settings.export = settings.export.model_copy(update={f"{file_format}_template": template})
    file = find_input(file, task)
    markdown = asyncio.run(read_as_markdown(read_input(file, settings), file.name, settings))
    exported = asyncio.run(export_markdown(markdown, file_format, settings))
    used = getattr(settings.export, f"{file_format}_template", None)
    if output and used and output.exists() and output.samefile(used):
        raise InputError("--output names the template, which is never changed. Choose another path.")
    saved = write_copy(file, output, f".{file_format}", exported.data)
    if shared.as_json:
        opt.print_json({"output": saved, "format": file_format, "warnings": exported.warnings})
    else:
        for warning in exported.warnings:
            opt.warn(warning)
        opt.say(f"Saved {saved}.")

"""One tool on one file: `briefroom check`, `redact`, `translate` and `export`."""

import asyncio
import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from briefroom.cli import options as opt

if TYPE_CHECKING:
    from briefroom.models import Claim, Document
    from briefroom.reports.translation import Translation
    from briefroom.review.tie_out import TieOut
    from briefroom.settings import Settings
    from briefroom.task import Task

File = Annotated[Path, typer.Argument(metavar="FILE", show_default=False)]
Output = Annotated[Path | None, typer.Option("--output", "-o", metavar="PATH", help="By default, beside FILE.")]


@opt.takes("client", "offline", "yes", "as_json", "verbose", "workspace")
def check(
    shared: opt.Shared,
    document: Annotated[Path, typer.Argument(metavar="DOC", show_default=False)],
    source: Annotated[
        list[str] | None, typer.Option(metavar="FILE_OR_URL", help="In the order of [1], [2] and so on.")
    ] = None,
    more_sources: Annotated[list[str] | None, typer.Argument(metavar="", hidden=True)] = None,
    company: Annotated[list[str] | None, typer.Option(metavar="NAME", help="Also check against its filings.")] = None,
    annotate: Annotated[
        Path | None, typer.Option(metavar="COPY", help="Write a copy of a DOCX or PPTX file with comments.")
    ] = None,
    second_look: Annotated[
        bool, typer.Option("--second-look", help="Let the model judge what code leaves unchecked.")
    ] = False,
) -> None:
    """Check a document's figures, quotations and citations against sources, filings and itself."""
    from briefroom.task import WaitForUser

    if not (source or company):
        raise opt.input_error("Say what to check it against: --source FILE_OR_URL, or --company NAME.")
    task, sources = shared.task(), [*(source or []), *(more_sources or [])]
    try:
        found = asyncio.run(_check(task, find_input(document, task), sources, company or [], annotate, second_look))
    except WaitForUser as wait:
        opt.warn(f"Nothing was sent. {wait.question.text} Add --yes to agree.")
        raise typer.Exit(opt.NEEDS_ATTENTION) from None
    for notice in task.notices:
        opt.warn(notice)
    if shared.as_json:
        opt.print_json(found.claims)
    else:
        filings = [f"[{n}] {one.title}: {one.url}" for n, one in enumerate(found.sources, 1) if n > len(sources)]
        opt.say("\n".join([*filings, *listed_claims(found.claims)]))
    raise typer.Exit(opt.NEEDS_ATTENTION if any(claim.is_open for claim in found.claims) else opt.DONE)


def listed_claims(claims: "Sequence[Claim]", *, every: bool = True, numbered: bool = False) -> Iterator[str]:
    for number, claim in enumerate(claims, 1):
        if every or claim.is_open or claim.conflicts:
            yield _claim_text(claim, number if numbered else None)
    counts = Counter(claim.standing for claim in claims)
    standings = ("supported", "unsupported", "unchecked", *(["accepted"] if counts["accepted"] else []))
    yield ", ".join(f"{counts[one]} {one}" for one in standings)


def _claim_text(claim: "Claim", number: int | None) -> str:
    from briefroom.text.citations import write_citations

    opening, location = f"{number}. " if number else "", f" ({claim.location})" if claim.location else ""
    where = " ".join(filter(None, [write_citations(claim.sources), claim.place]))
    quote = f'{where}: "{" ".join(claim.quote.split())}"' if claim.quote else ""
    offer = f"--take {number} writes {claim.correction.right}" if number and claim.correction else ""
    head = f"{opening}{claim.standing.upper()}{location}: {claim.text}"
    return "\n    ".join(filter(None, [head, claim.reason, quote, *claim.notes, offer]))


@opt.takes("client", "as_json", "workspace")
def redact(
    shared: opt.Shared,
    file: File,
    output: Output = None,
    keep: Annotated[
        list[int] | None, typer.Option(metavar="N", help="Keep line N of those that were left out.")
    ] = None,
) -> None:
    """Make a client-safe copy of a text, Markdown or DOCX file, and list what was removed."""
    from briefroom.privacy.findings import FILE_NAME
    from briefroom.text.encoding import decode
    from briefroom.tools.safe_files import READ_BEFORE_SENDING, client_safe_file

    task = shared.task()
    file = find_input(file, task)
    data, name = read_input(file, task.settings), workspace_name(file, task)
    copy = client_safe_file(task, data, name)
    offered = dict(enumerate(copy.offered, 1))
    if unknown := set(keep or ()) - offered.keys():
        raise opt.input_error(f"There is no line {min(unknown)} to keep: {len(offered)} were left out.")
    if keep:
        copy = client_safe_file(task, data, name, keep=[offered[number] for number in keep])
    saved = write_copy(file, output, f".client-safe{file.suffix}", copy.data, stem=copy.stem)
    if saved == output:
        copy = copy._replace(removals=[removal for removal in copy.removals if removal.part != FILE_NAME])
    if shared.as_json:
        findings = [{key: getattr(one, key) for key in ("start", "end", "kind", "part")} for one in copy.removals]
        text = None if file.suffix.lower() == ".docx" else decode(copy.data)
        listed = {"unsupported": copy.offered, "restored": copy.restored}
        opt.print_json({"output": saved, "text": text, "findings": findings, **listed})
    else:
        opt.say(f"Saved {saved}. Removed {len(copy.removals)} item(s).")
        for lead_in, lines in copy.account(numbered=not keep):
            opt.say("\n".join(filter(None, [lead_in, *(f"- {line}" for line in lines)])))
        opt.say("Add --keep N for each line that should stay. " * bool(offered and not keep) + READ_BEFORE_SENDING)


@opt.takes("client", "offline", "yes", "as_json", "verbose", "workspace")
def translate(
    shared: opt.Shared,
    file: File,
    to: Annotated[str, typer.Option(metavar="LANG", help="A language's name or code.")],
    output: Output = None,
) -> None:
    """Translate a document into Markdown, checking that figures, citations, links and tables survive."""
    from briefroom.task import WaitForUser

    language, task = wanted_language(to), shared.task()
    file = find_input(file, task)
    try:
        translation = asyncio.run(_translate(task, file, language))
    except WaitForUser as wait:
        notice = f"Nothing was sent. {wait.question.text} Add --yes to agree."
        if shared.as_json:
            opt.print_json({"status": "needs_input", "output": None, "text": None, "notices": [*task.notices, notice]})
        else:
            opt.warn(notice)
        raise typer.Exit(opt.NEEDS_ATTENTION) from None
    saved = write_copy(file, output, f".{language}.md", translation.markdown.encode())
    notices = [*task.notices, *translation.problems]
    if shared.as_json:
        status = "partial" if translation.problems else "completed"
        opt.print_json({"status": status, "output": saved, "text": translation.markdown, "notices": notices})
    else:
        opt.say(translation.markdown.rstrip())
        opt.warn("\n".join([*notices, f"Saved {saved}."]))
    raise typer.Exit(opt.NEEDS_ATTENTION if translation.problems else opt.DONE)


def wanted_language(name: str) -> str:
    from briefroom.text.languages import NAMEABLE, language_code

    if code := language_code(name):
        return code
    raise opt.input_error(f"Unknown language {name}. Give its English name, or one of: {', '.join(NAMEABLE)}.")


def find_input(path: Path, task: "Task") -> Path:
    """A task names its files from the workspace, so those names work here too."""
    from briefroom.workspace import Workspace

    if not path.exists() and (saved_by_task := Workspace(task).root / path).is_file():
        return saved_by_task
    return path


def workspace_name(path: Path, task: "Task") -> str:
    """Its path in the workspace, by which the task that wrote it is found. Outside it, its whole path."""
    from briefroom.workspace import Workspace

    real, root = path.resolve(), Workspace(task).root
    return real.relative_to(root).as_posix() if real.is_relative_to(root) else str(path.absolute())


def read_input(path: Path, settings: "Settings") -> bytes:
    from briefroom.readers.limits import check_size

    try:
        check_size(path.name, path.stat().st_size, settings.files.max_megabytes)
        return path.read_bytes()
    except OSError as error:
        raise opt.input_error(f"Cannot read {path}: {error.strerror}.") from None


def write_copy(
    original: Path, output: Path | None, ending: str, data: bytes, *, stem: str = "", option: str = "--output"
) -> Path:
    """To `output`, or else in that folder or the original's, under a free name. The original is never written."""
    from briefroom.workspace.names import numbered_names

    if output and output.exists() and output.samefile(original):
        raise opt.input_error(f"{option} names the original, which is never changed. Choose another path.")
    if not (target := output) or target.is_dir():
        paths = ((output or original.parent) / name for name in numbered_names(stem or original.stem, ending))
        target = next(path for path in paths if not path.exists())
    unfinished = target.with_name(f".{target.name}.part")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        unfinished.write_bytes(data)
        return unfinished.replace(target)
    except OSError as error:
        if unfinished.exists():
            unfinished.unlink()
        raise opt.input_error(f"Cannot write {target}: {error.strerror}.") from None


async def _check(
    task: "Task", file: Path, sources: list[str], companies: list[str], copy: Path | None, second_look: bool
) -> "TieOut":
    from briefroom.gateway import Gateway
    from briefroom.readers.reading import read
    from briefroom.research.loading import load_page
    from briefroom.review.tie_out import annotated, ensure_takes_comments, filings_of, tie_out

    settings, data = task.settings, read_input(file, task.settings)
    if copy:
        ensure_takes_comments(data, file.name)
    gateway = Gateway(task)

    async def fetch(source: str) -> "Document":
        if source.startswith(("http://", "https://")):
            return await load_page(gateway, source, from_user=True)
        name = Path(source).name
        data = read_input(find_input(Path(source), task), settings)
        return await read(data, name=name, url=name, kind="file", settings=settings, progress=task.progress)

    try:
        read_sources = [await fetch(source) for source in sources]
        filings = await filings_of(task, companies)
        found = await tie_out(task, data, file.name, read_sources, filings, second_look=second_look)
    finally:
        await gateway.close()
    if copy:
        commented = await annotated(task, data, file.name, found.comments)
        saved = write_copy(file, copy, f".checked{file.suffix}", commented, option="--annotate")
        opt.warn(f"Saved {saved}, with {len(found.comments)} comment(s).")
    return found


async def _translate(task: "Task", file: Path, language: str) -> "Translation":
    from briefroom.gateway import Gateway
    from briefroom.llm.model import open_model
    from briefroom.prompts import Prompts
    from briefroom.readers.reading import read_as_markdown
    from briefroom.reports import translation

    text = await read_as_markdown(read_input(file, task.settings), file.name, task.settings)
    prompts = Prompts(task.settings)
    gateway = Gateway(task)
    gateway.note_private(text)
    model = open_model(gateway, prompts)
    try:
        if model:
            _get_consent(task, model.connection.endpoint.base_url)
        return await translation.translate(text, language, model, prompts)
    finally:
        if model:
            await model.connection.close()


def _get_consent(task: "Task", base_url: str) -> None:
    from briefroom.privacy.consent import ask_consent
    from briefroom.task import WaitForUser

    try:
        ask_consent(task, base_url)
    except WaitForUser as wait:
        if not (sys.stdin.isatty() and typer.confirm(wait.question.text, err=True)):
            raise
        task.replies[wait.question.key] = "yes"
        ask_consent(task, base_url)


@opt.takes("client", "as_json", "workspace")
def export(
    shared: opt.Shared,
    file: File,
    to: Annotated[str | None, typer.Option(metavar="FORMAT", help="docx, pdf, pptx or xlsx.")] = None,
    output: Output = None,
    template: Annotated[Path | None, typer.Option(metavar="FILE", help="The firm's Word or PowerPoint file.")] = None,
    review: Annotated[bool, typer.Option("--review", help="Append each claim's verdict, reason and working.")] = False,
) -> None:
    """Export a briefing, a report or any Markdown file."""
    from briefroom.export import export_markdown, known_format
    from briefroom.export.evidence import evidence_of_file
    from briefroom.readers.reading import read_as_markdown

    if not (wanted := to or (output and output.suffix)):
        raise opt.input_error("Name the format with --to: docx, pdf, pptx or xlsx.")
    file_format, task = known_format(wanted), shared.task()
    settings = task.settings
    if template and file_format not in ("docx", "pptx"):
        raise opt.input_error("--template applies to docx and pptx only.")
    if template:
        settings.export = settings.export.model_copy(update={f"{file_format}_template": template})
    file = find_input(file, task)
    markdown = asyncio.run(read_as_markdown(read_input(file, settings), file.name, settings))
    evidence = evidence_of_file(task, workspace_name(file, task))
    exported = asyncio.run(export_markdown(markdown, file_format, settings, evidence, review=review))
    used = getattr(settings.export, f"{file_format}_template", None)
    if output and used and output.exists() and output.samefile(used):
        raise opt.input_error("--output names the template, which is never changed. Choose another path.")
    saved = write_copy(file, output, f"{'.review' * review}.{file_format}", exported.data)
    if shared.as_json:
        opt.print_json({"output": saved, "format": file_format, "warnings": exported.warnings})
    else:
        for warning in exported.warnings:
            opt.warn(warning)
        opt.say(f"Saved {saved}.")

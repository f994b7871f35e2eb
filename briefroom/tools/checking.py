"""The tie-out of a user's own file, as an answer in the chat. A model is told only the counts."""

from collections import Counter
from collections.abc import Sequence

from briefroom.document.writing import bullets, escape, link, paragraphs
from briefroom.models import Claim, Deliverable, Document, InputError, ToolResult
from briefroom.review.tie_out import check_file, filings_in, needs_a_look
from briefroom.tools.context import Context
from briefroom.tools.documents import look_up_all
from briefroom.tools.material import counted

MOST_LISTED = 60


async def checked_file(context: Context, path: str, sources: Sequence[str], companies: Sequence[str]) -> ToolResult:
    if not (sources or companies):
        raise InputError(f"Say what to check {path} against: a company's filings, or other files.")
    filings = await filings_in(context.task, await look_up_all(context, companies))
    found, copy = await check_file(context.workspace, path, sources, filings, operation=context.operation)
    counts, doubtful = Counter(claim.verdict for claim in found.claims), list(filter(needs_a_look, found.claims))
    said = f"{counted(len(found.claims), 'statement')}: {counts['supported']} supported, {len(doubtful)} to look at."
    rest = len(doubtful) - MOST_LISTED
    markdown = paragraphs(
        f"Checked {escape(path)}. {said}",
        bullets(map(_line, sorted(doubtful, key=lambda claim: not claim.is_open)[:MOST_LISTED])),
        f"`briefroom check` lists the other {rest}." if rest > 0 else "",
        f"{escape(copy)} is a copy with a comment at each place." if copy else "",
        "It was checked against:",
        bullets(f"{escape(f'[{n}]')} {_named(source)}" for n, source in enumerate(found.sources, 1)),
    )
    shown = Deliverable(markdown=markdown, private=True)
    return ToolResult(text=f"{said} The user will see each.", summary=said, files=[copy] * bool(copy), document=shown)


def _line(claim: Claim) -> str:
    state = {"unsupported": "Could not verify", "unchecked": "Not confirmed"}.get(claim.verdict, "In conflict")
    where = f", {escape(claim.location)}" if claim.location else ""
    return f"**{state}{where}:** “{escape(claim.text)}” {escape(' '.join([claim.reason, *claim.conflicts]))}"


def _named(source: Document) -> str:
    return link(source.title, source.url) if source.url.startswith(("http://", "https://")) else escape(source.title)

"""A report on an open question: Summary, Key Facts and, for a writer, Suggested Text."""

import re
from collections.abc import Sequence

from briefroom.document.writing import bullets, escape, paragraphs
from briefroom.evidence.ledger import Ledger
from briefroom.models import Deliverable
from briefroom.reports.finishing import finish
from briefroom.reports.labels import in_every_language, label
from briefroom.task import Task
from briefroom.text.citations import cited_numbers
from briefroom.text.patterns import lazy

_SECTION = lazy(r"^(?:#{1,3} +([^\n]*?)|\*\*([^\n*]{1,40})\*\*)[ :]*$", re.MULTILINE)
_OWN_SECTIONS = ("summary", "key_facts", "suggested_text", "gaps")
_QUOTED_CHARACTERS = 80


async def write_report(
    task: Task,
    title: str,
    content: str,
    ledger: Ledger,
    suggested_text: str = "",
    *,
    partial: bool = False,
    gaps: Sequence[str] = (),
) -> Deliverable:
    """`gaps` say what could not be read."""
    sections = _sections(without_own_appendix(task, content), title)
    written_inside, own_gaps = sections.pop("suggested_text", ""), sections.pop("gaps", "")
    if suggested_text and written_inside not in suggested_text:
        tell_left_out(task, [written_inside])
    summary = paragraphs(sections.pop("", ""), sections.pop("summary", ""))
    if "key_facts" not in sections and (first_bullet := re.search(r"^[-*] ", summary, re.MULTILINE)):
        summary, sections["key_facts"] = summary[: first_bullet.start()].strip(), summary[first_bullet.start() :]
    ordered = {"summary": summary, "key_facts": "", **sections}
    ordered |= {"suggested_text": suggested_text or written_inside, "gaps": own_gaps}
    headings = {key: f"## {label(key, task.language) if key in _OWN_SECTIONS else key}" for key in ordered}
    heading = f"# {escape(title[:200])}"
    shown = [key for key, text in ordered.items() if text or (key == "gaps" and gaps)]
    body = paragraphs(heading, *(paragraphs(headings[key], ordered[key]) for key in shown))
    remarks = {} if cited_numbers(body) else {heading: f"_{label('no_sources', task.language)}_"}
    remarks[headings["gaps"]] = bullets(gaps)
    report = await finish(task, body, ledger, partial=partial, remarks=remarks)
    _, has_suggestion, rest = report.markdown.partition(f"\n{headings['suggested_text']}\n")
    report.suggested_text = re.split(r"^(?:## |---$)", rest, flags=re.MULTILINE)[0].strip() if has_suggestion else ""
    return report


def without_own_appendix(task: Task, text: str) -> str:
    """A model's own source list and count of verdicts go, since code writes the true ones."""
    if not text:
        return text
    titles = "|".join(map(re.escape, ["References", "Citations", *in_every_language("sources")]))
    source_list = rf"^(?:#+ *|\*\*)?(?:{titles})[:* ]*\n(?:[ \t]*(?:(?:[-*] |\[|\d+[.)] ).*)?(?:\n|\Z))*"
    counts = rf"^.*\*\*(?:{'|'.join(map(re.escape, in_every_language('claims')))}):\*\* *\d.*$"
    appendix = re.compile(f"{source_list}|{counts}", re.MULTILINE | re.IGNORECASE)
    if not (rest := appendix.sub("", text).strip()):
        return text
    tell_left_out(task, appendix.findall(text))
    return rest


def tell_left_out(task: Task, parts: Sequence[str]) -> None:
    """No words of a model's are dropped without a notice that quotes their start."""
    lines = [" ".join(part.strip("#*| \n").split()) for part in parts]
    quoted = [f"“{line[:_QUOTED_CHARACTERS]}{'…' * (len(line) > _QUOTED_CHARACTERS)}”" for line in lines if line]
    if quoted:
        task.notice(f"Left out of the model's text, since Briefroom writes these parts itself: {'; '.join(quoted)}.")


def _sections(content: str, title: str) -> dict[str, str]:
    """Keyed by label where a heading is one of ours in any language, else by the heading; "" is the opening."""
    keys = {text.casefold(): key for key in _OWN_SECTIONS for text in in_every_language(key)}
    keys |= {"executive summary": "summary", title.casefold(): ""}
    sections: dict[str, str] = {}
    key, position = "", 0
    for match in _SECTION.finditer(content):
        heading = (match[1] or match[2] or "").strip("*: ")
        if heading.casefold() in keys or match[0].startswith(("# ", "## ")):
            sections[key] = paragraphs(sections.get(key, ""), content[position : match.start()].strip())
            is_title = match[0].startswith("# ") and not content[: match.start()].strip()
            key, position = keys.get(heading.casefold(), "" if is_title else heading), match.end()
    sections[key] = paragraphs(sections.get(key, ""), content[position:].strip())
    return sections

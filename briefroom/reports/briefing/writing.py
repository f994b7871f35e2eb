"""Putting a briefing together: code's sections, the model's where it wrote any, and what was not found."""

import asyncio
from collections.abc import Sequence

from briefroom.companies.profile import OVERVIEW, SECTION_SIZES, CompanyProfile, When
from briefroom.companies.search_results import sources_about, with_search_results
from briefroom.document.inline import REDACTED
from briefroom.document.writing import bullets, escape, paragraphs
from briefroom.evidence.check import check_document
from briefroom.evidence.ledger import Ledger
from briefroom.models import Deliverable, Source
from briefroom.reports.briefing import sections
from briefroom.reports.briefing.changes import what_changed
from briefroom.reports.briefing.narrative import Narrative, read_narrative
from briefroom.reports.briefing.questions import questions
from briefroom.reports.fact_marks import FactMarks
from briefroom.reports.finishing import finish
from briefroom.reports.gaps import lost_financials, sample_note, source_gaps
from briefroom.reports.labels import label
from briefroom.reports.report import tell_left_out, without_own_appendix
from briefroom.reports.wording import OLD_NEWS_DAYS, Wording
from briefroom.task import Task
from briefroom.text.citations import UNVERIFIED, cited_numbers, write_citations
from briefroom.text.dates import read_dates
from briefroom.text.names import short_name

# A year's report is due within this long of the end of the year before.
_NEXT_REPORT_DAYS = 365 + 75
_WRITERS = {
    "summary": sections.summary,
    "overview": sections.overview,
    "financials": sections.financials,
    "key_products": sections.key_products,
    "internal_projects": lambda wording: "",
    "risk_factors": sections.risk_factors,
    "recent_developments": sections.recent_developments,
    "public_products": sections.public_products,
    "partnerships": sections.partnerships,
    "recent_news": sections.recent_news,
    "questions": questions,
}


def search_queries(name: str, language: str) -> list[str]:
    """The web searches that add most to a look-up: news, and what filings leave out."""
    short = short_name(name)
    return [label("search_news", language, name=short), f"{short} partnership market capitalization"]


async def write_briefing(
    task: Task,
    profile: CompanyProfile,
    ledger: Ledger,
    narrative: str = "",
    *,
    partial: bool = False,
    unread: Sequence[str] = (),
) -> Deliverable:
    """`narrative` is a model's Markdown. Each section that it leaves out is written by extraction.

    `unread` names what failed in the run apart from the look-up, such as the web search.
    """
    profile.number_sources(ledger)
    known, written = list(ledger), without_own_appendix(task, narrative)
    relevant = await asyncio.to_thread(sources_about, profile, known)
    if any(source.kind in ("web", "news") and source.n in cited_numbers(written) for source in relevant):
        profile = profile.without_sample()
    profile = await asyncio.to_thread(with_search_results, profile, relevant)
    profile.number_sources(ledger)
    citable = {source.n for source in relevant if source.kind != "sample"} | set(profile.source_numbers)
    draft = read_narrative(written, foreign={source.n for source in known} - citable)
    _tell_dropped(task, profile, [source for source in known if source.n in draft.dropped])
    await asyncio.to_thread(_leave_out_failed_additions, draft, [s for s in ledger if s.n in citable])
    tell_left_out(task, draft.left_out)

    wording = Wording(profile, task.language, marks := FactMarks(ledger))
    if news := draft.sections.get("recent_news"):
        draft.sections["recent_news"] = "\n".join(_dated(line, wording, ledger) for line in news.split("\n"))
    extracted = {key: marks.seal(write(wording)) for key, write in _WRITERS.items() if key not in draft.sections}
    texts = {key: draft.sections.get(key) or extracted[key] for key in _WRITERS}
    remarks = {
        "what_changed": marks.seal(await asyncio.to_thread(what_changed, task, wording)),
        "internal_projects": _internal_projects(wording),
        "gaps": bullets(_gaps(wording, texts, unread)),
    } | _report_dates(wording, extracted)

    def heading(key: str) -> str:
        return f"## {wording.label(key)}"

    title = f"# {wording.label('briefing_title', name=escape(profile.name))}"
    parts = {
        heading(key): paragraphs(texts.get(key, ""), draft.additions.get(key, ""))
        for key in ("what_changed", *_WRITERS)
    }
    parts |= {f"## {escape(name)}": text for name, text in draft.others.items()}
    parts[heading("gaps")] = draft.additions.get("gaps", "")
    under = {heading(key): text for key, text in remarks.items() if text} | {
        title: _cautions(wording, texts, extracted)
    }
    body = paragraphs(title, *(paragraphs(line, text) for line, text in parts.items() if text or line in under))
    stories = {story.source.url for story in profile.quotes("recent_news")}
    sources = ledger.view(lambda s: (_with_headline(s) if s.url in stories else s) if s.n in citable else None)
    return await finish(task, body, sources, partial=partial or lost_financials(profile), remarks=under)


def _tell_dropped(task: Task, profile: CompanyProfile, sources: list[Source]) -> None:
    reasons = {False: "it is about something else", True: "a sample is not used beside live sources"}
    for is_sample, reason in reasons.items():
        if cited := write_citations(source.n for source in sources if (source.kind == "sample") == is_sample):
            task.notice(f"What rested on {cited} was left out of the briefing on {profile.name}: {reason}.")


def _leave_out_failed_additions(draft: Narrative, sources: list[Source]) -> None:
    """Beside the facts that code wrote, a model's line stands only if it passes the check."""
    for key in [key for key in ("overview", "financials") if draft.additions.get(key)]:
        lines = check_document(draft.additions[key], sources).markdown.split("\n")
        draft.additions[key] = "\n".join(line for line in lines if UNVERIFIED not in line).strip()
        draft.left_out += [line for line in lines if UNVERIFIED in line]


def _with_headline(source: Source) -> Source:
    """A page's headline is part of what it says, though its text seldom repeats it."""
    return source.model_copy(update={"text": f"{source.text}\n\n{source.title}"})


def _dated(line: str, wording: Wording, ledger: Ledger) -> str:
    """A model's news item, with the date of its source where it gave none."""
    if not line.startswith(("- ", "* ")) or any(period.year for period in read_dates(line)):
        return line
    days = [source.published for n in cited_numbers(line) if (source := ledger.get(n)) and source.published]
    return f"- {wording.news_date(When(max(days)))}: {line[2:]}" if days else line


def _internal_projects(wording: Wording) -> str:
    return "".join(f"{REDACTED} {wording.cite(record)}" for record in wording.profile.findings.records_with_projects)


def _report_dates(wording: Wording, extracted: dict[str, str]) -> dict[str, str]:
    """Dates the sections that quote an annual report."""
    dated = {}
    for key in ("key_products", "risk_factors"):
        sources = [statement.source for statement in wording.profile.quotes(key)]
        filed = sources[0].published if sources and all(source.kind == "filing" for source in sources) else None
        if filed and extracted.get(key):
            dated[key] = f"*{wording.label('from_report', date=wording.date(filed))}*"
    return dated


def _cautions(wording: Wording, texts: dict[str, str], extracted: dict[str, str]) -> str:
    """What a reader must know before the first line: that data is a sample, fictional, or untranslated."""
    profile, notes = wording.profile, []
    cited = set(cited_numbers("\n".join(texts.values())))
    shown = [source for source in profile.documents() if profile.numbers[source.url] in cited]
    if profile.fictional:
        notes.append(wording.label("synthetic_note"))
    if note := sample_note(shown, wording.language):
        notes.append(note)
    if wording.language != "en":
        foreign = [key for key in SECTION_SIZES if any(s.language != wording.language for s in profile.quotes(key))]
        if untranslated := [key for key in extracted if extracted[key] and key in (*foreign, "overview")]:
            notes.append(wording.label("untranslated", sections=", ".join(map(wording.label, untranslated))))
    return f"*{' '.join(notes)}*" if notes else ""


def _gaps(wording: Wording, texts: dict[str, str], unread: Sequence[str]) -> list[str]:
    profile = wording.profile
    missing = [name for name in OVERVIEW[1:] if not profile.attributes(name)]
    missing += [key for key, text in texts.items() if not text and key in (*SECTION_SIZES, "financials")]
    withheld = list(dict.fromkeys(profile.findings.withheld))
    listed = {"gap_not_found": [key for key in missing if key not in ("summary", *withheld)], "gap_left_out": withheld}
    lines = [wording.label(gap, items=", ".join(map(wording.label, keys))) for gap, keys in listed.items() if keys]
    if (years := profile.results()) and years[-1].end.older_than(_NEXT_REPORT_DAYS):
        lines.append(wording.label("gap_old_financials", period=wording.period(years[-1])))
    stories = profile.quotes("recent_news")
    if stories and all(story.when and story.when.older_than(OLD_NEWS_DAYS) for story in stories):
        lines.append(wording.label("gap_old_news"))
    return lines + source_gaps(profile.findings.gaps, wording.language, unread)
